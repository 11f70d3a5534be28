//! From a loaded campaign to its documents, as files in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::error::Error;
use super::formats::Published;
use super::look::Look;
use super::options::{BuildOptions, Format, Subject};
use super::problem::Problem;
use super::publication::{Files, Publication};
use super::{Project, in_order, published_turns, turns_through};
use crate::campaign::LoadedCampaign;
use crate::document::{Image, Purpose};
use crate::free_later;
use crate::kingdom::Kingdom;
use crate::replay;
use crate::report::{self, Edition, Outline};
use crate::source::{Code, Diagnostic, Sources, Span, list};

/// What [`Project::render`] found and made.
#[derive(Debug)]
#[non_exhaustive]
pub struct Rendered {
    /// The errors and warnings, in the order of the campaign's files.
    pub problems: Vec<Problem>,
    /// By their paths in an output folder, such as `html/index.html`; `None` if errors kept them from being made.
    pub files: Option<BTreeMap<String, Arc<[u8]>>>,
}

/// The same as [`Rendered`], with all that a host needs in order to tell of it.
pub(crate) struct Rendering {
    pub diagnostics: Vec<Diagnostic>,
    pub files: Option<Files>,
    /// Whether it is worth trying `--force`.
    pub can_be_forced: bool,
}

impl Project {
    /// Makes the sheets, the chronicle and the website, and writes none of them.
    ///
    /// # Errors
    ///
    /// If the campaign has no such turn.
    pub fn render(&self, options: &BuildOptions) -> Result<Rendered, Error> {
        let Rendering { diagnostics, files, .. } = self.render_subject(Subject::Kingdom, options)?;
        Ok(Rendered { problems: Problem::all(&self.sources, &diagnostics), files })
    }

    /// The PDFs that a build would make.
    pub(crate) fn handouts(&self, gm: bool) -> Vec<report::Book> {
        let options = BuildOptions { gm, formats: vec![Format::Pdf], ..BuildOptions::default() };
        let outline =
            |content| self.outline(content, Subject::Kingdom, &options, published_turns(content), &mut Vec::new());
        self.content.as_ref().map(|content| outline(content).0.books).unwrap_or_default()
    }

    pub(crate) fn render_subject(&self, subject: Subject, options: &BuildOptions) -> Result<Rendering, Error> {
        let mut found = self.misreadings.clone();
        let published = self.publish(subject, options, &mut found)?.filter(|_| options.gm || !self.has_unread_secret);
        let can_be_forced = published.is_some();
        // A GM may well want the rules in order to mend a mistake.
        let is_sound = options.force || subject == Subject::Rules || !found.iter().any(Diagnostic::is_error);
        let files = published.filter(|_| is_sound).map(|Published { files, missing }| {
            found.extend(missing_glyphs(&missing, &self.sources));
            files.into_iter().map(|(name, bytes)| (format!("{}{name}", subject.prefix()), bytes)).collect()
        });
        Ok(Rendering { diagnostics: in_order(found), files, can_be_forced })
    }

    /// `None` if there is no way to make the files; `diagnostics` then says why.
    fn publish(
        &self,
        subject: Subject,
        options: &BuildOptions,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Option<Published>, Error> {
        let Some(content) = &self.content else { return Ok(None) };
        let (checked, published) = match subject {
            Subject::Kingdom => turns_to_build(content, options.turn)?,
            // A turn may have revealed a house rule.
            Subject::Rules if !content.rules.hidden.all().is_empty() => (0, published_turns(content)),
            Subject::Rules => (0, 0),
        };
        let ((outline, copy), (templates, look)) = rayon::join(
            || self.outline(content, subject, options, published, diagnostics),
            || (self.overrides.templates(), Look::new(&content.campaign.style, options.paper, &self.sources.folder)),
        );
        if checked > published {
            diagnostics.extend(replay::replay(content, checked).violations.diagnostics);
        }
        let look = look.map_err(|problem| diagnostics.push(problem)).ok();
        let published = templates.and_then(|templates| {
            let publication = Publication::new(outline, copy, &content.campaign, options, &templates)?;
            let published = look.as_ref().map(|look| publication.publish(options, look, &self.overrides)).transpose();
            free_later((publication, templates, look.map(|look| look.fonts)));
            published
        });
        Ok(published.map_err(|error| diagnostics.push(self.overrides.diagnostic(&error, &self.sources))).ok().flatten())
    }

    /// The pages, and for the players' website their copy of the campaign.
    pub(super) fn outline(
        &self,
        content: &LoadedCampaign,
        subject: Subject,
        options: &BuildOptions,
        turns: usize,
        found: &mut Vec<Diagnostic>,
    ) -> (Outline, Option<String>) {
        let mut kingdoms = Vec::new();
        let keep = |kingdom: &Kingdom| {
            // This frees the last month's sums of each settlement, which no picture needs.
            kingdoms.last_mut().map(Kingdom::land_mut);
            kingdoms.push(kingdom.clone());
        };
        let replay = if options.gm { replay::replay_watched } else { replay::known::replay_watched };
        let mut history = replay(content, turns, keep);
        let images = |path: &str, purpose| self.picture(path, purpose);
        let known = (!options.gm).then(|| replay::known::history(&history));
        if known.is_some() {
            free_later(std::mem::take(&mut history.months));
        }
        let edition = Edition::new(content, known.as_ref().unwrap_or(&history), &self.sources, &images, options.gm);
        let edition = edition.remembering(kingdoms).made_for(report::Formats {
            print: options.wants(Format::Pdf),
            web: options.wants(Format::Html),
            sliders: options.wants(Format::Html) && options.only.is_none(),
            page: options.only.as_deref().filter(|_| !options.wants(Format::Pdf)),
        });
        let outline = || match subject {
            Subject::Kingdom => report::outline(&edition),
            Subject::Rules => report::rules_outline(&edition),
        };
        let copied = known
            .as_ref()
            .filter(|_| subject == Subject::Kingdom && options.wants(Format::Html) && options.only.is_none());
        let outline = rayon::join(outline, || copied.map(|known| replay::copy::players_copy(content, known)));
        found.extend(edition.into_problems());
        found.append(&mut history.violations.diagnostics);
        free_later((history, known));
        outline
    }

    /// All that either edition's build would find wrong, but for characters that no font has.
    pub(crate) fn diagnose(&self) -> Vec<Diagnostic> {
        let Some(content) = &self.content else { return self.diagnostics(None) };
        let mut found = self.play_through(content, |path, purpose| self.picture(path, purpose));
        // Only a build can tell whether a font or a template works, and most campaigns have neither.
        let style = &content.campaign.style;
        if !(self.overrides.is_empty() && style.font.is_empty() && style.fallback_font.is_empty()) {
            for (subject, gm) in [(Subject::Kingdom, false), (Subject::Kingdom, true), (Subject::Rules, false)] {
                let _ = self.publish(subject, &BuildOptions { gm, ..BuildOptions::default() }, &mut found);
            }
        }
        in_order(found)
    }

    /// The same without pictures, fonts and templates, which take too long to try after every key.
    pub(crate) fn diagnose_text(&self) -> Vec<Diagnostic> {
        let Some(content) = &self.content else { return self.diagnostics(None) };
        let found = self.play_through(content, |_, _| Err(String::new())).into_iter();
        in_order(found.filter(|found| found.code != Code::Picture).collect())
    }

    fn play_through(
        &self,
        content: &LoadedCampaign,
        picture: impl Fn(&str, Purpose) -> Result<Arc<Image>, String> + Sync,
    ) -> Vec<Diagnostic> {
        let history = replay::replay(content, usize::MAX);
        let mut found = self.diagnostics(Some(&history));
        found.extend(report::check_stories(content, &history, &self.sources, &picture));
        free_later(history);
        found
    }

    fn picture(&self, typed: &str, purpose: Purpose) -> Result<Arc<Image>, String> {
        let typed = super::pictures::located(&self.sources.folder, typed)?;
        self.pictures.get(&self.sources.folder, typed, purpose)
    }
}

/// How many turns are checked, and how many of them are published: a draft, and all that follows it, is only checked.
fn turns_to_build(content: &LoadedCampaign, turn: Option<u32>) -> Result<(usize, usize), Error> {
    let (wanted, published) = (turns_through(content, turn)?, published_turns(content));
    match turn {
        Some(turn) if wanted > published => Err(Error::new(format!("turn {turn} is a draft, or follows one"))
            .with_help(format!("a draft is never published; `domesday show --turn {turn}` gives its figures"))),
        _ => Ok((wanted, published.min(wanted))),
    }
}

/// One warning for all the characters, at the first that the GM typed as such.
fn missing_glyphs(missing: &BTreeSet<char>, sources: &Sources) -> Option<Diagnostic> {
    const MOST_NAMED: usize = 8;
    missing.first()?;
    let find = |file| {
        let (at, letter) = sources.text(file).char_indices().find(|(_, letter)| missing.contains(letter))?;
        Some(Span::new(file, at..at + letter.len_utf8()))
    };
    let named = missing.iter().take(MOST_NAMED).map(|&letter| format!("{letter} (U+{:04X})", u32::from(letter)));
    let others = (missing.len() > MOST_NAMED).then(|| format!("{} others", missing.len() - MOST_NAMED));
    let message = format!("no font has {}, so the PDFs show an empty box there", list(named.chain(others), "or"));
    let warning = Diagnostic::warning(Code::MissingGlyph, sources.ids().find_map(find).unwrap_or_default(), message);
    Some(warning.hint("put a font that has them in the campaign's folder, and name it under [style]:\nfallback_font = \"fonts/NotoSerifCJK-Regular.otf\""))
}
