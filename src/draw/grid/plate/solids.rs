//! The parts with four walls, seen from the front, from the right and from above.

use super::facade::{Facade, GLOOM};
use super::props::prop;
use super::sketch::{LINE, Sketch, WOOD, ruled, shares, wash};
use crate::draw::ink::pen;
use crate::draw::path::point;
use crate::draw::scene::{Colour, Path, Point};
use crate::rules::parts::{Paint, Part, Prop, Solid, Trim};

/// How far a roof overhangs.
const EAVE: f32 = 1.1;

/// Where the point lies that is so far right of a part's foot, so far behind it and so far up.
pub fn seen(right: f32, back: f32, up: f32) -> Point {
    point(right + 0.42 * back, -0.55 * back - up)
}

struct Mason<'a> {
    sketch: Sketch,
    solid: Solid,
    part: &'a Part,
    walls: Colour,
    roof: Paint,
    /// From the eaves to the ridge.
    rise: f32,
    is_damaged: bool,
}

pub fn draw(solid: Solid, part: &Part, is_damaged: bool) -> Sketch {
    let [width, depth, _] = part.size;
    let rise = match solid {
        Solid::House | Solid::Hall => (depth * 0.55).min(9.0),
        Solid::Shed => depth * 0.35,
        Solid::Gable => width * 0.52,
        Solid::Portico => width * 0.24,
        Solid::Steeple => width * 1.35,
        Solid::Block | Solid::Keep | Solid::Wall | Solid::Stall => 0.0,
    };
    let (walls, roof) = (wash(part.walls.unwrap_or(Paint::Stone)), part.roof.unwrap_or(Paint::Slate));
    let mut mason = Mason { sketch: Sketch::default(), solid, part, walls, roof, rise, is_damaged };
    if solid == Solid::Stall {
        mason.stall();
    } else {
        mason.raise();
    }
    mason.sketch
}

impl Mason<'_> {
    fn raise(&mut self) {
        let [width, depth, height] = self.part.size;
        let front = Facade { at: &|along, up| seen(along - width / 2.0, 0.0, up), width, height };
        let side = Facade { at: &|along, up| seen(width / 2.0, along, up), width: depth, height };
        match self.solid {
            Solid::Keep | Solid::Wall => self.battlements(&front, &side),
            _ => self.walls(&front, &side),
        }
        if matches!(self.solid, Solid::Shed | Solid::Portico) {
            self.columns(&front);
        } else {
            front.dress(&mut self.sketch, self.part, self.walls, true);
            if depth > 7.0 {
                side.dress(&mut self.sketch, self.part, self.walls.shaded(0.24), false);
            }
        }
        if self.is_damaged {
            front.crack(&mut self.sketch);
        }
        self.roof(&front);
        self.trims(&front);
    }

    fn walls(&mut self, front: &Facade, side: &Facade) {
        let outline = |it: &Facade, is_gabled: bool| {
            let peak = it.height + if is_gabled { self.rise } else { 0.0 };
            it.polygon([(0.0, 0.0), (0.0, it.height), (it.width / 2.0, peak), (it.width, it.height), (it.width, 0.0)])
        };
        let side = outline(side, matches!(self.solid, Solid::House | Solid::Shed));
        let front = outline(front, matches!(self.solid, Solid::Gable | Solid::Portico));
        self.sketch.inked(side, self.walls.shaded(0.24));
        self.sketch.inked(front, self.walls);
    }

    /// The flat top, less a margin.
    fn top(&self, margin: f32) -> Path {
        let [width, depth, height] = self.part.size;
        let (half, far) = (width / 2.0 - margin, depth - margin);
        Path::polygon([(-half, margin), (half, margin), (half, far), (-half, far)].map(|(x, y)| seen(x, y, height)))
    }

    fn battlements(&mut self, front: &Facade, side: &Facade) {
        let [width, depth, height] = self.part.size;
        let wall = |it: &Facade, foot: f32| {
            Path::polygon(it.merlons().into_iter().chain([(it.at)(it.width, foot), (it.at)(0.0, foot)]))
        };
        self.sketch.inked(self.top(0.0), self.walls.shaded(0.14));
        if width.min(depth) > 5.0 {
            let back = Facade { at: &|along, up| seen(along - width / 2.0, depth, up), ..*front };
            let left = Facade { at: &|along, up| seen(-width / 2.0, along, up), ..*side };
            self.sketch.inked([wall(&back, height), wall(&left, height)].into_iter().collect(), self.walls);
        }
        self.sketch.inked(wall(side, 0.0), self.walls.shaded(0.24));
        self.sketch.inked(wall(front, 0.0), self.walls);
    }

    /// An open front: posts, or columns on steps.
    fn columns(&mut self, front: &Facade) {
        let (is_grand, width) = (self.solid == Solid::Portico, front.width);
        let (top, gap, thick) = if is_grand { (front.height - 1.6, 5.0, 2.0) } else { (front.height, 9.0, 1.2) };
        self.sketch.fill(front.oblong(width / 2.0, 0.0, width - 1.0, top), self.walls.shaded(0.62));
        let column = |share: f32| front.oblong(thick / 2.0 + (width - thick) * share, 0.0, thick, top);
        let mut stones: Path = shares(((width / gap) as u16).max(2)).map(column).collect();
        if is_grand {
            stones.append(front.oblong(width / 2.0, -1.3, width + 2.0, 1.3));
            stones.append(front.oblong(width / 2.0, -2.6, width + 4.8, 1.3));
            stones.append(front.line([(0.0, front.height), (width, front.height)]));
            stones.append(Path::circle((front.at)(width / 2.0, front.height + self.rise * 0.4), self.rise * 0.18));
        }
        self.sketch.outlined(stones, self.walls, pen(LINE, 0.35));
    }

    fn slope(&mut self, eave: [Point; 2], ridge: [Point; 2], shade: f32) {
        let colour = wash(self.roof).shaded(shade);
        let on = |along: f32, up: f32| eave[0].toward(eave[1], along).toward(ridge[0].toward(ridge[1], along), up);
        let outline = Path::polygon([eave[0], eave[1], ridge[1], ridge[0]]);
        self.sketch.inked(outline, colour);
        // The wash runs thin where the light strikes.
        self.sketch.fill(Path::polygon([on(0.05, 0.3), on(0.62, 0.92), on(0.05, 0.92)]), colour.paler(0.22));
        let courses = match self.roof {
            Paint::Slate | Paint::Shingle | Paint::Dark => ruled([eave[0], ridge[0]], [eave[1], ridge[1]], 2.1),
            _ => ruled(eave, ridge, 2.5),
        };
        self.sketch.stroke(courses, pen(colour.shaded(0.35), 0.3));
        if self.is_damaged {
            let edge =
                [(0.3, 0.1), (0.2, 0.5), (0.36, 0.6), (0.35, 0.95), (0.7, 0.9), (0.66, 0.6), (0.82, 0.4), (0.6, 0.05)];
            self.sketch.inked(Path::polygon(edge.map(|(along, up)| on(along, up))), GLOOM.shaded(0.5));
            let rafters = [0.4, 0.5, 0.6].into_iter().map(|along| Path::line([on(along, 0.1), on(along, 0.9)]));
            self.sketch.stroke(rafters.collect(), pen(WOOD, 0.6));
        }
    }

    fn roof(&mut self, front: &Facade) {
        let [width, depth, height] = self.part.size;
        let (half, peak, colour) = (width / 2.0 + EAVE, height + self.rise, wash(self.roof));
        let eave = [seen(-half, -EAVE, height), seen(half, -EAVE, height)];
        match self.solid {
            Solid::House | Solid::Shed => {
                let ridge = [seen(-half, depth / 2.0, peak), seen(half, depth / 2.0, peak)];
                let verge = [seen(half, depth + EAVE, height), seen(width / 2.0, depth, height - 0.8)];
                self.sketch.inked(Path::polygon([ridge[1], verge[0], verge[1]]), colour.shaded(0.24));
                self.slope(eave, ridge, 0.0);
            }
            Solid::Gable | Solid::Portico => {
                let along = |right: f32, up: f32| [seen(right, -0.6, up), seen(right, depth, up)];
                let (left, ridge, right) =
                    (along(-half, height - 0.5), along(0.0, peak + 0.6), along(half, height - 0.5));
                self.sketch.inked(Path::polygon([left[0], left[1], ridge[1], ridge[0]]), colour.paler(0.2));
                self.slope(right, ridge, 0.1);
                self.sketch.line(Path::line([left[0], ridge[0], right[0]]), 0.8);
                self.gable_end(front);
            }
            Solid::Hall | Solid::Steeple => {
                let end = if self.solid == Solid::Steeple { 0.0 } else { (width - depth).max(0.0) / 2.0 };
                let ridge = [seen(-end, depth / 2.0, peak), seen(end, depth / 2.0, peak)];
                self.slope([eave[1], seen(half, depth + EAVE, height)], [ridge[1]; 2], 0.24);
                self.slope(eave, ridge, 0.0);
            }
            Solid::Block => {
                let is_garden = matches!(self.part.roof, Some(Paint::Leaf | Paint::Water));
                self.sketch.inked(self.top(0.0), self.walls.paler(0.3));
                let floor = if is_garden { colour } else { self.walls.shaded(0.14) };
                self.sketch.outlined(self.top(1.6), floor, pen(LINE, 0.3));
            }
            Solid::Keep | Solid::Wall | Solid::Stall => {}
        }
    }

    fn gable_end(&mut self, front: &Facade) {
        let (width, height, rise) = (front.width, front.height, self.rise);
        if self.solid != Solid::Gable || self.part.has(Trim::Rose) {
            return;
        }
        if self.part.walls == Some(Paint::Timber) {
            let (middle, brace) = (width / 2.0, height + rise / 2.0);
            let beams = [
                front.line([(0.0, height), (width, height)]),
                front.line([(width * 0.25, brace), (middle, height), (width * 0.75, brace)]),
                front.line([(middle, height), (middle, height + rise - 0.5)]),
            ];
            self.sketch.stroke(beams.into_iter().collect(), pen(WOOD.shaded(0.3), 0.6));
        } else {
            self.sketch.fill(front.arch(width / 2.0, height + 0.6, 2.0, 3.0), GLOOM);
        }
    }

    fn trims(&mut self, front: &Facade) {
        let ([width, depth, height], is_gable) = (self.part.size, self.solid == Solid::Gable);
        let dial = (front.at)(width / 2.0, if is_gable { height + self.rise * 0.15 } else { height - 4.5 });
        if self.part.has(Trim::Clock) {
            let radius = (width * 0.3).min(5.0);
            self.sketch.inked(Path::circle(dial, radius), wash(Paint::Marble));
            self.sketch.line(Path::parse("M0-.7V0h.5").placed(dial, radius), 0.45);
        } else if self.part.has(Trim::Rose) {
            let radius = (width * 0.19).min(6.0);
            self.sketch.inked(Path::circle(dial, radius), wash(Paint::Gold));
            self.sketch.line(Path::parse("M-1 0h2M0-1v2M-.7-.7l1.4 1.4M.7-.7l-1.4 1.4").placed(dial, radius), 0.35);
        }
        if self.part.has(Trim::Awning) {
            let is_plain = matches!(self.roof, Paint::Tile | Paint::Thatch | Paint::Shingle | Paint::Slate);
            let edge = |back: f32, up: f32| [-1.0, 1.0].map(|way| seen(way * (width / 2.0 - 1.0), back, up));
            self.awning(edge(-5.0, 7.0), edge(0.0, 8.5), if is_plain { Paint::Red } else { self.roof });
        }
        if self.part.has(Trim::Chimney) {
            let (right, back, up) = if is_gable { (0.2, 0.55, 0.62) } else { (-0.2, 0.4, 0.8) };
            let foot = seen(width * right, depth * back, height + self.rise * up);
            let stack = Path::parse("M-1.3 0v-4.2h-.4v-1h3.4v1h-.4v4.8z");
            self.sketch.inked(stack.placed(foot, 1.0), wash(Paint::Brick));
        }
        if self.part.has(Trim::Flag) {
            self.sketch.put(prop(Prop::Flag), seen(0.0, depth / 2.0, height + self.rise), 0.9);
        }
    }

    fn awning(&mut self, low: [Point; 2], high: [Point; 2], stripes: Paint) {
        let count = (((low[1].x - low[0].x) / 2.8) as u16).max(3) | 1;
        let cloth = |from: f32, to: f32| {
            let ([a, b], hem) = ([from, to].map(|share| low[0].toward(low[1], share)), point(0.0, 1.4));
            Path::polygon([a + hem, b + hem, b, high[0].toward(high[1], to), high[0].toward(high[1], from), a])
        };
        let stripe = |share: f32| cloth(share, share + 1.0 / f32::from(count));
        self.sketch.fill(cloth(0.0, 1.0), wash(Paint::Marble));
        self.sketch.fill(shares(count).step_by(2).map(stripe).collect(), wash(stripes));
        self.sketch.line([cloth(0.0, 1.0), Path::line(low)].into_iter().collect(), 0.45);
    }

    fn stall(&mut self) {
        let [width, depth, height] = self.part.size;
        let half = width / 2.0;
        let counter =
            [(-half, 0.0, 0.0), (half, 0.0, 0.0), (half, depth, 0.0), (half, depth, 3.0), (-half, depth, 3.0)];
        let counter = counter.into_iter().chain([(-half, 0.0, 3.0)]).map(|(x, y, z)| seen(x, y, z));
        self.sketch.inked(Path::polygon(counter), WOOD);
        for (right, wares) in [(-0.55, Paint::Red), (0.0, Paint::Leaf), (0.55, Paint::Gold)] {
            self.sketch.outlined(Path::circle(seen(half * right, 0.0, 3.4), 1.5), wash(wares), pen(LINE, 0.3));
        }
        let pole = |(right, back): (f32, f32)| Path::line([seen(right, back, 0.0), seen(right, back, height + 1.0)]);
        self.sketch.line([(-half, 0.0), (half, 0.0), (half, depth)].into_iter().map(pole).collect(), 0.55);
        let edge = |back: f32, up: f32| [-1.0, 1.0].map(|way| seen(way * (half + 1.0), back, up));
        self.awning(edge(-1.0, height), edge(depth, height + 2.0), self.roof);
    }
}

/// Poles, stages and braces before a part that is to be this size.
pub fn scaffold([width, depth, height]: [f32; 3]) -> Sketch {
    let (half, mut sketch) = (width / 2.0 + 1.5, Sketch::default());
    let (bays, stages) = (((width / 9.0) as u16).max(1), ((height / 7.0) as u16).max(1));
    let pole = |right: f32, back: f32| Path::line([seen(right, back, 0.0), seen(right, back, height + 3.0)]);
    let poles = shares(bays).map(|share| pole(half * (2.0 * share - 1.0), -2.0)).chain([pole(half, depth)]);
    let brace = Path::line([seen(-half, -2.0, 0.0), seen(half * (2.0 / f32::from(bays) - 1.0), -2.0, height)]);
    let stage = |up: f32| Path::line([seen(-half - 1.5, -2.0, up), seen(half, -2.0, up), seen(half, depth + 2.0, up)]);
    let stages: Path = shares(stages).skip(1).map(|share| stage(height * share)).collect();
    sketch.line(stages.clone(), 1.5);
    sketch.stroke(stages, pen(wash(Paint::Thatch), 0.8));
    sketch.stroke(poles.chain([brace]).collect(), pen(WOOD.mixed(LINE, 0.55), 0.65));
    sketch
}
