//! A person in a few words: "Hale +3", "Mira (Cha 18)", "+4", "n/a".

use crate::rules::Ability;
use crate::source::{fold, meant};

#[derive(Default)]
pub struct Described<'a> {
    /// Empty if there are only figures.
    pub name: &'a str,
    pub bonus: Option<i64>,
    pub scores: Vec<(Ability, i64)>,
}

impl<'a> Described<'a> {
    /// The name is what stands before the longest ending that is all figures.
    pub fn of(text: &'a str) -> Self {
        let has_digit = text.contains(|letter: char| letter.is_ascii_digit());
        let starts = text.match_indices([' ', '(', ',', ':', '+']).map(|(at, _)| at);
        let described = [0].into_iter().chain(starts).filter(|_| has_digit).find_map(|at| {
            let name = text[..at].trim_end_matches([' ', '-', '–', '—']);
            Some(Self { name, ..Self::figures(&text[at..])? })
        });
        described.unwrap_or(Self { name: text, ..Self::default() })
    }

    fn figures(text: &str) -> Option<Self> {
        let text = text.to_lowercase().replace(['−', '–'], "-").replace('+', " +");
        let words = text.split([' ', '(', ')', ',', ':']).filter(|word| !word.is_empty());
        let (mut figures, mut ability) = (Self::default(), None::<Ability>);
        for word in words {
            match word.parse::<i8>().map(i64::from) {
                Ok(bonus) if word.starts_with(['+', '-']) => figures.bonus = Some(bonus),
                Ok(score) => figures.scores.push((ability.take()?, score)),
                Err(_) => ability = Some(word.parse().ok()?),
            }
        }
        (figures.bonus.is_some() || !figures.scores.is_empty()).then_some(figures)
    }

    pub fn score(&self, wanted: Ability) -> Option<i64> {
        self.scores.iter().find(|(ability, _)| *ability == wanted).map(|&(_, score)| score)
    }
}

pub fn is_nobody(text: &str) -> bool {
    let words = ["vacant", "vacancy", "unfilled", "unassigned", "open", "tbd", "tba", "dead", "deceased"];
    meant::is_nothing(text) || words.contains(&&*fold(text))
}
