//! The files that are open in the editor, and which campaign each belongs to.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use gen_lsp_types::Uri;

use super::Host;
use super::buffers::Buffers;
use super::reading::Reading;
use super::uri;
use crate::assist;
use crate::campaign::MAIN_FILE;
use crate::source::{CampaignFiles, Folder, MOST_FILE_MEGABYTES};

/// How many folders up a file's campaign is looked for.
const MOST_FOLDERS: usize = 8;

#[derive(Clone)]
pub struct Document {
    pub uri: Uri,
    pub version: i32,
    pub text: Arc<str>,
    /// The main file of its campaign, if it has one.
    main: Option<PathBuf>,
}

/// Every path here is absolute, with links resolved.
pub struct Workspace {
    pub host: Box<dyn Host>,
    documents: BTreeMap<PathBuf, Document>,
    /// By main file. One is dropped when a file of it changes, and read again when it is next wanted.
    readings: BTreeMap<PathBuf, Rc<Reading>>,
}

impl Workspace {
    pub fn new(host: Box<dyn Host>) -> Self {
        Self { host, documents: BTreeMap::new(), readings: BTreeMap::new() }
    }

    pub fn open(&mut self, uri: Uri, version: i32, text: String) {
        let Some(path) = uri::to_path(&uri).and_then(|path| self.host.resolve(&path)) else { return };
        self.documents.insert(path, Document { uri, version, text: text.into(), main: None });
        self.forget_disk();
        self.find_campaigns();
    }

    pub fn change(&mut self, uri: &Uri, version: i32, text: String) {
        let Some((path, document)) = self.documents.iter_mut().find(|(_, open)| open.uri == *uri) else { return };
        (document.version, document.text) = (version, text.into());
        self.readings.retain(|main, reading| document.main.as_ref() != Some(main) && reading.file_at(path).is_none());
    }

    pub fn close(&mut self, uri: &Uri) {
        self.documents.retain(|_, open| open.uri != *uri);
        self.forget_disk();
    }

    pub fn forget_disk(&mut self) {
        self.readings.clear();
    }

    /// An open file's campaign, and its path from that campaign's folder.
    pub fn campaign_of(&mut self, uri: &Uri) -> Option<(Rc<Reading>, PathBuf)> {
        let (path, document) = self.documents.iter().find(|(_, open)| open.uri == *uri)?;
        let (path, main) = (path.clone(), document.main.clone()?);
        let reading = self.read(&main)?;
        let file = reading.file_at(&path).or_else(|| Some(path.strip_prefix(main.parent()?).ok()?.to_owned()))?;
        Some((reading, file))
    }

    /// Every campaign that has a file open.
    pub fn campaigns(&mut self) -> Vec<Rc<Reading>> {
        let mains: BTreeSet<_> = self.documents.values().filter_map(|open| open.main.clone()).collect();
        self.readings.retain(|main, _| mains.contains(main));
        mains.iter().filter_map(|main| self.read(main)).collect()
    }

    /// The open files that belong to a campaign.
    pub fn documents(&self) -> impl Iterator<Item = &Document> {
        self.documents.values().filter(|open| open.main.is_some())
    }

    fn read(&mut self, main: &Path) -> Option<Rc<Reading>> {
        if !self.readings.contains_key(main) {
            self.readings.insert(main.to_owned(), Rc::new(Reading::new(&*self.host, main, &self.documents)?));
        }
        self.readings.get(main).cloned()
    }

    /// Gives each open file its campaign, which an edit to an `include` can change.
    pub fn find_campaigns(&mut self) {
        for (path, Document { main, text, .. }) in self.documents.clone() {
            // A main file stays one while its `rules` is retyped, and a broken campaign does not say what it includes.
            let is_kept = main.as_ref().and_then(|main| self.read(main)).is_some_and(|reading| {
                reading.main != path && reading.file_at(&path).is_some()
                    || reading.main == path && assist::is_main_file(&path, &text)
                    || !reading.is_understood()
            });
            if !is_kept {
                let main = self.search(&path, &text);
                self.documents.entry(path).and_modify(|open| open.main = main);
            }
        }
    }

    fn search(&mut self, path: &Path, text: &str) -> Option<PathBuf> {
        let is_main = assist::is_main_file(path, text);
        let mut broken = None;
        for folder in path.ancestors().skip(1).take(MOST_FOLDERS) {
            // What looks like a main file is one, unless a `campaign.toml` includes it.
            for main in self.main_files(folder, is_main) {
                let Some(reading) = self.read(&main) else { continue };
                if reading.file_at(path).is_some() {
                    return Some(main);
                }
                broken = broken.or((!reading.is_understood()).then_some(main));
            }
        }
        if is_main { Some(path.to_owned()) } else { broken.filter(|_| assist::is_journal(text)) }
    }

    /// Those of a folder, `campaign.toml` first.
    fn main_files(&self, folder: &Path, only_usual: bool) -> Vec<PathBuf> {
        let buffers = Buffers::new(&*self.host, folder, &self.documents);
        let is_usual = |name: &PathBuf| name.as_os_str().eq_ignore_ascii_case(MAIN_FILE);
        let mut names = buffers.list(Path::new(""));
        names.retain(|name| is_usual(name) || !only_usual && name.extension().is_some_and(|it| it == "toml"));
        names.sort_by_key(|name| !is_usual(name));
        let files = Folder::new(buffers);
        let is_main = |name: &PathBuf| {
            let bytes = files.find(name).and_then(|found| files.read(&found, MOST_FILE_MEGABYTES));
            bytes.is_ok_and(|bytes| assist::is_main_file(name, &String::from_utf8_lossy(&bytes)))
        };
        names.into_iter().filter(is_main).map(|name| folder.join(name)).collect()
    }
}
