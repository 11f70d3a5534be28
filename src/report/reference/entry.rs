//! The few shapes that every rule is described in.

use serde::Serialize;

use super::words::capital;
use crate::rules::{Catalog, Id, Thing};

#[derive(Debug, Serialize)]
pub struct Section {
    pub title: &'static str,
    pub layout: Layout,
    /// The label of every fact, for [`Layout::Rows`].
    pub labels: Vec<String>,
    pub entries: Vec<Article>,
    /// Whether the players come upon these things, rather than choose them.
    #[serde(skip)]
    pub is_met_in_play: bool,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    OneColumn,
    TwoColumns,
    ThreeColumns,
    /// One table, with a row for each entry and a column for each label.
    Rows,
    /// A paragraph for each entry.
    Notes,
}

/// One thing, or one topic, of the rules.
#[derive(Debug, Default, Serialize)]
pub struct Article {
    pub name: String,
    /// Such as "building"; empty for a topic.
    pub kind: &'static str,
    pub aliases: Vec<String>,
    /// A few words beside the name, such as a price.
    pub note: String,
    pub about: String,
    pub facts: Vec<Fact>,
    pub table: Option<Table>,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    #[default]
    Printed,
    /// A house rule changes it.
    Changed,
    /// A house rule adds it.
    Added,
}

#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Fact {
    pub label: String,
    pub text: String,
}

#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<String>>,
}

#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Column {
    pub title: String,
    pub numeric: bool,
}

impl Section {
    pub fn new(title: &'static str, layout: Layout, entries: impl IntoIterator<Item = Article>) -> Self {
        let entries: Vec<Article> = entries.into_iter().filter(|entry| !entry.is_empty_topic()).collect();
        let mut labels: Vec<String> = Vec::new();
        for fact in entries.iter().flat_map(|entry| &entry.facts) {
            if !labels.contains(&fact.label) {
                labels.push(fact.label.clone());
            }
        }
        Self { title, layout, labels, entries, is_met_in_play: false }
    }

    pub fn met_in_play(self) -> Self {
        Self { is_met_in_play: true, ..self }
    }

    /// Puts a house rule's new things among the others.
    pub fn sorted(mut self) -> Self {
        self.entries.sort_by_cached_key(|entry| entry.name.to_lowercase());
        self
    }
}

impl Article {
    pub fn topic(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// A named thing, with its aliases and its `about`.
    pub fn thing<T: Thing>(catalog: &Catalog<T>, id: Id<T>) -> Self {
        let about = catalog[id].about();
        Self {
            name: capital(catalog.name(id)),
            kind: T::NOUN,
            aliases: catalog.names().aliases(id.index()).map(String::from).collect(),
            about: about.about.as_deref().unwrap_or_default().to_owned(),
            ..Self::default()
        }
    }

    /// An entry for each thing of a catalog, which `describe` completes.
    pub fn each<T: Thing>(catalog: &Catalog<T>, describe: impl Fn(Self, &T) -> Self) -> Vec<Self> {
        catalog.iter().map(|(id, thing)| describe(Self::thing(catalog, id), thing)).collect()
    }

    pub fn note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    /// A fact with no text is left out.
    pub fn fact(mut self, label: &str, text: impl Into<String>) -> Self {
        let text = text.into();
        if !text.is_empty() {
            self.facts.push(Fact { label: label.to_owned(), text });
        }
        self
    }

    /// A fact of those sentences that apply.
    pub fn sentences(self, label: &str, sentences: impl IntoIterator<Item = Option<String>>) -> Self {
        let sentences = sentences.into_iter().flatten().filter(|sentence| !sentence.is_empty());
        self.fact(label, sentences.map(|sentence| capital(&sentence) + ".").collect::<Vec<_>>().join(" "))
    }

    /// A heading that starts with `>` marks a column of numbers. A column with only empty cells is left out.
    pub fn table(self, headings: &[impl AsRef<str>], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        let rows: Vec<Vec<String>> = rows.into_iter().collect();
        let used: Vec<usize> = (0..headings.len()).filter(|&at| rows.iter().any(|row| !row[at].is_empty())).collect();
        let column = |heading: &str| Column {
            title: heading.trim_start_matches('>').to_owned(),
            numeric: heading.starts_with('>'),
        };
        let table = Table {
            columns: used.iter().map(|&at| column(headings[at].as_ref())).collect(),
            rows: rows.iter().map(|row| used.iter().map(|&at| row[at].clone()).collect()).collect(),
        };
        Self { table: (!used.is_empty()).then_some(table), ..self }
    }

    fn is_empty_topic(&self) -> bool {
        self.kind.is_empty() && self.about.is_empty() && self.facts.is_empty() && self.table.is_none()
    }
}
