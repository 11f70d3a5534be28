//! Magic items: in stock, sold and bought.

use super::{Notes, PriceOverride};
use crate::dice::WrittenRolls;
use crate::rules::{Building, Class, Id};
use crate::source::{Text, record, words};

words! {
    /// What an item takes up while it is for sale.
    pub enum ItemSlot: "kind of slot" {
        Minor = "minor",
        Medium = "medium",
        Major = "major",
        Dice = "dice",
        Nothing = "none",
    }
}

record! {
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
        [flat] rolls: WrittenRolls,
        [flat] terms: PriceOverride,
    }

    pub struct Purchase short "item" {
        /// The item's name.
        [required] item: Text,
        /// The settlement that has it.
        settlement as "in": Option<Text>,
        /// Who buys it.
        by: Option<Text>,
        /// The Treasury pays, not the buyer.
        with_bp: bool,
        /// The Treasury pays for a leader's own use, which counts as a withdrawal.
        personal: bool,
        [flat] terms: PriceOverride,
    }

    pub struct ItemEntry short "item" {
        /// The item's name.
        [required] item: Text,
        /// "minor", "medium" or "major".
        class: Class = Class::Minor,
        /// Its price.
        gp: Option<i64>; 0..=10_000_000,
        /// The settlement, in a turn; it may be left out while there is only one.
        settlement as "in": Option<Text>,
        /// The kind of building whose slot it is in. It goes when that building does.
        from: Option<Id<Building>>,
        /// With `slot`, or in a position `as_played`: which of several such buildings, in the order listed.
        which: i64 = 1; 1..=1000,
        /// The slot that it holds, free or not: a class, "dice" for what the settlement's size allows, or "none".
        slot: Option<ItemSlot>,
        /// It leaves as the next Event phase begins.
        passing: bool,
        [flat] notes: Notes,
    }
}
