//! A diagnostic as other programs get it.

use std::ops::Range;

use serde::Serialize;

use crate::campaign::edit::{self, FixEdits, TextEdit};
use crate::source::{Diagnostic, FileId, Sources, Span};

/// Something wrong with a campaign. It serializes as an entry of `domesday check --json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// `error` or `warning`.
    pub severity: &'static str,
    /// The kind of problem, such as `lot-taken`. The manual lists them all.
    pub code: &'static str,
    /// What is wrong, in a sentence for the GM.
    pub message: String,
    /// Where it is.
    #[serde(flatten)]
    pub place: Place,
    /// Ways to mend it.
    pub hints: Vec<String>,
    /// Changes to the text, any one of which would mend it.
    pub fixes: Vec<Fix>,
}

/// A change to a campaign's text that mends a problem.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fix {
    /// What it does, for a menu.
    pub title: String,
    /// Whether `domesday check --fix` would make it. Any other is an offer, for the GM to choose.
    pub sure: bool,
    /// All in one file, in its order, and none overlapping.
    pub edits: Vec<Edit>,
}

/// Text that takes the place of a stretch of a file, which may be empty.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Edit {
    /// Where the stretch starts.
    #[serde(flatten)]
    pub place: Place,
    /// The line of the first character after it.
    pub end_line: usize,
    /// The column of that character.
    pub end_column: usize,
    /// The same stretch, in bytes from the start of the file.
    #[serde(skip)]
    pub bytes: Range<usize>,
    /// The new text.
    pub text: String,
}

/// A place in one of a campaign's files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// The file's path from the campaign's folder, or a built-in rule set's name in angle brackets.
    pub file: String,
    /// The line, counted from 1.
    pub line: usize,
    /// The column, in characters, counted from 1.
    pub column: usize,
}

impl Problem {
    pub(crate) fn all(sources: &Sources, diagnostics: &[Diagnostic]) -> Vec<Self> {
        let problem = |diagnostic: &Diagnostic| Self {
            severity: diagnostic.severity.word(),
            code: diagnostic.code.word(),
            message: diagnostic.message.clone(),
            place: Place::of(sources, diagnostic.span),
            hints: diagnostic.hints.clone(),
            fixes: edit::fixes(sources, diagnostic).into_iter().map(|fix| Fix::of(sources, fix)).collect(),
        };
        diagnostics.iter().map(problem).collect()
    }
}

impl Fix {
    fn of(sources: &Sources, FixEdits { title, is_sure, file, edits }: FixEdits) -> Self {
        let edit = |edit| Edit::of(sources, file, edit);
        Self { title: title.into(), sure: is_sure, edits: edits.into_iter().map(edit).collect() }
    }
}

impl Edit {
    pub(crate) fn of(sources: &Sources, file: FileId, TextEdit { range, text }: TextEdit) -> Self {
        let (end_line, end_column) = sources.position(Span::new(file, range.end..range.end));
        Self { place: Place::of(sources, Span::new(file, range.clone())), end_line, end_column, bytes: range, text }
    }
}

impl Place {
    pub(crate) fn of(sources: &Sources, span: Span) -> Self {
        let (line, column) = sources.position(span);
        Self { file: sources.name(span.file).to_owned(), line, column }
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}:{}", self.file, self.line)
    }
}
