//! Geometry, and ways to build a path.

use std::f32::consts::TAU;
use std::ops::{Add, Mul, Sub};

use svgtypes::{SimplePathSegment, SimplifyingPathParser};

use super::scene::{Path, Point, Segment};

pub const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

impl Point {
    pub(super) fn toward(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }

    /// The unit vector `turns` of a full circle clockwise from east.
    pub(super) fn bearing(turns: f32) -> Self {
        point(libm::cosf(turns * TAU), libm::sinf(turns * TAU))
    }

    pub(super) fn length(self) -> f32 {
        libm::hypotf(self.x, self.y)
    }

    /// This vector turned a quarter clockwise.
    pub(super) fn across(self) -> Self {
        point(-self.y, self.x)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

pub const fn rect(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect { x, y, width, height }
}

impl Rect {
    pub fn around(centre: Point, width: f32, height: f32) -> Self {
        rect(centre.x - width / 2.0, centre.y - height / 2.0, width, height)
    }

    pub fn right(self) -> f32 {
        self.x + self.width
    }

    pub fn bottom(self) -> f32 {
        self.y + self.height
    }

    pub fn centre(self) -> Point {
        point(self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    pub fn grown(self, by: f32) -> Self {
        rect(self.x - by, self.y - by, self.width + 2.0 * by, self.height + 2.0 * by)
    }

    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        rect(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.x < other.right() && other.x < self.right() && self.y < other.bottom() && other.y < self.bottom()
    }

    pub fn holds(self, at: Point) -> bool {
        (self.x..=self.right()).contains(&at.x) && (self.y..=self.bottom()).contains(&at.y)
    }

    /// Scaled about the origin, which then moves to `at`.
    pub fn placed(self, at: Point, scale: f32) -> Self {
        rect(at.x + self.x * scale, at.y + self.y * scale, self.width * scale, self.height * scale)
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Point; 4] {
        let (right, bottom) = (self.right(), self.bottom());
        [point(self.x, self.y), point(right, self.y), point(right, bottom), point(self.x, bottom)]
    }

    pub fn path(self) -> Path {
        Path::polygon(self.corners())
    }

    pub fn rounded(self, radius: f32) -> Path {
        let corners = self.corners();
        let mut points = Vec::new();
        for (i, &corner) in corners.iter().enumerate() {
            let length = if i % 2 == 0 { self.width } else { self.height };
            let share = (2.0 * radius / length).min(0.5);
            let next = corners[(i + 1) % 4];
            points.extend([corner, corner.toward(next, share), next.toward(corner, share)]);
        }
        Path::smooth_loop(&points)
    }
}

impl Segment {
    pub(super) fn end(self) -> Option<Point> {
        match self {
            Self::Move(end) | Self::Line(end) | Self::Curve(_, _, end) => Some(end),
            Self::Close => None,
        }
    }
}

impl Path {
    pub(super) fn line(points: impl IntoIterator<Item = Point>) -> Self {
        let segment = |(i, at)| if i == 0 { Segment::Move(at) } else { Segment::Line(at) };
        Self(points.into_iter().enumerate().map(segment).collect())
    }

    pub(super) fn polygon(points: impl IntoIterator<Item = Point>) -> Self {
        let mut path = Self::line(points);
        path.0.push(Segment::Close);
        path
    }

    pub(super) fn circle(centre: Point, radius: f32) -> Self {
        // How far along the tangents a cubic's handles lie when it follows a quarter circle.
        const HANDLE: f32 = 0.5523;
        let mut from = point(radius, 0.0);
        let mut segments = vec![Segment::Move(centre + from)];
        for _ in 0..4 {
            let to = from.across();
            segments.push(Segment::Curve(centre + from + to * HANDLE, centre + to + from * HANDLE, centre + to));
            from = to;
        }
        segments.push(Segment::Close);
        Self(segments)
    }

    /// A curve from the first point to the last, drawn toward each point between.
    pub(super) fn smooth(points: &[Point]) -> Self {
        let [first, .., last] = *points else { return Self::default() };
        let mut segments = vec![Segment::Move(first)];
        let mut from = first;
        for (i, pair) in points.windows(2).enumerate().skip(1) {
            let to = if i + 2 == points.len() { last } else { pair[0].toward(pair[1], 0.5) };
            segments.push(bend(from, pair[0], to));
            from = to;
        }
        if points.len() == 2 {
            segments.push(Segment::Line(last));
        }
        Self(segments)
    }

    /// A closed curve drawn toward each point in turn.
    pub(super) fn smooth_loop(points: &[Point]) -> Self {
        let between = |i: usize| points[i % points.len()].toward(points[(i + 1) % points.len()], 0.5);
        let bends = (0..points.len()).map(|i| bend(between(i), points[(i + 1) % points.len()], between(i + 1)));
        Self([Segment::Move(between(0))].into_iter().chain(bends).chain([Segment::Close]).collect())
    }

    /// Reads SVG path data that is compiled into the program.
    pub(super) fn parse(data: &str) -> Self {
        let at = |x: f64, y: f64| point(x as f32, y as f32);
        let mut pen = Point::default();
        let segments = SimplifyingPathParser::from(data).map_while(Result::ok).map(|segment| {
            let segment = match segment {
                SimplePathSegment::MoveTo { x, y } => Segment::Move(at(x, y)),
                SimplePathSegment::LineTo { x, y } => Segment::Line(at(x, y)),
                SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => Segment::Curve(at(x1, y1), at(x2, y2), at(x, y)),
                SimplePathSegment::Quadratic { x1, y1, x, y } => bend(pen, at(x1, y1), at(x, y)),
                SimplePathSegment::ClosePath => Segment::Close,
            };
            pen = segment.end().unwrap_or(pen);
            segment
        });
        Self(segments.collect())
    }

    pub(super) fn mapped(&self, to: impl Fn(Point) -> Point) -> Self {
        let segments = self.0.iter().map(|segment| match *segment {
            Segment::Move(at) => Segment::Move(to(at)),
            Segment::Line(at) => Segment::Line(to(at)),
            Segment::Curve(a, b, at) => Segment::Curve(to(a), to(b), to(at)),
            Segment::Close => Segment::Close,
        });
        Self(segments.collect())
    }

    /// Scaled about the origin, which then moves to `at`.
    pub(super) fn placed(&self, at: Point, scale: f32) -> Self {
        self.mapped(|p| at + p * scale)
    }

    /// Points along its curves, and at the ends of its lines.
    pub(super) fn samples(&self) -> Vec<Point> {
        let mut points = Vec::new();
        for segment in &self.0 {
            match (*segment, points.last().copied()) {
                (Segment::Curve(a, b, to), Some(from)) => points.extend([0.25, 0.5, 0.75, 1.0].map(|share| {
                    let [first, second, third] = [(from, a), (a, b), (b, to)].map(|(p, q)| Point::toward(p, q, share));
                    first.toward(second, share).toward(second.toward(third, share), share)
                })),
                (Segment::Move(to) | Segment::Line(to) | Segment::Curve(_, _, to), _) => points.push(to),
                (Segment::Close, _) => {}
            }
        }
        points
    }

    pub(super) fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }
}

impl FromIterator<Path> for Path {
    fn from_iter<I: IntoIterator<Item = Path>>(paths: I) -> Self {
        Self(paths.into_iter().flat_map(|path| path.0).collect())
    }
}

/// A quadratic curve, as a cubic.
fn bend(from: Point, control: Point, to: Point) -> Segment {
    Segment::Curve(from.toward(control, 2.0 / 3.0), to.toward(control, 2.0 / 3.0), to)
}

/// A number from −1 to 1 that depends only on its arguments: the unsteadiness of a pen, the same in every build.
pub fn tremor(a: i32, b: i32) -> f32 {
    let mut bits = (a as u32).wrapping_mul(0x9E37_79B1) ^ (b as u32).wrapping_add(77).wrapping_mul(0x85EB_CA6B);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x2C1B_3C6D);
    f32::from((bits >> 16) as u16) / 32767.5 - 1.0
}
