//! What a festival changes while it lasts.

use crate::kingdom::{Hex, Kingdom, RunningEvent, Settlement};
use crate::rules::{Id, Stat};

#[derive(Clone, Copy, Debug)]
pub struct HeldFestival {
    pub settlement: Option<Id<Settlement>>,
    pub hex: Option<Id<Hex>>,
    /// The percentage by which it lifts the settlement's greatest base value.
    pub boost: i64,
}

/// What a festival's crowds add to a check of `stat` about an event's place.
pub fn crowding(kingdom: &Kingdom, stat: Stat, event: &RunningEvent) -> i64 {
    let is_there = |feast: &HeldFestival| {
        feast.settlement.is_some() && feast.settlement == event.settlement
            || feast.hex.is_some() && feast.hex == event.hex
    };
    let rules = kingdom.rules.special_edicts.festival.as_ref();
    let rules = rules.filter(|_| stat == Stat::Stability && kingdom.affairs.festivals.iter().any(is_there));
    rules.map_or(0, |rules| rules.local_stability)
}

/// A settlement's greatest base value, which is usually `most`.
pub fn base_value_cap(kingdom: &Kingdom, settlement: Id<Settlement>, most: i64) -> i64 {
    let here = kingdom.affairs.festivals.iter().filter(|feast| feast.settlement == Some(settlement));
    most + most * here.map(|feast| feast.boost).max().unwrap_or(0) / 100
}
