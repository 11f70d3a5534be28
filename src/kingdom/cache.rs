//! Sums that are kept until what they add up changes, since every check asks for the totals.

use std::sync::OnceLock;

use super::{Category, Kingdom, Settlement, Source, Terms, Totals};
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

impl Kingdom {
    pub(super) fn summary(&self) -> &Summary {
        let land = self.land();
        land.summary.get_or_init(|| {
            let (mut halvings, mut storage) = (Vec::new(), 0);
            for (id, _) in land.towns() {
                self.read_town(id, |town| {
                    halvings.extend(&town.halvings);
                    storage += town.storage;
                });
            }
            Summary {
                size: land.size(),
                halvings,
                storage,
                kingdom: Totals::default().with(|terms| self.holding_terms(terms, Self::town_sums)),
                settlements: vec![OnceLock::new(); land.settlements.len()],
            }
        })
    }

    /// A town's terms, as one for each stat.
    pub(super) fn town_sums(&self, id: Id<Settlement>, terms: &mut Terms<'_>) {
        let mut from = terms.from(Category::Settlements, Source::Settlement(id), None);
        self.read_town(id, |town| Stat::ALL.iter().for_each(|&stat| from.add(stat, town.totals[stat])));
    }

    fn read_town(&self, id: Id<Settlement>, read: impl FnOnce(&TownSummary)) {
        let town = &self.land()[id];
        let sum_up = || {
            let buildings = town.working().map(|(_, built)| &self.rules.buildings[built.kind]);
            TownSummary {
                halvings: buildings.clone().flat_map(|b| &b.halves).map(|half| (half.edict, half.figure)).collect(),
                storage: buildings.map(|building| building.stores).sum(),
                totals: Totals::default().with(|terms| self.town_terms(id, terms)),
            }
        };
        // A manor's books have rules of their own, so only the kingdom's sums are kept.
        if self.viewpoint().is_some() { read(&sum_up()) } else { read(town.summary.get_or_init(sum_up)) }
    }
}
