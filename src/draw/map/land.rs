//! The hexes themselves, and their terrain.

use std::collections::{BTreeMap, BTreeSet};

use super::{Cell, Hex, Sheet, Terrain};
use crate::draw::ink::{FADED, HAIRLINE, SEPIA, pen};
use crate::draw::path::{Rect, point, tremor};
use crate::draw::scene::{Path, Point, Scene};

fn outline(sheet: &Sheet) -> Path {
    Path::polygon(sheet.map.stagger.corners().map(|corner| corner * sheet.layout.radius))
}

/// The empty hexes around those that are shown, as far as the frame has room.
pub fn draw_surroundings(scene: &mut Scene, sheet: &Sheet, hexes: &[&Hex]) {
    let around = hexes.iter().flat_map(|hex| sheet.map.stagger.neighbours(hex.cell));
    let beyond: BTreeSet<Cell> = around.filter(|cell| !sheet.hexes.contains_key(cell)).collect();
    let inside: Rect = sheet.layout.frame.grown(-1.0 - sheet.layout.radius);
    let centres = beyond.into_iter().map(|cell| sheet.centre(cell)).filter(|centre| inside.holds(*centre));
    if !sheet.map.underlay.as_ref().is_some_and(|underlay| underlay.is_whole) {
        scene.stamp(outline(sheet), None, Some(pen(HAIRLINE.paler(0.45), 0.4)), centres.collect());
    }
}

pub fn draw(scene: &mut Scene, sheet: &Sheet, hexes: &[&Hex]) {
    let (underlaid, plain): (Vec<&Hex>, Vec<&Hex>) = hexes.iter().partition(|hex| sheet.is_underlaid(hex.cell));
    let centres = |hexes: &[&Hex]| hexes.iter().map(|hex| sheet.centre(hex.cell)).collect();
    scene.stamp(outline(sheet), None, Some(pen(SEPIA, 0.35)), centres(&underlaid));

    let mut kinds: BTreeMap<(bool, &str), Vec<&Hex>> = BTreeMap::new();
    for hex in plain {
        kinds.entry((hex.claimed, hex.look())).or_default().push(hex);
    }
    for ((claimed, name), hexes) in kinds {
        let terrain = Terrain::named(name);
        let faint = !claimed && !terrain.is_water();
        let wash = terrain.wash.paler(if faint { 0.6 } else { 0.12 });
        let edge = pen(if claimed { FADED.paler(0.25) } else { HAIRLINE }, 0.4);
        scene.stamp(outline(sheet), Some(wash), Some(edge), centres(&hexes));
        let places: Vec<Point> = hexes.iter().flat_map(|hex| sign_places(sheet, hex)).collect();
        terrain.draw_signs(scene, &places, (sheet.layout.radius / 22.0).min(1.3), faint);
    }
}

/// Where a hex's terrain signs go: clear of its label, its town and its icons.
fn sign_places(sheet: &Sheet, hex: &Hex) -> Vec<Point> {
    let has_icons = hex.icons().next().is_some();
    let (roomy, open) = (sheet.layout.radius > 28.0, hex.town.is_none() && hex.name.is_none());
    let places = [
        (true, -0.52, -0.24),
        (true, 0.52, -0.22),
        (open && roomy, 0.0, -0.28),
        (open && !roomy, 0.0, if has_icons { 0.0 } else { 0.3 }),
        (roomy && open, -0.3, 0.16),
        (roomy && open, 0.32, 0.18),
        (roomy && !has_icons, 0.0, 0.62),
    ];
    let reach = if sheet.layout.is_minute() { 0.0 } else { 0.045 };
    let shake = |i: i32| point(tremor(hex.cell.0 ^ i, hex.cell.1), tremor(hex.cell.1 ^ i, hex.cell.0)) * reach;
    let wanted = places.into_iter().zip(0..).filter(|((wanted, ..), _)| *wanted);
    wanted.map(|((_, x, y), i)| sheet.centre(hex.cell) + (point(x, y) + shake(i << 8)) * sheet.layout.radius).collect()
}
