//! The map, and what the realm's hexes hold.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Tale, tally};
use crate::kingdom::land::countryside;
use crate::kingdom::{Hex, Origin, Where};
use crate::report::lens::Named;
use crate::report::reference::words::capital;
use crate::report::{Edition, Outline, Page};
use crate::rules::Id;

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

#[derive(Serialize)]
struct NamedPlace {
    label: String,
    #[serde(flatten)]
    named: Named,
    terrain: String,
    claimed: bool,
    has: Vec<String>,
    settlements: Vec<Named>,
}

/// The claimed hexes that share one Danger.
#[derive(Serialize)]
struct Peril {
    danger: i64,
    hexes: Vec<String>,
}

pub(in crate::report) fn outline(edition: &Edition) -> Outline {
    let (kingdom, lens) = (edition.kingdom(), edition.today());
    let mut page = edition.sheet("map", "map.md", "The land");
    let map = draw_map(edition, &mut page);
    // A map shows the ordinary hexes well enough.
    let is_notable =
        |place: &NamedPlace| map.is_empty() || !place.named.name.is_empty() || !place.settlements.is_empty();
    let places: Vec<NamedPlace> =
        kingdom.land().all_hexes().filter_map(|(id, _)| place(edition, id)).filter(is_notable).collect();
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
    Outline::printed(page)
}

/// Puts today's map on `page`. Its id is empty if there is none.
pub(super) fn draw_map(edition: &Edition, page: &mut Page) -> String {
    let Some(map) = edition.map(edition.kingdom(), edition.kingdom().turn - 1) else { return String::new() };
    edition.draw(page, "map", || edition.drawn_map.get_or_init(|| map.draw(510.0, 560.0).into()).clone())
}

fn place(edition: &Edition, id: Id<Hex>) -> Option<NamedPlace> {
    let (kingdom, lens) = (edition.kingdom(), edition.today());
    let (rules, hex) = (&kingdom.rules, &kingdom.land()[id]);
    Some(NamedPlace {
        named: Named::plain(hex.name.as_deref().unwrap_or_default(), lens.mark(&hex.origin)?),
        label: hex.label.to_string(),
        terrain: hex.terrain.map(|terrain| capital(rules.terrain.name(terrain))).unwrap_or_default(),
        claimed: hex.claimed,
        has: hex.has.iter().map(|has| capital(rules.features.name(has.value))).collect(),
        settlements: kingdom.land().towns_in(id).filter_map(|(town, _)| lens.settlement(town)).collect(),
    })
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
