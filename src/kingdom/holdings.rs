//! What the land and its buildings add. The sums are kept until those change, since every check asks for the totals.

use std::sync::OnceLock;

use super::land::countryside;
use super::manors::figures;
use super::settlements::{bonuses, traits};
use super::{Category, Cause, Kingdom, Rule, Settlement, TermSink, Totals};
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
            kingdom: Totals::default().with(|terms| self::terms(kingdom, terms, town_sums)),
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
            totals: Totals::default().with(|terms| town_terms(kingdom, id, terms)),
        }
    };
    // A manor's books have rules of their own, so only the kingdom's sums are kept.
    if kingdom.viewpoint().is_some() { read(&sum_up()) } else { read(town.summary.get_or_init(sum_up)) }
}

/// Gives a town's terms: each by itself, or already added up.
type TownTerms = fn(&Kingdom, Id<Settlement>, &mut TermSink<'_>);

/// The kingdom's terms that depend only on its land and buildings.
pub(super) fn terms(kingdom: &Kingdom, terms: &mut TermSink<'_>, of_town: TownTerms) {
    let shared = &mut TermSink(&mut |term| {
        if !term.stat.is_local() {
            terms.0(term);
        }
    });
    shared.from(Category::Base, Cause::Column(Category::Base), None).add_all(&kingdom.rules.base, 1);
    if kingdom.viewpoint().is_some() {
        return;
    }
    shared.from(Category::Land, Cause::Rule(Rule::Size), None).add_all(&kingdom.rules.per_hex, kingdom.size());
    countryside::terms(kingdom, shared);
    traits::census_terms(kingdom, shared);
    bonuses::pooled_terms(kingdom, shared);
    kingdom.land().towns().for_each(|(id, _)| of_town(kingdom, id, shared));
}

/// A settlement's own terms, and the local figures of its hex's features.
pub(super) fn terms_of(kingdom: &Kingdom, settlement: Id<Settlement>, terms: &mut TermSink<'_>, of_town: TownTerms) {
    if let Some(manor) = kingdom.land()[settlement].manor {
        return figures::village_terms(kingdom, settlement, manor, terms);
    }
    of_town(kingdom, settlement, terms);
    if let Some(hex) = kingdom.land()[settlement].hex {
        countryside::feature_terms(kingdom, hex, &mut TermSink(&mut |term| terms.send_local(term)));
    }
}

pub(super) fn town_terms(kingdom: &Kingdom, id: Id<Settlement>, terms: &mut TermSink<'_>) {
    let (rules, town) = (&*kingdom.rules, &kingdom.land()[id]);
    let own = Totals::default().tee(terms, |terms| {
        let mut from = terms.from(Category::Settlements, Cause::Settlement(id), Some(town.origin.span()));
        from.add_all(&rules.per_district, town.district_count());
        from.add_all(&rules.per_lot, town.lots_filled(rules));
        bonuses::terms(kingdom, id, terms);
    });
    traits::terms(kingdom, id, own, terms);
}
