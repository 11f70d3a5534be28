//! Keeps scaled pictures beside the campaign. Whatever goes wrong here costs only the time to scale them again.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use tempfile::NamedTempFile;

use super::write::{create_file, move_in};
use crate::source::{Cache, digest};

/// Patterns and the watcher pass over a name with a leading dot.
pub(super) const FOLDER: &str = ".domesday-cache";
const MOST_BYTES: u64 = 500 << 20;
/// No file counts for less, which bounds their number too.
const LEAST_BYTES: u64 = 64 << 10;
/// Starts the name of each entry and of each draft of one. No other file is ever deleted.
const PREFIX: &str = "picture-";

pub(super) struct DiskCache {
    campaign: PathBuf,
    /// Tells this build of the program from others, whose libraries may scale to other bytes.
    program: u128,
    most_bytes: u64,
}

impl DiskCache {
    pub fn beside(campaign: &Path) -> Option<Self> {
        // A link could lead into a folder that is published.
        if campaign.join(FOLDER).is_symlink() {
            return None;
        }
        let program = env::current_exe().and_then(fs::metadata).ok()?;
        let program = format!("{} {} {:?}", env!("CARGO_PKG_VERSION"), program.len(), program.modified().ok());
        Some(Self { campaign: campaign.to_owned(), program: digest(program.as_bytes()), most_bytes: MOST_BYTES })
    }

    fn path(&self, key: u128) -> PathBuf {
        self.campaign.join(FOLDER).join(format!("{PREFIX}{:032x}", key ^ self.program))
    }

    fn write(&self, key: u128, bytes: &[u8]) -> Option<()> {
        let folder = self.campaign.join(FOLDER);
        // Secret pictures are here too. This keeps them out of git, whatever the campaign's own `.gitignore` says.
        create_file(&folder.join(".gitignore"), "*\n").ok()?;
        let mut draft = NamedTempFile::with_prefix_in(PREFIX, &folder).ok()?;
        draft.write_all(bytes).ok()?;
        move_in(draft, &self.path(key)).ok()
    }

    /// Deletes the oldest entries, until the rest fit.
    fn trim(&self) {
        let entry = |entry: fs::DirEntry| {
            let facts = entry.metadata().ok().filter(|_| entry.file_name().to_string_lossy().starts_with(PREFIX))?;
            Some((facts.modified().ok()?, facts.len().max(LEAST_BYTES), entry.path()))
        };
        let mut entries: Vec<_> =
            fs::read_dir(self.campaign.join(FOLDER)).into_iter().flatten().flatten().filter_map(entry).collect();
        entries.sort_unstable();
        let mut total = 0;
        for (_, size, path) in entries.into_iter().rev() {
            total += size;
            if total > self.most_bytes {
                let _ = fs::remove_file(path);
            }
        }
    }
}

impl Cache for DiskCache {
    fn get(&self, key: u128) -> Option<Vec<u8>> {
        let path = self.path(key);
        path.symlink_metadata().ok().filter(|facts| facts.is_file() && facts.len() <= self.most_bytes)?;
        fs::read(path).ok()
    }

    fn put(&self, key: u128, bytes: &[u8]) {
        self.write(key, bytes);
        self.trim();
    }

    /// Every write sets a file's time of change, and no program can set that back.
    #[cfg(unix)]
    fn stamp(&self, path: &Path) -> Option<String> {
        use std::os::unix::fs::MetadataExt;
        use std::time::UNIX_EPOCH;

        let facts = fs::metadata(self.campaign.join(path)).ok()?;
        // Some disks count time in steps of two seconds, within which a second write would leave no trace.
        let is_settled = facts.ctime() + 2 < i64::try_from(UNIX_EPOCH.elapsed().ok()?.as_secs()).ok()?;
        let times = (facts.ctime(), facts.ctime_nsec(), facts.mtime(), facts.mtime_nsec());
        is_settled.then(|| format!("{:?}", (path, facts.ino(), facts.len(), times)))
    }

    /// A photo editor can keep a file's size and all the times that can be asked for here.
    #[cfg(not(unix))]
    fn stamp(&self, _: &Path) -> Option<String> {
        None
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, UNIX_EPOCH};

    use super::*;

    #[test]
    fn the_oldest_entries_make_room_and_no_other_file_does() {
        let campaign = tempfile::tempdir().unwrap();
        let cache = DiskCache { most_bytes: 3 * LEAST_BYTES, ..DiskCache::beside(campaign.path()).unwrap() };
        for key in 0..5_u8 {
            cache.put(key.into(), &[key]);
            let entry = fs::File::options().write(true).open(cache.path(key.into())).unwrap();
            entry.set_modified(UNIX_EPOCH + Duration::from_secs(1_000_000_000 + 10 * u64::from(key))).unwrap();
        }
        assert_eq!((0..5).filter_map(|key| cache.get(key)).collect::<Vec<_>>(), [[2], [3], [4]]);
        cache.put(5, &vec![0; 3 * LEAST_BYTES as usize]);
        assert_eq!(fs::read_dir(campaign.path().join(FOLDER)).unwrap().count(), 2);
        assert!(campaign.path().join(FOLDER).join(".gitignore").exists());
    }

    #[test]
    fn another_build_of_the_program_gets_no_entry() {
        let campaign = tempfile::tempdir().unwrap();
        let cache = DiskCache::beside(campaign.path()).unwrap();
        cache.put(1, b"pixels");
        assert!(cache.get(1).is_some());
        assert_eq!(DiskCache { program: 7, ..cache }.get(1), None);
    }
}
