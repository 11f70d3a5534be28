//! What spies cost, and what they can be sent to do.

use std::sync::Arc;

use crate::dice::Amount;
use crate::rules::edicts::{Consequence, Issuing};
use crate::rules::events::Changes;
use crate::rules::{About, Building, Catalog, Id, Stat, things};
use crate::source::{record, words};

words! {
    /// What a bribe makes a mercenary army do.
    pub enum Bribe: "effect of a bribe" { Demoralize = "demoralize", Desert = "desert", Defect = "defect" }

    /// What spies can learn of a realm that the file has figures for.
    pub enum Finding: "finding" {
        Size = "size",
        Agreements = "agreements",
        Unrest = "unrest",
        Enemies = "enemies",
        Figures = "figures",
        Armies = "armies",
    }

    pub enum Wreckable: "thing to sabotage" { Building = "building", Improvement = "improvement" }
}

record! {
    pub struct Espionage {
        [flat] issuing: Issuing,
        /// BP for a mission with no price of its own…
        cost: i64,
        /// …with this much more…
        cost_step: Amount,
        /// …for each so many points that it adds to the DC.
        cost_per: i64 = 5; 1..=1000,
        /// The target's figures that lower the DC.
        eased_by: Vec<Stat>,
        /// The target's figures that raise it.
        hindered_by: Vec<Stat>,
        /// Coins of a bribe for each point of the army's challenge rating.
        bribe: i64,
        /// When a caught spy talks.
        exposed: Consequence,
        /// What that is multiplied by, if there are relations with the realm.
        betrayal_times: i64 = 1; 1..=10,
        /// What further follows then.
        betrayal: Consequence,
        /// For each relation that a failed Loyalty check then ends.
        breach: Consequence,
        /// When enemy spies make one of the kingdom's armies desert or turn.
        army_lost: Consequence,
        /// Buildings of the kingdom that raise the DC for enemy spies…
        guarded_by: Vec<Id<Building>>,
        /// …by this much each.
        guard: i64; 0..=100,
        /// What spies can be sent to do.
        missions: Catalog<Mission>,
    }

    pub struct Mission {
        [flat] about: About,
        /// What the spies are sent to do, to follow "to".
        task: Option<Arc<str>>,
        /// Added to the DC.
        dc: i64; -100..=100,
        /// In place of `dc`, while at war with the realm.
        dc_at_war: Option<i64>; -100..=100,
        /// BP, in place of the usual price.
        cost: Option<Amount>,
        /// What the kingdom gains.
        gain: Consequence,
        /// Whether a treaty or a trade route with the realm doubles that.
        trade_doubles: bool,
        /// What the realm suffers.
        harm: Harm,
        /// What the army named does: "demoralize", "desert" or "defect".
        bribe: Option<Bribe>,
        /// The Morale that a demoralized army loses.
        morale: Amount,
        /// What the spies can be told to `learn`: one on a success, and two on a great one.
        finds: Vec<Finding>,
        /// What they sabotage: a "building" or an "improvement".
        wrecks: Option<Wreckable>,
        /// What is left for the GM to settle after a success…
        narrate: Option<Arc<str>>,
        /// …and after a great success.
        narrate_great: Option<Arc<str>>,
    }

    #[derive(Default)]
    pub struct Harm {
        [flat] changes: Changes,
    }
}

things!(Mission = "mission");

impl Espionage {
    /// What the spies are sent to do, to follow "to".
    pub fn task(&self, mission: Id<Mission>) -> Arc<str> {
        let plain = || format!("carry out a mission: {}", self.missions.name(mission)).into();
        self.missions[mission].task.clone().unwrap_or_else(plain)
    }

    /// What a target with these figures adds to the DC.
    pub fn vigilance(&self, figure: impl Fn(&Stat) -> i64) -> i64 {
        self.hindered_by.iter().map(&figure).sum::<i64>() - self.eased_by.iter().map(&figure).sum::<i64>()
    }

    /// The amounts that add up to the price of a mission that adds `dc` to the DC.
    pub fn price(&self, mission: &Mission, dc: i64) -> Vec<Amount> {
        let steps = std::iter::repeat_n(self.cost_step, (dc / self.cost_per).max(0) as usize);
        mission.cost.map_or_else(|| [Amount::fixed(self.cost)].into_iter().chain(steps).collect(), |cost| vec![cost])
    }
}

impl Mission {
    /// What it adds to the DC.
    pub fn difficulty(&self, at_war: bool) -> i64 {
        self.dc_at_war.filter(|_| at_war).unwrap_or(self.dc)
    }
}
