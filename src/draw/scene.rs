//! A picture as plain data, which the SVG and PDF writers both paint.
//!
//! Units are points at the picture's natural size. The origin is the top left and y grows downwards.

use std::sync::Arc;

use super::growth::Growth;

/// A whole picture, which is cut off at its edges.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Scene {
    pub width: f32,
    pub height: f32,
    /// What the picture shows, for a reader who cannot see it.
    pub alt: String,
    /// Painted in order.
    pub marks: Vec<Mark>,
    /// Painted under the marks: an image, its top left corner and its scale.
    pub backdrop: Option<(Arc<Inset>, Point, f32)>,
    /// What a reader of the website can tap.
    pub links: Vec<Link>,
    /// How it came to be, for the website to play.
    pub growth: Option<Growth>,
}

/// A part of a picture that leads to a row of a table.
#[derive(Debug, Clone, PartialEq)]
pub struct Link {
    pub outline: Path,
    pub title: String,
    /// The path of a document and an anchor in it, if there is something to tell.
    pub target: Option<(String, String)>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Mark {
    Shape(Shape),
    /// One shape, drawn about the origin, at each of many points.
    Stamps(Shape, Vec<Point>),
    /// A line drawn with one pen and then with another, as a road is.
    Cased(Path, [Stroke; 2]),
    Label(Label),
    /// One image at each of some places: its top left corner, and its scale there.
    Insets(Arc<Inset>, Vec<(Point, f32)>),
}

/// A small image file that a scene carries inside it, since an SVG shown as a picture may load no other.
#[derive(Debug, PartialEq)]
pub struct Inset {
    /// A name with the file's extension, which differs for different bytes.
    pub file: String,
    pub media_type: &'static str,
    pub bytes: Arc<[u8]>,
    pub size: (f32, f32),
}

#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

/// Red, green and blue.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Colour(pub u8, pub u8, pub u8);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Segment {
    Move(Point),
    Line(Point),
    /// Two control points, then the end.
    Curve(Point, Point, Point),
    Close,
}

/// Any number of subpaths.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Path(pub Vec<Segment>);

/// A path, filled by the non-zero rule and then stroked.
#[derive(Debug, Clone, PartialEq)]
pub struct Shape {
    pub path: Path,
    pub fill: Option<Colour>,
    pub stroke: Option<Stroke>,
}

/// A pen. Joins are always round; caps are round unless the line is dashed.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stroke {
    pub colour: Colour,
    pub width: f32,
    /// The lengths of a dash and of the gap after it.
    pub dash: Option<(f32, f32)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// One line of text in the serif face.
#[derive(Debug, Clone, PartialEq)]
pub struct Label {
    pub text: String,
    /// The anchor's place on the baseline.
    pub at: Point,
    pub size: f32,
    pub colour: Colour,
    pub anchor: Anchor,
    pub bold: bool,
    pub italic: bool,
    /// Degrees clockwise about `at`.
    pub rotation: f32,
    /// An outline of this colour, [`Label::HALO`] times the size wide, painted under the letters.
    pub halo: Option<Colour>,
    /// A writer that finds the text wider than this condenses or shrinks it to fit.
    pub max_width: Option<f32>,
}

impl Mark {
    pub fn as_label(&self) -> Option<&Label> {
        if let Self::Label(label) = self { Some(label) } else { None }
    }
}

impl Label {
    /// The width of a halo's stroke, as a share of the text size.
    pub const HALO: f32 = 0.3;
}
