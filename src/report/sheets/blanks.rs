//! What a table prints to fill in by hand: a kingdom sheet, a district, and tiles to lay on it.

use serde::Serialize;

use super::settlements::district;
use crate::campaign::GridStyle;
use crate::draw::grid::{self, Tile};
use crate::kingdom::Category;
use crate::report::reference::words::capital;
use crate::report::{Edition, Outline, Page};
use crate::rules::{Rules, Stat};

/// How many tiles there are of a cheap home, and of any other building of one lot.
const HOMES: usize = 10;
const SMALL_BUILDINGS: usize = 2;
const DEAR: i64 = 10;

#[derive(Serialize)]
struct Edict {
    name: String,
    levels: Vec<String>,
}

pub(in crate::report) fn outline(edition: &Edition) -> Outline {
    [kingdom(edition), district(edition), tiles(edition)].into_iter().map(Outline::printed).collect()
}

fn blank(edition: &Edition, route: &str, template: &'static str, title: &str) -> Page {
    let mut page = Page { listed: false, ..edition.page(route, template, title, edition.now()) };
    page.set("rules", &*edition.content.rules.name);
    page
}

fn kingdom(edition: &Edition) -> Page {
    use Category::*;
    let rules: &Rules = &edition.kingdom().rules;
    let mut page = blank(edition, "blank/kingdom", "blank/kingdom.md", "Blank kingdom sheet");
    let edicts = rules.edicts.iter().map(|(id, edict)| Edict {
        name: capital(rules.edicts.name(id)),
        levels: edict.levels.iter().map(|(level, _)| edict.levels.name(level).to_owned()).collect(),
    });
    let figures: Vec<String> = super::kingdom::shown_figures(edition.kingdom()).map(|figure| figure.title()).collect();
    page.set("stats", &Stat::CHECKS.map(Stat::title));
    page.set(
        "columns",
        &[Alignment, Leaders, Vacancies, Buildings, Land, Edicts, Other, Unrest].map(|column| column.word()),
    );
    page.set("figures", &figures);
    page.set("roles", &rules.roles.iter().map(|(id, _)| rules.roles.name(id)).collect::<Vec<_>>());
    page.set("edicts", &edicts.collect::<Vec<_>>());
    page
}

fn district(edition: &Edition) -> Page {
    let mut page = blank(edition, "blank/district", "blank/district.md", "Blank district grid");
    let plan = edition.draw(&mut page, "blank-district", || grid::District::default().draw(GridStyle::Plan));
    page.set("plan", &plan);
    page
}

fn tiles(edition: &Edition) -> Page {
    let rules: &Rules = &edition.kingdom().rules;
    let mut page = blank(edition, "blank/tiles", "blank/tiles.md", "Building tiles");
    let on_lots = rules.buildings.iter().filter(|(_, building)| building.lots > 0 && !building.border);
    let tiles = on_lots.flat_map(|(id, building)| {
        let copies = match building.lots {
            1 if building.first_is_free && building.cost < DEAR => HOMES,
            1 if building.per_settlement.or(building.per_district).is_none() => SMALL_BUILDINGS,
            _ => 1,
        };
        std::iter::repeat_n(Tile { building: district::drawn(edition, id, None), lots: building.lots as u8 }, copies)
    });
    let sheets =
        grid::tile_sheets(&tiles.collect::<Vec<_>>(), edition.content.campaign.style.grid).into_iter().zip(1..);
    let sheets: Vec<String> =
        sheets.map(|(sheet, number)| edition.draw(&mut page, &format!("tiles-{number}"), || sheet)).collect();
    page.set("sheets", &sheets);
    page
}
