//! A building's picture: which parts it has, where they go on a site of its shape, and what state they are in.

use super::props::{self, prop};
use super::sketch::{ROCK, Sketch, pick};
use super::solids::{self, seen};
use super::{rounds, scenery};
use crate::draw::grid::{Building, Condition, Ground, LOT, drawings_of};
use crate::draw::path::{Rect, point};
use crate::draw::scene::{Path, Point};
use crate::rules::parts::{Form, Paint, Part, Patch, Prop, Round, Solid, Trim, drawings};

/// In a drawing for two lots, what is further than this from the middle is a wing.
const WING: f32 = 30.5;
/// More would be too small to see.
const MOST_PARTS: usize = 40;

/// What decides a building's look besides its kind.
#[derive(Clone, Copy)]
pub struct Setting {
    pub ground: Ground,
    /// Differs from lot to lot.
    pub seed: i32,
    pub site: Rect,
}

impl Setting {
    /// Whether the site is more than a lot wide, and more than a lot deep.
    fn shape(self) -> (bool, bool) {
        (self.site.width > 1.5 * LOT, self.site.height > 1.5 * LOT)
    }
}

/// Its own parts, or its icon's, or those of a word in its name: a Fish Market looks like a Market.
pub fn known_parts(building: &Building, seed: i32) -> Option<&[Part]> {
    let named = |name: &str| Some(drawings_of(name)).filter(|ways| !ways.is_empty());
    match building.condition {
        Condition::Ruined => Some(pick(drawings("rubble"), seed, 0).as_slice()),
        _ if !building.parts.is_empty() => Some(&building.parts),
        _ => {
            Some(pick(named(&building.icon).or_else(|| building.icon.rsplit('-').find_map(named))?, seed, 0).as_slice())
        }
    }
}

/// The origin is the middle of the site's front edge.
pub fn draw(building: &Building, setting: Setting) -> Sketch {
    let plain = match setting.shape() {
        (true, true) => "any-on-four",
        (false, false) => "any",
        _ => "any-on-two",
    };
    let parts = known_parts(building, setting.seed).unwrap_or(&drawings(plain)[0]);
    let mut parts: Vec<Part> = parts.iter().take(MOST_PARTS).cloned().collect();
    if parts.iter().all(|part| part.at.is_some()) {
        reshape(&mut parts, setting);
    } else {
        arrange(&mut parts, setting);
    }
    for (part, salt) in parts.iter_mut().zip(1..) {
        furnish(part, building.wooden, setting, salt);
    }
    let add =
        |parts: &mut Vec<Part>, extras: [(Prop, [f32; 3]); 2]| parts.extend(extras.map(|(it, at)| standing(it, at)));
    match building.condition {
        Condition::UnderConstruction => {
            parts.retain(|part| !matches!(part.form, Form::Prop(_) | Form::Sign) && place(part)[2] == 0.0);
            add(&mut parts, [(Prop::Crane, [12.0, 1.0, 0.0]), (Prop::Logs, [-19.0, 0.5, 0.0])]);
        }
        Condition::Damaged => add(&mut parts, [(Prop::Rubble, [-12.0, 0.5, 0.0]), (Prop::Smoke, [2.0, 0.5, 33.0])]),
        Condition::Abandoned => add(&mut parts, [(Prop::Snag, [-21.0, 0.5, 0.0]), (Prop::Bush, [4.0, 0.5, 0.0])]),
        Condition::Sound | Condition::Ruined => {}
    }
    if !building.is_sound() {
        parts.retain(|part| part.form != Form::Prop(Prop::People));
    }
    let mut sketch = assemble(parts, building, setting.ground);
    if building.condition == Condition::Abandoned {
        sketch.tint(ROCK.paler(0.4), 0.6);
    }
    sketch
}

fn standing(prop: Prop, at: [f32; 3]) -> Part {
    Part { at: Some(at), ..Part::new(Form::Prop(prop)) }
}

fn place(part: &Part) -> [f32; 3] {
    part.at.unwrap_or_default()
}

fn foot(part: &Part) -> Point {
    let [right, back, up] = place(part);
    point(right, -back - up)
}

/// Suits a drawing for one or two lots to its site. Wings stand beside the middle, or before it, or are left out.
fn reshape(parts: &mut Vec<Part>, setting: Setting) {
    let is_wing = |part: &Part| place(part)[0].abs() > WING;
    let is_large = |part: &Part| place(part)[1] > 45.0 || part.size[1] > LOT;
    let (is_wide, is_deep) = setting.shape();
    if is_wide && is_deep || parts.iter().any(is_large) {
        return;
    }
    if !parts.iter().any(is_wing) {
        let trees =
            [(Prop::Tree, [-48.0, 14.0, 0.0]), (Prop::Bush, [-39.0, 5.0, 0.0]), (Prop::Tree, [46.0, 10.0, 0.0])];
        parts.extend(trees.map(|(prop, at)| standing(prop, at)));
    }
    if is_wide {
        return;
    }
    parts.retain(|part| is_deep || !is_wing(part));
    let mut forecourts = Vec::new();
    for part in parts.iter_mut() {
        let [right, back, up] = place(part);
        if matches!(part.form, Form::Patch(_)) && part.size[0] > LOT {
            part.size[0] = LOT - 5.0;
            forecourts.extend(is_deep.then(|| Part { size: [LOT - 5.0, 60.0, 0.0], ..part.clone() }));
        }
        if is_deep {
            // The wings are staggered, so that the near one hides little of the far one.
            let wing = [right - WING.copysign(right), back + if right < 0.0 { 14.0 } else { 0.0 }, up];
            part.at = Some(if is_wing(part) { wing } else { [right, back + 58.0, up] });
        }
    }
    parts.extend(forecourts);
}

/// Places the parts that name no place: buildings in rows, the small things before them, and the ground beneath.
fn arrange(parts: &mut [Part], setting: Setting) {
    let (mut rows, mut small): (Vec<Vec<&mut Part>>, Vec<&mut Part>) = Default::default();
    let width = |part: &Part| part.size[0] * part.scale;
    for part in parts.iter_mut().filter(|part| part.at.is_none()) {
        let has_room = |row: &&mut Vec<&mut Part>| {
            row.iter().map(|it| width(it)).sum::<f32>() + width(part) <= setting.site.width.min(100.0)
        };
        match (part.form, rows.last_mut().filter(has_room)) {
            (Form::Patch(_), _) => part.at = Some([0.0, 1.0, 0.0]),
            (Form::Prop(_) | Form::Sign, _) => small.push(part),
            (_, Some(row)) => row.push(part),
            (_, None) => rows.push(vec![part]),
        }
    }
    let mut widest = 40.0_f32;
    for (row, back) in rows.into_iter().rev().zip(0_u8..) {
        let whole: f32 = row.iter().map(|part| width(part)).sum();
        let mut left = -whole / 2.0 - 3.0;
        widest = widest.max(whole);
        for (part, step) in row.into_iter().zip(0_u8..) {
            part.at = Some([left + width(part) / 2.0, 14.0 + 24.0 * f32::from(back) - 1.5 * f32::from(step), 0.0]);
            left += width(part);
        }
    }
    let gap = widest / (small.len().max(2) - 1) as f32;
    for (part, step) in small.into_iter().zip(0_u8..) {
        part.at = Some([widest / 2.0 - gap * f32::from(step), 2.0, 0.0]);
    }
}

/// Chooses what the part leaves open, by its lot and by what the settlement is built on.
fn furnish(part: &mut Part, is_wooden: bool, Setting { ground, seed, .. }: Setting, salt: i32) {
    let walls = match part.form {
        Form::Solid(Solid::Keep | Solid::Wall) | Form::Round(Round::Tower | Round::Turret) => Paint::Stone,
        Form::Solid(Solid::Portico) => Paint::Marble,
        Form::Solid(Solid::Shed) => Paint::Planks,
        _ => Paint::Plaster,
    };
    let is_rock = matches!(ground, Ground::Cavern | Ground::Cliff | Ground::Underwater);
    part.walls = Some(match part.walls.unwrap_or(walls) {
        Paint::Stone | Paint::Brick | Paint::Marble if is_wooden => Paint::Planks,
        Paint::Timber if is_rock && !is_wooden => Paint::Stone,
        walls => walls,
    });
    let roofs: &[Paint] = match ground {
        Ground::Village | Ground::Treetop => &[Paint::Thatch, Paint::Thatch, Paint::Shingle],
        Ground::Barge => &[Paint::Shingle, Paint::Thatch, Paint::Red],
        Ground::Cavern | Ground::Underwater => &[Paint::Slate, Paint::Copper],
        _ => &[Paint::Tile, Paint::Tile, Paint::Thatch, Paint::Slate, Paint::Shingle],
    };
    part.roof.get_or_insert(*pick(roofs, seed, salt));
    match part.form {
        Form::Prop(prop) => part.form = Form::Prop(scenery::native(prop, ground)),
        Form::Patch(Patch::Lawn) if is_rock => part.form = Form::Patch(Patch::Paving),
        _ => {}
    }
}

/// The ground first, then the shadows on it, then all that stands, from the back to the front.
fn assemble(mut parts: Vec<Part>, building: &Building, ground: Ground) -> Sketch {
    let mut sketch = Sketch::default();
    for part in &parts {
        if let Form::Patch(patch) = part.form {
            sketch.put(&props::patch(patch, part.size[0], part.size[1]), foot(part), part.scale);
        }
    }
    sketch.fill(parts.iter().filter_map(shadow).collect(), scenery::yard(ground).shaded(0.17));
    parts.sort_by(|a, b| place(b)[1].total_cmp(&place(a)[1]));
    let is_damaged = building.condition == Condition::Damaged;
    for part in &parts {
        let drawn = match part.form {
            Form::Patch(_) => continue,
            Form::Prop(it) => prop(it),
            Form::Sign => &props::sign(&building.icon),
            _ if building.condition == Condition::UnderConstruction => &unfinished(part),
            Form::Solid(solid) => &solids::draw(solid, part, is_damaged),
            Form::Round(round) => &rounds::draw(round, part, is_damaged),
        };
        sketch.put(drawn, foot(part), part.scale);
    }
    sketch
}

fn shadow(part: &Part) -> Option<Path> {
    let [width, depth, height] = part.size;
    let (half, length) = (width / 2.0, (height * 0.3).min(5.0));
    let outline = match part.form {
        _ if place(part)[2] > 0.0 => return None,
        Form::Solid(_) => {
            let corners =
                [(-half, 0.0), (half, depth), (half + length, depth), (half + length, -2.0), (1.0 - half, -2.0)];
            Path::polygon(corners.map(|(right, back)| seen(right, back, 0.0)))
        }
        Form::Round(_) => {
            Path::circle(point(0.0, -0.8), 1.0).mapped(|at| point(at.x * half + length * 0.6, at.y * half * 0.34 + 0.6))
        }
        Form::Prop(Prop::Tree | Prop::Pine) => {
            Path::circle(point(0.5, 0.0), 1.0).mapped(|at| point(at.x * 4.5, at.y * 1.4))
        }
        _ => return None,
    };
    Some(outline.placed(foot(part), part.scale))
}

/// Half its walls and no roof, inside its scaffolding.
fn unfinished(part: &Part) -> Sketch {
    let [width, depth, height] = part.size;
    let low = Part { size: [width, depth, height * 0.55], roof: part.walls, trims: vec![Trim::Blind], ..part.clone() };
    let (mut sketch, depth) = match part.form {
        Form::Round(_) => (rounds::draw(Round::Ring, &low, false), 0.0),
        _ => (solids::draw(Solid::Block, &low, false), depth),
    };
    sketch.put(&solids::scaffold([width, depth, height]), Point::default(), 1.0);
    sketch
}
