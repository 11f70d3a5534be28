//! Seeded kingdoms under every built-in rule set, for property tests.

use std::fmt::Write;
use std::sync::LazyLock;

use crate::campaign::{Loaded, LoadedCampaign};
use crate::dice::Dice;
use crate::replay::{self, History};
use crate::rules::built_in_names;
use crate::source::Code;

/// The `rules` line of each built-in set, and what it gives. One that cannot stand alone is laid on what it can be.
pub static RULE_SETS: LazyLock<Vec<(String, LoadedCampaign)>> = LazyLock::new(rule_sets);

fn rule_sets() -> Vec<(String, LoadedCampaign)> {
    let read = |sets: &[&str]| {
        let line = format!("rules = {sets:?}\n");
        Loaded::from_text(&format!("{line}[kingdom]")).content.map(|content| (line, content))
    };
    let bases: [&[&str]; 4] = [&[], &["ultimate-campaign"], &["cities-and-kings"], &["ultimate-rulership", "uc-fame"]];
    let on_base = |set| bases.iter().find_map(|base| read(&[base, &[set][..]].concat()));
    built_in_names().map(|set| on_base(set).unwrap_or_else(|| panic!("{set} has no base"))).collect()
}

/// An opening position. Even seeds have a map and placed buildings; odd seeds keep only counts.
pub fn opening(rules_line: &str, content: &LoadedCampaign, seed: u64) -> String {
    let (rules, mut dice, is_mapped) = (&content.rules, Dice::rolling(seed, 0), seed.is_multiple_of(2));
    let mut below = |bound: usize| dice.unrecorded(bound as i64).unwrap() as usize - 1;
    let mut text = format!("# Sample {seed}\n{rules_line}allow = 'must-lose-hex'\n\n[kingdom]\nalignment = 'NG'\n");
    writeln!(text, "treasury = {}\nunrest = {}\n\n[leaders]", 10 + below(60), below(3)).unwrap();
    for role in rules.roles.names().names() {
        writeln!(text, "{role:?} = {}", if below(15) == 0 { "'vacant'".into() } else { below(7).to_string() }).unwrap();
    }
    let settled = rules.terrain.iter().filter(|(_, terrain)| terrain.site_cost.is_some());
    let terrains: Vec<&str> = settled.map(|(id, _)| rules.terrain.name(id)).collect();
    if is_mapped {
        text += "\n[map]\nstagger = 'even-columns'\n\n[hexes]\n";
        for (column, row) in ["A", "B", "C"].into_iter().flat_map(|column| (1..=3).map(move |row| (column, row))) {
            let (terrain, claimed) = (terrains[below(terrains.len())], column != "C");
            let has = if claimed && row > 1 { "'road'" } else { "[]" };
            writeln!(text, "{column}{row} = {{ terrain = {terrain:?}, claimed = {claimed}, has = {has} }}").unwrap();
        }
    } else {
        writeln!(text, "\n[land]\nhexes = {{ {:?} = 5 }}\nhas = {{ road = 2 }}", terrains[0]).unwrap();
    }
    let small = rules.buildings.iter().filter(|(_, building)| building.lots == 1 && !building.border);
    let kinds: Vec<&str> = small.map(|(id, _)| rules.buildings.name(id)).collect();
    let waived: Vec<&str> = Code::ALL.iter().filter(|code| code.is_waivable()).map(|code| code.word()).collect();
    for (name, hex) in [("Stagfall", "A1"), ("Fordham", "B1")] {
        let site = if is_mapped { format!("hex = '{hex}'\nwater = 'south'\n") } else { String::new() };
        writeln!(text, "\n[[settlement]]\nname = '{name}'\n{site}buildings = [").unwrap();
        for lot in ["A1", "B1", "C1", "B2", "D4", "D5"] {
            let kind = if below(3) == 0 { "House" } else { kinds[below(kinds.len())] };
            let at = if is_mapped { format!(", at = '{lot}'") } else { String::new() };
            writeln!(text, "  {{ type = {kind:?}{at}, allow = {waived:?} }},").unwrap();
        }
        text += "]\n";
    }
    text
}

/// A campaign that has no errors, played to its end.
#[track_caller]
pub fn played(text: &str) -> (LoadedCampaign, History) {
    let Loaded { content, diagnostics, .. } = Loaded::from_text(text);
    let content = content.unwrap_or_else(|| panic!("{diagnostics:?}\n{text}"));
    let history = replay::replay(&content, usize::MAX);
    let errors: Vec<_> =
        diagnostics.iter().chain(&history.violations.diagnostics).filter(|one| one.is_error()).collect();
    assert!(errors.is_empty(), "{errors:#?}\n{text}");
    (content, history)
}
