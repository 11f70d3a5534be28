//! Raising and equipping armies.

use super::armies;
use super::deed::Deed;
use crate::campaign::{Equip, PriceOverride, Recruit};
use crate::dice::{Path, Rolls};
use crate::kingdom::war::{forces, manpower};
use crate::kingdom::{Army, Cause, Depot, Levy, Rule, allowance, lookup};
use crate::replay::edicts::issuing;
use crate::replay::{Check, Halt, Month, violations};
use crate::rules::war::{Rated, Resource};
use crate::rules::{Building, Id, Stat};
use crate::source::{Code, Diagnostic, Spanned};

/// How many armies this month's Recruitment Edict has tried to raise, and has raised.
#[derive(Default)]
struct Tally {
    tried: i64,
    raised: i64,
}

pub(super) fn raise_all(month: &mut Month, entries: &[Recruit]) {
    let mut tally = Tally::default();
    for (index, entry) in entries.iter().enumerate() {
        let rolls = Rolls::new(&entry.rolls, Path::new("recruit").index(index), entry.army.terms.notes.span);
        if month.action(&entry.army.terms.notes, |month| raise_army(month, entry, rolls, &mut tally)).is_err() {
            month.kingdom.unread_armies.push(entry.army.name.value.clone());
        }
    }
}

fn raise_army(month: &mut Month, entry: &Recruit, mut rolls: Rolls<'_>, tally: &mut Tally) -> Result<(), Halt> {
    let (rules, span) = (month.rules.clone(), month.span());
    let mut army = armies::read(month, &entry.army).ok_or(Halt)?;
    if !army.is_ours() {
        let problem = Diagnostic::error(Code::BadValue, span, "the kingdom can only recruit its own armies");
        return month.found(Err(problem.hint("list another realm's army under `muster`"))).ok_or(Halt);
    }
    let depot = depot_of(month, entry, &army)?;
    let edict = rules.war.recruiting.edict.as_ref().filter(|_| entry.edict && !army.mercenary);
    month.report(manpower::check_recruit(month.kingdom, &army, depot, edict.is_some(), span));
    if edict.is_some() {
        issuing::count_recruitment(month, span);
        let dc = month.kingdom.total(Stat::ControlDc) + tally.tried * edict.map_or(0, |edict| edict.dc_step);
        tally.tried += 1;
        let test = Check {
            dc: Some(dc),
            bonus: issuing::haste(month),
            ..Check::new(Cause::Rule(Rule::Recruitment), Stat::Loyalty)
        };
        if month.check(&mut rolls, test)?.failed() {
            return Ok(());
        }
    } else {
        use_monthly_limit(month);
    }
    press_if_short(month, &mut army);
    train(month, &mut army, entry, depot);
    let price = price_of_raising(month, &army, entry);
    let conscripts = army.conscripts;
    let id = armies::enlist(month, army).ok_or(Halt)?;
    armies::record(month, id, Deed::Recruited { conscripts });
    let price = month.price(&entry.army.terms, Some(price));
    month.change_treasury(-price, Cause::Army(id));
    if let Some(edict) = edict {
        month.change_unrest(if tally.raised > 0 { edict.unrest } else { 0 }, Cause::Army(id));
        tally.raised += 1;
    }
    Ok(())
}

/// The settlement that `in` names; else the army's garrison or hex; else the only settlement.
fn depot_of(month: &mut Month, entry: &Recruit, army: &Army) -> Result<Option<Depot>, Halt> {
    let named = lookup::settlement(month.kingdom, entry.settlement.as_ref(), month.span());
    if entry.settlement.is_some() {
        return month.found(named).map(|id| Some(Depot::Settlement(id))).ok_or(Halt);
    }
    Ok(army.garrison.map(Depot::Settlement).or(army.hex.map(Depot::Hex)).or(named.ok().map(Depot::Settlement)))
}

fn use_monthly_limit(month: &mut Month) {
    let (Some(limit), span) = (month.rules.war.recruiting.limit.clone(), month.span()) else { return };
    let problem = allowance::check_limit(month.kingdom, &limit, span);
    month
        .report(problem.map(|p| p.hint(format!("raising, equipping or reinforcing an army counts among the {limit}"))));
    month.kingdom.allowance.spend(&limit, span);
}

/// Soldiers beyond the kingdom's manpower are conscripts, unless the GM waives that.
fn press_if_short(month: &mut Month, army: &mut Army) {
    let rules = month.rules.clone();
    let shortfall =
        manpower::shortfall(month.kingdom, army).filter(|_| manpower::levy_of(month.kingdom, army) != Levy::Elites);
    let (Some((needed, left)), Some(manpower)) = (shortfall, &rules.war.manpower) else { return };
    let message = format!("{} needs {needed} people and {left} are left, so they are conscripts", army.name);
    let hint = "raise a smaller army, or add `allow = [\"manpower\"]` to keep it as written";
    if violations::is_enforced(month, Diagnostic::warning(Code::Manpower, month.span(), message).hint(hint)) {
        army.abilities.clear();
        army.add(&rules.war, &manpower.conscripts);
        army.conscripts = true;
    }
}

/// What the place of raising adds, and whether the army may know its tactics.
fn train(month: &mut Month, army: &mut Army, entry: &Recruit, depot: Option<Depot>) {
    let rules = month.rules.clone();
    let has = |wanted: &[Id<Building>]| matches!(depot, Some(Depot::Settlement(id)) if month.kingdom.land()[id].count(wanted, &rules) > 0);
    let recruiting = &rules.war.recruiting;
    army.spare_tactics += i64::from(has(&recruiting.tactic_from));
    if has(&recruiting.morale_from) && entry.army.morale.is_none() {
        army.change_morale(&rules.war, recruiting.morale);
    }
    if let Some(&last) = entry.army.troops.tactics.last().filter(|_| army.room_for_tactics(&rules.war) < 0) {
        month.report([army.too_many_tactics(&rules.war, last.span)]);
    }
}

/// A sample's own resources are paid for, but need no building.
fn price_of_raising(month: &mut Month, army: &Army, entry: &Recruit) -> i64 {
    let rules = month.rules.clone();
    let (war, added) = (&rules.war, &entry.army.troops.resources);
    for resource in added {
        month.report(forces::check_resource(month.kingdom, resource, resource.span));
    }
    match army.like.and_then(|like| war.armies[like].cost) {
        Some(cost) => {
            war.sizes[army.size].resources.times(cost) + added.iter().map(|one| army.price(war, one)).sum::<i64>()
        }
        None => army.worth(war),
    }
}

/// Takes the price and the month's allowance for work on one of the kingdom's own armies.
pub(super) fn charge(month: &mut Month, id: Id<Army>, terms: &PriceOverride, listed: i64) {
    let is_ours = month.kingdom.army(id).is_ours();
    if is_ours {
        month.report(allowance::check_order(month.kingdom, month.span()));
        use_monthly_limit(month);
    }
    let price = month.price(terms, Some(if is_ours { listed } else { 0 }));
    month.change_treasury(-price, Cause::Army(id));
}

pub(super) fn equip(month: &mut Month, id: Id<Army>, entry: &Equip) {
    let rules = month.rules.clone();
    let war = &rules.war;
    let from = entry.from.as_ref().and_then(|name| armies::named(month, name)).filter(|&donor| donor != id);
    let mut price = 0;
    for resource in &entry.resources {
        let army = month.kingdom.army(id);
        price += army.price(war, resource);
        let is_like = |had: &Rated<Resource>| had.id == resource.id && had.number() >= resource.number();
        let is_better = |had: &Rated<Resource>| war.resources[had.id].replaces.contains(&resource.id);
        if !war.resources[resource.id].engines && army.resources.iter().any(|had| is_like(had) || is_better(had)) {
            let message = format!("{} is already as well equipped", army.name);
            month.report([Diagnostic::error(Code::ArmyLimit, resource.span, message).hint("leave this one out")]);
            continue;
        }
        match from {
            Some(donor) => hand_over(month, donor, id, resource),
            None if army.is_ours() => month.report(forces::check_resource(month.kingdom, resource, resource.span)),
            None => {}
        }
        month.kingdom.army_mut(id).equip(war, resource);
    }
    armies::record(
        month,
        id,
        Deed::Equipped { resources: entry.resources.iter().map(|one| one.value.clone()).collect(), from },
    );
    match from {
        Some(donor) => {
            month.pay_if_priced(&entry.terms, Cause::Army(id));
            armies::change_morale(month, donor, war.morale.upheaval);
        }
        None => charge(month, id, &entry.terms, price),
    }
}

fn hand_over(month: &mut Month, donor: Id<Army>, to: Id<Army>, resource: &Spanned<Rated<Resource>>) {
    let rules = month.rules.clone();
    let (kind, name) = (&rules.war.resources[resource.id], rules.war.resources.name(resource.id));
    let (giver, taker) = (month.kingdom.army(donor), month.kingdom.army(to));
    let fault = if !giver.resources.iter().any(|had| had.id == resource.id && had.number() >= resource.number()) {
        Some(format!("{} has no {} to give", giver.name, resource.label(&rules.war.resources)))
    } else {
        (kind.scales && giver.size.index() < taker.size.index())
            .then(|| format!("the {name} of {} cannot equip a larger army", giver.name))
    };
    month.report(
        fault.map(|fault| Diagnostic::error(Code::ArmyLimit, resource.span, fault).hint("leave `from` out to buy it")),
    );
    month.kingdom.army_mut(donor).lose(resource.id, if kind.engines { resource.number() } else { i64::MAX });
}
