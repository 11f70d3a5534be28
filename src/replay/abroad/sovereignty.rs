//! Vassals, independence and union.

use super::{Errand, Subject};
use crate::campaign::{Balance, Fealty, HexRef, Secession, Union};
use crate::kingdom::{Realm, Rule, Scope, Source, Tie};
use crate::replay::{Halt, Month};
use crate::rules::special::{Attitude, Relation, Special, Vassalage};
use crate::rules::{Id, Stat};
use crate::source::{Code, Diagnostic, Text, own_name};

impl Month<'_> {
    /// A realm made out of the kingdom, whose alignment it keeps.
    fn found_realm(&mut self, name: &Text) -> Result<Id<Realm>, Halt> {
        let id = self.add_realm(name, self.kingdom.affairs.realms.len()).ok_or(Halt)?;
        self.kingdom.realm_mut(id).alignment = self.kingdom.alignment.value;
        Ok(id)
    }

    /// Hands hexes over to a realm, and gives their number.
    fn cede_to(&mut self, id: Id<Realm>, hexes: &[HexRef]) -> i64 {
        let ceded = self.cede(hexes);
        self.kingdom.realm_mut(id).size += ceded;
        if ceded > 0 {
            self.tell(&Subject::realm(id).counting(ceded), "ceded");
        }
        ceded
    }

    pub(super) fn take_vassal(&mut self, entry: &Fealty, errand: &mut Errand<'_>) -> Result<(), Halt> {
        let all = self.rules.clone();
        let rules = self.in_play(&all.special_edicts.vassalage, "special_edicts.vassalage")?;
        let conquered = self.kingdom.find_realm(&entry.realm);
        let id = conquered.map_or_else(|| self.found_realm(&entry.realm), Ok)?;
        self.concern(errand, id, Tie::Dealings);
        self.promulgate(Special::Vassalage, &entry.decree);
        self.check_fealty(rules, entry, id, conquered.is_some());
        let key = match conquered {
            Some(_) => "subjugated",
            None => "colony_founded",
        };
        self.tell(&errand.subject, key);
        let paid = self.pay_fee(errand, &entry.decree.terms, &[rules.cost], entry.grant);
        self.cede_to(id, &entry.cede);
        let agreed = self.legacy();
        let realm = self.kingdom.realm_mut(id);
        (realm.vassal, realm.at_war, realm.agreed) = (true, false, agreed);
        realm.treasury += entry.grant;
        match conquered {
            Some(_) => realm.subdued_for = Some(0),
            None => realm.attitude = Attitude::Helpful,
        }
        if entry.relation > Relation::None {
            let diplomacy = self.diplomacy_rules(&all)?;
            self.set_relation(id, self.kingdom.realm(id).relation.max(Relation::Embassy));
            let balance = if entry.unbalanced { Balance::Favorable } else { Balance::Balanced };
            for relation in [Relation::Treaty, Relation::Alliance].into_iter().filter(|&made| made <= entry.relation) {
                self.conclude_agreement(diplomacy, errand, id, relation, balance)?;
            }
        }
        if conquered.is_some() {
            self.hold_down(rules, id, errand, entry.decree.dc)?;
        }
        paid
    }

    fn check_fealty(&mut self, rules: &Vassalage, entry: &Fealty, id: Id<Realm>, is_conquered: bool) {
        let most = self.kingdom.treasury.max(0) * rules.grant / 100;
        if entry.grant > most {
            let message = format!("a grant can be {}% of the Treasury at most, which is {most} BP", rules.grant);
            self.refuse_with(Code::EdictTerms, message, "lower `grant`");
        }
        if self.kingdom.realm(id).vassal {
            self.refuse_with(Code::NeedsRelation, format!("{} is already a vassal", entry.realm), "leave this out");
        } else if is_conquered && entry.relation > Relation::Embassy {
            let message =
                format!("a subjugated realm gives no more than an embassy, and not {}", entry.relation.phrase());
            self.refuse_with(Code::NeedsRelation, message, "seek that by `diplomacy` in a later month");
        }
        let others = self.kingdom.realms().filter(|&(other, realm)| realm.vassal && other != id).count();
        let Some(role) = rules.issuing.needs else { return };
        if (1..=others).contains(&self.kingdom.seat(role).serving().count()) {
            let message = format!("each vassal needs a {} of its own", self.rules.roles.name(role));
            self.refuse_with(Code::RoleVacant, message, "give the role a list of leaders in `leaders`");
        }
    }

    /// Conquered vassals take their rolls from `vassal_roll`, in the order in which the realms are listed.
    pub(in crate::replay) fn hold_vassals(&mut self) {
        let (all, given) = (self.rules.clone(), self.turn.business.vassal_roll.as_ref());
        let restless = self.kingdom.realms().filter(|(_, realm)| realm.subdued_for.is_some());
        let restless: Vec<_> = restless.map(|(id, realm)| (id, realm.agreed.clone())).collect();
        let Some(rules) = all.special_edicts.vassalage.as_ref().filter(|_| !restless.is_empty()) else {
            return given.iter().for_each(|rolls| self.needless(rolls.span, "no vassal is restless", "leave it out"));
        };
        let mut errand = Errand::new(self.cup_for("vassal_roll", given));
        for (id, agreed) in restless {
            _ = self.follow_up(&agreed, &Subject::default(), |month| {
                month.concern(&mut errand, id, Tie::Dealings);
                month.attempt(|month| month.hold_down(rules, id, &mut errand, None))
            });
        }
    }

    fn hold_down(
        &mut self,
        rules: &Vassalage,
        id: Id<Realm>,
        errand: &mut Errand<'_>,
        dc: Option<i64>,
    ) -> Result<(), Halt> {
        let dc = dc.unwrap_or(self.kingdom.total(Stat::ControlDc) + self.kingdom.realm(id).size / rules.size_per);
        let tested = self.loyalty_check(errand, Some(dc))?;
        let realm = self.kingdom.realm_mut(id);
        if tested.failed() {
            realm.subdued_for = Some(0);
            return self.undergo(errand, &rules.friction, 1);
        }
        let passes = realm.subdued_for.unwrap_or(0) + i64::from(tested.passed());
        realm.subdued_for = Some(passes).filter(|&passes| passes < rules.calm_after);
        let key = match realm.subdued_for {
            Some(_) => "vassal_quiet",
            None => "vassal_reconciled",
        };
        self.tell(&errand.subject, key);
        Ok(())
    }

    /// The kingdom goes on as one of the daughters, and all share its Unrest alike.
    pub(super) fn divide(&mut self, entries: &[Secession]) {
        let (all, Some(first)) = (self.rules.clone(), entries.first()) else { return };
        let Ok(rules) = self.at(first.notes.span, |month| month.in_play(&all.independence, "independence")) else {
            return;
        };
        let (treasury, size, unrest) = (self.kingdom.treasury, self.kingdom.size(), self.kingdom.unrest);
        let share = (unrest / (entries.len() as i64 + 1)).max(rules.least_unrest);
        for entry in entries {
            _ = self.action(&entry.notes, |month| month.secede(entry, (treasury, size), share));
        }
        let cause = Source::Rule(Rule::Division);
        self.follow_up(&self.kingdom.origin(&first.notes), &Subject::default(), |month| {
            month.change_unrest(share - unrest, cause);
            month.grant(rules.fresh_start.iter(), Scope::Kingdom, Some(month.kingdom.turn + rules.months), cause);
        });
    }

    fn secede(&mut self, entry: &Secession, (treasury, size): (i64, i64), unrest: i64) -> Result<(), Halt> {
        if self.kingdom.find_realm(&entry.realm).is_some() {
            let problem = Diagnostic::error(
                Code::BadValue,
                entry.realm.span,
                format!("there is already a realm called {}", entry.realm),
            );
            return self.found(Err(problem.hint("give the new realm a name of its own"))).ok_or(Halt);
        }
        let id = self.found_realm(&entry.realm)?;
        self.tell(&Subject::realm(id), "seceded");
        let ceded = self.cede_to(id, &entry.cede);
        let dowry = entry.treasury.unwrap_or(treasury * ceded / size.max(1));
        self.change_treasury(-dowry, Source::Realm(id, Tie::Itself));
        let realm = self.kingdom.realm_mut(id);
        (realm.treasury, realm.unrest) = (dowry, unrest);
        for name in &entry.armies {
            let Some(army) = self.found(self.kingdom.army_named(name)) else { continue };
            let army = self.kingdom.army_mut(army);
            (army.owner, army.garrison) = (Some(entry.realm.value.clone()), None);
        }
        Ok(())
    }

    pub(super) fn unite(&mut self, entry: &Union) -> Result<(), Halt> {
        let all = self.rules.clone();
        let rules = self.in_play(&all.independence, "independence")?;
        let id = self.found(self.kingdom.realm_named(&entry.with)).ok_or(Halt)?;
        let (subject, cause) = (Subject::realm(id), Source::Realm(id, Tie::Itself));
        self.conceal(&subject);
        self.tell(&subject, "united");
        let Realm { treasury, unrest, name, .. } = self.kingdom.realm(id).clone();
        self.kingdom.realm_mut(id).united = true;
        self.kingdom.affairs_mut().routes.retain(|route| route.to != id);
        entry.gain.iter().for_each(|gain| self.gain(gain));
        self.change_treasury(treasury, cause);
        let average = ((self.kingdom.unrest + unrest) / 2).max(rules.least_unrest);
        self.change_unrest(average - self.kingdom.unrest, cause);
        let is_theirs = |owner: &Option<std::sync::Arc<str>>| {
            owner.as_ref().is_some_and(|owner| own_name(owner) == own_name(&name))
        };
        let armies: Vec<_> =
            self.kingdom.hosts().filter(|(_, army)| is_theirs(&army.owner)).map(|(id, _)| id).collect();
        armies.into_iter().for_each(|army| self.kingdom.army_mut(army).owner = None);
        Ok(())
    }
}
