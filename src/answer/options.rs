//! What the month still allows, by the names that the GM knows.

use indexmap::IndexMap;
use serde::Serialize;

use super::{Played, books_named};
use crate::advice::options::{Offer, Options, Refusal, Spots, Subject, Way};
use crate::campaign::Turn;
use crate::kingdom::{Kingdom, Where, lookup};
use crate::project::Error;
use crate::replay;
use crate::rules::{Changed, Step};
use crate::source::{Code, nearest, words};

words! {
    pub enum Order: "order" { Gain = "gain", Price = "price", Name = "name" }
}

pub struct Query<'a> {
    /// Whether it is about the month after the last turn, and not that turn as written.
    pub next: bool,
    /// Only what improves this figure.
    pub figure: Option<Changed>,
    /// Only buildings in this settlement, village or manor.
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
    /// By the turn's key.
    #[serde(flatten)]
    pub offers: IndexMap<Step, Vec<Choice>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refused: Option<Vec<Refused>>,
    /// One reason for each key under which something is refused, unless the question was about a figure or a reason.
    #[serde(skip)]
    pub obstacles: IndexMap<Step, String>,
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
    /// Those of `type`, `in`, `replaces`, `hex`, `terrain` and `level` that its kind has.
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
    pub cost: i64,
    pub changes: IndexMap<Changed, i64>,
    pub gain: i64,
    /// This and `fits` are only a building's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub months: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fits: Option<Vec<Fit>>,
    pub notes: Vec<String>,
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
    pub key: Step,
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

    let Options { month, kingdom, offers, refusals } = options;
    let under = |step| {
        let offers = offers.iter().filter(|offer| offer.subject.step() == step);
        (step, offers.map(|offer| choice(offer, &kingdom, query.figure)).collect())
    };
    let obstacles = refusals.iter().rev().filter(|_| query.figure.is_none() && query.why.is_none());
    let obstacles = obstacles.filter_map(|it| Some((it.subject.step(), it.problems.first()?.message.clone())));
    let others = kingdom.land().all_manors().filter(|(_, manor)| manor.advanced && kingdom.viewpoint().is_none());
    Ok(Choices {
        turn: kingdom.turn,
        month,
        treasury: kingdom.treasury,
        offers: [Step::Build, Step::Claim, Step::Improve, Step::Edicts].map(under).into(),
        refused: query.why.map(|_| refusals.iter().map(|refusal| refused(refusal, &kingdom)).collect()),
        obstacles: obstacles.collect(),
        manor: kingdom.viewpoint().map(|manor| kingdom.land()[manor].name.to_string()),
        other_books: others.map(|(_, manor)| manor.name.to_string()).collect(),
        is_rolled: !query.next && history.months.last().is_some_and(|month| month.needs.is_empty()),
    })
}

fn choice(offer: &Offer, kingdom: &Kingdom, figure: Option<Changed>) -> Choice {
    let is_building = offer.subject.step() == Step::Build;
    let fits = offer.fits.iter().map(|(district, spot)| Fit { district: district + 1, at: spot.label() });
    Choice {
        thing: thing(offer.subject, kingdom),
        cost: offer.cost,
        changes: offer.changes.iter().copied().collect(),
        gain: offer.gain(figure),
        months: is_building.then_some(offer.months),
        fits: is_building.then(|| fits.collect()),
        notes: [&offer.terms[..], &offer.notes].concat(),
        toml: offer.toml.clone(),
    }
}

fn refused(Refusal { subject, problems }: &Refusal, kingdom: &Kingdom) -> Refused {
    let problems = problems.iter().map(|it| {
        let in_general = it.of_any_hex.as_ref().unwrap_or(&it.message).clone();
        Reason { code: it.code, message: it.message.clone(), in_general }
    });
    Refused { thing: thing(*subject, kingdom), key: subject.step(), problems: problems.collect() }
}

fn thing(subject: Subject, kingdom: &Kingdom) -> Thing {
    let (rules, land) = (&kingdom.rules, kingdom.land());
    let hex = |place: Where| ("hex", place.hex().map(|hex| &*land[hex].label));
    let terrain = |place| ("terrain", land.terrain_of(place).map(|terrain| rules.terrain.name(terrain)));
    let keys = match subject {
        Subject::Building { kind, way, .. } => {
            let old = if let Way::Replacing(old) = way { Some(rules.buildings.name(old)) } else { None };
            vec![("type", Some(rules.buildings.name(kind))), ("in", subject.place(kingdom)), ("replaces", old)]
        }
        Subject::Claim(place) => vec![hex(place), terrain(place)],
        Subject::Improvement(kind, place) => {
            vec![("type", Some(rules.features.name(kind))), hex(place), terrain(place)]
        }
        Subject::Edict(edict, level) => {
            vec![("type", Some(rules.edicts.name(edict))), ("level", Some(rules.edicts[edict].levels.name(level)))]
        }
    };
    let keys = keys.into_iter().map(|(key, name)| (key, name.map(str::to_owned))).collect();
    Thing { keys, name: subject.name(kingdom), place: subject.place(kingdom).map(str::to_owned) }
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
        let site = if let Subject::Building { settlement, .. } = subject { Some(settlement) } else { None };
        town.is_none_or(|town| site == Some(town))
            && manor.is_none_or(|manor| site.is_some_and(|site| kingdom.land()[site].manor == Some(manor)))
            && named.as_ref().is_none_or(|is_named| is_named(subject))
    };
    offers.retain(|offer| is_wanted(offer.subject) && (query.figure.is_none() || offer.gain(query.figure) > 0));
    refusals.retain(|refusal| is_wanted(refusal.subject));
    match query.order {
        Order::Gain => {}
        Order::Price => offers.sort_by_key(|offer| offer.cost),
        Order::Name => offers.sort_by_cached_key(|offer| offer.subject.name(kingdom)),
    }
    Ok(())
}

/// Whether a subject is the building, improvement, hex, terrain, edict or level called `name`.
fn named<'a>(kingdom: &'a Kingdom, name: &'a str) -> Result<impl Fn(Subject) -> bool + 'a, Error> {
    let (rules, land) = (&kingdom.rules, kingdom.land());
    let (building, edict, hex) = (rules.buildings.find(name), rules.edicts.find(name), land.find_hex(name));
    let feature = rules.features.find(name).filter(|&feature| rules.features[feature].is_improvement());
    let is_level = rules.edicts.iter().any(|(_, edict)| edict.levels.find(name).is_some());
    if building.is_none() && edict.is_none() && hex.is_none() && feature.is_none() && !is_level {
        let improvements = rules.features.iter().filter(|(_, feature)| feature.is_improvement());
        let things = rules.buildings.names().spellings().chain(improvements.map(|(id, _)| rules.features.name(id)));
        let known = things.chain(rules.edicts.names().spellings()).chain(land.hexes.iter().map(|hex| &*hex.label));
        return Err(unknown("no building, improvement, hex or edict", name, known));
    }
    Ok(move |subject| match subject {
        Subject::Building { kind, .. } => building == Some(kind),
        Subject::Claim(place) => hex.map(Where::Hex) == Some(place),
        Subject::Improvement(kind, place) => feature == Some(kind) || hex.map(Where::Hex) == Some(place),
        Subject::Edict(kind, level) => edict == Some(kind) || rules.edicts[kind].levels.find(name) == Some(level),
    })
}

fn unknown<'a>(nothing: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    let help = nearest(name, known).map(|near| format!("did you mean {near}?"));
    help.into_iter().fold(Error::new(format!("there is {nothing} called \"{name}\"")), Error::with_help)
}
