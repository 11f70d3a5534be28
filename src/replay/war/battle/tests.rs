//! Battles whose every roll was worked through from the sources' text. The comments give the arithmetic.

use super::{Battle, Beat, Fought, Ground};
use crate::campaign::{Camp, Fate, Loaded};
use crate::dice::{Dice, Path};
use crate::kingdom::war::muster;
use crate::kingdom::{Kingdom, lookup};

/// `armies` are inline tables, and `battle` the keys of one battle.
fn fight_with(rules: &str, armies: &str, battle: &str, dice: &mut Dice) -> Fought {
    let loaded = Loaded::from_text(&format!(
        "rules = '{rules}'\narmy = [{armies}]\n[kingdom]\n[[turn]]\n[[turn.battle]]\n{battle}"
    ));
    assert_eq!(loaded.diagnostics, []);
    let content = loaded.content.unwrap();
    let (mut kingdom, mut problems) = (Kingdom::new(content.rules, None), Vec::new());
    for entry in &content.campaign.armies {
        let army = muster::army(&kingdom, entry, &mut problems).unwrap();
        kingdom.add_army(army);
    }
    let entry = &content.campaign.turns[0].military.battles[0];
    let armies: Vec<_> = entry.combatants().map(|(_, _, one)| lookup::army(&kingdom, &one.army).unwrap()).collect();
    let battle = Battle::of(&kingdom, entry, &armies, Ground::default(), Path::new("battle"));
    let fought = battle.draw_up().fight(dice);
    assert_eq!([problems, battle.check(entry), fought.problems.clone()].concat(), []);
    fought
}

fn fight(rules: &str, armies: &str, battle: &str) -> Fought {
    fight_with(rules, armies, battle, &mut Dice::default())
}

/// Each army's hit points after each round.
fn hit_points(fought: &Fought) -> Vec<&[i64]> {
    fought.rounds[1..].iter().map(|round| &round.hp[..]).collect()
}

fn fates(fought: &Fought) -> Vec<Fate> {
    fought.ends.iter().map(|end| end.fate).collect()
}

#[test]
fn a_battle_of_cities_and_kings_matches_round_by_round() {
    let battle = r#"
        attackers = { army = "Centaur Outriders", strategy = "aggressive" }
        defenders = { army = "Kobold Skirmishers", conditions = "advantageous terrain" }
        rounds = [
          # Ranged. Centaurs 11 + 7 + 2 (cavalry) against 14 + 2: 4.
          [11],
          # Centaurs 8 + 11 against 16: 3 + 3. Kobolds 12 + 4 + 6 (dirty) against 17 - 2: 7.
          [8, 12],
          # Two steps need DC 20, and 13 fails. Centaurs fumble. Kobolds 14 + 4 against 15: 3.
          { roll = [1, 14], morale = 13, orders = { army = "Kobold Skirmishers", strategy = "reckless" } },
          # Centaurs lose the round. Kobolds 20 + 2 against 15: 7 - 3.
          { roll = 20, orders = { army = "Kobold Skirmishers", strategy = "cautious" } },
          # Centaurs 13 + 11 against 18: 6 + 3. Kobolds miss, and rout at 3 hp. The parting 6 + 11 misses.
          { roll = [13, 5, 6], morale = 9 },
        ]"#;
    for rules in ["cities-and-kings", "kingmaker", "outpost"] {
        let fought = fight(rules, "'Centaur Outriders', 'Kobold Skirmishers'", battle);
        assert_eq!(hit_points(&fought), [[38, 18], [31, 12], [28, 12], [24, 12], [24, 3]]);
        assert_eq!((fought.winner, fates(&fought)), (Some(Camp::Attackers), vec![Fate::Standing, Fate::Routed]));
    }
}

#[test]
fn a_siege_of_ultimate_campaign_matches_round_by_round() {
    let armies = r#"
        { name = "Orcs", like = "Orc Army", resources = "siege engines" }, "Yeti Pack",
        { name = "Guard", like = "Army (Huge)", resources = "healing potions", commander = { name = "Oda", cha = 14, level = 7, soldier = 5, boons = "defensive tactics" } }"#;
    let battle = r#"
        attackers = ["Orcs", "Yeti Pack"]
        defenders = "Guard"
        fortification = 8
        conditions = "dim light"
        rounds = [
          # Ranged. Orcs 20 + 2 + 2 - 1 against 15 + 2 + 8 falls short, but a natural 20 deals 1.
          [20],
          # The walls fall to 4. Orcs 22 against 21: 1. Yetis 22 against 17 + 3 (climbing): 2. Guard 22 against 13: 9.
          # The Guard fails against fear (9 + 4, DC 14). The orcs fail against a rout (10 + 1), but are ferocious.
          { roll = [19, 18, 18], dice = [4], morale = [9, 10] },
          # Burning takes 3; potions give 10, up to 27. The walls fall. Orcs 19 - 1 against 17: 1. Yetis miss.
          # The orcs flee, and the parting 7 + 4 against 13 - 4 destroys them.
          { roll = [19, 12, 7], dice = [3, 4], orders = { army = "Guard", use = "healing potions" } },
          # Yetis 19 against 15: 4. Guard 19 + 6 against 14: 11 + 3. It passes against fear, 14 exactly.
          { roll = [15, 19], morale = 10, orders = { army = "Guard", strategy = "aggressive" } },
          # Burning takes 6. The yetis' 5 only ties with 2 + 3. They miss; Guard 11 + 6 against 12: 5 + 3.
          { roll = [10, 11], dice = [6], morale = [5, 2], orders = { army = "Yeti Pack", tactic = "withdraw" } },
        ]"#;
    let fought = fight("ultimate-campaign", armies, battle);
    assert_eq!(hit_points(&fought), [[11, 22, 26], [2, 22, 23], [0, 22, 26], [0, 8, 22], [0, 0, 16]]);
    assert_eq!(fates(&fought), [Fate::Defeated, Fate::Defeated, Fate::Standing]);
    // 3 BP for the potions, times 4 for a Huge army.
    assert_eq!((fought.winner, fought.ends[2].spent), (Some(Camp::Defenders), 12));
}

/// A and B are CR 5, with 27 hp, DV 15 and OM +5, before `a` and `b` add to them.
fn duel(rules: &str, a: &str, b: &str, battle: &str) -> Fought {
    let army = |name, more| format!("{{ name = '{name}', size = 'huge', cr = 1, hit_die = 10, {more} }}");
    let sides = if battle.contains("attackers") { "" } else { "attackers = 'A'\ndefenders = 'B'\n" };
    fight(rules, &format!("{}, {}", army("A", a), army("B", b)), &format!("{sides}{battle}"))
}

const UC: &str = "ultimate-campaign";
const CK: &str = "cities-and-kings";

#[test]
fn each_edge_changes_a_first_exchange_as_its_source_says() {
    // Both roll 15, which without edges deals 5 each way.
    let cases = [
        (UC, "abilities = 'spellcasting 3 (touch)'", "abilities = 'evasion'", "", [25, 21]),
        (UC, "abilities = 'spellcasting 3 (touch)'", "abilities = 'spell resistance'", "", [25, 25]),
        (UC, "abilities = 'favored enemy (dwarf)'", "soldiers = 'hill dwarves'", "", [22, 21]),
        (UC, "abilities = 'favored enemy (orc)'", "soldiers = 'hill dwarves'", "", [22, 22]),
        (UC, "abilities = 'smite evil'", "alignment = 'CE', abilities = 'undead'", "", [22, 20]),
        (UC, "abilities = 'incorporeal'", "resources = 'magic armor'", "", [27, 21]),
        (UC, "abilities = 'swarm'", "resources = 'magic weapons'", "", [17, 22]),
        (UC, "abilities = 'invisibility'", "abilities = 'scent'", "", [23, 21]),
        (UC, "abilities = 'darkvision'", "abilities = 'blindsense'", "conditions = 'darkness'", [23, 21]),
        (UC, "abilities = 'track'", "", "conditions = 'fog'", [25, 24]),
        (UC, "abilities = 'mobility (swamps)'", "", "terrain = 'marsh'", [22, 21]),
        (UC, "abilities = 'mobility (swamps)'", "", "terrain = 'hills'", [22, 22]),
        (UC, "class = 'barbarian', orders = { use = 'rage' }", "", "", [21, 20]),
        (UC, "class = 'cavalier', orders = { use = 'challenge' }", "", "", [24, 17]),
        (UC, "class = 'monk'", "abilities = 'rend'", "", [21, 21]),
        (UC, "owner = 'Pitax'", "", "party = 'won'", [18, 26]),
        (CK, "abilities = 'significant defense'", "", "", [27, 22]),
        (CK, "abilities = 'mobility advantage'", "", "", [23, 22]),
        (CK, "abilities = 'mobility advantage'", "abilities = 'mobility advantage'", "", [22, 22]),
        (CK, "tactics = 'cavalry experts', resources = 'mounts'", "abilities = 'always mounted'", "", [24, 20]),
    ];
    for (rules, a, b, field, expected) in cases {
        let fought = duel(rules, a, b, &format!("{field}\nrounds = [[15, 15]]"));
        assert_eq!(hit_points(&fought), [expected], "{a} against {b}");
    }
}

#[test]
fn a_false_retreat_gives_up_one_attack_for_a_better_one() {
    let fought = duel(CK, "tactics = 'false retreat'", "", "rounds = [[12], [12, 16], [12, 12]]");
    assert_eq!(hit_points(&fought), [[25, 27], [25, 19], [23, 17]]);
}

#[test]
fn a_taunt_ends_after_two_passes_which_one_source_wants_in_a_row() {
    let rounds = |last| {
        let round = |morale| format!("{{ roll = [12, 12], morale = [{morale}] }}");
        format!("rounds = [{}]", ["15", "14", "15", last].map(round).join(", "))
    };
    let taunted = [[25, 25], [25, 21], [23, 19]];
    assert_eq!(hit_points(&duel(CK, "tactics = 'taunt'", "", &rounds("2"))), [&taunted[..], &[[23, 15]]].concat());
    assert_eq!(hit_points(&duel(UC, "tactics = 'taunt'", "", &rounds(""))), [&taunted[..], &[[21, 17]]].concat());
}

#[test]
fn failing_against_fear_twice_running_is_a_rout() {
    let rounds = "rounds = [{ roll = [11, 2], morale = 3 }, { roll = [11, 12], morale = 3 }]";
    let fought = duel(CK, "abilities = 'fear'", "", rounds);
    assert_eq!((hit_points(&fought), fought.ends[1].fate), (vec![&[27, 26][..], &[27, 23]], Fate::Routed));
}

#[test]
fn an_ambush_denies_the_target_its_tactic() {
    let battle =
        |roll| format!("attackers = {{ army = 'A', ambush_roll = {roll} }}\ndefenders = 'B'\nrounds = [[15, 15]]");
    assert_eq!(hit_points(&duel(CK, "", "tactics = 'hold the line'", &battle(11))), [[22, 22]]);
    assert_eq!(hit_points(&duel(CK, "", "tactics = 'hold the line'", &battle(10))), [[26, 26]]);
}

#[test]
fn a_siegebreaker_destroys_the_last_engine_and_its_bonus() {
    let fought =
        duel(CK, "tactics = 'siegebreaker'", "resources = 'siege engines'", "rounds = [[12, 11, 12], [12, 12]]");
    assert_eq!(hit_points(&fought), [[23, 25], [21, 23]]);
    assert!(fought.rounds[1].beats.contains(&Beat::EngineLost { army: 1 }));
}

#[test]
fn simultaneous_blows_can_destroy_both_unless_one_regenerates() {
    let both = |a| duel(CK, a, "wounds = 20", "rounds = [[19, 19]]");
    assert_eq!((fates(&both("wounds = 20")), both("wounds = 20").winner), (vec![Fate::Defeated; 2], None));
    assert_eq!(both("wounds = 20, abilities = 'regeneration 1'").winner, Some(Camp::Attackers));
}

#[test]
fn armies_that_cannot_hurt_each_other_reach_a_stalemate() {
    let ghosts = |name| format!("{{ name = '{name}', like = 'Worg Army', abilities = 'incorporeal' }}");
    let armies = format!("{}, {}", ghosts("A"), ghosts("B"));
    let fought = fight_with(UC, &armies, "attackers = 'A'\ndefenders = 'B'", &mut Dice::rolling(1, 0));
    assert!(fought.stalemate && fought.winner.is_none());
    assert_eq!(hit_points(&fought), [[11, 11]; 20]);
}

#[test]
fn a_missing_roll_is_named_with_its_army_and_round() {
    let halt = duel(CK, "", "", "rounds = [[15, 15], [15]]").halt.unwrap();
    assert_eq!(halt.what, "the Offense check to attack (+5 against DV 15) for B in round 2");
}
