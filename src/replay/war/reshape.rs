//! Splitting, combining, reforming, expanding and reinforcing armies.

use super::deed::Deed;
use super::{armies, recruit};
use crate::campaign::{Combine, Military, Notes, PriceOverride, Split};
use crate::kingdom::war::{forces, manpower, muster};
use crate::kingdom::{Army, Command};
use crate::replay::Month;
use crate::rules::Id;
use crate::source::{Code, Diagnostic};

pub(super) fn apply_all(month: &mut Month, business: &Military) {
    for entry in &business.split {
        armies::with(month, &entry.army, &entry.notes, |month, id| split(month, id, entry));
    }
    for entry in &business.combine {
        armies::with(month, &entry.army, &entry.notes, |month, id| combine(month, id, entry));
    }
    for entry in &business.reform {
        armies::with(month, &entry.army, &entry.terms.notes, reform);
    }
    for entry in &business.expand {
        armies::with(month, &entry.army, &entry.terms.notes, |month, id| expand(month, id, &entry.terms));
    }
    for entry in &business.reinforce {
        armies::with(month, &entry.army, &entry.terms.notes, |month, id| {
            month.kingdom.army_mut(id).wounds = 0;
            armies::record(month, id, Deed::Recovered);
            recruit::charge(month, id, &entry.terms, 0);
        });
    }
}

/// Its hit points left and in full.
fn health(month: &Month, id: Id<Army>) -> (i64, i64) {
    let (war, army) = (&month.rules.war, month.kingdom.army(id));
    (army.hp_left(war), army.strength(war).hp)
}

/// Moves it along the table of sizes, and leaves it `share` of its new hit points.
fn resize(month: &mut Month, id: Id<Army>, steps: isize, share: (i64, i64)) -> Option<()> {
    let rules = month.rules.clone();
    let army = month.kingdom.army_mut(id);
    let Some(size) = rules.war.resized(army.size, steps) else {
        let message = format!("no army is {} than {}", if steps < 0 { "smaller" } else { "larger" }, army.name);
        month.refuse(Code::ArmyLimit, message, "leave this out");
        return None;
    };
    army.size = size;
    let full = army.strength(&rules.war).hp;
    army.wounds = full - (full * share.0 / share.1).max(1);
    month.report(month.kingdom.army(id).check_size(&rules.war, month.span()));
    Some(())
}

/// Siege engines are shared out, since they are counted and not issued to each soldier.
fn split(month: &mut Month, id: Id<Army>, entry: &Split) {
    let rules = month.rules.clone();
    month.report(muster::check_name(month.kingdom, &entry.into));
    if resize(month, id, -1, health(month, id)).is_none() {
        return;
    }
    let mut half = month.kingdom.army(id).clone();
    (half.name, half.command, half.arrears) = (entry.into.value.clone(), Command::Ordinary, 0);
    half.origin = month.kingdom.origin(&Notes { hidden: month.notes.hidden, ..entry.notes.clone() });
    for engines in half.resources.clone().iter().filter(|resource| rules.war.resources[resource.id].engines) {
        let given = engines.number() / 2;
        half.lose(engines.id, engines.number() - given);
        month.kingdom.army_mut(id).lose(engines.id, given);
    }
    let Some(half) = armies::enlist(month, half) else { return };
    armies::record(month, id, Deed::Split(half));
    [id, half].into_iter().for_each(|army| armies::change_morale(month, army, rules.war.morale.upheaval));
}

fn combine(month: &mut Month, id: Id<Army>, entry: &Combine) {
    let rules = month.rules.clone();
    let Some(other) = armies::named(month, &entry.with) else { return };
    let (host, guest) = (month.kingdom.army(id), month.kingdom.army(other).clone());
    let kind = |army: &Army| (army.size, army.cr, army.hit_die, army.class, army.owner.clone());
    if other == id {
        return month.refuse(
            Code::ArmyLimit,
            format!("{} cannot be combined with itself", guest.name),
            "name another army in `with`",
        );
    }
    if kind(host) != kind(&guest) {
        let message = format!("{} and {} are not alike", host.name, guest.name);
        month.refuse(Code::ArmyLimit, message, "only armies of one owner, size and kind of soldier can be combined");
    }
    let ((left, full), (guest_left, guest_full)) = (health(month, id), health(month, other));
    let army = month.kingdom.army_mut(id);
    let is_engines = |resource| rules.war.resources[resource].engines;
    army.tactics.retain(|tactic| guest.tactics.contains(tactic));
    army.resources.retain(|had| is_engines(had.id) || guest.resources.iter().any(|too| too.id == had.id));
    guest.resources.iter().filter(|had| is_engines(had.id)).for_each(|engines| army.equip(&rules.war, engines));
    army.morale = (army.morale + guest.morale).div_euclid(2);
    army.arrears += guest.arrears;
    army.diseased |= guest.diseased;
    army.orders.tactic.take_if(|tactic| !army.tactics.contains(tactic));
    resize(month, id, 1, (left * guest_full + guest_left * full, 2 * full * guest_full));
    armies::dismiss(month, other, Deed::Joined(id));
    month.report(forces::check_quarters(month.kingdom, id, month.span()).filter(Diagnostic::is_error));
}

/// The new soldiers need resources like the old, and there must be people to be had.
fn expand(month: &mut Month, id: Id<Army>, terms: &PriceOverride) {
    let rules = month.rules.clone();
    let before = month.kingdom.army(id).worth(&rules.war);
    if resize(month, id, 1, health(month, id)).is_none() {
        return;
    }
    month.report(manpower::check_expansion(month.kingdom, id, month.span()));
    month.report(forces::check_quarters(month.kingdom, id, month.span()).filter(Diagnostic::is_error));
    armies::record(month, id, Deed::Expanded(month.kingdom.army(id).size));
    recruit::charge(month, id, terms, month.kingdom.army(id).worth(&rules.war) - before);
}

fn reform(month: &mut Month, id: Id<Army>) {
    let (left, full) = health(month, id);
    if left * 2 > full {
        let message = format!("{} has {left} of its {full} hit points", month.kingdom.army(id).name);
        month.refuse(Code::ArmyLimit, message, "only an army at half its hit points or fewer can be reformed");
    }
    if resize(month, id, -1, (1, 1)).is_some() {
        armies::record(month, id, Deed::Reformed(month.kingdom.army(id).size));
        armies::change_morale(month, id, month.rules.war.morale.upheaval);
    }
}
