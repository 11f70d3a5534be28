//! Hexes, land kept as counts, and how hexes lie beside one another.

pub mod countryside;
pub mod features;
pub mod frontier;
pub(super) mod sums;
mod travel;

use std::collections::HashMap;
use std::ops::{Index, IndexMut};
use std::sync::{Arc, OnceLock};

use super::holdings::Summary;
use super::{Manor, Origin, Settlement};
use crate::campaign::Stagger;
use crate::rules::{Feature, Id, Rules, Terrain};
use crate::source::{Span, Spanned, own_name};

#[derive(Clone, Debug)]
pub struct Hex {
    pub label: Arc<str>,
    pub name: Option<Arc<str>>,
    /// Column and row; only on a map.
    pub position: Option<(i64, i64)>,
    pub terrain: Option<Id<Terrain>>,
    pub has: Vec<Spanned<Id<Feature>>>,
    pub claimed: bool,
    /// The turn in which it was last claimed.
    pub claimed_in: Option<i64>,
    /// The turn in which it was cut off from the capital, whether it was held or lost.
    pub cut_off: Option<i64>,
    pub origin: Origin,
}

impl Hex {
    /// Whether it has one of `wanted`, or something that serves as one.
    pub fn has_any(&self, wanted: &[Id<Feature>], rules: &Rules) -> bool {
        self.has.iter().any(|has| rules.feature_serves_as(has.value, wanted))
    }
}

/// The land that an action is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Where {
    Hex(Id<Hex>),
    /// One of the hexes kept as counts.
    Counted(Option<Id<Terrain>>),
}

impl Where {
    pub fn hex(self) -> Option<Id<Hex>> {
        if let Self::Hex(hex) = self { Some(hex) } else { None }
    }
}

/// A copy shares each hex and settlement until it changes that one: trying out every option takes hundreds of copies.
#[derive(Clone, Debug, Default)]
pub struct Land {
    pub stagger: Option<Stagger>,
    pub hexes: Arc<Vec<Arc<Hex>>>,
    pub settlements: Vec<Arc<Settlement>>,
    pub manors: Vec<Manor>,
    /// The manor whose books are open.
    pub(super) viewpoint: Option<Id<Manor>>,
    /// Claimed hexes kept as counts, by terrain.
    pub counted: Vec<(Option<Id<Terrain>>, Spanned<i64>)>,
    pub counted_features: Vec<(Id<Feature>, Spanned<i64>)>,
    /// Only as the players know it: what hidden land adds to its size.
    pub unseen_size: i64,
    pub(super) by_label: Arc<HashMap<String, Id<Hex>>>,
    pub(super) by_position: Arc<HashMap<(i64, i64), Id<Hex>>>,
    pub(super) summary: OnceLock<Arc<Summary>>,
    /// Those of the books that are not open, since a month goes to and fro between the kingdom's and its manors'.
    pub(super) other_summaries: Vec<(Option<Id<Manor>>, Arc<Summary>)>,
    pub(super) last_hex_sums: Option<Arc<sums::HexSums>>,
}

impl Index<Id<Hex>> for Land {
    type Output = Hex;

    fn index(&self, id: Id<Hex>) -> &Hex {
        &self.hexes[id.index()]
    }
}

impl IndexMut<Id<Hex>> for Land {
    fn index_mut(&mut self, id: Id<Hex>) -> &mut Hex {
        for town in self.settlements.iter_mut().filter(|town| town.hex == Some(id)) {
            Arc::make_mut(town).summary.take();
        }
        Arc::make_mut(&mut Arc::make_mut(&mut self.hexes)[id.index()])
    }
}

impl Index<Id<Settlement>> for Land {
    type Output = Settlement;

    fn index(&self, id: Id<Settlement>) -> &Settlement {
        &self.settlements[id.index()]
    }
}

impl IndexMut<Id<Settlement>> for Land {
    fn index_mut(&mut self, id: Id<Settlement>) -> &mut Settlement {
        let town = Arc::make_mut(&mut self.settlements[id.index()]);
        town.summary.take();
        town
    }
}

pub(super) fn tally<K: PartialEq>(counts: &mut Vec<(K, Spanned<i64>)>, key: K, change: i64, span: Span) {
    match counts.iter_mut().find(|(other, _)| *other == key) {
        Some((_, count)) => count.value = (count.value + change).max(0),
        None => counts.push((key, Spanned { value: change.max(0), span })),
    }
}

impl Land {
    pub(super) fn new(stagger: Option<Stagger>) -> Self {
        Self { stagger, ..Self::default() }
    }

    /// The column and row that a label such as `C4` or `0304` stands for.
    pub fn position_of(label: &str) -> Option<(i64, i64)> {
        let label = label.trim();
        let (letters, digits) = label.split_at(label.find(|c: char| !c.is_ascii_alphabetic())?);
        if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        match (letters.len(), digits.len()) {
            (0, 4) => Some((digits[..2].parse().ok()?, digits[2..].parse().ok()?)),
            (1..=2, 1..=3) => {
                let value = |letter: u8| i64::from(letter.to_ascii_uppercase() - b'A') + 1;
                Some((letters.bytes().fold(0, |column, letter| column * 26 + value(letter)), digits.parse().ok()?))
            }
            _ => None,
        }
    }

    /// The error is the hex that already has this label or position.
    pub fn add_hex(&mut self, hex: Hex) -> Result<Id<Hex>, Id<Hex>> {
        let id = Id::new(self.hexes.len());
        let label = own_name(&hex.label);
        if let Some(&other) = self.by_label.get(&label).or_else(|| self.by_position.get(&hex.position?)) {
            return Err(other);
        }
        Arc::make_mut(&mut self.by_label).insert(label, id);
        Arc::make_mut(&mut self.by_position).extend(hex.position.map(|position| (position, id)));
        Arc::make_mut(&mut self.hexes).push(Arc::new(hex));
        Ok(id)
    }

    /// Leaves a hex that lies nowhere and has nothing.
    pub(super) fn erase_hex(&mut self, id: Id<Hex>, origin: Origin) {
        let (label, name, position, terrain, has, claimed, claimed_in, cut_off) = Default::default();
        let blank = Hex { label, name, position, terrain, has, claimed, claimed_in, cut_off, origin };
        let hex = std::mem::replace(&mut self[id], blank);
        Arc::make_mut(&mut self.by_label).remove(&own_name(&hex.label));
        hex.position.map(|position| Arc::make_mut(&mut self.by_position).remove(&position));
    }

    /// By its label, by another label for the same position, or by its name.
    pub fn find_hex(&self, label: &str) -> Option<Id<Hex>> {
        let wanted = own_name(label);
        let by_name = || self.all_hexes().find(|(_, hex)| hex.name.as_ref().is_some_and(|n| own_name(n) == wanted));
        let found = self.by_label.get(&wanted).or_else(|| self.by_position.get(&Self::position_of(label)?));
        found.copied().or_else(|| by_name().map(|(id, _)| id))
    }

    pub fn all_hexes(&self) -> impl Iterator<Item = (Id<Hex>, &Hex)> + Clone {
        self.hexes.iter().enumerate().map(|(index, hex)| (Id::new(index), &**hex))
    }

    pub fn claimed(&self) -> impl Iterator<Item = (Id<Hex>, &Hex)> + Clone {
        self.all_hexes().filter(|(_, hex)| hex.claimed)
    }

    /// The settlements that belong to the kingdom, which villages do not; in a manor's books, its villages.
    pub fn towns(&self) -> impl Iterator<Item = (Id<Settlement>, &Settlement)> + Clone {
        self.all_towns().filter(|(_, town)| town.ours && town.manor == self.viewpoint)
    }

    /// Villages, and lost and free settlements too.
    pub fn all_towns(&self) -> impl Iterator<Item = (Id<Settlement>, &Settlement)> + Clone {
        self.settlements.iter().enumerate().map(|(index, town)| (Id::new(index), &**town))
    }

    pub fn towns_in(&self, hex: Id<Hex>) -> impl Iterator<Item = (Id<Settlement>, &Settlement)> + Clone {
        self.all_towns().filter(move |(_, town)| town.hex == Some(hex))
    }

    pub fn counted_size(&self) -> i64 {
        self.counted.iter().map(|(_, count)| count.value).sum()
    }

    /// Whether a claim may name a terrain in place of a hex.
    pub fn is_kept_as_counts(&self) -> bool {
        self.counted_size() > 0 || self.hexes.is_empty()
    }

    pub fn size(&self) -> i64 {
        if let Some(manor) = self.viewpoint {
            return self[manor].villages.len() as i64;
        }
        let claimed = || self.hex_sums().map_or_else(|| self.claimed().count() as i64, |sums| sums.claimed);
        self.summary.get().map_or_else(|| self.size_with(claimed()), |summary| summary.size)
    }

    /// The kingdom's, if it has claimed so many of the recorded hexes.
    pub(super) fn size_with(&self, claimed: i64) -> i64 {
        claimed + self.counted_size() + self.unseen_size
    }

    pub fn districts(&self) -> i64 {
        self.towns().map(|(_, town)| town.district_count()).sum()
    }

    pub fn count_hexes(&mut self, terrain: Option<Id<Terrain>>, change: i64, span: Span) {
        tally(&mut self.counted, terrain, change, span);
    }

    pub fn count_features(&mut self, feature: Id<Feature>, change: i64, span: Span) {
        tally(&mut self.counted_features, feature, change, span);
    }

    /// How many hexes kept as counts have one of `wanted`.
    pub fn counted_with(&self, wanted: &[Id<Feature>], rules: &Rules) -> i64 {
        let serving = self.counted_features.iter().filter(|(feature, _)| rules.feature_serves_as(*feature, wanted));
        serving.map(|(_, count)| count.value).sum()
    }

    /// How many claimed hexes have one of `wanted`.
    pub fn claimed_with(&self, wanted: &[Id<Feature>], rules: &Rules) -> i64 {
        self.claimed().filter(|(_, hex)| hex.has_any(wanted, rules)).count() as i64 + self.counted_with(wanted, rules)
    }

    pub fn terrain_of(&self, place: Where) -> Option<Id<Terrain>> {
        match place {
            Where::Hex(hex) => self[hex].terrain,
            Where::Counted(terrain) => terrain,
        }
    }

    /// The recorded hexes around one; none without a map.
    pub fn neighbours(&self, hex: Id<Hex>) -> impl Iterator<Item = Id<Hex>> + '_ {
        let around = self.stagger.zip(self[hex].position).map(|(stagger, position)| around(stagger, position));
        around.into_iter().flatten().filter_map(|position| self.by_position.get(&position).copied())
    }

    /// Every hex that can be reached from `start` through hexes that are `passable`, with `start` first.
    pub fn reachable(&self, start: Id<Hex>, passable: impl Fn(&Hex) -> bool) -> Vec<Id<Hex>> {
        let (mut found, mut seen, mut next) = (vec![start], vec![false; self.hexes.len()], 0);
        seen[start.index()] = true;
        while let Some(&hex) = found.get(next) {
            let unseen =
                |other: &Id<Hex>| passable(&self[*other]) && !std::mem::replace(&mut seen[other.index()], true);
            found.extend(self.neighbours(hex).filter(unseen));
            next += 1;
        }
        found
    }
}

fn is_by_columns(stagger: Stagger) -> bool {
    matches!(stagger, Stagger::OddColumns | Stagger::EvenColumns)
}

/// The line that a position is in, its place along that, and whether the line is pushed by half a hex.
fn in_its_line(stagger: Stagger, (column, row): (i64, i64)) -> (i64, i64, bool) {
    let (line, along) = if is_by_columns(stagger) { (column, row) } else { (row, column) };
    (line, along, (line.rem_euclid(2) == 1) == matches!(stagger, Stagger::OddColumns | Stagger::OddRows))
}

fn around(stagger: Stagger, position: (i64, i64)) -> [(i64, i64); 6] {
    let (by_columns, (line, along, pushed)) = (is_by_columns(stagger), in_its_line(stagger, position));
    let lean = if pushed { 1 } else { -1 };
    [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, lean), (1, lean)]
        .map(|(across, ahead)| if by_columns { (line + across, along + ahead) } else { (along + ahead, line + across) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_give_column_and_row() {
        let positions = ["C4", "0304", "aa10", "15.20", "wood", "12"].map(Land::position_of);
        assert_eq!(positions, [Some((3, 4)), Some((3, 4)), Some((27, 10)), None, None, None]);
    }

    #[test]
    fn a_pushed_line_leans_down_or_right() {
        let touches = |stagger, a, b| around(stagger, a).contains(&b);
        assert!(touches(Stagger::EvenColumns, (2, 2), (3, 3)) && !touches(Stagger::EvenColumns, (2, 2), (3, 1)));
        assert!(touches(Stagger::OddColumns, (2, 2), (3, 1)) && !touches(Stagger::OddColumns, (2, 2), (3, 3)));
        assert!(touches(Stagger::EvenRows, (2, 2), (3, 1)) && !touches(Stagger::EvenRows, (2, 2), (1, 1)));
        assert!(touches(Stagger::OddRows, (2, 2), (1, 3)) && !touches(Stagger::OddRows, (2, 2), (3, 3)));
    }
}
