//! The GM's own names: where each is used, and where it comes from.

mod kinds;
mod rename;

use std::ops::Range;
use std::path::{Path, PathBuf};

pub use kinds::{Kind, Usage, things, usage};
pub use rename::{renamable, rename};
use unicode_normalization::UnicodeNormalization;

use super::cursor::{Form, Scanned, file_id, mended};
use crate::campaign::person::{Described, is_nobody};
use crate::project::Project;
use crate::source::{Shape, fold, own_name};

/// A stretch of one of the campaign's files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    /// From the campaign's folder.
    pub file: PathBuf,
    /// In bytes.
    pub range: Range<usize>,
}

/// A name where it stands, as a word of its own or as a story's `[[link]]`.
pub struct Mention<'a> {
    pub file: &'a Scanned<'a>,
    pub word: usize,
    pub range: Range<usize>,
    pub name: String,
    pub usage: Usage,
    pub is_link: bool,
}

impl<'a> Mention<'a> {
    /// Those in one word whose names pass the test, which spares most words a walk through the schema.
    fn all_in(file: &'a Scanned<'a>, word: usize, is_wanted: impl Fn(&str) -> bool) -> Vec<Self> {
        let (part, text) = (&file.parts[word], file.word(word));
        let has_link = text.contains("[[");
        let person = Described::of(&text[..text.floor_char_boundary(1000)]).name;
        if !has_link && !is_wanted(&text) && !is_wanted(person) || file.is_in_rules(word) {
            return Vec::new();
        }
        let slot = file.slot(word);
        if slot.is_story() && part.form == Form::Value {
            let usage = Usage { kinds: Kind::ALL, defines: false };
            let link = |range: Range<usize>| {
                let name = file.text[range.clone()].replace("\\\"", "\"").nfc().collect();
                Self { file, word, name, range, usage, is_link: true }
            };
            return links(&file.text, part.inner()).map(link).filter(|link| is_wanted(&link.name)).collect();
        }
        let is_own_key = part.is_key() && slot.find(&text).is_some();
        let Some(usage) = usage(&slot, part.is_key()).filter(|_| !is_own_key) else { return Vec::new() };
        let is_described = usage.defines && usage.kinds == [Kind::Person];
        let name = if is_described { person } else { &text };
        let is_a_name = !name.is_empty() && !(is_described && (is_nobody(name) || name.parse::<i64>().is_ok()));
        let Range { start, end } = part.inner();
        let range = start..if file.written(word).starts_with(name) { start + name.len() } else { end };
        let mention = Self { file, word, range, name: name.to_owned(), usage, is_link: false };
        Vec::from_iter((is_a_name && is_wanted(name)).then_some(mention))
    }

    pub fn at(file: &'a Scanned<'a>, offset: usize) -> Option<Self> {
        let is_there = |it: &Self| !it.is_link || (it.range.start..=it.range.end).contains(&offset);
        Self::all_in(file, file.word_at(offset)?, |_| true).into_iter().find(is_there)
    }

    /// Every mention of a name, in the order of play.
    fn of(files: &'a [Scanned<'a>], name: &str) -> Vec<Self> {
        let name = own_name(name);
        let words = files.iter().flat_map(|file| words(file).map(move |word| (file, word)));
        let mut all: Vec<Self> =
            words.flat_map(|(file, word)| Self::all_in(file, word, |it| own_name(it) == name)).collect();
        all.sort_by_cached_key(|mention| mention.file.is_under(mention.word, "turn"));
        all
    }

    fn defines(&self, kind: Kind) -> bool {
        self.usage.defines && self.usage.kinds == [kind]
    }

    /// What it names, among all the mentions of its name.
    fn kind(&self, all: &[Self]) -> Option<Kind> {
        self.usage.kinds.iter().copied().find(|&kind| all.iter().any(|other| other.defines(kind)))
    }

    fn location(&self) -> Location {
        Location { file: self.file.path.clone(), range: self.range.clone() }
    }
}

fn words<'a>(file: &'a Scanned) -> impl Iterator<Item = usize> + 'a {
    (0..file.parts.len()).filter(|&id| file.parts[id].is_word())
}

/// The names that a story's links lead to: "Oda" of `[[People/Oda#Motives|the old woman]]`.
fn links(text: &str, story: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    text[story.clone()].match_indices("[[").filter_map(move |(at, _)| {
        let start = story.start + at + 2;
        let rest = &text[start..story.end];
        let link = &rest[..rest.find(['[', ']', '\n']).filter(|&end| rest[end..].starts_with("]]"))?];
        let target = link.split(['|', '#']).next()?.trim_end_matches(['\\', ' ']);
        let name = target.rsplit('/').next()?.trim_start();
        let is_link = !name.is_empty() && !text[..start - 2].ends_with('!');
        is_link.then_some(start + target.len() - name.len()..start + target.len())
    })
}

/// Where the thing named at `offset` comes from: its entry, its house rule, or its file.
pub fn definition(project: &Project, file: &Path, offset: usize) -> Option<Location> {
    let here = Scanned::new(project, file)?;
    let word = here.word_at(offset)?;
    let whole = project.content.is_none().then(|| mended(project, &here, None)).flatten();
    let project = whole.as_ref().unwrap_or(project);
    let files = Scanned::all(project);
    let own = Mention::at(&here, offset).and_then(|mention| of_own_name(&mention, &files));
    own.or_else(|| of_house_rule(project, &here, word, &files)).or_else(|| of_file(project, &here, word))
}

fn of_own_name(mention: &Mention, files: &[Scanned]) -> Option<Location> {
    let all = Mention::of(files, &mention.name);
    let kind = mention.kind(&all)?;
    // An army or an item may take the name of one that is gone.
    let position = all.iter().position(|other| other.location() == mention.location());
    let above = &all[..position.filter(|_| matches!(kind, Kind::Army | Kind::Item)).map_or(0, |at| at + 1)];
    above.iter().rev().chain(&all).find(|other| other.defines(kind)).map(Mention::location)
}

fn of_house_rule(project: &Project, here: &Scanned, word: usize, files: &[Scanned]) -> Option<Location> {
    let noun = here.slot(word).noun(here.parts[word].is_key())?;
    let names = project.content.as_ref()?.names.get(noun)?;
    let thing = names.find(&here.word(word))?;
    let is_catalog = |shape: &Shape| matches!(shape, Shape::Catalog { noun: own, .. } if *own == noun);
    files.iter().find_map(|file| {
        let mut keys = words(file).filter(|&id| file.parts[id].is_key() && file.is_in_rules(id));
        let key =
            keys.find(|&id| names.find(&file.word(id)) == Some(thing) && file.slot(id).shapes.iter().any(is_catalog))?;
        Some(Location { file: file.path.clone(), range: file.parts[key].inner() })
    })
}

fn of_file(project: &Project, here: &Scanned, word: usize) -> Option<Location> {
    let from = match &*fold(here.path_to(word).first()?) {
        "include" => here.path.parent()?,
        "rules" | "extends" => Path::new(""),
        _ => return None,
    };
    let file = file_id(&project.sources, &from.join(&*here.word(word)))?;
    Some(Location { file: project.sources.path(file)?.into(), range: 0..0 })
}
