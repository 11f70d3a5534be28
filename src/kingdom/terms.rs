//! A term is one amount of one figure, with its cause. Rules send theirs to a sink, which lists them or adds them up.

use super::Cause;
use crate::rules::{Figures, Stat};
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
    pub source: Cause,
    /// The GM's line, if one gave rise to it.
    pub span: Option<Span>,
    /// Whether the players do not know of it now. Only [`Kingdom::terms`] and its like fill this in fully.
    pub hidden: bool,
}

/// Where terms are sent as they are found.
pub struct TermSink<'a>(pub &'a mut dyn FnMut(Term));

/// Adds the terms of one source.
pub struct TermWriter<'a> {
    sink: &'a mut dyn FnMut(Term),
    pub term: Term,
}

impl TermSink<'_> {
    /// Passes a term on only if it is of a settlement's own figure.
    pub fn send_local(&mut self, term: Term) {
        if term.stat.is_local() {
            self.0(term);
        }
    }

    pub fn from(&mut self, category: Category, source: Cause, span: Option<Span>) -> TermWriter<'_> {
        TermWriter {
            sink: self.0,
            term: Term { stat: Stat::Economy, amount: 0, category, source, span, hidden: false },
        }
    }
}

impl TermWriter<'_> {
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
#[derive(Clone, Copy, Debug, PartialEq)]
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

    pub(super) fn with(mut self, visit: impl FnOnce(&mut TermSink<'_>)) -> Self {
        visit(&mut TermSink(&mut |term| {
            let total = &mut self.0[term.stat as usize];
            *total = total.saturating_add(term.amount).clamp(-Self::BOUND, Self::BOUND);
        }));
        self
    }

    /// The sum may leave the bounds, until [`Self::of_realm`].
    pub(super) fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(total, amount)| *total += amount);
    }

    /// Within the bounds, and with 0 for each figure that only a settlement has.
    pub(super) fn of_realm(mut self) -> Self {
        Stat::ALL.iter().filter(|stat| stat.is_local()).for_each(|&stat| self.0[stat as usize] = 0);
        Self(self.0.map(|total| total.clamp(-Self::BOUND, Self::BOUND)))
    }

    /// As [`Self::with`], while the terms also go on to `terms`.
    pub(super) fn tee(self, terms: &mut TermSink<'_>, visit: impl FnOnce(&mut TermSink<'_>)) -> Self {
        self.with(|own| {
            visit(&mut TermSink(&mut |term| {
                own.0(term);
                terms.0(term);
            }));
        })
    }
}
