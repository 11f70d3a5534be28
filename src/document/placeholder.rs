//! Fills in a story's `{{ placeholders }}`.
//!
//! Tera only ever sees one short expression at a time, with no loop, function or filter that could multiply its work.

use std::ops::Range;
use std::sync::LazyLock;

use tera::{Context, ErrorKind, Tera, Value};

use super::edited::Edited;
use super::engine::Capped;
use super::error::StoryError;
use super::filters;
use crate::source::nearest;

const MAX_PLACEHOLDERS: usize = 500;
const MAX_EXPRESSION: usize = 200;
const MAX_VALUE: usize = 4000;
/// How much longer its placeholders may make a story.
const MAX_GROWTH: usize = 4000;
pub const FILTERS: [&str; 17] = [
    "abs",
    "and_list",
    "capitalize",
    "default",
    "first",
    "int",
    "last",
    "length",
    "lower",
    "nth",
    "ordinal",
    "plural",
    "round",
    "signed",
    "thousands",
    "title",
    "upper",
];
const KEYWORDS: [&str; 13] =
    ["and", "or", "not", "if", "else", "in", "is", "true", "false", "none", "True", "False", "None"];

static ENGINE: LazyLock<Tera> = LazyLock::new(filters::engine);

/// The story with its figures in place.
pub fn fill(text: &str, figures: &Context, errors: &mut Vec<StoryError>) -> Edited {
    let mut filled = Edited::of(text);
    let (mut copied, mut read, mut count) = (0, 0, 0);
    for (start, _) in text.match_indices('{') {
        let rest = &text[start..];
        if start < read || text[..start].ends_with('\\') || !(rest.starts_with("{{") || rest.starts_with("{%")) {
            continue;
        }
        count += 1;
        if count > MAX_PLACEHOLDERS {
            errors.push(StoryError::new(
                start..start + 2,
                format!("a story may have at most {MAX_PLACEHOLDERS} placeholders"),
            ));
            break;
        }
        read = start + 2;
        let value = expression_at(text, start).and_then(|range| {
            read = range.end + 2;
            evaluate(&text[range.clone()], range.start, figures)
        });
        match value {
            Ok(value) if filled.text.len() + (start - copied) + value.len() > read + MAX_GROWTH => {
                let message = format!("placeholders may lengthen a story by at most {MAX_GROWTH} characters");
                errors.push(StoryError::new(start..read, message));
                break;
            }
            Ok(value) => {
                filled.text.extend([&text[copied..start], &value]);
                copied = read;
                filled.resume_at(copied);
            }
            Err(error) => errors.push(error),
        }
    }
    filled.text.push_str(&text[copied..]);
    filled
}

/// What stands between the braces that open at `start`.
fn expression_at(text: &str, start: usize) -> Result<Range<usize>, StoryError> {
    let inside = start + 2;
    let error = |message: &str| StoryError::new(start..inside, message).with_help("to print a brace, write `\\{`");
    if text[start..].starts_with("{%") {
        return Err(error("a story can hold `{{ figures }}`, but no `{% statements %}`"));
    }
    match text[inside..].find("}}").filter(|length| !text[inside..inside + length].contains("{{")) {
        None => Err(error("this `{{` is never closed with `}}`")),
        Some(length) if length > MAX_EXPRESSION => {
            Err(error(&format!("a placeholder may be at most {MAX_EXPRESSION} characters long")))
        }
        Some(length) => Ok(inside..inside + length),
    }
}

fn evaluate(expression: &str, offset: usize, figures: &Context) -> Result<String, StoryError> {
    let whole = offset - 2..offset + expression.len() + 2;
    let names = names(expression, offset);
    names.iter().try_for_each(check_allowed)?;
    if let Some(Ok(group)) =
        names.first().filter(|name| name.text == expression.trim()).map(|name| look_up(name, figures))
        && let Some(example) = keys(group).first()
    {
        let name = expression.trim();
        let error = StoryError::new(whole, format!("`{name}` is a group of figures"));
        return Err(error.with_help(format!("name one of them, such as `{name}.{example}`")));
    }
    let mut output = Capped::new(MAX_VALUE);
    let Err(error) = ENGINE.render_str_to(&format!("{{{{ {expression} }}}}"), figures, true, &mut output) else {
        return Ok(output.into_text());
    };
    let typo = names.iter().filter(|name| name.role == Role::Figure).find_map(|name| look_up(name, figures).err());
    Err(match error.kind() {
        _ if output.overflowed => {
            StoryError::new(whole, format!("a placeholder may yield at most {MAX_VALUE} characters"))
        }
        ErrorKind::RenderingError(report) => typo.unwrap_or_else(|| StoryError::new(whole, report.message())),
        ErrorKind::SyntaxError(report) => {
            StoryError::new(whole, "this placeholder cannot be read").with_help(report.message())
        }
        _ => StoryError::new(whole, "this placeholder cannot be read"),
    })
}

/// A word of an expression, with any dotted fields.
struct Name<'a> {
    text: &'a str,
    start: usize,
    role: Role,
}

#[derive(PartialEq)]
enum Role {
    Figure,
    Filter,
    /// A function, a loop or a component.
    Program,
    Other,
}

fn names(expression: &str, offset: usize) -> Vec<Name<'_>> {
    let mut names = Vec::new();
    let (mut quote, mut skip_to) = (None, 0);
    for (at, c) in expression.char_indices() {
        match quote {
            _ if at < skip_to => {}
            Some(_) if c == '\\' => skip_to = at + 2,
            Some(open) => quote = (c != open).then_some(open),
            None if matches!(c, '"' | '\'' | '`') => quote = Some(c),
            None if c.is_alphabetic() || c == '_' => {
                let rest = &expression[at..];
                let text =
                    &rest[..rest.find(|c: char| !c.is_alphanumeric() && c != '_' && c != '.').unwrap_or(rest.len())];
                skip_to = at + text.len();
                let role = role(expression[..at].trim_end(), text, expression[skip_to..].trim_start());
                names.push(Name { text, start: offset + at, role });
            }
            None => {}
        }
    }
    names
}

fn role(before: &str, word: &str, after: &str) -> Role {
    match word {
        _ if before.ends_with('|') => Role::Filter,
        _ if KEYWORDS.contains(&word) => Role::Other,
        _ if word == "for" || after.starts_with('(') => Role::Program,
        _ if before.ends_with('.') || before.ends_with(" is") => Role::Other,
        _ if after.starts_with('=') && !after.starts_with("==") => Role::Other,
        _ => Role::Figure,
    }
}

fn check_allowed(name: &Name) -> Result<(), StoryError> {
    let error = |message: String| StoryError::new(name.start..name.start + name.text.len(), message);
    match name.role {
        Role::Filter if !FILTERS.contains(&name.text) => {
            Err(suggest(error(format!("a story has no filter `{}`", name.text)), name.text, &FILTERS))
        }
        Role::Program => Err(error(format!("a story cannot use `{}`", name.text))
            .with_help("a placeholder holds figures, arithmetic and filters, but no loops or functions")),
        _ => Ok(()),
    }
}

/// The value that a dotted name stands for, or an error at its first unknown part.
fn look_up<'a>(name: &Name, figures: &'a Context) -> Result<&'a Value, StoryError> {
    let unknown = |part: &str, at: usize| {
        let message = format!("there is no figure `{}`", &name.text[..at + part.len()]);
        StoryError::new(name.start + at..name.start + at + part.len(), message)
    };
    let mut parts = name.text.split('.');
    let first = parts.next().unwrap_or_default();
    let mut value = figures.get(first).ok_or_else(|| {
        let error = unknown(first, 0);
        if figures.get("kingdom").is_some_and(|kingdom| keys(kingdom).contains(&first)) {
            return error.meaning(format!("kingdom.{first}"));
        }
        // A context cannot list its own keys, but an expression can.
        let roots =
            ENGINE.render_str("{{ __tera_context | keys | join(sep=' ') }}", figures, false).unwrap_or_default();
        if roots.is_empty() { error } else { suggest(error, first, &roots.split(' ').collect::<Vec<_>>()) }
    })?;
    let mut at = first.len() + 1;
    for part in parts {
        let field = value.as_map().and_then(|map| map.iter().find(|(key, _)| key.as_str() == Some(part)));
        value = match (field, keys(value)) {
            (Some((_, field)), _) => field,
            (None, known) if known.is_empty() => return Err(unknown(part, at)),
            (None, known) => return Err(suggest(unknown(part, at), part, &known)),
        };
        at += part.len() + 1;
    }
    Ok(value)
}

fn keys(value: &Value) -> Vec<&str> {
    value.as_map().map(|map| map.keys().filter_map(|key| key.as_str()).collect()).unwrap_or_default()
}

fn suggest(error: StoryError, word: &str, known: &[&str]) -> StoryError {
    match nearest(word, known.iter().copied()) {
        Some(meant) => error.meaning(meant.into()),
        None => error.with_help(format!("there are: {}", known.join(", "))),
    }
}
