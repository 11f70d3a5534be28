//! The espionage edict: missions, and spies who are caught.

use super::Errand;
use crate::campaign::Spying;
use crate::kingdom::{Army, Realm, Source, Tie};
use crate::replay::{Halt, Happening, Month};
use crate::rules::special::{Bribe, Espionage, Mission, Relation, Special};
use crate::rules::{Changed, Id, Stat};
use crate::source::Code;

/// Checks passed for a success; one more is a great success, of double effect.
const SUCCESS: usize = 2;

impl Month<'_> {
    pub(super) fn send_spies(&mut self, entry: &Spying, errand: &mut Errand<'_>) -> Result<(), Halt> {
        let all = self.rules.clone();
        let rules = self.in_play(&all.special_edicts.espionage, "special_edicts.espionage")?;
        let kind = self.found(rules.missions.look_up(&entry.mission, entry.mission.span)).ok_or(Halt)?;
        let id = self.found(self.kingdom.realm_named(&entry.against)).ok_or(Halt)?;
        let mission = &rules.missions[kind];
        let army = mission.bribe.map(|_| self.army_to_bribe(entry, errand)).transpose()?;
        errand.subject.thing = army.map(Source::Army);
        self.concern(errand, id, Tie::Spies);
        self.promulgate(Special::Espionage, &entry.decree);
        let task = mission
            .task
            .clone()
            .unwrap_or_else(|| format!("carry out a mission: {}", rules.missions.name(kind)).into());
        self.tell(&errand.subject.with(task), "spies_sent");
        if let Some(army) = army {
            let coins = rules.bribe * self.kingdom.army(army).strength(&all.war).acr.whole().max(1);
            self.tell(&errand.subject.counting(coins), "bribe_carried");
        }
        let realm = self.kingdom.realm(id);
        let difficulty = mission.dc_at_war.filter(|_| realm.at_war).unwrap_or(mission.dc);
        let theirs = |stat: &Stat| match &entry.city {
            Some(city) => city.get(*stat),
            None => realm.figures.get(stat).copied().unwrap_or(0),
        };
        let guard = rules.hindered_by.iter().map(theirs).sum::<i64>() - rules.eased_by.iter().map(theirs).sum::<i64>();
        let dc = entry.decree.dc.or(Some(self.kingdom.total(Stat::ControlDc) + difficulty + guard));
        let paid = self.pay_fee(errand, &entry.decree.terms, &rules.price(mission, difficulty), 0);
        let trial = self.three_checks(errand, dc)?;
        paid?;
        if trial.skipped {
            return Ok(());
        }
        if trial.passed < SUCCESS {
            self.tell(&errand.subject, "mission_failed");
        } else {
            let is_great = trial.passed > SUCCESS;
            self.tell(&errand.subject, if is_great { "mission_triumphed" } else { "mission_succeeded" });
            self.accomplish(mission, id, errand, is_great)?;
            army.map_or(Ok(()), |army| self.bribe(mission, army, errand, is_great))?;
        }
        if trial.passed == 0 || trial.ones > 0 { self.be_caught(rules, id, errand, dc) } else { Ok(()) }
    }

    fn army_to_bribe(&mut self, entry: &Spying, errand: &Errand<'_>) -> Result<Id<Army>, Halt> {
        let Some(name) = &entry.army else {
            return Err(self.need_choice(errand.cause, &errand.cup, "army", "the mercenaries to bribe"));
        };
        let id = self.found(self.kingdom.army_named(name)).ok_or(Halt)?;
        let army = self.kingdom.army(id);
        if army.owner.is_none() || !army.mercenary {
            let message = format!("{} is not a mercenary army in foreign pay", army.name);
            self.refuse_with(Code::EdictTerms, message, "if it is, give it an `owner` and `mercenary = true`");
        }
        Ok(id)
    }

    fn accomplish(
        &mut self,
        mission: &Mission,
        id: Id<Realm>,
        errand: &mut Errand<'_>,
        is_great: bool,
    ) -> Result<(), Halt> {
        let times = 1 + i64::from(is_great);
        let trades = self.kingdom.realm(id).relation >= Relation::Treaty
            || self.kingdom.trade_routes().any(|(route, _)| route.to == id);
        self.undergo(errand, &mission.gain, times * (1 + i64::from(mission.trade_doubles && trades)))?;
        for &(changed, amount) in &mission.harm.changes.0 {
            let amount = self.roll(&mut errand.cup, amount, errand.cause)? * times;
            let realm = self.kingdom.realm_mut(id);
            let (title, figure) = match changed {
                Changed::Treasury => ("Treasury".to_owned(), Some(&mut realm.treasury)),
                Changed::Unrest => ("Unrest".to_owned(), Some(&mut realm.unrest)),
                // A figure that has yet to be estimated stays unknown.
                Changed::Figure(stat) if !stat.is_local() => (stat.title(), realm.figures.get_mut(&stat)),
                Changed::Figure(stat) => (stat.title(), Some(realm.figures.entry(stat).or_default())),
            };
            figure.into_iter().for_each(|figure| *figure += amount);
            let key = if amount < 0 { "foreign_figure_fell" } else { "foreign_figure_rose" };
            self.tell(&errand.subject.with(title).counting(amount.abs()), key);
        }
        let left_to_the_gm = mission.narrate_great.as_ref().filter(|_| is_great).or(mission.narrate.as_ref());
        left_to_the_gm.into_iter().for_each(|text| self.record(Happening::Narrate(text.clone())));
        Ok(())
    }

    fn bribe(&mut self, mission: &Mission, id: Id<Army>, errand: &mut Errand<'_>, is_great: bool) -> Result<(), Halt> {
        match mission.bribe {
            Some(Bribe::Desert) => {
                self.kingdom.army_mut(id).gone = true;
                self.tell(&errand.subject, "mercenaries_left");
            }
            Some(Bribe::Defect) => {
                self.kingdom.army_mut(id).owner = None;
                self.tell(&errand.subject, "mercenaries_turned");
            }
            Some(Bribe::Demoralize) | None => {
                let loss = self.roll(&mut errand.cup, mission.morale, errand.cause)? * (1 + i64::from(is_great));
                self.change_morale(id, -loss);
            }
        }
        Ok(())
    }

    /// `dc` is the mission's.
    fn be_caught(
        &mut self,
        rules: &Espionage,
        id: Id<Realm>,
        errand: &mut Errand<'_>,
        dc: Option<i64>,
    ) -> Result<(), Halt> {
        self.tell(&errand.subject, "spies_caught");
        if !self.loyalty_check(errand, dc)?.failed() {
            self.tell(&errand.subject, "spies_silent");
            return Ok(());
        }
        let relation = self.kingdom.realm(id).relation;
        if relation == Relation::None {
            return self.undergo(errand, &rules.exposed, 1);
        }
        self.undergo(errand, &rules.exposed, rules.betrayal_times)?;
        self.undergo(errand, &rules.betrayal, 1)?;
        for _ in 0..relation as usize {
            if self.loyalty_check(errand, None)?.failed() {
                let ended = self.kingdom.realm(id).relation;
                self.set_relation(id, ended.below());
                self.tell(&errand.subject.with(ended.word()), "relation_ended");
                self.undergo(errand, &rules.breach, 1)?;
            }
        }
        Ok(())
    }
}
