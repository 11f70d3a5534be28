//! What runs on from month to month: modifiers, continuous events and demands.

use super::{Category, Hex, Origin, Settlement, Source};
use crate::campaign::Lots;
use crate::rules::{Building, Demand, Event, Feature, Figures, Id};
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Modifier {
    pub figures: Figures,
    pub scope: Scope,
    pub until: Until,
    pub category: Category,
    pub source: Source,
    pub span: Span,
    /// Whether it comes from a hidden event; a [`Source`] can also be hidden by itself.
    pub hidden: bool,
}

/// Where a modifier's settlement figures count. Its kingdom figures always count once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Only in the kingdom-wide settlement modifiers.
    Kingdom,
    EverySettlement,
    Settlement(Id<Settlement>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Until {
    Never,
    /// The start of the next Event phase.
    Events,
    /// The end of this turn.
    EndOf(i64),
}

/// An event and the place that it struck; among the kingdom's `events`, one that goes on.
#[derive(Clone, Debug)]
pub struct Running {
    pub kind: Id<Event>,
    pub settlement: Option<Id<Settlement>>,
    pub hex: Option<Id<Hex>>,
    /// The district and lot that it occupies.
    pub lot: Option<(usize, Lots)>,
    /// False for one that has spread and strikes first next month, at a place still to be named.
    pub begun: bool,
    pub passes_in_a_row: i64,
    pub origin: Origin,
}

impl Running {
    /// Whether an edict of this turn has brought it on, at a known place, for this turn's Event phase.
    pub fn is_provoked_in(&self, turn: i64) -> bool {
        !self.begun && self.origin.since == turn
    }
}

/// Something that the people want done by the next Event phase.
#[derive(Clone, Debug)]
pub struct Petition {
    pub event: Running,
    pub demand: Demand,
    pub buildings: Vec<Id<Building>>,
    pub improvement: Option<Id<Feature>>,
    pub demolish: bool,
    /// How many there were when it was made.
    pub before: i64,
}
