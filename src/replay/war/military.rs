//! The armies' business after the improvements, in its order, and the simpler orders.

use super::{aftermath, armies, captives, marches, recruit, reshape};
use crate::campaign::{ArmyEntry, Deploy, Disband, Garrison, NewOrders, Rest};
use crate::dice::{Path, Rolls};
use crate::kingdom::war::{forces, muster};
use crate::kingdom::{Army, Cause, lookup};
use crate::replay::money::bill::{self, Charge};
use crate::replay::{Deed, Halt, Month};
use crate::rules::{Id, Stat};

/// The opening's armies, and those that simply appear in a turn.
pub fn muster(month: &mut Month, entries: &[ArmyEntry]) {
    for entry in entries {
        month.action(&entry.terms.notes, |month| {
            let Some(id) = armies::read(month, entry).and_then(|army| armies::enlist(month, army)) else { return };
            armies::record(month, id, Deed::Mustered);
            month.pay_if_priced(&entry.terms, Cause::Army(id));
        });
    }
}

pub fn play(month: &mut Month) {
    let business = &month.turn.military;
    for entry in &business.disband {
        armies::with(month, &entry.army, &entry.notes, |month, id| disband(month, id, entry));
    }
    muster(month, &business.muster);
    recruit::raise_all(month, &business.recruit);
    reshape::apply_all(month, business);
    for entry in &business.equip {
        armies::with(month, &entry.army, &entry.terms.notes, |month, id| recruit::equip(month, id, entry));
    }
    for entry in &business.orders {
        armies::with(month, &entry.army, &entry.notes, |month, id| new_orders(month, id, entry));
    }
    for entry in &business.deploy {
        armies::with(month, &entry.army, &entry.notes, |month, id| deploy(month, id, entry));
    }
    for (index, entry) in business.rest.iter().enumerate() {
        let rolls = Rolls::new(&entry.rolls, Path::new("rest").index(index), entry.notes.span);
        armies::with(month, &entry.army, &entry.notes, |month, id| _ = rest(month, id, entry, rolls));
    }
    for (index, entry) in business.cure.iter().enumerate() {
        let rolls = Rolls::new(&entry.rolls, Path::new("cure").index(index), entry.notes.span);
        armies::with(month, &entry.army, &entry.notes, |month, id| _ = cure(month, id, entry, rolls));
    }
    // A later battle depends on how an earlier one ended.
    _ = business.battles.iter().enumerate().try_for_each(|(index, entry)| {
        month.action(&entry.notes, |month| aftermath::play_battle(month, entry, Path::new("battle").index(index)))
    });
    business.ransom.iter().for_each(|entry| month.action(&entry.terms.notes, |month| captives::ransom(month, entry)));
    for entry in &business.garrison {
        armies::with(month, &entry.army, &entry.notes, |month, id| garrison(month, id, entry));
    }
}

fn disband(month: &mut Month, id: Id<Army>, entry: &Disband) {
    let (war, army) = (&month.rules.war, month.kingdom.army(id));
    let proceeds = if entry.sell && army.is_ours() { army.worth(war) * war.pay.resale_percent / 100 } else { 0 };
    if entry.sell && proceeds == 0 {
        month.needless(month.span(), "nothing of this army can be sold", "leave `sell` out");
    }
    armies::dismiss(month, id, Deed::Disbanded);
    month.change_treasury(proceeds, Cause::Army(id));
}

fn new_orders(month: &mut Month, id: Id<Army>, entry: &NewOrders) {
    let (rules, mut problems) = (month.rules.clone(), Vec::new());
    if let Some(commander) = &entry.commander {
        let command = muster::command(month.kingdom, commander, month.kingdom.army(id).is_ours(), &mut problems);
        month.kingdom.army_mut(id).command = command.clone();
        armies::record(month, id, Deed::Commanded(command));
    }
    let army = month.kingdom.army_mut(id);
    army.orders = army.orders.updated(&entry.orders);
    army.forage = entry.forage.unwrap_or(army.forage);
    army.double_pay = entry.double_pay.unwrap_or(army.double_pay);
    army.morale = entry.morale.unwrap_or(army.morale);
    army.wounds = entry.wounds.unwrap_or(army.wounds);
    problems.extend(army.check_orders(&rules.war, &entry.orders));
    month.report(problems);
    armies::change_morale(month, id, 0);
}

fn deploy(month: &mut Month, id: Id<Army>, entry: &Deploy) {
    let hex = entry.hex.as_ref().and_then(|label| month.found(lookup::hex(month.kingdom, label)));
    marches::count_march(month, id, hex);
    month.kingdom.army_mut(id).march(hex);
    armies::record(month, id, Deed::Deployed(hex));
}

fn garrison(month: &mut Month, id: Id<Army>, entry: &Garrison) {
    let named = lookup::settlement(month.kingdom, entry.settlement.as_ref(), month.span());
    let Some(settlement) = month.found(named) else { return };
    marches::count_march(month, id, month.kingdom.land()[settlement].hex);
    // Out of the reserve and back within one month, it would meet no Upkeep while active.
    let army = month.kingdom.army(id);
    let field_pay =
        if army.sallied && army.is_ours() && !entry.active { forces::weekly_pay(month.kingdom, army) } else { 0 };
    let army = month.kingdom.army_mut(id);
    (army.active, army.garrison, army.hex) = (entry.active, Some(settlement), None);
    army.sallied &= entry.active;
    month.report(forces::check_quarters(month.kingdom, id, month.span()));
    armies::record(month, id, Deed::Garrisoned { settlement, active: entry.active });
    bill::pay(month, Charge::ArmyPay, field_pay, Cause::ArmyPay(id));
}

/// Only the checks that are written are made, at most one a day.
fn rest(month: &mut Month, id: Id<Army>, entry: &Rest, mut rolls: Rolls<'_>) -> Result<(), Halt> {
    marches::count_rest(month, id, entry.days);
    let mut doses = entry.days;
    for _ in 0..entry.days.min(entry.rolls.checks.len() as i64) {
        doses += i64::from(armies::check(month, id, &mut rolls, Stat::Loyalty, 0)?);
    }
    let dose = month.kingdom.army(id).acr(&month.rules.war).whole().max(1);
    let army = month.kingdom.army_mut(id);
    let healed = army.wounds.min(army.recovery(&month.rules.war, entry.days).saturating_add(doses * dose));
    army.wounds -= healed;
    armies::record(month, id, Deed::Rested { days: entry.days, healed });
    Ok(())
}

fn cure(month: &mut Month, id: Id<Army>, entry: &Rest, mut rolls: Rolls<'_>) -> Result<(), Halt> {
    if !month.kingdom.army(id).diseased {
        month.needless(entry.army.span, "this army is not diseased", "leave it out of `cure`");
    } else if armies::check(month, id, &mut rolls, Stat::Stability, -entry.days)? {
        month.kingdom.army_mut(id).diseased = false;
        armies::record(month, id, Deed::Cured);
    }
    Ok(())
}
