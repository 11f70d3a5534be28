//! What people write in a cell for a number, a yes, a list or a building.

use super::sheet::DATE;
use crate::rules::{Building, Id, Rules, Thing};
use crate::source::fold;

/// Why a row cannot be used, in a sentence for the GM.
pub type Why = String;

/// What may be said of a building or an improvement, in brackets.
const STATES: [&str; 10] = [
    "damaged",
    "built",
    "planned",
    "underconstruction",
    "inprogress",
    "wip",
    "ruin",
    "ruined",
    "destroyed",
    "demolished",
];

/// Whether it is empty, or says that there is nothing.
pub fn is_nothing(text: &str) -> bool {
    let is_dash = text.chars().all(|letter| "-–—.·_ ".contains(letter));
    is_dash || ["none", "na", "nil", "empty", "vacant", "nobody", "emptylot"].contains(&fold(text).as_str())
}

/// Refuses what the spreadsheet itself has spoilt.
pub fn sound(text: &str) -> Result<&str, Why> {
    match text {
        DATE => Err("the spreadsheet has made a date of a cell; format it as text, and type it again".into()),
        _ if text.starts_with('#') && (text.ends_with(['!', '?']) || text == "#N/A") => {
            Err(format!("a cell holds the error {text}"))
        }
        _ => Ok(text),
    }
}

/// Takes `+3`, `3.0` and `3,0`. In `1,000` and `1.000` the mark may mean either thing, so they are no number.
pub fn decimal(text: &str) -> Option<f64> {
    let text = text.replace(['−', '–'], "-").replace(',', ".");
    let is_grouped = text.split_once('.').is_some_and(|(whole, rest)| rest.len() == 3 && whole != "0");
    text.parse().ok().filter(|number: &f64| number.abs() < 1e9 && !is_grouped)
}

pub fn whole(text: &str) -> Result<i64, Why> {
    let number = decimal(text).filter(|number| number.fract() == 0.0);
    number.map(|number| number as i64).ok_or_else(|| format!("\"{text}\" is not a plain whole number"))
}

pub fn flag(text: &str) -> Result<bool, Why> {
    const YES: [&str; 11] = ["yes", "y", "x", "true", "t", "ja", "oui", "sí", "wahr", "vrai", "verdadero"];
    const NO: [&str; 9] = ["no", "n", "false", "f", "nein", "non", "falsch", "faux", "falso"];
    let (word, number) = (fold(text), decimal(text));
    let mark = text.trim_end_matches('\u{fe0f}');
    if YES.contains(&word.as_str()) || number == Some(1.0) || ["✓", "✔", "☑", "✅", "√", "×"].contains(&mark)
    {
        Ok(true)
    } else if NO.contains(&word.as_str()) || number == Some(0.0) || is_nothing(text) || ["☐", "❌"].contains(&mark) {
        Ok(false)
    } else {
        Err(format!("\"{text}\" is neither yes nor no"))
    }
}

/// The parts of "Farm, Road", "Farm/Road" or "Farm and Road". What stands in brackets stays together.
pub fn items(text: &str) -> Vec<String> {
    let mut depth = 0;
    let text = text.replace(" and ", ",");
    let parts = text.split(|letter: char| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth <= 0 && ",;/+&|\n".contains(letter)
    });
    let parts = parts.map(str::trim).filter(|part| !is_nothing(part)).map(str::to_owned);
    if is_nothing(&text) { Vec::new() } else { parts.collect() }
}

/// "Inn (The Stag)" as its two parts.
pub fn bracketed(text: &str) -> Option<(&str, &str)> {
    text.strip_suffix(')')?.split_once('(').map(|(outer, inner)| (outer.trim(), inner.trim()))
}

/// Whether words in brackets only describe a thing, and tell neither of its state nor of its number.
pub fn is_remark(text: &str) -> bool {
    !STATES.contains(&fold(text).as_str()) && !text.contains(|letter: char| letter.is_ascii_digit())
}

pub fn one_line(text: &str) -> String {
    text.replace('\n', " ")
}

/// What `check` would say of a name that the rules lack.
pub fn named<T: Thing>(catalog: &crate::rules::Catalog<T>, text: &str) -> Result<Id<T>, Why> {
    let unknown = || format!("there is no {} called \"{}\"; {}", T::NOUN, one_line(text), catalog.names().advice(text));
    catalog.find(text).ok_or_else(unknown)
}

/// One kind of building, as a cell speaks of it.
#[derive(Clone, PartialEq)]
pub struct Mention {
    pub kind: Id<Building>,
    pub count: Option<i64>,
    pub name: Option<String>,
    pub damaged: bool,
    pub notes: Option<String>,
}

/// The buildings of a cell, each understood or not.
pub fn mentions(rules: &Rules, text: &str) -> Vec<Result<Mention, Why>> {
    let one = |text: &str| {
        mention(rules, text).map_or_else(|| named(&rules.buildings, text).map(Mention::of), Ok).and_then(standing)
    };
    let (parts, whole) = (items(text), one_line(text));
    // A line break may only wrap a name, and a name may hold an "and".
    let is_one = parts.iter().any(|part| mention(rules, part).is_none()) && mention(rules, &whole).is_some();
    let is_one = is_one && (!text.contains([',', ';']) || bracketed(&whole).is_some()) && parts.len() <= 2;
    if is_one || rules.buildings.find(&whole).is_some() {
        vec![one(&whole)]
    } else {
        parts.iter().map(|it| one(it)).collect()
    }
}

/// Whether a cell names a building. This is asked of every cell, so it looks for no advice.
pub fn is_building(rules: &Rules, text: &str) -> bool {
    mention(rules, &one_line(text)).is_some() || items(text).iter().any(|part| mention(rules, part).is_some())
}

impl Mention {
    pub fn of(kind: Id<Building>) -> Self {
        Self { kind, count: None, name: None, damaged: false, notes: None }
    }
}

/// Reads what is said of a building's state.
pub fn is_damaged(text: &str) -> Result<bool, Why> {
    match fold(text).as_str() {
        "" | "built" | "done" | "complete" | "completed" | "finished" | "ok" | "active" => Ok(false),
        "damaged" => Ok(true),
        _ => Err(format!("it is marked \"{text}\", and only a building that stands is brought in")),
    }
}

/// A remark in brackets is a name, unless it tells of the building's state or of a part of it, as in "Castle (1/4)".
fn standing(mention: Mention) -> Result<Mention, Why> {
    const PARTS: [&str; 11] = ["", "of", "lot", "lots", "nw", "ne", "sw", "se", "cont", "contd", "continued"];
    match &mention.name {
        Some(remark) if STATES.contains(&fold(remark).as_str()) => {
            Ok(Mention { damaged: is_damaged(remark)?, name: None, ..mention })
        }
        Some(remark) if PARTS.contains(&fold(remark).trim_matches(|letter: char| letter.is_ascii_digit())) => {
            Ok(Mention { name: None, ..mention })
        }
        _ => Ok(mention),
    }
}

fn mention(rules: &Rules, text: &str) -> Option<Mention> {
    let plain = |text: &str| rules.buildings.find(text).map(Mention::of);
    let count = |text: &str| text.trim_matches(['x', 'X', '×', '*', ' ']).parse::<u16>().ok().map(i64::from);
    let counted = |kind: &str, number: &str| Some(Mention { count: Some(count(number)?), ..plain(kind)? });
    let called = |kind: &str, name: &str| Some(Mention { name: Some(name.trim().into()), ..plain(kind)? });
    let in_brackets = || {
        let (outer, inner) = bracketed(text)?;
        counted(outer, inner).or_else(|| called(outer, inner)).or_else(|| called(inner, outer))
    };
    // "3 Houses" and "House x3"; but "House 3" may be the third house.
    let with_count = || {
        let (start, end) = (text.find(|letter: char| !"0123456789xX× ".contains(letter))?, text.rfind(['x', 'X', '×']));
        counted(&text[start..], &text[..start]).or_else(|| counted(&text[..end?], &text[end?..]))
    };
    let with_name = || {
        let parts = text.split_once(':').or_else(|| text.split_once(" - ")).or_else(|| text.split_once(" – "));
        parts.and_then(|(kind, name)| counted(kind, name).or_else(|| called(kind, name)))
    };
    plain(text)
        .or_else(in_brackets)
        .or_else(with_count)
        .or_else(with_name)
        .or_else(|| called(text.split_once(" of ")?.0, text))
}
