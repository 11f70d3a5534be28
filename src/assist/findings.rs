//! What is wrong, as stretches of text to underline and edits that mend them.

use std::path::PathBuf;

use super::{Location, TextEdit};
use crate::campaign::edit::{self, FixEdits};
use crate::project::Project;
use crate::source::{Diagnostic, Sources, Span, simplified};

/// An error or a warning.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// Otherwise it is a warning.
    pub is_error: bool,
    /// Such as `lot-taken`.
    pub code: &'static str,
    /// What is wrong.
    pub message: String,
    /// Ways to mend it.
    pub hints: Vec<String>,
    /// For a fault within a built-in rule set, the start of the main file.
    pub at: Location,
    /// Other places involved, each with a few words on why.
    pub related: Vec<(Location, String)>,
    /// Any one of them would mend it.
    pub fixes: Vec<QuickFix>,
}

/// A change to one file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct QuickFix {
    /// What it does, for a menu.
    pub title: String,
    /// Whether it can only be what the GM meant.
    pub is_sure: bool,
    /// From the campaign's folder.
    pub file: PathBuf,
    /// In the order of the file.
    pub edits: Vec<TextEdit>,
}

impl Location {
    /// `None` within a rule set that is compiled in.
    pub(super) fn of(sources: &Sources, span: Span) -> Option<Self> {
        Some(Self { file: simplified(sources.path(span.file)?)?, range: span.range() })
    }
}

/// What `check` finds in the text. It is quick enough to ask after every key.
pub fn findings(project: &Project) -> Vec<Finding> {
    project.diagnose_text().iter().filter_map(|found| finding(&project.sources, found)).collect()
}

/// All that `check` finds. That decodes every picture, and builds the documents if a template or a font is the GM's.
pub fn thorough_findings(project: &Project) -> Vec<Finding> {
    project.diagnose().iter().filter_map(|found| finding(&project.sources, found)).collect()
}

fn finding(sources: &Sources, found: &Diagnostic) -> Option<Finding> {
    let (at, message) = match Location::of(sources, found.span) {
        Some(at) => (at, found.message.clone()),
        None => {
            let message = format!("in {}: {}", sources.name(found.span.file), found.message);
            (Location::of(sources, Span::default())?, message)
        }
    };
    let related = found.related.iter().filter_map(|(span, why)| Some((Location::of(sources, *span)?, why.clone())));
    let fixes = edit::fixes(sources, found).into_iter().filter_map(|FixEdits { title, is_sure, file, edits }| {
        Some(QuickFix { title: title.into(), is_sure, file: Location::of(sources, Span::new(file, 0..0))?.file, edits })
    });
    Some(Finding {
        is_error: found.is_error(),
        code: found.code.word(),
        message,
        hints: found.hints.clone(),
        at,
        related: related.collect(),
        fixes: fixes.collect(),
    })
}
