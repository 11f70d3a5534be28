//! What spies find and wreck, and other realms' spies, in the kingdom of `special_edicts`.

use crate::driver::Folder;
use crate::special_edicts::{PLAIN, Setup, passing};

fn mission(name: &str, passed: usize, rest: &str) -> String {
    format!(r#"espionage = {{ against = "Ost", mission = "{name}", cost = 0, {}, {rest} }}"#, passing(passed))
}

fn enemy(name: &str, rest: &str) -> String {
    format!(r#"enemy_spies = {{ from = "Ost", mission = "{name}", {rest} }}"#)
}

/// The players' page of the first month.
#[track_caller]
fn first_month(folder: &Folder) -> String {
    folder.run("build --format md").succeeds();
    folder.read("out/md/chronicle/001.md")
}

#[test]
fn a_success_learns_one_thing_and_a_great_one_two() {
    let setup = Setup { ost: "unrest = 7\nallies = \"West\"", more: "[[realm]]\nname = \"West\"", ..PLAIN };
    let told = |passed| {
        let page =
            first_month(&setup.play(&[&mission("minor secrets", passed, r#"learn = ["unrest", "agreements"]"#)]));
        ["at 7.", "Ost was allied with West"].map(|sentence| page.contains(sentence))
    };
    assert_eq!([1, 2, 3].map(told), [[false, false], [true, false], [true, true]]);
    setup.refuses(&[&mission("minor secrets", 2, r#"learn = "armies""#)], "edict-terms");
}

#[test]
fn spies_do_not_hint_at_a_hidden_ally() {
    let setup = Setup { ost: "allies = 'West'", more: "[[realm]]\nname = 'West'\nhidden = true", ..PLAIN };
    let page = first_month(&setup.play(&[&mission("minor secrets", 2, r#"learn = "agreements""#)]));
    assert!(page.contains("nothing to tell") && !page.contains("allied"), "{page}");
}

#[test]
fn vital_secrets_reveal_the_realms_hidden_armies_and_no_others() {
    let army =
        |name, owner| format!("[[army]]\nname = '{name}'\nlike = 'Orc Army'\nowner = '{owner}'\nhidden = true\n");
    let setup = Setup { more: &(army("Red Hand", "Ost") + &army("Grey Hand", "Gorm")), ..PLAIN };
    let page = first_month(&setup.play(&[&mission("vital secrets", 2, r#"learn = "armies""#)]));
    assert!(page.contains("Ost had Red Hand under arms") && !page.contains("Grey Hand"), "{page}");
}

#[test]
fn sabotage_takes_a_buildings_figures_from_the_realm() {
    // A balanced treaty gives a tenth of the realm's Economy. A Bank has 4 of it and costs 28, and a Waterfront has 4.
    let setup = Setup { ost: "relation = \"treaty\"\neconomy = 55", ..PLAIN };
    let wreck = |passed, more| mission("sabotage city", passed, &format!(r#"building = ["Bank", "Waterfront"]{more}"#));
    assert_eq!(setup.changes(&[&wreck(2, "")]), "");
    assert_eq!(setup.changes(&[&wreck(3, "")]), "economy -1");
    assert_eq!(setup.changes(&[&wreck(3, ", destroy = true")]), "");
    assert!(first_month(&setup.play(&[&wreck(2, "")])).contains("the Bank, which would cost Ost 14 BP to mend"));
    setup.refuses(&[&mission("sabotage city", 2, r#"building = "Castle""#)], "edict-terms");
}

#[test]
fn enemy_spies_face_their_own_control_dc_and_the_kingdoms_guard() {
    // 20, 20 for its size, and 5 for the mission.
    Setup { ost: "economy = 31", ..PLAIN }.lacks(&[&enemy("foment unrest", "")], "Economy +31 against DC 45");
    // Law 1, less Corruption 1, Lore 2 and Society 1; and 2 for the Sanctum.
    let setup = Setup { buildings: r#""Caster's Tower", "Magical Academy", "Private Sanctum""#, ..PLAIN };
    let folder = setup.play(&[&enemy("foment unrest", r#"in = "Ford", bonus = 30"#)]);
    folder.edit("campaign.toml", r#""uc-trade""#, r#""ur-magical-improvements""#);
    folder.run("check").succeeds().complains("against DC 44");
}

#[test]
fn enemy_spies_do_to_the_kingdom_what_ours_do_abroad() {
    let spree = |passed| PLAIN.changes(&[&enemy("crime spree", &format!("{}, dice = 5", passing(passed)))]);
    assert_eq!([1, 2, 3].map(spree), ["", "treasury -5, economy -1", "treasury -10, economy -2"]);

    let setup = Setup { buildings: r#""Bank", "Mint""#, ..PLAIN };
    let wreck = |passed, more| {
        let rest = format!(r#"{}, building = ["Bank", "Mint"]{more}"#, passing(passed));
        setup.changes(&[&enemy("sabotage town", &rest)])
    };
    assert_eq!(wreck(2, ""), "economy -4");
    assert_eq!(wreck(3, ""), "economy -7, loyalty -3, stability -1, fame -1");
    assert_eq!(wreck(3, ", destroy = true"), "unrest +1, economy -5, loyalty -1, stability -1");
}

#[test]
fn mercenaries_who_turn_cause_unrest() {
    let setup = Setup { more: "[[army]]\nname = 'Pikes'\nlike = 'Army (Medium)'\nmercenary = true", ..PLAIN };
    let treason = enemy("treason", &format!("{}, army = 'Pikes'", passing(2)));
    // The Unrest comes off all three, but Loyalty regains the 1 that mercenaries cost while they serve.
    assert_eq!(setup.changes(&[&treason]), "unrest +1, economy -1, stability -1");
    assert_eq!(setup.play(&[&treason]).show()["armies"][0]["owner"], "Ost");
}

#[test]
fn the_players_learn_who_sent_spies_only_from_one_who_talks() {
    let page = |name, rolls| first_month(&PLAIN.play(&[&enemy(name, &format!("bonus = 37, {rolls}"))]));
    let quiet = page("minor secrets", "roll = [15, 15, 15]");
    assert!(!quiet.to_lowercase().contains("spies"), "{quiet}");
    let felt = page("foment unrest", "roll = [15, 15, 2], dice = 2");
    assert!(felt.contains("Unrest rose by 2") && !felt.contains("Ost") && !felt.contains("+37"), "{felt}");
    // A natural 1 gets them caught, and the fourth check is their Loyalty.
    let silent = page("minor secrets", "roll = [15, 15, 1, 3]");
    assert!(silent.contains("Foreign spies were caught") && !silent.contains("Ost"), "{silent}");
    assert!(page("minor secrets", "roll = [15, 15, 1, 2]").contains("they named Ost"));
}
