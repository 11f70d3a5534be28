//! `keep`: the narrowest `allow` for each rule that a finished month breaks, and nothing else.

use serde_json::{Value, json};

use crate::driver::{Folder, council, small_campaign};

/// Two hexes lie far from the town. One claim and one building a month are legal.
const OPENING: &str = concat!(
    r#"rules = "cities-and-kings"
kingdom = { alignment = "LG", treasury = 500 }
"#,
    council!(),
    r#"
map = { stagger = "even-columns" }
hexes = { C4 = { terrain = "hills", claimed = true }, C5 = "hills", H9 = "hills", M9 = "hills" }
settlement = { name = "Town", hex = "C4" }
"#
);
const QUIET: &str = "[[turn]]\nstability_roll = 'skip'\nconsumption = 'skip'\nincome_roll = 'skip'\n";

fn journal(text: &str) -> String {
    format!("{OPENING}{}\n", text.replace("[[quiet]]\n", QUIET))
}

/// Runs `keep`, holds it to what it promises of any campaign, and gives its answer.
#[track_caller]
pub fn keeps_every_figure(folder: &Folder) -> Value {
    let (figures, before) = (folder.show(), folder.files(""));
    let run = folder.run("keep --json");
    let kept = run.json();
    let Some(left) = kept["left"].as_array() else { return kept };
    run.exits(i32::from(!left.is_empty()));
    assert_eq!(folder.show(), figures);

    let mut errors = folder.diagnostics();
    errors.retain(|found| found["severity"] == "error");
    let place = |found: &Value| ["code", "file", "line"].map(|key| found[key].to_string());
    assert_eq!(left.iter().map(place).collect::<Vec<_>>(), errors.iter().map(place).collect::<Vec<_>>());
    // Whatever its code, a broken rule is never left for want of a place for its `allow`.
    let unread =
        ["syntax", "unknown-key", "unknown-name", "bad-value", "missing-roll", "misplaced", "template", "picture"];
    let mut stuck = left.iter().filter(|found| found["because"] == "not-a-rule");
    assert!(stuck.all(|found| unread.iter().any(|code| found["code"] == *code)), "{kept}");

    let after = folder.files("");
    for (name, old) in before.into_iter().filter(|(name, _)| name.ends_with(".toml")) {
        let mut new = after[&name].iter();
        assert!(old.iter().all(|byte| new.any(|other| other == byte)), "{name} lost something");
    }
    assert_eq!(folder.run("keep --json").json()["waived"], json!([]));
    assert_eq!(folder.files(""), after);
    kept
}

/// The same holds of the file as Notepad saves it.
#[track_caller]
fn becomes(old: &str, new: &str) {
    let as_saved = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for (old, new) in [(old.to_owned(), new.to_owned()), (as_saved(old), as_saved(new))] {
        let folder = Folder::campaign(&old);
        let kept = keeps_every_figure(&folder);
        assert_eq!((folder.read("campaign.toml"), &kept["left"]), (new, &json!([])));
    }
}

#[test]
fn an_entry_takes_its_allow_however_it_is_written() {
    for (old, new) in [
        ("claim = 'H9' # far", r#"claim = { hex = 'H9', allow = ["not-adjacent"] } # far"#),
        ("claim = ['C5', 'H9']", r#"claim = ['C5', { hex = 'H9', allow = ["not-adjacent", "monthly-limit"] }]"#),
        (
            "build = [\n  'Park',\n  'Dump',\n]",
            "build = [\n  'Park',\n  { type = 'Dump', allow = [\"monthly-limit\"] },\n]",
        ),
        ("claim = {hex='H9'}", r#"claim = {hex='H9', allow = ["not-adjacent"]}"#),
        ("claim.hex = 'H9'", "claim.hex = 'H9'\nclaim.allow = [\"not-adjacent\"]"),
        ("[turn.claim]\nhex = 'H9' # far", "[turn.claim]\nhex = 'H9' # far\nallow = [\"not-adjacent\"]"),
        ("[[turn.claim]]\n  hex = 'H9'\n# end", "[[turn.claim]]\n  hex = 'H9'\n  allow = [\"not-adjacent\"]\n# end"),
        (
            "[[turn.build]]\ntype = 'Park'\n[[turn.build]]\ntype = 'Dump'",
            "[[turn.build]]\ntype = 'Park'\n[[turn.build]]\ntype = 'Dump'\nallow = [\"monthly-limit\"]",
        ),
        ("claim = { hex = 'H9', Allow = 'blocked' }", r#"claim = { hex = 'H9', Allow = ['blocked', "not-adjacent"] }"#),
        ("claim = { allow = [], hex = 'H9' }", r#"claim = { allow = ["not-adjacent"], hex = 'H9' }"#),
        (
            "[turn.claim]\nallow = [\n  'blocked' # why\n]\nhex = 'H9'",
            "[turn.claim]\nallow = [\n  'blocked', # why\n  \"not-adjacent\",\n]\nhex = 'H9'",
        ),
    ] {
        becomes(&journal(&format!("[[quiet]]\n{old}")), &journal(&format!("[[quiet]]\n{new}")));
    }
}

#[test]
fn what_has_no_entry_is_allowed_on_its_turn_alone() {
    becomes(
        &journal("[[quiet]]\n[[quiet]]\nexpect = { size = 7 }\n[[turn.build]]\ntype = 'Park'\n[[quiet]]\n"),
        &journal(
            "[[quiet]]\n[[quiet]]\nexpect = { size = 7 }\nallow = [\"expectation\"]\n[[turn.build]]\ntype = 'Park'\n[[quiet]]\n",
        ),
    );
    let turn = "turn = [{ stability_roll = 'skip', income_roll = 'skip', expect.size = 7, claim = 'H9' }]";
    let kept = r#"claim = { hex = 'H9', allow = ["not-adjacent"] }, allow = ["expectation"] }"#;
    becomes(&journal(turn), &journal(&turn.replace("claim = 'H9' }", kept)));
}

#[test]
fn the_opening_position_is_kept_too() {
    let old = "kingdom.alignment = 'N'\nrules = 'cities-and-kings'\nexpect.size = 7\n\
               [leaders]\nruler = 'Ada'\ngeneral = 'Ada'\n\
               [[settlement]]\nname = 'Town'\nbuildings = ['Shop', { type = 'Park', at = 'A1' }, { type = 'Dump', at = 'A1' }]\n";
    let new = (old.replace("'N'\n", "'N'\nkingdom.allow = [\"expectation\"]\n"))
        .replace("general = 'Ada'", r#"general = { name = 'Ada', allow = ["two-roles"] }"#)
        .replace("'Shop'", r#"{ type = 'Shop', allow = ["needs-building"] }"#)
        .replace("'A1' }]", r#"'A1', allow = ["lot-taken"] }]"#);
    becomes(old, &new);
}

#[test]
fn each_file_takes_its_own_and_the_lines_listed_are_those_of_the_files_as_they_then_are() {
    let folder = Folder::campaign(&format!("include = 'turns/*.toml'\n{OPENING}"));
    folder.write("turns/1.toml", format!("{QUIET}expect.size = 7\n{QUIET}claim = 'H9'\n"));
    folder.write("turns/2.toml", format!("{QUIET}claim = 'M9'"));
    let before = folder.files("");
    folder.run("keep --dry-run").succeeds().prints("turns/1.toml:10").prints("Would let 3 broken rules stand");
    assert_eq!(folder.files(""), before);
    folder.run("keep").succeeds().prints("turns/1.toml:11  not-adjacent").prints("Let 3 broken rules stand");
    assert!(folder.read("turns/2.toml").ends_with(r#"claim = { hex = 'M9', allow = ["not-adjacent"] }"#));
    assert_eq!(folder.files("")["campaign.toml"], before["campaign.toml"]);
    folder.run("check").succeeds();
    folder.run("keep").succeeds().prints("No finished month breaks a rule");
    folder.run("undo").succeeds().prints("Took back `domesday keep`");
    assert!(before.iter().all(|(name, old)| folder.read(name).as_bytes() == old));
}

#[test]
fn a_manors_month_takes_its_own() {
    let old = "rules = ['kingmaker', 'villages-and-manors']\n[kingdom]\n[hexes]\nwood = 'forest'\n\
               [[manor]]\nname = 'Oakhold'\nhex = 'wood'\nadvanced = true\nleaders = { ruler = 0 }\nvillage = 'Oakley'\n\
               [[turn]]\n[[turn.manor]]\nname = 'Oakhold'\nstability_roll = 'skip'\nincome_roll = 'skip'\n\
               consumption = 'skip'\nloyalty_roll = 20\nbuild = 'House'\nexpect.treasury = 9\n";
    let new =
        old.replace("'House'", r#"{ type = 'House', allow = ["cannot-afford"] }"#) + "allow = [\"expectation\"]\n";
    becomes(old, &new);
}

#[test]
fn what_is_not_history_is_left_alone_with_the_reason() {
    for (rest, reasons, said) in [
        ("[[turn]]\nclaim = 'M9'", &["open-month"][..], "their month is not finished"),
        ("[[quiet]]\ndraft = true\nclaim = 'M9'", &["draft"], "in a draft"),
        (
            "[[quiet]]\nbuild = 'Inne'\n[[quiet]]\nclaim = 'M9'",
            &["not-a-rule", "in-doubt"],
            "run `domesday keep` again",
        ),
        ("[[turn]]\nincome_roll = 'skip'\n[[quiet]]\n", &["not-a-rule"], "they must be mended"),
    ] {
        let folder = Folder::campaign(&journal(&format!("[[quiet]]\nclaim = 'H9'\n{rest}")));
        let kept = keeps_every_figure(&folder);
        assert_eq!(kept["left"].as_array().unwrap().iter().map(|it| &it["because"]).collect::<Vec<_>>(), reasons);
        let first = r#"claim = { hex = 'H9', allow = ["not-adjacent"] }"#;
        assert_eq!(folder.read("campaign.toml"), journal(&format!("[[quiet]]\n{first}\n{rest}")));
        folder.run("keep").exits(1).prints(said);
    }
}

#[test]
fn a_file_that_is_misread_is_not_changed() {
    for rest in ["title = 'unclosed", "[[modifier]]\neconomy = 1"] {
        let text = journal(&format!("[[quiet]]\nclaim = 'H9'\n{rest}"));
        let folder = Folder::campaign(&text);
        folder.run("keep").exits(1);
        assert_eq!(folder.read("campaign.toml"), text);
    }
}

#[test]
fn a_correction_that_breaks_later_months_points_to_keep() {
    let folder = small_campaign();
    folder.edit(
        "campaign.toml",
        "frost\"",
        "frost\"\nbuild = { type = \"Park\", cost = 40 }\nexpect = { treasury = 10 }",
    );
    folder.run("check").succeeds();
    folder.edit("campaign.toml", "played =", "adjust = { treasury = -20 }\nplayed =");
    assert_eq!(folder.errors(), ["cannot-afford", "expectation"]);
    for command in ["check", "build --format md"] {
        folder.run(command).exits(1).complains("`domesday keep` lets it stand");
    }
    keeps_every_figure(&folder);
    folder.run("build --format md").succeeds();
    assert_eq!(folder.show()["treasury"], -10);

    let open = Folder::campaign(&journal("[[quiet]]\n[[turn]]\nclaim = 'H9'"));
    assert!(!open.run("check").exits(1).stderr.contains("domesday keep"));
}

#[test]
fn a_past_check_that_would_now_need_dice_keeps_its_outcome() {
    // Stability 3 against DC 22. With the 1 that a Windmill once gave, 14 failed by 4, and 19 passed at Unrest 1.
    let leaders = OPENING.lines().nth(2).unwrap();
    let folder = Folder::campaign(&format!(
        r#"rules = ["ultimate-campaign", "ur-special-edicts"]
kingdom = {{ alignment = "N", treasury = 100 }}
{leaders}
hexes = {{ A1 = {{ terrain = "plains", claimed = true }} }}
settlement = {{ name = "Ash", hex = "A1", buildings = "Windmill" }}
[[turn]]
stability_roll = 14
income_roll = "skip"
events = {{ type = "Sensational Crime", roll = [20, 19] }}
{QUIET}{QUIET}"#
    ));
    let before = folder.read("campaign.toml");
    assert_eq!(folder.run("keep --dry-run --json").json()["outcomes"][0]["was"], "fail");
    assert_eq!(folder.read("campaign.toml"), before);
    folder.run("keep").succeeds().prints("kept as played");
    let kept = before.replace("= 14", r#"= { roll = 14, was = "fail" }"#);
    assert_eq!(folder.read("campaign.toml"), kept.replace("19]", r#"{ roll = 19, was = "pass" }]"#));
    assert_eq!((folder.errors().len(), &folder.show()["unrest"]), (0, &json!(1)));
}
