//! Putting in settlements and buildings that are simply there: those of the opening position, and gifts.

use super::{attributes, discounts, entries, people, state, towns, works};
use crate::campaign::{BuildingEntry, DistrictEntry, Notes, SettlementEntry, SettlementState};
use crate::dice::{Path, Rolls};
use crate::kingdom::land::frontier;
use crate::kingdom::settlements::{limits, placement, sites};
use crate::kingdom::{Condition, District, Plan, Settlement, Where, lookup};
use crate::replay::items::stock;
use crate::replay::land::territory;
use crate::replay::violations::is_the_later;
use crate::replay::{Happening, Month};
use crate::rules::Id;
use crate::source::{Code, Diagnostic};

/// A gained settlement may have the name of one that exists, and then adds to it.
pub fn install_settlement(month: &mut Month, entry: &SettlementEntry, gained: bool) -> Option<Id<Settlement>> {
    month.action(&entry.notes, |month| {
        let id = match lookup::find_settlement(month.kingdom, &entry.name) {
            Some(id) if gained => extend_settlement(month, id, entry),
            Some(other) => {
                let message = format!("there are two settlements called {}", entry.name);
                let first = month.kingdom.land()[other].origin.span();
                let problem =
                    Diagnostic::error(Code::BadValue, entry.name.span, message).see(first, "the first is here");
                month.report([problem.hint("rename one, or list further districts under `districts`")]);
                return None;
            }
            None => new_settlement(month, entry, gained)?,
        };
        let older = month.kingdom.land()[id].districts.len().saturating_sub(entry.districts.0.len());
        (older..).zip(&entry.districts.0).for_each(|(district, own)| towns::adjoin(month, id, district, &own.adjoins));
        let first = month.kingdom.land()[id].buildings.len();
        entry.buildings.iter().for_each(|building| install_buildings(month, id, building));
        check_installed(month, id, first);
        set_state(month, id, &entry.state);
        entry.squares.into_iter().for_each(|squares| month.kingdom.land_mut()[id].squares = squares);
        if !gained {
            discounts::ask_if_spent(month, id, entry);
        }
        attributes::install(month, id, &entry.attributes);
        people::install(month, &entry.people, Some(id));
        stock::fill(month, &entry.items, Some(id));
        if month.kingdom.land()[id].ours && (entry.capital || month.kingdom.capital.is_none()) {
            month.kingdom.capital = Some(id);
        }
        Some(id)
    })
}

pub fn set_state(month: &mut Month, id: Id<Settlement>, state: &SettlementState) {
    let town = &mut month.kingdom.land_mut()[id];
    town.ours = state.ours.unwrap_or(town.ours);
    town.unseen_value += state.undisclosed_value;
}

fn districts_of(month: &Month, entry: &SettlementEntry) -> Vec<District> {
    let district = |own: &DistrictEntry| District {
        name: own.name.clone(),
        water: own.water.clone(),
        ready: month.kingdom.turn + own.ready_in,
        origin: month.kingdom.origin(&own.notes),
    };
    entry.districts.0.iter().map(district).collect()
}

fn new_settlement(month: &mut Month, entry: &SettlementEntry, gained: bool) -> Option<Id<Settlement>> {
    let place = territory::site_of(month, entry.hex.as_ref(), entry.terrain);
    let mut districts = districts_of(month, entry).into_iter();
    let span = entry.water.first().map_or(entry.notes.span, |side| side.span);
    let origin = month.kingdom.origin(&Notes::at(span));
    let mut first =
        districts.next().unwrap_or(District { name: None, water: Vec::new(), ready: month.kingdom.turn, origin });
    first.water.extend(entry.water.iter().map(|side| side.value));
    let span = entry.hex.as_ref().map_or(entry.notes.span, |hex| hex.span);
    let mut problems = sites::check_land(month.kingdom, place, entry.kind.map(|kind| kind.value), span);
    problems.retain(|problem| gained || is_the_later(problem));
    let id = towns::add(month, &entry.name, place, first)?;
    districts.for_each(|district| _ = towns::add_district(month, id, district));
    entry.kind.into_iter().for_each(|kind| towns::make_exotic(month, id, kind, place));
    match place.hex().filter(|&hex| !month.kingdom.land()[hex].claimed) {
        Some(_) if gained => territory::receive(month, place),
        Some(hex) if territory::is_town(month, hex) => month.kingdom.land_mut()[id].ours = false,
        Some(_) => problems.extend(frontier::check_claimed(month.kingdom, place, span)),
        None => {}
    }
    month.report(problems);
    month.record(Happening::Annexed(id));
    Some(id)
}

fn extend_settlement(month: &mut Month, id: Id<Settlement>, entry: &SettlementEntry) -> Id<Settlement> {
    month.kingdom.land_mut()[id].districts[0].water.extend(entry.water.iter().map(|side| side.value));
    districts_of(month, entry).into_iter().for_each(|district| _ = towns::add_district(month, id, district));
    match month.kingdom.land()[id].hex {
        Some(hex) if !month.kingdom.land()[hex].claimed => territory::receive(month, Where::Hex(hex)),
        _ => territory::annex(month, id),
    }
    id
}

pub fn install_buildings(month: &mut Month, settlement: Id<Settlement>, entry: &BuildingEntry) {
    let quiet = entry.terms.notes.untold();
    month.action(&quiet, |month| {
        let first = month.kingdom.land()[settlement].buildings.len();
        for mut built in entries::buildings_of(month, settlement, entry) {
            built.work =
                entry.months.and_then(|left| works::work_left(month, settlement, &built, left, entry.terms.cost));
            if built.work.is_some() {
                built.condition = Condition::Rising;
            }
            let Some(building) = towns::add_building(month, settlement, built) else { return };
            if state::restore(month, settlement, building, entry) != Condition::Gone {
                month.record(Happening::Built { settlement, building, cost: None, savings: Vec::new() });
            }
        }
        let mut rolls = Rolls::new(&entry.rolls, Path::new("gain"), quiet.span);
        _ = entries::roll_slots(month, settlement, first, &mut rolls, false);
    });
}

pub fn check_installed(month: &mut Month, settlement: Id<Settlement>, first: usize) {
    let town = &month.kingdom.land()[settlement];
    if town.kind.is_some() {
        let needed = limits::squares_used(month.kingdom, town.standing().map(|(_, built)| built))
            - limits::squares_opened(month.kingdom, town);
        let squares = needed.max(town.squares);
        month.kingdom.land_mut()[settlement].squares = squares;
    }
    if month.violations.as_played {
        return;
    }
    for (building, problems) in placement::check_buildings(month.kingdom, settlement, first) {
        let built = month.kingdom.land()[settlement][building].clone();
        let plan = Plan { replaces: Some(building), ..Plan::new(settlement, built) };
        let problems = entries::with_free_lots(month, problems, &plan);
        month.action(&plan.built.origin.notes, |month| month.report(problems));
    }
}
