//! The keys that every entry, and every action, accepts.

use crate::source::{Code, Span, Text, record};

record! {
    #[derive(Default)]
    pub struct Notes {
        [flat] span: Span,
        /// Markdown, for every reader.
        story: Option<Text>,
        /// Markdown, for the GM's edition only.
        secret: Option<Text>,
        /// It counts in every total, but the players' edition does not name it until a turn reveals it.
        hidden: bool,
        /// Rules waived here, by their codes.
        allow: Vec<Code>,
    }

    /// On what terms an action is taken.
    #[derive(Default)]
    pub struct PriceOverride {
        /// The GM's price in BP, in place of the rules'.
        cost: Option<i64>; 0..=1_000_000,
        [flat] notes: Notes,
    }
}
