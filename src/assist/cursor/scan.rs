//! The keys and values of a TOML text that may be half typed. A slip spoils no more than its own statement.

use std::ops::Range;

/// Stands in the text for the cursor, so that a word is there even before its first letter is typed.
pub const MARK: char = '\u{1}';
const MOST_DEPTH: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Key,
    /// A key between the brackets of a heading.
    Heading,
    /// Text, a number or another bare word.
    Value,
    List,
    Table,
    /// A heading with its lines, or the lines above the first heading.
    Section,
}

pub struct Part {
    pub form: Form,
    /// With its quotes or brackets.
    pub range: Range<usize>,
    /// With a key's value, and with the comma that follows.
    pub whole: Range<usize>,
    /// What opens it: one or three quotes, or nothing.
    pub quote: &'static str,
    pub is_closed: bool,
    /// The position of the key, list, table or section that holds it.
    pub parent: Option<usize>,
}

impl Part {
    pub fn is_word(&self) -> bool {
        self.is_key() || self.form == Form::Value
    }

    pub fn is_key(&self) -> bool {
        matches!(self.form, Form::Key | Form::Heading)
    }

    /// Without its quotes.
    pub fn inner(&self) -> Range<usize> {
        self.range.start + self.quote.len()..self.range.end - if self.is_closed { self.quote.len() } else { 0 }
    }
}

/// Each part comes after the one that holds it.
pub fn scan(text: &str) -> Vec<Part> {
    let mut scanner = Scanner { text, at: text.len() - text.trim_start_matches('\u{feff}').len(), parts: Vec::new() };
    let mut section = scanner.open(Form::Section, None);
    while let Some(next) = scanner.skip_lines() {
        if next == '[' {
            scanner.close(section, true);
            section = scanner.heading();
        } else {
            scanner.pair(section, 0);
        }
        scanner.at += scanner.line().len();
    }
    scanner.close(section, true);
    scanner.parts
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    parts: Vec<Part>,
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn line(&self) -> &'a str {
        self.rest().split(['\r', '\n']).next().unwrap_or_default()
    }

    fn skip_spaces(&mut self) {
        self.at = self.text.len() - self.rest().trim_start_matches([' ', '\t']).len();
    }

    /// Passes empty lines and comments, and gives the next letter.
    fn skip_lines(&mut self) -> Option<char> {
        loop {
            self.at = self.text.len() - self.rest().trim_start().len();
            match self.rest().chars().next() {
                Some('#') => self.at += self.line().len(),
                next => return next,
            }
        }
    }

    fn eat(&mut self, letter: char) -> bool {
        let rest = self.rest().trim_start_matches([' ', '\t']).strip_prefix(letter);
        rest.inspect(|rest| self.at = self.text.len() - rest.len()).is_some()
    }

    fn open(&mut self, form: Form, parent: Option<usize>) -> usize {
        let range = self.at..self.at;
        self.parts.push(Part { form, whole: range.clone(), range, quote: "", is_closed: false, parent });
        self.parts.len() - 1
    }

    fn close(&mut self, id: usize, is_closed: bool) {
        let part = &mut self.parts[id];
        (part.range.end, part.whole.end, part.is_closed) = (self.at, self.at, is_closed);
    }

    fn heading(&mut self) -> usize {
        let start = self.at;
        self.at = self.text.len() - self.rest().trim_start_matches('[').len();
        let last = self.keys(Form::Heading, None, 0);
        let section = self.open(Form::Section, Some(last));
        (self.parts[section].range.start, self.parts[section].whole.start) = (start, start);
        section
    }

    /// Gives the last of the keys that dots join.
    fn keys(&mut self, form: Form, mut parent: Option<usize>, depth: usize) -> usize {
        for count in 1.. {
            self.skip_spaces();
            parent = Some(self.word(form, parent, depth));
            if count == MOST_DEPTH || !self.eat('.') {
                break;
            }
        }
        self.parts.len() - 1
    }

    fn pair(&mut self, table: usize, depth: usize) {
        let first = self.parts.len();
        let last = self.keys(Form::Key, Some(table), depth);
        if self.eat('=') {
            self.skip_spaces();
            self.value(last, depth);
        }
        let whole = self.parts[first].range.start..self.at;
        self.parts[first..=last].iter_mut().for_each(|key| key.whole = whole.clone());
    }

    fn value(&mut self, parent: usize, depth: usize) {
        match self.rest().chars().next() {
            Some('[') if depth < MOST_DEPTH => self.bracket(Form::List, ']', parent, depth + 1),
            Some('{') if depth < MOST_DEPTH => self.bracket(Form::Table, '}', parent, depth + 1),
            _ => _ = self.word(Form::Value, Some(parent), depth),
        }
    }

    fn bracket(&mut self, form: Form, closer: char, parent: usize, depth: usize) {
        let id = self.open(form, Some(parent));
        self.at += 1;
        let (mut end, mut has_comma) = (self.at, true);
        while let Some(next) = self.skip_lines() {
            if self.eat(closer) {
                return self.close(id, true);
            }
            let starts_line = self.text[end..self.at].contains('\n');
            let is_outside =
                || is_heading(self.line()) || if form == Form::List { is_pair(self.line()) } else { !has_comma };
            if matches!(next, ']' | '}') || starts_line && is_outside() {
                break;
            }
            let (start, first) = (self.at, self.parts.len());
            if form == Form::List {
                self.value(id, depth);
            } else {
                self.pair(id, depth);
            }
            end = self.at;
            has_comma = self.skip_lines() == Some(',');
            self.at = if has_comma { self.at + 1 } else { end };
            if self.at == start {
                self.at += next.len_utf8();
            }
            end = self.at;
            self.parts[first..]
                .iter_mut()
                .take_while(|part| part.whole.start == start)
                .for_each(|it| it.whole.end = end);
        }
        self.at = end;
        self.close(id, false);
    }

    fn word(&mut self, form: Form, parent: Option<usize>, depth: usize) -> usize {
        let id = self.open(form, parent);
        let quote = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quote| self.rest().starts_with(quote));
        let Some(quote) = quote else {
            let ends = |letter: char| "=,[]{}#\"'\r\n".contains(letter) || letter == '.' && form != Form::Value;
            self.at += self.rest().split(ends).next().unwrap_or_default().trim_end().len();
            self.close(id, true);
            return id;
        };
        self.parts[id].quote = quote;
        self.at += quote.len();
        let length = closed_length(self.rest(), quote);
        self.at += length.unwrap_or_else(|| self.unclosed_length(quote, depth));
        self.close(id, length.is_some());
        id
    }

    /// Where text that lacks its closing quote is most likely meant to end.
    fn unclosed_length(&self, quote: &str, depth: usize) -> usize {
        if quote.len() == 3 {
            return self.rest().split_inclusive('\n').take_while(|line| !is_heading(line)).map(str::len).sum();
        }
        let line = self.line();
        let typed = line.find(MARK).unwrap_or(0);
        let end = line[typed..].find([',', ']', '}']).filter(|_| depth > 0).map_or(line.len(), |end| typed + end);
        line[..end].trim_end().len()
    }
}

/// Through the closing quote, unless the next quote is one that opens other text.
fn closed_length(rest: &str, quote: &str) -> Option<usize> {
    let mut letters = rest.char_indices();
    let end = loop {
        match letters.next()? {
            (_, '\\') if quote.starts_with('"') => _ = letters.next(),
            (_, '\n') if quote.len() == 1 => return None,
            (at, _) if rest[at..].starts_with(quote) => break at,
            _ => {}
        }
    };
    if quote.len() == 1 {
        let next = rest[end + 1..].trim_start_matches([' ', '\t']).chars().next();
        return next.is_none_or(|next| next == MARK || ",]}#=.\r\n".contains(next)).then_some(end + 1);
    }
    let last_line = rest[..end].rsplit_once('\n').map_or("", |(_, line)| line);
    let opens = is_pair(last_line) && last_line.trim_end().ends_with('=');
    (!opens).then(|| rest.len() - rest[end..].trim_start_matches(&quote[..1]).len())
}

fn is_heading(line: &str) -> bool {
    let name = line.trim_start().strip_prefix('[').map(|name| name.trim_start_matches('['));
    name.is_some_and(|name| name.starts_with(|letter: char| letter.is_ascii_lowercase()))
        && !["[true", "[false"].iter().any(|list| line.trim_start().starts_with(list))
}

fn is_pair(line: &str) -> bool {
    let is_of_key = |letter: char| letter.is_alphanumeric() || " \t_-.".contains(letter);
    line.trim_start_matches(is_of_key).starts_with('=')
}
