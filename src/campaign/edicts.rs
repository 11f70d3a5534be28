//! Standing edicts, the keys that all special edicts share, and those that concern no other realm.

use std::sync::Arc;

use indexmap::IndexMap;

use super::{Notes, PriceOverride};
use crate::dice::WrittenRolls;
use crate::rules::{Building, Edict, Id, Slots};
use crate::source::{Spanned, Text, record};

record! {
    pub struct CapitalMove short "in" {
        /// The new capital.
        [required] settlement as "in": Text,
        [flat] rolls: WrittenRolls,
        [flat] terms: PriceOverride,
    }

    pub struct EdictChoice short "level" {
        /// The edict's level.
        [required] level: Text,
        [flat] terms: PriceOverride,
    }

    /// What every special edict accepts.
    pub struct EdictKeys {
        /// `false` if an event brought it about, so that it is not the month's special edict.
        edict: bool = true,
        /// Last month's event offered it, so that it is free and is not the month's special edict.
        offered: bool,
        /// The GM's DC for its checks, in place of the rules'.
        dc: Option<i64>,
        [flat] rolls: WrittenRolls,
        [flat] terms: PriceOverride,
    }

    pub struct CommissionEdict {
        /// The settlement; it may be left out while there is only one.
        settlement as "in": Option<Text>,
        /// The items to be made.
        items: Vec<OrderedItem>,
        /// Slots turned to this month's construction instead, as in { medium = 1 }.
        divert: Slots,
        [flat] decree: EdictKeys,
    }

    pub struct OrderedItem {
        /// The item's name.
        [required] item: Text,
        /// Its price, which the leaders pay themselves.
        [required] gp: i64; 0..=10_000_000,
        /// Months of work, if not those that its price takes.
        months: Option<i64>; 1..=1000,
        /// Whether it is a potion or a scroll.
        consumable: bool,
    }

    pub struct EndowmentEdict short "type" {
        /// The kind of building.
        [required] kind as "type": Id<Building>,
        /// The settlement; it may be left out while there is only one.
        settlement as "in": Option<Text>,
        /// Which of several such buildings, in the order built; else the first that works.
        which: Option<i64>; 1..=1000,
        /// The name that the endowment bears.
        name: Option<Arc<str>>,
        /// Who pays for it; else it is withdrawn from the Treasury.
        patron: Option<Arc<str>>,
        /// `false` if the patron also pays its Consumption.
        upkeep: bool = true,
        /// Another realm endowed it: it takes no edict and no payment.
        captured: bool,
        [flat] decree: EdictKeys,
    }

    pub struct NeglectEntry short "type" {
        /// The kind of building.
        [required] kind as "type": Id<Building>,
        [flat] rolls: WrittenRolls,
        [flat] notes: Notes,
    }

    pub struct FestivalEdict short "type" {
        /// Such as "civic" or "religious".
        [required] kind as "type": Text,
        /// The settlement; it may be left out while there is only one.
        settlement as "in": Option<Text>,
        /// The hex of a landmark in the countryside, in place of a settlement.
        hex: Option<Text>,
        /// The festival's name.
        name: Option<Arc<str>>,
        /// The magic items that are on offer while it lasts.
        stock: Option<Vec<super::ItemEntry>>,
        [flat] decree: EdictKeys,
    }
}

pub type Edicts = IndexMap<Id<Edict>, Spanned<EdictChoice>>;

impl EdictKeys {
    /// Whether it is the month's special edict.
    pub fn counts(&self) -> bool {
        self.edict && !self.offered
    }
}
