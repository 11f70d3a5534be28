//! A large map across several sheets of paper.

use super::sheet::SMALLEST_RADIUS;
use super::{Layout, Map, Sheet, legend};
use crate::draw::ink::{INK, pen};
use crate::draw::path::{point, rect};
use crate::draw::scene::{Path, Point, Scene};

/// What each sheet shows. It leaves room for a caption and the key on A4 and on Letter.
const WINDOW: Point = point(500.0, 625.0);
/// How much of its neighbour each sheet repeats: 12 mm.
const OVERLAP: f32 = 34.0;
/// The least radius of a hex that reads from a step away.
const POSTER_RADIUS: f32 = 26.0;
const PADDING: f32 = 28.0;
/// Along each side. A map that would need more is drawn smaller.
const MOST_SHEETS: f32 = 8.0;

pub struct Poster {
    pub columns: usize,
    /// Row by row.
    pub sheets: Vec<Scene>,
    pub key: Scene,
}

impl Map<'_> {
    /// Whether it has to be shrunk to fit this room.
    pub fn is_crowded(&self, width: f32, height: f32) -> bool {
        Layout::fit(self, width, height).scale < 1.0
    }

    pub fn poster(&self) -> Poster {
        let (extent, stride) = (self.extent(), WINDOW - point(OVERLAP, OVERLAP));
        let count = |length: f32, stride: f32| {
            ((length * POSTER_RADIUS + PADDING - OVERLAP) / stride).ceil().clamp(1.0, MOST_SHEETS)
        };
        let (columns, rows) = (count(extent.width, stride.x), count(extent.height, stride.y));
        let size = point(columns * stride.x + OVERLAP, rows * stride.y + OVERLAP);
        let fitted = ((size.x - PADDING) / extent.width).min((size.y - PADDING) / extent.height);
        let radius = fitted.max(SMALLEST_RADIUS);
        let scale = fitted / radius;
        let sheet = Sheet::new(self, Layout::centred(extent, radius, size * (1.0 / scale)));
        let mut whole = sheet.draw();

        let (columns, rows) = (columns as usize, rows as usize);
        let mut part = |(column, row): (usize, usize)| {
            let corner = point(column as f32 * stride.x, row as f32 * stride.y);
            let window = rect(corner.x, corner.y, WINDOW.x, WINDOW.y).placed(Point::default(), 1.0 / scale);
            whole.backdrop = self.underlay.as_ref().and_then(|underlay| underlay.cut(&sheet, window));
            let mut scene = Scene::new(WINDOW.x, WINDOW.y, format!("{}, in part", whole.alt));
            scene.paste(&whole, corner * -1.0, scale);
            let right = (column + 1 < columns).then(|| Path::line([point(stride.x, 0.0), point(stride.x, WINDOW.y)]));
            let below = (row + 1 < rows).then(|| Path::line([point(0.0, stride.y), point(WINDOW.x, stride.y)]));
            scene.stroke(right.into_iter().chain(below).collect(), pen(INK, 0.4).dashed(4.0, 4.0));
            scene
        };
        let sheets = (0..rows * columns).map(|at| part((at % columns, at / columns))).collect();
        let mut key = Scene::new(WINDOW.x, 0.0, "The key to the map");
        legend::draw(&mut key, self.shown());
        Poster { columns, sheets, key }
    }
}
