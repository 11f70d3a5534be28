//! One campaign as the editor has it at one moment, and its files as the protocol names them.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use gen_lsp_types::{Location, Uri};

use super::Host;
use super::buffers::Buffers;
use super::lines::Lines;
use super::uri;
use super::workspace::Document;
use crate::assist::{self, Finding};
use crate::project::Project;
use crate::source::simplified;

pub struct Reading {
    /// Absolute, with links resolved.
    pub main: PathBuf,
    pub project: Project,
    open: BTreeMap<PathBuf, Document>,
    findings: OnceCell<Vec<Finding>>,
    files: RefCell<BTreeMap<PathBuf, Rc<File>>>,
}

pub struct File {
    pub uri: Uri,
    /// `None` unless it is open.
    pub version: Option<i32>,
    pub lines: Lines,
}

impl Reading {
    /// `None` if the main file cannot be read.
    pub fn new(host: &dyn Host, main: &Path, open: &BTreeMap<PathBuf, Document>) -> Option<Self> {
        let buffers = Buffers::new(host, main.parent()?, open);
        let (project, open) = (Project::open(buffers, main).ok()?, open.clone());
        Some(Self { main: main.to_owned(), project, open, findings: OnceCell::new(), files: RefCell::default() })
    }

    pub fn is_understood(&self) -> bool {
        self.project.content.is_some()
    }

    pub fn findings(&self) -> &[Finding] {
        self.findings.get_or_init(|| assist::findings(&self.project))
    }

    fn folder(&self) -> &Path {
        self.main.parent().unwrap_or(&self.main)
    }

    /// What the campaign calls the file at an absolute path, if it reads that file.
    pub fn file_at(&self, path: &Path) -> Option<PathBuf> {
        let (sources, real) = (&self.project.sources, path.strip_prefix(self.folder()).ok()?);
        if sources.ids().any(|id| sources.path(id) == Some(real)) {
            return Some(real.to_owned());
        }
        // It may be reached through a link, or in other capitals.
        let mut names = sources.ids().filter_map(|id| sources.path(id));
        names.find(|name| sources.folder.find(name).is_ok_and(|found| found.real == real)).and_then(simplified)
    }

    /// By its path from the campaign's folder. One that is yet to be made is empty.
    pub fn file(&self, name: &Path) -> Rc<File> {
        let sources = &self.project.sources;
        let file = || {
            let real = sources.folder.find(name).map_or_else(|_| name.to_owned(), |found| found.real);
            if let Some(Document { uri, version, text, .. }) = self.open.get(&self.folder().join(real)) {
                return File { uri: uri.clone(), version: Some(*version), lines: Lines::new(text.clone()) };
            }
            let text = assist::file_id(sources, name).map_or("", |id| sources.text(id));
            File { uri: uri::from_path(&self.shown_folder().join(name)), version: None, lines: Lines::new(text.into()) }
        };
        self.files.borrow_mut().entry(name.to_owned()).or_insert_with(|| Rc::new(file())).clone()
    }

    pub fn location(&self, at: &assist::Location) -> Location {
        let file = self.file(&at.file);
        Location { uri: file.uri.clone(), range: file.lines.range(&at.range) }
    }

    /// The folder as the editor knows it, through whatever link or mapped drive. By another path it would open a file twice.
    pub fn shown_folder(&self) -> PathBuf {
        let shown = self.open.iter().find_map(|(path, open)| {
            let (name, shown) = (path.strip_prefix(self.folder()).ok()?, uri::to_path(&open.uri)?);
            shown.ancestors().nth(name.iter().count()).filter(|_| shown.ends_with(name)).map(Path::to_owned)
        });
        shown.unwrap_or_else(|| self.folder().to_owned())
    }
}
