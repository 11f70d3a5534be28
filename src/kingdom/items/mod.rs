//! Magic items in the settlements' shops, and what a settlement's market can bear.

pub mod slots;

use std::sync::Arc;

use super::settlements::traits;
use super::{Category, Cause, Kingdom, Origin, PlacedBuilding, Rule, Settlement, TermSink, standing};
use crate::dice::{Amount, Path};
use crate::rules::{Class, Id, Slots, Stat};

/// A magic item that a settlement has for sale.
#[derive(Clone, Debug)]
pub struct Item {
    pub name: Arc<str>,
    pub class: Class,
    pub gp: Option<i64>,
    pub settlement: Id<Settlement>,
    /// The building that has it, if its entry says.
    pub shop: Option<Id<PlacedBuilding>>,
    /// None for one that takes no room, and so cannot lose it.
    pub room: Option<Room>,
    /// Whether it leaves as the next Event phase begins.
    pub passing: bool,
    pub origin: Origin,
}

/// What an item takes up while it is for sale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Room {
    Slot(Class),
    /// One of the items that a settlement's dice allow.
    Dice(Class),
}

/// An item that an event or a festival has brought, and that no entry has named yet.
#[derive(Clone, Copy, Debug)]
pub struct Find {
    pub settlement: Id<Settlement>,
    pub kind: FindKind,
    pub most_gp: Option<i64>,
    pub hidden: bool,
    pub turn: i64,
    /// The entry of that turn under which `roll` is to write it. Else it waits for Upkeep.
    pub entry: Option<Path>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FindKind {
    /// It comes with a passing slot of its own.
    WithSlot(Class),
    /// It takes an empty slot, and is one class better than that.
    Better,
    /// It is passing and takes no slot; these are the chances of each class.
    Loose(Slots),
}

impl Item {
    /// An item is no better known than its building and its settlement.
    pub fn is_hidden(&self, kingdom: &Kingdom) -> bool {
        let place = self.shop.map_or(Cause::Settlement(self.settlement), |shop| Cause::Building(self.settlement, shop));
        self.origin.is_hidden() || kingdom.is_hidden_at(place, kingdom.turn)
    }
}

/// The dice for how many items of one class a settlement has beyond its slots.
pub fn rolled(kingdom: &Kingdom, town: &Settlement, class: Class) -> Vec<Amount> {
    let own =
        traits::size_of(kingdom, town).and_then(|size| kingdom.rules.settlements.sizes[size].rolled_items.get(&class));
    let further = traits::attributes_of(kingdom, town).filter_map(|attribute| attribute.rolled_items);
    let further = further.map(|dice| if own.is_some() { dice } else { Amount::fixed(1) });
    own.map(|dice| dice.value).into_iter().chain(further).collect()
}

/// The highest price of an item that appears there, where `percent` of the base value is what counts.
pub fn most_gp(kingdom: &Kingdom, settlement: Id<Settlement>, percent: i64) -> Option<i64> {
    let (rules, sales) = (&kingdom.rules, &kingdom.rules.money.sales);
    let of_village = rules.manors.as_ref().filter(|_| kingdom.land()[settlement].manor.is_some());
    of_village.map(|manors| manors.villages.most_gp).or_else(|| {
        let base_value = || standing::of_settlement(kingdom, settlement).base_value * percent / 100;
        (sales.within_base_value && sales.stock_within_base_value).then(base_value)
    })
}

/// The house rule by which slots give Economy in place of items. Only the kingdom's sum rounds down.
pub(super) fn terms(kingdom: &Kingdom, terms: &mut TermSink<'_>) {
    let Some(rates) = kingdom.rules.slot_economy.filter(|_| kingdom.viewpoint().is_none()) else { return };
    let of_town = |(town, _)| {
        let totals = kingdom.totals_of(town);
        Class::ALL.iter().map(|&class| totals[class.stat()].max(0) as f64 * rates.of(class)).sum::<f64>()
    };
    let economy: f64 = kingdom.land().towns().map(of_town).sum();
    // Ten slots at 0.1 must come to 1.
    let economy = ((economy * 1e6).round() / 1e6).floor() as i64;
    terms.from(Category::Buildings, Cause::Rule(Rule::ItemSlots), None).add(Stat::Economy, economy);
}
