//! The map month by month.

use super::names::Namer;
use super::{Cell, Hex, Layout, Map, Sheet, bounds, land, legend, places};
use crate::draw::growth::{Growth, Recorder, Step};
use crate::draw::scene::Scene;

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
    Ways(&'a Hex, Vec<Cell>),
    Bounds(&'a Hex, [bool; 6]),
    Whole(&'a Hex),
}

/// The growth of the picture that `today.draw(width, height)` gives.
pub fn growth(today: &Map, months: &[(Step, Map)], width: f32, height: f32) -> Option<Growth> {
    let (layout, mut recorder) = (Layout::fit(today, width, height), Recorder::new());
    for (step, map) in months {
        let sheet = Sheet::new(map, layout);
        let pieces = map.hexes.iter().flat_map(|hex| layers(&sheet, hex)).chain([(Layer::Frame, Look::Frame)]);
        recorder.record(step, pieces, |layer, _| {
            let mut scene = layout.blank(String::new());
            draw(&mut scene, &sheet, today, layer);
            let mut scene = layout.shrink(scene);
            if layer == Layer::Frame {
                legend::draw(&mut scene, today.shown());
            }
            scene
        });
    }
    recorder.finish()
}

fn layers<'a>(sheet: &Sheet, hex: &'a Hex) -> Vec<(Layer, Look<'a>)> {
    let (cell, frontier) = (hex.cell, bounds::frontier(sheet, hex));
    let crowding = [hex.town.is_some(), hex.name.is_some(), hex.icons().next().is_some()];
    let mut layers =
        vec![(Layer::Land(cell), Look::Land(hex.claimed, crowding)), (Layer::Places(cell), Look::Whole(hex))];
    for (index, network) in sheet.networks.iter().enumerate() {
        layers.extend(network.links_of(cell).map(|links| (Layer::Ways(index, cell), Look::Ways(hex, links.clone()))));
    }
    layers
        .extend((hex.hidden || frontier.contains(&true)).then_some((Layer::Bounds(cell), Look::Bounds(hex, frontier))));
    layers.extend((hex.town.is_some() || hex.name.is_some()).then_some((Layer::Names(cell), Look::Whole(hex))));
    layers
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
