//! The realm as it was: a small map for a month with new claims, and a large one for a year.

use std::sync::OnceLock;

use foldhash::HashSet;

use super::pages::ChroniclePage;
use crate::campaign::Headline;
use crate::draw::map::{Cell, Map};
use crate::kingdom::{Kingdom, Where};
use crate::replay::Happening;
use crate::report::Edition;

/// A map beside the rolls is legible up to this size and breadth. The year's map has the claims of a larger realm.
const MOST_HEXES: i64 = 40;
const MOST_ACROSS: u32 = 9;

pub struct Atlas<'a> {
    edition: &'a Edition<'a>,
    /// The turns that have a map.
    turns: Vec<i64>,
    /// The kingdom after each, earliest first. Months with no map are told while these are being replayed.
    kingdoms: OnceLock<Vec<Kingdom>>,
}

impl<'a> Atlas<'a> {
    /// `large` holds the turns that [`Self::realm`] will be asked for.
    pub fn new(edition: &'a Edition<'a>, leaves: &[ChroniclePage], large: impl Iterator<Item = i64>) -> Self {
        let mut atlas = Self { edition, turns: Vec::new(), kingdoms: OnceLock::new() };
        if edition.draws && edition.kingdom().land().stagger.is_some() {
            let small = leaves.iter().filter(|leaf| atlas.has_claims(leaf)).map(|leaf| leaf.record.number);
            atlas.turns = small.chain(large).collect();
        }
        atlas
    }

    fn has_claims(&self, leaf: &ChroniclePage) -> bool {
        let lens = self.edition.at(leaf.record.number);
        let mut shown = leaf.record.log.iter().filter(|entry| lens.shows(entry.hidden));
        leaf.is_month()
            && leaf.record.standing[Headline::Size] <= MOST_HEXES
            && shown.any(|entry| matches!(entry.what, Happening::Claimed { land: Where::Hex(hex), .. } if lens.hex(hex).is_some()))
    }

    pub fn claims(&self, leaf: &ChroniclePage) -> Option<Map> {
        let turn = self.has_claims(leaf).then_some(leaf.record.number)?;
        let map = self.around_realm(turn, turn - 1, 1)?;
        let across = |part: fn(Cell) -> i32| {
            let parts = map.hexes.iter().filter(|hex| hex.claimed).map(|hex| part(hex.cell));
            parts.clone().max().zip(parts.min()).map_or(0, |(most, least)| most.abs_diff(least) + 1)
        };
        (across(|cell| cell.0).max(across(|cell| cell.1)) <= MOST_ACROSS).then_some(map)
    }

    /// After `turn`, with the claims made after `since` marked as new.
    pub fn realm(&self, turn: i64, since: i64) -> Option<Map> {
        self.around_realm(turn, since, 2)
    }

    fn around_realm(&self, turn: i64, since: i64, margin: i32) -> Option<Map> {
        let replay = || self.edition.kingdoms_after(&self.turns);
        let kingdoms = self.turns.contains(&turn).then(|| self.kingdoms.get_or_init(replay))?;
        let at = kingdoms.binary_search_by_key(&turn, |kingdom| kingdom.turn).ok()?;
        let mut map = self.edition.map(&kingdoms[at], since)?;
        let claimed: HashSet<Cell> = map.hexes.iter().filter(|hex| hex.claimed).map(|hex| hex.cell).collect();
        let steps = || -margin..=margin;
        let is_near = |(column, row): Cell| {
            steps().any(|x| steps().any(|y| claimed.contains(&(column.saturating_add(x), row.saturating_add(y)))))
        };
        map.hexes.retain(|hex| is_near(hex.cell));
        (!claimed.is_empty()).then_some(map)
    }
}
