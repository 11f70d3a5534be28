//! Bonuses and penalties that last: where they count, and until when.

use super::{Category, Cause, Settlement};
use crate::rules::{Figures, Id};
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Modifier {
    pub figures: Figures,
    pub scope: Scope,
    pub until: Until,
    pub category: Category,
    pub source: Cause,
    pub span: Span,
    /// Whether it comes from a hidden event; a [`Cause`] can also be hidden by itself.
    pub hidden: bool,
}

/// Where a modifier's settlement figures count. Its kingdom figures always count once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Only in the kingdom-wide settlement modifiers.
    Kingdom,
    EverySettlement,
    Settlement(Id<Settlement>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Until {
    Never,
    /// The start of the next Event phase.
    Events,
    /// The end of this turn.
    EndOf(i64),
}
