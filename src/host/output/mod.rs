//! The output folder.
//!
//! Every changed file is first written to a staging folder, and only then are they all renamed into place: a full
//! disk leaves the last build whole, and a kill leaves each file either old or new. A file is entered in the manifest
//! before it appears, so that the next build can always tell ours from the GM's.

mod manifest;
mod places;
#[cfg(test)]
mod tests;
mod trees;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::project::{Attempt, Error, Files};
pub(crate) use manifest::STATE;
use manifest::{Manifest, checksum};
pub(super) use trees::{Batch, Recipes, Tree, batches};

/// The folder, beside the campaign and so never published, for copies of built files that were edited.
const KEPT_EDITS: &str = "kept-edits";

/// The output folder's name beside the campaign, when none is given.
pub(crate) fn default_name(gm: bool) -> &'static str {
    if gm { "out-gm" } else { "out" }
}

/// What a build did to the output folder.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Changes {
    /// The number of files created or replaced.
    pub written: usize,
    /// The number of files that were already up to date, and were not touched.
    pub unchanged: usize,
    /// The number of files of earlier builds that were deleted.
    pub removed: usize,
    /// Files that could not be replaced or deleted, such as a PDF that a viewer has locked. All others were.
    pub stuck: Vec<Error>,
    /// Copies of the files that had been edited by hand, or may have been, before they were replaced or deleted.
    pub kept: Vec<PathBuf>,
}

/// A folder that one edition may be written to.
pub(crate) struct Output {
    /// As the user gave it, for messages.
    root: PathBuf,
    /// Absolute, with links resolved.
    real: PathBuf,
    gm: bool,
    kept_edits: PathBuf,
}

impl Output {
    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    fn manifest(&self) -> Result<Manifest, Error> {
        Ok(Manifest::read(&self.root)?.unwrap_or_default())
    }

    /// The files that builds have put here.
    pub(crate) fn listing(&self) -> Result<BTreeSet<String>, Error> {
        Ok(self.manifest()?.files.into_keys().collect())
    }

    /// The trees that builds have put here, and how each was made.
    pub(crate) fn recipes(&self) -> Result<Recipes, Error> {
        Ok(self.manifest()?.recipes)
    }

    /// Makes the `trees` hold `files`, beside whatever in them is not ours. `sources` are what the campaign reads.
    pub(crate) fn write(&self, files: &Files, trees: &Recipes, sources: &BTreeSet<PathBuf>) -> Result<Changes, Error> {
        if let Some(source) = sources.iter().find(|source| source.starts_with(&self.real) && source.exists()) {
            return Err(self.refusal(&format!("the campaign reads {} from it", source.display())));
        }
        let staging = Staging::open(self)?;
        let ours = self.manifest()?;
        let in_trees = |name: &str| Tree::of(name).is_some_and(|tree| trees.contains_key(&tree));
        let stale: Vec<_> = ours.files.keys().filter(|name| in_trees(name) && !files.contains_key(*name)).collect();
        self.refuse_links(folders_of(files.keys().chain(stale.iter().copied())))?;

        let changed = self.changed(files, &ours)?;
        staging.fill(&changed, self)?;
        let kept = self.keep_edits(changed.keys().chain(stale.iter().copied()), &ours)?;
        let mut manifest = Manifest { gm: Some(self.gm), ..ours.clone() };
        manifest.recipes.extend(trees);
        for (name, bytes) in files {
            let checksums = manifest.files.entry(name.clone()).or_default();
            checksums.retain(|_| changed.contains_key(name));
            checksums.push(checksum(bytes));
        }
        manifest.write(&self.root, &staging.folder)?;

        let mut changes = Changes { unchanged: files.len() - changed.len(), kept, ..Changes::default() };
        for name in stale {
            match self.remove(name) {
                Ok(()) => changes.removed += usize::from(manifest.files.remove(name).is_some()),
                Err(error) => changes.stuck.push(error),
            }
        }
        for name in changed.keys() {
            let checksums = manifest.files.entry(name.clone()).or_default();
            let new = checksums.pop();
            match self.move_in(&staging.folder.join(name), name) {
                Ok(()) => (*checksums, changes.written) = (Vec::from_iter(new), changes.written + 1),
                Err(error) => changes.stuck.push(error),
            }
        }
        manifest.write(&self.root, &staging.folder)?;
        Ok(changes)
    }

    /// The files that differ from those in the folder. Fails if one would replace a file that is not ours.
    fn changed(&self, files: &Files, ours: &Manifest) -> Result<Files, Error> {
        let changed: Files = (files.par_iter())
            .filter(|(name, bytes)| !holds(&self.root.join(name), bytes))
            .map(|(name, bytes)| (name.clone(), bytes.clone()))
            .collect();
        let is_foreign = |name: &&String| !ours.files.contains_key(*name) && self.root.join(name).exists();
        match changed.keys().find(is_foreign) {
            Some(name) => Err(self
                .refusal(&format!("it would overwrite {name}, which Domesday did not write"))
                .with_help("move that file away, or choose another folder with `--out`")),
            None => Ok(changed),
        }
    }

    /// Copies to a new folder those of the files that are not as we wrote them.
    fn keep_edits<'a>(&self, names: impl Iterator<Item = &'a String>, ours: &Manifest) -> Result<Vec<PathBuf>, Error> {
        let mut folders = (1_u32..).map(|number| self.kept_edits.join(number.to_string()));
        let folder = folders.find(|folder| folder.symlink_metadata().is_err()).unwrap_or_default();
        let mut kept = Vec::new();
        for (name, checksums) in names.filter_map(|name| ours.files.get_key_value(name)) {
            let path = self.root.join(name);
            if !path.symlink_metadata().is_ok_and(|facts| facts.is_file()) {
                continue;
            }
            let bytes = fs::read(&path).or_cannot("read", &path).map_err(probably_open)?;
            if !checksums.contains(&checksum(&bytes)) {
                let copy = folder.join(name);
                (fs::create_dir_all(copy.parent().unwrap_or(&folder)).and_then(|()| File::create_new(&copy)))
                    .and_then(|mut file| file.write_all(&bytes).and_then(|()| file.sync_all()))
                    .or_cannot(&format!("keep your edits of {} in", path.display()), &copy)?;
                kept.push(copy);
            }
        }
        Ok(kept)
    }

    fn move_in(&self, staged: &Path, name: &str) -> Result<(), Error> {
        let path = self.root.join(name);
        let moved = fs::rename(staged, &path).or_else(|_| {
            fs::create_dir_all(path.parent().unwrap_or(&self.root))?;
            fs::rename(staged, &path)
        });
        moved.or_cannot("replace", &path).map_err(probably_open)
    }

    fn remove(&self, name: &str) -> Result<(), Error> {
        let path = self.root.join(name);
        match fs::remove_file(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => {}
            removed => removed.or_cannot("remove", &path).map_err(probably_open)?,
        }
        // Only a folder that this leaves empty can be removed.
        let _ = path.ancestors().skip(1).take(name.matches('/').count()).try_for_each(fs::remove_dir);
        Ok(())
    }
}

/// The staging folder, held by one build at a time and emptied when dropped.
struct Staging {
    folder: PathBuf,
    _lock: File,
}

impl Staging {
    fn open(output: &Output) -> Result<Self, Error> {
        output.refuse_links([STATE])?;
        let state = output.root.join(STATE);
        fs::create_dir_all(&state).or_cannot("create", &output.root)?;
        let path = state.join("lock");
        let lock = File::options().append(true).read(true).create(true).open(&path).or_cannot("write", &path)?;
        // Some network drives cannot lock. A build there is still safe, unless two run at once.
        let _ = lock.lock();

        let folder = state.join("staging");
        // A killed build may have left it.
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir(&folder).or_cannot("create", &folder)?;
        Ok(Self { folder, _lock: lock })
    }

    fn fill(&self, files: &Files, output: &Output) -> Result<(), Error> {
        for folder in folders_of(files.keys()) {
            fs::create_dir_all(self.folder.join(folder)).or_cannot("create", &output.root.join(folder))?;
        }
        files.par_iter().try_for_each(|(name, bytes)| {
            let written = fs::write(self.folder.join(name), bytes).or_cannot("write", &output.root.join(name));
            written.map_err(|error| error.with_help("the last build is still there, unchanged"))
        })
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.folder);
    }
}

fn probably_open(error: Error) -> Error {
    error.with_help("if a PDF viewer or another program has it open, close it there and build again")
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    fs::metadata(path).is_ok_and(|facts| facts.len() == bytes.len() as u64)
        && fs::read(path).is_ok_and(|found| found == bytes)
}

fn folders_of<'a>(names: impl Iterator<Item = &'a String>) -> BTreeSet<&'a str> {
    names.filter_map(|name| Some(name.rsplit_once('/')?.0)).collect()
}
