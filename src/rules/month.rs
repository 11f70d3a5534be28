//! The order of the month, its limits, and the figures of its steps.

use std::sync::Arc;

use indexmap::IndexMap;

use super::About;
use super::catalog::things;
use crate::dice::Amount;
use crate::source::{Node, Read, Reader, Shape, Spanned, Value, fold, record, words};

words! {
    pub enum Step: "step" {
        Stability = "stability",
        Consumption = "consumption",
        Items = "items",
        Unrest = "unrest",
        /// Also where the monthly limits are read.
        Leaders = "leaders",
        Abandon = "abandon",
        Claim = "claim",
        Settle = "settle",
        /// Demolition and repairs, then new buildings, then gifts.
        Build = "build",
        Improve = "improve",
        Edicts = "edicts",
        Deposit = "deposit",
        Withdraw = "withdraw",
        Sell = "sell",
        Income = "income",
        Events = "events",
    }
}

record! {
    pub struct Phase {
        /// What the phase is called.
        name: Arc<str>,
        /// Its steps, in order.
        steps: Vec<Step>,
        /// Whether a kingdom without land skips it.
        needs_land: bool,
    }

    pub struct Limits {
        /// The least size of this row.
        size: i64,
        /// How many "claims", "settlements", "buildings" and kinds of improvement; one left out has no limit.
        most: IndexMap<Arc<str>, Spanned<i64>>,
    }

    #[derive(Default)]
    pub struct Upkeep {
        /// BP for a passed Stability check when there is no Unrest to reduce.
        surplus: i64,
        /// Unrest for a Stability check failed by less than 5.
        fail: Amount,
        /// Unrest for a Stability check failed by 5 or more.
        fail_badly: Amount,
        /// Unrest when the Treasury is negative after Consumption.
        debt_unrest: i64,
        /// Unrest for each of the three stats that is negative.
        negative_stat_unrest: i64,
        /// The Unrest at which a hex is lost each month.
        lose_hex_at: Option<i64>,
        /// The Unrest at which anarchy begins.
        anarchy_at: Option<i64>,
    }

    pub struct Milestone {
        [flat] about: About,
        /// The award.
        xp: i64,
        /// Earned at this size…
        size: i64,
        /// …with this many settlements…
        settlements: i64,
        /// …and this many lots filled in one of them.
        lots: i64,
    }
}

things!(Milestone = "milestone");

/// What becomes of Unrest that would fall below 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnrestFloor {
    Zero,
    /// It falls, and is a credit against later Unrest.
    Bank,
    /// It falls, and helps every check.
    None,
}

impl Read for UnrestFloor {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        match &node.value {
            Value::Boolean(true) => Some(Self::Zero),
            Value::Boolean(false) => Some(Self::None),
            Value::Text(text) if fold(text) == "bank" => Some(Self::Bank),
            _ => reader.expected(node, "true, false or \"bank\"", "unrest_floor = \"bank\""),
        }
    }

    fn shape() -> Shape {
        Shape::Either(vec![Shape::Boolean, Shape::Word(&[&["bank"]])])
    }
}
