//! The checks that special edicts call for.

use super::context::EdictContext;
use crate::dice::{Amount, Given, Missing, Outcome};
use crate::replay::{Affair, Check, Checked, Halt, Happening, Month, Wanted, checks};
use crate::rules::Stat;

/// A character's check to be made.
#[derive(Clone, Copy)]
pub struct SkillCheck {
    pub skill: &'static str,
    /// The key that gives the modifier, and the modifier if it is given.
    pub modifier: (&'static str, Option<i64>),
    pub dc: i64,
}

/// How an edict's three checks went.
pub struct ThreeChecks {
    pub passed: usize,
    /// How many were natural 1s.
    pub ones: usize,
    /// With a check skipped, the edict has no outcome.
    pub skipped: bool,
}

impl ThreeChecks {
    pub fn of(results: &[Checked]) -> Self {
        Self {
            passed: results.iter().filter(|tested| tested.passed()).count(),
            ones: results.iter().filter(|tested| tested.die == Some(1)).count(),
            skipped: results.iter().any(|tested| tested.outcome.is_none()),
        }
    }
}

pub fn loyalty(month: &mut Month, context: &mut EdictContext<'_>, dc: Option<i64>) -> Result<Checked, Halt> {
    month.check(&mut context.rolls, Check { dc, bonus: context.bonus, ..Check::new(context.cause, Stat::Loyalty) })
}

/// An Economy, a Loyalty and a Stability check. Every missing one is noted before the first halts the edict.
pub fn all_three(month: &mut Month, context: &mut EdictContext<'_>, dc: Option<i64>) -> Result<ThreeChecks, Halt> {
    let goodwill = context.subject.realm.map_or(0, |id| month.kingdom.realm(id).goodwill_in(month.kingdom.turn).checks);
    let bonus = context.bonus + goodwill;
    let results = Stat::CHECKS
        .map(|stat| month.check(&mut context.rolls, Check { dc, bonus, ..Check::new(context.cause, stat) }));
    Ok(ThreeChecks::of(&results.into_iter().collect::<Result<Vec<_>, Halt>>()?))
}

/// The outcome, and the margin where the total is known. Unlike a kingdom check, it has no natural 1 or 20.
pub fn skill(month: &mut Month, context: &mut EdictContext<'_>, test: &SkillCheck) -> Result<(Outcome, i64), Halt> {
    with_own_modifier(month, context, test, false).map(|(outcome, margin, _)| (outcome, margin))
}

/// Another realm's kingdom check.
pub fn foreign(month: &mut Month, context: &mut EdictContext<'_>, test: &SkillCheck) -> Result<Checked, Halt> {
    with_own_modifier(month, context, test, true).map(|(_, _, checked)| checked)
}

fn with_own_modifier(
    month: &mut Month,
    context: &mut EdictContext<'_>,
    test: &SkillCheck,
    has_naturals: bool,
) -> Result<(Outcome, i64, Checked), Halt> {
    let (SkillCheck { skill, modifier: (key, modifier), dc }, d20) = (*test, Amount::dice(1, 20));
    let unknown = format!("the {skill} modifier, for a check against DC {dc}; or give the check as a total");
    if modifier.is_none() && !context.rolls.has_check() {
        return Err(month.need_choice(context.cause, &context.rolls, key, &unknown));
    }
    let throw = month.dice.check(&mut context.rolls, d20).map_err(|why| match why {
        Missing::Unrolled => {
            let (name, modifier) = (month.kingdom.name_of(context.cause), modifier.unwrap_or(0));
            let text = format!("a `roll` for {name}: {skill} {modifier:+} against DC {dc}");
            month.need(context.cause, Wanted::Dice(d20), &context.rolls, text)
        }
        impossible => month.halt(impossible, context.cause, Wanted::Dice(d20), &context.rolls),
    })?;
    let (die, total) = match (throw.given, modifier) {
        (Given::Die(die), Some(modifier)) => (Some(die), Some(die + modifier)),
        (Given::Die(_), None) => return Err(month.need_choice(context.cause, &context.rolls, key, &unknown)),
        (Given::Total(total), _) => (None, Some(total)),
        (Given::Outcome(_) | Given::Skip, _) => (None, None),
    };
    let margin = total.map_or(0, |total| total - dc);
    let outcome = match (throw.given, margin) {
        (Given::Outcome(outcome), _) => outcome,
        (Given::Die(_), _) if has_naturals => checks::outcome_of(die, dc + margin, dc),
        (_, 0..) => Outcome::Pass,
        (_, ..=-5) => Outcome::FailBadly,
        _ => Outcome::Fail,
    };
    month.dice.came_out(throw, outcome);
    let outcome = checks::as_played(month, throw.was, outcome, total.map(|total| (total, dc)), throw.span);
    let check = Affair::SkillCheck { cause: context.cause, skill, die, total, dc, outcome };
    month.at(throw.span, |month| month.record(Happening::Affair(check)));
    let checked = Checked { outcome: (throw.given != Given::Skip).then_some(outcome), die, total };
    Ok((outcome, if outcome == Outcome::Pass { margin.max(0) } else { margin.min(0) }, checked))
}
