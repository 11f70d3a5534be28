//! A TOML tree in which every key and value knows its file and place, so that trees can be merged.

use std::sync::Arc;

use toml::de::{DeTable, DeValue};
use unicode_normalization::UnicodeNormalization;

use super::{Code, Diagnostic, FileId, Sources, Span, fold, syntax};

/// In a list or table at the top of a file, such as the turns or the hexes.
pub(super) const MOST_ENTRIES: usize = 10_000;
const MOST_INNER_ENTRIES: usize = 1000;
/// A name or a title may be repeated on every page.
const MOST_LETTERS: usize = 1000;
/// The keys whose text may be longer.
const PROSE: [&str; 2] = ["story", "secret"];

#[derive(Clone, Debug)]
pub struct Node {
    pub span: Span,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub enum Value {
    Text(Arc<str>),
    Integer(i64),
    /// As written, since `15.20` and `15.2` are different labels.
    Decimal(String),
    Boolean(bool),
    Date(String),
    List(Vec<Node>),
    Table(Vec<KeyValue>),
}

#[derive(Clone, Debug)]
pub struct KeyValue {
    pub key: Arc<str>,
    pub key_span: Span,
    pub node: Node,
}

impl KeyValue {
    /// Whether this is `key`, whatever its case or separators.
    pub fn is(&self, key: &str) -> bool {
        fn letters(text: &str) -> impl Iterator<Item = u8> {
            text.bytes().filter(u8::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase())
        }
        letters(&self.key).eq(letters(key)) && (*self.key == *key || fold(&self.key) == fold(key))
    }
}

impl Node {
    pub fn table(span: Span, entries: Vec<KeyValue>) -> Self {
        Self { span, value: Value::Table(entries) }
    }

    pub fn parse(sources: &Sources, file: FileId) -> Result<Self, Diagnostic> {
        let text = sources.text(file);
        let table = DeTable::parse(text).map_err(|error| syntax::explain(&error, text, file))?;
        Ok(Self::table(Span::new(file, 0..0), entries(table.into_inner(), file, 1)?))
    }

    /// A table's entries; nothing for any other value.
    pub fn entries(&self) -> &[KeyValue] {
        match &self.value {
            Value::Table(entries) => entries,
            _ => &[],
        }
    }

    /// A list's items; any other value is a list of one.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries().iter().find(|entry| entry.is(key)).map(|entry| &entry.node)
    }

    pub fn remove(&mut self, key: &str) -> Option<Node> {
        let Value::Table(entries) = &mut self.value else { return None };
        let position = entries.iter().position(|entry| entry.is(key))?;
        Some(entries.remove(position).node)
    }

    pub fn is_table(&self) -> bool {
        matches!(self.value, Value::Table(_))
    }

    /// Text, or a whole number where a name is meant.
    pub fn as_name(&self) -> Option<Arc<str>> {
        match &self.value {
            Value::Text(text) => Some(text.clone()),
            Value::Integer(number) => Some(number.to_string().into()),
            _ => None,
        }
    }

    /// How a message refers to this value.
    pub fn describe(&self) -> String {
        match &self.value {
            Value::Text(text) if text.len() <= 40 => format!("the text \"{text}\""),
            Value::Text(_) => "text".into(),
            Value::Integer(number) => format!("the number {number}"),
            Value::Decimal(number) => format!("the number {number}"),
            Value::Boolean(value) => format!("`{value}`"),
            Value::Date(_) => "a date".into(),
            Value::List(_) => "a list".into(),
            Value::Table(_) => "a table".into(),
        }
    }
}

/// One Unicode form and one line ending, however the file was saved.
fn tidy(text: &str) -> Arc<str> {
    if text.is_ascii() && !text.contains('\r') {
        return text.into();
    }
    text.replace("\r\n", "\n").nfc().collect::<String>().into()
}

pub(super) fn few_enough(count: usize, most: usize, span: Span) -> Result<(), Diagnostic> {
    let message = || format!("this has {count} entries, and the limit is {most}");
    if count <= most { Ok(()) } else { Err(Diagnostic::error(Code::BadValue, span, message())) }
}

fn short_enough(text: &str, span: Span) -> Result<(), Diagnostic> {
    if text.chars().nth(MOST_LETTERS).is_none() {
        return Ok(());
    }
    let message = format!("this text is over the limit of {MOST_LETTERS} characters");
    Err(Diagnostic::error(Code::BadValue, span, message).hint("only a `story` or a `secret` may be longer"))
}

fn entries(table: DeTable<'_>, file: FileId, depth: usize) -> Result<Vec<KeyValue>, Diagnostic> {
    let entry = |(key, value): (toml::Spanned<std::borrow::Cow<'_, str>>, _)| {
        let (key_span, key) = (Span::new(file, key.span()), tidy(key.get_ref()));
        let entry = KeyValue { key, key_span, node: node(value, file, depth)? };
        short_enough(&entry.key, key_span)?;
        for item in entry.node.items() {
            if let Value::Text(text) = &item.value {
                short_enough(text, item.span)
                    .or_else(|long| PROSE.iter().any(|key| entry.is(key)).then_some(()).ok_or(long))?;
            }
        }
        Ok(entry)
    };
    table.into_iter().map(entry).collect()
}

fn node(value: toml::Spanned<DeValue<'_>>, file: FileId, depth: usize) -> Result<Node, Diagnostic> {
    let span = Span::new(file, value.span());
    if depth > syntax::MOST_DEPTH {
        return Err(Diagnostic::error(Code::Syntax, span, syntax::too_deep()));
    }
    let most = if depth == 1 { MOST_ENTRIES } else { MOST_INNER_ENTRIES };
    let value = match value.into_inner() {
        DeValue::String(text) => Value::Text(tidy(&text)),
        DeValue::Integer(number) => Value::Integer(
            i64::from_str_radix(number.as_str(), number.radix())
                .map_err(|_| Diagnostic::error(Code::BadValue, span, "this number is far too large"))?,
        ),
        DeValue::Float(number) => Value::Decimal(number.as_str().to_owned()),
        DeValue::Boolean(value) => Value::Boolean(value),
        DeValue::Datetime(date) => Value::Date(date.to_string()),
        DeValue::Array(items) => {
            few_enough(items.len(), most, span)?;
            Value::List(items.into_iter().map(|item| node(item, file, depth + 1)).collect::<Result<_, _>>()?)
        }
        DeValue::Table(table) => {
            few_enough(table.len(), most, span)?;
            Value::Table(entries(table, file, depth + 1)?)
        }
    };
    Ok(Node { span, value })
}
