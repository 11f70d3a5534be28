//! What the month still allows, by the names that the GM knows.

use indexmap::IndexMap;
use serde::Serialize;

use super::{Played, books_named};
use crate::advice::options::{Kind, Offer, Options, Spots, Subject, Way};
use crate::campaign::Turn;
use crate::dice::Average;
use crate::kingdom::{Kingdom, Where, lookup};
use crate::project::Error;
use crate::replay;
use crate::rules::Changed;
use crate::source::{Code, Diagnostic, fold, nearest, words};

words! {
    pub enum Order: "order" { Gain = "gain", Price = "price", Name = "name" }
}

pub struct Query<'a> {
    /// Whether it is about the month after the last turn, and not that turn as written.
    pub next: bool,
    /// Only what improves this figure.
    pub figure: Option<Changed>,
    /// Only what is done in this settlement, village or manor.
    pub settlement: Option<&'a str>,
    /// Only what is called this, with the reasons why it is refused.
    pub why: Option<&'a str>,
    pub order: Order,
}

#[derive(Serialize)]
pub struct Choices {
    pub turn: i64,
    pub month: String,
    pub treasury: i64,
    #[serde(flatten)]
    pub offers: IndexMap<Kind, Vec<Choice>>,
    /// What only the Treasury forbids, of every kind.
    pub unaffordable: Vec<Choice>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refused: Option<Vec<Refused>>,
    /// One reason for each kind under which something is refused, unless the question was about a figure or a reason.
    #[serde(skip)]
    pub obstacles: IndexMap<Kind, String>,
    /// The manor whose own month it is, if it is not the kingdom's.
    #[serde(skip)]
    pub manor: Option<String>,
    /// The manors whose months must be asked about by themselves.
    #[serde(skip)]
    pub other_books: Vec<String>,
    /// Whether the month has all its dice.
    #[serde(skip)]
    pub is_rolled: bool,
}

#[derive(Serialize)]
pub struct Thing {
    /// The turn's key.
    pub key: &'static str,
    /// Those of `type`, `in`, `replaces`, `hex`, `terrain`, `level` and `realm` that its kind has.
    #[serde(flatten)]
    keys: IndexMap<&'static str, Option<String>>,
    #[serde(skip)]
    pub name: String,
    #[serde(skip)]
    pub place: Option<String>,
}

#[derive(Serialize)]
pub struct Choice {
    #[serde(flatten)]
    pub thing: Thing,
    pub cost: Average,
    /// The BP that the Treasury lacks for it.
    pub short: i64,
    pub changes: IndexMap<Changed, Average>,
    pub gain: Average,
    /// This and `fits` are only a building's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub months: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fits: Option<Vec<Fit>>,
    pub notes: Vec<String>,
    /// How many of the first `notes` say what it does.
    #[serde(skip)]
    pub terms: usize,
    pub toml: String,
}

#[derive(Serialize)]
pub struct Fit {
    /// From 1.
    pub district: usize,
    pub at: Option<String>,
}

#[derive(Serialize)]
pub struct Refused {
    #[serde(flatten)]
    pub thing: Thing,
    pub problems: Vec<Reason>,
}

#[derive(Serialize)]
pub struct Reason {
    pub code: Code,
    pub message: String,
    /// The message, as it would read for any hex.
    #[serde(skip)]
    pub in_general: String,
}

pub fn options(Played { content, history, .. }: Played, query: &Query) -> Result<Choices, Error> {
    let (turns, idle) = (&content.campaign.turns, Turn::default());
    let last = turns.last().filter(|_| !query.next).map(|last| (replay::replay(content, turns.len() - 1), last));
    let (before, turn) = last.as_ref().map_or((history, &idle), |(before, last)| (before, &last.value));
    let manor = books_named(&history.kingdom, query.settlement)?;
    let manor = manor.filter(|manor| manor.index() < before.kingdom.land().manors.len());
    let mut options = Options::in_books(content, before, turn, manor, Spots::All);
    select(&mut options, query)?;

    let kingdom = &options.kingdom;
    let (possible, later): (Vec<_>, Vec<_>) = options.offers.iter().partition(|offer| offer.unaffordable.is_empty());
    let row = |offer: &&Offer| choice(offer, kingdom, query.figure);
    let under = |&kind: &Kind| (kind, possible.iter().filter(|offer| offer.subject.kind() == kind).map(row).collect());
    let obstacle = |&kind: &Kind| match later.iter().any(|offer| offer.subject.kind() == kind) {
        true => Some((kind, "the Treasury is too low".to_owned())),
        false => Some((kind, options.obstacle(kind)?.to_owned())),
    };
    let is_general = query.figure.is_none() && query.why.is_none();
    let refusals = options.refusals.iter().map(|refusal| (refusal.subject, &refusal.problems));
    let refusals = refusals.chain(later.iter().map(|offer| (offer.subject, &offer.unaffordable)));
    let others = kingdom.land().all_manors().filter(|(_, manor)| manor.advanced && kingdom.viewpoint().is_none());
    Ok(Choices {
        turn: kingdom.turn,
        month: options.month.clone(),
        treasury: kingdom.treasury,
        offers: Kind::ALL.iter().map(under).collect(),
        unaffordable: later.iter().map(row).collect(),
        refused: query.why.map(|_| refusals.map(|(subject, problems)| refused(subject, problems, kingdom)).collect()),
        obstacles: Kind::ALL.iter().filter(|_| is_general).filter_map(obstacle).collect(),
        manor: kingdom.viewpoint().map(|manor| kingdom.land()[manor].name.to_string()),
        other_books: others.map(|(_, manor)| manor.name.to_string()).collect(),
        is_rolled: !query.next && history.months.last().is_some_and(|month| month.needs.is_empty()),
    })
}

fn choice(offer: &Offer, kingdom: &Kingdom, figure: Option<Changed>) -> Choice {
    let is_building = offer.subject.kind() == Kind::Build;
    let fits = offer.fits.iter().map(|(district, spot)| Fit { district: district + 1, at: spot.label() });
    Choice {
        thing: thing(offer.subject, kingdom),
        cost: offer.cost,
        short: offer.short,
        changes: offer.changes.iter().copied().collect(),
        gain: offer.gain(figure),
        months: is_building.then_some(offer.months),
        fits: is_building.then(|| fits.collect()),
        notes: notes(offer),
        terms: offer.terms.len(),
        toml: offer.toml.clone(),
    }
}

/// What an offer does beyond its figures, and then the remarks on it.
pub(super) fn notes(offer: &Offer) -> Vec<String> {
    let short = (offer.short > 0).then(|| shortfall(offer));
    offer.terms.iter().chain(&offer.notes).cloned().chain(short).collect()
}

pub(super) fn shortfall(offer: &Offer) -> String {
    format!("the Treasury is {} BP short as the month stands", offer.short)
}

fn refused(subject: Subject, problems: &[Diagnostic], kingdom: &Kingdom) -> Refused {
    let problems = problems.iter().map(|it| {
        let in_general = it.of_any_hex.as_ref().unwrap_or(&it.message).clone();
        Reason { code: it.code, message: it.message.clone(), in_general }
    });
    Refused { thing: thing(subject, kingdom), problems: problems.collect() }
}

fn thing(subject: Subject, kingdom: &Kingdom) -> Thing {
    let (rules, land) = (&kingdom.rules, kingdom.land());
    let hex = |place: Where| ("hex", place.hex().map(|hex| &*land[hex].label));
    let terrain = |place| ("terrain", land.terrain_of(place).map(|terrain| rules.terrain.name(terrain)));
    let town = ("in", subject.settlement().map(|town| &*land[town].name));
    let keys = match subject {
        Subject::Building { kind, way, .. } => {
            let old = if let Way::Replacing(old) = way { Some(rules.buildings.name(old)) } else { None };
            vec![("type", Some(rules.buildings.name(kind))), town, ("replaces", old)]
        }
        Subject::Claim(place) => vec![hex(place), terrain(place)],
        Subject::Settlement(place) => vec![("type", Some("settlement")), ("in", None), hex(place), terrain(place)],
        Subject::District(id) => {
            let place = land[id].hex.map_or(Where::Counted(land[id].terrain), Where::Hex);
            vec![("type", Some("district")), town, hex(place), terrain(place)]
        }
        Subject::Army(sample, _) => vec![("type", Some(rules.war.armies.name(sample))), town],
        Subject::Special(special) => {
            let realm = special.realm().map(|realm| &*kingdom.realm(realm).name);
            vec![("type", special.purpose(kingdom)), town, ("realm", realm)]
        }
        Subject::Improvement(kind, place) => {
            vec![("type", Some(rules.features.name(kind))), hex(place), terrain(place)]
        }
        Subject::Edict(edict, level) => {
            vec![("type", Some(rules.edicts.name(edict))), ("level", Some(rules.edicts[edict].levels.name(level)))]
        }
    };
    let keys = keys.into_iter().map(|(key, name)| (key, name.map(str::to_owned))).collect();
    Thing { key: subject.key(), keys, name: subject.name(kingdom), place: subject.place(kingdom).map(str::to_owned) }
}

fn select(options: &mut Options, query: &Query) -> Result<(), Error> {
    options.sort_by_gain(query.figure);
    let Options { kingdom, offers, refusals, .. } = options;
    let manor = query.settlement.and_then(|name| lookup::find_manor(kingdom, name));
    let town = query.settlement.filter(|_| manor.is_none()).map(|name| {
        let towns = kingdom.land().all_towns().map(|(_, town)| &*town.name);
        lookup::find_settlement(kingdom, name).ok_or_else(|| unknown("no settlement", name, towns))
    });
    let town = town.transpose()?;
    let named = query.why.map(|name| named(kingdom, name)).transpose()?;
    let is_wanted = |subject: Subject| {
        let site = subject.settlement();
        town.is_none_or(|town| site == Some(town))
            && manor.is_none_or(|manor| site.is_some_and(|site| kingdom.land()[site].manor == Some(manor)))
            && named.as_ref().is_none_or(|is_named| is_named(subject))
    };
    offers.retain(|offer| is_wanted(offer.subject) && (query.figure.is_none() || offer.gain(query.figure).get() > 0.0));
    refusals.retain(|refusal| is_wanted(refusal.subject));
    match query.order {
        Order::Gain => {}
        Order::Price => offers.sort_by_key(|offer| offer.cost),
        Order::Name => offers.sort_by_cached_key(|offer| offer.subject.name(kingdom)),
    }
    Ok(())
}

/// Whether a subject is the building, improvement, hex, edict, level, sample army or kind of option called `name`.
fn named<'a>(kingdom: &'a Kingdom, name: &'a str) -> Result<impl Fn(Subject) -> bool + 'a, Error> {
    let (rules, land) = (&kingdom.rules, kingdom.land());
    let (building, edict, hex) = (rules.buildings.find(name), rules.edicts.find(name), land.find_hex(name));
    let feature = rules.features.find(name).filter(|&feature| rules.features[feature].is_improvement());
    let is_level = rules.edicts.iter().any(|(_, edict)| edict.levels.find(name).is_some());
    let keys = || rules.special_edicts.in_play().map(|(edict, _)| edict.word()).chain(["settle", "recruit"]);
    let (army, key) = (rules.war.armies.find(name), keys().find(|&key| fold(key) == fold(name)));
    let is_known = building.is_some() || edict.is_some() || hex.is_some() || feature.is_some() || army.is_some();
    if !is_known && !is_level && key.is_none() {
        let improvements = rules.features.iter().filter(|(_, feature)| feature.is_improvement());
        let things = rules.buildings.names().spellings().chain(improvements.map(|(id, _)| rules.features.name(id)));
        let known = things.chain(rules.edicts.names().spellings()).chain(land.hexes.iter().map(|hex| &*hex.label));
        let known = known.chain(rules.war.armies.names().spellings()).chain(keys().map(|key| -> &str { key }));
        return Err(unknown("no building, improvement, hex, edict or army", name, known));
    }
    Ok(move |subject: Subject| match subject {
        _ if key == Some(subject.key()) || hex.is_some() && hex.map(Where::Hex) == subject.land() => true,
        Subject::Building { kind, .. } => building == Some(kind),
        Subject::Improvement(kind, _) => feature == Some(kind),
        Subject::Edict(kind, level) => edict == Some(kind) || rules.edicts[kind].levels.find(name) == Some(level),
        Subject::Army(sample, _) => army == Some(sample),
        _ => false,
    })
}

fn unknown<'a>(nothing: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    let help = nearest(name, known).map(|near| format!("did you mean {near}?"));
    help.into_iter().fold(Error::new(format!("there is {nothing} called \"{name}\"")), Error::with_help)
}
