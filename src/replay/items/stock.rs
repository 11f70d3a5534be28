//! Filling a settlement's slots, with what its market can bear.

use std::sync::Arc;

use super::finds;
use crate::campaign::{ItemEntry, ItemSlot, Notes};
use crate::kingdom::items::slots::{self, Slot};
use crate::kingdom::items::{self, Room};
use crate::kingdom::{Item, Kingdom, Settlement, allowance, lookup};
use crate::replay::{Happening, Month};
use crate::rules::{Class, Id};
use crate::source::{Code, Diagnostic};

/// `home` is the settlement whose entry lists the items, or that an event brought them to. Else it is Upkeep.
pub fn fill(month: &mut Month, entries: &[ItemEntry], home: Option<Id<Settlement>>) {
    for entry in entries {
        month.action(&entry.notes, |month| {
            let named = || lookup::settlement(month.kingdom, entry.settlement.as_ref(), entry.notes.span);
            let settlement = month.found(home.map_or_else(named, Ok))?;
            let item = place(month, entry, settlement, home.is_none());
            month.notes.hidden |= item.is_hidden(month.kingdom);
            month.record(Happening::Stocked { item: item.name.clone(), settlement, gp: item.gp });
            Arc::make_mut(&mut month.kingdom.items).push(item);
            Some(())
        });
    }
}

fn place(month: &mut Month, entry: &ItemEntry, settlement: Id<Settlement>, is_upkeep: bool) -> Item {
    let (name, origin) = (entry.item.value.clone(), month.kingdom.origin(&entry.notes));
    let (class, gp) = (entry.class, entry.gp);
    let mut item = Item { name, class, gp, settlement, shop: None, room: None, passing: entry.passing, origin };
    if entry.slot.is_some() || month.violations.as_played {
        return as_written(month.kingdom, entry, item);
    }
    let find = finds::claim(month.kingdom, entry, &mut item);
    if find.is_some_and(|find| find.hidden) {
        item.origin = month.kingdom.origin(&Notes { hidden: true, ..entry.notes.clone() });
    } else if find.is_none() {
        take_room(month.kingdom, entry, &mut item, is_upkeep);
    }
    let town = &month.kingdom.land()[settlement];
    if let Some(problem) = town.manor.and_then(|_| check_village_item(month, class, gp)) {
        month.report([problem]);
        return item;
    }
    match item.room {
        _ if find.is_some() || town.doubtful => {}
        None => report_no_room(month, entry, settlement),
        Some(Room::Slot(_)) if is_upkeep => count_against_districts(month, settlement),
        Some(_) => {}
    }
    let most_gp = find.map_or_else(|| items::most_gp(month.kingdom, settlement, 100), |find| find.most_gp);
    if let Some((gp, most)) = gp.zip(most_gp).filter(|(gp, most)| gp > most) {
        let town = &month.kingdom.land()[settlement].name;
        let message = format!("at {gp} gp this is beyond the market of {town}, which bears {most} gp");
        month.refuse(Code::NoMarket, message, "shops and markets raise the base value");
    }
    item
}

fn as_written(kingdom: &Kingdom, entry: &ItemEntry, item: Item) -> Item {
    let room = match entry.slot {
        None => Some(Room::Slot(item.class)),
        Some(ItemSlot::Minor) => Some(Room::Slot(Class::Minor)),
        Some(ItemSlot::Medium) => Some(Room::Slot(Class::Medium)),
        Some(ItemSlot::Major) => Some(Room::Slot(Class::Major)),
        Some(ItemSlot::Dice) => Some(Room::Dice(item.class)),
        Some(ItemSlot::Nothing) => None,
    };
    let shop = entry.from.and_then(|kind| kingdom.land()[item.settlement].alike(kind).nth(entry.which as usize - 1));
    Item { room, shop, ..item }
}

/// An open slot, in the building that the entry names if it names one.
pub(super) fn slot_for(kingdom: &Kingdom, entry: &ItemEntry, town: Id<Settlement>, class: Class) -> Option<Slot> {
    if slots::open(kingdom, town, class) == 0 {
        return None;
    }
    let Some(kind) = entry.from else { return Some(Slot { class, shop: None }) };
    let (land, free) = (kingdom.land(), slots::free_shops(kingdom, town, class));
    let shops = land[town].working().filter(|(shop, built)| built.kind == kind && free.contains(shop));
    let (shop, _) = shops.min_by_key(|(_, built)| built.origin.is_hidden())?;
    Some(Slot { class, shop: Some(shop) })
}

fn take_room(kingdom: &Kingdom, entry: &ItemEntry, item: &mut Item, is_upkeep: bool) {
    let (town, dice) = (item.settlement, Room::Dice(item.class));
    let dice_allow = entry.from.is_none() && slots::taken(kingdom, town, dice) < slots::capacity(kingdom, town, dice);
    // What the dice allow is outside the month's limit, so in a month that comes first.
    match slot_for(kingdom, entry, town, item.class).filter(|_| !(is_upkeep && dice_allow)) {
        Some(slot) => (item.room, item.shop) = (Some(Room::Slot(slot.class)), slot.shop),
        None => {
            let mut shops = kingdom.land()[town].working().filter(|(_, built)| Some(built.kind) == entry.from);
            (item.room, item.shop) = (dice_allow.then_some(dice), shops.next().map(|(shop, _)| shop));
        }
    }
}

fn report_no_room(month: &mut Month, entry: &ItemEntry, settlement: Id<Settlement>) {
    let shop = entry.from.map(|kind| format!(" in a {}", month.rules.buildings.name(kind))).unwrap_or_default();
    let message =
        format!("{} has no empty slot{shop} for a {} item", month.kingdom.land()[settlement].name, entry.class);
    let problem = Diagnostic::error(Code::NoMarket, month.span(), message)
        .hint("check its `class`, or empty a slot first with `sell` or `buy`");
    let has_events = month.turn.events.as_ref().is_some_and(|events| !events.is_empty());
    let hint = has_events.then_some("what an event of this month brings belongs in the `stock` of that event's entry");
    month.report([hint.into_iter().fold(problem, Diagnostic::hint)]);
}

/// Where a slot fills only by chance, each district has one chance a month.
fn count_against_districts(month: &mut Month, town: Id<Settlement>) {
    if month.rules.settlements.fills_every_slot() {
        return;
    }
    let (limit, span) = (format!("new items in {}", month.kingdom.land()[town].name), month.span());
    let most = slots::districts_with(month.kingdom, town);
    month.report(allowance::check_count(month.kingdom, &limit, most, "each district with slots fills one", span));
    month.kingdom.allowance.spend(&limit, span);
}

/// The error for an item that a village can neither make nor sell.
pub fn check_village_item(month: &Month, class: Class, gp: Option<i64>) -> Option<Diagnostic> {
    let most = month.rules.manors.as_ref()?.villages.most_gp;
    (class != Class::Minor || gp.is_some_and(|gp| gp > most)).then(|| {
        let message = format!("a village deals only in minor items of up to {most} {}", month.rules.money.coin);
        Diagnostic::error(Code::NoMarket, month.span(), message)
    })
}
