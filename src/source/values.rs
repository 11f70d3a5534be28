//! How plain values, lists and maps are read.

use std::ops::Deref;
use std::sync::Arc;

use indexmap::IndexMap;

use super::node::{MOST_ENTRIES, few_enough};
use super::{Code, Diagnostic, Fields, Flat, Key, Node, Read, Reader, Shape, Span, Value};

/// Far above any real figure, and low enough that products of two cannot overflow.
const LARGEST_NUMBER: i64 = 10_000_000;

/// A value and the place where it was written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

pub type Text = Spanned<Arc<str>>;

impl Text {
    /// A name that no file gave, such as one that a command asks about.
    pub fn unplaced(name: impl Into<Arc<str>>) -> Self {
        Self { value: name.into(), span: Span::default() }
    }
}

impl<T> Deref for Spanned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: std::fmt::Display> std::fmt::Display for Spanned<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.value.fmt(f)
    }
}

impl<T: Read> Read for Spanned<T> {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        T::read(node, reader).map(|value| Self { value, span: node.span })
    }

    fn shape() -> Shape {
        T::shape()
    }
}

/// A value that leaves a placeholder when it is bad, so that its later uses can stay silent.
#[derive(Clone, Copy, Debug)]
pub struct Lenient<T>(pub Option<T>);

impl<T: Read> Read for Lenient<T> {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        Some(Self(T::read(node, reader)))
    }

    fn shape() -> Shape {
        T::shape()
    }
}

/// A value that remembers how many parts of it were left out as unreadable.
#[derive(Clone, Debug, Default)]
pub struct Vetted<T> {
    pub value: T,
    pub flaws: usize,
}

impl<T: Flat> Flat for Vetted<T> {
    fn take(fields: &mut Fields<'_>, reader: &mut Reader) -> Option<Self> {
        let before = reader.diagnostics.len();
        let value = T::take(fields, reader)?;
        Some(Self { value, flaws: reader.flaws_since(before) })
    }

    fn keys(keys: &mut Vec<Key>) {
        T::keys(keys);
    }
}

impl<T> Deref for Vetted<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Read> Read for Vetted<T> {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let before = reader.diagnostics.len();
        let value = T::read(node, reader)?;
        Some(Self { value, flaws: reader.flaws_since(before) })
    }

    fn shape() -> Shape {
        T::shape()
    }
}

impl Read for bool {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        match node.value {
            Value::Boolean(value) => Some(value),
            _ => reader.expected(node, "true or false", "true"),
        }
    }

    fn shape() -> Shape {
        Shape::Boolean
    }
}

impl Read for i64 {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        match node.value {
            Value::Integer(number) if (-LARGEST_NUMBER..=LARGEST_NUMBER).contains(&number) => Some(number),
            Value::Integer(_) => {
                reader.bad(node.span, "this number is too large", "the limit is 10,000,000 either way")
            }
            _ => reader.expected(node, "a whole number", "3"),
        }
    }

    fn shape() -> Shape {
        Shape::Integer
    }
}

impl Read for f64 {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        match &node.value {
            Value::Decimal(text) => match text.parse::<f64>() {
                Ok(number) if number.abs() <= LARGEST_NUMBER as f64 => Some(number),
                _ => reader.expected(node, "an ordinary number", "2.5"),
            },
            _ => i64::read(node, reader).map(|number| number as f64),
        }
    }

    fn shape() -> Shape {
        Shape::Number
    }
}

impl Read for Arc<str> {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        node.as_name().or_else(|| reader.expected(node, "text", "\"this\""))
    }

    fn shape() -> Shape {
        Shape::Text
    }
}

impl Read for String {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        Arc::<str>::read(node, reader).map(|text| text.to_string())
    }

    fn shape() -> Shape {
        Shape::Text
    }
}

impl Read for Node {
    fn read(node: &Node, _: &mut Reader) -> Option<Self> {
        Some(node.clone())
    }

    fn shape() -> Shape {
        Shape::Any
    }
}

impl<T: Read> Read for Option<T> {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        T::read(node, reader).map(Some)
    }

    fn shape() -> Shape {
        T::shape()
    }
}

impl<T: Read> Read for Vec<T> {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        few_enough(node.items().len(), MOST_ENTRIES, node.span).map_err(|problem| reader.report(problem)).ok()?;
        Some(
            node.items()
                .iter()
                .filter_map(|item| if reader.is_swamped() { None } else { T::read(item, reader) })
                .collect(),
        )
    }

    fn shape() -> Shape {
        Shape::List(T::shape)
    }
}

/// A table whose keys are names. Each value keeps the place of its key.
impl<K: Read + std::hash::Hash + Eq, V: Read> Read for IndexMap<K, Spanned<V>> {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let Value::Table(entries) = &node.value else { return reader.expected(node, "a table", "{ name = … }") };
        few_enough(entries.len(), MOST_ENTRIES, node.span).map_err(|problem| reader.report(problem)).ok()?;
        let mut map = Self::new();
        for entry in entries {
            if reader.is_swamped() {
                break;
            }
            let key = K::read(&Node { span: entry.key_span, value: Value::Text(entry.key.clone()) }, reader);
            let (Some(key), Some(value)) = (key, V::read(&entry.node, reader)) else { continue };
            if let Some(first) = map.insert(key, Spanned { value, span: entry.key_span }) {
                let twice =
                    Diagnostic::error(Code::BadValue, entry.key_span, format!("`{}` is given twice", entry.key));
                reader.report(twice.see(first.span, "first given here").hint("keep one of the two"));
            }
        }
        Some(map)
    }

    fn shape() -> Shape {
        Shape::Map(K::shape, V::shape)
    }
}

/// The place of the table itself.
impl Flat for Span {
    fn take(fields: &mut Fields<'_>, _: &mut Reader) -> Option<Self> {
        Some(fields.span)
    }

    fn keys(_: &mut Vec<Key>) {}
}
