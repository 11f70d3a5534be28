//! What terrain, features and improvements add.

use crate::kingdom::terms::TermSink;
use crate::kingdom::{Category, Cause, Hex, Kingdom, Settlement, Where, read_town};
use crate::rules::{Building, Feature, Id, Reach, Service, Stat, Terrain};
use crate::source::Spanned;

/// They depend on no settlement but for its hex, and whether it is ours.
pub fn terms(kingdom: &Kingdom, terms: &mut TermSink<'_>) {
    let (rules, land) = (&*kingdom.rules, kingdom.land());
    for (id, hex) in land.claimed() {
        if let Some(terrain) = hex.terrain {
            let span = Some(hex.origin.span());
            terms.from(Category::Land, Cause::Hex(id), span).add_all(&rules.terrain[terrain].figures, 1);
        }
        feature_terms(kingdom, id, terms);
    }
    for &(terrain, count) in &land.counted {
        let Some(terrain) = terrain else { continue };
        let mut from = terms.from(Category::Land, Cause::Terrain(terrain), Some(count.span));
        from.add_all(&rules.terrain[terrain].figures, count.value);
    }
    for &(id, count) in land.counted_features.iter().filter(|(id, _)| !carries_water(kingdom, *id)) {
        let mut from = terms.from(Category::Land, Cause::Feature(id, None), Some(count.span));
        from.add_all(&rules.features[id].figures, count.value);
        for with in &rules.features[id].with {
            from.add_all(&with.figures, surely_together(kingdom, count.value, &with.has, &with.unless));
        }
        // Nothing says which of the counted hexes have it, so each is taken to be an average one.
        for (stat, percent) in rules.features[id].terrain_percent.iter() {
            let own = |&(terrain, hexes): &(Option<Id<Terrain>>, Spanned<i64>)| {
                Some(rules.terrain[terrain?].figures.get(stat) * hexes.value)
            };
            let all: i64 = land.counted.iter().filter_map(own).sum();
            from.add(stat, all.saturating_mul(percent * count.value) / 100 / land.counted_size().max(1));
        }
    }
    for (id, feature) in rules.features.iter() {
        let mut from = terms.from(Category::Land, Cause::Feature(id, None), None);
        if !feature.every.is_empty() {
            let hexes = hexes_earning(kingdom, id);
            feature.every.iter().for_each(|every| from.add_all(&every.figures, hexes / every.count));
        }
        if carries_water(kingdom, id) {
            from.add_all(&feature.figures, finished_lines(kingdom, id).len() as i64);
        }
    }
}

/// The fewest of `count` counted hexes that can have one of `has` and none of `unless`.
fn surely_together(kingdom: &Kingdom, count: i64, has: &[Id<Feature>], unless: &[Id<Feature>]) -> i64 {
    let (rules, land) = (&*kingdom.rules, kingdom.land());
    let size = land.counted_size();
    // Several of `has` may be in the same hexes.
    let having = has.iter().map(|&other| land.counted_with(&[other], rules)).max().unwrap_or(0);
    (count.min(size) + having.min(size) - size - land.counted_with(unless, rules)).max(0)
}

/// What buildings draw from the land around them.
pub fn served_terms(kingdom: &Kingdom, terms: &mut TermSink<'_>) {
    for (id, building) in kingdom.rules.buildings.iter() {
        building.serves.iter().for_each(|service| service_terms(kingdom, id, service, terms));
    }
}

/// Hexes that count towards a feature's `every`. One that serves as another is counted with that other, so that
/// two roads and two highways make four.
fn hexes_earning(kingdom: &Kingdom, id: Id<Feature>) -> i64 {
    let features = &kingdom.rules.features;
    let is_pooled = features[id].counts_as.iter().any(|&other| !features[other].every.is_empty());
    if is_pooled { 0 } else { kingdom.land().claimed_with(&[id], &kingdom.rules) }
}

pub fn feature_terms(kingdom: &Kingdom, id: Id<Hex>, terms: &mut TermSink<'_>) {
    let hex = &kingdom.land()[id];
    for has in hex.has.iter().filter(|has| !carries_water(kingdom, has.value)) {
        let feature = &kingdom.rules.features[has.value];
        let mut from = terms.from(Category::Land, Cause::Feature(has.value, Some(id)), Some(has.span));
        from.add_all(&feature.figures, 1);
        for with in &feature.with {
            let applies = hex.has_any(&with.has, &kingdom.rules) && !hex.has_any(&with.unless, &kingdom.rules);
            from.add_all(&with.figures, applies.into());
        }
        if !feature.settled.is_empty() && kingdom.land().towns_in(id).any(|(_, town)| town.ours) {
            from.add_all(&feature.settled, 1);
        }
        for (stat, percent) in feature.terrain_percent.iter() {
            let own = hex.terrain.map_or(0, |terrain| kingdom.rules.terrain[terrain].figures.get(stat));
            from.add(stat, own * percent / 100);
        }
    }
}

/// The Danger of a hex's terrain and features.
pub fn danger_of(kingdom: &Kingdom, place: Where) -> i64 {
    let (rules, land) = (&*kingdom.rules, kingdom.land());
    let features = place.hex().into_iter().flat_map(|hex| &land[hex].has).map(|has| &rules.features[has.value].figures);
    let terrain = land.terrain_of(place).map(|terrain| &rules.terrain[terrain].figures);
    features.chain(terrain).map(|figures| figures.get(Stat::Danger)).sum()
}

fn carries_water(kingdom: &Kingdom, feature: Id<Feature>) -> bool {
    kingdom.rules.features[feature].carries_water_from.is_some()
}

/// The hexes of each line of `feature` that joins a source to a settlement. Off the map, all are one such line.
fn finished_lines(kingdom: &Kingdom, feature: Id<Feature>) -> Vec<Vec<Id<Hex>>> {
    let (rules, land) = (&*kingdom.rules, kingdom.land());
    let Some(source) = &rules.features[feature].carries_water_from else { return Vec::new() };
    let carries = |hex: &Hex| hex.claimed && hex.has_any(&[feature], rules);
    let mut left: Vec<Id<Hex>> = land.all_hexes().filter(|(_, hex)| carries(hex)).map(|(id, _)| id).collect();
    if land.stagger.is_none() {
        return if land.claimed_with(&[feature], rules) > 0 { vec![left] } else { Vec::new() };
    }
    let is_source =
        |hex: &Hex| hex.terrain.is_some_and(|t| source.terrain.contains(&t)) && hex.has_any(&source.has, rules);
    let mut lines = Vec::new();
    while let Some(&start) = left.first() {
        let line = land.reachable(start, carries);
        left.retain(|hex| !line.contains(hex));
        if line.iter().any(|&hex| is_source(&land[hex]))
            && line.iter().any(|&hex| land.towns_in(hex).any(|(_, town)| town.ours))
        {
            lines.push(line);
        }
    }
    lines
}

/// Whether an aqueduct, or its like, brings a settlement water.
pub fn has_carried_water(kingdom: &Kingdom, settlement: &Settlement) -> bool {
    let lines = kingdom.rules.features.iter().flat_map(|(id, _)| finished_lines(kingdom, id));
    lines.into_iter().any(|line| settlement.hex.is_none_or(|hex| line.contains(&hex)))
}

fn service_terms(kingdom: &Kingdom, kind: Id<Building>, service: &Service, terms: &mut TermSink<'_>) {
    let (rules, land) = (&*kingdom.rules, kingdom.land());
    let mut served: Vec<Id<Hex>> = Vec::new();
    // Land kept as counts has no places, so whatever could be connected is.
    let mut counted = if service.reach == Reach::Connected { land.counted_with(&[service.feature], rules) } else { 0 };
    for (id, town) in land.towns().filter(|&(id, _)| read_town(kingdom, id, |town| town.may_have(kind))) {
        for (building, built) in town.working().filter(|(_, built)| built.kind == kind) {
            let most = service.most.unwrap_or(i64::MAX);
            let fresh = within_reach(kingdom, town, service).into_iter().filter(|hex| !served.contains(hex));
            let fresh = fresh.filter(|&hex| land[hex].claimed && land[hex].has_any(&[service.feature], rules));
            let mut fresh: Vec<Id<Hex>> = fresh.take(most as usize).collect();
            // What is left over from a set may yet count for another building.
            fresh.truncate(fresh.len() - fresh.len() % service.count as usize);
            for &hex in fresh.iter().step_by(service.count as usize) {
                let mut from = terms.from(Category::Land, Cause::Feature(service.feature, Some(hex)), None);
                from.term.span = Some(built.origin.span());
                from.term.hidden = built.origin.is_hidden() || town.origin.is_hidden();
                from.add_all(&service.figures, 1);
            }
            let unplaced = counted.min(most - fresh.len() as i64);
            let mut from = terms.from(Category::Land, Cause::Building(id, building), Some(built.origin.span()));
            from.add_all(&service.figures, unplaced / service.count);
            counted -= unplaced;
            served.extend(fresh);
        }
    }
}

/// The least price that buildings within reach set for an improvement.
pub fn served_price(kingdom: &Kingdom, feature: Id<Feature>, hex: Id<Hex>) -> Option<i64> {
    let services = kingdom.rules.buildings.iter().filter_map(|(id, kind)| Some((id, kind.serves.as_ref()?)));
    let offers = services.filter(|&(id, service)| {
        let reaches = |town| within_reach(kingdom, town, service).contains(&hex);
        service.feature == feature
            && service.cost.is_some()
            && kingdom.land().towns().any(|(_, town)| town.count(&[id], &kingdom.rules) > 0 && reaches(town))
    });
    offers.filter_map(|(_, service)| service.cost).min()
}

/// What each settlement's buildings draw on from afar, with the hexes that they reach.
pub fn reaches(kingdom: &Kingdom) -> impl Iterator<Item = (&Service, Vec<Id<Hex>>)> {
    kingdom.land().towns().flat_map(move |(_, town)| {
        let services = town.working().flat_map(move |(_, built)| &kingdom.rules.buildings[built.kind].serves);
        services.map(move |service| (service, within_reach(kingdom, town, service)))
    })
}

fn within_reach(kingdom: &Kingdom, town: &Settlement, service: &Service) -> Vec<Id<Hex>> {
    let land = kingdom.land();
    // A river flows through anybody's land, but a road serves only the kingdom that holds it.
    let serves = |hex: &Hex, kind| hex.claimed || !kingdom.rules.features[kind].is_improvement();
    let connects =
        |hex: &Hex| service.along.iter().any(|&kind| serves(hex, kind) && hex.has_any(&[kind], &kingdom.rules));
    match (service.reach, town.hex.filter(|_| land.stagger.is_some())) {
        (Reach::Adjacent, _) => town.hex.into_iter().flat_map(|hex| land.neighbours(hex).chain([hex])).collect(),
        (Reach::Beside, _) => town.hex.into_iter().flat_map(|hex| land.neighbours(hex)).collect(),
        (Reach::Connected, Some(hex)) => land.reachable(hex, connects),
        (Reach::Connected, None) => land.claimed().map(|(id, _)| id).collect(),
    }
}

/// The Consumption that each `feature` in and around `hex` saves.
pub fn savings_around(kingdom: &Kingdom, hex: Id<Hex>, feature: Id<Feature>) -> Vec<i64> {
    let terms = kingdom.terms(Stat::Consumption);
    let saving = |hex: Id<Hex>| {
        -terms.iter().filter(|t| t.source == Cause::Feature(feature, Some(hex))).map(|t| t.amount).sum::<i64>()
    };
    kingdom.land().neighbours(hex).chain([hex]).map(saving).filter(|&saving| saving > 0).collect()
}
