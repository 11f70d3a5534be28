//! Prints what is wrong with a campaign, with the GM's own lines underlined.

use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

use super::{Outcome, Status, console};
use crate::answer::{Problems, Refusal};
use crate::campaign::edit::sure_fix;
use crate::project::{Error, Problem};
use crate::source::{Diagnostic, FileId, Sources, Span};

/// Past this many, the first ones would scroll out of a terminal's memory.
const MOST_SHOWN: usize = 100;

/// Prints the diagnostics to standard error, and gives the exit status that they call for.
pub(super) fn report(sources: &Sources, diagnostics: &[Diagnostic]) -> Status {
    if !diagnostics.is_empty() {
        console::remark(describe(sources, diagnostics));
    }
    status(diagnostics)
}

/// Prints them to standard output, as `check --json` does.
pub(super) fn print_json(sources: &Sources, diagnostics: &[Diagnostic]) -> Result<(), Error> {
    console::print_json(&Problems { diagnostics: Problem::all(sources, diagnostics) })
}

/// Reports them below an answer.
pub(super) fn report_below(sources: &Sources, diagnostics: &[Diagnostic]) -> Status {
    if !diagnostics.is_empty() {
        console::remark("");
    }
    report(sources, diagnostics)
}

/// Says why there is no answer. A caller that promised `json` gives the diagnostics in that form too.
pub(super) fn refuse(sources: &Sources, refusal: Refusal, json: bool) -> Outcome {
    match refusal {
        Refusal::Usage(error) => Err(error),
        Refusal::Problems(found) if json => print_json(sources, &found).map(|()| report(sources, &found)),
        Refusal::Problems(found) => Ok(report(sources, &found)),
    }
}

pub(super) fn status(diagnostics: &[Diagnostic]) -> Status {
    if diagnostics.iter().any(Diagnostic::is_error) { Status::CampaignHasErrors } else { Status::Fine }
}

/// The diagnostics as styled text, each followed by an empty line, and then their number.
pub(super) fn describe(sources: &Sources, diagnostics: &[Diagnostic]) -> String {
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    let warnings = diagnostics.len() - errors;
    // When some must be left out, warnings go first.
    let mut room_for_warnings = MOST_SHOWN.saturating_sub(errors);
    let shown = diagnostics.iter().filter(|diagnostic| {
        diagnostic.is_error() || room_for_warnings.checked_sub(1).map(|left| room_for_warnings = left).is_some()
    });
    let text: String = shown.take(MOST_SHOWN).map(|diagnostic| describe_one(sources, diagnostic) + "\n\n").collect();

    let counts = [(errors, "error"), (warnings, "warning")].into_iter().filter(|(number, _)| *number > 0);
    let tally = counts.map(|(number, noun)| console::count(number, noun)).collect::<Vec<_>>().join(" and ");
    let rest = match diagnostics.len() > MOST_SHOWN {
        true => format!(" Only {MOST_SHOWN} are shown; `domesday check --json` lists all."),
        false => String::new(),
    };
    let fixable = match diagnostics.iter().filter(|found| sure_fix(sources, found).is_some()).count() {
        0 => String::new(),
        _ if diagnostics.len() == 1 => " `domesday check --fix` mends it.".into(),
        count => format!(" `domesday check --fix` mends {count}."),
    };
    format!("{text}{}{rest}{fixable}", console::bold(format!("Found {tally}.")))
}

fn describe_one(sources: &Sources, diagnostic: &Diagnostic) -> String {
    let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
    let related = diagnostic.related.iter().map(|(span, why)| (*span, Some(why.as_str())));
    let places: Vec<Place> = [(diagnostic.span, None)].into_iter().chain(related).collect();
    let mut files: Vec<FileId> = Vec::new();
    for (span, _) in &places {
        if !files.contains(&span.file) {
            files.push(span.file);
        }
    }
    let group = Group::with_title(level.primary_title(&diagnostic.message).id(diagnostic.code.to_string()))
        .elements(files.into_iter().map(|file| snippet(sources, file, &places)))
        .elements(diagnostic.hints.iter().map(|hint| Level::HELP.message(console::printable(hint))));
    Renderer::styled().render(&[group])
}

/// A span, with the reason for showing it if it is not the main one.
type Place<'a> = (Span, Option<&'a str>);

/// The lines of one file from the first place to the last; a long journal is not scanned for each message.
fn snippet<'a>(sources: &'a Sources, file: FileId, places: &[Place<'a>]) -> Snippet<'a, Annotation<'a>> {
    let text = sources.text(file);
    let places = places.iter().filter(|(span, _)| span.file == file);
    let places: Vec<_> = places.map(|(span, why)| (first_line(text, span.range()), *why)).collect();
    let first = places.iter().map(|(range, _)| range.start).min().unwrap_or(0);
    let last = places.iter().map(|(range, _)| range.end).max().unwrap_or(0);
    let start = text[..first].rfind('\n').map_or(mark_length(text), |at| at + 1);
    let end = last + text[last..].find(['\r', '\n']).unwrap_or(text.len() - last);

    let annotations = places.into_iter().map(|(range, why)| {
        let kind = if why.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
        kind.span(range.start - start..range.end - start).label(why)
    });
    let (line, _) = sources.position(Span::new(file, start..start));
    Snippet::source(&text[start..end]).path(sources.name(file)).line_start(line).annotations(annotations)
}

/// Underlining a whole story or table would bury the message.
fn first_line(text: &str, range: Range<usize>) -> Range<usize> {
    let start = text.floor_char_boundary(range.start).max(mark_length(text));
    let end = text.ceil_char_boundary(range.end).max(start);
    start..text[start..end].find(['\r', '\n']).map_or(end, |at| start + at)
}

/// The length of the byte-order mark that the text starts with, which takes no column.
fn mark_length(text: &str) -> usize {
    text.len() - text.trim_start_matches('\u{feff}').len()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Code;

    fn plain(sources: &Sources, diagnostics: &[Diagnostic]) -> String {
        anstream::adapter::strip_str(&describe(sources, diagnostics)).to_string()
    }

    #[test]
    fn both_places_and_the_fix_are_shown() {
        let mut sources = Sources::default();
        let file = sources.add("campaign.toml", None, "\u{feff}inn = \"A1\"\r\nshop = \"A1\"\r\n");
        let diagnostic = Diagnostic::error(Code::LotTaken, Span::new(file, 22..26), "lot A1 is taken")
            .see(Span::new(file, 9..13), "by the Inn")
            .hint("free lots: A2, B1");
        let expected = r#"error[lot-taken]: lot A1 is taken
 --> campaign.toml:2:8
  |
1 | inn = "A1"
  |       ---- by the Inn
2 | shop = "A1"
  |        ^^^^
  |
  = help: free lots: A2, B1

Found 1 error."#;
        assert_eq!(plain(&sources, &[diagnostic]), expected);
    }

    #[test]
    fn any_span_of_any_text_can_be_shown() {
        for text in ["", "\u{feff}", "\u{feff}é = 1\r\n\r\n\t王\n", "a\rb\n\n"] {
            let mut sources = Sources::default();
            let file = sources.add("campaign.toml", None, text);
            for (start, end) in (0..=text.len()).flat_map(|start| (start..=text.len()).map(move |end| (start, end))) {
                let diagnostic = Diagnostic::warning(Code::Syntax, Span::new(file, start..end), "odd");
                assert!(plain(&sources, &[diagnostic]).starts_with("warning[syntax]: odd"));
            }
        }
    }

    #[test]
    fn a_flood_of_warnings_does_not_hide_an_error() {
        let mut sources = Sources::default();
        let span = Span::new(sources.add("campaign.toml", None, "x"), 0..1);
        let mut diagnostics = vec![Diagnostic::warning(Code::Suspicious, span, "odd"); 150];
        diagnostics.push(Diagnostic::error(Code::BadValue, span, "wrong"));
        let text = plain(&sources, &diagnostics);
        assert_eq!((text.matches("warning[").count(), text.matches("error[").count()), (99, 1));
        assert!(text.contains("Found 1 error and 150 warnings. Only 100 are shown"));
    }
}
