//! What the land and its buildings add. The sums are kept until those change, since every check asks for the totals.

use std::sync::{Arc, OnceLock};

use super::land::countryside;
use super::land::sums::HexSums;
use super::manors::figures;
use super::settlements::{bonuses, traits};
use super::{Category, Cause, Kingdom, Rule, Settlement, TermSink, Totals};
use crate::rules::{Building, Edict, Id, Stat};

/// What all hexes and buildings add. [`Kingdom::land_mut`] drops it.
#[derive(Debug)]
pub(super) struct Summary {
    pub size: i64,
    pub halvings: Vec<(Id<Edict>, Stat)>,
    /// BP of food that can be stored.
    pub storage: i64,
    pub kingdom: Totals,
    /// None in a manor's books.
    pub hexes: Option<Arc<HexSums>>,
    settlements: OnceLock<Vec<OnceLock<Totals>>>,
}

/// What one town adds, and what spares a search of its buildings. A change to the town or its hex drops it.
#[derive(Clone, Debug)]
pub struct TownSummary {
    halvings: Vec<(Id<Edict>, Stat)>,
    storage: i64,
    totals: Totals,
    /// The [`bit`] of each kind of building that works there.
    kinds: u128,
    /// Whether a building is under way, or has a spell to renew.
    pub has_works: bool,
    /// The last turn in which a building came.
    pub last_built: Option<i64>,
}

/// Kinds can share one.
fn bit(kind: Id<Building>) -> u128 {
    1 << (kind.index() % 128)
}

impl TownSummary {
    /// False if surely no building of this kind works there.
    pub fn may_have(&self, kind: Id<Building>) -> bool {
        self.kinds & bit(kind) != 0
    }
}

pub(super) fn summary(kingdom: &Kingdom) -> &Summary {
    let land = kingdom.land();
    land.summary.get_or_init(|| {
        let hexes = kingdom.viewpoint().is_none().then(|| HexSums::of(kingdom));
        let size = hexes.as_ref().map_or_else(|| land.size(), |hexes| land.size_with(hexes.claimed));
        let (mut halvings, mut storage, mut totals) = (Vec::new(), 0, Totals::default());
        for (id, _) in land.towns() {
            read_town(kingdom, id, |town| {
                halvings.extend(&town.halvings);
                storage += town.storage;
                totals.add(&town.totals);
            });
        }
        let totals = hexes.as_ref().map_or_else(Totals::default, |hexes| {
            totals.add(&hexes.totals);
            totals
        });
        let totals = totals.with(|terms| realm_terms(kingdom, size, terms, |_, _| {})).of_realm();
        Arc::new(Summary { size, halvings, storage, kingdom: totals, hexes, settlements: OnceLock::new() })
    })
}

/// The sums of [`terms_of`].
pub(super) fn totals_of(kingdom: &Kingdom, id: Id<Settlement>) -> &Totals {
    let all = summary(kingdom).settlements.get_or_init(|| vec![OnceLock::new(); kingdom.land().settlements.len()]);
    let own = || read_town(kingdom, id, |town| town.totals);
    all[id.index()].get_or_init(|| own().with(|terms| surrounding_terms(kingdom, id, terms)))
}

pub fn read_town<T>(kingdom: &Kingdom, id: Id<Settlement>, read: impl FnOnce(&TownSummary) -> T) -> T {
    let town = &kingdom.land()[id];
    let sum_up = || {
        let buildings = town.working().map(|(_, built)| &kingdom.rules.buildings[built.kind]);
        TownSummary {
            halvings: buildings.clone().flat_map(|b| &b.halves).map(|half| (half.edict, half.figure)).collect(),
            storage: buildings.map(|building| building.stores).sum(),
            totals: Totals::default().with(|terms| town_terms(kingdom, id, terms)),
            kinds: town.working().fold(0, |kinds, (_, built)| kinds | bit(built.kind)),
            has_works: town.standing().any(|(_, built)| built.under_way().is_some() || built.spell_level > 0),
            last_built: town.standing().map(|(_, built)| built.origin.since).max(),
        }
    };
    // A manor's books have rules of their own, which give the same sums only for a village.
    let is_kept = kingdom.viewpoint().is_none() || town.manor.is_some();
    if is_kept { read(town.summary.get_or_init(sum_up)) } else { read(&sum_up()) }
}

/// The kingdom's terms that depend only on its land and buildings.
pub(super) fn terms(kingdom: &Kingdom, terms: &mut TermSink<'_>) {
    let shared = &mut TermSink(&mut |term| {
        if !term.stat.is_local() {
            terms.0(term);
        }
    });
    realm_terms(kingdom, kingdom.size(), shared, countryside::terms);
    if kingdom.viewpoint().is_none() {
        kingdom.land().towns().for_each(|(id, _)| town_terms(kingdom, id, shared));
    }
}

/// Those that are no town's own.
fn realm_terms(kingdom: &Kingdom, size: i64, terms: &mut TermSink<'_>, of_hexes: fn(&Kingdom, &mut TermSink<'_>)) {
    terms.from(Category::Base, Cause::Column(Category::Base), None).add_all(&kingdom.rules.base, 1);
    if kingdom.viewpoint().is_some() {
        return;
    }
    terms.from(Category::Land, Cause::Rule(Rule::Size), None).add_all(&kingdom.rules.per_hex, size);
    of_hexes(kingdom, terms);
    countryside::served_terms(kingdom, terms);
    traits::census_terms(kingdom, terms);
    bonuses::pooled_terms(kingdom, terms);
}

/// A settlement's terms that depend only on the land and buildings.
pub(super) fn terms_of(kingdom: &Kingdom, settlement: Id<Settlement>, terms: &mut TermSink<'_>) {
    town_terms(kingdom, settlement, terms);
    surrounding_terms(kingdom, settlement, terms);
}

/// What a settlement has from its hex's features, and a village from its manor too.
fn surrounding_terms(kingdom: &Kingdom, settlement: Id<Settlement>, terms: &mut TermSink<'_>) {
    if let Some(manor) = kingdom.land()[settlement].manor {
        figures::surrounding_terms(kingdom, settlement, manor, terms);
    } else if let Some(hex) = kingdom.land()[settlement].hex {
        countryside::feature_terms(kingdom, hex, &mut TermSink(&mut |term| terms.send_local(term)));
    }
}

fn town_terms(kingdom: &Kingdom, id: Id<Settlement>, terms: &mut TermSink<'_>) {
    let (rules, town) = (&*kingdom.rules, &kingdom.land()[id]);
    if town.manor.is_some() {
        return figures::village_terms(kingdom, id, terms);
    }
    let own = Totals::default().tee(terms, |terms| {
        let mut from = terms.from(Category::Settlements, Cause::Settlement(id), Some(town.origin.span()));
        from.add_all(&rules.per_district, town.district_count());
        from.add_all(&rules.per_lot, town.lots_filled(rules));
        bonuses::terms(kingdom, id, terms);
    });
    traits::terms(kingdom, id, own, terms);
}
