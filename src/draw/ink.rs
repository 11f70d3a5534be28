//! The palette, and painting with it.
//!
//! Colour is only ever a pale wash under dark line work, so a picture keeps its meaning in grey and costs little ink.

use super::scene::{Colour, Label, Mark, Path, Point, Scene, Shape, Stroke};

pub const INK: Colour = Colour(0x2e, 0x26, 0x1e);
pub const SEPIA: Colour = Colour(0x5c, 0x48, 0x33);
pub const FADED: Colour = Colour(0x85, 0x77, 0x64);
pub const HAIRLINE: Colour = Colour(0xc4, 0xb9, 0xa6);
pub const WHITE: Colour = Colour(0xff, 0xff, 0xff);
pub const CRIMSON: Colour = Colour(0x96, 0x26, 0x22);
pub const BLUE: Colour = Colour(0x3c, 0x6a, 0x8c);
pub const GREEN: Colour = Colour(0x4c, 0x68, 0x3a);
pub const GOLD: Colour = Colour(0x9a, 0x72, 0x1c);
/// Marks what only the GM's edition shows.
pub const VIOLET: Colour = Colour(0x68, 0x3c, 0x94);

pub const WATER: Colour = Colour(0xdf, 0xec, 0xf3);
pub const LEAF: Colour = Colour(0xe5, 0xee, 0xd8);
pub const STRAW: Colour = Colour(0xfa, 0xf1, 0xd4);
pub const ROSE: Colour = Colour(0xf8, 0xe4, 0xdc);
pub const STONE: Colour = Colour(0xea, 0xe7, 0xe1);
pub const LILAC: Colour = Colour(0xec, 0xe6, 0xf3);
pub const LINEN: Colour = Colour(0xfb, 0xf7, 0xee);

impl Colour {
    /// Thinned with white: 0 leaves the colour as it is, and 1 is white.
    pub(super) fn paler(self, share: f32) -> Self {
        let thin = |channel: u8| channel + (f32::from(255 - channel) * share) as u8;
        Self(thin(self.0), thin(self.1), thin(self.2))
    }
}

pub const fn pen(colour: Colour, width: f32) -> Stroke {
    Stroke { colour, width, dash: None }
}

impl Stroke {
    pub(super) const fn dashed(self, dash: f32, gap: f32) -> Self {
        Self { dash: Some((dash, gap)), ..self }
    }
}

impl Scene {
    pub(super) fn new(width: f32, height: f32, alt: impl Into<String>) -> Self {
        Self { width, height, alt: alt.into(), ..Self::default() }
    }

    pub(super) fn fill(&mut self, path: Path, colour: Colour) {
        self.shape(path, Some(colour), None);
    }

    pub(super) fn stroke(&mut self, path: Path, stroke: Stroke) {
        self.shape(path, None, Some(stroke));
    }

    pub(super) fn outlined(&mut self, path: Path, fill: Colour, stroke: Stroke) {
        self.shape(path, Some(fill), Some(stroke));
    }

    pub(super) fn cased(&mut self, mut path: Path, under: Stroke, over: Stroke) {
        if !path.0.is_empty() {
            path.0.shrink_to_fit();
            self.marks.push(Mark::Cased(path, [under, over]));
        }
    }

    /// Draws a path that lies about the origin at each of `points`.
    pub(super) fn stamp(&mut self, path: Path, fill: Option<Colour>, stroke: Option<Stroke>, points: Vec<Point>) {
        if !path.0.is_empty() && !points.is_empty() {
            self.marks.push(Mark::Stamps(Shape { path, fill, stroke }, points));
        }
    }

    pub(super) fn write(&mut self, label: Label) {
        if !label.text.is_empty() {
            self.marks.push(Mark::Label(label));
        }
    }

    fn shape(&mut self, path: Path, fill: Option<Colour>, stroke: Option<Stroke>) {
        if !path.0.is_empty() {
            self.marks.push(Mark::Shape(Shape { path, fill, stroke }));
        }
    }

    #[cfg(test)]
    pub(super) fn labels(&self) -> impl Iterator<Item = &Label> {
        self.marks.iter().filter_map(Mark::as_label)
    }
}
