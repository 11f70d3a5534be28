//! Where hexes lie, for each way of staggering them.

use crate::draw::path::{Rect, point};
use crate::draw::scene::Point;

/// A column and a row.
pub type Cell = (i32, i32);

/// Which columns are pushed down, or which rows right.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Stagger {
    OddColumns,
    #[default]
    EvenColumns,
    OddRows,
    EvenRows,
}

/// The distance between the centres of neighbours whose corners are 1 from their centres.
const SPACING: f32 = 1.732_050_8;

impl Stagger {
    fn by_columns(self) -> bool {
        matches!(self, Self::OddColumns | Self::EvenColumns)
    }

    fn is_pushed(self, line: i32) -> bool {
        (line.rem_euclid(2) == 1) == matches!(self, Self::OddColumns | Self::OddRows)
    }

    /// The centre of a hex of radius 1.
    pub(super) fn centre(self, cell: Cell) -> Point {
        let (column, row) = (cell.0 as f32, cell.1 as f32);
        let push = |line| if self.is_pushed(line) { 0.5 } else { 0.0 };
        if self.by_columns() {
            point(1.5 * column, SPACING * (row + push(cell.0)))
        } else {
            point(SPACING * (column + push(cell.1)), 1.5 * row)
        }
    }

    /// The hexes whose centres lie in `area`.
    pub(super) fn cells_in(self, area: Rect) -> impl Iterator<Item = Cell> {
        let step = if self.by_columns() { point(1.5, SPACING) } else { point(SPACING, 1.5) };
        let lines = |from: f32, to: f32, step: f32| (from / step) as i32 - 2..=(to / step) as i32 + 1;
        let columns = lines(area.x, area.right(), step.x);
        let cells = columns.flat_map(move |column| lines(area.y, area.bottom(), step.y).map(move |row| (column, row)));
        cells.filter(move |cell| area.holds(self.centre(*cell)))
    }

    /// How far a hex of radius 1 reaches to either side, `down` from its centre.
    pub(super) fn reach(self, down: f32) -> Option<f32> {
        let down = down.abs();
        if self.by_columns() {
            (down <= SPACING / 2.0).then(|| 1.0 - down / SPACING)
        } else {
            (down <= 1.0).then(|| (SPACING / 2.0).min((1.0 - down) * SPACING))
        }
    }

    /// The corners of a hex of radius 1, clockwise. Side `i` runs from corner `i` to the next.
    pub(super) fn corners(self) -> [Point; 6] {
        let first = if self.by_columns() { 0.0 } else { -1.0 / 12.0 };
        [0.0, 1.0, 2.0, 3.0, 4.0, 5.0].map(|i| Point::bearing(first + i / 6.0))
    }

    /// The hex beyond each side.
    pub fn neighbours(self, (column, row): Cell) -> [Cell; 6] {
        let steps = if self.by_columns() {
            let down = i32::from(self.is_pushed(column));
            [(1, down), (0, 1), (-1, down), (-1, down - 1), (0, -1), (1, down - 1)]
        } else {
            let right = i32::from(self.is_pushed(row));
            [(1, 0), (right, 1), (right - 1, 1), (-1, 0), (right - 1, -1), (right, -1)]
        };
        steps.map(|(across, down)| (column.saturating_add(across), row.saturating_add(down)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_neighbour_lies_beyond_its_side() {
        for stagger in [Stagger::OddColumns, Stagger::EvenColumns, Stagger::OddRows, Stagger::EvenRows] {
            for cell in [(2, 2), (3, 2), (2, 3), (-1, -1)] {
                let corners = stagger.corners();
                for (side, neighbour) in stagger.neighbours(cell).into_iter().enumerate() {
                    let step = stagger.centre(neighbour) - stagger.centre(cell);
                    let miss = step - (corners[side] + corners[(side + 1) % 6]);
                    assert!(miss.length() < 1e-3, "{stagger:?} {cell:?} side {side}");
                }
            }
        }
    }

    #[test]
    fn even_columns_are_pushed_down() {
        let y = |column| Stagger::EvenColumns.centre((column, 1)).y;
        assert!(y(2) > y(1) && y(3) == y(1));
    }
}
