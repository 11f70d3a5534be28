//! Income, deposits and withdrawals.

use std::sync::Arc;

use super::catalog::things;
use super::items::Sales;
use super::{About, Catalog};
use crate::dice::Amount;
use crate::source::{record, words};

words! {
    pub enum Rounding: "way to round" { Down = "down", Up = "up" }
}

record! {
    #[derive(Default)]
    pub struct Money {
        /// What money is counted in.
        coin: Arc<str> = "gp".into(),
        /// What a coin is worth in gp, for the prices of rolled items.
        gp_per_coin: i64 = 1; 1..=1_000_000,
        /// Coins for 1 BP deposited; also the price above which an item must be sold.
        deposit: i64 = 4000; 1..=1_000_000,
        /// Coins for 1 BP withdrawn.
        withdrawal: i64 = 2000; 1..=1_000_000,
        /// Other rates for a kingdom below some size, by rising size.
        rates: Vec<Rate>,
        /// Unrest for any withdrawal.
        withdrawal_unrest: i64,
        /// Unrest for each BP withdrawn.
        withdrawal_unrest_per_bp: i64; 0..=100,
        /// Whether a withdrawal takes a Loyalty check, whose failure adds 1 Unrest for each BP.
        withdrawal_check: bool,
        /// The most withdrawals in a month.
        withdrawals_per_month: Option<i64>,
        /// What the total of the income check is divided by.
        income_divisor: f64 = 5.0,
        /// Whether the income check must pass to bring anything.
        income_needs_pass: bool = true,
        /// How valuable items are sold.
        sales: Sales,
        /// Kinds of lair whose goods count as BP, by a deposit's `hoard`.
        hoards: Catalog<Hoard>,
        /// The BP that each hero can claim once, by a deposit's `award`.
        award: Option<Award>,
    }

    pub struct Hoard {
        [flat] about: About,
        /// The BP found.
        bp: Amount,
    }

    #[derive(Copy)]
    pub struct Award {
        /// The least character level.
        least_level: i64,
        /// BP for each level.
        per_level: i64; 0..=1000,
    }

    pub struct Rate {
        /// The greatest size of this row.
        up_to_size: i64,
        /// Coins for 1 BP deposited.
        deposit: i64 = 4000; 1..=1_000_000,
        /// Coins for 1 BP withdrawn.
        withdrawal: i64 = 2000; 1..=1_000_000,
    }
}

things!(Hoard = "kind of hoard");

impl Money {
    pub fn unrest_of_withdrawing(&self, bp: i64) -> i64 {
        self.withdrawal_unrest + bp * self.withdrawal_unrest_per_bp
    }

    /// Coins for 1 BP deposited and for 1 BP withdrawn.
    pub fn rates_at(&self, size: i64) -> (i64, i64) {
        let row = self.rates.iter().find(|rate| size <= rate.up_to_size);
        row.map_or((self.deposit.max(1), self.withdrawal.max(1)), |rate| (rate.deposit, rate.withdrawal))
    }
}
