//! Hexes and land kept as counts, and a turn's claims and improvements.

use std::sync::Arc;

use indexmap::IndexMap;

use super::{Notes, PriceOverride, SettlementEntry};
use crate::dice::WrittenRolls;
use crate::rules::{Feature, Id, Terrain};
use crate::source::{Node, Read, Reader, Shape, Spanned, Text, record, words};

words! {
    /// Which columns are pushed down, or which rows to the right.
    pub enum Stagger: "stagger" {
        OddColumns = "odd-columns",
        EvenColumns = "even-columns",
        OddRows = "odd-rows",
        EvenRows = "even-rows",
    }
}

words! {
    pub enum CourseKind: "kind of course" { River = "river" | "canal", Road = "road" | "highway" }
}

record! {
    #[derive(Default)]
    pub struct HexRef short "hex" {
        /// The hex's label.
        hex: Option<Text>,
        /// Its terrain, where land is kept as counts.
        terrain: Option<Id<Terrain>>,
        /// Its features and improvements, where land is kept as counts.
        has: Vec<Id<Feature>>,
        /// Whether a leader holds the land that losing this hex cuts off from the capital.
        held: bool,
        [flat] terms: PriceOverride,
    }

    pub struct Claim short "hex" {
        [flat] land: HexRef,
        /// The town that comes with the hex, annexed with a Stability check.
        town: Option<SettlementEntry>,
        [flat] rolls: WrittenRolls,
    }

    pub struct Improve short "type" {
        /// The improvement.
        [required] kind as "type": Id<Feature>,
        /// The hex's label; a list improves several.
        hex: Vec<Text>,
        /// The terrain, where land is kept as counts.
        terrain: Option<Id<Terrain>>,
        /// Features of that hex that change the price, where land is kept as counts.
        has: Vec<Id<Feature>>,
        /// It is pulled down, not built.
        demolish: bool,
        /// The GM's price in BP for all the hexes together; `cost` is for each.
        total_cost: Option<Spanned<i64>>; 0..=1_000_000,
        [flat] terms: PriceOverride,
    }

    pub struct MapEntry {
        /// "odd-columns" or "even-columns" (pushed down); "odd-rows" or "even-rows" (pushed right).
        stagger: Stagger = Stagger::EvenColumns,
        /// Your own map, to lay the realm over.
        image: Option<Text>,
        /// The middle of two hexes in that image, in pixels from its left and top: { A1 = [112, 96], K12 = [1480, 1890] }.
        centres: IndexMap<Arc<str>, Spanned<Vec<i64>>>,
        /// The players see the whole image, and not only the hexes that they know.
        show_all: bool,
        /// Where the rivers and roads run.
        courses as "course": Vec<CourseEntry>,
    }

    pub struct CourseEntry {
        /// "river" or "road".
        [required] kind as "type": CourseKind,
        /// A name for the map.
        name: Option<Arc<str>>,
        /// The hexes that it runs through, in order.
        [required] hexes: Vec<Text>,
    }

    pub struct HexEntry short "terrain" {
        /// The hex's terrain.
        terrain: Option<Id<Terrain>>,
        /// Whether it is part of the kingdom.
        claimed: bool,
        /// Its features and improvements, such as "river" and "road".
        has: Vec<Spanned<Id<Feature>>>,
        /// A name for the map.
        name: Option<Arc<str>>,
        /// Its column and row, where the label does not say.
        at: Option<Spanned<Vec<i64>>>; -999..=999,
        /// The turn in which it was claimed. The newest land is the first offered when some must be given up.
        claimed_in: Option<i64>; 0..=200_000,
        /// The turn in which it was cut off from the capital.
        cut_off_in: Option<i64>; 0..=200_000,
        [flat] notes: Notes,
    }

    #[derive(Default)]
    pub struct LandEntry {
        /// A number of hexes, or a number for each terrain.
        hexes: Counts,
        /// How many of them have each feature or improvement.
        has: IndexMap<Id<Feature>, Spanned<i64>>,
        /// Hexes of no given terrain, beside a `hexes` that goes by terrain.
        other_hexes: Option<Spanned<i64>>; 0..=100_000,
        /// What land that the players do not know of adds to Size, and so to Control DC and Consumption. All else belongs in a [[modifier]].
        undisclosed: i64; -100_000..=100_000,
        [flat] notes: Notes,
    }
}

/// Hexes kept as counts, of a known terrain or not.
#[derive(Clone, Debug, Default)]
pub struct Counts(pub Vec<(Option<Id<Terrain>>, Spanned<i64>)>);

impl Read for Counts {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        if !node.is_table() {
            return Some(Self(vec![(None, Read::read(node, reader)?)]));
        }
        let counts: IndexMap<Id<Terrain>, Spanned<i64>> = Read::read(node, reader)?;
        Some(Self(counts.into_iter().map(|(terrain, count)| (Some(terrain), count)).collect()))
    }

    fn shape() -> Shape {
        Shape::Either(vec![Shape::Integer, Shape::Map(Id::<Terrain>::shape, i64::shape)])
    }
}
