//! What was meant by a number or a yes that is written as people write, and not as TOML does.

use super::{Fix, Span, fold, quoted};

/// The keys that count BP without saying so.
const IN_BP: [&str; 8] = ["treasury", "cost", "withdraw", "consumption", "invest", "gifts", "grant", "storedfood"];

/// A way to write a value, and whether nothing else can have been meant.
pub struct Meant {
    pub toml: String,
    pub is_sure: bool,
}

impl Meant {
    pub fn sure(toml: impl ToString) -> Self {
        Self { toml: toml.to_string(), is_sure: true }
    }

    pub fn perhaps(toml: impl ToString) -> Self {
        Self { toml: toml.to_string(), is_sure: false }
    }

    pub fn at(&self, span: Span) -> Fix {
        Fix::write(span, &self.toml).sure_if(self.is_sure)
    }
}

pub fn switch(text: &str) -> Option<Meant> {
    match &*text.trim().to_lowercase() {
        "true" | "yes" | "y" | "on" => Some(Meant::sure(true)),
        "false" | "no" | "n" | "off" => Some(Meant::sure(false)),
        "1" | "x" => Some(Meant::perhaps(true)),
        "0" => Some(Meant::perhaps(false)),
        _ => None,
    }
}

/// Such as `4,000`, `50 BP`, `12k` or `nat 20`, as the value of `key`.
pub fn number(key: &str, text: &str) -> Option<Meant> {
    let (key, text) = (fold(key), text.trim().to_lowercase().replace(['−', '–'], "-"));
    let leads: &[&str] = if key == "hitdie" { &["1d", "d"] } else { &["natural", "nat"] };
    let (number, rest) =
        leading_number(leads.iter().find_map(|lead| text.strip_prefix(lead)).unwrap_or(&text).trim_start())?;
    let (number, rest) = match rest.strip_prefix('k').filter(|rest| !rest.starts_with(char::is_alphabetic)) {
        Some(rest) => (number.checked_mul(1000)?, rest),
        None => (number, rest),
    };
    let unit = match &*fold(rest) {
        _ if rest.is_empty() => return Some(Meant::sure(number)),
        "gp" | "g" | "gold" | "goldpieces" => "gp",
        "bp" | "bps" | "buildpoints" => "bp",
        "coins" => "coins",
        // What follows is a remark, and not the rest of dice, a fraction or a date.
        _ => {
            return (rest.starts_with([' ', '(']) && !rest.trim_start().starts_with(['+', '-', '*']))
                .then(|| Meant::perhaps(number));
        }
    };
    match &*key {
        "deposit" => Some(Meant::sure(format!("{{ {unit} = {number} }}"))),
        key if key == unit || unit == "bp" && IN_BP.contains(&key) => Some(Meant::sure(number)),
        _ => None,
    }
}

/// Whether the key is one of the usual ones that take a number.
pub fn counts(key: &str) -> bool {
    let (key, others) = (fold(key), "gp bp unrest bonus count economy loyalty stability str dex con int wis cha");
    key.ends_with("roll") || IN_BP.into_iter().chain(others.split(' ')).any(|other| other == key)
}

/// Whether the text ends in a unit of money.
pub fn is_money(text: &str) -> bool {
    ["gp", "bp"].iter().any(|unit| number(unit, text).is_some_and(|it| it.is_sure))
        && text.ends_with(char::is_alphabetic)
}

/// The number that `text` begins with, whose thousands may be marked, and what follows it.
pub fn leading_number(text: &str) -> Option<(i64, &str)> {
    let count_digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let sign = usize::from(text.starts_with(['+', '-']));
    let (first, mut rest) = text.split_at(sign + count_digits(&text[sign..]));
    let mut digits = first.to_owned();
    while let Some(group) = rest.strip_prefix([',', ' ', '\'', '\u{a0}', '\u{202f}'])
        && (1..=3).contains(&(first.len() - sign))
        && count_digits(group) == 3
    {
        digits += &group[..3];
        rest = &group[3..];
    }
    Some((digits.parse().ok()?, rest))
}

/// "C4, C5 and C6" as a list, if it is several names that are all known.
pub fn several(text: &str, is_known: impl Fn(&str) -> bool) -> Option<String> {
    let names: Vec<&str> = text.split([',', '&', ';']).flat_map(|part| part.split(" and ")).map(str::trim).collect();
    let list = || names.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(", ");
    (names.len() > 1 && names.iter().all(|name| is_known(name)))
        .then(|| format!("give each its own quotes: [{}]", list()))
}

/// Whether the text says that there is nothing, as a spreadsheet's cell would.
pub fn is_nothing(text: &str) -> bool {
    let words = ["none", "nothing", "na", "nil", "nobody", "noone", "noevent", "noevents", "empty"];
    text.trim_matches([' ', '-', '–', '—']).is_empty() || words.contains(&&*fold(text)) && text != "Na"
}
