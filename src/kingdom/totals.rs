//! A total is a list of terms. The sheet's columns, `explain` and a failed `expect` all print that one list.

use super::abroad::{realms, routes};
use super::council::{self, fame};
use super::edicts::{self, endowments};
use super::manors::figures;
use super::settlements::traits;
use super::war::manpower;
use super::{Category, Cause, Kingdom, Scope, Settlement, Term, TermSink, Totals, holdings};
use crate::rules::{Id, Stat, UnrestFloor};

impl Kingdom {
    /// The kingdom's figures, with Unrest already taken off. Consumption may be negative here.
    pub fn totals(&self) -> Totals {
        let civil = holdings::summary(self).kingdom.with(|terms| policy_terms(self, terms));
        let armed = civil.with(|terms| manpower::terms(self, civil[Stat::Population], terms));
        armed.with(|terms| routes::terms(self, armed[Stat::Consumption], terms))
    }

    pub fn total(&self, stat: Stat) -> i64 {
        self.totals()[stat]
    }

    /// The terms of one of the kingdom's figures, by category.
    pub fn terms(&self, stat: Stat) -> Vec<Term> {
        collect(self, stat, |terms| {
            holdings::terms(self, terms);
            policy_terms(self, terms);
            manpower::terms(self, self.total(Stat::Population), terms);
            routes::terms(self, self.total(Stat::Consumption), terms);
        })
    }

    /// One settlement's figures. Its base value is before any cap.
    pub fn totals_of(&self, settlement: Id<Settlement>) -> Totals {
        holdings::totals_of(self, settlement).with(|terms| policy_terms_of(self, settlement, terms))
    }

    pub fn terms_of(&self, settlement: Id<Settlement>, stat: Stat) -> Vec<Term> {
        collect(self, stat, |terms| {
            holdings::terms_of(self, settlement, terms);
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

/// The kingdom's terms that can change without its land changing.
fn policy_terms(kingdom: &Kingdom, terms: &mut TermSink<'_>) {
    council::alignment_terms(kingdom, &kingdom.rules.alignments, terms);
    fame::terms(kingdom, terms);
    council::terms(kingdom, terms);
    realms::terms(kingdom, terms);
    endowments::terms(kingdom, terms);
    figures::terms(kingdom, terms);
    super::items::terms(kingdom, terms);
    edicts::terms(kingdom, |_, stat| !stat.is_local(), terms);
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
    Stat::CHECKS.into_iter().for_each(|stat| from.add(stat, -unrest_penalty(kingdom)));
}

/// What Unrest takes off every check.
pub fn unrest_penalty(kingdom: &Kingdom) -> i64 {
    if kingdom.rules.unrest_floor == UnrestFloor::Bank { kingdom.unrest.max(0) } else { kingdom.unrest }
}

fn policy_terms_of(kingdom: &Kingdom, settlement: Id<Settlement>, terms: &mut TermSink<'_>) {
    if let Some(manor) = kingdom.land()[settlement].manor {
        return figures::village_policy_terms(kingdom, settlement, manor, terms);
    }
    if kingdom.land()[settlement].ours {
        edict_terms_of(kingdom, settlement, terms);
    }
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

fn edict_terms_of(kingdom: &Kingdom, settlement: Id<Settlement>, terms: &mut TermSink<'_>) {
    let cancelled =
        traits::attributes_of(kingdom, &kingdom.land()[settlement]).flat_map(|attribute| &attribute.cancels);
    edicts::terms(kingdom, |edict, stat| stat.is_local() && !cancelled.clone().any(|&other| other == edict), terms);
    manpower::readiness_terms(kingdom, settlement, terms);
}
