//! The manual's pages of `[house]` keys, made from the reader's own description of a rule set.

use std::fmt::Write;
use std::fs;

use indexmap::IndexMap;

use super::HOUSE_FLAGS;
use crate::rules::war::Moment;
use crate::rules::{About, Figures, Rules, Slots};
use crate::source::{Flat, Key, Read, Shape, capital, keys_of, list};

/// Each page's file and title, with the keys of `[house]` that lead to it.
const SUBJECTS: [(&str, &str, &str); 10] = [
    (
        "month",
        "the kingdom and its month",
        "name unrest_floor base per_hex per_district per_lot alignments limits phases moves upkeep milestones advice",
    ),
    ("council", "the council and its edicts", "roles leadership ranks fame edicts"),
    ("land", "land", "hexes terrain features"),
    ("buildings", "buildings", "buildings construction"),
    ("settlements", "settlements", "settlements attributes attribute_tables"),
    ("money", "money and magic items", "round_taxes consumption_floor money roll_items slot_economy item_tables"),
    ("events", "events", "events event_phase event_tables"),
    ("war", "armies and battles", "war"),
    ("special-edicts", "special edicts and foreign realms", "special_edicts independence"),
    ("manors", "villages and manors", "manors"),
];
const INDEX: &str = "house-keys.md";
const GENERATED: &str =
    "<!-- Made from the comments in src/rules by `INSTA_UPDATE=always cargo test --lib house_keys`. -->";
/// Fewer keys are printed again, to spare the reader a link.
const LEAST_SHARED: usize = 8;

/// One kind of table, under the first heading that leads to it.
struct Table {
    page: String,
    title: String,
    keys: Vec<Key>,
    short: Option<&'static str>,
}

impl Table {
    fn link(&self, from: &str, words: &str) -> String {
        let anchor = self.title.to_lowercase().replace(' ', "-");
        let anchor = anchor.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "");
        format!("[{words}]({}#{anchor})", if from == self.page { "" } else { &self.page })
    }
}

/// By the names of their types.
struct Tables(IndexMap<&'static str, Table>);

impl Tables {
    fn gather(&mut self, page: &str, path: &str, shape: Shape, is_list: bool) {
        match shape {
            Shape::List(item) => self.gather(page, path, item(), true),
            Shape::Map(_, value) | Shape::Catalog { thing: value, .. } => {
                self.gather(page, &format!("{path}.NAME"), value(), false);
            }
            Shape::Either(shapes) => shapes.into_iter().for_each(|one| self.gather(page, path, one, is_list)),
            Shape::Record { name, short, keys } if !self.0.contains_key(name) => {
                let title = if is_list { format!("`[[{path}]]`") } else { format!("`[{path}]`") };
                self.0.insert(name, Table { page: page.to_owned(), title, keys: keys_of(keys), short });
                for key in keys_of(keys) {
                    self.gather(page, &format!("{path}.{}", key.name), (key.shape)(), false);
                }
            }
            _ => {}
        }
    }

    fn value(&self, page: &str, shape: Shape) -> String {
        match shape {
            Shape::Boolean => "true or false".into(),
            Shape::Integer => "number".into(),
            Shape::Number => "number or decimal".into(),
            Shape::Text | Shape::Pattern(_) => "text".into(),
            Shape::Any => "anything".into(),
            Shape::Word(words) if words[0][0] == "economy" && words.len() > LEAST_SHARED => {
                self.0["Figures"].link(page, "figure")
            }
            Shape::Word(words) => list(words.iter().map(|spellings| format!("`\"{}\"`", spellings[0])), "or"),
            Shape::Name(noun) => noun.into(),
            Shape::List(item) => format!("list: {}", self.value(page, item())),
            Shape::Map(key, value) => format!("by {}: {}", self.name(page, key()), self.value(page, value())),
            Shape::Catalog { thing, .. } => format!("by name: {}", self.value(page, thing())),
            Shape::Either(shapes) if matches!(shapes[..], [Shape::Integer, Shape::Pattern(_)]) => "amount".into(),
            Shape::Either(shapes) if matches!(shapes[..], [Shape::Word(_), Shape::Word(_), Shape::Text]) => {
                format!("[tag]({INDEX}#tags)")
            }
            Shape::Either(shapes) => {
                shapes.into_iter().map(|one| self.value(page, one)).collect::<Vec<_>>().join("; or ")
            }
            Shape::Record { name, .. } => self.0[name].link(page, if name == "Figures" { "figures" } else { "table" }),
        }
    }

    fn name(&self, page: &str, key: Shape) -> String {
        if matches!(key, Shape::Text) { "name".into() } else { self.value(page, key) }
    }

    fn rows<'k>(&self, page: &str, keys: impl IntoIterator<Item = &'k Key>) -> String {
        let inline_table = regex_lite::Regex::new(r"\[?\{ .* \}\]?").unwrap();
        let mut rows = String::new();
        for key in keys {
            let help = key.help.trim().replace('|', "\\|");
            assert!(!help.is_empty(), "the key `{}` of {page} has no doc comment", key.name);
            let help = if help.contains('`') { help } else { inline_table.replace(&help, "`$0`").into_owned() };
            let range = key.range.as_ref().map(|range| format!(", {} to {}", range.start(), range.end()));
            let value = self.value(page, (key.shape)()) + &range.unwrap_or_default();
            let need = if key.required { " Required." } else { "" };
            writeln!(rows, "| `{}` | {value} | {help}{need} |", key.name).unwrap();
        }
        if rows.is_empty() { rows } else { format!("\n| Key | Value | Meaning |\n|---|---|---|\n{rows}") }
    }

    fn section(&self, table: &Table) -> String {
        let is_same = |one: &Key, other: &Key| (one.name, one.help) == (other.name, other.help);
        let is_shared = |other: &&Table| {
            other.keys.len() < table.keys.len() && (other.keys.len() >= LEAST_SHARED || other.page == INDEX)
        };
        let mut others: Vec<&Table> = self.0.values().filter(is_shared).collect();
        others.sort_by_key(|other| std::cmp::Reverse(other.keys.len()));
        let (mut own, mut shared): (Vec<&Key>, _) = (table.keys.iter().collect(), Vec::new());
        for other in others {
            if other.keys.iter().all(|key| own.iter().any(|it| is_same(it, key))) {
                own.retain(|it| !other.keys.iter().any(|key| is_same(it, key)));
                let words = if other.page == INDEX {
                    other.title.to_lowercase()
                } else {
                    format!("the keys of {}", other.title)
                };
                shared.push(other.link(&table.page, &words));
            }
        }
        let mut text = format!("\n## {}\n{}", table.title, self.rows(&table.page, own.iter().copied()));
        let also = if own.is_empty() { "" } else { " also" };
        let shared = (!shared.is_empty()).then(|| format!("It{also} takes {}.", list(shared, "and")));
        let short = table.short.map(|key| format!("A value by itself stands for its `{key}`."));
        let remarks: Vec<String> = shared.into_iter().chain(short).collect();
        text.extend((!remarks.is_empty()).then(|| format!("\n{}\n", remarks.join(" "))));
        text
    }

    fn sections(&self, page: &str) -> String {
        self.0.values().filter(|table| table.page == page).map(|table| self.section(table)).collect()
    }
}

fn pages() -> Vec<(String, String)> {
    let common = |title: &str, keys: fn(&mut Vec<Key>)| Table {
        page: INDEX.into(),
        title: title.into(),
        keys: keys_of(keys),
        short: None,
    };
    let mut tables = Tables(IndexMap::from([
        ("About", common("Other names and a description", About::keys)),
        ("Figures", common("Figures", Figures::keys)),
    ]));
    let Shape::Record { name, keys, .. } = Slots::shape() else { unreachable!() };
    tables.0.insert(name, common("By class of item", keys));

    let mut top: IndexMap<&str, Key> = keys_of(Rules::keys).into_iter().map(|key| (key.name, key)).collect();
    let subjects = SUBJECTS.map(|(file, title, names)| {
        let keys: Vec<Key> = names.split(' ').map(|name| top.shift_remove(name).expect(name)).collect();
        let page = format!("house-{file}.md");
        keys.iter().for_each(|key| tables.gather(&page, &format!("house.{}", key.name), (key.shape)(), false));
        (page, title, keys)
    });
    assert!(top.is_empty(), "no page of SUBJECTS has {:?}", top.keys());

    let mut index = format!("{GENERATED}\n{}\n| Subject | Keys of `[house]` |\n|---|---|\n", include_str!("manual.md"));
    let mut pages = Vec::new();
    for (page, title, keys) in subjects {
        let names: Vec<String> = keys.iter().map(|key| format!("`{}`", key.name)).collect();
        writeln!(index, "| [{}]({page}) | {} |", capital(title), names.join(", ")).unwrap();
        let (rows, sections) = (tables.rows(&page, &keys), tables.sections(&page));
        let lead = format!("These stand under `[house]`. [Every house key]({INDEX}) says how to read the tables.");
        pages.push((page, format!("{GENERATED}\n# House keys: {title}\n\n{lead}\n{rows}{sections}")));
    }
    index += "\n## In any table\n\n| Key | Meaning |\n|---|---|\n";
    HOUSE_FLAGS.iter().for_each(|(flag, help)| writeln!(index, "| `{flag} = true` | {help} |").unwrap());
    index += &tables.sections(INDEX);
    index += "\n## Tags\n\nA tag is something that is true of an army: a word of its `soldiers`, `\"good\"` or `\"evil\"`, a word that it `is`, a\n\
              thing that it `can`, or `\"chosen\"` for what it names in brackets. Or it is a moment of the battle:\n";
    writeln!(index, "{}.", tables.value(INDEX, Moment::shape())).unwrap();
    pages.push((INDEX.into(), index));
    pages
}

#[test]
fn the_manual_describes_all_house_keys() {
    for (name, text) in pages() {
        let path = format!("{}/book/src/{name}", env!("CARGO_MANIFEST_DIR"));
        if std::env::var("INSTA_UPDATE").is_ok_and(|when| when == "always") {
            fs::write(&path, &text).unwrap();
        }
        let is_current = fs::read_to_string(path).is_ok_and(|page| page.lines().eq(text.lines()));
        assert!(is_current, "{name} is out of date: run `INSTA_UPDATE=always cargo test --lib house_keys`");
    }
}
