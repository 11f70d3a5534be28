//! What every rule about armies needs: finding one, its checks, its Morale, and logging what it did.

use crate::campaign::{ArmyEntry, Notes};
use crate::dice::Rolls;
use crate::kingdom::war::{forces, muster};
use crate::kingdom::{Army, Cause, lookup};
use crate::replay::{Check, Deed, Halt, Happening, Month};
use crate::rules::{Id, Stat};
use crate::source::{Code, Diagnostic, Text};

/// Every army that a campaign ever had keeps its place.
const MOST_ARMIES_EVER: usize = 2000;

pub(super) fn read(month: &mut Month, entry: &ArmyEntry) -> Option<Army> {
    let mut problems = Vec::new();
    let army = muster::army(month.kingdom, entry, &mut problems);
    month.report(problems);
    if army.is_none() {
        month.kingdom.unread_armies.push(entry.name.value.clone());
    }
    army
}

pub(super) fn enlist(month: &mut Month, army: Army) -> Option<Id<Army>> {
    if month.kingdom.armies.len() >= MOST_ARMIES_EVER {
        let message = format!("the limit is {MOST_ARMIES_EVER} armies in one campaign");
        return month.found(Err(Diagnostic::error(Code::BadValue, month.span(), message)));
    }
    let id = month.kingdom.add_army(army);
    month.report(forces::check_quarters(month.kingdom, id, month.span()));
    Some(id)
}

/// An army whose entry could not be read has been reported already.
pub(super) fn named(month: &mut Month, name: &Text) -> Option<Id<Army>> {
    let found = lookup::army(month.kingdom, name);
    let is_unread = month.kingdom.unread_armies.iter().any(|unread| unread.eq_ignore_ascii_case(name));
    if found.is_err() && is_unread { None } else { month.found(found) }
}

pub(super) fn with(month: &mut Month, name: &Text, notes: &Notes, take: impl FnOnce(&mut Month, Id<Army>)) {
    let Some(id) = named(month, name) else { return };
    let hidden = notes.hidden || month.kingdom.army(id).origin.is_hidden();
    month.action(&Notes { hidden, ..notes.clone() }, |month| take(month, id));
}

pub fn record(month: &mut Month, army: Id<Army>, deed: Deed) {
    use Deed::{CommanderCaptured, CommanderEscaped, CommanderKilled, CommanderLearned};
    let hidden = matches!(deed, CommanderLearned(_) | CommanderKilled | CommanderCaptured { .. } | CommanderEscaped)
        && month.kingdom.army(army).officer().is_some_and(|officer| officer.origin.is_hidden());
    month.at(month.span(), |month| {
        month.hide_if(hidden);
        month.record(Happening::Army(army, deed));
    });
}

pub(super) fn dismiss(month: &mut Month, id: Id<Army>, how: Deed) {
    month.kingdom.army_mut(id).gone = true;
    record(month, id, how);
}

pub fn change_morale(month: &mut Month, id: Id<Army>, change: i64) {
    let rules = month.rules.clone();
    let army = month.kingdom.army_mut(id);
    army.change_morale(&rules.war, change);
    if !army.gone && army.spirits(&rules.war) <= rules.war.morale.disbands_at {
        dismiss(month, id, Deed::Deserted);
    }
}

/// Only the kingdom's own armies take its checks; another realm's pass them.
pub(super) fn check(
    month: &mut Month,
    id: Id<Army>,
    rolls: &mut Rolls<'_>,
    stat: Stat,
    bonus: i64,
) -> Result<bool, Halt> {
    if !month.kingdom.army(id).is_ours() {
        return Ok(true);
    }
    Ok(month.check(rolls, Check { bonus, ..Check::new(Cause::Army(id), stat) })?.passed())
}
