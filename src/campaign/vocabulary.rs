//! What GMs call things, and a working entry for each.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::source::{fold, list};

static PHRASES: LazyLock<HashMap<String, Vec<Phrase>>> =
    LazyLock::new(|| toml::from_str(include_str!("vocabulary.toml")).expect("a test reads it"));

#[derive(Deserialize)]
pub struct Phrase {
    words: String,
    say: String,
    entry: Entry,
    needs: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Entry {
    InTurn(String),
    Headed(Vec<String>),
}

fn phrases(place: &str) -> impl Iterator<Item = &'static Phrase> + use<> {
    PHRASES.get(place).into_iter().flatten()
}

/// What `word` may mean in a table of this kind.
pub fn meanings(place: &str, word: &str) -> Vec<&'static Phrase> {
    let word = fold(word);
    let is_it = |known: &str| known == word || word.strip_suffix('s') == Some(known);
    phrases(place).filter(|phrase| phrase.words.split(' ').any(is_it)).collect()
}

/// A working entry for this key of a turn.
pub fn example(key: &str) -> Option<&'static Phrase> {
    phrases("turn").find(|phrase| phrase.key().is_some_and(|own| fold(own) == fold(key)))
}

impl Phrase {
    /// The key of a turn that the entry uses.
    pub fn key(&self) -> Option<&str> {
        self.line()?.split(' ').next()
    }

    /// The entry, if it is one line of a turn.
    pub fn line(&self) -> Option<&str> {
        if let Entry::InTurn(line) = &self.entry { Some(line) } else { None }
    }

    pub fn hint(&self) -> String {
        let entry = match &self.entry {
            Entry::InTurn(line) => format!("`{line}`"),
            Entry::Headed(lines) => {
                format!("`{}`, then {}", lines[0], list(lines[1..].iter().map(|line| format!("`{line}`")), "and"))
            }
        };
        let needs = self.needs.as_ref().map(|set| format!(", with \"{set}\" in `rules`")).unwrap_or_default();
        format!("{}: {entry}{needs}", self.say)
    }
}
