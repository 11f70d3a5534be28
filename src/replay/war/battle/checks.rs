//! A battle's rolls: Offense checks, Morale checks and the smaller dice.

use super::record::MissingRoll;
use super::{Beat, Fight, Halt, MoraleReason};
use crate::dice::{Amount, Given, Missing, Outcome, Rolls};
use crate::rules::war::Knack;
use crate::source::{Code, Diagnostic};

const D20: Amount = Amount::dice(1, 20);
pub(super) const TO_ATTACK: &str = "to attack";

impl Fight<'_, '_> {
    fn halt(&self, missing: Missing, rolls: Rolls<'_>, army: usize, what: String) -> Halt {
        let name = &self.fighters[army].entrant.army.name;
        let what = match self.rounds.len() {
            0 => format!("{what} for {name}"),
            round => format!("{what} for {name} in round {round}"),
        };
        Box::new(MissingRoll { missing, what, path: rolls.path, span: rolls.span })
    }

    pub fn roll(&mut self, army: usize, amount: Amount, why: &str) -> Result<i64, Halt> {
        let rolled = self.dice.amount(&mut self.offense, amount).map(|(sum, _)| sum);
        rolled.map_err(|missing| self.halt(missing, self.offense, army, format!("{amount} of {why}")))
    }

    /// The die, if it is known, and the total. `None` for a check that is skipped.
    pub(super) fn offense_check(
        &mut self,
        army: usize,
        om: i64,
        dv: i64,
        why: &str,
    ) -> Result<Option<(Option<i64>, i64)>, Halt> {
        let halt = |fight: &Self, missing| {
            fight.halt(missing, fight.offense, army, format!("the Offense check {why} ({om:+} against DV {dv})"))
        };
        let throw = self.dice.check(&mut self.offense, D20).map_err(|missing| halt(self, missing))?;
        match throw.given {
            Given::Die(die) => Ok(Some((Some(die), die + om))),
            Given::Total(total) => Ok(Some((None, total))),
            Given::Skip => Ok(None),
            Given::Outcome(Outcome::Partial | Outcome::Fail | Outcome::FailBadly) => Ok(Some((None, dv))),
            Given::Outcome(Outcome::Pass) if why != TO_ATTACK => Ok(Some((None, dv + 1))),
            Given::Outcome(Outcome::Pass) => {
                let problem = Diagnostic::error(Code::BadValue, throw.span, "an attack's damage depends on its roll")
                    .hint("give the die, or { total = 19 }");
                Err(halt(self, Missing::Impossible(Box::new(problem))))
            }
        }
    }

    /// An Offense check that only has to beat the DV.
    pub fn contest(&mut self, army: usize, foe: usize, why: &str) -> Result<bool, Halt> {
        let (om, dv) = (self.om(army, foe), self.dv(foe, army));
        let check = self.offense_check(army, om, dv, why)?;
        Ok(check.is_some_and(|(die, total)| die == Some(20) || (die != Some(1) && total > dv)))
    }

    /// The total, if it is known, and whether it passes.
    pub(super) fn morale_check(
        &mut self,
        army: usize,
        trial: MoraleReason,
        bonus: i64,
        dc: i64,
    ) -> Result<(Option<i64>, bool), Halt> {
        let throw = self.dice.check(&mut self.morale, D20).map_err(|missing| {
            let against = if dc > 0 { format!(" against DC {dc}") } else { String::new() };
            self.halt(missing, self.morale, army, format!("the Morale check {trial} ({bonus:+}{against})"))
        })?;
        Ok(match throw.given {
            Given::Die(die) => (Some(die + bonus), die == 20 || (die != 1 && die + bonus >= dc)),
            Given::Total(total) => (Some(total), total >= dc),
            Given::Outcome(outcome) => (None, outcome == Outcome::Pass),
            Given::Skip => (None, true),
        })
    }

    /// A Morale check against a DC. An army that cannot fail it rolls nothing.
    pub(super) fn steadies(&mut self, army: usize, trial: MoraleReason, dc: i64) -> Result<bool, Halt> {
        if self.can(army, Knack::PassesMorale) || (trial == MoraleReason::Rout && self.can(army, Knack::PassesRout)) {
            return Ok(true);
        }
        let (total, passed) = self.morale_check(army, trial, self.morale_bonus(army, trial), dc)?;
        self.beats.push(Beat::Morale { army, trial, total, dc, passed });
        Ok(passed)
    }
}
