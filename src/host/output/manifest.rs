//! The record, kept in an output folder, of which edition it holds and which files in it are ours.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};

use super::trees::{Recipe, Recipes, Tree};
use crate::host::disk::all_below;
use crate::project::{Attempt, Error};

/// The folder, inside an output folder, that holds the manifest and files on their way in.
pub(crate) const STATE: &str = crate::source::OUTPUT_STATE;
/// The second is read if the first is damaged.
const COPIES: [&str; 2] = ["manifest.json", "manifest.spare"];
/// By these a build is known whose manifest is gone, as in a copy made without hidden folders.
const FIRST_PAGES: [[&str; 2]; 3] = [
    ["md/index.md", "md/kingdom.md"],
    ["html/index.html", "html/kingdom.html"],
    ["pdf/kingdom.pdf", "pdf/turn-sheet.pdf"],
];
const PLAYERS_COPY: &str = "html/campaign.toml";
const EXTENSIONS: [&str; 11] = ["md", "html", "css", "js", "xml", "svg", "png", "jpg", "otf", "txt", "pdf"];

#[derive(Clone, Default, PartialEq)]
pub(super) struct Manifest {
    /// `None` if there is no telling.
    pub gm: Option<bool>,
    /// By path from the output folder: the checksum of what we wrote, two while a file is being replaced, and none if
    /// that is not known.
    pub files: BTreeMap<String, Vec<u32>>,
    pub recipes: Recipes,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    gm: bool,
    /// The first release's list. It has no checksums, so every file in it counts as edited.
    #[serde(default, skip_serializing)]
    files: Vec<String>,
    checksums: Option<BTreeMap<String, Vec<u32>>>,
    #[serde(default)]
    recipes: BTreeMap<String, Recipe>,
}

pub(super) fn checksum(bytes: &[u8]) -> u32 {
    crc32fast::hash(bytes)
}

impl Manifest {
    /// The manifest of this folder, if it is an output folder, without the files that have since been deleted.
    pub fn read(root: &Path) -> Result<Option<Self>, Error> {
        let mut is_damaged = false;
        for path in COPIES.map(|name| root.join(STATE).join(name)) {
            match fs::read(&path) {
                Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {}
                read => match serde_json::from_slice(&read.or_cannot("read", &path)?) {
                    Ok(saved) => return Ok(Some(Self::of(saved, root))),
                    Err(_) => is_damaged = true,
                },
            }
        }
        let was_built = FIRST_PAGES.iter().any(|pages| pages.iter().all(|page| root.join(page).is_file()));
        Ok((is_damaged || was_built).then(|| Self::guess(root)))
    }

    fn of(saved: Saved, root: &Path) -> Self {
        let mut files = saved.checksums.unwrap_or_else(|| unvouched(saved.files));
        // The files listed may be deleted, and the list may have come with a stranger's campaign.
        let stays_inside = |name: &str| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        files.retain(|name, _| stays_inside(name) && Tree::of(name).is_some() && root.join(name).exists());
        let recipe = |tree: Tree| (tree, saved.recipes.get(&tree.folder()).copied().unwrap_or_default());
        Self {
            gm: Some(saved.gm),
            recipes: files.keys().filter_map(|name| Tree::of(name)).map(recipe).collect(),
            files,
        }
    }

    /// Any file that a build could have written may hold what is now hidden, so it counts as ours, and as edited.
    fn guess(root: &Path) -> Self {
        let name = |path: &Path| Some(path.strip_prefix(root).ok()?.to_str()?.replace('\\', "/"));
        let files = all_below(root).iter().filter_map(|(path, _)| name(path)).collect();
        Self { gm: None, ..Self::of(Saved { gm: false, files, checksums: None, recipes: BTreeMap::new() }, root) }
    }

    /// Replaces each copy in one step, by way of the folder `staging`.
    pub fn write(&self, root: &Path, staging: &Path) -> Result<(), Error> {
        let saved = Saved {
            gm: self.gm != Some(false),
            files: Vec::new(),
            checksums: Some(self.files.clone()),
            recipes: self.recipes.iter().map(|(tree, recipe)| (tree.folder(), *recipe)).collect(),
        };
        let json = serde_json::to_vec_pretty(&saved).map_err(std::io::Error::from).or_cannot("write", root)?;
        for name in COPIES {
            let (draft, path) = (staging.join(name), root.join(STATE).join(name));
            if fs::read(&path).ok().as_ref() != Some(&json) {
                fs::write(&draft, &json).and_then(|()| fs::rename(&draft, &path)).or_cannot("write", &path)?;
            }
        }
        Ok(())
    }
}

/// Those of the names that a build could have given a file.
fn unvouched(names: Vec<String>) -> BTreeMap<String, Vec<u32>> {
    let is_likely = |name: &String| {
        let has_our_extension = name.rsplit_once('.').is_some_and(|(_, extension)| EXTENSIONS.contains(&extension));
        !name.contains("/.") && has_our_extension || name == PLAYERS_COPY
    };
    names.into_iter().filter(is_likely).map(|name| (name, Vec::new())).collect()
}
