//! `domesday battle`, and armies in the ledger, in `roll` and in the documents.

use serde_json::{Value, json};

use crate::driver::{Folder, Run};

const CAMPAIGN: &str = r#"
rules = "cities-and-kings"
land = { hexes = 1 }
kingdom = { name = "Greenmarch", alignment = "LG", treasury = 50 }
settlement = { name = "Stagfall", buildings = ["Castle"] }
army = [
  { name = "Levy", like = "Regular Militia", commander = "Bryn" },
  { name = "Gorm, the Red", like = "Regular Militia", owner = "Gorm" },
  { name = "Toads", size = "gargantuan", cr = 2, hit_die = 8, owner = "Gorm" },
]
"#;

const QUIET_TURN: &str = "[[turn]]\nstability_roll = 'skip'\nconsumption = 'skip'\nincome_roll = 'skip'\nevents = []\n";

fn battle(folder: &Folder, attackers: &str, defenders: &str, more: &str) -> Run {
    let sides = ["battle", "--side", attackers, "--side", defenders];
    folder.run_args(&sides.into_iter().chain(more.split_whitespace()).collect::<Vec<_>>())
}

fn wins(odds: &Value, side: usize) -> f64 {
    odds["sides"][side]["wins"].as_f64().unwrap()
}

#[test]
fn the_odds_match_an_exact_calculation() {
    // CR 8 with 36 hp against CR 7 with 38, summed over every pair of dice in every state: 68.54%, 28.24%, 3.22%.
    let odds = battle(&Folder::campaign(CAMPAIGN), "Toads", "regular army", "--runs 10000 --seed 1 --json").json();
    let found = [wins(&odds, 0), wins(&odds, 1), odds["both_beaten"].as_f64().unwrap()];
    for (found, exact) in found.into_iter().zip([0.6854, 0.2824, 0.0322]) {
        assert!((found - exact).abs() < 0.015, "{found} for {exact}");
    }
}

#[test]
fn walls_and_numbers_tip_an_even_fight() {
    let folder = Folder::campaign(CAMPAIGN);
    let odds =
        |attackers, more| battle(&folder, attackers, "Levy", &format!("--runs 500 --seed 1 --json {more}")).json();
    let open = odds("Gorm, the Red", "");
    assert!((wins(&open, 0) - wins(&open, 1)).abs() < 0.15);
    assert!(wins(&odds("Gorm, the Red", "--in Stagfall"), 1) > 0.9);
    let outnumbered = odds("Regular Militia, Regular Militia", "");
    assert!(wins(&outnumbered, 0) > 0.9);
    assert_eq!(outnumbered["sides"][0]["armies"][1]["name"], "Regular Militia 2");
}

/// A treetop town whose one building is `building`, with a plain army to guard it and another with `keys` to attack it.
fn siege(building: &str, keys: &str) -> Folder {
    Folder::campaign(&format!(
        "rules = ['ultimate-rulership', 'ur-exotic-settlements']\nallow = ['needs-building', 'needs-size']\nkingdom = {{}}\n\
         hexes.A1 = {{ terrain = 'forest', claimed = true }}\n\
         settlement = {{ name = 'Bough', hex = 'A1', kind = 'treetop', buildings = '{building}' }}\n\
         army = [{{ name = 'Guard', size = 'huge', cr = 1, hit_die = 10 }},\n\
                 {{ name = 'Foe', owner = 'Gorm', size = 'huge', cr = 2, hit_die = 10, {keys} }}]"
    ))
}

#[test]
fn a_defense_can_depend_on_the_attacker() {
    // The trees give 4, but nothing against what flies. The rest is what Ultimate Rulership gives each spell.
    let cases = [
        ("Hallow", "alignment = 'N'", 4),
        ("Hallow", "abilities = 'flight'", 0),
        ("Hallow", "alignment = 'CE'", 4 + 2),
        ("Hallow", "alignment = 'NE', abilities = ['undead', 'climb']", 4),
        ("Unhallow", "alignment = 'CE'", 4),
        ("Unhallow", "alignment = 'lawful good'", 4 + 2),
        ("Forbiddance", "alignment = 'CE'", 4 + 2),
        ("Forbiddance", "soldiers = 'bearded devils'", 4 + 4),
    ];
    for (building, keys, defense) in cases {
        let folder = siege(building, keys);
        let odds = |more: &str| {
            battle(&folder, "Foe", "Guard", &format!("--in Bough --runs 50 --seed 1 {more}")).succeeds().stdout.clone()
        };
        let own = odds("--json");
        assert_eq!(own, odds(&format!("--json --fortification {defense}")), "{building}, {keys}");
        assert_ne!(own, odds(&format!("--json --fortification {}", defense + 2)), "{building}, {keys}");
    }
}

#[test]
fn trees_give_half_their_defense_against_missiles() {
    // 15 + OM 6 against DV 15 + 2 deals 4 of the Guard's 27. In the melee, 15 + 6 against 15 + 4 deals 2.
    let folder = siege("Hallow", "ranged = true");
    let fight = "battle = { attackers = 'Foe', defenders = 'Guard', in = 'Bough', rounds = [[15], [15, 1]], winner = 'neither' }";
    folder.write("campaign.toml", format!("{}\n{QUIET_TURN}{fight}", folder.read("campaign.toml")));
    let armies = folder.show()["armies"].clone();
    assert_eq!((&armies[0]["name"], &armies[0]["hp_left"]), (&json!("Guard"), &json!(27 - 4 - 2)));
}

#[test]
fn one_fight_is_told_the_same_for_the_same_seed_and_changes_no_file() {
    let folder = Folder::campaign(CAMPAIGN);
    let before = folder.files("");
    let told = |seed: u8| battle(&folder, "Toads", "Levy", &format!("--seed {seed}"));
    assert_eq!(told(1).succeeds().prints("Round 1, melee").stdout, told(1).stdout);
    assert_ne!(told(1).stdout.lines().nth(3), told(2).stdout.lines().nth(3));
    assert_eq!(folder.files(""), before);
}

#[test]
fn a_fight_that_neither_side_can_win_is_a_stalemate() {
    let ghosts = "rules = 'ultimate-campaign'\nkingdom = {}\narmy = { name = 'Worg Army', abilities = 'incorporeal' }";
    let odds = battle(&Folder::campaign(ghosts), "Worg Army", "Worg Army", "--runs 20 --json").json();
    assert_eq!((wins(&odds, 0), wins(&odds, 1), &odds["stalemate"]), (0.0, 0.0, &json!(1.0)));
}

#[test]
fn wrong_usage_of_battle_is_explained() {
    let folder = Folder::campaign(CAMPAIGN);
    battle(&folder, "Levvy", "Toads", "").exits(2).complains("did you mean \"Levy\"?");
    battle(&folder, "Levy", "Toads", "--in Nowhere").exits(2).complains("no settlement called");
    battle(&folder, "Levy", "Toads", "--condition fog").exits(2).complains("advantageous terrain");
    battle(&folder, "Levy", "Toads", "--runs 0").exits(2);
    folder.run("battle --side Levy").exits(2).complains("two sides");
}

#[test]
fn the_ledger_has_an_armys_pay_and_explain_its_defeat() {
    let lost = "battle = { attackers = 'Toads', defenders = { army = 'Levy', hp = 0 }, winner = 'attackers' }";
    let folder = Folder::campaign(&format!("{CAMPAIGN}{QUIET_TURN}{lost}"));
    folder.run("ledger --csv").prints("treasury,Pay of Levy,-8,42");
    folder.run("explain economy").prints("Defeat of Levy");
}

#[test]
fn roll_fights_the_missing_rounds_and_keeps_those_that_were_written() {
    let battles = [
        "battle = { attackers = 'Toads', defenders = { army = 'Levy', ambush = true } }",
        "[[turn.battle]]\nattackers = 'Toads'\ndefenders = 'Levy'\nrounds = [[11, 12], [13]] # by hand",
        "[[turn.battle]]\nattackers = { army = 'Toads', learns = 'taunt' }\ndefenders = 'Levy'\nrounds = [{ roll = [11, 12] }]",
    ];
    for (seed, entry) in (1..).zip(battles.iter().cycle().take(9)) {
        let folder = Folder::campaign(&format!("{CAMPAIGN}{QUIET_TURN}{entry}\n"));
        folder.run(&format!("roll --seed {seed}")).succeeds();
        let written = folder.read("campaign.toml");
        assert!(folder.diagnostics().iter().all(|found| found["code"] == "no-effect"), "{written}");
        assert!(entry.contains("ambush") || written.contains("[11, 12]"), "{written}");
        let armies = folder.show()["armies"].as_array().unwrap().clone();
        assert!(armies.len() < 3 || armies.iter().any(|army| army["routed"] == true), "{written}");
    }
}

#[test]
fn the_players_get_cards_for_their_own_armies_only() {
    let folder = Folder::campaign(CAMPAIGN);
    folder.run("build --format md").succeeds();
    folder.run("build --format md --gm").succeeds();
    let (players, gm) = (folder.read("out/md/armies.md"), folder.read("out-gm/md/armies.md"));
    assert!(players.contains("27 hp") && players.contains("Bryn") && players.contains("Toads"), "{players}");
    assert!(!players.contains("36 hp") && gm.contains("36 hp"));
    assert!(folder.read("out/md/kingdom.md").contains("Levy"));
}

const SECRET_WAR: &str = r#"
rules = "ultimate-campaign"
land = { hexes = 1 }
kingdom = { name = "Greenmarch", alignment = "LG", treasury = 50 }
army = [
  { name = "Levy", like = "Army (Huge)", commander = { name = "XCAPTAIN", hidden = true }, secret = "XSECRET" },
  { name = "XGUARD", like = "Army (Medium)", soldiers = "XFOLK", hidden = true, story = "XSTORY" },
  { name = "XFOE", like = "Orc Army", owner = "XLORD", hidden = true },
]
[[turn]]
stability_roll = "skip"
income_roll = "skip"
equip = { army = "XGUARD", resources = "ranged weapons" }
muster = { name = "XREAR", like = "Worg Army", owner = "XLORD", hidden = true }
[[turn.battle]]
name = "Night Raid"
attackers = ["XFOE", "XREAR"]
defenders = ["Levy", "XGUARD"]
rounds = [[18, 7]]
winner = "defenders"
"#;

#[test]
fn hidden_armies_stay_hidden_even_when_they_fight() {
    let built = |text: &str, flags: &str, out: &str| {
        let folder = Folder::campaign(text);
        folder.run(&format!("build {flags}")).succeeds();
        folder.files(out)
    };
    let players = built(SECRET_WAR, "", "out");
    assert!(players == built(&SECRET_WAR.replace('X', "Quite other"), "", "out"));
    let month = |files: &std::collections::BTreeMap<String, Vec<u8>>| {
        String::from_utf8_lossy(&files["md/chronicle/001.md"]).into_owned()
    };
    assert!(month(&players).contains("An unknown force attacked Levy"));
    assert!(month(&built(SECRET_WAR, "--gm --format md", "out-gm")).contains("XFOE hit Levy for 5"));

    let revealed = SECRET_WAR.replace("[[turn]]", "[[turn]]\nreveal = ['XFOE', 'XGUARD', 'XCAPTAIN']");
    let revealed = revealed.replace("Worg Army\", owner = \"XLORD\", hidden = true", "Worg Army\", owner = 'Gorm'");
    let players = built(&revealed, "--format md", "out");
    assert!(month(&players).contains("XFOE hit Levy for 5"));
    assert!(String::from_utf8_lossy(&players["md/armies.md"]).contains("XCAPTAIN"));
}
