//! Where buildings could go: for hints, for `options`, and for drawing those that the file does not place.

use super::grid::GridCheck;
use super::neighbours::{Neighbours, is_company};
use super::placement;
use crate::campaign::{Lots, Side};
use crate::kingdom::{Kingdom, PlacedBuilding, Plan, Settlement, Spot};
use crate::rules::{Building, Id};

/// Every spot of a district that a building of this kind could take, legal or not.
pub fn spots_for(kingdom: &Kingdom, kind: Id<Building>) -> Vec<Spot> {
    let building = &kingdom.rules.buildings[kind];
    match building.lots {
        _ if building.border => Side::ALL.iter().map(|&side| Spot::Border(side)).collect(),
        0 if !building.can_share() => vec![Spot::Unplaced],
        lots => Lots::footprints(lots).map(Spot::Lots).collect(),
    }
}

/// The spots of `district` at which the grid's rules allow `plan`.
pub fn legal_spots(kingdom: &Kingdom, plan: &Plan, district: usize) -> Vec<Spot> {
    let mut plan = plan.clone();
    plan.built.district = Some(district);
    let mut spots = spots_for(kingdom, plan.built.kind);
    spots.retain(|&spot| {
        plan.built.spot = spot;
        placement::check_site(kingdom, &plan).is_empty()
    });
    spots
}

/// A district and spot for each unplaced building that there is room for, legal ones first.
/// Buildings that are not `shown` are treated as if they were not there.
pub fn lay_out(
    kingdom: &Kingdom,
    settlement: Id<Settlement>,
    shown: impl Fn(Id<PlacedBuilding>) -> bool,
) -> Vec<(Id<PlacedBuilding>, usize, Spot)> {
    let standing = kingdom.land()[settlement].standing().filter(|&(id, _)| shown(id));
    let (mut waiting, placed): (Vec<_>, Vec<_>) = standing.partition(|(_, built)| built.spot == Spot::Unplaced);
    let mut layout = Layout { kingdom, settlement, placed: placed.into_iter().map(|(_, b)| b.clone()).collect() };
    waiting.retain(|(_, built)| spots_for(kingdom, built.kind) != [Spot::Unplaced]);
    // The hardest to please come last, to be popped first.
    waiting.reverse();
    waiting.sort_by_key(|(_, built)| {
        let kind = &kingdom.rules.buildings[built.kind];
        (!kind.can_share(), kind.needs_water, kind.lots, kind.beside.is_some(), kind.not_beside.is_none())
    });
    let mut found = Vec::new();
    while let Some((id, built)) = waiting.pop() {
        let Some(host) = layout.place(built, None) else { continue };
        found.extend(host.district.map(|district| (id, district, host.spot)));
        let Some(wanted) = &kingdom.rules.buildings[built.kind].beside else { continue };
        for _ in 0..wanted.count {
            let next = waiting.iter().rposition(|(_, other)| is_company(other, wanted, &kingdom.rules));
            let Some((id, built)) = next.filter(|_| !layout.is_served(&host)).map(|at| waiting.remove(at)) else {
                break;
            };
            found.extend(layout.place(built, Some(&host)).and_then(|b| Some((id, b.district?, b.spot))));
        }
    }
    found
}

struct Layout<'a> {
    kingdom: &'a Kingdom,
    settlement: Id<Settlement>,
    placed: Vec<PlacedBuilding>,
}

impl Layout<'_> {
    /// Whether `built`, which is already placed, has the neighbours that it needs.
    fn is_served(&self, built: &PlacedBuilding) -> bool {
        let all: Vec<&PlacedBuilding> = self.placed.iter().filter(|other| other.district == built.district).collect();
        let mut neighbours = Neighbours::among(&all, &self.kingdom.rules);
        let is_it = |other: &PlacedBuilding| {
            (other.kind, other.district, other.spot) == (built.kind, built.district, built.spot)
        };
        all.iter().filter(|other| neighbours.provide(other)).filter(|other| is_it(other)).count() > 0
    }

    /// Takes the free spot with the fewest faults, beside `host` if it can.
    fn place(&mut self, built: &PlacedBuilding, host: Option<&PlacedBuilding>) -> Option<PlacedBuilding> {
        let kingdom = self.kingdom;
        let town = &kingdom.land()[self.settlement];
        let wanted = kingdom.rules.buildings[built.kind].beside.as_ref().map_or(0, |beside| beside.count);
        let mut best: Option<(usize, PlacedBuilding)> = None;
        for district in built.district.map_or(0..town.districts.len(), |district| district..district + 1) {
            let others: Vec<&PlacedBuilding> =
                self.placed.iter().filter(|other| other.district == Some(district)).collect();
            let taken = others.iter().fold(Lots::default(), |lots, other| lots.with(other.lots()));
            for spot in spots_for(kingdom, built.kind) {
                let candidate = PlacedBuilding { district: Some(district), spot, ..built.clone() };
                let check = GridCheck { kingdom, settlement: self.settlement, built: &candidate, others: &others };
                if !check.is_free() {
                    continue;
                }
                let room_around = candidate.lots().and_around().without(taken).without(candidate.lots()).count();
                let faults = check.position_faults() * 4
                    + usize::from(host.is_some_and(|host| !host.touches(&candidate))) * 2
                    + usize::from(room_around < wanted);
                if best.as_ref().is_none_or(|(fewest, _)| faults < *fewest) {
                    best = Some((faults, candidate));
                }
                if faults == 0 {
                    break;
                }
            }
            if matches!(best, Some((0, _))) {
                break;
            }
        }
        best.map(|(_, built)| self.placed.push_mut(built).clone())
    }
}
