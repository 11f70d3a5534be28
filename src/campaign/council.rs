//! Leaders, and their leaving office.

use std::sync::Arc;

use indexmap::IndexMap;

use super::Notes;
use super::person::{Described, is_nobody};
use crate::dice::WrittenRolls;
use crate::rules::{Ability, Id, Role, Stat};
use crate::source::{Code, Diagnostic, Fix, Node, Read, Reader, Shape, Span, Spanned, Value, fold, quoted, record};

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
        /// The ability that `bonus` comes from, such as "cha".
        ability: Option<Ability>,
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

/// A bare number from here on is probably an ability score; from the second, it can hardly be anything else.
const ODD_BONUS: i64 = 10;
const UNLIKELY_BONUS: i64 = 14;

/// A role's holder: a table, a name, a modifier, both as in "Hale +3", or "vacant", which is `None`.
#[derive(Clone, Debug)]
pub struct LeaderEntry(pub Option<Leader>);

impl Read for LeaderEntry {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let alone = node.get("name").filter(|_| node.entries().len() == 1).unwrap_or(node);
        if alone.as_name().is_some_and(|name| is_nobody(&name)) {
            return Some(Self(None));
        }
        let text = node.as_name().unwrap_or_default();
        if let Ok(number) = text.trim().parse::<i64>() {
            reader.diagnostics.extend(doubt_number(number, node.span).filter(|_| !text.starts_with('+')));
            let number = Node { span: node.span, value: Value::Integer(number) };
            return reader.record(&number, Some("bonus")).map(|leader| Self(Some(leader)));
        }
        let mut leader: Leader = reader.record(node, Some("name"))?;
        leader.take_figures_from_name(alone.span);
        reader
            .diagnostics
            .extend(leader.name.as_ref().filter(|_| !node.is_table()).and_then(|it| doubt_name(it, node.span)));
        Some(Self(Some(leader)))
    }

    fn shape() -> Shape {
        Leader::shape()
    }
}

fn doubt_number(number: i64, span: Span) -> Option<Diagnostic> {
    let message = format!("a bare number is a modifier, and +{number} looks like an ability score");
    let problem = match number {
        ODD_BONUS..UNLIKELY_BONUS => Diagnostic::warning(Code::Suspicious, span, message),
        UNLIKELY_BONUS..=100 => Diagnostic::error(Code::BadValue, span, message),
        _ => return None,
    };
    let (modifier, bonus) = (number / 2 - 5, format!("{{ bonus = {number} }}"));
    let hint = format!("for a score of {number}, write {modifier}; if +{number} is meant, write {bonus}");
    Some(problem.hint(hint).fixes([Fix::write(span, modifier), Fix::write(span, bonus)]))
}

fn doubt_name(name: &str, span: Span) -> Option<Diagnostic> {
    let (before, last) = name.trim_end_matches(')').rsplit_once([' ', '(']).unwrap_or(("", name));
    if ["absent", "away", "missing"].contains(&&*fold(last)) || name.ends_with(')') && is_nobody(last) {
        let problem =
            Diagnostic::error(Code::BadValue, span, format!("this would be a leader called \"{name}\", on duty"));
        let hint = "for one month away, write `absent = \"general\"` in the turn; for an empty role, \"vacant\"";
        return Some(problem.hint(hint).fixes([Fix::write(span, "\"vacant\"")]));
    }
    let (number, before) = (last.parse::<u8>().ok()?, quoted(before.trim_end_matches([' ', ',', ':', '-'])));
    let bonus = if i64::from(number) < ODD_BONUS { number } else { number / 2 - 5 };
    let (meant, whole) = (format!("{{ name = {before}, bonus = {bonus} }}"), format!("{{ name = {} }}", quoted(name)));
    let problem = Diagnostic::warning(Code::Suspicious, span, format!("\"{name}\" is only a name, and adds +0"));
    let hint = format!("write {meant}; or {whole}, if the number is part of the name");
    Some(problem.hint(hint).fixes([Fix::write(span, meant), Fix::write(span, whole)]))
}

impl Leader {
    /// Figures that have keys of their own win.
    fn take_figures_from_name(&mut self, span: Span) {
        let Some(text) = self.name.take() else { return };
        let told = Described::of(&text);
        self.name = (!told.name.is_empty()).then(|| told.name.into());
        if self.bonus.is_none() && self.scores().next().is_none() {
            let score = |at: usize| told.score(Ability::ALL[at]).map(|value| Spanned { value, span });
            [self.str, self.dex, self.con, self.int, self.wis, self.cha] = std::array::from_fn(score);
            self.bonus = told.bonus;
        }
    }

    pub fn scores(&self) -> impl Iterator<Item = (Ability, Spanned<i64>)> + Clone {
        let scores = [self.str, self.dex, self.con, self.int, self.wis, self.cha];
        Ability::ALL.iter().zip(scores).filter_map(|(&ability, score)| Some((ability, score?)))
    }
}
