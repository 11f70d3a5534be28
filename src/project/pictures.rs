//! Reads pictures and fonts.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::document::{Image, Purpose};
use crate::source::{FileKind, Folder, Found, Memo, Unreadable, refuse_backslashes, simplified};

/// Room for a font of all Chinese or a photograph of 48 megapixels.
const MAX_MEGABYTES: u64 = 32;
const MAX_MEGABYTES_OF_PICTURES: u64 = 4000;
/// A small file can unpack to a very large picture.
const MAX_MILLIONS_OF_PIXELS: u64 = 10_000;

type Slot = Arc<OnceLock<Result<Arc<Image>, String>>>;

/// Each picture is loaded once for each purpose, however many pages show it, and several can be loaded at once.
#[derive(Default)]
pub(super) struct Pictures {
    slots: Mutex<BTreeMap<(PathBuf, Purpose), Slot>>,
    memo: OnceLock<Memo>,
    bytes: AtomicU64,
    pixels: AtomicU64,
}

impl Pictures {
    /// The picture at a path as the GM typed it, or a sentence saying why not.
    pub fn get(&self, folder: &Folder, typed: &str, purpose: Purpose) -> Result<Arc<Image>, String> {
        let found = find(folder, typed)?;
        let key = (found.path.clone(), purpose);
        let slot = self.slots.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default().clone();
        slot.get_or_init(|| self.load(folder, &found, typed, purpose)).clone()
    }

    fn load(&self, folder: &Folder, found: &Found, typed: &str, purpose: Purpose) -> Result<Arc<Image>, String> {
        let over = |limit: String| Err(format!("the campaign's pictures are over the limit of {limit} in all"));
        if self.bytes.load(Relaxed) > MAX_MEGABYTES_OF_PICTURES << 20 {
            return over(format!("{MAX_MEGABYTES_OF_PICTURES} MB"));
        }
        if self.pixels.load(Relaxed) > MAX_MILLIONS_OF_PIXELS * 1_000_000 {
            return over(format!("{MAX_MILLIONS_OF_PIXELS} million pixels"));
        }
        if let FileKind::File(size) = found.kind {
            self.bytes.fetch_add(size.min(MAX_MEGABYTES << 20), Relaxed);
        }
        let memo = self.memo.get_or_init(|| folder.memo());
        let image = Image::load(typed, purpose, memo, memo.stamp(&found.real), || read(folder, typed))?;
        self.pixels.fetch_add(image.pixels, Relaxed);
        Ok(Arc::new(image))
    }
}

/// The file at a path as the GM typed it, or a sentence saying why not.
pub(super) fn read(folder: &Folder, typed: &str) -> Result<Vec<u8>, String> {
    folder.read(&find(folder, typed)?, MAX_MEGABYTES).map_err(|why| explain(&why, typed))
}

/// The path of a picture that may be anywhere. Of several, none is chosen, since one of them may be a secret.
pub(super) fn located<'a>(folder: &'a Folder, typed: &'a str) -> Result<&'a str, String> {
    let Some(name) = typed.strip_prefix(crate::document::ANYWHERE) else { return Ok(typed) };
    if find(folder, name).is_ok() {
        return Ok(name);
    }
    match folder.named(name)[..] {
        [] => Ok(name),
        [path] => Ok(path),
        [first, second, ..] => Err(format!("`{name}` could be `{first}` or `{second}`; write its whole path")),
    }
}

fn find(folder: &Folder, typed: &str) -> Result<Found, String> {
    refuse_backslashes(typed)?;
    let path = simplified(Path::new(typed)).ok_or(Unreadable::Outside);
    path.and_then(|path| folder.find(path)).map_err(|why| explain(&why, typed))
}

fn explain(why: &Unreadable, typed: &str) -> String {
    match why {
        Unreadable::Io(cause) if cause.kind() == ErrorKind::NotFound => {
            format!("there is no file `{typed}` in the campaign's folder")
        }
        Unreadable::Io(cause) => format!("cannot read `{typed}`: {}", cause.kind()),
        Unreadable::Outside => {
            format!("`{typed}` is outside the campaign's folder; copy it in, and give its path from there")
        }
        Unreadable::NotAFile => format!("`{typed}` is not a file"),
        Unreadable::TooLarge(most) => format!("`{typed}` is over the limit of {most} MB for a picture or font"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folder_with(bytes: Vec<u8>) -> Folder {
        Folder::new(BTreeMap::from([("Art/E\u{301}cu.PNG".into(), bytes)]))
    }

    #[test]
    fn letter_case_and_the_form_of_accents_do_not_matter() {
        assert_eq!(read(&folder_with(b"arms".into()), "./art/../art/\u{e9}cu.png").unwrap(), b"arms");
    }

    #[test]
    fn each_refusal_names_its_cause() {
        let folder = folder_with(vec![0; (32 << 20) + 1]);
        for (typed, cause) in [
            ("art/\u{e9}cu.png", "limit of 32 MB"),
            ("Art", "not a file"),
            ("art\\arms.png", "write it as `art/arms.png`"),
            ("later.png", "there is no file `later.png`"),
            ("Art/../../private.png", "outside the campaign's folder"),
            ("/private.png", "outside the campaign's folder"),
        ] {
            assert!(read(&folder, typed).unwrap_err().contains(cause), "{typed}");
        }
        assert!(folder.requested().contains(Path::new("later.png")));
    }
}
