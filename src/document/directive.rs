//! Reads one directive line: its name and its arguments.

use super::escape::unescape;
use super::tree::Width;

const POINTS_PER_MM: f32 = 72.0 / 25.4;

/// A line of a template's output.
pub enum Line<'a> {
    Markdown,
    Open(Directive<'a>),
    Close,
    Leaf(Directive<'a>),
}

/// Each getter consumes its argument, so that [`Directive::finish`] can name those that nothing asked for.
pub struct Directive<'a> {
    pub name: &'a str,
    line: &'a str,
    arguments: Vec<(&'a str, &'a str)>,
}

impl<'a> Line<'a> {
    pub fn read(line: &'a str) -> Result<Line<'a>, String> {
        let line = line.trim();
        let Some(rest) = line.strip_prefix("::") else { return Ok(Line::Markdown) };
        Ok(match rest.strip_prefix(':').map(|rest| rest.trim_start_matches(':')) {
            Some("") => Line::Close,
            Some(rest) => Line::Open(Directive::read(rest, line)?),
            None => Line::Leaf(Directive::read(rest, line)?),
        })
    }
}

impl<'a> Directive<'a> {
    /// Reads `name key="value" key=word flag`; `line` is quoted in errors.
    pub fn read(text: &'a str, line: &'a str) -> Result<Directive<'a>, String> {
        let (name, mut rest) = split_word(text.trim());
        let mut directive = Directive { name, line, arguments: Vec::new() };
        while !rest.is_empty() {
            let (key, after) = rest.split_at(rest.find(['=', ' ', '\t']).unwrap_or(rest.len()));
            let (value, after) = match after.strip_prefix('=') {
                None => ("", after),
                Some(value) => match value.strip_prefix('"') {
                    Some(quoted) => quoted.split_once('"').ok_or_else(|| directive.error("a quote is not closed"))?,
                    None => split_word(value),
                },
            };
            directive.arguments.push((key, value));
            rest = after.trim_start();
        }
        Ok(directive)
    }

    pub fn error(&self, problem: &str) -> String {
        format!("{problem}, in `{}`", unescape(self.line))
    }

    fn take(&mut self, key: &str) -> Option<&'a str> {
        let index = self.arguments.iter().position(|(name, _)| *name == key)?;
        Some(self.arguments.remove(index).1)
    }

    pub fn flag(&mut self, key: &str) -> bool {
        self.take(key).is_some_and(|value| value != "false")
    }

    /// Empty if the argument is absent.
    pub fn text(&mut self, key: &str) -> String {
        self.take(key).map(unescape).unwrap_or_default()
    }

    /// An argument that may hold inline Markdown, with its values still escaped.
    pub fn markdown(&mut self, key: &str) -> &'a str {
        self.take(key).unwrap_or_default()
    }

    pub fn count(&mut self, key: &str, least: usize, most: usize) -> Result<Option<usize>, String> {
        let expected = format!("a whole number from {least} to {most}");
        self.parsed(key, &expected, |text| text.parse().ok().filter(|n| (least..=most).contains(n)))
    }

    pub fn number(&mut self, key: &str) -> Result<Option<f32>, String> {
        self.parsed(key, "a number above 0", positive)
    }

    pub fn numbers(&mut self, key: &str) -> Result<Vec<f32>, String> {
        let numbers = self.parsed(key, "numbers above 0", |text| text.split_whitespace().map(positive).collect())?;
        Ok(numbers.unwrap_or_default())
    }

    /// In points.
    pub fn length(&mut self, key: &str) -> Result<Option<f32>, String> {
        self.parsed(key, "a length such as 40mm or 12pt", length)
    }

    pub fn width(&mut self, key: &str) -> Result<Width, String> {
        let width =
            self.parsed(key, "a share such as 60% or a length such as 120mm", |text| match text.strip_suffix('%') {
                Some(percent) => positive(percent).map(|percent| Width::Share(percent.min(100.0) / 100.0)),
                None => length(text).map(Width::Exact),
            })?;
        Ok(width.unwrap_or(Width::Natural))
    }

    fn parsed<T>(&mut self, key: &str, expected: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>, String> {
        let Some(text) = self.take(key) else { return Ok(None) };
        parse(&unescape(text)).map(Some).ok_or_else(|| self.error(&format!("`{key}` must be {expected}")))
    }

    pub fn finish(self) -> Result<(), String> {
        match self.arguments.first() {
            Some((key, _)) => Err(self.error(&format!("`{}` takes no argument `{key}`", self.name))),
            None => Ok(()),
        }
    }
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_once([' ', '\t']).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

fn positive(text: &str) -> Option<f32> {
    text.parse().ok().filter(|n| (0.01..=10_000.0).contains(n))
}

fn length(text: &str) -> Option<f32> {
    let units = [("mm", POINTS_PER_MM), ("pt", 1.0), ("in", 72.0)];
    units.iter().find_map(|(unit, points)| Some(positive(text.strip_suffix(unit)?)? * points))
}
