//! The survey of a new site: its natural advantages, and a natural attribute.

use super::attributes;
use crate::campaign::{Settle, Survey};
use crate::dice::{Amount, Given, Path, Rolls};
use crate::kingdom::settlements::limits;
use crate::kingdom::{Cause, Settlement, lookup};
use crate::replay::edicts::affair;
use crate::replay::{Halt, Happening, Month, Subject, Wanted};
use crate::rules::Id;
use crate::source::{Code, Spanned};

const D20: Amount = Amount::dice(1, 20);
const PERCENT: Amount = Amount::dice(1, 100);
/// However high a total the file gives.
const MOST_ADVANTAGES: i64 = 10;

pub(super) fn make(month: &mut Month, entry: &Settle, path: Path) -> Result<(), Halt> {
    let Some((survey, id)) = entry.survey.as_ref().zip(lookup::find_settlement(month.kingdom, &entry.name)) else {
        return Ok(());
    };
    let (rules, town) = (&month.rules.settlements.survey, &month.kingdom.land()[id]);
    if rules.attributes.is_none() && rules.advantages.is_empty() || town.districts.len() > 1 {
        let hint = "it is for a new settlement, under `ur-attributes` or `ur-natural-advantages`";
        month.needless(month.span(), "this survey can find nothing", hint);
        return Ok(());
    }
    let mut rolls = Rolls::new(&survey.rolls, path, month.span());
    let Some(total) = check(month, survey, &mut rolls, Cause::Settlement(id))? else { return Ok(()) };
    find_advantages(month, survey, id, total);
    find_attribute(month, survey, id, total, &mut rolls)
}

/// The check's total; none if it is skipped.
fn check(month: &mut Month, survey: &Survey, rolls: &mut Rolls<'_>, cause: Cause) -> Result<Option<i64>, Halt> {
    let lacks = "the surveyor’s Knowledge (geography) modifier, with the die as `roll`; or give the check as a `total`";
    if survey.bonus.is_none() && !rolls.has_check() {
        return Err(month.need_choice(cause, rolls, "bonus", lacks));
    }
    if !rolls.has_check() && !month.dice.is_rolling() {
        let text = format!("a `roll` in the `survey` of {}: Knowledge (geography)", month.kingdom.name_of(cause));
        return Err(month.need(cause, Wanted::Dice(D20), rolls, text));
    }
    let throw = month.dice.check(rolls, D20).map_err(|why| month.halt(why, cause, Wanted::Dice(D20), rolls))?;
    match (throw.given, survey.bonus) {
        (Given::Skip, _) => Ok(None),
        (Given::Total(total), _) => Ok(Some(total)),
        (Given::Die(die), Some(bonus)) => {
            month.record(Happening::Dice { cause, amount: D20, faces: vec![die], result: die });
            Ok(Some(die + bonus))
        }
        _ => Err(month.need_choice(cause, rolls, "bonus", lacks)),
    }
}

fn find_advantages(month: &mut Month, survey: &Survey, id: Id<Settlement>, total: i64) {
    let (all, span, Some(last)) = (month.rules.clone(), month.span(), survey.advantages.last()) else { return };
    let rules = &all.settlements.survey;
    for &other in survey.advantages.iter().filter(|sought| !rules.advantages.contains(sought)) {
        let message = format!("a {} is not a natural advantage", all.features.name(other));
        month.refuse(Code::WrongTerrain, message, "`ur-natural-advantages` has them, and `domesday rules` lists them");
    }
    let Some(hex) = month.kingdom.land()[id].hex else {
        return month.needless(span, "natural advantages belong to a hex, and this site has none", "give it a `hex`");
    };
    let found = (total / rules.advantage_per.max(1)).clamp(0, MOST_ADVANTAGES) as usize;
    for &feature in survey.advantages.iter().chain(std::iter::repeat(last)).take(found) {
        month.kingdom.land_mut()[hex].has.push(Spanned { value: feature, span });
        let subject = Subject { place: Some(Cause::Settlement(id)), ..Subject::default() };
        affair::tell(month, &subject.with(all.features.name(feature)), "advantage_found");
    }
}

/// The total is the percentage chance of one.
fn find_attribute(
    month: &mut Month,
    survey: &Survey,
    id: Id<Settlement>,
    total: i64,
    rolls: &mut Rolls<'_>,
) -> Result<(), Halt> {
    let (all, span, cause) = (month.rules.clone(), month.span(), Cause::Settlement(id));
    let has_room = limits::check_attribute_room(month.kingdom, &month.kingdom.land()[id], span).is_none();
    let Some(table) = all.settlements.survey.attributes.filter(|_| has_room) else { return Ok(()) };
    if month.roll(rolls, PERCENT, cause)? > total {
        return Ok(());
    }
    let most = total / all.settlements.survey.shift_per;
    if survey.shift.abs() > most {
        month.refuse(Code::Blocked, format!("a check of {total} can move the roll by {most} at most"), "lower `shift`");
    }
    let kind = all.attribute_tables[table].at((month.roll(rolls, PERCENT, cause)? + survey.shift).clamp(1, 100));
    let suits = |&kind: &Id<_>| limits::check_attribute(month.kingdom, &month.kingdom.land()[id], kind, span).is_none();
    kind.filter(suits).into_iter().for_each(|kind| attributes::hold(month, id, kind, None, None));
    Ok(())
}
