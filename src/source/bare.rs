//! Finds the value on a line that TOML cannot read, and what to write in its place.

use std::ops::Range;

use super::meant::{self, Meant};
use super::{fold, quoted};

/// Keys whose digits name a hex, so that a leading zero belongs to them.
const LABELS: [&str; 5] = ["hex", "hexes", "claim", "lose", "abandon"];

pub struct BareValue {
    /// Within the line.
    pub range: Range<usize>,
    pub message: String,
    pub hint: String,
    pub meant: Vec<Meant>,
}

/// The first such value. The line may be one of a list that begins above it.
pub fn find(line: &str) -> Option<BareValue> {
    let before_equals = line.split_once('=').map(|(before, _)| before);
    let in_list = before_equals.is_none_or(|before| before.contains(['{', '[']));
    let mut open = if in_list { vec!['['] } else { Vec::new() };
    let (mut key, mut key_start, mut wants_value, mut at) = ("", 0, in_list, 0);
    while let Some(letter) = line[at..].chars().next() {
        let mut length = letter.len_utf8();
        match letter {
            ' ' | '\t' => {}
            '#' => return None,
            '"' | '\'' => (length, wants_value) = (text_length(&line[at..])?, false),
            '=' => (key, wants_value) = (line[key_start..at].rsplit('.').next()?.trim(), true),
            '[' | '{' | ',' => {
                open.extend((letter != ',').then_some(letter));
                (key_start, wants_value) = (at + 1, open.last() == Some(&'['));
            }
            ']' | '}' => (_, wants_value) = (open.pop(), false),
            _ if wants_value => {
                let text = extent(&line[at..], open.last().copied());
                if text.parse::<toml::Value>().is_err() {
                    return advise(key, text, at..at + text.len());
                }
                (length, wants_value) = (text.len().max(length), false);
            }
            _ => {}
        }
        at += length;
    }
    None
}

/// With its quotes.
fn text_length(text: &str) -> Option<usize> {
    let (quote, mut is_escaped) = (text.chars().next()?, false);
    let is_end = |letter: char| {
        let was_escaped = is_escaped;
        is_escaped = quote == '"' && letter == '\\' && !was_escaped;
        letter == quote && !was_escaped
    };
    text[1..].find(is_end).map(|at| at + 2)
}

/// The value that `text` begins with, within this bracket or none.
fn extent(text: &str, bracket: Option<char>) -> &str {
    // Between square brackets, `1,250` is two numbers, but `4,000` is not.
    let number = meant::leading_number(text).map_or("", |(_, rest)| &text[..text.len() - rest.len()]);
    let skipped = if bracket != Some('[') || number.contains(",0") { number.len() } else { 0 };
    let ends: &[char] = if bracket.is_some() { &['#', ',', ']', '}'] } else { &['#'] };
    text[..text[skipped..].find(ends).map_or(text.len(), |at| skipped + at)].trim_end().trim_end_matches(',')
}

fn advise(key: &str, text: &str, range: Range<usize>) -> Option<BareValue> {
    // These are signs of another slip: a lost quote, comma or bracket.
    if text.contains(['"', '=', '[', ']', '{', '}', '“', '”'])
        || text.contains(' ') && text.split(' ').all(|it| it.len() < 3 && it.parse::<u8>().is_ok())
    {
        return None;
    }
    let is_label = LABELS.contains(&&*fold(key)) || text.starts_with('0') && text.len() == 4;
    let is_north = ["water", "at", "alignment"].contains(&&*fold(key));
    let (message, hint, meant) = if let Some(switch) = meant::switch(text).filter(|_| !is_north) {
        let is_word = text.eq_ignore_ascii_case(&switch.toml);
        let hint = if is_word { "write it in small letters:" } else { "write" };
        (format!("TOML does not know `{text}`"), format!("{hint} {}", switch.toml), vec![switch])
    } else if let Some(number) = meant::number(key, text).filter(|it| !is_label && (it.is_sure || meant::counts(key))) {
        let remark = if number.is_sure { "" } else { ", and put any remark after a #" };
        let message = "a number is plain digits, with no separator, unit or leading zero".to_owned();
        (message, format!("write {}{remark}", number.toml), vec![number])
    } else if meant::is_money(text) && meant::counts(key) {
        (format!("`{key}` cannot be {text}"), UNITS.to_owned(), Vec::new())
    } else if fold(key) == "played" {
        ("a date runs from the year to the day".to_owned(), "write it like 2026-03-14".to_owned(), Vec::new())
    } else if text.contains(',') && !meant::is_money(text) {
        let list = format!("[{}]", text.split(',').map(listed).collect::<Vec<_>>().join(", "));
        let hint = format!("for a list, write {list}; for one text, {}", quoted(text));
        let message = "a list needs square brackets, and text needs quotes".to_owned();
        (message, hint, vec![Meant::perhaps(list), Meant::perhaps(quoted(text))])
    } else if text.chars().all(|letter| "0123456789+-*() ".contains(letter)) && text.len() > 1 && !is_label {
        (
            "TOML does no sums".to_owned(),
            (if fold(key).ends_with("roll") {
                "write the die alone, or the total as { total = 23 }"
            } else {
                "write the result, and put the working after a #"
            })
            .to_owned(),
            Vec::new(),
        )
    } else {
        ("text needs quotes".to_owned(), format!("write {}", quoted(text)), vec![Meant::sure(quoted(text))])
    };
    Some(BareValue { range, message, hint, meant })
}

pub const UNITS: &str = "write the number alone, in the key's own unit; in a turn, `deposit = { gp = 4000 }` turns gold \
                         into BP, and `deposit = { bp = 2 }` adds BP";

fn listed(item: &str) -> String {
    if item.trim().parse::<toml::Value>().is_ok() { item.trim().to_owned() } else { quoted(item.trim()) }
}
