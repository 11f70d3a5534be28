//! The entries of a turn's lists.

use std::sync::Arc;

use indexmap::IndexMap;

use super::{AttributeEntry, BuildingEntry, HexEntry, LandEntry, Notes, Place, SettlementEntry, Side, Terms};
use crate::dice::Rolls;
use crate::rules::{Attribute, Building, Class, Event, Feature, Hoard, Id, Kind, Role, Stat, Terrain};
use crate::source::{Node, Read, Reader, Shape, Spanned, Text, record};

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
        [flat] terms: Terms,
    }

    pub struct Claim short "hex" {
        [flat] land: HexRef,
        /// The town that comes with the hex, annexed with a Stability check.
        town: Option<SettlementEntry>,
        [flat] rolls: Rolls,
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
        kind: Option<Spanned<Id<Kind>>>,
        /// The natural attributes of its site.
        attributes: Vec<AttributeEntry>,
        [flat] terms: Terms,
    }

    pub struct Wreck short "type" {
        /// The kind of building, where `at` does not say.
        kind as "type": Option<Id<Building>>,
        /// The settlement; it may be left out while there is only one.
        settlement as "in": Option<Text>,
        /// The district's number or name; else the first.
        district: Option<Text>,
        /// One of its lots, or its border.
        at: Option<Place>,
        [flat] terms: Terms,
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
        [flat] terms: Terms,
    }

    pub struct Gain {
        /// Labels of hexes already listed, or a table of new ones as in [hexes].
        hexes: GainedHexes,
        /// Land kept as counts, as in [land].
        land: LandEntry,
        /// Settlements, as in [[settlement]]; an existing name adds to that one.
        settlements as "settlement": Vec<SettlementEntry>,
        /// Buildings, as in `build`.
        buildings: Vec<BuildingEntry>,
        /// Improvements, as in `improve`.
        improvements: Vec<Improve>,
        [flat] notes: Notes,
    }

    pub struct Abdication short "role" {
        /// The role given up; `leaders` names the successor.
        [required] role: Id<Role>,
        [flat] rolls: Rolls,
        [flat] notes: Notes,
    }

    pub struct CapitalMove short "in" {
        /// The new capital.
        [required] settlement as "in": Text,
        [flat] rolls: Rolls,
        [flat] terms: Terms,
    }

    pub struct Deposit short "gp" {
        /// The value in gold pieces.
        gp: Option<i64>; 0..=10_000_000,
        /// The value in coins, in rules that count so.
        coins: Option<i64>; 0..=10_000_000,
        /// BP, where the gift is already counted so.
        bp: Option<i64>; 0..=1_000_000,
        /// The kind of lair whose goods are brought home, in rules that count them as BP.
        hoard: Option<Id<Hoard>>,
        /// The hero who claims an award for their `level`, in rules that give one.
        award: Option<Text>,
        /// That hero's character level.
        level: i64; 0..=100,
        [flat] rolls: Rolls,
        [flat] terms: Terms,
    }

    pub struct Withdrawal short "bp" {
        /// BP taken out.
        [required] bp: i64; 1..=100_000,
        [flat] rolls: Rolls,
        [flat] terms: Terms,
    }

    pub struct Sale short "item" {
        /// The item's name.
        item: Option<Text>,
        /// Its price.
        gp: Option<i64>; 0..=10_000_000,
        /// Its price in coins, in rules that count so.
        coins: Option<i64>; 0..=10_000_000,
        /// "minor", "medium" or "major".
        class: Option<Class>,
        /// It is the party's own, not a shop's.
        donated: bool,
        /// The settlement where it is sold.
        settlement as "in": Option<Text>,
        /// The BP that it brought, in place of the rules' figure.
        bp: Option<i64>; 0..=1_000_000,
        [flat] rolls: Rolls,
        [flat] terms: Terms,
    }

    pub struct Purchase short "item" {
        /// The item's name.
        [required] item: Text,
        /// The settlement that has it.
        settlement as "in": Option<Text>,
        /// The Treasury pays, not the buyer.
        with_bp: bool,
        /// The Treasury pays for a leader's own use, which counts as a withdrawal.
        personal: bool,
        [flat] terms: Terms,
    }

    pub struct Opposing short "type" {
        /// The attribute.
        [required] kind as "type": Id<Attribute>,
        /// The settlement; it may be left out while there is only one.
        settlement as "in": Option<Text>,
        /// It ends now, without a check.
        ended: bool,
        [flat] rolls: Rolls,
        [flat] notes: Notes,
    }

    pub struct EventEntry short "type" {
        /// The event.
        [required] kind as "type": Id<Event>,
        /// The settlement that it strikes.
        settlement as "in": Option<Text>,
        /// The district's number or name; else the first.
        district: Option<Text>,
        /// The hex that it strikes; a list where it strikes several.
        hex: Vec<Text>,
        /// That hex's terrain, where land is kept as counts.
        terrain: Option<Id<Terrain>>,
        /// The role or leader that it strikes.
        target: Option<Text>,
        /// The lots that it strikes.
        at: Vec<Spanned<Place>>,
        /// The buildings that it strikes, where they are not placed; or the one demanded.
        building: Vec<Id<Building>>,
        /// The improvements that it strikes, or the one demanded.
        improvement: Vec<Id<Feature>>,
        /// What is demanded is to be pulled down, not built.
        demolish: bool,
        /// Whether the kingdom pays what is asked.
        pay: Option<bool>,
        /// Whether the kingdom accepts what is offered.
        accept: Option<bool>,
        /// The level of adventurers hired to help with the first check.
        hire: Option<i64>; 1..=30,
        /// The attribute that it brings, in place of a roll.
        attribute: Option<Id<Attribute>>,
        /// The settlement modifier that this attribute changes, where it leaves a choice.
        figure: Option<Stat>,
        [flat] rolls: Rolls,
        [flat] terms: Terms,
    }
}

impl EventEntry {
    /// An entry that says nothing but its kind.
    pub fn bare(kind: Id<Event>) -> Self {
        Self {
            kind,
            settlement: None,
            district: None,
            hex: Vec::new(),
            terrain: None,
            target: None,
            at: Vec::new(),
            building: Vec::new(),
            improvement: Vec::new(),
            demolish: false,
            pay: None,
            accept: None,
            hire: None,
            attribute: None,
            figure: None,
            rolls: Rolls::default(),
            terms: Terms::default(),
        }
    }
}

#[derive(Clone, Debug)]
pub enum GainedHexes {
    Listed(Vec<HexRef>),
    New(IndexMap<Arc<str>, Spanned<HexEntry>>),
}

impl Default for GainedHexes {
    fn default() -> Self {
        Self::Listed(Vec::new())
    }
}

impl Read for GainedHexes {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        if node.is_table() && node.get("hex").or(node.get("terrain")).is_none() {
            Read::read(node, reader).map(Self::New)
        } else {
            Read::read(node, reader).map(Self::Listed)
        }
    }

    fn shape() -> Shape {
        Shape::Either(vec![Vec::<HexRef>::shape(), Shape::Map(String::shape, HexEntry::shape)])
    }
}
