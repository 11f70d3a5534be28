//! What holds for every settlement, for each size of settlement, and for each exotic kind.

pub mod attributes;
pub mod buildings;
pub mod construction;
pub mod parts;

use std::sync::Arc;

use indexmap::IndexMap;

use super::catalog::things;
use super::war::DefenseAgainst;
use super::{About, Alignments, AttributeTable, Building, Catalog, Class, Every, Feature, Figures, Id, Terrain};
use crate::dice::Amount;
use crate::source::{Spanned, record, words};

words! {
    pub enum Borders: "kind of border" { Water = "water", Land = "land" }

    pub enum Material: "material" { Wood = "wood", Stone = "stone" }
}

record! {
    #[derive(Default)]
    pub struct SettlementRules {
        /// The highest base value, by rising population.
        base_value_caps: Vec<BaseValueCap>,
        /// Whether a further district counts against the monthly limit of settlements.
        districts_count: bool,
        /// Whether a hex can hold more than one settlement.
        share_hexes: bool,
        /// The percentage chance, for each district and month, that one empty item slot fills. At 100, all do.
        restock_percent: i64 = 100; 0..=100,
        /// The highest level of spell for hire, by rising lots. Without it, settlements have no such level.
        spellcasting: Vec<SpellCap>,
        /// The buildings that count as walls.
        walls: Vec<Id<Building>>,
        /// Figures for every so many walls in the kingdom.
        every_wall: Vec<Every>,
        /// What a further district takes, in place of a new site.
        further_district: Option<Growth>,
        /// Settlement modifiers for the whole kingdom; a settlement uses its own if they are higher.
        kingdom_wide: Option<KingdomWide>,
        /// What the `survey` of a new site can find.
        survey: Surveying,
        /// The sizes of settlement, from the smallest.
        sizes: Catalog<Size>,
        /// Exotic kinds of settlement.
        kinds: Catalog<ExoticKind>,
    }

    pub struct BaseValueCap {
        /// The least population of this row.
        population: i64,
        /// What such a settlement is called.
        name: Option<Arc<str>>,
        /// The highest base value, in gp.
        most: i64,
    }

    #[derive(Default)]
    pub struct Surveying {
        /// The natural advantages…
        advantages: Vec<Id<Feature>>,
        /// …of which each so many points of the check find one.
        advantage_per: i64 = 20; 1..=1000,
        /// The table of natural attributes. The check's total is the percentage chance of one…
        attributes: Option<Id<AttributeTable>>,
        /// …and each so many points of it can move the roll on that table by 1.
        shift_per: i64 = 5; 1..=1000,
    }

    pub struct SpellCap {
        /// The least lots of this row. A settlement of several districts uses the last.
        lots: i64,
        /// The highest level of spell.
        most: i64; 0..=9,
    }

    pub struct Growth {
        /// The price in BP.
        cost: i64; 0..=100_000,
        /// The percentage of the settlement's lots that must be filled.
        filled_percent: i64; 0..=100,
        /// Whether each square of four lots must have a building.
        every_square: bool,
        /// Features of which its hex needs one, unless water is carried to it.
        water: Vec<Id<Feature>>,
    }

    pub struct KingdomWide {
        /// Each so many points among the settlements make 1.
        per: i64 = 10; 1..=1000,
        [flat] alignments: Alignments,
    }

    /// What a size, a kind or an attribute does to a settlement's figures.
    #[derive(Default)]
    pub struct Traits {
        /// Added to Corruption, Crime, Law, Lore, Productivity and Society.
        modifiers: i64,
        [flat] figures: Figures,
        /// Percentages added to the settlement's figures.
        percent: Figures,
    }

    pub struct Size {
        [flat] about: About,
        /// The least lots filled.
        lots: i64,
        /// The least districts.
        districts: i64,
        [flat] traits: Traits,
        /// What each district after the first adds.
        further_district: Traits,
        /// Figures for every so many settlements of this size.
        every: Vec<Every>,
        /// The highest base value.
        most: Figures,
        /// Dice of magic items on sale each month, beyond the slots of its buildings.
        rolled_items: IndexMap<Class, Spanned<Amount>>,
        /// The most walls, for each district.
        most_walls: Option<i64>; 0..=100,
        /// The most attributes.
        most_attributes: Option<i64>; 0..=100,
        /// The walls that an exotic settlement has by nature; each further district adds one.
        natural_walls: i64; 0..=100,
    }

    pub struct ExoticKind {
        [flat] about: About,
        [flat] traits: Traits,
        /// The terrain in which it can be founded…
        terrain: Vec<Id<Terrain>>,
        /// …or features that allow it in any.
        has: Vec<Id<Feature>>,
        /// "water" or "land", if all its borders are alike.
        borders: Option<Borders>,
        /// The building that must come first, at a border.
        first: Option<Id<Building>>,
        /// "wood" or "stone", if all its buildings are alike.
        material: Option<Material>,
        /// Buildings that it can have at any size.
        essential: Vec<Id<Building>>,
        /// Buildings that it cannot have.
        banned: Vec<Id<Building>>,
        /// Buildings that it cannot have until it has grown.
        waits_for: Option<Wait>,
        /// Buildings with a price of their own here.
        prices: IndexMap<Id<Building>, Spanned<i64>>,
        /// The wall that it has by nature.
        natural_wall: Option<Id<Building>>,
        /// Its own Defense against certain attackers, in place of the usual; the first that fits counts.
        defense_against: Vec<DefenseAgainst>,
        /// The percentage added to a building's price, unless its entry says `aided = true`.
        unaided_percent: i64; 0..=1000,
        /// The percentage added to a building's price by `airtight = true`.
        airtight_percent: i64; 0..=1000,
        /// Whether nobody can cut across any of its buildings.
        impassable: bool,
    }

    pub struct Wait {
        /// The least size.
        [required] size: Id<Size>,
        /// The buildings.
        buildings: Vec<Id<Building>>,
    }
}

things!(Size = "size of settlement", ExoticKind = "kind of settlement");

impl SettlementRules {
    /// If not, each district has one chance a month to fill one.
    pub fn fills_every_slot(&self) -> bool {
        self.restock_percent == 100
    }
}
