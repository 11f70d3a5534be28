//! Finding the files that a pattern such as `turns/*.toml` means.

use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};

use crate::source::{FileKind, Folder, fold_file_name};

/// Links can make a folder hold itself.
const MOST_NAMES: usize = 50_000;

/// All of one campaign's looking through folders.
#[derive(Default)]
pub struct Search {
    names_seen: usize,
}

impl Search {
    pub fn is_spent(&self) -> bool {
        self.names_seen > MOST_NAMES
    }

    /// In natural order, whatever their letter case or the form of their accents.
    pub fn files(&mut self, home: &Folder, pattern: &Path) -> Result<Vec<PathBuf>, String> {
        let mut paths = vec![PathBuf::new()];
        for part in pattern.iter().map(|part| part.to_string_lossy()) {
            if part == "**" {
                let mut next = 0;
                while let Some(folder) = paths.get(next).cloned() {
                    let inside = self.within(home, &folder, "*")?;
                    paths.extend(inside.into_iter().filter(|path| home.kind(path) == Some(FileKind::Folder)));
                    next += 1;
                }
            } else if part.contains(['*', '?', '[']) {
                let found = paths.iter().map(|folder| self.within(home, folder, &part));
                paths = found.collect::<Result<Vec<_>, _>>()?.concat();
            } else {
                paths = paths.iter().map(|folder| home.locate(folder.join(&*part))).collect();
            }
        }
        paths.retain(|path| matches!(home.kind(path), Some(FileKind::File(_))));
        paths.sort_by_cached_key(|path| (natural_key(&path.to_string_lossy()), path.clone()));
        Ok(paths)
    }

    fn within(&mut self, home: &Folder, folder: &Path, pattern: &str) -> Result<Vec<PathBuf>, String> {
        let pattern = Pattern::new(&fold_file_name(pattern))
            .map_err(|error| format!("this is not a file pattern: {}", error.msg))?;
        // Editors keep their lock and swap files under a leading dot.
        let options = MatchOptions { require_literal_leading_dot: true, ..MatchOptions::new() };
        let mut found = Vec::new();
        for entry in home.list(folder) {
            self.names_seen += 1;
            if self.is_spent() {
                return Err(format!("the limit is {MOST_NAMES} files and folders for patterns to look through"));
            }
            let name = fold_file_name(&entry.to_string_lossy());
            found.extend(pattern.matches_with(&name, options).then(|| folder.join(entry)));
        }
        Ok(found)
    }
}

/// Sorts 2 before 10.
fn natural_key(name: &str) -> Vec<(usize, String)> {
    let letters: Vec<char> = fold_file_name(name).chars().collect();
    let part = |run: &[char]| {
        let run: String = run.iter().collect();
        if run.starts_with(|c: char| c.is_ascii_digit()) {
            (run.trim_start_matches('0').len(), run.trim_start_matches('0').to_owned())
        } else {
            (usize::MAX, run)
        }
    };
    letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(part).collect()
}
