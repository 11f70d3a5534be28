//! Manors in `show`, and as the subject of other commands.

use serde_json::{Value, json};

use super::console::{bold, dim, printable};
use super::table::Table;
use crate::campaign::Headline;
use crate::kingdom::manors::{self, household, ladder, villages};
use crate::kingdom::{Kingdom, Manor, Settlement, lookup, standing};
use crate::project::Error;
use crate::rules::{Id, Stat};
use crate::source::list;

/// Those that a manor has only with books of its own come last.
const FIGURES: [Headline; 8] = {
    use Headline::*;
    [ControlDc, Population, Economy, Loyalty, Stability, Treasury, Unrest, Consumption]
};

pub(super) fn data(kingdom: &Kingdom) -> Value {
    kingdom.land().all_manors().map(|(id, manor)| manor_data(&kingdom.manor_view(id), id, manor)).collect()
}

fn manor_data(own: &Kingdom, id: Id<Manor>, manor: &Manor) -> Value {
    let mut data = json!({
        "name": manor.name,
        "hex": manor.place.hex().map(|hex| &own.land()[hex].label),
        "seat": household::seat_name(own, id).map(str::to_lowercase),
        "advanced": manor.advanced,
        "in_kingdom": own.land().is_vassal(id),
        "fully_supported": ladder::is_supported(own, id),
        "next_step": ladder::next_step(own, id),
        "defense": own.total(Stat::Defense),
        "offense": household::offense(own, id),
        "troops": manor.troops.value,
    });
    FIGURES.into_iter().for_each(|figure| data[figure.word()] = own.headline(figure).into());
    data["villages"] = own.land().villages(id).map(|(village, _)| village_data(own, village)).collect();
    data
}

fn village_data(own: &Kingdom, id: Id<Settlement>) -> Value {
    let figures = standing::of_settlement(own, id);
    let [economy, loyalty, stability] = Stat::CHECKS.map(|stat| figures.totals[stat]);
    json!({
        "name": figures.name, "population": figures.population,
        "economy": economy, "loyalty": loyalty, "stability": stability,
        "base_value": figures.base_value, "defense": figures.defense, "items": figures.items,
        "has_water": villages::has_water(own, id), "thriving": ladder::thrives(own, id),
    })
}

pub(super) fn text(kingdom: &Kingdom) -> Option<String> {
    let manors: Vec<String> =
        kingdom.land().all_manors().map(|(id, _)| describe(&kingdom.manor_view(id), id)).collect();
    (!manors.is_empty()).then(|| manors.join("\n\n"))
}

fn describe(own: &Kingdom, id: Id<Manor>) -> String {
    let manor = &own.land()[id];
    let figure = |figure: &Headline| match figure.stat().filter(|stat| Stat::CHECKS.contains(stat)) {
        Some(_) => format!("{} {:+}", figure.title(), own.headline(*figure)),
        None => format!("{} {}", figure.title(), own.headline(*figure)),
    };
    let figures: Vec<String> = FIGURES[..if manor.advanced { FIGURES.len() } else { 2 }].iter().map(figure).collect();
    let mut table = Table::new(&["Village", ">Population", ">Economy", ">Loyalty", ">Stability", ">Defense", ""]);
    for (village, town) in own.land().villages(id) {
        let totals = own.totals_of(village);
        let signed = Stat::CHECKS.into_iter().chain([Stat::Defense]).map(|stat| format!("{:+}", totals[stat]));
        let remark = if villages::has_water(own, village) { "" } else { "no water" }.to_owned();
        table.row(
            [printable(&town.name), totals[Stat::Population].to_string()].into_iter().chain(signed).chain([remark]),
        );
    }
    let free = if own.land().is_vassal(id) { "" } else { ", outside any kingdom" };
    let kind = dim(printable(&format!("{}{free}", household::seat_name(own, id).unwrap_or("Manor"))));
    let next = ladder::next_step(own, id).map_or("Fully supported".to_owned(), |step| format!("Next: {step}"));
    let lines = [format!("{} {kind}", bold(printable(&manor.name))), figures.join(", "), printable(&next)];
    let villages = (!manor.villages.is_empty()).then(|| table.to_string());
    lines.into_iter().chain(villages).collect::<Vec<_>>().join("\n")
}

/// The manor whose own books `--in` asks about. With nothing but manors there are no other books to mean.
pub(super) fn books_named(kingdom: &Kingdom, name: Option<&str>) -> Result<Option<Id<Manor>>, Error> {
    let own: Vec<_> = kingdom.land().all_manors().filter(|(_, manor)| manor.advanced).collect();
    match (name, &own[..]) {
        (Some(name), _) => Ok(lookup::manor_around(kingdom, name).and_then(|manor| kingdom.land().keeper(manor))),
        (None, [(only, _)]) if manors::is_only_manors(kingdom) => Ok(Some(*only)),
        (None, [_, ..]) if manors::is_only_manors(kingdom) => {
            let flags = list(own.iter().map(|(_, manor)| format!("--in \"{}\"", printable(&manor.name))), "or");
            Err(Error::new("this campaign has several manors and no kingdom").with_help(format!("add {flags}")))
        }
        (None, _) => Ok(None),
    }
}
