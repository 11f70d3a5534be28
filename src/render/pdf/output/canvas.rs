//! Writes a page's text and lines as PDF operators, leaving out those that would change nothing.
//!
//! printpdf could write these too, but on one thread and in most of a long chronicle's time and memory.

use printpdf::{Pt, Rect};

use super::forms::Form;
use super::glyphs::{Glyphs, Numbering};
use crate::draw::decimal::{hundredths, push_decimal};
use crate::draw::scene::{Colour, Path, Point, Segment, Shape, Stroke};

/// A form takes room too, so a drawing is made one only if that saves about so many segments.
const WORTH_A_FORM: usize = 200;

/// Takes coordinates of a frame to those of the page, where y grows upwards.
#[derive(Clone, Copy)]
pub struct PageTransform {
    pub x: f32,
    pub y: f32,
    pub scale: f32,
}

/// Glyphs that follow one another along a baseline.
pub struct Run {
    pub matrix: [f32; 6],
    /// Where a viewer's pen is, in points from the start of the run.
    pub pen: f32,
}

#[derive(Default)]
pub struct Canvas {
    pub(super) code: Vec<u8>,
    pub(super) glyphs: Glyphs,
    pub(super) forms: Vec<Form>,
    /// The face of each glyph and where in `code` it is, since its number in the subset is not yet known.
    pub(super) slots: Vec<(u32, u8, u16)>,
    pub(super) run: Option<Run>,
    pub(super) in_text: bool,
    pub(super) font: Option<(u8, f32)>,
    fill: Option<Colour>,
    stroke: Option<Stroke>,
    has_round_caps: bool,
}

/// What a viewer goes back to when a clip ends.
pub struct Settings(Option<(u8, f32)>, Option<Colour>, Option<Stroke>, bool);

impl PageTransform {
    pub fn at(self, x: f32, y: f32) -> PageTransform {
        PageTransform { x: self.x + x * self.scale, y: self.y - y * self.scale, ..self }
    }

    pub fn scaled(self, scale: f32) -> PageTransform {
        PageTransform { scale: self.scale * scale, ..self }
    }

    pub fn rect(self, width: f32, height: f32) -> Rect {
        let corner = self.at(0.0, height);
        let [x, y, width, height] = [corner.x, corner.y, width * self.scale, height * self.scale].map(round).map(Pt);
        Rect::from_xywh(x, y, width, height)
    }
}

/// To a hundredth of a point. Nothing lies far off the page.
pub fn round(length: f32) -> f32 {
    hundredths(length.clamp(-32_000.0, 32_000.0)) as f32 / 100.0
}

impl Canvas {
    pub fn new() -> Canvas {
        Canvas { code: "q 1 j\n".into(), ..Canvas::default() }
    }

    /// Writes an operator after its operands.
    pub(super) fn write(&mut self, operands: &[f32], operator: &str) {
        for operand in operands {
            push_decimal::<2>(&mut self.code, hundredths(operand.clamp(-32_000.0, 32_000.0)).into());
            self.code.push(b' ');
        }
        self.code.extend_from_slice(operator.as_bytes());
        self.code.push(b'\n');
    }

    pub(super) fn end_run(&mut self) {
        if self.run.take().is_some() {
            self.write(&[], ">]TJ");
        }
    }

    pub(super) fn end_text(&mut self) {
        self.end_run();
        if std::mem::take(&mut self.in_text) {
            self.write(&[], "ET");
        }
    }

    /// Writes operators that cannot stand among text.
    pub fn apart(&mut self, operators: &str) {
        self.end_text();
        self.write(&[], operators);
    }

    /// Nothing shows outside `area` until [`Self::unclip`].
    pub fn clip(&mut self, area: Rect) -> Settings {
        self.apart("q");
        self.write(&[area.x.0, area.y.0, area.width.0, area.height.0], "re W n");
        Settings(self.font, self.fill, self.stroke, self.has_round_caps)
    }

    pub fn unclip(&mut self, settings: Settings) {
        self.apart("Q");
        Settings(self.font, self.fill, self.stroke, self.has_round_caps) = settings;
    }

    pub fn image(&mut self, name: &str, area: Rect) {
        self.apart("q");
        self.write(&[area.width.0, 0.0, 0.0, area.height.0, area.x.0, area.y.0], &format!("cm /{name} Do Q"));
    }

    fn set_colour(&mut self, Colour(red, green, blue): Colour, operator: &str) {
        self.end_run();
        for level in [red, green, blue] {
            push_decimal::<3>(&mut self.code, (i64::from(level) * 1000 + 127) / 255);
            self.code.push(b' ');
        }
        self.write(&[], operator);
    }

    pub fn set_fill(&mut self, colour: Colour) {
        if self.fill.replace(colour) != Some(colour) {
            self.set_colour(colour, "rg");
        }
    }

    pub fn set_stroke(&mut self, stroke: Stroke, scale: f32) {
        let dash = stroke.dash.map(|(dash, gap)| (round(dash * scale).max(0.01), round(gap * scale).max(0.01)));
        let stroke = Stroke { width: round(stroke.width * scale), dash, ..stroke };
        let old = self.stroke.replace(stroke);
        self.end_run();
        if old.map(|old| old.colour) != Some(stroke.colour) {
            self.set_colour(stroke.colour, "RG");
        }
        if old.map(|old| old.width) != Some(stroke.width) {
            self.write(&[stroke.width], "w");
        }
        if old.and_then(|old| old.dash) != dash {
            self.code.push(b'[');
            self.write(dash.map(<[f32; 2]>::from).as_slice().as_flattened(), "] 0 d");
        }
    }

    /// Readies the colours, and gives the operator that paints a path with them.
    fn paint(&mut self, fill: Option<Colour>, stroke: Option<Stroke>, scale: f32, round_caps: bool) -> &'static str {
        self.end_text();
        if let Some(fill) = fill {
            self.set_fill(fill);
        }
        let Some(stroke) = stroke else { return if fill.is_some() { "f" } else { "n" } };
        self.set_stroke(stroke, scale);
        let round_caps = round_caps && stroke.dash.is_none();
        if std::mem::replace(&mut self.has_round_caps, round_caps) != round_caps {
            self.write(&[], if round_caps { "1 J" } else { "0 J" });
        }
        if fill.is_some() { "B" } else { "S" }
    }

    pub fn line(&mut self, place: PageTransform, to: Point, stroke: Stroke) {
        let paint = self.paint(None, Some(stroke), place.scale, false);
        self.trace(place, &[Segment::Move(Point::default()), Segment::Line(to)], paint);
    }

    pub fn rectangle(&mut self, place: PageTransform, size: (f32, f32), fill: Option<Colour>, stroke: Option<Stroke>) {
        let paint = self.paint(fill, stroke, place.scale, false);
        let Rect { x, y, width, height, .. } = place.rect(size.0, size.1);
        self.write(&[x.0, y.0, width.0, height.0], "re");
        self.write(&[], paint);
    }

    pub fn shape(&mut self, place: PageTransform, shape: &Shape) {
        let paint = self.paint(shape.fill, shape.stroke, place.scale, true);
        self.trace(place, &shape.path.0, paint);
    }

    pub fn cased(&mut self, place: PageTransform, path: &Path, pens: [Stroke; 2]) {
        let operators = self.repeated(place, path, "S", pens.len());
        for pen in pens {
            self.paint(None, Some(pen), place.scale, true);
            self.code.extend_from_slice(&operators);
        }
    }

    /// The same operators at each point. Steps go from one to the next, which repeat on a grid and so compress well.
    pub fn stamps(&mut self, place: PageTransform, shape: &Shape, points: &[Point]) {
        let paint = self.paint(shape.fill, shape.stroke, place.scale, true);
        let stamp = self.repeated(PageTransform { x: 0.0, y: 0.0, ..place }, &shape.path, paint, points.len());
        let mut last = [0, 0];
        self.write(&[], "q");
        for point in points {
            let PageTransform { x, y, .. } = place.at(point.x, point.y);
            self.code.extend_from_slice(b"1 0 0 1 ");
            for (last, next) in last.iter_mut().zip([x, y].map(|at| hundredths(round(at)))) {
                push_decimal::<2>(&mut self.code, (next - std::mem::replace(last, next)).into());
                self.code.push(b' ');
            }
            self.code.extend_from_slice(b"cm ");
            self.code.extend_from_slice(&stamp);
        }
        self.write(&[], "Q");
    }

    /// The operators for a path that is to be painted so many `times`.
    fn repeated(&mut self, place: PageTransform, path: &Path, paint: &str, times: usize) -> Vec<u8> {
        let start = self.code.len();
        self.trace(place, &path.0, paint);
        let operators = self.code.split_off(start);
        if path.0.len() * times.saturating_sub(1) < WORTH_A_FORM {
            return operators;
        }
        format!("/{} Do\n", self.forms.push_mut(Form::new(&operators)).name).into_bytes()
    }

    fn trace(&mut self, place: PageTransform, segments: &[Segment], paint: &str) {
        let on_page = |point: Point| {
            let PageTransform { x, y, .. } = place.at(point.x, point.y);
            [x, y]
        };
        for segment in segments {
            match *segment {
                Segment::Move(to) => self.write(&on_page(to), "m"),
                Segment::Line(to) => self.write(&on_page(to), "l"),
                Segment::Curve(first, second, to) => self.write([first, second, to].map(on_page).as_flattened(), "c"),
                Segment::Close => self.write(&[], "h"),
            }
        }
        if !segments.is_empty() {
            self.write(&[], paint);
        }
    }

    /// The page's operators, once each of its glyphs has a number.
    pub fn finish(mut self, numbering: &Numbering) -> Vec<u8> {
        self.apart("Q");
        let mut code = self.code;
        for (at, face, id) in self.slots {
            let number = numbering.of(face, id);
            let digits = [12, 8, 4, 0].map(|shift| b"0123456789ABCDEF"[usize::from(number >> shift & 0xf)]);
            code[at as usize..][..digits.len()].copy_from_slice(&digits);
        }
        code
    }
}
