//! Buildings on their lots.

use super::{ALLEY, Building, Condition, District, LOT, LOTS, Lots, Plot, STREET};
use crate::draw::icons::Icon;
use crate::draw::ink::{BLUE, CRIMSON, FADED, HAIRLINE, INK, SEPIA, VIOLET, WATER, WHITE, pen};
use crate::draw::path::{Rect, point, rect, tremor};
use crate::draw::scene::{Anchor, Colour, Label, Path, Scene};
use crate::draw::text::{LEADING, label};

/// The height given to a building that shares another's lot.
const STRIP: f32 = 15.0;

/// The buildings that share some lots, largest first, each with how many like it there are.
pub struct Site<'a> {
    pub lots: Lots,
    pub tenants: Vec<(&'a Building, usize)>,
}

impl District {
    /// The waterways, and the sites of all else.
    pub(super) fn sites(&self) -> (Vec<&Plot>, Vec<Site<'_>>) {
        let (channels, mut plots): (Vec<&Plot>, Vec<&Plot>) =
            self.plots.iter().partition(|plot| plot.building.icon == "waterway" && plot.building.is_sound());
        plots.sort_by_key(|plot| std::cmp::Reverse(u16::from(plot.lots.columns) * u16::from(plot.lots.rows)));
        let mut sites: Vec<Site> = Vec::new();
        for Plot { lots, building } in plots {
            let Some(site) = sites.iter_mut().find(|site| site.lots.area().overlaps(lots.area())) else {
                sites.push(Site { lots: *lots, tenants: vec![(building, 1)] });
                continue;
            };
            match site.tenants.iter_mut().find(|(other, _)| *other == building) {
                Some((_, count)) => *count += 1,
                None => site.tenants.push((building, 1)),
            }
        }
        (channels, sites)
    }
}

pub fn draw(scene: &mut Scene, district: &District) {
    let (channels, sites) = district.sites();
    draw_waterways(scene, district, &channels, &sites);
    for site in sites {
        let is_afloat = channels.iter().any(|channel| channel.lots.area().overlaps(site.lots.area()));
        draw_site(scene, site_area(site.lots, is_afloat), &site.tenants);
    }
}

pub fn site_area(lots: Lots, is_afloat: bool) -> Rect {
    lots.area().grown(if is_afloat { -7.0 } else { 0.0 })
}

/// Each waterway's lots, the gaps to the next waterway, and `reach` further toward a water border.
pub fn flooded(district: &District, channels: &[&Plot], reach: f32) -> Vec<Rect> {
    let mut pools: Vec<Rect> = Vec::new();
    for channel in channels {
        let (Lots { column, row, columns, rows }, area) = (channel.lots, channel.lots.area());
        pools.push(area);
        let in_line = |other: &Rect| {
            area.grown(-1.0).overlaps(rect(other.x, area.y, other.width, area.height))
                != area.grown(-1.0).overlaps(rect(area.x, other.y, area.width, other.height))
        };
        let near =
            channels.iter().map(|other| other.lots.area()).filter(|other| area.grown(STREET + 1.0).overlaps(*other));
        pools.extend(
            near.filter(in_line)
                .map(|other| Rect::around(area.centre(), LOT, LOT).union(Rect::around(other.centre(), LOT, LOT))),
        );
        let edges = [row == 0, column.saturating_add(columns) >= LOTS, row.saturating_add(rows) >= LOTS, column == 0];
        let outward = [point(0.0, -1.0), point(1.0, 0.0), point(0.0, 1.0), point(-1.0, 0.0)];
        for side in (0..4).filter(|&side| edges[side] && district.borders[side].water) {
            pools.push(Rect::around(area.centre() + outward[side] * reach, area.width, area.height));
        }
    }
    pools
}

fn draw_waterways(scene: &mut Scene, district: &District, channels: &[&Plot], others: &[Site]) {
    let water: Path = flooded(district, channels, 2.0 * ALLEY).iter().map(|pool| pool.path()).collect();
    scene.stroke(water.clone(), pen(BLUE, 1.4));
    scene.fill(water, WATER);
    let ripple = Path::parse("M-9 0q2.25-2.5 4.5 0t4.5 0t4.5 0t4.5 0");
    for channel in channels.iter().filter(|channel| !others.iter().any(|o| o.lots.area().overlaps(channel.lots.area())))
    {
        let (building, centre) = (&channel.building, channel.lots.area().centre());
        let ripples = [point(-12.0, -19.0), point(12.0, -12.0), point(-8.0, 21.0)];
        scene.stroke(ripples.iter().map(|at| ripple.placed(centre + *at, 1.0)).collect(), pen(BLUE, 0.5));
        let name = label(building.title(), centre + point(0.0, 2.0), 8.5).slanted().coloured(BLUE);
        let notes = label(building.notes().join(", "), centre + point(0.0, 12.0), 6.5).slanted();
        for line in [name, notes.coloured(building.note_colour())] {
            line.fitted(LOT - 6.0, 1).into_iter().for_each(|line| scene.write(line));
        }
    }
}

/// The first building has the site; each further one takes a strip from its foot.
pub fn draw_site(scene: &mut Scene, area: Rect, tenants: &[(&Building, usize)]) {
    let strip = STRIP.min(area.height / tenants.len() as f32);
    let mut top = area.y;
    for (i, &(building, count)) in tenants.iter().enumerate() {
        let height = if i == 0 { area.height - strip * (tenants.len() - 1) as f32 } else { strip };
        draw_building(scene, rect(area.x, top, area.width, height), building, count);
        top += height;
    }
}

pub fn draw_building(scene: &mut Scene, area: Rect, building: &Building, count: usize) {
    let icon = Icon::named(&building.icon);
    draw_plate(scene, area, building, icon.wash.paler(0.3));
    let title = counted(building.title(), count);
    let colour = if building.is_sound() { SEPIA } else { FADED.paler(0.25) };
    if area.height < 36.0 {
        let size = (area.height - 4.0).clamp(2.0, 15.0);
        scene.fill(icon.at(point(area.x + 3.0 + size / 2.0, area.centre().y), size), colour);
        let name = label(title, point(area.x + size + 5.0, area.centre().y + 2.3), 7.5).anchored(Anchor::Start);
        name.fitted(area.width - size - 8.0, 1).into_iter().for_each(|line| scene.write(line));
        return;
    }
    let (lines, text_height) = caption(area, building, title);
    let largest = if area.width.min(area.height) > LOT + 1.0 {
        70.0
    } else if area.width + area.height > 2.5 * LOT {
        36.0
    } else {
        30.0
    };
    let size = (area.height - text_height - 9.0).clamp(6.0, largest);
    let top = area.y + (area.height - size - text_height - 2.0) / 2.0;
    scene.fill(icon.at(point(area.centre().x, top + size / 2.0), size), colour);
    for line in lines {
        scene.write(Label { at: line.at + point(0.0, top + size + 1.0), ..line });
    }
}

pub fn counted(title: &str, count: usize) -> String {
    if count > 1 { format!("{title} ×{count}") } else { title.to_owned() }
}

/// The lines under an icon, counted down from 0, and their height.
fn caption(area: Rect, building: &Building, title: String) -> (Vec<Label>, f32) {
    let size = if area.width.min(area.height) > LOT + 1.0 {
        13.0
    } else if area.width > LOT + 1.0 {
        10.0
    } else {
        9.0
    };
    let line = |text: String, size: f32| label(text, point(area.centre().x, 0.0), size);
    let title = Label { bold: size > 12.0, italic: building.name.is_some(), ..line(title, size) };
    let kind = building.name.as_ref().map(|_| line(building.kind.clone(), size * 0.75).coloured(SEPIA));
    let notes = line(building.notes().join(", "), size * 0.75).slanted().coloured(building.note_colour());
    let parts = [Some((title, 2)), kind.map(|kind| (kind, 1)), Some((notes, 1))];
    let mut height = 0.0;
    let mut lines = Vec::new();
    for mut line in parts.into_iter().flatten().flat_map(|(part, most)| part.fitted(area.width - 7.0, most)) {
        line.at.y = height + 0.8 * line.size;
        height += line.size * LEADING * 0.95;
        lines.push(line);
    }
    (lines, height)
}

fn draw_plate(scene: &mut Scene, area: Rect, building: &Building, wash: Colour) {
    let ink = if building.hidden { VIOLET } else { INK };
    let [north_west, north_east, south_east, south_west] = area.corners();
    match building.condition {
        Condition::Ruined => {
            scene.outlined(area.path(), WHITE, pen(FADED, 0.9).dashed(7.0, 4.5));
            let stone = |i: i32| {
                let at =
                    point(area.centre().x + tremor(i, 1) * (area.width / 2.0 - 5.0), area.y + 5.0 + tremor(i, 2) * 2.0);
                Path::circle(at, 0.9 + 0.4 * tremor(i, 3))
            };
            scene.stroke((0..9).map(stone).collect(), pen(FADED, 0.4));
        }
        Condition::UnderConstruction => {
            scene.fill(area.path(), WHITE);
            let inner = area.grown(-3.0).corners();
            let scaffold = (0..4).flat_map(|i| {
                let (from, to) = (inner[i], inner[(i + 1) % 4]);
                let (outer_from, outer_to) = (area.corners()[i], area.corners()[(i + 1) % 4]);
                let brace = move |step: u8| {
                    let share = f32::from(step) / 12.0;
                    if step.is_multiple_of(2) { outer_from.toward(outer_to, share) } else { from.toward(to, share) }
                };
                [Path::line([from, to]), Path::line((0..=12).map(brace))]
            });
            scene.stroke(scaffold.collect(), pen(HAIRLINE, 0.5));
            scene.stroke(area.path(), pen(ink, 0.5));
        }
        _ if building.unplaced => scene.outlined(area.path(), wash.paler(0.5), pen(ink, 0.6).dashed(3.0, 2.0)),
        _ => {
            scene.outlined(area.path(), wash, pen(ink, 0.55));
            // Surveyors thicken the two sides that face away from a north-west light.
            scene.stroke(Path::line([north_east, south_east, south_west]), pen(ink, 1.4));
        }
    }
    if building.impassable && building.is_sound() {
        scene.stroke(area.grown(-0.6).path(), pen(ink, 2.2));
    }
    if building.condition == Condition::Damaged {
        let crack = Path::parse("M9 0l-2 5l4 3l-4 5l2 4M7 5l-4 2M11 8l4 1");
        scene.stroke(crack.placed(north_west, (area.height / LOT).min(1.0)), pen(CRIMSON, 0.8));
    }
}

impl Building {
    pub(super) fn is_sound(&self) -> bool {
        self.condition == Condition::Sound
    }

    pub(super) fn title(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.kind)
    }

    pub(super) fn title_with_notes(&self) -> String {
        match self.notes().join(", ") {
            notes if notes.is_empty() => self.title().to_owned(),
            notes => format!("{} ({notes})", self.title()),
        }
    }

    /// What is said in words as well as shown, so that no legend is needed.
    pub(super) fn notes(&self) -> Vec<&'static str> {
        let condition = match self.condition {
            Condition::Sound => None,
            Condition::Damaged => Some("damaged"),
            Condition::Ruined => Some("in ruins"),
            Condition::Abandoned => Some("abandoned"),
            Condition::UnderConstruction => Some("being built"),
        };
        [condition, self.unplaced.then_some("not placed"), self.hidden.then_some("hidden")]
            .into_iter()
            .flatten()
            .collect()
    }

    pub(super) fn note_colour(&self) -> Colour {
        match self.condition {
            _ if self.hidden => VIOLET,
            Condition::Damaged | Condition::Ruined | Condition::Abandoned => CRIMSON,
            Condition::Sound | Condition::UnderConstruction => FADED,
        }
    }
}
