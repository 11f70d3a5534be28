//! What commands wrote to the campaign, kept so that each can be taken back.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{env, fs};

use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::home::Home;
use super::write::{Draft, create_file, move_in};
use crate::project::{Attempt, Error};
use crate::source::simplified;

/// Beside the campaign. Patterns and the watcher pass over a name with a leading dot.
pub(super) const FOLDER: &str = ".domesday-undo";
const MOST_STEPS: usize = 20;

/// The step that this process wrote last. A roll that asks saves at each stop, and is still one command.
static OWN_STEP: Mutex<Option<PathBuf>> = Mutex::new(None);

/// One command's changes.
#[derive(Serialize, Deserialize)]
pub(crate) struct Step {
    pub command: String,
    pub files: Vec<Change>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Change {
    /// From the campaign's folder.
    pub path: PathBuf,
    /// None if the command made the file.
    pub before: Option<String>,
    pub after: String,
}

/// A step that is written out, and counts once it is kept.
pub(super) struct Prepared {
    text: NamedTempFile,
    path: PathBuf,
    outdated: Vec<PathBuf>,
}

fn path_of(home: &Home, number: u64) -> PathBuf {
    let name = home.file.file_name().unwrap_or_default().to_string_lossy();
    home.beside(FOLDER).join(format!("{}.{number}.json", name.to_lowercase()))
}

/// The numbers of this campaign's steps, oldest first. Another may share its folder.
fn numbers(home: &Home) -> Vec<u64> {
    let paths = fs::read_dir(home.beside(FOLDER)).into_iter().flatten().flatten().map(|entry| entry.path());
    let number = |path: PathBuf| {
        let number: u32 = Path::new(path.file_stem()?).extension()?.to_str()?.parse().ok()?;
        (path == path_of(home, number.into())).then_some(number.into())
    };
    let mut numbers: Vec<u64> = paths.filter_map(number).collect();
    numbers.sort_unstable();
    numbers
}

fn read(path: &Path) -> Result<Step, Error> {
    let step = serde_json::from_slice::<Step>(&fs::read(path).or_cannot("read", path)?).ok();
    step.filter(|step| step.files.iter().all(|file| simplified(&file.path).is_some()))
        .ok_or_else(|| Error::new(format!("{} is damaged", path.display())).with_help("delete it"))
}

impl Step {
    /// Adds changes that follow straight on from its own. If the GM has edited one of the files between, they do not.
    fn extended(mut self, changes: &[Change]) -> Option<Self> {
        for Change { path, before, after } in changes {
            match self.files.iter_mut().find(|file| file.path == *path) {
                Some(file) if Some(&file.after) == before.as_ref() => file.after.clone_from(after),
                Some(_) => return None,
                None => self.files.push(Change { path: path.clone(), before: before.clone(), after: after.clone() }),
            }
        }
        Some(self)
    }
}

pub(super) fn prepare(home: &Home, files: Vec<Change>) -> Result<Prepared, Error> {
    let (folder, numbers) = (home.beside(FOLDER), numbers(home));
    // The copies hold the GM's secrets. This keeps them out of git, whatever the campaign's own `.gitignore` says.
    create_file(&folder.join(".gitignore"), "*\n")?;
    let last = numbers.last().copied().unwrap_or(0);
    let own = OWN_STEP.lock().ok().and_then(|own| own.clone()).filter(|own| *own == path_of(home, last));
    let own = own.and_then(|own| read(&own).ok()).filter(|step| step.command == command());
    let (number, step) = match own.and_then(|step| step.extended(&files)) {
        Some(step) => (last, step),
        None => (last + 1, Step { command: command(), files }),
    };
    let mut text = NamedTempFile::new_in(&folder).or_cannot("write", &folder)?;
    let json = serde_json::to_vec(&step).map_err(std::io::Error::from);
    json.and_then(|json| text.write_all(&json)).or_cannot("write", &folder)?;
    let outdated = numbers.into_iter().filter(|old| old + MOST_STEPS as u64 <= number);
    Ok(Prepared { text, path: path_of(home, number), outdated: outdated.map(|old| path_of(home, old)).collect() })
}

fn command() -> String {
    let words = env::args_os().skip(1).map(|word| format!(" {}", word.to_string_lossy()));
    format!("domesday{}", words.collect::<String>())
}

impl Prepared {
    pub fn keep(self) -> Result<(), Error> {
        move_in(self.text, &self.path).or_cannot("write", &self.path)?;
        self.outdated.iter().for_each(|path| drop(fs::remove_file(path)));
        if let Ok(mut own) = OWN_STEP.lock() {
            *own = Some(self.path);
        }
        Ok(())
    }
}

/// Puts back every file of the last step, or none if one of them has been edited since. The caller holds the lock.
pub(crate) fn undo(home: &Home) -> Result<Step, Error> {
    let Some(&last) = numbers(home).last() else {
        let help =
            format!("`undo` takes back the last {MOST_STEPS} commands that wrote to the campaign, such as `roll`");
        return Err(Error::new("there is nothing to undo").with_help(help));
    };
    let record = path_of(home, last);
    let step = read(&record)?;
    let (mut drafts, mut made) = (Vec::new(), Vec::new());
    for Change { path, before, after } in &step.files {
        let path = home.beside(path);
        let now = match fs::read(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => None,
            read => Some(read.or_cannot("read", &path)?),
        };
        match before {
            // The GM, or an undo that was cut short, has put it back already.
            _ if now.as_deref() == before.as_deref().map(str::as_bytes) => {}
            _ if now.as_deref() != Some(after.as_bytes()) => return Err(edited(&step, &path, after, now)),
            Some(before) => drafts.push(Draft::new(&path, before)?),
            None => made.push(path),
        }
    }
    drafts.into_iter().try_for_each(Draft::replace)?;
    made.iter().chain([&record]).try_for_each(|path| fs::remove_file(path).or_cannot("remove", path))?;
    Ok(step)
}

fn edited(step: &Step, path: &Path, written: &str, now: Option<Vec<u8>>) -> Error {
    let what = now.map_or("it has since been removed".to_owned(), |now| {
        let same = now.iter().zip(written.as_bytes()).take_while(|(now, then)| now == then);
        let line = same.filter(|(letter, _)| **letter == b'\n').count() + 1;
        format!("that would lose your later edit, which begins at line {line}")
    });
    Error::new(format!("cannot take back what `{}` wrote to {}: {what}", step.command, path.display()))
        .with_help("take your own change back first, or delete the command's lines by hand")
}
