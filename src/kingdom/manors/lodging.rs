//! Whether a village has houses enough for its workers, besides those that other buildings must stand beside.

use crate::kingdom::PlacedBuilding;
use crate::rules::{Building, Id, Rules};

/// A search this long is of no village that fits a grid; it is given the benefit of the doubt.
const MOST_STEPS: u32 = 20_000;

pub(super) struct Lodging<'a> {
    pub rules: &'a Rules,
    pub houses: &'a [Id<Building>],
    /// Everything that stands in the village.
    pub all: &'a [&'a PlacedBuilding],
}

/// So many of these houses, each a bit, must stay free of workers.
struct Claim {
    houses: u64,
    count: u32,
}

impl Lodging<'_> {
    /// Whether these buildings can all have their workers and their neighbours.
    pub fn suffices(&self, buildings: &[&PlacedBuilding]) -> bool {
        let kind = |built: &PlacedBuilding| &self.rules.buildings[built.kind];
        let standing = self.all.iter().filter(|built| built.can_serve());
        let mut beds: Vec<Id<Building>> =
            standing.clone().flat_map(|built| &kind(built).village.lodges).copied().collect();
        let mut workers = 0;
        for built in buildings.iter().filter(|built| built.can_serve()) {
            match beds.iter().position(|&bed| bed == built.kind) {
                Some(bed) => _ = beds.swap_remove(bed),
                None => workers += kind(built).village.workers,
            }
        }
        if workers == 0 {
            return true;
        }
        let houses: Vec<_> = standing.filter(|built| self.rules.serves_as(built.kind, self.houses)).collect();
        let claim = |built: &&PlacedBuilding| {
            let wanted =
                kind(built).beside.as_ref().filter(|wanted| wanted.of.iter().any(|of| self.houses.contains(of)))?;
            let near = (0..64).zip(&houses).filter(|(_, house)| built.may_touch(house));
            let houses = near.fold(0u64, |houses, (bit, _)| houses | 1 << bit);
            // A lack of neighbours is an error of its own.
            Some(Claim { houses, count: (wanted.count as u32).min(houses.count_ones()) })
        };
        let mut claims: Vec<Claim> = buildings.iter().filter(|built| built.can_serve()).filter_map(claim).collect();
        claims.sort_by_key(|claim| claim.houses.count_ones());
        u32::try_from(houses.len() as i64 - workers).is_ok_and(|spare| can_meet(&claims, 0, spare, &mut 0))
    }
}

/// Whether at most `spare` more houses than those `kept` meet every claim; one house may meet several.
fn can_meet(claims: &[Claim], kept: u64, spare: u32, steps: &mut u32) -> bool {
    let Some(claim) = claims.iter().find(|claim| (claim.houses & kept).count_ones() < claim.count) else { return true };
    *steps += 1;
    let mut open = (0..64).map(|bit| 1 << bit).filter(|house| claim.houses & !kept & house != 0);
    *steps > MOST_STEPS || spare > 0 && open.any(|house| can_meet(claims, kept | house, spare - 1, steps))
}
