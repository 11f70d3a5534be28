//! A total is a list of terms. The sheet's columns, `explain` and a failed `expect` all print that one list.

use super::{Kingdom, Rule, Scope, Settlement, Source};
use crate::rules::{Alignments, Figures, Id, Stat};
use crate::source::{Span, words};

words! {
    /// A column of the sheet.
    pub enum Category: "category" {
        Base = "Base",
        Alignment = "Alignment",
        Leaders = "Leaders",
        Vacancies = "Vacancies",
        Buildings = "Buildings",
        Settlements = "Settlements",
        Manors = "Manors",
        Land = "Land",
        Edicts = "Edicts",
        Armies = "Armies",
        Realms = "Realms",
        Events = "Events",
        Other = "Other",
        Unrest = "Unrest",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    pub stat: Stat,
    pub amount: i64,
    pub category: Category,
    pub source: Source,
    /// The GM's line, if one gave rise to it.
    pub span: Option<Span>,
    /// Whether the players do not know of it now. Only [`Kingdom::terms`] and its like fill this in fully.
    pub hidden: bool,
}

/// Where terms are sent as they are found.
pub struct Terms<'a>(pub &'a mut dyn FnMut(Term));

/// Gives a town's terms: each by itself, or already added up.
type TownTerms = fn(&Kingdom, Id<Settlement>, &mut Terms<'_>);

/// Adds the terms of one source.
pub struct From<'a> {
    sink: &'a mut dyn FnMut(Term),
    pub term: Term,
}

impl Terms<'_> {
    pub fn from(&mut self, category: Category, source: Source, span: Option<Span>) -> From<'_> {
        From { sink: self.0, term: Term { stat: Stat::Economy, amount: 0, category, source, span, hidden: false } }
    }
}

impl From<'_> {
    pub fn add(&mut self, stat: Stat, amount: i64) {
        if amount != 0 {
            (self.sink)(Term { stat, amount, ..self.term });
        }
    }

    pub fn add_all(&mut self, figures: &Figures, times: i64) {
        figures.iter().for_each(|(stat, amount)| self.add(stat, amount.saturating_mul(times)));
    }
}

/// Every stat's total at once.
#[derive(Clone, Copy, Debug)]
pub struct Totals([i64; Stat::COUNT]);

impl Default for Totals {
    fn default() -> Self {
        Self([0; Stat::COUNT])
    }
}

impl std::ops::Index<Stat> for Totals {
    type Output = i64;

    fn index(&self, stat: Stat) -> &i64 {
        &self.0[stat as usize]
    }
}

impl Totals {
    /// No sum leaves these bounds, so that later arithmetic cannot overflow whatever a file says.
    const BOUND: i64 = 1 << 36;

    pub(super) fn with(mut self, visit: impl FnOnce(&mut Terms<'_>)) -> Self {
        visit(&mut Terms(&mut |term| {
            let total = &mut self.0[term.stat as usize];
            *total = total.saturating_add(term.amount).clamp(-Self::BOUND, Self::BOUND);
        }));
        self
    }

    /// The same, while the terms also go on to `terms`.
    pub(super) fn tee(self, terms: &mut Terms<'_>, visit: impl FnOnce(&mut Terms<'_>)) -> Self {
        self.with(|own| {
            visit(&mut Terms(&mut |term| {
                own.0(term);
                terms.0(term);
            }));
        })
    }
}

impl Kingdom {
    /// The kingdom's figures, with Unrest already taken off. Consumption may be negative here.
    pub fn totals(&self) -> Totals {
        let civil = self.summary().kingdom.with(|terms| self.policy_terms(terms));
        let armed = civil.with(|terms| self.army_terms(civil[Stat::Population], terms));
        armed.with(|terms| self.trade_terms(armed[Stat::Consumption], terms))
    }

    pub fn total(&self, stat: Stat) -> i64 {
        self.totals()[stat]
    }

    /// The terms of one of the kingdom's figures, by category.
    pub fn terms(&self, stat: Stat) -> Vec<Term> {
        self.collect(stat, |terms| {
            self.holding_terms(terms, Self::town_terms);
            self.policy_terms(terms);
            self.army_terms(self.total(Stat::Population), terms);
            self.trade_terms(self.total(Stat::Consumption), terms);
        })
    }

    /// One settlement's figures. Its base value is before any cap.
    pub fn totals_of(&self, settlement: Id<Settlement>) -> Totals {
        let add_up = || Totals::default().with(|terms| self.holding_terms_of(settlement, terms, Self::town_sums));
        let holdings = self.summary().settlements[settlement.index()].get_or_init(add_up);
        holdings.with(|terms| self.policy_terms_of(settlement, terms))
    }

    pub fn terms_of(&self, settlement: Id<Settlement>, stat: Stat) -> Vec<Term> {
        self.collect(stat, |terms| {
            self.holding_terms_of(settlement, terms, Self::town_terms);
            self.policy_terms_of(settlement, terms);
        })
    }

    pub fn food_storage(&self) -> i64 {
        self.summary().storage
    }

    fn collect(&self, stat: Stat, visit: impl FnOnce(&mut Terms<'_>)) -> Vec<Term> {
        let mut found = Vec::new();
        visit(&mut Terms(&mut |term| {
            if term.stat == stat {
                found.push(Term { hidden: term.hidden || self.is_hidden_at(term.source, self.turn), ..term });
            }
        }));
        found.sort_by_key(|term| term.category);
        found
    }

    /// The kingdom's terms that depend only on its land and buildings.
    pub(super) fn holding_terms(&self, terms: &mut Terms<'_>, of_town: TownTerms) {
        let shared = &mut Terms(&mut |term| {
            if !term.stat.is_local() {
                terms.0(term);
            }
        });
        shared.from(Category::Base, Source::Column(Category::Base), None).add_all(&self.rules.base, 1);
        if self.viewpoint().is_some() {
            return;
        }
        shared.from(Category::Land, Source::Rule(Rule::Size), None).add_all(&self.rules.per_hex, self.size());
        self.countryside_terms(shared);
        self.census_terms(shared);
        self.land().towns().for_each(|(id, _)| of_town(self, id, shared));
    }

    /// A settlement's own terms, and the local figures of its hex's features.
    fn holding_terms_of(&self, settlement: Id<Settlement>, terms: &mut Terms<'_>, of_town: TownTerms) {
        if let Some(manor) = self.land()[settlement].manor {
            return self.village_terms(settlement, manor, terms);
        }
        of_town(self, settlement, terms);
        if let Some(hex) = self.land()[settlement].hex {
            self.feature_terms(hex, &mut Terms(&mut |term| local(term, terms)));
        }
    }

    pub(super) fn town_terms(&self, id: Id<Settlement>, terms: &mut Terms<'_>) {
        let (rules, town) = (&*self.rules, &self.land()[id]);
        let own = Totals::default().tee(terms, |terms| {
            let mut from = terms.from(Category::Settlements, Source::Settlement(id), Some(town.origin.span()));
            from.add_all(&rules.per_district, town.districts.len() as i64);
            from.add_all(&rules.per_lot, town.lots_filled(rules));
            self.building_terms(id, terms);
        });
        self.character_terms(id, own, terms);
    }

    pub(super) fn alignment_terms(&self, alignments: &Alignments, terms: &mut Terms<'_>) {
        let (order, morals) = self.alignment.axes();
        let mut from = terms.from(Category::Alignment, Source::Column(Category::Alignment), Some(self.alignment.span));
        let order = [&alignments.lawful, &alignments.neutral, &alignments.chaotic][order];
        let morals = [&alignments.good, &alignments.neutral, &alignments.evil][morals];
        order.iter().for_each(|(stat, amount)| from.add(stat, amount + morals.get(stat)));
        morals.iter().filter(|&(stat, _)| order.get(stat) == 0).for_each(|(stat, amount)| from.add(stat, amount));
    }

    /// The kingdom's terms that can change without its land changing.
    fn policy_terms(&self, terms: &mut Terms<'_>) {
        self.alignment_terms(&self.rules.alignments, terms);
        self.repute_terms(terms);
        self.council_terms(terms);
        self.realm_terms(terms);
        self.endowment_terms(terms);
        self.manor_terms(terms);
        self.edict_terms(&mut Terms(&mut |term| {
            if !term.stat.is_local() {
                terms.0(term);
            }
        }));
        for modifier in &self.modifiers {
            // A manor has its villages' modifiers through their totals.
            let is_apart = |settlement: Id<Settlement>| !self.land()[settlement].ours || self.viewpoint().is_some();
            if matches!(modifier.scope, Scope::Settlement(settlement) if is_apart(settlement)) {
                continue;
            }
            let mut from = terms.from(modifier.category, modifier.source, Some(modifier.span));
            from.term.hidden = modifier.hidden;
            let counts = |&(stat, _): &(Stat, i64)| !stat.is_local() || modifier.scope == Scope::Kingdom;
            modifier.figures.iter().filter(counts).for_each(|(stat, amount)| from.add(stat, amount));
        }
        let mut from = terms.from(Category::Unrest, Source::Column(Category::Unrest), None);
        Stat::CHECKS.into_iter().for_each(|stat| from.add(stat, -self.unrest));
    }

    fn policy_terms_of(&self, settlement: Id<Settlement>, terms: &mut Terms<'_>) {
        if let Some(manor) = self.land()[settlement].manor {
            return self.village_policy_terms(settlement, manor, terms);
        }
        let cancelled = self.attributes_of(&self.land()[settlement]).flat_map(|attribute| &attribute.cancels);
        self.edict_terms(&mut Terms(&mut |term| {
            if !matches!(term.source, Source::Edict(edict, _) if cancelled.clone().any(|&other| other == edict)) {
                local(term, terms);
            }
        }));
        self.readiness_terms(settlement, terms);
        for modifier in &self.modifiers {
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
}

fn local(term: Term, terms: &mut Terms<'_>) {
    if term.stat.is_local() {
        terms.0(term);
    }
}
