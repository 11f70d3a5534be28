//! What lies around a district: water or open land, and walls, moats and gates.

use super::{BLOCK, Border, Building, Condition, District, Ground, MARGIN, STREET, TOWN};
use crate::draw::icons::Icon;
use crate::draw::ink::{BLUE, GREEN, INK, SEPIA, STONE, VIOLET, WATER, WHITE, pen};
use crate::draw::path::{point, rect, tremor};
use crate::draw::scene::{Label, Path, Point, Scene, Stroke};
use crate::draw::text::label;

pub const LENGTH: f32 = TOWN.width;
/// The depth of a border.
const BAND: f32 = 19.0;
/// Where the two streets meet a border.
pub const GATES: [f32; 2] = [MARGIN - TOWN.x + BLOCK + STREET / 2.0, LENGTH - (MARGIN - TOWN.x + BLOCK + STREET / 2.0)];

/// One border, counted clockwise from the north. Each is drawn as if it were the northern one, with x running
/// along it and y outward, and then turned into place.
#[derive(Clone, Copy)]
pub struct Side(pub usize);

impl Side {
    pub fn at(self, local: Point) -> Point {
        let corners = TOWN.corners();
        let along = (corners[(self.0 + 1) % 4] - corners[self.0]) * (1.0 / LENGTH);
        corners[self.0] + along * local.x - along.across() * local.y
    }

    pub fn turn(self, path: &Path) -> Path {
        path.mapped(|local| self.at(local))
    }
}

impl Border {
    pub(super) fn work(&self, icon: &str) -> Option<&Building> {
        self.works.iter().find(|work| Icon::named(&work.icon).name == icon)
    }

    pub(super) fn wall(&self) -> Option<&Building> {
        self.works.iter().find(|work| !matches!(Icon::named(&work.icon).name, "moat" | "watergate" | "palisade"))
    }
}

pub fn draw_surroundings(scene: &mut Scene, district: &District) {
    let borders = &district.borders;
    let moat = |side: usize| borders[side % 4].work("moat");
    for side in 0..4 {
        if borders[side].water {
            draw_water(scene, Side(side), [3, 1].map(|turn| borders[(side + turn) % 4].water));
        } else if moat(side).is_some() {
            draw_moat(scene, Side(side), [3, 1].map(|turn| moat(side + turn).is_some()));
        } else if matches!(district.ground, Ground::Town | Ground::Village) {
            draw_meadow(scene, Side(side));
        }
    }
}

pub fn draw_defences(scene: &mut Scene, district: &District) {
    let borders = &district.borders;
    for (side, border) in borders.iter().enumerate() {
        if let Some(wall) = border.wall() {
            draw_wall(scene, Side(side), wall, border.water);
        } else if let Some(palisade) = border.work("palisade") {
            let stakes = (0..=110_u8).map(|i| Path::circle(point(f32::from(i) * LENGTH / 110.0, 1.5), 1.5));
            scene.outlined(Side(side).turn(&stakes.collect()), WHITE, outline(palisade));
        }
        if let Some(gate) = border.work("watergate") {
            draw_watergate(scene, Side(side), gate);
        }
    }
    for (side, border) in borders.iter().enumerate() {
        caption(Side(side), &border.works, 10.3).into_iter().for_each(|line| scene.write(line));
    }
}

/// `joins` says whether the water goes on round the corner at each end.
fn draw_water(scene: &mut Scene, side: Side, joins: [bool; 2]) {
    let ends = |depth: f32| [0, 1].map(|end| if joins[end] { depth } else { BAND }).map(|reach| reach.max(0.0));
    let ([near_start, near_end], [far_start, far_end]) = (ends(0.0), ends(BAND));
    let wash = [(-near_start, 0.0), (LENGTH + near_end, 0.0), (LENGTH + far_end, BAND), (-far_start, BAND)];
    scene.outlined(side.turn(&Path::polygon(wash.map(|(x, y)| point(x, y)))), WATER, pen(WATER, 0.3));
    // An engraver's water lines: close and dark by the shore, then wider and fainter.
    for (depth, width, sway) in [(0.0, 0.9, 0.0), (2.6, 0.5, 0.7), (6.2, 0.4, 1.2), (10.8, 0.3, 1.7), (16.0, 0.25, 2.2)]
    {
        let [start, end] = ends(depth);
        let ripple = |i: u8| {
            let sway = if i == 0 || i == 30 { 0.0 } else { sway * tremor(i.into(), side.0 as i32) };
            point(-start + (LENGTH + start + end) * f32::from(i) / 30.0, depth + sway)
        };
        scene.stroke(side.turn(&Path::smooth(&(0..=30).map(ripple).collect::<Vec<_>>())), pen(BLUE, width));
    }
}

fn draw_moat(scene: &mut Scene, side: Side, joins: [bool; 2]) {
    let bank = |depth: f32| {
        let [start, end] = joins.map(|joins| if joins { depth } else { 0.0 });
        [point(-start, depth), point(LENGTH + end, depth)]
    };
    let (inner, outer) = (bank(8.0), bank(17.0));
    scene.fill(side.turn(&Path::polygon([inner[0], inner[1], outer[1], outer[0]])), WATER);
    scene.stroke(side.turn(&[inner, outer].into_iter().map(Path::line).collect()), pen(BLUE, 0.6));
    scene.stroke(side.turn(&Path::line(bank(12.5))), pen(BLUE, 0.3).dashed(9.0, 6.0));
    let bridges = GATES.iter().map(|gate| rect(gate - 4.0, 6.0, 8.0, 13.0).path());
    scene.outlined(side.turn(&bridges.collect()), WHITE, pen(SEPIA, 0.6));
}

fn draw_meadow(scene: &mut Scene, side: Side) {
    let tuft = Path::parse("M-2.6 1.5l-1-2.2M-.9 1.5l-.4-3.4M.9 1.5l.4-3.4M2.6 1.5l1-2.2");
    let tufts = (0..11_u8).map(|i| {
        let shake = |salt: i32| tremor(i.into(), salt + 2 * side.0 as i32);
        let along = (f32::from(i) + 0.5) * LENGTH / 11.0 + 11.0 * shake(0);
        tuft.placed(side.at(point(along, 13.0 + 2.5 * shake(1))), 0.85)
    });
    scene.stroke(tufts.collect(), pen(GREEN.paler(0.3), 0.45));
}

fn outline(work: &Building) -> Stroke {
    let solid = pen(if work.hidden { VIOLET } else { INK }, 0.7);
    if work.unplaced || work.condition != Condition::Sound { solid.dashed(2.5, 1.8) } else { solid }
}

/// A curtain wall with a tower at each corner, and gates where the streets lead out onto land.
fn draw_wall(scene: &mut Scene, side: Side, wall: &Building, on_water: bool) {
    let gap = if on_water { 0.0 } else { STREET / 2.0 + 1.0 };
    for (from, to) in [(0.0, GATES[0] - gap), (GATES[0] + gap, GATES[1] - gap), (GATES[1] + gap, LENGTH)] {
        let merlons = ((to - from) / 7.0) as u8;
        let step = (to - from) / f32::from(merlons);
        let battlement = (0..merlons).flat_map(|i| {
            let (left, middle) = (from + f32::from(i) * step, from + (f32::from(i) + 0.5) * step);
            [point(left, 3.0), point(left, 5.0), point(middle, 5.0), point(middle, 3.0)]
        });
        let curtain = Path::polygon(battlement.chain([point(to, 3.0), point(to, -1.0), point(from, -1.0)]));
        scene.outlined(side.turn(&curtain), STONE, outline(wall));
    }
    let towers = GATES.iter().flat_map(|gate| [gate - gap - 3.5, gate + gap + 3.5]);
    let towers: Path = if on_water {
        GATES.iter().map(|gate| rect(gate - 4.5, -2.0, 9.0, 9.0).path()).collect()
    } else {
        towers.map(|x| rect(x - 3.5, -2.0, 7.0, 9.0).path()).collect()
    };
    scene.outlined(side.turn(&towers), STONE, outline(wall));
    let corners = |radius: f32| [-1.5, LENGTH + 1.5].iter().map(|x| Path::circle(point(*x, 1.5), radius)).collect();
    scene.outlined(side.turn(&corners(7.5)), STONE, outline(wall));
    scene.outlined(side.turn(&corners(4.0)), WHITE, pen(INK, 0.4));
}

fn draw_watergate(scene: &mut Scene, side: Side, gate: &Building) {
    let middle = MARGIN - TOWN.x + BLOCK / 2.0;
    scene.fill(side.turn(&rect(middle - 11.0, -2.0, 22.0, 8.0).path()), WATER);
    let bars = (-3..=3_i8).map(|i| middle + 3.0 * f32::from(i)).map(|x| Path::line([point(x, -1.5), point(x, 5.5)]));
    let rail = Path::line([point(middle - 11.0, 2.0), point(middle + 11.0, 2.0)]);
    scene.stroke(side.turn(&bars.chain([rail]).collect()), pen(INK, 0.7));
    let towers = [-15.0, 15.0].iter().map(|x| Path::circle(point(middle + x, 2.0), 5.0));
    scene.outlined(side.turn(&towers.collect()), STONE, outline(gate));
}

/// The names of a border's works, `depth` outside the town.
pub fn caption(side: Side, works: &[Building], depth: f32) -> Option<Label> {
    let text = works.iter().map(Building::title_with_notes).collect::<Vec<_>>().join(" · ");
    // The southern caption stands upright, so its baseline is the outer edge.
    let (rotation, depth) = [(0.0, depth), (90.0, depth), (0.0, depth + 4.5), (-90.0, depth)][side.0];
    let caption = label(text, side.at(point(LENGTH / 2.0, depth)), 7.5).slanted().coloured(SEPIA).haloed(WHITE);
    caption.fitted(BLOCK, 1).pop().map(|line| Label { rotation, ..line })
}
