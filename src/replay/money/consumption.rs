//! Paying Consumption, from the Treasury and from stored food.

use crate::campaign::Consumption;
use crate::dice::{Path, Rolls};
use crate::kingdom::{Cause, Rule, edicts, manors, money};
use crate::replay::{Halt, Happening, Month, moves};
use crate::rules::Stat;

pub fn settle(month: &mut Month) {
    let given = month.turn.consumption.as_ref();
    month.at(given.map_or(month.span(), |given| given.span), |month| {
        let due = match given.map(|given| &given.value) {
            Some(Consumption::Skip) => None,
            Some(&Consumption::Figure(figure)) => Some(figure),
            Some(Consumption::Rolled(rolls)) => {
                due(month, Rolls::new(rolls, Path::new("consumption"), month.span())).ok()
            }
            None if !moves::upkeep_includes(month, |choice| choice.pays) => None,
            None => due(month, month.rolls_for("consumption", None)).ok(),
        };
        month.kingdom.next_consumption.clear();
        month.kingdom.spoilage = 0;
        due.into_iter()
            .for_each(|due| pay(month, due, given.is_some_and(|g| matches!(g.value, Consumption::Figure(_)))));
        if month.kingdom.treasury < 0 && !manors::is_after_holiday(month.kingdom) {
            month.change_unrest(month.rules.upkeep.debt_unrest, Cause::Rule(Rule::Debt));
        }
    });
}

/// This month's Consumption, which is negative if there is a surplus.
fn due(month: &mut Month, mut rolls: Rolls<'_>) -> Result<i64, Halt> {
    let mut due = month.kingdom.total(Stat::Consumption) + month.kingdom.spoilage;
    let rolled =
        edicts::levels_in_force(month.kingdom).filter_map(|(source, level)| Some((source, level.rolled_consumption?)));
    let mut rolled: Vec<_> = rolled.collect();
    // No source says which edict's dice come first, so they may be written either way round.
    let amounts = rolled.iter().map(|&(_, amount)| amount);
    if !rolls.could_show(amounts.clone()) && rolls.could_show(amounts.rev()) {
        rolled.reverse();
    }
    for (source, amount) in rolled {
        let result = month.roll(&mut rolls, amount, source)?;
        let Cause::Edict(edict, _) = source else { continue };
        due += edicts::effective(month.kingdom, edict, Stat::Consumption, result);
    }
    let scale = |due: i64, &(percent, _): &(i64, Cause)| if due > 0 { due.saturating_mul(percent) / 100 } else { due };
    Ok(month.kingdom.next_consumption.iter().fold(due, scale))
}

/// A surplus goes into store, and the store pays what the Treasury cannot. The GM's own figure is paid as it is.
fn pay(month: &mut Month, due: i64, as_given: bool) {
    let (store, room) = (month.kingdom.stored_food, money::food_storage(month.kingdom));
    let is_stored = due < 0 && month.rules.consumption_floor && !as_given;
    let stored = match is_stored {
        true => (-due).min(room - store).max(0),
        false => -(due - month.kingdom.treasury.max(0)).clamp(0, store),
    };
    let due = if is_stored { 0 } else { due };
    month.kingdom.stored_food += stored;
    month.record(Happening::Consumed { due, stored });
    month.change_treasury(-due - stored.min(0), Cause::Rule(Rule::Consumption));
}
