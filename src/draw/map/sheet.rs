//! A map laid out on paper.

use foldhash::HashMap;

use super::ways::Network;
use super::{Cell, Hex, Map, bounds, land, names, places};
use crate::draw::ink::{INK, SEPIA, WHITE, pen};
use crate::draw::path::{Rect, point, rect};
use crate::draw::scene::{Path, Point, Scene};
use crate::draw::text::label;

const LARGEST_RADIUS: f32 = 46.0;
/// The least at which a hex has room for its label, its town and its icons. A denser map is drawn at this and shrunk.
pub const SMALLEST_RADIUS: f32 = 20.0;
/// From the edge of the picture to the frame.
const MARGIN: f32 = 4.0;

#[derive(Clone, Copy)]
pub struct Layout {
    /// From the centre of a hex to a corner.
    pub radius: f32,
    /// Where the lattice's origin falls.
    pub origin: Point,
    pub frame: Rect,
    /// What all is multiplied by once it is drawn.
    pub scale: f32,
}

impl Layout {
    pub fn fit(map: &Map, width: f32, height: f32) -> Self {
        let (extent, padding) = (map.extent(), (width / 40.0).min(12.0));
        let inset = 2.0 * (padding + MARGIN);
        let fitted = ((width - inset) / extent.width).min((height - inset) / extent.height).min(LARGEST_RADIUS);
        let radius = fitted.max(SMALLEST_RADIUS);
        let scale = fitted / radius;
        let size = point(width / scale, extent.height * radius + 2.0 * (padding / scale + MARGIN));
        Self { scale, ..Self::centred(extent, radius, size) }
    }

    /// The same, but higher if it is the height that would make the hexes small.
    pub fn legible(map: &Map, width: f32, height: f32) -> Self {
        let extent = map.extent();
        let radius = (1.3 * SMALLEST_RADIUS).min(width / extent.width);
        Self::fit(map, width, height.max(extent.height * radius + 4.0 * MARGIN))
    }

    pub fn centred(extent: Rect, radius: f32, size: Point) -> Self {
        let frame = rect(0.0, 0.0, size.x, size.y).grown(-MARGIN);
        Self { radius, origin: frame.centre() - extent.centre() * radius, frame, scale: 1.0 }
    }

    /// Whether the hexes end up under 5 mm across. The pen's tremor is then too fine to see, and would double the file.
    pub fn is_minute(self) -> bool {
        self.radius * self.scale < 7.0
    }

    pub fn blank(self, alt: String) -> Scene {
        Scene::new(self.frame.right() + MARGIN, self.frame.bottom() + MARGIN, alt)
    }

    pub fn shrink(self, drawn: Scene) -> Scene {
        if self.scale >= 1.0 {
            return drawn;
        }
        let mut scene = Scene::new(drawn.width * self.scale, drawn.height * self.scale, &drawn.alt);
        scene.paste(&drawn, Point::default(), self.scale);
        scene
    }
}

impl Map<'_> {
    /// What the map must show, in hexes of radius 1.
    pub(super) fn extent(&self) -> Rect {
        let hexes = self.shown().map(|hex| Rect::around(self.stagger.centre(hex.cell), 2.0, 2.0));
        let picture = self.underlay.iter().filter(|underlay| underlay.is_whole).map(|underlay| underlay.fit.extent());
        hexes.chain(picture).reduce(Rect::union).unwrap_or(rect(0.0, 0.0, 2.0, 2.0))
    }
}

pub struct Sheet<'m, 'h> {
    pub map: &'m Map<'h>,
    pub hexes: HashMap<Cell, &'m Hex<'h>>,
    pub layout: Layout,
    /// The rivers, and then the roads.
    pub networks: [Network; 2],
}

impl<'m, 'h> Sheet<'m, 'h> {
    pub fn new(map: &'m Map<'h>, layout: Layout) -> Self {
        let hexes = map.hexes.iter().map(|hex| (hex.cell, hex)).collect();
        let networks = [true, false].map(|is_wet| Network::new(map, &hexes, is_wet));
        Self { map, hexes, layout, networks }
    }

    pub fn draw(&self) -> Scene {
        let mut scene = self.layout.blank(self.map.description());
        let mut shown: Vec<&Hex> = self.map.shown().collect();
        shown.sort_by_key(|hex| hex.cell);
        land::draw_surroundings(&mut scene, self, &shown);
        land::draw(&mut scene, self, &shown);
        self.networks.iter().for_each(|network| network.draw(&mut scene, self, &shown));
        bounds::draw(&mut scene, self, &shown);
        self.draw_frame(&mut scene);
        places::draw(&mut scene, self, &shown);
        let mut namer = names::Namer::new(self, &shown);
        namer.name_places(&mut scene, &shown);
        namer.name_regions(&mut scene, &shown);
        scene
    }

    pub fn centre(&self, cell: Cell) -> Point {
        self.layout.origin + self.map.stagger.centre(cell) * self.layout.radius
    }

    /// How heavy lines should be: 1 for the largest hexes.
    pub fn weight(&self) -> f32 {
        (self.layout.radius / 36.0).clamp(0.55, 1.0)
    }

    pub fn outline(&self, cell: Cell, scale: f32) -> Path {
        Path::polygon(
            self.map.stagger.corners().map(|corner| self.centre(cell) + corner * (self.layout.radius * scale)),
        )
    }

    /// Whether the GM's own map shows the land there.
    pub fn is_underlaid(&self, cell: Cell) -> bool {
        self.map.underlay.as_ref().is_some_and(|underlay| underlay.fit.extent().holds(self.map.stagger.centre(cell)))
    }

    /// A double neat line, and a compass in a corner that is free.
    pub fn draw_frame(&self, scene: &mut Scene) {
        let frame = self.layout.frame;
        scene.stroke(frame.grown(2.5).path(), pen(INK, 1.1));
        scene.stroke(frame.path(), pen(INK, 0.35));
        if let Some(at) = self.compass() {
            draw_compass(scene, at + point(0.0, 3.0));
        }
    }

    pub fn compass(&self) -> Option<Point> {
        let Layout { frame, radius, .. } = self.layout;
        let covers = |at: &Point| {
            let hex = |hex: &Hex| Rect::around(self.centre(hex.cell), 1.8 * radius, 1.8 * radius);
            self.map.shown().any(|shown| hex(shown).overlaps(Rect::around(*at, 36.0, 50.0)))
        };
        let [north_west, north_east, south_east, south_west] = frame.grown(-29.0).corners();
        // The GM's map has its own north.
        let is_wanted = !self.map.underlay.as_ref().is_some_and(|underlay| underlay.is_whole);
        [north_east, north_west, south_east, south_west].into_iter().find(|at| is_wanted && !covers(at))
    }
}

fn draw_compass(scene: &mut Scene, at: Point) {
    scene.outlined(Path::circle(at, 10.0), WHITE, pen(SEPIA, 0.4));
    for (first, length) in [(0.125, 10.0), (0.0, 17.0)] {
        for tip in [0.0, 0.25, 0.5, 0.75].map(|turn| first + turn) {
            for (flank, fill) in [(0.125, SEPIA), (-0.125, WHITE)] {
                let half = [at, at + Point::bearing(tip) * length, at + Point::bearing(tip + flank) * 3.6];
                scene.outlined(Path::polygon(half), fill, pen(SEPIA, 0.35));
            }
        }
    }
    scene.write(label("N", at - point(0.0, 19.0), 8.0).coloured(SEPIA));
}
