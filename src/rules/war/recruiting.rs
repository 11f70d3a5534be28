//! Raising armies, and how many a kingdom's people can bear.

use std::sync::Arc;

use super::{ArmySize, Rated, SpecialAbility, Troops};
use crate::rules::{About, Building, Catalog, Edict, Feature, Figures, Id, things};
use crate::source::record;

record! {
    #[derive(Default)]
    pub struct Recruiting {
        /// The monthly limit that raising, equipping or refilling an army counts against, such as "settlements".
        limit: Option<Arc<str>>,
        /// Buildings that give an army raised in their settlement `morale`; several count once.
        morale_from: Vec<Id<Building>>,
        /// The Morale that the buildings of `morale_from` give.
        morale: i64; 0..=100,
        /// Buildings that give an army raised in their settlement one tactic outside its limit.
        tactic_from: Vec<Id<Building>>,
        /// Recruiting by a Loyalty check, outside the monthly limit.
        edict: Option<RecruitingEdict>,
    }

    pub struct RecruitingEdict {
        /// Added to the DC for each army after the month's first.
        dc_step: i64; 0..=100,
        /// Unrest for each army raised after the month's first.
        unrest: i64; 0..=100,
        /// Where it can be done.
        places: Vec<Depot>,
    }

    pub struct Depot {
        /// A settlement with any of these buildings.
        buildings: Vec<Id<Building>>,
        /// A hex with any of these features.
        features: Vec<Id<Feature>>,
        /// The largest army that can be raised there.
        largest: Option<Id<ArmySize>>,
    }

    pub struct Manpower {
        /// The standing edict whose level sets the limits.
        edict: Option<Id<Edict>>,
        /// The limits, under the names of that edict's levels.
        levels: Catalog<Militarism>,
        /// What each percentage point of the people under arms, beyond the limit, adds.
        per_point: Figures,
        /// What each mercenary army adds.
        per_mercenary: Figures,
        /// Added to the Loyalty check for each step of a change of level beyond the first.
        leap: i64; -100..=0,
        /// What soldiers raised beyond the limit turn out to be.
        conscripts: Troops,
        /// What elites of each level take, by rising level.
        elites: Vec<EliteLevel>,
    }

    pub struct Militarism {
        [flat] about: About,
        /// The percentage of the people that can be raised as soldiers, and again as militia.
        manpower: i64; 0..=100,
        /// The percentage that can be raised as elites.
        elites: i64; 0..=100,
        /// Added to the Defense of each place that has any.
        defense: i64; -100..=100,
    }

    pub struct EliteLevel {
        /// The soldiers' level.
        level: i64,
        /// How many ordinary elites each one counts as.
        counts: i64 = 1; 1..=1000,
        /// The least size of the kingdom.
        size: i64,
    }

    pub struct SoldierClass {
        [flat] about: About,
        /// The sides of its hit die. With it, an army of this class needs no `cr` or `hit_die`.
        hit_die: Option<i64>; 2..=20,
        /// The steps by which a soldier's challenge rating lies below their level: 2 for an NPC class.
        cr_below_level: i64 = 1; 0..=5,
        /// The special abilities gained at each level, from the first.
        gains: Vec<Vec<Rated<SpecialAbility>>>,
        /// Whether temples can hold its armies in reserve.
        religious: bool,
        /// The level from which its soldiers are elites.
        elite_from: i64 = 1,
        /// Levels by which it lags behind other classes as an elite.
        lag: i64; 0..=20,
        /// What a settlement needs to raise its elites: one building out of each list.
        requires: Vec<Vec<Id<Building>>>,
        /// The alignments of a kingdom that can raise its elites; else any.
        alignments: Vec<Arc<str>>,
    }
}

things!(Militarism = "level of militarism", SoldierClass = "class");
