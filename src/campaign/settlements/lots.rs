//! Places on a district's grid: columns A–F from the west, rows 1–6 from the north.

use std::fmt;

use crate::source::{Node, Read, Reader, Shape, words};

const WIDTH: u32 = 6;

words! {
    pub enum Side: "border" { North = "north" | "n", East = "east" | "e", South = "south" | "s", West = "west" | "w" }
}

/// A set of one district's lots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Lots(u64);

impl Lots {
    pub const PER_DISTRICT: i64 = 36;
    pub const ALL: Self = Self((1 << 36) - 1);
    const WEST: u64 = 0b000001_000001_000001_000001_000001_000001;

    /// Columns and rows count from 0. `None` if it leaves the grid.
    pub fn block(column: u32, row: u32, width: u32, height: u32) -> Option<Self> {
        let fits = column + width <= WIDTH && row + height <= WIDTH;
        fits.then(|| Self((row..row + height).map(|row| ((1 << width) - 1) << (row * WIDTH + column)).sum()))
    }

    /// Every way to lay a building of so many lots, from the north-west.
    pub fn footprints(lots: i64) -> impl Iterator<Item = Self> {
        let shapes: &[(u32, u32)] = match lots {
            2 => &[(2, 1), (1, 2)],
            4 => &[(2, 2)],
            _ => &[(1, 1)],
        };
        (0..36).flat_map(|at| shapes.iter().filter_map(move |&(w, h)| Self::block(at % WIDTH, at / WIDTH, w, h)))
    }

    /// The nine squares of four lots, between the streets.
    pub fn squares() -> impl Iterator<Item = Self> {
        (0..9).filter_map(|at| Self::block(at % 3 * 2, at / 3 * 2, 2, 2))
    }

    pub fn along(side: Side) -> Self {
        Self([0b111111, Self::WEST << 5, 0b111111 << 30, Self::WEST][side as usize])
    }

    pub fn count(self) -> i64 {
        self.0.count_ones().into()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// These lots and those that share a side with them, also across a street.
    pub fn and_around(self) -> Self {
        let sideways = (self.0 & !Self::WEST) >> 1 | (self.0 & !(Self::WEST << 5)) << 1;
        Self((self.0 | sideways | self.0 >> WIDTH | self.0 << WIDTH) & Self::ALL.0)
    }

    /// Each lot by itself.
    pub fn each(self) -> impl Iterator<Item = Self> {
        (0..36).map(|at| Self(1 << at)).filter(move |&lot| self.overlaps(lot))
    }

    /// Column, row, width and height of a block.
    pub fn bounds(self) -> (u32, u32, u32, u32) {
        let (first, last) = (self.0.trailing_zeros().min(35), self.0.checked_ilog2().unwrap_or(35));
        (
            first % WIDTH,
            first / WIDTH,
            (last % WIDTH).saturating_sub(first % WIDTH) + 1,
            last / WIDTH - first / WIDTH + 1,
        )
    }
}

/// A block as the file writes it: "B2" or "C3-D4".
impl fmt::Display for Lots {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (column, row, width, height) = self.bounds();
        let letter = |column: u32| char::from(b'A' + column as u8);
        write!(f, "{}{}", letter(column), row + 1)?;
        if self.count() > 1 {
            write!(f, "-{}{}", letter(column + width - 1), row + height)?;
        }
        Ok(())
    }
}

/// Where the GM put something, which may be off the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GridPlace {
    /// The north-west lot's column and row, and the width and height if corners were given.
    Lots {
        column: u32,
        row: u32,
        size: Option<(u32, u32)>,
    },
    Border(Side),
}

impl GridPlace {
    pub fn parse(text: &str) -> Option<Self> {
        let lot = |text: &str| {
            let (letter, number) = text.trim().split_at_checked(1)?;
            let column = letter.chars().next()?.to_digit(36)?.checked_sub(10)?;
            // Row 0 is off the grid, like row 7.
            Some((column, u32::from(number.trim().parse::<u8>().ok()?.wrapping_sub(1))))
        };
        let Some((from, to)) = text.split_once(['-', '–', ':']) else {
            let lots = lot(text).map(|(column, row)| Self::Lots { column, row, size: None });
            return lots.or_else(|| text.parse().ok().map(Self::Border));
        };
        let (from, to) = (lot(from)?, lot(to)?);
        let size = Some((from.0.abs_diff(to.0) + 1, from.1.abs_diff(to.1) + 1));
        Some(Self::Lots { column: from.0.min(to.0), row: from.1.min(to.1), size })
    }

    /// The lots named, taking a lone lot as itself.
    pub fn lots(self) -> Option<Lots> {
        let Self::Lots { column, row, size } = self else { return None };
        let (width, height) = size.unwrap_or((1, 1));
        Lots::block(column, row, width, height)
    }
}

impl From<Lots> for GridPlace {
    fn from(lots: Lots) -> Self {
        let (column, row, width, height) = lots.bounds();
        Self::Lots { column, row, size: Some((width, height)) }
    }
}

impl Read for GridPlace {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let place = node.as_name().and_then(|text| Self::parse(&text));
        place.or_else(|| reader.expected(node, "a lot or a border", "\"B2\", \"C3-D4\" or \"north\""))
    }

    fn shape() -> Shape {
        Shape::Text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lots(text: &str) -> Lots {
        GridPlace::parse(text).unwrap().lots().unwrap()
    }

    #[test]
    fn lots_are_adjacent_by_a_side_and_do_not_wrap_round() {
        let around = |text| lots(text).and_around().each().map(|lot| lot.to_string()).collect::<Vec<_>>();
        assert_eq!(around("F1"), ["E1", "F1", "F2"]);
        assert_eq!(around("A6"), ["A5", "A6", "B6"]);
        assert_eq!(lots("C3-D4").and_around().count(), 12);
    }

    #[test]
    fn corners_come_in_any_order_and_case() {
        assert_eq!(lots("d4 - c3").to_string(), "C3-D4");
        assert_eq!(GridPlace::parse("G1").unwrap().lots(), None);
        assert_eq!(GridPlace::parse("A0").unwrap().lots(), None);
        assert_eq!(GridPlace::parse("North"), Some(GridPlace::Border(Side::North)));
        assert_eq!(GridPlace::parse("é1"), None);
    }
}
