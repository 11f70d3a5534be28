//! The armies' part of a month: their pay in Upkeep, and after the improvements all other business and the battles.

mod aftermath;
mod deed;
mod pay;
mod recruit;
mod reshape;

pub use aftermath::{BattleRecord, Participant};
pub use deed::Deed;

use super::{Halt, Happening, Month, Test};
use crate::campaign::{ArmyEntry, Deploy, Disband, Garrison, NewOrders, Notes, Rest};
use crate::dice::{Cup, Path};
use crate::kingdom::{Army, Source};
use crate::rules::{Id, Stat};
use crate::source::{Code, Diagnostic, Text};

/// Every army that a campaign ever had keeps its place.
const MOST_ARMIES_EVER: usize = 2000;

impl Month<'_> {
    /// The opening's armies, and those that simply appear in a turn.
    pub(super) fn muster(&mut self, entries: &[ArmyEntry]) {
        for entry in entries {
            self.action(&entry.terms.notes, |month| {
                let Some(id) = month.read_army(entry).and_then(|army| month.enlist(army)) else { return };
                month.deed(id, Deed::Mustered);
                month.pay_if_priced(&entry.terms, Source::Army(id));
            });
        }
    }

    fn read_army(&mut self, entry: &ArmyEntry) -> Option<Army> {
        let mut problems = Vec::new();
        let army = self.kingdom.muster(entry, &mut problems);
        self.object(problems);
        if army.is_none() {
            self.kingdom.unread_armies.push(entry.name.value.clone());
        }
        army
    }

    fn enlist(&mut self, army: Army) -> Option<Id<Army>> {
        if self.kingdom.armies.len() >= MOST_ARMIES_EVER {
            let message = format!("the limit is {MOST_ARMIES_EVER} armies in one campaign");
            return self.found(Err(Diagnostic::error(Code::BadValue, self.span(), message)));
        }
        let id = self.kingdom.add_army(army);
        self.object(self.kingdom.check_quarters(id, self.span()));
        Some(id)
    }

    pub(super) fn military(&mut self) {
        let business = &self.turn.military;
        for entry in &business.disband {
            self.with_army(&entry.army, &entry.notes, |month, id| month.disband(id, entry));
        }
        self.muster(&business.muster);
        self.recruit(&business.recruit);
        self.reshape(business);
        for entry in &business.equip {
            self.with_army(&entry.army, &entry.terms.notes, |month, id| month.equip(id, entry));
        }
        for entry in &business.orders {
            self.with_army(&entry.army, &entry.notes, |month, id| month.new_orders(id, entry));
        }
        for entry in &business.deploy {
            self.with_army(&entry.army, &entry.notes, |month, id| month.deploy(id, entry));
        }
        for (index, entry) in business.rest.iter().enumerate() {
            let cup = Cup::new(&entry.rolls, Path::new("rest").index(index), entry.notes.span);
            self.with_army(&entry.army, &entry.notes, |month, id| _ = month.rest(id, entry, cup));
        }
        for (index, entry) in business.cure.iter().enumerate() {
            let cup = Cup::new(&entry.rolls, Path::new("cure").index(index), entry.notes.span);
            self.with_army(&entry.army, &entry.notes, |month, id| _ = month.cure(id, entry, cup));
        }
        // A later battle depends on how an earlier one ended.
        _ = business.battles.iter().enumerate().try_for_each(|(index, entry)| {
            self.action(&entry.notes, |month| month.battle(entry, Path::new("battle").index(index)))
        });
        for entry in &business.garrison {
            self.with_army(&entry.army, &entry.notes, |month, id| month.garrison(id, entry));
        }
    }

    /// An army whose entry could not be read has been reported already.
    fn army_named(&mut self, name: &Text) -> Option<Id<Army>> {
        let found = self.kingdom.army_named(name);
        let is_unread = self.kingdom.unread_armies.iter().any(|unread| unread.eq_ignore_ascii_case(name));
        if found.is_err() && is_unread { None } else { self.found(found) }
    }

    fn with_army(&mut self, name: &Text, notes: &Notes, take: impl FnOnce(&mut Self, Id<Army>)) {
        let Some(id) = self.army_named(name) else { return };
        let hidden = notes.hidden || self.kingdom.army(id).origin.is_hidden();
        self.action(&Notes { hidden, ..notes.clone() }, |month| take(month, id));
    }

    fn deed(&mut self, army: Id<Army>, deed: Deed) {
        self.record(Happening::Army(army, deed));
    }

    fn dismiss(&mut self, id: Id<Army>, how: Deed) {
        self.kingdom.army_mut(id).gone = true;
        self.deed(id, how);
    }

    pub(super) fn change_morale(&mut self, id: Id<Army>, change: i64) {
        let rules = self.rules.clone();
        let army = self.kingdom.army_mut(id);
        army.change_morale(&rules.war, change);
        if !army.gone && army.spirits(&rules.war) <= rules.war.morale.disbands_at {
            self.dismiss(id, Deed::Deserted);
        }
    }

    /// Only the kingdom's own armies take its checks; another realm's pass them.
    fn army_check(&mut self, id: Id<Army>, cup: &mut Cup<'_>, stat: Stat, bonus: i64) -> Result<bool, Halt> {
        if !self.kingdom.army(id).is_ours() {
            return Ok(true);
        }
        Ok(self.check(cup, Test { bonus, ..Test::new(Source::Army(id), stat) })?.passed())
    }

    fn disband(&mut self, id: Id<Army>, entry: &Disband) {
        let (war, army) = (&self.rules.war, self.kingdom.army(id));
        let proceeds = if entry.sell && army.is_ours() { army.worth(war) * war.pay.resale_percent / 100 } else { 0 };
        if entry.sell && proceeds == 0 {
            self.needless(self.span(), "nothing of this army can be sold", "leave `sell` out");
        }
        self.dismiss(id, Deed::Disbanded);
        self.change_treasury(proceeds, Source::Army(id));
    }

    fn new_orders(&mut self, id: Id<Army>, entry: &NewOrders) {
        let (rules, mut problems) = (self.rules.clone(), Vec::new());
        if let Some(commander) = &entry.commander {
            let command = self.kingdom.commission(commander, self.kingdom.army(id).is_ours(), &mut problems);
            self.kingdom.army_mut(id).command = command.clone();
            self.deed(id, Deed::Commanded(command));
        }
        let army = self.kingdom.army_mut(id);
        army.orders = army.orders.updated(&entry.orders);
        army.forage = entry.forage.unwrap_or(army.forage);
        army.double_pay = entry.double_pay.unwrap_or(army.double_pay);
        army.morale = entry.morale.unwrap_or(army.morale);
        army.wounds = entry.wounds.unwrap_or(army.wounds);
        problems.extend(army.check_orders(&rules.war, &entry.orders));
        self.object(problems);
        self.change_morale(id, 0);
    }

    fn deploy(&mut self, id: Id<Army>, entry: &Deploy) {
        let hex = entry.hex.as_ref().and_then(|label| self.found(self.kingdom.hex_named(label)));
        self.kingdom.army_mut(id).march(hex);
        self.deed(id, Deed::Deployed(hex));
    }

    fn garrison(&mut self, id: Id<Army>, entry: &Garrison) {
        let named = self.kingdom.settlement_named(entry.settlement.as_ref(), self.span());
        let Some(settlement) = self.found(named) else { return };
        // Out of the reserve and back within one month, it would meet no Upkeep while active.
        let army = self.kingdom.army(id);
        let field_pay = if army.sallied && army.is_ours() && !entry.active { self.kingdom.weekly_pay(army) } else { 0 };
        let army = self.kingdom.army_mut(id);
        (army.active, army.garrison, army.hex) = (entry.active, Some(settlement), None);
        army.sallied &= entry.active;
        self.object(self.kingdom.check_quarters(id, self.span()));
        self.deed(id, Deed::Garrisoned { settlement, active: entry.active });
        self.change_treasury(-field_pay, Source::ArmyPay(id));
    }

    /// Only the checks that are written are made, at most one a day.
    fn rest(&mut self, id: Id<Army>, entry: &Rest, mut cup: Cup<'_>) -> Result<(), Halt> {
        let mut doses = entry.days;
        for _ in 0..entry.days.min(entry.rolls.checks.len() as i64) {
            doses += i64::from(self.army_check(id, &mut cup, Stat::Loyalty, 0)?);
        }
        let dose = self.kingdom.army(id).acr(&self.rules.war).whole().max(1);
        let army = self.kingdom.army_mut(id);
        let healed = army.wounds.min(doses * dose);
        army.wounds -= healed;
        self.deed(id, Deed::Rested { days: entry.days, healed });
        Ok(())
    }

    fn cure(&mut self, id: Id<Army>, entry: &Rest, mut cup: Cup<'_>) -> Result<(), Halt> {
        if !self.kingdom.army(id).diseased {
            self.needless(entry.army.span, "this army is not diseased", "leave it out of `cure`");
        } else if self.army_check(id, &mut cup, Stat::Stability, -entry.days)? {
            self.kingdom.army_mut(id).diseased = false;
            self.deed(id, Deed::Cured);
        }
        Ok(())
    }
}
