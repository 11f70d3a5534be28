//! The campaign's folder: the one way in for its text, pictures and fonts, and the one place that keeps paths inside it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::{fmt, io};

use unicode_normalization::UnicodeNormalization;

use super::cache::{Cache, Memo};

/// The folder that marks an output folder, and holds its manifest.
pub const OUTPUT_STATE: &str = ".domesday";
/// A campaign file may lie in a home folder, with a whole disk below it.
const MAX_SEARCHED: usize = 50_000;

/// Where a campaign's files are kept: on a disk, in an editor or in memory. Paths start at the campaign's folder.
pub trait CampaignFiles: Send + Sync {
    /// The names in a folder, in any order; none if there is no such folder.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;

    /// What is at `path`, and its path once links and `..` are resolved, which may lead out of the campaign's folder.
    ///
    /// # Errors
    ///
    /// If there is nothing.
    fn inspect(&self, path: &Path) -> io::Result<(FileKind, PathBuf)>;

    /// The bytes of a file, by the path that [`inspect`](Self::inspect) gave.
    ///
    /// # Errors
    ///
    /// If it cannot be read.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// Where scaled pictures are kept. Without it the output is the same, and each [`Project`](crate::Project) scales
    /// them anew.
    fn cache(&self) -> Option<Arc<dyn Cache>> {
        None
    }
}

/// What a path leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// An ordinary file of this many bytes.
    File(u64),
    /// A folder.
    Folder,
    /// Such as a device or a pipe, which is never read.
    Other,
}

/// Files held in memory, by their paths.
impl CampaignFiles for BTreeMap<PathBuf, Vec<u8>> {
    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let Some(folder) = simplified(folder) else { return Vec::new() };
        let names = self.keys().filter_map(|path| path.strip_prefix(&folder).ok()?.iter().next());
        names.collect::<BTreeSet<_>>().into_iter().map(PathBuf::from).collect()
    }

    fn inspect(&self, path: &Path) -> io::Result<(FileKind, PathBuf)> {
        let Some(path) = simplified(path) else { return Ok((FileKind::Other, path.to_owned())) };
        match self.range(path.clone()..).next() {
            Some((first, bytes)) if *first == path => Ok((FileKind::File(bytes.len() as u64), path)),
            Some((first, _)) if first.starts_with(&path) => Ok((FileKind::Folder, path)),
            _ => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.get(path).cloned().ok_or(io::ErrorKind::NotFound.into())
    }
}

/// Files of which some have a newer text, by their real paths.
struct Unsaved(Arc<dyn CampaignFiles>, BTreeMap<PathBuf, String>);

impl CampaignFiles for Unsaved {
    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.0.list(folder)
    }

    fn inspect(&self, path: &Path) -> io::Result<(FileKind, PathBuf)> {
        self.0.inspect(path)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.1.get(path).map_or_else(|| self.0.read(path), |text| Ok(text.clone().into()))
    }

    fn cache(&self) -> Option<Arc<dyn Cache>> {
        self.0.cache()
    }
}

#[derive(Debug)]
pub enum Unreadable {
    Io(io::Error),
    Outside,
    NotAFile,
    /// Over this many megabytes.
    TooLarge(u64),
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(cause) => cause.fmt(f),
            Self::Outside => f.write_str("it is outside the campaign's folder"),
            Self::NotAFile => f.write_str("it is not an ordinary file"),
            Self::TooLarge(most) => write!(f, "it is over the limit of {most} MB for one file"),
        }
    }
}

/// What a path led to, and may be read.
pub struct Found {
    /// As it was asked for.
    pub path: PathBuf,
    /// With links resolved.
    pub real: PathBuf,
    pub kind: FileKind,
}

pub struct Folder {
    files: Arc<dyn CampaignFiles>,
    /// Every path asked for, found or not: creating a missing one must also start a rebuild.
    requested: Mutex<BTreeSet<PathBuf>>,
    /// For [`Self::named`].
    all: OnceLock<Vec<String>>,
}

impl Default for Folder {
    fn default() -> Self {
        Self::new(BTreeMap::new())
    }
}

impl fmt::Debug for Folder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.requested.fmt(f)
    }
}

impl Folder {
    pub fn new(files: impl CampaignFiles + 'static) -> Self {
        Self { files: Arc::new(files), requested: Mutex::default(), all: OnceLock::new() }
    }

    /// The same files, as they would be if these were saved.
    pub fn with_unsaved(&self, texts: Vec<(&Path, String)>) -> impl CampaignFiles + use<> {
        let texts = texts.into_iter().filter_map(|(path, text)| Some((self.files.inspect(path).ok()?.1, text)));
        Unsaved(self.files.clone(), texts.collect())
    }

    pub fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.files.list(folder)
    }

    pub fn kind(&self, path: &Path) -> Option<FileKind> {
        self.files.inspect(path).ok().map(|(kind, _)| kind)
    }

    /// Windows and macOS find `Arms.PNG` under the name `arms.png`, so a campaign made there must work everywhere.
    pub fn locate(&self, typed: impl AsRef<Path>) -> PathBuf {
        let parts = typed.as_ref().components().filter(|part| *part != Component::CurDir);
        parts.fold(PathBuf::new(), |folder, part| {
            let exact = folder.join(part);
            if !matches!(part, Component::Normal(_)) || self.kind(&exact).is_some() {
                return exact;
            }
            let wanted = fold_file_name(&part.as_os_str().to_string_lossy());
            let alike = self.list(&folder).into_iter().filter(|name| fold_file_name(&name.to_string_lossy()) == wanted);
            alike.min().map_or(exact, |name| folder.join(name))
        })
    }

    /// A file that the campaign names. One outside the folder is refused, even behind a link, so that a stranger's
    /// campaign cannot publish it.
    pub fn find(&self, typed: impl AsRef<Path>) -> Result<Found, Unreadable> {
        let found = self.find_anywhere(&self.locate(typed))?;
        let is_inside = found.real.components().all(|part| matches!(part, Component::Normal(_)));
        if is_inside { Ok(found) } else { Err(Unreadable::Outside) }
    }

    /// The files whose paths end in `tail`, at any depth, but not in a hidden folder, an output folder or behind a link.
    pub fn named(&self, tail: &str) -> Vec<&str> {
        let tail = fold_file_name(&format!("/{tail}"));
        let all = self.all.get_or_init(|| self.search()).iter().map(String::as_str);
        all.filter(|path| fold_file_name(&format!("/{path}")).ends_with(&tail)).collect()
    }

    fn search(&self) -> Vec<String> {
        let (mut files, mut folders, mut left) = (Vec::new(), VecDeque::from([String::new()]), MAX_SEARCHED);
        while let Some(folder) = folders.pop_front() {
            let names: BTreeSet<PathBuf> = self.list(Path::new(&folder)).into_iter().collect();
            if !folder.is_empty() && names.contains(Path::new(OUTPUT_STATE)) {
                continue;
            }
            for name in names.iter().filter_map(|name| name.to_str()).filter(|name| !name.starts_with('.')).take(left) {
                let path = format!("{folder}{name}");
                left -= 1;
                match self.files.inspect(Path::new(&path)) {
                    Ok((FileKind::File(_), _)) => files.push(path),
                    Ok((FileKind::Folder, real)) if real == Path::new(&path) => folders.push_back(path + "/"),
                    _ => {}
                }
            }
        }
        files
    }

    /// A file that the user names in a command.
    pub fn find_anywhere(&self, path: &Path) -> Result<Found, Unreadable> {
        let note = |path: &Path| self.requested.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_owned());
        note(path);
        let (kind, real) = self.files.inspect(path).map_err(Unreadable::Io)?;
        note(&real);
        Ok(Found { path: path.to_owned(), real, kind })
    }

    pub fn read(&self, found: &Found, most_megabytes: u64) -> Result<Vec<u8>, Unreadable> {
        match found.kind {
            FileKind::File(size) if size > most_megabytes << 20 => Err(Unreadable::TooLarge(most_megabytes)),
            FileKind::File(_) => self.files.read(&found.real).map_err(Unreadable::Io),
            _ => Err(Unreadable::NotAFile),
        }
    }

    pub fn memo(&self) -> Memo {
        Memo(self.files.cache())
    }

    pub fn requested(&self) -> BTreeSet<PathBuf> {
        self.requested.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

/// The path without `.` and `..`; `None` if it leaves the folder that it starts in.
pub fn simplified(path: &Path) -> Option<PathBuf> {
    path.components().try_fold(PathBuf::new(), |mut path, part| match part {
        Component::Normal(name) => Some(path.join(name)),
        Component::CurDir => Some(path),
        Component::ParentDir => path.pop().then_some(path),
        _ => None,
    })
}

/// Refuses a Windows path. In double quotes TOML has already taken `\t` in `rules\table.toml` for a tab, and so on.
pub fn refuse_backslashes(typed: &str) -> Result<(), String> {
    let escapes = [('\t', "\\t"), ('\n', "\\n"), ('\r', "\\r"), ('\u{8}', "\\b"), ('\u{c}', "\\f"), ('\u{1b}', "\\e")];
    let typed = escapes.into_iter().fold(typed.to_owned(), |text, (letter, escape)| text.replace(letter, escape));
    if typed.contains('\\') {
        return Err(format!("`{typed}` has backslashes; write it as `{}`", typed.replace('\\', "/")));
    }
    Ok(())
}

/// A file's name as Windows and macOS compare it.
pub fn fold_file_name(name: &str) -> String {
    name.to_lowercase().nfc().collect()
}
