//! `roll` fills the shops, and the handout shows them.

use toml::{Table, Value};

use crate::driver::{Folder, council};

const QUIET: &str = "[[turn]]\nstability_roll = 'skip'\nconsumption = 'skip'\nincome_roll = 'skip'\n";

fn town(rules: &str, settlement: &str, turn: &str) -> Folder {
    let events = if turn.contains("events") { "" } else { "events = []\n" };
    Folder::campaign(&format!(
        "rules = {rules}\nallow = 'needs-neighbour'\nkingdom = {{ name = 'K', alignment = 'N', treasury = 90 }}\n\
         {}\n\
         hexes = {{ A = {{ terrain = 'hills', claimed = true }} }}\n\
         [[settlement]]\nname = 'Town'\nhex = 'A'\n{settlement}\n{QUIET}{events}{turn}\n",
        council!()
    ))
}

/// The first turn after rolling, which must leave the campaign without errors.
#[track_caller]
fn rolled(folder: &Folder, seed: u64) -> Value {
    folder.run(&format!("roll --turn 1 --seed {seed}")).succeeds();
    assert_eq!(folder.errors(), [""; 0], "{}", folder.read("campaign.toml"));
    folder.read("campaign.toml").parse::<Table>().unwrap()["turn"][0].clone()
}

fn stock(entry: &Value) -> Vec<Value> {
    entry["stock"].as_array().unwrap().clone()
}

fn counts(stock: &[Value]) -> [usize; 3] {
    ["minor", "medium", "major"].map(|class| stock.iter().filter(|item| item["class"].as_str() == Some(class)).count())
}

fn gp(item: &Value) -> i64 {
    item["gp"].as_integer().unwrap()
}

#[test]
fn kingmaker_fills_every_empty_slot_once() {
    let folder = town("'kingmaker'", "buildings = \"Caster's Tower\"\nitems = 'Old ring'", "");
    assert_eq!(counts(&stock(&rolled(&folder, 1))), [2, 2, 0]);
    let text = folder.read("campaign.toml");
    rolled(&folder, 2);
    assert_eq!(folder.read("campaign.toml"), text);
}

#[test]
fn roll_tells_the_new_items() {
    let folder = town("'kingmaker'", "buildings = 'Shrine'", "");
    let told = folder.run("roll --seed 1").stdout;
    let item = &stock(&rolled(&folder, 1))[0];
    assert!(told.contains(item["item"].as_str().unwrap()), "{told}");
}

#[test]
fn slots_stay_empty_by_a_house_rule_or_for_what_is_written_already() {
    let tower = "buildings = \"Caster's Tower\"";
    for house in ["roll_items = false", "slot_economy = { minor = 1 }"] {
        assert_eq!(rolled(&town("'kingmaker'", &format!("{tower}\n[house]\n{house}"), ""), 1).get("stock"), None);
    }
    assert_eq!(stock(&rolled(&town("'kingmaker'", tower, "stock = []"), 1)), []);
    let sale = "sell = { item = 'My own name', class = 'medium', roll = 20 }";
    assert_eq!(counts(&stock(&rolled(&town("'kingmaker'", tower, sale), 1))), [3, 1, 0]);
    assert_eq!(rolled(&town("'kingmaker'", tower, &format!("{QUIET}{sale}")), 1).get("stock"), None);
}

#[test]
fn ultimate_campaign_fills_one_slot_a_district_half_the_time_within_kinds_and_base_value() {
    let mut filled = 0;
    for seed in 0..24 {
        let folder = town("'ultimate-campaign'", "buildings = ['Herbalist', 'Herbalist', 'Herbalist', 'Bank']", "");
        let stock = stock(&rolled(&folder, seed));
        assert!(stock.len() <= 1);
        for item in &stock {
            let name = item["item"].as_str().unwrap();
            assert!(gp(item) <= 1000 && !name.starts_with("scroll") && !name.starts_with("wand"), "{item}");
        }
        filled += stock.len();
    }
    assert!((7..=17).contains(&filled), "{filled}");
}

#[test]
fn a_slot_stays_empty_where_nothing_is_cheap_enough() {
    let folder = town("'ultimate-campaign'", "buildings = 'Shrine'\n[house.settlements]\nrestock_percent = 100", "");
    assert_eq!(stock(&rolled(&folder, 1)), []);
}

#[test]
fn a_rulership_village_has_up_to_two_minor_items_by_its_dice() {
    let village = |seed| counts(&stock(&rolled(&town("['ultimate-campaign', 'ur-settlements']", "", ""), seed)));
    let mut seen: Vec<_> = (0..12).map(village).collect();
    seen.sort_unstable();
    seen.dedup();
    assert_eq!(seen, [[0, 0, 0], [1, 0, 0], [2, 0, 0]]);
}

#[test]
fn events_bring_their_items() {
    let shop = "buildings = ['Shrine', 'Bank']";
    let folder = town("'ultimate-campaign'", shop, "stock = []\nevents = 'Remarkable Treasure'");
    let turn = rolled(&folder, 1);
    let treasure = stock(turn["events"].get(0).unwrap_or(&turn["events"]));
    assert!(counts(&treasure) == [0, 1, 0] && gp(&treasure[0]) <= 1500, "{treasure:?}");

    let folder =
        town("'ultimate-campaign'", "buildings = 'Bank'", "events = { type = 'Unexpected Find', dice = [80] }");
    folder.run("roll --next --through upkeep --seed 1").succeeds();
    assert_eq!(counts(&stock(&folder.read("campaign.toml").parse::<Table>().unwrap()["turn"][1])), [0, 1, 0]);
}

#[test]
fn a_festival_has_items_while_it_lasts() {
    let festival = "stock = []\nfestival = { type = 'religious', roll = ['pass', 'pass', 'pass'] }";
    let folder =
        town("['ultimate-campaign', 'ur-special-edicts']", "buildings = ['Temple', 'Shrine', 'Bank']", festival);
    assert_eq!(counts(&stock(&rolled(&folder, 1)["festival"])), [3, 0, 0]);
    folder.run("build --format md").succeeds();
    assert!(!folder.has("out/md/for-sale.md"));
}

#[test]
fn the_handout_lists_stock_and_buyers_and_nothing_hidden() {
    let folder = town(
        "'kingmaker'",
        "buildings = [\"Caster's Tower\", { type = 'Herbalist', hidden = true }]\n\
         items = [{ item = 'SECRET1', from = 'Herbalist' }, { item = 'SECRET2', hidden = true }, 'a lamp']",
        "stock = [{ item = 'wand of haste', class = 'medium', gp = 11250, from = \"Caster's Tower\" }, \
         { item = 'SECRET3', hidden = true }]\nbuy = [{ item = 'a lamp', by = 'Oda' }, { item = 'SECRET3', by = 'Bryn' }]",
    );
    folder.run("build").succeeds();
    let page = folder.read("out/md/for-sale.md");
    for text in ["Wand of haste", "11,250 gp", "Tower", "A lamp, to **Oda**"] {
        assert!(page.contains(text), "{text}\n{page}");
    }
    assert!(folder.read("out/md/chronicle/001.md").contains("Oda"));
    assert!(folder.has("out/pdf/for-sale.pdf") && folder.has("out/html/for-sale.html"));
    for (name, bytes) in folder.files("out") {
        let text = String::from_utf8_lossy(&bytes);
        assert!(!text.contains("SECRET") && !text.contains("Bryn"), "{name}");
    }
    folder.run("build --gm --format md").succeeds();
    assert_eq!(folder.read("out-gm/md/for-sale.md").matches("SECRET").count(), 3);
}

#[test]
fn a_shop_pulled_down_in_secret_keeps_its_stock_until_that_is_revealed() {
    let shop = "buildings = ['Shrine', 'Herbalist']\nitems = [{ item = 'Lamp', from = 'Shrine' }, { item = 'Tea', from = 'Herbalist' }]";
    let handout = |later: &str| {
        let folder = town("'kingmaker'", shop, &format!("demolish = {{ type = 'Shrine', hidden = true }}\n{later}"));
        folder.run("build --format md").succeeds();
        assert!(!folder.read("out/md/chronicle/001.md").contains("Lamp"));
        folder.read("out/md/for-sale.md")
    };
    assert!(handout("").contains("Lamp"));
    assert!(!handout(&format!("{QUIET}events = []\nreveal = 'Shrine'")).contains("Lamp"));
}

#[test]
fn attributes_change_the_purchase_limit() {
    let sheet = |house: &str| {
        let settlement = format!("attributes = 'Trading Post'\nbuildings = {{ type = 'House', count = 5 }}\n{house}");
        let folder = town("'ultimate-rulership'", &settlement, "");
        folder.run("build --format md").succeeds();
        folder.read("out/md/settlements/town.md")
    };
    assert!(sheet("").contains("+100% on the usual"));
    assert!(sheet("[house.settlements.sizes.Town]\npurchase_limit = 5500").contains("11,000 gp"));
}
