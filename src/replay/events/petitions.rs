//! What an event demands by the next Event phase, and whether that was done.

use super::effects;
use super::strike::Strike;
use crate::campaign::{EventEntry, Notes};
use crate::kingdom::{Petition, PlacedBuilding};
use crate::replay::{Happening, Month};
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
fn count_for(month: &Month, petition: &Petition) -> i64 {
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

pub(super) fn answer(month: &mut Month) {
    let mut rolls = month.rolls_for("demands", month.turn.demands.as_ref());
    for petition in std::mem::take(&mut month.kingdom.petitions) {
        let (now, event) = (count_for(month, &petition), &petition.event);
        let met = if petition.demolish { now < petition.before || now == 0 } else { now > petition.before };
        let entry = EventEntry::bare(event.kind);
        let mut strike = Strike::new(&entry, event.clone(), rolls, None, false);
        let notes = Notes { span: event.origin.span(), hidden: event.origin.is_hidden(), ..Notes::default() };
        _ = month.action(&notes, |month| {
            month.attempt(|month| {
                month.record(Happening::Petition {
                    event: event.kind,
                    met,
                    settlement: event.settlement,
                    hex: event.known_hex(month.kingdom),
                });
                effects::apply(month, if met { &petition.demand.met } else { &petition.demand.unmet }, &mut strike)?;
                month.record(Happening::EventOver { continues: false });
                Ok(())
            })
        });
        rolls.skip_to(&strike.rolls);
    }
}
