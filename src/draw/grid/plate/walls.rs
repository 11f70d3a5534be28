//! Walls, palisades, towers and gates on the borders.

use super::props::prop;
use super::sketch::{LINE, Sketch, WOOD, ruled, shares, wash};
use super::{rounds, solids};
use crate::draw::grid::borders::{GATES, LENGTH, Side};
use crate::draw::grid::{Border, Building, Condition, District};
use crate::draw::ink::pen;
use crate::draw::path::{Rect, point};
use crate::draw::scene::{Path, Point};
use crate::rules::parts::{Form, Paint, Part, Prop, Round, Solid, Trim};

/// How far outside the town the foot of each side's wall is. The southern stands further out, since it rises inward.
const FOOT: [f32; 4] = [1.0, 3.5, 11.0, 3.5];
const HEIGHT: f32 = 8.0;
/// Where a watergate is along its border.
const SLUICE: f32 = 70.0;

/// What stands on the borders, each with the place of its foot.
#[derive(Default)]
struct Defences(Vec<(Point, Sketch)>);

/// The northern border is behind the lots, and the others are before them.
pub fn draw(sketch: &mut Sketch, district: &District, sides: &[usize]) {
    let mut defences = Defences::default();
    for &side in sides {
        let border = &district.borders[side];
        if let Some(wall) = border.wall() {
            defences.wall(side, wall, border);
        } else if border.work("palisade").is_some() {
            defences.palisade(side, border.water);
        }
        if let Some(gate) = border.work("watergate") {
            defences.gate(side, SLUICE, gate, Round::Turret);
            defences.0.push((foot(side, SLUICE) + point(0.0, 0.2), portcullis()));
        }
    }
    defences.0.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
    defences.0.iter().for_each(|(at, it)| sketch.put(it, *at, 1.0));
}

fn foot(side: usize, along: f32) -> Point {
    Side(side).at(point(along, FOOT[side]))
}

fn part(form: Form, size: [f32; 3], work: &Building, trim: Trim) -> Part {
    let walls = Some(if work.wooden { Paint::Planks } else { Paint::Stone });
    Part { size, walls, roof: Some(Paint::Tile), trims: vec![trim], ..Part::new(form) }
}

impl Defences {
    fn tower(&mut self, at: Point, round: Round, [width, height]: [f32; 2], work: &Building) {
        let is_rising = work.condition == Condition::UnderConstruction;
        let (round, built) = if is_rising { (Round::Turret, height / 2.0) } else { (round, height) };
        let tower = part(Form::Round(round), [width, width, built], work, Trim::Blind);
        let mut sketch = rounds::draw(round, &tower, work.condition == Condition::Damaged);
        if is_rising {
            sketch.put(&solids::scaffold([width, 0.0, height]), Point::default(), 1.0);
        }
        self.0.push((at, sketch));
    }

    fn wall(&mut self, side: usize, wall: &Building, border: &Border) {
        let gap = if border.water { 0.0 } else { 9.0 };
        for (from, to) in [(-3.0, GATES[0] - gap), (GATES[0] + gap, GATES[1] - gap), (GATES[1] + gap, LENGTH + 3.0)] {
            let ends = [foot(side, from), foot(side, to)];
            self.curtain(ends, wall);
            if wall.condition == Condition::Damaged {
                let breach = ends[0].toward(ends[1], 0.3) + point(0.0, 2.0);
                self.0.push((breach, prop(Prop::Rubble).clone()));
            }
        }
        for gate in GATES {
            if border.water {
                self.tower(foot(side, gate) + point(0.0, 2.5), Round::Turret, [12.0, 13.0], wall);
            } else {
                self.gate(side, gate, wall, if side == 2 { Round::Turret } else { Round::Tower });
            }
        }
        for corner in [side, (side + 1) % 4] {
            let (x, y) =
                (foot(if corner % 3 == 0 { 3 } else { 1 }, 0.0).x, foot(if corner < 2 { 0 } else { 2 }, 0.0).y);
            self.tower(point(x, y + 3.5), Round::Tower, [15.0, 16.0], wall);
        }
    }

    /// From east to west its face is seen, and from north to south only its walk.
    fn curtain(&mut self, [from, to]: [Point; 2], wall: &Building) {
        let (middle, span) = (from.toward(to, 0.5), to - from);
        let height = if wall.condition == Condition::UnderConstruction { HEIGHT / 2.5 } else { HEIGHT };
        let stretch = part(Form::Solid(Solid::Wall), [span.x.abs(), 4.0, height], wall, Trim::Blind);
        if span.x.abs() > span.y.abs() {
            return self.0.push((middle, solids::draw(Solid::Wall, &stretch, wall.condition == Condition::Damaged)));
        }
        let (mut sketch, stone) = (Sketch::default(), wash(stretch.walls.unwrap_or(Paint::Stone)));
        let walk = Rect { x: -3.5, y: -height, width: 5.0, height: span.y.abs() };
        let [a, b, c, d] = walk.corners();
        let drop = point(2.6, height);
        sketch.inked(Path::polygon([b, b + drop, c + drop, c]), stone.shaded(0.28));
        sketch.inked(walk.path(), stone);
        let merlons = [Path::line([a, d]), Path::line([b, c])].into_iter().collect();
        sketch.stroke(merlons, pen(stone.mixed(LINE, 0.7), 1.5).dashed(2.4, 2.4));
        self.0.push((point(middle.x, from.y.min(to.y)), sketch));
    }

    fn gate(&mut self, side: usize, along: f32, work: &Building, towers: Round) {
        let at = foot(side, along);
        if side.is_multiple_of(2) {
            let arch = part(Form::Solid(Solid::Wall), [16.0, 4.0, 11.0], work, Trim::Gate);
            self.0.push((at + point(0.0, 0.1), solids::draw(Solid::Wall, &arch, false)));
        }
        let flanks = if side.is_multiple_of(2) {
            [point(-11.0, 2.0), point(11.0, 2.0)]
        } else {
            [point(0.0, -5.0), point(0.0, 24.0)]
        };
        for flank in flanks {
            self.tower(at + flank, towers, [10.0, if towers == Round::Turret { 13.0 } else { 11.0 }], work);
        }
    }

    fn palisade(&mut self, side: usize, on_water: bool) {
        let stake = Path::parse("M-1.6 0v-6.5l1.6-2.5l1.6 2.5v6.5z");
        let is_shut = |along: &f32| on_water || GATES.iter().all(|gate| (along - gate).abs() > 6.5);
        let stakes =
            shares(120).map(|share| share * LENGTH).filter(is_shut).map(|along| stake.placed(foot(side, along), 1.0));
        let mut sketch = Sketch::default();
        sketch.outlined(stakes.collect(), WOOD.paler(0.25), pen(LINE, 0.4));
        self.0.push((Point::default(), sketch));
    }
}

fn portcullis() -> Sketch {
    let mut sketch = Sketch::default();
    sketch.inked(Path::parse("M-5.5 1v-5q0-5 5.5-5t5.5 5v5z"), wash(Paint::Water));
    let [a, b, c, d] = Rect { x: -5.5, y: -7.5, width: 11.0, height: 8.5 }.corners();
    sketch.line([ruled([a, b], [d, c], 2.0), ruled([a, d], [b, c], 2.6)].into_iter().collect(), 0.55);
    sketch
}
