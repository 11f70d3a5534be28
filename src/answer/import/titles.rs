//! Which settlement and district a table is of, when none of its columns says.

use super::cells::Why;
use super::plan::Source;
use super::sheet::{Cell, Sheet};
use super::{Importer, Remark};
use crate::source::{fold, own_name};

/// Words of a title that are no part of a place's name.
const COMMON: &str = "building buildings grid grids district districts city cities town towns village settlement \
    settlements kingdom map layout plan list table sheet lots export data copy our my";
const OF_DISTRICTS: [&str; 3] = ["district", "quarter", "ward"];

/// A settlement, and the number or name of one of its districts.
pub fn place(
    importer: &mut Importer,
    sheet: &Sheet,
    title: Option<Cell>,
    source: &Source,
) -> Result<(String, Option<String>), Why> {
    let title = title.map_or("", |cell| sheet.get(cell));
    let tab = sheet.name.as_deref().unwrap_or_default();
    let stem = importer.file.rsplit_once('.').map_or(importer.file, |(stem, _)| stem).replace(['_', '-'], " ");
    let known = importer.settlement_names();
    let within = |text: &str| {
        let text = format!(" {} ", words(&own_name(text)).join(" "));
        let is_named = |name: &&String| text.contains(&format!(" {} ", words(&own_name(name)).join(" ")));
        known.iter().filter(is_named).max_by_key(|name| name.len()).cloned()
    };
    let (first, rest) =
        [" - ", " – ", " — ", ":", ","].iter().find_map(|mark| title.split_once(mark)).unwrap_or((title, ""));
    let is_district = words(first).last().is_some_and(|word| OF_DISTRICTS.contains(&fold(word).as_str()));
    let new = name_in(importer, first).filter(|_| !is_district);
    let named = importer.settlement.map(str::to_owned).or_else(|| within(title)).or_else(|| within(tab));
    let settlement = match named.or_else(|| within(&stem).filter(|_| new.is_none())) {
        Some(name) => name,
        None => {
            let only = if let [only] = &known[..] { Some(only.clone()) } else { None };
            let of_file = || name_in(importer, &stem).filter(|_| known.is_empty());
            let name = new.or_else(|| name_in(importer, tab)).or(only).or_else(of_file);
            let name =
                name.ok_or("nothing says which settlement this is; put its name above it, or give `--in NAME`")?;
            importer.note(
                Remark::Assumed,
                source,
                format!("this was taken to be {name}; `--in NAME` names another settlement"),
            );
            name
        }
    };
    let without = |text: &str| {
        let own = own_name(&settlement);
        let kept = words(text).into_iter().filter(|word| !words(&own).contains(&own_name(word).as_str()));
        name_in(importer, &kept.collect::<Vec<_>>().join(" "))
    };
    let district = numbered(title).or_else(|| without(rest)).or_else(|| without(first)).or_else(|| numbered(tab));
    Ok((settlement, district))
}

fn words(text: &str) -> Vec<&str> {
    text.split(|letter: char| letter.is_whitespace() || ":,()–—#".contains(letter))
        .filter(|word| !fold(word).is_empty())
        .collect()
}

/// The 2 of "District 2" or "2nd district".
fn numbered(text: &str) -> Option<String> {
    let ordinal = |word: &str| {
        let written = ["first", "second", "third", "fourth", "fifth", "sixth"].iter().position(|it| *it == word);
        let digits = || ["st", "nd", "rd", "th"].iter().find_map(|end| word.strip_suffix(end)?.parse().ok());
        written.map(|at| at as u8 + 1).or_else(digits)
    };
    let words: Vec<String> = words(text).into_iter().map(fold).collect();
    let number = words.windows(2).find_map(|two| match (&*two[0], &*two[1]) {
        ("district", number) => number.parse().ok(),
        (word, "district") => ordinal(word),
        _ => None,
    });
    number.map(|number: u8| number.to_string())
}

/// What is left of a short title without its common words, if that can be a name.
fn name_in(importer: &Importer, text: &str) -> Option<String> {
    let text = numbered(text).map_or(text, |number| text.trim_end_matches([')', ' ']).trim_end_matches(&number));
    let mut words = words(text);
    let is_common = |word: &str| COMMON.split(' ').chain(["of", "in", "for"]).any(|common| common == fold(word));
    // "Old Town" keeps its last word.
    let is_part = |words: &[&str]| matches!(words, [first, last] if fold(last) == "town" && !is_common(first));
    while words.last().is_some_and(|word| is_common(word)) && !is_part(&words) {
        words.pop();
    }
    let start = words.iter().position(|word| !is_common(word))?;
    let name = words[start..].join(" ");
    let is_name = words.len() - start <= 3 && !name.contains(|letter: char| letter.is_ascii_digit());
    (is_name && own_name(&name) != own_name(&importer.campaign.kingdom.name)).then_some(name)
}
