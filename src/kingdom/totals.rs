//! A total is a list of terms. The sheet's columns, `explain` and a failed `expect` all print that one list.

use super::abroad::{realms, routes};
use super::council::{self, fame};
use super::edicts::{self, endowments};
use super::land::countryside;
use super::manors::figures;
use super::settlements::{bonuses, traits};
use super::war::manpower;
use super::{Category, Cause, Kingdom, Rule, Scope, Settlement, Term, TermSink, Totals, cache};
use crate::rules::{Alignments, Id, Stat};

/// Gives a town's terms: each by itself, or already added up.
type TownTerms = fn(&Kingdom, Id<Settlement>, &mut TermSink<'_>);

impl Kingdom {
    /// The kingdom's figures, with Unrest already taken off. Consumption may be negative here.
    pub fn totals(&self) -> Totals {
        let civil = cache::summary(self).kingdom.with(|terms| policy_terms(self, terms));
        let armed = civil.with(|terms| manpower::terms(self, civil[Stat::Population], terms));
        armed.with(|terms| routes::terms(self, armed[Stat::Consumption], terms))
    }

    pub fn total(&self, stat: Stat) -> i64 {
        self.totals()[stat]
    }

    /// The terms of one of the kingdom's figures, by category.
    pub fn terms(&self, stat: Stat) -> Vec<Term> {
        collect(self, stat, |terms| {
            holding_terms(self, terms, town_terms);
            policy_terms(self, terms);
            manpower::terms(self, self.total(Stat::Population), terms);
            routes::terms(self, self.total(Stat::Consumption), terms);
        })
    }

    /// One settlement's figures. Its base value is before any cap.
    pub fn totals_of(&self, settlement: Id<Settlement>) -> Totals {
        let add_up = || Totals::default().with(|terms| holding_terms_of(self, settlement, terms, cache::town_sums));
        let holdings = cache::summary(self).settlements[settlement.index()].get_or_init(add_up);
        holdings.with(|terms| policy_terms_of(self, settlement, terms))
    }

    pub fn terms_of(&self, settlement: Id<Settlement>, stat: Stat) -> Vec<Term> {
        collect(self, stat, |terms| {
            holding_terms_of(self, settlement, terms, town_terms);
            policy_terms_of(self, settlement, terms);
        })
    }
}

fn collect(kingdom: &Kingdom, stat: Stat, visit: impl FnOnce(&mut TermSink<'_>)) -> Vec<Term> {
    let mut found = Vec::new();
    visit(&mut TermSink(&mut |term| {
        if term.stat == stat {
            found.push(Term { hidden: term.hidden || kingdom.is_hidden_at(term.source, kingdom.turn), ..term });
        }
    }));
    found.sort_by_key(|term| term.category);
    found
}

/// The kingdom's terms that depend only on its land and buildings.
pub(super) fn holding_terms(kingdom: &Kingdom, terms: &mut TermSink<'_>, of_town: TownTerms) {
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
    kingdom.land().towns().for_each(|(id, _)| of_town(kingdom, id, shared));
}

/// A settlement's own terms, and the local figures of its hex's features.
fn holding_terms_of(kingdom: &Kingdom, settlement: Id<Settlement>, terms: &mut TermSink<'_>, of_town: TownTerms) {
    if let Some(manor) = kingdom.land()[settlement].manor {
        return figures::village_terms(kingdom, settlement, manor, terms);
    }
    of_town(kingdom, settlement, terms);
    if let Some(hex) = kingdom.land()[settlement].hex {
        countryside::feature_terms(kingdom, hex, &mut TermSink(&mut |term| local(term, terms)));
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

pub(super) fn alignment_terms(kingdom: &Kingdom, alignments: &Alignments, terms: &mut TermSink<'_>) {
    let (order, morals) = kingdom.alignment.axes();
    let mut from = terms.from(Category::Alignment, Cause::Column(Category::Alignment), Some(kingdom.alignment.span));
    let order = [&alignments.lawful, &alignments.neutral, &alignments.chaotic][order];
    let morals = [&alignments.good, &alignments.neutral, &alignments.evil][morals];
    order.iter().for_each(|(stat, amount)| from.add(stat, amount + morals.get(stat)));
    morals.iter().filter(|&(stat, _)| order.get(stat) == 0).for_each(|(stat, amount)| from.add(stat, amount));
}

/// The kingdom's terms that can change without its land changing.
fn policy_terms(kingdom: &Kingdom, terms: &mut TermSink<'_>) {
    alignment_terms(kingdom, &kingdom.rules.alignments, terms);
    fame::terms(kingdom, terms);
    council::terms(kingdom, terms);
    realms::terms(kingdom, terms);
    endowments::terms(kingdom, terms);
    figures::terms(kingdom, terms);
    edicts::terms(
        kingdom,
        &mut TermSink(&mut |term| {
            if !term.stat.is_local() {
                terms.0(term);
            }
        }),
    );
    for modifier in &kingdom.modifiers {
        // A manor has its villages' modifiers through their totals.
        let is_apart = |settlement: Id<Settlement>| !kingdom.land()[settlement].ours || kingdom.viewpoint().is_some();
        if matches!(modifier.scope, Scope::Settlement(settlement) if is_apart(settlement)) {
            continue;
        }
        let mut from = terms.from(modifier.category, modifier.source, Some(modifier.span));
        from.term.hidden = modifier.hidden;
        let counts = |&(stat, _): &(Stat, i64)| !stat.is_local() || modifier.scope == Scope::Kingdom;
        modifier.figures.iter().filter(counts).for_each(|(stat, amount)| from.add(stat, amount));
    }
    let mut from = terms.from(Category::Unrest, Cause::Column(Category::Unrest), None);
    Stat::CHECKS.into_iter().for_each(|stat| from.add(stat, -kingdom.unrest));
}

fn policy_terms_of(kingdom: &Kingdom, settlement: Id<Settlement>, terms: &mut TermSink<'_>) {
    if let Some(manor) = kingdom.land()[settlement].manor {
        return figures::village_policy_terms(kingdom, settlement, manor, terms);
    }
    let cancelled =
        traits::attributes_of(kingdom, &kingdom.land()[settlement]).flat_map(|attribute| &attribute.cancels);
    edicts::terms(
        kingdom,
        &mut TermSink(&mut |term| {
            if !matches!(term.source, Cause::Edict(edict, _) if cancelled.clone().any(|&other| other == edict)) {
                local(term, terms);
            }
        }),
    );
    manpower::readiness_terms(kingdom, settlement, terms);
    for modifier in &kingdom.modifiers {
        let mut from = terms.from(modifier.category, modifier.source, Some(modifier.span));
        from.term.hidden = modifier.hidden;
        let counts = |&(stat, _): &(Stat, i64)| match modifier.scope {
            Scope::Kingdom => false,
            Scope::EverySettlement => stat.is_local(),
            Scope::Settlement(own) => own == settlement,
        };
        modifier.figures.iter().filter(counts).for_each(|(stat, amount)| from.add(stat, amount));
    }
}

fn local(term: Term, terms: &mut TermSink<'_>) {
    if term.stat.is_local() {
        terms.0(term);
    }
}
