//! The tables of the opening position, apart from settlements.

use std::sync::Arc;

use indexmap::IndexMap;

use super::Notes;
use crate::rules::{Ability, Edict, Feature, Figures, Id, Role, Stat, Terrain};
use crate::source::{Node, Read, Reader, Shape, Spanned, Text, Value, fold, record, words};

words! {
    #[derive(Default)]
    pub enum Alignment: "alignment" {
        LawfulGood = "lawful good" | "LG",
        NeutralGood = "neutral good" | "NG",
        ChaoticGood = "chaotic good" | "CG",
        LawfulNeutral = "lawful neutral" | "LN",
        #[default]
        Neutral = "neutral" | "N" | "true neutral" | "TN" | "NN",
        ChaoticNeutral = "chaotic neutral" | "CN",
        LawfulEvil = "lawful evil" | "LE",
        NeutralEvil = "neutral evil" | "NE",
        ChaoticEvil = "chaotic evil" | "CE",
    }

    pub enum Repute: "kind of renown" { Fame = "fame", Infamy = "infamy" }

    /// Which columns are pushed down, or which rows to the right.
    pub enum Stagger: "stagger" {
        OddColumns = "odd-columns",
        EvenColumns = "even-columns",
        OddRows = "odd-rows",
        EvenRows = "even-rows",
    }
}

impl Alignment {
    /// Steps from lawful and from good: 0, 1 or 2 each.
    pub fn axes(self) -> (usize, usize) {
        (self as usize % 3, self as usize / 3)
    }
}

record! {
    pub struct Identity {
        /// The kingdom's name.
        name: Arc<str> = "The Kingdom".into(),
        /// Such as "NG" or "neutral good".
        alignment: Option<Spanned<Alignment>>,
        /// The first turn's month, such as "Pharast 4711".
        start: Option<Text>,
        /// The first turn's number, for a campaign taken up midway.
        first_turn: i64 = 1; 1..=100_000,
        /// BP in the Treasury.
        treasury: Spanned<i64>,
        /// Unrest.
        unrest: Spanned<i64>,
        /// BP of food stored against a lean month.
        stored_food: i64; 0..=100_000,
        /// Fame from past deeds, beyond what buildings and size give.
        fame: Option<Spanned<i64>>,
        /// Infamy from past deeds.
        infamy: Option<Spanned<i64>>,
        /// "fame" or "infamy" for the founding, then for each size reached; the last stands for the rest.
        renown: Vec<Repute>,
        /// The title that the ruler claims, such as "Duchess".
        title: Option<Text>,
        /// The kingdom's motto.
        motto: Option<Arc<str>>,
        /// The coat of arms: a PNG, JPEG or SVG file.
        arms: Option<Text>,
        [flat] notes: Notes,
    }

    pub struct MapEntry {
        /// "odd-columns" or "even-columns" (pushed down); "odd-rows" or "even-rows" (pushed right).
        stagger: Stagger = Stagger::EvenColumns,
    }

    pub struct HexEntry short "terrain" {
        /// The hex's terrain.
        terrain: Option<Id<Terrain>>,
        /// Whether it is part of the kingdom.
        claimed: bool,
        /// Its features and improvements, such as "river" and "road".
        has: Vec<Spanned<Id<Feature>>>,
        /// A name for the map.
        name: Option<Arc<str>>,
        /// Its column and row, where the label does not say.
        at: Option<Spanned<Vec<i64>>>; -999..=999,
        [flat] notes: Notes,
    }

    #[derive(Default)]
    pub struct LandEntry {
        /// A number of hexes, or a number for each terrain.
        hexes: Counts,
        /// How many of them have each feature or improvement.
        has: IndexMap<Id<Feature>, Spanned<i64>>,
        [flat] notes: Notes,
    }

    pub struct Leader short "name" {
        /// The leader's name.
        name: Option<Arc<str>>,
        /// A title in place of the role's name.
        title: Option<Arc<str>>,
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

    pub struct EdictChoice short "level" {
        /// The edict's level.
        [required] level: Text,
        [flat] terms: super::Terms,
    }

    pub struct ModifierEntry {
        /// What it is for.
        why: Option<Arc<str>>,
        [flat] figures: Figures,
        /// The settlement that it belongs to.
        settlement as "in": Option<Text>,
        /// It ends after this many turns.
        next_months: Option<i64>; 1..=100_000,
        [flat] notes: Notes,
    }

    pub struct ChronicleEntry {
        /// The month, as it should be printed.
        month: Option<Text>,
        /// The page's title.
        title: Option<Arc<str>>,
        /// The number in the page's address. Give an unused one to an entry that you put before published ones.
        number: Option<i64>; 1..=100_000,
        /// Figures, printed as given; `domesday snapshot` fills them in.
        figures: IndexMap<Arc<str>, Spanned<i64>>,
        /// The real date of play.
        played: Option<super::turn::Day>,
        /// A draft is never published.
        draft: bool,
        [flat] notes: Notes,
    }
}

pub type Leaders = IndexMap<Id<Role>, Spanned<Vec<LeaderEntry>>>;
pub type Edicts = IndexMap<Id<Edict>, Spanned<EdictChoice>>;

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

/// Hexes kept as counts, of a known terrain or not.
#[derive(Clone, Debug, Default)]
pub struct Counts(pub Vec<(Option<Id<Terrain>>, Spanned<i64>)>);

impl Read for Counts {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        if !node.is_table() {
            return Some(Self(vec![(None, Read::read(node, reader)?)]));
        }
        let counts: IndexMap<Id<Terrain>, Spanned<i64>> = Read::read(node, reader)?;
        Some(Self(counts.into_iter().map(|(terrain, count)| (Some(terrain), count)).collect()))
    }

    fn shape() -> Shape {
        Shape::Either(vec![Shape::Integer, Shape::Map(Id::<Terrain>::shape, i64::shape)])
    }
}
