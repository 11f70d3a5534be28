//! A new kind of entry that takes `hidden`, or a new place for one, needs a case.

use std::collections::BTreeSet;

use toml::Value;

use super::cases;
use crate::campaign::Campaign;
use crate::source::{Key, Read, Shape, keys_of};

/// A record's name and one of its keys, such as "Gain.buildings".
type Places = BTreeSet<String>;

fn place(record: &str, key: &Key) -> String {
    format!("{}.{}", record.rsplit("::").next().unwrap(), key.name)
}

/// Every key under `shape` whose entries take `hidden`.
fn offered(shape: Shape, at: &str, seen: &mut BTreeSet<&str>, found: &mut Places) {
    match shape {
        Shape::List(inner) | Shape::Map(_, inner) => offered(inner(), at, seen, found),
        Shape::Either(shapes) => shapes.into_iter().for_each(|shape| offered(shape, at, seen, found)),
        Shape::Record { name, keys, .. } => {
            let keys = keys_of(keys);
            found.extend(keys.iter().any(|key| key.name == "hidden").then(|| at.to_owned()));
            if seen.insert(name) {
                keys.iter().for_each(|key| offered((key.shape)(), &place(name, key), seen, found));
            }
        }
        _ => {}
    }
}

/// Every key under which `value` has a hidden entry.
fn used(shape: Shape, value: &Value, at: &str, found: &mut Places) {
    match (shape, value) {
        (Shape::List(inner), Value::Array(items)) => items.iter().for_each(|item| used(inner(), item, at, found)),
        (Shape::List(inner), _) => used(inner(), value, at, found),
        (Shape::Map(_, inner), Value::Table(table)) => table.values().for_each(|item| used(inner(), item, at, found)),
        (Shape::Either(shapes), _) => shapes.into_iter().for_each(|shape| used(shape, value, at, found)),
        (Shape::Record { name, keys, .. }, Value::Table(table)) => {
            found.extend(table.contains_key("hidden").then(|| at.to_owned()));
            for key in keys_of(keys) {
                table.get(key.name).into_iter().for_each(|inner| used((key.shape)(), inner, &place(name, &key), found));
            }
        }
        _ => {}
    }
}

#[test]
fn every_entry_that_takes_hidden_is_hidden_in_some_case() {
    let (mut all, mut covered) = (Places::new(), Places::new());
    offered(Campaign::shape(), "", &mut BTreeSet::new(), &mut all);
    for case in cases::all() {
        for (month, entries) in case.secret.into_iter().chain(case.both) {
            let entries = if month == "0" { entries } else { toml::toml! { turn = entries }.into() };
            used(Campaign::shape(), &entries, "", &mut covered);
        }
    }
    assert!(all.contains("Turn.build") && all.contains("Combatant.learns"), "{all:?}");
    let missing: Vec<&String> = all.difference(&covered).collect();
    assert!(missing.is_empty(), "tests/secrecy/cases.toml hides nothing under {missing:?}");
}
