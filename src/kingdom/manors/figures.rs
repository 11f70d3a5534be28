//! The terms of a village, of a manor, and of what a manor gives the kingdom.

use super::{Manor, household, ladder};
use crate::kingdom::land::countryside;
use crate::kingdom::{Category, Cause, Kingdom, Rule, Scope, Settlement, TermSink};
use crate::rules::{Id, Manors, Stat};

fn seat_terms(kingdom: &Kingdom, manor: Id<Manor>, counts: impl Fn(Stat) -> bool, terms: &mut TermSink<'_>) {
    let Some((kind, seat)) = household::seat_building(kingdom, manor).zip(kingdom.land()[manor].seat) else { return };
    let mut from = terms.from(Category::Manors, Cause::ManorSeat(manor, seat.value), Some(seat.span));
    let figures = kingdom.rules.buildings[kind].figures.iter();
    figures.filter(|&(stat, _)| counts(stat)).for_each(|(stat, amount)| from.add(stat, amount));
}

/// What a village has from itself and its buildings.
pub fn village_terms(kingdom: &Kingdom, id: Id<Settlement>, terms: &mut TermSink<'_>) {
    let (Some(rules), village) = (&kingdom.rules.manors, &kingdom.land()[id]) else { return };
    let mut from = terms.from(Category::Settlements, Cause::Settlement(id), Some(village.origin.span()));
    from.add_all(&rules.per_village, 1);
    for (building, built) in village.working() {
        let mut from = terms.from(Category::Buildings, Cause::Building(id, building), Some(built.origin.span()));
        from.add_all(&kingdom.rules.buildings[built.kind].figures_in_village(1), 1);
    }
}

/// What a village has from its manor's seat and its hex.
pub fn surrounding_terms(kingdom: &Kingdom, id: Id<Settlement>, manor: Id<Manor>, terms: &mut TermSink<'_>) {
    seat_terms(kingdom, manor, |stat| Stat::CHECKS.contains(&stat), terms);
    let features = &mut TermSink(&mut |term| {
        if term.stat.is_local() || Stat::CHECKS.contains(&term.stat) {
            terms.0(term);
        }
    });
    kingdom.land()[id].hex.into_iter().for_each(|hex| countryside::feature_terms(kingdom, hex, features));
}

/// What a village has from its leader, its noble and the GM.
pub fn village_policy_terms(kingdom: &Kingdom, id: Id<Settlement>, manor: Id<Manor>, terms: &mut TermSink<'_>) {
    let own = kingdom.books(Some(manor));
    for leader in household::village_leader(kingdom, id).into_iter().chain(household::noble(kingdom, manor)) {
        let person = own.person(leader);
        let mut from = terms.from(Category::Leaders, Cause::Vassal(manor, leader), Some(person.origin.span()));
        // A manor has no ranks, so its size does not matter.
        person.stats(&own.rules, 0).for_each(|stat| from.add(stat, person.bonus(&own.rules)));
    }
    for modifier in own.modifiers.iter().filter(|modifier| modifier.scope == Scope::Settlement(id)) {
        let mut from = terms.from(modifier.category, modifier.source, Some(modifier.span));
        from.term.hidden = modifier.hidden;
        from.add_all(&modifier.figures, 1);
    }
}

/// In a manor's books, all that its land gives. In the kingdom's, what reaches it from its manors.
pub fn terms(kingdom: &Kingdom, terms: &mut TermSink<'_>) {
    let (Some(rules), land) = (&kingdom.rules.manors, kingdom.land()) else { return };
    if let Some(manor) = kingdom.viewpoint() {
        return household_terms(kingdom, manor, rules, terms);
    }
    for (id, manor) in land.all_manors().filter(|&(id, _)| land.is_vassal(id)) {
        seat_terms(kingdom, id, |stat| !stat.is_local(), terms);
        let seat = manor.seat.map_or(0, |seat| rules.seats[seat.value].figures.get(Stat::Population));
        let (mut villagers, mut thriving) = (0, 0);
        for totals in land.villages(id).map(|(village, _)| kingdom.totals_of(village)) {
            villagers += totals[Stat::Population];
            thriving += usize::from(ladder::thrives_on(kingdom, &totals));
        }
        let mut from = terms.from(Category::Manors, Cause::Manor(id), Some(manor.origin.span()));
        from.add(Stat::Population, seat + villagers);
        from.add_all(&rules.support.kingdom, ladder::is_supported_by(kingdom, id, || thriving).into());
    }
}

fn household_terms(kingdom: &Kingdom, id: Id<Manor>, rules: &Manors, terms: &mut TermSink<'_>) {
    let (land, manor, advanced) = (kingdom.land(), &kingdom.land()[id], &rules.advanced);
    let terms = &mut TermSink(&mut |term| {
        if manor.advanced || term.stat != Stat::Consumption {
            terms.0(term);
        }
    });
    let (mut value, mut thriving) = (0, 0);
    for (village, town) in land.villages(id) {
        let totals = kingdom.totals_of(village);
        thriving += usize::from(ladder::thrives_on(kingdom, &totals));
        let mut from = terms.from(Category::Settlements, Cause::Settlement(village), Some(town.origin.span()));
        let shared = Stat::ALL.iter().filter(|&&stat| !stat.is_local() || stat == Stat::Defense);
        shared.for_each(|&stat| from.add(stat, totals[stat]));
        let houses = town.count(&rules.villages.houses, &kingdom.rules);
        from.add(Stat::Consumption, advanced.houses_per_consumption.map_or(0, |per| houses / per));
        let kinds = town.working().map(|(_, built)| &kingdom.rules.buildings[built.kind]);
        value += kinds.map(|kind| kind.figures.get(Stat::BaseValue) + kind.village.yields).sum::<i64>();
    }
    let saved = advanced.value_per_saving.map_or(0, |per| value / per);
    terms.from(Category::Buildings, Cause::Rule(Rule::TradeAndFields), None).add(Stat::Consumption, -saved);
    seat_terms(kingdom, id, |stat| stat == Stat::Defense, terms);
    if let Some(seat) = manor.seat {
        let mut from = terms.from(Category::Manors, Cause::ManorSeat(id, seat.value), Some(seat.span));
        from.add_all(&rules.seats[seat.value].figures, 1);
    }
    let mut from = terms.from(Category::Manors, Cause::Rule(Rule::FullSupport), None);
    from.add_all(&rules.support.manor, ladder::is_supported_by(kingdom, id, || thriving).into());
    let mut from = terms.from(Category::Armies, Cause::Rule(Rule::Troops), Some(manor.troops.span));
    from.add_all(&advanced.per_troop, manor.troops.value);
}

/// What a castle adds to the die when it sells an item: its villages' figures and its noble's bonus, and no more.
pub fn castle_modifier(kingdom: &Kingdom, manor: Id<Manor>, stat: Stat) -> i64 {
    let own = kingdom.books(Some(manor));
    let noble = household::noble(kingdom, manor).map(|noble| own.person(noble).bonus(&own.rules));
    kingdom.land().villages(manor).map(|(village, _)| kingdom.totals_of(village)[stat]).sum::<i64>()
        + noble.unwrap_or(0)
}
