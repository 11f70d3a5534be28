//! `domesday plan`: a stranger's text goes into the journal.

use crate::driver::{Folder, Run};

const REALM: &str = "rules = 'ultimate-campaign'\nallow = ['role-vacant']\n\
    kingdom = { name = 'Greenmarch', alignment = 'N', start = 'Pharast 4711', treasury = 40 }\n\
    hexes.B2 = { terrain = 'plains', claimed = true }\nhexes.B3 = 'plains'\n\
    [[settlement]]\nname = 'Stagfall'\nhex = 'B2'\nbuildings = [{ type = 'Shrine', at = 'F6', hidden = true }]\n";

fn plan(text: &str) -> (Folder, Run) {
    let folder = Folder::campaign(REALM);
    let run = folder.write("plan.txt", text).run("plan plan.txt");
    (folder, run)
}

#[test]
fn a_plan_becomes_a_draft_however_it_was_saved() {
    let keys = "claim = 'B3' # first\nbuild = [{ type = 'House', at = 'A1' }]\n[turn.edicts]\ntaxation = 'light'\n";
    let clean = format!("[[turn]]\n{keys}");
    let headless = keys.replace("turn.", "");
    let dated = format!("# Ours\n[[turn]]\nmonth = 'pharast 4711'\ndraft = false\n{keys}");
    for text in [format!("\u{feff}{}", clean.replace('\n', "\r\n")), clean, headless, dated] {
        let (folder, run) = plan(&text);
        run.succeeds().prints("Added Pharast 4711, turn 1, to campaign.toml as a draft.");
        let draft = "[[turn]] # Pharast 4711\ndraft = true\nclaim = \"B3\"\nbuild = [\n  { type = \"House\", at = \"A1\" },\n]\n\
                     edicts = { taxation = \"light\" }\n";
        assert_eq!(folder.read("campaign.toml"), format!("{REALM}\n{draft}"));
    }
}

#[test]
fn a_plan_can_be_piped_in() {
    let folder = Folder::campaign(REALM);
    let file = std::fs::File::open(folder.write("plan.txt", "claim = 'B3'").path("plan.txt")).unwrap();
    Run::of(folder.command().args(["plan", "-"]).stdin(file)).succeeds();
    assert!(folder.read("campaign.toml").ends_with("draft = true\nclaim = \"B3\"\n"));
}

#[test]
fn a_plan_is_judged_by_the_real_kingdom_and_can_be_taken_back() {
    let (folder, run) = plan("[[turn]]\nbuild = { type = 'House', at = 'F6' }");
    run.exits(1).complains("lot-taken").complains("Shrine").prints("domesday undo");
    folder.run("undo").succeeds();
    assert_eq!(folder.read("campaign.toml"), REALM);
}

#[test]
fn a_plan_holds_nothing_of_the_gms() {
    for (text, key) in [
        ("[[turn]]\nstability_roll = 20", "stability_roll"),
        ("[[turn]]\ngrant = 500", "grant"),
        ("[[turn]]\ndeposit = { bp = 500 }", "deposit"),
        ("[[turn]]\nallow = ['cannot-afford']", "allow"),
        ("[[turn]]\nreveal = 'Shrine'", "reveal"),
        ("[[turn]]\nstory = '![](map.png)'", "story"),
        ("[[turn]]\nbuild = { type = 'Castle', cost = 0 }", "cost"),
        ("[[turn]]\n[[turn.Build]]\ntype = 'Castle'\nMonths = 0", "Months"),
        ("[[turn]]\nbuild = [[{ type = 'Castle', allow = ['cannot-afford'] }]]", "allow"),
        ("[[turn]]\nclaim = { hex = 'B3', town = 'Rich' }", "town"),
        ("[[turn]]\nclaim = { hex = 'B3', has = 'resource' }", "has"),
        ("[[turn]]\nedicts.taxation = { level = 'light', cost = 0 }", "cost"),
        ("[[turn]]\nrecruit = { name = 'Ours', roll = 20 }", "roll"),
        ("[[turn]]\ncommission = { items = { item = 'Staff of power', gp = 1 } }", "items"),
        ("[[turn]]\nmanor = { name = 'Ours', grant = 9 }", "grant"),
        ("[[turn]]\nmanor = { name = 'Ours', build = { type = 'Mill', cost = 0 } }", "cost"),
        ("include = 'more.toml'\n[[turn]]\nclaim = 'B3'", "include"),
        ("[[turn]]\nclaim = 'B3'\n[house.buildings.Castle]\ncost = 1", "house"),
    ] {
        let (folder, run) = plan(text);
        run.exits(1).complains(&format!("a plan may not hold `{key}`")).complains("plan.txt:");
        assert_eq!(folder.read("campaign.toml"), REALM, "{text}");
    }
}

#[test]
fn what_is_no_plan_changes_nothing() {
    for (text, status, why) in [
        ("", 2, "holds no decision"),
        ("[[turn]]\nclaim = 'B3'\n[[turn]]\nclaim = 'B4'", 1, "one [[turn]]"),
        ("[[turn]]\nmonth = 'Rova 4711'\nclaim = 'B3'", 2, "the next month is Pharast 4711"),
        ("[[turn]]\nbuild = 'Tavren'", 1, "Tavern"),
        ("recruit = { name = 'Ours', like = 'tarrasque' }", 1, "may not recruit Tarrasque"),
        ("claim = { terrain = 'plains' }", 2, "not on the map"),
        ("build an inn, please", 1, "plan.txt:1"),
    ] {
        let (folder, run) = plan(text);
        run.exits(status).complains(why);
        assert_eq!(folder.read("campaign.toml"), REALM, "{text}");
    }
}

#[test]
fn a_name_in_a_plan_stays_a_name() {
    let name = "x\\\" }]\\ngrant = 500\\n# \\\"\\\"\\\" '''";
    let (folder, run) = plan(&format!("build = {{ type = 'House', name = \"{name}\" }}"));
    run.succeeds();
    let campaign: toml::Table = folder.read("campaign.toml").parse().unwrap();
    assert_eq!(campaign["turn"][0].as_table().unwrap().keys().collect::<Vec<_>>(), ["draft", "build"]);
}

#[test]
fn a_district_is_counted_as_the_players_copy_counts_it() {
    let districts = "districts = [{}, { name = 'Undercroft', hidden = true }, {}]\nbuildings";
    let folder = Folder::campaign(&REALM.replace("buildings", districts));
    folder.write("plan.txt", "build = [{ type = 'House', district = 2, at = 'A1' }, { type = 'Park', at = 'A1' }]");
    folder.run("plan plan.txt").succeeds();
    let text = folder.read("campaign.toml");
    assert!(
        text.contains("\"House\", at = \"A1\", district = 3 }") && text.contains("\"Park\", at = \"A1\" }"),
        "{text}"
    );
}

#[test]
fn the_players_sheet_and_a_new_districts_neighbours_count_in_the_same_way() {
    let districts = "districts = [{}, { name = 'Crypt', hidden = true }, {}]\n\
                     buildings = [{ type = 'House', district = 3, at = 'A1' }, ";
    let folder = Folder::campaign(&REALM.replace("buildings = [", districts));
    folder.run("build --format md,html").succeeds();
    folder.run("build --gm --format md").succeeds();
    let sheet = folder.read("out/html/settlements/stagfall.html");
    assert!(sheet.contains("District 2") && sheet.contains("lot-2-a1"), "{sheet}");
    assert!(["District 3", "lot-3-", "stagfall_3"].iter().all(|gap| !sheet.contains(gap)), "{sheet}");
    assert!(folder.has("out/md/pictures/plan-stagfall_2.svg") && !folder.has("out/md/pictures/plan-stagfall_3.svg"));
    assert!(folder.read("out-gm/md/settlements/stagfall.md").contains("District 3"));

    folder.write("plan.txt", "settle = { name = 'Stagfall', district = 'Docks', adjoins = { west = 2 } }");
    folder.run("plan plan.txt");
    assert!(folder.read("campaign.toml").contains("west = 3"));
}

#[test]
fn a_plan_joins_the_gms_draft_of_the_same_month() {
    let draft = "[[turn]]\ndraft = true\ntitle = 'Smoke'\nbuild = 'House'\nedicts = { holidays = 'none' }\n";
    let folder = Folder::campaign(&format!("{REALM}{draft}"));
    folder.write("plan.txt", "title = 'Ours'\nbuild = 'Park'\nclaim = 'B3'\nedicts.taxation = 'light'");
    folder.run("plan plan.txt").succeeds().prints("your draft of Pharast 4711, turn 1");
    let joined = "turn = [{ draft = true, title = 'Smoke', build = ['House', 'Park'], claim = 'B3', \
                  edicts = { holidays = 'none', taxation = 'light' } }]";
    let [campaign, joined] = [&folder.read("campaign.toml"), joined].map(|it| it.parse::<toml::Table>().unwrap());
    assert_eq!(campaign["turn"], joined["turn"]);
}

#[test]
fn a_plan_is_for_the_month_that_the_gms_draft_gives() {
    let folder = Folder::campaign(&format!("{REALM}[[turn]]\ndraft = true\nmonth = 'Rova 4711'\n"));
    folder.write("plan.txt", "month = 'Pharast 4711'\nclaim = 'B3'");
    folder.run("plan plan.txt").exits(2).complains("the next month is Rova 4711");
    folder.write("plan.txt", "month = 'Rova 4711'\nclaim = 'B3'");
    folder.run("plan plan.txt").succeeds().prints("your draft of Rova 4711, turn 1");
}
