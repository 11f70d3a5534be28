//! The keys that every entry, and every action, accepts.

use crate::source::{Change, Code, Fields, Fix, Flat, Key, Reader, Span, Text, record};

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
        [flat] allow_site: Option<AllowSite>,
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

/// Where a further code would join an entry's `allow`. Notes that no file gave have none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AllowSite {
    pub span: Span,
    pub form: SiteForm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SiteForm {
    /// The value of the `allow` that it has.
    Codes,
    /// A table with no `allow`.
    Table,
    /// A bare value, which stands for a table with this one key.
    Bare(&'static str),
}

impl AllowSite {
    /// The offer to waive a rule here.
    pub fn waiver(self, code: Code) -> Fix {
        let add_key = |short| Change::AddKey { entry: self.span, short, pair: format!("allow = [\"{code}\"]") };
        let change = match self.form {
            SiteForm::Codes => Change::AddItem { list: self.span, item: format!("\"{code}\"") },
            SiteForm::Table => add_key(""),
            SiteForm::Bare(short) => add_key(short),
        };
        Fix::new(format!("Let it stand: allow {code}"), [change])
    }
}

impl Flat for Option<AllowSite> {
    fn take(fields: &mut Fields<'_>, _: &mut Reader) -> Option<Self> {
        Some(Some(match fields.peek("allow") {
            Some(allow) => AllowSite { span: allow.node.span, form: SiteForm::Codes },
            None => AllowSite { span: fields.span, form: fields.short.map_or(SiteForm::Table, SiteForm::Bare) },
        }))
    }

    fn keys(_: &mut Vec<Key>) {}
}
