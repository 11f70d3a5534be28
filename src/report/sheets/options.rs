//! The pages after the turn sheet: all that the council could do next month.

use indexmap::IndexMap;
use serde::Serialize;

use crate::advice::options::{Kind, Offer, Options, Spots, Subject};
use crate::campaign::Turn;
use crate::dice::Average;
use crate::document::signed;
use crate::kingdom::{Kingdom, Where, manors};
use crate::report::Edition;
use crate::report::lens::Named;
use crate::report::reference::words::capital;
use crate::rules::{Changed, Stat};

/// How many lead a list that is in the order of gain.
const BEST: usize = 5;
const MOST_PLACES: usize = 12;
const MOST_VARIANTS: usize = 4;
/// These have columns of their own.
const COLUMNS: [Changed; 4] =
    [Changed::Figure(Stat::Economy), Changed::Figure(Stat::Loyalty), Changed::Figure(Stat::Stability), Changed::Unrest];

#[derive(Default, Serialize)]
pub(super) struct Choices {
    /// BP left after Consumption, unless that is rolled.
    treasury: i64,
    #[serde(flatten)]
    sections: IndexMap<Kind, Section>,
}

#[derive(Serialize)]
struct Section {
    /// The best few; or all, where gain does not rank them.
    rows: Vec<Row>,
    others: Vec<Row>,
    /// What the Treasury cannot pay for yet.
    later: Vec<Row>,
    /// Why it has no rows at all.
    obstacle: String,
    has_places: bool,
}

#[derive(Serialize)]
struct Row {
    name: String,
    cost: Average,
    months: i64,
    changes: String,
    /// `changes` again: those of the [`COLUMNS`], and the rest.
    figures: [String; 4],
    rest: String,
    places: Vec<Named>,
    more_places: usize,
    /// The same building where its price or its effect differs. `changes` holds only the differences.
    variants: Vec<Row>,
}

pub(super) fn next_month(edition: &Edition) -> Choices {
    if manors::is_only_manors(edition.kingdom()) {
        return Choices::default();
    }
    let mut options = Options::of(edition.content, edition.history, &Turn::default(), Spots::First);
    options.sort_by_gain(None);
    let sections = Kind::ALL.iter().map(|&kind| (kind, section(edition, &options, kind))).collect();
    Choices { treasury: options.kingdom.treasury.max(0), sections }
}

fn section(edition: &Edition, options: &Options, kind: Kind) -> Section {
    let mut offers: Vec<&Offer> = options.offers.iter().filter(|offer| offer.subject.kind() == kind).collect();
    // What needs the luck of a surplus is not promised.
    offers.sort_by_key(|offer| (offer.short > 0).then_some(offer.cost));
    // Offers that differ only in their place share a row, and so do all the offers of one building.
    let mut alike = IndexMap::<_, IndexMap<_, Vec<&Offer>>>::new();
    for offer in offers {
        let terms = (offer.cost, &offer.changes, &offer.terms, offer.months);
        let row = (offer.subject.name(edition.kingdom()), (kind != Kind::Build).then_some(terms));
        alike.entry(row).or_default().entry(terms).or_default().push(offer);
    }
    let (mut rows, mut later, mut best) = (Vec::new(), Vec::new(), 0);
    for groups in alike.values() {
        let first = groups[0][0];
        let mut row = row(edition, &groups[0], None);
        row.variants =
            groups.values().skip(1).take(MOST_VARIANTS).map(|it| self::row(edition, it, Some(first))).collect();
        row.more_places += groups.values().skip(1 + MOST_VARIANTS).map(Vec::len).sum::<usize>();
        best += usize::from(first.short == 0 && first.gain(None).get() > 0.0);
        if first.short > 0 { later.push(row) } else { rows.push(row) }
    }
    let is_ranked = [Kind::Build, Kind::Claim, Kind::Improve].contains(&kind) && best > 0;
    let others = rows.split_off(if is_ranked { best.min(BEST) } else { rows.len() });
    let has_places = rows.iter().chain(&others).chain(&later).any(|row| !row.places.is_empty());
    let obstacle = options.obstacle(kind).filter(|_| alike.is_empty()).map(capital).unwrap_or_default();
    Section { rows, others, later, obstacle, has_places }
}

/// With `usual`, it tells only how the offers differ from that.
fn row(edition: &Edition, group: &[&Offer], usual: Option<&Offer>) -> Row {
    let (offer, kingdom) = (group[0], edition.kingdom());
    let places: Vec<Named> = group.iter().filter_map(|offer| place(edition, offer.subject)).take(MOST_PLACES).collect();
    let amount = |offer: &Offer, wanted| offer.changes.iter().find(|it| it.0 == wanted).map(|&(_, amount)| amount);
    let lost = usual.iter().flat_map(|usual| &usual.changes).filter(|it| amount(offer, it.0).is_none());
    let changes = offer.changes.iter().copied().filter(|it| usual.is_none_or(|usual| !usual.changes.contains(it)));
    let changes: Vec<_> = changes.chain(lost.map(|it| (it.0, Average::default()))).collect();
    let tell = |is_told: fn(&Changed) -> bool| {
        let figures = changes.iter().filter(|it| is_told(&it.0));
        let figures: Vec<_> =
            figures.map(|&(it, amount)| format!("{}\u{a0}{}", it.title(), signed_average(amount))).collect();
        let terms = offer.terms.iter().filter(|_| usual.is_none()).cloned();
        let parts: Vec<_> = [figures.join(", ")].into_iter().chain(terms).filter(|part| !part.is_empty()).collect();
        capital(&parts.join("; "))
    };
    Row {
        name: offer.subject.name(kingdom),
        cost: offer.cost,
        months: offer.months,
        changes: tell(|_| true),
        figures: COLUMNS.map(|column| amount(offer, column).map(signed_average).unwrap_or_default()),
        rest: tell(|changed| !COLUMNS.contains(changed)),
        more_places: if places.is_empty() { 0 } else { group.len() - places.len() },
        places,
        variants: Vec::new(),
    }
}

/// None for a settlement while there is only one.
fn place(edition: &Edition, subject: Subject) -> Option<Named> {
    let kingdom: &Kingdom = edition.kingdom();
    let name = subject.place(kingdom)?;
    match (subject, subject.land(), subject.settlement()) {
        (Subject::Special(special), ..) if special.realm().is_some() => {
            Some(Named::plain(name, kingdom.realm(special.realm()?).origin.is_hidden()))
        }
        (_, Some(Where::Hex(hex)), _) => Some(Named::plain(name, kingdom.land()[hex].origin.is_hidden())),
        (Subject::District(town), ..) => edition.today().settlement(town),
        (.., Some(town)) => {
            edition.today().settlement(town).filter(|_| manors::kept_settlements(kingdom).nth(1).is_some())
        }
        _ => Some(Named::plain(name, false)),
    }
}

fn signed_average(amount: Average) -> String {
    amount.whole().map_or_else(|| format!("{amount:+}").replace('-', "−"), signed)
}
