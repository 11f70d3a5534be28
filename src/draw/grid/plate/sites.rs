//! A site on the plate: its yard, its buildings or the GM's picture, and the ribbon with their names.

use std::sync::Arc;

use super::building::{self, Setting};
use super::sketch::{EARTH, LINE, PAPER, Sketch, wash};
use super::{Plate, scenery};
use crate::draw::grid::plots::counted;
use crate::draw::grid::{Building, Condition, Ground, LOT};
use crate::draw::ink::{SEPIA, VIOLET, pen};
use crate::draw::path::{Rect, point, rect};
use crate::draw::scene::{Label, Path, Point};
use crate::draw::text::label;
use crate::rules::parts::Paint;

/// A name wraps rather than shrink below this.
const LEGIBLE: f32 = 7.0;

pub fn draw_yard(plate: &mut Plate, setting: Setting, building: &Building) {
    let (outline, yard) = (setting.site.rounded(1.5), scenery::yard(setting.ground));
    let edge = match building {
        Building { unplaced: true, .. } => pen(SEPIA, 0.7).dashed(3.0, 2.0),
        Building { hidden: true, .. } => pen(VIOLET, 0.8),
        _ => pen(EARTH, 0.5),
    };
    plate.sketch.outlined(outline, yard, edge);
    if building.impassable && building.is_sound() {
        let wall = setting.site.grown(-1.2).path();
        plate.sketch.line(wall.clone(), 2.2);
        plate.sketch.stroke(wall, pen(wash(Paint::Stone), 1.3));
    }
}

/// The first tenant has the site, and the next two with a look of their own stand small before it.
pub fn draw(plate: &mut Plate, setting: Setting, tenants: &[(&Building, usize)], is_afloat: bool) {
    let site = setting.site;
    let ribbon = draw_names(plate, site, tenants);
    // A spire may rise into the alley, and a tall ribbon may hide a doorstep.
    let room = rect(
        site.x + 0.5,
        site.y - 3.0,
        site.width - 1.0,
        (site.height + 3.0 - ribbon + (ribbon - 12.0).clamp(0.0, 4.0)).max(8.0),
    );
    let has_look = |it: &&(&Building, usize)| it.0.picture.is_some() || building::known_parts(it.0, 0).is_some();
    let lodgers: Vec<_> = tenants[1..].iter().filter(has_look).take(2).collect();
    let narrowed = if lodgers.is_empty() || site.width > 1.5 * LOT { 0.0 } else { 12.0 };
    let main = Rect { width: room.width - narrowed, ..room };
    draw_building(plate, setting, tenants[0].0, main, is_afloat);
    for ((lodger, _), left) in lodgers.into_iter().zip([site.right() - 31.0, site.x]) {
        let corner = rect(left, room.bottom() - room.height.min(28.0), 31.0, room.height.min(28.0));
        draw_building(plate, Setting { site: corner, ..setting }, lodger, corner, is_afloat);
    }
}

fn draw_building(plate: &mut Plate, setting: Setting, building: &Building, room: Rect, is_afloat: bool) {
    let stands = !matches!(building.condition, Condition::Ruined | Condition::UnderConstruction);
    if let Some(picture) = building.picture.as_ref().filter(|_| stands) {
        let room = rect(room.x + 1.5, room.y + 5.0, room.width - 3.0, (room.height - 9.5).max(4.0));
        let (width, height) = picture.size;
        let scale = (room.width / width).min(room.height / height);
        plate.pictures.push((Arc::clone(picture), room.centre() - point(width, height) * (scale / 2.0), scale));
        return;
    }
    let mut sketch = building::draw(building, setting);
    if is_afloat {
        sketch.0.retain(|shape| shape.fill != Some(wash(Paint::Water)));
    }
    if setting.ground == Ground::Underwater {
        sketch.tint(scenery::DEEP, 0.25);
    }
    let bounds = sketch.bounds();
    let fit = (room.width / bounds.width).min(room.height / -bounds.y);
    // Only a drawing for a much smaller site is enlarged.
    let scale = fit.min(if setting.site.width.min(setting.site.height) > 1.5 * LOT { 2.0 } else { 1.12 });
    let spare = (room.height + bounds.y * scale - 6.0).max(0.0);
    plate.sketch.put(&sketch, point(room.centre().x - bounds.centre().x * scale, room.bottom() - spare * 0.4), scale);
}

/// Gives the height that they take from the foot of the site.
pub fn draw_names(plate: &mut Plate, site: Rect, tenants: &[(&Building, usize)]) -> f32 {
    let mut lines = names(site, tenants);
    let height: f32 = lines.iter().map(|line| line.size).sum::<f32>() + 1.6;
    let width = lines.iter().map(|line| line.bounds().width).fold(0.0, f32::max) + 5.0;
    let ribbon = rect(site.centre().x - width / 2.0, site.bottom() - height, width, height);
    let mut top = ribbon.y + 0.8;
    for line in &mut lines {
        line.at = point(ribbon.centre().x, top + 0.77 * line.size);
        top += line.size;
    }
    let ink = if tenants[0].0.hidden { VIOLET } else { SEPIA };
    plate.ribbons.put(&scroll(ribbon, site), Point::default(), 1.0);
    plate.ribbons.outlined(ribbon.path(), PAPER, pen(ink, 0.45));
    plate.labels.extend(lines);
    height + 1.0
}

/// The forked ends of a ribbon, where the site has room for them.
fn scroll(ribbon: Rect, site: Rect) -> Sketch {
    let mut sketch = Sketch::default();
    if ribbon.width + 8.0 < site.width {
        let tail = Path::parse("M0-7h4.5l-2 3.3l2 3.3h-4.5z");
        let end = |x: f32, way: f32| tail.mapped(|at| point(x + way * at.x, ribbon.bottom() + 1.2 + at.y));
        let tails = [end(ribbon.x, -1.0), end(ribbon.right(), 1.0)];
        sketch.outlined(tails.into_iter().collect(), PAPER.shaded(0.12), pen(SEPIA, 0.4));
    }
    sketch
}

fn names(site: Rect, tenants: &[(&Building, usize)]) -> Vec<Label> {
    let size = match (site.width > 1.5 * LOT, site.height > 1.5 * LOT) {
        (true, true) => 11.5,
        (true, false) => 9.5,
        (false, _) => 8.6,
    };
    let (room, (building, count)) = (site.width - 3.5, tenants[0]);
    let line = |text: String, size: f32| label(text, Point::default(), size).coloured(LINE);
    let title =
        Label { italic: building.name.is_some(), bold: size > 11.0, ..line(counted(building.title(), count), size) };
    let mut lines = match title.width() * LEGIBLE / size <= room {
        true => title.fitted(room, 1),
        false => Label { size: size - 1.0, ..title }.fitted(room, if building.title().len() > 36 { 3 } else { 2 }),
    };
    let small = (size * 0.78).min(30.0 / tenants.len() as f32);
    lines.extend(building.name.iter().flat_map(|_| line(building.kind.clone(), small).coloured(SEPIA).fitted(room, 1)));
    // A dashed yard says that a building is not placed, since in many towns none is.
    let placed = |it: &Building| Building { unplaced: false, ..it.clone() };
    let notes = line(placed(building).notes().join(", "), small).slanted().coloured(building.note_colour());
    lines.extend(notes.fitted(room, 1));
    for &(lodger, count) in &tenants[1..] {
        let name = line(counted(&placed(lodger).title_with_notes(), count), small);
        lines.extend(if lodger.hidden { name.coloured(VIOLET) } else { name }.fitted(room, 1));
    }
    lines
}
