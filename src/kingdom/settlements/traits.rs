//! A settlement's size, kind and attributes, and what they add.

use super::totals::{Terms, Totals};
use super::{Category, Kingdom, Quality, Rule, Settlement, Source};
use crate::dice::Amount;
use crate::rules::{Attribute, Class, Id, Kind, Size, Stat, Traits};

impl Kingdom {
    /// Its size, where the rules have sizes.
    pub fn size_of(&self, town: &Settlement) -> Option<Id<Size>> {
        let mut sizes = self.rules.settlements.sizes.iter();
        let (smallest, _) = sizes.next()?;
        let lots = town.lots_finished(&self.rules);
        let reached = sizes.rfind(|(_, size)| size.lots <= lots && size.districts <= town.districts.len() as i64);
        Some(reached.map_or(smallest, |(id, _)| id))
    }

    pub fn kind_of(&self, town: &Settlement) -> Option<&Kind> {
        town.kind.map(|kind| &self.rules.settlements.kinds[kind])
    }

    pub fn attributes_of<'a>(&'a self, town: &'a Settlement) -> impl Iterator<Item = &'a Attribute> + Clone {
        town.held().map(|(_, held)| &self.rules.attributes[held.kind])
    }

    /// Adds what the settlement's character gives, on top of its `own` figures so far.
    pub(super) fn character_terms(&self, id: Id<Settlement>, own: Totals, terms: &mut Terms<'_>) {
        let (rules, town) = (&*self.rules, &self.land()[id]);
        let size = self.size_of(town).map(|size| &rules.settlements.sizes[size]);
        let (itself, further) = (Source::Settlement(id), town.districts.len() as i64 - 1);
        let mut traits: Vec<(Source, &Traits, i64)> = Vec::new();
        traits.extend(
            size.into_iter().flat_map(|size| [(itself, &size.traits, 1), (itself, &size.further_district, further)]),
        );
        traits.extend(self.kind_of(town).map(|kind| (itself, &kind.traits, 1)));
        traits
            .extend(town.held().map(|(at, held)| (Source::Attribute(id, at), &rules.attributes[held.kind].traits, 1)));
        let span_of = |source: Source| match source {
            Source::Attribute(_, held) => Some(town.attributes[held.index()].origin.span()),
            _ => Some(town.origin.span()),
        };
        let flat = own.tee(terms, |terms| {
            for &(source, traits, times) in &traits {
                let mut from = terms.from(Category::Settlements, source, span_of(source));
                from.add_all(&traits.figures, times);
                Stat::SETTLEMENT_MODIFIERS.into_iter().for_each(|stat| from.add(stat, traits.modifiers * times));
            }
            if let Some((wall, size)) = self.kind_of(town).and_then(|kind| kind.natural_wall).zip(size) {
                let mut from = terms.from(Category::Settlements, itself, span_of(itself));
                from.add_all(&rules.buildings[wall].figures, size.natural_walls + further);
            }
            for (at, held) in town.held() {
                let source = Source::Attribute(id, at);
                let mut from = terms.from(Category::Settlements, source, span_of(source));
                self.further_figures(town, held).for_each(|(stat, amount)| from.add(stat, amount));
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
            && let Some((_, None)) = self.market_caps(self.size_of(town), flat[Stat::Population])
        {
            let source = Source::Attribute(id, at);
            terms
                .from(Category::Settlements, source, span_of(source))
                .add(Stat::BaseValue, flat[Stat::BaseValue].max(0));
        }
    }

    /// What an attribute adds that depends on its entry or on the settlement.
    fn further_figures(&self, town: &Settlement, held: &Quality) -> impl Iterator<Item = (Stat, i64)> + use<> {
        let (attribute, sizes) = (&self.rules.attributes[held.kind], &self.rules.settlements.sizes);
        let size = self.size_of(town);
        let best = size.and_then(|size| sizes[size].rolled_items.keys().max().copied()).unwrap_or(Class::Minor);
        let base_value = |size: Id<Size>| sizes[size].traits.figures.get(Stat::BaseValue);
        let market = size.filter(|_| attribute.larger_market);
        let market = market.and_then(|size| Some(base_value(self.next_size(size)?) - base_value(size))).unwrap_or(0);
        let chosen = held.figure.map(|stat| (stat, attribute.chosen));
        [(best.stat(), attribute.best_items), (Stat::BaseValue, market)].into_iter().chain(chosen)
    }

    fn next_size(&self, size: Id<Size>) -> Option<Id<Size>> {
        self.rules.settlements.sizes.iter().nth(size.index() + 1).map(|(id, _)| id)
    }

    /// The highest base value at this size or population, and at the next.
    fn market_caps(&self, size: Option<Id<Size>>, population: i64) -> Option<(i64, Option<i64>)> {
        let settlements = &self.rules.settlements;
        let most = |size: Id<Size>| Some(settlements.sizes[size].most.get(Stat::BaseValue)).filter(|&most| most > 0);
        size.and_then(|size| Some((most(size)?, self.next_size(size).and_then(most)))).or_else(|| {
            let next = settlements.base_value_caps.iter().find(|cap| cap.population > population.max(0));
            Some((self.base_value_cap(population)?.most, next.map(|cap| cap.most)))
        })
    }

    /// The highest base value that a settlement can have. An attribute's percentage moves this too.
    pub fn most_base_value(&self, town: &Settlement, size: Option<Id<Size>>, population: i64) -> Option<i64> {
        let (own, next) = self.market_caps(size, population)?;
        let is_larger = self.attributes_of(town).any(|attribute| attribute.larger_market);
        let percent: i64 =
            self.attributes_of(town).map(|attribute| attribute.traits.percent.get(Stat::BaseValue)).sum();
        Some(if is_larger { next.unwrap_or(own * 2) } else { own } * (100 + percent).max(0) / 100)
    }

    /// The highest level of spell that can be hired there, where the rules have such a level.
    pub(super) fn most_spellcasting(&self, town: &Settlement) -> Option<i64> {
        let caps = &self.rules.settlements.spellcasting;
        let reached = caps.iter().rfind(|cap| town.districts.len() > 1 || cap.lots <= town.lots_finished(&self.rules));
        reached.or(caps.first()).map(|cap| cap.most)
    }

    /// The items of one class that come and go each month, beyond the settlement's slots.
    pub fn rolled_items(&self, town: &Settlement, class: Class) -> Vec<Amount> {
        let own = self.size_of(town).and_then(|size| self.rules.settlements.sizes[size].rolled_items.get(&class));
        let further = self.attributes_of(town).filter_map(|attribute| attribute.rolled_items);
        let further = further.map(|dice| if own.is_some() { dice } else { Amount::fixed(1) });
        own.map(|dice| dice.value).into_iter().chain(further).collect()
    }

    /// What the kingdom gets for every so many settlements of a size, and for every so many walls.
    pub(super) fn census_terms(&self, terms: &mut Terms<'_>) {
        let (settlements, towns) = (&self.rules.settlements, self.land().towns());
        for (id, size) in settlements.sizes.iter().filter(|(_, size)| !size.every.is_empty()) {
            let count = towns.clone().filter(|(_, town)| self.size_of(town) == Some(id)).count() as i64;
            let mut from = terms.from(Category::Settlements, Source::Size(id), None);
            size.every.iter().for_each(|every| from.add_all(&every.figures, count / every.count));
        }
        for every in &settlements.every_wall {
            let walls: i64 = towns.clone().map(|(_, town)| town.count(&settlements.walls, &self.rules)).sum();
            terms
                .from(Category::Buildings, Source::Rule(Rule::Walls), None)
                .add_all(&every.figures, walls / every.count);
        }
    }
}
