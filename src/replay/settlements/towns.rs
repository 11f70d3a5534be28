//! Adding a settlement, a district or a building to the land.

use std::sync::Arc;

use crate::campaign::{Adjoins, MOST_DISTRICTS, MOST_SETTLEMENTS, Side};
use crate::kingdom::settlements::{limits, traits};
use crate::kingdom::{District, PlacedBuilding, Settlement, Where, lookup};
use crate::replay::Month;
use crate::rules::{Borders, ExoticKind, Id};
use crate::source::{Code, Diagnostic, Spanned};

const MOST_BUILDINGS_IN_SETTLEMENT: usize = 1000;
const MOST_BUILDINGS: usize = 10_000;

/// A settlement with its first district.
pub fn add(month: &mut Month, name: &Arc<str>, place: Where, district: District) -> Option<Id<Settlement>> {
    let id = Id::new(month.kingdom.land().settlements.len());
    if !month.has_room(id.index(), MOST_SETTLEMENTS, "settlements") {
        return None;
    }
    let (terrain, origin) = (month.kingdom.land().terrain_of(place), month.kingdom.origin(&month.notes));
    month.kingdom.land_mut().settlements.push(Arc::new(Settlement {
        name: name.clone(),
        hex: place.hex(),
        terrain,
        districts: vec![district],
        seams: Vec::new(),
        buildings: Vec::new(),
        rubble: Vec::new(),
        kind: None,
        squares: 1,
        attributes: Vec::new(),
        manor: None,
        ours: true,
        doubtful: false,
        unseen_value: 0,
        origin,
        summary: Default::default(),
    }));
    Some(id)
}

pub(super) fn add_district(month: &mut Month, settlement: Id<Settlement>, district: District) -> Option<usize> {
    let count = month.kingdom.land()[settlement].districts.len();
    month.has_room(count, MOST_DISTRICTS, "districts in one settlement").then(|| {
        let town = &mut month.kingdom.land_mut()[settlement];
        town.districts.push(district);
        town.squares += 1;
        surround(month, settlement);
        count
    })
}

/// Notes the borders that a district shares with others.
pub(super) fn adjoin(month: &mut Month, settlement: Id<Settlement>, district: usize, entry: &Adjoins) {
    let borders = [
        (&entry.north, Side::North, Side::South),
        (&entry.east, Side::East, Side::West),
        (&entry.south, Side::South, Side::North),
        (&entry.west, Side::West, Side::East),
    ];
    for (name, side, opposite) in borders.into_iter().filter_map(|(name, a, b)| Some((name.as_ref()?, a, b))) {
        let Some(other) = month.found(lookup::district(month.kingdom, settlement, name)) else { continue };
        if other == district {
            let problem = Diagnostic::error(Code::BadValue, name.span, "a district cannot adjoin itself");
            month.report([problem.hint("name the district on the other side")]);
        } else {
            month.kingdom.land_mut()[settlement].seams.push([(district, side), (other, opposite)]);
        }
    }
}

/// Makes a settlement one of an exotic kind.
pub(super) fn make_exotic(month: &mut Month, settlement: Id<Settlement>, kind: Spanned<Id<ExoticKind>>, place: Where) {
    let water: Vec<Side> = month.kingdom.land()[settlement].districts.iter().flat_map(|d| d.water.clone()).collect();
    month.report(limits::check_kind(month.kingdom, kind.value, place, &water, kind.span));
    month.kingdom.land_mut()[settlement].kind = Some(kind.value);
    surround(month, settlement);
}

fn surround(month: &mut Month, settlement: Id<Settlement>) {
    if traits::kind_of(month.kingdom, &month.kingdom.land()[settlement])
        .is_some_and(|kind| kind.borders == Some(Borders::Water))
    {
        month.kingdom.land_mut()[settlement]
            .districts
            .iter_mut()
            .for_each(|district| district.water = Side::ALL.into());
    }
}

/// How many more buildings the limits allow in a settlement; none is reported.
pub(super) fn room_in(month: &mut Month, settlement: Id<Settlement>) -> usize {
    let land = month.kingdom.land();
    let (here, all) =
        (land[settlement].buildings.len(), land.settlements.iter().map(|town| town.buildings.len()).sum());
    let fits = month.has_room(here, MOST_BUILDINGS_IN_SETTLEMENT, "buildings in one settlement")
        && month.has_room(all, MOST_BUILDINGS, "buildings in one campaign");
    if fits { (MOST_BUILDINGS_IN_SETTLEMENT - here).min(MOST_BUILDINGS - all) } else { 0 }
}

pub fn add_building(
    month: &mut Month,
    settlement: Id<Settlement>,
    built: PlacedBuilding,
) -> Option<Id<PlacedBuilding>> {
    (room_in(month, settlement) > 0).then(|| {
        let buildings = &mut month.kingdom.land_mut()[settlement].buildings;
        buildings.push(built);
        Id::new(buildings.len() - 1)
    })
}
