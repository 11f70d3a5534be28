//! Which buildings can be the required neighbours of which.

use crate::kingdom::{Condition, Kingdom, PlacedBuilding, Settlement};
use crate::rules::{BuildingGroup, Id, Rules};

pub fn is_company(built: &PlacedBuilding, company: &BuildingGroup, rules: &Rules) -> bool {
    if company.exactly { company.of.contains(&built.kind) } else { rules.serves_as(built.kind, &company.of) }
}

/// Hands out neighbours. Where each may serve only one building, it searches for a matching, so that an earlier
/// building gives up a House that it can do without.
pub struct Neighbours<'a> {
    rules: &'a Rules,
    buildings: &'a [&'a PlacedBuilding],
    /// For each building, the one that it serves.
    serves: Vec<Option<&'a PlacedBuilding>>,
}

impl<'a> Neighbours<'a> {
    pub fn among(buildings: &'a [&'a PlacedBuilding], rules: &'a Rules) -> Self {
        Self { rules, buildings, serves: vec![None; buildings.len()] }
    }

    /// The positions of the buildings that could serve `built`.
    pub fn candidates(&self, built: &'a PlacedBuilding) -> impl Iterator<Item = usize> + use<'a> {
        let (rules, wanted) = (self.rules, self.rules.buildings[built.kind].beside.as_ref());
        let suits = move |other: &PlacedBuilding| {
            other.can_serve() && wanted.is_some_and(|wanted| is_company(other, wanted, rules)) && built.may_touch(other)
        };
        let others = self.buildings.iter().enumerate().filter(move |(_, other)| !std::ptr::eq(**other, built));
        others.filter(move |(_, other)| suits(other)).map(|(position, _)| position)
    }

    /// The building that the one at `position` has been given to.
    pub fn served_by(&self, position: usize) -> Option<&'a PlacedBuilding> {
        self.serves[position]
    }

    /// Finds `built` all the neighbours that it needs, or changes nothing.
    pub fn provide(&mut self, built: &'a PlacedBuilding) -> bool {
        let Some(wanted) = &self.rules.buildings[built.kind].beside else { return true };
        let enough = self.candidates(built).count() as i64 >= wanted.count;
        if !enough || !self.rules.construction.neighbours_once {
            return enough;
        }
        let before = self.serves.clone();
        let found = (0..wanted.count).all(|_| self.find_one(built, &mut vec![false; before.len()]));
        if !found {
            self.serves = before;
        }
        found
    }

    fn find_one(&mut self, built: &'a PlacedBuilding, tried: &mut [bool]) -> bool {
        let is_own = |served: Option<&PlacedBuilding>| served.is_some_and(|served| std::ptr::eq(served, built));
        let open: Vec<usize> = self.candidates(built).filter(|&at| !tried[at] && !is_own(self.serves[at])).collect();
        let free = open.iter().copied().find(|&at| self.serves[at].is_none());
        open.iter().for_each(|&at| tried[at] = true);
        let found = free.or_else(|| {
            open.iter().copied().find(|&at| self.serves[at].is_some_and(|served| self.find_one(served, tried)))
        });
        found.inspect(|&at| self.serves[at] = Some(built)).is_some()
    }
}

/// The buildings that once had a neighbour of the kind they need, now gone, and whether each is served all the same.
pub fn that_lost_one(kingdom: &Kingdom, settlement: Id<Settlement>) -> Vec<(Id<PlacedBuilding>, bool)> {
    let (rules, town) = (&*kingdom.rules, &kingdom.land()[settlement]);
    let gone: Vec<&PlacedBuilding> = town.buildings.iter().filter(|built| built.condition == Condition::Gone).collect();
    let has_lost = |built: &PlacedBuilding| {
        let wanted = rules.buildings[built.kind].beside.as_ref();
        wanted.is_some_and(|wanted| gone.iter().any(|old| is_company(old, wanted, rules) && built.may_touch(old)))
    };
    // Those that are doing well keep their neighbours.
    let mut all: Vec<(Id<PlacedBuilding>, &PlacedBuilding)> = town.standing().collect();
    all.sort_by_key(|(_, built)| (has_lost(built), !built.works(), built.closes.is_some()));
    let finished: Vec<&PlacedBuilding> =
        all.iter().map(|&(_, built)| built).filter(|built| built.condition != Condition::Rising).collect();
    let mut neighbours = Neighbours::among(&finished, rules);
    let served = all.iter().map(|&(id, built)| (id, built, neighbours.provide(built)));
    served.filter(|(_, built, _)| has_lost(built)).map(|(id, _, is_served)| (id, is_served)).collect()
}
