//! The kingdom's figures, hidden things included.

mod holdings;

use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;

pub use holdings::{Army, Manor, Realm, Settlement};

use super::{Played, When};
use crate::campaign::{Alignment, Headline};
use crate::kingdom::{Cause, Kingdom, Totals, allowance, council, manors, standing};
use crate::replay::Bill;
use crate::report::bill;
use crate::rules::Stat;

#[derive(Serialize)]
pub struct Survey<'a> {
    pub name: &'a str,
    #[serde(flatten)]
    pub when: When,
    #[serde(flatten)]
    pub figures: IndexMap<Headline, i64>,
    pub bill: NextBill,
    pub settlements: Vec<Settlement<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub modifiers: Option<IndexMap<Stat, i64>>,
    pub armies: Vec<Army<'a>>,
    pub realms: Vec<Realm<'a>>,
    pub manors: Vec<Manor>,
    /// None where there are only manors.
    #[serde(skip)]
    pub overview: Option<Overview>,
}

/// All that next month pays before the council decides anything, with the lowest dice and with the highest.
#[derive(Serialize)]
pub struct NextBill {
    pub least: i64,
    pub most: i64,
}

pub struct Overview {
    /// Such as "Barony".
    pub rank: Option<Arc<str>>,
    pub alignment: Alignment,
    pub rules: String,
    /// The figures of the month before.
    pub before: IndexMap<Headline, i64>,
    /// Short lists by their labels, such as the edicts in force. None is empty.
    pub affairs: Vec<(&'static str, Vec<String>)>,
}

pub fn show(played: Played) -> Survey {
    let (history, kingdom) = (played.history, &played.history.kingdom);
    let (now, before) = (history.latest(), history.months.iter().rev().nth(1).unwrap_or(&history.opening));
    let headlines = || standing::headlines(kingdom).filter(|&figure| figure != Headline::Turn);
    let [figures, before] = [now, before].map(|record| headlines().map(|it| (it, record.standing[it])).collect());
    let due = Bill::next(kingdom, &played.content.campaign.allow);
    let [least, most] = due.range();
    let total = bill::total(&due, now.standing[Headline::Consumption]);
    let told = total.map(|total| ("Next bill", vec![format!("{total} BP: {}", bill::parts(&due))]));
    Survey {
        name: &played.content.campaign.kingdom.name,
        when: played.when(),
        figures,
        bill: NextBill { least, most },
        settlements: now.standing.settlements.iter().map(|town| Settlement::of(kingdom, town)).collect(),
        modifiers: kingdom.rules.settlements.kingdom_wide.as_ref().map(|_| modifiers(&kingdom.totals())),
        armies: kingdom.all_armies().map(|(_, army)| Army::of(kingdom, army)).collect(),
        realms: kingdom.realms().map(|(id, _)| Realm::of(kingdom, id)).collect(),
        manors: kingdom.land().all_manors().map(|(id, _)| Manor::of(&kingdom.manor_view(id), id)).collect(),
        overview: (!manors::is_only_manors(kingdom)).then(|| Overview {
            rank: kingdom.rules.rank(kingdom.size()).map(|rank| rank.realm.clone()),
            alignment: kingdom.alignment.value,
            rules: kingdom.rules.name.to_string(),
            before,
            affairs: told.into_iter().chain(affairs(kingdom)).collect(),
        }),
    }
}

fn modifiers(totals: &Totals) -> IndexMap<Stat, i64> {
    Stat::SETTLEMENT_MODIFIERS.into_iter().map(|stat| (stat, totals[stat])).collect()
}

fn affairs(kingdom: &Kingdom) -> Vec<(&'static str, Vec<String>)> {
    let (rules, towns) = (&kingdom.rules, || kingdom.land().towns());
    let edicts = rules.edicts.iter().filter_map(|(id, edict)| {
        Some(format!("{} {}", rules.edicts.name(id), edict.levels.name(kingdom.level(id)?)).to_lowercase())
    });
    let buildings = towns().flat_map(|(id, town)| town.standing().map(move |(at, it)| (Cause::Building(id, at), it)));
    let works = buildings.filter_map(|(what, built)| {
        built
            .under_way()
            .map(|it| format!("{} ({} of {} months paid)", kingdom.name_of(what), it.months_paid, it.months))
    });
    let attributes = towns().flat_map(|(id, town)| town.held().map(move |(held, _)| Cause::Attribute(id, held)));
    let all: [(_, Vec<String>); _] = [
        ("Edicts", edicts.collect()),
        ("Vacant", council::vacancies(kingdom).map(|(role, _)| rules.roles.name(role).into()).collect()),
        ("Running events", kingdom.events.iter().map(|event| rules.events.name(event.kind).into()).collect()),
        ("Being built", works.collect()),
        ("Attributes", attributes.map(|held| kingdom.name_of(held)).collect()),
        (
            "Monthly limits",
            allowance::limits(kingdom).into_iter().map(|(what, most)| format!("{what} {most}")).collect(),
        ),
        ("Anarchy", kingdom.anarchy.then(|| "yes".into()).into_iter().collect()),
    ];
    all.into_iter().filter(|(_, items)| !items.is_empty()).collect()
}
