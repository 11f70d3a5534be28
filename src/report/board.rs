//! What the planner shows of a kingdom: its figures, and pictures whose lots and hexes can be tapped.

use serde::Serialize;

use super::map::ROOM;
use super::reference::words::capital;
use super::sheets::odds::Check;
use super::sheets::settlements::district;
use super::{Edition, Page};
use crate::campaign::Lots;
use crate::draw::Scene;
use crate::kingdom::{Cause, Kingdom, Settlement, allowance};
use crate::rules::{Id, Stat};

#[derive(Serialize)]
pub struct Board {
    figures: Vec<Figure>,
    checks: Vec<KeyedCheck>,
    limits: Vec<Limit>,
    settlements: Vec<Town>,
    map: Option<Picture>,
    hexes: Vec<Hex>,
    edicts: Vec<Edict>,
}

#[derive(Serialize)]
struct Figure {
    key: String,
    name: String,
    before: i64,
    after: i64,
    more_is_good: bool,
}

#[derive(Serialize)]
struct KeyedCheck {
    key: &'static str,
    #[serde(flatten)]
    check: Check,
    chance_before: i64,
}

#[derive(Serialize)]
struct Limit {
    name: String,
    left: i64,
    most: i64,
}

#[derive(Serialize)]
struct Town {
    name: String,
    districts: Vec<District>,
}

#[derive(Serialize)]
struct District {
    name: String,
    picture: Picture,
}

#[derive(Serialize)]
struct Picture {
    svg: String,
    alt: String,
    width: f32,
    height: f32,
    spots: Vec<Spot>,
}

#[derive(Serialize)]
struct Spot {
    name: String,
    about: String,
    outline: String,
}

#[derive(Serialize)]
struct Hex {
    label: String,
    about: String,
    claimed: bool,
}

#[derive(Serialize)]
struct Edict {
    name: String,
    level: String,
}

impl Board {
    /// `edition` ends with the month. `before` and `after` are the kingdom without its decisions and with them.
    pub fn new(edition: &Edition, before: &Kingdom, after: &Kingdom) -> Self {
        let limit = |(name, most): (&str, i64)| Limit {
            name: capital(name),
            left: (most - after.allowance.uses(name).count() as i64).max(0),
            most,
        };
        let edicts = after.rules.edicts.iter().filter_map(|(id, edict)| {
            Some(Edict {
                name: capital(after.rules.edicts.name(id)),
                level: edict.levels.name(after.level(id)?).into(),
            })
        });
        let hexes = hexes(edition);
        Self {
            figures: figures(before, after),
            checks: Stat::CHECKS
                .map(|stat| KeyedCheck {
                    key: stat.word(),
                    check: Check::of(after, stat, 0),
                    chance_before: Check::of(before, stat, 0).chance,
                })
                .into(),
            limits: allowance::limits(after).into_iter().map(limit).collect(),
            settlements: edition.kingdom().land().all_towns().filter_map(|(id, _)| town(edition, id)).collect(),
            map: map(edition, &hexes),
            hexes,
            edicts: edicts.collect(),
        }
    }

    /// Of a manor that keeps its own books, without the month's decisions and with them.
    pub fn add_treasury(&mut self, manor: &str, before: i64, after: i64) {
        let name = format!("Treasury of {manor}");
        self.figures.push(Figure { key: name.clone(), name, before, after, more_is_good: true });
    }
}

fn figures(before: &Kingdom, after: &Kingdom) -> Vec<Figure> {
    let figure = |key: &str, of: fn(&Kingdom) -> i64| Figure {
        key: key.into(),
        name: capital(key),
        before: of(before),
        after: of(after),
        more_is_good: key != "unrest",
    };
    let (old, new) = (before.totals(), after.totals());
    let total = |stat: Stat| Figure {
        key: stat.word().into(),
        name: stat.title(),
        before: old[stat],
        after: new[stat],
        more_is_good: Stat::CHECKS.contains(&stat),
    };
    let mut figures = vec![figure("treasury", |it| it.treasury)];
    figures.extend(Stat::CHECKS.map(total));
    figures.push(figure("unrest", |it| it.unrest));
    figures.extend([Stat::Consumption, Stat::ControlDc].map(total));
    figures.push(figure("size", Kingdom::size));
    figures
}

fn town(edition: &Edition, id: Id<Settlement>) -> Option<Town> {
    let (name, mut page) = (edition.today().settlement(id)?.name, Page::default());
    let districts = district::districts(edition, &mut page, id, &[]);
    let describe = |(at, district): (usize, district::District)| {
        let on = |lot: Vec<super::lens::Named>| lot.into_iter().map(|it| it.name).collect::<Vec<_>>().join(", ");
        let lots = Lots::ALL.each().map(|lot| lot.to_string()).zip(district.grid.into_iter().flatten().map(on));
        let name = Some(district.named.name).filter(|name| !name.is_empty());
        let picture = Picture::new(page.parts.scene(&district.plan)?, lots);
        Some(District { name: name.unwrap_or_else(|| format!("District {}", at + 1)), picture })
    };
    Some(Town { name, districts: districts.into_iter().enumerate().filter_map(describe).collect() })
}

fn hexes(edition: &Edition) -> Vec<Hex> {
    let kingdom = edition.kingdom();
    let describe = |(id, hex, _): (_, &crate::kingdom::Hex, _)| {
        let towns = kingdom.land().towns().filter(|(_, town)| town.hex == Some(id));
        let words = (hex.name.iter().map(|name| name.to_string()))
            .chain(hex.terrain.map(|terrain| kingdom.name_of(Cause::Terrain(terrain))))
            .chain(towns.filter_map(|(town, _)| Some(edition.today().settlement(town)?.name)))
            .chain(hex.has.iter().map(|has| kingdom.rules.features.name(has.value).to_owned()));
        Hex {
            label: hex.label.to_string(),
            about: capital(&words.collect::<Vec<_>>().join(", ")),
            claimed: hex.claimed,
        }
    };
    edition.hex_anchors().map(describe).filter(|hex| !hex.label.is_empty()).collect()
}

fn map(edition: &Edition, hexes: &[Hex]) -> Option<Picture> {
    let map = edition.todays_map()?;
    let about = |label: &str| hexes.iter().find(|hex| hex.label == label).map(|hex| hex.about.clone());
    let linked = map.hexes.iter().filter(|hex| hex.link.is_some());
    Some(Picture::new(
        &map.draw(ROOM.0, ROOM.1),
        linked.map(|hex| (hex.label.into(), about(hex.label).unwrap_or_default())),
    ))
}

impl Picture {
    /// `spots` has the name of each of the scene's links, and what is there.
    fn new(scene: &Scene, spots: impl Iterator<Item = (String, String)>) -> Self {
        let spots =
            spots.zip(&scene.links).map(|((name, about), link)| Spot { name, about, outline: link.outline.to_svg() });
        Self {
            svg: scene.to_svg(),
            alt: scene.alt.clone(),
            width: scene.width,
            height: scene.height,
            spots: spots.collect(),
        }
    }
}
