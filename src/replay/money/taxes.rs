//! The income check.

use crate::dice::{Given, Path, Rolls};
use crate::kingdom::{Cause, Rule, council, manors, money};
use crate::replay::{Check, Checked, Halt, Happening, Month};
use crate::rules::{Act, Stat};
use crate::source::{Code, Diagnostic};

pub fn collect(month: &mut Month) {
    let given = month.turn.income_roll.as_ref();
    if given.is_none() && manors::is_only_manors(month.kingdom) {
        return;
    }
    let mut rolls =
        given.map_or(month.rolls_for("income_roll", None), |g| Rolls::new(&g.rolls, Path::new("income_roll"), g.span));
    let (bp, cause) = (given.and_then(|given| given.bp), Cause::Rule(Rule::Income));
    let vacancy = council::vacancy_that(month.kingdom, |vacancy| vacancy.forbids.contains(&Act::Income));
    if let Some(role) = vacancy.filter(|_| bp.is_none()) {
        if rolls.has_check() && given.is_some_and(|given| given.rolls.checks[0].given != Given::Skip) {
            let message = format!("without a {} there is no income check", month.rules.roles.name(role));
            month
                .report([Diagnostic::warning(Code::RoleVacant, rolls.span, message)
                    .hint("to grant income, write { bp = N }")]);
        }
        return month.record(Happening::Taxed(None));
    }
    if given.is_none() && month.kingdom.size() == 0 {
        return;
    }
    month.at(rolls.span, |month| {
        let Ok(Some(taxes)) = amount(month, &mut rolls, bp) else { return };
        month.record(Happening::Taxed(Some(taxes)));
        month.change_treasury(taxes, cause);
        month.change_treasury(month.kingdom.total(Stat::Income), Cause::Rule(Rule::StandingIncome));
    });
}

/// None if the check is skipped. Income is never negative.
fn amount(month: &mut Month, rolls: &mut Rolls<'_>, bp: Option<i64>) -> Result<Option<i64>, Halt> {
    let cause = Cause::Rule(Rule::Income);
    if bp.is_some() && !rolls.has_check() {
        return Ok(bp);
    }
    let tested = month.check(rolls, Check::new(cause, Stat::Economy))?;
    if bp.is_some() || tested.outcome.is_none() {
        return Ok(bp);
    }
    if let Some(moves) = &month.rules.moves {
        return Ok(tested.outcome.map(|outcome| moves.taxes_for(outcome)));
    }
    if tested.failed() && (month.rules.money.income_needs_pass || tested.total.is_none()) {
        return Ok(Some(0));
    }
    let what = "a passed check needs its total, so give the die, { total = 31 } or { bp = 7 }";
    let total = tested.total.ok_or_else(|| month.need_choice(cause, rolls, "bp", what))?;
    Ok(Some(money::income_from(month.kingdom, total) + windfall(month, rolls, tested)?))
}

/// What a natural 20 adds to a manor's income.
fn windfall(month: &mut Month, rolls: &mut Rolls<'_>, tested: Checked) -> Result<i64, Halt> {
    let rules = month.manor.and(month.rules.manors.as_ref()).filter(|_| tested.die == Some(20));
    rules.map(|rules| rules.advanced.windfall).map_or(Ok(0), |dice| month.roll(rolls, dice, Cause::Rule(Rule::Income)))
}
