use crate::driver::Folder;

/// Stability and Economy are +20 against DC 21, so only a natural 1 fails.
const OPENING: &str = "rules = 'cities-and-kings'
[kingdom]
alignment = 'LG'
start = 'Pharast 4711'
treasury = 50
[land]
hexes = 1
[[settlement]]
name = 'Stagfall'
[leaders]
ruler = 0
councilor = 0
general = { bonus = 20 }
grand_diplomat = 0
high_priest = 0
magister = { bonus = 18 }
marshal = 0
spymaster = 0
treasurer = 0
warden = 0
[[modifier]]
stability = 1
";

fn campaign(turns: &str) -> Folder {
    Folder::campaign(&format!("{OPENING}{turns}"))
}

fn turns(folder: &Folder) -> Vec<toml::Value> {
    folder.read("campaign.toml").parse::<toml::Table>().unwrap()["turn"].as_array().unwrap().clone()
}

#[test]
fn it_tells_the_month_and_leaves_the_dice_that_are_there() {
    let folder = campaign("[[turn]]\nstability_roll = 14 # by hand\nevents = { type = 'Feud', roll = 2 }\n");
    folder.edit("campaign.toml", "treasury = 50", "treasury = 50\nunrest = 1");
    let stability = folder.run("show --turn 0 --json").json()["stability"].as_i64().unwrap();
    let told = format!("Stability 14 + {stability} = {} against DC 21: Unrest falls to 0", 14 + stability);
    folder.run("roll --seed 1").succeeds().prints(&told).prints("The month is complete");
    assert!(folder.read("campaign.toml").contains("stability_roll = 14 # by hand\nincome_roll = { roll = "));
    assert_eq!(folder.show()["unrest"], turns(&folder)[0]["events"]["dice"][0].as_integer().unwrap());
    assert_eq!(folder.diagnostics(), Vec::<serde_json::Value>::new());

    let rolled = folder.read("campaign.toml");
    folder.run("roll").succeeds().prints("Nothing was rolled");
    assert_eq!(folder.read("campaign.toml"), rolled);
}

#[test]
fn a_seed_gives_the_same_month_whole_or_by_phases_and_other_dice_next_month() {
    let (whole, staged) = (campaign(""), campaign(""));
    whole.run("roll --next --seed 3").succeeds();
    staged.run("roll --next --seed 3 --through Upkeep").succeeds().prints("goes on from here");
    assert_eq!(turns(&staged)[0].as_table().unwrap().keys().collect::<Vec<_>>(), ["stability_roll"]);
    staged.run("roll --next").exits(2).complains("Pharast 4711 is not finished");
    staged.run("roll --seed 3 --through income").succeeds();
    assert!(turns(&staged)[0].get("events").is_none());
    staged.run("roll --seed 3").succeeds();
    assert_eq!(staged.read("campaign.toml"), whole.read("campaign.toml"));

    whole.run("roll --next --seed 3 --through income").succeeds();
    let dice = |turn: &toml::Value| [turn["stability_roll"].clone(), turn["income_roll"].clone()];
    assert_ne!(dice(&turns(&whole)[0]), dice(&turns(&whole)[1]));
}

#[test]
fn it_stops_where_the_table_must_choose() {
    let folder = campaign("[[turn]]\nevents = ['Promising Trader', 'Economic Boom']\n");
    folder.run("roll --seed 1").succeeds().prints("campaign.toml:26, write one of these").prints("pay = true ");
    assert!(folder.read("campaign.toml").contains("events = ['Promising Trader', 'Economic Boom']"));
    folder.edit("campaign.toml", "'Promising Trader'", "{ type = 'Promising Trader', pay = true }");
    folder.run("roll --seed 1").succeeds().prints("The month is complete");
}

#[test]
fn its_json_says_what_the_table_does_next() {
    let folder = campaign("[[turn]]\nevents = 'Promising Trader'\n");
    let roll = |flags: &str| folder.run(&format!("roll --seed 1 --json {flags}")).json();
    assert_eq!(roll("--through upkeep")["next"], "decide");
    let asked = roll("");
    assert_eq!((&asked["next"], &asked["key"], &asked["at"]["line"]), (&"choose".into(), &"pay".into(), &26.into()));
    folder.edit("campaign.toml", "'Promising Trader'", "{ type = 'Promising Trader', pay = false }");
    let finished = roll("");
    assert_eq!((&finished["next"], &finished["written"]), (&"new_month".into(), &serde_json::Value::Null));

    folder.write("campaign.toml", folder.read("campaign.toml") + "[[turn]]\nbuild = ['Castle', 'Arena']\n");
    assert_eq!(roll("")["next"], "mend");
    assert!(folder.run("roll --next --json").exits(1).json()["diagnostics"].is_array());
}

#[test]
fn an_optional_check_is_suggested_only_until_it_is_made() {
    let house = "[house]\nphases = [{ name = 'Event', steps = ['events'] }]\n\
                 events.Rats = { checks = 'stability', checks_optional = true }\nevents.Mice = { checks = 'economy' }\n";
    // Outpost's checks are moves, which have no DC.
    for rules in ["ultimate-campaign", "outpost"] {
        for (roll, is_suggested) in [("", true), (", roll = 2", false)] {
            let folder = campaign(&format!("{house}[[turn]]\nevents = [{{ type = 'Rats'{roll} }}, 'Mice']\n"));
            folder.edit("campaign.toml", "cities-and-kings", rules);
            let told = folder.run("roll --seed 1").succeeds().stdout.clone();
            assert_eq!(told.contains("If the council tries"), is_suggested, "{told}");
        }
    }
}

#[test]
fn it_stops_at_a_broken_rule_and_refuses_after_one() {
    let folder = campaign("[[turn]]\nbuild = ['Castle', 'Arena']\n");
    folder.run("roll --seed 1").exits(1).prints("Mend the error below").complains("cannot-afford");
    assert!(turns(&folder)[0].get("stability_roll").is_some() && turns(&folder)[0].get("income_roll").is_none());
    let before = folder.read("campaign.toml");
    folder.run("roll --next").exits(1).complains("Nothing was rolled");
    assert_eq!(folder.read("campaign.toml"), before);

    let restless = campaign("");
    restless.edit("campaign.toml", "treasury = 50", "unrest = 14");
    restless.run("roll --next --seed 1").exits(1).complains("like `lose = { terrain");
}

#[test]
fn it_rolls_an_earlier_turn_but_no_draft_unasked() {
    let folder = campaign("[[turn]]\nevents = []\n[[turn]]\nevents = []\n[[turn]]\ndraft = true\n");
    folder.run("roll").exits(1).complains("missing-roll");
    folder.run("roll --turn 1 --seed 1").succeeds();
    folder.run("roll --seed 1").succeeds().prints("The next is a draft");
    assert_eq!(
        turns(&folder).iter().map(|turn| turn.get("income_roll").is_some()).collect::<Vec<_>>(),
        [true, true, false]
    );
    folder.run("roll --next").exits(2).complains("draft");
    folder.run("roll --turn 4").exits(2).complains("turns 1 to 3");
    folder.run("roll --through lunch").exits(2).complains("upkeep, improvement, income and event");
    campaign("").run("roll").exits(2).complains("roll --next");
}

#[test]
fn a_journal_of_one_file_a_month_gets_a_new_file() {
    let main = format!("include = 'turns/*.toml'\n{OPENING}");
    let folder = Folder::campaign(&main);
    folder.write("turns/001.toml", "[[turn]]\nevents = []\n");
    folder.run("roll --seed 1").succeeds().prints("turns/001.toml:1");
    folder.run("roll --next --through income --seed 1").succeeds().prints("turns/002.toml:1");
    assert!(folder.read("turns/002.toml").starts_with("[[turn]] # Gozran 4711\nstability_roll"));
    assert_eq!((folder.read("campaign.toml"), &folder.show()["turn"]), (main, &2.into()));
}

/// A limit on the size of files stands in for a full disk. If its signal is not ignored, it kills `roll` in mid-write.
#[cfg(unix)]
#[test]
fn a_full_disk_or_a_kill_loses_nothing() {
    for (trap, status) in [("trap '' XFSZ;", Some(2)), ("", None)] {
        let folder = campaign(&"# a long and precious story\n".repeat(500));
        let before = folder.read("campaign.toml");
        let script = format!("{trap} ulimit -c 0; ulimit -f 4; exec \"$0\" roll --next");
        let mut shell = std::process::Command::new("sh");
        let run =
            crate::driver::Run::of(shell.args(["-c", &script, crate::driver::BINARY]).current_dir(folder.path("")));
        assert_eq!((run.status, run.stdout.as_str()), (status, ""), "{}", run.stderr);
        assert_eq!(folder.read("campaign.toml"), before);
        folder.run("roll --next --through upkeep --seed 1").succeeds();
    }
}

#[test]
fn the_month_is_told_with_the_attribute_that_an_event_brings() {
    let turn = "[[turn]]\nevents = { type = 'Attitude', dice = [25, 1, 2] }\n";
    let folder = campaign(turn);
    folder.edit("campaign.toml", "'cities-and-kings'", "['ultimate-campaign', 'ur-attributes']");
    folder.run("roll --seed 1").succeeds().prints("Stagfall gains the attribute Insular, until the end of turn 4");
}

#[test]
fn harrowdown_rolled_on_builds_in_both_editions() {
    let mut months = 0;
    for seed in 1..=3 {
        let folder = Folder::copy_of("campaigns/harrowdown");
        // It stops early where the table must choose, and the open month must build too.
        let is_complete = |_: &i32| folder.run(&format!("roll --next --seed {seed}")).stdout.contains("is complete");
        months += (0..6).take_while(is_complete).count();
        for (command, out) in [("build", "out"), ("build --gm", "out-gm")] {
            folder.run(&format!("{command} --format pdf --force")).succeeds();
            assert!(folder.has(&format!("{out}/pdf/turn-sheet.pdf")));
        }
    }
    assert!(months >= 9, "only {months} months were rolled");
}
