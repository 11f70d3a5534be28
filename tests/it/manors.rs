//! Villages, and manors whose books the kingdom keeps.

use crate::driver::{Folder, council};

/// A full council at +0 and edicts of "none": Economy +2, Loyalty +2 and Stability −1 before anything else.
pub const REALM: &str = concat!(
    r#"rules = ["kingmaker", "villages-and-manors"]
kingdom = { name = "Greenmarch", alignment = "LG", treasury = 1000 }
"#,
    council!(),
    "\n"
);

/// Economy +10, Loyalty +10, Stability +11 and 74 BP; true if it needs a house beside it.
pub const THRIVING: [(&str, bool); 15] = [
    ("Well", false),
    ("Smith", false),
    ("Brewery", false),
    ("Library", false),
    ("Tannery", false),
    ("Jail", false),
    ("Parish Church", false),
    ("Dump", false),
    ("Tradesman", true),
    ("Stable", true),
    ("Inn", true),
    ("Shop", true),
    ("Tavern", true),
    ("Logging Camp", false),
    ("Outlying Fields", false),
];

pub const QUIET: &str = "[[turn]]\nstability_roll = 'skip'\nconsumption = 'skip'\nincome_roll = 'skip'\n";

pub fn thriving_village(name: &str) -> String {
    let buildings = THRIVING.map(|(building, _)| format!("'{building}'")).join(", ");
    format!("[[manor.village]]\nname = '{name}'\nbuildings = [{{ type = 'House', count = 13 }}, {buildings}]\n")
}

/// A claimed hex `wood`, and the manor of Oakhold in it, whose keys `rest` goes on with.
pub fn oakhold(hex: &str, rest: &str) -> Folder {
    let hexes = format!("hexes = {{ wood = {{ claimed = true, {hex} }} }}");
    Folder::campaign(&format!("{REALM}{hexes}\n[[manor]]\nname = 'Oakhold'\nhex = 'wood'\n{rest}"))
}

fn oakley(rest: &str) -> Folder {
    oakhold("terrain = 'forest'", &format!("[[manor.village]]\nname = 'Oakley'\n{rest}"))
}

fn castle(rest: &str) -> Folder {
    let villages = ["Oakley", "Ashby", "Elmstead"].map(thriving_village).concat();
    oakhold("terrain = 'forest'", &format!("seat = 'castle'\nleaders = {{ noble = 3 }}\n{villages}{rest}"))
}

#[test]
fn a_manor_climbs_by_legal_turns_from_bare_forest_to_a_fully_supported_castle() {
    let mut text = format!("{REALM}hexes = {{ wood = {{ terrain = 'forest', claimed = true }} }}\n");
    let mut month = |keys: String| text += &format!("{QUIET}{keys}\n");
    for (village, seat) in [("Oakley", Some("Manor House")), ("Ashby", Some("Castle")), ("Elmstead", None)] {
        month(format!("settle = {{ name = '{village}', manor = 'Oakhold', hex = 'wood' }}"));
        month(String::new());
        for (position, (building, _)) in THRIVING.into_iter().enumerate() {
            let house = if position < 13 { format!("{{ type = 'House', in = '{village}' }}, ") } else { String::new() };
            month(format!("build = [{house}{{ type = '{building}', in = '{village}' }}]"));
        }
        if let Some(seat) = seat {
            month(format!("build = {{ type = '{seat}', in = 'Oakhold' }}"));
            month(String::new());
        }
    }
    let folder = Folder::campaign(&text);
    assert!(folder.diagnostics().is_empty(), "{}", folder.run("check").stderr);
    let dc = |turn: u32| folder.run(&format!("show --json --turn {turn}")).json()["manors"][0]["control_dc"].clone();
    // A seat counts from its second month.
    assert_eq!([1, 18, 19, 20, 37, 38, 39, 55].map(dc), [15, 15, 20, 25, 25, 35, 40, 45]);

    // Each village costs 4 + 13 + 74 BP and the two seats 54. The castle lets the third village thrive two
    // buildings early, so the last two months each bring a tribute of 2 BP.
    let shown = folder.show();
    let figures = ["treasury", "economy", "loyalty", "stability", "consumption"].map(|figure| shown[figure].clone());
    assert_eq!(figures, [1000 - 3 * 91 - 54 + 2 * 2, 2 + 2, 2 + 2, -1 + 2, 1 + 2]);
    let manor = &shown["manors"][0];
    assert_eq!((&manor["fully_supported"], &manor["defense"]), (&true.into(), &(8 + 3).into()));
    assert_eq!(manor["population"], 50 + 3 * (13 * 5 + 3 * 2 + 2 * 10));
}

#[test]
fn a_seat_leaders_and_the_hex_add_to_every_village_and_only_the_seat_to_the_kingdom() {
    let rest = "seat = 'manor house'
        leaders = { ruler = { name = 'Edric', str = 18, dex = 12, boosts = 'loyalty' } }
        [[manor.village]]
        name = 'Oakley'
        leader = { name = 'Wat', con = 14, int = 18, boosts = 'stability' }
        buildings = ['House', 'House', 'Smith', \"Caster's Tower\"]
        [[manor.village]]
        name = 'Ashby'
        [[modifier]]
        in = 'Ashby'
        economy = 7
#= manors.0.villages.0.economy 4
#= manors.0.villages.0.loyalty 6
#= manors.0.villages.0.stability 4
#= manors.0.villages.0.items {\"minor\":5,\"medium\":0,\"major\":0}
#= manors.0.villages.1.economy 9
#= manors.0.villages.1.loyalty 5
#= manors.0.control_dc 25
#= economy 4
#= loyalty 3
#= stability 0
#= consumption 1
#= population 287
#= settlements []";
    let folder = oakhold("terrain = 'hills', has = 'resource'", rest);
    folder.check_marks().run("explain loyalty --in Oakley").prints("Edric, Ruler").prints("Manor House of Oakhold");
}

#[test]
fn a_village_refuses_what_the_rules_ban() {
    oakley(
        "buildings = [{ type = 'House', count = 12 },
        'Tenement', # error: building-limit
        'Arena', # error: building-limit
        'Manor House', # error: building-limit
        'Stable', 'Mill', 'Temple', 'Village Center',
        'Theater', # error: building-limit
        'Mineshaft', # error: wrong-terrain
        'Logging Camp']
        [[manor.village]]
        name = 'Ashby' # error: needs-building
        [[settlement]]
        name = 'Stagfall'
        buildings = 'Well' # error: building-limit",
    )
    .check_marks();
    oakley("buildings = ['House', 'Well',\n'Smith'] # error: needs-building").check_marks();
    oakley("buildings = ['House', 'House',\n'Mill'] # error: needs-neighbour").check_marks();
}

#[test]
fn workers_use_up_houses_that_no_neighbour_needs() {
    // The Inn and the Shop share the house at B1, which leaves two.
    let village = "buildings = [{ type = 'House', at = ['B1', 'D1', 'F6'] }, { type = 'Inn', at = 'A1' },
        { type = 'Shop', at = 'C1' }, 'Logging Camp',";
    oakley(&format!("{village}]")).check_marks();
    oakley(&format!("{village}\n'Outlying Fields'] # error: needs-building")).check_marks();
    oakley(&format!("{village}\n{{ type = 'Tavern', at = 'F5' }}] # error: needs-neighbour")).check_marks();
    let barn = "{ type = 'Barn', at = 'B2' }, { type = 'Outlying Fields', count = 2 },";
    oakley(&format!("{village}{barn}]")).check_marks();
    oakley(&format!("{village}{barn}\n'Outlying Fields'] # error: needs-building")).check_marks();
}

#[test]
fn a_village_pays_half_or_a_quarter_rounded_up() {
    let price = |terrain: &str, building: &str| {
        let rest = format!(
            "seat = 'manor house'\n[[manor.village]]\nname = 'Oakley'
            buildings = [{{ type = 'House', count = 12 }}, 'Village Center', 'Stable']
            {QUIET}build = {{ type = '{building}', in = 'Oakley' }}"
        );
        let folder = oakhold(&format!("terrain = '{terrain}'"), &rest);
        folder.run("check").succeeds();
        1000 - folder.show()["treasury"].as_i64().unwrap()
    };
    let buildings =
        ["House", "Jail", "Smith", "Tavern", "Parish Church", "Mill", "Mansion", "Faire", "Outlying Fields"];
    assert_eq!(buildings.map(|building| price("hills", building)), [1, 7, 2, 3, 3, 5, 3, 4, 10]);
    assert_eq!(price("swamp", "Outlying Fields"), 20);
}

#[test]
fn a_cathedral_halves_a_parish_church() {
    let month = format!("buildings = 'House'\n[[settlement]]\nname = 'Stagfall'\nbuildings = 'Cathedral'\n{QUIET}");
    oakley(&format!("{month}build = {{ type = 'Parish Church', in = 'Oakley' }}\n#= treasury 997")).check_marks();
}

#[test]
fn a_village_without_water_is_restless() {
    for (village, unrest) in [("", 2), ("water = 'east'", 0), ("buildings = ['House', 'Well']", 0)] {
        oakley(&format!("{village}\n{QUIET}{QUIET}#= unrest {unrest}")).check_marks();
    }
}

#[test]
fn a_faire_calms_and_takes_the_place_of_building() {
    let month = format!("{QUIET}{QUIET}{QUIET}build = ['Faire'");
    oakley(&format!("{month}]\n#= unrest 1\n#= treasury 996")).check_marks();
    oakley(&format!("{month},\n'House'] # error: blocked")).check_marks();
}

#[test]
fn each_rung_needs_the_one_below_unless_a_ruin_stands() {
    let month = |has: &str, keys: &str| {
        oakhold(&format!("terrain = 'forest', has = [{has}]"), &format!("village = 'Oakley'\n{QUIET}{keys}"))
    };
    let early = month("", "build = 'Manor House' # error: not-thriving");
    early.check_marks().run("check").complains("Oakley lacks 10 Economy, 10 Loyalty and 10 Stability");
    month("", "build = { type = 'Castle', in = 'Oakhold' } # error: needs-building").check_marks();
    month("", "settle = { name = 'Ashby', manor = 'Oakhold' } # error: needs-building").check_marks();
    let restore = "build = { type = 'Castle', in = 'Oakhold', ruin = true }";
    month("'ruins'", &format!("{restore}\n{QUIET}#= treasury 973\n#= manors.0.seat \"castle\"")).check_marks();
    let third = "settle = { name = 'Elmstead', manor = 'Oakhold' } # error: not-thriving";
    let second = format!("{QUIET}settle = {{ name = 'Ashby', manor = 'Oakhold' }}\n{QUIET}{third}");
    month("'building'", &format!("{restore}\n{second}\n#= treasury 992")).check_marks();
}

#[test]
fn a_village_sells_on_its_own_economy_and_a_castle_on_its_villages() {
    // A village has Economy 10 + 2 + 3. The castle has three times that and its noble's 3, and Stability 3 × 13 + 3.
    let sale = |keys: &str, bp: i64, unrest: i64| {
        let marks = format!("#= treasury {}\n#= unrest {unrest}", 1002 + bp);
        castle(&format!("{QUIET}sell = {{ {keys} }}\n{marks}")).check_marks();
    };
    sale("in = 'Oakley', gp = 900, roll = 15", 1, 0);
    sale("in = 'Oakley', gp = 900, roll = 14", 0, 0);
    sale("in = 'Oakhold', class = 'medium', roll = [2, 8]", 8, 0);
    sale("in = 'Oakhold', class = 'medium', roll = [2, 7]", 8, 2);
    sale("in = 'Oakhold', gp = 6000, roll = [2, 8]", 2, 0);
    sale("in = 'Oakhold', class = 'medium', roll = 1", 0, 0);
    castle(&format!("{QUIET}sell = {{ in = 'Oakley', gp = 4500, roll = 9 }} # error: no-market")).check_marks();
    let twice = "sell = [{ in = 'Ashby', roll = 9 }, { in = 'Oakley', roll = 9 },\n{ in = 'Ashby', roll = 9 }]";
    castle(&format!("{QUIET}{twice} # error: monthly-limit")).check_marks();
    oakley(&format!("{QUIET}sell = {{ in = 'Oakhold', class = 'medium', roll = 9 }} # error: no-market")).check_marks();
}

#[test]
fn a_lost_hex_takes_its_manor_with_it() {
    castle(&format!("{QUIET}abandon = 'wood'\n#= manors.0.in_kingdom false\n#= consumption 0\n#= economy -2"))
        .check_marks();
}

#[test]
fn a_village_shares_its_hex_with_no_farm_and_needs_the_rules() {
    let farm = oakhold("terrain = 'hills', has = ['road', 'farm']", "village = 'Oakley'");
    assert_eq!(farm.errors(), ["hex-occupied"]);
    Folder::campaign("rules = 'kingmaker'\n[kingdom]\n[[manor]]\nname = 'Oakhold' # error: bad-value").check_marks();
}

#[test]
fn a_hidden_manor_counts_but_is_not_named_until_it_is_revealed() {
    let manor = "hidden = true\ntreasury = 9\nadvanced = true\nseat = 'castle'\nleaders = { ruler = 'Edric' }\nvillage = 'Oakley'";
    let folder =
        oakhold("terrain = 'forest'", &format!("{manor}\n{QUIET}[[turn.manor]]\nname = 'Oakhold'\nbuild = 'House'"));
    let named = |folder: &Folder| {
        folder.run("build --format md,html").succeeds();
        let text = folder.files("out").into_iter().map(|(name, bytes)| name + &String::from_utf8_lossy(&bytes));
        let text = text.collect::<String>();
        ["Oakhold", "Oakley", "Edric"].map(|name| text.contains(name))
    };
    assert_eq!(named(&folder), [false; 3]);
    assert_eq!(named(folder.edit("campaign.toml", "[[turn]]", "[[turn]]\nreveal = 'Oakhold'")), [true; 3]);
}

#[test]
fn options_offers_the_seat_once_a_village_thrives() {
    let folder = oakhold("terrain = 'forest'", &thriving_village("Oakley"));
    let offers = folder.run("options --json --in Oakhold").json()["build"].as_array().unwrap().clone();
    let cost = |kind: &str| offers.iter().find(|offer| offer["type"] == kind).map(|offer| offer["cost"].clone());
    assert_eq!(["Manor House", "Castle", "House"].map(cost), [Some(24.into()), None, Some(1.into())]);
}
