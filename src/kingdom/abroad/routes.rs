//! Trade routes, and what they add to the totals.

use super::realms::{Realm, Tie};
use crate::kingdom::{Category, Cause, Kingdom, Origin, Settlement, TermSink};
use crate::rules::abroad::{Cargo, Trade};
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

/// The established routes whose settlement is still the kingdom's, each with its own bonus.
pub fn established(kingdom: &Kingdom) -> impl Iterator<Item = (&Route, i64)> {
    kingdom.affairs.routes.iter().filter_map(|route| match route.progress {
        Progress::Established { economy, .. } if kingdom.land()[route.from].ours => Some((route, economy)),
        _ => None,
    })
}

/// `amount` with what the kingdom's buildings add to the value of trade.
pub fn value(kingdom: &Kingdom, rules: &Trade, amount: i64) -> i64 {
    let helpers: i64 = kingdom.land().towns().map(|(_, town)| town.count(&rules.helped_by, &kingdom.rules)).sum();
    amount + amount * (helpers * rules.help).min(rules.most_help) / 100
}

/// `consumption` is the kingdom's, on which an export of food depends.
pub fn terms(kingdom: &Kingdom, consumption: i64, terms: &mut TermSink<'_>) {
    let (rules, land) = (&*kingdom.rules, kingdom.land());
    let Some(trade) = &rules.special_edicts.trade else { return };
    for (route, economy) in established(kingdom) {
        let (cargo, town) = (&trade.cargoes[route.cargo], &land[route.from]);
        let refined = if town.count(&cargo.refined_by, rules) > 0 { &cargo.refined[..] } else { &[] };
        let features = cargo.features.iter().chain(refined).map(|&kind| land.claimed_with(&[kind], rules));
        let count = town.count(&cargo.buildings, rules) + features.sum::<i64>();
        let carried = if cargo.surplus && consumption >= 0 { 0 } else { count / cargo.per };
        let mut from = terms.from(Category::Realms, Cause::Realm(route.to, Tie::Trade), Some(route.origin.span()));
        from.term.hidden = route.origin.is_hidden();
        from.add(Stat::Economy, value(kingdom, trade, economy + carried));
    }
}
