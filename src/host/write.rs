//! The only ways in which Domesday writes a GM's own files.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::home::Home;
use super::undo::{self, Change};
use crate::campaign::edit::{self, FileEdit};
use crate::project::{Attempt, Error, Project};

impl Project {
    /// Makes every change to the campaign's files, or none if one of them was saved since it was read.
    /// `undo` can take them back.
    ///
    /// The caller has held [`Home::lock`] since before the campaign was loaded.
    pub(crate) fn apply(&self, changes: &[&FileEdit]) -> Result<(), Error> {
        let (mut drafts, mut new_files, mut step) = (Vec::new(), Vec::new(), Vec::new());
        for FileEdit { path, old, edits } in changes.iter().filter(|change| !change.edits.is_empty()) {
            let text = edit::apply(old.unwrap_or_default(), edits);
            step.push(Change { path: path.clone(), before: old.map(str::to_owned), after: text.clone() });
            let path = Home::of(self).beside(path);
            match old {
                Some(old) => drafts.push((Draft::new(&path, &text)?, old)),
                None => new_files.push((path, text)),
            }
        }
        if step.is_empty() {
            return Ok(());
        }
        let step = undo::prepare(&Home::of(self), step)?;
        // Compared last, after the slow flush, to leave an editor the shortest moment in which to save unnoticed.
        for (Draft { path, .. }, old) in &drafts {
            if fs::read(path).or_cannot("read", path)? != old.as_bytes() {
                let message = format!("{} changed while this command ran, so it was left as it is", path.display());
                return Err(Error::new(message).with_help("run the command again"));
            }
        }
        for (path, text) in new_files {
            if !create_file(&path, &text)? {
                return Err(Error::new(format!("{} is already there", path.display())));
            }
        }
        drafts.into_iter().try_for_each(|(draft, _)| draft.replace())?;
        step.keep()
    }

    /// Writes a file that the user asked for by name, in place of any that is there and that the campaign does not read.
    pub(crate) fn write_file(&self, path: &Path, text: &str) -> Result<(), Error> {
        if create_file(path, text)? {
            return Ok(());
        }
        if self.all_inputs().contains(&path.canonicalize().or_cannot("find", path)?) {
            let message = format!("cannot write {}: the campaign reads that file", path.display());
            return Err(Error::new(message).with_help("choose another name"));
        }
        Draft::new(path, text)?.replace()
    }
}

/// A file's new text, which replaces the old in one step, so that a kill or a full disk leaves one or the other.
///
/// A symbolic link stays a link to the changed file, and permissions are kept.
pub(super) struct Draft {
    path: PathBuf,
    target: PathBuf,
    text: NamedTempFile,
}

impl Draft {
    pub fn new(path: &Path, new: &str) -> Result<Self, Error> {
        let target = path.canonicalize().or_cannot("find", path)?;
        let permissions = fs::metadata(&target).or_cannot("read", path)?.permissions();
        if permissions.readonly() {
            return Err(Error::new(format!("cannot write {}: it is read-only", path.display())));
        }
        let folder = target.parent().unwrap_or(&target);
        let mut text = tempfile::Builder::new().prefix(".domesday-").tempfile_in(folder).or_cannot("write", path)?;
        let file = text.as_file_mut();
        (file.set_permissions(permissions))
            .and_then(|()| file.write_all(new.as_bytes()))
            .and_then(|()| file.sync_all())
            .or_cannot("write", path)?;
        Ok(Self { path: path.to_owned(), target, text })
    }

    pub fn replace(self) -> Result<(), Error> {
        let moved = move_in(self.text, &self.target).or_cannot("replace", &self.path);
        moved.map_err(|error| error.with_help("if another program has it open, close it there and try again"))
    }
}

/// On Windows, tempfile's `persist` fails while any other program has the target open, as a virus scanner may.
pub(super) fn move_in(draft: NamedTempFile, target: &Path) -> io::Result<()> {
    let draft = draft.into_temp_path().keep()?;
    fs::rename(&draft, target).inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// Writes a file, and the folders above it, unless it exists. Says whether it did.
pub(crate) fn create_file(path: &Path, text: &str) -> Result<bool, Error> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).or_cannot("create", folder)?;
    let mut file = match fs::File::create_new(path) {
        Err(cause) if cause.kind() == ErrorKind::AlreadyExists => return Ok(false),
        created => created.or_cannot("create", path)?,
    };
    let written = file.write_all(text.as_bytes()).or_cannot("write", path);
    drop(file);
    // Half a file would be taken for the GM's own the next time.
    written.inspect_err(|_| drop(fs::remove_file(path))).map(|()| true)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folder_with(text: &str) -> (tempfile::TempDir, std::path::PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("campaign.toml");
        fs::write(&file, text).unwrap();
        (folder, file)
    }

    /// Makes a new file too.
    fn replace_file(path: &Path, old: &str, new: &str) -> Result<(), Error> {
        let change = |path: &Path, old: Option<_>| {
            let edits = vec![edit::TextEdit { range: 0..old.map_or(0, str::len), text: new.into() }];
            FileEdit { path: path.file_name().unwrap().into(), old, edits }
        };
        crate::load(path)?.apply(&[&change("new.toml".as_ref(), None), &change(path, Some(old))])
    }

    #[test]
    fn a_save_made_meanwhile_is_kept_and_no_other_file_changes() {
        let (folder, file) = folder_with("saved meanwhile");
        let error = replace_file(&file, "as read", "rolled").unwrap_err();
        assert!(error.to_string().contains("changed while this command ran"));
        assert_eq!(fs::read_to_string(&file).unwrap(), "saved meanwhile");
        // Beside it is only the folder for `undo`, with nothing to take back.
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
        assert!(undo::undo(&Home { file }).is_err());
    }

    #[test]
    fn a_read_only_file_is_left_alone() {
        let (_folder, file) = folder_with("old");
        let mut permissions = fs::metadata(&file).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&file, permissions).unwrap();
        assert!(replace_file(&file, "old", "new").unwrap_err().to_string().contains("read-only"));
        assert_eq!(fs::read_to_string(&file).unwrap(), "old");
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_survive() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let (folder, file) = folder_with("old");
        fs::set_permissions(&file, fs::Permissions::from_mode(0o664)).unwrap();
        let link = folder.path().join("link.toml");
        symlink(&file, &link).unwrap();

        replace_file(&link, "old", "new").unwrap();
        assert!(link.is_symlink() && folder.path().join("new.toml").exists());
        assert_eq!(fs::read_to_string(&file).unwrap(), "new");
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o664);
    }
}
