//! Rolling magic items on the rules' tables.

mod arms;
#[cfg(test)]
mod tests;

use serde::Serialize;

use crate::dice::Dice;
use crate::rules::Class;
use crate::rules::items::tables::{Chances, ItemKind, ItemTables, NamedItem, SpellLevel, Table};

/// With the built-in tables, this misses an item that is cheap enough less than once in a million times.
const MOST_REROLLS: usize = 2000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct RolledItem {
    pub item: String,
    pub kind: ItemKind,
    pub class: Class,
    pub gp: i64,
}

/// The answer of `domesday items`.
#[derive(Debug, Serialize)]
pub struct LooseItems {
    pub items: Vec<RolledItem>,
}

/// `None` if the tables have no item of this class.
pub fn loose_items(tables: &ItemTables, class: Class, count: usize, dice: &mut Dice) -> Option<LooseItems> {
    let items = (0..count).map(|_| roll_item(tables, class, &[], None, dice)).collect::<Option<_>>()?;
    Some(LooseItems { items })
}

/// An item of one of `kinds`, or of any if none is listed. What costs more than `most_gp` is rolled again.
pub fn roll_item(
    tables: &ItemTables,
    class: Class,
    kinds: &[ItemKind],
    most_gp: Option<i64>,
    dice: &mut Dice,
) -> Option<RolledItem> {
    let mut roller = Roller { tables, class, dice };
    (0..MOST_REROLLS).find_map(|_| roller.item(kinds).filter(|item| most_gp.is_none_or(|most| item.gp <= most)))
}

/// Each of its rolls gives `None` where house rules have left no row to choose.
struct Roller<'a> {
    tables: &'a ItemTables,
    class: Class,
    dice: &'a mut Dice,
}

/// A name and a price, in which silver and copper still count.
type Priced = (String, f64);

impl Roller<'_> {
    fn item(&mut self, kinds: &[ItemKind]) -> Option<RolledItem> {
        let tables = self.tables;
        let allowed = tables.kinds.iter().filter(|(kind, _)| kinds.is_empty() || kinds.contains(kind));
        let kind = self.row(allowed.map(|(&kind, chances)| (kind, &chances.value)))?;
        let (item, gp) = match kind {
            ItemKind::Armor | ItemKind::Weapon => arms::roll(self, kind),
            ItemKind::Potion => self.spell_item(kind, &tables.potion, 1),
            ItemKind::Scroll => self.spell_item(kind, &tables.scroll, 1),
            ItemKind::Wand => self.spell_item(kind, &tables.wand, tables.prices.charges),
            ItemKind::Ring => self.named(&tables.ring),
            ItemKind::Rod => self.named(&tables.rod),
            ItemKind::Staff => self.named(&tables.staff),
            ItemKind::Wondrous => self.named(&tables.wondrous),
        }?;
        Some(RolledItem { item, kind, class: self.class, gp: (gp as i64).max(0) })
    }

    fn named(&mut self, table: &Table<NamedItem>) -> Option<Priced> {
        let (name, gp) = self.row(table.iter().map(|(name, row)| ((name, row.gp), &row.chances)))?;
        Some((name.to_string(), gp as f64))
    }

    fn spell_item(&mut self, kind: ItemKind, table: &Table<SpellLevel>, castings: i64) -> Option<Priced> {
        let row = self.row(table.values().map(|row| (row, &row.chances)))?;
        let spells = self.tables.spells.iter().filter(|(_, spell)| spell.potion || kind != ItemKind::Potion);
        let (name, spell) = self.evenly(spells.filter(|(_, spell)| spell.levels.contains(&row.level)))?;
        // Another class learns it sooner and sells it cheaper, so the name must account for the price.
        let is_stronger = spell.levels.iter().any(|&level| level < row.level);
        let caster = if is_stronger { format!(" (caster level {})", row.caster_level) } else { String::new() };
        Some((format!("{kind} of {name}{caster}"), row.gp + (spell.component * castings) as f64))
    }

    /// Leaving a row out of `rows` is the same as rolling again whenever it comes up.
    fn row<'c, T>(&mut self, mut rows: impl Iterator<Item = (T, &'c Chances)> + Clone) -> Option<T> {
        let class = self.class;
        let mut left = self.dice.unrecorded(rows.clone().map(|(_, chances)| chances.weight(class)).sum())?;
        rows.find_map(|(row, chances)| {
            left -= chances.weight(class);
            (left <= 0).then_some(row)
        })
    }

    fn evenly<T>(&mut self, mut choices: impl Iterator<Item = T> + Clone) -> Option<T> {
        choices.nth(self.dice.unrecorded(choices.clone().count() as i64)? as usize - 1)
    }
}
