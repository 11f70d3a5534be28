//! A diagnostic's fixes as edits to the text, and which of them may be made without asking.

use super::TextEdit;
use super::splice::Layout;
use crate::source::{Change, Diagnostic, FileId, Sources, Span, as_key, fold, quoted};

pub struct FixEdits<'a> {
    pub title: &'a str,
    pub is_sure: bool,
    pub file: FileId,
    /// In the order of the file.
    pub edits: Vec<TextEdit>,
}

/// Those that the way the file is written leaves room for.
pub fn fixes<'a>(sources: &Sources, diagnostic: &'a Diagnostic) -> Vec<FixEdits<'a>> {
    let worked_out = diagnostic.fixes.iter().filter_map(|fix| {
        let file = span_of(fix.changes.first()?).file;
        let text = sources.path(file).map(|_| sources.text(file))?;
        let edits = fix.changes.iter().map(|change| edits(text, change).filter(|_| span_of(change).file == file));
        let mut edits = edits.collect::<Option<Vec<_>>>()?.concat();
        edits.sort_by_key(|edit| edit.range.start);
        let is_sure = fix.is_sure && !needs_consent(text, &edits);
        Some(FixEdits { title: &fix.title, is_sure, file, edits })
    });
    worked_out.collect()
}

pub fn sure_fix<'a>(sources: &Sources, diagnostic: &'a Diagnostic) -> Option<FixEdits<'a>> {
    fixes(sources, diagnostic).into_iter().find(|fix| fix.is_sure)
}

fn span_of(change: &Change) -> Span {
    let (Change::Write(span, _)
    | Change::Respell { span, .. }
    | Change::AddKey { entry: span, .. }
    | Change::AddItem { list: span, .. }) = change;
    *span
}

fn edits(text: &str, change: &Change) -> Option<Vec<TextEdit>> {
    let range = span_of(change).range();
    let old = text.get(range.clone())?;
    let whole = |text: String| Some(vec![TextEdit { range: range.clone(), text }]);
    let insert = |at: usize, text: String| TextEdit { range: at..at, text };
    match change {
        Change::Write(_, toml) => whole(toml.clone()),
        Change::Respell { typed, meant, .. } => match old.parse() {
            Ok(toml::Value::String(name)) if name.contains(typed) => whole(quoted(&name.replacen(typed, meant, 1))),
            _ if old != typed => None,
            Ok(toml::Value::Integer(_)) => whole(quoted(meant)),
            _ if !as_key(meant).chars().all(|it| it.is_ascii_alphanumeric() || it == '_') => whole(quoted(meant)),
            _ => Some(rename(text, range.start, typed, &as_key(meant))),
        },
        Change::AddItem { item, .. } => Some(match old.strip_prefix('[') {
            Some(rest) if rest.trim() == "]" => vec![insert(range.start + 1, item.clone())],
            Some(_) => vec![insert(range.start + 1, format!("{item}, "))],
            None => vec![insert(range.start, format!("[{item}, ")), insert(range.end, "]".into())],
        }),
        Change::AddKey { short, pair, .. } => Some(match old.chars().next()? {
            '{' => {
                let last = range.start + old[..old.len() - 1].trim_end().len();
                // The last line may end in a comment.
                let goes_first = old.contains('#') || text[..last].ends_with([',', '{']);
                vec![if goes_first {
                    insert(range.start + 1, format!(" {pair},"))
                } else {
                    insert(last, format!(", {pair}"))
                }]
            }
            '[' if old.trim_start_matches(['[', ' ']).starts_with(char::is_alphabetic) => {
                let layout = Layout(text);
                vec![insert(layout.line_end(range.end), format!("{}{pair}", layout.line_ending(range.start)))]
            }
            '"' | '\'' | '[' | '+' | '-' | '0'..='9' if !short.is_empty() => {
                vec![insert(range.start, format!("{{ {short} = ")), insert(range.end, format!(", {pair} }}"))]
            }
            _ => return None,
        }),
    }
}

/// A key in a heading is renamed in every heading, or the tables below it would be cut off.
fn rename(text: &str, start: usize, old: &str, new: &str) -> Vec<TextEdit> {
    let at = |start: usize| TextEdit { range: start..start + old.len(), text: new.into() };
    let Some(path) = heading(&text[line_start(text, start)..start + old.len()]) else { return vec![at(start)] };
    let mut end = 0;
    let alike = text.split_inclusive('\n').filter_map(|line| {
        end += line.len();
        let rest = heading(line)?.strip_prefix(path)?;
        rest.starts_with([']', '.', ' ']).then(|| at(end - rest.len() - old.len()))
    });
    alike.collect()
}

/// What follows a heading's opening brackets.
fn heading(line: &str) -> Option<&str> {
    let rest = line.trim_start_matches(['\u{feff}', ' ', '\t']).strip_prefix('[')?.trim_start_matches(['[', ' ']);
    (!rest.starts_with('{')).then_some(rest)
}

fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |line_feed| line_feed + 1)
}

/// Whether the edits would bring a waiver into force, or settle that something may be published.
///
/// Each is judged by the keys that it writes or stands under, as they read afterwards.
fn needs_consent(old: &str, edits: &[TextEdit]) -> bool {
    edits.iter().any(|edit| {
        let (before, after) = (&old[..edit.range.start], &old[edit.range.end..]);
        // From the line of the key whose value holds the edit, to the end of the edit's own.
        let start = line_start(old, before.rfind('=').unwrap_or(before.len()));
        let text = format!("{}{}{}", &before[start..], edit.text, after.lines().next().unwrap_or_default());
        let (from, to) = (before.len() - start, before.len() - start + edit.text.len());
        let is_key = text[to..].trim_start().starts_with('=') || edit.text.contains('=');
        let mut signs = text.match_indices('=').map(|(at, _)| at);
        let sign = if is_key { signs.find(|&at| at >= from) } else { signs.rfind(|&at| at < from) };
        sign.is_some_and(|sign| {
            let key = text[..sign].rsplit(['{', ',', '.', '\n']).next().unwrap_or_default();
            match &*fold(key.split_whitespace().last().unwrap_or_default()) {
                "allow" | "reveal" => true,
                "hidden" | "draft" => !text[sign + 1..].trim_start().starts_with("true"),
                _ => false,
            }
        })
    })
}
