//! The standing edicts, and the levels of each.

use std::sync::Arc;

use crate::dice::Amount;
use crate::rules::catalog::things;
use crate::rules::{About, Catalog, Figures, Id, Slots};
use crate::source::record;

record! {
    pub struct Edict {
        [flat] about: About,
        /// The level of a kingdom that names none; else the first.
        default: Option<Arc<str>>,
        /// What each step down costs, for the rest of the year.
        lowering: Figures,
        /// The levels, from lowest to highest.
        levels: Catalog<Level>,
    }

    pub struct Level {
        [flat] about: About,
        [flat] figures: Figures,
        /// Unrest in each Upkeep phase.
        unrest: i64,
        /// BP for each class of item that a settlement's shops sell.
        sale: Option<Slots>,
        /// What the income check is divided by, in place of the usual figure.
        income_divisor: Option<f64>,
        /// Dice of Consumption, rolled each month.
        rolled_consumption: Option<Amount>,
        /// Added to the month's hex claims.
        claims: i64,
    }
}

things!(Edict = "edict", Level = "level");

impl Edict {
    pub fn default_level(&self) -> Option<Id<Level>> {
        let named = self.default.as_ref().and_then(|name| self.levels.find(name));
        named.or(self.levels.iter().next().map(|(id, _)| id))
    }

    /// The level that stands for having no such edict, if there is one.
    pub fn no_level(&self) -> Option<Id<Level>> {
        self.levels.find("none")
    }
}
