//! Inlay hints and the outline, through the library.

use std::collections::BTreeMap;
use std::path::Path;

use domesday::Project;
use domesday::assist::{self, Section};

use crate::driver::{examples, repository};
use crate::lsp_editor::{FILE, OPENING, QUIET_MONTH};

fn open(text: &str) -> Project {
    Project::open(BTreeMap::from([(FILE.into(), text.into())]), FILE).unwrap()
}

/// Holds a campaign to the hints that are written into it between `‹` and `›`.
#[track_caller]
fn reads(marked: &str) {
    let mut text = regex_lite::Regex::new("‹[^›]*›").unwrap().replace_all(marked, "").into_owned();
    for hint in assist::hints(&open(&text), Path::new(FILE)).unwrap().iter().rev() {
        text.insert_str(hint.offset, &format!("‹{}›", hint.label));
    }
    assert!(text == marked, "{text}");
}

#[test]
fn the_journal_reads_like_a_ledger() {
    reads(&format!(
        r#"{OPENING}
[[turn]]‹Neth 4711 · 37 BP · Unrest 0 · Size 3›
stability_roll = 20‹+ 3 = 23 against 23, passed; +1 → 51 BP›
build = {{ name = "🏰", type = "Inn" }}‹−10 → 37 BP›
income_roll = "skip"

[[turn]] # Kuthona 4711‹39 BP · Unrest 0 · Size 3›
stability_roll = {{ roll = 19‹+ 3 = 22 against 23, failed›, was = "fail" }}
income_roll = {{ total = 30‹against 23, passed› }}‹+6 → 39 BP›

[[turn]] # a plan‹Abadius 4712 · draft · 35 BP · Unrest 0 · Size 3›
draft = true
"#
    ));
}

#[test]
fn a_heading_holds_the_whole_ledger_of_its_month() {
    let hints = assist::hints(&open(&format!("{OPENING}{QUIET_MONTH}build = \"Inn\"\n")), Path::new(FILE)).unwrap();
    assert_eq!(hints[0].details, ["Consumption: −4 → 46 BP", "Inn in Stagfall: −10 → 36 BP"]);
    assert_eq!(assist::hints(&open("rules = "), Path::new(FILE)), None);
}

#[test]
fn the_outline_has_the_opening_and_then_years_of_months() {
    let text = format!("{OPENING}\n{QUIET_MONTH}title = \"The charter\"\n\n{QUIET_MONTH}{QUIET_MONTH}");
    let outline = assist::outline(&open(&text), Path::new(FILE)).unwrap();
    let names = |sections: &[Section]| sections.iter().map(|it| it.name.clone()).collect::<Vec<_>>();
    assert_eq!(names(&outline), ["kingdom", "leaders", "hexes", "Stagfall", "4711", "4712"]);
    assert_eq!(names(&outline[4].children), ["Neth 4711", "Kuthona 4711"]);
    let first = &outline[4].children[0];
    assert_eq!((&*first.detail, &text[first.heading.clone()]), ("The charter", "[[turn]]"));
    assert_eq!(text[first.range.clone()], format!("{QUIET_MONTH}title = \"The charter\""));
}

#[test]
fn every_month_of_every_example_has_its_figures_and_its_place_in_the_outline() {
    for name in examples() {
        let folder = repository(&format!("campaigns/{name}"));
        let project = domesday::load(&folder).unwrap();
        for path in glob::glob(&format!("{}/**/*.toml", folder.display())).unwrap().flatten() {
            let (file, text) = (path.strip_prefix(&folder).unwrap(), std::fs::read_to_string(&path).unwrap());
            let (hints, outline) = (assist::hints(&project, file).unwrap(), assist::outline(&project, file).unwrap());
            let sections = outline.iter().flat_map(|section| section.children.iter().chain([section]));
            let months: Vec<_> = sections.filter(|section| section.kind == assist::SectionKind::Month).collect();
            assert_eq!(months.len(), text.lines().filter(|line| line.starts_with("[[turn]]")).count(), "{path:?}");
            for month in months {
                let first = hints.iter().find(|hint| hint.offset >= month.heading.end).unwrap();
                assert!(first.label.contains(" BP") && first.offset <= month.range.end, "{path:?}: {first:?}");
            }
        }
    }
}
