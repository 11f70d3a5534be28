//! Items that an event or a festival brings. Each waits for an entry to name it, until the next Event phase.

use std::iter::repeat_n;

use super::{shelves, stock};
use crate::campaign::ItemEntry;
use crate::dice::Path;
use crate::kingdom::items::{self, Find, FindKind, Room, slots};
use crate::kingdom::{Item, Kingdom, Settlement};
use crate::replay::Month;
use crate::rules::items::Treasure;
use crate::rules::{Class, Id, Stat};

fn find(month: &Month, settlement: Id<Settlement>, kind: FindKind, percent: i64, entry: Option<Path>) -> Find {
    let most_gp = items::most_gp(month.kingdom, settlement, percent);
    Find { settlement, kind, most_gp, hidden: month.notes.hidden, turn: month.kingdom.turn, entry }
}

/// Each passing slot among `figures` comes with an item: at once under `entry`, or else at the next Upkeep.
pub fn come_with_slots(month: &mut Month, town: Id<Settlement>, figures: &[(Stat, i64)], entry: Option<Path>) {
    for &class in Class::ALL {
        for &(_, count) in figures.iter().filter(|&&(stat, count)| stat == class.stat() && count > 0) {
            let find = find(month, town, FindKind::WithSlot(class), 100, entry);
            month.kingdom.finds.extend(repeat_n(find, count.min(slots::MOST_AT_ONCE) as usize));
        }
    }
}

pub fn bring_treasure(month: &mut Month, town: Id<Settlement>, treasure: Treasure, entry: Path) {
    let has_room = Class::ALL.iter().any(|&class| slots::open(month.kingdom, town, class) > 0);
    let (kind, percent) =
        if has_room { (FindKind::Better, treasure.percent) } else { (FindKind::Loose(treasure.otherwise), 100) };
    let find = find(month, town, kind, percent, Some(entry));
    month.kingdom.finds.push(find);
}

/// Takes the `stock` of the event or festival at `path`, if it has that key.
pub fn name_at_once(month: &mut Month, path: Path, stock: Option<&[ItemEntry]>) {
    let Some(stock) = stock else { return };
    let mut home = None;
    for find in month.kingdom.finds.iter_mut().filter(|find| find.entry == Some(path)) {
        (home, find.entry) = (Some(find.settlement), None);
    }
    stock::fill(month, stock, home);
}

/// Makes `item` the first of its settlement's finds that it can be.
pub(super) fn claim(kingdom: &mut Kingdom, entry: &ItemEntry, item: &mut Item) -> Option<Find> {
    let (town, class) = (item.settlement, item.class);
    let mut finds = kingdom.finds.iter().enumerate().filter(|(_, find)| find.settlement == town);
    let (position, room, shop) = finds.find_map(|(position, find)| match find.kind {
        FindKind::Better => {
            let mut lesser = Class::ALL.iter().filter(|lesser| lesser.better() == class);
            let slot = lesser.find_map(|&lesser| stock::slot_for(kingdom, entry, town, lesser))?;
            Some((position, Some(Room::Slot(slot.class)), slot.shop))
        }
        _ if entry.from.is_some() => None,
        FindKind::WithSlot(own) => (own == class).then_some((position, Some(Room::Slot(class)), None)),
        FindKind::Loose(chances) => (chances.of(class) > 0).then_some((position, None, None)),
    })?;
    let find = kingdom.finds.remove(position);
    (item.room, item.shop, item.passing) = (room, shop, find.kind != FindKind::Better);
    Some(find)
}

/// As an Event phase begins, what the last one brought for a month goes.
pub fn expire(month: &mut Month) {
    month.kingdom.finds.clear();
    // The kingdom's phase comes before its manors', and sees their items too.
    if month.kingdom.viewpoint().is_none() {
        shelves::withdraw(month.kingdom, |item| item.passing);
    }
}
