//! Building tiles to cut out and lay on the blank grid.

use super::{ALLEY, Building, LOT, SIZE, plate, plots};
use crate::campaign::GridStyle;
use crate::draw::path::rect;
use crate::draw::scene::Scene;

const TILE_COLUMNS: usize = 7;
const TILE_ROWS: usize = 9;
/// Tiles are as far apart as lots, so one of two lots spans the alley exactly.
const PITCH: f32 = LOT + ALLEY;

#[derive(Debug, Clone)]
pub struct Tile {
    pub building: Building,
    /// 1, 2 or 4.
    pub lots: u8,
}

/// The tiles, largest first, packed onto sheets as wide as the grid so that both print at one scale.
pub fn tile_sheets(tiles: &[Tile], style: GridStyle) -> Vec<Scene> {
    let mut tiles: Vec<&Tile> = tiles.iter().collect();
    tiles.sort_by_key(|tile| std::cmp::Reverse(tile.lots));
    let mut sheets: Vec<Sheet> = Vec::new();
    for tile in tiles {
        if !sheets.iter_mut().any(|sheet| sheet.add(tile, style)) {
            let mut sheet = Sheet { scene: Scene::new(SIZE, 0.0, "Building tiles to cut out"), taken: Vec::new() };
            sheet.add(tile, style);
            sheets.push(sheet);
        }
    }
    sheets.into_iter().map(|sheet| sheet.scene).collect()
}

struct Sheet {
    scene: Scene,
    /// Column and row.
    taken: Vec<(usize, usize)>,
}

impl Sheet {
    /// Draws the tile in the first gap that holds it, if there is one.
    fn add(&mut self, tile: &Tile, style: GridStyle) -> bool {
        let (columns, rows) = (if tile.lots > 1 { 2 } else { 1 }, if tile.lots > 2 { 2 } else { 1 });
        let cells = |(x, y): (usize, usize)| (0..columns * rows).map(move |i| (x + i % columns, y + i / columns));
        let mut corners = (0..=TILE_ROWS - rows).flat_map(|y| (0..=TILE_COLUMNS - columns).map(move |x| (x, y)));
        let Some((x, y)) = corners.find(|corner| cells(*corner).all(|cell| !self.taken.contains(&cell))) else {
            return false;
        };
        self.taken.extend(cells((x, y)));
        let left = (SIZE - TILE_COLUMNS as f32 * PITCH + ALLEY) / 2.0;
        let span = |lots: usize| lots as f32 * PITCH - ALLEY;
        let area = rect(left + x as f32 * PITCH, ALLEY + y as f32 * PITCH, span(columns), span(rows));
        match style {
            GridStyle::Plan => plots::draw_building(&mut self.scene, area, &tile.building, 1),
            GridStyle::Illustrated => plate::draw_tile(&mut self.scene, area, &tile.building),
        }
        self.scene.height = self.scene.height.max(area.bottom() + ALLEY);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_fill_a_sheet_before_they_start_another() {
        let tile = |lots| Tile { building: Building { kind: "Hall".into(), ..Building::default() }, lots };
        // 7 × 9 = 63 lots to a sheet: 3 × 4 + 5 × 2 + 41.
        let mut tiles = [vec![tile(1); 41], vec![tile(2); 5], vec![tile(4); 3]].concat();
        assert_eq!(tile_sheets(&tiles, GridStyle::Plan).len(), 1);
        tiles.push(tile(1));
        assert_eq!(
            tile_sheets(&tiles, GridStyle::Plan).iter().map(|sheet| sheet.labels().count()).collect::<Vec<_>>(),
            [49, 1]
        );
    }
}
