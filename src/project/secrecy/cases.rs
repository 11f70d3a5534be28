//! The worlds and cases of `tests/secrecy`, and the campaigns that are made of them.
//!
//! Until [`campaign`] puts it in the file's form, a campaign is a table by month: `0` is the opening position.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use toml::{Table, Value};

use crate::source::Code;

/// The turns of every campaign.
pub const MONTHS: usize = 3;

/// Places that have room for many cases at once.
const ROOMY: [&str; 2] = ["Stagfall", "Oakhold"];

#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub worlds: Vec<String>,
    pub secret: Table,
    pub twin: Table,
    pub both: Table,
    subjects: OnceLock<BTreeSet<String>>,
}

fn read(name: &str) -> Table {
    std::fs::read_to_string(format!("{}/tests/secrecy/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap().parse().unwrap()
}

fn part(table: &mut Table, key: &str) -> Table {
    table.remove(key).map(|part| part.try_into().unwrap()).unwrap_or_default()
}

pub fn worlds() -> BTreeMap<String, Table> {
    let mut file = read("worlds.toml");
    let parts = part(&mut file, "parts");
    let world = |(name, names): (String, Value)| {
        let mut world = Table::new();
        for name in names.as_array().unwrap() {
            merge(&mut world, parts[name.as_str().unwrap()].as_table().unwrap().clone());
        }
        (name, world)
    };
    part(&mut file, "worlds").into_iter().map(world).collect()
}

/// Each case as it is written, and then, if it happens in the first turn, with that turn hidden in place of its entries.
pub fn all() -> Vec<Case> {
    let everywhere: Vec<String> = worlds().into_keys().collect();
    let case = |(name, case): (String, Value)| {
        let mut case: Table = case.try_into().unwrap();
        let worlds = case.remove("in").map_or_else(|| everywhere.clone(), |worlds| worlds.try_into().unwrap());
        let [secret, twin, both] = ["secret", "twin", "both"].map(|key| part(&mut case, key));
        assert!(case.is_empty(), "{name} has the unknown keys {case:?}");
        Case { name, worlds, secret, twin, both, subjects: OnceLock::new() }
    };
    let mut cases: Vec<Case> = read("cases.toml").into_iter().map(case).collect();
    cases.extend(cases.iter().filter_map(Case::in_hidden_turn).collect::<Vec<_>>());
    cases
}

impl Case {
    fn in_hidden_turn(&self) -> Option<Self> {
        let (mut secret, mut twin, mut both) = (self.secret.clone(), self.twin.clone(), self.both.clone());
        if !secret.contains_key("1") || both.get("1").is_some_and(|turn| turn.get("hidden").is_some()) {
            return None;
        }
        for turn in [&mut secret, &mut twin].into_iter().filter_map(|side| side.get_mut("1")) {
            each_table(turn, &mut |entry| drop(entry.remove("hidden")));
        }
        merge(&mut both, toml::toml! { 1.hidden = true });
        Some(Self { name: format!("{}, in a hidden turn", self.name), secret, twin, both, ..self.clone() })
    }

    /// The names, and the single entries, that another case in the same campaign must leave alone.
    fn find_subjects(&self) -> BTreeSet<String> {
        let mut subjects = BTreeSet::new();
        for (month, entries) in [&self.secret, &self.twin, &self.both].into_iter().flatten() {
            let is_single = |(key, value): &(&String, &Value)| match key.as_str() {
                "hidden" | "income_roll" => false,
                "events" => true,
                _ => !value.is_array(),
            };
            let single = entries.as_table().unwrap().iter().filter(is_single);
            subjects.extend(single.map(|(key, _)| format!("{month}.{key}")));
            let text = entries.to_string();
            let words = text.split(|letter: char| !letter.is_alphanumeric());
            subjects.extend(words.filter(|word| word.starts_with(char::is_uppercase)).map(str::to_owned));
        }
        subjects.retain(|name| !ROOMY.contains(&name.as_str()));
        subjects
    }

    fn hides_its_turn(&self) -> bool {
        self.both.get("1").and_then(|turn| turn.get("hidden")) == Some(&true.into())
    }

    /// Whether the two can be tried in one pair of campaigns.
    pub fn goes_with(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|case| case.subjects.get_or_init(|| case.find_subjects()));
        self.hides_its_turn() == other.hides_its_turn() && ours.is_disjoint(theirs)
    }

    /// With its choices made, and a story for whatever is hidden.
    pub fn varied(&self, rng: &mut ChaCha8Rng) -> Self {
        let [secret, twin] = [(&self.secret, "a secret"), (&self.twin, "another secret")].map(|(own, story)| {
            let mut own = with_choices(own, rng);
            let months = own.iter_mut().filter_map(|(_, month)| month.as_table_mut());
            for (_, entries) in months.flatten().filter(|(key, _)| *key != "house") {
                each_table(entries, &mut |entry| {
                    if entry.contains_key("hidden") {
                        entry.extend([("story".into(), story.into()), ("allow".into(), waivable())]);
                    }
                });
            }
            own
        });
        Self { secret, twin, both: with_choices(&self.both, rng), ..self.clone() }
    }
}

/// The campaign with the secrets, and its twin before the totals are evened out.
pub fn pair(world: &Table, cases: &[Case]) -> [Table; 2] {
    let mut shared = world.clone();
    cases.iter().for_each(|case| merge(&mut shared, case.both.clone()));
    let mut pair = [shared.clone(), shared];
    for case in cases {
        merge(&mut pair[0], case.secret.clone());
        merge(&mut pair[1], case.twin.clone());
    }
    pair
}

pub fn with_choices(table: &Table, rng: &mut ChaCha8Rng) -> Table {
    table.iter().map(|(key, value)| (key.clone(), choose(value.clone(), rng))).collect()
}

/// The cases are about secrets and not about legality. A waiver for the whole campaign would change the turn sheet.
fn waivable() -> Value {
    Code::ALL.iter().filter(|code| code.is_waivable()).map(|code| code.word()).collect::<Vec<_>>().into()
}

/// As a campaign file has it.
pub fn campaign(months: &Table) -> Table {
    let month = |number: usize| months[&number.to_string()].as_table().unwrap().clone();
    let turn = |number| month(number).into_iter().chain([("allow".into(), waivable())]).collect::<Table>();
    month(0).into_iter().chain([("turn".into(), (1..=MONTHS).map(turn).collect::<Vec<_>>().into())]).collect()
}

/// Replaces each text like "Inn | Shop" by one of its choices.
fn choose(value: Value, rng: &mut ChaCha8Rng) -> Value {
    match value {
        Value::String(text) if text.contains(" | ") => {
            let choice = *text.split(" | ").collect::<Vec<_>>().choose(rng).unwrap();
            choice.parse().map_or_else(|_| choice.into(), Value::Integer)
        }
        Value::Array(items) => Value::Array(items.into_iter().map(|item| choose(item, rng)).collect()),
        Value::Table(table) => Value::Table(with_choices(&table, rng)),
        other => other,
    }
}

fn each_table(value: &mut Value, visit: &mut impl FnMut(&mut Table)) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| each_table(item, visit)),
        Value::Table(table) => {
            table.iter_mut().for_each(|(_, inner)| each_table(inner, visit));
            visit(table);
        }
        _ => {}
    }
}

/// Tables merge by key and lists by `name`; anything else replaces what was there.
pub fn merge(into: &mut Table, more: Table) {
    for (key, value) in more {
        match into.get_mut(&key) {
            Some(old) => merge_value(old, value),
            None => drop(into.insert(key, value)),
        }
    }
}

fn merge_value(old: &mut Value, new: Value) {
    match (old, new) {
        (Value::Table(old), Value::Table(new)) => merge(old, new),
        (Value::Array(old), Value::Array(new)) => {
            // New entries go first, so that a secret shifts the position of all that is known.
            let mut added = Vec::new();
            for item in new {
                match old.iter_mut().find(|other| item.get("name").is_some() && other.get("name") == item.get("name")) {
                    Some(other) => merge_value(other, item),
                    None => added.push(item),
                }
            }
            old.splice(..0, added);
        }
        (old, new) => *old = new,
    }
}
