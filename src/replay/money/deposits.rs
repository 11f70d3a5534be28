//! Deposits: coins, goods from a lair, a hero's award, and what followers bring.

use crate::campaign::Deposit;
use crate::dice::{Path, Rolls};
use crate::kingdom::{Cause, Rule};
use crate::replay::{Halt, Happening, Month};
use crate::source::{Code, Diagnostic, Text, own_name};

/// Coins short of a full BP are not carried over.
pub fn deposit_all(month: &mut Month) {
    followers(month);
    for (index, entry) in month.turn.deposit.iter().enumerate() {
        if entry.hoard.is_some() || entry.award.is_some() {
            let mut rolls = Rolls::new(&entry.rolls, Path::new("deposit").index(index), entry.terms.notes.span);
            _ = month.action(&entry.terms.notes, |month| invest(month, entry, &mut rolls));
            continue;
        }
        month.action(&entry.terms.notes, |month| {
            let (coins, (rate, _)) = (entry.gp.or(entry.coins), month.rules.money.rates_at(month.kingdom.size()));
            let (bp, cause) = (entry.bp.or(coins.map(|coins| coins / rate)).unwrap_or(0), Cause::Rule(Rule::Deposit));
            if bp == 0 && (coins.or(entry.bp).is_some() || !month.violations.doubtful) {
                let message =
                    format!("this deposit brings nothing: each BP takes a full {rate} {}", month.rules.money.coin);
                month.needless(
                    month.span(),
                    &message,
                    "what is short is not carried over, so save it for a later month; for BP, write `deposit = { bp = 2 }`",
                );
            }
            month.record(Happening::Deposited { coins, bp });
            month.change_treasury(bp, cause);
            month.pay_if_priced(&entry.terms, cause);
        });
    }
}

fn followers(month: &mut Month) {
    let bp = month.rules.leadership.feat_income;
    let leaders = month.kingdom.leaders().filter(|(_, person)| person.leadership && bp != 0);
    for cause in leaders.map(|(id, person)| Cause::Leader(person.role, id)).collect::<Vec<_>>() {
        month.change_treasury(bp, cause);
    }
}

/// Goods from a lair, or a hero's award.
fn invest(month: &mut Month, entry: &Deposit, rolls: &mut Rolls<'_>) -> Result<(), Halt> {
    let cause = Cause::Rule(if entry.hoard.is_some() { Rule::LairGoods } else { Rule::HeroAward });
    let found = match entry.hoard.filter(|_| entry.bp.is_none()) {
        Some(hoard) => month.roll(rolls, month.rules.money.hoards[hoard].bp, cause)?,
        None => 0,
    };
    let bp = entry.award.as_ref().map_or(0, |hero| claim_award(month, hero, entry.level)) + found;
    let bp = entry.bp.unwrap_or(bp);
    month.record(Happening::Deposited { coins: None, bp });
    month.change_treasury(bp, cause);
    Ok(())
}

fn claim_award(month: &mut Month, hero: &Text, level: i64) -> i64 {
    let span = month.span();
    let Some(award) = month.rules.money.award else {
        month.needless(span, "these rules give a hero no award", "write `bp = N`, or add the rule to `rules`");
        return 0;
    };
    let earlier = month.kingdom.awarded.iter().find(|other| own_name(other) == own_name(hero));
    let again = earlier.map(|earlier| {
        Diagnostic::error(Code::Blocked, span, format!("{hero} has had the award already"))
            .see(earlier.span, "claimed here")
    });
    let early = (level < award.least_level).then(|| {
        let message = format!("the award is for a hero of level {} or more", award.least_level);
        Diagnostic::error(Code::Blocked, span, message).hint(format!("give the level of {hero}, as in `level = 10`"))
    });
    month.report(again.or(early));
    month.kingdom.awarded.push(hero.clone());
    level * award.per_level
}
