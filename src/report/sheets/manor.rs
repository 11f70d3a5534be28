//! A sheet for each manor, and their index.

use serde::Serialize;

use super::odds::Check;
use super::settlements::district;
use super::{Fact, Tale, Tile, council, kingdom, ongoing};
use crate::campaign::Headline;
use crate::document::{signed, thousands};
use crate::kingdom::manors::{self, figures, household, ladder, villages};
use crate::kingdom::settlements::layout;
use crate::kingdom::{Cause, Kingdom, Manor, Rung, Settlement};
use crate::report::lens::Named;
use crate::report::reference::words::{self, bp, capital, count, joined};
use crate::report::{Edition, Outline, Page};
use crate::rules::{Id, Manors, Stat};

const INDEX: &str = "manors/index";

#[derive(Serialize)]
pub(super) struct Summary {
    #[serde(flatten)]
    named: Named,
    /// "Manor House"; empty if it has none yet.
    seat: String,
    hex: String,
    ruler: String,
    advanced: bool,
    /// Whether there is a kingdom above it.
    ours: bool,
    supported: bool,
    /// Its next rung; empty if it is fully supported.
    next: String,
    villages: Vec<Named>,
    population: i64,
    control_dc: i64,
    treasury: i64,
    unrest: i64,
}

#[derive(Serialize)]
struct Step {
    text: String,
    done: bool,
}

#[derive(Serialize)]
struct Village {
    #[serde(flatten)]
    named: Named,
    leader: Named,
    population: i64,
    economy: i64,
    loyalty: i64,
    stability: i64,
    defense: i64,
    thriving: bool,
    /// What it lacks: "water, 3 Economy".
    lacks: String,
    plan: String,
    /// What it has that takes no lot.
    outlying: String,
}

pub(in crate::report) fn outline(edition: &Edition) -> Outline {
    let sheets: Vec<Page> = edition.kingdom().land().all_manors().filter_map(|(id, _)| sheet(edition, id)).collect();
    if sheets.is_empty() {
        return Outline::default();
    }
    let mut index = edition.sheet(INDEX, "manors.md", "Manors");
    index.nav = Some("Manors".into());
    index.summary = format!("The manors of {}, and their villages.", edition.content.campaign.kingdom.name);
    index.set("manors", &summaries(edition));
    Outline::indexed(index, sheets)
}

pub(super) fn summaries(edition: &Edition) -> Vec<Summary> {
    edition.kingdom().land().all_manors().filter_map(|(id, _)| summary(&edition.of_manor(id), id)).collect()
}

/// `own` is the manor's edition, here and below.
fn summary(own: &Edition, id: Id<Manor>) -> Option<Summary> {
    let (books, lens, now) = (own.kingdom(), own.today(), &own.now().standing);
    let manor = &books.land()[id];
    Some(Summary {
        named: lens.name(Cause::Manor(id))?,
        seat: household::seat_name(books, id).unwrap_or_default().to_owned(),
        hex: manor.place.hex().and_then(|hex| lens.hex(hex)).map(|hex| hex.name).unwrap_or_default(),
        ruler: household::noble(books, id)
            .and_then(|noble| lens.person(noble))
            .map(|noble| noble.name)
            .unwrap_or_default(),
        advanced: manor.advanced,
        ours: books.land().is_vassal(id),
        supported: ladder::is_supported(books, id),
        next: ladder(books, id).into_iter().find(|step| !step.done).map(|step| step.text).unwrap_or_default(),
        villages: books.land().villages(id).filter_map(|(village, _)| lens.settlement(village)).collect(),
        population: now[Headline::Population],
        control_dc: now[Headline::ControlDc],
        treasury: if manor.advanced { now[Headline::Treasury] } else { 0 },
        unrest: if manor.advanced { now[Headline::Unrest] } else { 0 },
    })
}

fn sheet(edition: &Edition, id: Id<Manor>) -> Option<Page> {
    let own = &edition.of_manor(id);
    let (books, summary) = (own.kingdom(), summary(own, id)?);
    let (manor, rules) = (&books.land()[id], books.rules.manors.as_ref()?);
    let mut page = edition.sheet(&summary.named.route, "manor.md", &manor.name);
    let told = edition.told(&mut page, &manor.origin);
    let villages: Vec<Village> =
        manor.villages.iter().filter_map(|it| village(own, &mut page, it.settlement)).collect();
    let tale = |(person, leader): (_, &crate::kingdom::Person)| {
        edition.tale(&mut page, own.today().name(Cause::Leader(leader.role, person)), &leader.origin)
    };
    let tales: Vec<Tale> = books.leaders().filter_map(tale).collect();
    // Without books of its own, a manor is none the worse for an empty seat.
    let is_listed =
        |role| !household::leads_a_village(books, role) && (manor.advanced || !books.seat(role).holders.is_empty());
    let seats = books.rules.roles.iter().zip(council::seats(own)).filter(|((role, _), _)| is_listed(*role));
    page.summary =
        format!("{} and {} people.", capital(&count(villages.len() as i64, "village")), thousands(summary.population));
    page.up = Some(INDEX.into());
    page.set("manor", &summary);
    page.set("told", &told);
    page.set("stats", &if manor.advanced { kingdom::stats(own) } else { Vec::new() });
    page.set("figures", &figures(own, id));
    page.set("ladder", &ladder(books, id));
    page.set("villages", &villages);
    page.set("council", &seats.map(|(_, seat)| seat).collect::<Vec<_>>());
    let bill = kingdom::next_bill(own).filter(|_| manor.advanced);
    page.set("facts", &bill.into_iter().chain(facts(books, id, rules)).collect::<Vec<_>>());
    page.set("matters", &ongoing::in_force(own));
    page.set("tales", &tales);
    Some(page)
}

fn figures(own: &Edition, id: Id<Manor>) -> Vec<Tile> {
    let (books, manor) = (own.kingdom(), &own.kingdom().land()[id]);
    let kept = [Headline::Treasury, Headline::Unrest, Headline::Consumption].into_iter().filter(|_| manor.advanced);
    let tiles = kept.chain([Headline::ControlDc, Headline::Population]).map(|figure| kingdom::tile(own, figure));
    let troops = words::when(manor.troops.value > 0, format!("offense {}", signed(household::offense(books, id))));
    tiles.chain([Tile::new("Defense", signed(books.total(Stat::Defense)), troops.unwrap_or_default())]).collect()
}

fn ladder(books: &Kingdom, id: Id<Manor>) -> Vec<Step> {
    let Some(rules) = &books.rules.manors else { return Vec::new() };
    let rising = books.land()[id].rising.map(|(seat, _)| seat.value);
    let step = |(rung, done)| {
        let text = match rung {
            Rung::Villages(1) => "Found a village".into(),
            Rung::Villages(number) => format!("Found village {number}"),
            Rung::Thriving(number) => format!("{} at {}", count(number as i64, "village"), signed(rules.thriving)),
            Rung::Seat(seat) if rising == Some(seat) => format!("Finish the {}", rules.seats.name(seat)),
            Rung::Seat(seat) if done => rules.seats.name(seat).into(),
            Rung::Seat(seat) => format!("{}, {}", rules.seats.name(seat), bp(rules.seats[seat].cost)),
        };
        Step { text, done }
    };
    ladder::rungs(books, id).into_iter().map(step).collect()
}

fn village(own: &Edition, page: &mut Page, id: Id<Settlement>) -> Option<Village> {
    let (books, lens) = (own.kingdom(), own.today());
    let (named, totals, town) = (lens.settlement(id)?, books.totals_of(id), &books.land()[id]);
    let outlying =
        town.working().filter(|(_, built)| layout::spots_for(books, built.kind) == [crate::kingdom::Spot::Unplaced]);
    let outlying = super::tally(outlying.filter_map(|(building, _)| Some((lens.building(id, building)?.name, 1))));
    let outlying =
        outlying.into_iter().map(|(name, many)| Some(if many > 1 { format!("{name} ×{many}") } else { name }));
    Some(Village {
        named,
        leader: household::village_leader(books, id).and_then(|leader| lens.person(leader)).unwrap_or_default(),
        population: totals[Stat::Population],
        economy: totals[Stat::Economy],
        loyalty: totals[Stat::Loyalty],
        stability: totals[Stat::Stability],
        defense: totals[Stat::Defense],
        thriving: ladder::thrives(books, id),
        lacks: lacks(books, id),
        plan: district::districts(own, page, id, &[]).into_iter().next()?.plan,
        outlying: joined(outlying),
    })
}

fn lacks(books: &Kingdom, village: Id<Settlement>) -> String {
    let short = Stat::CHECKS.into_iter().zip(ladder::short_of_thriving(books, village));
    let short = short.map(|(stat, short)| words::when(short > 0, format!("{short} {}", stat.title())));
    joined([words::when(!villages::has_water(books, village), "water")].into_iter().chain(short))
}

fn facts(books: &Kingdom, id: Id<Manor>, rules: &Manors) -> Vec<Fact> {
    let (manor, all, supported) = (&books.land()[id], &*books.rules, ladder::is_supported(books, id));
    let seat = household::seat_building(books, id).into_iter().flat_map(|seat| all.buildings[seat].figures.iter());
    let gives = joined([
        Some(words::figures(all, &seat.filter(|(stat, _)| !stat.is_local()).collect())),
        words::when(supported, words::figures(all, &rules.support.kingdom)),
        words::when(supported, format!("{} a month", bp(rules.support.tribute))),
        words::when(manor.advanced, "its Unrest"),
    ]);
    let sale = |modifier, dc| {
        let Check { odds, .. } = Check::against(books, Stat::Economy, modifier, dc);
        format!("Economy {} against DC {dc}: {odds}", signed(modifier))
    };
    let cheap = format!(
        "one item of up to {} in each, on its own Economy against DC {}",
        words::coins(all, rules.villages.most_gp),
        rules.villages.sale_dc
    );
    let hoard = rules.advanced.hoard.filter(|_| manors::is_hoarding(books) && manor.advanced);
    let facts = [
        words::given(gives, |gives| gives)
            .filter(|_| books.land().is_vassal(id))
            .map(|gives| Fact::new("To the kingdom", gives)),
        (!manor.villages.is_empty()).then(|| Fact::new("Village sales", cheap)),
        supported.then(|| {
            Fact::new("Medium item", sale(figures::castle_modifier(books, id, Stat::Economy), rules.support.sale_dc))
        }),
        (manor.troops.value > 0).then(|| Fact::new("Companies of troops", thousands(manor.troops.value))),
        hoard.map(|hoard| Fact::new("Envy", format!("over {} calls for a Loyalty check in Upkeep", bp(hoard)))),
    ];
    facts.into_iter().flatten().collect()
}

/// What a village's own sheet says of it.
pub(super) fn village_facts(edition: &Edition, id: Id<Settlement>) -> Vec<Fact> {
    let Some(manor) = edition.kingdom().land()[id].manor else { return Vec::new() };
    let own = edition.of_manor(manor);
    let (books, lens) = (own.kingdom(), own.today());
    let fact = |label, named: Option<Named>| named.map(|it| Fact { hidden: it.hidden, ..Fact::new(label, it.name) });
    let facts = [
        fact("Manor", lens.name(Cause::Manor(manor))),
        fact("Leader", household::village_leader(books, id).and_then(|leader| lens.person(leader))),
        words::given(lacks(books, id), |lacks| lacks).map(|lacks| Fact::new("Still lacks", lacks)),
    ];
    facts.into_iter().flatten().collect()
}
