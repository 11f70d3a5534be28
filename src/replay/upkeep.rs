//! The Upkeep phase: the Stability check, Consumption and Unrest.

use super::{Halt, Happening, Month, Test, Wanted};
use crate::campaign::Consumption;
use crate::dice::{Cup, Outcome, Path};
use crate::kingdom::{Category, Modifier, Rule, Scope, Source, Until};
use crate::rules::Stat;
use crate::source::{Code, Diagnostic, Span};

impl Month<'_> {
    pub(super) fn stability(&mut self) {
        self.stand_in();
        let mut cup = self.cup_for("stability_roll", self.turn.stability_roll.as_ref());
        if let Some(rolls) = &self.turn.stability {
            if self.rules.moves.is_none() || self.turn.stability_roll.is_some() {
                let problem =
                    Diagnostic::error(Code::UnknownKey, rolls.span, "`stability` has no meaning in this turn");
                self.object([problem.hint(
                    "the die belongs in `stability_roll`, a bonus in `adjust`, and your own figure in `expect`",
                )]);
            }
            cup = self.cup_for("stability", Some(rolls));
        }
        _ = self.at(cup.span, |month| month.stability_check(&mut cup));
    }

    fn stability_check(&mut self, cup: &mut Cup<'_>) -> Result<(), Halt> {
        let (cause, upkeep) = (Source::Rule(Rule::StabilityCheck), self.rules.upkeep.clone());
        let bonus = if self.kingdom.is_after_holiday() { self.kingdom.unrest } else { 0 };
        match self.check(cup, Test { graded: true, bonus, ..Test::new(cause, Stat::Stability) })?.outcome {
            Some(Outcome::Pass) if self.kingdom.unrest <= 0 => self.change_treasury(upkeep.surplus, cause),
            Some(Outcome::Pass) => self.change_unrest(-1, cause),
            Some(Outcome::Partial) => self.partial_upkeep(cup, cause)?,
            Some(failure) => {
                let unrest =
                    self.roll(cup, if failure == Outcome::Fail { upkeep.fail } else { upkeep.fail_badly }, cause)?;
                self.change_unrest(unrest, cause);
            }
            None => {}
        }
        Ok(())
    }

    /// A consort or heir spares the kingdom an absent ruler's vacancy penalty.
    fn stand_in(&mut self) {
        let Some(rolls) = &self.turn.regent_roll else { return };
        let rules = self.rules.clone();
        let regent = rules.roles.iter().find_map(|(id, role)| {
            let terms = role.stands_in.as_ref().filter(|terms| self.kingdom.seat(terms.role).is_vacant())?;
            Some((id, self.kingdom.seat(id).serving().next()?, terms))
        });
        let Some((role, person, terms)) = regent else {
            return self.needless(
                rolls.span,
                "nobody stands in this month",
                "it needs a ruler who is `absent` or vacant, and a consort or heir",
            );
        };
        let (mut cup, cause) = (self.cup_for("regent_roll", Some(rolls)), Source::Leader(role, person));
        self.kingdom.seats[terms.role.index()].covered = true;
        self.at(rolls.span, |month| {
            month.record(Happening::StoodIn(person));
            if month.check(&mut cup, Test::new(cause, Stat::Loyalty)).is_ok_and(|tested| tested.failed()) {
                month.change_unrest(terms.unrest, cause);
            }
        });
    }

    pub(super) fn needless(&mut self, span: Span, message: &str, hint: &str) {
        self.object([Diagnostic::warning(Code::NoEffect, span, message).hint(hint)]);
    }

    pub(super) fn consumption(&mut self) {
        let given = self.turn.consumption.as_ref();
        self.at(given.map_or(self.span(), |given| given.span), |month| {
            let due = match given.map(|given| &given.value) {
                Some(Consumption::Skip) => None,
                Some(&Consumption::Figure(figure)) => Some(figure),
                Some(Consumption::Rolled(rolls)) => {
                    month.consumption_due(Cup::new(rolls, Path::new("consumption"), month.span())).ok()
                }
                None if !month.upkeep_includes(|choice| choice.pays) => None,
                None => month.consumption_due(month.cup_for("consumption", None)).ok(),
            };
            month.kingdom.next_consumption.clear();
            month.kingdom.spoilage = 0;
            due.into_iter().for_each(|due| {
                month.pay_consumption(due, given.is_some_and(|g| matches!(g.value, Consumption::Figure(_))))
            });
            if month.kingdom.treasury < 0 && !month.kingdom.is_after_holiday() {
                month.change_unrest(month.rules.upkeep.debt_unrest, Source::Rule(Rule::Debt));
            }
        });
    }

    /// This month's Consumption, which is negative if there is a surplus.
    pub fn consumption_due(&mut self, mut cup: Cup<'_>) -> Result<i64, Halt> {
        let mut due = self.kingdom.total(Stat::Consumption) + self.kingdom.spoilage;
        let rolled =
            self.kingdom.levels_in_force().filter_map(|(source, level)| Some((source, level.rolled_consumption?)));
        let mut rolled: Vec<_> = rolled.collect();
        // No source says which edict's dice come first, so they may be written either way round.
        let amounts = rolled.iter().map(|&(_, amount)| amount);
        if !cup.could_show(amounts.clone()) && cup.could_show(amounts.rev()) {
            rolled.reverse();
        }
        for (source, amount) in rolled {
            let result = self.roll(&mut cup, amount, source)?;
            let Source::Edict(edict, _) = source else { continue };
            due += self.kingdom.edict_amount(edict, Stat::Consumption, result);
        }
        let scale =
            |due: i64, &(percent, _): &(i64, Source)| if due > 0 { due.saturating_mul(percent) / 100 } else { due };
        Ok(self.kingdom.next_consumption.iter().fold(due, scale))
    }

    /// A surplus goes into store, and the store pays what the Treasury cannot. The GM's own figure is paid as it is.
    pub fn pay_consumption(&mut self, due: i64, as_given: bool) {
        let (store, room) = (self.kingdom.stored_food, self.kingdom.food_storage());
        let is_stored = due < 0 && self.rules.consumption_floor && !as_given;
        let stored = match is_stored {
            true => (-due).min(room - store).max(0),
            false => -(due - self.kingdom.treasury.max(0)).clamp(0, store),
        };
        let due = if is_stored { 0 } else { due };
        self.kingdom.stored_food += stored;
        self.record(Happening::Consumed { due, stored });
        self.change_treasury(-due - stored.min(0), Source::Rule(Rule::Consumption));
    }

    pub(super) fn unrest(&mut self) {
        let rules = self.rules.clone();
        if rules.upkeep.negative_stat_unrest != 0 {
            // A stat is judged before Unrest is taken off it.
            let (totals, unrest) = (self.kingdom.totals(), self.kingdom.unrest);
            let causes = [Rule::NegativeEconomy, Rule::NegativeLoyalty, Rule::NegativeStability];
            for (_, cause) in Stat::CHECKS.into_iter().zip(causes).filter(|&(stat, _)| totals[stat] + unrest < 0) {
                self.change_unrest(rules.upkeep.negative_stat_unrest, Source::Rule(cause));
            }
        }
        let vacancies = self.kingdom.vacancies().map(|(role, vacancy)| (Source::Vacancy(role), vacancy.unrest));
        let edicts = self.kingdom.levels_in_force().map(|(source, level)| (source, level.unrest));
        for (cause, unrest) in vacancies.chain(edicts).filter(|&(_, unrest)| unrest != 0).collect::<Vec<_>>() {
            self.change_unrest(unrest, cause);
        }
        self.attribute_unrest();
        self.enforce();
        self.lose_to_unrest();
        for (id, role) in rules.roles.iter().filter(|(_, role)| role.upkeep_unrest != 0) {
            let Some(person) = self.kingdom.seat(id).serving().next() else { continue };
            self.change_unrest(role.upkeep_unrest, Source::Leader(id, person));
        }
    }

    fn enforce(&mut self) {
        let Some(rolls) = &self.turn.enforcer_roll else { return };
        let rules = self.rules.clone();
        let enforcer = rules.roles.iter().find_map(|(id, role)| {
            Some((Source::Leader(id, self.kingdom.seat(id).serving().next()?), role.enforces.as_ref()?))
        });
        let Some((source, terms)) = enforcer else {
            return self.needless(rolls.span, "the kingdom has no enforcer to make this check", "leave it out");
        };
        let mut cup = self.cup_for("enforcer_roll", Some(rolls));
        _ = self.at(rolls.span, |month| {
            month.attempt(|month| {
                month.change_unrest(terms.unrest, source);
                if month.check(&mut cup, Test::new(source, Stat::Loyalty))?.failed() {
                    let (figures, scope, until, span) = (terms.fail.clone(), Scope::Kingdom, Until::Never, rolls.span);
                    month.add_modifier(Modifier {
                        figures,
                        scope,
                        until,
                        category: Category::Other,
                        source,
                        span,
                        hidden: false,
                    });
                }
                Ok(())
            })
        });
    }

    /// Whether Unrest is high enough to cost a hex.
    pub fn must_lose_hex(&self) -> bool {
        self.rules.upkeep.lose_hex_at.is_some_and(|at| self.kingdom.unrest >= at) && self.kingdom.size() > 0
    }

    fn lose_to_unrest(&mut self) {
        let chosen = usize::from(self.chose(|choice| choice.loses_hex));
        let (turn, due) = (self.turn, chosen + usize::from(self.must_lose_hex()));
        let unrest = self.kingdom.unrest;
        if chosen > turn.lose.len() {
            let cup = self.cup_for("lose", None);
            self.need_choice(Source::Rule(Rule::StabilityCheck), &cup, "lose", "the hex that the players give up");
        } else if due > turn.lose.len() && self.needs.is_empty() {
            let message = format!("at Unrest {unrest} the kingdom loses a hex, and none is named");
            let last = self.kingdom.land().claimed().last().map(|(_, hex)| format!("\"{}\"", hex.label));
            let example = last.unwrap_or("{ terrain = \"hills\" }".into());
            self.object([Diagnostic::error(Code::MustLoseHex, turn.span(), message)
                .hint(format!("let the players choose, and add a line like `lose = {example}`"))
                .hint("to spare them, add `allow = [\"must-lose-hex\"]` to the turn")]);
        } else if due > turn.lose.len() {
            let text = format!("`lose`, if Unrest is still {unrest}");
            self.need(Source::Rule(Rule::Unrest), Wanted::Choice("lose"), &self.cup_for("lose", None), text);
        }
        for (position, entry) in turn.lose.iter().enumerate() {
            self.action(&entry.terms.notes, |month| {
                if position >= due && month.needs.is_empty() {
                    let message = format!("Unrest {unrest} does not cost this hex; it is lost all the same");
                    month
                        .object([Diagnostic::warning(Code::Suspicious, month.span(), message)
                            .hint("leave it out to keep it")]);
                }
                if let Some(land) = month.land_of(entry, false) {
                    month.lose(land, entry, false);
                }
            });
        }
    }
}
