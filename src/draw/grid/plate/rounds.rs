//! The round parts: towers, domes, rings and tents.

use super::facade::{Facade, GLOOM};
use super::props::prop;
use super::sketch::{LINE, Sketch, shares, wash};
use crate::draw::ink::pen;
use crate::draw::path::point;
use crate::draw::scene::{Colour, Path, Point};
use crate::rules::parts::{Paint, Part, Prop, Round, Trim};

/// A level circle as it is seen.
#[derive(Clone, Copy)]
struct Hoop {
    centre: Point,
    across: f32,
    deep: f32,
}

impl Hoop {
    /// 0 is the left, 1 the right by way of the front, and 2 the left again.
    fn at(self, share: f32) -> Point {
        let way = Point::bearing(share / 2.0);
        self.centre + point(-self.across * way.x, self.deep * way.y)
    }

    fn arc(self, from: f32, to: f32) -> impl Iterator<Item = Point> {
        let steps = ((to - from).abs() * (4.0 + self.across / 3.0)) as u16 + 1;
        shares(steps).map(move |share| self.at(from + (to - from) * share))
    }

    fn raised(self, by: f32) -> Self {
        Self { centre: self.centre - point(0.0, by), ..self }
    }

    fn scaled(self, by: f32) -> Self {
        Self { across: self.across * by, deep: self.deep * by, ..self }
    }

    fn whole(self) -> Path {
        Path::circle(Point::default(), 1.0).mapped(|at| self.centre + point(at.x * self.across, at.y * self.deep))
    }
}

pub fn draw(round: Round, part: &Part, is_damaged: bool) -> Sketch {
    let ([width, _, height], mut sketch) = (part.size, Sketch::default());
    let (walls, roof) = (wash(part.walls.unwrap_or(Paint::Stone)), part.roof.unwrap_or(Paint::Slate));
    let deep = width * if round == Round::Ring { 0.21 } else { 0.15 };
    let foot = Hoop { centre: point(0.0, -deep), across: width / 2.0, deep };
    let top = foot.raised(height);
    let body = |from: f32| Path::polygon(foot.arc(from, 1.0).chain(top.arc(1.0, from)));
    shade(&mut sketch, body(0.0), body(0.66), walls);
    // A slender part has one window to a floor.
    let (length, span) = if width > 15.0 { (width * 1.1, 0.72) } else { (6.0, 4.0 / width.max(6.0)) };
    let at = |along: f32, up: f32| foot.raised(up).at(0.5 + span * (along / length - 0.5));
    let facade = Facade { at: &at, width: length, height };
    match round {
        Round::Tent => {
            sketch.fill(facade.polygon([(length * 0.38, 0.0), (length * 0.5, height), (length * 0.62, 0.0)]), GLOOM)
        }
        _ => facade.dress(&mut sketch, part, walls, true),
    }
    if is_damaged {
        facade.crack(&mut sketch);
    }
    let summit = match round {
        Round::Tower | Round::Tent => cone(&mut sketch, top, roof, round == Round::Tent),
        Round::Dome => dome(&mut sketch, top.scaled(0.96), wash(roof)),
        Round::Turret => battlements(&mut sketch, top.scaled(1.14), walls),
        Round::Ring => ring(&mut sketch, top, walls, roof),
    };
    if part.has(Trim::Flag) {
        sketch.put(prop(Prop::Flag), summit, 0.8);
    }
    sketch
}

fn shade(sketch: &mut Sketch, whole: Path, dark: Path, colour: Colour) {
    sketch.fill(whole.clone(), colour);
    sketch.fill(dark, colour.shaded(0.22));
    sketch.line(whole, 0.5);
}

/// Like the other roofs, it gives the place for a flag.
fn cone(sketch: &mut Sketch, top: Hoop, roof: Paint, is_striped: bool) -> Point {
    let (rim, colour) = (top.scaled(1.0 + 1.3 / top.across), wash(roof));
    let tip = top.raised(top.across * if is_striped || roof == Paint::Thatch { 1.25 } else { 2.1 }).centre;
    let gore = |from: f32, to: f32| Path::polygon(rim.arc(from, to).chain([tip]));
    if is_striped {
        sketch.fill(gore(0.0, 1.0), wash(Paint::Marble));
        sketch.fill(shares(7).step_by(2).map(|from| gore(from, from + 1.0 / 7.0)).collect(), colour);
        sketch.line(gore(0.0, 1.0), 0.5);
    } else {
        shade(sketch, gore(0.0, 1.0), gore(0.62, 1.0), colour);
        let ribs = [0.25, 0.38, 0.5, 0.75].into_iter().map(|at| Path::line([rim.at(at), rim.at(at).toward(tip, 0.7)]));
        sketch.stroke(ribs.collect(), pen(colour.shaded(0.35), 0.3));
    }
    tip
}

fn dome(sketch: &mut Sketch, rim: Hoop, colour: Colour) -> Point {
    let rib = |share: f32| {
        let latitude = move |up: f32| Point::bearing(up / 4.0);
        shares(6).map(latitude).map(move |way| rim.scaled(way.x).raised(rim.across * 1.05 * way.y).at(share))
    };
    let gore = |from: f32| Path::polygon(rim.arc(from, 1.0).chain(rib(1.0)).chain(rib(from).rev()));
    shade(sketch, gore(0.0), gore(0.66), colour);
    let ribs = [0.25, 0.42, 0.58, 0.75].into_iter().map(|share| Path::line(rib(share)));
    sketch.stroke(ribs.collect(), pen(colour.shaded(0.4), 0.3));
    let crown = rim.raised(rim.across * 1.05).centre;
    sketch.inked(Path::parse("M-1.2 .4v-2.4l1.2-2.5l1.2 2.5v2.4z").placed(crown, 1.0), wash(Paint::Gold));
    crown - point(0.0, 4.0)
}

fn battlements(sketch: &mut Sketch, rim: Hoop, walls: Colour) -> Point {
    let width = rim.across * 2.6;
    let parapet = Facade { at: &|along, up| rim.raised(up).at(along / width), width, height: 0.0 };
    sketch.inked(rim.raised(1.5).whole(), walls.shaded(0.4));
    sketch.inked(Path::polygon(parapet.merlons().into_iter().chain(rim.raised(-2.2).arc(1.0, 0.0))), walls);
    rim.raised(1.0).centre
}

/// Tiers of seats round a floor of sand, or a basin.
fn ring(sketch: &mut Sketch, rim: Hoop, walls: Colour, roof: Paint) -> Point {
    if roof == Paint::Water {
        sketch.inked(rim.whole(), walls);
        sketch.inked(rim.scaled(0.86).whole(), wash(roof));
    } else {
        let tier = |size: f32| rim.scaled(size).raised((size - 0.86) * rim.deep * 0.6).whole();
        sketch.inked(rim.whole(), wash(roof));
        sketch.inked(tier(0.86), walls.shaded(0.18));
        sketch.stroke([0.78, 0.7, 0.62].into_iter().map(tier).collect(), pen(LINE, 0.3));
        sketch.inked(tier(0.54), wash(Paint::Thatch).paler(0.5));
    }
    rim.at(1.5)
}
