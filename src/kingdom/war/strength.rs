//! An army's stat block: the formulas, its edges and the GM's overrides.

use std::sync::Arc;

use crate::kingdom::Army;
use crate::rules::Id;
use crate::rules::war::{
    BattleCondition, Boon, Cr, Edge, Knack, Overrides, Power, Rated, Resource, SpecialAbility, Tactic, Tag, War,
};
use crate::source::fold;

/// The rule thing that an edge comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asset {
    Tactic(Id<Tactic>),
    Resource(Id<Resource>),
    Special(Id<SpecialAbility>),
    Boon(Id<Boon>),
    Condition(Id<BattleCondition>),
}

/// An edge as one army has it.
#[derive(Clone, Copy, Debug)]
pub struct Held<'a> {
    pub asset: Asset,
    pub edge: &'a Edge,
    pub rating: i64,
    pub choice: Option<&'a str>,
    /// Whether it waits for an order.
    pub ordered: bool,
}

/// A stat block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strength {
    pub acr: Cr,
    pub hp: i64,
    pub dv: i64,
    pub om: i64,
    pub consumption: i64,
    pub ranged: bool,
}

impl Asset {
    pub fn name(self, war: &War) -> &str {
        match self {
            Self::Tactic(id) => war.tactics.name(id),
            Self::Resource(id) => war.resources.name(id),
            Self::Special(id) => war.abilities.name(id),
            Self::Boon(id) => war.boons.name(id),
            Self::Condition(id) => war.conditions.name(id),
        }
    }

    /// Each edge of a tactic or condition, which has no rating and no choice.
    pub fn holds(self, power: &Power) -> impl Iterator<Item = Held<'_>> {
        power.edges().map(move |edge| Held { asset: self, edge, rating: 1, choice: None, ordered: false })
    }
}

impl Army {
    /// Cavalry takes the higher of the riders' and the mounts' rating.
    pub fn acr(&self, war: &War) -> Cr {
        let mounts = self.resources.iter().filter(|resource| war.resources[resource.id].ridden);
        let soldier = mounts.map(|mounts| Cr::new(mounts.number())).fold(self.cr, Cr::max);
        soldier.raised(war.sizes[self.size].cr + self.offsets.acr)
    }

    /// The edges of its resources, abilities and boons, as far as its choices and commander allow.
    pub fn edges<'a>(&'a self, war: &'a War) -> Vec<Held<'a>> {
        let (boons, leadership) = self.officer().map_or((&[][..], 0), |officer| (&officer.boons, officer.leadership));
        let mut held = Vec::new();
        let mut hold = |asset, power: &'a Power, rating: Option<i64>, choice: &'a Option<Arc<str>>| {
            let choice = choice.as_ref().or(power.choices.first()).map(|choice| &**choice);
            let is_chosen = |edge: &Edge| edge.choice.as_ref().is_none_or(|one| choice.map(fold) == Some(fold(one)));
            let edges = power.edges().filter(|edge| is_chosen(edge) && edge.from_leadership <= leadership.max(0));
            let rating = rating.unwrap_or(1);
            held.extend(edges.map(|edge| Held { asset, edge, rating, choice, ordered: power.ordered }));
        };
        for one in &self.resources {
            hold(Asset::Resource(one.id), &war.resources[one.id].power, one.rating, &one.choice);
        }
        for one in &self.abilities {
            hold(Asset::Special(one.id), &war.abilities[one.id].power, one.rating, &one.choice);
        }
        for one in boons {
            hold(Asset::Boon(one.id), &war.boons[one.id].power, one.rating, &one.choice);
        }
        held
    }

    pub fn can(&self, war: &War, knack: Knack) -> bool {
        (knack == Knack::Ranged && self.ranged) || self.edges(war).iter().any(|held| held.edge.can.contains(&knack))
    }

    /// Whether it is what a tactic `needs`, such as "mounted".
    pub fn is(&self, war: &War, word: &str) -> bool {
        let tag = Tag::word(word);
        word.parse().is_ok_and(|knack| self.can(war, knack))
            || self.edges(war).iter().any(|held| held.edge.is.contains(&tag))
    }

    /// Its DV and OM before any edge.
    pub fn bare(&self, war: &War) -> (i64, i64) {
        let cr = self.acr(war).whole();
        (war.base_dv + cr + self.offsets.dv, cr + self.offsets.om)
    }

    pub fn strength(&self, war: &War) -> Strength {
        let acr = self.acr(war);
        let (mut dv, mut om) = self.bare(war);
        for held in self.edges(war).iter().filter(|held| !held.ordered && held.edge.is_constant()) {
            let factor = held.edge.factor(held.rating, acr.whole());
            dv += held.edge.dv * factor;
            om += held.edge.om * factor;
        }
        let upkeep = |one: &Rated<Resource>| {
            let kind = &war.resources[one.id];
            self.scaled(war, kind, kind.consumption * if kind.consumption_each { one.number() } else { 1 })
        };
        let consumption = (acr.whole() / 2).max(1) + self.resources.iter().map(upkeep).sum::<i64>();
        Strength {
            acr,
            hp: (acr.times(self.hit_die + 1) / 2 + self.offsets.hp).max(1),
            dv,
            om,
            consumption: (consumption + self.offsets.consumption).max(0),
            ranged: self.can(war, Knack::Ranged),
        }
    }

    pub fn scaled(&self, war: &War, resource: &Resource, bp: i64) -> i64 {
        if resource.scales { war.sizes[self.size].resources.times(bp) } else { bp }
    }

    /// Scaling never takes a price below 1 BP.
    pub fn price(&self, war: &War, resource: &Rated<Resource>) -> i64 {
        let kind = &war.resources[resource.id];
        self.scaled(war, kind, kind.cost * resource.number()).max(kind.cost.min(1))
    }

    /// The price of all its resources.
    pub fn worth(&self, war: &War) -> i64 {
        self.resources.iter().map(|resource| self.price(war, resource)).sum()
    }

    pub fn hp_left(&self, war: &War) -> i64 {
        (self.strength(war).hp - self.wounds).max(1)
    }

    /// The hit points that regeneration and its like bring back in so many days outside battle.
    pub fn recovery(&self, war: &War, days: i64) -> i64 {
        let hourly = |held: &Held<'_>| held.edge.recovers * held.edge.factor(held.rating, self.acr(war).whole());
        self.edges(war).iter().map(hourly).sum::<i64>().saturating_mul(24 * days)
    }

    /// Makes these its figures as it now stands.
    pub fn fix(&mut self, war: &War, given: Overrides) {
        self.offsets.acr += given.acr.map_or(0, |acr| acr.steps_above(self.acr(war)));
        let now = self.strength(war);
        self.offsets.hp += given.hp.map_or(0, |hp| hp - now.hp);
        self.offsets.dv += given.dv.map_or(0, |dv| dv - now.dv);
        self.offsets.om += given.om.map_or(0, |om| om - now.om);
        self.offsets.consumption += given.consumption.map_or(0, |consumption| consumption - now.consumption);
    }
}
