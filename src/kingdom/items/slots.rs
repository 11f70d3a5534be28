//! The room that a settlement has for magic items: its slots, whose they are, and what its dice add.

use std::collections::HashSet;
use std::iter::repeat_n;

use super::{FindKind, Room};
use crate::kingdom::settlements::traits;
use crate::kingdom::{Kingdom, PlacedBuilding, Scope, Settlement, Until};
use crate::rules::{Class, Id};

/// No more of one class are listed or rolled for a settlement in a month, whatever a house rule says.
pub const MOST_AT_ONCE: i64 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub class: Class,
    /// None for one that comes from the settlement's size, an attribute or a modifier.
    pub shop: Option<Id<PlacedBuilding>>,
}

fn of_building(kingdom: &Kingdom, town: &Settlement, built: &PlacedBuilding, class: Class) -> i64 {
    let building = &kingdom.rules.buildings[built.kind];
    match town.manor {
        Some(_) => building.figures_in_village(1).get(class.stat()),
        None => {
            // A rolled slot is listed as minor.
            let moved = built.slot.map_or(0, |rolled| i64::from(class == rolled) - i64::from(class == Class::Minor));
            building.figures.get(class.stat()) + moved
        }
    }
}

/// How many items take up this kind of room.
pub fn taken(kingdom: &Kingdom, town: Id<Settlement>, room: Room) -> i64 {
    kingdom.items.iter().filter(|item| item.settlement == town && item.room == Some(room)).count() as i64
}

/// The slots of one class that hold nothing.
pub fn empty(kingdom: &Kingdom, town: Id<Settlement>, class: Class) -> i64 {
    (kingdom.totals_of(town)[class.stat()] - taken(kingdom, town, Room::Slot(class))).max(0)
}

/// The same, without those that are kept for what an event has brought.
pub fn open(kingdom: &Kingdom, town: Id<Settlement>, class: Class) -> i64 {
    let kept = kingdom.finds.iter().filter(|find| find.settlement == town && find.kind == FindKind::WithSlot(class));
    (empty(kingdom, town, class) - kept.count() as i64).max(0)
}

/// A building for each of its slots that no item is said to be in.
pub fn free_shops(kingdom: &Kingdom, id: Id<Settlement>, class: Class) -> Vec<Id<PlacedBuilding>> {
    let town = &kingdom.land()[id];
    let here = kingdom.items.iter().filter(|item| item.settlement == id && item.room == Some(Room::Slot(class)));
    let free = |(shop, built)| {
        let slots = of_building(kingdom, town, built, class);
        let filled = if slots > 0 { here.clone().filter(|item| item.shop == Some(shop)).count() } else { 0 };
        repeat_n(shop, (slots - filled as i64).clamp(0, MOST_AT_ONCE) as usize)
    };
    town.working().flat_map(free).collect()
}

/// Each open slot of a class. Items whose entries name no building count as being in the oldest ones.
pub fn list_open(kingdom: &Kingdom, town: Id<Settlement>, class: Class) -> Vec<Slot> {
    let (count, shops) = (open(kingdom, town, class) as usize, free_shops(kingdom, town, class));
    let shops = shops[shops.len().saturating_sub(count)..].iter().copied().map(Some).chain(std::iter::repeat(None));
    shops.take(count.min(MOST_AT_ONCE as usize)).map(|shop| Slot { class, shop }).collect()
}

/// How many of a settlement's districts can have slots. What is not placed may stand in any.
pub fn districts_with(kingdom: &Kingdom, id: Id<Settlement>) -> i64 {
    let (town, totals) = (&kingdom.land()[id], kingdom.totals_of(id));
    let slots = |built| Class::ALL.iter().map(|&class| of_building(kingdom, town, built, class)).sum::<i64>();
    let shops = || town.working().map(|(_, built)| built).filter(|&built| slots(built) > 0);
    let placed: HashSet<usize> = shops().filter_map(|built| built.district).collect();
    let unplaced = shops().filter(|built| built.district.is_none()).count();
    let others = Class::ALL.iter().map(|class| totals[class.stat()]).sum::<i64>() - shops().map(slots).sum::<i64>();
    ((placed.len() + unplaced) as i64 + others.max(0)).min(town.districts.len() as i64).max(1)
}

/// How many items its dice allow when they come to `sum`. An attribute changes them as it does the slots.
pub fn by_dice(kingdom: &Kingdom, town: Id<Settlement>, class: Class, sum: i64) -> i64 {
    let attributes = traits::attributes_of(kingdom, &kingdom.land()[town]);
    let percent: i64 = attributes.map(|attribute| attribute.traits.percent.get(class.stat())).sum();
    sum.saturating_mul(100 + percent) / 100 + lasting(kingdom, town, class).min(0)
}

/// A commission borrows a slot for a time, and turns out no item that is there already.
fn lasting(kingdom: &Kingdom, town: Id<Settlement>, class: Class) -> i64 {
    let passing =
        kingdom.modifiers.iter().filter(|one| one.scope == Scope::Settlement(town) && one.until != Until::Never);
    kingdom.totals_of(town)[class.stat()] - passing.map(|one| one.figures.get(class.stat()).min(0)).sum::<i64>()
}

/// The most items that can take up this kind of room.
pub fn capacity(kingdom: &Kingdom, town: Id<Settlement>, room: Room) -> i64 {
    match room {
        Room::Slot(class) => lasting(kingdom, town, class),
        Room::Dice(class) => {
            let dice = super::rolled(kingdom, &kingdom.land()[town], class);
            by_dice(kingdom, town, class, dice.iter().map(|dice| dice.with_sum(dice.count * dice.sides)).sum())
        }
    }
}
