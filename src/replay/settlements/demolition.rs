//! Pulling buildings down, wrecking them and mending them.

use super::{Happening, Month};
use crate::campaign::{Place, Wreck};
use crate::kingdom::{BUILDINGS, Built, Condition, Rubble, Settlement, Source, Spot};
use crate::rules::Id;
use crate::source::{Code, Diagnostic, list};

impl Month<'_> {
    /// The building on a lot or border of a settlement.
    pub(super) fn building_at(&self, settlement: Id<Settlement>, district: usize, place: Place) -> Option<Id<Built>> {
        let standing = self.kingdom.land()[settlement].standing();
        standing.filter(|(_, built)| is_at(built, district, place)).map(|(id, _)| id).next()
    }

    pub(super) fn each_wreck(
        &mut self,
        entries: &[Wreck],
        suits: impl Fn(&Built) -> bool,
        take: impl Fn(&mut Self, &Wreck, Id<Settlement>, Id<Built>),
    ) {
        for entry in entries {
            self.action(&entry.terms.notes, |month| {
                let settlement =
                    month.found(month.kingdom.settlement_named(entry.settlement.as_ref(), month.span()))?;
                let district =
                    entry.district.as_ref().map(|name| month.found(month.kingdom.district_named(settlement, name)));
                let building =
                    month.wreck_of(entry, settlement, district.map_or(Some(None), |found| found.map(Some))?, &suits)?;
                take(month, entry, settlement, building);
                Some(())
            });
        }
    }

    /// Of several of one kind, it is one that is not placed, or else the newest.
    fn wreck_of(
        &mut self,
        entry: &Wreck,
        settlement: Id<Settlement>,
        district: Option<usize>,
        suits: impl Fn(&Built) -> bool,
    ) -> Option<Id<Built>> {
        let town = &self.kingdom.land()[settlement];
        let suitable = town.standing().filter(|(_, built)| suits(built));
        let is_meant = |built: &Built| match entry.at {
            Some(place) => is_at(built, district.unwrap_or(0), place),
            None => entry.kind.is_some() && district.is_none_or(|district| built.district == Some(district)),
        };
        let meant =
            suitable.clone().filter(|(_, built)| is_meant(built) && entry.kind.is_none_or(|kind| kind == built.kind));
        let found = meant.max_by_key(|(_, built)| built.spot == Spot::Unplaced).map(|(id, _)| id);
        if found.is_none() && !town.doubtful && !self.judge.doubtful {
            let mut kinds: Vec<&str> = suitable.map(|(_, built)| self.rules.buildings.name(built.kind)).collect();
            kinds.sort_unstable();
            kinds.dedup();
            let hint = match &kinds[..] {
                [] => "it has no building that this could be done to".to_owned(),
                kinds => format!("give `at` or `type`; it could be the {}", list(kinds, "or")),
            };
            let problem = Diagnostic::error(Code::BadValue, self.span(), format!("{} has no such building", town.name));
            self.object([problem.hint(hint)]);
        }
        found
    }

    fn pull_down(&mut self, settlement: Id<Settlement>, building: Id<Built>, leaves_rubble: bool) {
        let town = &mut self.kingdom.land_mut()[settlement];
        // What was never finished leaves nothing to build on.
        let leaves_rubble = leaves_rubble && town[building].condition != Condition::Rising;
        town[building].condition = Condition::Gone;
        let lots = town[building].lots();
        town.rubble.extend(leaves_rubble.then_some(Rubble { of: building, lots }));
    }

    pub(super) fn demolish(&mut self, entry: &Wreck, settlement: Id<Settlement>, building: Id<Built>) {
        let (terms, span) = (self.rules.construction.clone(), self.span());
        self.object(self.kingdom.check_order(span));
        if terms.demolition_counts {
            self.object(self.kingdom.check_limit(BUILDINGS, span));
            self.kingdom.allowance.spend(BUILDINGS, span);
        }
        let cost = self.price(&entry.terms, Some(terms.demolition));
        self.pull_down(settlement, building, terms.demolition_leaves_rubble);
        self.record(Happening::Demolished { settlement, building });
        self.change_treasury(-cost, Source::Building(settlement, building));
    }

    pub fn destroy(&mut self, settlement: Id<Settlement>, building: Id<Built>, with_unrest: bool) {
        let built = &self.kingdom.land()[settlement][building];
        let lots = built.lots().count().max(self.rules.buildings[built.kind].lots);
        self.pull_down(settlement, building, true);
        self.record(Happening::Destroyed { settlement, building });
        if with_unrest {
            self.change_unrest(lots * self.rules.construction.unrest_per_lot, Source::Building(settlement, building));
        }
    }

    pub fn damage(&mut self, settlement: Id<Settlement>, building: Id<Built>) {
        let built = &mut self.kingdom.land_mut()[settlement][building];
        // A building site has no bonus to lose, and must not be finished by a repair.
        if built.condition != Condition::Rising {
            built.condition = Condition::Damaged;
        }
        self.record(Happening::Damaged { settlement, building });
    }

    pub(super) fn repair(&mut self, entry: &Wreck, settlement: Id<Settlement>, building: Id<Built>) {
        self.object(self.kingdom.check_order(self.span()));
        let listed = self.kingdom.list_price(settlement, &self.kingdom.land()[settlement][building]).price / 2;
        let cost = self.price(&entry.terms, Some(listed));
        self.kingdom.land_mut()[settlement][building].condition = Condition::Working;
        self.record(Happening::Repaired { settlement, building, cost });
        self.change_treasury(-cost, Source::Building(settlement, building));
    }
}

fn is_at(built: &Built, district: usize, place: Place) -> bool {
    let is_here = match place {
        Place::Border(side) => built.spot == Spot::Border(side),
        _ => place.lots().is_some_and(|lots| lots.overlaps(built.lots())),
    };
    is_here && built.district == Some(district)
}
