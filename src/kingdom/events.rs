//! Events that go on from month to month, and what they demand.

use super::{Hex, Kingdom, Origin, Settlement};
use crate::campaign::Lots;
use crate::rules::{Building, Demand, Event, Feature, Id};

/// An event and the place that it struck; among the kingdom's `events`, one that goes on.
#[derive(Clone, Debug)]
pub struct RunningEvent {
    pub kind: Id<Event>,
    pub settlement: Option<Id<Settlement>>,
    pub hex: Option<Id<Hex>>,
    /// Whether `hex` is only where its settlement lies.
    pub aimed_at_town: bool,
    /// The district and lot that it occupies.
    pub lot: Option<(usize, Lots)>,
    /// False for one that has spread and strikes first next month, at a place still to be named.
    pub begun: bool,
    pub passes_in_a_row: i64,
    pub origin: Origin,
}

impl RunningEvent {
    /// Its hex, unless that would point at a hidden settlement.
    pub fn known_hex(&self, kingdom: &Kingdom) -> Option<Id<Hex>> {
        let is_hidden = |town: Id<Settlement>| kingdom.land()[town].origin.is_hidden();
        self.hex.filter(|_| !(self.aimed_at_town && self.settlement.is_some_and(is_hidden)))
    }

    /// Whether an edict of this turn has brought it on, at a known place, for this turn's Event phase.
    pub fn is_provoked_in(&self, turn: i64) -> bool {
        !self.begun && self.origin.since == turn
    }
}

/// Something that the people want done by the next Event phase.
#[derive(Clone, Debug)]
pub struct Petition {
    pub event: RunningEvent,
    pub demand: Demand,
    pub buildings: Vec<Id<Building>>,
    pub improvement: Option<Id<Feature>>,
    pub demolish: bool,
    /// How many there were when it was made.
    pub before: i64,
}
