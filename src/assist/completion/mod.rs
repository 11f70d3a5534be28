//! What could be typed at the cursor.

mod buildings;
mod keys;
mod placeholders;
mod values;

use std::cell::OnceCell;
use std::collections::HashSet;
use std::ops::Range;
use std::path::Path;

use super::cursor::{Form, Moment, Scanned, Slot, mended};
use crate::campaign::LoadedCampaign;
use crate::project::Project;
use crate::source::{fold, quoted};

/// One thing that could be typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    /// What the list shows, and is filtered by.
    pub label: String,
    /// For its icon.
    pub kind: CompletionKind,
    /// A few words beside the label: a price, or an example.
    pub detail: String,
    /// Markdown.
    pub help: String,
    /// The bytes that give way to `text`: the word at the cursor, without its quotes.
    pub replaces: Range<usize>,
    /// With whatever quotes it lacks.
    pub text: String,
}

/// The sorts of thing that are offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    /// A key of the file format.
    Key,
    /// A name from the rules.
    Rule,
    /// One of the campaign's own names.
    Name,
    /// A place on a district's grid.
    Lot,
    /// A figure or a filter in a story.
    Placeholder,
    /// One of a few fixed words.
    Value,
}

impl Completion {
    fn new(kind: CompletionKind, label: impl Into<String>, detail: impl Into<String>) -> Self {
        let (label, detail) = (label.into(), detail.into());
        Self { text: label.clone(), label, kind, detail, help: String::new(), replaces: 0..0 }
    }
}

/// The word that is being typed.
struct Typing<'a> {
    project: &'a Project,
    file: Scanned<'a>,
    word: usize,
    slot: Slot,
    mended: OnceCell<Option<Project>>,
}

impl Typing<'_> {
    /// The campaign without the entry that is being typed.
    fn without_entry(&self) -> Option<&Project> {
        let (file, word) = (&self.file, self.word);
        // A building that is half written must not stand in its own way.
        let is_building = self.slot.record == "BuildingEntry" && !self.is_short();
        let is_braced = |table: &usize| file.parts[*table].form == Form::Table && !self.is_short();
        let entry = file.table_of(word).filter(|table| is_building || is_braced(table)).unwrap_or(word);
        // A heading comes just before its section.
        let section = (word..file.parts.len()).find(|&id| file.parts[id].form != Form::Heading);
        let entry = section.filter(|_| file.parts[word].form == Form::Heading).unwrap_or(entry);
        self.mended.get_or_init(|| mended(self.project, file, Some(entry))).as_ref()
    }

    /// Whether the value stands for a whole entry, as in `build = "Inn"`.
    fn is_short(&self) -> bool {
        let key = self.file.key_of(self.word).filter(|&key| key != self.word);
        key.is_some_and(|key| fold(&self.file.word(key)) != fold(self.slot.key_name()))
    }

    /// The campaign as it is, if it can be read so.
    fn readable(&self) -> Option<&Project> {
        if self.project.content.is_some() { Some(self.project) } else { self.without_entry() }
    }

    fn content(&self) -> Option<&LoadedCampaign> {
        self.readable()?.content.as_ref()
    }

    fn moment(&self) -> Option<Moment<'_>> {
        Moment::of(self.without_entry()?, &self.file, self.word)
    }

    /// The text of another key of the same entry.
    fn beside(&self, key: &str) -> Option<String> {
        let value = self.file.beside(self.word, key).filter(|_| !self.is_short())?;
        (self.file.parts[value].form == Form::Value).then(|| self.file.word(value).into_owned())
    }

    /// An offer as it must be written in the word's place.
    fn spell(&self, offer: &Completion) -> String {
        let (part, text) = (&self.file.parts[self.word], &offer.text);
        let is_bare_key = text.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-".contains(letter));
        let is_literal = offer.kind == CompletionKind::Value && text.parse::<bool>().is_ok();
        let closer = if part.is_closed { "" } else { part.quote };
        let spelt = match part.quote.chars().next() {
            None if is_literal || part.is_key() && is_bare_key => text.clone(),
            None => quoted(text),
            Some('"') => text.replace('\\', "\\\\").replace('"', "\\\"") + closer,
            Some(_) => text.replace('\'', "’") + closer,
        };
        let goes_on = self.file.text[part.range.end..].trim_start_matches([' ', '\t']).starts_with(['=', '.']);
        if part.form == Form::Key && !goes_on { spelt + " = " } else { spelt }
    }
}

/// What could be typed at this byte of a file, the best first. The file need not parse.
pub fn completions(project: &Project, file: &Path, offset: usize) -> Vec<Completion> {
    let Some((file, word)) = Scanned::typing(project, file, offset) else { return Vec::new() };
    let typing = Typing { project, slot: file.slot(word), file, word, mended: OnceCell::new() };
    let part = &typing.file.parts[word];
    let mut offers = if typing.slot.is_story() && !part.is_key() {
        placeholders::offers(&typing, offset).unwrap_or_default()
    } else {
        let offers = if part.is_key() { keys::offers(&typing) } else { values::offers(&typing) };
        let (taken, mut seen) = (taken(&typing), HashSet::new());
        let new =
            offers.into_iter().filter(|offer| !taken.contains(&fold(&offer.label)) && seen.insert(offer.label.clone()));
        new.map(|offer| Completion { text: typing.spell(&offer), replaces: part.inner(), ..offer }).collect()
    };
    let typed = |offer: &Completion| fold(typing.file.text.get(offer.replaces.start..offset).unwrap_or_default());
    offers.sort_by_cached_key(|offer| !fold(&offer.label).starts_with(&typed(offer)));
    offers
}

/// The other keys of the word's table, or the other lots of its list.
fn taken(Typing { file, word, slot, .. }: &Typing) -> Vec<String> {
    let part = &file.parts[*word];
    let holder = part.parent.filter(|_| part.form == Form::Key || part.form == Form::Value && slot.key_name() == "at");
    // Several lines may start with the same dotted key.
    let is_dotted = |id: usize| file.children(id).any(|child| file.parts[child].is_key());
    let others = holder.into_iter().flat_map(|holder| file.children(holder));
    others
        .filter(|&id| id != *word && file.parts[id].is_word() && !is_dotted(id))
        .map(|id| fold(&file.word(id)))
        .collect()
}
