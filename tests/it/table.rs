//! `roll` where the table has a say: the party's adventures, `--auto`, and the questions at a terminal.

use serde_json::Value;

use crate::driver::Folder;

/// Stability is +3 against DC 23, so only a 20 passes.
const OPENING: &str = "rules = 'cities-and-kings'
kingdom = { alignment = 'N', start = 'Pharast 4711', treasury = 50 }
settlement = [{ name = 'Stagfall', hex = 'C4', buildings = 'House' }]
[hexes]
C4 = { terrain = 'hills', claimed = true }
C5 = { terrain = 'hills', claimed = true }
C3 = { terrain = 'hills', claimed = true }
C6 = 'grassland'
[leaders]
ruler = { name = 'Ysolde', bonus = 0 }
councilor = 0
general = { name = 'Kesten', bonus = 0 }
grand_diplomat = 0
high_priest = 0
magister = 0
marshal = 0
spymaster = 0
treasurer = 0
warden = 0
";
const FILE: &str = "campaign.toml";

fn month(lines: &str) -> Folder {
    Folder::campaign(&format!("{OPENING}[[turn]]\nstability_roll = 'skip'\nincome_roll = 'skip'\n{lines}\n"))
}

fn under(rules: &str, folder: Folder) -> Folder {
    folder.edit(FILE, "cities-and-kings", rules);
    folder
}

fn last_turn(folder: &Folder) -> toml::Value {
    folder.read(FILE).parse::<toml::Table>().unwrap()["turn"].as_array().unwrap().last().unwrap().clone()
}

/// Makes a choice's edits, as an editor would.
fn take(folder: &Folder, choice: &Value) {
    for edit in choice["edits"].as_array().unwrap().iter().rev() {
        let (file, number) = (edit["file"].as_str().unwrap(), |key: &str| edit[key].as_u64().unwrap() as usize - 1);
        let mut text = folder.read(file);
        let line: usize = text.split_inclusive('\n').take(number("line")).map(str::len).sum();
        let column: usize = text[line..].chars().take(number("column")).map(char::len_utf8).sum();
        text.insert_str(line + column, edit["text"].as_str().unwrap());
        folder.write(file, text);
    }
}

fn stop(folder: &Folder) -> Value {
    folder.run("roll --seed 1 --json").json()["stop"].clone()
}

#[test]
fn a_monster_waits_for_the_party_and_each_choice_does_what_it_says() {
    for rules in ["cities-and-kings", "kingmaker", "ultimate-campaign", "ultimate-rulership"] {
        for (choice, unrest) in [(0, 0), (1, 4)] {
            let folder = under(rules, month("events = 'Monster Attack' # né"));
            let told = folder.run("roll --seed 1");
            told.succeeds()
                .prints("made its lair")
                .prints("may hunt it")
                .prints("roll = \"fail\"")
                .prints("check = true");
            let event = &last_turn(&folder)["events"];
            assert!(event.get("hex").is_some() && event.get("roll").is_none(), "{event}");
            let before = folder.show()["unrest"].as_i64().unwrap();
            folder.run("roll --next").exits(2).complains("is not finished");
            take(&folder, &stop(&folder)["choices"][choice]);
            folder.run("roll --seed 1").succeeds().prints("The month is complete");
            assert_eq!(folder.show()["unrest"], before + unrest, "{rules}");
        }
    }
}

#[test]
fn the_odds_on_offer_count_a_building_that_guards_against_the_event() {
    let folder = month("events = 'Monster Attack'");
    folder.edit(
        FILE,
        "[hexes]",
        "house.buildings.House.against = { events = 'Monster Attack', stability = 7 }
[hexes]",
    );
    let stability = folder.show()["stability"].as_i64().unwrap() + 7;
    assert_eq!(stop(&folder)["choices"][2]["label"], format!("The dice decide: Stability {stability:+} against DC 23"));
}

#[test]
fn the_dice_decide_once_they_are_told_to_and_a_monster_at_large_waits_again() {
    let folder = month("events = 'Monster Attack'");
    let choice = &stop(&folder)["choices"][2];
    let stability = folder.show()["stability"].as_i64().unwrap();
    assert_eq!(choice["label"], format!("The dice decide: Stability {stability:+} against DC 23"));
    take(&folder, choice);
    folder.run("roll --seed 1").succeeds().prints("It goes on next month");
    folder.run("roll --next --seed 1").succeeds().prints("Monster Attack in").prints("The party wins");
}

#[test]
fn only_a_player_character_fights_an_assassin_but_until_one_is_marked_any_may_be() {
    let stops = |marks: &[(&str, bool)], target: &str, lines: &str| {
        let folder = month(&format!("{lines}\nevents = {{ type = 'Assassination', target = '{target}' }}"));
        for (name, pc) in marks {
            folder.edit(FILE, &format!("'{name}', bonus"), &format!("'{name}', pc = {pc}, bonus"));
        }
        !stop(&folder).is_null()
    };
    assert!(stops(&[], "ruler", "") && stops(&[], "warden", ""));
    assert!(stops(&[("Ysolde", true)], "ruler", "") && !stops(&[("Ysolde", true)], "general", ""));
    assert!(!stops(&[("Kesten", false)], "general", "") && stops(&[("Kesten", false)], "ruler", ""));
    let moved = "leaders = { general = 'vacant', warden = 'Kesten' }";
    assert!(stops(&[("Kesten", true)], "warden", moved) && !stops(&[("Ysolde", true)], "warden", moved));
    assert!(!stops(&[("Ysolde", true)], "ruler", "leaders = { ruler = 'Usurper' }"));
}

#[test]
fn a_house_rule_gives_the_party_any_event_with_all_its_checks() {
    let house = "[house.events.Plague]\nparty = 'Find the cure.'\n[[turn]]\nevents = 'Plague'\n";
    let folder = under("ultimate-campaign", Folder::campaign(&format!("{OPENING}{house}")));
    let stop = stop(&folder);
    assert_eq!(stop["question"], "Plague: Find the cure.");
    assert_eq!(stop["choices"][0]["write"], "roll = [\"pass\", \"pass\"]");
}

#[test]
fn in_anarchy_the_party_is_asked_though_a_stored_month_needs_nothing() {
    let folder = month("lose = 'C3'\nevents = { type = 'Monster Attack', hex = 'C5' }");
    folder.edit(FILE, "treasury = 50", "treasury = 50, unrest = 20");
    assert_eq!((folder.diagnostics(), &folder.show()["size"]), (Vec::new(), &1.into()));
    take(&folder, &stop(&folder)["choices"][0]);
    assert_eq!(folder.show()["size"], 2);
}

#[test]
fn auto_never_stops_and_chooses_as_forecast_assumes() {
    let folder = month("events = ['Promising Trader', { type = 'Monster Attack', hex = 'C5' }, 'Promising Trader']");
    folder.edit(FILE, "treasury = 50", "treasury = 50, unrest = 11");
    folder.run("roll --auto --seed 1").succeeds().prints("The month is complete");
    let turn = last_turn(&folder);
    assert_eq!((turn["lose"].as_str(), turn["events"][2]["pay"].as_bool()), (Some("C3"), Some(false)));
    assert!(turn["events"][1]["roll"].is_integer());

    for rules in ["cities-and-kings", "ultimate-rulership", "outpost"] {
        let folder = under(rules, Folder::campaign(OPENING));
        for _ in 0..8 {
            assert_eq!(folder.run("roll --next --auto --json --seed 2").succeeds().json()["next"], "new_month");
        }
    }
}

/// The Ruler is away, and there is a Consort and a routed army.
fn in_need_of_remedies(lines: &str) -> Folder {
    let army = "[[army]]\nname = 'Levy'\nsize = 'medium'\ncr = 1\nhit_die = 8\nrouted = true";
    let text = format!("{OPENING}consort = 0\n{army}\n[[turn]]\nabsent = 'ruler'\n{lines}\n");
    under("ultimate-campaign", Folder::campaign(&text))
}

#[test]
fn a_month_that_roll_begins_has_its_regent_and_its_rally() {
    let folder = in_need_of_remedies("");
    folder.run("roll --auto --through upkeep --seed 1").succeeds();
    let turn = last_turn(&folder);
    assert!(turn["regent_roll"]["roll"].is_integer() && turn["rally"][0]["roll"].is_integer(), "{turn}");

    let folder = in_need_of_remedies("rally = []");
    folder.edit(FILE, "absent = 'ruler'", "absent = ['ruler', 'consort']");
    folder.run("roll --auto --through upkeep --seed 1").succeeds();
    let turn = last_turn(&folder);
    assert!(turn.get("regent_roll").is_none() && turn["rally"].get(0).is_none(), "{turn}");
}

#[test]
fn a_month_that_the_table_began_gets_no_check_that_it_did_not_name() {
    let folder = in_need_of_remedies("stability_roll = 20");
    folder.run("roll --auto --through upkeep --seed 1").succeeds();
    let turn = last_turn(&folder);
    assert!(turn.get("regent_roll").is_none() && turn.get("rally").is_none(), "{turn}");
}

#[test]
fn an_army_that_deserts_before_its_rally_does_not_stop_the_month() {
    let folder = in_need_of_remedies("unpaid = 'Levy'");
    folder.edit(FILE, "routed = true", "routed = true\nmorale = -4");
    folder.run("roll --auto --through upkeep --seed 1").succeeds();
    assert!(last_turn(&folder)["rally"][0].get("roll").is_none());
    folder.run("check").succeeds();
}

#[test]
fn the_hex_that_unrest_costs_is_a_choice_with_the_capital_last() {
    let folder = month("events = []");
    folder.edit(FILE, "treasury = 50", "treasury = 50, unrest = 11");
    let answer = folder.run("roll --json").exits(1).json();
    let choices = answer["stop"]["choices"].as_array().unwrap();
    let labels: Vec<&Value> = choices.iter().map(|choice| &choice["label"]).collect();
    assert_eq!(answer["next"], "mend");
    assert_eq!(labels, ["Hex C3", "Hex C5", "Hex C4, with Stagfall"]);
    take(&folder, &choices[1]);
    assert_eq!((folder.diagnostics(), &folder.show()["size"]), (Vec::new(), &2.into()));
}

/// The low d% that brings an event must not come back as a low d20.
#[test]
fn a_die_after_a_stop_owes_nothing_to_those_before_it() {
    let table = "[house.event_tables.'Kingdom Events']\nrows = [{ roll = [1, 100], event = 'Monster Attack' }]\n";
    let dice = (0..40).filter_map(|seed| {
        let folder = Folder::campaign(&format!("{OPENING}{table}"));
        take(&folder, folder.run(&format!("roll --next --json --seed {seed}")).json()["stop"]["choices"].get(2)?);
        folder.run(&format!("roll --seed {seed}")).succeeds();
        last_turn(&folder)["events"][0]["roll"].as_integer()
    });
    assert!(dice.take(8).any(|die| die > 10));
}

#[test]
fn check_true_has_an_optional_check_rolled() {
    let folder =
        under("ultimate-campaign", month("events = ['Squatters', { type = 'Squatters', check = true, at = 'F6' }]"));
    folder.run("roll --seed 1").succeeds().prints("The month is complete");
    let events = &last_turn(&folder)["events"];
    assert!(events[0].get("roll").is_none() && events[1]["roll"].is_integer());
}

#[test]
fn without_a_terminal_nobody_is_asked() {
    let folder = month("events = 'Promising Trader'");
    folder.run("roll --ask").exits(2).complains("needs a terminal");
    // The pipe stays open, so a read would never return.
    let mut roll = folder.command();
    let mut roll =
        roll.arg("roll").stdin(std::process::Stdio::piped()).stdout(std::process::Stdio::null()).spawn().unwrap();
    let _open = roll.stdin.take();
    assert!(roll.wait().unwrap().success());
}

#[cfg(unix)]
mod at_a_terminal {
    use std::fs::File;
    use std::io::{Read, Write};
    use std::os::fd::FromRawFd;
    use std::process::Child;
    use std::ptr::null_mut;

    use super::*;

    struct Terminal {
        keyboard: File,
        screen: String,
        roll: Child,
    }

    impl Terminal {
        fn run(folder: &Folder, arguments: &str) -> Self {
            let (mut ours, mut theirs) = (0, 0);
            // SAFETY: `openpty` gives two new descriptors, which nothing else owns.
            let (keyboard, theirs) = unsafe {
                assert_eq!(libc::openpty(&mut ours, &mut theirs, null_mut(), null_mut(), null_mut()), 0);
                (File::from_raw_fd(ours), File::from_raw_fd(theirs))
            };
            let (mut command, end) = (folder.command(), || theirs.try_clone().unwrap());
            command.args(arguments.split(' ')).args(["--color", "never"]).stdin(end()).stdout(end()).stderr(end());
            Self { keyboard, screen: String::new(), roll: command.spawn().unwrap() }
        }

        /// Reads up to the next prompt or the end, and checks what came before it.
        fn shows(&mut self, text: &str) -> &mut Self {
            let (mut letter, mut shown) = ([0], Vec::new());
            let ends = ["\n> ", "Roll 1d20: ", "Roll 1d6: ", "begins another.", "from here.", "would read"];
            while !ends.iter().any(|end| shown.ends_with(end.as_bytes()))
                && self.keyboard.read_exact(&mut letter).is_ok()
            {
                shown.push(letter[0]);
            }
            let shown = String::from_utf8_lossy(&shown);
            self.screen += &shown;
            assert!(shown.contains(text), "no {text:?} at the end of:\n{}", self.screen);
            self
        }

        fn answer(&mut self, question: &str, line: &str) -> &mut Self {
            writeln!(self.shows(question).keyboard, "{line}").unwrap();
            self
        }

        fn ends(&mut self, text: &str) {
            assert!(self.shows(text).roll.wait().unwrap().success());
        }
    }

    impl Drop for Terminal {
        fn drop(&mut self) {
            _ = (self.roll.kill(), self.roll.wait());
        }
    }

    #[test]
    fn a_month_is_played_with_the_players_dice_and_undone_as_one_command() {
        let folder = Folder::campaign(&format!("{OPENING}[[turn]]\nevents = ['Feud', 'Promising Trader']\n"));
        let before = folder.read(FILE);
        let mut terminal = Terminal::run(&folder, "roll --ask --seed 1");
        (terminal.answer("Stability check: Stability", "21").answer("from 1 to 20", "20"))
            .answer("What does the council decide?", "build Innn")
            .answer("did you mean", "build = Castle")
            .answer("error:", "claim C6")
            .answer("What does", "build { type = 'Inn', at = 'F6' }")
            .answer("What does", "")
            .answer("Income: Economy", "")
            .answer("An old grudge", "2")
            .answer("Neither side would yield", "5")
            .answer("a) Pay 3 BP", "B")
            .ends("The council declines");
        assert_eq!(terminal.screen.matches("An old grudge").count(), 1);
        let turn = last_turn(&folder);
        assert_eq!(turn["stability_roll"].to_string(), "{ roll = 20, was = \"pass\" }");
        assert_eq!((turn["claim"].as_str(), turn["build"]["type"].as_str()), (Some("C6"), Some("Inn")));
        assert_eq!((folder.diagnostics(), &folder.show()["unrest"]), (Vec::new(), &5.into()));
        folder.run("undo").succeeds();
        assert_eq!(folder.read(FILE), before);
    }

    #[test]
    fn the_file_is_saved_and_free_while_the_party_is_away() {
        let folder = month("events = 'Monster Attack'");
        Terminal::run(&folder, "roll").answer("a) The party wins", "").ends("write one of these");
        let mut terminal = Terminal::run(&folder, "roll");
        terminal.shows("may hunt it");
        folder.edit(FILE, "[[turn]]", "[[turn]]\nstory = 'An owlbear.'").run("roll").prints("Nothing was rolled");
        writeln!(terminal.keyboard, "a").unwrap();
        terminal.ends("hunted down");
        let turn = last_turn(&folder);
        assert_eq!((turn["story"].as_str(), turn["events"]["roll"].as_str()), (Some("An owlbear."), Some("pass")));
    }

    #[test]
    fn an_answer_is_not_given_to_another_question() {
        let folder = month("events = 'Monster Attack'");
        let mut terminal = Terminal::run(&folder, "roll");
        terminal.shows("may hunt it");
        folder.edit(FILE, "'Monster Attack'", "'Assassination', target = 'ruler'");
        writeln!(terminal.keyboard, "b").unwrap();
        terminal.answer("that answer is not used", "20").ends("foiled");
    }

    #[test]
    fn a_thief_is_picked_from_those_who_are_not_player_characters() {
        let folder = month("events = { type = 'Treasury Theft', roll = 'pass' }");
        folder.edit(FILE, "'Ysolde', bonus", "'Ysolde', pc = true, bonus");
        Terminal::run(&folder, "roll").answer("a) Councilor", "kesten").ends("The seat of General is vacant");
    }

    #[test]
    fn an_optional_check_is_offered() {
        let folder = under("ultimate-campaign", month("events = 'Squatters'"));
        Terminal::run(&folder, "roll --seed 1").answer("try a Stability check?", "a").ends("against DC");
    }
}
