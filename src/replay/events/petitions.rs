//! What an event demands by the next Event phase, and how much of that there is.

use super::strike::Strike;
use crate::campaign::{DemandEntry, EventEntry, Notes};
use crate::kingdom::{Petition, PlacedBuilding, RunningEvent, secrets};
use crate::replay::Month;
use crate::rules::{Demand, Wish};
use crate::source::Code;

pub(super) fn make(month: &mut Month, demand: &Demand, strike: &Strike<'_>) {
    let event = secrets::events::offshoot(month.kingdom, &strike.event);
    add(month, demand, strike.entry, event);
}

/// One that was made in the month before the opening position.
pub fn resume(month: &mut Month, given: &DemandEntry) -> Option<()> {
    let DemandEntry { span, kind, settlement, hex, district, at, building, improvement, demolish, which } =
        given.clone();
    let mut entry =
        EventEntry { settlement, hex, district, at, building, improvement, demolish, ..EventEntry::bare(kind) };
    entry.terms.notes = Notes::at(span);
    let rules = month.rules.clone();
    let Some(&demand) = rules.events[kind].demands().get(which as usize - 1) else {
        let hint = "an event that simply goes on is an [[event]]";
        month.refuse(Code::BadValue, format!("{} makes no such demand", rules.events.name(kind)), hint);
        return None;
    };
    let mut event = super::place_of(month, &entry)?;
    super::occupy(month, &entry, &mut event).ok()?;
    add(month, demand, &entry, event);
    Some(())
}

fn add(month: &mut Month, demand: &Demand, entry: &EventEntry, event: RunningEvent) {
    let buildings = if demand.of.is_empty() { entry.building.clone() } else { demand.of.clone() };
    let improvement = entry.improvement.first().copied();
    let (key, is_named) = match demand.wish {
        Wish::Building => ("building", !buildings.is_empty()),
        _ => ("improvement", improvement.is_some()),
    };
    if !is_named {
        let hint = format!("add `{key} = \"Name\"`, with `demolish = true` if it is to come down");
        return month.needless(month.span(), "this does not say what is asked for, so it cannot be followed up", &hint);
    }
    let mut petition =
        Petition { event, demand: demand.clone(), buildings, improvement, demolish: entry.demolish, before: 0 };
    petition.before = count_for(month, &petition);
    month.kingdom.petitions.push(petition);
}

/// How many of what is asked for there are, where it is asked for.
pub(super) fn count_for(month: &Month, petition: &Petition) -> i64 {
    let (rules, land, event) = (&*month.rules, month.kingdom.land(), &petition.event);
    let wanted = petition.improvement.as_slice();
    match (petition.demand.wish, event.hex) {
        (Wish::Building, _) => {
            let towns = land.towns().filter(|&(id, _)| event.settlement.is_none_or(|wanted| wanted == id));
            let on_lot = |built: &PlacedBuilding| {
                event.lot.is_none_or(|(d, lot)| built.district == Some(d) && built.lots().overlaps(lot))
            };
            let buildings = towns.flat_map(|(_, town)| town.standing());
            buildings.filter(|(_, built)| petition.buildings.contains(&built.kind) && on_lot(built)).count() as i64
        }
        (Wish::Improvement, Some(hex)) => land[hex].has_any(wanted, rules).into(),
        (Wish::ImprovementBeside, Some(hex)) if land.stagger.is_some() => {
            land.neighbours(hex).filter(|&other| land[other].has_any(wanted, rules)).count() as i64
        }
        _ => land.claimed_with(wanted, rules),
    }
}
