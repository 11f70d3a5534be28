//! Roads and rivers, joined from hex to hex.
//!
//! Where a campaign gives no course, it is inferred from which hexes have one.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use super::{Cell, Hex, Map, Sheet, Stagger};
use crate::draw::ink::{BLUE, SEPIA, WATER, WHITE, pen};
use crate::draw::path::{point, tremor};
use crate::draw::scene::{Path, Point, Scene, Stroke};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Way {
    River,
    Canal,
    Road,
    Highway,
}

impl Way {
    pub fn of_icon(icon: &str) -> Option<Self> {
        match icon {
            "river" => Some(Self::River),
            "canal" => Some(Self::Canal),
            "road" => Some(Self::Road),
            "highway" => Some(Self::Highway),
            _ => None,
        }
    }

    pub fn is_wet(self) -> bool {
        matches!(self, Self::River | Self::Canal)
    }

    /// `weight` is 1 on a map of large hexes.
    pub fn paint(self, scene: &mut Scene, course: Path, weight: f32) {
        let (under, over) = self.pens(weight);
        scene.cased(course, under, over);
    }

    fn pens(self, weight: f32) -> (Stroke, Stroke) {
        match self {
            Self::River => (pen(BLUE, 2.8 * weight + 0.8), pen(WATER, 2.8 * weight)),
            Self::Canal => (pen(BLUE, 2.0 * weight + 1.6).dashed(0.7, 1.2), pen(BLUE.paler(0.4), 2.0 * weight)),
            Self::Road => (pen(WHITE, 2.6 * weight), pen(SEPIA, 1.3 * weight).dashed(4.5 * weight, 2.0 * weight)),
            Self::Highway => (pen(WHITE, 3.4 * weight), pen(SEPIA, 2.0 * weight)),
        }
    }
}

/// All the rivers and canals, or all the roads and highways.
pub struct Network {
    is_wet: bool,
    /// For each hex that has one, those that it leads to.
    links: HashMap<Cell, Vec<Cell>>,
}

impl Network {
    pub fn new(map: &Map, hexes: &HashMap<Cell, &Hex>, is_wet: bool) -> Self {
        let carriers = map.hexes.iter().filter(|hex| hex.carries(is_wet));
        let mut links: HashMap<Cell, Vec<Cell>> = carriers.map(|hex| (hex.cell, Vec::new())).collect();
        // A river's end runs into open water beside it, and a road's end to a town.
        let is_goal = |hex: &Hex| if is_wet { hex.terrain.is_some_and(|it| it.is_water) } else { hex.town.is_some() };
        let courses = map.courses.iter().filter(|course| course.is_river == is_wet);
        let given: BTreeSet<Cell> = courses.clone().flat_map(|course| course.cells.iter().copied()).collect();
        let stretches = courses.flat_map(|course| course.cells.windows(2));
        for (from, to) in stretches.flat_map(|ends| [(ends[0], ends[1]), (ends[1], ends[0])]) {
            let goes_on = hexes.get(&to).is_none_or(|hex| hex.carries(is_wet) || is_goal(hex));
            if let Some(others) = links.get_mut(&from).filter(|others| goes_on && !others.contains(&to)) {
                others.extend(map.stagger.neighbours(from).contains(&to).then_some(to));
            }
        }
        join(map.stagger, &mut links, &given);
        for (cell, others) in links.iter_mut().filter(|(cell, others)| others.len() < 2 && !given.contains(cell)) {
            let mut beside = map.stagger.neighbours(*cell).into_iter().filter_map(|other| hexes.get(&other));
            others.extend(beside.find(|hex| !hex.carries(is_wet) && is_goal(hex)).map(|hex| hex.cell));
        }
        // The GM's own map has its rivers already.
        if let Some(picture) = map.underlay.as_ref().filter(|_| is_wet).map(|underlay| underlay.fit.extent()) {
            let is_canal = |cell| hexes[cell].ways().any(|way| way == Way::Canal);
            let drawn = links.keys().filter(|cell| picture.holds(map.stagger.centre(**cell)));
            let drawn: Vec<Cell> = drawn.filter(|cell| !given.contains(cell) && !is_canal(*cell)).copied().collect();
            drawn.iter().for_each(|cell| _ = links.remove(cell));
        }
        Self { is_wet, links }
    }

    pub fn links_of(&self, cell: Cell) -> Option<&Vec<Cell>> {
        self.links.get(&cell)
    }

    /// The cells whose links differ in an earlier network, in no order.
    pub fn rerouted_since<'a>(&'a self, old: &'a Self) -> impl Iterator<Item = Cell> + 'a {
        self.links.iter().filter(|&(cell, links)| old.links.get(cell) != Some(links)).map(|(&cell, _)| cell)
    }

    pub fn draw(&self, scene: &mut Scene, sheet: &Sheet, hexes: &[&Hex]) {
        let [plain, improved] = if self.is_wet { [Way::River, Way::Canal] } else { [Way::Road, Way::Highway] };
        for way in [plain, improved] {
            let here = hexes.iter().filter(|hex| hex.ways().any(|has| has == improved) == (way == improved));
            match sheet.layout.is_minute() {
                true => self.stamp(scene, sheet, way, here.copied()),
                false => way.paint(scene, here.map(|hex| self.course(sheet, hex)).collect(), sheet.weight()),
            }
        }
    }

    /// Draws each shape of course once, for all the hexes that have it.
    fn stamp<'a>(&self, scene: &mut Scene, sheet: &Sheet, way: Way, hexes: impl Iterator<Item = &'a Hex<'a>>) {
        let mut alike = BTreeMap::new();
        for (hex, others) in hexes.filter_map(|hex| Some((hex, self.links.get(&hex.cell)?))) {
            let (around, centre) = (sheet.map.stagger.neighbours(hex.cell), sheet.centre(hex.cell));
            let sides: Vec<_> = others.iter().map(|other| around.iter().position(|cell| cell == other)).collect();
            let shape = || (self.course(sheet, hex).placed(centre * -1.0, 1.0), Vec::new());
            alike.entry((sides, hex.town.is_some())).or_insert_with(shape).1.push(centre);
        }
        for pen in <[Stroke; 2]>::from(way.pens(sheet.weight())) {
            alike.values().for_each(|(shape, centres)| scene.stamp(shape.clone(), None, Some(pen), centres.clone()));
        }
    }

    /// The part inside one hex. Rivers keep off the middle, which is the road's, and both keep off the label.
    pub fn course(&self, sheet: &Sheet, hex: &Hex) -> Path {
        let Some(others) = self.links.get(&hex.cell) else { return Path::default() };
        let (cell, wet, centre, radius) = (hex.cell, self.is_wet, sheet.centre(hex.cell), sheet.layout.radius);
        let aside = if wet { point(0.2, 0.16) * radius } else { Point::default() };
        let sway = point(tremor(cell.0, cell.1), tremor(cell.1, cell.0)) * (radius * if wet { 0.17 } else { 0.05 });
        let hub = centre + aside + if sheet.layout.is_minute() { Point::default() } else { sway };
        // Each half meets the shared side square on, so the two halves make one curve.
        let approach = |other: &Cell| {
            let step = sheet.centre(*other) - centre;
            let slide = match step.x.abs() < 1.0 {
                true => point(if wet { 0.39 } else { -0.37 }, 0.0) * radius,
                false => step.across() * (step.x.signum() * if wet { 0.16 } else { 0.035 }),
            };
            [centre + step * 0.5 + slide, centre + step * 0.24 + slide]
        };
        match &others[..] {
            [] => {
                let reach = if wet {
                    [(-0.75, -0.25), (-0.3, 0.2), (0.1, -0.2), (0.4, 0.1)]
                } else {
                    [(-0.6, 0.1), (-0.2, -0.05), (0.2, 0.05), (0.6, -0.1)]
                };
                Path::smooth(&reach.map(|(x, y)| centre + aside + point(x, y) * radius))
            }
            [from, to] if wet || hex.town.is_none() => {
                let (from, to) = (approach(from), approach(to));
                Path::smooth(&[from[0], from[1], hub, to[1], to[0]])
            }
            _ => others.iter().map(approach).map(|[edge, inside]| Path::smooth(&[edge, inside, hub])).collect(),
        }
    }
}

/// Links neighbours that are not both on a `given` course. The third side of a triangle would turn a road into a net.
fn join(stagger: Stagger, links: &mut HashMap<Cell, Vec<Cell>>, given: &BTreeSet<Cell>) {
    let mut cells: Vec<Cell> = links.keys().copied().collect();
    cells.sort_unstable();
    for cell in cells {
        for other in stagger.neighbours(cell).into_iter().filter(|other| *other > cell) {
            // Links go both ways, so those of `other` say what leads to it.
            let Some(leading) = links.get(&other) else { continue };
            let leads = |from: &Cell| leading.contains(from);
            let is_near = links[&cell].iter().any(|via| leads(via) || links.get(via).into_iter().flatten().any(leads));
            if !(is_near || given.contains(&cell) && given.contains(&other)) {
                links.entry(cell).or_default().push(other);
                links.entry(other).or_default().push(cell);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_hexes_that_all_touch_get_two_links() {
        // With even columns pushed down, B1 touches both A1 and A2; E5 touches nothing.
        let mut links = [(1, 1), (1, 2), (2, 1), (5, 5)].map(|cell| (cell, Vec::new())).into_iter().collect();
        join(Stagger::EvenColumns, &mut links, &BTreeSet::new());
        assert_eq!(links.values().map(Vec::len).sum::<usize>(), 4);
        assert!(links[&(5, 5)].is_empty() && links.values().filter(|others| others.is_empty()).count() == 1);
    }
}
