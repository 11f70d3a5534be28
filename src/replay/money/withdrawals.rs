//! Withdrawals, and the Unrest that they cause.

use crate::campaign::Withdrawal;
use crate::dice::{Path, Rolls};
use crate::kingdom::{Cause, Rule, allowance, money};
use crate::replay::{Check, Halt, Happening, Month, moves};
use crate::rules::Stat;

const WITHDRAWALS: &str = "withdrawals";

pub fn withdraw_all(month: &mut Month) {
    for (index, entry) in month.turn.withdraw.iter().enumerate() {
        let mut rolls = Rolls::new(&entry.rolls, Path::new("withdraw").index(index), entry.terms.notes.span);
        _ = month.action(&entry.terms.notes, |month| withdraw(month, entry, &mut rolls));
    }
}

/// The Loyalty check comes first, and the Unrest after it.
fn withdraw(month: &mut Month, entry: &Withdrawal, rolls: &mut Rolls<'_>) -> Result<(), Halt> {
    let (rules, span, cause) = (month.rules.clone(), month.span(), Cause::Rule(Rule::Withdrawal));
    let (money, bp) = (&rules.money, entry.bp);
    let limit = money.withdrawals_per_month;
    let limit = limit.and_then(|most| {
        allowance::check_count(month.kingdom, WITHDRAWALS, most, &format!("the limit is {most}"), span)
    });
    month.report(
        [allowance::check_order(month.kingdom, span), limit, money::check_funds(month.kingdom, bp, span)]
            .into_iter()
            .flatten(),
    );
    month.kingdom.allowance.spend(WITHDRAWALS, span);
    let dc = Some(month.kingdom.total(Stat::ControlDc) + bp);
    let resentment = match &rules.moves {
        Some(moves) => moves::withdrawal_move(month, moves, rolls, bp)?,
        None if money.withdrawal_check => {
            Some(bp * i64::from(month.check(rolls, Check { dc, ..Check::new(cause, Stat::Loyalty) })?.failed()))
        }
        None => Some(0),
    };
    let Some(resentment) = resentment else { return Ok(()) };
    month.record(Happening::Withdrew { coins: bp * money.rates_at(month.kingdom.size()).1, bp });
    month.change_treasury(-bp, cause);
    month.pay_if_priced(&entry.terms, cause);
    month.change_unrest(money.unrest_of_withdrawing(bp) + resentment, cause);
    Ok(())
}
