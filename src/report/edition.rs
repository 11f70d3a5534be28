//! One audience's view of a history, and the ways in which stories and pictures get onto its pages.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use serde::Serialize;
use tera::Context;

use super::figures::TownValues;
use super::map::MapKey;
use super::past::Past;
use super::{Page, links};
use crate::campaign::{LoadedCampaign, Notes};
use crate::document::{Image, ImageLoader, Parts, Purpose, Story, StoryError};
use crate::draw::{self, Scene};
use crate::kingdom::{Kingdom, Manor, Settlement};
use crate::replay::{History, LogEntry, Record};
use crate::rules::Id;
use crate::source::{Code, Diagnostic, Fix, Sources, Text};

/// Short enough for any file system, in letters of up to four bytes.
const LONGEST_SLUG: usize = 48;

pub struct Edition<'a> {
    pub(super) content: &'a LoadedCampaign,
    pub(super) history: &'a History,
    /// Whether it is the GM's.
    pub(super) gm: bool,
    pub(super) sources: &'a Sources,
    images: &'a ImageLoader<'a>,
    /// False where only the stories are wanted.
    pub(super) draws: bool,
    pub(super) formats: Formats<'a>,
    /// By settlement; none for one that has no page.
    slugs: Vec<Option<String>>,
    /// The same by manor.
    manor_slugs: Vec<Option<String>>,
    /// By manor: the history of its own books.
    manors: OnceLock<Vec<History>>,
    /// The kingdom's edition, if this one is of a manor's books.
    liege: Option<&'a Self>,
    arms: OnceLock<Option<Arc<Image>>>,
    /// Today's map, which two pages show.
    pub(super) drawn_map: OnceLock<Arc<Scene>>,
    pub(super) past: Past,
    pub(super) town_values: TownValues,
    pub(super) map_key: OnceLock<MapKey>,
    problems: Mutex<Vec<Diagnostic>>,
}

/// Some pages and parts of pictures are made only for paper, or only for the website.
#[derive(Clone, Copy, Default)]
pub struct Formats<'a> {
    pub print: bool,
    pub web: bool,
    pub sliders: bool,
    /// The one page that will be shown. The others are then only there to be linked to.
    pub page: Option<&'a str>,
}

/// An entry's story and secret, as ids for `:: story`; empty for what it lacks or the reader may not see.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Told {
    pub story: String,
    pub secret: String,
}

impl Told {
    pub fn is_empty(&self) -> bool {
        self.story.is_empty() && self.secret.is_empty()
    }
}

impl<'a> Edition<'a> {
    /// `history` must stop before the first draft, and for the players be the one that they know.
    pub fn new(
        content: &'a LoadedCampaign,
        history: &'a History,
        sources: &'a Sources,
        images: &'a ImageLoader<'a>,
        gm: bool,
    ) -> Self {
        // A hidden settlement takes no name, or a visible namesake's file would give it away.
        let mut taken = HashSet::from(["index".to_owned()]);
        let slug_of =
            |(_, town): (_, &Settlement)| (gm || !town.origin.is_hidden()).then(|| unique_slug(&town.name, &mut taken));
        let slugs = history.kingdom.land().all_towns().map(slug_of).collect();
        let mut taken = HashSet::from(["index".to_owned()]);
        let slug_of = |manor: &Manor| (gm || !manor.origin.is_hidden()).then(|| unique_slug(&manor.name, &mut taken));
        let manor_slugs = history.kingdom.land().manors.iter().map(slug_of).collect();
        let ((arms, drawn_map, past, town_values, map_key, problems, manors, liege, formats), draws) =
            (Default::default(), true);
        Self {
            content,
            history,
            gm,
            sources,
            images,
            draws,
            formats,
            past,
            town_values,
            map_key,
            slugs,
            manor_slugs,
            manors,
            liege,
            arms,
            drawn_map,
            problems,
        }
    }

    /// The same reader's view of a manor's own books, as if they were the kingdom's.
    pub(super) fn of_manor(&self, id: Id<Manor>) -> Edition<'_> {
        let all = || self.kingdom().land().all_manors().map(|(id, _)| self.history.of_manor(id)).collect();
        let (arms, drawn_map, past, town_values, map_key, problems, manors) = Default::default();
        Edition {
            history: &self.manors.get_or_init(all)[id.index()],
            slugs: self.slugs.clone(),
            manor_slugs: self.manor_slugs.clone(),
            liege: Some(self),
            formats: Formats::default(),
            past,
            town_values,
            map_key,
            arms,
            drawn_map,
            problems,
            manors,
            ..*self
        }
    }

    pub(super) fn manor_slug(&self, manor: Id<Manor>) -> Option<&str> {
        self.manor_slugs[manor.index()].as_deref()
    }

    pub fn made_for(self, formats: Formats<'a>) -> Self {
        Self { formats, ..self }
    }

    pub(super) fn without_drawings(self) -> Self {
        Self { draws: false, ..self }
    }

    /// Runs `make` on this edition as it would be with a longer history. What is new in that has no pages.
    pub(super) fn looking_ahead<T>(&self, history: &History, make: impl FnOnce(&Edition) -> T) -> T {
        let mut slugs = self.slugs.clone();
        slugs.resize(history.kingdom.land().settlements.len(), None);
        let mut manor_slugs = self.manor_slugs.clone();
        manor_slugs.resize(history.kingdom.land().manors.len(), None);
        let (arms, drawn_map, past, town_values, map_key, problems, manors) = Default::default();
        let ahead = Edition {
            history,
            slugs,
            manor_slugs,
            manors,
            arms,
            drawn_map,
            past,
            town_values,
            map_key,
            problems,
            ..*self
        };
        let made = make(&ahead);
        ahead.into_problems().into_iter().for_each(|problem| self.report(problem));
        made
    }

    /// What was wrong with the stories and pictures on its pages, in the order of the files.
    pub fn into_problems(self) -> Vec<Diagnostic> {
        let mut problems = self.problems.into_inner().unwrap_or_else(PoisonError::into_inner);
        problems.sort_by(|a, b| (a.span, &a.message).cmp(&(b.span, &b.message)));
        problems.dedup();
        problems
    }

    pub(super) fn kingdom(&self) -> &'a Kingdom {
        &self.history.kingdom
    }

    /// The month that the edition is of.
    pub(super) fn now(&self) -> &'a Record {
        self.history.latest()
    }

    /// The opening, and then each month.
    pub(super) fn records(&self) -> impl DoubleEndedIterator<Item = &'a Record> + Clone + use<'a> {
        std::iter::once(&self.history.opening).chain(&self.history.months)
    }

    /// Everything logged, each with the number of its turn.
    pub(super) fn log(&self) -> impl Iterator<Item = (i64, &'a LogEntry)> + use<'a> {
        self.records().flat_map(|record| record.log.iter().map(|entry| (record.number, entry)))
    }

    /// The record of the turn with this number, or else the opening's.
    pub(super) fn record(&self, turn: i64) -> &'a Record {
        let index = usize::try_from(turn - self.history.opening.number - 1).ok();
        index.and_then(|index| self.history.months.get(index)).unwrap_or(&self.history.opening)
    }

    /// The name of a settlement's files, if this edition has it.
    pub(super) fn slug(&self, settlement: Id<Settlement>) -> Option<&str> {
        self.slugs[settlement.index()].as_deref()
    }

    fn fills(&self, route: &str) -> bool {
        self.draws && self.formats.page.is_none_or(|only| only == route)
    }

    /// A listed page, whose `kingdom` has the figures of `record`.
    pub(super) fn page(&self, route: &str, template: &'static str, title: &str, record: &Record) -> Page {
        let context = if self.fills(route) { self.context(record) } else { Context::new() };
        let (route, title) = (route.to_owned(), title.to_owned());
        Page { route, template, title, listed: true, context, parts: Parts::new(self.gm), ..Page::default() }
    }

    /// Puts an entry's story, and for the GM its secret, on `page`, with the figures of `record`.
    pub(super) fn tell(&self, page: &mut Page, notes: &Notes, record: &Record) -> Told {
        let mut add = |text: Option<&Text>| {
            let is_told = |text: &&Text| if self.gm { !text.trim().is_empty() } else { Story::has_public_text(text) };
            let Some(text) = text.filter(is_told) else { return String::new() };
            let id = format!("story-{}", page.parts.stories() + 1);
            page.parts.add_story(&id, self.story(text, record));
            id
        };
        Told { story: add(notes.story.as_ref()), secret: add(notes.secret.as_ref().filter(|_| self.gm)) }
    }

    pub(super) fn story(&self, text: &Text, record: &Record) -> Story {
        if let Some(liege) = self.liege {
            return liege.story(text, liege.record(record.number));
        }
        if !self.draws && !Story::can_be_faulty(text) {
            return Story::default();
        }
        let figures = if Story::has_placeholders(text) { self.context(record) } else { Context::new() };
        let render = if self.gm { Story::render_for_gm } else { Story::render };
        let (story, errors) = render(text, &figures, self.images);
        errors.into_iter().for_each(|error| self.report(self.locate(error, text)));
        if self.gm || !text.contains('[') {
            return story;
        }
        let is_place = |name: &str| self.slugs.iter().chain(&self.manor_slugs).flatten().any(|slug| slug == name);
        story.without_links(|address| links::is_private(address, is_place))
    }

    /// Puts a drawing on `page`, and returns `id`, which also names its file and so must be unique.
    pub(super) fn draw<S: Into<Arc<Scene>>>(&self, page: &mut Page, id: &str, scene: impl FnOnce() -> S) -> String {
        if self.fills(&page.route) {
            page.parts.add_scene(id, scene().into());
        }
        id.to_owned()
    }

    /// Puts the kingdom's arms, or else a seal, on `page`, and returns the figure's id.
    pub(super) fn arms(&self, page: &mut Page) -> String {
        let identity = &self.content.campaign.kingdom;
        let Some(image) = self.arms.get_or_init(|| self.image(identity.arms.as_ref()?, Purpose::Arms)) else {
            return self.draw(page, "seal", || draw::seal(&identity.name, 96.0));
        };
        page.parts.add_image("arms", image.clone());
        "arms".to_owned()
    }

    /// The GM's picture at `path`, unless something is wrong with it, which is reported.
    pub(super) fn image(&self, path: &Text, purpose: Purpose) -> Option<Arc<Image>> {
        let fault = |message| self.report(Diagnostic::error(Code::Picture, path.span, message));
        let image = (self.images)(path, purpose).map_err(fault).ok()?;
        image.warning.inspect(|&message| self.report(Diagnostic::warning(Code::Picture, path.span, message)));
        Some(image)
    }

    fn locate(&self, error: StoryError, text: &Text) -> Diagnostic {
        let fault = text.get(error.range).unwrap_or_default();
        let span = if fault.is_empty() { text.span } else { self.sources.narrow(text.span, fault) };
        let code = if fault.starts_with("![") { Code::Picture } else { Code::Template };
        let problem = if error.warning { Diagnostic::warning } else { Diagnostic::error };
        // The span is that of the first such text in the story.
        let is_exact = span != text.span && text.matches(fault).count() == 1;
        let fix = error.meant.filter(|_| is_exact).map(|meant| Fix::write(span, meant));
        error.help.into_iter().fold(problem(code, span, error.message), Diagnostic::hint).fixes(fix)
    }

    pub(super) fn report(&self, problem: Diagnostic) {
        self.problems.lock().unwrap_or_else(PoisonError::into_inner).push(problem);
    }
}

/// A file name of small letters, digits and hyphens that is not yet `taken`, and that Windows does not reserve.
pub(super) fn unique_slug(name: &str, taken: &mut HashSet<String>) -> String {
    let slug: String = slug(name).chars().take(LONGEST_SLUG).collect();
    let slug = Some(slug.trim_end_matches('-')).filter(|slug| !slug.is_empty()).unwrap_or("unnamed");
    let is_device = ["con", "prn", "aux", "nul"].contains(&slug)
        || (slug.len() == 4 && ["com", "lpt"].contains(&slug.trim_end_matches(char::is_numeric)));
    let numbered = (2..).map(|number| format!("{slug}-{number}"));
    let mut candidates = (!is_device).then(|| slug.to_owned()).into_iter().chain(numbered);
    candidates.find(|slug| taken.insert(slug.clone())).unwrap_or_default()
}

/// "Caster’s Tower" gives "casters-tower", and "Château" "chateau".
pub(super) fn slug(name: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    let is_dropped = |letter: &char| matches!(letter, '\'' | '’' | '\u{300}'..='\u{36f}');
    let plain: String = name.to_lowercase().nfd().filter(|letter| !is_dropped(letter)).nfc().collect();
    plain.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slug_is_a_safe_and_unique_file_name() {
        let mut taken = HashSet::from(["index".to_owned()]);
        let names = ["Oleg’s Post", "olegs post", "Château", "../..", "Index", "CON", "Com1", "Рестов"];
        assert_eq!(
            names.map(|name| unique_slug(name, &mut taken)),
            ["olegs-post", "olegs-post-2", "chateau", "unnamed", "index-2", "con-2", "com1-2", "рестов"]
        );
    }
}
