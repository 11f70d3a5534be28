//! The engine's rules, as small campaigns with their answers marked in them; see [`Folder::check_marks`].
//!
//! In a file of `tests/scenarios`, a line `#: TITLE` begins text that the scenarios below it share, and a line
//! `## SENTENCE` begins one scenario, which is that shared text followed by its own. `[[quiet]]` is a turn with no
//! checks and no Consumption, and `include = "council.toml"` fills every role that has a vacancy penalty, at +0.
//! Each scenario that has an error also goes through `keep`.

use std::panic::catch_unwind;

use crate::driver::{Folder, council, repository};
use crate::keep::keeps_every_figure;

const QUIET: &str = "[[turn]]\nstability_roll = 'skip'\nconsumption = 'skip'\nincome_roll = 'skip'";
const COUNCIL: &str = council!();

fn play(name: &str) {
    let file = std::fs::read_to_string(repository(&format!("tests/scenarios/{name}.txt"))).unwrap();
    let mut failed = Vec::new();
    for group in file.split("#: ").skip(1) {
        let (shared, scenarios) = group.split_once("\n## ").unwrap();
        for scenario in scenarios.split("\n## ") {
            let (sentence, _) = scenario.split_once('\n').unwrap();
            let text = format!("# {shared}\n# {scenario}\n").replace("[[quiet]]", QUIET);
            let check = || {
                let folder = Folder::campaign(&text);
                folder.write("council.toml", COUNCIL).check_marks();
                if text.contains("# error: ") {
                    keeps_every_figure(&folder);
                }
            };
            if catch_unwind(check).is_err() {
                eprintln!("in: {sentence}\n");
                failed.push(sentence);
            }
        }
    }
    assert!(file.starts_with("#: ") && failed.is_empty(), "{failed:#?}");
}

macro_rules! scenarios {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            play(stringify!($name));
        }
    )*};
}

scenarios!(opening, buildings, land, council, journal, kingmaker);
scenarios!(ultimate_buildings, ultimate_land, ultimate_month, common_faults);
scenarios!(armies, recruitment, campaigning, sites, short_forms);
scenarios!(items, losses, stoppages, house_rules);
scenarios!(ultimate_options, rulership_edicts, rulership_settlements, rulership_buildings, added_buildings);
