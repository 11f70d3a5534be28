//! The figures that are shown, expected and remembered for each month.

use std::cell::LazyCell;
use std::sync::Arc;

use super::edicts::festivals;
use super::settlements::traits;
use super::terms::Totals;
use super::{Category, Cause, Kingdom, Rule, Settlement, Term, TermSink};
use crate::campaign::Headline;
use crate::rules::{Class, Id, Slots, Stat};

/// The kingdom's figures at one moment.
#[derive(Clone, Debug, Default)]
pub struct Standing {
    values: [i64; Headline::ALL.len()],
    pub settlements: Vec<Arc<SettlementFigures>>,
    /// By manor: the figures of its own books.
    pub manors: Vec<Standing>,
}

impl Standing {
    /// Keeps one copy of each settlement's figures that have not changed. A large realm has few others in a month.
    pub fn sharing_with(mut self, earlier: &Self) -> Self {
        let pairs = self.settlements.iter_mut().zip(&earlier.settlements);
        pairs.filter(|(town, before)| **town == **before).for_each(|(town, before)| town.clone_from(before));
        self
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct SettlementFigures {
    pub id: Id<Settlement>,
    pub name: Arc<str>,
    /// Such as "Small town", where the rules name sizes.
    pub size: Option<Arc<str>>,
    pub population: i64,
    /// After the cap.
    pub base_value: i64,
    pub defense: i64,
    pub items: Slots,
    /// The highest level of spell for hire, where the rules have one.
    pub spellcasting: Option<i64>,
    /// Every figure, before any cap. A modifier such as Lore is the kingdom's, where that counts and is higher.
    pub totals: Totals,
}

impl std::ops::Index<Headline> for Standing {
    type Output = i64;

    fn index(&self, figure: Headline) -> &i64 {
        &self.values[figure as usize]
    }
}

impl std::ops::IndexMut<Headline> for Standing {
    fn index_mut(&mut self, figure: Headline) -> &mut i64 {
        &mut self.values[figure as usize]
    }
}

impl Kingdom {
    pub fn standing(&self) -> Standing {
        let (totals, manors) = (self.totals(), self.land().all_manors().filter(|_| self.viewpoint().is_none()));
        Standing {
            values: std::array::from_fn(|index| headline_of(self, Headline::ALL[index], &totals)),
            manors: manors.map(|(id, _)| self.manor_view(id).standing()).collect(),
            settlements: self.land().towns().map(|(id, _)| figures_of(self, id, || totals).into()).collect(),
        }
    }

    pub fn headline(&self, figure: Headline) -> i64 {
        headline_of(self, figure, &self.totals())
    }
}

fn headline_of(kingdom: &Kingdom, figure: Headline, totals: &Totals) -> i64 {
    match figure {
        Headline::Turn => kingdom.turn,
        Headline::Size => kingdom.size(),
        Headline::Unrest => kingdom.unrest,
        Headline::Treasury => kingdom.treasury,
        Headline::Surplus => (-totals[Stat::Consumption]).max(0),
        Headline::StoredFood => kingdom.stored_food,
        Headline::Xp => {
            kingdom.other_xp + kingdom.milestones.iter().map(|&id| kingdom.rules.milestones[id].xp).sum::<i64>()
        }
        Headline::BattleXp => kingdom.battle_xp,
        Headline::Consumption if kingdom.rules.consumption_floor => totals[Stat::Consumption].max(0),
        Headline::Fame => totals[Stat::Fame].max(0),
        Headline::Infamy => totals[Stat::Infamy].max(0),
        _ => figure.stat().map_or(0, |stat| totals[stat]),
    }
}

/// The figures that mean something under these rules, in the order of a sheet.
pub fn headlines(kingdom: &Kingdom) -> impl Iterator<Item = Headline> + '_ {
    Headline::ALL.iter().copied().filter(|figure| match figure {
        Headline::StoredFood => kingdom.rules.buildings.iter().any(|(_, building)| building.stores > 0),
        Headline::Fame | Headline::Infamy => kingdom.rules.fame.is_some(),
        Headline::Xp => !kingdom.rules.milestones.is_empty(),
        Headline::BattleXp => kingdom.battle_xp > 0,
        _ => true,
    })
}

pub fn of_settlement(kingdom: &Kingdom, id: Id<Settlement>) -> SettlementFigures {
    figures_of(kingdom, id, || kingdom.totals())
}

fn figures_of(kingdom: &Kingdom, id: Id<Settlement>, of_kingdom: impl FnOnce() -> Totals) -> SettlementFigures {
    let (own, of_kingdom) = (kingdom.totals_of(id), LazyCell::new(of_kingdom));
    let totals = own.with(|terms| {
        let mut from = terms.from(Category::Other, Cause::Rule(Rule::KingdomModifier), None);
        let shared = Stat::SETTLEMENT_MODIFIERS.into_iter().filter(|&stat| is_shared(kingdom, Some(id), stat));
        shared.for_each(|stat| from.add(stat, (of_kingdom[stat] - own[stat]).max(0)));
    });
    let cap = traits::base_value_cap(kingdom, totals[Stat::Population]);
    let (town, sizes) = (&kingdom.land()[id], &kingdom.rules.settlements.sizes);
    let size = traits::size_of(kingdom, town);
    let most = traits::most_base_value(kingdom, town, size, totals[Stat::Population])
        .map(|most| festivals::base_value_cap(kingdom, id, most));
    let slots = |class: Class| totals[class.stat()].max(0);
    SettlementFigures {
        id,
        name: town.name.clone(),
        size: size.map(|size| sizes.name(size).into()).or_else(|| cap?.name.clone()),
        population: totals[Stat::Population],
        base_value: totals[Stat::BaseValue].min(most.unwrap_or(i64::MAX)) + town.unseen_value,
        spellcasting: traits::most_spellcasting(kingdom, town).map(|most| totals[Stat::Spellcasting].min(most).max(0)),
        defense: totals[Stat::Defense],
        items: Slots { minor: slots(Class::Minor), medium: slots(Class::Medium), major: slots(Class::Major) },
        totals,
    }
}

/// A settlement modifier, such as Law, for a roll in a settlement or in the kingdom at large.
pub fn modifier_in(kingdom: &Kingdom, settlement: Option<Id<Settlement>>, stat: Stat) -> i64 {
    let own = settlement.map(|settlement| kingdom.totals_of(settlement)[stat]);
    own.max(is_shared(kingdom, settlement, stat).then(|| kingdom.total(stat))).unwrap_or(0)
}

/// Whether the kingdom has this figure too, which counts in its settlements if it is higher than their own.
fn is_shared(kingdom: &Kingdom, settlement: Option<Id<Settlement>>, stat: Stat) -> bool {
    kingdom.rules.settlements.kingdom_wide.is_some()
        && Stat::SETTLEMENT_MODIFIERS.contains(&stat)
        && settlement.is_none_or(|settlement| kingdom.land()[settlement].ours)
}

/// The terms of a settlement's figure as it is used: its own, and what the kingdom's adds.
pub fn terms_in(kingdom: &Kingdom, id: Id<Settlement>, stat: Stat) -> Vec<Term> {
    let mut terms = kingdom.terms_of(id, stat);
    let raise = modifier_in(kingdom, Some(id), stat) - kingdom.totals_of(id)[stat];
    let sink = &mut |term| terms.push(term);
    TermSink(sink).from(Category::Other, Cause::Rule(Rule::KingdomModifier), None).add(stat, raise);
    terms
}
