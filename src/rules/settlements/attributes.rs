//! Settlement attributes, and the tables that choose them.

use std::sync::Arc;

use crate::dice::Amount;
use crate::rules::catalog::things;
use crate::rules::{About, Building, Edict, Id, Rules, Traits};
use crate::source::{record, words};

words! {
    pub enum Leaning: "half of an alignment" { Lawful = "lawful", Chaotic = "chaotic", Good = "good", Evil = "evil" }
}

record! {
    pub struct Attribute {
        [flat] about: About,
        [flat] traits: Traits,
        /// Unrest in each Upkeep phase.
        unrest: i64,
        /// Added to the one settlement modifier that the entry's `figure` names.
        chosen: i64,
        /// Slots added for the most potent class of item that the settlement's size offers.
        best_items: i64,
        /// Further dice of items in each class that its size offers; it has one item of each other class.
        rolled_items: Option<Amount>,
        /// Whether its base value and purchase limit are those of the next size, or doubled at the largest.
        larger_market: bool,
        /// Buildings that cost less here…
        discounts: Vec<Id<Building>>,
        /// …by this percentage.
        discount_percent: i64; 0..=100,
        /// Edicts that do not reach the settlement.
        cancels: Vec<Id<Edict>>,
        /// The kingdom must be one of these: "lawful", "chaotic", "good" or "evil".
        only: Vec<Leaning>,
        /// The kingdom must be none of these.
        never: Vec<Leaning>,
        /// The level that an edict must have.
        needs_edict: Option<NeededLevel>,
    }

    pub struct NeededLevel {
        /// The edict.
        [required] edict: Id<Edict>,
        /// Its level.
        level: Arc<str>,
    }

    pub struct AttributeTable {
        [flat] about: About,
        /// How many months its attributes last; else for good.
        months: Option<Amount>,
        /// How the council can end one early, by `oppose`.
        opposition: Option<Opposition>,
        /// Its rows.
        rows: Vec<AttributeRow>,
    }

    #[derive(Copy)]
    pub struct Opposition {
        /// Added to the Loyalty check.
        bonus: i64,
        /// The months in a row in which it must pass.
        passes: i64 = 1; 1..=100,
    }

    pub struct AttributeRow {
        /// The lowest and highest d% of this row.
        roll: Vec<i64>,
        /// The attribute that it brings.
        [required] attribute: Id<Attribute>,
    }
}

things!(Attribute = "attribute", AttributeTable = "attribute table");

impl AttributeTable {
    pub fn at(&self, percent: i64) -> Option<Id<Attribute>> {
        let holds = |row: &&AttributeRow| row.roll.first() <= Some(&percent) && Some(&percent) <= row.roll.last();
        self.rows.iter().find(holds).map(|row| row.attribute)
    }
}

impl Rules {
    /// The first table that lists an attribute.
    pub fn table_of(&self, attribute: Id<Attribute>) -> Option<&AttributeTable> {
        let mut tables = self.attribute_tables.iter().map(|(_, table)| table);
        tables.find(|table| table.rows.iter().any(|row| row.attribute == attribute))
    }
}
