//! A settlement's size, kind and attributes, and what they add.

use crate::kingdom::terms::{TermSink, Totals};
use crate::kingdom::{Category, Cause, HeldAttribute, Kingdom, Rule, Settlement};
use crate::rules::{Attribute, BaseValueCap, Class, ExoticKind, Id, Size, Stat, Traits};

/// The figures that a larger market raises.
const MARKET: [Stat; 2] = [Stat::BaseValue, Stat::PurchaseLimit];

/// Its size, where the rules have sizes.
pub fn size_of(kingdom: &Kingdom, town: &Settlement) -> Option<Id<Size>> {
    let mut sizes = kingdom.rules.settlements.sizes.iter();
    let (smallest, _) = sizes.next()?;
    let lots = town.lots_finished(&kingdom.rules);
    let reached = sizes.rfind(|(_, size)| size.lots <= lots && size.districts <= town.district_count());
    Some(reached.map_or(smallest, |(id, _)| id))
}

pub fn kind_of<'a>(kingdom: &'a Kingdom, town: &Settlement) -> Option<&'a ExoticKind> {
    town.kind.map(|kind| &kingdom.rules.settlements.kinds[kind])
}

pub fn attributes_of<'a>(kingdom: &'a Kingdom, town: &'a Settlement) -> impl Iterator<Item = &'a Attribute> + Clone {
    town.held().map(|(_, held)| &kingdom.rules.attributes[held.kind])
}

/// Adds what the settlement's size, kind and attributes give, on top of its `own` figures so far.
pub fn terms(kingdom: &Kingdom, id: Id<Settlement>, own: Totals, terms: &mut TermSink<'_>) {
    let (rules, town) = (&*kingdom.rules, &kingdom.land()[id]);
    let size = size_of(kingdom, town).map(|size| &rules.settlements.sizes[size]);
    let (itself, further) = (Cause::Settlement(id), town.district_count() - 1);
    let mut traits: Vec<(Cause, &Traits, i64)> = Vec::new();
    traits.extend(
        size.into_iter().flat_map(|size| [(itself, &size.traits, 1), (itself, &size.further_district, further)]),
    );
    traits.extend(kind_of(kingdom, town).map(|kind| (itself, &kind.traits, 1)));
    traits.extend(town.held().map(|(at, held)| (Cause::Attribute(id, at), &rules.attributes[held.kind].traits, 1)));
    let span_of = |source: Cause| match source {
        Cause::Attribute(_, held) => Some(town.attributes[held.index()].origin.span()),
        _ => Some(town.origin.span()),
    };
    let flat = own.tee(terms, |terms| {
        for &(source, traits, times) in &traits {
            let mut from = terms.from(Category::Settlements, source, span_of(source));
            from.add_all(&traits.figures, times);
            Stat::SETTLEMENT_MODIFIERS.into_iter().for_each(|stat| from.add(stat, traits.modifiers * times));
        }
        if let Some((wall, size)) = kind_of(kingdom, town).and_then(|kind| kind.natural_wall).zip(size) {
            let mut from = terms.from(Category::Settlements, itself, span_of(itself));
            from.add_all(&rules.buildings[wall].figures, size.natural_walls + further);
        }
        for (at, held) in town.held() {
            let source = Cause::Attribute(id, at);
            let mut from = terms.from(Category::Settlements, source, span_of(source));
            further_figures(kingdom, town, held).for_each(|(stat, amount)| from.add(stat, amount));
        }
    });
    for &(source, traits, times) in &traits {
        let mut from = terms.from(Category::Settlements, source, span_of(source));
        for (stat, percent) in traits.percent.iter() {
            from.add(stat, flat[stat].max(0).saturating_mul(percent * times).div_euclid(100));
        }
    }
    // With no larger size to borrow from, a larger market is twice as large.
    if let Some((at, _)) = town.held().find(|(_, held)| rules.attributes[held.kind].larger_market)
        && let Some((_, None)) = market_caps(kingdom, size_of(kingdom, town), flat[Stat::Population])
    {
        let source = Cause::Attribute(id, at);
        let mut from = terms.from(Category::Settlements, source, span_of(source));
        MARKET.into_iter().for_each(|stat| from.add(stat, flat[stat].max(0)));
    }
}

/// What an attribute adds that depends on its entry or on the settlement.
fn further_figures(
    kingdom: &Kingdom,
    town: &Settlement,
    held: &HeldAttribute,
) -> impl Iterator<Item = (Stat, i64)> + use<> {
    let (attribute, sizes) = (&kingdom.rules.attributes[held.kind], &kingdom.rules.settlements.sizes);
    let size = size_of(kingdom, town);
    let best = size.and_then(|size| sizes[size].rolled_items.keys().max().copied()).unwrap_or(Class::Minor);
    let larger = size.filter(|_| attribute.larger_market).and_then(|size| Some((size, next_size(kingdom, size)?)));
    let of = |size: Id<Size>, stat| sizes[size].traits.figures.get(stat);
    let market = MARKET.map(|stat| (stat, larger.map_or(0, |(size, next)| of(next, stat) - of(size, stat))));
    let chosen = held.figure.map(|stat| (stat, attribute.chosen));
    [(best.stat(), attribute.best_items)].into_iter().chain(market).chain(chosen)
}

fn next_size(kingdom: &Kingdom, size: Id<Size>) -> Option<Id<Size>> {
    kingdom.rules.settlements.sizes.iter().nth(size.index() + 1).map(|(id, _)| id)
}

/// The highest base value at this size or population, and at the next.
fn market_caps(kingdom: &Kingdom, size: Option<Id<Size>>, population: i64) -> Option<(i64, Option<i64>)> {
    let settlements = &kingdom.rules.settlements;
    let most = |size: Id<Size>| Some(settlements.sizes[size].most.get(Stat::BaseValue)).filter(|&most| most > 0);
    size.and_then(|size| Some((most(size)?, next_size(kingdom, size).and_then(most)))).or_else(|| {
        let next = settlements.base_value_caps.iter().find(|cap| cap.population > population.max(0));
        Some((base_value_cap(kingdom, population)?.most, next.map(|cap| cap.most)))
    })
}

/// The highest base value that a settlement can have. An attribute's percentage moves this too.
pub fn most_base_value(kingdom: &Kingdom, town: &Settlement, size: Option<Id<Size>>, population: i64) -> Option<i64> {
    let (own, next) = market_caps(kingdom, size, population)?;
    let is_larger = attributes_of(kingdom, town).any(|attribute| attribute.larger_market);
    let percent: i64 =
        attributes_of(kingdom, town).map(|attribute| attribute.traits.percent.get(Stat::BaseValue)).sum();
    Some(if is_larger { next.unwrap_or(own * 2) } else { own } * (100 + percent).max(0) / 100)
}

/// The highest level of spell that can be hired there, where the rules have such a level.
pub fn most_spellcasting(kingdom: &Kingdom, town: &Settlement) -> Option<i64> {
    let caps = &kingdom.rules.settlements.spellcasting;
    let reached = caps.iter().rfind(|cap| town.district_count() > 1 || cap.lots <= town.lots_finished(&kingdom.rules));
    reached.or(caps.first()).map(|cap| cap.most)
}

/// What the kingdom gets for every so many settlements of a size, and for every so many walls.
pub fn census_terms(kingdom: &Kingdom, terms: &mut TermSink<'_>) {
    let (settlements, towns) = (&kingdom.rules.settlements, kingdom.land().towns());
    for (id, size) in settlements.sizes.iter().filter(|(_, size)| !size.every.is_empty()) {
        let count = towns.clone().filter(|(_, town)| size_of(kingdom, town) == Some(id)).count() as i64;
        let mut from = terms.from(Category::Settlements, Cause::Size(id), None);
        size.every.iter().for_each(|every| from.add_all(&every.figures, count / every.count));
    }
    for every in &settlements.every_wall {
        let walls: i64 = towns.clone().map(|(_, town)| town.count(&settlements.walls, &kingdom.rules)).sum();
        terms.from(Category::Buildings, Cause::Rule(Rule::Walls), None).add_all(&every.figures, walls / every.count);
    }
}

/// The row that caps the base value of a settlement of this population.
pub fn base_value_cap(kingdom: &Kingdom, population: i64) -> Option<&BaseValueCap> {
    kingdom.rules.settlements.base_value_caps.iter().rfind(|cap| cap.population <= population.max(0))
}
