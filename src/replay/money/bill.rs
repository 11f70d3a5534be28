//! What a month pays before the council decides anything.

use super::consumption::Estimate;
use crate::campaign::Turn;
use crate::dice::Dice;
use crate::kingdom::{Cause, Kingdom};
use crate::replay::manors::{own_month, seats};
use crate::replay::settlements::works;
use crate::replay::war::pay;
use crate::replay::{Happening, Month, Violations, steps};
use crate::source::Code;

/// A Treasury that can pay whatever falls due.
const AMPLE: i64 = 1 << 35;

/// What falls due besides Consumption, in the order in which it is paid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Charge {
    Tribute,
    ArmyPay,
    Instalment,
    Spell,
}

impl Charge {
    pub const ALL: [Self; 4] = [Self::Tribute, Self::ArmyPay, Self::Instalment, Self::Spell];
}

pub fn pay(month: &mut Month, charge: Charge, bp: i64, cause: Cause) {
    if bp > 0 {
        month.record(Happening::Charged { charge, bp, cause });
    }
    month.change_treasury(-bp, cause);
}

pub struct Bill {
    pub consumption: Estimate,
    pub charges: Vec<(Charge, Cause, i64)>,
}

impl Bill {
    /// Next month's, found by paying it. `allow` is what the campaign waives.
    pub fn next(kingdom: &Kingdom, allow: &[Code]) -> Self {
        let (mut trial, turn, mut dice) = (kingdom.clone(), Turn::default(), Dice::default());
        let mut violations = Violations::default();
        violations.allow = allow.to_vec();
        let month = &mut steps::begin(&mut trial, &turn, &mut dice, &mut violations);
        let consumption = Estimate::of(month.kingdom);
        month.kingdom.treasury = AMPLE;
        match kingdom.viewpoint() {
            Some(_) => own_month::collect_tribute(month),
            None => pay::keep_armies(month),
        }
        works::pay(month);
        seats::continue_work(month);
        works::renew_spells(month);
        let charges = month.log.iter().filter_map(|entry| match entry.what {
            Happening::Charged { charge, bp, cause } => Some((charge, cause, bp)),
            _ => None,
        });
        Self { consumption, charges: charges.collect() }
    }

    /// The whole of it, with the lowest dice and with the highest.
    pub fn range(&self) -> [i64; 2] {
        let charged: i64 = self.charges.iter().map(|&(.., bp)| bp).sum();
        self.consumption.range.map(|due| due + charged)
    }
}
