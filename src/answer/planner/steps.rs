//! The decisions that the open turn holds, and the edits that add one or take one out.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::OpenMonth;
use crate::answer::Refusal;
use crate::answer::journal::OpenedTurn;
use crate::campaign::decisions::{self, DECISIONS, Decision, EDICTS, MANOR};
use crate::campaign::edit::{self, FileEdit, TextEdit, TurnEditor};
use crate::dice::Step as PathStep;
use crate::project::{Error, Project};
use crate::source::{Diagnostic, KeyValue, Node, Value, own_name};

/// What an offer would add to the turn.
#[derive(Serialize, Deserialize)]
pub struct Entry {
    pub key: String,
    /// What follows the `=`.
    pub toml: String,
    /// The manor whose own month it belongs to.
    pub manor: Option<String>,
}

#[derive(Serialize)]
pub struct Step {
    label: String,
    line: String,
    problems: Vec<String>,
}

/// One decision, as it stands in the file.
struct Written<'a> {
    decision: &'static Decision,
    /// The edict's name, if it is one.
    edict: Option<&'a KeyValue>,
    node: &'a Node,
    /// Its text, with its key if that holds nothing else.
    range: Range<usize>,
}

fn written(turn: &Node) -> Vec<Written<'_>> {
    let whole = |entry: &KeyValue| {
        let value = edit::extent(&entry.node);
        value.start.min(entry.key_span.start as usize)..value.end
    };
    let mut all = Vec::new();
    for entry in turn.entries() {
        let Some(decision) = DECISIONS.iter().find(|decision| entry.is(decision.key)) else {
            all.extend(entry.node.items().iter().filter(|_| entry.is(MANOR)).flat_map(written));
            continue;
        };
        let parts: Vec<_> = match decision.key {
            EDICTS => entry.node.entries().iter().map(|edict| (Some(edict), &edict.node, whole(edict))).collect(),
            _ => entry.node.items().iter().map(|item| (None, item, edit::extent(item))).collect(),
        };
        let is_alone = parts.len() == 1;
        let range = |own| if is_alone { whole(entry) } else { own };
        all.extend(parts.into_iter().map(|(edict, node, own)| Written { decision, edict, node, range: range(own) }));
    }
    all
}

impl Written<'_> {
    /// "Build Inn in Stagfall at B2".
    fn label(&self) -> String {
        let words = self.edict.map(|edict| format!("{} to", edict.key.replace('_', " ")));
        [self.decision.verb.to_owned()]
            .into_iter()
            .chain(words)
            .chain([in_words(self.node)])
            .collect::<Vec<_>>()
            .join(" ")
    }
}

fn in_words(node: &Node) -> String {
    let phrase = |(at, entry): (usize, &KeyValue)| {
        let lead = match &*entry.key {
            "in" | "at" | "with" | "to" | "from" | "against" | "district" => format!("{} ", entry.key),
            "hex" | "terrain" if at > 0 => "in ".into(),
            "replaces" => "in place of ".into(),
            "seek" | "mission" => "for ".into(),
            "type" | "name" | "hex" | "hexes" | "terrain" | "level" | "army" | "realm" | "items" | "item" => {
                String::new()
            }
            "bp" => return Some(format!("{} BP", in_words(&entry.node))),
            _ => return None,
        };
        Some(lead + &in_words(&entry.node))
    };
    match &node.value {
        Value::Table(entries) => entries.iter().enumerate().filter_map(phrase).collect::<Vec<_>>().join(" "),
        Value::List(items) => items.iter().map(in_words).collect::<Vec<_>>().join(", "),
        _ => node.as_name().unwrap_or_default().to_string(),
    }
}

impl<'a> OpenMonth<'a> {
    /// Each takes its own out of `errors`.
    pub(super) fn steps(&self, errors: &mut Vec<Diagnostic>) -> Vec<Step> {
        let step = |step: Written| {
            let is_its = |error: &mut Diagnostic| {
                error.span.file == step.node.span.file && step.range.contains(&(error.span.start as usize))
            };
            let key = step.edict.map_or(step.decision.key.to_owned(), |edict| format!("{EDICTS}.{}", edict.key));
            let problems = errors.extract_if(.., is_its).map(|error| error.message).collect();
            Step { label: step.label(), line: format!("{key} = {}", decisions::plain(step.node)), problems }
        };
        written(&self.keys).into_iter().map(step).collect()
    }

    /// Takes out the step at this position.
    pub fn remove(&self, index: usize) -> Result<FileEdit<'a>, Error> {
        let (sources, gone) = (&self.project.sources, || Error::new("the plan no longer has that step"));
        let span = written(&self.keys).get(index).ok_or_else(gone)?.node.span;
        // Its neighbours may be hidden from this reader, and must stay.
        let all = TurnEditor::node_at(sources, self.keys.span).ok_or_else(gone)?;
        let step = written(&all).into_iter().find(|step| step.node.span == span).ok_or_else(gone)?;
        let edit = edit::removal(sources.text(span.file), step.range).ok_or_else(|| unfit("taken out"))?;
        Ok(FileEdit::new(sources, span.file, vec![edit]))
    }
}

fn unfit(what: &str) -> Error {
    Error::new(format!("that cannot be {what}, as the turn is laid out")).with_help("change it in the text")
}

/// Adds to the open month, and begins it if need be.
pub fn add<'a>(project: &'a Project, entry: &Entry) -> Result<FileEdit<'a>, Refusal> {
    let month = OpenMonth::of(project, true)?;
    let OpenedTurn { path, old, mut editor } =
        OpenedTurn::at(&project.sources, month.content, &month.before, month.index)?;
    let (decision, value) =
        decisions::named(&entry.key).zip(entry.toml.parse::<toml::Value>().ok()).ok_or_else(|| unfit("added"))?;
    let edicts = value.as_table().filter(|_| decision.key == EDICTS);
    // An edict has one level.
    let is_outdated =
        |step: &Written| step.edict.zip(edicts).is_some_and(|(old, new)| new.keys().any(|key| old.is(key)));
    if let Some(step) = written(&month.keys).into_iter().find(is_outdated) {
        let level = step.node.get("level").unwrap_or(step.node).span.range();
        let text = edicts.iter().flat_map(|new| new.values()).map(ToString::to_string).collect();
        return Ok(FileEdit { path, old, edits: vec![TextEdit { range: level, text }] });
    }
    let added = match (edicts, &entry.manor) {
        (Some(edicts), _) => editor.put(&[PathStep::Key(EDICTS)], edicts),
        (None, None) => editor.add_entry(&[], decision.key, &value),
        (None, Some(manor)) => add_to_manor(&mut editor, &month.keys, manor, decision.key, &value),
    };
    added.ok_or_else(|| unfit("added"))?;
    Ok(FileEdit { path, old, edits: editor.edits() })
}

fn add_to_manor(editor: &mut TurnEditor, turn: &Node, manor: &str, key: &str, value: &toml::Value) -> Option<()> {
    let listed = turn.get(MANOR).map_or(&[][..], Node::items);
    let is_it =
        |node: &Node| node.get("name").unwrap_or(node).as_name().is_some_and(|name| own_name(&name) == own_name(manor));
    let position = listed.iter().position(is_it);
    if position.is_none() {
        editor.add_section(MANOR, "name", &manor.into())?;
    }
    editor.add_entry(&[PathStep::Key(MANOR), PathStep::Index(position.unwrap_or(listed.len()))], key, value)
}
