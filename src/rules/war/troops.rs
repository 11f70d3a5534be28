//! What an army is made of, as a sample army and a campaign's own army both give it.

use std::sync::Arc;

use super::{Cr, Rated, Resource, SoldierClass, SpecialAbility, Tactic};
use crate::rules::{About, Building, Figures, Id, things};
use crate::source::{Spanned, record};

record! {
    pub struct ArmySize {
        [flat] about: About,
        /// How many soldiers it has.
        soldiers: i64 = 1; 1..=1_000_000,
        /// Steps added to one soldier's challenge rating.
        cr: i64; -100..=100,
        /// What the price and Consumption of resources are multiplied by, such as 4 or "1/2".
        resources: Cr,
        /// What the kingdom loses for good when such an army is defeated.
        defeat: Option<Figures>,
        /// Buildings that can hold it in reserve.
        quarters: Vec<Id<Building>>,
        /// Further buildings that can hold it if its class is `religious`.
        religious_quarters: Vec<Id<Building>>,
    }

    /// Figures given in place of the formula's. Later changes, such as new weapons, still count on top.
    #[derive(Copy, Default)]
    pub struct Overrides {
        /// The whole army's challenge rating, in place of the formula's.
        acr: Option<Cr>,
        /// Its full hit points, in place of the formula's.
        hp: Option<i64>; 1..=10_000,
        /// Its Defense Value, in place of the formula's.
        dv: Option<i64>; -100..=1000,
        /// Its Offense Modifier, in place of the formula's.
        om: Option<i64>; -100..=1000,
        /// Its weekly Consumption, in place of the formula's.
        consumption: Option<i64>; 0..=10_000,
    }

    #[derive(Default)]
    pub struct Troops {
        /// Its size, from "fine" (one soldier) to "colossal" (2,000).
        size: Option<Id<ArmySize>>,
        /// The challenge rating of one soldier; "1/4" for a fraction.
        cr: Option<Cr>,
        /// The sides of one soldier's hit die: 6, 8, 10 or 12.
        hit_die: Option<i64>; 2..=20,
        /// Who the soldiers are, such as "hill dwarves". Abilities such as favored enemy look at these words.
        soldiers: Option<Arc<str>>,
        /// The soldiers' character class, which brings its special abilities, and with `level` stands for `cr` and `hit_die`.
        class: Option<Id<SoldierClass>>,
        /// Their level in that class.
        level: Option<i64>; 1..=20,
        /// Its alignment, such as "CE".
        alignment: Option<Arc<str>>,
        /// Hexes that it marches in a day.
        speed: Option<i64>; 0..=1000,
        /// Whether it has ranged attacks of its own.
        ranged: Option<bool>,
        /// Whether it fights for pay alone.
        mercenary: Option<bool>,
        /// The tactics that it knows.
        tactics: Vec<Spanned<Id<Tactic>>>,
        /// Its resources; a number counts engines or gives the mounts' challenge rating: "siege engines 2".
        resources: Vec<Spanned<Rated<Resource>>>,
        /// Its special abilities, as a stat block prints them: "regeneration 5", "favored enemy (orc)".
        abilities: Vec<Spanned<Rated<SpecialAbility>>>,
        /// Special abilities that do nothing to it.
        immune: Vec<Id<SpecialAbility>>,
        [flat] overrides: Overrides,
    }

    pub struct Sample {
        [flat] about: About,
        [flat] troops: Troops,
        /// Whether its soldiers must first be found or won over, so that `options` does not offer it.
        foreign: bool,
        /// The least size of a kingdom that can recruit it.
        least_size: i64,
        /// Buildings of which its settlement must have one to recruit it.
        requires: Vec<Id<Building>>,
        /// BP to recruit it, in place of the price of its resources.
        cost: Option<i64>; 0..=100_000,
        /// Whether it leaves the first time that it goes unpaid.
        leaves_unpaid: bool,
    }
}

things!(ArmySize = "army size", Sample = "sample army");
