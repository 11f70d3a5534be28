//! Finds the house rules by describing the built-in sets alone and comparing.

use serde::Serialize;

use super::{Article, Origin, Section};
use crate::rules::{Event, Layers, Rules, Thing, built_in_names};
use crate::source::{Reader, Sources, Span, Text};

#[derive(Debug, Serialize)]
pub struct Change {
    pub name: String,
    /// The title of its section.
    pub section: &'static str,
    pub text: String,
}

/// The rules that `layers` would give without the GM's rule files and `[house]`.
pub fn built_in_rules(layers: &[String]) -> Option<Rules> {
    let (mut sources, mut reader) = (Sources::default(), Reader::default());
    let mut stack = Layers::new(&mut sources, &mut reader);
    for name in layers.iter().filter(|layer| built_in_names().any(|name| name == *layer)) {
        stack.add(&Text { value: name.as_str().into(), span: Span::default() });
    }
    stack.finish().map(|(rules, _)| rules)
}

/// Sets each entry's origin, and lists the differences.
pub fn mark(sections: &mut [Section], printed: &[Section]) -> Vec<Change> {
    let mut changes = Vec::new();
    for section in sections.iter_mut() {
        for entry in &mut section.entries {
            let (origin, text) = match twin(printed, section.title, entry).map(|old| differences(entry, old)) {
                Some(differences) if differences.is_empty() => continue,
                Some(differences) => (Origin::Changed, differences.join(" ")),
                None => (Origin::Added, "Added.".to_owned()),
            };
            entry.origin = origin;
            changes.push(Change { name: entry.name.clone(), section: section.title, text });
        }
    }
    for section in printed {
        let removed = section.entries.iter().filter(|entry| twin(sections, section.title, entry).is_none());
        let text = || "Removed.".to_owned();
        changes.extend(removed.map(|entry| Change { name: entry.name.clone(), section: section.title, text: text() }));
    }
    changes
}

fn twin<'a>(sections: &'a [Section], title: &str, entry: &Article) -> Option<&'a Article> {
    let entries = &sections.iter().find(|section| section.title == title)?.entries;
    let is_renamed = |new: &Article, old: &Article| new.kind == Event::NOUN && new.aliases.first() == Some(&old.name);
    let renamed = || entries.iter().find(|other| is_renamed(entry, other) || is_renamed(other, entry));
    entries.iter().find(|other| other.name == entry.name).or_else(renamed)
}

/// What the rule book has in place of each part that differs.
fn differences(new: &Article, old: &Article) -> Vec<String> {
    let was = |text: &str| format!("{}.", text.trim_end_matches('.'));
    let mut found = Vec::new();
    found.extend((new.name != old.name).then(|| format!("Was called {}.", old.name)));
    if new.note != old.note {
        found.push(if old.note.is_empty() { format!("Now {}.", new.note) } else { format!("Was {}.", old.note) });
    }
    for fact in old.facts.iter().filter(|fact| !new.facts.contains(fact)) {
        found.push(format!("“{}” was: {}", fact.label, was(&fact.text)));
    }
    for fact in new.facts.iter().filter(|fact| old.facts.iter().all(|other| other.label != fact.label)) {
        found.push(format!("“{}” is new.", fact.label));
    }
    found.extend((new.table != old.table).then(|| "Its table differs.".to_owned()));
    found.extend((new.about != old.about).then(|| "Its description differs.".to_owned()));
    found
}
