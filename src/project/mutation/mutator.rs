//! Changes to a TOML tree, guided by the reader's own shapes so that most of them reach the replay.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use toml::{Table, Value};

use crate::source::{Key, Names, Shape, keys_of};

const NUMBERS: [i64; 16] = [0, 0, 1, 1, -1, 2, 3, 4, 6, 12, 20, 100, 1000, 10_000_000, 10_000_000, -10_000_000];
const DECIMALS: [f64; 6] = [0.0, 1e-300, 0.001, -0.5, 1e7, f64::NAN];
#[rustfmt::skip]
pub const TEXTS: [&str; 32] = [
    "", " ", "skip", "pass", "fail", "fail badly", "vacant", "all", "100d1000!", "-100d1000+32767", "1d2!", "2d4/1000", "d%", "1/8",
    "A1", "F6", "A0", "Z255", "A1-F6", "E5-F6", "north", "ZZ999", "0000", "Kuthona 2147483647", "Abadius -2147483648", "#7a1f1f",
    "王", "e\u{301}", "İ", "{{ kingdom.treasury * 9 }}", "<b>|*[\n\n:::\n", "../..",
];

/// The values that campaigns give to each key.
#[derive(Default)]
pub struct Pool(BTreeMap<String, Vec<Value>>);

impl Pool {
    pub fn add(&mut self, value: &Value) {
        value.as_array().into_iter().flatten().for_each(|item| self.add(item));
        for (key, inner) in value.as_table().into_iter().flatten() {
            self.0.entry(key.clone()).or_default().push(inner.clone());
            self.add(inner);
        }
    }
}

pub struct Mutator<'a> {
    pub rng: &'a mut ChaCha8Rng,
    pub names: &'a HashMap<&'static str, Arc<Names>>,
    /// Of this campaign, and of all.
    pub pools: [&'a Pool; 2],
}

impl Mutator<'_> {
    /// Makes one change somewhere within `value`, which stands under `key`.
    pub fn mutate(&mut self, value: &mut Value, key: &Key, shape: &Shape) {
        match (&mut *value, shape) {
            _ if self.rng.random_ratio(1, 150) => *value = self.invent(key, &Shape::Any, 0),
            (_, Shape::Either(shapes)) => {
                let shape = shapes.choose(self.rng).unwrap();
                self.mutate(value, key, shape);
            }
            (Value::Array(items), Shape::List(item)) if !items.is_empty() => {
                let at = self.rng.random_range(0..items.len());
                match self.rng.random_range(0..16) {
                    0 => drop(items.remove(at)),
                    1 | 2 => items.insert(at, items[at].clone()),
                    3 => items.shuffle(self.rng),
                    4 => items.insert(at, self.invent(key, &item(), 0)),
                    _ => self.mutate(&mut items[at], key, &item()),
                }
            }
            (Value::Table(_), Shape::List(item)) if self.rng.random_ratio(5, 6) => self.mutate(value, key, &item()),
            (Value::Table(table), Shape::Record { keys, .. }) => self.mutate_record(table, &keys_of(*keys)),
            (Value::Table(table), Shape::Map(_, inner) | Shape::Catalog { thing: inner, .. }) if !table.is_empty() => {
                let name = table.keys().nth(self.rng.random_range(0..table.len())).unwrap().clone();
                match (self.rng.random_range(0..10), shape) {
                    (0, _) => drop(table.remove(&name)),
                    (1, Shape::Map(names, _)) => drop(table.insert(self.name(key, &names()), table[&name].clone())),
                    _ => self.mutate(&mut table[&name], key, &inner()),
                }
            }
            _ => *value = self.invent(key, shape, 0),
        }
    }

    pub fn mutate_record(&mut self, table: &mut Table, keys: &[Key]) {
        let present: Vec<&Key> = keys.iter().filter(|key| table.contains_key(key.name)).collect();
        let Some(other) = keys.choose(self.rng) else { return };
        // A long journal deserves more changes than a motto.
        let weight = |key: &&Key| table[key.name].as_array().map_or(1, |items| 1 + items.len().min(12));
        match (present.choose_weighted(self.rng, weight), self.rng.random_range(0..24)) {
            (Ok(key), 0) if !key.required => drop(table.remove(key.name)),
            (Ok(key), 1) => drop(table.insert(other.name.into(), table[key.name].clone())),
            (Ok(key), 10..) => self.mutate(&mut table[key.name], key, &(key.shape)()),
            _ => drop(table.insert(other.name.into(), self.invent(other, &(other.shape)(), 0))),
        }
    }

    fn invent(&mut self, key: &Key, shape: &Shape, depth: usize) -> Value {
        let is_whole = format!("{shape:?}") == format!("{:?}", (key.shape)());
        let pool = self.pools[usize::from(self.rng.random_ratio(1, 4))].0.get(key.name);
        let odds = if matches!(shape, Shape::Text) { 8 } else { 3 };
        if let Some(known) = pool.filter(|_| is_whole && self.rng.random_ratio(odds, 10)) {
            return known.choose(self.rng).unwrap().clone();
        }
        let count = if depth < 5 { self.rng.random_range(0..4) } else { 0 };
        match shape {
            Shape::Boolean => self.rng.random_bool(0.7).into(),
            Shape::Number if count < 2 => (*DECIMALS.choose(self.rng).unwrap()).into(),
            Shape::Integer | Shape::Number => {
                let number = *NUMBERS.choose(self.rng).unwrap();
                key.range.as_ref().map_or(number, |range| number.clamp(*range.start(), *range.end())).into()
            }
            Shape::Text if count == 0 => self.invent(key, &Shape::Integer, depth),
            Shape::Text | Shape::Word(_) | Shape::Name(_) => self.name(key, shape).into(),
            Shape::Any | Shape::Pattern(_) => {
                let shapes = [Shape::Boolean, Shape::Number, Shape::Text, Shape::List(|| Shape::Any)];
                let shape = shapes.choose(self.rng).unwrap();
                self.invent(key, shape, depth + 1)
            }
            Shape::Either(shapes) => {
                let shape = shapes.choose(self.rng).unwrap();
                self.invent(key, shape, depth)
            }
            Shape::List(item) => Value::Array((0..count).map(|_| self.invent(key, &item(), depth + 1)).collect()),
            Shape::Map(name, inner) => Value::Table(
                (0..count).map(|_| (self.name(key, &name()), self.invent(key, &inner(), depth + 1))).collect(),
            ),
            Shape::Catalog { noun, thing } => {
                let entry = (self.name(key, &Shape::Name(noun)), self.invent(key, &thing(), depth + 1));
                Value::Table(Table::from_iter([entry]))
            }
            Shape::Record { keys, short, .. } => {
                let keys = keys_of(*keys);
                let needed = keys.iter().filter(|key| key.required || Some(key.name) == *short);
                let chosen: Vec<&Key> = needed.chain(keys.sample(self.rng, count)).collect();
                let entry = |key: &Key| (key.name.to_owned(), self.invent(key, &(key.shape)(), depth + 1));
                Value::Table(chosen.into_iter().map(entry).collect())
            }
        }
    }

    /// A word of the rules, a name from the campaign, or an odd text.
    fn name(&mut self, key: &Key, shape: &Shape) -> String {
        let own = [key.name, key.name, "name", "hex", "in"].choose(self.rng).and_then(|key| self.pools[0].0.get(*key));
        let name = match shape {
            Shape::Word(words) => words.choose(self.rng).map(|spellings| spellings[0]),
            Shape::Name(noun) => self.names.get(noun).and_then(|all| all.names().choose(self.rng)).map(String::as_str),
            _ => own.filter(|_| self.rng.random_bool(0.7)).and_then(|values| values.choose(self.rng)?.as_str()),
        };
        name.unwrap_or_else(|| TEXTS.choose(self.rng).unwrap()).to_owned()
    }
}
