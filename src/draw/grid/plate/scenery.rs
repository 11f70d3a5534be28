//! The land or water that a district stands on, its streets, and what grows on its free lots.

use super::props::{patch, prop};
use super::sketch::{EARTH, GRASS, LINE, MOSS, RIPPLE, ROCK, Sketch, WOOD, dashes, pick, ruled, shares, strewn, wash};
use super::{COUNTRY, VIEW};
use crate::draw::grid::borders::{GATES, LENGTH, Side};
use crate::draw::grid::ground::{around, blocks, crossings, each_block, jagged, lobed};
use crate::draw::grid::{District, Ground, Lots, STREET, TOWN};
use crate::draw::ink::{BLUE, SEPIA, pen};
use crate::draw::path::{Rect, point, rect, tremor};
use crate::draw::scene::{Colour, Path, Point};
use crate::rules::parts::{Form, Paint, Patch, Prop, drawings};

pub const DEEP: Colour = Colour(0x9f, 0xc6, 0xcf);
const MEADOW: Colour = Colour(0xe3, 0xe8, 0xc4);
const ROAD: Colour = Colour(0xfa, 0xf3, 0xde);
const SANDSTONE: Colour = Colour(0xdc, 0xb9, 0x8e);

/// The colour of a lot that is built on.
pub fn yard(ground: Ground) -> Colour {
    match ground {
        Ground::Town => Colour(0xee, 0xe3, 0xc3),
        Ground::Village => Colour(0xe9, 0xe6, 0xbf),
        Ground::Barge | Ground::Treetop => Colour(0xee, 0xdc, 0xb6),
        Ground::Causeway => Colour(0xef, 0xe9, 0xda),
        Ground::Cavern => Colour(0xe4, 0xde, 0xd6),
        Ground::Cliff => Colour(0xf5, 0xe4, 0xc4),
        Ground::Underwater => Colour(0xdd, 0xe8, 0xda),
    }
}

/// What stands in place of a tree, or of another thing that cannot be there.
pub fn native(prop: Prop, ground: Ground) -> Prop {
    use Prop::*;
    match (ground, prop) {
        (Ground::Cavern, Tree | Bush | Sheep) => Mushroom,
        (Ground::Cavern, Pine | Cypress | Hay | Snag) => Stalagmite,
        (Ground::Underwater, Tree | Pine | Cypress | Washing) => Kelp,
        (Ground::Underwater, Bush | Hay | Fire) => Coral,
        (Ground::Underwater, Sheep | Cow | Horse | Birds | Smoke) => Fish,
        (Ground::Barge | Ground::Causeway, Tree | Hay | Rocks) => Barrels,
        (Ground::Barge | Ground::Causeway, Pine | Sheep) => Sacks,
        (Ground::Cliff, Hay | Sheep) => Rocks,
        (Ground::Treetop, Rocks | Sheep | Hay) => Bush,
        _ => prop,
    }
}

/// All that lies under the water of the borders.
pub fn draw_land(sketch: &mut Sketch, district: &District, seed: i32) {
    match district.ground {
        Ground::Town | Ground::Village => countryside(sketch, district, seed),
        Ground::Barge | Ground::Causeway => sketch.fill(VIEW.path(), wash(Paint::Water)),
        Ground::Cavern => cavern(sketch),
        Ground::Cliff => cliff(sketch),
        Ground::Treetop => canopy(sketch),
        Ground::Underwater => seabed(sketch, seed),
    }
}

/// All that stands in the water.
pub fn draw_decks(sketch: &mut Sketch, ground: Ground) {
    if matches!(ground, Ground::Barge | Ground::Causeway) {
        let canals = crossings().flat_map(|(at, way)| [-45.0, -22.0, 25.0, 48.0].map(|far| at + way.across() * far));
        sketch.stroke(dashes(canals, 4.0), pen(RIPPLE, 0.4));
    }
    match ground {
        Ground::Barge => barges(sketch),
        Ground::Causeway => causeways(sketch),
        _ => {}
    }
}

fn countryside(sketch: &mut Sketch, district: &District, seed: i32) {
    sketch.fill(VIEW.path(), MEADOW);
    let blot = |(at, salt): (Point, i32)| jagged(Rect::around(at, 44.0 + 14.0 * tremor(salt, seed), 20.0), 2, 6.0);
    sketch.fill(around(TOWN.grown(22.0), 4).map(|(at, _)| at).zip(0..).map(blot).collect(), GRASS);
    let is_paved = district.amenities.iter().any(|icon| icon == "paved-streets");
    let road = if is_paved { wash(Paint::Stone).paler(0.45) } else { ROAD };
    let lanes = (0..4).filter(|&side| !district.borders[side].water).flat_map(|side| {
        GATES.map(|gate| {
            let bend = 9.0 * tremor(gate as i32, seed + side as i32);
            Side(side).turn(&Path::smooth(&[point(gate, -4.0), point(gate, 20.0), point(gate + bend, COUNTRY + 4.0)]))
        })
    });
    let lanes: Path = lanes.collect();
    sketch.stroke(lanes.clone(), pen(EARTH, 9.0));
    sketch.outlined(TOWN.rounded(4.0), road, pen(EARTH, 0.5));
    sketch.stroke(lanes, pen(road, 8.0));
    let stones = crossings().zip(0..).flat_map(|((at, way), salt)| {
        let street = if way.x > 0.0 { Rect::around(at, 6.0, 134.0) } else { Rect::around(at, 134.0, 7.0) };
        strewn(street, if is_paved { 30 } else { 7 }, salt)
    });
    sketch.stroke(dashes(stones, 1.8), pen(if is_paved { ROCK } else { EARTH }, 0.45));
    match district.ground {
        Ground::Village => sketch.outlined(each_block(|it| lobed(it.grown(1.8), 12, 1.3)), GRASS, pen(MOSS, 0.6)),
        _ => sketch.outlined(each_block(|it| it.grown(1.6).rounded(2.5)), road.shaded(0.06), pen(EARTH, 0.4)),
    }
}

/// Woods and fields outside a land border, clear of its roads and of its caption.
pub fn draw_outskirts(sketch: &mut Sketch, district: &District, side: usize, seed: i32) {
    let (ground, border) = (district.ground, &district.borders[side]);
    let things: &[Prop] = match ground {
        Ground::Treetop => &[Prop::Birds],
        Ground::Cliff => &[Prop::Rocks, Prop::Pine, Prop::Birds, Prop::Bush],
        _ => &[Prop::Tree, Prop::Tree, Prop::Tree, Prop::Pine, Prop::Bush, Prop::Hay, Prop::Sheep],
    };
    let is_clear = |along: &f32| {
        let is_captioned = !border.works.is_empty() && (along - LENGTH / 2.0).abs() < 62.0;
        !is_captioned && GATES.iter().all(|gate| (along - gate).abs() > 15.0)
    };
    let near = if border.work("moat").is_some() { 27.0 } else { 23.0 };
    let mut spots: Vec<(Point, i32)> = Vec::new();
    for (along, salt) in shares(24).map(|share| 8.0 + share * (LENGTH - 16.0)).filter(is_clear).zip(side as i32 * 40..)
    {
        let at = Side(side).at(point(along + 4.0 * tremor(salt, 1), near + (31.0 - near) * 0.6 * tremor(salt, seed)));
        // Trees stand in clumps.
        spots.extend((tremor(salt / 3, seed) > -0.25).then_some((at + point(0.0, 6.0), salt)));
        if tremor(salt / 3, seed) <= -0.25
            && salt % 3 == 1
            && near < 25.0
            && matches!(ground, Ground::Town | Ground::Village)
        {
            sketch.put(&patch(Patch::Field, 22.0, 14.0), at + point(0.0, 7.0), 1.0);
        }
    }
    spots.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
    for (at, salt) in spots {
        sketch.put(prop(native(*pick(things, seed, salt), ground)), at, 0.82 + 0.14 * tremor(salt, 5));
    }
}

/// Paler than any building, so that it is plainly free.
pub fn draw_free_lot(sketch: &mut Sketch, ground: Ground, lot: Rect, seed: i32) {
    let is_grass = matches!(ground, Ground::Town | Ground::Village);
    let colour = if is_grass { MEADOW.paler(0.25) } else { yard(ground).paler(0.35) };
    sketch.outlined(lot.rounded(1.5), colour, pen(if is_grass { MOSS } else { EARTH }, 0.5).dashed(1.2, 1.8));
    match ground {
        _ if is_grass => {
            let tuft = Path::parse("M-1.6-1.8l.8 1.8M0-2.6v2.6M1.6-1.8l-.8 1.8");
            let tufts = strewn(lot.grown(-10.0), 4, seed).map(|at| tuft.placed(at + point(0.0, 5.0), 1.0));
            sketch.stroke(tufts.collect(), pen(MOSS, 0.4));
        }
        Ground::Barge | Ground::Treetop => {
            let [a, b, c, d] = lot.corners();
            sketch.stroke(ruled([a, d], [b, c], 6.0), pen(WOOD.paler(0.55), 0.3));
        }
        _ => sketch.stroke(dashes(strewn(lot.grown(-8.0), 7, seed), 2.5), pen(ROCK, 0.4)),
    }
    let mut growth = Sketch::default();
    for part in pick(drawings("free-lot"), seed, 0) {
        if let (Form::Prop(it), Some([right, back, _])) = (part.form, part.at) {
            growth.put(prop(native(it, ground)), point(right * tremor(seed, 1).signum(), -back), part.scale);
        }
    }
    growth.tint(colour, 0.42);
    sketch.put(&growth, point(lot.centre().x, lot.bottom() - 8.0), 1.0);
}

fn gangways(sketch: &mut Sketch, width: f32, colour: Colour) {
    let deck = rect(-STREET / 2.0 - 1.0, -width / 2.0, STREET + 2.0, width);
    let [a, b, c, d] = deck.corners();
    let laid = |path: Path| crossings().map(|(at, way)| path.mapped(|p| at + way * p.x + way.across() * p.y)).collect();
    sketch.inked(laid(deck.path()), colour);
    sketch.stroke(laid(ruled([a, b], [d, c], 2.0)), pen(colour.shaded(0.4), 0.3));
}

fn barges(sketch: &mut Sketch) {
    let hull = |it: Rect, drop: f32| {
        let [a, b, c, d] = it.grown(1.5).corners().map(|corner| corner + point(0.0, drop));
        let (bow, stern) = (b.toward(c, 0.5) + point(9.0, 0.0), a.toward(d, 0.5) - point(9.0, 0.0));
        Path::smooth_loop(&[a, a, b, b, bow, c, c, d, d, stern])
    };
    for block in blocks() {
        for y in [block.y, block.bottom() - 61.0] {
            let deck = Rect { y, height: 61.0, ..block };
            sketch.inked(hull(deck, 3.5), WOOD.shaded(0.3));
            sketch.inked(hull(deck, 0.0), WOOD.paler(0.15));
        }
    }
    gangways(sketch, 6.0, wash(Paint::Planks));
}

fn causeways(sketch: &mut Sketch) {
    let (stone, shore) = (wash(Paint::Stone), Side(2).at(point(GATES[0], 0.0)));
    let road = rect(shore.x - 5.5, shore.y - 12.0, 11.0, COUNTRY + 14.0);
    sketch.inked(Rect { width: road.width + 2.0, ..road }.path(), stone.shaded(0.3));
    sketch.inked(road.path(), stone.paler(0.4));
    sketch.inked(Rect::around(shore - point(0.0, 12.0), STREET + 2.0, 10.0).path(), stone.paler(0.4));
    sketch.inked(each_block(|it| Rect { height: it.height + 5.5, ..it }.grown(2.0).path()), stone.shaded(0.15));
    let arch = Path::parse("M-3.2 0q0-4 3.2-4t3.2 4z");
    let arches = |it: Rect| {
        shares(11)
            .map(|share| arch.placed(point(it.x + 4.0 + share * (it.width - 8.0), it.bottom() + 7.5), 1.0))
            .collect()
    };
    sketch.fill(each_block(arches), BLUE.shaded(0.3));
    sketch.inked(each_block(|it| it.grown(2.0).path()), stone.paler(0.4));
    gangways(sketch, 10.0, stone.paler(0.4));
}

fn cavern(sketch: &mut Sketch) {
    sketch.fill(VIEW.path(), ROCK.shaded(0.4));
    let hatch = |((at, out), i): ((Point, Point), i32)| {
        Path::line([at, at + out * 16.0 + out.across() * (6.0 * tremor(i / 3, 1))])
    };
    sketch.stroke(around(TOWN.grown(20.0), 70).zip(0..).map(hatch).collect(), pen(LINE, 0.35));
    sketch.inked(jagged(TOWN.grown(24.0), 24, 6.0), ROCK.shaded(0.12));
    sketch.inked(jagged(TOWN.grown(11.0), 20, 5.0), ROCK.paler(0.3));
    sketch.outlined(each_block(|it| jagged(it.grown(2.8), 10, 1.8)), ROCK.paler(0.6), pen(SEPIA, 0.6));
    let fang = |(share, i): (f32, i32)| {
        let top = point(VIEW.x + share * VIEW.width, VIEW.y);
        Path::polygon([top - point(4.0, 0.0), top + point(4.0, 0.0), top + point(0.0, 13.0 + 8.0 * tremor(i, 2))])
    };
    sketch.inked(shares(44).zip(0..).map(fang).collect(), ROCK.paler(0.15));
}

fn cliff(sketch: &mut Sketch) {
    sketch.fill(VIEW.path(), SANDSTONE);
    let stratum = |(down, salt): (f32, i32)| {
        let at = |(share, i): (f32, i32)| {
            point(VIEW.x + share * VIEW.width, VIEW.y + down * VIEW.height + 4.0 * tremor(i, salt))
        };
        Path::line(shares(22).zip(0..).map(at))
    };
    sketch.stroke(shares(13).zip(40..).map(stratum).collect(), pen(SANDSTONE.shaded(0.12), 7.0));
    sketch.stroke(shares(26).zip(0..).map(stratum).collect(), pen(SANDSTONE.shaded(0.45), 0.4));
    for row in [0, 2, 4] {
        let ledge = Lots { column: 0, row, columns: 6, rows: 2 }.area();
        let ledge = rect(ledge.x - 7.0, ledge.y - 1.0, ledge.width + 14.0, ledge.height + 3.0);
        let drop = if row == 4 { 26.0 } else { 11.0 };
        sketch.inked(jagged(Rect { y: ledge.y + drop, ..ledge }, 26, 2.0), SANDSTONE.shaded(0.28));
        let fissure = |(share, i): (f32, i32)| {
            let top = point(ledge.x + share * ledge.width, ledge.bottom());
            Path::line([top, top + point(tremor(i, 7), drop * (0.6 + 0.35 * tremor(i, 4)))])
        };
        sketch.line(shares(110).zip(0..).map(fissure).collect(), 0.35);
        sketch.inked(jagged(ledge, 26, 1.0), ROAD);
    }
    let ladder = Path::parse("M-2.5-8v17M2.5-8v17M-2.5-5h5M-2.5-2h5M-2.5 1h5M-2.5 4h5M-2.5 7h5");
    let ladders: Path = crossings().filter(|(_, way)| way.y > 0.0).map(|(at, _)| ladder.placed(at, 1.0)).collect();
    sketch.line(ladders.clone(), 1.6);
    sketch.stroke(ladders, pen(wash(Paint::Thatch), 0.8));
}

fn canopy(sketch: &mut Sketch) {
    sketch.fill(VIEW.path(), MOSS.shaded(0.2));
    let crown = |at: Point, radius: f32| {
        let lobe = |(share, i): (f32, i32)| {
            at + Point::bearing(share) * radius * if i % 2 == 0 { 0.8 } else { 1.15 + 0.1 * tremor(i, at.x as i32) }
        };
        let points = shares(14).zip(0..14).map(lobe).zip(0..).flat_map(|(at, i)| vec![at; 2 - i % 2]);
        Path::smooth_loop(&points.collect::<Vec<_>>())
    };
    for (out, count, colour) in [(32.0, 13, MOSS), (13.0, 14, wash(Paint::Leaf))] {
        for ((at, _), i) in around(TOWN.grown(out), count).zip(0..) {
            sketch.inked(
                crown(at + point(tremor(i, 1), tremor(i, 2)) * 4.0, 19.0),
                colour.paler(0.15 + 0.15 * tremor(i, 3)),
            );
        }
    }
    sketch.outlined(each_block(|it| lobed(it.grown(2.0), 8, 3.2)), wash(Paint::Leaf), pen(LINE, 0.4));
    let trunk = Path::parse("M-22 0q14 2 14 16h16q0-14 14-16z");
    sketch.inked(each_block(|it| trunk.placed(point(it.x + 34.0, it.bottom() + 2.0), 1.0)), WOOD.shaded(0.2));
    sketch.inked(each_block(|it| Rect { y: it.y + 2.0, ..it }.grown(1.5).rounded(3.0)), WOOD.shaded(0.3));
    sketch.inked(each_block(|it| it.grown(1.5).rounded(3.0)), WOOD.paler(0.2));
    gangways(sketch, 6.0, wash(Paint::Planks));
}

fn seabed(sketch: &mut Sketch, seed: i32) {
    sketch.fill(VIEW.path(), DEEP);
    sketch.fill(lobed(TOWN.grown(8.0), 7, 6.0), wash(Paint::Water));
    sketch.outlined(each_block(|it| lobed(it.grown(2.0), 5, 2.0)), yard(Ground::Underwater).paler(0.3), pen(BLUE, 0.5));
    let bubbles = around(TOWN.grown(20.0), 3).chain(crossings()).zip(0..).flat_map(|((at, _), i)| {
        shares(2).map(move |up| {
            Path::circle(at + point(2.5 * tremor(i + (up * 2.0) as i32, seed), 6.0 - 11.0 * up), 0.8 + up)
        })
    });
    sketch.outlined(bubbles.collect(), DEEP.paler(0.8), pen(BLUE, 0.3));
}
