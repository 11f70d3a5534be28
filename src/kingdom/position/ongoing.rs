//! What is going on in one set of books: events, modifiers, and what last month left for the next.

use indexmap::IndexMap;
use toml::{Table, Value};

use super::entry::{all, entry, joined};
use super::{Writer, abroad, land, settlements};
use crate::kingdom::items::{Find, FindKind};
use crate::kingdom::{
    Category, Cause, Modifier, OpenOffer, Petition, Rule, RunningEvent, Scope, Seat, Settlement, Until,
};
use crate::rules::{Demand, Id, Offer, Slots, Stat};

pub(super) fn event(writer: Writer, event: &RunningEvent) -> Option<Table> {
    let progress = entry! { "begun" => (!event.begun).then_some(false), "passes" => event.passes_in_a_row };
    Some(joined([place(writer, event)?, progress]))
}

/// Its kind and place. A settlement brings its hex, and a hex its settlement.
fn place(writer: Writer, event: &RunningEvent) -> Option<Table> {
    let &RunningEvent { kind, settlement, hex, aimed_at_town, lot, begun: _, passes_in_a_row: _, origin: _ } = event;
    let (land, hex) = (writer.kingdom.land(), hex.filter(|&hex| land::label(writer, hex).is_some()));
    let town = settlement.filter(|&town| settlements::name(writer, town).is_some());
    let is_by_hex = |town: Id<Settlement>| !aimed_at_town && hex.is_some_and(|hex| land[town].hex == Some(hex));
    let (named, lot) = (town.filter(|&town| !is_by_hex(town)), town.zip(lot));
    Some(entry! {
        "type" => writer.name(&writer.rules.events, kind)?,
        "in" => named.map(|town| &land[town].name),
        "hex" => hex.filter(|&hex| named.is_none_or(|town| land[town].hex != Some(hex))).map(|hex| &land[hex].label),
        "district" => lot.and_then(|(town, (district, _))| settlements::district_number(&land[town], district)),
        "at" => lot.map(|(_, (_, lots))| lots.to_string()),
    })
}

/// Those that differ only in their figures and last for good are added up, as a long reign leaves many alike.
pub(super) fn modifiers(writer: Writer, modifiers: &[Modifier]) -> Value {
    let kingdom = writer.kingdom;
    let mut sums: IndexMap<_, (Table, [i64; Stat::COUNT])> = IndexMap::new();
    for (at, Modifier { figures, scope, until, category, source, span: _, hidden: _ }) in modifiers.iter().enumerate() {
        let (mut scope, mut figures) = (*scope, figures.iter().collect::<Vec<_>>());
        // In the kingdom's books, what befalls a village counts only for the kingdom.
        if let Scope::Settlement(town) = scope
            && kingdom.land()[town].manor != kingdom.viewpoint()
        {
            figures.retain(|(stat, _)| !stat.is_local() && kingdom.land()[town].ours && kingdom.viewpoint().is_none());
            scope = Scope::Kingdom;
        }
        let is_cut_back = *source == Cause::Rule(Rule::EdictCutBack);
        let why = match source {
            Cause::Reason(reason) => kingdom.reasons[reason.index()].why.as_deref().map(str::to_owned),
            Cause::Column(Category::Other) => None,
            _ => Some(kingdom.name_of(*source)),
        };
        figures.sort();
        if *source == Cause::Column(Category::Other) && scope == Scope::Kingdom {
            figures.retain(|&(stat, _)| is_shown(writer, stat));
        }
        let is_kingdom_only = |stat: Stat| scope == Scope::Kingdom && stat.is_local();
        let has_kingdom_only = figures.iter().any(|&(stat, _)| is_kingdom_only(stat));
        for &(stat, amount) in &figures {
            let keys = entry! {
                "why" => why.as_deref(),
                "in" => if let Scope::Settlement(town) = scope { settlements::name(writer, town) } else { None },
                "kingdom_only" => if *until == Until::Never { is_kingdom_only(stat) } else { has_kingdom_only },
                "next_months" => if let Until::EndOf(last) = until { writer.months_to(*last) } else { 0 },
                "until_events" => *until == Until::Events,
                "cut_back" => is_cut_back,
                "column" => (*category != Category::Other).then(|| category.word()),
            };
            let alike = (keys.to_string(), (*until != Until::Never).then_some(at));
            let (_, sum) = sums.entry(alike).or_insert((keys, [0; Stat::COUNT]));
            sum[stat as usize] += amount;
        }
    }
    let mut sums: Vec<_> = sums.into_values().filter(|(_, sum)| sum.iter().any(|&amount| amount != 0)).collect();
    // The unexplained come last, and in an order that tells nothing of how they came.
    sums.sort_by_cached_key(|(keys, _)| (!keys.contains_key("why")).then(|| keys.to_string()));
    all(sums.into_iter().map(|(keys, sum)| {
        let figures = Stat::ALL.iter().zip(sum).filter(|&(_, amount)| amount != 0);
        let head = entry! { "why" => keys.get("why").cloned(), "in" => keys.get("in").cloned() };
        joined([head, figures.map(|(stat, amount)| (stat.word().to_owned(), amount.into())).collect(), keys])
    }))
}

/// Whether any page has this figure for the open books as a whole.
fn is_shown(writer: Writer, stat: Stat) -> bool {
    match writer.kingdom.viewpoint() {
        _ if !stat.is_local() => true,
        Some(_) => stat == Stat::Defense,
        None => writer.rules.settlements.kingdom_wide.is_some() && Stat::SETTLEMENT_MODIFIERS.contains(&stat),
    }
}

pub(super) fn carried(writer: Writer) -> Table {
    let Writer { kingdom, rules, turn, .. } = writer;
    let (mut unsettled, mut dead) = (Vec::new(), Vec::new());
    for (role, _) in rules.roles.iter() {
        // Absences end with their month.
        let Seat { unsettled_until, killed, holders: _, absent: _, covered: _, span: _ } = kingdom.seat(role);
        let (role, killed) = (rules.roles.name(role), killed.filter(|&(_, when)| when == turn));
        unsettled.extend(unsettled_until.map(|_| role));
        dead.extend(killed.map(|(id, _)| entry! { "role" => role, "name" => kingdom.person(id).name.as_ref() }));
    }
    let offer = |OpenOffer { terms: Offer { edict, kinds }, settlement, realm, hidden: _ }: &OpenOffer| {
        entry! {
            "edict" => edict.word(),
            "kinds" => all(kinds),
            "in" => settlement.and_then(|town| settlements::name(writer, town)),
            "realm" => realm.filter(|_| kingdom.viewpoint().is_none()).and_then(|realm| abroad::name(writer, realm)),
        }
    };
    entry! {
        "anarchy" => kingdom.anarchy,
        "quiet" => kingdom.quiet,
        "next_consumption" => all(kingdom.next_consumption.iter().map(|&(percent, _)| percent)),
        "spoilage" => kingdom.spoilage,
        "unsettled" => all(unsettled),
        "killed" => all(dead),
        "demands" => all(kingdom.petitions.iter().map(|it| demand(writer, it))),
        "offers" => all(kingdom.affairs.offers.iter().map(offer)),
        "finds" => all(kingdom.finds.iter().map(|it| find(writer, it))),
    }
}

fn demand(writer: Writer, petition: &Petition) -> Option<Table> {
    // How many there were is counted again, since hidden ones count too.
    let Petition { event, demand, buildings, improvement, demolish, before: _ } = petition;
    let (rules, outline) = (writer.rules, |it: &Demand| (it.wish, it.of.clone(), it.met.len(), it.unmet.len()));
    let which = rules.events[event.kind].demands().into_iter().position(|other| outline(other) == outline(demand))?;
    let chosen = buildings.iter().filter(|_| demand.of.is_empty());
    let keys = entry! {
        "building" => all(chosen.map(|&kind| writer.name(&rules.buildings, kind))),
        "improvement" => improvement.and_then(|kind| writer.name(&rules.features, kind)),
        "demolish" => *demolish,
        "which" => (which > 0).then_some(which as i64 + 1),
    };
    Some(joined([place(writer, event)?, keys]))
}

fn find(writer: Writer, find: &Find) -> Table {
    // Its turn and entry matter only while that month is rolled.
    let &Find { settlement, kind, most_gp, hidden: _, turn: _, entry: _ } = find;
    let kind = match kind {
        FindKind::WithSlot(class) => entry! { "slot" => class.word() },
        FindKind::Better => Table::new(),
        FindKind::Loose(Slots { minor, medium, major }) => {
            entry! { "chances" => Some(entry! { "minor" => minor, "medium" => medium, "major" => major }) }
        }
    };
    joined([entry! { "in" => settlements::name(writer, settlement) }, kind, entry! { "most_gp" => most_gp }])
}
