//! What has a fixed place in a hex: its label at the top, its town in the middle, and its icons along the foot.

use std::collections::BTreeMap;

use super::{Hex, Sheet, Terrain};
use crate::draw::icons::Icon;
use crate::draw::ink::{CRIMSON, INK, SEPIA, WHITE, pen};
use crate::draw::path::{Rect, point};
use crate::draw::scene::{Label, Path, Point, Scene};
use crate::draw::text::label;

fn hex_label(sheet: &Sheet, hex: &Hex) -> Label {
    let radius = sheet.layout.radius;
    let size = (radius * 0.27).min(7.5);
    let at = sheet.centre(hex.cell) + point(0.0, -radius * 0.74 + size * 0.7);
    let text = label(hex.label, at, size).coloured(if hex.claimed { INK } else { SEPIA });
    // A label is never cut short, since the table of hexes goes by it.
    Label { size: size * (radius * 0.9 / text.width()).min(1.0), ..text }
}

/// The centre and the radius of the town's sign.
pub fn town_sign(sheet: &Sheet, hex: &Hex) -> (Point, f32) {
    let size = (sheet.layout.radius * 0.26).min(11.0);
    (sheet.centre(hex.cell) + point(0.0, sheet.layout.radius * 0.05 - size), size)
}

/// The size of each icon, and where each stands.
fn icon_row(sheet: &Sheet, hex: &Hex) -> (f32, Vec<Point>) {
    let (radius, count) = (sheet.layout.radius, hex.icons().count());
    let size = (radius * 0.38).min(13.0).min(radius * 1.15 / count as f32);
    let step = |i: usize| point((i as f32 - (count as f32 - 1.0) / 2.0) * size, radius * 0.8 - size * 0.5);
    (size, (0..count).map(|i| sheet.centre(hex.cell) + step(i)).collect())
}

/// What no name may cover.
pub fn taken(sheet: &Sheet, hex: &Hex) -> impl Iterator<Item = Rect> {
    let ((size, icons), (at, radius)) = (icon_row(sheet, hex), town_sign(sheet, hex));
    let town = hex.town.as_ref().map(|_| Rect::around(at, 2.0 * radius, 2.0 * radius));
    let icons = icons.into_iter().map(move |at| Rect::around(at, size, size));
    icons.chain(town).chain([hex_label(sheet, hex).bounds().grown(0.3)])
}

pub fn draw(scene: &mut Scene, sheet: &Sheet, hexes: &[&Hex]) {
    let mut alike: BTreeMap<_, (f32, Vec<Point>)> = BTreeMap::new();
    for hex in hexes {
        let (size, places) = icon_row(sheet, hex);
        for (icon, &at) in hex.icons().zip(&places) {
            alike.entry((icon, hex.look(), places.len())).or_insert((size, Vec::new())).1.push(at);
        }
    }
    for ((icon, look, _), (size, places)) in alike {
        let wash = Terrain::named(look).wash.paler(0.6);
        scene.stamp(Path::circle(Point::default(), size * 0.52), Some(wash), None, places.clone());
        scene.stamp(Icon::named(icon).at(Point::default(), size * 0.88), Some(SEPIA), None, places);
    }
    let mut towns: BTreeMap<_, (f32, Vec<Point>)> = BTreeMap::new();
    for (hex, town) in hexes.iter().filter_map(|hex| Some((hex, hex.town.as_ref()?))) {
        let (at, radius) = town_sign(sheet, hex);
        towns.entry((town.capital, town.manor)).or_insert((radius, Vec::new())).1.push(at);
    }
    for ((capital, manor), (radius, places)) in towns {
        draw_towns(scene, places, radius, capital, manor);
    }
    for hex in hexes {
        let text = hex_label(sheet, hex);
        scene.write(if sheet.is_underlaid(hex.cell) { text.coloured(INK).haloed(WHITE) } else { text });
    }
}

pub fn draw_towns(scene: &mut Scene, places: Vec<Point>, radius: f32, capital: bool, manor: bool) {
    let (ink, icon) = match (capital, manor) {
        (true, _) => (CRIMSON, "castle"),
        (_, true) => (SEPIA, "manor-house"),
        _ => (INK, "town"),
    };
    let line = pen(ink, (radius * 0.09).max(0.6));
    scene.stamp(Path::circle(Point::default(), radius), Some(WHITE), Some(line), places.clone());
    scene.stamp(Icon::named(icon).at(point(0.0, -radius * 0.06), radius * 1.35), Some(ink), None, places);
}
