//! Rewrites a template so that it yields the same text on the same lines, but tells the meter of all that it does.
//!
//! - What can run more than once pays for its own length each time: a loop, a component, a block, an included file.
//! - A variable pays for its value wherever that could be copied, compared or printed.
//! - A filter is called through the meter, which charges it beforehand.

use std::ops::Range;

use super::meter::{ENTER, FILTER, FILTER_NAME, INDEX, LEAVE, READ, SPEND};
use super::tokens::{Tag, Token, is_name, tags};
use crate::document::error::TemplateError;

/// Each index repeats the path before it.
const MAX_INDEXES: usize = 8;

/// Text to put in place of a stretch of the source, which is mostly empty.
type Edit = (Range<usize>, String);

pub fn rewrite(name: &str, source: &str) -> Result<String, TemplateError> {
    let tags = tags(source);
    let mut edits = bodies(source, &tags);
    for tag in &tags {
        Expression { tokens: &tag.tokens, edits: &mut edits }.tag(tag).map_err(|message| TemplateError {
            line: Some(source[..tag.range.start].matches('\n').count() + 1),
            ..TemplateError::in_template(name, message)
        })?;
    }
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut text, mut copied) = (String::new(), 0);
    for (range, new) in &edits {
        text.extend([&source[copied..range.start], new]);
        copied = range.end;
    }
    Ok(text + &source[copied..])
}

/// Meters the start of each body, and the end of those that can call one another.
fn bodies(source: &str, tags: &[Tag]) -> Vec<Edit> {
    // It takes over the dash of the tag beside it, which trims white space.
    let call = |at: usize, amount: usize, filter: &str| {
        let before = if source[at..].starts_with("{%-") { "-" } else { "" };
        let after = if source[..at].ends_with("-%}") { "-" } else { "" };
        (at..at, format!("{{%{before} if {amount}|{filter} %}}{{% endif {after}%}}"))
    };
    // A template that extends another runs only its blocks.
    let runs_whole = !tags.iter().any(|tag| tag.keyword() == "extends");
    let (mut edits, mut open) = (Vec::new(), Vec::new());
    edits.extend(runs_whole.then(|| call(0, source.len(), ENTER)));
    for tag in tags {
        match tag.keyword() {
            "for" | "component" | "block" => open.push(&tag.range),
            keyword @ ("endfor" | "endcomponent" | "endblock") => {
                let Some(opening) = open.pop() else { continue };
                let is_loop = keyword == "endfor";
                edits.push(call(opening.end, tag.range.end - opening.start, if is_loop { SPEND } else { ENTER }));
                edits.extend((!is_loop).then(|| call(tag.range.start, 0, LEAVE)));
            }
            _ => {}
        }
    }
    // A last brace would join the tag's own.
    edits.extend(runs_whole.then(|| call(source.trim_end_matches('{').len(), 0, LEAVE)));
    edits
}

/// What has begun in an expression, and not yet ended.
#[derive(PartialEq)]
enum Open {
    /// At this token.
    Bracket(usize),
    Comprehension,
    /// A call, whose words are its name and its attributes.
    Component,
}

struct Expression<'a> {
    tokens: &'a [Token<'a>],
    edits: &'a mut Vec<Edit>,
}

impl<'a> Expression<'a> {
    fn word(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    fn insert_after(&mut self, at: usize, text: String) {
        let end = self.tokens[at].end;
        self.edits.push((end..end, text));
    }

    fn tag(mut self, tag: &Tag) -> Result<(), String> {
        // A word is a variable where a value is wanted, and else a keyword.
        let (mut at, mut wants_value) = match tag.keyword() {
            "" | "<" => (0, true),
            "if" | "elif" => (1, true),
            "for" => (0, false),
            "set" | "set_global" => (2, false),
            "filter" => (self.filter(1) + 1, false),
            _ => return Ok(()),
        };
        let is_condition = matches!(tag.keyword(), "if" | "elif");
        let pay = format!("{}|{SPEND}", tag.range.len());
        let mut open = Vec::new();
        while at < self.tokens.len() {
            let word = self.word(at);
            wants_value = match word {
                _ if is_name(word) && (self.word(at + 1) == "=" || open.last() == Some(&Open::Component)) => false,
                "not" => wants_value,
                _ if is_name(word) && wants_value => {
                    self.variable(at, is_condition && open.is_empty())?;
                    false
                }
                "for" => {
                    if let Some(&Open::Bracket(start)) = open.last() {
                        open.pop();
                        open.push(Open::Comprehension);
                        self.insert_after(start, format!("none if {pay} else "));
                    }
                    at += self.tokens[at..].iter().take_while(|token| token.text != "in").count();
                    true
                }
                "if" if open.last() == Some(&Open::Comprehension) => {
                    self.insert_after(at, format!(" {pay} or "));
                    true
                }
                "is" | "." | "?." => {
                    at += if word == "is" && self.word(at + 1) == "not" { 2 } else { 1 };
                    false
                }
                "|" => {
                    at = self.filter(at + 1);
                    false
                }
                "<" if wants_value => {
                    open.push(Open::Component);
                    false
                }
                "(" | "[" | "?[" | "{" => {
                    open.push(Open::Bracket(at));
                    true
                }
                _ if matches!(word, ")" | "]" | "}") || (word == ">" && open.last() == Some(&Open::Component)) => {
                    open.pop();
                    false
                }
                _ => !word.starts_with(|c: char| c.is_ascii_digit() || "\"'`".contains(c)),
            };
            at += 1;
        }
        Ok(())
    }

    /// Sends the filter whose name is at `at` through the meter, and returns `at`.
    fn filter(&mut self, at: usize) -> usize {
        let Token { text: name, end } = self.tokens[at];
        self.edits.push((end - name.len()..end, FILTER.to_owned()));
        match self.word(at + 1) {
            "(" => self.insert_after(at + 1, format!("{FILTER_NAME}='{name}', ")),
            _ => self.insert_after(at, format!("({FILTER_NAME}='{name}')")),
        }
        at
    }

    /// Meters the path or the function call that starts at `start`.
    fn variable(&mut self, start: usize, in_condition: bool) -> Result<(), String> {
        let (mut last, mut indexes) = (start, 0);
        if self.word(start + 1) == "(" {
            last = self.closing(start + 1).0;
        }
        while self.word(start + 1) != "(" {
            match self.word(last + 1) {
                "." | "?." => last += 2,
                "[" | "?[" if indexes == MAX_INDEXES => {
                    return Err(format!("a value may be followed by at most {MAX_INDEXES} `[indexes]`"));
                }
                "[" | "?[" => {
                    let (end, is_slice) = self.closing(last + 1);
                    let path: Vec<&str> = self.tokens[start..=last].iter().map(|token| token.text).collect();
                    let from = if self.word(last + 2) == ":" { "none" } else { "" };
                    let text = format!("none if {}|{INDEX}(slice={is_slice}) else {from}", path.join(" "));
                    self.insert_after(last + 1, text);
                    (last, indexes) = (end, indexes + 1);
                }
                _ => break,
            }
        }
        let (before, after) = (self.word(start.wrapping_sub(1)), self.word(last + 1));
        let is_argument = (self.word(start.wrapping_sub(2)), before, after) == ("=", "{", "}");
        let is_only_tested = in_condition
            && matches!(before, "if" | "elif" | "not" | "and" | "or")
            && matches!(after, "" | "and" | "or");
        // Those take no longer for a large value than for a small one, and a filter pays for itself.
        let is_free = is_argument || is_only_tested || after == "|";
        // These two make their value.
        if !is_free || self.word(start + 1) == "(" || self.word(start) == "__tera_context" {
            self.insert_after(last, format!("|{READ} "));
        }
        Ok(())
    }

    /// The token that closes the bracket at `start`, and whether a colon stands directly within.
    fn closing(&self, start: usize) -> (usize, bool) {
        let (mut depth, mut has_colon) = (0, false);
        for at in start..self.tokens.len() {
            match self.word(at) {
                "(" | "[" | "?[" | "{" => depth += 1,
                ")" | "]" | "}" if depth == 1 => return (at, has_colon),
                ")" | "]" | "}" => depth -= 1,
                ":" => has_colon |= depth == 1,
                _ => {}
            }
        }
        (self.tokens.len() - 1, has_colon)
    }
}
