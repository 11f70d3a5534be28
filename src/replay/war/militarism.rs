//! Changing the level of militarism.

use super::armies;
use crate::kingdom::Cause;
use crate::kingdom::war::manpower;
use crate::replay::edicts::issuing;
use crate::replay::{Check, Month};
use crate::rules::{Edict, Id, Level, Stat};

fn is_militarism(month: &Month, edict: Id<Edict>) -> bool {
    month.rules.war.manpower.as_ref().is_some_and(|manpower| manpower.edict == Some(edict))
}

/// Whether an edict may change: militarism takes a Loyalty check to move more than one step.
pub fn people_accept(month: &mut Month, edict: Id<Edict>, from: Option<Id<Level>>, to: Id<Level>) -> bool {
    let steps = from.map_or(0, |from| from.index().abs_diff(to.index())) as i64;
    let leap = month.rules.war.manpower.as_ref().map_or(0, |manpower| manpower.leap);
    if is_militarism(month, edict) {
        issuing::count_recruitment(month, month.turn.edicts.get(&edict).map_or(month.span(), |choice| choice.span));
    }
    if steps <= 1 || !is_militarism(month, edict) {
        return true;
    }
    let (mut rolls, cause) =
        (month.rolls_for("militarism_roll", month.turn.military.militarism_roll.as_ref()), Cause::Edict(edict, to));
    let bonus = leap * (steps - 1) + issuing::haste(month);
    let Ok(tested) = month.check(&mut rolls, Check { bonus, ..Check::new(cause, Stat::Loyalty) }) else {
        return false;
    };
    month.change_unrest(if tested.failed() { steps } else { 0 }, cause);
    !tested.failed()
}

/// After militarism is lowered, armies beyond the new limit cost Unrest, and the newest of them Morale.
pub fn resent_armies(month: &mut Month, edict: Id<Edict>, from: Option<Id<Level>>, to: Id<Level>) {
    if !is_militarism(month, edict) || from.is_none_or(|from| from.index() < to.index()) {
        return;
    }
    let population = month.kingdom.total(Stat::Population);
    let (points, percent) = (
        manpower::overstretch(month.kingdom, population),
        manpower::militarism(month.kingdom).map_or(0, |m| m.1.manpower),
    );
    month.change_unrest(points, Cause::Edict(edict, to));
    let mut room = population * percent / 100;
    let raised = month.kingdom.own_armies().filter(|(_, army)| !army.mercenary);
    for (id, heads) in raised.map(|(id, army)| (id, army.headcount(&month.rules.war))).collect::<Vec<_>>() {
        room -= heads;
        armies::change_morale(month, id, if room < 0 { -points } else { 0 });
    }
}
