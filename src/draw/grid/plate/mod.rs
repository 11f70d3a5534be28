//! A district as a bird's-eye view in ink and wash. The lots lie as on the plan, and what stands on them is seen
//! from the south.

mod building;
mod facade;
mod props;
mod rounds;
mod scenery;
mod sites;
mod sketch;
mod solids;
mod walls;
mod waters;

use std::sync::Arc;

use self::building::Setting;
use self::props::prop;
use self::sketch::{LINE, PAPER, Sketch};
use super::borders::{Side, caption};
use super::ground::{blocks, crossings};
use super::plots::Site;
use super::{Building, District, Ground, Lots, SIZE, TOWN, coordinates};
use crate::draw::ink::{SEPIA, pen};
use crate::draw::path::{Rect, point, rect, tremor};
use crate::draw::scene::{Anchor, Inset, Label, Mark, Path, Point, Scene};
use crate::draw::text::label;
use crate::rules::parts::Prop;

/// How much further than the plan the plate reaches on each side.
pub const RIM: f32 = 16.0;
/// From the town to the frame.
const COUNTRY: f32 = 34.0;
const VIEW: Rect = rect(TOWN.x - COUNTRY, TOWN.y - COUNTRY, TOWN.width + 2.0 * COUNTRY, TOWN.height + 2.0 * COUNTRY);

/// The layers, from the lowest, in the plan's coordinates. Nothing is ever drawn over a name.
#[derive(Default)]
struct Plate {
    sketch: Sketch,
    /// Each with its corner and its scale.
    pictures: Vec<(Arc<Inset>, Point, f32)>,
    ribbons: Sketch,
    labels: Vec<Label>,
}

impl Plate {
    fn ink_onto(self, scene: &mut Scene, origin: Point) {
        self.sketch.ink_onto(scene, origin);
        let mut insets: Vec<(Arc<Inset>, Vec<_>)> = Vec::new();
        for (picture, at, scale) in self.pictures {
            match insets.iter_mut().find(|(other, _)| other.file == picture.file) {
                Some((_, places)) => places.push((origin + at, scale)),
                None => insets.push((picture, vec![(origin + at, scale)])),
            }
        }
        scene.marks.extend(insets.into_iter().map(|(picture, places)| Mark::Insets(picture, places)));
        self.ribbons.ink_onto(scene, origin);
        self.labels.into_iter().for_each(|label| scene.write(Label { at: origin + label.at, ..label }));
    }
}

/// From the name alone, so that a house keeps its look as the town grows.
fn seed(district: &District) -> i32 {
    (crc32fast::hash(district.name.as_bytes()) >> 12) as i32
}

fn setting(district: &District, lots: Lots) -> Setting {
    let seed = seed(district) + i32::from(lots.row) * 6 + i32::from(lots.column);
    Setting { ground: district.ground, seed, site: lots.area() }
}

/// One site alone, to be laid over a plate that lacks it.
pub fn draw_site(scene: &mut Scene, district: &District, lots: Lots, tenants: &[(&Building, usize)], is_afloat: bool) {
    let mut plate = Plate::default();
    if !is_afloat {
        sites::draw_yard(&mut plate, setting(district, lots), tenants[0].0);
    }
    sites::draw(&mut plate, setting(district, lots), tenants, is_afloat);
    plate.ink_onto(scene, point(RIM, RIM));
}

pub fn draw(district: &District) -> Scene {
    let (seed, setting) = (seed(district), |lots| setting(district, lots));
    let (mut plate, (channels, mut sites)) = (Plate::default(), district.sites());
    sites.sort_by_key(|site| (site.lots.row.saturating_add(site.lots.rows), site.lots.column));

    scenery::draw_land(&mut plate.sketch, district, seed);
    scenery::draw_decks(&mut plate.sketch, district.ground);
    waters::draw(&mut plate.sketch, district, &channels, seed);
    let is_afloat = |site: &Site| channels.iter().any(|channel| channel.lots.area().overlaps(site.lots.area()));
    for lot in Lots::all().filter(|lot| !district.is_built_on(*lot)) {
        scenery::draw_free_lot(&mut plate.sketch, district.ground, lot.area(), setting(lot).seed);
        let name = label(lot.name(), point(lot.area().x + 3.5, lot.area().y + 9.0), 7.5);
        plate.labels.push(name.anchored(Anchor::Start).slanted().coloured(SEPIA));
    }
    for site in sites.iter().filter(|site| !is_afloat(site)) {
        sites::draw_yard(&mut plate, setting(site.lots), site.tenants[0].0);
    }
    for (side, border) in district.borders.iter().enumerate() {
        if border.water || matches!(district.ground, Ground::Barge | Ground::Causeway) {
            waters::draw_traffic(&mut plate.sketch, district, &sites, side, seed);
        } else {
            scenery::draw_outskirts(&mut plate.sketch, district, side, seed);
        }
        plate.labels.extend(caption(Side(side), &border.works, 24.5).map(|it| it.coloured(LINE).haloed(PAPER)));
    }
    walls::draw(&mut plate.sketch, district, &[0]);
    draw_street_life(&mut plate.sketch, district, &sites, seed);
    for site in &sites {
        sites::draw(&mut plate, setting(site.lots), &site.tenants, is_afloat(site));
    }
    for channel in channels.iter().filter(|it| !sites.iter().any(|site| site.lots.area().overlaps(it.lots.area()))) {
        plate.sketch.put(prop(Prop::Boat), channel.lots.area().centre() + point(8.0, 8.0), 1.1);
        sites::draw_names(&mut plate, channel.lots.area(), &[(&channel.building, 1)]);
    }
    walls::draw(&mut plate.sketch, district, &[1, 3, 2]);
    draw_frame(&mut plate);

    let mut scene = Scene::new(SIZE + 2.0 * RIM, SIZE + 2.0 * RIM, district.description());
    plate.ink_onto(&mut scene, point(RIM, RIM));
    scene.marks.shrink_to_fit();
    scene
}

/// A building on a tile to cut out.
pub fn draw_tile(scene: &mut Scene, site: Rect, building: &Building) {
    let mut plate = Plate::default();
    let setting = Setting { ground: Ground::Town, seed: (site.x + 9.0 * site.y) as i32, site };
    plate.sketch.inked(site.path(), scenery::yard(Ground::Town).paler(0.4));
    // Nothing may cross the line of the cut.
    let inside = rect(site.x + 0.5, site.y + 4.0, site.width - 1.0, site.height - 5.5);
    sites::draw(&mut plate, Setting { site: inside, ..setting }, &[(building, 1)], false);
    plate.ink_onto(scene, Point::default());
}

/// People and carts in the streets beside what is built, and lamps at the corners.
fn draw_street_life(sketch: &mut Sketch, district: &District, sites: &[Site], seed: i32) {
    if matches!(district.ground, Ground::Town | Ground::Village | Ground::Cavern) {
        let spots = crossings().flat_map(|(at, way)| [-38.0, 30.0].map(|far| (at + way.across() * far, way)));
        for ((at, way), salt) in spots.zip(0..) {
            let is_by = |it: Rect| it.grown(8.0).overlaps(Rect::around(at, 1.0, 1.0));
            let is_busy = sites.iter().any(|site| is_by(site.lots.area()));
            let is_open = !district.plots.iter().any(|plot| {
                plot.lots.area().overlaps(Rect::around(at, 1.0, 1.0))
                    || plot.building.icon == "waterway" && is_by(plot.lots.area())
            });
            if is_busy && is_open && tremor(salt, seed) > -0.3 {
                let passer = if way.y > 0.0 && salt % 3 == 0 { Prop::Cart } else { Prop::People };
                sketch.put(prop(passer), at + point(0.0, 3.0), 0.95);
            }
        }
    }
    if district.amenities.iter().any(|icon| icon == "magical-streetlamps") {
        for corner in
            blocks().flat_map(|block| [point(block.x - 3.0, block.y + 8.0), point(block.right() + 3.0, block.bottom())])
        {
            sketch.put(prop(Prop::Lamp), corner, 1.0);
        }
    }
}

/// The margin covers whatever strays out of the view.
fn draw_frame(plate: &mut Plate) {
    let (edge, hole) = (VIEW.grown(12.6), VIEW.corners());
    let margin = [edge.path(), Path::polygon(hole.into_iter().rev())];
    plate.ribbons.fill(margin.into_iter().collect(), PAPER);
    plate.ribbons.line(VIEW.path(), 0.6);
    plate.ribbons.stroke(edge.grown(-0.6).path(), pen(SEPIA, 1.2));
    let star = Path::parse("M0-4l1.1 2.9l2.9 1.1l-2.9 1.1l-1.1 2.9l-1.1-2.9l-2.9-1.1l2.9-1.1z");
    plate.ribbons.fill(VIEW.grown(5.8).corners().into_iter().map(|at| star.placed(at, 1.0)).collect(), SEPIA);
    plate.labels.extend(coordinates(VIEW.x - 5.8));
}
