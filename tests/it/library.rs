//! The library, with a campaign in memory and on the disk; and whole documents, kept in `snapshots`.
//!
//! After a change that is meant, run this with `INSTA_UPDATE=always` and read the difference before you commit it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use domesday::{BuildOptions, Format, Project};

use crate::driver::Folder;

const CAMPAIGN: &str = r#"rules = ["cities-and-kings", "Table.toml"]
include = "turns/*.toml"

[kingdom]
name = "Greenmarch"
alignment = "NG"
start = "Pharast 4711"
treasury = 50
arms = "art/arms.svg"

[leaders]
ruler = { name = "Ysolde", cha = 16, boosts = "economy" }
treasurer = { name = "Bryn", int = 14 }

[hexes]
A1 = { terrain = "grassland", claimed = true }
A2 = { terrain = "hills" }

[[settlement]]
name = "Stagfall"
hex = "A1"
buildings = [{ type = "House", at = "A1" }, { type = "Shop", at = "A2" }]
"#;

const TURN: &str = r#"[[turn]]
title = "The charter"
stability_roll = "pass"
claim = "A2"
build = [{ type = "Well", at = "B1" }, { type = "Shrine", at = "C3", hidden = true, allow = "monthly-limit" }]
income_roll = "fail"
events = []
story = "A wagon train came over the ford, with {{ kingdom.treasury }} BP to its name."
secret = "The well is cursed."
"#;

const FILES: [(&str, &str); 5] = [
    ("campaign.toml", CAMPAIGN),
    ("table.toml", "[buildings.Well]\ncost = 2\nstability = 1\n"),
    ("turns/001.toml", TURN),
    ("art/arms.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><path d='M0 0H9V9z'/></svg>"),
    ("templates/site/style.css", "p { color: teal }"),
];

fn in_memory(files: &[(&str, &str)]) -> Project {
    let files: BTreeMap<PathBuf, Vec<u8>> = files.iter().map(|&(name, text)| (name.into(), text.into())).collect();
    Project::open(files, "campaign.toml").unwrap()
}

fn rendered(gm: bool, formats: &[Format]) -> BTreeMap<String, Arc<[u8]>> {
    let mut options = BuildOptions::default();
    (options.gm, options.formats) = (gm, formats.into());
    let rendered = in_memory(&FILES).render(&options).unwrap();
    assert_eq!(rendered.problems, []);
    rendered.files.unwrap()
}

#[test]
fn all_three_formats_come_from_memory_as_they_do_from_the_disk() {
    let files = rendered(false, &[Format::Markdown, Format::Html, Format::Pdf]);
    assert!(String::from_utf8_lossy(&files["md/kingdom.md"]).contains("\n# Greenmarch\n"));
    assert!(files["html/style.css"].starts_with(b"p { color: teal }"));
    assert_eq!(lopdf::Document::load_mem(&files["pdf/latest-month.pdf"]).unwrap().get_pages().len(), 1);

    let folder = Folder::empty();
    FILES.iter().for_each(|(name, text)| _ = folder.write(name, text));
    let project = domesday::load(folder.path("")).unwrap();
    assert_eq!(project.check(), []);
    assert_eq!(project.build(&BuildOptions::default()).unwrap().changes.unwrap().written, files.len());
    let written = folder.files("out");
    assert!(files.iter().all(|(name, bytes)| written[name] == **bytes));
}

#[test]
fn a_campaign_in_memory_reaches_no_disk_and_renders_no_errors() {
    for (path, cause) in [("Cargo.toml", "not found"), ("../Cargo.toml", "outside the campaign's folder")] {
        let project = in_memory(&[("campaign.toml", &format!("rules = 'kingmaker'\ninclude = '{path}'\n[kingdom]"))]);
        let rendered = project.render(&BuildOptions::default()).unwrap();
        assert!(rendered.files.is_none() && rendered.problems[0].message.contains(cause), "{:?}", rendered.problems);
    }
    assert!(Project::open(BTreeMap::new(), "campaign.toml").is_err());
}

#[test]
fn whole_documents_read_as_they_did() {
    let (players, gm) = (rendered(false, &[Format::Markdown, Format::Html]), rendered(true, &[Format::Markdown]));
    let text = |bytes: &[u8]| String::from_utf8(bytes.into()).unwrap();
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!("files", players.keys().map(|name| format!("{name}\n")).collect::<String>());
        for (name, bytes) in players.iter().filter(|(name, _)| name.ends_with(".md")) {
            insta::assert_snapshot!(name.replace('/', "-"), text(bytes));
        }
        insta::assert_snapshot!("html-chronicle-001.html", text(&players["html/chronicle/001.html"]));
        for name in ["md/chronicle/001.md", "md/secrets.md"] {
            insta::assert_snapshot!(format!("gm-{}", name.replace('/', "-")), text(&gm[name]));
        }
    });
}
