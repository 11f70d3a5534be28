//! The streets and blocks under the buildings, in the look of each kind of settlement.

use super::{BLOCK, Ground, Lots, STREET, TOWN};
use crate::draw::ink::{BLUE, FADED, GREEN, HAIRLINE, LEAF, LINEN, SEPIA, STONE, STRAW, WATER, WHITE, pen};
use crate::draw::path::{Rect, point, rect, tremor};
use crate::draw::scene::{Colour, Path, Point, Scene};

pub fn draw(scene: &mut Scene, ground: Ground) {
    match ground {
        Ground::Town => {
            scene.outlined(TOWN.path(), LINEN, pen(FADED, 0.5));
            scene.outlined(each_block(|block| block.grown(2.0).rounded(1.5)), WHITE, pen(FADED, 0.5));
        }
        Ground::Village => {
            scene.outlined(each_block(|block| lobed(block.grown(2.2), 26, 1.3)), LEAF.paler(0.55), pen(GREEN, 0.5));
        }
        Ground::Barge => {
            scene.fill(TOWN.path(), WATER);
            draw_crossings(scene, 6.0, STRAW, true);
            scene.outlined(each_block(|block| block.grown(3.0).rounded(5.0)), STRAW.paler(0.5), pen(SEPIA, 0.9));
            let plank = |block: Rect, i: u8| {
                let y = block.y + f32::from(i) * BLOCK / 16.0;
                Path::line([point(block.x - 2.0, y), point(block.right() + 2.0, y)])
            };
            scene.stroke(each_block(|block| (2..16).map(|i| plank(block, i)).collect()), pen(HAIRLINE.paler(0.4), 0.3));
        }
        Ground::Causeway => {
            scene.fill(TOWN.path(), WATER);
            scene.stroke(each_block(|block| block.grown(4.6).rounded(3.0)), pen(BLUE, 0.3));
            draw_crossings(scene, 10.0, STONE, false);
            scene.outlined(each_block(|block| block.grown(2.5).path()), WHITE, pen(SEPIA, 0.8));
            let piles = |block: Rect| around(block.grown(2.5), 8).map(|(at, _)| Path::circle(at, 1.2)).collect();
            scene.fill(each_block(piles), SEPIA);
        }
        Ground::Cavern => draw_cavern(scene),
        Ground::Cliff => draw_terraces(scene),
        Ground::Treetop => {
            scene.outlined(lobed(TOWN.grown(9.0), 18, 8.0), LEAF.paler(0.5), pen(GREEN, 0.5));
            scene.outlined(each_block(|block| lobed(block.grown(2.5), 9, 3.0)), LEAF, pen(GREEN, 0.7));
            draw_crossings(scene, 6.0, STRAW, true);
            scene.outlined(each_block(|block| block.grown(1.0).rounded(3.0)), WHITE, pen(SEPIA, 0.5));
        }
        Ground::Underwater => {
            scene.fill(TOWN.path(), WATER);
            scene.outlined(each_block(|block| lobed(block.grown(2.5), 5, 2.0)), WATER.paler(0.7), pen(BLUE, 0.6));
            let bubbles = crossings().zip(0..).flat_map(|((at, across), i)| {
                (0..7).map(move |j| {
                    let drift = across.across() * (50.0 * tremor(i, j)) + across * tremor(j, i);
                    Path::circle(at + drift, 1.3 + 0.7 * tremor(i + j, 9))
                })
            });
            scene.outlined(bubbles.collect(), WHITE, pen(BLUE, 0.35));
        }
    }
}

pub(super) fn blocks() -> impl Iterator<Item = Rect> {
    (0..9).map(|i| Lots { column: i % 3 * 2, row: i / 3 * 2, columns: 2, rows: 2 }.area())
}

pub(super) fn each_block(outline: impl Fn(Rect) -> Path) -> Path {
    blocks().map(outline).collect()
}

/// The middle of the street between each two blocks, and the direction across it.
pub(super) fn crossings() -> impl Iterator<Item = (Point, Point)> {
    let onward = |block: Rect| {
        [point(1.0, 0.0), point(0.0, 1.0)].map(|way| (block.centre() + way * ((BLOCK + STREET) / 2.0), way))
    };
    blocks().flat_map(onward).filter(|(at, _)| at.x.max(at.y) < TOWN.right() - STREET)
}

fn draw_crossings(scene: &mut Scene, width: f32, colour: Colour, planked: bool) {
    let mut deck = rect(-STREET / 2.0, -width / 2.0, STREET, width).path();
    if planked {
        let plank =
            |i: i8| Path::line([point(2.0 * f32::from(i), -width / 2.0), point(2.0 * f32::from(i), width / 2.0)]);
        deck.append((-2..=2).map(plank).collect());
    }
    let decks = crossings().map(|(at, way)| deck.mapped(|p| at + way * p.x + way.across() * p.y));
    scene.outlined(decks.collect(), colour, pen(SEPIA, 0.5));
}

/// Evenly spaced points round a rectangle, each with the direction outward.
pub(super) fn around(area: Rect, per_side: u8) -> impl Iterator<Item = (Point, Point)> {
    let corners = area.corners();
    let outward = [point(0.0, -1.0), point(1.0, 0.0), point(0.0, 1.0), point(-1.0, 0.0)];
    (0..4).flat_map(move |side| {
        let step = move |i| corners[side].toward(corners[(side + 1) % 4], f32::from(i) / f32::from(per_side));
        (0..per_side).map(move |i| (step(i), outward[side]))
    })
}

/// An outline that billows like a hedge or the crown of a tree.
pub(super) fn lobed(area: Rect, per_side: u8, depth: f32) -> Path {
    let points = around(area, 2 * per_side).zip(0..).flat_map(|((at, outward), i)| match i % 2 {
        // A doubled point makes a cusp.
        0 => vec![at, at],
        _ => vec![at + outward * (depth * (1.4 + 0.5 * tremor(i, area.x as i32 + area.y as i32)))],
    });
    Path::smooth_loop(&points.collect::<Vec<_>>())
}

pub(super) fn jagged(area: Rect, per_side: u8, depth: f32) -> Path {
    let salt = area.x as i32 + 3 * area.y as i32;
    Path::polygon(around(area, per_side).zip(0..).map(|((at, outward), i)| at + outward * (depth * tremor(i, salt))))
}

fn draw_cavern(scene: &mut Scene) {
    scene.outlined(jagged(TOWN.grown(13.0), 34, 4.0), STONE, pen(SEPIA, 0.7));
    let hatches = around(TOWN.grown(-2.0), 80).zip(0..).map(|((at, outward), i)| {
        Path::line([at, at + outward * (7.0 + 3.0 * tremor(i, 0)) + outward.across() * (3.0 * tremor(i / 3, 1))])
    });
    scene.stroke(hatches.collect(), pen(FADED, 0.4));
    scene.outlined(each_block(|block| jagged(block.grown(3.2), 14, 1.8)), WHITE, pen(SEPIA, 0.9));
}

fn draw_terraces(scene: &mut Scene) {
    scene.fill(jagged(TOWN.grown(10.0), 20, 4.0), STRAW.paler(0.4));
    let ledges: Vec<Rect> =
        (0..3).map(|i| Lots { column: 0, row: 2 * i, columns: 6, rows: 2 }.area().grown(2.0)).collect();
    let hachures = ledges.iter().flat_map(|ledge| {
        (0..=135_u8).map(|i| {
            let top = point(ledge.x + ledge.width * f32::from(i) / 135.0, ledge.bottom());
            Path::line([top, top + point(0.0, if i % 2 == 0 { 7.0 } else { 3.5 } + tremor(i.into(), 4))])
        })
    });
    scene.stroke(hachures.collect(), pen(SEPIA, 0.45));
    scene.outlined(ledges.iter().map(|ledge| ledge.path()).collect(), WHITE, pen(SEPIA, 0.8));
    let ladder = Path::parse("M-3-7v14h6v-14zM-3-3.5h6M-3 0h6M-3 3.5h6");
    let ladders = crossings().filter(|(_, way)| way.y > 0.0).map(|(at, _)| ladder.placed(at, 1.0));
    scene.outlined(ladders.collect(), WHITE, pen(SEPIA, 0.7));
}
