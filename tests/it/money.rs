//! Grants, the whole bill, and how the chronicle and `roll` tell of them.

use serde_json::json;

use crate::driver::{Folder, council};

/// Consumption is 2 hexes and a district, the Foot takes 2 BP a week, and a Town Hall 6 BP a month.
const REALM: &str = concat!(
    "rules = ['ultimate-campaign', 'ur-construction']
kingdom = { name = 'Highmere', alignment = 'N', treasury = 100 }
",
    council!(),
    "
hexes = { A = { terrain = 'plains', claimed = true }, B = { terrain = 'plains', claimed = true } }
settlement = [{ name = 'Town', hex = 'A' }]
"
);
const FOOT: &str = "[[army]]\nname = 'Foot'\nsize = 'medium'\ncr = 4\nhit_die = 10\n";
const MONTH: &str = "[[turn]]\nstability_roll = 'pass'\nincome_roll = { bp = 17 }\n";

fn realm(rest: &str) -> Folder {
    Folder::campaign(&format!("{REALM}{rest}"))
}

/// With single spaces, straight apostrophes and no emphasis.
fn page(folder: &Folder, path: &str) -> String {
    folder.run(if path.starts_with("out-gm") { "build --format md --gm" } else { "build --format md" }).succeeds();
    folder.read(path).replace('’', "'").replace(['*', '\\'], "").split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_has(text: &str, wanted: &[&str]) {
    wanted.iter().for_each(|wanted| assert!(text.contains(wanted), "no {wanted} in {text}"));
}

#[test]
fn a_purchase_that_is_refused_names_the_grant_that_would_pay_for_it() {
    // 100 + 1 for order − 3 Consumption leaves 98.
    let folder = realm(&format!("{MONTH}build = {{ type = 'Park', cost = 110, months = 1 }}\n"));
    let line = r#"grant = { why = "Loot", bp = 12 }"#;
    folder.run("check").exits(1).complains("cannot-afford").complains(line);
    folder.edit("campaign.toml", "build =", &format!("{line}\nbuild ="));
    assert_eq!((folder.errors().len(), &folder.show()["treasury"]), (0, &json!(17)));
    folder.run("ledger").prints("Loot");
    assert_has(&page(&folder, "out/md/chronicle/001.md"), &["Loot", "12 BP"]);
}

#[test]
fn a_grant_pays_for_upkeep_too() {
    let folder = realm("[[turn]]\nstability_roll = 'skip'\nincome_roll = 'skip'\nconsumption = 105\ngrant = [2, 3]\n");
    assert_eq!((&folder.show()["treasury"], &folder.show()["unrest"]), (&json!(0), &json!(0)));
}

#[test]
fn a_hidden_grant_is_other_until_it_is_revealed() {
    let folder = realm(&format!("{MONTH}grant = {{ why = 'Hush money', bp = 9, hidden = true }}\n"));
    let told = page(&folder, "out/md/chronicle/001.md");
    assert!(!told.contains("Hush") && told.contains("| Other | +9 |"), "{told}");
    assert_has(&page(&folder, "out-gm/md/secrets.md"), &["Hush money"]);
    folder.write("campaign.toml", format!("{}{MONTH}reveal = 'Hush money'\n", folder.read("campaign.toml")));
    assert_has(&page(&folder, "out/md/chronicle/002.md"), &["Hush money"]);
}

#[test]
fn the_sheets_show_every_part_of_the_bill() {
    let feasts = "[house.edicts.holidays.levels.none]\nrolled_consumption = '1d3'\n";
    let folder = realm(&format!("{feasts}{FOOT}{MONTH}build = 'Town Hall'\nconsumption = {{ dice = [2] }}\n"));
    let parts = "Consumption 3 + 1d3, army pay 8, instalments 6";
    assert_eq!(folder.show()["bill"], json!({ "least": 18, "most": 20 }));
    folder.run("show").prints(&format!("18–20 BP: {parts}"));
    assert_has(&page(&folder, "out/md/kingdom.md"), &["18–20", parts]);

    folder.run("build --format pdf").succeeds();
    let sheet = lopdf::Document::load(folder.path("out/pdf/turn-sheet.pdf")).unwrap().extract_text(&[1]).unwrap();
    let lines = ["Pay3+1d3BP", "ArmypayPay8BP.Foot8", "InstalmentsPay6BP.TownHallinTown6"];
    assert_has(&sheet.replace(char::is_whitespace, ""), &lines);
}

#[test]
fn the_bill_has_arrears_whatever_the_treasury_holds_and_no_work_that_is_stopped() {
    let plague = "events = { type = 'Plague', in = 'Town', roll = ['pass', 'fail'], dice = [1, 1] }";
    let folder =
        realm(&format!("{FOOT}{MONTH}build = 'Town Hall'\nunpaid = 'Foot'\n{plague}\nset = {{ treasury = 0 }}\n"));
    // 3 Consumption, and the Foot's 8 for this month and the last.
    assert_eq!(folder.show()["bill"], json!({ "least": 19, "most": 19 }));
}

#[test]
fn the_chronicle_tells_the_whole_bill_and_the_players_hear_of_no_hidden_pay() {
    let secret = "[[army]]\nname = 'Knives'\nsize = 'medium'\ncr = 2\nhit_die = 10\nhidden = true\n";
    let folder = realm(&format!("{FOOT}{secret}{MONTH}build = 'Town Hall'\n{MONTH}"));
    let bill = "3 for upkeep, 8 for the armies' pay and 6 for work in progress";
    let told = page(&folder, "out/md/chronicle/002.md");
    assert!(told.matches(bill).count() == 1 && !told.contains("took 4 BP") && !told.contains("against 3"), "{told}");
    assert_has(&page(&folder, "out-gm/md/chronicle/002.md"), &[bill, "The armies' pay took 4 BP"]);
    let year = "28 BP: 6 for upkeep, 16 for the armies' pay and 6 for work in progress";
    for edition in ["out", "out-gm"] {
        assert_has(&page(&folder, &format!("{edition}/md/chronicle/reign-1.md")), &[year]);
    }
}

#[test]
fn a_passed_stability_check_is_peace_only_in_a_peaceful_month() {
    let foe = "[[army]]\nname = 'Foe'\nowner = 'Carrow'\nsize = 'medium'\ncr = 4\nhit_die = 10\n";
    let months = [
        ("", "order_kept"),
        ("battle = { attackers = 'Foe', defenders = 'Foot', in = 'Town', winner = 'defenders' }", "order_kept_in_war"),
        ("events = { type = 'Feud', roll = 'fail', dice = [6] }", "order_kept_at_first"),
        ("events = { type = 'Feud', roll = 'pass' }", "order_mending"),
    ];
    let turns: String = months.iter().map(|(keys, _)| format!("{MONTH}{keys}\n")).collect();
    let folder = realm(&format!("{FOOT}{foe}{turns}"));
    let wordings = months.iter().zip(1..).map(|((_, key), number)| format!("## {key}\n- Opening {number}.\n"));
    folder.write("templates/sentences.md", wordings.collect::<String>());
    for number in 1..=months.len() {
        assert_has(&page(&folder, &format!("out/md/chronicle/00{number}.md")), &[&format!("Opening {number}.")]);
    }
}

#[test]
fn roll_tells_a_building_that_opens_first_and_ends_on_the_true_unrest() {
    let feud = "events = { type = 'Feud', roll = 'fail', dice = [4] }";
    let folder = realm(&format!(
        "{MONTH}build = {{ type = 'Watchtower', cost = 2, months = 2 }}\n{MONTH}set = {{ unrest = 3 }}\n\
         [[turn]]\nstability_roll = 'skip'\n{feud}\nadjust = {{ treasury = 50 }}\n"
    ));
    // The Watchtower calms 1 Unrest as it opens.
    let said = folder.run("roll --seed 1").succeeds().stdout.clone();
    let place = |text: &str| said.find(text).unwrap_or_else(|| panic!("no {text} in {said}"));
    assert!(place("Unrest falls to 2") < place("Consumption") && place("by 4 to 6") < place("Unrest 6."), "{said}");

    let folder = realm("[[turn]]\nconsumption = 30\nincome_roll = { bp = 9 }\nadjust = { unrest = 5 }\n");
    let rolled = folder.run("roll --through upkeep --seed 1 --json").json();
    let shown = folder.show();
    assert_eq!(rolled["treasury"].as_i64().unwrap() + 9, shown["treasury"]);
    assert_eq!(rolled["unrest"].as_i64().unwrap() + 5, shown["unrest"]);
}
