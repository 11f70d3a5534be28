//! Leaders, and their leaving office.

use std::sync::Arc;

use indexmap::IndexMap;

use super::Notes;
use crate::dice::WrittenRolls;
use crate::rules::{Ability, Id, Role, Stat};
use crate::source::{Node, Read, Reader, Shape, Spanned, Value, fold, record};

record! {
    pub struct Abdication short "role" {
        /// The role given up; `leaders` names the successor.
        [required] role: Id<Role>,
        [flat] rolls: WrittenRolls,
        [flat] notes: Notes,
    }

    pub struct Leader short "name" {
        /// The leader's name.
        name: Option<Arc<str>>,
        /// A title in place of the role's name.
        title: Option<Arc<str>>,
        /// Whether the leader is a player character. Until some leader is marked, any may be.
        pc: Option<bool>,
        /// The modifier, in place of ability scores.
        bonus: Option<i64>; -100..=100,
        /// Strength score.
        str: Option<Spanned<i64>>; 0..=200,
        /// Dexterity score.
        dex: Option<Spanned<i64>>; 0..=200,
        /// Constitution score.
        con: Option<Spanned<i64>>; 0..=200,
        /// Intelligence score.
        int: Option<Spanned<i64>>; 0..=200,
        /// Wisdom score.
        wis: Option<Spanned<i64>>; 0..=200,
        /// Charisma score.
        cha: Option<Spanned<i64>>; 0..=200,
        /// Which of economy, loyalty and stability to add to, in order of preference, where the role has a choice.
        boosts: Vec<Spanned<Stat>>,
        /// Whether the leader has the Leadership feat.
        leadership: Option<bool>,
        /// Ranks in the role's skill, where skills count.
        skill_ranks: Option<i64>; 0..=100,
        [flat] notes: Notes,
    }
}

pub type Leaders = IndexMap<Id<Role>, Spanned<Vec<LeaderEntry>>>;

/// A role's holder: a table, a name, a modifier, or "vacant", which is `None`.
#[derive(Clone, Debug)]
pub struct LeaderEntry(pub Option<Leader>);

impl Read for LeaderEntry {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let short = match &node.value {
            Value::Text(text) if text.is_empty() || ["vacant", "none"].contains(&fold(text).as_str()) => {
                return Some(Self(None));
            }
            Value::Integer(_) => "bonus",
            _ => "name",
        };
        reader.record(node, Some(short)).map(|leader| Self(Some(leader)))
    }

    fn shape() -> Shape {
        Leader::shape()
    }
}

impl Leader {
    pub fn scores(&self) -> impl Iterator<Item = (Ability, Spanned<i64>)> + Clone {
        let scores = [self.str, self.dex, self.con, self.int, self.wis, self.cha];
        Ability::ALL.iter().zip(scores).filter_map(|(&ability, score)| Some((ability, score?)))
    }
}
