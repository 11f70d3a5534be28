//! The files that a campaign was read from, and places in them.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::folder::{Folder, Found, Unreadable};

/// Parsing takes up to a hundred times a file's size in memory.
pub const MOST_FILE_MEGABYTES: u64 = 5;
const MOST_CAMPAIGN_BYTES: usize = 8 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(u32);

/// A stretch of bytes in one file. The default is the very start of the campaign's main file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        Self { file, start: range.start as u32, end: range.end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Debug)]
struct File {
    name: String,
    /// From the campaign's folder; `None` for a rule set that is compiled in.
    path: Option<PathBuf>,
    text: String,
    line_starts: OnceLock<Vec<usize>>,
}

/// Every file read so far; the first is the campaign's main file.
#[derive(Debug, Default)]
pub struct Sources {
    pub folder: Folder,
    files: Vec<File>,
}

impl Sources {
    pub fn new(folder: Folder) -> Self {
        Self { folder, files: Vec::new() }
    }

    pub fn add(&mut self, name: impl Into<String>, path: Option<PathBuf>, text: impl Into<String>) -> FileId {
        self.files.push(File { name: name.into(), path, text: text.into(), line_starts: OnceLock::new() });
        FileId(self.files.len() as u32 - 1)
    }

    /// Reads a file of the campaign's folder, which messages will call `name`; or says why it cannot.
    pub fn load(&mut self, name: impl Into<String>, file: Result<Found, Unreadable>) -> Result<FileId, String> {
        let read = file.and_then(|file| Ok((self.folder.read(&file, MOST_FILE_MEGABYTES)?, file.path)));
        let (bytes, path) = read.map_err(|why| why.to_string())?;
        if self.files.iter().map(|file| file.text.len()).sum::<usize>() + bytes.len() > MOST_CAMPAIGN_BYTES {
            return Err(format!("the campaign's files are over the limit of {} MB", MOST_CAMPAIGN_BYTES >> 20));
        }
        let advice = "it is not UTF-8 text; save it again as UTF-8, not UTF-16 (\"Unicode\") or ANSI";
        Ok(self.add(name, Some(path), String::from_utf8(bytes).map_err(|_| advice)?))
    }

    pub fn name(&self, file: FileId) -> &str {
        &self.files[file.0 as usize].name
    }

    pub fn path(&self, file: FileId) -> Option<&Path> {
        self.files[file.0 as usize].path.as_deref()
    }

    pub fn text(&self, file: FileId) -> &str {
        &self.files[file.0 as usize].text
    }

    pub fn ids(&self) -> impl Iterator<Item = FileId> + use<> {
        (0..self.files.len() as u32).map(FileId)
    }

    /// The files that are compiled in.
    pub fn built_in(&self) -> Vec<FileId> {
        self.ids().filter(|&file| self.path(file).is_none()).collect()
    }

    /// Line and column, both from 1, where `span` starts. Columns count characters.
    pub fn position(&self, span: Span) -> (usize, usize) {
        let file = &self.files[span.file.0 as usize];
        let starts = file
            .line_starts
            .get_or_init(|| std::iter::once(0).chain(file.text.match_indices('\n').map(|(at, _)| at + 1)).collect());
        let line = starts.partition_point(|&start| start <= span.start as usize);
        let before = file.text.get(starts[line - 1]..span.start as usize).unwrap_or_default();
        (line, before.trim_start_matches('\u{feff}').chars().count() + 1)
    }

    /// Where `needle` stands within `span`, or else `span` itself: for pointing inside a string.
    pub fn narrow(&self, span: Span, needle: &str) -> Span {
        let found = self.text(span.file).get(span.range()).and_then(|text| text.find(needle));
        found.map_or(span, |at| {
            let start = span.start as usize + at;
            Span::new(span.file, start..start + needle.len())
        })
    }
}
