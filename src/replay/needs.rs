//! The rolls and choices that a file still lacks.

use toml::Value;

use super::{Halt, Month};
use crate::dice::{Amount, Path, Rolls, Step};
use crate::kingdom::{Cause, Manor};
use crate::rules::{Id, Stat};
use crate::source::Span;

/// Beyond these, an answer is typed out.
pub const MOST_OFFERS: usize = 12;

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
    /// How it is put to the table, where the answers can be listed.
    pub question: Option<Question>,
}

#[derive(Clone, Debug)]
pub struct Question {
    pub text: String,
    pub offers: Vec<Offer>,
    /// The position of the offer that is taken when nobody is asked.
    pub assumed: usize,
}

/// One answer, and the keys that record it.
#[derive(Clone, Debug)]
pub struct Offer {
    pub label: String,
    pub keys: toml::Table,
}

impl Offer {
    pub fn new(label: impl Into<String>, key: &str, value: impl Into<Value>) -> Self {
        Self { label: label.into(), keys: toml::Table::from_iter([(key.to_owned(), value.into())]) }
    }
}

impl Question {
    /// Its first offer is the one assumed.
    pub fn new(text: impl Into<String>, offers: impl IntoIterator<Item = Offer>) -> Self {
        Self { text: text.into(), offers: offers.into_iter().take(MOST_OFFERS).collect(), assumed: 0 }
    }

    pub fn assuming_the_last(self) -> Self {
        Self { assumed: self.offers.len().saturating_sub(1), ..self }
    }
}

impl Need {
    /// The table that an answer's keys go into.
    pub fn table(&self) -> &[Step] {
        match (self.wanted, self.path.steps()) {
            (Wanted::Choice(key), [table @ .., Step::Key(last)]) if key == *last => table,
            (_, table) => table,
        }
    }
}

/// Notes that the entry needs `key`, which says `what`, and how to ask for it.
pub(super) fn ask(
    month: &mut Month,
    cause: Cause,
    rolls: &Rolls<'_>,
    (key, what): (&'static str, &str),
    question: Question,
) -> Halt {
    let halt = month.need_choice(cause, rolls, key, what);
    if let Some(need) = month.needs.last_mut() {
        need.question = Some(question);
    }
    halt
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
