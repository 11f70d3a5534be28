//! Campaigns in memory with a cursor in them, and that no place in any text upsets the editor's help.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use domesday::{Project, assist};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::driver::repository;

pub const OPENING: &str = r#"rules = "kingmaker"

[kingdom]
name = "Greenmarch"
alignment = "NG"
start = "Pharast 4711"
treasury = 30

[leaders]
ruler = { name = "Oda", cha = 18, boosts = "economy" }
general = "Hale +3"

[map]

[hexes]
E5 = { terrain = "swamp" }
A1 = { terrain = "hills", claimed = true }
A2 = { terrain = "grassland", claimed = true }
A3 = { terrain = "forest" }

[[settlement]]
name = "Stagfall"
hex = "A1"
buildings = [{ type = "House", at = "A1" }, { type = "Smith", at = "F6" }]
"#;

/// A campaign whose cursor was marked with `‸`.
pub struct Marked {
    pub project: Project,
    pub files: BTreeMap<PathBuf, String>,
    pub file: PathBuf,
    pub offset: usize,
}

pub fn open(files: &BTreeMap<PathBuf, String>) -> Project {
    let bytes: BTreeMap<_, _> = files.iter().map(|(path, text)| (path.clone(), text.clone().into_bytes())).collect();
    Project::open(bytes, "campaign.toml").unwrap()
}

impl Marked {
    pub fn files(marked: &[(&str, &str)]) -> Self {
        let (file, offset) = marked.iter().find_map(|(path, text)| Some((path.into(), text.find('‸')?))).unwrap();
        let files = marked.iter().map(|(path, text)| (path.into(), text.replace('‸', ""))).collect();
        Self { project: open(&files), files, file, offset }
    }

    pub fn text(text: &str) -> Self {
        Self::files(&[("campaign.toml", text)])
    }

    /// These lines below the opening position.
    pub fn below(lines: &str) -> Self {
        Self::text(&format!("{OPENING}\n{lines}"))
    }

    pub fn turn(lines: &str) -> Self {
        Self::below(&format!("[[turn]]\n{lines}"))
    }
}

#[test]
fn no_offset_in_any_text_panics_and_every_range_is_in_the_text() {
    let mut random = ChaCha8Rng::seed_from_u64(18);
    let turn = "[[turn]]\ntitle = 'Café 🐉'\nbuild = [{ type = \"Inn\", at = \"A2\" }]\nstability_roll = 9\n\
        story = \"\"\"\n🐉 [[Stagfall|é]] has {{ kingdom.size | signed }}.\n\"\"\"\n[turn.expect]\neconomy = 3\n";
    let small = format!("\u{feff}{OPENING}{turn}").replace('\n', "\r\n");
    let examples = ["harrowdown", "cinder-gap", "skerrow"];
    let examples =
        examples.map(|name| std::fs::read_to_string(repository(&format!("campaigns/{name}/campaign.toml"))).unwrap());
    let slips =
        ["\"", "'", "\"\"\"", "[", "]", "[[", "{", "}", "{{", ",", "=", ".", "\\", "#", "\r", "\n", "é", "\u{1}", ""];
    let (path, mut answers) = (Path::new("campaign.toml"), 0);
    for round in 0..40 {
        let mut text = if round % 8 == 0 { examples[round / 8 % 3].clone() } else { small.clone() };
        let at = text.floor_char_boundary(random.random_range(text.len() / 2..text.len()));
        let end = text.floor_char_boundary(at + [0, 0, 3, 20, 9999][random.random_range(0..5)]);
        text.replace_range(at..end, if round % 3 == 0 { "" } else { slips[random.random_range(0..slips.len())] });
        let project = open(&BTreeMap::from([(path.into(), text.clone())]));
        for offset in [at, at + 1, random.random_range(0..text.len()), round % 5, text.len() + round % 2, usize::MAX] {
            let mut ranges: Vec<_> =
                assist::completions(&project, path, offset).into_iter().map(|it| it.replaces).collect();
            ranges.extend(assist::hover(&project, path, offset).map(|hover| hover.range));
            ranges.extend(assist::definition(&project, path, offset).map(|location| location.range));
            ranges.extend(assist::renamable(&project, path, offset));
            let changes = assist::rename(&project, path, offset, "Ça \"va\"").unwrap_or_default();
            ranges.extend(changes.into_iter().flat_map(|change| change.edits).map(|edit| edit.range));
            answers += usize::from(!ranges.is_empty());
            assert!(ranges.into_iter().all(|range| text.get(range).is_some()), "at {offset} of {text}");
        }
    }
    assert!(answers > 30, "{answers}");
}

#[test]
fn a_file_that_is_not_the_campaigns_gets_no_help() {
    let marked = Marked::files(&[("campaign.toml", OPENING), ("other.toml", "king‸")]);
    assert_eq!(assist::completions(&marked.project, &marked.file, marked.offset), []);
    assert_eq!(assist::hover(&marked.project, Path::new("../missing.toml"), 0), None);
}
