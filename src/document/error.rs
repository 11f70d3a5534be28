//! What can be wrong with a template or a story.

use std::fmt;
use std::ops::Range;

use tera::ErrorKind;

/// Why a template could not be loaded or run.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TemplateError {
    /// The template's name; empty if the fault lies in no single one.
    pub template: String,
    /// The bytes at fault in the template's text.
    pub range: Option<Range<usize>>,
    pub line: Option<usize>,
    pub message: String,
}

impl TemplateError {
    pub(super) fn in_template(name: &str, message: String) -> TemplateError {
        TemplateError { template: name.to_owned(), range: None, line: None, message }
    }

    pub fn from_tera(error: &tera::Error, name: &str) -> TemplateError {
        match error.kind() {
            ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) => TemplateError {
                template: report.filename().to_owned(),
                range: Some(report.span().range.clone()),
                line: Some(report.span().start_line),
                message: report.message().to_owned(),
            },
            _ => {
                let text = error.to_string();
                TemplateError::from_report(&text).unwrap_or_else(|| TemplateError::in_template(name, text))
            }
        }
    }

    /// Tera reports an unknown filter or component only as text: the message, then ` --> name:line:column`.
    fn from_report(report: &str) -> Option<TemplateError> {
        let (message, rest) = report.strip_prefix("error: ")?.split_once("--> ")?;
        let (place, _column) = rest.lines().next()?.rsplit_once(':')?;
        let (name, line) = place.rsplit_once(':')?;
        Some(TemplateError { line: line.parse().ok(), ..TemplateError::in_template(name, message.trim().to_owned()) })
    }
}

impl fmt::Display for TemplateError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.template, self.message),
            None if self.template.is_empty() => f.write_str(&self.message),
            None => write!(f, "{}: {}", self.template, self.message),
        }
    }
}

/// A fault in a story. The story is still rendered, with the faulty part left as typed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StoryError {
    /// The bytes at fault in the story's text.
    pub range: Range<usize>,
    pub message: String,
    pub help: Option<String>,
    /// What was probably meant in place of those bytes.
    pub meant: Option<String>,
    pub warning: bool,
}

impl StoryError {
    pub(super) fn new(range: Range<usize>, message: impl Into<String>) -> StoryError {
        StoryError { range, message: message.into(), help: None, meant: None, warning: false }
    }

    pub(super) fn with_help(self, help: impl Into<String>) -> StoryError {
        StoryError { help: Some(help.into()), ..self }
    }

    pub(super) fn meaning(self, meant: String) -> StoryError {
        StoryError { help: Some(format!("did you mean `{meant}`?")), meant: Some(meant), ..self }
    }

    pub(super) fn into_warning(self) -> StoryError {
        StoryError { warning: true, ..self }
    }
}
