//! Entries of a campaign file, as tables that leave out what goes without saying.

use std::sync::Arc;

use toml::{Table, Value};

/// A value that a key can have.
pub trait Written {
    /// None only for an `Option` that is.
    fn written(self) -> Option<Value>;

    /// None also for 0, `false` and an empty list or table, unless `Some` insists on it.
    fn unless_empty(self) -> Option<Value>
    where
        Self: Sized,
    {
        self.written().filter(|value| match value {
            Value::Array(items) => !items.is_empty(),
            Value::Table(table) => !table.is_empty(),
            other => !matches!(other, Value::Integer(0) | Value::Boolean(false)),
        })
    }
}

macro_rules! as_they_are {
    ($($type:ty),*) => {$(
        impl Written for $type {
            fn written(self) -> Option<Value> {
                Some(self.into())
            }
        }
    )*};
}

as_they_are!(i64, bool, &str, String, Table, Value);

impl Written for &Arc<str> {
    fn written(self) -> Option<Value> {
        (**self).written()
    }
}

impl<T: Written> Written for Option<T> {
    fn written(self) -> Option<Value> {
        self?.written()
    }

    fn unless_empty(self) -> Option<Value> {
        self.written()
    }
}

/// A table of the keys that have something to say, in this order.
macro_rules! entry {
    ($($key:literal => $value:expr),* $(,)?) => {{
        let mut table = toml::Table::new();
        $(table.extend($crate::kingdom::position::entry::Written::unless_empty($value).map(|it| ($key.into(), it)));)*
        table
    }};
}
pub(super) use entry;

pub fn all<T: Written>(items: impl IntoIterator<Item = T>) -> Value {
    Value::Array(items.into_iter().filter_map(Written::written).collect())
}

/// A list, or its only item by itself.
pub fn one_or_all<T: Written>(items: impl IntoIterator<Item = T>) -> Value {
    match all(items) {
        Value::Array(mut items) if items.len() == 1 => items.remove(0),
        items => items,
    }
}

pub fn joined(tables: impl IntoIterator<Item = Table>) -> Table {
    tables.into_iter().flatten().collect()
}
