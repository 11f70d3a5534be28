//! An event, in a turn or still going on in the opening position.

use super::{GridPlace, ItemEntry, PriceOverride};
use crate::dice::WrittenRolls;
use crate::rules::{Attribute, Building, Event, Feature, Id, Stat, Terrain};
use crate::source::{Spanned, Text, record};

record! {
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
        at: Vec<Spanned<GridPlace>>,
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
        /// Whether the kingdom makes the check, where that is optional or the party could act in its place.
        check: Option<bool>,
        /// The level of adventurers hired to help with the first check.
        hire: Option<i64>; 1..=30,
        /// What kind of creature it brings, such as "undead" or "flying", which some buildings help against.
        foe: Vec<Text>,
        /// The level of the party, or of the player's character whom it strikes, for the foe's challenge rating.
        level: Option<i64>; 1..=100,
        /// The die for that challenge rating.
        cr_roll: Option<Spanned<WrittenRolls>>,
        /// The foreign realm that it comes from.
        realm: Option<Text>,
        /// The attribute that it brings, in place of a roll.
        attribute: Option<Id<Attribute>>,
        /// The settlement modifier that this attribute changes, where it leaves a choice.
        figure: Option<Stat>,
        /// The magic item that it brings.
        stock: Option<Vec<ItemEntry>>,
        /// In the opening position: `false` for one that has spread, and strikes first in the next Event phase.
        begun: bool = true,
        /// In the opening position: the months in a row in which its checks have passed.
        passes: i64; 0..=1000,
        [flat] rolls: WrittenRolls,
        [flat] terms: PriceOverride,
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
            check: None,
            hire: None,
            foe: Vec::new(),
            level: None,
            cr_roll: None,
            realm: None,
            attribute: None,
            figure: None,
            stock: None,
            begun: true,
            passes: 0,
            rolls: WrittenRolls::default(),
            terms: PriceOverride::default(),
        }
    }
}
