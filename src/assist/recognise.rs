//! Telling a campaign's files from other TOML. It goes by lines, since a file being typed may not parse.

use std::path::Path;

use crate::campaign::MAIN_FILE;
use crate::rules::built_in_names;

/// Whether a file of this name and text is the one from which a campaign is read.
pub fn is_main_file(name: &Path, text: &str) -> bool {
    let has = |key: &str| keys(text).any(|found| found.eq_ignore_ascii_case(key));
    let names_a_set = || built_in_names().any(|set| text.contains(set));
    match name.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MAIN_FILE)) {
        true => has("rules") || has("kingdom") || !text.contains('='),
        false => has("rules") && (has("kingdom") || has("include") && names_a_set()),
    }
}

/// Whether a text holds turns.
pub fn is_journal(text: &str) -> bool {
    text.lines().any(|line| line.trim_start().starts_with("[[turn]]"))
}

/// The first word of each heading and key.
fn keys(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.lines().map(|line| line.trim_start_matches(['\u{feff}', ' ', '\t', '[']));
    lines.filter_map(|line| Some(line[..line.find(['=', ']', '.'])?].trim_end()))
}
