//! Finds room for every name: each goes on a plaque, as near its place as it can without covering anything.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::{Hex, Realm, Sheet, places};
use crate::draw::ink::{BLUE, FADED, HAIRLINE, INK, LINEN, SEPIA, VIOLET, pen};
use crate::draw::path::{Rect, point};
use crate::draw::scene::{Label, Path, Point, Scene};
use crate::draw::text::label;

/// How far from its place a name may stand, in tenths of a hex's radius.
const FURTHEST: i32 = 45;

/// Rectangles, by the squares of a grid that they touch.
struct Occupied {
    square: f32,
    by_square: HashMap<(i32, i32), Vec<Rect>>,
}

impl Occupied {
    fn new(square: f32) -> Self {
        Self { square, by_square: HashMap::default() }
    }

    fn squares(&self, area: Rect) -> impl Iterator<Item = (i32, i32)> + use<> {
        let [left, top, right, bottom] =
            [area.x, area.y, area.right(), area.bottom()].map(|at| (at / self.square) as i32);
        (left..=right).flat_map(move |column| (top..=bottom).map(move |row| (column, row)))
    }

    fn add(&mut self, area: Rect) {
        self.squares(area).for_each(|square| self.by_square.entry(square).or_default().push(area));
    }

    fn touches(&self, area: Rect) -> bool {
        self.squares(area).filter_map(|square| self.by_square.get(&square)).flatten().any(|other| other.overlaps(area))
    }
}

pub struct Namer<'a> {
    sheet: &'a Sheet<'a, 'a>,
    taken: Occupied,
    /// Rivers and roads, which may pass under a plaque.
    ways: Occupied,
}

impl<'a> Namer<'a> {
    pub fn new(sheet: &'a Sheet<'a, 'a>, hexes: &[&Hex]) -> Self {
        let (mut taken, mut ways) =
            (Occupied::new(2.0 * sheet.layout.radius), Occupied::new(2.0 * sheet.layout.radius));
        hexes.iter().flat_map(|hex| places::taken(sheet, hex)).for_each(|area| taken.add(area));
        sheet.compass().into_iter().for_each(|at| taken.add(Rect::around(at, 36.0, 50.0)));
        // Only the name of a course minds them.
        for network in sheet.networks.iter().filter(|_| sheet.map.courses.iter().any(|course| course.name.is_some())) {
            let points = hexes.iter().flat_map(|hex| network.course(sheet, hex).samples());
            points.for_each(|at| ways.add(Rect::around(at, 3.0, 3.0)));
        }
        Self { sheet, taken, ways }
    }

    /// The towns first, and then the hexes that have names of their own.
    pub fn name_places(&mut self, scene: &mut Scene, hexes: &[&Hex]) {
        let (sheet, radius) = (self.sheet, self.sheet.layout.radius);
        for (hex, town) in hexes.iter().filter_map(|hex| Some((hex, hex.town.as_ref()?))) {
            let (sign, size) = (places::town_sign(sheet, hex), (radius * 0.31).min(11.0));
            let name = label(&town.name, sign.0 + point(0.0, sign.1 + 0.2 + size * 0.52), size).emboldened();
            self.write(scene, name.coloured(if town.hidden { VIOLET } else { INK }), Some(sign.0), false);
        }
        for (hex, name) in hexes.iter().filter_map(|hex| Some((hex, hex.name?))) {
            let name = label(name, sheet.centre(hex.cell), (radius * 0.28).min(8.5)).slanted();
            self.write(
                scene,
                name.coloured(if hex.hidden { VIOLET } else { INK }),
                Some(sheet.centre(hex.cell)),
                false,
            );
        }
    }

    /// Each realm, river and road, near the middle of what is shown of it.
    pub fn name_regions(&mut self, scene: &mut Scene, hexes: &[&Hex]) {
        let (sheet, radius) = (self.sheet, self.sheet.layout.radius);
        let mut realms = BTreeMap::<&Realm, Vec<&Hex>>::new();
        for (hex, realm) in hexes.iter().filter_map(|hex| Some((hex, hex.realm.as_ref()?))) {
            realms.entry(realm).or_default().push(hex);
        }
        for (realm, held) in realms {
            let name = label(realm.name.to_uppercase(), self.middle(&held), (radius * 0.26).min(9.0));
            self.write(scene, name.emboldened().coloured(realm.colour()), None, false);
        }
        for (course, name) in sheet.map.courses.iter().filter_map(|course| Some((course, course.name.as_ref()?))) {
            let along = course.cells.iter().filter_map(|cell| sheet.hexes.get(cell).copied());
            let along: Vec<&Hex> = along.filter(|hex| !hex.is_beyond && hex.carries(course.is_river)).collect();
            if !along.is_empty() {
                let name = label(name, self.middle(&along), (radius * 0.28).min(8.5)).slanted();
                self.write(scene, name.coloured(if course.is_river { BLUE } else { SEPIA }), None, true);
            }
        }
    }

    /// The centre of the hex that lies nearest the middle of them all, and if possible has no name in it.
    fn middle(&self, hexes: &[&Hex]) -> Point {
        let centres = hexes.iter().map(|hex| self.sheet.centre(hex.cell));
        let mean = centres.fold(Point::default(), |sum, centre| sum + centre) * (1.0 / hexes.len() as f32);
        let rank = |hex: &&&Hex| {
            let away = self.sheet.centre(hex.cell) - mean;
            (hex.town.is_some() || hex.name.is_some(), away.length() as i32)
        };
        hexes.iter().min_by_key(rank).map_or(mean, |hex| self.sheet.centre(hex.cell))
    }

    /// `name.at` is where its middle should be. If it must stand far from there, a line leads to `owner`.
    fn write(&mut self, scene: &mut Scene, name: Label, owner: Option<Point>, avoids_ways: bool) {
        let (wanted, radius) = (name.at, self.sheet.layout.radius);
        let forms = forms(&name, radius);
        let inside = self.sheet.layout.frame.grown(-1.0);
        let mut best: Option<(f32, &Vec<Label>, Rect, Rect)> = None;
        // Ring by ring, until nothing further out can cost less.
        for ring in 0..=FURTHEST {
            if best.is_some_and(|(cost, ..)| cost <= ring as f32) {
                break;
            }
            let steps = (-ring..=ring).flat_map(|along| [(along, ring), (along, -ring), (ring, along), (-ring, along)]);
            for (step, (penalty, lines, block)) in steps.flat_map(|step| forms.iter().map(move |form| (step, form))) {
                let step = point(step.0 as f32, step.1 as f32);
                let spot = Rect::around(wanted + step * (radius / 10.0), block.width, block.height);
                let cost = step.length() + penalty;
                if best.is_none_or(|(least, ..)| cost < least)
                    && spot.corners().iter().all(|at| inside.holds(*at))
                    && !self.taken.touches(spot)
                {
                    let cost = cost + if avoids_ways && self.ways.touches(spot) { 7.0 } else { 0.0 };
                    best = best.filter(|(least, ..)| *least <= cost).or(Some((cost, lines, *block, spot)));
                }
            }
        }
        let Some((_, smallest, block)) = forms.last() else { return };
        let crowded = (0.0, smallest, *block, Rect::around(wanted, block.width, block.height));
        let (_, lines, block, spot) = best.unwrap_or(crowded);
        self.taken.add(spot.grown(0.4));
        if let Some(owner) = owner.filter(|owner| !spot.grown(0.6 * radius).holds(*owner)) {
            let end = point(owner.x.clamp(spot.x, spot.right()), owner.y.clamp(spot.y, spot.bottom()));
            let away = end - owner;
            let start = owner.toward(end, 0.28 * radius / away.length());
            scene.stroke(Path::line([start, end]), pen(FADED, 0.5));
        }
        scene.outlined(spot.rounded(1.2), LINEN.paler(0.5), pen(HAIRLINE, 0.25));
        lines
            .iter()
            .for_each(|line| scene.write(Label { at: line.at + (spot.centre() - block.centre()), ..line.clone() }));
    }
}

/// The ways to set a name whole, each with what it costs, in tenths of a radius of distance, and with its plaque.
fn forms(name: &Label, radius: f32) -> Vec<(f32, Vec<Label>, Rect)> {
    let form = |(penalty, share, room): (f32, f32, f32)| {
        let lines = Label { size: name.size * share, ..name.clone() }.wrapped(room * radius);
        let block = lines.iter().map(Label::bounds).reduce(Rect::union)?;
        let plaque =
            Rect::around(block.centre(), block.width + 0.5 * lines[0].size, block.height + 0.1 * lines[0].size);
        Some((penalty, lines, plaque))
    };
    let ways =
        [(0.0, 1.0, 3.2), (2.0, 1.0, 1.9), (3.0, 0.88, 3.2), (4.0, 0.88, 1.9), (9.0, 0.75, 2.2), (20.0, 0.6, 1.7)];
    ways.into_iter().filter_map(form).collect()
}
