//! Where a campaign lives.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::disk::{self, Disk, resolve};
use super::output::{self, Output};
use crate::campaign::MAIN_FILE;
use crate::project::{Attempt, BuildOptions, Error, Project};

/// Reads a campaign file, or the `campaign.toml` of a folder, with all that it includes.
///
/// # Errors
///
/// Only if that file cannot be read. A campaign with mistakes loads, and [`Project::check`] lists them.
pub fn load(path: impl AsRef<Path>) -> Result<Project, Error> {
    let home = Home::find(path.as_ref())?;
    Project::open(Disk(home.folder()), home.file)
}

impl Project {
    /// The absolute path of every file that has been read or asked for.
    pub(crate) fn inputs(&self) -> BTreeSet<PathBuf> {
        let folder = Home::of(self).folder();
        self.sources.folder.requested().iter().map(|path| folder.join(path)).collect()
    }

    /// The same, with every picture and font of either edition.
    pub(super) fn all_inputs(&self) -> BTreeSet<PathBuf> {
        self.diagnose();
        self.inputs()
    }
}

pub(crate) struct Home {
    /// The main file, by the path that the user gave.
    pub file: PathBuf,
}

impl Home {
    /// `path` is a campaign file, or a folder that holds `campaign.toml`.
    pub fn find(path: &Path) -> Result<Self, Error> {
        let file = if path.is_dir() { path.join(disk::folder(path).locate(MAIN_FILE)) } else { path.to_owned() };
        let file = file.strip_prefix(".").map_or_else(|_| file.clone(), Path::to_owned);
        file.metadata().or_cannot("read", &file).map_err(|error| error.with_help(advice(path)))?;
        Ok(Self { file })
    }

    /// The campaigns' folders in this one, and then those a level further down, as the examples are in a release.
    pub fn all_in(folder: &Path) -> Vec<PathBuf> {
        let inside = |folder: &Path| -> BTreeSet<PathBuf> {
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
            shown.map(|entry| entry.path()).collect()
        };
        let is_campaign = |folder: &PathBuf| folder.join(MAIN_FILE).is_file();
        let (mut found, others): (Vec<_>, Vec<_>) = inside(folder).into_iter().partition(is_campaign);
        found.extend(others.iter().flat_map(|other| inside(other)).filter(is_campaign));
        found
    }

    pub fn of(project: &Project) -> Self {
        Self { file: project.file.clone() }
    }

    /// Absolute, with links resolved.
    pub fn folder(&self) -> PathBuf {
        resolve(&self.beside("")).unwrap_or_else(|_| self.beside(""))
    }

    /// A path in the campaign's folder, as the user would write it.
    pub fn beside(&self, name: impl AsRef<Path>) -> PathBuf {
        self.file.with_file_name(name.as_ref())
    }

    /// Waits until no other command is changing the campaign's files, and keeps others waiting until it is dropped.
    pub fn lock(&self) -> Option<fs::File> {
        // The files themselves are replaced, which would end a lock on them; and Windows cannot lock a folder.
        let held = match cfg!(unix) {
            true => fs::File::open(self.folder()),
            false => fs::File::create(std::env::temp_dir().join("domesday.lock")),
        };
        // Some network drives cannot lock. A file that changed meanwhile is still left alone there.
        held.ok().filter(|held| held.lock().is_ok())
    }

    pub fn output(&self, options: &BuildOptions) -> Result<Output, Error> {
        let root = options.out.clone().unwrap_or_else(|| self.beside(output::default_name(options.gm)));
        Output::new(&root, options.gm, &self.beside(""))
    }
}

fn advice(path: &Path) -> String {
    let entries = fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path());
    // Notepad adds `.txt` unasked, and Windows hides it.
    let is_toml = |entry: &PathBuf| {
        let name = entry.to_string_lossy().to_lowercase();
        name.ends_with(".toml") || name.ends_with(".toml.txt")
    };
    match entries.filter(|entry| is_toml(entry) || entry.join(MAIN_FILE).is_file()).min() {
        Some(other) => format!("if {} is the campaign, give that path after the command", other.display()),
        None => "give the path of a campaign file or of its folder; `domesday init my-kingdom` starts one".to_owned(),
    }
}
