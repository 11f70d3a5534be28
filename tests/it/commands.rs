//! The commands that start a campaign, answer questions about it, or add to it.

use std::fs;

use crate::driver::{Folder, Run, repository};

/// Economy: the Treasurer's +3, the Shop's +1 and the charter's +2, less 1 Unrest.
const GREENMARCH: &str = r#"rules = "cities-and-kings"

[kingdom]
name = "Greenmarch"
alignment = "NG"
start = "Pharast 4711"
treasury = 50
unrest = 1

[leaders]
treasurer = { name = "Oleg", bonus = 3 }

[[settlement]]
name = "Stagfall"
buildings = [{ type = "House", at = "A1" }, { type = "Shop", at = "A2" }]

[[modifier]]
why = "Charter"
economy = 2
"#;

const TURN: &str = r#"
[[turn]]
stability_roll = "skip"
consumption = "skip"
income_roll = "skip"
adjust = [{ why = "=Ransom, paid", treasury = -5 }]
"#;

/// The words of the first line that holds `text`.
fn row<'a>(output: &'a str, text: &str) -> Vec<&'a str> {
    output
        .lines()
        .find(|line| line.contains(text))
        .unwrap_or_else(|| panic!("no {text} in {output}"))
        .split_whitespace()
        .collect()
}

#[test]
fn init_gives_a_campaign_that_builds_for_every_rule_set_and_for_a_list() {
    let files = fs::read_dir(repository("src/rules/sets")).unwrap().map(|file| file.unwrap().file_name());
    let names: Vec<String> = files.filter_map(|name| Some(name.to_str()?.strip_suffix(".toml")?.to_owned())).collect();
    let sets = names.iter().map(String::as_str).filter(|name| !name.contains('.'));
    for rules in sets.chain(["ultimate-campaign,uc-self-funded"]) {
        let folder = Folder::empty();
        folder.run_args(&["init", "stolen lands", "--rules", rules]).succeeds().prints("build \"stolen lands\"");
        assert_eq!(folder.run_args(&["check", "stolen lands"]).stderr, "No problems found.\n", "{rules}");
        folder.run_args(&["build", "stolen lands", "--format", "md"]).succeeds();
        assert!(folder.read("stolen lands/out/md/index.md").contains("Stolen Lands"));

        let text = folder.read("stolen lands/campaign.toml");
        let (opening, turn) = text.split_once("# [[turn]]").unwrap();
        folder.write("campaign.toml", format!("{opening}[[turn]]{}", turn.replace("\n# ", "\n")));
        assert!(folder.errors().is_empty(), "{rules}: {}", folder.run("check").stderr);
    }
}

#[test]
fn init_overwrites_nothing_and_knows_its_rule_sets() {
    let folder = Folder::campaign("mine");
    folder.run("init .").exits(2).complains("already there");
    assert_eq!(folder.read("campaign.toml"), "mine");
    folder.run("init new --rules kingmakr").exits(2).complains("did you mean").complains("kingmaker");
    assert!(!folder.has("new"));
}

#[test]
fn a_campaign_is_found_by_its_file_or_its_folder() {
    let folder = Folder::empty();
    folder.write("realm/campaign.toml", GREENMARCH);
    folder.run("check realm").succeeds();
    folder.run("check realm/campaign.toml").succeeds();
    folder.run("check").exits(2).complains("cannot read campaign.toml").complains("realm is the campaign");
    folder.run("check realm --jsn").exits(2);
}

#[test]
fn colour_is_only_for_a_terminal_or_on_request() {
    let folder = Folder::campaign(&GREENMARCH.replace("Shop", "Shoppe"));
    assert!(!folder.run("check").exits(1).stderr.contains('\u{1b}'));
    folder.run("check --color always").exits(1).complains("\u{1b}[");
}

#[test]
fn show_gives_the_figures_of_any_turn() {
    let folder = Folder::campaign(&format!("{GREENMARCH}{TURN}"));
    assert_eq!(folder.run("show --turn 0 --json").json()["treasury"], 50);
    let shown = folder.show();
    assert_eq!((&shown["turn"], &shown["month"], &shown["treasury"]), (&1.into(), &"Pharast 4711".into(), &45.into()));
    assert_eq!(row(&folder.run("show").stdout, "Treasury"), ["Treasury", "45", "(-5", "this", "month)"]);
    folder.run("show --turn 2").exits(2).complains("there is no turn 2").complains("only turn 1");
}

#[test]
fn a_broken_rule_does_not_keep_the_figures_back() {
    let folder = Folder::campaign(&GREENMARCH.replace("A2", "A1"));
    for (command, answer) in [("show", "Treasury"), ("explain economy", "Shop"), ("ledger", "+50")] {
        folder.run(command).exits(1).prints(answer).complains("error[lot-taken]");
    }
}

#[test]
fn explain_gives_each_term_with_its_line() {
    let folder = Folder::campaign(GREENMARCH);
    let answer = folder.run("explain economy").stdout;
    assert_eq!(row(&answer, "Oleg"), ["Oleg,", "Treasurer", "+3", "campaign.toml:11"]);
    assert_eq!(row(&answer, "Shop"), ["Shop", "in", "Stagfall", "+1", "campaign.toml:15"]);
    assert_eq!(row(&answer, "Charter")[1], "+2");
    assert_eq!(row(&answer, "Unrest")[1], "-1");
    folder.run("explain base-value --in stagfall").succeeds().prints("of Stagfall").prints("+500");
    folder.run("explain econmy").exits(2).complains("did you mean economy?");
    folder.run("explain defense --in Stagfal").exits(2).complains("did you mean \"Stagfall\"?");
}

#[test]
fn the_terms_in_json_add_up_to_the_figure_that_show_gives() {
    let folder = Folder::copy_of("campaigns/bellwater");
    let shown = folder.show();
    for figure in ["economy", "control_dc", "consumption", "size", "treasury", "unrest"] {
        let total = &folder.run(&format!("explain {figure} --json")).json()["totals"][0];
        let terms = total["terms"].as_array().unwrap().iter().map(|term| &term["amount"]);
        let sum: i64 = terms.chain([&total["before"], &total["limit"]]).filter_map(|part| part.as_i64()).sum();
        assert_eq!([Some(sum), total["value"].as_i64()], [shown[figure].as_i64(); 2], "{figure}");
    }
}

#[test]
fn the_ledger_balances_and_its_csv_holds_no_formula() {
    let folder = Folder::campaign(&format!("{GREENMARCH}{TURN}"));
    assert!(row(&folder.run("ledger").stdout, "Ransom").ends_with(&["-5", "45", "campaign.toml:25"]));
    folder.run("ledger --csv").prints("\n1,Pharast 4711,treasury,\"'=Ransom, paid\",-5,45,campaign.toml,25");
}

#[test]
fn snapshot_appends_a_page_and_keeps_every_other_byte() {
    let before = format!("\u{feff}# Mine\n{GREENMARCH}# The end").replace('\n', "\r\n");
    let folder = Folder::campaign(&before);
    folder.run_args(&["snapshot", "--month", "Kuthona 4710", "--title", "A \"quiet\" month"]).succeeds();
    folder.edit("campaign.toml", "treasury = 50", "treasury = 61").run("snapshot").succeeds().prints("Abadius 4711");

    let after = folder.read("campaign.toml");
    assert!(after.starts_with(&before.replace("treasury = 50", "treasury = 61")));
    assert_eq!(after.matches('\n').count(), after.matches("\r\n").count());
    let pages = &after.trim_start_matches('\u{feff}').parse::<toml::Table>().unwrap()["chronicle"];
    assert_eq!(pages[0]["title"].as_str(), Some("A \"quiet\" month"));
    assert_eq!([0, 1].map(|page| pages[page]["figures"]["treasury"].as_integer()), [Some(50), Some(61)]);
    folder.run("check").succeeds();
}

#[test]
fn snapshot_leaves_a_journal_sound_and_a_broken_campaign_alone() {
    let folder = Folder::campaign(&format!("{GREENMARCH}{TURN}"));
    folder.run("snapshot").succeeds();
    folder.run("check").succeeds();

    let broken = GREENMARCH.replace("A2", "A1");
    folder.write("campaign.toml", &broken).run("snapshot").exits(1).complains("Nothing was written");
    assert_eq!(folder.read("campaign.toml"), broken);
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        Folder::empty().run_args(&["completions", shell]).succeeds().prints("snapshot");
    }
}

#[test]
fn a_typo_and_a_clash_are_each_told_in_full() {
    let folder = Folder::campaign(&GREENMARCH.replace("unrest", "unrst").replace("A2", "A1"));
    let expected = r#"error[unknown-key]: unknown key `unrst`
 --> campaign.toml:8:1
  |
8 | unrst = 1
  | ^^^^^
  |
  = help: did you mean `unrest`?

error[lot-taken]: the Shop cannot stand at A1: the House is there
  --> campaign.toml:15:45
   |
15 | buildings = [{ type = "House", at = "A1" }, { type = "Shop", at = "A1" }]
   |              -----------------------------  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^
   |              |
   |              it fills A1
   |
   = help: free lots: B1, C1, D1, E1, F1, A2, B2, C2
   = help: to let it stand, add `allow = ["lot-taken"]` to this entry

Found 2 errors. `domesday check --fix` mends 1.
"#;
    assert_eq!(folder.run("check").exits(1).stderr, expected);
}

#[test]
fn explain_gives_a_settlement_the_kingdoms_higher_lore() {
    let text = "rules = ['ultimate-campaign', 'uc-kingdom-modifiers']\nkingdom = { alignment = 'N' }\n\
                land = { hexes = 1 }\nsettlement = ['Ash']";
    let folder = Folder::campaign(text);
    let said = folder.run("explain lore --in Ash").stdout.clone();
    assert!(said.contains("Lore of Ash is 2") && said.contains("The kingdom's higher figure"), "{said}");
}

#[test]
fn a_tables_own_name_for_an_event_is_the_one_printed() {
    let text = "rules = 'kingmaker'\nhouse.events.'Economic Boom'.name = 'Fat Year'\nkingdom = { alignment = 'N' }\n\
                [[turn]]\nevents = { type = 'Economic Boom', dice = [2] }";
    let ledger = Folder::campaign(text).run("ledger").stdout.clone();
    assert!(ledger.contains("Fat Year") && !ledger.contains("Economic Boom"), "{ledger}");
}

#[test]
fn a_check_that_a_correction_turns_is_kept_without_a_new_die() {
    let text = "rules = 'ultimate-campaign'\nallow = 'must-lose-hex'\nkingdom = { alignment = 'N' }\nland = { hexes = 1 }\n\
                [[turn]]\nstability_roll = 2\n[[turn]]\nstability_roll = 'skip'";
    let folder = Folder::campaign(text);
    folder.run("check").exits(1).complains("missing-roll").complains(r#"was = "pass""#);
    folder.edit("campaign.toml", "= 2", "= { roll = 2, was = 'pass' }").run("check").succeeds();
}

#[test]
fn without_arguments_a_script_gets_the_list_of_commands() {
    Folder::campaign(GREENMARCH).run("").exits(2).complains("To start: domesday init");
}

#[test]
fn a_reader_that_has_stopped_listening_is_no_error() {
    let folder = Folder::campaign(GREENMARCH);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(Run::of(folder.command().arg("show").stdout(writer)).succeeds().stderr, "");
}
