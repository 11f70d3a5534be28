//! `import`: the spreadsheets that GMs keep, as TOML that a person would have written.

use std::io::{Cursor, Write};

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;

use crate::driver::{Folder, repository, small_campaign};

const EMPTY: &str = "rules = \"kingmaker\"\n\n[kingdom]\nname = \"Greenmarch\"\nalignment = \"NG\"\n";

fn sample(name: &str) -> String {
    std::fs::read_to_string(repository(&format!("tests/import/{name}.csv"))).unwrap().replace("\r\n", "\n")
}

/// Imports a file, and holds the command to what it promises of any: the campaign passes `check`, has lost nothing,
/// and gains nothing from the same file again.
#[track_caller]
fn bring(folder: &Folder, bytes: impl AsRef<[u8]>) -> Value {
    let before = folder.write("export.csv", bytes).files("");
    let planned = folder.run("import export.csv --dry-run --json").succeeds().json();
    assert_eq!(folder.files(""), before);
    let imported = folder.run("import export.csv --json").succeeds().json();
    assert_eq!(planned["toml"], imported["toml"]);
    folder.run("check").succeeds();
    let after = folder.files("");
    for (name, old) in before {
        let mut new = after[&name].iter();
        assert!(old.iter().all(|byte| new.any(|other| other == byte)), "{name} lost something");
    }
    assert_eq!(folder.run("import export.csv --json").json()["toml"], "", "{}", folder.read("campaign.toml"));
    assert_eq!(folder.files(""), after);
    imported
}

#[track_caller]
fn fresh(bytes: impl AsRef<[u8]>) -> Value {
    bring(&Folder::campaign(EMPTY), bytes)
}

fn toml(imported: &Value) -> &str {
    imported["toml"].as_str().unwrap()
}

/// Each note as "kind cells: message".
fn notes(imported: &Value) -> Vec<String> {
    let word = |note: &Value, key: &str| note[key].as_str().unwrap().to_owned();
    let note = |note| format!("{} {}: {}", word(note, "kind"), word(note, "cells"), word(note, "message"));
    imported["notes"].as_array().unwrap().iter().map(note).collect()
}

/// These notes and no others, each by how it starts.
#[track_caller]
fn assert_notes(imported: &Value, starts: &[&str]) {
    let notes = notes(imported);
    let is_same =
        notes.len() == starts.len() && starts.iter().all(|start| notes.iter().any(|note| note.starts_with(start)));
    assert!(is_same, "{notes:#?}\n{}", toml(imported));
}

#[track_caller]
fn assert_has(imported: &Value, text: &str) {
    assert!(toml(imported).contains(text), "no {text} in\n{}\n{:#?}", toml(imported), notes(imported));
}

const HEXES: &str = r#"[hexes]
C4 = { terrain = "hills", claimed = true, has = ["road", "river"], name = "Stag's Rise" }
C5 = { terrain = "grassland", claimed = true, has = ["farm", "road"] }
D4 = { terrain = "grassland", claimed = true, has = ["farm", "road"], name = "Côte d'Or" }
D5 = { terrain = "forest", claimed = true, has = ["road"] }
E5 = { terrain = "forest", has = ["ruins"] }
E6 = "swamp"

[[settlement]]
name = "Stagfall"
hex = "C4"

[[settlement]]
name = "Tatzlford"
hex = "D5""#;

#[test]
fn hexes_come_in_as_a_person_would_write_them() {
    let folder = Folder::campaign(EMPTY);
    folder.write("land.csv", sample("hexes"));
    assert_eq!(folder.run("import land.csv --dry-run").succeeds().complains("Would add").stdout, format!("{HEXES}\n"));
    assert_notes(&bring(&folder, sample("hexes")), &[]);
    assert_eq!(folder.read("campaign.toml"), format!("{EMPTY}\n{HEXES}\n"));
    assert_eq!(folder.show()["size"], 4);
    folder.run("import land.csv .").prints("There is nothing to add.").prints("already had 6");
}

#[test]
fn however_the_file_was_saved_it_reads_the_same() {
    let text = sample("hexes");
    let with = |separator: &str| text.replace(", ", "\0").replace(',', separator).replace('\0', ", ");
    let utf16 =
        format!("\u{feff}{}", with("\t").replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}sep=;\r\n{}", with(";").replace('"', "").replace('\n', "\r\n")),
        format!("Our land, as of Rova\n,,,\n\n{}", text.replace("\nD4", "\n,,,,,\n\nD4")),
        with(", ").replace('\n', "\r"),
        text.replace("Hex,Terrain,Claimed,Improvements", "HEX ID,Terrain type,Owned?,Features")
            .replace('ô', "o\u{302}"),
        text + "Total,,4,,,\n",
    ];
    let ansi = sample("hexes").chars().map(|letter| letter as u8).collect();
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16, ansi]) {
        assert_eq!(toml(&fresh(bytes)), HEXES);
    }
}

#[test]
fn four_files_make_a_kingdom() {
    let folder = Folder::campaign(EMPTY);
    bring(&folder, sample("hexes"));
    let council = bring(&folder, sample("council"));
    assert_notes(&council, &[]);
    assert_has(
        &council,
        r#"ruler = { name = "Ysolde", str = 10, dex = 12, con = 11, int = 13, wis = 9, cha = 18, boosts = "loyalty" }"#,
    );
    let buildings = bring(&folder, sample("buildings"));
    assert_notes(&buildings, &[]);
    assert_has(&buildings, r#"{ type = "House", at = ["A1", "B1"], count = 3 }"#);
    assert_has(&buildings, r#"{ type = "Temple", at = "C3-C4" }"#);
    assert_eq!(buildings["added"], json!({ "leaders": 0, "hexes": 0, "settlements": 0, "buildings": 10, "armies": 0 }));
    let armies = bring(&folder, sample("armies"));
    assert_has(
        &armies,
        "name = \"Stagfall Levy\"\nsize = \"large\"\ncr = \"1/3\"\nhit_die = 8\ncommander = \"Brÿn\"\nmorale = 1",
    );
    assert_eq!((&council["added"]["leaders"], &armies["added"]["armies"]), (&json!(5), &json!(2)));
}

#[test]
fn one_sheet_may_hold_everything() {
    let folder = Folder::campaign(&format!("{EMPTY}[map]\n"));
    let imported = bring(&folder, sample("one-sheet"));
    assert_eq!(
        toml(&imported),
        r#"[leaders]
ruler = { name = "Ysolde", bonus = 4 }
general = { name = "Bryn", bonus = 3 }
treasurer = { name = "Hale", bonus = -1 }

[hexes]
0304 = { terrain = "hills", claimed = true, has = ["road"] }
0305 = { terrain = "grassland", claimed = true, has = ["farm", "road"] }
0404 = "forest"

[[settlement]]
name = "Stagfall"
buildings = [{ type = "House", count = 4 }, "Smith", { type = "Shop", count = 2 }]

[[settlement]]
name = "Tatzlford"
buildings = [
  { type = "Tenement", at = ["A1", "B1"] },
  { type = "Barracks", at = "E1" },
  { type = "Park", at = "F1" },
  { type = "Castle", at = "A2-B3" },
  { type = "Temple", at = "C4-C5" },
  { type = "Dump", at = "A6" },
]"#
    );
    let totals = ["unused row 9: it is a total", "unused row 17: it is a total"];
    assert_notes(&imported, &[totals[0], totals[1], "unused column D", "unused column D", "unused cells A1 to A2"]);
}

const DISTRICT: &str = r#"[[settlement]]
name = "Stagfall"
buildings = [
  { type = "House", at = ["A1", "B1", "C3"] },
  { type = "Castle", at = "C1-D2" },
  { type = "Park", at = "F1" },
  { type = "Inn", at = "A2", name = "The Drowned Stag" },
  { type = "Shop", at = "B2" },
  { type = "Temple", at = "A3-B3" },
  { type = "Smith", at = "D3" },
  { type = "Town Hall", at = "E4-E5" },
  { type = "Graveyard", at = "A5" },
  { type = "Dump", at = "F6" },
]"#;

#[test]
fn a_district_is_read_with_or_without_labels_streets_and_repeated_names() {
    let labelled = sample("district");
    let rows: Vec<Vec<&str>> = labelled.lines().skip(2).map(|row| row.split(',').skip(1).collect()).collect();
    let bare: Vec<String> = rows.iter().map(|row| row.join(",")).collect();
    let spaced: Vec<String> =
        rows.iter().map(|row| row.chunks(2).map(|two| two.join(",")).collect::<Vec<_>>().join(",,")).collect();
    let streets = spaced.chunks(2).map(|two| two.join("\n")).collect::<Vec<_>>().join("\n\n");
    let once = labelled.replacen("Castle,Castle", "Castle,", 1).replace("Castle,Castle", ",");
    for text in
        [labelled.clone(), format!("Stagfall\n{}", bare.join("\n")), format!("Stagfall city grid\n\n{streets}"), once]
    {
        assert_eq!(toml(&fresh(&text)), DISTRICT, "{text}");
    }
    let folder = Folder::campaign(EMPTY);
    folder.write("grid.csv", bare.join("\n")).run("import grid.csv").prints("nothing says which settlement");
    assert_eq!(folder.run("import grid.csv --in Stagfall --dry-run").stdout.trim_end(), DISTRICT);
}

#[test]
fn what_a_grid_leaves_open_is_said() {
    let imported = fresh("Stagfall\nTemple,,Parc\n,,Park\nDump,House");
    assert_has(&imported, r#"{ type = "Temple", at = "A1-B1" }"#);
    assert_notes(
        &imported,
        &[
            "assumed cells A2 to F7: this was taken to be Stagfall",
            "assumed cells A2 to F7: cell A2 was taken for lot A1",
            "assumed cell A2: the Temple could lie several ways",
            "unused cell C2: there is no building called \"Parc\"; did you mean Park?",
        ],
    );
}

#[test]
fn several_grids_are_districts_with_their_water() {
    let grid = |title: &str, name: &str| format!("{title}\n,A,B,C,D,E,F\n1,{name}\n2\n3\n4\n5\n6\n,Water\n\n");
    let imported = fresh(grid("Stagfall: Old Town", "Park") + &grid("Stagfall: Harbour", "Dump"));
    assert_has(
        &imported,
        r#"districts = [{ name = "Old Town", water = "south" }, { name = "Harbour", water = "south" }]"#,
    );
    assert_has(&imported, r#"{ type = "Dump", district = "Harbour", at = "A1" }"#);
}

#[test]
fn buildings_may_be_counted_in_any_layout() {
    let towns = format!("{EMPTY}[[settlement]]\nname = 'Stagfall'\n[[settlement]]\nname = 'Tatzlford'\n");
    for text in [
        "Settlement,Building\nStagfall,House\nStagfall,House\nStagfall,Park\nTatzlford,Dump",
        "Town,Buildings\nStagfall,\"House x2, Park\"\nTatzlford,Dump",
        "Town,Buildings\nStagfall,2 Houses and Park\nTatzlford,Dump (1)",
        "City,Houses,Park,Dump\nStagfall,2,x,\nTatzlford,0,-,1",
        "Building,Stagfall,Tatzlford\nHouse,2,\nPark,1,0\nDump,,1\nCastle,,",
        "Building,Qty\nStagfall,\nHouse,2.0\nPark,1\n,\nTatzlford,\nDump,1",
        "No.,Settlement,Building\n1,Stagfall,House\n2,,House\n3,,Park\n4,Tatzlford,Dump",
    ] {
        let folder = Folder::campaign(&towns);
        bring(&folder, text);
        let first = "'Stagfall'\nbuildings = [{ type = \"House\", count = 2 }, \"Park\"]";
        assert_eq!(
            folder.read("campaign.toml"),
            towns.replace("'Stagfall'", first) + "buildings = [\"Dump\"]\n",
            "{text}"
        );
    }
}

#[test]
fn scores_and_modifiers_are_told_apart() {
    for (text, written) in [
        ("Role,Name,Str,Cha\nGeneral,Bryn,3,1", "bonus = 3"),
        ("Role,Name,Str,Cha\nGeneral,Bryn,−1,+2", "bonus = 2"),
        ("Role,Name,Str mod,Int mod\nGeneral,Bryn,2,5", "bonus = 2"),
        ("Role,PC,Str\nGeneral,Bryn,14", "str = 14"),
        ("Role,Name,PC?,Str\nGeneral,Bryn,x,14", "str = 14, pc = true"),
        ("Role,Name,Strength\nGeneral,Bryn,18 (+4)", "str = 18"),
        ("Role,Name,Ability,Score\nGeneral,Bryn,Charisma,16", "cha = 16"),
        ("Role,Name,Ability scores,\n,,Str,Dex\nGeneral,Bryn,14,9", "str = 14, dex = 9"),
    ] {
        let imported = fresh(text);
        assert_eq!(toml(&imported), format!("[leaders]\ngeneral = {{ name = \"Bryn\", {written} }}"), "{text}");
        assert_notes(&imported, &[]);
    }
    assert_notes(&fresh("Role,Name,Bonus\nGeneral,Bryn,18"), &["unused row 2: 18 looks like an ability score"]);
    assert_notes(&fresh("Role,Name,Dex\nGeneral,Bryn,18"), &["assumed row 2: it gives no "]);
}

#[test]
fn notes_come_in_as_secrets_and_stay_text() {
    let folder = Folder::campaign(EMPTY);
    let text = "Role,Name,Bonus,GM notes\nGeneral,Bryn,3,Qzx owes {{ 5 }} *gp*\n\n\
                Hex,Terrain,Claimed,Notes\nA1,hills,yes,Qzx dens here\nA2,hills,yes,\n\n\
                Settlement,Hex,Comments\nStagfall,A1,Qzx rules it\n\n\
                Settlement,Building,Description\nStagfall,Shrine,Qzx prays here\n\n\
                Army,Size,CR,Hit die,Notes\nLevy,Medium,2,8,Qzx pays them";
    assert_notes(&bring(&folder, text), &[]);
    folder.run("build --format md").succeeds();
    assert!(folder.files("out").values().all(|bytes| !String::from_utf8_lossy(bytes).contains("Qzx")));
    folder.run("build --gm --format html").succeeds();
    let secrets = folder.read("out-gm/html/secrets.html");
    for notes in ["owes {{ 5 }} *gp*", "dens here", "rules it", "prays here", "pays them"] {
        assert!(secrets.contains(&format!("Qzx {notes}")), "{notes}");
    }
}

#[test]
fn a_row_that_cannot_be_used_is_named_and_comes_in_once_it_is_mended() {
    let folder = Folder::campaign(EMPTY);
    let text = "Hex,Terrain,Claimed,Improvements,Owner\n\nA1,Hils,yes,,\nA2,hills,maybe,,\nA3,hills,yes,Raod,\n\
                A4,#REF!,yes,,\nA5,hills,yes,,Trolls\nA5,forest,yes,,\nA6,hills,no,,,stray";
    let imported = bring(&folder, text);
    assert_notes(
        &imported,
        &[
            "unused column E: Domesday has no use for \"Owner\"",
            "unused row 3: there is no terrain called \"Hils\"; did you mean hills?",
            "unused row 4: \"maybe\" is neither yes nor no",
            "unused row 5: there is no ",
            "unused row 6: a cell holds the error #REF!",
            "unused row 8: an earlier row has hex A5",
            "unused cell F9: \"stray\"",
        ],
    );
    assert_eq!(
        toml(&bring(&folder, text.replace("Hils", "Hills"))),
        "[hexes]\nA1 = { terrain = \"hills\", claimed = true }"
    );

    let counts = "Town,Building,Count,Lot\nA,House,\"1,000\",\nA,Park,1.5,\nA,Dump,1,G7\nA,Inn (planned),1,\nA,Park,1,A1\nA,Dump,1,A1";
    let rows = ["unused row 2", "unused row 3", "unused row 4", "unused row 5", "unused row 7: the Dump has no room"];
    assert_notes(&fresh(counts), &rows);
    assert_notes(&fresh("Army,Size,CR\nLevy,Medium,1"), &["unused row 2: Levy needs its `hit_die`"]);
    assert_notes(
        &fresh("Building,Stagfall\nHouse,4"),
        &["unused column B", "unused cells A1 to B2: \"Stagfall\" may count"],
    );
}

#[test]
fn an_unexplored_hex_stays_from_the_players() {
    let imported = fresh("Column,Row,Terrain,Explored,Claimed\n3,4,hills,yes,no\n3,5,forest,,");
    assert_eq!(toml(&imported), "[hexes]\nC4 = \"hills\"\nC5 = { terrain = \"forest\", hidden = true }");
}

#[test]
fn what_breaks_a_rule_comes_in_with_its_allow() {
    let imported = fresh("Settlement,Building\nStagfall,Shop\n\nRole,Name,Bonus\nRuler,Ada,1\nGeneral,Ada,2");
    assert_has(&imported, r#"buildings = [{ type = "Shop", allow = ["needs-neighbour"] }]"#);
    assert_has(&imported, r#"general = { name = "Ada", bonus = 2, allow = ["two-roles"] }"#);
    assert_notes(&imported, &["waived row 2", "waived row 6"]);
}

#[test]
fn nothing_that_is_there_is_replaced_or_counted_twice() {
    let folder = small_campaign();
    folder.edit("campaign.toml", "[[settlement]]", "[leaders]\nruler = 'Ada'\n[hexes]\nC4 = 'hills'\n\n[[settlement]]");
    let text = "Role,Name,Cha\nRuler,Ysolde,18\n\nHex,Terrain,Claimed\nc4,forest,no\n\n\
                Building,Count,Lot\nHouse,2,\nShop,1,A2\nPark,1,A1";
    let imported = bring(&folder, text);
    let kept =
        ["unused row 2: the campaign has the Ruler otherwise", "unused row 5: the campaign has hex C4 otherwise"];
    assert_notes(&imported, &[kept[0], kept[1], "assumed cells A7", "unused row 10: the Park has no room"]);
    assert!(folder.read("campaign.toml").contains(r#"{ type = "Shop", at = "A2" }, "House"]"#));
    assert_eq!(imported["already"], 2);
}

#[test]
fn entries_join_the_opening_however_it_is_written() {
    let text = "Role,Name,Bonus\nGeneral,Bryn,2\nWarden,Isa,1\n\nHex,Terrain,Claimed\nC5,hills,yes\nC6,hills,yes\n\n\
                Settlement,Building,Hex\nStagfall,Park,C5\nStagfall,Dump,\nTatzlford,Park,\n\nArmy,Size,CR,HD\nLevy,200,\"0,5\",8";
    let turn = "[[turn]]\nstability_roll = 'skip'\nincome_roll = 'skip'\n";
    for opening in [
        "[kingdom]\n\n# [[turn]]\n",
        "kingdom = {}\nleaders = {}\nhexes = { C4 = 'hills' }\nsettlement = 'Stagfall'\narmy = []\nstyle.paper = 'a4'\n",
        "kingdom.name = 'G'\nleaders.ruler = 1\nsettlement = [{ name = 'Stagfall', buildings = 'House' }]",
        "[kingdom]\n[leaders] # none yet\n[hexes.C4]\nterrain = 'hills'\n[settlement]\nname = 'Stagfall'\nbuildings = [\n  'House', # old\n]\n",
        "[kingdom]\n[[settlement]]\nname = 'Stagfall'\n[[settlement.buildings]]\ntype = 'House'\n[hexes]\nC4 = 'hills'\n",
        "include = 'towns.toml'\n[kingdom]\n",
    ] {
        for ending in ["\n", "\r\n"] {
            let folder = Folder::campaign(&format!("rules = 'kingmaker'\n{opening}\n{turn}").replace('\n', ending));
            folder.write("towns.toml", "[[settlement]]\nname = 'Stagfall'\n");
            assert_notes(&bring(&folder, text), &[]);
            let (shown, written) = (folder.run("show --turn 0 --json").json(), folder.read("campaign.toml"));
            let names =
                (&shown["settlements"][0]["name"], &shown["settlements"][1]["name"], &shown["armies"][0]["name"]);
            assert_eq!((&shown["size"], names), (&json!(2), (&json!("Stagfall"), &json!("Tatzlford"), &json!("Levy"))));
            assert!(
                written.ends_with(&turn.replace('\n', ending)) && !written.replace(ending, "").contains('\n'),
                "{written}"
            );
            assert!(written.split("# [[turn]]").nth(1).is_none_or(|below| !below.contains("Levy")));
        }
    }
}

fn archive(files: &[(String, String)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A sheet's name, its cells as CSV, and its merged blocks.
type Sheet<'a> = (&'a str, &'a str, &'a [&'a str]);

/// Each row of `text` as XML, from that of its cells.
fn rows(text: &str, tag: &str, cell: impl Fn(&str) -> String) -> String {
    let reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(text.as_bytes());
    let row = |row: csv::StringRecord| format!("<{tag}>{}</{tag}>", row.iter().map(&cell).collect::<String>());
    reader.into_records().flatten().map(row).collect()
}

fn xlsx(sheets: &[Sheet]) -> Vec<u8> {
    const RELATION: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let cell = |text: &str| match (text, text.parse::<f64>()) {
        ("", _) => "<c/>".into(),
        ("FAR", _) => "<c r='XFD1048576'><v>1</v></c>".into(),
        ("TRUE", _) => "<c t='b'><v>1</v></c>".into(),
        (_, Ok(number)) => format!("<c><v>{number:.1}</v></c>"),
        _ => format!("<c t='inlineStr'><is><t>{text}</t></is></c>"),
    };
    let (mut files, mut listed, mut related) = (Vec::new(), String::new(), String::new());
    for (id, (name, text, merged)) in (1..).zip(sheets) {
        let merged: String = merged.iter().map(|block| format!("<mergeCell ref='{block}'/>")).collect();
        let sheet = format!(
            "<worksheet><sheetData>{}</sheetData><mergeCells>{merged}</mergeCells></worksheet>",
            rows(text, "row", cell)
        );
        files.push((format!("xl/worksheets/sheet{id}.xml"), sheet));
        listed += &format!("<sheet name='{name}' sheetId='{id}' r:id='r{id}'/>");
        related += &format!("<Relationship Id='r{id}' Type='{RELATION}/worksheet' Target='worksheets/sheet{id}.xml'/>");
    }
    let root = format!("<Relationship Id='r' Type='{RELATION}/officeDocument' Target='xl/workbook.xml'/>");
    files.push(("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")));
    files.push((
        "xl/workbook.xml".into(),
        format!("<workbook xmlns:r='{RELATION}'><sheets>{listed}</sheets></workbook>"),
    ));
    files.push(("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{related}</Relationships>")));
    archive(&files)
}

fn ods(sheets: &[Sheet]) -> Vec<u8> {
    let cell = |text: &str| match text.parse::<f64>() {
        _ if text.is_empty() => "<table:table-cell/>".into(),
        Ok(number) => format!("<table:table-cell office:value-type='float' office:value='{number}'/>"),
        _ => format!("<table:table-cell office:value-type='string'><text:p>{text}</text:p></table:table-cell>"),
    };
    let table = |(name, text, _): &Sheet| {
        format!("<table:table table:name='{name}'>{}</table:table>", rows(text, "table:table-row", cell))
    };
    let content =
        format!("<office:document-content>{}</office:document-content>", sheets.iter().map(table).collect::<String>());
    let files = [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ];
    archive(&files.map(|(name, text)| (name.to_owned(), text.to_owned())))
}

#[test]
fn a_workbook_gives_what_its_sheets_do_in_any_order() {
    let [armies, buildings, council, hexes] = ["armies", "buildings", "council", "hexes"].map(sample);
    let sheets: [Sheet; 5] = [
        ("Armies", &armies, &[]),
        ("Towns", &buildings, &[]),
        ("Diary", "Session,Snacks\n1,Figs", &[]),
        ("Council", &council, &[]),
        ("Land", &hexes, &[]),
    ];
    let as_one = fresh([&*council, &hexes, &buildings, &armies].join("\n"));
    assert_eq!(as_one["added"], json!({ "leaders": 5, "hexes": 6, "settlements": 2, "buildings": 10, "armies": 2 }));
    for bytes in [xlsx(&sheets), ods(&sheets)] {
        let imported = fresh(bytes);
        assert_eq!((toml(&imported), &imported["notes"][0]["sheet"]), (toml(&as_one), &json!("Diary")));
        assert_notes(&imported, &["unused all of it"]);
    }
}

#[test]
fn a_stray_cell_in_the_far_corner_costs_nothing() {
    assert_eq!(fresh(xlsx(&[("Land", "Hex,Terrain\nA1,hills\nFAR", &[])]))["added"]["hexes"], 1);
}

#[test]
fn merged_cells_show_how_a_building_lies() {
    let grid = ",A,B,C,D,E,F\n1,Temple,Temple\n2\n3,,,Castle\n4\n5\n6";
    let imported = fresh(xlsx(&[("Stagfall", grid, &["B2:B3", "C2:C3", "D4:E5"])]));
    assert_has(&imported, r#"{ type = "Temple", at = ["A1-A2", "B1-B2"]"#);
    assert_has(&imported, r#"{ type = "Castle", at = "C3-D4" }"#);
}

#[test]
fn a_file_or_a_campaign_that_cannot_be_read_changes_nothing() {
    let folder = Folder::campaign(EMPTY);
    let cut = xlsx(&[("Land", &sample("hexes"), &[])])[..200].to_vec();
    for (bytes, cause) in [
        (Vec::new(), "it is empty"),
        (cut, "it is damaged"),
        (b"Session,Snacks\n1,Figs".to_vec(), "Hex, Terrain, Claimed"),
        (b"Hex,Terrain,Notes\nA1,hills,\"wet\nA2,hills,".to_vec(), "quotation mark in row 2"),
    ] {
        folder.write("bad.csv", bytes).run("import bad.csv").exits(2).complains(cause);
    }
    folder.run("import lost.csv").exits(2).complains("cannot read lost.csv");
    assert_eq!(folder.read("campaign.toml"), EMPTY);
    let broken = format!("{EMPTY}[hexes]\nC4 = 'hils'\n");
    folder.write("campaign.toml", &broken).write("land.csv", sample("hexes"));
    folder.run("import land.csv").exits(1).complains("Nothing was imported");
    assert_eq!(folder.read("campaign.toml"), broken);
}

#[test]
fn districts_that_the_campaign_counts_stay_so_many() {
    let folder = Folder::campaign(&format!("{EMPTY}[[settlement]]\nname = 'Stagfall'\ndistricts = 2\n"));
    let rows = "Settlement,District,Building\nStagfall,Old Town,House\nStagfall,Harbour,Park\nStagfall,3,Dump";
    let imported = bring(&folder, rows);
    assert_notes(
        &imported,
        &["unused row 4", "assumed row 2: Old Town was taken to be district 1", "assumed row 2: Harbour"],
    );
    assert_has(&imported, r#"{ type = "Park", district = 2 }"#);
    assert!(folder.read("campaign.toml").contains("districts = 2\n"));
    assert_has(&bring(&folder, "Stagfall (2nd district)\nA,B,C,D,E,F\nShrine,Jail"), r#""Shrine", district = 2"#);
}

#[test]
fn a_slip_in_a_name_or_an_empty_count_is_not_passed_over() {
    let imported = fresh("Town,Building,Qty\nStagfall,House,2\nStagfall.,Park,1\nＳtagfall,Dump,\nStagfal,Park,1");
    assert_eq!(imported["added"]["settlements"], 2);
    assert_notes(&imported, &["assumed row 4: its count is empty", "assumed row 5: Stagfal was taken for a new"]);
    let stray = fresh("Hex,Terrain,Claimed,Remarks\nC4,hills,yes,seen\nPark,,,seen");
    assert_notes(&stray, &["unused row 3"]);
}

#[test]
fn settlements_past_the_limit_are_left_out_and_the_rest_go_in() {
    let rows: String = (1..=501).map(|number| format!("\nTown {number},House")).collect();
    let folder = Folder::campaign(EMPTY);
    folder.write("export.csv", format!("Settlement,Building{rows}"));
    let imported = folder.run("import export.csv --dry-run --json").succeeds().json();
    assert_eq!(imported["added"]["settlements"], 250);
    assert!(notes(&imported).iter().any(|note| note.ends_with("the limit is 250 settlements")));
}
