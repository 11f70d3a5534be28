//! From the names on a district's lots to its buildings, where a large one is named in each of its lots or only once.

use super::cells::{self, Mention};
use super::grids::Grid;
use super::plan::Source;
use super::settlements::Wanted;
use super::sheet::{Cell, address};
use super::{Importer, Remark};
use crate::campaign::{GridPlace, Lots};

/// What people put in the other lots of a large building.
const DITTO: [&str; 8] = ["\"", "''", "^", "<", "↑", "←", "〃", "x"];

/// The one way, or a first way, to cover these lots with buildings of this size.
pub fn tiling(lots: Lots, size: i64) -> Option<Vec<Lots>> {
    let Some(first) = lots.each().next() else { return Some(Vec::new()) };
    let mut fitting = Lots::footprints(size).filter(|it| it.overlaps(first) && it.without(lots).is_empty());
    (lots.count() % size == 0).then_some(())?;
    fitting.find_map(|footprint| Some([vec![footprint], tiling(lots.without(footprint), size)?].concat()))
}

impl Grid<'_> {
    fn cell(&self, lot: Lots) -> Cell {
        let (column, row, ..) = lot.bounds();
        (self.rows[row as usize], self.columns[column as usize])
    }

    fn source(&self, lot: Lots) -> Source {
        Source::new(self.sheet, format!("cell {}", address(self.cell(lot))))
    }
}

pub fn read(importer: &mut Importer, grid: &Grid) -> Vec<Wanted> {
    let rules = importer.rules;
    let (mut empty, mut named) = (Lots::default(), Vec::<(Mention, Lots)>::new());
    for lot in Lots::ALL.each() {
        let text = grid.sheet.seen(grid.cell(lot));
        if text.is_empty() || DITTO.contains(&text) {
            empty = empty.with(lot);
            continue;
        }
        for mention in cells::sound(text).map_or_else(|why| vec![Err(why)], |text| cells::mentions(rules, text)) {
            match (&mention, named.iter_mut().find(|(other, _)| mention.as_ref() == Ok(other))) {
                (Err(why), _) => importer.note(Remark::Unused, &grid.source(lot), why),
                (Ok(Mention { count: Some(2..), .. }), _) => {
                    importer.note(Remark::Unused, &grid.source(lot), format!("\"{text}\" is more than a lot holds"));
                }
                (Ok(_), Some((_, lots))) => *lots = lots.with(lot),
                (Ok(mention), None) => named.push((mention.clone(), lot)),
            }
        }
    }
    let size = |mention: &Mention| rules.buildings[mention.kind].lots.max(1);
    let is_named_once = named.iter().any(|(mention, lots)| tiling(*lots, size(mention)).is_none());
    let is_merged = |footprint: &Lots| {
        let corners = footprint.each().next().zip(footprint.each().last());
        corners.is_some_and(|(first, last)| grid.sheet.merged.contains(&(grid.cell(first), grid.cell(last))))
    };
    let (mut placed, mut pending, unnamed) =
        (Vec::<(Mention, Lots, Option<Lots>)>::new(), Vec::<(Mention, Lots)>::new(), empty);
    for (mention, mut lots) in named {
        for footprint in Lots::footprints(size(&mention)).filter(is_merged) {
            if footprint.without(lots).is_empty() {
                lots = lots.without(footprint);
                placed.push((mention.clone(), footprint, Some(footprint)));
            }
        }
        let Some(footprints) = tiling(lots, size(&mention)) else {
            pending.push((mention, lots));
            continue;
        };
        placed.extend(footprints.into_iter().map(|lots| (mention.clone(), lots, Some(lots))));
    }
    // The one with the fewest ways to lie goes first, so that no other takes its room.
    while let Some((index, lot, ways)) = (pending.iter().enumerate())
        .flat_map(|(index, (mention, lots))| {
            lots.each().map(move |lot| (index, lot, ways(lot, *lots, empty, size(mention))))
        })
        .min_by_key(|(index, _, ways)| {
            (ways.first().map(|way| -way.without(empty).count()), ways.len(), -size(&pending[*index].0))
        })
    {
        let (mention, lots) = &mut pending[index];
        let (name, footprint) = (rules.buildings.name(mention.kind), ways.first().copied());
        let doubt = match &ways[..] {
            [] => Some(format!("the {name} fills {} lots and has no room here, so it is not placed", size(mention))),
            [first, _, ..] => Some(format!("the {name} could lie several ways, and was put on lots {first}")),
            _ => None,
        };
        doubt.into_iter().for_each(|doubt| importer.note(Remark::Assumed, &grid.source(lot), doubt));
        (*lots, empty) = (lots.without(footprint.unwrap_or(lot)), empty.without(footprint.unwrap_or(lot)));
        placed.push((mention.clone(), lot, footprint));
    }
    // Where others are named once, two names side by side may be two buildings that each run on into an empty lot.
    for (mention, lots) in placed.iter().filter_map(|(mention, _, lots)| Some((mention, (*lots)?))) {
        let has_room = lots.count() == 2 && lots.each().all(|lot| lot.and_around().overlaps(empty));
        if is_named_once && has_room && !lots.overlaps(unnamed) && !is_merged(&lots) {
            let name = rules.buildings.name(mention.kind);
            importer.note(
                Remark::Assumed,
                &grid.source(lots),
                format!("lots {lots} were taken for one {name}, not two"),
            );
        }
    }
    placed.sort_by_key(|(_, lot, _)| grid.cell(*lot));
    let wanted = |(mention, lot, footprint): (Mention, Lots, Option<Lots>)| {
        let building = &rules.buildings[mention.kind];
        let takes_a_lot = building.lots > 0 || building.can_share() && !building.border;
        Wanted {
            mention,
            district: None,
            at: footprint.filter(|_| takes_a_lot).map(GridPlace::from),
            source: grid.source(lot),
        }
    };
    placed.into_iter().map(wanted).collect()
}

/// The footprints that hold `lot` and else only its own name or nothing: those with the most of its name, and of these
/// the ones that start there, as in a merged cell.
fn ways(lot: Lots, own: Lots, empty: Lots, size: i64) -> Vec<Lots> {
    let fitting = Lots::footprints(size).filter(|it| it.overlaps(lot) && it.without(own.with(empty)).is_empty());
    let merit = |footprint: &Lots| (footprint.without(empty).count(), footprint.each().next() == Some(lot));
    let mut ways: Vec<Lots> = fitting.collect();
    let best = ways.iter().map(merit).max();
    ways.retain(|footprint| Some(merit(footprint)) == best);
    ways
}
