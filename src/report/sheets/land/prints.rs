//! The map's other forms: a poster for a large realm, and the proof that the GM's own map fits.

use serde::Serialize;

use crate::draw::map::Map;
use crate::report::map::{ROOM, ROUTE};
use crate::report::{Edition, Outline, Page};

#[derive(Serialize)]
struct PosterSheet {
    figure: String,
    row: usize,
    column: usize,
}

pub fn poster(edition: &Edition, map: &Map) -> Outline {
    if !edition.formats.print || !map.is_crowded(ROOM.0, ROOM.1) {
        return Outline::default();
    }
    let (mut page, poster) = (edition.sheet("map-poster", "map-poster.md", "The land, as a poster"), map.poster());
    let sheet = |(at, scene)| PosterSheet {
        figure: edition.draw(&mut page, &format!("poster-{at}"), || scene),
        row: at / poster.columns + 1,
        column: at % poster.columns + 1,
    };
    let sheets: Vec<PosterSheet> = poster.sheets.into_iter().enumerate().map(sheet).collect();
    let key = edition.draw(&mut page, "poster-key", || poster.key);
    page.set("sheets", &sheets);
    page.set("key", &key);
    Outline::printed(Page { listed: false, ..page })
}

/// It shows the whole picture, so only the GM has it.
pub fn proof(edition: &Edition, map: &Map) -> Outline {
    let Some(scene) = edition.gm.then(|| map.proof(ROOM.0, ROOM.1)).flatten() else { return Outline::default() };
    let mut page = edition.sheet("map-proof", "map-proof.md", "Does the map fit?");
    let proof = edition.draw(&mut page, "map-proof", || scene);
    page.set("proof", &proof);
    Outline::printed(Page { up: Some(ROUTE.into()), ..page })
}
