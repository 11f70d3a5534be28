//! Splitting, combining, reforming, expanding and reinforcing armies.

use super::Deed;
use crate::campaign::{Combine, Military, Notes, Split, Terms};
use crate::kingdom::{Army, Command};
use crate::replay::Month;
use crate::rules::Id;
use crate::source::{Code, Diagnostic};

impl Month<'_> {
    pub(super) fn reshape(&mut self, business: &Military) {
        for entry in &business.split {
            self.with_army(&entry.army, &entry.notes, |month, id| month.split(id, entry));
        }
        for entry in &business.combine {
            self.with_army(&entry.army, &entry.notes, |month, id| month.combine(id, entry));
        }
        for entry in &business.reform {
            self.with_army(&entry.army, &entry.terms.notes, Self::reform);
        }
        for entry in &business.expand {
            self.with_army(&entry.army, &entry.terms.notes, |month, id| month.expand(id, &entry.terms));
        }
        for entry in &business.reinforce {
            self.with_army(&entry.army, &entry.terms.notes, |month, id| {
                month.kingdom.army_mut(id).wounds = 0;
                month.deed(id, Deed::Recovered);
                month.charge(id, &entry.terms, 0);
            });
        }
    }

    fn refuse(&mut self, message: String, hint: &str) {
        self.object([Diagnostic::error(Code::ArmyLimit, self.span(), message).hint(hint)]);
    }

    /// Its hit points left and in full.
    fn health(&self, id: Id<Army>) -> (i64, i64) {
        let (war, army) = (&self.rules.war, self.kingdom.army(id));
        (army.hp_left(war), army.strength(war).hp)
    }

    /// Moves it along the table of sizes, and leaves it `share` of its new hit points.
    fn resize(&mut self, id: Id<Army>, steps: isize, share: (i64, i64)) -> Option<()> {
        let rules = self.rules.clone();
        let army = self.kingdom.army_mut(id);
        let Some(size) = rules.war.resized(army.size, steps) else {
            let message = format!("no army is {} than {}", if steps < 0 { "smaller" } else { "larger" }, army.name);
            self.refuse(message, "leave this out");
            return None;
        };
        army.size = size;
        let full = army.strength(&rules.war).hp;
        army.wounds = full - (full * share.0 / share.1).max(1);
        self.object(self.kingdom.army(id).check_size(&rules.war, self.span()));
        Some(())
    }

    /// Siege engines are shared out, since they are counted and not issued to each soldier.
    fn split(&mut self, id: Id<Army>, entry: &Split) {
        let rules = self.rules.clone();
        self.object(self.kingdom.check_name(&entry.into));
        if self.resize(id, -1, self.health(id)).is_none() {
            return;
        }
        let mut half = self.kingdom.army(id).clone();
        (half.name, half.command, half.arrears) = (entry.into.value.clone(), Command::Ordinary, 0);
        half.origin = self.kingdom.origin(&Notes { hidden: self.notes.hidden, ..entry.notes.clone() });
        for engines in half.resources.clone().iter().filter(|resource| rules.war.resources[resource.id].engines) {
            let given = engines.number() / 2;
            half.lose(engines.id, engines.number() - given);
            self.kingdom.army_mut(id).lose(engines.id, given);
        }
        let Some(half) = self.enlist(half) else { return };
        self.deed(id, Deed::Split(half));
        [id, half].into_iter().for_each(|army| self.change_morale(army, rules.war.morale.upheaval));
    }

    fn combine(&mut self, id: Id<Army>, entry: &Combine) {
        let rules = self.rules.clone();
        let Some(other) = self.army_named(&entry.with) else { return };
        let (host, guest) = (self.kingdom.army(id), self.kingdom.army(other).clone());
        let kind = |army: &Army| (army.size, army.cr, army.hit_die, army.class, army.owner.clone());
        if other == id {
            return self
                .refuse(format!("{} cannot be combined with itself", guest.name), "name another army in `with`");
        }
        if kind(host) != kind(&guest) {
            let message = format!("{} and {} are not alike", host.name, guest.name);
            self.refuse(message, "only armies of one owner, size and kind of soldier can be combined");
        }
        let ((left, full), (guest_left, guest_full)) = (self.health(id), self.health(other));
        let army = self.kingdom.army_mut(id);
        let is_engines = |resource| rules.war.resources[resource].engines;
        army.tactics.retain(|tactic| guest.tactics.contains(tactic));
        army.resources.retain(|had| is_engines(had.id) || guest.resources.iter().any(|too| too.id == had.id));
        guest.resources.iter().filter(|had| is_engines(had.id)).for_each(|engines| army.equip(&rules.war, engines));
        army.morale = (army.morale + guest.morale).div_euclid(2);
        army.arrears += guest.arrears;
        army.diseased |= guest.diseased;
        army.orders.tactic.take_if(|tactic| !army.tactics.contains(tactic));
        self.resize(id, 1, (left * guest_full + guest_left * full, 2 * full * guest_full));
        self.dismiss(other, Deed::Joined(id));
    }

    /// The new soldiers need resources like the old, and there must be people to be had.
    fn expand(&mut self, id: Id<Army>, terms: &Terms) {
        let rules = self.rules.clone();
        let before = self.kingdom.army(id).worth(&rules.war);
        if self.resize(id, 1, self.health(id)).is_none() {
            return;
        }
        self.object(self.kingdom.check_expansion(id, self.span()));
        self.deed(id, Deed::Expanded(self.kingdom.army(id).size));
        self.charge(id, terms, self.kingdom.army(id).worth(&rules.war) - before);
    }

    fn reform(&mut self, id: Id<Army>) {
        let (left, full) = self.health(id);
        if left * 2 > full {
            let message = format!("{} has {left} of its {full} hit points", self.kingdom.army(id).name);
            self.refuse(message, "only an army at half its hit points or fewer can be reformed");
        }
        if self.resize(id, -1, (1, 1)).is_some() {
            self.deed(id, Deed::Reformed(self.kingdom.army(id).size));
            self.change_morale(id, self.rules.war.morale.upheaval);
        }
    }
}
