//! What the sheets say, and that they say it safely and always alike.

use crate::driver::Folder;

const BARONY: &str = r#"
rules = "ultimate-campaign"
[kingdom]
name = "Greenmarch"
alignment = "LG"
start = "Pharast 4711"
motto = "By root and river"
treasury = 90
unrest = 1
[leaders]
ruler = { name = "Ysolde Varn", cha = 18 }
councilor = { name = "Svetlana", wis = 14 }
general = { name = "Bryn", bonus = 1, title = "Captain" }
grand_diplomat = { name = "Lem", cha = 16 }
high_priest = { name = "Jhod", wis = 18 }
marshal = { name = "Akiros", wis = 13 }
spymaster = { name = "Wren", dex = 16 }
treasurer = { name = "Oleg", int = 15 }
[map]
stagger = "even-columns"
[hexes]
C3 = { terrain = "plains", claimed = true, has = "road" }
C4 = { terrain = "hills", claimed = true, has = "road" }
C5 = { terrain = "plains", claimed = true, has = "landmark" }
D4 = { terrain = "forest", claimed = true }
[[settlement]]
name = "Stagfall"
hex = "C4"
water = "south"
buildings = [
  { type = "Castle", at = "C3-D4" },
  { type = "House", at = ["B1", "A2"] },
  { type = "Inn", at = "B2", name = "The Drowned Stag" },
  { type = "Mill", at = "A6", damaged = true },
  { type = "City Wall", at = "north" },
  "Smithy",
]
[[settlement]]
name = "Fordham"
hex = "C3"
[[settlement]]
name = "Oakley"
hex = "D4"
[[modifier]]
why = "The charter"
economy = 2
next_months = 3
"#;

const TWO_MONTHS: &str = r#"
[[turn]]
stability_roll = 20
build = [{ type = "Shrine", in = "Stagfall", at = "F1" }]
income_roll = 20
[[turn]]
stability_roll = 20
leaders = { general = { name = "Oda", str = 16 } }
demolish = [{ in = "Stagfall", at = "F1" }]
income_roll = 20
"#;

fn built(campaign: &str, flags: &str) -> Folder {
    let folder = Folder::campaign(campaign);
    folder.run(&format!("build {flags}")).succeeds();
    folder
}

/// The cells after `label` in the row of a Markdown table that begins with it.
#[track_caller]
fn row(page: &str, label: &str) -> Vec<String> {
    let mut rows = page.lines().map(|line| line.split('|').map(|cell| cell.trim().to_owned()).collect::<Vec<_>>());
    let found = rows.find(|cells| cells.get(1).is_some_and(|first| first == label));
    let cells = found.unwrap_or_else(|| panic!("no row {label} in:\n{page}"));
    cells[2..cells.len() - 1].to_vec()
}

fn pdf(folder: &Folder, path: &str) -> lopdf::Document {
    lopdf::Document::load(folder.path(&format!("{path}.pdf"))).unwrap()
}

#[test]
fn the_kingdom_sheet_breaks_each_stat_down_and_gives_the_die() {
    let sheet = built(BARONY, "--format md").read("out/md/kingdom.md");
    // Ruler 4, Marshal 1, Spymaster 3, Treasurer 2; Councilor 2; General 1, Grand Diplomat 3, High Priest 4.
    assert_eq!(row(&sheet, "Leaders"), ["+10", "+2", "+8"]);
    // No Magister; no Warden.
    assert_eq!(row(&sheet, "Vacancies"), ["−4", "−2", "−2"]);
    // Castle 2, 2, 2; Inn 1, 1, 0; Smithy 1, 0, 1; the Mill is damaged.
    assert_eq!(row(&sheet, "Buildings"), ["+4", "+3", "+3"]);
    // Economy: 2 + 10 − 4 + 4 + 1 (no taxes: 0) + 2 − 1 = 13. The DC is 20, with 4 hexes and 3 districts.
    assert_eq!(row(&sheet, "**Total**")[0], "**+13**");
    assert_eq!(row(&sheet, "Against DC 27")[0], "passes on 14 or more (35%)");
    assert_eq!(row(&sheet, "Warden"), ["*vacant*", "Loyalty −2, Stability −2"]);
    assert!(sheet.contains("**The charter**: Economy +2 *(for 3 more months)*"), "{sheet}");
}

#[test]
fn markdown_has_the_grid_as_a_table() {
    let sheet = built(BARONY, "--format md").read("out/md/settlements/stagfall.md");
    assert_eq!(row(&sheet, "**2**"), ["House", "The Drowned Stag", "", "", "", ""]);
    assert_eq!(row(&sheet, "**4**"), ["", "", "Castle", "Castle", "", ""]);
    assert_eq!(row(&sheet, "**6**")[0], "Mill (damaged)");
    assert_eq!(sheet.split("Lot by lot").next().unwrap().matches("Smithy (not placed)").count(), 1);
    assert_eq!(row(&sheet, "House ×2")[0], "B1, A2");
    assert!(sheet.contains("**North:** land, City Wall. **East:** land. **South:** water."), "{sheet}");
}

#[test]
fn histories_tell_who_served_and_what_was_built() {
    let folder = built(&[BARONY, TWO_MONTHS].concat(), "--format md");
    let line = |page: &str, word: &str| {
        let text = folder.read(&format!("out/md/{page}.md"));
        text.lines().rfind(|line| line.contains(word)).unwrap_or_else(|| panic!("no {word} in:\n{text}")).to_owned()
    };
    assert!(line("settlements/stagfall", "Built: Shrine").contains("Pharast 4711"));
    assert!(line("settlements/stagfall", "Demolished: Shrine").contains("Gozran 4711"));
    let (bryn, oda) = (line("council", "Bryn"), line("council", "Oda"));
    assert!(bryn.contains("the start to") && bryn.contains("Gozran 4711") && bryn.contains("1 month"), "{bryn}");
    assert!(oda.contains("Gozran 4711") && oda.contains("to this day, 1 month"), "{oda}");
    assert!(line("council", "Oleg").contains("the start to this day, 2 months"));
}

#[test]
fn an_ordinary_kingdoms_sheets_are_one_page_on_either_paper() {
    for paper in ["a4", "letter"] {
        let folder = built(&[BARONY, TWO_MONTHS].concat(), &format!("--format pdf --paper {paper}"));
        for name in ["kingdom", "settlements/fordham", "map", "charts", "blank/kingdom", "blank/district"] {
            assert_eq!(pdf(&folder, &format!("out/pdf/{name}")).get_pages().len(), 1, "{name} on {paper}");
        }
    }
}

#[test]
fn two_builds_give_the_same_bytes() {
    let campaign = [BARONY, TWO_MONTHS].concat();
    let (first, second) = (built(&campaign, "").files("out"), built(&campaign, "").files("out"));
    assert!(first.contains_key("pdf/turn-sheet.pdf") && first.len() == second.len());
    for (name, bytes) in &first {
        assert!(second.get(name) == Some(bytes), "{name} differs");
    }
}

#[test]
fn the_map_follows_the_stagger() {
    // Where a label's text element puts it.
    let place = |svg: &str, label: &str| {
        let element = svg.split("<text").find(|element| element.contains(&format!(">{label}<"))).unwrap();
        ["x", "y"].map(|axis| {
            element.split(&format!(" {axis}=\"")).nth(1).unwrap().split('"').next().unwrap().parse::<f32>().unwrap()
        })
    };
    // How B1 and A2 lie from A1: the sign of B1's drop, and of A2's shift to the right.
    for (stagger, wanted) in
        [("even-columns", [1, 0]), ("odd-columns", [-1, 0]), ("even-rows", [0, 1]), ("odd-rows", [0, -1])]
    {
        let campaign = format!(
            "rules = 'kingmaker'\n[kingdom]\n[map]\nstagger = '{stagger}'\n[hexes]\nA1 = 'hills'\nB1 = 'hills'\nA2 = 'hills'"
        );
        let svg = built(&campaign, "--format md").read("out/md/pictures/map.svg");
        let [a1, b1, a2] = ["A1", "B1", "A2"].map(|label| place(&svg, label));
        assert!(b1[0] > a1[0] && a2[1] > a1[1], "{stagger}");
        assert_eq!([b1[1] - a1[1], a2[0] - a1[0]].map(|gap| (gap.round() as i32).signum()), wanted, "{stagger}");
    }
}

#[test]
fn a_name_is_text_in_every_format() {
    const NAME: &str = "*A|B* <x> {{y}} ../z";
    let names =
        ["Greenmarch", "By root and river", "Ysolde Varn", "Captain", "Stagfall", "The Drowned Stag", "The charter"];
    let campaign = names.iter().fold([BARONY, TWO_MONTHS].concat(), |text, name| text.replace(name, NAME));
    let campaign = campaign
        .replace("\"Oda\"", &format!("'{NAME}!'"))
        .replace("has = \"landmark\"", &format!("name = '{NAME}'"))
        + &format!(
            "title = '{NAME}'\n[[turn]]\nstability_roll = 20\nincome_roll = 20\nadjust = {{ why = '{NAME}', treasury = 1, hidden = true }}"
        );
    let folder = built(&campaign, "--gm");
    let files = folder.files("out-gm");
    assert!(files.contains_key("pdf/settlements/a-b-x-y-z.pdf"), "{:?}", files.keys());
    assert_eq!(folder.files("").len(), files.len() + 1, "something was written outside the output folder");

    let mut found = 0;
    for (name, bytes) in &files {
        let text = String::from_utf8_lossy(bytes);
        let (markup, escaped) = match name.rsplit('.').next() {
            Some("md") => (as_read(&text), "*A|B* <x> {{y}} ../z"),
            Some("html" | "svg" | "xml") => (text.into_owned(), "*A|B* &lt;x&gt; {{y}} ../z"),
            _ => continue,
        };
        assert!(name.ends_with(".md") || !markup.contains("<x>"), "{name} has a tag");
        // A drawing may wrap or shorten a name.
        if !name.ends_with(".svg") && !markup.contains("<svg") {
            assert_eq!(markup.matches("A|B").count(), markup.matches(escaped).count(), "{name} has a damaged name");
        }
        found += markup.matches(escaped).count();
    }
    assert!(found > 50, "the name was found only {found} times");
    let sheet = pdf(&folder, "out-gm/pdf/kingdom").extract_text(&[1]).unwrap().replace(char::is_whitespace, "");
    assert!(sheet.matches(&NAME.replace(' ', "")).count() >= 4, "{sheet}");
}

/// The text that a Markdown reader shows. Markup that came out of a name would leave the name incomplete.
fn as_read(markdown: &str) -> String {
    use pulldown_cmark::{Event, Options, Parser};
    let piece = |event| if let Event::Text(text) = event { text.into_string() } else { "\n".to_owned() };
    Parser::new_ext(markdown, Options::ENABLE_TABLES).map(piece).collect()
}

#[test]
fn the_turn_sheet_gives_the_modifiers_that_next_month_asks_for() {
    let campaign = format!("{BARONY}[[event]]\ntype = 'Feud'\nin = 'Stagfall'");
    let sheet = pdf(&built(&campaign, "--format pdf"), "out/pdf/turn-sheet").extract_text(&[1]).unwrap();
    let sheet = sheet.replace(char::is_whitespace, "");
    // Stability: 8 from leaders, −2 for no Warden, 3 from buildings, −1 for no promotion, −1 Unrest.
    // Consumption: 4 hexes and 3 districts. One building a month up to size 10.
    for wanted in [
        "Stability1d20+7=againstDC27",
        "Economy1d20+13=againstDC27",
        "Pay7BP",
        "Buildings:upto1",
        "FeudinStagfall:Loyalty",
    ] {
        assert!(sheet.contains(wanted), "no {wanted} in {sheet}");
    }
}
