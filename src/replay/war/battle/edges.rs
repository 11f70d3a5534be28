//! Which of an army's edges hold at each moment, and the OM, DV and Morale that they add up to.

use super::{Fight, Idle, MoraleReason, Phase};
use crate::kingdom::{Asset, Held};
use crate::rules::war::{Edge, Knack, Moment, Strategy, Tag};

impl<'a> Fight<'a, '_> {
    fn is_now(&self, army: usize, foe: Option<usize>, moment: Moment, asset: Asset) -> bool {
        let (fighter, melee) = (&self.fighters[army], self.phase == Phase::Melee);
        match moment {
            Moment::RangedPhase => self.phase == Phase::Ranged,
            Moment::MeleePhase => melee,
            Moment::FirstMelee => melee && self.melee_round == 1,
            Moment::LaterMelee => melee && self.melee_round > 1,
            Moment::JustEngaged => self.rounds.len() > 1 && self.melee_round <= 2,
            Moment::FreshTactic => melee && fighter.tactic.is_some_and(|tactic| !fighter.stale.contains(&tactic)),
            Moment::AfterRetreat => foe.is_some_and(|foe| {
                fighter.feint.is_some_and(|(round, lured)| round + 1 == self.rounds.len() && lured == foe)
            }),
            Moment::Bloodied => fighter.hp * 2 <= fighter.full_hp,
            Moment::Challenged => foe.is_some() && fighter.challenged == foe,
            Moment::Unchallenged => foe.is_some() && fighter.challenged != foe,
            Moment::Fortified => fighter.shelter(self.battle.rules, |_| false) > 0,
            Moment::LastStand => fighter.doomed.is_some(),
            Moment::Afraid => fighter.now.afraid,
            Moment::InUse => fighter.now.healing == Some(asset),
            Moment::Resting => fighter.now.idle == Some(Idle::Healing),
            Moment::PartingShot => {
                fighter.doing == Some(moment) || foe.is_some_and(|foe| self.fighters[foe].now.leaving)
            }
            Moment::Ambushing | Moment::BreakingEngines => fighter.doing == Some(moment),
        }
    }

    /// Whether `army` is `tag`. An edge that would make it so can only depend on its soldiers and the ground.
    fn is(&self, army: usize, tag: &Tag) -> bool {
        let fighter = &self.fighters[army];
        let grants = |held: &&Held<'_>| match tag {
            Tag::Knack(knack) => held.edge.can.contains(knack),
            _ => held.edge.is.contains(tag),
        };
        let is_met = |held: &Held<'_>, need: &Tag| match need {
            Tag::Chosen => self.chosen(army, held).is_none_or(|chosen| fighter.words.contains(chosen)),
            Tag::Moment(moment) => self.is_now(army, None, *moment, held.asset),
            _ => fighter.words.contains(need),
        };
        fighter.words.contains(tag)
            || (fighter.held.iter().filter(grants))
                .any(|held| fighter.is_awake(held) && held.edge.when.iter().all(|need| is_met(held, need)))
    }

    fn chosen(&self, army: usize, held: &Held<'_>) -> Option<&Tag> {
        let choice = held.choice?;
        self.fighters[army].choices.iter().find(|(text, _)| *text == choice).map(|(_, tag)| tag)
    }

    pub fn can(&self, army: usize, knack: Knack) -> bool {
        self.is(army, &Tag::Knack(knack))
    }

    fn holds(&self, army: usize, foe: Option<usize>, held: &Held<'_>) -> bool {
        let test = |who: usize, facing: Option<usize>, tag: &Tag| match tag {
            Tag::Chosen => self.chosen(army, held).map_or(who == army, |chosen| self.is(who, chosen)),
            Tag::Moment(moment) => self.is_now(who, facing, *moment, held.asset),
            _ => self.is(who, tag),
        };
        let foe_is = |tags: &[Tag]| foe.is_some_and(|foe| tags.iter().any(|tag| test(foe, Some(army), tag)));
        let edge = held.edge;
        self.fighters[army].is_awake(held)
            && edge.when.iter().all(|tag| test(army, foe, tag))
            && !edge.unless.iter().any(|tag| test(army, foe, tag))
            && (edge.against.is_empty() || foe_is(&edge.against))
            && !foe_is(&edge.not_against)
    }

    /// The edges of `army` that are `wanted` and hold now, facing `foe`.
    pub(super) fn live(
        &self,
        army: usize,
        foe: Option<usize>,
        wanted: impl Fn(&Edge) -> bool,
    ) -> impl Iterator<Item = Held<'a>> {
        self.fighters[army].held.iter().copied().filter(move |held| wanted(held.edge) && self.holds(army, foe, held))
    }

    pub fn has(&self, army: usize, foe: Option<usize>, wanted: impl Fn(&Edge) -> bool) -> bool {
        self.live(army, foe, wanted).next().is_some()
    }

    pub fn sum(&self, army: usize, foe: Option<usize>, figure: impl Fn(&Edge) -> i64 + Copy) -> i64 {
        let edges = self.live(army, foe, move |edge| figure(edge) != 0);
        edges.map(|held| figure(held.edge) * self.fighters[army].factor(&held)).sum()
    }

    pub(super) fn is_immune(&self, army: usize, asset: Asset) -> bool {
        let Asset::Special(id) = asset else { return false };
        self.fighters[army].entrant.army.immune.contains(&id) || self.has(army, None, |edge| edge.immune.contains(&id))
    }

    pub(super) fn evades(&self, army: usize, asset: Asset) -> bool {
        matches!(asset, Asset::Special(id) if self.has(army, None, |edge| edge.evades.contains(&id)))
    }

    /// An edge's bonus to OM or DV, after the senses of its army and the tricks of the foe.
    fn tempered(&self, army: usize, foe: usize, held: &Held<'_>, figure: i64) -> i64 {
        let amount = figure * self.fighters[army].factor(held);
        let Asset::Condition(id) = held.asset else { return amount };
        if amount < 0 && self.has(army, None, |edge| edge.ignores.contains(&id)) {
            return 0;
        }
        let halved = match amount {
            ..0 => self.has(army, None, |edge| edge.endures.contains(&id)),
            _ => self.has(foe, Some(army), |edge| edge.counters.contains(&id)),
        };
        if halved { amount / 2 } else { amount }
    }

    pub(super) fn strategy(&self, army: usize) -> Option<&'a Strategy> {
        self.fighters[army].strategy.map(|id| &self.war.strategies[id])
    }

    /// What hits and taunts have taken off its OM and DV.
    fn losses(&self, army: usize, foe: usize) -> (i64, i64) {
        let fighter = &self.fighters[army];
        let taunts = fighter.now.taunted.iter().filter(|(by, ..)| *by == foe).map(|&(_, om, dv)| (om, dv));
        let all = fighter.weakened.iter().map(|&(_, om, dv)| (om, dv)).chain(taunts);
        all.fold((0, 0), |sum, (om, dv)| (sum.0 + om, sum.1 + dv))
    }

    pub(super) fn om(&self, army: usize, foe: usize) -> i64 {
        let fighter = &self.fighters[army];
        let edges = self.live(army, Some(foe), |edge| edge.om != 0).map(|held| {
            let bonus = self.tempered(army, foe, &held, held.edge.om);
            if self.evades(foe, held.asset) { bonus / 2 } else { bonus }
        });
        fighter.bare_om
            + fighter.entrant.om
            + edges.sum::<i64>()
            + self.strategy(army).map_or(0, |strategy| strategy.om)
            - self.losses(army, foe).0
    }

    /// The DV of `army` against an attack by `foe`.
    pub(super) fn dv(&self, army: usize, foe: usize) -> i64 {
        let fighter = &self.fighters[army];
        let is_pierced = |held: &Held<'_>| {
            matches!(held.asset, Asset::Resource(id) if self.war.resources[id].armor)
                && self.can(foe, Knack::IgnoresArmor)
        };
        let edges = self.live(army, Some(foe), |edge| edge.dv != 0).filter(|held| !is_pierced(held));
        let edges: i64 = edges.map(|held| self.tempered(army, foe, &held, held.edge.dv)).sum();
        let walls = fighter
            .shelter(self.battle.rules, |building| self.has(foe, Some(army), |edge| edge.bypasses.contains(&building)));
        let fits = |tag: &Tag| match tag {
            Tag::Moment(Moment::RangedPhase) => self.phase == Phase::Ranged,
            _ => self.is(foe, tag),
        };
        let wards = fighter.entrant.wards.iter().filter_map(|ward| ward.iter().find(|(foes, _)| foes.iter().any(fits)));
        let walls = (walls + wards.map(|(_, change)| change).sum::<i64>()).max(0);
        let bypassed = self.live(foe, Some(army), |edge| walls > 0 && edge.bypasses_percent > 0);
        let walls = walls * (100 - bypassed.map(|held| held.edge.bypasses_percent).max().unwrap_or(0)) / 100;
        fighter.bare_dv + fighter.entrant.dv + edges + walls + self.strategy(army).map_or(0, |strategy| strategy.dv)
            - self.losses(army, foe).1
    }

    pub(super) fn morale_bonus(&self, army: usize, trial: MoraleReason) -> i64 {
        let edges = self.sum(army, None, move |edge| {
            edge.morale
                + match trial {
                    MoraleReason::Tactic => edge.drill,
                    MoraleReason::Fear | MoraleReason::Rout => edge.courage,
                    MoraleReason::Escape => edge.escape,
                    MoraleReason::Pursuit => edge.pursuit,
                    MoraleReason::Strategy | MoraleReason::Taunt => 0,
                }
        });
        let gripped = matches!(trial, MoraleReason::Rout | MoraleReason::Escape) && self.phase == Phase::Melee;
        let grips = self.assailants(army).filter(|_| gripped).map(|foe| self.sum(foe, Some(army), |edge| edge.grip));
        self.fighters[army].morale + edges - grips.max().unwrap_or(0)
    }

    /// The standing armies whose target is `army`.
    pub(super) fn assailants(&self, army: usize) -> impl Iterator<Item = usize> {
        (0..self.fighters.len()).filter(move |&other| self.is_foe(army, other) && self.target(other) == Some(army))
    }
}
