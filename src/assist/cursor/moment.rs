//! The campaign as it stands at the cursor, even while its files do not parse.

use std::ops::Range;
use std::path::Path;

use super::{Form, Scanned, file_id};
use crate::answer::Played;
use crate::campaign::{LoadedCampaign, Turn};
use crate::dice::Dice;
use crate::project::Project;
use crate::replay::{self, History, Month, steps};
use crate::rules::Step;
use crate::source::{Sources, Span};

/// The campaign without the part `entry` of a file, and if need be without every statement that cannot be read.
/// What stands before that part keeps its place.
pub fn mended(project: &Project, file: &Scanned, entry: Option<usize>) -> Option<Project> {
    let open =
        |texts: Vec<(&Path, String)>| Project::open(project.sources.folder.with_unsaved(texts), &project.file).ok();
    let mut latest = entry.and_then(|entry| open(vec![(&file.path, without(file, entry))]));
    if latest.as_ref().is_some_and(|project| project.content.is_some()) {
        return latest;
    }
    let statement = entry.and_then(|entry| statement_of(file, entry));
    let mut texts = vec![(file.path.clone(), readable(file, statement))];
    // A broken file hides those that it includes, so one mending may bring up another.
    loop {
        let others = Scanned::all(latest.as_ref().unwrap_or(project));
        let new = others.iter().filter(|other| texts.iter().all(|(path, _)| !super::is_same_file(path, &other.path)));
        let new: Vec<_> = new.map(|other| (other.path.clone(), readable(other, None))).collect();
        let is_all = new.is_empty();
        texts.extend(new);
        latest = open(texts.iter().map(|(path, text)| (&**path, text.clone())).collect());
        if is_all || latest.as_ref()?.content.is_some() {
            return latest;
        }
    }
}

fn statement_of(file: &Scanned, id: usize) -> Option<usize> {
    let is_section = |id: usize| file.parts[id].form == Form::Section;
    file.lineage(id).find(|&it| is_section(it) || file.parts[it].parent.is_some_and(is_section))
}

fn without(file: &Scanned, entry: usize) -> String {
    let (parts, text) = (&file.parts, &*file.text);
    // A key goes with its value.
    let is_key = |id: &usize| parts[*id].form == Form::Key;
    let entry = file.lineage(entry).skip(1).take_while(is_key).last().unwrap_or(entry);
    let closers = file.lineage(entry).skip(1).filter_map(|id| match parts[id].form {
        Form::List => Some(']'),
        Form::Table => Some('}'),
        _ => None,
    });
    let is_whole = file.lineage(entry).all(|id| parts[id].is_closed);
    let (end, closers) = match statement_of(file, entry).filter(|_| !is_whole) {
        Some(statement) => (parts[statement].whole.end, String::from_iter(closers)),
        None => (parts[entry].whole.end, String::new()),
    };
    // The blanks keep the next month's heading below the cursor.
    let start = parts[entry].whole.start;
    format!("{}{closers}{}{}", &text[..start], " ".repeat(end - start), &text[end..])
}

/// With blanks in place of `unwanted`, of each statement or heading that is not TOML, and of a key that comes again.
fn readable(file: &Scanned, unwanted: Option<usize>) -> String {
    let (parts, text) = (&file.parts, &*file.text);
    let mut bytes = text.as_bytes().to_vec();
    let mut blank = |range: Range<usize>| bytes[range].iter_mut().filter(|it| **it != b'\n').for_each(|it| *it = b' ');
    let to_line_end = |range: &Range<usize>| {
        range.start..text[range.end..].find(['\r', '\n']).map_or(text.len(), |at| range.end + at)
    };
    let is_toml = |text: &str| toml::de::DeTable::parse(text).is_ok();
    for section in (0..parts.len()).filter(|&id| parts[id].form == Form::Section) {
        let Range { start, end } = parts[section].range;
        let holds_unwanted = unwanted.is_some_and(|id| (start..end).contains(&parts[id].range.start));
        if !holds_unwanted && is_toml(&text[start..end]) {
            continue;
        }
        if unwanted == Some(section) || parts[section].parent.is_some() && !is_toml(&text[to_line_end(&(start..start))])
        {
            blank(start..end);
            continue;
        }
        let mut seen = std::collections::HashSet::new();
        for statement in file.children(section) {
            let line = to_line_end(&parts[statement].whole);
            let key = text[line.clone()].split('=').next().unwrap_or_default().trim();
            if unwanted == Some(statement) || !is_toml(&text[line.clone()]) || !seen.insert(key) {
                blank(line);
            }
        }
    }
    String::from_utf8(bytes).unwrap_or_default()
}

/// The month that a word is in, or else the opening position.
pub struct Moment<'a> {
    pub sources: &'a Sources,
    pub content: &'a LoadedCampaign,
    /// The months before.
    pub before: History,
    pub turn: Option<&'a Turn>,
}

impl<'a> Moment<'a> {
    pub fn of(project: &'a Project, file: &Scanned, word: usize) -> Option<Self> {
        let (sources, content) = (&project.sources, project.content.as_ref()?);
        let turns = &content.campaign.turns;
        let index = last_above(sources, file, word, turns.iter().map(|turn| turn.span()));
        let index = index.filter(|_| file.is_under(word, "turn"));
        let before = replay::replay(content, index.unwrap_or(0));
        Some(Self { sources, content, before, turn: index.map(|index| &*turns[index]) })
    }

    /// The history through the month's end, with `take` for each step of that month.
    pub fn play_by(&self, take: impl FnMut(&mut Month<'_>, Step)) -> History {
        let mut history = self.before.clone();
        if let Some(turn) = self.turn {
            let record = history.play_with(self.content, turn, &mut Dice::default(), |it| steps::play_by(it, take));
            history.months.push(record);
        }
        history
    }

    pub fn after(&self) -> History {
        self.play_by(steps::take_step)
    }

    pub fn played<'h>(&'h self, history: &'h History) -> Played<'h> {
        Played { sources: self.sources, content: self.content, history }
    }
}

/// The position of the last of these entries that starts above a word.
pub fn last_above(
    sources: &Sources,
    file: &Scanned,
    word: usize,
    entries: impl Iterator<Item = Span>,
) -> Option<usize> {
    let (id, start) = (file_id(sources, &file.path)?, file.parts[word].range.start);
    entries.enumerate().filter(|(_, span)| span.file == id && span.range().start <= start).last().map(|(at, _)| at)
}
