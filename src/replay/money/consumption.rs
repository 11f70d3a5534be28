//! Paying Consumption, from the Treasury and from stored food.

use crate::campaign::Consumption;
use crate::dice::{Amount, Path, Rolls};
use crate::kingdom::{Cause, Kingdom, Rule, edicts, manors, money};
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

/// A month's Consumption before its dice are rolled.
pub struct Estimate {
    /// The part that is not rolled.
    pub fixed: i64,
    /// Each edict's dice, and how many halves of the result are paid.
    pub dice: Vec<(Amount, i64)>,
    /// What events make of the sum.
    pub percents: Vec<i64>,
    /// What is paid with the lowest dice, and with the highest.
    pub range: [i64; 2],
}

impl Estimate {
    pub fn of(kingdom: &Kingdom) -> Self {
        let (fixed, rolled) = (fixed(kingdom), rolled(kingdom));
        let ends = |&(source, dice): &(Cause, Amount)| {
            let [a, b] = [1, dice.sides].map(|face| counted(kingdom, source, dice.with_sum(dice.count * face)));
            [a.min(b), a.max(b)]
        };
        let range = [0, 1].map(|end| scaled(kingdom, fixed + rolled.iter().map(|one| ends(one)[end]).sum::<i64>()));
        Self {
            fixed,
            dice: rolled.iter().map(|&(source, dice)| (dice, counted(kingdom, source, 2))).collect(),
            percents: kingdom.next_consumption.iter().map(|&(percent, _)| percent).collect(),
            range: range.map(|due| if kingdom.rules.consumption_floor { due.max(0) } else { due }),
        }
    }
}

fn fixed(kingdom: &Kingdom) -> i64 {
    kingdom.total(Stat::Consumption) + kingdom.spoilage
}

fn rolled(kingdom: &Kingdom) -> Vec<(Cause, Amount)> {
    edicts::levels_in_force(kingdom).filter_map(|(source, level)| Some((source, level.rolled_consumption?))).collect()
}

/// What the result of an edict's dice adds.
fn counted(kingdom: &Kingdom, source: Cause, result: i64) -> i64 {
    let Cause::Edict(edict, _) = source else { return 0 };
    edicts::effective(kingdom, edict, Stat::Consumption, result)
}

fn scaled(kingdom: &Kingdom, due: i64) -> i64 {
    let scale = |due: i64, &(percent, _): &(i64, Cause)| if due > 0 { due.saturating_mul(percent) / 100 } else { due };
    kingdom.next_consumption.iter().fold(due, scale)
}

/// This month's Consumption, which is negative if there is a surplus.
fn due(month: &mut Month, mut rolls: Rolls<'_>) -> Result<i64, Halt> {
    let (mut due, mut rolled) = (fixed(month.kingdom), rolled(month.kingdom));
    // No source says which edict's dice come first, so they may be written either way round.
    let amounts = rolled.iter().map(|&(_, amount)| amount);
    if !rolls.could_show(amounts.clone()) && rolls.could_show(amounts.rev()) {
        rolled.reverse();
    }
    for (source, amount) in rolled {
        let result = month.roll(&mut rolls, amount, source)?;
        due += counted(month.kingdom, source, result);
    }
    Ok(scaled(month.kingdom, due))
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
