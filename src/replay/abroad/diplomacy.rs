//! The diplomatic edict.

use super::Errand;
use super::errand::SkillTest;
use crate::campaign::{Aim, Balance, Embassage, Headline, Party};
use crate::dice::{Amount, Outcome};
use crate::kingdom::{Realm, Tie};
use crate::replay::{Halt, Month};
use crate::rules::special::{Diplomacy, Relation, Special, Talks};
use crate::rules::{Id, Stat};
use crate::source::Code;

/// An envoy at a foreign court.
#[derive(Clone, Copy)]
struct Visit<'v> {
    rules: &'v Diplomacy,
    entry: &'v Embassage,
    realm: Id<Realm>,
}

impl Month<'_> {
    pub(super) fn send_envoy(&mut self, entry: &Embassage, errand: &mut Errand<'_>) -> Result<(), Halt> {
        let all = self.rules.clone();
        let rules = self.diplomacy_rules(&all)?;
        let realm = self.found(self.kingdom.realm_named(&entry.with)).ok_or(Halt)?;
        let visit = Visit { rules, entry, realm };
        self.concern(errand, realm, Tie::Dealings);
        self.promulgate(Special::Diplomacy, &entry.decree);
        self.check_aim(visit);
        errand.subject.name = entry.envoy.clone();
        let key = match entry.seek {
            Aim::Embassy => "envoy_asked",
            Aim::Threat => "envoy_threatened",
            Aim::Treaty => "envoy_sought_treaty",
            Aim::Alliance => "envoy_sought_alliance",
            Aim::Balance => "envoy_offered_balance",
            Aim::Renegotiation => "envoy_reopened",
            Aim::Independence => "envoy_sought_freedom",
        };
        self.tell(&errand.subject, key);
        if entry.gifts > 0 {
            self.tell(&errand.subject.counting(entry.gifts), "gifts_given");
        }
        // The table needs the DC before it rolls anything, so a missing fee does not halt the edict yet.
        let paid = self.pay_fee(errand, &entry.decree.terms, &[rules.cost], entry.gifts);
        match entry.seek {
            Aim::Embassy | Aim::Threat => self.seek_embassy(visit, errand),
            Aim::Treaty => self.seek_agreement(visit, errand, Relation::Treaty),
            Aim::Alliance => self.seek_agreement(visit, errand, Relation::Alliance),
            Aim::Balance => {
                self.balance_terms(visit, errand);
                Ok(())
            }
            Aim::Renegotiation if self.loyalty_check(errand, None)?.failed() => {
                self.undergo(errand, &rules.reopening_refused, 1)
            }
            Aim::Renegotiation => self.settle_terms(visit, errand, Relation::Treaty),
            Aim::Independence => {
                let talks = &self.in_play(&all.independence, "independence")?.talks;
                self.seek_independence(visit, errand, talks)
            }
        }?;
        paid
    }

    fn check_aim(&mut self, Visit { entry, realm: id, .. }: Visit<'_>) {
        let (needed, sought) = match entry.seek {
            Aim::Embassy | Aim::Threat => (Relation::None, Some(Relation::Embassy)),
            Aim::Treaty => (Relation::Embassy, Some(Relation::Treaty)),
            Aim::Alliance => (Relation::Treaty, Some(Relation::Alliance)),
            Aim::Balance | Aim::Renegotiation => (Relation::Treaty, None),
            Aim::Independence => (Relation::None, None),
        };
        self.require(id, needed, &format!("seeking {}", sought.map_or(entry.seek.word(), Relation::phrase)));
        let (realm, turn) = (self.kingdom.realm(id), self.kingdom.turn);
        let name = &realm.name;
        if let Some(&(_, again)) = realm.refusals.iter().rfind(|&&(aim, again)| aim == entry.seek && turn < again) {
            let message = format!("{name} has refused this, and will not hear it again before turn {again}");
            self.refuse_with(Code::Blocked, message, "wait until then");
        } else if let Some(sought) = sought.filter(|&sought| realm.relation >= sought) {
            let message = format!("the kingdom already has {} with {name}", sought.phrase());
            self.refuse_with(Code::NeedsRelation, message, "seek something closer, or \"new terms\"");
        } else if entry.seek == Aim::Independence && !realm.sponsor {
            let message = format!("{name} is not the kingdom’s sponsor");
            self.refuse_with(Code::NeedsRelation, message, "if it is, give it `sponsor = true`");
        }
    }

    /// One check of the envoy's, at the DC as it now stands.
    fn plead(&mut self, visit: Visit<'_>, errand: &mut Errand<'_>) -> Result<(Outcome, bool), Halt> {
        let Visit { rules, entry, realm } = visit;
        let is_threat = entry.seek == Aim::Threat;
        let dc = entry.decree.dc.unwrap_or(self.kingdom.diplomacy_dc(rules, realm, is_threat) - entry.gifts);
        let armies = self.kingdom.own_armies().filter(|(_, army)| army.active).count() as i64;
        let menace = self.kingdom.repute(Headline::Infamy) + armies * rules.threat.per_army;
        let (skill, more) = if is_threat { ("Intimidate", menace) } else { ("Diplomacy", 0) };
        let test = SkillTest { skill, modifier: ("bonus", entry.bonus.map(|bonus| bonus + more)), dc };
        let (outcome, margin) = self.skill_check(errand, &test)?;
        Ok((outcome, margin >= rules.triumph_by))
    }

    fn be_refused(&mut self, visit: Visit<'_>, errand: &Errand<'_>) {
        let turn = self.kingdom.turn;
        let refusals = &mut self.kingdom.realm_mut(visit.realm).refusals;
        refusals.retain(|&(_, again)| turn < again);
        refusals.push((visit.entry.seek, turn + visit.rules.wait_months));
        self.tell(&errand.subject, "envoy_refused");
    }

    fn seek_embassy(&mut self, visit: Visit<'_>, errand: &mut Errand<'_>) -> Result<(), Halt> {
        let (outcome, is_triumph) = self.plead(visit, errand)?;
        if outcome == Outcome::Pass {
            self.set_relation(visit.realm, self.kingdom.realm(visit.realm).relation.max(Relation::Embassy));
            self.tell(&errand.subject, "embassy_agreed");
        } else {
            self.be_refused(visit, errand);
        }
        let Diplomacy { embassy, threat, .. } = visit.rules;
        let consequence = match (visit.entry.seek, outcome) {
            (Aim::Threat, Outcome::Pass) => &threat.pass,
            (Aim::Threat, Outcome::FailBadly) => &threat.fail_badly,
            (Aim::Threat, _) => &threat.fail,
            (_, Outcome::Pass) if is_triumph => &embassy.triumph,
            (_, Outcome::FailBadly) => &embassy.blunder,
            _ => return Ok(()),
        };
        self.undergo(errand, consequence, 1)
    }

    /// Whether the talks succeed. A triumph or a blunder moves the realm's attitude, and so the next check's DC.
    fn talk(&mut self, visit: Visit<'_>, errand: &mut Errand<'_>, talks: &Talks) -> Result<bool, Halt> {
        self.undergo(errand, &talks.opening, 1)?;
        let mut passed = 0;
        for _ in 0..talks.checks {
            let (outcome, is_triumph) = self.plead(visit, errand)?;
            passed += i64::from(outcome == Outcome::Pass);
            let embassy = &visit.rules.embassy;
            let steps = match outcome {
                Outcome::Pass if is_triumph => embassy.triumph.attitude,
                Outcome::FailBadly => embassy.blunder.attitude,
                _ => 0,
            };
            self.shift_attitude(&errand.subject, steps, None);
        }
        if passed < talks.passes {
            self.be_refused(visit, errand);
            self.undergo(errand, &talks.fail, 1)?;
        }
        Ok(passed >= talks.passes)
    }

    fn seek_agreement(&mut self, visit: Visit<'_>, errand: &mut Errand<'_>, relation: Relation) -> Result<(), Halt> {
        if self.talk(visit, errand, visit.rules.talks_for(relation))? {
            self.settle_terms(visit, errand, relation)?;
        }
        Ok(())
    }

    fn settle_terms(&mut self, visit: Visit<'_>, errand: &mut Errand<'_>, relation: Relation) -> Result<(), Halt> {
        let advantage = self.advantage(visit, errand, visit.rules.talks_for(relation).contests)?;
        let (balance, consequence) = match (advantage, visit.entry.unbalanced) {
            (Party::Us, true) => (Balance::Favorable, Some(&visit.rules.grasping)),
            (Party::Us, false) => (Balance::Balanced, Some(&visit.rules.generous)),
            (Party::Them, true) => (Balance::Unfavorable, None),
            (Party::Them, false) => (Balance::Balanced, None),
        };
        self.conclude_agreement(visit.rules, errand, visit.realm, relation, balance)?;
        consequence.map_or(Ok(()), |consequence| self.undergo(errand, consequence, 1))
    }

    /// Makes a treaty or an alliance, and estimates the realm's Economy if the file has not given it.
    pub(super) fn conclude_agreement(
        &mut self,
        rules: &Diplomacy,
        errand: &mut Errand<'_>,
        id: Id<Realm>,
        relation: Relation,
        balance: Balance,
    ) -> Result<(), Halt> {
        if !self.kingdom.realm(id).figures.contains_key(&Stat::Economy) {
            let economy = self.kingdom.realm(id).size + self.roll(&mut errand.cup, rules.estimate, errand.cause)?;
            self.kingdom.realm_mut(id).figures.insert(Stat::Economy, economy);
        }
        self.set_relation(id, self.kingdom.realm(id).relation.max(relation));
        let realm = self.kingdom.realm_mut(id);
        *if relation == Relation::Alliance { &mut realm.alliance } else { &mut realm.treaty } = balance;
        let key = match balance {
            Balance::Balanced => "sealed_balanced",
            Balance::Favorable => "sealed_favorable",
            Balance::Unfavorable => "sealed_unfavorable",
        };
        self.tell(&errand.subject.with(relation.word()), key);
        Ok(())
    }

    /// Each opposed check takes our d20 and then theirs, again and again while they tie.
    fn advantage(&mut self, visit: Visit<'_>, errand: &mut Errand<'_>, contests: i64) -> Result<Party, Halt> {
        let Embassage { advantage, ours, theirs, .. } = visit.entry;
        let (None, Some(our_last), Some(their_last)) = (advantage, ours.last(), theirs.last()) else {
            let what = format!(
                "\"us\" or \"them\", whoever won most of {contests} opposed checks; or give `ours` and `theirs`"
            );
            return advantage.ok_or_else(|| self.need_choice(errand.cause, &errand.cup, "advantage", &what));
        };
        let mut won = 0;
        for contest in 0..contests as usize {
            let mut lead = 0;
            while lead == 0 {
                lead = ours.get(contest).unwrap_or(our_last) - theirs.get(contest).unwrap_or(their_last);
                lead += self.roll(&mut errand.cup, Amount::dice(1, 20), errand.cause)?;
                lead -= self.roll(&mut errand.cup, Amount::dice(1, 20), errand.cause)?;
            }
            won += i64::from(lead > 0);
        }
        self.tell(&errand.subject.counting(won), "bargained");
        Ok(if won * 2 > contests { Party::Us } else { Party::Them })
    }

    fn balance_terms(&mut self, visit: Visit<'_>, errand: &Errand<'_>) {
        let realm = self.kingdom.realm_mut(visit.realm);
        let favorable =
            [&mut realm.treaty, &mut realm.alliance].into_iter().find(|terms| **terms == Balance::Favorable);
        if let Some(terms) = favorable {
            *terms = Balance::Balanced;
            self.tell(&errand.subject, "terms_balanced");
        } else if realm.relation >= Relation::Treaty {
            let message = format!("no terms with {} favor the kingdom", realm.name);
            self.refuse_with(Code::NeedsRelation, message, "to better unfavorable terms, seek \"new terms\"");
        }
    }

    fn seek_independence(&mut self, visit: Visit<'_>, errand: &mut Errand<'_>, talks: &Talks) -> Result<(), Halt> {
        if self.talk(visit, errand, talks)? {
            self.set_relation(visit.realm, Relation::Embassy);
            self.kingdom.realm_mut(visit.realm).sponsor = false;
            self.tell(&errand.subject, "freed");
        }
        Ok(())
    }
}
