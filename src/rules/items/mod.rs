//! Magic items: selling them, and the tables that they are rolled on.

pub mod tables;

use super::{Class, Slots};
use crate::source::record;

record! {
    #[derive(Default)]
    pub struct Sales {
        /// The Economy check's DC is this, plus 1 for each `dc_per` of the price.
        dc: Option<i64>,
        /// So much of the price adds 1 to `dc`.
        dc_per: i64 = 1000; 1..=1_000_000,
        /// The DC for each class of item, in place of `dc`.
        class_dc: Option<Slots>,
        /// The BP for each class of item, whoever owned it.
        class_bp: Option<Slots>,
        /// Coins of the price for each BP, when the item is the party's own.
        donated_per_bp: i64 = 4000; 1..=1_000_000,
        /// Whether the price may not exceed the settlement's base value.
        within_base_value: bool,
        /// Whether that holds for an item that appears in a slot too.
        stock_within_base_value: bool = true,
        /// A shop's item brings no BP: a check only clears its slot, and each after a month's first costs this much Economy.
        clearing_economy: Option<i64>,
    }

    #[derive(Copy)]
    pub struct SlotEconomy {
        /// For each minor slot.
        minor: f64,
        /// For each medium slot.
        medium: f64,
        /// For each major slot.
        major: f64,
    }

    #[derive(Copy)]
    pub struct Treasure {
        /// Its highest price, as a percentage of the usual.
        percent: i64 = 100; 0..=10_000,
        /// With no empty slot, an item is on offer until the next Event phase. These are the chances of each class.
        otherwise: Slots,
    }
}

impl SlotEconomy {
    pub fn of(self, class: Class) -> f64 {
        [self.minor, self.medium, self.major][class as usize]
    }
}
