//! One wall of a part: its masonry or timbers, its windows and its door.

use super::sketch::{LINE, Sketch, WOOD, ruled, shares, strewn};
use crate::draw::ink::pen;
use crate::draw::path::rect;
use crate::draw::scene::{Colour, Path, Point};
use crate::rules::parts::{Form, Paint, Part, Round, Solid, Trim};

pub const GLOOM: Colour = Colour(0x58, 0x4b, 0x44);

pub struct Facade<'a> {
    /// Where the point lies that is so far along the wall and so far up it.
    pub at: &'a dyn Fn(f32, f32) -> Point,
    pub width: f32,
    pub height: f32,
}

impl Facade<'_> {
    pub fn line<const N: usize>(&self, points: [(f32, f32); N]) -> Path {
        Path::line(points.map(|(along, up)| (self.at)(along, up)))
    }

    pub fn polygon<const N: usize>(&self, points: [(f32, f32); N]) -> Path {
        Path::polygon(points.map(|(along, up)| (self.at)(along, up)))
    }

    pub fn oblong(&self, middle: f32, sill: f32, width: f32, height: f32) -> Path {
        let (left, right, top) = (middle - width / 2.0, middle + width / 2.0, sill + height);
        self.polygon([(left, sill), (left, top), (right, top), (right, sill)])
    }

    pub fn arch(&self, middle: f32, sill: f32, width: f32, height: f32) -> Path {
        let (half, top) = (width / 2.0, sill + height);
        let outline = [(-1.0, height), (-1.0, half * 1.1), (-0.6, half * 0.3), (0.0, 0.0)];
        let side = |way: f32| outline.map(|(out, drop)| (self.at)(middle + way * out * half, top - drop));
        Path::polygon(side(1.0).into_iter().chain(side(-1.0).into_iter().rev().skip(1)))
    }

    /// The outline of battlements, from left to right.
    pub fn merlons(&self) -> Vec<Point> {
        let count = ((self.width / 2.6) as u16).max(3) | 1;
        let step = |i: u16| {
            let up = self.height + if i.is_multiple_of(2) { 2.0 } else { 0.0 };
            [i, i + 1].map(|edge| (self.at)(self.width * f32::from(edge) / f32::from(count), up))
        };
        (0..count).flat_map(step).collect()
    }

    pub fn crack(&self, sketch: &mut Sketch) {
        let steps = [(0.3, 1.0), (0.22, 0.75), (0.34, 0.6), (0.24, 0.35), (0.3, 0.15)];
        sketch.line(self.line(steps.map(|(along, up)| (along * self.width, up * self.height))), 0.9);
    }

    /// Only the front has a door.
    pub fn dress(&self, sketch: &mut Sketch, part: &Part, colour: Colour, is_front: bool) {
        let storeys = ((self.height / if part.has(Trim::Arched) { 10.0 } else { 7.0 }) as u16).clamp(1, 7);
        let bays = ((self.width / 6.2) as u16).clamp(1, 20);
        self.texture(sketch, part, colour, (bays, storeys));
        let is_shut = part.form == Form::Solid(Solid::Wall) || part.has(Trim::Blind) || part.has(Trim::Arcade);
        let is_grounded = part.at.is_none_or(|[_, _, up]| up == 0.0);
        let door = match part.has(Trim::Gate) {
            _ if !is_front || !is_grounded => None,
            true => Some(((self.width * 0.45).min(8.0), (self.height * 0.75).min(10.0))),
            false => (!is_shut).then_some((3.4, (self.height * 0.75).min(5.8))),
        };
        self.windows(sketch, part, colour, (bays, storeys), door);
        if let Some((width, height)) = door {
            sketch.outlined(self.arch(self.width / 2.0, 0.0, width, height), WOOD.shaded(0.4), pen(LINE, 0.4));
        }
    }

    fn texture(&self, sketch: &mut Sketch, part: &Part, colour: Colour, (bays, storeys): (u16, u16)) {
        let (width, height) = (self.width, self.height);
        let level = |up: f32| [(self.at)(0.0, up), (self.at)(width, up)];
        match part.walls {
            Some(Paint::Timber) if matches!(part.form, Form::Solid(_)) => {
                let floor = if storeys > 1 { height / f32::from(storeys) } else { 0.0 };
                let beams = (1..storeys).map(|storey| Path::line(level(floor * f32::from(storey))));
                let posts = shares(bays).skip(1).take(usize::from(bays) - 1);
                let posts = posts.map(|share| self.line([(width * share, floor), (width * share, height)]));
                sketch.stroke(beams.chain(posts).collect(), pen(WOOD.shaded(0.3), 0.6));
            }
            Some(Paint::Planks) => sketch.stroke(ruled(level(0.0), level(height), 2.4), pen(colour.shaded(0.25), 0.3)),
            Some(Paint::Stone | Paint::Brick) => {
                let joints = strewn(rect(0.7, 1.0, width - 4.0, height - 2.0), (width * height / 55.0) as usize, 3);
                let joints = joints.map(|at| self.line([(at.x, at.y), (at.x + 2.6, at.y)]));
                sketch.stroke(joints.collect(), pen(colour.shaded(0.35), 0.35));
            }
            _ => {}
        }
    }

    fn windows(&self, sketch: &mut Sketch, part: &Part, colour: Colour, grid: (u16, u16), door: Option<(f32, f32)>) {
        let (bay, storey) = (self.width / f32::from(grid.0), self.height / f32::from(grid.1));
        let is_blind = part.has(Trim::Blind) || part.form == Form::Solid(Solid::Wall);
        let has_slits = matches!(part.form, Form::Solid(Solid::Keep) | Form::Round(Round::Turret));
        let (mut openings, mut bars) = (Path::default(), Path::default());
        for (column, row) in (0..grid.1).flat_map(|row| (0..grid.0).map(move |column| (column, row))) {
            let (middle, floor) = ((f32::from(column) + 0.5) * bay, f32::from(row) * storey);
            let (sill, off_centre) = (floor + storey * 0.35, (middle - self.width / 2.0).abs());
            let is_door = door.is_some_and(|(width, height)| sill < height && off_centre < width / 2.0 + 1.6);
            if part.has(Trim::Arcade) && (row == 0 || part.form == Form::Round(Round::Ring)) {
                openings.append(self.arch(middle, floor, bay * 0.6, storey * 0.78));
            } else if is_blind || is_door {
                continue;
            } else if part.has(Trim::Arched) {
                openings.append(self.arch(middle, floor + storey * 0.28, 2.3, storey * 0.55));
            } else if part.has(Trim::Barred) {
                openings.append(self.oblong(middle, sill, 3.4, 3.0));
                for along in [middle - 0.6, middle + 0.6] {
                    bars.append(self.line([(along, sill), (along, sill + 3.0)]));
                }
            } else if !has_slits {
                openings.append(self.oblong(middle, sill, 2.1, 2.8));
            } else if (column + row).is_multiple_of(2) {
                openings.append(self.oblong(middle, sill, 1.1, 3.2));
            }
        }
        sketch.fill(openings, GLOOM);
        sketch.stroke(bars, pen(colour, 0.45));
    }
}
