//! Mending a problem by changing the text. A fix is made without the text at hand; `campaign::edit::fixes` works it out.

use super::Span;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fix {
    pub title: String,
    /// Whether it can only be what the GM meant. Otherwise it is an offer, for the GM to choose.
    pub is_sure: bool,
    pub changes: Vec<Change>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    /// This TOML takes the place of the span.
    Write(Span, String),
    /// A word within a key or a text gives way to another.
    Respell { span: Span, typed: String, meant: String },
    /// An entry gets a further `key = value`. If it is a bare value, that stands for the key `short`.
    AddKey { entry: Span, short: &'static str, pair: String },
    /// A list, or the single value that stands for one, gets a further item.
    AddItem { list: Span, item: String },
}

impl Fix {
    pub fn new(title: impl Into<String>, changes: impl IntoIterator<Item = Change>) -> Self {
        Self { title: title.into(), is_sure: false, changes: changes.into_iter().collect() }
    }

    pub fn write(span: Span, toml: impl ToString) -> Self {
        let toml = toml.to_string();
        Self::new(format!("Write {toml}"), [Change::Write(span, toml)])
    }

    pub fn respell(span: Span, typed: &str, meant: &str) -> Self {
        Self::new(format!("Write {meant}"), [Change::Respell { span, typed: typed.into(), meant: meant.into() }])
    }

    pub fn add_key(entry: Span, short: &'static str, pair: String) -> Self {
        Self::new(format!("Add {pair}"), [Change::AddKey { entry, short, pair }])
    }

    pub fn sure_if(self, is_sure: bool) -> Self {
        Self { is_sure, ..self }
    }

    pub fn sure(self) -> Self {
        self.sure_if(true)
    }
}

/// Text as a TOML value.
pub fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}
