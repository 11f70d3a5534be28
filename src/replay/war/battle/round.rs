//! The steps of one round, in order.

use super::fighter::ThisRound;
use super::{Beat, Fight, Halt, Idle, MoraleReason, Phase};
use crate::campaign::{Fate, RoundEntry};
use crate::dice::Amount;
use crate::kingdom::{Asset, Held};
use crate::rules::war::{Knack, Moment, Tag};

pub static AFTER_RETREAT: Tag = Tag::Moment(Moment::AfterRetreat);
pub static RESTING: Tag = Tag::Moment(Moment::Resting);

impl<'a> Fight<'a, '_> {
    pub(super) fn play_round(&mut self, entry: Option<&'a RoundEntry>) -> Result<(), Halt> {
        let last_stands: Vec<usize> =
            self.standing().into_iter().filter(|&army| self.fighters[army].doomed.is_some()).collect();
        self.standing().into_iter().try_for_each(|army| self.begin(army))?;
        self.count_the_fallen();
        let engaged: Vec<usize> = self.standing().into_iter().filter(|&army| self.target(army).is_some()).collect();
        engaged.iter().try_for_each(|&army| self.give_orders(army, entry))?;
        for &army in &engaged {
            if self.can(army, Knack::Withdraws) && self.fighters[army].doomed.is_none() && self.withdraw(army)? {
                self.leave(army, Fate::Withdrew);
            }
        }
        let armies = self.standing();
        armies.iter().try_for_each(|&army| self.taunt(army))?;
        if self.phase == Phase::Melee {
            armies.iter().try_for_each(|&army| self.batter(army))?;
        }
        self.exchange_blows(&armies)?;
        let mut fleeing = Vec::new();
        for army in last_stands.into_iter().filter(|_| self.phase == Phase::Melee).collect::<Vec<_>>() {
            let fighter = &self.fighters[army];
            match fighter.doomed {
                Some(Fate::Routed) if fighter.hp > 0 => fleeing.push(army),
                _ => self.leave(army, Fate::Defeated),
            }
        }
        self.count_the_fallen();
        self.rout(fleeing)?;
        self.finish();
        Ok(())
    }

    /// Healing over time comes before bleeding.
    fn begin(&mut self, army: usize) -> Result<(), Halt> {
        let fighter = &mut self.fighters[army];
        let idle = fighter.next_idle.take();
        fighter.now = ThisRound { idle, afraid: idle == Some(Idle::Afraid), ..ThisRound::default() };
        for held in self.live(army, None, |edge| edge.regains != 0).collect::<Vec<_>>() {
            self.change_hp(army, held.edge.regains * self.fighters[army].factor(&held), held.asset);
        }
        for (asset, amount) in std::mem::take(&mut self.fighters[army].bleeding) {
            let resisted = self.sum(army, None, |edge| match asset {
                Asset::Special(id) if edge.resists.contains(&id) => edge.resistance,
                _ => 0,
            });
            let damage = self.roll(army, amount, asset.name(self.war))? - resisted;
            self.change_hp(army, -damage.max(0), asset);
        }
        Ok(())
    }

    pub(super) fn change_hp(&mut self, army: usize, change: i64, by: Asset) {
        let fighter = &mut self.fighters[army];
        let change = change.clamp(-fighter.hp, fighter.full_hp - fighter.hp);
        fighter.hp += change;
        fighter.now.hurt |= change < 0;
        if change != 0 {
            self.beats.push(Beat::Health { army, change, by });
        }
    }

    pub fn leave(&mut self, army: usize, fate: Fate) {
        self.fighters[army].fate = fate;
        self.beats.push(Beat::Leaves { army, fate });
    }

    /// Whether a beaten army stays for one more round.
    fn fights_on(&mut self, army: usize, fate: Fate) -> bool {
        let stays = self.can(army, Knack::FightsOn) && self.target(army).is_some();
        if stays {
            self.fighters[army].doomed = Some(fate);
            self.beats.push(Beat::FightsOn { army });
        }
        stays
    }

    fn count_the_fallen(&mut self) {
        let is_down = |fight: &Self, army: usize| fight.fighters[army].hp == 0 && fight.fighters[army].doomed.is_none();
        for army in self.standing().into_iter().filter(|&army| is_down(self, army)).collect::<Vec<_>>() {
            let finisher = (0..self.fighters.len()).any(|foe| self.is_foe(army, foe) && self.fighters[foe].hp > 0);
            if !finisher && self.can(army, Knack::Regrows) {
                self.fighters[army].hp = 1;
            } else if !self.fights_on(army, Fate::Defeated) {
                self.leave(army, Fate::Defeated);
            }
        }
    }

    fn taunt(&mut self, army: usize) -> Result<(), Halt> {
        let rules = &self.war.battle;
        let Some(foe) = self.target(army) else { return Ok(()) };
        let taunt = self.live(army, Some(foe), |edge| edge.can.contains(&Knack::Taunts)).next();
        let Some(taunt) = taunt.filter(|_| self.fighters[foe].taunts_shrugged < rules.taunt_passes) else {
            return Ok(());
        };
        let passed = self.steadies(foe, MoraleReason::Taunt, rules.resist_dc + self.fighters[army].cr)?;
        let taunted = &mut self.fighters[foe];
        if passed {
            taunted.taunts_shrugged += 1;
        } else {
            taunted.taunts_shrugged *= i64::from(!rules.taunt_in_a_row);
            taunted.now.taunted.extend(taunt.edge.weakens.map(|loss| (army, loss.om, loss.dv)));
        }
        Ok(())
    }

    /// How many of an edge's engines are left.
    pub fn engines(&self, army: usize, held: &Held<'_>) -> i64 {
        let counted = matches!(held.asset, Asset::Resource(id) if self.war.resources[id].engines);
        held.rating - if counted { self.fighters[army].engines_lost } else { 0 }
    }

    /// The target's side shares its walls, so what is knocked down is down for all of them.
    fn batter(&mut self, army: usize) -> Result<(), Halt> {
        let Some(foe) = self.target(army) else { return Ok(()) };
        // The engines roll until they have dealt the whole Defense, even where a part of it cannot fall.
        let target = &self.fighters[foe];
        let walls = target.entrant.shelter.iter().map(|(_, defense)| defense).sum::<i64>() - target.battered;
        let before = target.shelter(self.battle.rules, |_| false);
        let mut by = 0;
        let engines = self.live(army, Some(foe), |edge| walls > 0 && edge.batters != Amount::default());
        for held in engines.collect::<Vec<_>>() {
            for _ in 0..self.engines(army, &held) {
                by += self.roll(army, held.edge.batters, held.asset.name(self.war))?;
            }
        }
        if by > 0 {
            let (by, camp) = (by.min(walls), self.fighters[foe].entrant.camp);
            self.fighters.iter_mut().filter(|other| other.entrant.camp == camp).for_each(|other| other.battered += by);
            let left = self.fighters[foe].shelter(self.battle.rules, |_| false);
            self.beats.extend((left < before).then_some(Beat::Batters { army, by: before - left, left }));
        }
        Ok(())
    }

    /// An army checks in each round in which it is hurt and left at its CR or less.
    fn breaks(&mut self, army: usize) -> Result<bool, Halt> {
        let fighter = &self.fighters[army];
        if fighter.now.panicked || !fighter.now.hurt || fighter.hp > fighter.cr {
            return Ok(fighter.now.panicked);
        }
        let dc = self.war.battle.rout_dc;
        Ok(!(self.steadies(army, MoraleReason::Rout, dc)?
            || (self.can(army, Knack::RerollsRout) && self.steadies(army, MoraleReason::Rout, dc)?)))
    }

    fn rout(&mut self, mut fleeing: Vec<usize>) -> Result<(), Halt> {
        for army in self.standing() {
            let fighter = &self.fighters[army];
            let is_pressed = fighter.doomed.is_none() && !fighter.now.leaving && self.target(army).is_some();
            if is_pressed && self.breaks(army)? && !self.fights_on(army, Fate::Routed) {
                fleeing.push(army);
            }
        }
        fleeing.sort_unstable();
        fleeing.iter().for_each(|&army| self.leave(army, Fate::Routed));
        fleeing.into_iter().try_for_each(|army| self.parting_shots(army))
    }

    fn finish(&mut self) {
        for army in self.standing() {
            let fighter = &mut self.fighters[army];
            if let Some(tactic) = fighter.tactic.filter(|tactic| !fighter.stale.contains(tactic)) {
                fighter.stale.extend((self.phase == Phase::Melee).then_some(tactic));
            }
            if fighter.now.leaving {
                self.leave(army, Fate::Withdrew);
            }
        }
        // A last stand needs someone to stand against.
        for army in self.standing() {
            if let Some(fate) = self.fighters[army].doomed.filter(|_| self.target(army).is_none()) {
                self.leave(army, if self.fighters[army].hp == 0 { Fate::Defeated } else { fate });
            }
        }
    }
}
