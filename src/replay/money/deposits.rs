//! Deposits, withdrawals and taxes.

use super::{Halt, Happening, Month, Test};
use crate::campaign::{Deposit, Withdrawal};
use crate::dice::{Cup, Path};
use crate::kingdom::{Rule, Source};
use crate::rules::{Act, Stat};
use crate::source::{Code, Diagnostic, Text, own_name};

const WITHDRAWALS: &str = "withdrawals";

impl Month<'_> {
    /// Coins short of a full BP are not carried over.
    pub(super) fn deposit(&mut self) {
        self.followers();
        for (index, entry) in self.turn.deposit.iter().enumerate() {
            if entry.hoard.is_some() || entry.award.is_some() {
                let mut cup = Cup::new(&entry.rolls, Path::new("deposit").index(index), entry.terms.notes.span);
                _ = self.action(&entry.terms.notes, |month| month.invest(entry, &mut cup));
                continue;
            }
            self.action(&entry.terms.notes, |month| {
                let (coins, (rate, _)) = (entry.gp.or(entry.coins), month.rules.money.rates_at(month.kingdom.size()));
                let (bp, cause) =
                    (entry.bp.or(coins.map(|coins| coins / rate)).unwrap_or(0), Source::Rule(Rule::Deposit));
                if bp == 0 {
                    let message =
                        format!("this deposit brings nothing: each BP takes a full {rate} {}", month.rules.money.coin);
                    month.needless(
                        month.span(),
                        &message,
                        "what is short is not carried over, so save it for a later month",
                    );
                }
                month.record(Happening::Deposited { coins, bp });
                month.change_treasury(bp, cause);
                month.pay_if_priced(&entry.terms, cause);
            });
        }
    }

    fn followers(&mut self) {
        let bp = self.rules.leadership.feat_income;
        let leaders = self.kingdom.leaders().filter(|(_, person)| person.leadership && bp != 0);
        for cause in leaders.map(|(id, person)| Source::Leader(person.role, id)).collect::<Vec<_>>() {
            self.change_treasury(bp, cause);
        }
    }

    /// Goods from a lair, or a hero's award.
    fn invest(&mut self, entry: &Deposit, cup: &mut Cup<'_>) -> Result<(), Halt> {
        let cause = Source::Rule(if entry.hoard.is_some() { Rule::LairGoods } else { Rule::HeroAward });
        let found = match entry.hoard.filter(|_| entry.bp.is_none()) {
            Some(hoard) => self.roll(cup, self.rules.money.hoards[hoard].bp, cause)?,
            None => 0,
        };
        let bp = entry.award.as_ref().map_or(0, |hero| self.award(hero, entry.level)) + found;
        let bp = entry.bp.unwrap_or(bp);
        self.record(Happening::Deposited { coins: None, bp });
        self.change_treasury(bp, cause);
        Ok(())
    }

    fn award(&mut self, hero: &Text, level: i64) -> i64 {
        let span = self.span();
        let Some(award) = self.rules.money.award else {
            self.needless(span, "these rules give a hero no award", "write `bp = N`, or add the rule to `rules`");
            return 0;
        };
        let earlier = self.kingdom.awarded.iter().find(|other| own_name(other) == own_name(hero));
        let again = earlier.map(|earlier| {
            Diagnostic::error(Code::Blocked, span, format!("{hero} has had the award already"))
                .see(earlier.span, "claimed here")
        });
        let early = (level < award.least_level).then(|| {
            let message = format!("the award is for a hero of level {} or more", award.least_level);
            Diagnostic::error(Code::Blocked, span, message)
                .hint(format!("give the level of {hero}, as in `level = 10`"))
        });
        self.object(again.or(early));
        self.kingdom.awarded.push(hero.clone());
        level * award.per_level
    }

    pub(super) fn withdraw(&mut self) {
        for (index, entry) in self.turn.withdraw.iter().enumerate() {
            let mut cup = Cup::new(&entry.rolls, Path::new("withdraw").index(index), entry.terms.notes.span);
            _ = self.action(&entry.terms.notes, |month| month.withdraw_one(entry, &mut cup));
        }
    }

    /// The Loyalty check comes first, and the Unrest after it.
    fn withdraw_one(&mut self, entry: &Withdrawal, cup: &mut Cup<'_>) -> Result<(), Halt> {
        let (rules, span, cause) = (self.rules.clone(), self.span(), Source::Rule(Rule::Withdrawal));
        let (money, bp) = (&rules.money, entry.bp);
        let limit = money.withdrawals_per_month;
        let limit =
            limit.and_then(|most| self.kingdom.check_count(WITHDRAWALS, most, &format!("the limit is {most}"), span));
        self.object([self.kingdom.check_order(span), limit, self.kingdom.check_funds(bp, span)].into_iter().flatten());
        self.kingdom.allowance.spend(WITHDRAWALS, span);
        let dc = Some(self.kingdom.total(Stat::ControlDc) + bp);
        let resentment = match &rules.moves {
            Some(moves) => self.withdrawal_move(moves, cup, bp)?,
            None if money.withdrawal_check => {
                Some(bp * i64::from(self.check(cup, Test { dc, ..Test::new(cause, Stat::Loyalty) })?.failed()))
            }
            None => Some(0),
        };
        let Some(resentment) = resentment else { return Ok(()) };
        self.record(Happening::Withdrew { coins: bp * money.rates_at(self.kingdom.size()).1, bp });
        self.change_treasury(-bp, cause);
        self.pay_if_priced(&entry.terms, cause);
        self.change_unrest(money.withdrawal_unrest + bp * money.withdrawal_unrest_per_bp + resentment, cause);
        Ok(())
    }

    pub(super) fn income(&mut self) {
        let given = self.turn.income_roll.as_ref();
        if given.is_none() && self.kingdom.is_only_manors() {
            return;
        }
        let mut cup =
            given.map_or(self.cup_for("income_roll", None), |g| Cup::new(&g.rolls, Path::new("income_roll"), g.span));
        let (bp, cause) = (given.and_then(|given| given.bp), Source::Rule(Rule::Income));
        let vacancy = self.kingdom.vacancy_that(|vacancy| vacancy.forbids.contains(&Act::Income));
        if let Some(role) = vacancy.filter(|_| bp.is_none()) {
            if cup.has_check() && given.is_some_and(|given| given.rolls.checks[0].given != crate::dice::Given::Skip) {
                let message = format!("without a {} there is no income check", self.rules.roles.name(role));
                self.object([
                    Diagnostic::warning(Code::RoleVacant, cup.span, message).hint("to grant income, write { bp = N }")
                ]);
            }
            return self.record(Happening::Taxed(None));
        }
        if given.is_none() && self.kingdom.size() == 0 {
            return;
        }
        self.at(cup.span, |month| {
            let Ok(Some(taxes)) = month.taxes(&mut cup, bp) else { return };
            month.record(Happening::Taxed(Some(taxes)));
            month.change_treasury(taxes, cause);
            month.change_treasury(month.kingdom.total(Stat::Income), Source::Rule(Rule::StandingIncome));
        });
    }

    /// None if the check is skipped. Income is never negative.
    fn taxes(&mut self, cup: &mut Cup<'_>, bp: Option<i64>) -> Result<Option<i64>, Halt> {
        let cause = Source::Rule(Rule::Income);
        if bp.is_some() && !cup.has_check() {
            return Ok(bp);
        }
        let tested = self.check(cup, Test::new(cause, Stat::Economy))?;
        if bp.is_some() || tested.outcome.is_none() {
            return Ok(bp);
        }
        if let Some(moves) = &self.rules.moves {
            return Ok(tested.outcome.map(|outcome| moves.taxes_for(outcome)));
        }
        if tested.failed() && (self.rules.money.income_needs_pass || tested.total.is_none()) {
            return Ok(Some(0));
        }
        let what = "a passed check needs its total, so give the die, { total = 31 } or { bp = 7 }";
        let total = tested.total.ok_or_else(|| self.need_choice(cause, cup, "bp", what))?;
        Ok(Some(self.kingdom.income_from(total) + self.windfall(cup, tested)?))
    }
}
