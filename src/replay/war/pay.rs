//! Armies in Upkeep: pay, recovery in reserve, and rallying.

use super::armies;
use super::deed::Deed;
use crate::dice::{Path, Rolls};
use crate::kingdom::war::forces;
use crate::kingdom::{Army, Cause, Kingdom, lookup};
use crate::replay::Month;
use crate::replay::money::bill::{self, Charge};
use crate::rules::{Id, Stat};
use crate::source::own_name;

pub fn keep_armies(month: &mut Month) {
    let business = &month.turn.military;
    let withheld: Vec<Id<Army>> = business.unpaid.iter().filter_map(|name| armies::named(month, name)).collect();
    let ours: Vec<Id<Army>> = month.kingdom.own_armies().map(|(id, _)| id).collect();
    month.at(month.span(), |month| {
        month.hide_if(month.turn.notes.hidden && !withheld.is_empty());
        pay_armies(month, &ours, &withheld);
    });
    for id in month.kingdom.all_armies().map(|(id, _)| id).collect::<Vec<_>>() {
        month.at(month.kingdom.army(id).span(), |month| pass_the_month(month, id));
    }
}

pub fn rally(month: &mut Month) {
    for (index, entry) in month.turn.military.rally.iter().enumerate() {
        if has_left_routed(month.kingdom, &entry.army) {
            continue;
        }
        let mut rolls = Rolls::new(&entry.rolls, Path::new("rally").index(index), entry.notes.span);
        armies::with(month, &entry.army, &entry.notes, |month, id| {
            if !month.kingdom.army(id).routed {
                month.needless(entry.army.span, "this army is not routed", "leave it out of `rally`");
            } else if armies::check(month, id, &mut rolls, Stat::Loyalty, 0).unwrap_or(false) {
                month.kingdom.army_mut(id).routed = false;
                armies::record(month, id, Deed::Rallied);
            }
        });
    }
}

/// An army may desert at this month's pay, after its rally was written.
fn has_left_routed(kingdom: &Kingdom, name: &str) -> bool {
    lookup::find_army(kingdom, name).is_none()
        && kingdom.armies.iter().any(|army| army.routed && own_name(&army.name) == own_name(name))
}

/// Week by week, in the order of the list, for as long as the Treasury lasts. The ledger gets one line an army.
fn pay_armies(month: &mut Month, armies: &[Id<Army>], withheld: &[Id<Army>]) {
    let (rules, mut funds) = (month.rules.clone(), month.kingdom.treasury);
    let pay = &rules.war.pay;
    let mut accounts = vec![(0, 0); armies.len()];
    for week in 0..pay.weeks.max(pay.reserve_weeks) {
        for (&id, (paid, missed)) in armies.iter().zip(&mut accounts) {
            let army = month.kingdom.army(id);
            if week >= forces::paid_weeks(month.kingdom, army) || has_had_enough(month, army, *missed) {
                continue;
            }
            let due = forces::weekly_pay(month.kingdom, army);
            let owed = due + army.arrears;
            // Paying the week but not the arrears still keeps the debt from growing.
            let payment = [owed, due].into_iter().find(|&sum| sum <= funds.max(0) && !withheld.contains(&id));
            funds -= payment.unwrap_or(0);
            *paid += payment.unwrap_or(0);
            *missed += i64::from(payment.is_none());
            if pay.arrears {
                month.kingdom.army_mut(id).arrears = owed - payment.unwrap_or(0);
            }
        }
    }
    for (&id, (paid, missed)) in armies.iter().zip(accounts) {
        month.at(month.kingdom.army(id).span(), |month| {
            bill::pay(month, Charge::ArmyPay, paid, Cause::ArmyPay(id));
            if missed > 0 {
                armies::record(month, id, Deed::Unpaid { weeks: missed });
                if has_had_enough(month, month.kingdom.army(id), missed) {
                    armies::dismiss(month, id, Deed::Deserted);
                }
                armies::change_morale(month, id, if pay.arrears { 0 } else { missed * rules.war.morale.unpaid });
            }
        });
    }
}

/// Whether so many missed weeks make it leave.
fn has_had_enough(month: &Month, army: &Army, missed: i64) -> bool {
    let war = &month.rules.war;
    let morale = if war.pay.arrears { army.spirits(war) } else { army.morale + missed * war.morale.unpaid };
    missed > 0 && (morale <= war.morale.disbands_at || army.like.is_some_and(|like| war.armies[like].leaves_unpaid))
}

fn pass_the_month(month: &mut Month, id: Id<Army>) {
    let army = month.kingdom.army(id);
    let neglect = month.rules.war.morale.leaderless * forces::paid_weeks(month.kingdom, army);
    let is_neglected = army.is_ours() && army.is_leaderless(&month.rules.war) && !army.double_pay;
    let army = month.kingdom.army_mut(id);
    army.routed &= army.is_ours();
    army.sallied = false;
    let days = 7 * month.rules.war.pay.weeks;
    let healed = if army.active { army.recovery(&month.rules.war, days).min(army.wounds) } else { army.wounds };
    army.wounds -= healed;
    if healed > 0 && army.wounds == 0 {
        armies::record(month, id, Deed::Recovered);
    }
    if is_neglected {
        armies::record(month, id, Deed::Leaderless);
        armies::change_morale(month, id, neglect);
    }
}
