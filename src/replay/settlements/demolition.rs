//! Pulling buildings down, wrecking them and mending them.

use crate::campaign::{BuildingRef, GridPlace};
use crate::kingdom::land::frontier;
use crate::kingdom::settlements::prices;
use crate::kingdom::{
    BUILDINGS, Cause, Condition, PlacedBuilding, Rubble, Settlement, Spot, allowance, events, lookup,
};
use crate::replay::{Happening, Month, dependants};
use crate::rules::Id;
use crate::source::{Code, Diagnostic, list};

/// The building on a lot or border of a settlement.
pub fn building_at(
    month: &Month,
    settlement: Id<Settlement>,
    district: usize,
    place: GridPlace,
) -> Option<Id<PlacedBuilding>> {
    let standing = month.kingdom.land()[settlement].standing();
    standing.filter(|(_, built)| is_at(built, district, place)).map(|(id, _)| id).next()
}

pub(super) fn each_named(
    month: &mut Month,
    entries: &[BuildingRef],
    suits: impl Fn(&PlacedBuilding) -> bool,
    take: impl Fn(&mut Month, &BuildingRef, Id<Settlement>, Id<PlacedBuilding>),
) {
    for entry in entries {
        month.action(&entry.terms.notes, |month| {
            let settlement = month.found(lookup::settlement(month.kingdom, entry.settlement.as_ref(), month.span()))?;
            let district =
                entry.district.as_ref().map(|name| month.found(lookup::district(month.kingdom, settlement, name)));
            let building =
                building_of(month, entry, settlement, district.map_or(Some(None), |found| found.map(Some))?, &suits)?;
            take(month, entry, settlement, building);
            Some(())
        });
    }
}

/// Of several of one kind, it is one that is not placed, or else the newest.
fn building_of(
    month: &mut Month,
    entry: &BuildingRef,
    settlement: Id<Settlement>,
    district: Option<usize>,
    suits: impl Fn(&PlacedBuilding) -> bool,
) -> Option<Id<PlacedBuilding>> {
    let town = &month.kingdom.land()[settlement];
    let suitable = town.standing().filter(|(_, built)| suits(built));
    let is_meant = |built: &PlacedBuilding| match entry.at {
        Some(place) => is_at(built, district.unwrap_or(0), place),
        None => entry.kind.is_some() && district.is_none_or(|district| built.district == Some(district)),
    };
    let meant =
        suitable.clone().filter(|(_, built)| is_meant(built) && entry.kind.is_none_or(|kind| kind == built.kind));
    let found = meant.max_by_key(|(_, built)| built.spot == Spot::Unplaced).map(|(id, _)| id);
    if found.is_none() && !town.doubtful && !month.violations.doubtful {
        let mut kinds: Vec<&str> = suitable.map(|(_, built)| month.rules.buildings.name(built.kind)).collect();
        kinds.sort_unstable();
        kinds.dedup();
        let hint = match &kinds[..] {
            [] => "it has no building that this could be done to".to_owned(),
            kinds => format!("give `at` or `type`; it could be the {}", list(kinds, "or")),
        };
        let problem = Diagnostic::error(Code::BadValue, month.span(), format!("{} has no such building", town.name));
        month.report([problem.hint(hint)]);
    }
    found
}

fn pull_down(month: &mut Month, settlement: Id<Settlement>, building: Id<PlacedBuilding>, is_demolished: bool) {
    // What was never finished leaves nothing to build on.
    let leaves_rubble = month.kingdom.land()[settlement][building].condition != Condition::Rising
        && (!is_demolished || month.rules.construction.demolition_leaves_rubble);
    dependants::lose_building(month, settlement, building, Condition::Gone, is_demolished);
    let town = &mut month.kingdom.land_mut()[settlement];
    let lots = town[building].lots();
    town.rubble.extend(leaves_rubble.then_some(Rubble { of: building, lots }));
}

pub(super) fn demolish(
    month: &mut Month,
    entry: &BuildingRef,
    settlement: Id<Settlement>,
    building: Id<PlacedBuilding>,
) {
    let (terms, span) = (month.rules.construction.clone(), month.span());
    month.report(allowance::check_order(month.kingdom, span));
    month.report(frontier::check_town(month.kingdom, settlement, span));
    if terms.demolition_counts {
        month.report(allowance::check_limit(month.kingdom, BUILDINGS, span));
        month.kingdom.allowance.spend(BUILDINGS, span);
    }
    let cost = month.price(&entry.terms, Some(terms.demolition));
    pull_down(month, settlement, building, true);
    month.record(Happening::Demolished { settlement, building });
    month.change_treasury(-cost, Cause::Building(settlement, building));
}

pub fn destroy(month: &mut Month, settlement: Id<Settlement>, building: Id<PlacedBuilding>, with_unrest: bool) {
    let built = &month.kingdom.land()[settlement][building];
    let lots = built.lots().count().max(month.rules.buildings[built.kind].lots);
    pull_down(month, settlement, building, false);
    month.record(Happening::Destroyed { settlement, building });
    if with_unrest && month.kingdom.land()[settlement].ours {
        month.change_unrest(lots * month.rules.construction.unrest_per_lot, Cause::Building(settlement, building));
    }
}

pub fn damage(month: &mut Month, settlement: Id<Settlement>, building: Id<PlacedBuilding>) {
    // A building site has no bonus to lose, and must not be finished by a repair.
    if month.kingdom.land()[settlement][building].condition != Condition::Rising {
        dependants::lose_building(month, settlement, building, Condition::Damaged, false);
    }
    month.record(Happening::Damaged { settlement, building });
}

pub(super) fn repair(month: &mut Month, entry: &BuildingRef, settlement: Id<Settlement>, building: Id<PlacedBuilding>) {
    let (kingdom, span) = (&*month.kingdom, month.span());
    let built = &kingdom.land()[settlement][building];
    let listed = prices::list_price(kingdom, settlement, built).price / 2;
    let barred = frontier::check_town(kingdom, settlement, span)
        .or_else(|| events::check_work(kingdom, settlement, Some(built), span));
    month.report(allowance::check_order(kingdom, span).into_iter().chain(barred));
    let cost = month.price(&entry.terms, Some(listed));
    month.kingdom.land_mut()[settlement][building].condition = Condition::Working;
    month.record(Happening::Repaired { settlement, building, cost });
    month.change_treasury(-cost, Cause::Building(settlement, building));
}

fn is_at(built: &PlacedBuilding, district: usize, place: GridPlace) -> bool {
    let is_here = match place {
        GridPlace::Border(side) => built.spot == Spot::Border(side),
        _ => place.lots().is_some_and(|lots| lots.overlaps(built.lots())),
    };
    is_here && built.district == Some(district)
}
