//! Leadership roles, the ruler's rank, and Fame.

use std::sync::Arc;

use super::catalog::things;
use super::{About, Edict, Feature, Figures, Id, Stat};
use crate::dice::Amount;
use crate::source::{record, words};

words! {
    pub enum Ability: "ability" {
        Str = "str" | "strength",
        Dex = "dex" | "dexterity",
        Con = "con" | "constitution",
        Int = "int" | "intelligence",
        Wis = "wis" | "wisdom",
        Cha = "cha" | "charisma",
    }

    /// Which of the three stats a leader adds to.
    pub enum Boosts: "kind of boost" {
        Economy = "economy",
        Loyalty = "loyalty",
        Stability = "stability",
        /// One, of the leader's choice.
        Chosen = "chosen",
        /// As many as the ruler's rank allows, of the leader's choice.
        ByRank = "by rank",
    }

    /// What a vacancy can forbid.
    pub enum Act: "forbidden act" { Claim = "claim", Settle = "settle", Income = "income" }
}

record! {
    #[derive(Default)]
    pub struct Leadership {
        /// What the Leadership feat adds to a leader's bonus.
        feat: i64,
        /// BP each month for each leader with the Leadership feat.
        feat_income: i64,
        /// Ranks in the role's skill for each further +1; 0 if skills do not count.
        ranks_per_bonus: i64; 0..=100,
        /// Unrest for each changed edict, in each settlement without a building that `calms_edicts`.
        edict_change_unrest: i64,
        /// The bonus on the Loyalty check of a leader who steps down to take another role.
        moving_bonus: i64,
        /// Whether a killed leader's role stays vacant through the whole next month.
        slow_succession: bool,
        /// Unrest for moving the capital, after a passed and a failed Stability check. Without it there is no capital.
        capital: Option<PassOrFail>,
    }

    pub struct PassOrFail {
        /// After a passed check.
        pass: Amount,
        /// After a failed check.
        fail: Amount,
    }

    pub struct Role {
        [flat] about: About,
        /// The abilities that the role can use; it takes the best.
        abilities: Vec<Ability>,
        /// The stat that its holder adds to. With "chosen" the holder picks one, and with "by rank" as many as the rank allows.
        boosts: Boosts = Boosts::Chosen,
        /// Whether only half the ability modifier counts.
        half: bool,
        /// How many can hold the role together.
        seats: i64 = 1; 1..=20,
        /// The skill whose ranks count, where skills do.
        skill: Option<Arc<str>>,
        /// Unrest at the very end of each Upkeep phase while the role is held.
        upkeep_unrest: i64,
        /// What the holder may do in Upkeep, by `enforcer_roll`.
        enforces: Option<Enforcement>,
        /// The role whose vacancy the holder can cover, by `regent_roll`.
        stands_in: Option<StandIn>,
        /// What stepping down costs, by `abdicate`.
        abdication: Option<Abdication>,
        /// What follows while nobody holds the role.
        vacant: Vacancy,
    }

    pub struct Enforcement {
        /// The change of Unrest.
        unrest: i64,
        /// The lasting loss if the Loyalty check fails.
        fail: Figures,
    }

    pub struct StandIn {
        /// The role covered.
        [required] role: Id<Role>,
        /// Unrest if the Loyalty check fails.
        unrest: i64,
    }

    pub struct Abdication {
        /// Unrest for stepping down.
        unrest: i64,
        /// Added to the Loyalty check that avoids a month's vacancy penalty.
        check: i64,
        /// Whether taking another role spares the Unrest and eases the check.
        may_move: bool = true,
    }

    #[derive(Default)]
    pub struct Vacancy {
        [flat] figures: Figures,
        /// Unrest in each Upkeep phase.
        unrest: i64,
        /// Edicts that give no bonus, though their costs and penalties stay.
        cancels: Vec<Id<Edict>>,
        /// Edicts that count as their level "none".
        suspends: Vec<Id<Edict>>,
        /// Edicts that can only be changed to "none".
        forbids_edicts: Vec<Id<Edict>>,
        /// Improvements that cannot be built.
        forbids_features: Vec<Id<Feature>>,
        /// What the kingdom cannot do meanwhile.
        forbids: Vec<Act>,
    }

    pub struct Rank {
        /// The least size of this rank.
        size: i64,
        /// What the realm is called, such as "Duchy".
        realm: Arc<str>,
        /// The ruler's title, such as "Duke or Duchess".
        title: Arc<str>,
        /// How many of the three stats the ruler adds to.
        boosts: i64 = 1; 0..=3,
        /// What every figure of an edict is multiplied by.
        edict_multiplier: i64 = 1; 0..=100,
    }

    pub struct Renown {
        /// The points that a new kingdom has.
        founding: i64,
        /// The sizes that each bring a further point.
        sizes: Vec<i64>,
        /// Each so many points of the settlements' figures below bring 1.
        per: i64 = 10; 1..=1000,
        /// The settlement figures that bring Fame.
        fame_from: Vec<Stat>,
        /// The settlement figures that bring Infamy.
        infamy_from: Vec<Stat>,
        /// Fame for each rank by which the ruler's claimed title is too high.
        pretence: i64,
    }
}

things!(Role = "role");

impl Boosts {
    pub fn fixed(self) -> Option<Stat> {
        Stat::CHECKS.get(self as usize).copied()
    }
}
