//! A district, as a plan or as an illustrated plate: nine blocks of four lots, inside four borders.

mod borders;
mod ground;
mod growth;
mod plate;
mod plots;
mod tiles;

use std::sync::Arc;

pub use growth::growth;
pub use tiles::{Tile, tile_sheets};

use super::icons::Icon;
use super::ink::{FADED, HAIRLINE, SEPIA, pen};
use super::path::{Rect, point, rect};
use super::scene::{Inset, Label, Path, Scene};
use super::text::label;
use crate::campaign::GridStyle;
use crate::rules::parts::{Part, drawings};

/// Lots along each side.
const LOTS: u8 = 6;
const LOT: f32 = 61.0;
const ALLEY: f32 = 4.0;
const STREET: f32 = 13.0;
const BLOCK: f32 = 2.0 * LOT + ALLEY;
/// From the edge of the picture to the first lot: coordinates, the border, and the street that rings the town.
const MARGIN: f32 = 38.0;
const SIZE: f32 = 3.0 * BLOCK + 2.0 * STREET + 2.0 * MARGIN;
/// Where the streets end and the borders begin.
const TOWN: Rect = rect(MARGIN - 7.0, MARGIN - 7.0, SIZE - 2.0 * MARGIN + 14.0, SIZE - 2.0 * MARGIN + 14.0);

#[derive(Debug, Clone, Default)]
pub struct District {
    /// For the picture's description.
    pub name: String,
    pub ground: Ground,
    /// North, east, south, west.
    pub borders: [Border; 4],
    /// Those that cover the same lot share it.
    pub plots: Vec<Plot>,
    /// The icons of what works here and takes no lot. `paved-streets` and `magical-streetlamps` are shown.
    pub amenities: Vec<String>,
}

/// What a settlement is built on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Ground {
    #[default]
    Town,
    Village,
    Barge,
    Causeway,
    Cavern,
    Cliff,
    Treetop,
    Underwater,
}

impl Ground {
    /// The look that a kind of settlement suggests: "Barge City", "cliff-dwelling".
    pub fn named(kind: &str) -> Self {
        let looks = [
            ("village", Self::Village),
            ("barge", Self::Barge),
            ("causeway", Self::Causeway),
            ("cavern", Self::Cavern),
            ("cliff", Self::Cliff),
            ("treetop", Self::Treetop),
            ("underwater", Self::Underwater),
        ];
        let kind = kind.to_lowercase();
        looks.into_iter().find(|(word, _)| kind.contains(word)).map_or(Self::Town, |(_, ground)| ground)
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Border {
    pub water: bool,
    /// The icons `moat`, `watergate` and `palisade` are drawn as such, and any other as a wall.
    pub works: Vec<Building>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Building {
    /// "Inn".
    pub kind: String,
    /// "The Drowned Stag".
    pub name: Option<String>,
    /// The icon `waterway` floods its lots.
    pub icon: String,
    /// In place of the drawing that goes with its icon.
    pub parts: Vec<Part>,
    /// In place of any drawing.
    pub picture: Option<Arc<Inset>>,
    pub wooden: bool,
    pub condition: Condition,
    /// The GM gave it no place, and this one is only a suggestion.
    pub unplaced: bool,
    /// Marked as unknown to the players.
    pub hidden: bool,
    /// Drawn with a heavy outline.
    pub impassable: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Condition {
    #[default]
    Sound,
    Damaged,
    Ruined,
    UnderConstruction,
    Abandoned,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Plot {
    pub lots: Lots,
    pub building: Building,
}

/// A rectangle of lots, counted from 0 at the north-west.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Lots {
    pub column: u8,
    pub row: u8,
    pub columns: u8,
    pub rows: u8,
}

impl Lots {
    const fn one(column: u8, row: u8) -> Self {
        Self { column, row, columns: 1, rows: 1 }
    }

    fn all() -> impl Iterator<Item = Self> {
        (0..LOTS).flat_map(|row| (0..LOTS).map(move |column| Self::one(column, row)))
    }

    /// The name of the first: "B5".
    fn name(self) -> String {
        format!("{}{}", column_letter(self.column), self.row + 1)
    }

    /// The space they cover, with any street between them; lots beyond the grid are left out.
    /// On the plate it lies [`plate::RIM`] further right and down.
    fn area(self) -> Rect {
        let lot = |column: u8, row: u8| rect(offset(column), offset(row), LOT, LOT);
        let last = |first: u8, count: u8| first.saturating_add(count.max(1) - 1);
        lot(self.column, self.row).union(lot(last(self.column, self.columns), last(self.row, self.rows)))
    }
}

fn offset(index: u8) -> f32 {
    let index = index.min(LOTS - 1);
    MARGIN + f32::from(index / 2) * (BLOCK + STREET) + f32::from(index % 2) * (LOT + ALLEY)
}

/// The built-in ways to draw a building with this icon.
pub fn drawings_of(icon: &str) -> &'static [Vec<Part>] {
    drawings(Icon::named(icon).name)
}

/// The name and the outline of each lot, row by row.
pub fn lot_outlines(style: GridStyle) -> impl Iterator<Item = (String, Path)> {
    let rim = if style == GridStyle::Illustrated { plate::RIM } else { 0.0 };
    Lots::all().map(move |lot| (lot.name(), lot.area().grown(ALLEY / 2.0).placed(point(rim, rim), 1.0).path()))
}

fn column_letter(column: u8) -> char {
    char::from(b'A' + column)
}

impl District {
    /// The plan of a default district is the blank grid.
    pub fn draw(&self, style: GridStyle) -> Scene {
        if style == GridStyle::Illustrated {
            return plate::draw(self);
        }
        let mut scene = Scene::new(SIZE, SIZE, self.description());
        ground::draw(&mut scene, self.ground);
        borders::draw_surroundings(&mut scene, self);
        self.draw_free_lots(&mut scene);
        plots::draw(&mut scene, self);
        borders::draw_defences(&mut scene, self);
        coordinates(5.5).for_each(|label| scene.write(label));
        scene
    }

    fn description(&self) -> String {
        let built = Lots::all().filter(|lot| self.is_built_on(*lot)).count();
        match self.name.as_str() {
            "" => "A blank district grid of 36 lots".to_owned(),
            name => format!("Plan of {name}, with {built} of its 36 lots built on"),
        }
    }

    fn is_built_on(&self, lot: Lots) -> bool {
        self.plots.iter().any(|plot| plot.lots.area().overlaps(lot.area()))
    }

    fn draw_free_lots(&self, scene: &mut Scene) {
        let free: Vec<Lots> = Lots::all().filter(|lot| !self.is_built_on(*lot)).collect();
        scene.stroke(free.iter().map(|lot| lot.area().path()).collect(), pen(HAIRLINE, 0.5).dashed(1.2, 1.8));
        for lot in free {
            let at = point(lot.area().x + 9.0, lot.area().y + 10.0);
            scene.write(label(lot.name(), at, 7.0).slanted().coloured(FADED.paler(0.2)));
        }
    }
}

/// The letters and numbers on all four sides, `inset` from the plan's edge.
fn coordinates(inset: f32) -> impl Iterator<Item = Label> {
    (0..LOTS).flat_map(move |index| {
        let middle = offset(index) + LOT / 2.0;
        [inset, SIZE - inset].into_iter().flat_map(move |edge| {
            let letter = label(column_letter(index), point(middle, edge + 2.8), 8.5);
            [letter, label((index + 1).to_string(), point(edge, middle + 2.8), 8.5)].map(|it| it.coloured(SEPIA))
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plot(kind: &str, lots: Lots) -> Plot {
        Plot { lots, building: Building { kind: kind.into(), icon: kind.to_lowercase(), ..Building::default() } }
    }

    fn texts(plots: Vec<Plot>) -> Vec<String> {
        District { plots, ..District::default() }
            .draw(GridStyle::Plan)
            .labels()
            .map(|label| label.text.clone())
            .collect()
    }

    #[test]
    fn a_large_building_is_named_once_and_takes_its_lots() {
        let texts = texts(vec![plot("Castle", Lots { column: 2, row: 2, columns: 2, rows: 2 })]);
        assert_eq!(texts.iter().filter(|text| *text == "Castle").count(), 1);
        for (lot, free) in [("C3", false), ("D4", false), ("B3", true), ("E4", true)] {
            assert_eq!(texts.contains(&lot.to_owned()), free, "{lot}");
        }
    }

    #[test]
    fn buildings_that_share_a_lot_are_all_named() {
        let texts = texts(["House", "House", "Shop", "Cistern"].map(|kind| plot(kind, Lots::one(0, 0))).into());
        for name in ["House ×2", "Shop", "Cistern"] {
            assert!(texts.contains(&name.to_owned()), "{name} is missing from {texts:?}");
        }
    }

    #[test]
    fn a_long_name_stays_on_its_lot() {
        let mut inn = plot("Inn", Lots::one(1, 1));
        inn.building.name = Some("The Most Worshipful Company of the Twice-Drowned Stag".into());
        inn.building.condition = Condition::Damaged;
        let area = inn.lots.area();
        let mut scene = Scene::new(SIZE, SIZE, "");
        plots::draw(&mut scene, &District { plots: vec![inn], ..District::default() });
        assert!(scene.labels().count() >= 3);
        assert!(scene.labels().all(|label| label.bounds().union(area) == area));
    }
}
