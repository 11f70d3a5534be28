//! What stands at a place in a file: its word, what the schema expects there, and the month that it is in.

mod moment;
mod scan;
mod slot;
mod story;

use std::borrow::Cow;
use std::ops::Range;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

pub use moment::{Moment, mended};
pub use scan::{Form, Part};
use scan::{MARK, scan};
pub use slot::{Slot, spread};
pub use story::{figures, placeholder_at};

use crate::campaign::Campaign;
use crate::project::Project;
use crate::rules::Rules;
use crate::source::{FileId, MOST_FILE_MEGABYTES, Read, Sources, fold, fold_file_name, simplified};

/// One TOML file of a campaign, in its parts.
pub struct Scanned<'a> {
    /// From the campaign's folder.
    pub path: PathBuf,
    pub text: Cow<'a, str>,
    pub parts: Vec<Part>,
    is_rule_file: bool,
}

impl<'a> Scanned<'a> {
    pub fn new(project: &'a Project, path: &Path) -> Option<Self> {
        let text = text_of(project, path)?;
        Some(Self { path: path.into(), parts: scan(&text), text, is_rule_file: is_rule_file(project, path) })
    }

    /// Every TOML file that reading got to.
    pub fn all(project: &'a Project) -> Vec<Self> {
        let paths = project.sources.ids().filter_map(|file| project.sources.path(file));
        paths.filter_map(|path| Self::new(project, path)).collect()
    }

    /// The file, and the word that is being typed at `offset`, which may have no letter yet.
    pub fn typing(project: &'a Project, path: &Path, offset: usize) -> Option<(Self, usize)> {
        let text = text_of(project, path)?;
        let (before, after) = text.split_at_checked(offset)?;
        let mut parts = scan(&format!("{before}{MARK}{after}"));
        let word = parts.iter().rposition(|part| part.is_word() && part.range.contains(&offset))?;
        let ranges = parts.iter_mut().flat_map(|part| [&mut part.range, &mut part.whole]);
        for end in ranges.flat_map(|range| [&mut range.start, &mut range.end]).filter(|end| **end > offset) {
            *end -= MARK.len_utf8();
        }
        let is_outside_a_word = parts[word].quote.is_empty() && after.starts_with(['"', '\'', '[', '{']);
        let file = Self { path: path.into(), parts, text, is_rule_file: is_rule_file(project, path) };
        (!is_outside_a_word).then_some((file, word))
    }

    /// The key or value that `offset` is in, or at the end of.
    pub fn word_at(&self, offset: usize) -> Option<usize> {
        let holds = |part: &Part| !part.range.is_empty() && (part.range.start..=part.range.end).contains(&offset);
        self.parts.iter().rposition(|part| part.is_word() && holds(part)).filter(|_| self.text.is_char_boundary(offset))
    }

    pub fn written(&self, id: usize) -> &str {
        &self.text[self.parts[id].inner()]
    }

    /// A word as the reader takes it.
    pub fn word(&self, id: usize) -> Cow<'_, str> {
        let (part, written) = (&self.parts[id], self.written(id));
        if written.is_ascii() && !written.contains('\\') && part.quote.len() < 3 {
            return written.into();
        }
        let value = self.text[part.range.clone()].parse::<toml::Value>().ok();
        value.as_ref().and_then(toml::Value::as_str).unwrap_or(written).nfc().collect()
    }

    /// The part itself, and then those that hold it.
    pub fn lineage(&self, id: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(id), |&id| self.parts[id].parent)
    }

    pub fn children(&self, id: usize) -> impl Iterator<Item = usize> + '_ {
        let inside =
            (id + 1..self.parts.len()).take_while(move |&it| self.parts[it].range.start <= self.parts[id].whole.end);
        inside.filter(move |&it| self.parts[it].parent == Some(id))
    }

    /// The keys that lead to a part, outermost first, and without itself.
    pub fn path_to(&self, id: usize) -> Vec<Cow<'_, str>> {
        let keys = self.lineage(id).skip(1).filter(|&it| self.parts[it].is_key());
        let mut path: Vec<_> = keys.map(|key| self.word(key)).collect();
        path.reverse();
        path
    }

    /// Whether the part is below this key of a campaign's file, or is that key.
    pub fn is_under(&self, id: usize, top: &str) -> bool {
        let outermost = self.lineage(id).filter(|&it| self.parts[it].is_key()).last();
        !self.is_rule_file && outermost.is_some_and(|key| fold(&self.word(key)) == top)
    }

    /// The braces or the section that a word is in.
    pub fn table_of(&self, id: usize) -> Option<usize> {
        self.lineage(id).find(|&it| matches!(self.parts[it].form, Form::Table | Form::Section))
    }

    /// The value of `key` in the table that holds the part.
    pub fn beside(&self, id: usize, key: &str) -> Option<usize> {
        let key = self.children(self.table_of(id)?).find(|&it| fold(&self.word(it)) == fold(key))?;
        self.children(key).next()
    }

    /// The `name` of the entry that holds the part, and that is listed under one of these keys.
    pub fn name_above(&self, id: usize, lists: &[&str]) -> Option<String> {
        let list = self.lineage(id).find(|&it| self.parts[it].is_key() && lists.contains(&&*fold(&self.word(it))))?;
        let depth = self.path_to(list).len() + 1;
        let is_entry = |&table: &usize| {
            let path = self.path_to(table);
            path.len() == depth && path.last() == Some(&self.word(list))
        };
        // Below a heading such as [[settlement.buildings]], the entry is a section further up.
        let braces = self.lineage(id).filter(|&it| self.parts[it].form == Form::Table);
        let entry = braces.chain((0..id).rev().filter(|&it| self.parts[it].form == Form::Section)).find(is_entry)?;
        Some(self.word(self.beside(entry, "name")?).into_owned())
    }

    /// The innermost key of the part, which may be itself.
    pub fn key_of(&self, id: usize) -> Option<usize> {
        self.lineage(id).find(|&it| self.parts[it].is_key())
    }

    /// What the schema expects of a value; for a key, of the table that it is in.
    pub fn slot(&self, id: usize) -> Slot {
        let root = Slot::root(if self.is_rule_file { Rules::shape() } else { Campaign::shape() });
        let slot = self.path_to(id).iter().fold(root, |slot, key| slot.under(key));
        if self.parts[id].is_key() { slot } else { slot.bare() }
    }

    pub fn is_in_rules(&self, id: usize) -> bool {
        self.is_rule_file || self.parts[id].parent.is_some() && self.is_under(id, "house")
    }
}

pub fn file_id(sources: &Sources, path: &Path) -> Option<FileId> {
    sources.ids().find(|&file| sources.path(file).is_some_and(|own| is_same_file(own, path)))
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    let folded = |path: &Path| simplified(path).map(|path| fold_file_name(&path.to_string_lossy().replace('\\', "/")));
    one == other || folded(one).is_some_and(|one| Some(one) == folded(other))
}

fn text_of<'a>(project: &'a Project, path: &Path) -> Option<Cow<'a, str>> {
    let (sources, file) = (&project.sources, file_id(&project.sources, path));
    let is_toml = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
    match file {
        Some(file) if is_toml || !path.starts_with(crate::project::TEMPLATES) => Some(sources.text(file).into()),
        // Reading stops at a file that is broken, and so may not have come to this one.
        None if is_toml && project.content.is_none() => {
            let bytes = sources.folder.read(&sources.folder.find(path).ok()?, MOST_FILE_MEGABYTES).ok()?;
            String::from_utf8(bytes).ok().map(Cow::Owned)
        }
        _ => None,
    }
}

/// Whether some file's `rules` or `extends` names it. Those stand above the first heading.
fn is_rule_file(project: &Project, path: &Path) -> bool {
    let sources = &project.sources;
    sources.ids().filter(|&file| sources.path(file).is_some()).any(|file| {
        let text = sources.text(file).split("\n[").next().unwrap_or_default();
        let top = Scanned { path: PathBuf::new(), text: text.into(), parts: scan(text), is_rule_file: false };
        let mut values = (0..top.parts.len()).filter(|&id| top.parts[id].form == Form::Value);
        values.any(|id| {
            (top.is_under(id, "rules") || top.is_under(id, "extends")) && is_same_file(Path::new(&*top.word(id)), path)
        })
    })
}

/// The letters around `at` that all pass the test.
pub fn run_around(text: &str, at: usize, is_part: impl Fn(char) -> bool + Copy) -> Range<usize> {
    text[..at].trim_end_matches(is_part).len()..text.len() - text[at..].trim_start_matches(is_part).len()
}
