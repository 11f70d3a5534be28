//! Where a campaign lives.

use std::fs;
use std::path::{Path, PathBuf};

use super::error::{Attempt, Error};
use super::folder::Folder;
use super::options::BuildOptions;
use super::output::{self, Output};
use crate::source::locate;

/// The name of a campaign's main file, where only its folder is given.
pub(crate) const MAIN_FILE: &str = "campaign.toml";
/// The JSON Schema beside it, for editors.
pub(crate) const SCHEMA_FILE: &str = "campaign.schema.json";

pub(crate) struct Home {
    /// The main file, by the path that the user gave.
    pub file: PathBuf,
    /// The same, absolute and with links resolved.
    pub real_file: PathBuf,
    pub folder: Folder,
}

impl Home {
    /// `path` is a campaign file, or a folder that holds `campaign.toml`.
    pub fn find(path: &Path) -> Result<Self, Error> {
        let file = if path.is_dir() { locate(path, MAIN_FILE) } else { path.to_owned() };
        let file = file.strip_prefix(".").map_or_else(|_| file.clone(), Path::to_owned);
        let real_file = file.canonicalize().or_cannot("read", &file).map_err(|error| error.with_help(advice(path)))?;
        let folder = Path::new(".").join(file.parent().unwrap_or(&file));
        Ok(Self { folder: Folder::new(folder.canonicalize().or_cannot("read", &folder)?), file, real_file })
    }

    /// A path in the campaign's folder, as the user would write it.
    pub fn beside(&self, name: &str) -> PathBuf {
        self.file.with_file_name(name)
    }

    /// Waits until no other command is changing the campaign's files, and keeps others waiting until it is dropped.
    pub fn lock(&self) -> Option<fs::File> {
        // The files themselves are replaced, which would end a lock on them; and Windows cannot lock a folder.
        let held = match cfg!(unix) {
            true => fs::File::open(self.folder.root()),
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
