//! Trade routes, expeditions, endowments, commissions and festivals, and what each adds to the totals.

use std::sync::Arc;

use super::{Realm, Tie};
use crate::kingdom::{Built, Category, Hex, Kingdom, Origin, Running, Settlement, Source, Terms};
use crate::rules::special::{Cargo, Trade};
use crate::rules::{Id, Stat};

#[derive(Clone, Debug)]
pub struct Route {
    pub to: Id<Realm>,
    pub from: Id<Settlement>,
    pub cargo: Id<Cargo>,
    pub progress: Progress,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// The first traders are on their way. `dc` is the GM's own.
    Outbound {
        arrives: i64,
        invested: i64,
        length: i64,
        dc: Option<i64>,
    },
    Established {
        economy: i64,
        last: i64,
    },
}

#[derive(Clone, Debug)]
pub struct Expedition {
    pub name: Option<Arc<str>>,
    pub hexes: Vec<Id<Hex>>,
    /// The days that it has for mapping.
    pub days: i64,
    /// The last turn in which it was scattered.
    pub scattered: Option<i64>,
    /// The turn at whose end it comes home.
    pub returns: i64,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub struct Endowed {
    pub settlement: Id<Settlement>,
    pub building: Id<Built>,
    pub name: Option<Arc<str>>,
    pub captured: bool,
    /// Whether the kingdom pays its Consumption.
    pub upkeep: bool,
    /// Whether this month's is withheld.
    pub neglected: bool,
    pub origin: Origin,
}

/// A commissioned item.
#[derive(Clone, Debug)]
pub struct Crafting {
    pub item: Arc<str>,
    pub settlement: Id<Settlement>,
    /// The turn at whose end it is finished.
    pub ready: i64,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug)]
pub struct Festivity {
    pub settlement: Option<Id<Settlement>>,
    pub hex: Option<Id<Hex>>,
    /// The percentage by which it lifts the settlement's greatest base value.
    pub boost: i64,
}

impl Kingdom {
    /// The established routes whose settlement is still the kingdom's, each with its own bonus.
    pub fn trade_routes(&self) -> impl Iterator<Item = (&Route, i64)> {
        self.affairs.routes.iter().filter_map(|route| match route.progress {
            Progress::Established { economy, .. } if self.land()[route.from].ours => Some((route, economy)),
            _ => None,
        })
    }

    /// `amount` with what the kingdom's buildings add to the value of trade.
    pub fn trade_value(&self, rules: &Trade, amount: i64) -> i64 {
        let helpers: i64 = self.land().towns().map(|(_, town)| town.count(&rules.helped_by, &self.rules)).sum();
        amount + amount * (helpers * rules.help).min(rules.most_help) / 100
    }

    /// `consumption` is the kingdom's, on which an export of food depends.
    pub(in crate::kingdom) fn trade_terms(&self, consumption: i64, terms: &mut Terms<'_>) {
        let (rules, land) = (&*self.rules, self.land());
        let Some(trade) = &rules.special_edicts.trade else { return };
        for (route, economy) in self.trade_routes() {
            let (cargo, town) = (&trade.cargoes[route.cargo], &land[route.from]);
            let refined = if town.count(&cargo.refined_by, rules) > 0 { &cargo.refined[..] } else { &[] };
            let features = cargo.features.iter().chain(refined).map(|&kind| land.claimed_with(&[kind], rules));
            let count = town.count(&cargo.buildings, rules) + features.sum::<i64>();
            let carried = if cargo.surplus && consumption >= 0 { 0 } else { count / cargo.per };
            let mut from = terms.from(Category::Realms, Source::Realm(route.to, Tie::Trade), Some(route.origin.span()));
            from.term.hidden = route.origin.is_hidden();
            from.add(Stat::Economy, self.trade_value(trade, economy + carried));
        }
    }

    /// The endowments whose buildings stand in the kingdom.
    pub fn endowments(&self) -> impl Iterator<Item = (&Endowed, &Built)> {
        self.affairs.endowments.iter().filter_map(|endowed| {
            let town = &self.land()[endowed.settlement];
            let (_, built) = town.standing().find(|&(id, _)| town.ours && id == endowed.building)?;
            Some((endowed, built))
        })
    }

    pub(in crate::kingdom) fn endowment_terms(&self, terms: &mut Terms<'_>) {
        let Some(rules) = &self.rules.special_edicts.endowment else { return };
        for (endowed, _) in self.endowments().filter(|(endowed, built)| built.works() && !endowed.neglected) {
            let source = Source::Building(endowed.settlement, endowed.building);
            let mut from = terms.from(Category::Edicts, source, Some(endowed.origin.span()));
            from.term.hidden = endowed.origin.is_hidden();
            from.add_all(if endowed.captured { &rules.captured } else { &rules.gives }, 1);
            from.add_all(&rules.upkeep, endowed.upkeep.into());
        }
    }

    /// What a festival's crowds add to a check of `stat` about an event's place.
    pub fn crowding(&self, stat: Stat, event: &Running) -> i64 {
        let is_there = |feast: &Festivity| {
            feast.settlement.is_some() && feast.settlement == event.settlement
                || feast.hex.is_some() && feast.hex == event.hex
        };
        let rules = self.rules.special_edicts.festival.as_ref();
        let rules = rules.filter(|_| stat == Stat::Stability && self.affairs.festivals.iter().any(is_there));
        rules.map_or(0, |rules| rules.local_stability)
    }

    /// A settlement's greatest base value, which is usually `most`.
    pub(in crate::kingdom) fn festive_cap(&self, settlement: Id<Settlement>, most: i64) -> i64 {
        let here = self.affairs.festivals.iter().filter(|feast| feast.settlement == Some(settlement));
        most + most * here.map(|feast| feast.boost).max().unwrap_or(0) / 100
    }
}
