//! The hex map.

mod bounds;
mod growth;
mod land;
mod lattice;
mod legend;
mod names;
mod places;
mod poster;
mod sheet;
mod terrain;
#[cfg(test)]
mod tests;
mod underlay;
mod ways;

pub use growth::growth;
pub use lattice::{Cell, Stagger};
use sheet::{Layout, Sheet};
use terrain::Terrain;
pub use underlay::{Cutting, Fit, MapImage, Underlay};
use ways::Way;

use super::path::point;
use super::scene::{Link, Scene};

#[derive(Debug, Clone, Default)]
pub struct Map<'a> {
    /// What the map is of, for its description.
    pub name: String,
    pub stagger: Stagger,
    pub hexes: Vec<Hex<'a>>,
    pub courses: Vec<Course>,
    pub underlay: Option<Underlay>,
}

/// It borrows what it can, since a slider needs every hex of every month.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Hex<'a> {
    pub cell: Cell,
    pub label: &'a str,
    pub terrain: Option<&'a Ground>,
    pub name: Option<&'a str>,
    pub claimed: bool,
    pub newly_claimed: bool,
    /// The foreign realm that holds it.
    pub realm: Option<Realm>,
    /// Marked as unknown to the players.
    pub hidden: bool,
    pub features: Vec<&'a Feature>,
    pub town: Option<Town>,
    /// The document and anchor that tell of it.
    pub link: Option<(String, String)>,
    /// It is not drawn, and only says where the borders and ways of its neighbours run.
    pub is_beyond: bool,
}

/// One of the rules' terrains.
#[derive(Debug, PartialEq, Eq)]
pub struct Ground {
    name: String,
    look: String,
    is_water: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Feature {
    name: String,
    icon: String,
    way: Option<Way>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Town {
    pub name: String,
    pub capital: bool,
    pub manor: bool,
    pub hidden: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Realm {
    /// Chooses its colour and its line.
    pub number: usize,
    pub name: String,
    pub hidden: bool,
}

/// The hexes that a river or a road runs through, in order.
#[derive(Debug, Clone, Default)]
pub struct Course {
    pub is_river: bool,
    pub name: Option<String>,
    pub cells: Vec<Cell>,
}

impl Ground {
    /// `name` is for the legend. `looks_like` is the terrain whose look it has, if not its own.
    pub fn new(name: String, looks_like: Option<&str>) -> Self {
        let look = looks_like.unwrap_or(&name).to_owned();
        Self { is_water: Terrain::named(&look).is_water(), name, look }
    }
}

impl Feature {
    /// The icons `road`, `highway`, `river` and `canal` are drawn as lines from hex to hex.
    pub fn new(name: String, icon: String) -> Self {
        Self { way: Way::of_icon(&icon), name, icon }
    }
}

impl Hex<'_> {
    fn look(&self) -> &str {
        self.terrain.map_or("", |ground| &ground.look)
    }

    fn ways(&self) -> impl Iterator<Item = Way> {
        self.features.iter().filter_map(|feature| feature.way)
    }

    fn icons(&self) -> impl Iterator<Item = &str> + Clone {
        self.features.iter().filter(|feature| feature.way.is_none()).map(|feature| feature.icon.as_str())
    }

    /// Whether it has a river or canal; or else a road or highway.
    pub fn carries(&self, is_river: bool) -> bool {
        self.ways().any(|way| way.is_wet() == is_river)
    }
}

impl<'a> Map<'a> {
    /// The map, `width` wide, with its key below. The part above the key is at most `height` high.
    pub fn draw(&self, width: f32, height: f32) -> Scene {
        let mut scene = self.draw_framed(Layout::fit(self, width, height));
        legend::draw(&mut scene, self.shown());
        scene.marks.shrink_to_fit();
        scene
    }

    /// Several parts of one map, in two columns if there is more than one, over one key. A tall part is given
    /// more than its share of the height.
    pub fn draw_parts(parts: &[Self], width: f32, height: f32) -> Scene {
        let columns = parts.len().min(2);
        let (across, down) = (width / columns as f32, height / columns as f32 + 25.0 * (columns - 1) as f32);
        let mut scene = Scene::new(width, 0.0, parts.iter().map(Self::description).collect::<Vec<_>>().join(". "));
        for row in parts.chunks(columns) {
            let (top, left) = (scene.height, (width - across * row.len() as f32) / 2.0);
            let layouts: Vec<Layout> = row.iter().map(|part| Layout::legible(part, across, down)).collect();
            for (column, (part, layout)) in row.iter().zip(layouts).enumerate() {
                let part = part.draw_framed(layout);
                scene.height = scene.height.max(top + part.height);
                scene.paste(&part, point(left + across * column as f32, top), 1.0);
            }
        }
        legend::draw(&mut scene, parts.iter().flat_map(Self::shown));
        scene
    }

    fn shown(&self) -> impl Iterator<Item = &Hex<'a>> + Clone {
        self.hexes.iter().filter(|hex| !hex.is_beyond)
    }

    fn description(&self) -> String {
        let claimed = self.shown().filter(|hex| hex.claimed).count();
        format!("Map of {}: {claimed} claimed of the {} hexes shown", self.name, self.shown().count())
    }

    fn draw_framed(&self, layout: Layout) -> Scene {
        let sheet = Sheet::new(self, layout);
        let mut scene = sheet.draw();
        scene.backdrop = self.underlay.as_ref().and_then(|underlay| underlay.cut(&sheet, layout.frame));
        let link = |hex: &Hex| {
            let target = Some(hex.link.clone()?);
            Some(Link { outline: sheet.outline(hex.cell, 1.0), title: format!("Hex {}", hex.label), target })
        };
        scene.links = self.shown().filter_map(link).collect();
        layout.shrink(scene)
    }
}
