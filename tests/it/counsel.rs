//! `options` and `forecast`.

use serde_json::{Value, json};

use crate::driver::{Folder, Run, ministers};

/// Of Cities and Kings without events: size 2, so DC 22 and, with one district, Consumption 3.
const OPENING: &str = concat!(
    "rules = 'cities-and-kings'
[house.event_phase]
chance = 0
chance_after_quiet = 0
[kingdom]
alignment = 'LG'
treasury = 2
[map]
stagger = 'even-columns'
[hexes]
A1 = { terrain = 'hills', claimed = true }
A2 = { terrain = 'grassland', claimed = true, has = 'road' }
A3 = { terrain = 'forest' }
B1 = { terrain = 'forest', hidden = true }
D4 = { terrain = 'forest' }
[[settlement]]
name = 'Stagfall'
hex = 'A1'
buildings = { type = 'House', at = 'A1' }
[leaders]
ruler = 0
",
    ministers!("\n"),
    "\n"
);

fn campaign(treasury: i64, more: &str) -> Folder {
    Folder::campaign(&(OPENING.replace("treasury = 2", &format!("treasury = {treasury}")) + more))
}

fn rows<'a>(options: &'a Value, key: &str, field: &str) -> Vec<&'a str> {
    options[key].as_array().unwrap().iter().map(|row| row[field].as_str().unwrap()).collect()
}

#[test]
fn options_give_the_price_the_changes_the_lots_and_an_entry_to_paste() {
    let folder = campaign(20, "[[turn]]\nstability_roll = 'skip'\n");
    let options = folder.run("options --json").succeeds().json();
    assert_eq!((&options["treasury"], rows(&options, "claim", "hex")), (&json!(17), vec!["A3"]));
    assert_eq!(rows(&options, "improve", "toml").iter().filter(|toml| toml.contains("farm")).count(), 1);
    let stable = options["build"].as_array().unwrap().iter().find(|row| row["type"] == "Stable").unwrap();
    assert_eq!(
        (&stable["cost"], &stable["changes"]),
        (&json!(10), &json!({ "economy": 1, "loyalty": 1, "base_value": 500 }))
    );
    assert_eq!(stable["fits"], json!([{ "district": 1, "at": "B1" }, { "district": 1, "at": "A2" }]));
    let per_bp = |row: &Value| row["gain"].as_f64().unwrap() / row["cost"].as_f64().unwrap();
    assert!(options["build"].as_array().unwrap().iter().map(per_bp).is_sorted_by(|a, b| a >= b));

    folder.write(
        "campaign.toml",
        format!("{}build = [{}]\n", folder.read("campaign.toml"), stable["toml"].as_str().unwrap()),
    );
    assert_eq!((folder.errors(), &folder.show()["treasury"]), (Vec::new(), &json!(7)));
    // The month's one building is used, and only a House is outside that limit.
    assert_eq!(rows(&folder.run("options --json").json(), "build", "type"), ["House"]);
    assert!(rows(&folder.run("options --next --json").json(), "build", "type").len() > 1);
}

#[test]
fn an_option_may_not_take_the_money_that_a_later_step_needs() {
    let options =
        campaign(13, "[[turn]]\nstability_roll = 'skip'\nincome_roll = 'skip'\nbuild = { type = 'Stable', at = 'B1' }");
    options.run("options --why A3").succeeds().prints("this costs 10 BP, but the Treasury has 9");
}

#[test]
fn options_filter_and_say_why_not() {
    let folder = campaign(20, "");
    folder.run("options --why castle").succeeds().prints("Not possible: Castle in Stagfall").prints("costs 54 BP");
    folder.run("options --why D4").prints("does not touch the kingdom");
    folder.run("options --why Smithy").prints("{ type = \"Smith\", in = \"Stagfall\", at = \"B1\" }");
    folder.run("options --why Grainery").exits(2).complains("did you mean Granary?");
    folder.run("options --in Stagfal").exits(2).complains("did you mean Stagfall?");
    assert!(rows(&folder.run("options --in stagfall --json").json(), "claim", "toml").is_empty());
    let defences = folder.run("options --stat defense --sort name --json").json();
    assert_eq!(rows(&defences, "build", "type"), ["Barracks", "City Wall", "Watchtower"]);
}

#[test]
fn options_lead_with_the_best_few_and_the_json_stays_whole() {
    let folder = campaign(200, "");
    let (few, all) =
        (folder.run("options").succeeds().stdout.clone(), folder.run("options --all").succeeds().stdout.clone());
    let buildings = |text: &str| text.split("\n\n").nth(1).unwrap().matches("{ type").count();
    let json = folder.run("options --json").json();
    assert_eq!((buildings(&few), buildings(&all)), (5, rows(&json, "build", "type").len()));
    assert!(few.lines().count() <= 70 && few.contains("--all") && !all.contains("--all"), "{few}");
    assert!(few.contains(json["build"][0]["toml"].as_str().unwrap()));
}

#[test]
fn what_only_the_treasury_forbids_has_a_list_of_its_own() {
    let options = campaign(20, "[[turn]]\nstability_roll = 'skip'\n").run("options --json").json();
    let later = |kind: &str| options["unaffordable"].as_array().unwrap().iter().find(|row| row["type"] == kind);
    let castle = later("Castle").unwrap();
    assert_eq!([&castle["key"], &castle["cost"], &castle["short"]], [&json!("build"), &json!(54), &json!(37)]);
    assert_eq!(castle["changes"]["defense"], 8);
    // A Market also lacks its houses.
    assert!(later("Market").is_none() && !rows(&options, "build", "type").contains(&"Castle"));
}

fn rulership(more: &str) -> Folder {
    let opening = OPENING.replace("cities-and-kings", "ultimate-rulership").replace("grassland", "plains");
    let opening = opening.replace("[house.event_phase]\nchance = 0\nchance_after_quiet = 0\n", "");
    let opening = opening.replace("{ type = 'House', at = 'A1' }", "['House', 'Barracks', 'Shrine', 'Tavern']");
    Folder::campaign(&(opening.replace("treasury = 2", "treasury = 60") + more))
}

#[test]
fn dice_count_at_their_average() {
    let options = rulership("[edicts]\nholidays = 'annual'\n").run("options --json").succeeds().json();
    let level = |name: &str| options["edicts"].as_array().unwrap().iter().find(|row| row["level"] == name).unwrap();
    // 1d12, 1d6 and 1d3 against 1 BP.
    let changes = ["weekly", "monthly", "quarterly"].map(|name| level(name)["changes"]["consumption"].clone());
    assert_eq!(changes, [json!(5.5), json!(2.5), json!(1)]);
    assert_eq!(level("weekly")["gain"], 3.0 + 6.0 - 5.5);
}

#[test]
fn each_settlement_army_and_special_edict_on_offer_can_be_pasted() {
    let folder = rulership("[[realm]]\nname = 'Varn'\n[[turn]]\nstability_roll = 'skip'\nconsumption = 'skip'\n");
    let (options, text) = (folder.run("options --json").succeeds().json(), folder.read("campaign.toml"));
    assert_eq!(rows(&options, "settle", "hex"), ["A1", "A2"], "a further district, and a new town");
    let (armies, edicts) = (rows(&options, "recruit", "type"), rows(&options, "special_edicts", "key"));
    assert!(armies.contains(&"Army (Medium)") && !armies.contains(&"Goblin Army"), "{armies:?}");
    assert!(["festival", "espionage", "commission"].iter().all(|key| edicts.contains(key)), "{edicts:?}");
    for row in ["settle", "recruit", "special_edicts"].iter().flat_map(|list| options[list].as_array().unwrap()) {
        let line = format!("{} = {}\n", row["key"].as_str().unwrap(), row["toml"].as_str().unwrap());
        folder.write("campaign.toml", text.clone() + &line);
        assert_eq!(folder.errors(), [""; 0], "{line}");
    }
}

#[test]
fn hexes_that_look_alike_differ_by_what_reaches_them() {
    let folder = Folder::campaign(
        "rules = 'ultimate-campaign'\nallow = ['role-vacant', 'needs-neighbour', 'needs-water']\n\
         kingdom = { alignment = 'N', treasury = 60 }\nmap = { stagger = 'even-columns' }\n\
         settlement = [{ name = 'Town', hex = 'A1', buildings = ['Stockyard', 'Foundry'] }]\n[hexes]\n\
         A1 = { terrain = 'hills', claimed = true, has = ['river', 'road'] }\n\
         A2 = { terrain = 'hills', claimed = true, has = ['river', 'road'] }\n\
         A3 = { terrain = 'hills', claimed = true, has = ['river', 'road'] }\n\
         A4 = { terrain = 'hills', claimed = true }\n\
         A5 = { terrain = 'hills', claimed = true, has = ['river', 'road', 'mine'] }\n\
         A6 = { terrain = 'hills', claimed = true, has = ['river', 'road'] }\n\
         A7 = { terrain = 'hills', claimed = true }\n",
    );
    let options = folder.run("options --json").succeeds().json();
    let change = |kind: &str, hex: &str, figure: &str| {
        let row = options["improve"].as_array().unwrap().iter().find(|row| row["type"] == kind && row["hex"] == hex);
        row.unwrap()["changes"][figure].as_i64().unwrap_or(0)
    };
    // The Stockyard serves the farms beside it, and the Foundry one mine that a road or river leads to.
    assert_eq!(["A2", "A3"].map(|hex| change("farm", hex, "consumption")), [-3, -2]);
    assert_eq!(["A3", "A6"].map(|hex| change("mine", hex, "income")), [2, 1]);
    assert_eq!(["A4", "A7"].map(|hex| change("road", hex, "income")), [1, 0]);
}

#[test]
fn the_players_see_every_choice_with_its_effects_even_without_a_coin() {
    let folder = campaign(0, "");
    folder.run("build --format pdf").succeeds();
    let pdf = lopdf::Document::load(folder.path("out/pdf/turn-sheet.pdf")).unwrap();
    let pages: Vec<u32> = pdf.get_pages().into_keys().skip(1).collect();
    let sheet = pdf.extract_text(&pages).unwrap().replace(char::is_whitespace, "");
    let castle: String = sheet.split("Castle").nth(1).unwrap().chars().take(30).collect();
    assert!(castle.starts_with("54") && castle.contains("Defense"), "{castle}");
    assert!(
        ["Tosaveupfor", "Farm", "A3", "District", "PaltryMilitia"].iter().all(|text| sheet.contains(text)),
        "{sheet}"
    );
}

#[track_caller]
fn assert_near(found: &Value, exact: f64, tolerance: f64) {
    assert!((found.as_f64().unwrap() - exact).abs() <= tolerance, "{found}, where {exact} is exact");
}

#[test]
fn one_month_agrees_with_the_exact_odds() {
    let folder = campaign(2, "[[modifier]]\nstability = 11\neconomy = 10\n");
    let shown = folder.show();
    let [stability, economy] = ["stability", "economy"].map(|stat| shown[stat].as_i64().unwrap());
    let passes = |die: i64, modifier: i64| die == 20 || die > 1 && die + modifier >= 22;

    // A pass brings the 1 BP that Consumption needs. Otherwise debt adds 2 Unrest, and failing by 5 adds 2 more.
    let mut months = Vec::new();
    for (first, second) in (1..=20).flat_map(|first| (1..=20).map(move |second| (first, second))) {
        let (paid, unrest) =
            if passes(first, stability) { (0, 0) } else { (-1, 2 + 2 * i64::from(first + stability <= 17)) };
        let taxes = if passes(second, economy - unrest) { (second + economy - unrest) / 5 } else { 0 };
        months.push((paid + taxes, unrest, i64::from(paid < 0)));
    }
    let mean = |of: fn(&(i64, i64, i64)) -> i64| months.iter().map(of).sum::<i64>() as f64 / 400.0;

    let forecast = folder.run("forecast --months 1 --runs 20000 --seed 1 --json").succeeds().json();
    let chance = |modifier| (1..=20).filter(|&die| passes(die, modifier)).count() as f64 / 20.0;
    assert_eq!(
        [&forecast["checks"][0]["pass"], &forecast["checks"][0]["fail_badly"]],
        [chance(stability), (17 - stability) as f64 / 20.0]
    );
    let month = &forecast["months"][0];
    // Four standard errors of 20,000 runs.
    assert_near(&month["debt"], mean(|month| month.2), 0.015);
    assert_near(&month["unrest"]["mean"], mean(|month| month.1), 0.05);
    assert_near(&month["treasury"]["mean"], mean(|month| month.0), 0.08);
    months.sort_unstable();
    assert_eq!([&month["treasury"]["low"], &month["treasury"]["high"]], [months[39].0, months[359].0]);
    assert_eq!([&month["lost_hex"], &month["anarchy"]], [0.0, 0.0]);
}

#[test]
fn a_failing_realm_loses_land_and_falls() {
    let folder = campaign(-100, "");
    folder.edit("campaign.toml", "alignment", "unrest = 12\nalignment").edit("campaign.toml", "ruler = 0\n", "");
    let months = &folder.run("forecast --months 3 --runs 50 --seed 1 --json").succeeds().json()["months"];
    assert_eq!([&months[0]["debt"], &months[0]["lost_hex"], &months[2]["anarchy"]], [1.0; 3]);
}

#[test]
fn the_seed_decides_and_the_threads_do_not() {
    let folder = Folder::empty();
    folder.run("init . --rules ultimate-campaign").succeeds();
    let forecast = |threads: &str, seed: &str| {
        let mut command = folder.command();
        let command = command.env("RAYON_NUM_THREADS", threads).args(["forecast", "--runs=200", "--json", seed]);
        Run::of(command).succeeds().json()["months"].clone()
    };
    assert_eq!(forecast("1", "--seed=1"), forecast("5", "--seed=1"));
    assert_ne!(forecast("1", "--seed=1"), forecast("1", "--seed=2"));
}

#[test]
fn plans_meet_the_same_dice() {
    let folder =
        campaign(100, "[[modifier]]\neconomy = 12\nstability = 12\n[[turn]]\ndraft = true\ndeposit = { bp = 10 }\n");
    folder.write("gift.toml", "[[turn]]\n[[turn]]\ndeposit = { bp = 17 }\n");
    let forecast =
        folder.run("forecast --months 3 --runs 300 --seed 1 --plan gift.toml --json --chart fan.svg").succeeds().json();
    let mean = |months: &Value, at: usize| months[at]["treasury"]["mean"].as_f64().unwrap();
    let gaps = [0, 2].map(|at| (mean(&forecast["plans"][0]["months"], at) - mean(&forecast["months"], at)) * 1e6);
    assert_eq!(gaps.map(f64::round), [-10e6, 7e6]);
    assert!(folder.read("fan.svg").contains("Unrest: gift.toml"));

    folder.write("gift.toml", "[[turn]]\nbuild = 'Grainery'\n");
    folder.run("forecast --plan gift.toml").exits(1).complains("gift.toml:2");
    folder.run("forecast --chart campaign.toml").exits(2).complains(".svg");
}

#[test]
fn edicts_are_compared_in_every_legal_combination() {
    let folder = campaign(100, "");
    let plans = |folder: &Folder, edicts| folder.run(&format!("forecast --months 1 --runs 2 --json {edicts}")).json();
    let levels = |kind: &str| {
        1 + rows(&folder.run("options --json").json(), "edicts", "type").iter().filter(|row| **row == kind).count()
    };
    let all = levels("promotion") * levels("taxation") * levels("festivals");
    assert_eq!(plans(&folder, "--edicts")["plans"].as_array().unwrap().len(), all);
    folder.edit("campaign.toml", "treasurer = 0\n", "");
    assert_eq!(rows(&plans(&folder, "--edicts=taxation"), "plans", "name"), ["{ taxation = \"none\" }"]);
    folder.run("forecast --edicts=tithes").exits(2).complains("choose from");
}
