//! Armies in Upkeep: pay, recovery in reserve, and rallying.

use super::Deed;
use crate::dice::{Cup, Path};
use crate::kingdom::{Army, Source};
use crate::replay::Month;
use crate::rules::{Id, Stat};

impl Month<'_> {
    pub(in crate::replay) fn keep_armies(&mut self) {
        let business = &self.turn.military;
        let withheld: Vec<Id<Army>> = business.unpaid.iter().filter_map(|name| self.army_named(name)).collect();
        let ours: Vec<Id<Army>> = self.kingdom.own_armies().map(|(id, _)| id).collect();
        self.pay_armies(&ours, &withheld);
        for id in self.kingdom.hosts().map(|(id, _)| id).collect::<Vec<_>>() {
            self.at(self.kingdom.army(id).span(), |month| month.pass_the_month(id));
        }
        for (index, entry) in business.rally.iter().enumerate() {
            let mut cup = Cup::new(&entry.rolls, Path::new("rally").index(index), entry.notes.span);
            self.with_army(&entry.army, &entry.notes, |month, id| {
                if !month.kingdom.army(id).routed {
                    month.needless(entry.army.span, "this army is not routed", "leave it out of `rally`");
                } else if month.army_check(id, &mut cup, Stat::Loyalty, 0).unwrap_or(false) {
                    month.kingdom.army_mut(id).routed = false;
                    month.deed(id, Deed::Rallied);
                }
            });
        }
    }

    /// Week by week, in the order of the list, for as long as the Treasury lasts. The ledger gets one line an army.
    fn pay_armies(&mut self, armies: &[Id<Army>], withheld: &[Id<Army>]) {
        let (rules, mut funds) = (self.rules.clone(), self.kingdom.treasury);
        let pay = &rules.war.pay;
        let mut accounts = vec![(0, 0); armies.len()];
        for week in 0..pay.weeks.max(pay.reserve_weeks) {
            for (&id, (paid, missed)) in armies.iter().zip(&mut accounts) {
                let army = self.kingdom.army(id);
                if week >= self.kingdom.paid_weeks(army) || self.has_had_enough(army, *missed) {
                    continue;
                }
                let due = self.kingdom.weekly_pay(army);
                let owed = due + army.arrears;
                // Paying the week but not the arrears still keeps the debt from growing.
                let payment = [owed, due].into_iter().find(|&sum| sum <= funds.max(0) && !withheld.contains(&id));
                funds -= payment.unwrap_or(0);
                *paid += payment.unwrap_or(0);
                *missed += i64::from(payment.is_none());
                if pay.arrears {
                    self.kingdom.army_mut(id).arrears = owed - payment.unwrap_or(0);
                }
            }
        }
        for (&id, (paid, missed)) in armies.iter().zip(accounts) {
            self.at(self.kingdom.army(id).span(), |month| {
                month.change_treasury(-paid, Source::ArmyPay(id));
                if missed > 0 {
                    month.deed(id, Deed::Unpaid { weeks: missed });
                    if month.has_had_enough(month.kingdom.army(id), missed) {
                        month.dismiss(id, Deed::Deserted);
                    }
                    month.change_morale(id, if pay.arrears { 0 } else { missed * rules.war.morale.unpaid });
                }
            });
        }
    }

    /// Whether so many missed weeks make it leave.
    fn has_had_enough(&self, army: &Army, missed: i64) -> bool {
        let war = &self.rules.war;
        let morale = if war.pay.arrears { army.spirits(war) } else { army.morale + missed * war.morale.unpaid };
        missed > 0 && (morale <= war.morale.disbands_at || army.like.is_some_and(|like| war.armies[like].leaves_unpaid))
    }

    fn pass_the_month(&mut self, id: Id<Army>) {
        let army = self.kingdom.army(id);
        let neglect = self.rules.war.morale.leaderless * self.kingdom.paid_weeks(army);
        let is_neglected = army.is_ours() && army.is_leaderless(&self.rules.war) && !army.double_pay;
        let army = self.kingdom.army_mut(id);
        army.routed &= army.is_ours();
        army.sallied = false;
        if !army.active && std::mem::take(&mut army.wounds) > 0 {
            self.deed(id, Deed::Recovered);
        }
        if is_neglected {
            self.deed(id, Deed::Leaderless);
            self.change_morale(id, neglect);
        }
    }
}
