//! The commander's part of a round: tactic, strategy, what is used, and withdrawing.

use super::round::{AFTER_RETREAT, RESTING};
use super::{Beat, Fight, Halt, Idle, MoraleReason, Phase};
use crate::campaign::{Orders, RoundEntry};
use crate::kingdom::{Asset, Held};
use crate::rules::Id;
use crate::rules::war::{Knack, Tactic};
use crate::source::{Code, Diagnostic, Text};

impl<'a> Fight<'a, '_> {
    pub(super) fn give_orders(&mut self, army: usize, entry: Option<&'a RoundEntry>) -> Result<(), Halt> {
        let battle = self.battle;
        if self.rounds.len() == 1 {
            battle.entrants[army].orders.uses.iter().for_each(|name| self.call_by_name(army, name));
        }
        let given = entry.iter().flat_map(|entry| &entry.orders);
        for given in given.filter(|given| battle.position(&given.army) == Some(army)) {
            self.obey(army, &given.orders)?;
        }
        let fighter = &self.fighters[army];
        if fighter.plan.withdraw_at.is_some_and(|hp| fighter.hp <= hp) {
            let withdraw = self.war.tactics.iter().find(|(_, tactic)| tactic.power.can(Knack::Withdraws));
            withdraw.map_or(Ok(()), |(tactic, _)| self.change_tactic(army, tactic))?;
        }
        let fighter = &self.fighters[army];
        if fighter.now.healing.is_none() && fighter.plan.heal_at.is_some_and(|hp| fighter.hp <= hp) {
            let best = self.remedies(army).max_by_key(|held| held.edge.heals * fighter.factor(held));
            best.filter(|_| fighter.hp < fighter.full_hp).into_iter().for_each(|remedy| self.heal_by(army, remedy));
        }
        if self.phase == Phase::Melee {
            self.choose_strategy(army)?;
            self.feint(army);
        }
        Ok(())
    }

    fn obey(&mut self, army: usize, orders: &Orders) -> Result<(), Halt> {
        let fighter = &mut self.fighters[army];
        fighter.aim = orders.target.as_ref().and_then(|name| self.battle.position(name)).or(fighter.aim);
        let plan = &mut fighter.plan;
        plan.strategy = orders.strategy.map(|strategy| strategy.value).or(plan.strategy);
        plan.heal_at = orders.heal_at.or(plan.heal_at);
        plan.withdraw_at = orders.withdraw_at.map(|hp| hp.value).or(plan.withdraw_at);
        plan.feint_in = orders.feint_in.unwrap_or(plan.feint_in);
        orders.tactic.map_or(Ok(()), |tactic| self.change_tactic(army, tactic.value))?;
        orders.uses.iter().for_each(|name| self.call_by_name(army, name));
        Ok(())
    }

    pub(super) fn adopt_tactic(&mut self, army: usize, tactic: Option<Id<Tactic>>) {
        let fighter = &mut self.fighters[army];
        // The bonus after a false retreat outlasts a change of tactic.
        fighter.held.retain(|held| match held.asset {
            Asset::Tactic(old) => Some(old) != tactic && held.edge.when.contains(&AFTER_RETREAT),
            _ => true,
        });
        fighter.tactic = tactic;
        if let Some(tactic) = tactic {
            fighter.held.extend(Asset::Tactic(tactic).holds(&self.war.tactics[tactic].power));
            self.beats.push(Beat::Tactic { army, tactic });
        }
    }

    fn change_tactic(&mut self, army: usize, tactic: Id<Tactic>) -> Result<(), Halt> {
        let wanted = &self.war.tactics[tactic];
        let refuses = self.can(army, Knack::FixedTactic) || (wanted.careful && self.can(army, Knack::Frenzied));
        if refuses || self.fighters[army].tactic == Some(tactic) {
            return Ok(());
        }
        let dc = self.war.battle.tactic_dc.filter(|_| !wanted.power.can(Knack::Withdraws));
        if dc.map_or(Ok(true), |dc| self.steadies(army, MoraleReason::Tactic, dc))? {
            self.adopt_tactic(army, Some(tactic));
        }
        Ok(())
    }

    /// The first choice is free. After a failed check for a long move, the order lapses.
    fn choose_strategy(&mut self, army: usize) -> Result<(), Halt> {
        let Some(standard) = self.war.standard_strategy() else { return Ok(()) };
        let (now, wanted) = (self.fighters[army].strategy, self.fighters[army].plan.strategy.unwrap_or(standard));
        let forced = self.can(army, Knack::FixedStrategy)
            || (self.war.strategies[wanted].om < 0 && self.can(army, Knack::Frenzied));
        let strategy = if forced { standard } else { wanted };
        let leaps = !forced && now.is_some_and(|now| now.index().abs_diff(strategy.index()) > 1);
        if leaps && !self.steadies(army, MoraleReason::Strategy, self.war.battle.strategy_dc)? {
            self.fighters[army].plan.strategy = now;
            return Ok(());
        }
        self.fighters[army].strategy = Some(strategy);
        if strategy != now.unwrap_or(standard) {
            self.beats.push(Beat::Strategy { army, strategy });
        }
        Ok(())
    }

    fn feint(&mut self, army: usize) {
        let fighter = &self.fighters[army];
        let is_due = fighter.feint.is_none() && fighter.now.idle.is_none() && self.melee_round >= fighter.plan.feint_in;
        if is_due && self.can(army, Knack::Feints) {
            self.fighters[army].feint = self.target(army).map(|lured| (self.rounds.len(), lured));
            self.fighters[army].now.idle = Some(Idle::Feinting);
        }
    }

    /// The ways of healing that it has left.
    fn remedies(&self, army: usize) -> impl Iterator<Item = Held<'a>> {
        let used = &self.fighters[army].used;
        self.live(army, None, |edge| edge.heals > 0).filter(move |held| {
            held.edge.uses.is_none_or(|uses| (used.iter().filter(|&&asset| asset == held.asset).count() as i64) < uses)
        })
    }

    fn heal_by(&mut self, army: usize, remedy: Held<'a>) {
        let fighter = &mut self.fighters[army];
        fighter.used.push(remedy.asset);
        fighter.now.healing = Some(remedy.asset);
        if let Asset::Resource(id) = remedy.asset {
            fighter.spent += fighter.entrant.army.scaled(self.war, &self.war.resources[id], remedy.edge.use_cost);
        }
        let mut remedies = vec![remedy];
        if remedy.edge.rests {
            fighter.now.idle = Some(Idle::Healing);
            remedies.extend(self.live(army, None, |edge| edge.heals > 0 && edge.when.contains(&RESTING)));
        }
        for remedy in remedies {
            self.change_hp(army, remedy.edge.heals * self.fighters[army].factor(&remedy), remedy.asset);
        }
    }

    fn call_by_name(&mut self, army: usize, name: &Text) {
        let war = self.war;
        let named = [
            war.resources.find(name).map(Asset::Resource),
            war.abilities.find(name).map(Asset::Special),
            war.boons.find(name).map(Asset::Boon),
        ];
        let is_named = |held: &Held<'_>| named.contains(&Some(held.asset));
        let remedy = self.remedies(army).find(is_named).filter(|_| self.fighters[army].now.healing.is_none());
        let ability = self.fighters[army].held.iter().copied().find(|held| held.ordered && is_named(held));
        match (remedy, ability) {
            (Some(remedy), _) => self.heal_by(army, remedy),
            (_, Some(ability)) => self.call_on(army, ability.asset),
            _ => {
                let message = format!("{} cannot use {name} now", self.fighters[army].entrant.army.name);
                let hint = "`use` takes a way of healing that is not used up, one a round, or an ability such as rage";
                self.problems.push(Diagnostic::error(Code::ArmyLimit, name.span, message).hint(hint));
            }
        }
    }

    fn call_on(&mut self, army: usize, on: Asset) {
        if self.fighters[army].called.contains(&on) {
            return;
        }
        self.fighters[army].called.push(on);
        self.fighters[army].challenged = self.fighters[army].challenged.or(self.target(army));
        self.beats.push(Beat::Calls { army, on });
        let raised = self.fighters[army].held.iter().filter(|held| held.asset == on).find_map(|held| held.edge.raises);
        if let Some(id) = raised {
            for fighter in &mut self.fighters {
                fighter.held.retain(|held| held.asset != Asset::Condition(id));
                fighter.held.extend(Asset::Condition(id).holds(&self.war.conditions[id].power));
            }
        }
        let is_careful = self.fighters[army].tactic.is_some_and(|tactic| self.war.tactics[tactic].careful);
        if is_careful && self.can(army, Knack::Frenzied) {
            self.adopt_tactic(army, None);
        }
    }

    /// It leaves if it wins any of its opposed checks, and unharmed if it wins them all. Gives whether it did.
    pub fn withdraw(&mut self, army: usize) -> Result<bool, Halt> {
        let pursuers: Vec<usize> = self.assailants(army).collect();
        let mut shaken_off = 0;
        for &foe in &pursuers {
            let slips = self.has(army, Some(foe), |edge| edge.can.contains(&Knack::SlipsAway));
            shaken_off += usize::from(slips || self.outruns(army, foe)?);
        }
        if shaken_off == 0 && !pursuers.is_empty() {
            self.beats.push(Beat::Pinned { army });
            return Ok(false);
        }
        let now = &mut self.fighters[army].now;
        (now.leaving, now.idle) = (true, Some(Idle::Withdrawing));
        Ok(shaken_off == pursuers.len())
    }

    /// A tie goes to the pursuer. An outcome given in words decides without the pursuer's check.
    fn outruns(&mut self, army: usize, foe: usize) -> Result<bool, Halt> {
        if self.can(army, Knack::PassesMorale) || self.can(foe, Knack::PassesMorale) {
            return Ok(self.can(army, Knack::PassesMorale));
        }
        let (total, passed) =
            self.morale_check(army, MoraleReason::Escape, self.morale_bonus(army, MoraleReason::Escape), 0)?;
        let (dc, passed) = match total {
            None => (0, passed),
            Some(total) => {
                match self.morale_check(foe, MoraleReason::Pursuit, self.morale_bonus(foe, MoraleReason::Pursuit), 0)? {
                    (Some(pursuit), _) => (pursuit, total > pursuit),
                    (None, caught) => (total, !caught),
                }
            }
        };
        self.beats.push(Beat::Morale { army, trial: MoraleReason::Escape, total, dc, passed });
        Ok(passed)
    }
}
