//! Finding the blocks of 6×6 names that draw a district.

use std::collections::BTreeSet;

use super::cells;
use super::sheet::{Cell, Sheet};
use super::tables::title_above;
use crate::campaign::Side;
use crate::rules::Rules;
use crate::source::fold;

/// Six lots with a street between each two and the next.
const WITH_STREETS: [usize; 6] = [0, 1, 3, 4, 6, 7];
/// For the last rows of a grid that a title cuts short.
const NO_ROW: usize = usize::MAX;

pub struct Grid<'a> {
    pub sheet: &'a Sheet,
    /// From the north, and from the west.
    pub rows: [usize; 6],
    pub columns: [usize; 6],
    /// Whether labels or names mark each of its edges.
    pub is_sure: bool,
    pub water: Vec<Side>,
    pub title: Option<Cell>,
}

impl Grid<'_> {
    /// The cell of its south-east corner.
    pub fn last(&self) -> Cell {
        (self.rows.into_iter().rfind(|&row| row != NO_ROW).unwrap_or(0), self.columns[5])
    }
}

/// `free` holds the cells that no table has, and loses those of each grid.
pub fn find<'a>(sheet: &'a Sheet, rules: &Rules, free: &mut BTreeSet<Cell>) -> Vec<Grid<'a>> {
    let names = free.iter().copied().filter(|&cell| cells::is_building(rules, sheet.get(cell))).collect();
    let mut search = Search { sheet, free, names };
    let mut grids = Vec::new();
    for corner in search.free.clone() {
        grids.extend(search.labelled(corner).and_then(|(rows, columns)| search.take(rows, columns, true)));
    }
    for cell in search.names.clone() {
        let block = search.unlabelled(cell);
        grids.extend(block.and_then(|(rows, columns, is_sure)| search.take(rows, columns, is_sure)));
    }
    grids.sort_by_key(|grid| (grid.rows[0], grid.columns[0]));
    grids
}

struct Search<'a, 'f> {
    sheet: &'a Sheet,
    free: &'f mut BTreeSet<Cell>,
    /// The free cells that name a building.
    names: BTreeSet<Cell>,
}

impl<'a> Search<'a, '_> {
    fn text(&self, cell: Cell) -> &'a str {
        if self.free.contains(&cell) { self.sheet.get(cell) } else { "" }
    }

    /// Where A to F, or 1 to 6, stand along a line.
    fn labels(&self, first: usize, cell: impl Fn(usize) -> Cell) -> Option<[usize; 6]> {
        let plain = [0, 1, 2, 3, 4, 5];
        [plain, WITH_STREETS].into_iter().map(|steps| steps.map(|step| first + step)).find_map(|mut places| {
            let word = places.map(|at| self.text(cell(at)).trim_end_matches(".0").to_lowercase()).join(" ");
            match word.as_str() {
                "a b c d e f" | "1 2 3 4 5 6" => {}
                "f e d c b a" | "6 5 4 3 2 1" => places.reverse(),
                _ => return None,
            }
            Some(places)
        })
    }

    /// The grid whose labels along the top begin at this cell.
    fn labelled(&mut self, (top, left): Cell) -> Option<([usize; 6], [usize; 6])> {
        (self.text((top, left)).len() <= 3).then_some(())?;
        let columns = self.labels(left, |column| (top, column))?;
        let right = columns[0].max(columns[5]);
        let beside = |side: usize| {
            // An empty row may have strayed between them, so each is looked for.
            let filled = (top + 1..top + 12).filter(|&row| !self.text((row, side)).is_empty());
            let rows: [usize; 6] = filled.take(6).collect::<Vec<_>>().try_into().ok()?;
            Some((side, self.labels(0, |at| (rows[at.min(5)], side)).map(|order| order.map(|at| rows[at.min(5)]))?))
        };
        let rows = match left.checked_sub(1).and_then(beside).or_else(|| beside(right + 1)) {
            Some((side, rows)) => {
                rows.iter().chain([&top]).for_each(|&row| _ = self.free.remove(&(row, side)));
                rows
            }
            None => six(|row| columns.iter().any(|&column| self.is_lot((row, column))), top + 1, top + 1)?.0,
        };
        columns.iter().for_each(|&column| _ = self.free.remove(&(top, column)));
        Some((rows, columns))
    }

    /// Whether a cell names a building, or marks an empty lot.
    fn is_lot(&self, cell: Cell) -> bool {
        self.names.contains(&cell) || !self.text(cell).is_empty() && cells::is_nothing(self.text(cell))
    }

    /// The grid that this name is the first of.
    fn unlabelled(&self, (row, column): Cell) -> Option<([usize; 6], [usize; 6], bool)> {
        self.names.contains(&(row, column)).then_some(())?;
        let near = column.saturating_sub(7)..column + 8;
        let has_lot = |row| self.sheet.row(row, near.clone()).any(|(column, _)| self.is_lot((row, column)));
        let is_empty = |row| self.sheet.row(row, near.clone()).next().is_none();
        let top = (row.saturating_sub(5)..row).rev().take_while(|&row| has_lot(row)).last().unwrap_or(row);
        // The next title ends it.
        let has_words = |row| near.clone().any(|column| self.text((row, column)).chars().count() > 2);
        let end = (top..top + 8).find(|&row| !has_lot(row) && has_words(row)).unwrap_or(top + 8);
        let in_column = |column| (top..end).any(|row| self.is_lot((row, column)));
        let left = (column.saturating_sub(5)..=column).find(|&column| in_column(column))?;
        let highest = (top.saturating_sub(5)..top).rev().take_while(|&row| is_empty(row)).last().unwrap_or(top);
        let is_blank = |column| (top..end).all(|row| self.sheet.get((row, column)).is_empty());
        let outermost = (left.saturating_sub(5)..left).rev().take_while(|&column| is_blank(column)).last();
        let (columns, sure_of_columns) = six(in_column, left, outermost.unwrap_or(left))?;
        let in_row = |row| row < end && columns.iter().any(|&column| self.is_lot((row, column)));
        let (mut rows, sure_of_rows) = six(in_row, top, highest)?;
        rows.iter_mut().filter(|row| **row >= end).for_each(|row| *row = NO_ROW);
        let lots = || rows.iter().flat_map(|&row| columns.map(|column| (row, column)));
        let names: Vec<Cell> = lots().filter(|cell| self.names.contains(cell)).collect();
        let others = lots().filter(|&cell| !self.is_lot(cell) && self.text(cell).chars().count() > 1).count();
        let is_wide = names.iter().any(|cell| cell.1 != names[0].1) || sure_of_columns;
        (is_wide && names.len() > others.max(1)).then_some((rows, columns, sure_of_rows && sure_of_columns))
    }

    fn take(&mut self, rows: [usize; 6], columns: [usize; 6], is_sure: bool) -> Option<Grid<'a>> {
        let lots: Vec<Cell> = rows.iter().flat_map(|&row| columns.map(|column| (row, column))).collect();
        lots.iter().any(|cell| self.names.contains(cell)).then_some(())?;
        for cell in &lots {
            self.free.remove(cell);
            self.names.remove(cell);
        }
        let (top, left) = (*rows.iter().min()?, *columns.iter().min()?);
        let (bottom, right) = (*rows.iter().filter(|&&row| row != NO_ROW).max()?, *columns.iter().max()?);
        let along = |rows: std::ops::Range<usize>, columns: std::ops::Range<usize>| {
            rows.flat_map(move |row| columns.clone().map(move |column| (row, column)))
        };
        let borders = [
            (Side::North, along(top.saturating_sub(2)..top, left..right + 1)),
            (Side::East, along(top..bottom + 1, right + 1..right + 3)),
            (Side::South, along(bottom + 1..bottom + 2, left..right + 1)),
            (Side::West, along(top..bottom + 1, left.saturating_sub(2)..left)),
        ];
        let mut water = Vec::new();
        for (side, cell) in borders.into_iter().flat_map(|(side, cells)| cells.map(move |cell| (side, cell))) {
            let word = fold(self.text(cell));
            let word = word.trim_end_matches("border");
            let is_water = ["water", "river", "lake", "sea", "coast"].contains(&word);
            water.extend(Some(side).filter(|side| is_water && !water.contains(side)));
            if is_water || word == "land" {
                self.free.remove(&cell);
            }
        }
        // Above its labels and its northern border.
        let span = left.saturating_sub(1)..right + 1;
        let is_taken = |row| {
            let mut cells = self.sheet.row(row, span.clone()).peekable();
            cells.peek().is_some() && cells.all(|(column, _)| !self.free.contains(&(row, column)))
        };
        let edge = (top.saturating_sub(2)..top).rev().take_while(|&row| is_taken(row)).last().unwrap_or(top);
        let title = title_above(self.sheet, edge, &span).filter(|cell| self.free.remove(cell));
        Some(Grid { sheet: self.sheet, rows, columns, is_sure, water, title })
    }
}

/// The six rows or columns of a block that is first `filled` at `first`, and may start as far back as `earliest`; and
/// whether they are certain. `None` if it is longer than a district.
fn six(filled: impl Fn(usize) -> bool, first: usize, earliest: usize) -> Option<([usize; 6], bool)> {
    let at = |step| filled(first + step);
    if !at(2) && !at(5) && at(6) {
        return Some((WITH_STREETS.map(|step| first + step), at(7)));
    }
    if at(5) && at(6) {
        let lines: Vec<usize> = (first..first + 8).filter(|&line| filled(line)).collect();
        return Some((lines.try_into().ok()?, true));
    }
    let last = (0..6).rfind(|&step| at(step)).unwrap_or(0);
    let start = earliest.max((first + last).saturating_sub(5));
    Some(([0, 1, 2, 3, 4, 5].map(|step| start + step), last == 5))
}
