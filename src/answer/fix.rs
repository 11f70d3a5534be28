//! `check --fix`: every sure fix, and those that come to light once it is made.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use serde::Serialize;

use crate::campaign::edit::{FileEdit, TextEdit, apply, sure_fix};
use crate::project::{Error, Place, Project};
use crate::source::{Code, FileId};

/// A file that is not TOML shows one slip at a time.
const MOST_ROUNDS: usize = 200;

#[derive(Default)]
pub struct Fixing {
    pub fixed: Vec<Fixed>,
    /// The old and the new text of each file that changes.
    texts: BTreeMap<PathBuf, (String, String)>,
}

#[derive(Serialize)]
pub struct Fixed {
    pub code: Code,
    pub message: String,
    pub title: String,
    #[serde(flatten)]
    pub place: Place,
}

pub fn fix(project: &Project) -> Result<Fixing, Error> {
    let (mut fixing, mut mended) = (Fixing::default(), None);
    for _ in 0..MOST_ROUNDS {
        if !fixing.round(mended.as_ref().unwrap_or(project)) {
            break;
        }
        let texts = fixing.texts.iter().map(|(path, (_, new))| (&**path, new.clone())).collect();
        mended = Some(Project::open(project.sources.folder.with_unsaved(texts), &project.file)?);
    }
    Ok(fixing)
}

impl Fixing {
    pub fn changes(&self) -> Vec<FileEdit<'_>> {
        let changes = self.texts.iter().map(|(path, (old, new))| FileEdit {
            path: path.clone(),
            old: Some(old),
            edits: vec![TextEdit { range: 0..old.len(), text: new.clone() }],
        });
        changes.collect()
    }

    /// Says whether there was anything to fix. Fixes that meet on a line may undo each other, so one waits.
    fn round(&mut self, project: &Project) -> bool {
        let (sources, mut lines) = (&project.sources, HashSet::new());
        let mut edits: BTreeMap<FileId, Vec<TextEdit>> = BTreeMap::new();
        for problem in project.diagnose() {
            let Some(fix) = sure_fix(sources, &problem) else { continue };
            let (place, taken) = (Place::of(sources, problem.span), edits.entry(fix.file).or_default());
            let meets = |new: &TextEdit| {
                taken.iter().any(|old| old.range.start <= new.range.end && new.range.start <= old.range.end)
            };
            if fix.edits.iter().any(meets) || !lines.insert((fix.file, place.line)) {
                continue;
            }
            taken.extend(fix.edits);
            self.fixed.push(Fixed {
                code: problem.code,
                message: problem.message.clone(),
                title: fix.title.into(),
                place,
            });
        }
        for (&file, edits) in &mut edits {
            edits.sort_by_key(|edit| edit.range.start);
            let (path, old) = (sources.path(file).map(PathBuf::from).unwrap_or_default(), sources.text(file));
            self.texts.entry(path).or_insert_with(|| (old.to_owned(), String::new())).1 = apply(old, edits);
        }
        !edits.is_empty()
    }
}
