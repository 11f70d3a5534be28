//! What an event demands by the next Event phase, and how much of that there is.

use super::strike::Strike;
use crate::kingdom::{Petition, PlacedBuilding};
use crate::replay::Month;
use crate::rules::{Demand, Wish};

pub(super) fn make(month: &mut Month, demand: &Demand, strike: &Strike<'_>) {
    let entry = strike.entry;
    let buildings = if demand.of.is_empty() { entry.building.clone() } else { demand.of.clone() };
    let (event, improvement) = (strike.event.clone(), entry.improvement.first().copied());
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
