//! The map, and what the realm's hexes hold.

mod hexes;
mod prints;

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Tale, tally};
use crate::draw::map::Map;
use crate::kingdom::land::countryside;
use crate::kingdom::{Origin, Where};
use crate::report::lens::Named;
use crate::report::map::ROUTE;
use crate::report::reference::words::capital;
use crate::report::{Edition, Outline, Page};

/// Claimed land that the reader knows of.
#[derive(Serialize)]
pub(super) struct Holdings {
    terrain: Vec<Count>,
    improvements: Vec<Count>,
    features: Vec<Count>,
}

#[derive(Serialize)]
struct Count {
    name: String,
    count: i64,
}

/// The claimed hexes that share one Danger.
#[derive(Serialize)]
struct Peril {
    danger: i64,
    hexes: Vec<String>,
}

pub(in crate::report) fn outline(edition: &Edition) -> Outline {
    let (kingdom, lens) = (edition.kingdom(), edition.today());
    let (mut page, land) = (edition.sheet(ROUTE, "map.md", "The land"), edition.todays_map());
    let map = draw_map(edition, &mut page, land.as_ref());
    let all = if edition.draws { hexes::places(edition) } else { Vec::new() };
    // A map shows the ordinary hexes well enough.
    let places: Vec<_> = all.iter().filter(|place| map.is_empty() || place.is_notable()).collect();
    let counted =
        Origin { since: edition.history.opening.number, ..kingdom.origin(&edition.content.campaign.land.notes) };
    let named = lens.mark(&counted).map(|hidden| Named::plain("The countryside", hidden));
    let hexes = kingdom.land().all_hexes().map(|(id, hex)| (lens.hex(id), &hex.origin));
    let tales = [(named, &counted)].into_iter().chain(hexes);
    let tales: Vec<Tale> = tales.filter_map(|(named, origin)| edition.tale(&mut page, named, origin)).collect();
    if map.is_empty() && places.is_empty() && tales.is_empty() {
        return Outline::default();
    }
    page.nav = Some(if map.is_empty() { "Land" } else { "Map" }.into());
    page.summary = format!("The lands of {}, hex by hex.", edition.content.campaign.kingdom.name);
    page.set("map", &map);
    page.set("land", &holdings(edition));
    page.set("places", &places);
    page.set("dangers", &dangers(edition));
    page.set("tales", &tales);
    page.set("hexes", &all);
    let prints = land.iter().flat_map(|land| [prints::poster(edition, land), prints::proof(edition, land)]);
    let prints: Outline = prints.collect();
    page.set("has_proof", &prints.pages.iter().any(|other| other.listed));
    [Outline::printed(page), prints].into_iter().collect()
}

/// Puts today's map on `page`. Its id is empty if there is none.
pub(super) fn draw_map(edition: &Edition, page: &mut Page, map: Option<&Map>) -> String {
    map.map(|map| edition.draw(page, "map", || edition.drawn_map(map))).unwrap_or_default()
}

/// The worst first, and none that is 0.
fn dangers(edition: &Edition) -> Vec<Peril> {
    let (kingdom, mut by_danger) = (edition.kingdom(), BTreeMap::<i64, Vec<String>>::new());
    for (id, hex) in kingdom.land().claimed() {
        by_danger.entry(countryside::danger_of(kingdom, Where::Hex(id))).or_default().push(hex.label.to_string());
    }
    by_danger
        .into_iter()
        .rev()
        .filter(|&(danger, _)| danger != 0)
        .map(|(danger, hexes)| Peril { danger, hexes })
        .collect()
}

pub(super) fn holdings(edition: &Edition) -> Holdings {
    let (rules, land) = (&edition.kingdom().rules, edition.kingdom().land());
    let hexes = land.claimed().map(|(_, hex)| hex);
    let counted = land.counted.iter().filter_map(|(terrain, count)| Some(((*terrain)?, count.value)));
    let terrain = tally(hexes.clone().filter_map(|hex| Some((hex.terrain?, 1))).chain(counted));
    let counted = land.counted_features.iter().map(|(feature, count)| (*feature, count.value));
    let features = tally(hexes.flat_map(|hex| &hex.has).map(|has| (has.value, 1)).chain(counted));
    let features = |improvements: bool| {
        let of_kind = features.iter().filter(|(id, _)| rules.features[**id].is_improvement() == improvements);
        most_first(of_kind.map(|(&id, &count)| (rules.features.name(id), count)))
    };
    Holdings {
        terrain: most_first(terrain.into_iter().map(|(id, count)| (rules.terrain.name(id), count))),
        improvements: features(true),
        features: features(false),
    }
}

fn most_first<'a>(counts: impl Iterator<Item = (&'a str, i64)>) -> Vec<Count> {
    let counts = counts.filter(|&(_, count)| count > 0).map(|(name, count)| Count { name: capital(name), count });
    let mut counts: Vec<Count> = counts.collect();
    counts.sort_by_key(|kind| -kind.count);
    counts
}
