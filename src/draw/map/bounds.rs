//! The borders of the kingdom and of foreign realms.

use std::collections::BTreeMap;

use super::{Hex, Realm, Sheet};
use crate::draw::ink::{BLUE, CRIMSON, GOLD, GREEN, INK, VIOLET, pen};
use crate::draw::scene::{Colour, Path, Scene};

/// How far inside its hexes a foreign border runs, as a share of their radius, so that it hides no other.
const INSET: f32 = 0.085;

impl Realm {
    pub(super) fn colour(&self) -> Colour {
        let colours = [BLUE, GOLD, GREEN, INK, Colour(0x1f, 0x72, 0x70), Colour(0xb0, 0x55, 0x1c)];
        if self.hidden { VIOLET } else { colours[self.number % colours.len()] }
    }

    /// The dashes tell realms apart in grey.
    pub(super) fn draw_border(&self, scene: &mut Scene, line: Path, weight: f32) {
        let (dash, gap) = [(5.0, 2.0), (1.3, 1.7), (9.0, 2.5), (2.8, 2.8)][self.number % 4];
        scene.cased(
            line,
            pen(self.colour().paler(0.7), 4.2 * weight),
            pen(self.colour(), 1.4 * weight).dashed(dash * weight, gap * weight),
        );
    }
}

/// For each side of a hex, whether the land beyond it has another master.
pub fn frontier(sheet: &Sheet, hex: &Hex) -> [bool; 6] {
    let is_alike = |other: &&Hex| other.claimed == hex.claimed && other.realm == hex.realm;
    let is_held = hex.claimed || hex.realm.is_some();
    sheet.map.stagger.neighbours(hex.cell).map(|cell| is_held && !sheet.hexes.get(&cell).is_some_and(is_alike))
}

pub fn draw(scene: &mut Scene, sheet: &Sheet, hexes: &[&Hex]) {
    let (mut foreign, mut own) = (BTreeMap::<&Realm, Path>::new(), Path::default());
    for hex in hexes {
        match &hex.realm {
            Some(realm) => foreign.entry(realm).or_default().append(border(sheet, hex, INSET)),
            None => own.append(border(sheet, hex, 0.0)),
        }
    }
    foreign.into_iter().for_each(|(realm, line)| realm.draw_border(scene, line, sheet.weight()));
    draw_border(scene, own, sheet.weight());
    let outlines = |scale, wanted: fn(&Hex) -> bool| -> Path {
        hexes.iter().filter(|hex| wanted(hex)).map(|hex| sheet.outline(hex.cell, scale)).collect()
    };
    draw_new_claims(scene, outlines(0.92, |hex| hex.newly_claimed), sheet.weight());
    scene.stroke(outlines(0.94, |hex| hex.hidden), pen(VIOLET, 0.9).dashed(3.0, 1.5));
}

fn border(sheet: &Sheet, hex: &Hex, inset: f32) -> Path {
    let (corners, open) = (sheet.map.stagger.corners(), frontier(sheet, hex));
    // Where the border goes on in the next hex, the two meet on the side that they share.
    let end = |corner: usize, side: usize, far: usize| {
        let inward = if open[side % 6] { Default::default() } else { corners[far % 6] };
        sheet.centre(hex.cell) + corners[corner % 6].toward(inward, inset) * sheet.layout.radius
    };
    let line = |side: usize| Path::line([end(side, side + 5, side + 5), end(side + 1, side + 1, side + 2)]);
    (0..6).filter(|&side| open[side]).map(line).collect()
}

pub fn draw_border(scene: &mut Scene, line: Path, weight: f32) {
    scene.cased(line, pen(CRIMSON.paler(0.72), 4.2 * weight), pen(CRIMSON, 1.5 * weight));
}

pub fn draw_new_claims(scene: &mut Scene, outlines: Path, weight: f32) {
    scene.stroke(outlines, pen(CRIMSON, 2.8 * weight).dashed(0.7, 1.5));
}
