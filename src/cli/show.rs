use serde_json::{Map, Value, json};

use super::console::{self, bold, dim, printable};
use super::table::Table;
use super::{Moment, Outcome, Played};
use crate::campaign::Headline;
use crate::kingdom::{Cause, Kingdom, Settlement, SettlementFigures, Totals, allowance, council, manors, standing};
use crate::rules::{Id, Stat};

/// Print the kingdom's figures, hidden things included
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    moment: Moment,
    /// Print them as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Outcome {
    args.moment.answer(args.json, |played| {
        if args.json { console::print_json(&data(played)) } else { console::print(text(played)) }
    })
}

fn data(Played { content, history, .. }: Played) -> Map<String, Value> {
    let (latest, kingdom) = (history.latest(), &history.kingdom);
    let mut data = Map::new();
    let mut set = |name: &str, value: Value| data.insert(name.to_owned(), value);
    set("name", json!(content.campaign.kingdom.name));
    set("turn", json!(latest.number));
    set("month", json!(latest.name));
    for figure in standing::headlines(kingdom) {
        set(figure.word(), json!(latest.standing[figure]));
    }
    set("settlements", latest.standing.settlements.iter().map(|town| settlement_data(kingdom, town)).collect());
    if kingdom.rules.settlements.kingdom_wide.is_some() {
        set("modifiers", modifiers(&kingdom.totals()));
    }
    set("armies", super::armies::data(kingdom));
    set("realms", super::realms::data(kingdom));
    set("manors", super::manors::data(kingdom));
    data
}

fn settlement_data(kingdom: &Kingdom, figures: &SettlementFigures) -> Value {
    let SettlementFigures { id, name, size, population, base_value, defense, items, spellcasting, totals } = figures;
    let (rules, town) = (&kingdom.rules, &kingdom.land()[*id]);
    let attributes: Vec<&str> = town.held().map(|(_, held)| rules.attributes.name(held.kind)).collect();
    json!({
        "name": name, "population": population, "base_value": base_value, "defense": defense, "items": items,
        "modifiers": modifiers(totals), "danger": totals[Stat::Danger], "spellcasting": spellcasting, "size": size,
        "kind": town.kind.map(|kind| rules.settlements.kinds.name(kind)), "attributes": attributes,
    })
}

fn modifiers(totals: &Totals) -> Value {
    Stat::SETTLEMENT_MODIFIERS.into_iter().map(|stat| (stat.word(), totals[stat])).collect()
}

fn text(played: Played) -> String {
    let kingdom = &played.history.kingdom;
    if let Some(manors) = super::manors::text(kingdom).filter(|_| manors::is_only_manors(kingdom)) {
        return format!("{} {}\n\n{manors}", bold(printable(&played.content.campaign.kingdom.name)), played.when());
    }
    let realm = kingdom.rules.rank(kingdom.size()).map(|rank| format!("{}, ", rank.realm)).unwrap_or_default();
    let name = bold(printable(&played.content.campaign.kingdom.name));
    let about = dim(printable(&format!("{realm}{}; {}", kingdom.alignment, kingdom.rules.name)));
    let sections = [
        Some(format!("{name} {}\n{about}", played.when())),
        Some(figures(played).to_string()),
        settlements(played),
        super::manors::text(kingdom),
        super::armies::table(kingdom),
        super::realms::table(kingdom),
        Some(affairs(kingdom).to_string()),
    ];
    sections.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}

/// Each figure, with its change since the month before.
fn figures(Played { history, .. }: Played) -> Table {
    let now = &history.latest().standing;
    let before = &history.months.iter().rev().nth(1).unwrap_or(&history.opening).standing;
    let mut table = Table::new(&["", ">", ""]);
    let is_idle = |figure| figure == Headline::Turn || (figure == Headline::Surplus && now[figure] == 0);
    for figure in standing::headlines(&history.kingdom).filter(|&figure| !is_idle(figure)) {
        let is_check = figure.stat().is_some_and(|stat| Stat::CHECKS.contains(&stat));
        let value = if is_check { format!("{:+}", now[figure]) } else { now[figure].to_string() };
        let change = now[figure] - before[figure];
        let change = if change == 0 { String::new() } else { dim(format!("({change:+} this month)")) };
        table.row([figure.title(), bold(value), change]);
    }
    table
}

fn settlements(Played { history, .. }: Played) -> Option<String> {
    let towns = &history.latest().standing.settlements;
    let mut table = Table::new(&["Settlement", ">Population", ">Base value", ">Defense", "Item slots"]);
    for town in towns {
        let slots = [(town.items.minor, "minor"), (town.items.medium, "medium"), (town.items.major, "major")];
        let slots = slots.iter().filter(|(count, _)| *count > 0).map(|(count, class)| format!("{count} {class}"));
        let [population, base_value, defense] = [town.population, town.base_value, town.defense].map(|n| n.to_string());
        table.row([printable(&town.name), population, base_value, defense, joined(slots)]);
    }
    (!towns.is_empty()).then(|| table.to_string())
}

fn affairs(kingdom: &Kingdom) -> Table {
    let rules = &kingdom.rules;
    let edict = |(id, edict): (_, &crate::rules::Edict)| {
        Some(format!("{} {}", rules.edicts.name(id), edict.levels.name(kingdom.level(id)?)).to_lowercase())
    };
    let attributes = |(id, town): (_, &Settlement)| -> Vec<String> {
        town.held().map(|(held, _)| kingdom.name_of(Cause::Attribute(id, held))).collect()
    };
    let rows = [
        ("Edicts", joined(rules.edicts.iter().filter_map(edict))),
        ("Vacant", joined(council::vacancies(kingdom).map(|(role, _)| rules.roles.name(role).to_owned()))),
        ("Running events", joined(kingdom.events.iter().map(|event| rules.events.name(event.kind).to_owned()))),
        ("Being built", joined(kingdom.land().towns().flat_map(|town| works(kingdom, town)))),
        ("Attributes", joined(kingdom.land().towns().flat_map(attributes))),
        ("Monthly limits", joined(allowance::limits(kingdom).into_iter().map(|(what, most)| format!("{what} {most}")))),
        ("Anarchy", if kingdom.anarchy { "yes".to_owned() } else { String::new() }),
    ];
    let mut table = Table::new(&["", ""]);
    for (label, text) in rows.into_iter().filter(|(_, text)| !text.is_empty()) {
        table.row([dim(label), printable(&text)]);
    }
    table
}

fn works(kingdom: &Kingdom, (id, town): (Id<Settlement>, &Settlement)) -> Vec<String> {
    let works =
        town.standing().filter_map(|(building, built)| Some((Cause::Building(id, building), built.under_way()?)));
    works
        .map(|(what, work)| format!("{} ({} of {} months paid)", kingdom.name_of(what), work.months_paid, work.months))
        .collect()
}

fn joined(parts: impl Iterator<Item = String>) -> String {
    parts.collect::<Vec<_>>().join(", ")
}
