//! Small changes that may make a line TOML.

use std::ops::Range;

use super::{Change, FileId, Fix, Span};

#[derive(Clone, Copy)]
pub struct Repair {
    pub title: &'static str,
    /// If the message's own would not say it.
    pub hint: Option<&'static str>,
}

/// The line as it may have been meant. The parser stopped at `stop`.
pub fn repairs(line: &str, stop: usize) -> Vec<(Repair, String)> {
    let mut repairs = Vec::new();
    let mut add = |title, hint, new: Option<String>| {
        repairs.extend(new.filter(|new| new != line).map(|new| (Repair { title, hint }, new)));
    };
    let outside_quotes = |from: &[char], to: &str| {
        let parts = line.split('"').zip([true, false].into_iter().cycle());
        let parts = parts.map(|(part, is_outside)| if is_outside { part.replace(from, to) } else { part.into() });
        Some(parts.collect::<Vec<_>>().join("\""))
    };
    add("Straighten the quotes", None, outside_quotes(&['“', '”', '„'], "\""));
    add("Straighten the quotes", None, Some(line.replace(['“', '”', '„'], "\"")));
    add("Straighten the quotes", None, outside_quotes(&['‘', '’'], "'"));
    add("Write a plain minus", None, outside_quotes(&['−', '–'], "-"));
    add("Write plain spaces", None, outside_quotes(&['\u{a0}'], " "));
    add("Write [[turn]]", None, line.starts_with("[turn]").then(|| line.replacen("[turn]", "[[turn]]", 1)));

    let is_key = |text: &str| text.trim().chars().all(|letter| letter.is_ascii_lowercase() || letter == '_');
    let colon = line.split_once(':').filter(|(key, _)| is_key(key));
    add(
        "Write = for :",
        Some("a key takes `=`"),
        colon.map(|(key, value)| format!("{} = {}", key.trim_end(), value.trim_start())),
    );
    if let Some((key, value)) = line.split_once('=') {
        let joined = key.replacen(key.trim(), &key.trim().replace(' ', "_"), 1);
        let is_words =
            key.split_whitespace().count() == 2 && key.chars().all(|it| it.is_ascii_alphabetic() || it == ' ');
        add("Join the key's words", Some("a key has no spaces"), is_words.then(|| format!("{joined}={value}")));
        let is_list = value.contains(',') && !value.contains('#') && value.trim_start().starts_with(['"', '{']);
        let one = value.trim().trim_end_matches(',');
        add(
            "Remove the comma",
            Some("no comma ends this line"),
            Some(format!("{key}= {one}")).filter(|_| value.trim_end().ends_with(',')),
        );
        add("Add square brackets", Some("a list needs square brackets"), is_list.then(|| format!("{key}= [{one}]")));
    }
    let (before, after) = line.split_at_checked(stop).unwrap_or_default();
    let is_gap = before.ends_with(' ') && before.trim_end().ends_with(['"', '\'', '}', ']']);
    add("Add a comma", None, is_gap.then(|| format!("{}, {after}", before.trim_end())));
    repairs
}

/// The stretches of `old` that give way, and to what: each letter by itself if no more than letters are swapped.
pub fn differences(old: &str, new: &str) -> std::vec::IntoIter<(Range<usize>, String)> {
    let pairs = old.char_indices().zip(new.chars());
    let unlike = pairs.filter(|((_, old), new)| old != new);
    let swaps: Vec<_> = unlike.map(|((at, old), new)| (at..at + old.len_utf8(), new.to_string())).collect();
    let start = swaps.first().map_or(old.len().min(new.len()), |(range, _)| range.start);
    let is_swapped = old.chars().count() == new.chars().count() && !old.is_ascii();
    if is_swapped { swaps } else { vec![(start..old.len(), new[start..].to_owned())] }.into_iter()
}

/// For an entry of a list that follows one on the line above.
pub fn comma_above(complaint: &str, text: &str, start: usize, file: FileId) -> Option<Fix> {
    let above = text[..start].trim_end();
    let is_entry = text[start..].starts_with(['"', '{']) && above.ends_with(['"', '}']);
    let is_gap =
        text[above.len()..start].contains('\n') && above.lines().last().is_some_and(|line| !line.contains('#'));
    let comma = Change::Write(Span::new(file, above.len()..above.len()), ",".into());
    (complaint.contains("missing comma") && is_entry && is_gap).then(|| Fix::new("Add a comma", [comma]).sure())
}
