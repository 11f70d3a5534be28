use std::collections::HashMap;

use super::*;
use crate::campaign::Loaded;

fn rolled(tables: &ItemTables, class: Class, kinds: &[ItemKind], count: usize) -> Vec<RolledItem> {
    let mut dice = Dice::rolling(1, 0);
    (0..count).map(|_| roll_item(tables, class, kinds, None, &mut dice).unwrap()).collect()
}

fn house(tables: &str) -> ItemTables {
    let loaded = Loaded::from_text(&format!("rules = 'kingmaker'\nkingdom.name = 'K'\n[house.item_tables]\n{tables}"));
    assert_eq!(loaded.diagnostics, []);
    loaded.content.unwrap().rules.item_tables().clone()
}

/// Each item is rolled at least once, and always at this price.
#[track_caller]
fn assert_prices(items: &[RolledItem], wanted: &[(&str, i64)]) {
    for &(name, gp) in wanted {
        let mut prices: Vec<i64> = items.iter().filter(|item| item.item == name).map(|item| item.gp).collect();
        prices.dedup();
        assert_eq!(prices, [gp], "{name}");
    }
}

#[test]
fn a_spell_costs_its_level_and_its_component_for_each_casting() {
    let minor = |kind| rolled(ItemTables::built_in(), Class::Minor, &[kind], 1500);
    let wands = [("wand of cure light wounds", 750), ("wand of arcane lock", 4500 + 50 * 25)];
    assert_prices(&minor(ItemKind::Wand), &wands);
    assert_prices(&minor(ItemKind::Scroll), &[("scroll of augury", 150 + 25), ("scroll of light", 12)]);
    let potions = minor(ItemKind::Potion);
    assert_prices(&potions, &[("potion of invisibility", 300), ("potion of protection from law", 50)]);
    for unfit in ["shield", "sleep", "mending"] {
        assert!(potions.iter().all(|potion| potion.item != format!("potion of {unfit}")), "{unfit}");
    }
    let major = rolled(ItemTables::built_in(), Class::Major, &[ItemKind::Scroll], 3000);
    let scrolls = [
        ("scroll of wish", 3825 + 25_000),
        ("scroll of analyze dweomer", 1650),
        ("scroll of stoneskin (caster level 9)", 1125 + 250),
    ];
    assert_prices(&major, &scrolls);
}

#[test]
fn arms_cost_the_equipment_masterwork_the_total_bonus_and_flat_abilities() {
    let tables = house(
        "[house.item_tables.equipment]\nreplace = true\nlongsword = { form = 'melee', gp = 15, is = 'slashing' }\n\
         quarterstaff = { form = 'melee', is = 'bludgeoning', double = true }\n\
         'full plate' = { form = 'armor', gp = 1500 }\nbuckler = { form = 'shield', gp = 5 }",
    );
    let wanted = [
        ("+1 flaming longsword", 15 + 300 + 8000),
        ("+2 quarterstaff", 600 + 8000),
        ("+3 holy longsword", 15 + 300 + 50_000),
        ("+3 humanoid-bane longsword", 15 + 300 + 32_000),
        ("+1 buckler", 5 + 150 + 1000),
        ("+3 full plate of energy resistance", 1500 + 150 + 9000 + 18_000),
        ("+2 buckler of light fortification", 5 + 150 + 9000),
        ("flame tongue", 20_715),
    ];
    assert_prices(&rolled(&tables, Class::Medium, &[ItemKind::Armor, ItemKind::Weapon], 12_000), &wanted);
}

#[test]
fn abilities_suit_their_equipment_and_each_other_and_stay_within_plus_ten() {
    let items = rolled(ItemTables::built_in(), Class::Major, &[ItemKind::Armor, ItemKind::Weapon], 6000);
    let clashes = [
        ["vorpal", "mace"],
        ["vorpal", "spear"],
        ["disruption", "sword"],
        ["returning", "bow"],
        [" holy", "unholy"],
        ["anarchic", "axiomatic"],
        ["light fortification", "moderate fortification"],
    ];
    for words in clashes {
        assert!(items.iter().any(|item| item.item.contains(words[0])), "{words:?}");
        assert_eq!(items.iter().find(|item| words.iter().all(|word| item.item.contains(word))), None);
    }
    let dearest = items.iter().filter(|item| item.kind == ItemKind::Weapon).map(|item| item.gp).max().unwrap();
    assert!((200_300..=200_700).contains(&dearest), "{dearest}");
}

#[test]
fn listed_kinds_keep_their_weights() {
    let mut counts = HashMap::new();
    for item in rolled(ItemTables::built_in(), Class::Minor, &[ItemKind::Ring, ItemKind::Rod, ItemKind::Wondrous], 1100)
    {
        *counts.entry(item.kind).or_insert(0) += 1;
    }
    // Rings are 2 in 100 and wondrous items 9. No rod is minor.
    assert_eq!(counts.len(), 2);
    assert!((160..240).contains(&counts[&ItemKind::Ring]), "{counts:?}");
}

#[test]
fn what_is_too_dear_is_rolled_again_and_what_cannot_be_had_is_not() {
    let mut dice = Dice::rolling(1, 0);
    let mut within = |gp| roll_item(ItemTables::built_in(), Class::Major, &[ItemKind::Wondrous], Some(gp), &mut dice);
    assert_eq!(within(28_000).unwrap().item, "dimensional shackles");
    assert_eq!(within(27_999), None);
}

#[test]
fn tables_that_only_say_to_roll_again_come_to_an_end() {
    let tables = house(
        "weapon = { replace = true, again = { roll = 1, special = true } }\n\
         armor = { replace = true, again = { roll = 1, special = true }, plain = { roll = 2 } }\n\
         armor_abilities = { replace = true, again = { roll = 1, twice = true } }",
    );
    assert_eq!(roll_item(&tables, Class::Minor, &[ItemKind::Weapon], None, &mut Dice::rolling(1, 0)), None);
    assert!(rolled(&tables, Class::Minor, &[ItemKind::Armor], 20).iter().all(|item| item.gp <= 2650));
}
