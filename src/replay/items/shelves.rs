//! What is on the shelves: finding an item, taking it away, and losing it with its slot.

use std::collections::HashMap;
use std::iter::repeat_n;
use std::sync::Arc;

use crate::campaign::Sale;
use crate::kingdom::items::Room;
use crate::kingdom::items::slots::{self, MOST_AT_ONCE};
use crate::kingdom::{Cause, Item, Kingdom, PlacedBuilding, Scope, Settlement, Until, secrets};
use crate::replay::{Happening, Month};
use crate::rules::{Class, Id};
use crate::source::{Code, Text, own_name};

/// Its position among `items`. Of namesakes, one in the kingdom's own settlements is meant.
pub fn position(kingdom: &Kingdom, items: &[Item], name: &str, settlement: Option<Id<Settlement>>) -> Option<usize> {
    let name = own_name(name);
    let is_it = |item: &Item| settlement.is_none_or(|town| town == item.settlement) && own_name(&item.name) == name;
    let named = items.iter().enumerate().filter(|(_, item)| is_it(item));
    named.min_by_key(|(_, item)| !kingdom.land()[item.settlement].ours).map(|(position, _)| position)
}

/// The position of an item that the action in hand is about. One that has left the market is reported and put back.
pub fn find(month: &mut Month, name: &Text, settlement: Option<Id<Settlement>>) -> Option<usize> {
    let found = position(month.kingdom, &month.kingdom.items, name, settlement).or_else(|| {
        let gone = position(month.kingdom, &month.kingdom.withdrawn_items, name, settlement)?;
        let item = Arc::make_mut(&mut month.kingdom.withdrawn_items).remove(gone);
        let why = if item.passing { "it was on offer only until the Event phase" } else { "its slot is gone" };
        month.refuse(Code::NoMarket, format!("{name} is no longer for sale: {why}"), "move this to an earlier month");
        Arc::make_mut(&mut month.kingdom.items).push(Item { room: None, ..item });
        Some(month.kingdom.items.len() - 1)
    })?;
    month.hide_if(month.kingdom.items[found].is_hidden(month.kingdom));
    Some(found)
}

/// A passing item takes its slot with it.
pub fn take(kingdom: &mut Kingdom, position: usize) -> Item {
    let item = Arc::make_mut(&mut kingdom.items).remove(position);
    if let (true, Some(Room::Slot(class))) = (item.passing, item.room) {
        let (scope, stat) = (Scope::Settlement(item.settlement), class.stat());
        let mut passing = kingdom.modifiers.iter_mut().filter(|one| one.scope == scope && one.until != Until::Never);
        if let Some(modifier) = passing.rfind(|one| one.figures.get(stat) > 0) {
            let lessened = modifier.figures.iter().map(|(one, amount)| (one, amount - i64::from(one == stat)));
            modifier.figures = lessened.collect();
        }
        kingdom.modifiers.retain(|modifier| !modifier.figures.is_empty());
    }
    item
}

/// Takes the items that `goes` picks off the market.
pub(super) fn withdraw(kingdom: &mut Kingdom, goes: impl Fn(&Item) -> bool) {
    while let Some(position) = kingdom.items.iter().rposition(&goes) {
        withdraw_at(kingdom, position);
    }
}

fn withdraw_at(kingdom: &mut Kingdom, position: usize) {
    let item = Arc::make_mut(&mut kingdom.items).remove(position);
    Arc::make_mut(&mut kingdom.withdrawn_items).push(item);
}

/// An item goes with its building. Where no building is named and slots are too few, the newest go.
pub fn drop_unhoused(month: &mut Month) {
    // No figure of a forecast depends on it, and a manor does not know the kingdom's modifiers.
    if month.dice.is_simulated() || month.kingdom.viewpoint().is_some() {
        return;
    }
    for (gone, position) in unhoused(month.kingdom).into_iter().enumerate() {
        let (item, span) = (month.kingdom.items[position - gone].clone(), month.span());
        let was_its = |thing| match thing {
            Cause::Building(town, shop) => town == item.settlement && item.shop.is_none_or(|own| own == shop),
            _ => false,
        };
        month.at(span, |month| {
            // While the players believe that the shop stands, they believe in its stock.
            month.notes.hidden |=
                secrets::resume_hidden_action(month.kingdom, was_its) || item.is_hidden(month.kingdom);
            withdraw_at(month.kingdom, position - gone);
            month.record(Happening::Unstocked { item: item.name.clone(), settlement: item.settlement });
        });
    }
}

/// The positions of the items that have lost their room.
fn unhoused(kingdom: &Kingdom) -> Vec<usize> {
    let mut room_left = HashMap::new();
    let mut is_unhoused = |item: &Item| {
        let town = &kingdom.land()[item.settlement];
        let Some(room) = item.room.filter(|_| !item.passing && !town.doubtful) else { return false };
        if item.shop.is_some_and(|shop| town.working().all(|(working, _)| working != shop)) {
            return true;
        }
        let capacity = || slots::capacity(kingdom, item.settlement, room);
        let left = room_left.entry((item.settlement, room)).or_insert_with(capacity);
        *left -= 1;
        *left < 0
    };
    (0..kingdom.items.len()).filter(|&at| is_unhoused(&kingdom.items[at])).collect()
}

/// An upgraded building keeps its stock.
pub fn hand_over(kingdom: &mut Kingdom, town: Id<Settlement>, old: Id<PlacedBuilding>, new: Id<PlacedBuilding>) {
    let items = Arc::make_mut(&mut kingdom.items).iter_mut();
    items.filter(|item| item.settlement == town && item.shop == Some(old)).for_each(|item| item.shop = Some(new));
}

/// Whether a sale by the shops brings BP, and so must come out of a slot.
pub fn sales_need_slots(month: &Month) -> bool {
    let rules = &month.rules;
    rules.money.sales.clearing_economy.is_none() && rules.moves.is_none() && month.kingdom.viewpoint().is_none()
}

/// Upkeep fills every slot, so one that no entry names holds an item all the same, which can be sold.
pub fn unnamed(month: &Month) -> Vec<(Id<Settlement>, Class)> {
    let kingdom = &*month.kingdom;
    if !sales_need_slots(month) || month.rules.slot_economy.is_some() {
        return Vec::new();
    }
    let shelves = Class::ALL.iter().flat_map(|&class| kingdom.land().towns().map(move |(town, _)| (town, class)));
    let slots = |(town, class)| repeat_n((town, class), slots::empty(kingdom, town, class).min(MOST_AT_ONCE) as usize);
    shelves.flat_map(slots).collect()
}

/// The position, among `unnamed`, of an item that this sale can be of.
pub fn unnamed_for(unnamed: &[(Id<Settlement>, Class)], sale: &Sale, meant: Option<Id<Settlement>>) -> Option<usize> {
    let fits = |&(town, class): &_| meant.is_none_or(|meant| meant == town) && sale.class.is_none_or(|it| it == class);
    unnamed.iter().position(fits)
}
