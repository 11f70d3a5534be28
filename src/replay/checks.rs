//! Kingdom checks and dice. One that the file lacks is noted, and halts its step.

use super::{Happening, Month, Need, Wanted};
use crate::dice::{Amount, Given, Missing, Outcome, Path, Rolls, WrittenRolls};
use crate::kingdom::Cause;
use crate::rules::Stat;
use crate::source::{Code, Diagnostic, Span, Spanned};

pub(super) static NO_ROLLS: WrittenRolls = WrittenRolls { checks: Vec::new(), dice: Vec::new(), choose: Vec::new() };

/// A step cannot go on; why has already been noted.
#[derive(Clone, Copy, Debug)]
pub struct Halt;

/// A kingdom check to be made.
#[derive(Clone, Copy, Debug)]
pub struct Check {
    pub cause: Cause,
    pub stat: Stat,
    /// Added to the stat.
    pub bonus: i64,
    /// Else the Control DC.
    pub dc: Option<i64>,
    /// Whether failing by 5 or more is worse than failing.
    pub graded: bool,
}

impl Check {
    pub fn new(cause: Cause, stat: Stat) -> Self {
        Self { cause, stat, bonus: 0, dc: None, graded: false }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Checked {
    /// None if the check was skipped.
    pub outcome: Option<Outcome>,
    pub die: Option<i64>,
    pub total: Option<i64>,
}

impl Checked {
    pub fn passed(self) -> bool {
        self.outcome == Some(Outcome::Pass)
    }

    pub fn failed(self) -> bool {
        self.outcome.is_some_and(|outcome| outcome != Outcome::Pass)
    }
}

impl<'a> Month<'a> {
    /// The rolls for one of the turn's own keys, such as `stability_roll`.
    pub fn rolls_for(&self, key: &'static str, rolls: Option<&'a Spanned<WrittenRolls>>) -> Rolls<'a> {
        rolls.map_or(Rolls::new(&NO_ROLLS, Path::new(key), self.turn.span()), |rolls| {
            Rolls::new(&rolls.value, Path::new(key), rolls.span)
        })
    }

    pub fn need(&mut self, cause: Cause, wanted: Wanted, rolls: &Rolls<'_>, text: String) -> Halt {
        let (phase, hidden) = (self.phase, self.notes.hidden);
        self.dice.stop();
        let (path, span) = (rolls.path, rolls.span);
        self.needs.push(Need { phase, manor: None, cause, wanted, path, span, hidden, text, question: None });
        Halt
    }

    /// Notes that the entry needs `key`, which says `what`.
    pub fn need_choice(&mut self, cause: Cause, rolls: &Rolls<'_>, key: &'static str, what: &str) -> Halt {
        let text = format!("`{key}` for {}: {what}", self.kingdom.name_of(cause));
        self.need(cause, Wanted::Choice(key), rolls, text)
    }

    /// Notes why the dice gave no answer.
    pub fn halt(&mut self, missing: Missing, cause: Cause, wanted: Wanted, rolls: &Rolls<'_>) -> Halt {
        if let Missing::Impossible(problem) = missing {
            self.violations.report(*problem);
            return Halt;
        }
        let (name, is_key) = (self.kingdom.name_of(cause), rolls.path.steps().len() == 1);
        let text = match wanted {
            Wanted::Check { stat, modifier, dc } => {
                let key = if is_key { format!("`{}`", rolls.path) } else { format!("a `roll` for {name}") };
                match self.rules.moves {
                    Some(_) => format!("{key}: {} and {} {modifier:+}", self.rules.check_dice(), stat.title()),
                    None => format!("{key}: {} {modifier:+} against DC {dc}", stat.title()),
                }
            }
            Wanted::Dice(amount) if is_key => format!("`dice` in `{}`: {amount}", rolls.path),
            Wanted::Dice(amount) => format!("`dice` for {name}: {}", amount.to_string().trim_start_matches('-')),
            _ => format!("a roll for {name}"),
        };
        self.need(cause, wanted, rolls, text)
    }

    pub fn check(&mut self, rolls: &mut Rolls<'_>, test: Check) -> Result<Checked, Halt> {
        let Check { cause, stat, .. } = test;
        let totals = self.kingdom.totals();
        let (modifier, dc) = (totals[stat] + test.bonus, test.dc.unwrap_or(totals[Stat::ControlDc]));
        let grade = |outcome| if !test.graded && outcome == Outcome::FailBadly { Outcome::Fail } else { outcome };
        let rules = self.rules.clone();
        let outcome_of = |die, total, dc| match &rules.moves {
            Some(moves) => moves.outcome(total, dc),
            None => outcome_of(die, total, dc),
        };
        // In anarchy every result is 0, so no die is asked for.
        let throw = match self.kingdom.anarchy && !rolls.has_check() {
            true => None,
            false => Some(self.dice.check(rolls, rules.check_dice())),
        };
        let throw =
            throw.transpose().map_err(|why| self.halt(why, cause, Wanted::Check { stat, modifier, dc }, rolls))?;
        let (die, total, outcome) = match throw.map_or(Given::Total(0), |throw| throw.given) {
            Given::Skip => return Ok(Checked { outcome: None, die: None, total: None }),
            Given::Outcome(outcome) => (None, None, outcome),
            _ if self.kingdom.anarchy => (None, Some(0), outcome_of(None, 0, dc)),
            Given::Die(die) => (Some(die), Some(die + modifier), outcome_of(Some(die), die + modifier, dc)),
            Given::Total(total) => (None, Some(total), outcome_of(None, total, dc)),
        };
        let mut outcome = grade(outcome);
        if let Some(throw) = throw {
            self.dice.came_out(throw, outcome);
            outcome = as_played(self, throw.was.map(grade), outcome, total.map(|total| (total, dc)), throw.span);
        }
        let span = throw.map_or(rolls.span, |throw| throw.span);
        check_choices(self, rolls, outcome, span);
        self.at(span, |month| month.record(Happening::Check { cause, stat, die, modifier, total, dc, outcome }));
        Ok(Checked { outcome: Some(outcome), die, total })
    }

    /// A fixed amount takes no dice.
    pub fn roll(&mut self, rolls: &mut Rolls<'_>, amount: Amount, cause: Cause) -> Result<i64, Halt> {
        let (result, faces) =
            self.dice.amount(rolls, amount).map_err(|why| self.halt(why, cause, Wanted::Dice(amount), rolls))?;
        if amount.is_rolled() {
            self.record(Happening::Dice { cause, amount, faces, result });
        }
        Ok(result)
    }

    /// Takes a step whole or not at all: if it halts, the kingdom and the log are as they were.
    /// A table that is listening hears the part that was taken.
    pub fn attempt<T>(&mut self, take: impl FnOnce(&mut Self) -> Result<T, Halt>) -> Result<T, Halt> {
        if self.dice.is_listening() {
            return take(self);
        }
        let (before, logged) = (self.kingdom.clone(), self.log.len());
        take(self).inspect_err(|Halt| {
            *self.kingdom = before;
            self.log.truncate(logged);
        })
    }
}

/// A roll with a key of its own, which the file may leave out: only `domesday roll` makes it unasked.
pub fn optional_roll(
    month: &mut Month,
    written: Option<&Spanned<WrittenRolls>>,
    path: Path,
    amount: Amount,
    cause: Cause,
) -> Result<Option<i64>, Halt> {
    let mut rolls = Rolls::new(written.map_or(&NO_ROLLS, |rolls| &rolls.value), path, month.span());
    if !amount.is_rolled() {
        return Ok(Some(amount.with_sum(0)));
    }
    if !rolls.has_check() && (!month.dice.is_rolling() || month.dice.is_simulated()) {
        return Ok(None);
    }
    let throw = month.dice.check(&mut rolls, Amount::dice(amount.count, amount.sides));
    let throw = throw.map_err(|why| month.halt(why, cause, Wanted::Dice(amount), &rolls))?;
    let Given::Die(die) = throw.given else { return Ok(None) };
    let result = amount.with_sum(die);
    month.record(Happening::Dice { cause, amount, faces: vec![die], result });
    Ok(Some(result))
}

/// A natural 1 fails and a natural 20 passes; "by 5 or more" is measured on the total alone.
pub fn outcome_of(die: Option<i64>, total: i64, dc: i64) -> Outcome {
    match die {
        Some(20) => Outcome::Pass,
        _ if total <= dc - 5 => Outcome::FailBadly,
        _ if total < dc || die == Some(1) => Outcome::Fail,
        _ => Outcome::Pass,
    }
}

/// The outcome that the table played, with a warning if the total and DC would now give another.
pub(super) fn as_played(
    month: &mut Month,
    was: Option<Outcome>,
    now: Outcome,
    sum: Option<(i64, i64)>,
    span: Span,
) -> Outcome {
    let Some(was) = was.filter(|&was| was != now) else { return now };
    let verb = if now == Outcome::Partial { "partly succeed" } else { now.word() };
    let sum = sum.map(|(total, dc)| format!(" ({total} against DC {dc})")).unwrap_or_default();
    let message = format!("this check would now {verb}{sum}, but it was played as \"{was}\", which is kept");
    month.report([Diagnostic::warning(Code::OutcomeKept, span, message).hint("remove `was` to let it change")]);
    was
}

/// Objects to a partial success in rules that have none, and to choices without one.
fn check_choices(month: &mut Month, rolls: &Rolls<'_>, outcome: Outcome, span: Span) {
    if month.rules.moves.is_none() && outcome == Outcome::Partial {
        let problem = Diagnostic::error(Code::BadValue, span, "these rules have no partial success");
        month.report([problem.hint("write the die, \"pass\" or \"fail\"")]);
    }
    if let Some(choice) = rolls.choices().first().filter(|_| outcome != Outcome::Partial) {
        month.needless(choice.span, "only a partial success has choices, and this is none", "leave `choose` out");
    }
}
