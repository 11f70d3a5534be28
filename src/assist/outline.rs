//! A file's table of contents: the parts of the opening position, and the journal by year and month.

use std::ops::Range;
use std::path::Path;

use super::file_id;
use super::hints::closing_figures;
use crate::project::Project;
use crate::replay;
use crate::source::{KeyValue, Node, Value};

/// A line of the outline.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Section {
    /// Such as "Stagfall" or "Pharast 4711".
    pub name: String,
    /// A month's title, or else its figures; or the key that a named entry stands under.
    pub detail: String,
    /// What it is.
    pub kind: SectionKind,
    /// All its text.
    pub range: Range<usize>,
    /// Its heading, within that.
    pub heading: Range<usize>,
    /// A year's months.
    pub children: Vec<Section>,
}

/// What a [`Section`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SectionKind {
    /// Such as `[hexes]`.
    Table,
    /// A settlement, an army or the like.
    Entry,
    /// Months in a row that share a year.
    Year,
    /// A turn.
    Month,
}

/// In the order of the file. `None` while the campaign cannot be understood.
pub fn outline(project: &Project, file: &Path) -> Option<Vec<Section>> {
    let (content, file) = (project.content.as_ref()?, file_id(&project.sources, file)?);
    let (history, turns) = (replay::replay(content, usize::MAX), &content.campaign.turns);
    let months =
        turns.iter().zip(&history.months).filter(|(turn, _)| turn.span().file == file).map(|(turn, record)| {
            let detail = turn.title.as_deref().map_or_else(|| closing_figures(&history.kingdom, record), str::to_owned);
            (record.date.map(|date| date.year), section(&record.name, detail, SectionKind::Month, turn.span().range()))
        });
    // A template is no TOML, and has no outline.
    let tree = Node::parse(&project.sources, file).ok();
    let parts = tree.iter().flat_map(Node::entries).filter(|entry| !entry.is("turn")).flat_map(parts);
    let mut flat: Vec<_> = parts.map(|part| (None, part)).chain(months).collect();
    flat.sort_by_key(|(_, section)| section.heading.start);

    let text = project.sources.text(file);
    let mut end = text.len();
    for (_, section) in flat.iter_mut().rev() {
        section.range.end = text[..end].trim_end().len().max(section.heading.end);
        end = section.range.start;
    }
    let years = flat.chunk_by(|(one, _), (other, _)| one.is_some() && one == other).map(|run| {
        let ((year, first), (_, last)) = (&run[0], &run[run.len() - 1]);
        let Some(name) = year.map(|year| content.campaign.calendar.year_name(year)) else { return first.clone() };
        Section {
            range: first.range.start..last.range.end,
            children: run.iter().map(|(_, month)| month.clone()).collect(),
            ..section(&name, String::new(), SectionKind::Year, first.heading.clone())
        }
    });
    Some(years.collect())
}

fn parts(entry: &KeyValue) -> Vec<Section> {
    let named = |item: &Node| match item.get("name").or(item.get("title")).and_then(Node::as_name) {
        Some(name) => section(&name, entry.key.to_string(), SectionKind::Entry, item.span.range()),
        None => section(&entry.key, String::new(), SectionKind::Entry, item.span.range()),
    };
    match &entry.node.value {
        Value::List(items) => items.iter().filter(|item| item.is_table()).map(named).collect(),
        Value::Table(_) => {
            let heading = entry.key_span.start.min(entry.node.span.start) as usize..entry.key_span.end as usize;
            vec![section(&entry.key, String::new(), SectionKind::Table, heading)]
        }
        _ => Vec::new(),
    }
}

fn section(name: &str, detail: String, kind: SectionKind, heading: Range<usize>) -> Section {
    // Editors refuse a whole outline for one blank name.
    let name = if name.trim().is_empty() { "…" } else { name }.to_owned();
    Section { name, detail, kind, range: heading.clone(), heading, children: Vec::new() }
}
