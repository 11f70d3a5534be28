//! What the word under the pointer means: a rule's entry, a check's sum, a figure's terms, a placeholder's value.

pub(super) mod markdown;
mod sums;

use std::ops::Range;
use std::path::Path;

use markdown::{article, find_article, key_example, key_help, paragraphs, plain};

use super::cursor::{Moment, Scanned, Slot, figures, mended, placeholder_at};
use super::hints;
use super::names::{Mention, things};
use crate::campaign::{LoadedCampaign, counted};
use crate::document::Story;
use crate::project::Project;
use crate::report::reference::Reference;
use crate::source::own_name;

/// What is known about a stretch of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hover {
    /// In bytes.
    pub range: Range<usize>,
    /// The GM's own text is escaped in it.
    pub markdown: String,
}

/// What there is to say about the word at this byte of a file.
pub fn hover(project: &Project, file: &Path, offset: usize) -> Option<Hover> {
    let (path, file) = (file, Scanned::new(project, file)?);
    let word = file.word_at(offset)?;
    if let Some(markdown) = ledger(project, path, &file, word) {
        return Some(Hover { range: file.parts[word].range.clone(), markdown });
    }
    let whole = project.content.is_none().then(|| mended(project, &file, None)).flatten();
    let project = whole.as_ref().unwrap_or(project);
    if let Some(range) = placeholder_at(&file, word, offset) {
        return Some(Hover { markdown: placeholder(project, &file, word, &file.text[range.clone()])?, range });
    }
    if let Some(hover) = Mention::at(&file, offset).and_then(|mention| own_thing(project, &mention)) {
        return Some(hover);
    }
    let (slot, content, is_key) = (file.slot(word), project.content.as_ref(), file.parts[word].is_key());
    let about = match slot.find(&file.word(word)).filter(|_| is_key) {
        Some((_, key)) => Some(key_help(&key, &key_example(content, &slot, &key))),
        None => content.and_then(|content| rule(content, &slot, is_key, &file.word(word))),
    };
    let markdown = paragraphs(sums::at(project, &file, word).into_iter().chain(about));
    (!markdown.is_empty()).then(|| Hover { range: file.parts[word].range.clone(), markdown })
}

/// For a month's heading.
fn ledger(project: &Project, path: &Path, file: &Scanned, word: usize) -> Option<String> {
    let range = &file.parts[word].range;
    let line = range.end..=range.end + file.text[range.end..].split('\n').next()?.len();
    (file.word(word) == "turn" && file.text[range.end..].starts_with("]]")).then_some(())?;
    let hint = hints(project, path)?.into_iter().find(|hint| line.contains(&hint.offset))?;
    let rows: String = hint.details.iter().map(|row| format!("- {}\n", plain(row))).collect();
    Some(paragraphs([format!("**{}**", plain(&hint.label)), rows]))
}

fn placeholder(project: &Project, file: &Scanned, word: usize, written: &str) -> Option<String> {
    let text = if file.parts[word].quote.starts_with('"') { written.replace("\\\"", "\"") } else { written.into() };
    let (story, errors) = Story::render(&text, &figures(project, file, word)?, &|_, _| Err(String::new()));
    Some(match errors.into_iter().next() {
        Some(error) => paragraphs([plain(&error.message)].into_iter().chain(error.help.map(|help| plain(&help)))),
        None => format!("Here this reads: {}", plain(story.plain_text().trim())),
    })
}

fn own_thing(project: &Project, mention: &Mention) -> Option<Hover> {
    let moment = Moment::of(project, mention.file, mention.word)?;
    let (after, name) = (moment.after(), own_name(&mention.name));
    let markdown = [&after, &moment.before].into_iter().find_map(|history| {
        mention.usage.kinds.iter().find_map(|&kind| {
            let thing = things(&history.kingdom, kind).into_iter().find(|thing| own_name(thing.name) == name)?;
            let hidden = if thing.origin.is_hidden() { ", hidden" } else { "" };
            let title = format!("**{}** ({}{hidden})", plain(thing.name), kind.noun());
            Some(format!("{title}\n\n{}: {}", plain(&sums::when(history)), plain(&thing.about)))
        })
    })?;
    Some(Hover { range: mention.range.clone(), markdown })
}

fn rule(content: &LoadedCampaign, slot: &Slot, is_key: bool, typed: &str) -> Option<String> {
    // An edict's entry has a row for each level.
    let is_level = !is_key && (slot.record, slot.key_name()) == ("EdictChoice", "level");
    let (noun, typed) = if is_level { ("edict", &*slot.entry) } else { (slot.noun(is_key)?, typed) };
    let names = content.names.get(noun)?;
    let name = &names.names()[names.find(typed).or_else(|| names.find(counted(typed)?.0))?];
    let reference = Reference::new(&content.rules, &content.layers);
    let entry = find_article(&reference, noun, name).map(|entry| article(&reference, entry));
    Some(entry.unwrap_or_else(|| format!("**{}** ({noun})", plain(name))))
}
