//! What the hexes add, which outlasts any change to a settlement's buildings.

use std::sync::{Arc, Weak};

use super::{Hex, Land, countryside};
use crate::kingdom::{Kingdom, Totals};
use crate::rules::{Id, Rules};

#[derive(Debug)]
pub struct HexSums {
    pub claimed: i64,
    /// The sums of [`countryside::terms`].
    pub totals: Totals,
    // What they were made from. A list that is changed moves away from its weak pointers.
    hexes: Weak<Vec<Arc<Hex>>>,
    rules: Weak<Rules>,
    settled: Vec<Id<Hex>>,
}

impl HexSums {
    /// The land's last, if they still hold. Land kept as counts is little work, and is always added up again.
    pub fn of(kingdom: &Kingdom) -> Arc<Self> {
        let land = kingdom.land();
        let settled = land.all_towns().filter(|(_, town)| town.ours).filter_map(|(_, town)| town.hex).collect();
        let has_counts = !land.counted.is_empty() || !land.counted_features.is_empty();
        let holds = |last: &&Arc<Self>| {
            !has_counts && last.rules.as_ptr() == Arc::as_ptr(&kingdom.rules) && last.settled == settled
        };
        land.hex_sums().filter(holds).cloned().unwrap_or_else(|| {
            Arc::new(Self {
                claimed: land.claimed().count() as i64,
                totals: Totals::default().with(|terms| countryside::terms(kingdom, terms)),
                hexes: if has_counts { Weak::new() } else { Arc::downgrade(&land.hexes) },
                rules: Arc::downgrade(&kingdom.rules),
                settled,
            })
        })
    }
}

impl Land {
    /// The last that were made, unless a hex has changed since.
    pub(super) fn hex_sums(&self) -> Option<&Arc<HexSums>> {
        self.last_hex_sums.as_ref().filter(|last| last.hexes.as_ptr() == Arc::as_ptr(&self.hexes))
    }
}
