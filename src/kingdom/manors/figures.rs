//! The terms of a village, of a manor, and of what a manor gives the kingdom.

use super::Manor;
use crate::kingdom::{Category, Kingdom, Person, Rule, Scope, Settlement, Source, Terms};
use crate::rules::{Building, Id, Manors, Role, Stat};

impl Kingdom {
    /// The building whose figures a manor's seat has.
    pub fn seat_building(&self, manor: Id<Manor>) -> Option<Id<Building>> {
        self.rules.manors.as_ref()?.seats[self.land()[manor].seat?.value].building
    }

    pub fn seat_name(&self, manor: Id<Manor>) -> Option<&str> {
        Some(self.rules.manors.as_ref()?.seats.name(self.land()[manor].seat?.value))
    }

    /// What its troops add to a manor's attacks.
    pub fn offense(&self, manor: Id<Manor>) -> i64 {
        self.rules.manors.as_ref().map_or(0, |rules| rules.advanced.troop_offense) * self.land()[manor].troops.value
    }

    /// The noble, if they are at home.
    pub fn noble(&self, manor: Id<Manor>) -> Option<Id<Person>> {
        self.household(manor)?.seat(self.rules.manors.as_ref()?.ruler()?).serving().next()
    }

    /// Whether those in this role add to a village, and only through it to these books.
    pub fn leads_a_village(&self, role: Id<Role>) -> bool {
        self.viewpoint().and(self.rules.manors.as_ref()).and_then(Manors::village_leader) == Some(role)
    }

    pub fn village_leader(&self, village: Id<Settlement>) -> Option<Id<Person>> {
        let manor = self.land()[village].manor?;
        let leader = self.land()[manor].villages.iter().find(|own| own.settlement == village)?.leader?;
        let own = self.household(manor)?;
        own.seat(own.person(leader).role).serving().find(|&serving| serving == leader)
    }

    fn seat_terms(&self, manor: Id<Manor>, counts: impl Fn(Stat) -> bool, terms: &mut Terms<'_>) {
        let Some((kind, seat)) = self.seat_building(manor).zip(self.land()[manor].seat) else { return };
        let mut from = terms.from(Category::Manors, Source::ManorSeat(manor, seat.value), Some(seat.span));
        let figures = self.rules.buildings[kind].figures.iter();
        figures.filter(|&(stat, _)| counts(stat)).for_each(|(stat, amount)| from.add(stat, amount));
    }

    /// What a village has from its buildings, its manor's seat and its hex.
    pub(in crate::kingdom) fn village_terms(&self, id: Id<Settlement>, manor: Id<Manor>, terms: &mut Terms<'_>) {
        let (Some(rules), village) = (&self.rules.manors, &self.land()[id]) else { return };
        let mut from = terms.from(Category::Settlements, Source::Settlement(id), Some(village.origin.span()));
        from.add_all(&rules.per_village, 1);
        for (building, built) in village.working() {
            let mut from = terms.from(Category::Buildings, Source::Building(id, building), Some(built.origin.span()));
            from.add_all(&self.rules.buildings[built.kind].figures_in_village(1), 1);
        }
        self.seat_terms(manor, |stat| Stat::CHECKS.contains(&stat), terms);
        let features = &mut Terms(&mut |term| {
            if term.stat.is_local() || Stat::CHECKS.contains(&term.stat) {
                terms.0(term);
            }
        });
        village.hex.into_iter().for_each(|hex| self.feature_terms(hex, features));
    }

    /// What a village has from its leader, its noble and the GM.
    pub(in crate::kingdom) fn village_policy_terms(&self, id: Id<Settlement>, manor: Id<Manor>, terms: &mut Terms<'_>) {
        let Some(own) = self.household(manor) else { return };
        for leader in self.village_leader(id).into_iter().chain(self.noble(manor)) {
            let person = own.person(leader);
            let mut from = terms.from(Category::Leaders, Source::Vassal(manor, leader), Some(person.origin.span()));
            own.stats_of(person).for_each(|stat| from.add(stat, own.bonus_of(person)));
        }
        for modifier in own.modifiers.iter().filter(|modifier| modifier.scope == Scope::Settlement(id)) {
            let mut from = terms.from(modifier.category, modifier.source, Some(modifier.span));
            from.term.hidden = modifier.hidden;
            from.add_all(&modifier.figures, 1);
        }
    }

    /// In a manor's books, all that its land gives. In the kingdom's, what reaches it from its manors.
    pub(in crate::kingdom) fn manor_terms(&self, terms: &mut Terms<'_>) {
        let (Some(rules), land) = (&self.rules.manors, self.land()) else { return };
        if let Some(manor) = self.viewpoint() {
            return self.household_terms(manor, rules, terms);
        }
        for (id, manor) in land.all_manors().filter(|&(id, _)| land.is_vassal(id)) {
            self.seat_terms(id, |stat| !stat.is_local(), terms);
            let seat = manor.seat.map_or(0, |seat| rules.seats[seat.value].figures.get(Stat::Population));
            let villagers: i64 = land.villages(id).map(|(village, _)| self.totals_of(village)[Stat::Population]).sum();
            let mut from = terms.from(Category::Manors, Source::Manor(id), Some(manor.origin.span()));
            from.add(Stat::Population, seat + villagers);
            from.add_all(&rules.support.kingdom, self.is_supported(id).into());
        }
    }

    fn household_terms(&self, id: Id<Manor>, rules: &Manors, terms: &mut Terms<'_>) {
        let (land, manor, advanced) = (self.land(), &self.land()[id], &rules.advanced);
        let terms = &mut Terms(&mut |term| {
            if manor.advanced || term.stat != Stat::Consumption {
                terms.0(term);
            }
        });
        let mut value = 0;
        for (village, town) in land.villages(id) {
            let totals = self.totals_of(village);
            let mut from = terms.from(Category::Settlements, Source::Settlement(village), Some(town.origin.span()));
            let shared = Stat::ALL.iter().filter(|&&stat| !stat.is_local() || stat == Stat::Defense);
            shared.for_each(|&stat| from.add(stat, totals[stat]));
            let houses = town.count(&rules.villages.houses, &self.rules);
            from.add(Stat::Consumption, advanced.houses_per_consumption.map_or(0, |per| houses / per));
            let kinds = town.working().map(|(_, built)| &self.rules.buildings[built.kind]);
            value += kinds.map(|kind| kind.figures.get(Stat::BaseValue) + kind.village.yields).sum::<i64>();
        }
        let saved = advanced.value_per_saving.map_or(0, |per| value / per);
        terms.from(Category::Buildings, Source::Rule(Rule::TradeAndFields), None).add(Stat::Consumption, -saved);
        self.seat_terms(id, |stat| stat == Stat::Defense, terms);
        if let Some(seat) = manor.seat {
            let mut from = terms.from(Category::Manors, Source::ManorSeat(id, seat.value), Some(seat.span));
            from.add_all(&rules.seats[seat.value].figures, 1);
        }
        let mut from = terms.from(Category::Manors, Source::Rule(Rule::FullSupport), None);
        from.add_all(&rules.support.manor, self.is_supported(id).into());
        let mut from = terms.from(Category::Armies, Source::Rule(Rule::Troops), Some(manor.troops.span));
        from.add_all(&advanced.per_troop, manor.troops.value);
    }

    /// What a castle adds to the die when it sells an item: its villages' figures and its noble's bonus, and no more.
    pub fn castle_modifier(&self, manor: Id<Manor>, stat: Stat) -> i64 {
        let noble = self.household(manor).zip(self.noble(manor)).map(|(own, noble)| own.bonus_of(own.person(noble)));
        self.land().villages(manor).map(|(village, _)| self.totals_of(village)[stat]).sum::<i64>() + noble.unwrap_or(0)
    }
}
