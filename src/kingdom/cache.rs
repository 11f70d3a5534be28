//! Sums that are kept until what they add up changes, since every check asks for the totals.

use std::sync::OnceLock;

use super::{Category, Cause, Kingdom, Settlement, TermSink, Totals, totals};
use crate::rules::{Edict, Id, Stat};

/// What all hexes and buildings add. [`Kingdom::land_mut`] drops it.
#[derive(Clone, Debug)]
pub(super) struct Summary {
    pub size: i64,
    pub halvings: Vec<(Id<Edict>, Stat)>,
    /// BP of food that can be stored.
    pub storage: i64,
    pub kingdom: Totals,
    pub settlements: Vec<OnceLock<Totals>>,
}

/// What one town adds. A change to the town or its hex drops it.
#[derive(Clone, Debug)]
pub struct TownSummary {
    halvings: Vec<(Id<Edict>, Stat)>,
    storage: i64,
    totals: Totals,
}

pub(super) fn summary(kingdom: &Kingdom) -> &Summary {
    let land = kingdom.land();
    land.summary.get_or_init(|| {
        let (mut halvings, mut storage) = (Vec::new(), 0);
        for (id, _) in land.towns() {
            read_town(kingdom, id, |town| {
                halvings.extend(&town.halvings);
                storage += town.storage;
            });
        }
        Summary {
            size: land.size(),
            halvings,
            storage,
            kingdom: Totals::default().with(|terms| totals::holding_terms(kingdom, terms, town_sums)),
            settlements: vec![OnceLock::new(); land.settlements.len()],
        }
    })
}

/// A town's terms, as one for each stat.
pub(super) fn town_sums(kingdom: &Kingdom, id: Id<Settlement>, terms: &mut TermSink<'_>) {
    let mut from = terms.from(Category::Settlements, Cause::Settlement(id), None);
    read_town(kingdom, id, |town| Stat::ALL.iter().for_each(|&stat| from.add(stat, town.totals[stat])));
}

fn read_town(kingdom: &Kingdom, id: Id<Settlement>, read: impl FnOnce(&TownSummary)) {
    let town = &kingdom.land()[id];
    let sum_up = || {
        let buildings = town.working().map(|(_, built)| &kingdom.rules.buildings[built.kind]);
        TownSummary {
            halvings: buildings.clone().flat_map(|b| &b.halves).map(|half| (half.edict, half.figure)).collect(),
            storage: buildings.map(|building| building.stores).sum(),
            totals: Totals::default().with(|terms| totals::town_terms(kingdom, id, terms)),
        }
    };
    // A manor's books have rules of their own, so only the kingdom's sums are kept.
    if kingdom.viewpoint().is_some() { read(&sum_up()) } else { read(town.summary.get_or_init(sum_up)) }
}
