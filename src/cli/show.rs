use super::console::{self, bold, dim, printable};
use super::table::Table;
use super::{Moment, Outcome};
use crate::answer::show::{Army, Manor, Overview, Realm, Settlement, Survey, show};
use crate::campaign::Headline;
use crate::rules::Stat;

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
    args.moment.answer(args.json, |played| console::print_answer(&show(played), args.json, text))
}

fn text(survey: &Survey) -> String {
    let title = format!("{} {}", bold(survey.name), console::when(&survey.when));
    let manors = survey.manors.iter().map(manor);
    let Some(Overview { rank, alignment, rules, before, affairs }) = &survey.overview else {
        return [title].into_iter().chain(manors).collect::<Vec<_>>().join("\n\n");
    };
    let rank = rank.as_ref().map(|rank| format!("{rank}, ")).unwrap_or_default();
    let figures = survey.figures.iter().filter(|&figure| figure != (&Headline::Surplus, &0)).map(|(&figure, &now)| {
        let change = now - before[&figure];
        let change = if change == 0 { String::new() } else { dim(format!("({change:+} this month)")) };
        [figure.title(), bold(value(figure, now)), change]
    });
    let settlements = ["Settlement", ">Population", ">Base value", ">Defense", "Item slots"];
    let armies = ["Army", ">CR", ">hp", ">DV", ">OM", ">Morale", ">BP a month", ""];
    let realms = ["Realm", ">Size", "Attitude", ">Envoy's DC", "Relations"];
    let affairs = affairs.iter().map(|(label, items)| [dim(label), printable(&items.join(", "))]);
    let sections = [
        Some(format!("{title}\n{}", dim(format!("{rank}{alignment}; {rules}")))),
        table(["", ">", ""], figures),
        table(settlements, survey.settlements.iter().map(settlement)),
        Some(manors.collect::<Vec<_>>().join("\n\n")).filter(|manors| !manors.is_empty()),
        table(armies, survey.armies.iter().map(army)),
        table(realms, survey.realms.iter().map(realm)),
        table(["", ""], affairs).or(Some(String::new())),
    ];
    sections.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}

/// None if there is no row.
fn table<const N: usize>(headings: [&str; N], rows: impl Iterator<Item = [String; N]>) -> Option<String> {
    let mut table = Table::new(&headings);
    (rows.map(|row| table.row(row)).count() > 0).then(|| table.to_string())
}

/// What is added to a die has its sign.
fn value(figure: Headline, value: i64) -> String {
    if figure.stat().is_some_and(|stat| Stat::CHECKS.contains(&stat)) {
        format!("{value:+}")
    } else {
        value.to_string()
    }
}

fn settlement(town: &Settlement) -> [String; 5] {
    let slots = [(town.items.minor, "minor"), (town.items.medium, "medium"), (town.items.major, "major")];
    let slots = slots.iter().filter(|(count, _)| *count > 0).map(|(count, class)| format!("{count} {class}"));
    let [population, base_value, defense] = [town.population, town.base_value, town.defense].map(|n| n.to_string());
    [printable(town.name), population, base_value, defense, slots.collect::<Vec<_>>().join(", ")]
}

fn army(army: &Army) -> [String; 8] {
    let (owner, place) = (army.owner.map(|it| format!("of {it}")), army.garrison.map(|it| format!("in {it}")));
    let notes = [owner, place, army.hidden.then(|| "hidden".into())].into_iter().flatten().chain(army.states.clone());
    let (hp, notes) = (format!("{}/{}", army.hp_left, army.hp), printable(&notes.collect::<Vec<_>>().join(", ")));
    let [om, morale] = [army.om, army.morale].map(|bonus| format!("{bonus:+}"));
    let pay = if army.owner.is_none() { army.monthly_pay.to_string() } else { String::new() };
    [printable(army.name), army.cr.to_string(), hp, army.dv.to_string(), om, morale, pay, notes]
}

fn realm(realm: &Realm) -> [String; 5] {
    let ties: Vec<String> = realm.at_war.then(|| "at war".into()).into_iter().chain(realm.ties.clone()).collect();
    let dc = realm.diplomacy_dc.map(|dc| dc.to_string()).unwrap_or_default();
    [printable(realm.name), realm.size.to_string(), realm.attitude.to_string(), dc, printable(&ties.join(", "))]
}

fn manor(manor: &Manor) -> String {
    let figures = manor.figures.iter().take(if manor.advanced { usize::MAX } else { 2 });
    let figures: Vec<_> = figures.map(|(&figure, &now)| format!("{} {}", figure.title(), value(figure, now))).collect();
    let villages = manor.villages.iter().map(|it| {
        let [economy, loyalty, stability] = Stat::CHECKS.map(|stat| format!("{:+}", it.stats[&stat]));
        let (defense, remark) = (format!("{:+}", it.defense), if it.has_water { "" } else { "no water" }.into());
        [printable(&it.name), it.population.to_string(), economy, loyalty, stability, defense, remark]
    });
    let villages = table(["Village", ">Population", ">Economy", ">Loyalty", ">Stability", ">Defense", ""], villages);
    let free = if manor.in_kingdom { "" } else { ", outside any kingdom" };
    let kind = dim(format!("{}{free}", manor.seat.as_deref().unwrap_or("Manor")));
    let next = manor.next_step.as_ref().map_or("Fully supported".to_owned(), |step| format!("Next: {step}"));
    let lines = [format!("{} {kind}", bold(&manor.name)), figures.join(", "), printable(&next)];
    lines.into_iter().chain(villages).collect::<Vec<_>>().join("\n")
}
