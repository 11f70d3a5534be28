//! Filling a settlement's slots, with what its market can bear.

use crate::campaign::ItemEntry;
use crate::kingdom::{Item, Settlement, items, lookup, standing};
use crate::replay::{Happening, Month};
use crate::rules::{Class, Id};
use crate::source::{Code, Diagnostic, Text, own_name};

/// `home` is the settlement whose entry lists the items.
pub fn fill(month: &mut Month, entries: &[ItemEntry], home: Option<Id<Settlement>>) {
    for entry in entries {
        month.action(&entry.notes, |month| {
            let named = || lookup::settlement(month.kingdom, entry.settlement.as_ref(), entry.notes.span);
            let settlement = month.found(home.map_or_else(named, Ok))?;
            check_stock(month, entry, settlement);
            let (name, origin) = (entry.item.value.clone(), month.kingdom.origin(&entry.notes));
            month.record(Happening::Stocked { item: name.clone(), settlement });
            month.kingdom.items.push(Item { name, class: entry.class, gp: entry.gp, settlement, origin });
            Some(())
        });
    }
}

fn check_stock(month: &mut Month, entry: &ItemEntry, settlement: Id<Settlement>) {
    let town = &month.kingdom.land()[settlement];
    if let Some(problem) = town.manor.and_then(|_| check_village_item(month, entry.class, entry.gp)) {
        month.report([problem]);
    } else if !items::can_stock(month.kingdom, settlement, entry.class) && !town.doubtful {
        let message = format!("{} has no empty slot for a {} item", town.name, entry.class);
        let hint = "check its `class`, or empty a slot first with `sell` or `buy`";
        month.report([Diagnostic::error(Code::NoMarket, month.span(), message).hint(hint)]);
    }
    check_base_value(month, entry.gp.filter(|_| month.rules.money.sales.stock_within_base_value), Some(settlement));
}

/// Without a settlement, the richest one is meant.
pub(super) fn check_base_value(month: &mut Month, gp: Option<i64>, settlement: Option<Id<Settlement>>) {
    let Some(gp) = gp.filter(|_| month.rules.money.sales.within_base_value) else { return };
    let towns = month.kingdom.land().towns().filter(|&(id, _)| settlement.is_none_or(|wanted| wanted == id));
    let best = towns.map(|(id, _)| standing::of_settlement(month.kingdom, id)).max_by_key(|figures| figures.base_value);
    if let Some(town) = best.filter(|town| town.base_value < gp) {
        let message = format!(
            "at {gp} gp this is beyond the market of {}, whose base value is {} gp",
            town.name, town.base_value
        );
        month.report([
            Diagnostic::error(Code::NoMarket, month.span(), message).hint("shops and markets raise the base value")
        ]);
    }
}

pub fn find(month: &Month, name: &Text, settlement: Option<Id<Settlement>>) -> Option<usize> {
    let is_it = |item: &Item| own_name(&item.name) == own_name(name) && settlement.is_none_or(|s| s == item.settlement);
    month.kingdom.items.iter().position(is_it)
}

/// The error for an item that a village can neither make nor sell.
pub fn check_village_item(month: &Month, class: Class, gp: Option<i64>) -> Option<Diagnostic> {
    let most = month.rules.manors.as_ref()?.villages.most_gp;
    (class != Class::Minor || gp.is_some_and(|gp| gp > most)).then(|| {
        let message = format!("a village deals only in minor items of up to {most} {}", month.rules.money.coin);
        Diagnostic::error(Code::NoMarket, month.span(), message)
    })
}

/// Whatever is done with a hidden item, or with one in a hidden settlement, is hidden too.
pub fn hide_with_item(month: &mut Month, slot: Option<usize>) {
    let item = slot.map(|slot| &month.kingdom.items[slot]);
    month.hide_if(
        item.is_some_and(|it| it.origin.is_hidden() || month.kingdom.land()[it.settlement].origin.is_hidden()),
    );
}
