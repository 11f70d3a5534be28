//! Matching the names that people type.

use std::collections::HashMap;

use indexmap::IndexSet;
use unicode_normalization::UnicodeNormalization;

use super::{Code, Diagnostic, Fix, Span, meant};

/// So few names that all are offered in place of a guess.
const FEW: usize = 6;

/// A rule thing's name without case, spacing or punctuation.
pub fn fold(name: &str) -> String {
    if name.is_ascii() {
        let mut folded = name.to_ascii_lowercase();
        folded.retain(|c| c.is_ascii_alphanumeric());
        return folded;
    }
    name.nfc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// One of the GM's own names without case or extra spaces. Punctuation stays: hex `1.12` is not `11.2`.
pub fn own_name(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase().replace('’', "'")
}

/// `grand_diplomat`.
pub fn as_key(name: &str) -> String {
    name.to_lowercase().replace(['\'', '’'], "").replace(' ', "_")
}

/// The candidate that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    guesses(typed, candidates).first().copied()
}

/// The few candidates that `typed` may be a slip for, the likeliest first.
pub fn guesses<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let typed: String = fold(typed).chars().take(60).collect();
    let likeness = |candidate: &str| {
        let candidate: String = fold(candidate).chars().take(60).collect();
        strsim::normalized_damerau_levenshtein(&typed, &candidate) + strsim::jaro_winkler(&typed, &candidate)
    };
    let scored = candidates.into_iter().take(2000).map(|candidate| (likeness(candidate), candidate));
    let mut scored: Vec<_> = scored.filter(|(score, _)| *score > 1.25).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().take(3).map(|(_, candidate)| candidate).collect()
}

/// Whether `typed` is too like `name` to be another word. "Port" is no typo for "Fort", nor "13 a year" for "12 a year".
pub fn is_typo(typed: &str, name: &str) -> bool {
    let (typed, name) = (fold(typed), fold(name));
    let slips = match typed.len().max(name.len()) {
        0..5 => 0,
        5..8 => 1,
        8..60 => 2,
        _ => return false,
    };
    typed.chars().next() == name.chars().next()
        && !format!("{typed}{name}").contains(|letter: char| letter.is_ascii_digit())
        && strsim::damerau_levenshtein(&typed, &name) <= slips
}

/// With its first letter in upper case.
pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// "a, b or c", with `last` as the joining word.
pub fn list<T: AsRef<str>>(items: impl IntoIterator<Item = T>, last: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    match items.pop() {
        Some(end) if !items.is_empty() => format!("{} {last} {end}", items.join(", ")),
        end => end.unwrap_or_default(),
    }
}

/// The names of one kind of thing, with their aliases.
#[derive(Clone, Debug, Default)]
pub struct Names {
    noun: &'static str,
    names: Vec<String>,
    spellings: Vec<(String, usize)>,
    index: HashMap<String, usize>,
}

impl Names {
    pub fn new(noun: &'static str) -> Self {
        Self { noun, ..Self::default() }
    }

    pub fn of_words(noun: &'static str, words: &[&[&str]]) -> Self {
        let mut names = Self::new(noun);
        for spellings in words {
            names.push(spellings[0], spellings[1..].iter().copied());
        }
        names
    }

    /// A thing's own name wins over another's alias.
    pub fn push<'a>(&mut self, name: &'a str, aliases: impl IntoIterator<Item = &'a str>) {
        let position = self.names.len();
        self.names.push(name.to_owned());
        self.index.insert(fold(name), position);
        self.spellings.push((name.to_owned(), position));
        for alias in aliases {
            self.index.entry(fold(alias)).or_insert(position);
            self.spellings.push((alias.to_owned(), position));
        }
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The other names of the thing at `position`.
    pub fn aliases(&self, position: usize) -> impl Iterator<Item = &str> {
        self.spellings.iter().filter(move |(_, of)| *of == position).skip(1).map(|(alias, _)| alias.as_str())
    }

    /// Every name and alias.
    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        self.spellings.iter().map(|(spelling, _)| spelling.as_str())
    }

    /// Finds a name whatever its case, spacing, punctuation or number.
    pub fn find(&self, typed: &str) -> Option<usize> {
        let typed = fold(typed);
        let swap = |ending: &str, by: &str| self.index.get(&format!("{}{by}", typed.strip_suffix(ending)?)).copied();
        let numbers = [("s", ""), ("es", ""), ("ies", "y"), ("men", "man"), ("", "s"), ("y", "ies")];
        self.index.get(&typed).copied().or_else(|| numbers.into_iter().find_map(|(ending, by)| swap(ending, by)))
    }

    /// The names that `typed` may be a slip for, and whether it is sure to be the first.
    fn guesses(&self, typed: &str) -> (Vec<&str>, bool) {
        let spellings = guesses(typed, self.spellings());
        let name = |spelling: &&str| self.find(spelling).map(|position| &*self.names[position]);
        let typos: IndexSet<&str> = spellings.iter().filter(|it| is_typo(typed, it)).filter_map(name).collect();
        match typos.len() {
            1 => (typos.into_iter().collect(), true),
            _ if self.names.len() <= FEW => (self.names.iter().map(String::as_str).collect(), false),
            _ => (spellings.iter().filter_map(name).collect::<IndexSet<_>>().into_iter().collect(), false),
        }
    }

    /// What to write in place of `typed`.
    pub fn advice(&self, typed: &str) -> String {
        match self.guesses(typed) {
            (names, is_sure) if !names.is_empty() && (is_sure || self.names.len() > FEW) => {
                format!("did you mean {}?", list(names, "or"))
            }
            _ if self.names.is_empty() => format!("these rules have no {} at all", self.noun),
            _ if self.names.len() <= 24 => format!("choose from {}", list(&self.names, "or")),
            _ => format!("`domesday rules` lists every {} of these rules; [house] adds your own", self.noun),
        }
    }

    pub fn look_up(&self, typed: &str, span: Span) -> Result<usize, Diagnostic> {
        self.find(typed).ok_or_else(|| {
            let several = meant::several(typed, |name| self.find(name).is_some());
            let (names, is_sure) = if several.is_some() { Default::default() } else { self.guesses(typed) };
            Diagnostic::error(Code::UnknownName, span, format!("there is no {} called \"{typed}\"", self.noun))
                .hint(several.unwrap_or_else(|| self.advice(typed)))
                .fixes(names.iter().map(|name| Fix::respell(span, typed, name).sure_if(is_sure)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn buildings() -> Names {
        Names::of_words("building", &[&["Caster's Tower"], &["Granary"], &["Piers"], &["Smith", "Smithy"]])
    }

    #[test]
    fn names_match_whatever_their_case_punctuation_or_number() {
        let found = ["casters tower", "Caster’s-Towers", "granaries", "pier", "SMITHIES"].map(|n| buildings().find(n));
        assert_eq!(found, [Some(0), Some(0), Some(1), Some(2), Some(3)]);
    }

    #[test]
    fn a_slip_is_not_guessed_but_gets_the_nearest_name() {
        assert_eq!(buildings().find("Grainery"), None);
        assert_eq!(buildings().advice("Grainery"), "did you mean Granary?");
        assert_eq!(buildings().advice("zoo"), "choose from Caster's Tower, Granary, Piers or Smith");
    }
}
