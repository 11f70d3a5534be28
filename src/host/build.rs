//! From a loaded campaign to files in its output folder.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::home::Home;
use super::output::{Batch, Changes, Recipes, Tree, batches};
use crate::project::{BuildOptions, Error, Files, Format, Problem, Project, Rendering, Subject, in_order};
use crate::source::Diagnostic;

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
        let output = Home::of(self).output(options)?;
        let folder = output.root().join(subject.prefix()).components().collect();
        let held = output.listing()?;
        let (mut diagnostics, mut files, mut made, mut left) = (Vec::new(), Files::new(), Recipes::new(), Vec::new());
        for (number, batch) in batches(subject, options, output.recipes()?).into_iter().enumerate() {
            let (is_asked, options) = (number == 0, batch_options(&batch, options, &held));
            let rendering = match self.render_subject(batch.subject, &options) {
                // Its turn has become a draft since, or is gone.
                Err(_) if !is_asked => self.render_subject(batch.subject, &BuildOptions { turn: None, ..options }),
                rendering => rendering,
            };
            let Rendering { diagnostics: mut found, files: rendered, can_be_forced } = rendering?;
            match rendered {
                Some(rendered) => {
                    found.retain(|_| is_asked);
                    let is_wanted = |name: &str| Tree::of(name).is_some_and(|tree| batch.trees.contains(&tree));
                    files.extend(rendered.into_iter().filter(|(name, _)| is_wanted(name)));
                    made.extend(batch.trees.iter().map(|&tree| (tree, batch.recipe)));
                }
                None if is_asked => {
                    return Ok(Build { folder, diagnostics: found, changes: None, also: Vec::new(), can_be_forced });
                }
                None => left.extend(batch.trees.iter().map(|tree| output.root().join(tree.folder()))),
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
