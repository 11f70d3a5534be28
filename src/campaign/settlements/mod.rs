//! Settlements, their districts and buildings, as the file gives them.

mod counts;
pub mod lots;

use std::sync::Arc;

use counts::{CountedKind, Districts};
pub use counts::{MOST_BUILDINGS, MOST_DISTRICTS, MOST_SETTLEMENTS, counted};

use super::{Alignment, GridPlace, ItemEntry, Notes, PriceOverride, Side};
use crate::dice::WrittenRolls;
use crate::rules::{Attribute, Building, Class, ExoticKind, Feature, Id, Stat, Terrain};
use crate::source::{Spanned, Text, record};

record! {
    pub struct SettlementEntry short "name" {
        /// The settlement's name.
        [required] name: Text,
        /// The label of its hex.
        hex: Option<Text>,
        /// Its terrain, where land is kept as counts.
        terrain: Option<Id<Terrain>>,
        /// The borders that are water, if it has one district.
        water: Vec<Spanned<Side>>,
        /// Its districts, or how many it has.
        districts: Districts,
        /// Its buildings.
        buildings: Vec<BuildingEntry>,
        /// The magic items in its slots.
        items: Vec<ItemEntry>,
        /// Whether it is the capital; else the first settlement is.
        capital: bool,
        /// Its exotic kind, such as "Barge City".
        kind: Option<Spanned<Id<ExoticKind>>>,
        /// Its attributes.
        attributes: Vec<AttributeEntry>,
        /// Its notable people.
        people: Vec<NotableEntry>,
        /// The squares of four lots that an exotic settlement has ready, beyond those that its buildings open.
        squares: Option<i64>; 0..=1000,
        [flat] state: SettlementState,
        [flat] notes: Notes,
    }

    /// What play can have done to a settlement or a village.
    pub struct SettlementState {
        /// `false` if it has been lost, or is still free.
        ours: Option<bool>,
        /// Base value beyond its cap, from what the players do not know of.
        undisclosed_value: i64,
    }

    pub struct NotableEntry short "name" {
        /// The person's name.
        [required] name: Text,
        /// What the person is there, such as "keeps the Drowned Stag".
        role: Option<Arc<str>>,
        /// The settlement, in a turn; it may be left out while there is only one.
        settlement as "in": Option<Text>,
        [flat] notes: Notes,
    }

    #[derive(Default)]
    pub struct DistrictEntry short "name" {
        /// The district's name.
        name: Option<Arc<str>>,
        /// The borders that are water.
        water: Vec<Side>,
        /// The districts that lie across its borders, as in { west = 1 }.
        adjoins: Adjoins,
        /// Its site is being prepared: it can be built on in this many turns.
        ready_in: i64; 0..=1000,
        [flat] notes: Notes,
    }

    #[derive(Default)]
    pub struct Adjoins {
        /// The number or name of the district across its north border.
        north: Option<Text>,
        /// Across its east border.
        east: Option<Text>,
        /// Across its south border.
        south: Option<Text>,
        /// Across its west border.
        west: Option<Text>,
    }

    /// A Knowledge (geography) check of a new site.
    pub struct Survey {
        /// The surveyor's modifier; not needed if the check is given as a total.
        bonus: Option<i64>; -100..=200,
        /// The natural advantages to look for, in order; the last stands for the rest.
        advantages: Vec<Id<Feature>>,
        /// By how much the surveyor moves the roll for a natural attribute.
        shift: i64; -100..=100,
        [flat] rolls: WrittenRolls,
    }

    pub struct BuildingEntry short "type" {
        /// The kind of building; "House x3" gives a count too.
        [required] kind as "type": Spanned<CountedKind>,
        /// The settlement, in a turn; it may be left out while there is only one.
        settlement as "in": Option<Text>,
        /// The district's number or name; else the first.
        district: Option<Text>,
        /// Its lot ("B2"), corners ("C3-D4") or border ("north"). A list places several.
        at: Vec<Spanned<GridPlace>>,
        /// How many there are; those beyond `at` are not placed.
        count: Option<Spanned<i64>>; 0..=MOST_BUILDINGS,
        /// A name of its own.
        name: Option<Arc<str>>,
        /// A picture of its own for the grid: a file in the campaign's folder.
        picture: Option<Text>,
        /// It takes its lot but gives nothing.
        damaged: bool,
        /// The building that it is an upgrade of.
        replaces: Option<Spanned<Id<Building>>>,
        /// It is raised on a ruin or an empty building that the hex has.
        ruin: bool,
        /// It uses materials from the hex's ruin.
        salvage: bool,
        /// Construction magic lowers its price.
        magic: bool,
        /// The challenge rating or price of what it has on show.
        exhibit: i64; 0..=10_000_000,
        /// The one-use discounts that it has already given.
        spent: Option<Vec<Id<Building>>>,
        /// The months of work still to do, in place of the rules' time.
        months: Option<i64>; 0..=1000,
        /// It is made of wood.
        wooden: bool,
        /// Builders at home in an exotic settlement spare it the surcharge.
        aided: bool,
        /// It holds air, in an underwater settlement.
        airtight: bool,
        /// The alignment of its god, or of its enchantment.
        alignment: Option<Alignment>,
        /// Which of economy, loyalty and stability its god favours.
        boosts: Vec<Spanned<Stat>>,
        /// The level of its companion spell.
        spell_level: i64; 0..=9,
        [flat] state: BuildingState,
        [flat] rolls: WrittenRolls,
        [flat] terms: PriceOverride,
    }

    /// What play can have done to a building. Only one that is already there takes these keys.
    #[derive(Default, PartialEq)]
    pub struct BuildingState {
        /// It is paid for, and opens as the next month begins.
        opening: bool,
        /// It has closed for want of a neighbour.
        closed: bool,
        /// It closes in this many turns, unless it has its neighbour again.
        closes_in: Option<i64>; 0..=1000,
        /// It once stood here. Its neighbours miss it, and an upgrade that `replaces` it may still be rising.
        gone: bool,
        /// It is gone, and its rubble makes the next building here cheaper.
        rubble: bool,
        /// The lots of that rubble that have been built over.
        cleared: Vec<GridPlace>,
        /// The class that its rolled item slot turned out to be.
        slot: Option<Class>,
        /// Its companion spell is paid for again in this many turns; else in a year.
        renew_in: Option<i64>; 1..=12,
    }

    pub struct AttributeEntry short "type" {
        /// The attribute.
        [required] kind as "type": Id<Attribute>,
        /// It ends after this many turns.
        next_months: Option<i64>; 1..=100_000,
        /// The settlement modifier that it changes, where it leaves a choice.
        figure: Option<Stat>,
        /// The checks against it that have passed in a row, up to last month.
        passes: i64; 0..=1000,
        [flat] notes: Notes,
    }

    pub struct Settle short "name" {
        /// The settlement's name; an existing name adds a district.
        [required] name: Text,
        /// The label of its hex.
        hex: Option<Text>,
        /// Its terrain, where land is kept as counts.
        terrain: Option<Id<Terrain>>,
        /// The borders that are water.
        water: Vec<Side>,
        /// The manor whose village it is; a new name founds one.
        manor: Option<Text>,
        /// A name for the district.
        district: Option<Arc<str>>,
        /// Its exotic kind, such as "Barge City".
        kind: Option<Spanned<Id<ExoticKind>>>,
        /// The natural attributes of its site.
        attributes: Vec<AttributeEntry>,
        /// The survey of its site, which may find natural advantages and a natural attribute.
        survey: Option<Survey>,
        /// For a further district: those that lie across its borders, as in { west = 1 }.
        adjoins: Adjoins,
        [flat] terms: PriceOverride,
    }

    pub struct BuildingRef short "type" {
        /// The kind of building, where `at` does not say.
        kind as "type": Option<Id<Building>>,
        /// The settlement; it may be left out while there is only one.
        settlement as "in": Option<Text>,
        /// The district's number or name; else the first.
        district: Option<Text>,
        /// One of its lots, or its border.
        at: Option<GridPlace>,
        [flat] terms: PriceOverride,
    }

    pub struct Opposing short "type" {
        /// The attribute.
        [required] kind as "type": Id<Attribute>,
        /// The settlement; it may be left out while there is only one.
        settlement as "in": Option<Text>,
        /// It ends now, without a check.
        ended: bool,
        [flat] rolls: WrittenRolls,
        [flat] notes: Notes,
    }
}

impl BuildingEntry {
    /// Its `count`, or the number beside its kind.
    pub fn given_count(&self) -> Option<Spanned<i64>> {
        self.count.or(self.kind.1.map(|value| Spanned { value, span: self.kind.span }))
    }

    pub fn how_many(&self) -> usize {
        self.given_count().map_or(1, |count| count.value as usize).max(self.at.len())
    }
}
