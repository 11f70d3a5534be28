//! Tactics, resources, abilities, boons and conditions. Each is a list of edges: when it holds, and what it does.

use std::sync::Arc;

use super::{Knack, Scale, Tag};
use crate::dice::Amount;
use crate::rules::{About, Building, Id, Role, things};
use crate::source::record;

record! {
    pub struct DefenseAgainst {
        /// An attacker that is one of these, such as "undead" or "flying"; "ranged phase" stands for any missiles.
        foes: Vec<Tag>,
        /// The Defense against it.
        defense: i64; 0..=1000,
    }

    pub struct Edge {
        /// It holds only while all of these are true of the army or the field, such as "melee phase" or "bloodied".
        when: Vec<Tag>,
        /// It holds only while none of these is.
        unless: Vec<Tag>,
        /// It holds only against an army that is one of these, such as "undead".
        against: Vec<Tag>,
        /// It does not hold against an army that is one of these.
        not_against: Vec<Tag>,
        /// It holds only for an army that made this choice.
        choice: Option<Arc<str>>,
        /// It holds only under a commander of this Leadership.
        from_leadership: i64,
        /// What the figures are multiplied by: "rating" (the number after the name), "cr", "half rating" or "half cr".
        per: Scale = Scale::One,
        /// Added to the Offense Modifier.
        om: i64; -100..=100,
        /// Added to the Defense Value.
        dv: i64; -100..=100,
        /// Added to the damage of a hit.
        damage: Amount,
        /// The percentage of its damage that the army deals; an ability's counts before a condition's.
        deals_percent: Option<i64>; 0..=1000,
        /// The percentage of an attack's damage that the army takes.
        takes_percent: Option<i64>; 0..=1000,
        /// Added to every Morale check.
        morale: i64; -100..=100,
        /// Added to Morale checks against fear and routs.
        courage: i64; -100..=100,
        /// Added to Morale checks to withdraw.
        escape: i64; -100..=100,
        /// Added to Morale checks to stop a withdrawal.
        pursuit: i64; -100..=100,
        /// Added to Morale checks to change tactics.
        drill: i64; -100..=100,
        /// Taken off its target's Morale checks to withdraw and against a rout.
        grip: i64; -100..=100,
        /// Damage that an army which it hurt takes as the next round begins.
        bleed: Amount,
        /// Taken off the bleeding that it suffers from the abilities in `resists`.
        resistance: i64; 0..=100,
        /// The abilities whose bleeding its `resistance` lessens.
        resists: Vec<Id<SpecialAbility>>,
        /// What an army that it hurts, or taunts, loses.
        weakens: Option<Weakening>,
        /// Hit points regained, or lost, as each round begins.
        regains: i64; -100..=100,
        /// Hit points regained in each hour outside battle.
        recovers: i64; 0..=1000,
        /// Hit points regained when an order uses it.
        heals: i64; 0..=100,
        /// Whether that use takes the place of the army's attack.
        rests: bool,
        /// How often it can be used in a battle; else without limit.
        uses: Option<i64>; 1..=100,
        /// BP for each use, scaled as resources are.
        use_cost: i64; 0..=1000,
        /// Hit points regained for destroying an army at least as large.
        feeds: i64; 0..=100,
        /// BP of pay saved by a victory.
        spoils: i64; 0..=1000,
        /// What it takes off the enemy's fortifications in each melee round, once for each of its rating.
        batters: Amount,
        /// The percentage of the enemy's fortifications that it ignores; the highest counts.
        bypasses_percent: i64; 0..=100,
        /// Buildings whose Defense it ignores.
        bypasses: Vec<Id<Building>>,
        /// Abilities that do nothing to it.
        immune: Vec<Id<SpecialAbility>>,
        /// Abilities of an attacker whose bonuses to OM and damage it halves.
        evades: Vec<Id<SpecialAbility>>,
        /// Conditions whose penalties to OM and DV it ignores.
        ignores: Vec<Id<BattleCondition>>,
        /// Conditions whose penalties to OM and DV it halves.
        endures: Vec<Id<BattleCondition>>,
        /// Conditions whose bonuses it halves for an enemy.
        counters: Vec<Id<BattleCondition>>,
        /// A condition that it brings on the whole field.
        raises: Option<Id<BattleCondition>>,
        /// Mechanisms without a figure, such as "ranged" or "frightens".
        can: Vec<Knack>,
        /// What it makes the army, for other edges to ask about, such as "mounted".
        is: Vec<Tag>,
    }

    #[derive(Copy)]
    pub struct Weakening {
        /// Taken off the OM.
        om: i64; 0..=100,
        /// Taken off the DV.
        dv: i64; 0..=100,
        /// Whether each hit takes it off again.
        stacks: bool,
    }

    pub struct Power {
        [flat] edge: Edge,
        /// Further edges, each with the same keys.
        also: Vec<Edge>,
        /// What an army can name in brackets; the first is the default.
        choices: Vec<Arc<str>>,
        /// Whether it does nothing until an order names it in `use`.
        ordered: bool,
    }

    pub struct Tactic {
        [flat] about: About,
        [flat] power: Power,
        /// Whether every army knows it, outside its limit.
        common: bool,
        /// What an army must be to use it, such as "mounted" or "ranged".
        needs: Option<Arc<str>>,
        /// Whether a frenzied army cannot use it.
        careful: bool,
    }

    pub struct Resource {
        [flat] about: About,
        [flat] power: Power,
        /// The price in BP, for each of its rating.
        cost: i64; 0..=10_000,
        /// Added to weekly Consumption.
        consumption: i64; 0..=10_000,
        /// Whether that Consumption is for each of its rating.
        consumption_each: bool,
        /// Whether its price and Consumption follow the army's size.
        scales: bool = true,
        /// Whether its rating is a challenge rating, which the army takes if it is higher than the soldiers'.
        ridden: bool,
        /// Whether its rating counts siege engines.
        engines: bool,
        /// Whether its bonus to DV is armor.
        armor: bool,
        /// Whether an army that "brews" can make it without a building.
        brewed: bool,
        /// Resources that it takes the place of.
        replaces: Vec<Id<Resource>>,
        /// Buildings of which the kingdom must have one to buy it.
        requires: Vec<Id<Building>>,
    }

    pub struct SpecialAbility {
        [flat] about: About,
        [flat] power: Power,
    }

    pub struct Boon {
        [flat] about: About,
        [flat] power: Power,
        /// The least Leadership of a commander who knows it.
        leadership: i64,
        /// Roles whose holders can take it as their first boon, whatever their Leadership.
        roles: Vec<Id<Role>>,
    }

    pub struct BattleCondition {
        [flat] about: About,
        [flat] power: Power,
    }

    pub struct Strategy {
        [flat] about: About,
        /// Added to the Defense Value.
        dv: i64; -100..=100,
        /// Added to the Offense Modifier.
        om: i64; -100..=100,
        /// Added to the damage of a hit.
        damage: i64; -100..=100,
    }
}

things!(
    Tactic = "tactic",
    Resource = "army resource",
    SpecialAbility = "special ability",
    Boon = "boon",
    BattleCondition = "battlefield condition",
    Strategy = "strategy",
);

impl Power {
    pub fn edges(&self) -> impl Iterator<Item = &Edge> {
        std::iter::once(&self.edge).chain(&self.also)
    }

    pub fn can(&self, knack: Knack) -> bool {
        self.edges().any(|edge| edge.can.contains(&knack))
    }
}

impl Edge {
    /// Whether it holds in every round and against everyone, and so belongs in the stat block.
    pub fn is_constant(&self) -> bool {
        [&self.when, &self.unless, &self.against, &self.not_against].iter().all(|tags| tags.is_empty())
    }

    /// What the figures are multiplied by. A half is at least 1.
    pub fn factor(&self, rating: i64, cr: i64) -> i64 {
        match self.per {
            Scale::One => 1,
            Scale::Rating => rating,
            Scale::HalfRating => (rating / 2).max(1),
            Scale::Cr => cr.max(1),
            Scale::HalfCr => (cr / 2).max(1),
        }
    }
}
