//! Terrain, and the features and improvements of a hex.

use std::sync::Arc;

use indexmap::IndexMap;

use super::catalog::things;
use super::{About, Building, BuildingGroup, Figures, Id};
use crate::dice::Amount;
use crate::source::{Code, Node, Read, Reader, Shape, Spanned, record};

record! {
    pub struct Terrain {
        [flat] about: About,
        [flat] figures: Figures,
        /// The name of another terrain whose look the map should use.
        icon: Option<Arc<str>>,
        /// BP to prepare a district's site; without it, nobody can settle here.
        site_cost: Option<i64>; 0..=100_000,
        /// Whether it can be settled without a `site_cost`, at the `cost` that the GM gives.
        unpriced: bool,
        /// Months until the site can be built on.
        site_months: i64; 0..=1000,
        /// Days to explore a hex.
        explore_days: i64; 0..=1000,
    }

    pub struct Feature {
        [flat] about: About,
        [flat] figures: Figures,
        /// The icon on the map, if not the feature's own.
        icon: Option<Arc<str>>,
        /// BP to build it, or a table of BP for each terrain that allows it. Without it the feature is natural.
        cost: Option<Price>,
        /// The only terrain that allows it; where `cost` is a table, further terrain, at the GM's price.
        terrain: Vec<Id<Terrain>>,
        /// Unrest, once, when it is built.
        unrest: i64,
        /// The monthly limit that it counts against, such as "roads".
        limit: Option<Arc<str>>,
        /// Figures for every so many claimed hexes with it.
        every: Vec<Every>,
        /// Further figures where the hex also has another feature.
        with: Vec<With>,
        /// Further figures where the hex has a settlement.
        settled: Figures,
        /// Percentages of the terrain's own figures that it adds.
        terrain_percent: Figures,
        /// Buildings that one of the kingdom's settlements must have; each entry of a list must be met.
        requires: Vec<BuildingGroup>,
        /// Features that double its cost…
        doubled_by: Vec<Id<Feature>>,
        /// …unless the hex has one of these.
        unless: Vec<Id<Feature>>,
        /// What its hex must offer; each need must be met.
        needs: Vec<Need>,
        /// The least size of a kingdom that can build it.
        least_size: i64,
        /// Features that cannot share its hex.
        excludes: Vec<Id<Feature>>,
        /// Whether it cannot share its hex with a settlement.
        excludes_settlement: bool,
        /// Features that it replaces, for the difference in price.
        upgrades: Vec<Id<Feature>>,
        /// Features that it serves as, wherever one is asked for or counted.
        counts_as: Vec<Id<Feature>>,
        /// Buildings that it turns into when its hex is settled.
        becomes: Vec<Id<Building>>,
        /// It counts only in an unbroken line from a hex that meets this need to a settlement, which then has water.
        carries_water_from: Option<WaterSource>,
        /// The percentage of its price that a building raised on it costs, by `ruin = true`; that uses it up.
        building_percent: Option<i64>; 0..=100,
        /// What it takes off another building's price, by `salvage = true`; that uses it up.
        salvage: Option<crate::dice::Amount>,
        /// Whether it is a town of its own, which a claim must annex.
        town: bool,
    }

    pub struct Every {
        /// How many hexes earn the figures once.
        count: i64 = 1; 1..=1000,
        [flat] figures: Figures,
    }

    pub struct With {
        /// Any of these features.
        has: Vec<Id<Feature>>,
        /// None of these.
        unless: Vec<Id<Feature>>,
        [flat] figures: Figures,
    }

    /// Met if any one of its tests is.
    pub struct Need {
        /// The only terrain in which this need applies; else all.
        on: Vec<Id<Terrain>>,
        /// The hex has one of these features.
        has: Vec<Id<Feature>>,
        /// The hex is of one of these terrains.
        terrain: Vec<Id<Terrain>>,
        /// A neighbouring hex has one of these features.
        beside: Vec<Id<Feature>>,
        /// A neighbouring hex is of one of these terrains.
        beside_terrain: Vec<Id<Terrain>>,
        /// This many neighbouring hexes have the same improvement.
        beside_same: Option<i64>; 1..=6,
        /// The code under which a failure is reported.
        code: Code = Code::WrongTerrain,
    }

    pub struct WaterSource {
        /// The hex is of one of these terrains…
        terrain: Vec<Id<Terrain>>,
        /// …and has one of these features.
        has: Vec<Id<Feature>>,
    }

    #[derive(Default)]
    pub struct Hexes {
        /// BP to claim a hex.
        claim: i64,
        /// Unrest for abandoning a hex.
        abandon_unrest: i64,
        /// Unrest for abandoning a hex with a settlement.
        abandon_settlement_unrest: i64,
        /// Unrest when the Stability check to annex a town fails.
        annex_unrest: Amount,
        /// Whether a lost hex keeps its improvements for the day it is claimed again.
        keep_improvements: bool,
        /// Land cut off from the capital is lost; this is the first month's bonus to win back its settlements.
        rejoin_bonus: Option<i64>,
    }
}

things!(Terrain = "terrain", Feature = "feature");

#[derive(Clone, Debug)]
pub enum Price {
    Flat(i64),
    ByTerrain(IndexMap<Id<Terrain>, Spanned<i64>>),
}

impl Read for Price {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        if node.is_table() {
            Read::read(node, reader).map(Self::ByTerrain)
        } else {
            i64::read(node, reader).map(Self::Flat)
        }
    }

    fn shape() -> Shape {
        Shape::Either(vec![Shape::Integer, Shape::Map(Id::<Terrain>::shape, i64::shape)])
    }
}

impl Feature {
    pub fn is_improvement(&self) -> bool {
        self.cost.is_some()
    }

    /// The terrain that allows it; none listed means any.
    pub fn allowed_terrain(&self) -> Vec<Id<Terrain>> {
        match &self.cost {
            Some(Price::ByTerrain(prices)) => {
                prices.keys().chain(self.terrain.iter().filter(|id| !prices.contains_key(*id))).copied().collect()
            }
            _ => self.terrain.clone(),
        }
    }

    /// The list price, where `terrain` has one.
    pub fn price(&self, terrain: Option<Id<Terrain>>) -> Option<i64> {
        match self.cost.as_ref()? {
            Price::Flat(price) => Some(*price),
            Price::ByTerrain(prices) => prices.get(&terrain?).map(|price| price.value),
        }
    }
}
