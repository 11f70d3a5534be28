//! The disk as an editor sees it.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Host;
use super::workspace::Document;
use crate::source::{Cache, CampaignFiles, FileKind, simplified};

/// A folder in which the editor's text stands for each open file, even one that was never saved.
pub struct Buffers {
    disk: Box<dyn CampaignFiles>,
    /// By their paths from the folder.
    open: BTreeMap<PathBuf, Arc<str>>,
}

impl Buffers {
    /// Every path is absolute, with links resolved.
    pub fn new(host: &dyn Host, folder: &Path, open: &BTreeMap<PathBuf, Document>) -> Self {
        let inside = open
            .iter()
            .filter_map(|(path, open)| Some((path.strip_prefix(folder).ok()?.to_owned(), open.text.clone())));
        Self { disk: host.folder(folder), open: inside.collect() }
    }
}

impl CampaignFiles for Buffers {
    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let (mut names, folder) = (self.disk.list(folder), simplified(folder));
        let here = self.open.keys().filter(|path| path.parent() == folder.as_deref());
        names.extend(here.filter_map(|path| path.file_name().map(PathBuf::from)));
        names.sort();
        names.dedup();
        names
    }

    fn inspect(&self, path: &Path) -> io::Result<(FileKind, PathBuf)> {
        let saved = self.disk.inspect(path);
        let real = saved.as_ref().map_or_else(|_| simplified(path), |(_, real)| Some(real.clone()));
        match real.and_then(|real| self.open.get_key_value(&real)) {
            Some((real, text)) => Ok((FileKind::File(text.len() as u64), real.clone())),
            None => saved,
        }
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if let Some(text) = self.open.get(path) {
            return Ok(text.as_bytes().to_vec());
        }
        let bytes = self.disk.read(path)?;
        // An editor drops the byte order mark as it opens a file, so its columns do not count it.
        let is_picture = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
        Ok(bytes.strip_prefix("\u{feff}".as_bytes()).filter(|_| !is_picture).map(<[u8]>::to_vec).unwrap_or(bytes))
    }

    fn cache(&self) -> Option<Arc<dyn Cache>> {
        self.disk.cache()
    }
}
