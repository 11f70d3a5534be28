//! The key under a map: only what the map shows.

use std::collections::BTreeSet;

use super::bounds::{draw_border, draw_new_claims};
use super::{Hex, Realm, Terrain, Way, places};
use crate::draw::icons::Icon;
use crate::draw::ink::{FADED, SEPIA, VIOLET, pen};
use crate::draw::path::{Rect, point};
use crate::draw::scene::{Anchor, Path, Point, Scene};
use crate::draw::text::{label, width};

const SIZE: f32 = 8.0;
const SAMPLE: f32 = 17.0;
const GAP: f32 = 11.0;
const ROW: f32 = 15.0;

#[derive(PartialEq)]
enum Sample<'a> {
    Terrain(&'a str),
    Feature(&'a str),
    Town { capital: bool },
    Manor,
    Border,
    Realm(&'a Realm),
    NewClaim,
    Hidden,
}

/// Adds the key below what is already drawn, in centred rows, and lengthens the scene to hold it.
pub fn draw<'a, 'h: 'a>(scene: &mut Scene, hexes: impl Iterator<Item = &'a Hex<'h>>) {
    let room = scene.width - 8.0;
    let span = |name: &str| (SAMPLE + 3.0 + width(name, SIZE, false) + GAP).min(room);
    let mut rows: Vec<(f32, Vec<(&str, Sample)>)> = Vec::new();
    for (name, sample) in entries(&hexes.collect::<Vec<_>>()) {
        match rows.last_mut() {
            Some((used, row)) if *used + span(name) <= room + GAP => {
                *used += span(name);
                row.push((name, sample));
            }
            _ => rows.push((span(name), vec![(name, sample)])),
        }
    }
    for (used, row) in rows {
        let mut at = point((scene.width - used + GAP) / 2.0, scene.height + ROW / 2.0 + 1.0);
        for (name, sample) in row {
            draw_sample(scene, &sample, at + point(SAMPLE / 2.0, 0.0));
            let text = label(name, at + point(SAMPLE + 3.0, 2.6), SIZE).anchored(Anchor::Start);
            text.fitted(room - SAMPLE - GAP, 1).into_iter().for_each(|line| scene.write(line));
            at.x += span(name);
        }
        scene.height += ROW;
    }
    scene.height += 3.0;
}

fn entries<'a>(hexes: &[&'a Hex]) -> Vec<(&'a str, Sample<'a>)> {
    let terrains = hexes.iter().filter_map(|hex| hex.terrain).map(|it| (it.name.as_str(), Sample::Terrain(&it.look)));
    let features = hexes.iter().flat_map(|hex| &hex.features).map(|it| (it.name.as_str(), Sample::Feature(&it.icon)));
    let mut entries: Vec<_> = terrains.chain(features).filter(|(name, _)| !name.is_empty()).collect();
    entries.sort_by_key(|(name, sample)| (!matches!(sample, Sample::Terrain(_)), *name));
    entries.dedup();
    let any = |test: fn(&Hex) -> bool| hexes.iter().any(|hex| test(hex));
    let signs = [
        (any(|hex| hex.town.as_ref().is_some_and(|town| town.capital)), "Capital", Sample::Town { capital: true }),
        (
            any(|hex| hex.town.as_ref().is_some_and(|town| !town.capital && !town.manor)),
            "Settlement",
            Sample::Town { capital: false },
        ),
        (any(|hex| hex.town.as_ref().is_some_and(|town| town.manor)), "Manor", Sample::Manor),
        (any(|hex| hex.claimed), "Border", Sample::Border),
        (any(|hex| hex.newly_claimed), "Newly claimed", Sample::NewClaim),
        (any(|hex| hex.hidden), "Hidden from the players", Sample::Hidden),
    ];
    entries.extend(signs.into_iter().filter(|(shown, ..)| *shown).map(|(_, name, sample)| (name, sample)));
    let realms: BTreeSet<&Realm> = hexes.iter().filter_map(|hex| hex.realm.as_ref()).collect();
    entries.extend(realms.into_iter().map(|realm| (realm.name.as_str(), Sample::Realm(realm))));
    entries
}

fn draw_sample(scene: &mut Scene, sample: &Sample, at: Point) {
    let swatch = Rect::around(at, SAMPLE, 11.5);
    let stretch = Path::line([at - point(SAMPLE / 2.0 - 1.0, 0.0), at + point(SAMPLE / 2.0 - 1.0, 0.0)]);
    match sample {
        Sample::Terrain(look) => {
            let terrain = Terrain::named(look);
            scene.outlined(swatch.path(), terrain.wash, pen(FADED, 0.3));
            terrain.draw_signs(scene, &[at], 0.9, false);
        }
        Sample::Feature(icon) => match Way::of_icon(icon) {
            Some(way) => way.paint(scene, stretch, 0.8),
            None => scene.fill(Icon::named(icon).at(at + point(3.0, 0.0), 10.0), SEPIA),
        },
        Sample::Town { capital } => places::draw_towns(scene, vec![at + point(2.0, 0.0)], 6.0, *capital, false),
        Sample::Manor => places::draw_towns(scene, vec![at + point(2.0, 0.0)], 6.0, false, true),
        Sample::Border => draw_border(scene, stretch, 0.8),
        Sample::Realm(realm) => realm.draw_border(scene, stretch, 0.8),
        Sample::NewClaim => draw_new_claims(scene, swatch.grown(-1.0).path(), 0.8),
        Sample::Hidden => scene.stroke(swatch.grown(-1.0).path(), pen(VIOLET, 0.9).dashed(3.0, 1.5)),
    }
}
