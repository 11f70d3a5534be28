//! The fixes that diagnostics carry, and `check --fix`.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crate::driver::Folder;

const SOUND: &str = r#"rules = "ultimate-campaign"   # as we play it
allow = "must-lose-hex"

[kingdom]
name = "Grünmark"
alignment = "NG"
start = "Pharast 4711"
treasury = 50

[leaders]
ruler = { name = "Ysolde", cha = 14 }
treasurer = { name = "Hale", int = 16 }
grand_diplomat = 2

[edicts]
taxation = "light"

[hexes]
B2 = { terrain = "hills", claimed = true }
B3 = { terrain = "plains", claimed = true }
B4 = { terrain = "forest", claimed = false }

[[settlement]]
name = "Stagfall"
hex = "B2"
buildings = [
  { type = "House", at = "A1" },
  { type = "Tavern", at = "A2" },
  "Granary",
]

[[turn]]
stability_roll = 20
deposit = { gp = 4000 }
income_roll = 12
adjust = { why = "A ransom", treasury = -5, hidden = true }

[[turn]]
stability_roll = "skip"
absent = ["ruler", "treasurer"]
income_roll = "skip"

[turn.edicts]
taxation = "normal"
"#;

/// What is right, and how it may be mistyped.
const SLIPS: &[(&str, &str)] = &[
    ("\"Grünmark\"", "“Grünmark”"),
    ("\"Grünmark\"", "Grünmark"),
    ("alignment = \"NG\"", "alignment = NG"),
    ("alignment = \"NG\"", "alignment: \"NG\""),
    ("\"Pharast 4711\"", "\"Pharst 4711\""),
    ("\"Pharast 4711\"", "Pharast 4711"),
    ("treasury = 50", "treasury = 50 BP"),
    ("treasury = 50", "treasury = \"50 BP\""),
    ("treasury = 50", "treasury = 50,"),
    ("treasury = 50", "tresury = 50"),
    ("cha = 14", "charisma = 14"),
    ("cha = 14", "cha = \"14\""),
    ("\"Hale\", int", "\"Hale\" int"),
    ("treasurer = {", "tresurer = {"),
    ("grand_diplomat", "grand diplomat"),
    ("grand_diplomat", "grand_diplomt"),
    ("\"light\"", "\"ligth\""),
    ("\"hills\", claimed = true", "\"hills\", claimed = yes"),
    ("\"plains\", claimed = true", "\"plains\", claimed = \"Yes\""),
    ("claimed = false", "claimed = False"),
    ("\"forest\"", "forest"),
    ("[[settlement]]", "[[setlement]]"),
    ("\"A1\" },", "\"A1\" }"),
    ("\"Tavern\"", "\"Tavren\""),
    ("at = \"A2\"", "lot = \"A2\""),
    ("\"Granary\"", "Granary"),
    ("\"Granary\"", "\"Granery\""),
    ("stability_roll = 20", "stability_roll = \"nat 20\""),
    ("gp = 4000", "gp = 4,000"),
    ("gp = 4000", "gp = \"4,000 gp\""),
    ("{ gp = 4000 }", "4k gold"),
    ("income_roll = 12", "economy_check = 12"),
    ("treasury = -5", "treasury = −5"),
    ("hidden = true", "hiden = true"),
    ("hidden = true", "hidden = yes"),
    ("[\"ruler\", \"treasurer\"]", "\"ruler\", \"treasurer\""),
    ("[\"ruler\", \"treasurer\"]", "[ruler, treasurer]"),
];

/// The text with a fix of `check --json` made, as another program would make it.
pub fn with_fix(text: &str, fix: &Value) -> String {
    let offset = |line: &Value, column: &Value| {
        let start: usize = text.split_inclusive('\n').take(line.as_u64().unwrap() as usize - 1).map(str::len).sum();
        start + text[start..].chars().take(column.as_u64().unwrap() as usize - 1).map(char::len_utf8).sum::<usize>()
    };
    let mut text = text.to_owned();
    for edit in fix["edits"].as_array().unwrap().iter().rev() {
        let range = offset(&edit["line"], &edit["column"])..offset(&edit["end_line"], &edit["end_column"]);
        text.replace_range(range, edit["text"].as_str().unwrap());
    }
    text
}

fn fixes_of(found: &Value) -> &[Value] {
    found["fixes"].as_array().unwrap()
}

#[test]
fn each_slip_is_mended_to_the_very_text_that_was_meant() {
    Folder::campaign(SOUND).run("check").succeeds();
    let mut failed = Vec::new();
    for (right, slip) in SLIPS {
        assert!(SOUND.contains(right), "{right}");
        let folder = Folder::campaign(&SOUND.replacen(right, slip, 1));
        let run = folder.run("check --fix");
        if folder.read("campaign.toml") != SOUND || !run.stdout.contains("Mended ") {
            failed.push(format!("{slip}\n{}{}", run.stdout, run.stderr));
        }
    }
    assert!(failed.is_empty(), "{}", failed.join("\n"));
}

#[test]
fn every_sure_fix_takes_its_diagnostic_away_whatever_else_is_wrong() {
    let (mut chance, mut made) = (ChaCha8Rng::seed_from_u64(16), 0);
    for _ in 0..20 {
        // One slip a line: a second may hide what the first is.
        let mut lines: Vec<String> = SOUND.lines().map(str::to_owned).collect();
        for (right, slip) in SLIPS.sample(&mut chance, 5) {
            let at = SOUND.lines().position(|line| line.contains(right)).unwrap();
            lines[at] = SOUND.lines().nth(at).unwrap().replacen(right, slip, 1);
        }
        let ending = if chance.random() { "\r\n" } else { "\n" };
        let text = lines.join(ending) + ending;
        let folder = Folder::campaign(&text);
        for found in folder.diagnostics() {
            for fix in fixes_of(&found).iter().filter(|fix| fix["sure"] == true) {
                let is_same = |other: &Value| ["message", "line", "column"].iter().all(|key| other[key] == found[key]);
                assert!(!Folder::campaign(&with_fix(&text, fix)).diagnostics().iter().any(is_same), "{found}");
                made += 1;
            }
        }
        folder.run("check --fix").succeeds();
        assert_eq!(folder.read("campaign.toml"), SOUND.replace('\n', ending));
    }
    assert!(made >= 20);
}

#[test]
fn what_may_mean_something_else_or_publish_or_waive_is_left_to_the_gm() {
    for (right, slip) in [
        ("hidden = true", "hidden = no"),
        ("hidden = true", "hiden = false"),
        ("hidden = true", "hidden = \"false\""),
        ("hidden = true", "allow = \"monthly-limt\""),
        ("hidden = true", "allow = [\n\"blocked\",\n\"monthly-limt\"]"),
        ("hidden = true", "alow = \"blocked\""),
        ("hidden = true", "notes = \"The duke paid it.\""),
        ("income_roll = 12", "draft = False"),
        ("income_roll = 12", "reveal = A ransom"),
        ("income_roll = 12", "claim = B4, B5"),
        ("income_roll = 12", "withdraw = 4000 gp"),
        ("treasury = 50", "treasury = \"8,000 gp\""),
        ("treasury = 50", "treasury = 50 - 4"),
        ("hex = \"B2\"", "hex = \"B22\""),
        ("\"Granary\"", "\"Mall\""),
    ] {
        let text = SOUND.replacen(right, slip, 1);
        let folder = Folder::campaign(&text);
        folder.run("check --fix").exits(1).prints("Nothing was changed");
        assert_eq!(folder.read("campaign.toml"), text);
    }
}

#[test]
fn each_offer_mends_its_problem() {
    for (right, slip) in [
        ("at = \"A2\"", "at = \"A1\""),
        ("income_roll = 12", "income_roll = 12\nexpect = { size = 7 }"),
        ("hidden = true", "notes = \"The duke paid it.\""),
        ("hidden = true", "hidden = no"),
        ("\"Granary\"", "\"Mill\""),
        ("at = \"A2\"", "at = \"A1\", allow = \"blocked\""),
        ("\"light\"", "\"stingy\""),
        ("income_roll = 12", "income_roll = 12\nstory = 'We had {{ kingdom.tresury }} BP.'"),
    ] {
        let text = SOUND.replacen(right, slip, 1);
        let found = Folder::campaign(&text).diagnostics().into_iter().find(|it| it["severity"] == "error").unwrap();
        assert!(!fixes_of(&found).is_empty(), "{found}");
        for fix in fixes_of(&found) {
            assert_eq!(fix["sure"], false);
            assert_eq!(Folder::campaign(&with_fix(&text, fix)).errors(), [""; 0], "{fix}");
        }
    }
}

#[test]
fn a_heading_is_mended_wherever_it_stands_and_an_included_file_in_the_same_run() {
    let (opening, turns) = SOUND.split_at(SOUND.find("[[turn]]").unwrap());
    let folder = Folder::campaign(&format!("\u{feff}include = turns.toml\n{opening}"));
    folder.write("turns.toml", turns.replace("[turn", "[turns"));
    folder.run("check").complains("`domesday check --fix` mends it.");
    let answer = folder.run("check --fix --json").succeeds().json();
    assert_eq!((&answer["fixed"][0]["line"], &answer["fixed"][1]["file"]), (&1.into(), &"turns.toml".into()));
    assert_eq!(folder.read("campaign.toml"), format!("\u{feff}include = \"turns.toml\"\n{opening}"));
    assert_eq!(folder.read("turns.toml"), turns);
}
