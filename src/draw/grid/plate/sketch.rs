//! Shapes in the order of painting, which can be moved, measured and tinted before they are inked onto a scene.

use crate::draw::ink::pen;
use crate::draw::path::{Rect, point, rect, tremor};
use crate::draw::scene::{Colour, Mark, Path, Point, Scene, Shape, Stroke};
use crate::rules::parts::Paint;

pub const LINE: Colour = Colour(0x3d, 0x2f, 0x24);
pub const PAPER: Colour = Colour(0xfe, 0xfb, 0xf1);
pub const WOOD: Colour = Colour(0xb3, 0x8e, 0x63);
pub const MOSS: Colour = Colour(0x8b, 0xa2, 0x70);
pub const ROCK: Colour = Colour(0xb8, 0xb0, 0xa2);
pub const EARTH: Colour = Colour(0xbc, 0xa4, 0x80);
pub const GRASS: Colour = Colour(0xd5, 0xde, 0xb0);
pub const RIPPLE: Colour = Colour(0x6f, 0x9a, 0xb0);
/// How far the pen strays from the true point.
const UNSTEADY: f32 = 0.17;

pub const fn wash(paint: Paint) -> Colour {
    match paint {
        Paint::Plaster | Paint::Timber => Colour(0xf9, 0xf0, 0xdb),
        Paint::Stone => Colour(0xe4, 0xde, 0xd0),
        Paint::Brick => Colour(0xe1, 0xb5, 0x9a),
        Paint::Planks => Colour(0xde, 0xc5, 0x9c),
        Paint::Marble => Colour(0xfd, 0xfb, 0xf4),
        Paint::Pink => Colour(0xf0, 0xc8, 0xc0),
        Paint::Tile => Colour(0xd8, 0x90, 0x70),
        Paint::Slate => Colour(0x98, 0xa7, 0xb6),
        Paint::Thatch => Colour(0xe3, 0xc8, 0x86),
        Paint::Shingle => Colour(0xbb, 0x9e, 0x7e),
        Paint::Copper => Colour(0x96, 0xbc, 0xa9),
        Paint::Gold => Colour(0xed, 0xc9, 0x68),
        Paint::Violet => Colour(0xab, 0x99, 0xc0),
        Paint::Red => Colour(0xc4, 0x60, 0x50),
        Paint::Dark => Colour(0x62, 0x58, 0x51),
        Paint::Leaf => Colour(0xb5, 0xc7, 0x8b),
        Paint::Water => Colour(0xc6, 0xdd, 0xe2),
    }
}

impl Colour {
    pub(super) fn mixed(self, other: Self, share: f32) -> Self {
        let mix = |a: u8, b: u8| (f32::from(a) + (f32::from(b) - f32::from(a)) * share) as u8;
        Self(mix(self.0, other.0), mix(self.1, other.1), mix(self.2, other.2))
    }

    /// Away from the light, which falls from the left.
    pub(super) fn shaded(self, share: f32) -> Self {
        self.mixed(Self(0x4a, 0x40, 0x48), share)
    }
}

#[derive(Clone, Default)]
pub struct Sketch(pub Vec<Shape>);

impl Sketch {
    pub fn fill(&mut self, path: Path, colour: Colour) {
        self.shape(path, Some(colour), None);
    }

    pub fn stroke(&mut self, path: Path, stroke: Stroke) {
        self.shape(path, None, Some(stroke));
    }

    pub fn outlined(&mut self, path: Path, colour: Colour, stroke: Stroke) {
        self.shape(path, Some(colour), Some(stroke));
    }

    /// A wash inside the usual line.
    pub fn inked(&mut self, path: Path, colour: Colour) {
        self.outlined(path, colour, pen(LINE, 0.5));
    }

    pub fn line(&mut self, path: Path, width: f32) {
        self.stroke(path, pen(LINE, width));
    }

    fn shape(&mut self, path: Path, fill: Option<Colour>, stroke: Option<Stroke>) {
        if !path.0.is_empty() {
            self.0.push(Shape { path, fill, stroke });
        }
    }

    /// Paints `other` over this, with its origin at `at`. The pen grows finer for a small thing, but never heavier.
    pub fn put(&mut self, other: &Self, at: Point, scale: f32) {
        let finer = |stroke: Stroke| Stroke { width: stroke.width * (scale + 0.25).min(1.0), ..stroke };
        let placed =
            |it: &Shape| Shape { path: it.path.placed(at, scale), fill: it.fill, stroke: it.stroke.map(finer) };
        self.0.extend(other.0.iter().map(placed));
    }

    pub fn tint(&mut self, toward: Colour, share: f32) {
        for shape in &mut self.0 {
            shape.fill = shape.fill.map(|fill| fill.mixed(toward, share));
            shape.stroke = shape.stroke.map(|it| Stroke { colour: it.colour.mixed(toward, share * 0.7), ..it });
        }
    }

    /// Of the ends of its strokes; a curve may bulge a little beyond.
    pub fn bounds(&self) -> Rect {
        let ends = self.0.iter().flat_map(|shape| &shape.path.0).filter_map(|segment| segment.end());
        let ends = ends.map(|at| rect(at.x, at.y, 0.0, 0.0));
        ends.fold(rect(-1.0, -1.0, 2.0, 1.0), Rect::union)
    }

    /// A point always strays the same way, so corners still meet. Tenths of a point keep the files small.
    pub fn ink_onto(self, scene: &mut Scene, origin: Point) {
        let by_hand = |at: Point| {
            let (column, row) = ((at.x * 0.5) as i32, (at.y * 0.5) as i32);
            let at = origin + at + point(tremor(column, row), tremor(row, !column)) * UNSTEADY;
            point((at.x * 10.0).round(), (at.y * 10.0).round()) * 0.1
        };
        scene.marks.extend(self.0.into_iter().map(|it| Mark::Shape(Shape { path: it.path.mapped(by_hand), ..it })));
    }
}

/// `count` steps from 0 to 1, with both ends.
pub fn shares(count: u16) -> impl DoubleEndedIterator<Item = f32> + Clone {
    (0..=count).map(move |step| f32::from(step) / f32::from(count.max(1)))
}

/// Lines about `gap` apart, which start between the points `from` and end between the points `to`.
pub fn ruled(from: [Point; 2], to: [Point; 2], gap: f32) -> Path {
    let span = from[1] - from[0];
    let count = ((span.x * span.x + span.y * span.y).sqrt() / gap).max(1.0) as u16;
    let inner = shares(count).skip(1).take(usize::from(count) - 1);
    inner.map(|share| Path::line([from[0].toward(from[1], share), to[0].toward(to[1], share)])).collect()
}

/// Points strewn over an area, the same for the same `seed`.
pub fn strewn(area: Rect, count: usize, seed: i32) -> impl Iterator<Item = Point> {
    let spread = move |i| point(area.width * tremor(i, seed), area.height * tremor(seed + 1, i)) * 0.5;
    (0..count as i32).map(move |i| area.centre() + spread(i))
}

/// Short level strokes, for cobbles, courses of stone and ripples.
pub fn dashes(points: impl Iterator<Item = Point>, length: f32) -> Path {
    points.map(|at| Path::line([at - point(length / 2.0, 0.0), at + point(length / 2.0, 0.0)])).collect()
}

pub fn pick<T>(from: &[T], seed: i32, salt: i32) -> &T {
    &from[((tremor(seed, salt) + 1.0) * 5000.0) as usize % from.len()]
}
