//! The map: the GM's own picture under it, courses, foreign realms, the poster, and what the site adds to pictures.

use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{ImageFormat, Rgb, RgbImage};
use regex_lite::Regex;

use crate::driver::Folder;

const LAND: &str = r#"rules = "ultimate-campaign"
allow = ["monthly-limit", "role-vacant", "must-lose-hex"]
[kingdom]
name = "Greenmarch"
alignment = "NG"
start = "Pharast 4711"
treasury = 200
[hexes]
A1 = { terrain = "plains", claimed = true, has = "river" }
A2 = { terrain = "plains", has = "river" }
B1 = { terrain = "hills" }
B2 = { terrain = "forest", has = "river" }
C1 = { terrain = "hills", hidden = true }
[[settlement]]
name = "Stagfall"
hex = "A1"
"#;

fn land(rest: &str) -> Folder {
    Folder::campaign(&format!("{LAND}{rest}\n"))
}

/// Hexes of radius 40, with A1's centre at (60, 60): C1's is then at (180, 60), and B2's at (120, 164).
/// All is green but the middle of the hidden C1 and the land east of it, which are red.
fn with_picture(more: &str) -> Folder {
    let folder = land(&format!("[map]\nimage = 'land.png'\ncentres = {{ A1 = [60, 60], B2 = [120, 164] }}\n{more}"));
    let picture = RgbImage::from_fn(320, 240, |x, _| Rgb(if x > 162 { [255, 0, 0] } else { [0, 160, 0] }));
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, ImageFormat::Png).unwrap();
    folder.write("land.png", file.into_inner());
    folder
}

/// How many pixels of the image inside a drawing are green, and how many red.
fn colours(svg: &str) -> (usize, usize) {
    let data = &Regex::new("base64,([^\"]*)").unwrap().captures(svg).unwrap()[1];
    let pixels = image::load_from_memory(&BASE64_STANDARD.decode(data).unwrap()).unwrap().into_rgb8();
    let count = |of: usize, over: usize| pixels.pixels().filter(|it| it[of].saturating_sub(it[over]) > 80).count();
    (count(1, 0), count(0, 1))
}

#[test]
fn the_players_get_only_the_pixels_of_hexes_that_they_know() {
    let folder = with_picture("");
    folder.run("build").succeeds();
    let (green, red) = colours(&folder.read("out/md/pictures/map.svg"));
    // Four hexes of 1.5 × √3 × 40² pixels each.
    assert!(green.abs_diff(4 * 4157) < 500 && red == 0, "{green} {red}");
    assert!(!folder.files("out").keys().any(|name| name.contains("land") || name.contains("proof")));

    folder.run("build --gm --format md --out gm").succeeds();
    assert!(colours(&folder.read("gm/md/pictures/map-proof.svg")).1.abs_diff(157 * 240) < 500);
    let shown = with_picture("show_all = true");
    shown.run("build --format md").succeeds();
    assert!(colours(&shown.read("out/md/pictures/map.svg")).1.abs_diff(157 * 240) < 500);
}

#[test]
fn a_cutting_that_was_kept_serves_only_the_same_hexes_of_the_same_picture() {
    let folder = with_picture("show_all = true");
    let red = |arguments: &str, out: &str| {
        folder.run(arguments).succeeds();
        colours(&folder.read(&format!("{out}/md/pictures/map.svg"))).1
    };
    assert!(red("build --gm --format md", "out-gm") > 0 && red("build --format md", "out") > 0);
    folder.edit("campaign.toml", "show_all = true", "");
    assert_eq!(red("build --format md", "out"), 0);
    RgbImage::from_pixel(320, 240, Rgb([255, 0, 0])).save(folder.path("land.png")).unwrap();
    assert!(red("build --format md", "out").abs_diff(4 * 4157) < 500);
}

#[test]
fn a_picture_that_cannot_be_placed_says_why() {
    for (centres, cause) in [
        ("{ A1 = [60, 60] }", "exactly two hexes"),
        ("{ A1 = [60, 60], B2 = [120] }", "exactly two hexes"),
        ("{ A1 = [60, 60], B2 = [120, 900] }", "320 by 240 pixels"),
        ("{ A1 = [120, 164], B2 = [60, 60] }", "no grid of hexes"),
        ("{ A1 = [60, 60], B2 = [164, 120] }", "no grid of hexes"),
        ("{ A1 = [60, 60], Wood = [120, 164] }", "cannot tell where"),
    ] {
        let folder = with_picture("");
        folder.edit("campaign.toml", "{ A1 = [60, 60], B2 = [120, 164] }", centres);
        folder.run("check").exits(1).complains(cause);
    }
}

#[test]
fn a_course_is_named_and_checked() {
    let course = |hexes: &str| land(&format!("[[map.course]]\ntype = 'river'\nname = 'The Shrike'\nhexes = {hexes}"));
    let folder = course("['A0', 'A1', 'A2', 'B2']");
    folder.run("build --format md").succeeds();
    assert!(folder.read("out/md/pictures/map.svg").contains("Shrike<"));
    assert!(folder.read("out/md/map.md").contains("Shrike)."));
    course("['A1', 'B2']").run("check").exits(1).complains("B2 does not touch A1");
    course("['A1', 'B1', 'B2']").run("check").succeeds().complains("B1 has no river");
}

#[test]
fn a_realm_holds_its_hexes_until_they_are_claimed_or_taken_and_a_hidden_one_holds_none() {
    let folder = land(
        "[map]\n[[realm]]\nname = 'Veiled Court'\nhexes = 'B2'\nhidden = true\n\
         [[realm]]\nname = 'Skerrow'\nhexes = ['A2', 'B1', 'C1']\n[[realm]]\nname = 'Ost'\n\
         [[turn]]\nclaim = 'A2'\nrealms = { name = 'Ost', hexes = 'B1' }",
    );
    let rows = |arguments: &str, out: &str| {
        folder.run(&format!("build --format md --out {out} {arguments}")).succeeds();
        let page = folder.read(&format!("{out}/md/map.md"));
        let held = Regex::new(r"\*\*(\w+)\*\*.*Held by (\w+)").unwrap();
        held.captures_iter(&page).map(|it| format!("{} {}", &it[1], &it[2])).collect::<Vec<_>>()
    };
    assert_eq!(rows("--turn 0", "before"), ["A2 Skerrow", "B1 Skerrow"]);
    assert_eq!(rows("", "after"), ["B1 Ost"]);
    assert_eq!(rows("--gm", "gm"), ["B1 Ost", "B2 Veiled", "C1 Skerrow"]);
    let map = folder.read("after/md/pictures/map.svg");
    assert!(map.contains(">OST<") && !map.to_lowercase().contains("veiled"));
}

#[test]
fn only_a_crowded_map_has_a_poster() {
    let hexes = (10..30).flat_map(|column| (10..30).map(move |row| format!("{column}{row} = 'forest'\n")));
    let head = "rules = 'kingmaker'\nkingdom = { name = 'Wide', alignment = 'N' }\n[map]\n[hexes]\n";
    let (wide, small) = (Folder::campaign(&format!("{head}{}", hexes.collect::<String>())), land("[map]"));
    for folder in [&wide, &small] {
        folder.run("build --format pdf").succeeds();
    }
    assert_eq!(lopdf::Document::load(wide.path("out/pdf/map-poster.pdf")).unwrap().get_pages().len(), 4);
    assert!(!small.has("out/pdf/map-poster.pdf"));
}

const MONTHS: &str = r#"[map]
[[turn]]
stability_roll = "pass"
build = [{ type = "House", at = "B5" }, { type = "Shrine", at = "C1", name = "Black Altar", hidden = true }]
income_roll = "fail"
events = []
[[turn]]
stability_roll = "pass"
claim = "A2"
income_roll = "fail"
events = []
[[turn]]
reveal = ["Black Altar", "C1"]
"#;

/// The steps of a picture's growth, and from which of them a label shows.
fn growth(folder: &Folder, id: &str, label: &str) -> (Vec<String>, usize) {
    let script = folder.read(&format!("out/html/growth/{id}.js"));
    let growth: serde_json::Value =
        serde_json::from_str(script.split_once(" = ").unwrap().1.trim_end_matches(";\n")).unwrap();
    let steps = growth["steps"].as_array().unwrap().iter().map(|step| step["name"].as_str().unwrap().to_owned());
    let pieces = growth["svg"].as_str().unwrap().split("<g data-from=\"").filter(|piece| piece.contains(label));
    (steps.collect(), pieces.filter_map(|piece| piece.split('"').next()?.parse().ok()).min().unwrap())
}

#[test]
fn a_slider_shows_a_thing_from_the_month_in_which_the_players_knew_of_it() {
    let folder = land(MONTHS);
    folder.run("build --format html").succeeds();
    let (steps, from) = growth(&folder, "plan-stagfall_1", "Altar<");
    assert_eq!((steps, from), (["At the start", "Pharast 4711", "Desnus 4711"].map(String::from).into(), 2));
    assert_eq!(growth(&folder, "plan-stagfall_1", ">House<").1, 1);
    let (steps, from) = growth(&folder, "map", ">C1<");
    assert_eq!((steps, from), (["At the start", "Gozran 4711", "Desnus 4711"].map(String::from).into(), 2));
}

#[test]
fn each_lot_and_hex_has_its_history_with_links_to_the_months() {
    let folder = land(MONTHS);
    folder.run("build --format html").succeeds();
    let row = |page: &str, id: &str| {
        let page = folder.read(&format!("out/html/{page}.html"));
        assert!(page.contains(&format!("<a href=\"#{id}\"")), "the picture has no link to {id}");
        page.split_once(&format!("<tr id=\"{id}\">")).unwrap().1.split("</tr>").next().unwrap().to_owned()
    };
    assert!(
        row("settlements/stagfall", "lot-1-b5")
            .contains("House built in <a href=\"../chronicle/001.html\">Pharast 4711")
    );
    assert!(row("map", "hex-a2").contains("Claimed in <a href=\"chronicle/002.html\">Gozran 4711"));
    assert!(row("map", "hex-c1").contains("Discovered in"));
}

#[test]
fn a_months_map_shows_only_what_lies_beside_its_changes() {
    let folder = land(MONTHS);
    folder.edit("campaign.toml", "[hexes]\n", "[hexes]\nA3 = 'hills'\nA4 = 'hills'\n");
    folder.run("build --format md").succeeds();
    let map = folder.read("out/md/pictures/claims-002.svg");
    let shown = ["A1", "A2", "A3", "A4", "B1", "B2"].map(|label| map.contains(&format!(">{label}<")));
    assert_eq!(shown, [true, true, true, false, true, true]);
}

#[test]
fn the_sites_rules_keep_the_gms_own_events_from_the_players() {
    let folder = land("[house]\nbuildings.Well = { cost = 2 }\nevents.\"Lich Rising\" = { checks = 'stability' }");
    for (edition, is_told) in [("", false), ("--gm", true)] {
        folder.run(&format!("build --format html --out site{edition} {edition}")).succeeds();
        let rules = folder.read(&format!("site{edition}/html/rules.html"));
        assert!(rules.contains("Well †") && rules.contains("Cathedral"));
        assert_eq!(rules.contains("Lich"), is_told);
    }
}
