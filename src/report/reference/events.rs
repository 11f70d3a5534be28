//! Events, and the tables that choose them.

use super::words::{all, dice, given, joined, percentile, when};
use super::{Article, Layout, Section, effects};
use crate::rules::{Event, Outcome, Rules, Tally, Target};
use crate::source::list;

pub fn tables(rules: &Rules) -> Section {
    let entries = Article::each(&rules.event_tables, |entry, table| {
        let rows = table.rows.iter().map(|row| {
            let named = row.event.map(|id| rules.events.name(id)).or(row.table.map(|id| rules.event_tables.name(id)));
            let result = named.map(|name| joined([when(true, name), when(row.again, "and roll again")]));
            let otherwise = match (row.nothing, row.worse_of_two) {
                (true, _) => "No event",
                (_, true) => "Roll twice, and take the higher",
                _ => "Roll again",
            };
            vec![percentile(&row.roll), result.unwrap_or(otherwise.into())]
        });
        entry.note(if table.danger { "add Danger" } else { "" }).table(&[">d%", "Result"], rows)
    });
    Section::new("Event tables", Layout::ThreeColumns, entries).met_in_play()
}

pub fn events(rules: &Rules) -> Section {
    let entries = Article::each(&rules.events, |entry, event| {
        let entry = entry
            .note(joined([place(event.target).map(String::from), when(event.is_continuous(), "continuous")]))
            .fact("Needs", rules.buildings.either(&event.needs))
            .sentences("Strikes", [extent(event)])
            .fact(if event.offer { "If accepted" } else { "At once" }, effects::describe(rules, &event.first))
            .sentences("While it lasts", hindrances(rules, event))
            .fact("The party", event.party.as_deref().unwrap_or_default())
            .sentences("Check", checks(rules, event));
        outcomes(rules, entry, event)
    });
    Section::new("Events", Layout::TwoColumns, entries).sorted().met_in_play()
}

fn place(target: Target) -> Option<&'static str> {
    Some(match target {
        Target::Kingdom => return None,
        Target::Settlement => "a settlement",
        Target::Hex => "a hex",
        Target::Leader => "a leader",
        Target::Lots => "lots",
        Target::Hexes => "hexes",
        Target::FreeLot => "an empty lot",
        Target::Wilds => "an unclaimed hex",
    })
}

fn extent(event: &Event) -> Option<String> {
    let extent = event.extent.as_ref()?;
    let things = if event.target == Target::Hexes { "hexes" } else { "lots" };
    let spread = if extent.everywhere { " in every settlement" } else { "" };
    Some(format!("{things}: {}; or, on a d6 of 6, {}{spread}", dice(extent.usual), dice(extent.on_six)))
}

fn hindrances(rules: &Rules, event: &Event) -> Vec<Option<String>> {
    let Some(block) = &event.blocks else { return Vec::new() };
    let stopped = list([when(block.building, "building"), when(block.improving, "improving")].iter().flatten(), "or");
    let there = if event.target == Target::Kingdom { "" } else { " there" };
    let spared =
        given(rules.buildings.either(&block.unless), |unless| format!("except in a settlement with a {unless}"));
    vec![
        given(stopped, |stopped| joined([Some(format!("no {stopped}{there}")), spared])),
        given(all(&rules.buildings, &block.recruiting_without), |needs| format!("recruiting needs a {needs}")),
    ]
}

fn checks(rules: &Rules, event: &Event) -> Vec<Option<String>> {
    let stats = match event.checks[..] {
        [] => return Vec::new(),
        [first, second] if first == second => format!("{} twice", first.title()),
        _ => list(event.checks.iter().map(|stat| stat.title()), "and"),
    };
    let terms = [
        Some(stats),
        when(event.target == Target::Lots, "for each lot"),
        when(event.target == Target::Hexes, "for each hex"),
        when(event.checks_optional, "if the council chooses"),
        when(event.checks_wait, "from its second month"),
    ];
    vec![
        Some(joined(terms)),
        given(tally(rules, &event.plus), |tally| format!("add {tally}")),
        given(tally(rules, &event.minus), |tally| format!("take off {tally}")),
        event.ends_after.map(|passes| format!("{passes} passes in a row end it, the last without effect")),
    ]
}

fn tally(rules: &Rules, tally: &Tally) -> String {
    let buildings = tally.buildings.iter().map(|&id| rules.buildings.name(id));
    let features = tally.features.iter().map(|&id| rules.features.name(id));
    let names: Vec<&str> =
        buildings.chain(features).chain(tally.events.iter().map(|&id| rules.events.name(id))).collect();
    let firsts = names.iter().enumerate().filter(|&(at, name)| !names[..at].contains(name));
    let counted = firsts.map(|(_, name)| match names.iter().filter(|other| *other == name).count() {
        1 => (*name).to_owned(),
        times => format!("{name} (×{times})"),
    });
    let each = given(list(counted.chain(when(tally.trade_routes, "trade route")), "and"), |things| {
        format!("1 for each {things}")
    });
    let figure = tally.figure.map(|stat| format!("the settlement’s {}", stat.title()));
    list([figure, each].iter().flatten(), "and")
}

/// Best first, as a player hopes to read them.
fn outcomes(rules: &Rules, entry: Article, event: &Event) -> Article {
    let entry = event.outcomes.iter().enumerate().rev().fold(entry, |entry, (passed, outcome)| {
        let label = match (event.checks.len(), passed) {
            (0, _) => "Then".to_owned(),
            (1, 0) => "Fail".to_owned(),
            (1, _) => "Pass".to_owned(),
            (2, 0) => "Both fail".to_owned(),
            (2, 1) => "One fails".to_owned(),
            (2, _) => "Both pass".to_owned(),
            (checks, _) => format!("{passed} of {checks} pass"),
        };
        entry.fact(&label, result(rules, event, outcome))
    });
    if event.checks_optional { entry.fact("No check", result(rules, event, &event.unchecked)) } else { entry }
}

fn result(rules: &Rules, event: &Event, outcome: &Outcome) -> String {
    let effects = effects::describe(rules, &outcome.effects);
    let sequel = match (outcome.continues, outcome.spreads) {
        (true, true) => "It continues, and a second begins next month.",
        (false, true) => "A second begins next month.",
        (true, false) => "It continues.",
        _ if event.is_continuous() => "It ends.",
        _ if effects.is_empty() => "No effect.",
        _ => "",
    };
    format!("{effects} {sequel}").trim().to_owned()
}
