//! What events leave for later, and the dice that only `roll` adds, in the kingdom of `special_edicts`.

use crate::driver::Folder;
use crate::special_edicts::{PLAIN, Setup, passing};

#[test]
fn a_pilgrimage_brings_one_free_religious_festival_next_month() {
    let setup = Setup { buildings: r#"{ type = "Shrine", count = 6 }, "Theater""#, ..PLAIN };
    let pilgrims = r#"events = "Pilgrimage""#;
    let feast = |kind| format!(r#"festival = {{ type = "{kind}", offered = true, {} }}"#, passing(2));
    // No price, and no Temple, though this is a town. Half of six Shrines' Loyalty and the crowds last only the month.
    let both = feast("religious") + "\nexploration = { months = 1, cost = 1 }";
    assert_eq!(setup.changes(&[pilgrims, &both]), "treasury -1");
    setup.refuses(&[pilgrims, &feast("civic")], "edict-terms");
    setup.refuses(&[pilgrims, "", &feast("religious")], "edict-terms");
}

#[test]
fn an_overture_pays_for_the_talks_that_it_proposes() {
    let setup = Setup { ost: "relation = \"embassy\"\neconomy = 40", ..PLAIN };
    let overture =
        |percent| format!(r#"events = {{ type = "Diplomatic Overture", realm = "Ost", dice = [{percent}, 3] }}"#);
    let talks = format!(
        r#"diplomacy = {{ with = "Ost", seek = "treaty", offered = true, advantage = "them", {} }}"#,
        passing(3)
    );
    assert_eq!(setup.changes(&[&overture(61), &talks]), "treasury +3, economy +4");
    setup.refuses(&[&overture(60), &talks], "edict-terms");
}

#[test]
fn a_festive_invitation_eases_a_years_dealings_with_the_hosts() {
    let visit = r#"events = { type = "Festive Invitation", realm = "Ost", pay = true, dice = 2 }"#;
    let envoy = r#"diplomacy = { with = "Ost", seek = "embassy", bonus = 10, cost = 0 }"#;
    let after = |months: usize, last: &'static str| [vec![visit], vec![""; months - 1], vec![last]].concat();
    // DC 26, less 1 for Fame and 2 for the check.
    PLAIN.lacks(&after(12, envoy), "against DC 23");
    PLAIN.lacks(&after(13, envoy), "against DC 26");
    PLAIN.lacks(&after(1, r#"espionage = { against = "Ost", mission = "minor secrets", cost = 0 }"#), "Economy +2");
}

#[test]
fn an_archaeological_find_fills_a_museum() {
    let find = r#"events = "Archaeological Find""#;
    assert_eq!(Setup { buildings: r#""Museum""#, ..PLAIN }.changes(&[find, find]), "fame +2");
    assert_eq!(PLAIN.changes(&[find]), "");
}

fn for_the_gm(turn: &str) -> String {
    let folder = PLAIN.play(&[turn]);
    folder.run("build --gm --format md").succeeds();
    folder.read("out-gm/md/chronicle/001.md")
}

#[test]
fn a_foe_is_rated_from_what_the_entry_gives() {
    let monster = |rest| for_the_gm(&format!(r#"events = {{ type = "Monster Attack", roll = "pass"{rest} }}"#));
    assert!(monster(", level = 6, cr_roll = 3").contains("CR is 8."));
    assert!(monster(", cr_roll = 4").contains("CR is the party’s level + 3."));
    assert!(monster(", level = 6").contains("CR is 6 + 1d4−1."));
    let assassin = r#"events = { type = "Assassination", target = "ruler", level = 9, roll = "pass" }"#;
    assert!(for_the_gm(assassin).contains("CR is 9."));
}

#[test]
fn the_players_do_not_read_a_foes_rating() {
    let folder = PLAIN.play(&[r#"events = { type = "Monster Attack", roll = "pass", level = 6, cr_roll = 3 }"#]);
    folder.run("build --format md").succeeds();
    let page = folder.read("out/md/chronicle/001.md");
    assert!(page.contains("Monster Attack") && !page.contains("CR") && !page.contains("1d4"), "{page}");
}

#[test]
fn a_division_or_a_union_shares_no_unrest_of_leaders_or_buildings() {
    // 8 from before, 2 from the Tenement, and 1 from the Councilor's absence.
    let unrest = |last: &str| {
        let turns = ["set = { unrest = 8 }", &format!("absent = 'councilor'\nbuild = 'Tenement'\n{last}")];
        Setup { ost: "unrest = 2", ..PLAIN }.play(&turns).show()["unrest"].clone()
    };
    assert_eq!(unrest("independence = { realm = 'South' }"), 3 + 8 / 2);
    assert_eq!(unrest("union = 'Ost'"), 3 + (8 + 2) / 2);
}

#[test]
fn roll_writes_the_dice_that_a_file_may_leave_out_and_only_once() {
    let folder = Folder::campaign(
        r#"rules = ["ultimate-campaign", "ur-special-edicts", "ur-attributes"]
allow = ["needs-neighbour"]
kingdom = { name = "Vale", alignment = "N", treasury = 100 }
leaders = { ruler = 0 }
hexes = { A1 = { terrain = "plains", claimed = true } }
realm = { name = "Ost", economy = 20, loyalty = 20, stability = 20 }
army = [
  { name = "Host", like = "Army (Colossal)" },
  { name = "Orcs", like = "Army (Medium)", owner = "Ost", commander = "Ugra" },
]
[[turn]]
stability_roll = "skip"
income_roll = "skip"
settle = { name = "Ash", hex = "A1", survey = { bonus = 10 } }
build = "Gambling Den"
enemy_spies = { from = "Ost", mission = "minor secrets" }
battle = { attackers = "Host", defenders = "Orcs", rounds = [[19, 2]] }
events = { type = "Monster Attack", hex = "A1", roll = "pass" }
"#,
    );
    folder.run("roll --seed 1").succeeds().prints("400 XP; 1d100 rolls").prints("; its commander ");
    let text = folder.read("campaign.toml");
    for written in ["bonus = 10, roll", "\"Gambling Den\", dice", "secrets\", roll", "commander_roll", "cr_roll"] {
        assert!(text.contains(written), "{written} in {text}");
    }
    assert!(folder.diagnostics().iter().all(|one| one["code"] != "open-turn" && one["severity"] != "error"));
    folder.run("roll --seed 2");
    assert_eq!(folder.read("campaign.toml"), text);
}
