//! Results that are slow to make, which a host may keep from one run to the next.

use std::hash::Hash;
use std::path::Path;
use std::sync::Arc;

use xxhash_rust::xxh3::{Xxh3, xxh3_128};

/// Where a host keeps scaled pictures. It may lose or damage any entry, but must not give one to another version of
/// the program. Entries hold the GM's secrets.
pub trait Cache: Send + Sync {
    /// What was last put under this key.
    fn get(&self, key: u128) -> Option<Vec<u8>>;

    /// Keeps the bytes, if it can.
    fn put(&self, key: u128, bytes: &[u8]);

    /// A text that is never the same for two files, or for two states of one; none if only reading it can tell.
    fn stamp(&self, path: &Path) -> Option<String>;
}

/// The host's cache, if it has one, with each entry under a checksum.
#[derive(Clone, Default)]
pub struct Memo(pub Option<Arc<dyn Cache>>);

impl Memo {
    pub fn stamp(&self, path: &Path) -> Option<String> {
        self.0.as_ref()?.stamp(path)
    }

    pub fn recall(&self, key: impl Hash) -> Option<Vec<u8>> {
        let key = number(key);
        let mut bytes = self.0.as_ref()?.get(key)?;
        let kept = bytes.split_off(bytes.len().checked_sub(size_of::<u128>())?);
        (kept == checksum(key, &bytes)).then_some(bytes)
    }

    pub fn keep(&self, key: impl Hash, bytes: &[u8]) {
        if let Some(cache) = &self.0 {
            let key = number(key);
            cache.put(key, &[bytes, &checksum(key, bytes)].concat());
        }
    }

    /// `key` must hold all that `make` depends on.
    pub fn get_or_make<E>(&self, key: impl Hash, make: impl FnOnce() -> Result<Vec<u8>, E>) -> Result<Vec<u8>, E> {
        self.recall(&key).map_or_else(|| make().inspect(|bytes| self.keep(&key, bytes)), Ok)
    }
}

/// Stands for the bytes, in a key or a name. It is the same on every platform.
pub fn digest(bytes: &[u8]) -> u128 {
    xxh3_128(bytes)
}

fn number(key: impl Hash) -> u128 {
    let mut hasher = Xxh3::new();
    key.hash(&mut hasher);
    hasher.digest128()
}

/// With the key in it, one entry cannot pass for another.
fn checksum(key: u128, bytes: &[u8]) -> [u8; 16] {
    (key ^ digest(bytes)).to_le_bytes()
}
