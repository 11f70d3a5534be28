//! What the outcome of a special edict does to the kingdom and to a foreign realm.

use super::affair;
use super::context::EdictContext;
use crate::campaign::Balance;
use crate::kingdom::{Category, Cause, Realm, Scope, Until};
use crate::replay::{Affair, Halt, Happening, Month, Subject};
use crate::rules::abroad::{Attitude, Relation};
use crate::rules::edicts::Consequence;
use crate::rules::{Changed, Figures, Id, Stat};

/// Adds figures until the end of turn `last`, or for good. Fame and Infamy are left out of rules without them.
pub fn grant(
    month: &mut Month,
    figures: impl Iterator<Item = (Stat, i64)>,
    scope: Scope,
    last: Option<i64>,
    source: Cause,
) {
    let figures: Figures = figures.filter(|&(stat, _)| month.rules.counts(Changed::Figure(stat))).collect();
    let category = if matches!(source, Cause::Realm(..)) { Category::Realms } else { Category::Edicts };
    month.add_modifier(&figures, scope, last.map_or(Until::Never, Until::EndOf), category, source);
}

/// Applies a consequence `times` over, with one roll for all.
pub fn apply(month: &mut Month, context: &mut EdictContext<'_>, what: &Consequence, times: i64) -> Result<(), Halt> {
    if let Some(told) = &what.told {
        month.record(Happening::Affair(Affair::Told(told.clone(), Box::new(context.subject.clone()))));
    }
    let (cause, mut figures) = (context.cause, Vec::new());
    for &(changed, amount) in &what.changes.0 {
        if !month.rules.counts(changed) {
            continue;
        }
        let amount = month.roll(&mut context.rolls, amount, cause)? * times;
        match changed {
            Changed::Treasury => month.change_treasury(amount, cause),
            Changed::Unrest => month.change_unrest(amount, cause),
            Changed::Figure(stat) => figures.push((stat, amount)),
        }
    }
    let months = what.months.map(|months| month.roll(&mut context.rolls, months, cause)).transpose()?;
    grant(month, figures.into_iter(), Scope::Kingdom, months.map(|months| month.kingdom.turn + months - 1), cause);
    let Some(id) = context.subject.realm else { return Ok(()) };
    shift_attitude(month, &context.subject, what.attitude * times, what.attitude_months);
    if let Some(relation) = what.relation.filter(|&left| left < month.kingdom.realm(id).relation) {
        set_relation(month, id, relation);
    }
    let realm = month.kingdom.realm(id);
    let is_hostile = realm.attitude_in(month.kingdom.turn) == Attitude::Hostile;
    if !realm.at_war && (what.war || what.war_if_hostile && is_hostile) {
        month.kingdom.realm_mut(id).at_war = true;
        affair::tell(month, &context.subject, "war_began");
    }
    Ok(())
}

pub fn shift_attitude(month: &mut Month, subject: &Subject, steps: i64, months: Option<i64>) {
    let (Some(id), turn) = (subject.realm.filter(|_| steps != 0), month.kingdom.turn) else { return };
    let realm = month.kingdom.realm_mut(id);
    let before = realm.attitude_in(turn);
    realm.grudges.retain(|&(_, end)| turn < end);
    match months {
        Some(months) => realm.grudges.push((steps, turn + months)),
        None => realm.attitude = realm.attitude.shifted(steps),
    }
    let now = realm.attitude_in(turn);
    if now != before {
        affair::tell(month, &subject.with(now.word()), if now > before { "attitude_rose" } else { "attitude_fell" });
    }
}

/// An agreement that ends takes its terms, or its building, with it.
pub fn set_relation(month: &mut Month, id: Id<Realm>, relation: Relation) {
    let agreed = affair::origin(month);
    let realm = month.kingdom.realm_mut(id);
    (realm.relation, realm.agreed) = (relation, agreed);
    realm.embassy.take_if(|_| relation == Relation::None);
    for (balance, needed) in [(&mut realm.treaty, Relation::Treaty), (&mut realm.alliance, Relation::Alliance)] {
        if relation < needed {
            *balance = Balance::default();
        }
    }
}
