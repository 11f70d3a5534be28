//! Water borders, moats and waterways as one sheet of water, and what floats on it.

use super::props::prop;
use super::sketch::{EARTH, RIPPLE, Sketch, WOOD, ruled, shares, wash};
use super::{COUNTRY, scenery};
use crate::draw::grid::borders::{GATES, LENGTH, Side};
use crate::draw::grid::plots::{Site, flooded};
use crate::draw::grid::{District, Ground, LOTS, Lots, Plot, TOWN};
use crate::draw::icons::Icon;
use crate::draw::ink::{BLUE, pen};
use crate::draw::path::{point, rect, tremor};
use crate::draw::scene::{Path, Point, Segment};
use crate::rules::parts::{Paint, Prop};

/// How far outside the town a moat's banks are.
const MOAT: [f32; 2] = [12.0, 21.0];

pub fn draw(sketch: &mut Sketch, district: &District, channels: &[&Plot], seed: i32) {
    let is_dry = !matches!(district.ground, Ground::Barge | Ground::Causeway | Ground::Underwater);
    let borders = || district.borders.iter().enumerate().filter(move |_| is_dry);
    let moats = || borders().filter(|(_, it)| !it.water && it.work("moat").is_some()).map(|(side, _)| Side(side));
    let shores = borders().filter(|(_, it)| it.water).map(|(side, _)| shore(Side(side), seed));
    let moat = rect(-MOAT[1], MOAT[0], LENGTH + 2.0 * MOAT[1], MOAT[1] - MOAT[0]).rounded(3.0);
    let canals = flooded(district, channels, 22.0).into_iter().map(|pool| pool.grown(-1.0).rounded(3.0));
    let waters: Vec<Path> = shores.chain(moats().map(|side| side.turn(&moat))).chain(canals).collect();
    // Every bank is drawn before any water, which washes it out where two waters meet.
    let banks: Path = waters.iter().cloned().collect();
    sketch.stroke(banks.clone(), pen(EARTH.paler(0.5), 4.0));
    sketch.stroke(banks, pen(BLUE.shaded(0.3), 1.2));
    waters.into_iter().for_each(|water| sketch.fill(water, wash(Paint::Water)));
    for side in moats() {
        let bridge = |gate: f32| rect(gate - 4.0, MOAT[0] - 2.0, 8.0, MOAT[1] - MOAT[0] + 4.0).path();
        sketch.inked(side.turn(&GATES.into_iter().map(bridge).collect()), wash(Paint::Planks));
    }
    let on_canals = channels.iter().flat_map(|channel| {
        [point(-14.0, -20.0), point(14.0, -12.0), point(-12.0, 8.0)].map(|off| channel.lots.area().centre() + off)
    });
    sketch.stroke(waves(on_canals), pen(RIPPLE, 0.45));
}

fn shore(side: Side, seed: i32) -> Path {
    let (start, length) = (-COUNTRY - 4.0, LENGTH + 2.0 * COUNTRY + 8.0);
    let bank = shares(20)
        .zip(0..)
        .map(|(share, i)| point(start + share * length, 7.5 + 4.0 * tremor(i, seed + side.0 as i32)));
    let mut water = Path::smooth(&bank.collect::<Vec<_>>());
    let far = [start + length, start].map(|along| Segment::Line(point(along, COUNTRY + 4.0)));
    water.0.extend(far.into_iter().chain([Segment::Close]));
    side.turn(&water)
}

fn waves(points: impl Iterator<Item = Point>) -> Path {
    let wave = Path::parse("M-5 0q2.5 1.8 5-.6q2.5 2.4 5 .6");
    points.map(|at| wave.placed(at, 1.0)).collect()
}

/// Waves and boats off a water border, and a jetty for each pier or waterfront on it.
pub fn draw_traffic(sketch: &mut Sketch, district: &District, sites: &[Site], side: usize, seed: i32) {
    let at = |along: f32, out: f32| Side(side).at(point(along, out));
    let swell = shares(22).zip(0..).map(|(share, i)| at(share * (LENGTH + 30.0) - 15.0, 23.0 + 8.0 * tremor(i, seed)));
    sketch.stroke(waves(swell), pen(RIPPLE, 0.45));
    if district.ground == Ground::Underwater {
        return scenery::draw_outskirts(sketch, district, side, seed);
    }
    let is_on_it = |Lots { column, row, columns, rows }: Lots| {
        [row == 0, column + columns >= LOTS, row + rows >= LOTS, column == 0][side]
    };
    let is_port = |site: &&Site| matches!(Icon::named(&site.tenants[0].0.icon).name, "pier" | "waterfront");
    let mut has_port = false;
    for site in sites.iter().filter(is_port).filter(|site| is_on_it(site.lots) && site.tenants[0].0.is_sound()) {
        let middle = site.lots.area().centre() - point(TOWN.x, TOWN.y);
        let deck = rect([middle.x, middle.y, LENGTH - middle.x, LENGTH - middle.y][side] - 4.0, -5.0, 8.0, 32.0);
        let [a, b, c, d] = deck.corners();
        sketch.inked(Side(side).turn(&deck.path()), wash(Paint::Planks));
        sketch.stroke(Side(side).turn(&ruled([a, d], [b, c], 2.0)), pen(WOOD, 0.35));
        has_port = true;
    }
    // They lie off the streets and alleys, where there is no jetty.
    let vessels = [
        (GATES[0] + 14.0, if has_port { Prop::Ship } else { Prop::Boat }),
        (GATES[1] - 12.0, Prop::Boat),
        (LENGTH - 8.0, Prop::Boat),
    ];
    for (along, vessel) in vessels.into_iter().take(1 + sites.len().min(16) / 8) {
        sketch.put(prop(vessel), at(along, 22.0) + point(0.0, 9.0), if vessel == Prop::Ship { 0.78 } else { 0.95 });
    }
}
