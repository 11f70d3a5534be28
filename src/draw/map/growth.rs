//! The map month by month.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::names::Namer;
use super::{Cell, Hex, Layout, Map, Sheet, bounds, land, legend, places};
use crate::draw::growth::{Growth, Recorder, Step};
use crate::draw::scene::Scene;

/// So many months' maps are held at a time.
const BATCH: usize = 16;

/// In the order of painting.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Layer {
    Frame,
    Land(Cell),
    Ways(usize, Cell),
    Bounds(Cell),
    Places(Cell),
    Names(Cell),
}

/// All that the look of a hex's layer depends on.
#[derive(PartialEq)]
enum Look<'a> {
    Frame,
    Land(bool, [bool; 3]),
    Ways(Hex<'a>, Vec<Cell>),
    Bounds(Hex<'a>, [bool; 6]),
    Whole(Hex<'a>),
}

/// The growth of the picture that `today.draw(width, height)` gives. `then` gives each month's map.
pub fn growth<'a, M: Sync>(
    today: &Map,
    (width, height): (f32, f32),
    months: &[(Step, M)],
    then: impl Fn(&M) -> Option<Map<'a>> + Sync,
) -> Option<Growth> {
    let (layout, mut recorder, mut last) = (Layout::fit(today, width, height), Recorder::new(), Map::default());
    for batch in months.chunks(BATCH) {
        let mut maps: Vec<_> = batch.par_iter().filter_map(|(step, month)| Some((step, then(month)?))).collect();
        let all: Vec<&Map> = [&last].into_iter().chain(maps.iter().map(|(_, map)| map)).collect();
        let sheets: Vec<Sheet> = all.into_par_iter().map(|map| Sheet::new(map, layout)).collect();
        let changes: Vec<_> = sheets.par_windows(2).map(|pair| changed_cells(&pair[0], &pair[1])).collect();
        for (((step, _), sheet), cells) in maps.iter().zip(&sheets[1..]).zip(changes) {
            let looks = cells.into_iter().flat_map(|cell| layers(sheet, cell));
            recorder.change(step, looks.chain([(Layer::Frame, Some(Look::Frame))]), |layer, _| {
                let mut scene = layout.blank(String::new());
                draw(&mut scene, sheet, today, layer);
                let mut scene = layout.shrink(scene);
                if layer == Layer::Frame {
                    legend::draw(&mut scene, today.shown());
                }
                scene
            });
        }
        drop(sheets);
        last = maps.pop().map_or(last, |(_, map)| map);
    }
    recorder.finish()
}

/// Every cell that may look different: a hex's borders depend on its neighbours, and its ways on hexes further off.
fn changed_cells(before: &Sheet, after: &Sheet) -> BTreeSet<Cell> {
    let gone = before.map.hexes.iter().filter(|hex| !after.hexes.contains_key(&hex.cell));
    let new = after.map.hexes.iter().filter(|hex| before.hexes.get(&hex.cell) != Some(hex));
    let around = gone.chain(new).flat_map(|hex| after.map.stagger.neighbours(hex.cell).into_iter().chain([hex.cell]));
    let rerouted = before.networks.iter().zip(&after.networks).flat_map(|(old, new)| new.rerouted_since(old));
    around.chain(rerouted).collect()
}

/// Each layer of a cell, and its look if it is drawn.
fn layers<'a>(sheet: &Sheet<'_, 'a>, cell: Cell) -> [(Layer, Option<Look<'a>>); 6] {
    let hex = sheet.hexes.get(&cell).copied();
    let land =
        |hex: &Hex| Look::Land(hex.claimed, [hex.town.is_some(), hex.name.is_some(), hex.icons().next().is_some()]);
    let ways = |index: usize| {
        let look = hex.zip(sheet.networks[index].links_of(cell));
        (Layer::Ways(index, cell), look.map(|(hex, links)| Look::Ways(hex.clone(), links.clone())))
    };
    let bounds = |hex: &Hex<'a>| {
        let frontier = bounds::frontier(sheet, hex);
        (hex.hidden || frontier.contains(&true)).then(|| Look::Bounds(hex.clone(), frontier))
    };
    let named = hex.filter(|hex| hex.town.is_some() || hex.name.is_some());
    [
        (Layer::Land(cell), hex.map(land)),
        ways(0),
        ways(1),
        (Layer::Bounds(cell), hex.and_then(bounds)),
        (Layer::Places(cell), hex.cloned().map(Look::Whole)),
        (Layer::Names(cell), named.cloned().map(Look::Whole)),
    ]
}

fn draw(scene: &mut Scene, sheet: &Sheet, today: &Map, layer: Layer) {
    match layer {
        Layer::Frame => Sheet::new(today, sheet.layout).draw_frame(scene),
        Layer::Land(cell) => land::draw(scene, sheet, &[sheet.hexes[&cell]]),
        Layer::Ways(index, cell) => sheet.networks[index].draw(scene, sheet, &[sheet.hexes[&cell]]),
        Layer::Bounds(cell) => bounds::draw(scene, sheet, &[sheet.hexes[&cell]]),
        Layer::Places(cell) => places::draw(scene, sheet, &[sheet.hexes[&cell]]),
        Layer::Names(cell) => {
            let around = sheet.map.stagger.neighbours(cell).into_iter().chain([cell]);
            let around: Vec<&Hex> = around.filter_map(|cell| sheet.hexes.get(&cell).copied()).collect();
            Namer::new(sheet, &around).name_places(scene, &[sheet.hexes[&cell]]);
        }
    }
}
