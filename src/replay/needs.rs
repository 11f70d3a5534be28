//! The rolls and choices that a file still lacks.

use crate::dice::{Amount, Path};
use crate::kingdom::{Cause, Manor};
use crate::rules::{Id, Stat};
use crate::source::Span;

/// Something that the file must still be given.
#[derive(Clone, Debug)]
pub struct Need {
    pub phase: Option<usize>,
    /// The manor whose own month needs it.
    pub manor: Option<Id<Manor>>,
    pub cause: Cause,
    pub wanted: Wanted,
    /// Where in the turn the answer belongs.
    pub path: Path,
    pub span: Span,
    /// Whether it belongs to a hidden action or event.
    pub hidden: bool,
    /// All of this for the GM, to follow "this month lacks".
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Check {
        stat: Stat,
        modifier: i64,
        dc: i64,
    },
    Dice(Amount),
    /// A key that the table must decide, or that chance does.
    Choice(&'static str),
    /// A continuous event that is not listed in `events`.
    Listing,
}
