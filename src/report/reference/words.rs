//! Figures and lists as the reference prints them.

use crate::dice::Amount;
use crate::document::{signed, thousands};
use crate::rules::{Catalog, Class, Figures, Id, Rules, Stat};
pub use crate::source::capital;
use crate::source::list;

/// "1 lot", "2 lots".
pub fn count(number: i64, noun: &str) -> String {
    format!("{} {noun}{}", thousands(number), if number == 1 { "" } else { "s" })
}

pub fn bp(amount: i64) -> String {
    format!("{} BP", thousands(amount))
}

pub fn coins(rules: &Rules, amount: i64) -> String {
    format!("{} {}", thousands(amount), rules.money.coin)
}

/// A table's cell: empty for 0.
pub fn cell(amount: i64) -> String {
    if amount == 0 { String::new() } else { signed(amount) }
}

/// "+2", "−1d6 (exploding)", "+2d4 ÷ 2".
pub fn change(amount: Amount) -> String {
    let text = dice(amount);
    if text.starts_with('−') { text } else { format!("+{text}") }
}

pub fn dice(amount: Amount) -> String {
    let text = amount.to_string().replace('-', "−").replace('/', " ÷ ").replace('!', "");
    if amount.explodes { text + " (exploding)" } else { text }
}

/// A row of a d% table: "7", "1–50", "≤ 0" or "101+".
pub fn percentile(roll: &[i64]) -> String {
    match (roll.first().copied().unwrap_or(0), roll.last().copied().unwrap_or(0)) {
        (..0, highest) => format!("≤ {highest}"),
        (lowest, 102..) => format!("{lowest}+"),
        (lowest, highest) if lowest == highest => lowest.to_string(),
        (lowest, highest) => format!("{lowest}–{highest}"),
    }
}

/// "Unrest +1", unless there is none.
pub fn unrest(amount: i64) -> Option<String> {
    rolled_unrest(Amount::fixed(amount))
}

pub fn rolled_unrest(amount: Amount) -> Option<String> {
    (amount != Amount::default()).then(|| format!("Unrest {}", change(amount)))
}

pub fn figure(rules: &Rules, stat: Stat, amount: i64) -> String {
    let (title, number) = (stat.title(), signed(amount));
    match stat {
        Stat::BaseValue | Stat::PurchaseLimit => format!("{title} {number} {}", rules.money.coin),
        Stat::Income => format!("{title} {number} BP"),
        _ => format!("{title} {number}"),
    }
}

/// "Economy +2, Loyalty +2".
pub fn figures(rules: &Rules, figures: &Figures) -> String {
    joined(figures.iter().map(|(stat, amount)| Some(figure(rules, stat, amount))))
}

/// "minor 2, medium 8, major 15".
pub fn by_class(of: impl Fn(Class) -> i64) -> String {
    joined(Class::ALL.iter().map(|&class| Some(format!("{class} {}", of(class)))))
}

/// Those phrases that apply, with commas between.
pub fn joined(phrases: impl IntoIterator<Item = Option<String>>) -> String {
    phrases.into_iter().flatten().filter(|phrase| !phrase.is_empty()).collect::<Vec<_>>().join(", ")
}

/// `phrase` of `text`, unless that is empty.
pub fn given(text: String, phrase: impl FnOnce(String) -> String) -> Option<String> {
    (!text.is_empty()).then(|| phrase(text))
}

/// `text`, if `applies`.
pub fn when(applies: bool, text: impl Into<String>) -> Option<String> {
    applies.then(|| text.into())
}

/// "House and Mansion".
pub fn all<T>(catalog: &Catalog<T>, ids: &[Id<T>]) -> String {
    list(ids.iter().map(|&id| catalog.name(id)), "and")
}

/// Each row of a table that rises from its `least`, with its range: "11–25", or "201+" for the last.
pub fn bands<T>(rows: &[T], least: impl Fn(&T) -> i64) -> impl Iterator<Item = (String, &T)> {
    rows.iter().enumerate().map(move |(at, row)| {
        let end = rows.get(at + 1).map_or("+".into(), |next| format!("–{}", thousands(least(next).saturating_sub(1))));
        (thousands(least(row)) + &end, row)
    })
}
