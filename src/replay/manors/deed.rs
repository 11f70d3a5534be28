//! What a manor did, for the log.

use crate::kingdom::{Manor, Person, Settlement};
use crate::replay::{Happening, LogEntry, Month};
use crate::rules::{Building, Id, ManorSeat};

/// What a manor does that a kingdom does not.
#[derive(Clone, Debug)]
pub enum ManorDeed {
    /// A part of its own month. The leaders that this log names are those of the manor's books.
    Played(Vec<LogEntry>),
    Founded,
    /// It begins to keep its own books.
    Enfranchised,
    Granted(i64),
    SeatBegun {
        seat: Id<ManorSeat>,
        cost: i64,
    },
    /// The Treasury cannot pay for this month's work.
    SeatStalled(Id<ManorSeat>),
    SeatFinished(Id<ManorSeat>),
    Feast {
        village: Id<Settlement>,
        kind: Id<Building>,
        cost: i64,
    },
    Tribute(i64),
    /// The BP of a sale that go to the kingdom.
    Dues(i64),
    Holiday,
    Troops {
        from: i64,
        to: i64,
    },
    Deputy(Id<Person>),
    /// A village thrives for the first time.
    Thrives(Id<Settlement>),
    /// Whether full support was won or lost.
    Supported(bool),
}

pub(super) fn record(month: &mut Month, manor: Id<Manor>, deed: ManorDeed) {
    month.record(Happening::Manor(manor, deed));
}
