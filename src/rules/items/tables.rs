//! The d% tables from which magic items are rolled.

use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

use indexmap::IndexMap;

use crate::rules::{Class, Layers, Rules};
use crate::source::{Fields, Flat, Key, Node, Read, Reader, Shape, Sources, Spanned, record, words};

/// Rows by name.
pub type Table<Row> = IndexMap<Arc<str>, Spanned<Row>>;

words! {
    pub enum ItemKind: "kind of item" {
        Armor = "armor" | "armour" | "shield",
        Weapon = "weapon",
        Potion = "potion",
        Ring = "ring",
        Rod = "rod",
        Scroll = "scroll",
        Staff = "staff" | "staves",
        Wand = "wand",
        Wondrous = "wondrous" | "wondrous item",
    }

    /// Each has a table of special abilities.
    pub enum Form: "form of equipment" { Armor = "armor" | "armour", Shield = "shield", Melee = "melee", Ranged = "ranged" }
}

record! {
    #[derive(Default)]
    pub struct ItemTables {
        /// Which kind of item it is.
        kinds: IndexMap<ItemKind, Spanned<Chances>>,
        /// What enchantment and charges cost.
        prices: Prices,
        /// Armor and shields.
        armor: Table<Enchantment>,
        /// Weapons.
        weapon: Table<Enchantment>,
        /// Special abilities of armor.
        armor_abilities: Table<SpecialAbility>,
        /// Special abilities of shields.
        shield_abilities: Table<SpecialAbility>,
        /// Special abilities of melee weapons.
        melee_abilities: Table<SpecialAbility>,
        /// Special abilities of ranged weapons.
        ranged_abilities: Table<SpecialAbility>,
        /// What a bane weapon is made against.
        foes: Table<Chances>,
        /// Armor that has a name and a price of its own.
        specific_armor: Table<NamedItem>,
        /// Shields that have a name and a price of their own.
        specific_shield: Table<NamedItem>,
        /// Weapons that have a name and a price of their own.
        specific_weapon: Table<NamedItem>,
        /// The level of a potion's spell.
        potion: Table<SpellLevel>,
        /// The level of a scroll's spell.
        scroll: Table<SpellLevel>,
        /// The level of a wand's spell.
        wand: Table<SpellLevel>,
        /// Rings.
        ring: Table<NamedItem>,
        /// Rods.
        rod: Table<NamedItem>,
        /// Staves.
        staff: Table<NamedItem>,
        /// Wondrous items.
        wondrous: Table<NamedItem>,
        /// The armor, shields and weapons that can be enchanted.
        equipment: Table<Equipment>,
        /// The spells of potions, scrolls and wands.
        spells: Table<Spell>,
    }

    #[derive(Default)]
    pub struct Prices {
        /// Armor and shields.
        armor: BonusPrices,
        /// Weapons.
        weapon: BonusPrices,
        /// A wand's charges, each of which needs its spell's component.
        charges: i64; 0..=1000,
    }

    #[derive(Default)]
    pub struct BonusPrices {
        /// Added to the price of the equipment.
        masterwork: i64; 0..=1_000_000,
        /// The price of a total bonus of +1, +2 and so on. No item has a higher one than the last.
        bonus: Vec<i64>; 0..=1_000_000,
    }

    pub struct RowRolls {
        /// The lowest and highest d% of this row for a minor item, as in [1, 5].
        minor: Option<Vec<i64>>; 1..=10_000,
        /// The same for a medium item.
        medium: Option<Vec<i64>>; 1..=10_000,
        /// The same for a major item.
        major: Option<Vec<i64>>; 1..=10_000,
        /// The same for any other class.
        roll: Option<Vec<i64>>; 1..=10_000,
    }

    pub struct NamedItem {
        [flat] chances: Chances,
        /// Its price.
        [required] gp: i64; 0..=10_000_000,
    }

    pub struct Enchantment {
        [flat] chances: Chances,
        /// The enhancement bonus.
        plus: i64 = 1; 1..=100,
        /// Whether it is a shield, and not armor.
        shield: bool,
        /// Whether to roll on the table of specific items instead.
        specific: bool,
        /// Whether to add a special ability, and roll again.
        special: bool,
    }

    pub struct SpecialAbility {
        [flat] chances: Chances,
        /// What it adds to the bonus that sets the price.
        bonus: i64; 0..=100,
        /// What it adds to the price besides.
        gp: i64; 0..=1_000_000,
        /// An item has one ability of a family at most. The default is its own name.
        family: Option<Arc<str>>,
        /// Words of which the equipment's `is` must have one.
        needs: Vec<Arc<str>>,
        /// Whether to roll on `foes` for it.
        foe: bool,
        /// Whether to roll twice more instead.
        twice: bool,
    }

    pub struct SpellLevel {
        [flat] chances: Chances,
        /// The level of the spell.
        [required] level: i64; 0..=9,
        /// The level of its caster.
        caster_level: i64 = 1; 1..=100,
        /// The price, without a costly component.
        [required] gp: f64; 0..=10_000_000,
    }

    pub struct Equipment {
        /// "armor", "shield", "melee" or "ranged".
        [required] form: Form,
        /// Its ordinary price.
        gp: f64; 0..=1_000_000,
        /// Words that a special ability may need, such as "slashing".
        is: Vec<Arc<str>>,
        /// Whether it has two ends to be made masterwork.
        double: bool,
    }

    pub struct Spell short "levels" {
        /// Its level; or its levels, where classes differ.
        [required] levels: Vec<i64>; 0..=9,
        /// Whether it can be brewed.
        potion: bool,
        /// The price of its material component.
        component: i64; 0..=100_000,
    }
}

/// The rolls that give a row, for each class of item.
#[derive(Clone, Debug)]
pub struct Chances([Option<RangeInclusive<i64>>; 3]);

impl Chances {
    /// How many rolls give the row. So a gap in a table is rolled again, and a new row needs no renumbering of the rest.
    pub fn weight(&self, class: Class) -> i64 {
        self.0[class as usize].as_ref().map_or(0, |rolls| rolls.end() - rolls.start() + 1)
    }
}

impl Flat for Chances {
    fn take(fields: &mut Fields<'_>, reader: &mut Reader) -> Option<Self> {
        let before = reader.diagnostics.len();
        let RowRolls { minor, medium, major, roll } = RowRolls::take(fields, reader)?;
        let written = [minor, medium, major].map(|rolls| rolls.or_else(|| roll.clone()));
        let hint = "give the lowest and the highest, as in `minor = [1, 5]`";
        if written.iter().all(Option::is_none) && reader.diagnostics.len() == before {
            return reader.bad(fields.span, "no roll gives this row", hint);
        }
        if written.iter().flatten().any(|rolls| rolls.len() > 2 || !rolls.is_sorted()) {
            return reader.bad(fields.span, "the rolls of this row are not a range", hint);
        }
        Some(Self(written.map(|rolls| rolls.and_then(|rolls| Some(*rolls.first()?..=*rolls.last()?)))))
    }

    fn keys(keys: &mut Vec<Key>) {
        RowRolls::keys(keys);
    }
}

impl Read for Chances {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        reader.record(node, None)
    }

    fn shape() -> Shape {
        RowRolls::shape()
    }
}

impl ItemTables {
    /// The Core Rulebook's. They are long, so they are read at their first use and not with a rule set.
    pub fn built_in() -> &'static Self {
        static TABLES: LazyLock<ItemTables> = LazyLock::new(|| ItemTables::read_built_in(&mut Reader::default()));
        &TABLES
    }

    fn read_built_in(reader: &mut Reader) -> Self {
        let mut sources = Sources::default();
        let mut layers = Layers::new(&mut sources, reader);
        layers.add_item_tables();
        layers.finish().and_then(|(rules, _)| rules.own_item_tables).unwrap_or_default()
    }

    pub fn abilities(&self, form: Form) -> &Table<SpecialAbility> {
        [&self.armor_abilities, &self.shield_abilities, &self.melee_abilities, &self.ranged_abilities][form as usize]
    }
}

impl Rules {
    pub fn item_tables(&self) -> &ItemTables {
        self.own_item_tables.as_ref().unwrap_or_else(|| ItemTables::built_in())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_table_covers_1_to_100_exactly_once() {
        let mut reader = Reader::default();
        let all = ItemTables::read_built_in(&mut reader);
        assert_eq!(reader.diagnostics, []);

        let mut tables: Vec<Vec<&Chances>> = vec![all.kinds.values().map(|row| &row.value).collect()];
        tables.push(all.foes.values().map(|row| &row.value).collect());
        tables.extend([&all.armor, &all.weapon].map(|table| table.values().map(|row| &row.chances).collect()));
        tables.extend(Form::ALL.iter().map(|&form| all.abilities(form).values().map(|row| &row.chances).collect()));
        let spells = [&all.potion, &all.scroll, &all.wand];
        tables.extend(spells.map(|table| table.values().map(|row| &row.chances).collect()));
        let specific = [&all.specific_armor, &all.specific_shield, &all.specific_weapon];
        let named = specific.into_iter().chain([&all.ring, &all.wondrous, &all.rod, &all.staff]);
        tables.extend(named.map(|table| table.values().map(|row| &row.chances).collect()));

        for (number, rows) in tables.iter().enumerate() {
            for &class in Class::ALL {
                let mut rolls: Vec<i64> =
                    rows.iter().filter_map(|row| row.0[class as usize].clone()).flatten().collect();
                rolls.sort_unstable();
                let is_minor_rod_or_staff = class == Class::Minor && number >= tables.len() - 2;
                let wanted = if is_minor_rod_or_staff { Vec::new() } else { Vec::from_iter(1..=100) };
                assert_eq!(rolls, wanted, "table {number}, {class}");
            }
        }
    }

    #[test]
    fn a_rule_set_is_read_without_the_tables() {
        let (rules, _) = crate::rules::layers::tests::layered(&["ultimate-rulership"], "");
        assert!(rules.unwrap().own_item_tables.is_none());
    }
}
