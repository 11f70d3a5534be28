//! Reading from the disk.

use std::fs::{self, FileType};
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::cache::DiskCache;
use crate::project::{Attempt, Error};
use crate::source::{Cache, CampaignFiles, FileKind, Folder};

/// A folder, by its absolute path with links resolved.
pub(crate) struct Disk(pub PathBuf);

pub(crate) fn folder(path: &Path) -> Folder {
    Folder::new(Disk(path.canonicalize().unwrap_or_else(|_| path.to_owned())))
}

/// A file that the user named, which need not be one of the campaign's.
pub(crate) fn read_file(path: &Path, most_megabytes: u64) -> Result<Vec<u8>, Error> {
    let (real, cannot) = (path.canonicalize().or_cannot("read", path)?, format!("cannot read {}", path.display()));
    let folder = folder(real.parent().unwrap_or(&real));
    let found = folder.find_anywhere(Path::new(real.file_name().unwrap_or_default()));
    found.and_then(|found| folder.read(&found, most_megabytes)).map_err(|why| Error::new(format!("{cannot}: {why}")))
}

impl CampaignFiles for Disk {
    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        fs::read_dir(self.0.join(folder))
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.file_name().into())
            .collect()
    }

    fn inspect(&self, path: &Path) -> io::Result<(FileKind, PathBuf)> {
        let real = self.0.join(path).canonicalize()?;
        let kind = match fs::metadata(&real)? {
            facts if facts.is_file() => FileKind::File(facts.len()),
            facts if facts.is_dir() => FileKind::Folder,
            _ => FileKind::Other,
        };
        Ok((kind, real.strip_prefix(&self.0).unwrap_or(&real).to_owned()))
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        fs::read(self.0.join(path))
    }

    fn cache(&self) -> Option<Arc<dyn Cache>> {
        Some(Arc::new(DiskCache::beside(&self.0)?))
    }
}

/// Every file, folder and link at any depth, but for what is in `.git` or behind a link.
pub(super) fn all_below(root: &Path) -> Vec<(PathBuf, FileType)> {
    let (mut found, mut folders) = (Vec::new(), vec![root.to_owned()]);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let Ok(kind) = entry.file_type() else { continue };
            folders.extend((kind.is_dir() && entry.file_name() != ".git").then(|| entry.path()));
            found.push((entry.path(), kind));
        }
    }
    found
}

/// The absolute path, with links and `..` resolved, of a place that need not exist yet.
pub(crate) fn resolve(path: &Path) -> Result<PathBuf, Error> {
    let mut real = PathBuf::new();
    for part in std::path::absolute(Path::new(".").join(path)).or_cannot("find", path)?.components() {
        match part {
            Component::ParentDir => drop(real.pop()),
            Component::Prefix(_) => real.push(part),
            _ => {
                real.push(part);
                real = real.canonicalize().unwrap_or(real);
            }
        }
    }
    Ok(real)
}
