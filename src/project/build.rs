//! From a loaded campaign to files in its output folder.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::error::Error;
use super::look::Look;
use super::options::{BuildOptions, Format};
use super::output::{Changes, Files};
use super::problem::Problem;
use super::publication::{Publication, Published};
use super::trees::{self, Batch, Recipes, Subject, Tree};
use super::{Project, in_order, published_turns, turns_through};
use crate::campaign::LoadedCampaign;
use crate::free_later;
use crate::replay;
use crate::report::{self, Edition, Outline};
use crate::source::{Code, Diagnostic, Sources, Span, list};

/// What [`Project::build`] found and did.
#[derive(Debug)]
#[non_exhaustive]
pub struct Built {
    /// The errors and warnings, in the order of the campaign's files.
    pub problems: Vec<Problem>,
    /// `None` if errors kept anything from being written.
    pub changes: Option<Changes>,
}

/// The same as [`Built`], with all that the command line needs in order to tell of it.
pub(crate) struct Build {
    pub folder: PathBuf,
    pub diagnostics: Vec<Diagnostic>,
    pub changes: Option<Changes>,
    /// The folders that were not asked for, and were brought up to date too.
    pub also: Vec<String>,
    /// Whether it is worth trying `--force`.
    pub can_be_forced: bool,
}

impl Project {
    /// Writes the sheets, the chronicle and the website.
    ///
    /// # Errors
    ///
    /// If the output folder is unsuitable or cannot be written, or the campaign has no such turn.
    pub fn build(&self, options: &BuildOptions) -> Result<Built, Error> {
        let Build { diagnostics, changes, .. } = self.make(Subject::Kingdom, options)?;
        Ok(Built { problems: Problem::all(&self.sources, &diagnostics), changes })
    }

    pub(crate) fn make(&self, subject: Subject, options: &BuildOptions) -> Result<Build, Error> {
        let output = self.home.output(options)?;
        let folder = output.root().join(subject.prefix()).components().collect();
        let held = output.listing()?;
        let (mut diagnostics, mut files, mut made, mut left) = (Vec::new(), Files::new(), Recipes::new(), Vec::new());
        for (number, batch) in trees::batches(subject, options, output.recipes()?).into_iter().enumerate() {
            let is_asked = number == 0;
            let mut options = batch_options(&batch, options, &held);
            if !is_asked {
                // The turn may have become a draft since.
                let is_there = |&turn: &u32| self.content.iter().all(|it| turns_to_build(it, Some(turn)).is_ok());
                options.turn = options.turn.filter(is_there);
            }
            let mut found = self.misreadings.clone();
            let published = self.publish(batch.subject, &options, &mut found)?;
            let published = published.filter(|_| options.gm || !self.has_unread_secret);
            // A GM may well want the rules in order to mend a mistake.
            let is_sound = options.force || batch.subject == Subject::Rules || !found.iter().any(Diagnostic::is_error);
            match published {
                Some(published) if is_sound => {
                    found.extend(missing_glyphs(&published.missing, &self.sources));
                    found.retain(|_| is_asked);
                    let in_folder = |(name, bytes)| (format!("{}{name}", batch.subject.prefix()), bytes);
                    let is_wanted = |name: &str| Tree::of(name).is_some_and(|tree| batch.trees.contains(&tree));
                    files.extend(published.files.into_iter().map(in_folder).filter(|(name, _)| is_wanted(name)));
                    made.extend(batch.trees.iter().map(|&tree| (tree, batch.recipe)));
                }
                _ if is_asked => {
                    let (diagnostics, can_be_forced) = (in_order(found), published.is_some());
                    return Ok(Build { folder, diagnostics, changes: None, also: Vec::new(), can_be_forced });
                }
                _ => left.extend(batch.trees.iter().map(|tree| output.root().join(tree.folder()))),
            }
            diagnostics.extend(found);
        }

        // A secret story may show a picture from the folder, and this edition would not have asked for it.
        let inside = format!("{}/", output.root().file_name().unwrap_or_default().display());
        let mut own = self.sources.ids().filter(|&file| self.sources.path(file).is_some());
        let inputs =
            if own.any(|file| self.sources.text(file).contains(&inside)) { self.all_inputs() } else { self.inputs() };
        let mut changes = output.write(&files, &made, &inputs)?;
        changes.stuck.extend(left.iter().map(|folder| {
            Error::new(format!("cannot bring {} up to date: the campaign has errors", folder.display()))
                .with_help("it may show what you have hidden since; mend them and build again before you publish")
        }));
        let also = made.keys().filter(|tree| tree.subject != subject || !options.wants(tree.format));
        let also = also.map(|tree| tree.folder()).collect();
        Ok(Build { folder, diagnostics: in_order(diagnostics), changes: Some(changes), also, can_be_forced: true })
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
        let (outline, (templates, look)) = rayon::join(
            || self.outline(content, subject, options, published, diagnostics),
            || (self.overrides.templates(), Look::new(&content.campaign.style, options.paper, &self.home.folder)),
        );
        if checked > published {
            diagnostics.extend(replay::replay(content, checked).violations.diagnostics);
        }
        let look = look.map_err(|problem| diagnostics.push(problem)).ok();
        let published = templates.and_then(|templates| {
            let publication = Publication::new(outline, &content.campaign, options, &templates)?;
            let published = look.as_ref().map(|look| publication.publish(options, look, &self.overrides)).transpose();
            free_later((publication, templates, look.map(|look| look.fonts)));
            published
        });
        Ok(published.map_err(|error| diagnostics.push(self.overrides.diagnostic(&error, &self.sources))).ok().flatten())
    }

    fn outline(
        &self,
        content: &LoadedCampaign,
        subject: Subject,
        options: &BuildOptions,
        turns: usize,
        found: &mut Vec<Diagnostic>,
    ) -> Outline {
        let mut history = replay::replay(content, turns);
        let images = |path: &str| self.home.folder.picture(path);
        let known = (!options.gm).then(|| replay::known::history(&history));
        let edition = Edition::new(content, known.as_ref().unwrap_or(&history), &self.sources, &images, options.gm);
        let outline = match subject {
            Subject::Kingdom => report::outline(&edition, options.wants(Format::Pdf)),
            Subject::Rules => report::rules_outline(&edition),
        };
        found.extend(edition.into_problems());
        found.append(&mut history.violations.diagnostics);
        free_later((history, known));
        outline
    }

    /// All that either edition's build would find wrong, but for characters that no font has.
    pub(crate) fn diagnose(&self) -> Vec<Diagnostic> {
        let Some(content) = &self.content else { return self.diagnostics(None) };
        let history = replay::replay(content, usize::MAX);
        let mut found = self.diagnostics(Some(&history));
        found.extend(report::check_stories(content, &history, &self.sources, &|path| self.home.folder.picture(path)));
        free_later(history);
        // Only a build can tell whether a font or a template works, and most campaigns have neither.
        let style = &content.campaign.style;
        if !(self.overrides.is_empty() && style.font.is_empty() && style.fallback_font.is_empty()) {
            for (subject, gm) in [(Subject::Kingdom, false), (Subject::Kingdom, true), (Subject::Rules, false)] {
                let _ = self.publish(subject, &BuildOptions { gm, ..BuildOptions::default() }, &mut found);
            }
        }
        in_order(found)
    }

    /// The real path of every file that has been read or asked for.
    pub(crate) fn inputs(&self) -> BTreeSet<PathBuf> {
        let texts = self.sources.paths().filter_map(|path| path.canonicalize().ok());
        texts.chain(self.home.folder.requested()).collect()
    }

    /// The same, with every picture and font of either edition.
    pub(crate) fn all_inputs(&self) -> BTreeSet<PathBuf> {
        self.diagnose();
        self.inputs()
    }
}

/// A site that offers downloads goes on offering them.
fn batch_options(batch: &Batch, asked: &BuildOptions, held: &BTreeSet<String>) -> BuildOptions {
    let mut formats: Vec<Format> = batch.trees.iter().map(|tree| tree.format).collect();
    let downloads = format!("{}html/pdf/", batch.subject.prefix());
    if formats.contains(&Format::Html) && held.iter().any(|name| name.starts_with(&downloads)) {
        formats.push(Format::Pdf);
    }
    BuildOptions { formats, turn: batch.recipe.turn, paper: batch.recipe.paper, ..asked.clone() }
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
