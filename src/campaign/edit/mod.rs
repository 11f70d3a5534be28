//! Changing a GM's file. But for a fix or a removal, text is only ever inserted, so every comment, blank line and line ending stays.

mod allow;
mod fixes;
mod opening;
mod removal;
mod splice;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::path::PathBuf;

use toml::Value;

pub use allow::AllowEditor;
pub use fixes::{FixEdits, fixes, sure_fix};
pub use opening::Additions;
pub use removal::{extent, removal};
use splice::{Insertions, Layout, Spot, record_of};

use super::{LoadedCampaign, Turn, misplaced_keys};
use crate::dice::{Answer, Step};
use crate::source::{Diagnostic, FileId, Node, Read, Sources, Span};

/// What is to take the place of some bytes of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextEdit {
    pub range: Range<usize>,
    pub text: String,
}

/// A change to one of the GM's files, for a host to make.
#[derive(Clone, Debug)]
pub struct FileEdit<'a> {
    /// From the campaign's folder.
    pub path: PathBuf,
    /// The text that the edits are to; `None` if the file is to be made.
    pub old: Option<&'a str>,
    pub edits: Vec<TextEdit>,
}

impl<'a> FileEdit<'a> {
    pub fn new(sources: &'a Sources, file: FileId, edits: Vec<TextEdit>) -> Self {
        Self { path: sources.path(file).map(PathBuf::from).unwrap_or_default(), old: Some(sources.text(file)), edits }
    }

    /// Whether this byte of the changed text is one that an edit put there.
    pub fn inserts(&self, offset: usize) -> bool {
        let (mut added, mut removed) = (0, 0);
        self.edits.iter().any(|edit| {
            let start = edit.range.start + added - removed;
            (added, removed) = (added + edit.text.len(), removed + edit.range.len());
            (start..start + edit.text.len()).contains(&offset)
        })
    }

    /// Adds an entry with a `[[heading]]` to the end. That cannot extend a list written as `key = [ … ]`.
    pub fn append(sources: &'a Sources, file: FileId, entry: &str) -> Option<Self> {
        let (end, new) = (sources.text(file).len(), appended(sources.text(file), entry));
        toml::de::DeTable::parse(&new).ok()?;
        Some(Self::new(sources, file, vec![TextEdit { range: end..end, text: new[end..].into() }]))
    }
}

/// `old` with these edits, which stand in its order and do not overlap.
pub fn apply(old: &str, edits: &[TextEdit]) -> String {
    let mut text = old.to_owned();
    edits.iter().rev().for_each(|edit| text.replace_range(edit.range.clone(), &edit.text));
    text
}

/// One edit of whole lines that makes `new` of `old`.
pub fn difference(old: &str, new: &str) -> TextEdit {
    let lines = |text| str::split_inclusive(text, '\n');
    let head: usize = lines(old).zip(lines(new)).take_while(|(a, b)| a == b).map(|(line, _)| line.len()).sum();
    let ends = lines(&old[head..]).rev().zip(lines(&new[head..]).rev());
    let tail: usize = ends.take_while(|(a, b)| a == b).map(|(line, _)| line.len()).sum();
    TextEdit { range: head..old.len() - tail, text: new[head..new.len() - tail].into() }
}

/// `entry` after an empty line, with the file's own line endings.
fn appended(old: &str, entry: &str) -> String {
    let ending = if old.contains("\r\n") { "\r\n" } else { "\n" };
    let present =
        old.chars().rev().take_while(|&letter| letter == '\n' || letter == '\r').filter(|&letter| letter == '\n');
    let gap = if old.is_empty() { 0 } else { 2 - present.count().min(2) };
    format!("{old}{}{}", ending.repeat(gap), entry.replace('\n', ending))
}

/// The turn that these lines would make under a `[[turn]]` heading. Its spans are of no use.
pub fn read_turn(content: &LoadedCampaign, lines: &str) -> Result<Turn, Vec<Diagnostic>> {
    let mut reader = content.reader();
    let turn = parse(lines).and_then(|node| Turn::read(&node, &mut reader));
    turn.filter(|_| reader.flaws_since(0) == 0).ok_or(reader.diagnostics)
}

/// The text of a file, and one turn in it. An edit gives `None` if the way the turn is written leaves no room for it.
#[derive(Clone, Debug)]
pub struct TurnEditor {
    text: String,
    /// For each of its bytes, whether it was inserted.
    is_new: Vec<bool>,
    /// Where the turn starts, which no edit moves.
    start: u32,
}

impl TurnEditor {
    pub fn new(text: &str, turn: Span) -> Self {
        Self { text: text.to_owned(), is_new: vec![false; text.len()], start: turn.start }
    }

    /// Adds an empty turn to the end of `old`. A heading cannot extend a list written as `turn = [ … ]`.
    pub fn with_new_turn(old: &str, comment: &str) -> Option<Self> {
        let text = appended(old, &format!("[[turn]] # {}\n", comment.replace(char::is_control, " ")));
        let start = parse(&text)?.get("turn")?.items().last()?.span.start;
        Some(Self { is_new: (0..text.len()).map(|at| at >= old.len()).collect(), text, start })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// All that has been inserted, as edits to the text that it began with.
    pub fn edits(&self) -> Vec<TextEdit> {
        let (mut edits, mut kept, mut rest) = (Vec::new(), 0, &self.text[..]);
        for run in self.is_new.chunk_by(|a, b| a == b) {
            let text;
            (text, rest) = rest.split_at(run.len());
            if run[0] { edits.push(TextEdit { range: kept..kept, text: text.into() }) } else { kept += run.len() }
        }
        edits
    }

    /// The new lines end as the turn's first does.
    fn insert(&mut self, insertions: Insertions) {
        let ending = Layout(&self.text).line_ending(self.start as usize);
        for (at, addition) in insertions.into_iter().rev() {
            let addition = addition.replace('\n', ending);
            self.text.insert_str(at, &addition);
            self.is_new.splice(at..at, vec![true; addition.len()]);
        }
    }

    /// The turn as it now reads, if all of it does. Its spans are of no use.
    pub fn read(&self, content: &LoadedCampaign) -> Option<Turn> {
        let mut reader = content.reader();
        Turn::read(&self.node()?, &mut reader).filter(|_| reader.flaws_since(0) == 0)
    }

    /// Why [`Self::read`] gives nothing.
    pub fn misreadings(&self, content: &LoadedCampaign) -> Vec<Diagnostic> {
        let mut reader = content.reader();
        if let Some(node) = self.node() {
            Turn::read(&node, &mut reader);
            misplaced_keys::redirect_in_turn(&node, &self.text, &mut reader);
        }
        reader.diagnostics
    }

    /// Gives the table at `path` these keys. One that it has already becomes a list, or a longer one.
    pub fn put(&mut self, path: &[Step], keys: &toml::Table) -> Option<()> {
        keys.iter().try_for_each(|(key, value)| {
            let mut is_there = false;
            self.edit(path, |_, table| {
                is_there = table.node.get(key).is_some();
                Some(Vec::new())
            })?;
            let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            if is_there { self.extend(path, key, items) } else { self.add(path, key, value) }
        })
    }

    /// Gives the table at `path` this key, unless it has it already.
    pub fn add(&mut self, path: &[Step], key: &str, value: &Value) -> Option<()> {
        self.edit(path, |layout, table| match table.node.get(key) {
            Some(_) => Some(Vec::new()),
            None => layout.add_key(table, key, &value.to_string()),
        })
    }

    /// Adds an entry with one key to the turn's `list`: under a heading of its own, where the turn has one.
    pub fn add_section(&mut self, list: &str, key: &str, value: &Value) -> Option<()> {
        let (turn, layout) = (self.node()?, Layout(&self.text));
        match layout.first_section(&turn, list, &format!("{key} = {value}")) {
            Some(insertions) => self.insert(insertions),
            None => self.extend(&[], list, &[toml::Table::from_iter([(key.to_owned(), value.clone())]).into()])?,
        }
        Some(())
    }

    /// Adds to the end of a list, which is made if need be, on a line of its own if it is a table.
    pub fn add_entry(&mut self, path: &[Step], key: &str, entry: &Value) -> Option<()> {
        self.push_all(path, key, std::slice::from_ref(entry), entry.is_table())
    }

    /// Adds to the end of a list, which is made if need be.
    pub fn extend(&mut self, path: &[Step], key: &str, items: &[Value]) -> Option<()> {
        // Whole entries get a line each; checks and dice share one.
        let is_tall = items.len() > 1 && items.iter().all(|item| item.get("type").or(item.get("item")).is_some());
        self.push_all(path, key, items, is_tall)
    }

    fn push_all(&mut self, path: &[Step], key: &str, items: &[Value], is_tall: bool) -> Option<()> {
        self.edit(path, |layout, table| match table.node.get(key) {
            Some(_) => Some(Vec::new()),
            None => layout.add_key(table, key, if is_tall { "[\n]" } else { "[]" }),
        })?;
        items.iter().try_for_each(|item| self.edit(path, |layout, table| layout.push(&table.child(key)?, item)))
    }

    /// Writes checks and dice after those that the table at `path` has.
    pub fn add_rolls(&mut self, path: &[Step], answers: &[Answer]) -> Option<()> {
        let (dice, checks): (Vec<&Answer>, Vec<&Answer>) = answers.iter().partition(|a| matches!(a, Answer::Die(_)));
        if !checks.is_empty() {
            let mut has_checks = false;
            self.edit(path, |layout, table| {
                has_checks = table.node.get("roll").or(table.node.get("total")).is_some();
                Some(table.child("total").map(|total| layout.nest(&total, "roll")).unwrap_or_default())
            })?;
            match (&checks[..], has_checks) {
                (&[&Answer::Check { die, was }], false) => {
                    self.add(path, "roll", &die.into())?;
                    was.map_or(Some(()), |was| self.add(path, "was", &was.word().into()))?;
                }
                _ => self.extend(path, "roll", &checks.into_iter().map(value_of).collect::<Vec<_>>())?,
            }
        }
        if !dice.is_empty() {
            self.extend(path, "dice", &dice.into_iter().map(value_of).collect::<Vec<_>>())?;
        }
        Some(())
    }

    /// The keys of the turn that starts there, each with its true place.
    pub fn node_at(sources: &Sources, turn: Span) -> Option<Node> {
        let file = Node::parse(sources, turn.file).ok()?;
        file.get("turn")?.items().iter().find(|other| other.span.start == turn.start).cloned()
    }

    fn node(&self) -> Option<Node> {
        parse(&self.text)?.get("turn")?.items().iter().find(|turn| turn.span.start == self.start).cloned()
    }

    /// Makes the way to the table at `path`, a step at a time, and then inserts what `change` asks for.
    fn edit(&mut self, path: &[Step], change: impl FnOnce(Layout, &Spot) -> Option<Insertions>) -> Option<()> {
        // Each step needs at most a table and then an entry in it; a list may lack many entries.
        let gaps = path.iter().map(|step| if let Step::Index(index) = step { index + 2 } else { 2 });
        for _ in 0..gaps.sum::<usize>() + 2 {
            let (turn, layout) = (self.node()?, Layout(&self.text));
            match walk(layout, Spot::of_turn(&turn, layout), path) {
                Ok(table) => {
                    self.insert(change(layout, &table)?);
                    return Some(());
                }
                Err(repair) => self.insert(repair?),
            }
        }
        None
    }
}

fn parse(text: &str) -> Option<Node> {
    let mut sources = Sources::default();
    let file = sources.add("", None, text);
    Node::parse(&sources, file).ok()
}

/// The table at `path`; or else what must be inserted first.
fn walk<'n>(layout: Layout, mut spot: Spot<'n>, path: &[Step]) -> Result<Spot<'n>, Option<Insertions>> {
    let as_table = |spot: &Spot| match spot.node.is_table() {
        true => Ok(()),
        false => Err(record_of(&spot.shape).and_then(|(short, _)| Some(layout.expand(spot, short?)))),
    };
    for (depth, &step) in path.iter().enumerate() {
        spot = match step {
            Step::Key(key) => {
                as_table(&spot)?;
                let empty = if matches!(path.get(depth + 1), Some(Step::Index(_))) { "[\n]" } else { "{}" };
                spot.child(key).ok_or_else(|| layout.add_key(&spot, key, empty))?
            }
            Step::Index(index) => spot.item(index).ok_or_else(|| layout.push(&spot, &toml::Table::new().into()))?,
        };
    }
    as_table(&spot).map(|()| spot)
}

fn value_of(answer: &Answer) -> Value {
    match *answer {
        Answer::Check { die, was: Some(was) } => {
            toml::Table::from_iter([("roll".to_owned(), die.into()), ("was".to_owned(), was.word().into())]).into()
        }
        Answer::Check { die, was: None } | Answer::Die(die) => die.into(),
        Answer::Skipped => "skip".into(),
    }
}
