//! A campaign's tree as text that is easy to read: a heading for each large thing, and a line for each small one.

use toml::{Table, Value};

use crate::source::{self, KeyValue, Node};

/// A longer list has a line for each item.
const LINE_WIDTH: usize = 110;

/// What is said above the first heading of each kind.
const REMARKS: [(&str, &str); 7] = [
    ("hexes", "The land that is known."),
    ("army", "The kingdom's own armies."),
    (
        "realm",
        "A realm's size and figures are for spies to find out. A figure here is the least that explains an agreement.",
    ),
    ("event", "Events that are still going on."),
    ("modifier", "Bonuses and penalties that last. One without a `why` stands for all that the GM has not explained."),
    ("carried", "What last month left for the next."),
    ("house", "The house rules."),
];

/// `next_turn` is the number of the turn that would follow.
pub fn write(campaign: &Table, next_turn: i64) -> String {
    let mut text = format!(
        "# The players' copy: the kingdom as they know it before turn {next_turn}.\n\
         # `domesday show` gives its figures, and `domesday options --next` what the council can do.\n\n"
    );
    section(&mut text, &[], campaign);
    text + "\n# To try a plan, add a [[turn]] below, and run `domesday check`.\n"
}

fn has_heading(path: &[&str], parent: &Table, value: &Value) -> bool {
    let is_entries = value.as_array().is_some_and(|items| !items.is_empty() && items.iter().all(Value::is_table));
    match path {
        ["calendar"] => false,
        [_] => value.is_table() || is_entries,
        ["manor", "village" | "event" | "modifier"] => true,
        ["manor", _] | ["house", _] => value.is_table(),
        // All or none, since the order of things matters.
        ["house", ..] => {
            value.is_table() && parent.values().any(|it| it.is_table() && it.to_string().len() > LINE_WIDTH - 30)
        }
        _ => false,
    }
}

fn section(text: &mut String, path: &[&str], table: &Table) {
    let inner = |key| [path, &[key]].concat();
    let (large, small): (Vec<_>, Vec<_>) =
        table.iter().partition(|(key, value)| has_heading(&inner(key.as_str()), table, value));
    small.into_iter().for_each(|(key, value)| line(text, key, value));
    for (key, value) in large {
        let path = inner(key.as_str());
        let name = path.iter().map(|key| bare(key)).collect::<Vec<_>>().join(".");
        let mut gap = REMARKS.iter().find(|(key, _)| *key == name).map_or("\n".into(), |(_, it)| format!("\n# {it}\n"));
        let (heading, tables) = match value {
            Value::Array(items) => (format!("[[{name}]]\n"), &items[..]),
            table => (format!("[{name}]\n"), std::slice::from_ref(table)),
        };
        for table in tables.iter().filter_map(Value::as_table) {
            let is_below = |(key, it): (&String, _)| has_heading(&[&path[..], &[key.as_str()]].concat(), table, it);
            // A table of nothing but headings needs none of its own.
            if value.is_array() || table.is_empty() || path.len() == 1 || !table.iter().all(is_below) {
                text.extend([std::mem::replace(&mut gap, "\n".into()), heading.clone()]);
            }
            section(text, &path, table);
        }
    }
}

fn line(text: &mut String, key: &str, value: &Value) {
    let whole = format!("{} = {value}\n", bare(key));
    match value.as_array().filter(|_| whole.len() > LINE_WIDTH) {
        Some(items) => {
            let items: String = items.iter().map(|item| format!("  {item},\n")).collect();
            text.push_str(&format!("{} = [\n{items}]\n", bare(key)));
        }
        None => text.push_str(&whole),
    }
}

/// In quotes only where it needs them.
fn bare(key: &str) -> String {
    Table::from_iter([(key.to_owned(), Value::from(0))]).to_string().trim_end_matches(" = 0\n").to_owned()
}

pub fn table_of(entries: &[KeyValue]) -> Table {
    entries.iter().map(|entry| (entry.key.to_string(), value_of(&entry.node))).collect()
}

fn value_of(node: &Node) -> Value {
    match &node.value {
        source::Value::Text(text) => (**text).into(),
        source::Value::Integer(number) => (*number).into(),
        source::Value::Decimal(text) | source::Value::Date(text) => {
            text.parse().unwrap_or_else(|_| text.clone().into())
        }
        source::Value::Boolean(value) => (*value).into(),
        source::Value::List(items) => Value::Array(items.iter().map(value_of).collect()),
        source::Value::Table(entries) => table_of(entries).into(),
    }
}
