//! The realm as it was: a close view of the hexes that a month won or lost, and the whole for a year.

use foldhash::HashSet;

use super::pages::ChroniclePage;
use crate::draw::map::{Cell, Map};
use crate::kingdom::{Kingdom, Where};
use crate::replay::Happening;
use crate::report::{Edition, map};

/// Changes that lie further apart, in columns or rows, are shown apart.
const MOST_ACROSS: u32 = 3;
/// More views than this do not fit beside the rolls; the year's map has those changes.
const MOST_VIEWS: usize = 4;

pub struct Atlas<'a> {
    edition: &'a Edition<'a>,
    /// The turns that have a map.
    turns: Vec<i64>,
}

impl<'a> Atlas<'a> {
    /// `large` holds the turns that [`Self::realm`] will be asked for.
    pub fn new(edition: &'a Edition<'a>, leaves: &[ChroniclePage], large: impl Iterator<Item = i64>) -> Self {
        let mut atlas = Self { edition, turns: Vec::new() };
        if edition.draws && edition.kingdom().land().stagger.is_some() {
            let small = leaves.iter().filter(|leaf| !atlas.changed(leaf).is_empty()).map(|leaf| leaf.record.number);
            atlas.turns = small.chain(large).collect();
        }
        atlas
    }

    /// The hexes that the month won or lost, in groups that lie close together.
    fn changed(&self, leaf: &ChroniclePage) -> Vec<Vec<Cell>> {
        let (lens, mut groups) = (self.edition.at(leaf.record.number), Vec::<Vec<Cell>>::new());
        let shown = leaf.record.log.iter().filter(|entry| leaf.is_month() && lens.shows(entry.hidden));
        let hexes = shown.filter_map(|entry| match entry.what {
            Happening::Claimed { land: Where::Hex(hex), .. } | Happening::Lost { land: Where::Hex(hex), .. } => {
                Some(hex)
            }
            _ => None,
        });
        let land = self.edition.kingdom().land();
        for cell in hexes.filter_map(|hex| lens.hex(hex).and(land[hex].position)).map(map::cell) {
            let is_near = |other: &Cell| other.0.abs_diff(cell.0).max(other.1.abs_diff(cell.1)) < MOST_ACROSS;
            match groups.iter_mut().find(|group| group.iter().all(is_near)) {
                Some(group) => group.push(cell),
                None => groups.push(vec![cell]),
            }
        }
        if groups.len() > MOST_VIEWS { Vec::new() } else { groups }
    }

    /// For each group of changes, those hexes and, if there is room to read them, their neighbours.
    pub fn changes(&self, leaf: &ChroniclePage) -> Vec<Map<'a>> {
        let turn = leaf.record.number;
        let groups = if self.turns.contains(&turn) { self.changed(leaf) } else { Vec::new() };
        let is_alone = groups.len() == 1;
        let view = |group: Vec<Cell>| {
            let near = around(group.iter().copied(), 2);
            let mut map = self.edition.map(self.kingdom_after(turn)?, turn - 1, |cell| near.contains(&cell))?;
            let beside: Vec<Cell> = group
                .iter()
                .filter(|_| is_alone || group.len() == 1)
                .flat_map(|&cell| map.stagger.neighbours(cell))
                .collect();
            map.hexes
                .iter_mut()
                .for_each(|hex| hex.is_beyond = !group.contains(&hex.cell) && !beside.contains(&hex.cell));
            Some(map)
        };
        groups.into_iter().filter_map(view).collect()
    }

    /// After `turn`, with the claims made after `since` marked as new.
    pub fn realm(&self, turn: i64, since: i64) -> Option<Map<'a>> {
        let kingdom = self.kingdom_after(turn)?;
        let claimed: Vec<Cell> = kingdom.land().claimed().filter_map(|(_, hex)| hex.position).map(map::cell).collect();
        let (columns, rows) = (claimed.iter().map(|cell| cell.0), claimed.iter().map(|cell| cell.1));
        let (columns, rows) = ((columns.clone().min()?, columns.max()?), (rows.clone().min()?, rows.max()?));
        // A whole rectangle, since a hex left out of it would look unexplored.
        let is_within = |(column, row): Cell, margin: i32| {
            (columns.0 - margin..=columns.1 + margin).contains(&column)
                && (rows.0 - margin..=rows.1 + margin).contains(&row)
        };
        let mut map = self.edition.map(kingdom, since, |cell| is_within(cell, 2))?;
        map.hexes.iter_mut().for_each(|hex| hex.is_beyond = !is_within(hex.cell, 1));
        Some(map)
    }

    fn kingdom_after(&self, turn: i64) -> Option<&'a Kingdom> {
        self.turns.contains(&turn).then(|| self.edition.kingdom_after(turn))?
    }
}

fn around(cells: impl Iterator<Item = Cell>, margin: i32) -> HashSet<Cell> {
    let steps = move || -margin..=margin;
    cells.flat_map(|(column, row)| steps().flat_map(move |x| steps().map(move |y| (column + x, row + y)))).collect()
}
