//! Offense checks, damage, and what a hit leaves behind.

use super::checks::TO_ATTACK;
use super::{Beat, Blow, Fight, Halt, Idle, MoraleReason, Phase};
use crate::campaign::Fate;
use crate::dice::Amount;
use crate::kingdom::{Asset, Held};
use crate::rules::war::{Knack, Moment};

/// A blow that is struck but has not landed, since every army strikes at once.
struct Strike<'a> {
    blow: Blow,
    /// The attacker's edges that a hit passes on.
    harms: Vec<Held<'a>>,
    breaks_engine: bool,
}

impl<'a> Fight<'a, '_> {
    pub(super) fn exchange_blows(&mut self, armies: &[usize]) -> Result<(), Halt> {
        let mut strikes = Vec::new();
        for &army in armies {
            let Some(target) = self.target(army) else { continue };
            let in_reach = self.phase == Phase::Melee || self.can_shoot(army) || self.fighters[target].now.leaving;
            match self.fighters[army].now.idle {
                Some(why) => self.beats.push(Beat::Idle { army, why }),
                None if in_reach => strikes.extend(self.strike(army, target, false)?),
                None => {}
            }
        }
        strikes.iter().for_each(|strike| self.land(strike));
        strikes.iter().for_each(|strike| self.feed(strike.blow));
        strikes.iter().try_for_each(|strike| self.frighten(strike))
    }

    /// Every enemy within reach has one, until the army is destroyed.
    pub(super) fn parting_shots(&mut self, fleeing: usize) -> Result<(), Halt> {
        for army in self.standing() {
            let in_reach = self.phase == Phase::Melee || self.can_shoot(army);
            if !in_reach || !self.is_foe(fleeing, army) || self.fighters[fleeing].fate == Fate::Defeated {
                continue;
            }
            let strike = self.doing(army, Moment::PartingShot, |fight| fight.strike(army, fleeing, true))?;
            let Some(strike) = strike else { continue };
            self.land(&strike);
            if self.fighters[fleeing].hp == 0 {
                self.leave(fleeing, Fate::Defeated);
                self.feed(strike.blow);
            }
        }
        Ok(())
    }

    fn strike(&mut self, army: usize, target: usize, parting: bool) -> Result<Option<Strike<'a>>, Halt> {
        let (om, dv) = (self.om(army, target), self.dv(target, army));
        let Some((die, total)) = self.offense_check(army, om, dv, TO_ATTACK)? else { return Ok(None) };
        let mut damage = if total > dv && die != Some(1) { self.damage(army, target, total - dv)? } else { 0 };
        match die {
            Some(20) => damage = damage.max(1),
            Some(1) => self.fighters[army].next_idle = self.fighters[army].next_idle.or(Some(Idle::Setback)),
            _ => {}
        }
        let blow = Blow { army, target, die, total, dv, damage: self.softened(army, target, damage), parting };
        self.beats.push(Beat::Blow(blow));
        let harms = self.live(army, Some(target), |edge| {
            let afflicts = edge.can.iter().any(|knack| matches!(knack, Knack::Frightens | Knack::Sickens));
            let weakens = edge.weakens.is_some() && !edge.can.contains(&Knack::Taunts);
            blow.damage > 0 && (afflicts || weakens || edge.bleed != Amount::default())
        });
        let harms = harms.filter(|held| !self.is_immune(target, held.asset)).collect();
        let breaks_engine = blow.damage > 0
            && self.has(army, Some(target), |edge| edge.can.contains(&Knack::BreaksEngines))
            && self.fighters[target].held.iter().any(|held| self.is_engines(held))
            && self.doing(army, Moment::BreakingEngines, |fight| fight.contest(army, target, "against an engine"))?;
        Ok(Some(Strike { blow, harms, breaks_engine }))
    }

    fn is_engines(&self, held: &Held<'_>) -> bool {
        matches!(held.asset, Asset::Resource(id) if self.war.resources[id].engines)
    }

    /// A careful strategy can take a hit's damage down to nothing.
    fn damage(&mut self, army: usize, target: usize, margin: i64) -> Result<i64, Halt> {
        let mut damage = margin + self.strategy(army).map_or(0, |strategy| strategy.damage);
        let extras = self.live(army, Some(target), |edge| edge.damage != Amount::default());
        for held in extras.filter(|held| !self.is_immune(target, held.asset)).collect::<Vec<_>>() {
            let extra =
                self.roll(army, held.edge.damage, held.asset.name(self.war))? * self.fighters[army].factor(&held);
            damage += if self.evades(target, held.asset) { (extra / 2).max(1) } else { extra };
        }
        Ok(damage.max(0))
    }

    /// A fraction of some damage is at least 1.
    fn softened(&self, army: usize, target: usize, damage: i64) -> i64 {
        let dealt = self.live(army, Some(target), |edge| edge.deals_percent.is_some()).next();
        let taken = self.live(target, Some(army), |edge| edge.takes_percent.is_some());
        let percents = dealt.and_then(|held| held.edge.deals_percent).into_iter();
        percents.chain(taken.filter_map(|held| held.edge.takes_percent)).fold(damage, |damage, percent| {
            if damage == 0 || percent == 0 { 0 } else { (damage.saturating_mul(percent) / 100).max(1) }
        })
    }

    fn land(&mut self, strike: &Strike<'a>) {
        let target = strike.blow.target;
        let fighter = &mut self.fighters[target];
        fighter.hp = (fighter.hp - strike.blow.damage).max(0);
        fighter.now.hurt |= strike.blow.damage > 0;
        for &Held { asset, edge, .. } in &strike.harms {
            fighter.sickened |= edge.can.contains(&Knack::Sickens);
            if edge.bleed != Amount::default() {
                fighter.bleeding.push((asset, edge.bleed));
            }
            let is_new = fighter.weakened.iter().all(|&(by, ..)| by != asset);
            fighter
                .weakened
                .extend(edge.weakens.filter(|loss| loss.stacks || is_new).map(|loss| (asset, loss.om, loss.dv)));
        }
        if strike.breaks_engine && self.fighters[target].held.iter().any(|held| self.is_engines(held)) {
            self.fighters[target].engines_lost += 1;
            let left = self.fighters[target].held.iter().copied();
            self.fighters[target].held = left.filter(|held| self.engines(target, held) > 0).collect();
            self.beats.push(Beat::EngineLost { army: target });
        }
    }

    fn feed(&mut self, Blow { army, target, damage, .. }: Blow) {
        let size = |army: usize| self.fighters[army].entrant.army.size.index();
        if damage == 0 || self.fighters[target].hp > 0 || self.fighters[army].hp == 0 || size(target) < size(army) {
            return;
        }
        for held in self.live(army, Some(target), |edge| edge.feeds > 0).collect::<Vec<_>>() {
            self.change_hp(army, held.edge.feeds * self.fighters[army].factor(&held), held.asset);
        }
    }

    fn frighten(&mut self, strike: &Strike<'a>) -> Result<(), Halt> {
        let Blow { army, target, .. } = strike.blow;
        let is_fearsome = strike.harms.iter().any(|held| held.edge.can.contains(&Knack::Frightens));
        let dc = self.war.battle.resist_dc + self.fighters[army].cr;
        if is_fearsome && self.fighters[target].hp > 0 && !self.steadies(target, MoraleReason::Fear, dc)? {
            let fighter = &mut self.fighters[target];
            fighter.now.panicked |= fighter.now.afraid;
            fighter.next_idle = Some(Idle::Afraid);
        }
        Ok(())
    }
}
