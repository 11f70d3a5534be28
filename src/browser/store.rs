//! The campaign's files, as the page last sent them.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::lsp::Host;
use crate::project::Error;
use crate::source::{Cache, CampaignFiles, FileKind};

/// Where the language server is told that they are.
const FOLDER: &str = "/campaign";

#[derive(Clone, Default)]
pub struct Store(Arc<Mutex<Kept>>);

#[derive(Default)]
struct Kept {
    files: BTreeMap<PathBuf, Vec<u8>>,
    /// Scaled pictures, which would else be scaled again after every key.
    cache: HashMap<u128, Vec<u8>>,
    /// The page sends a new one with each request.
    seed: u64,
}

impl Store {
    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn replace(&self, files: BTreeMap<PathBuf, Vec<u8>>) {
        *self.kept() = Kept { files, ..Kept::default() };
    }

    pub fn write(&self, path: PathBuf, bytes: Option<Vec<u8>>) {
        match bytes {
            Some(bytes) => self.kept().files.insert(path, bytes),
            None => self.kept().files.remove(&path),
        };
    }

    pub fn set_seed(&self, seed: u64) {
        self.kept().seed = seed;
    }
}

impl CampaignFiles for Store {
    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.kept().files.list(folder)
    }

    fn inspect(&self, path: &Path) -> io::Result<(FileKind, PathBuf)> {
        self.kept().files.inspect(path)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.kept().files.read(path)
    }

    fn cache(&self) -> Option<Arc<dyn Cache>> {
        Some(Arc::new(self.clone()))
    }
}

impl Cache for Store {
    fn get(&self, key: u128) -> Option<Vec<u8>> {
        self.kept().cache.get(&key).cloned()
    }

    fn put(&self, key: u128, bytes: &[u8]) {
        self.kept().cache.insert(key, bytes.to_vec());
    }

    fn stamp(&self, _: &Path) -> Option<String> {
        None
    }
}

impl Host for Store {
    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        Some(path.to_owned())
    }

    fn folder(&self, path: &Path) -> Box<dyn CampaignFiles> {
        if path == Path::new(FOLDER) { Box::new(self.clone()) } else { Box::new(BTreeMap::new()) }
    }

    fn seed(&self) -> Result<u64, Error> {
        Ok(self.kept().seed)
    }
}
