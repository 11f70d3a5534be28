//! Keys and rules in Markdown, for a hover and for the help beside a completion.

use crate::assist::cursor::Slot;
use crate::assist::names::{Kind, usage};
use crate::campaign::{LoadedCampaign, example};
use crate::report::reference::{Article, Reference};
use crate::source::{Code, Key, Shape, as_key, keys_of, quoted};

/// Text in which Markdown finds no meaning. Backslashes read better than references where it is shown unrendered.
pub fn plain(text: &str) -> String {
    let escape = |letter: char| match letter {
        _ if letter.is_control() => " ".to_owned(),
        _ if "\\`*_[]<>|&~#".contains(letter) => format!("\\{letter}"),
        _ => letter.into(),
    };
    text.chars().map(escape).collect()
}

/// A heading that starts with `>` marks a column of numbers.
pub fn table(headings: &[String], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let titles = headings.iter().map(|title| plain(title.trim_start_matches('>'))).collect();
    let rules = headings.iter().map(|title| if title.starts_with('>') { "--:" } else { "---" }.into()).collect();
    let rows = rows.into_iter().map(|row| row.iter().map(|cell| plain(cell)).collect());
    [titles, rules].into_iter().chain(rows).map(line).collect::<Vec<_>>().join("\n")
}

pub fn paragraphs(all: impl IntoIterator<Item = String>) -> String {
    all.into_iter().filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// The entry of a thing of this kind. A Watchtower has one as a building, and one as an improvement.
pub fn find_article<'a>(reference: &'a Reference, noun: &str, name: &str) -> Option<&'a Article> {
    let mut entries = reference.sections.iter().flat_map(|section| &section.entries);
    entries.find(|entry| entry.kind == noun && entry.name.eq_ignore_ascii_case(name))
}

pub fn article(reference: &Reference, entry: &Article) -> String {
    let note = if entry.note.is_empty() { String::new() } else { format!(": {}", plain(&entry.note)) };
    let changes = reference.house_rules.iter().filter(|change| change.name == entry.name);
    let facts = entry.facts.iter().map(|fact| (&*fact.label, &*fact.text));
    let facts = facts.chain(changes.map(|change| ("House rule", &*change.text)));
    let facts: Vec<String> = facts.map(|(label, text)| format!("- **{}:** {}", plain(label), plain(text))).collect();
    let table = entry.table.as_ref().map(|own| {
        let headings = own.columns.iter().map(|it| format!("{}{}", if it.numeric { ">" } else { "" }, it.title));
        table(&headings.collect::<Vec<_>>(), own.rows.clone())
    });
    let title = format!("**{}** ({}{note})", plain(&entry.name), entry.kind);
    paragraphs([title, plain(&entry.about), facts.join("\n"), table.unwrap_or_default()])
}

/// A key's help, with its example.
pub fn key_help(key: &Key, example: &str) -> String {
    let range = key.range.as_ref().map(|range| format!(" From {} to {}.", range.start(), range.end()));
    let required = if key.required { " It is required." } else { "" };
    format!("{}{}{required}\n\n```toml\n{example}\n```", key.help.trim(), range.unwrap_or_default())
}

/// A short line that uses a key of this table.
pub fn key_example(content: Option<&LoadedCampaign>, table: &Slot, key: &Key) -> String {
    let slot = table.under(key.name);
    let written = example(key.name).filter(|_| slot.record == "Turn").and_then(|phrase| phrase.line());
    written.map_or_else(|| format!("{} = {}", key.name, sample(content, &slot, (key.shape)())), String::from)
}

fn sample(content: Option<&LoadedCampaign>, slot: &Slot, shape: Shape) -> String {
    let first = |noun: &str| content.and_then(|it| it.names.get(noun)?.names().first()).map_or("…", String::as_str);
    let under = |key: &Key| sample(content, &Slot::root(shape.clone()).under(key.name), (key.shape)());
    match &shape {
        _ if slot.key_name() == "allow" => quoted(Code::MonthlyLimit.word()),
        _ if slot.key_name() == "played" => "2026-03-14".into(),
        _ if slot.key_name() == "month" => quoted("Pharast 4711"),
        Shape::Boolean => "true".into(),
        Shape::Integer if slot.key_name() == "roll" => "14".into(),
        Shape::Integer | Shape::Number => {
            let range = slot.key.as_ref().and_then(|key| key.range.as_ref());
            range.map_or(2, |range| 2.clamp(*range.start(), *range.end())).to_string()
        }
        Shape::Word(words) => quoted(words[0][0]),
        Shape::Name(noun) => quoted(first(noun)),
        Shape::List(item) if slot.key_name() == "roll" => sample(content, slot, item()),
        Shape::List(item) => format!("[{}]", sample(content, slot, item())),
        Shape::Either(shapes) => sample(content, slot, shapes[0].clone()),
        Shape::Catalog { .. } => "{ … }".into(),
        Shape::Map(key, value) => {
            let name = if let Shape::Name(noun) = key() { as_key(first(noun)) } else { "…".into() };
            format!("{{ {name} = {} }}", sample(content, slot, value()))
        }
        Shape::Record { short, keys, .. } => {
            let keys = keys_of(*keys);
            let pairs = keys.iter().filter(|key| key.required).map(|key| format!("{} = {}", key.name, under(key)));
            match (keys.iter().find(|key| Some(key.name) == *short), pairs.collect::<Vec<_>>()) {
                (Some(key), pairs) if pairs.len() < 2 => under(key),
                (_, pairs) if pairs.is_empty() => "{ … }".into(),
                (_, pairs) => format!("{{ {} }}", pairs.join(", ")),
            }
        }
        Shape::Text | Shape::Pattern(_) | Shape::Any => sample_text(slot, slot.noun(false).map(first)),
    }
}

fn sample_text(slot: &Slot, rule: Option<&str>) -> String {
    let own = usage(slot, false).map(|usage| match usage.kinds[0] {
        Kind::Settlement => "Stagfall",
        Kind::Manor => "Oakhold",
        Kind::Person => "Oda",
        Kind::Army if ["into", "with", "from"].contains(&slot.key_name()) => "Second Spears",
        Kind::Army => "First Spears",
        Kind::Realm => "Eastmark",
        Kind::Hex => "C4",
        Kind::Item => "Wand of light",
    });
    // Many a key's help has an example of its own.
    let in_help = slot.key.as_ref().and_then(|key| key.help.split('"').nth(1));
    quoted(rule.or(own).or(in_help).unwrap_or("…"))
}
