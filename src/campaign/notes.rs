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
        /// It counts in every total, but for the players it does not exist, or has not happened, until a turn reveals it.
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

impl Notes {
    /// For a line of the file that takes no notes.
    pub fn at(span: Span) -> Self {
        Self { span, ..Self::default() }
    }

    /// Without the story and the secret, which something else tells.
    pub fn untold(&self) -> Self {
        Self { story: None, secret: None, ..self.clone() }
    }
}
