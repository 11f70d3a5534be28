//! Finds the tags of a template that Tera has accepted, and cuts them into words as its own lexer does.

use std::ops::Range;

const OPERATORS: [&str; 10] = ["...", "//", "**", "==", "!=", ">=", "<=", "</", "?.", "?["];

/// `{{ … }}` or `{% … %}`.
pub struct Tag<'a> {
    pub range: Range<usize>,
    pub is_statement: bool,
    pub tokens: Vec<Token<'a>>,
}

pub struct Token<'a> {
    pub text: &'a str,
    pub end: usize,
}

impl Tag<'_> {
    /// The first word of a statement.
    pub fn keyword(&self) -> &str {
        self.tokens.first().filter(|_| self.is_statement).map_or("", |token| token.text)
    }
}

pub fn tags(source: &str) -> Vec<Tag<'_>> {
    let (mut tags, mut at) = (Vec::new(), 0);
    while let Some(start) = source[at..].find('{').map(|found| at + found) {
        at = match source.as_bytes().get(start + 1) {
            Some(b'#') => source[start + 2..].find("#}").map_or(source.len(), |end| start + end + 4),
            Some(b'%') if let Some(body) = after_bare_tag(&source[start..], "raw") => {
                let rest = body.match_indices("{%").find_map(|(end, _)| after_bare_tag(&body[end..], "endraw"));
                source.len() - rest.unwrap_or_default().len()
            }
            Some(&mark @ (b'{' | b'%')) => {
                let tag = tag(source, start, mark == b'%');
                let end = tag.range.end;
                tags.push(tag);
                end
            }
            _ => start + 1,
        };
    }
    tags
}

/// What follows `{% word %}`, if `text` starts with that.
fn after_bare_tag<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let rest = text[2..].trim_start_matches('-').trim_ascii_start().strip_prefix(word)?.trim_ascii_start();
    // Tera lets a second dash pass only in the opening tag.
    let is_tag = word == "raw" || !text[2..].starts_with("--");
    rest.strip_prefix('-').unwrap_or(rest).strip_prefix("%}").filter(|_| is_tag)
}

fn tag(source: &str, start: usize, is_statement: bool) -> Tag<'_> {
    let closing = if is_statement { "%}" } else { "}}" };
    let mut rest = &source[start + 2..];
    rest = rest.strip_prefix('-').unwrap_or(rest);
    let mut tokens = Vec::new();
    loop {
        rest = rest.trim_ascii_start();
        let after = rest.strip_prefix('-').unwrap_or(rest).strip_prefix(closing);
        if after.is_some() || rest.is_empty() {
            return Tag { range: start..source.len() - after.unwrap_or_default().len(), is_statement, tokens };
        }
        let text;
        (text, rest) = rest.split_at(rest.ceil_char_boundary(token_length(rest)));
        tokens.push(Token { text, end: source.len() - rest.len() });
    }
}

fn token_length(text: &str) -> usize {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    match text.as_bytes()[0] {
        quote @ (b'"' | b'\'' | b'`') => {
            let mut is_escaped = false;
            let inside = text.bytes().skip(1).take_while(|&byte| {
                let goes_on = is_escaped || byte != quote;
                is_escaped = !is_escaped && byte == b'\\';
                goes_on
            });
            inside.count() + 2
        }
        b'0'..=b'9' => digits(text) + text[digits(text)..].strip_prefix('.').map_or(0, |rest| 1 + digits(rest)),
        _ if is_name(text) => text.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').count(),
        _ => OPERATORS.iter().find(|operator| text.starts_with(**operator)).map_or(1, |operator| operator.len()),
    }
}

pub fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
}
