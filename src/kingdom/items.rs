//! Magic items, and the slots that settlements have for them.

use std::sync::Arc;

use super::settlements::traits;
use super::{Kingdom, Origin, Settlement};
use crate::dice::Amount;
use crate::rules::{Class, Id};

/// A magic item in a settlement's slot.
#[derive(Clone, Debug)]
pub struct Item {
    pub name: Arc<str>,
    pub class: Class,
    pub gp: Option<i64>,
    pub settlement: Id<Settlement>,
    pub origin: Origin,
}

/// The items of one class that come and go each month, beyond the settlement's slots.
pub fn rolled(kingdom: &Kingdom, town: &Settlement, class: Class) -> Vec<Amount> {
    let own =
        traits::size_of(kingdom, town).and_then(|size| kingdom.rules.settlements.sizes[size].rolled_items.get(&class));
    let further = traits::attributes_of(kingdom, town).filter_map(|attribute| attribute.rolled_items);
    let further = further.map(|dice| if own.is_some() { dice } else { Amount::fixed(1) });
    own.map(|dice| dice.value).into_iter().chain(further).collect()
}

/// A settlement's item slots of one class that hold nothing.
pub fn empty_slots(kingdom: &Kingdom, settlement: Id<Settlement>, class: Class) -> i64 {
    spare_slots(kingdom, settlement, class).max(0)
}

fn spare_slots(kingdom: &Kingdom, settlement: Id<Settlement>, class: Class) -> i64 {
    let filled = kingdom.items.iter().filter(|item| item.settlement == settlement && item.class == class).count();
    kingdom.totals_of(settlement)[class.stat()] - filled as i64
}

/// Whether it could have one more item on sale, in a slot or by the best roll of its dice.
pub fn can_stock(kingdom: &Kingdom, settlement: Id<Settlement>, class: Class) -> bool {
    let rolled = rolled(kingdom, &kingdom.land()[settlement], class);
    spare_slots(kingdom, settlement, class)
        + rolled.iter().map(|dice| dice.with_sum(dice.count * dice.sides)).sum::<i64>()
        > 0
}
