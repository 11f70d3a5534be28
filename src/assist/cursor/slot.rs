//! Following a path of keys through the reader's description of what it accepts.

use crate::rules::Rules;
use crate::source::{Key, Read, Shape, fold, keys_of};

#[derive(Clone)]
pub struct Slot {
    /// All that may stand here, or in a list here.
    pub shapes: Vec<Shape>,
    /// The last key of a record that led here.
    pub key: Option<Key>,
    /// The name of that record's type.
    pub record: &'static str,
    /// The last key of a table whose keys are names.
    pub entry: String,
}

impl Slot {
    pub fn root(shape: Shape) -> Self {
        Self { shapes: vec![shape], key: None, record: "", entry: String::new() }
    }

    pub fn key_name(&self) -> &'static str {
        self.key.as_ref().map_or("", |key| key.name)
    }

    /// The record's key that is spelt so, with that record's name.
    pub fn find(&self, typed: &str) -> Option<(&'static str, Key)> {
        let typed = fold(typed);
        self.shapes.iter().find_map(|shape| {
            let Shape::Record { name, keys, .. } = shape else { return None };
            let key = keys_of(*keys).into_iter().find(|key| fold(key.name) == typed)?;
            Some((name.rsplit(':').next().unwrap_or_default(), key))
        })
    }

    pub fn under(&self, typed: &str) -> Self {
        if let Some((record, key)) = self.find(typed) {
            let shape = if (record, key.name) == ("Campaign", "house") { Rules::shape() } else { (key.shape)() };
            return Self { shapes: spread(shape), key: Some(key), record, entry: self.entry.clone() };
        }
        let value = self.shapes.iter().find_map(|shape| match shape {
            Shape::Map(_, value) | Shape::Catalog { thing: value, .. } => Some(value()),
            _ => None,
        });
        Self { shapes: value.map(spread).unwrap_or_default(), key: None, record: "", entry: typed.into() }
    }

    /// For a value that is no table, and so may stand for a record's short key.
    pub fn bare(self) -> Self {
        let short = self.shapes.iter().find_map(|shape| match shape {
            Shape::Record { short, .. } => *short,
            _ => None,
        });
        let Some(short) = short else { return self };
        let mut inner = self.under(short).bare();
        inner.shapes.extend(self.shapes.into_iter().filter(|shape| !matches!(shape, Shape::Record { .. })));
        inner
    }

    /// What the keys of this table are, if they are names.
    pub fn names_as_keys(&self) -> Option<Shape> {
        self.shapes.iter().find_map(|shape| match shape {
            Shape::Map(key, _) => Some(key()),
            Shape::Catalog { noun, .. } => Some(Shape::Name(noun)),
            _ => None,
        })
    }

    /// The kind of rule thing that a word here names. Some are plain text to the reader, and looked up in play.
    pub fn noun(&self, is_key: bool) -> Option<&'static str> {
        let shapes = if is_key { Vec::from_iter(self.names_as_keys()) } else { self.shapes.clone() };
        let declared =
            shapes.into_iter().find_map(|shape| if let Shape::Name(noun) = shape { Some(noun) } else { None });
        declared.or(match (self.record, self.key_name(), is_key) {
            ("EspionageEdict" | "EnemySpies", "mission", false) => Some("mission"),
            ("RelationsEntry", "act", false) => Some("act"),
            ("RouteEntry" | "TradeEdict", "type", false) => Some("kind of trade route"),
            ("FestivalEdict", "type", false) => Some("kind of festival"),
            ("TradeEdict", "route", true) => Some("way"),
            ("ManorEntry" | "ManorTurn", "leaders", true) => Some("role"),
            (_, "absent" | "deputy", false) | ("EventEntry", "target", false) => Some("role"),
            _ => None,
        })
    }

    pub fn is_story(&self) -> bool {
        ["story", "secret"].contains(&self.key_name())
    }
}

/// Its choices, with a list's items in place of the list.
pub fn spread(shape: Shape) -> Vec<Shape> {
    match shape {
        Shape::List(item) => spread(item()),
        Shape::Either(shapes) => shapes.into_iter().flat_map(spread).collect(),
        shape => vec![shape],
    }
}
