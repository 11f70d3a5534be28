//! Notices when a file that a campaign is built from has been saved.

use std::collections::{BTreeSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify::event::{Event, EventKind, ModifyKind};
use notify::{Config, EventKindMask, PollWatcher, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::output;
use crate::project::{Error, TEMPLATE_EXTENSIONS, TEMPLATES};

/// An editor's save is a burst of events, which has ended after this much silence.
const QUIET: Duration = Duration::from_millis(15);
const POLL_INTERVAL: Duration = Duration::from_millis(250);
/// A campaign file may lie in a home folder, with a whole disk below it.
const MAX_FOLDERS: usize = 200;

/// Watches folders, not files: a watch on a file dies when an editor saves by renaming another over it.
pub(crate) struct Watcher {
    backend: Box<dyn notify::Watcher>,
    events: Receiver<notify::Result<Event>>,
    root: PathBuf,
    folders: BTreeSet<PathBuf>,
    inputs: BTreeSet<PathBuf>,
}

impl Watcher {
    /// Watches the campaign folder `root`, an absolute path.
    pub(crate) fn new(root: &Path, poll: bool) -> Result<Self, Error> {
        let (sender, events) = mpsc::channel();
        // The default also reports reads, so that each build would start the next.
        let config = Config::default().with_event_kinds(EventKindMask::CORE).with_poll_interval(POLL_INTERVAL);
        let backend: Box<dyn notify::Watcher> = if poll {
            Box::new(PollWatcher::new(sender, config).map_err(cannot_watch)?)
        } else {
            Box::new(RecommendedWatcher::new(sender, config).map_err(cannot_watch)?)
        };
        let mut watcher =
            Self { backend, events, root: root.to_owned(), folders: BTreeSet::new(), inputs: BTreeSet::new() };
        watcher.watch_folders()?;
        Ok(watcher)
    }

    /// Blocks until one of `inputs` changes, or a file that could become one: a new include or template.
    pub(crate) fn wait(&mut self, inputs: &BTreeSet<PathBuf>) -> Result<(), Error> {
        self.inputs.clone_from(inputs);
        // A save in a folder that was not yet watched would have been missed.
        if self.watch_folders()? {
            return Ok(());
        }
        let mut settled: Option<Instant> = None;
        loop {
            let event = match settled {
                None => self.events.recv().ok(),
                Some(time) => self.events.recv_timeout(time.saturating_duration_since(Instant::now())).ok(),
            };
            match event {
                Some(Ok(event)) if self.matters(&event) => settled = Some(Instant::now() + QUIET),
                // Errors here are about files that vanished while they were being looked at.
                Some(_) => {}
                None if settled.is_some() => return self.watch_folders().map(drop),
                None => return Err(cannot_watch(notify::Error::generic("the system stopped reporting changes"))),
            }
        }
    }

    fn matters(&mut self, event: &Event) -> bool {
        let moved =
            matches!(event.kind, EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)));
        let mut matters = event.need_rescan();
        for path in &event.paths {
            // A folder's watch ends with the folder, so one made again under the same name needs a new watch.
            if moved && self.folders.contains(path) {
                self.folders.retain(|folder| !folder.starts_with(path));
                matters = true;
            }
            // An embedded picture is found by its name, in any folder.
            let is_namesake = || self.inputs.iter().any(|input| input.file_name() == path.file_name());
            matters |= self.could_be_input(path) || (moved && (is_searched(path) || is_namesake()));
        }
        matters
    }

    fn could_be_input(&self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let top = path.strip_prefix(&self.root).ok().and_then(|path| path.iter().next()).unwrap_or_default();
        let is_template = TEMPLATE_EXTENSIONS.contains(&extension.as_str()) && top.eq_ignore_ascii_case(TEMPLATES);
        self.inputs.contains(path) || (!is_hidden(path) && (extension == "toml" || is_template))
    }

    /// Watches the folders nearest to the root, and those of the inputs. Says whether any was new.
    fn watch_folders(&mut self) -> Result<bool, Error> {
        let mut wanted = BTreeSet::new();
        let mut queue = VecDeque::from([self.root.clone()]);
        while wanted.len() < MAX_FOLDERS
            && let Some(folder) = queue.pop_front()
        {
            let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
            let folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
            queue.extend(folders.map(|entry| entry.path()).filter(|path| is_searched(path)));
            wanted.insert(folder);
        }
        wanted.extend(self.inputs.iter().filter_map(|input| input.parent()).map(Path::to_owned));

        let before = self.folders.len();
        for folder in &wanted - &self.folders {
            match self.backend.watch(&folder, RecursiveMode::NonRecursive) {
                Ok(()) if folder.is_dir() => drop(self.folders.insert(folder)),
                Err(cause) if folder == self.root => return Err(cannot_watch(cause)),
                // It may be unreadable, or not made yet.
                _ => {}
            }
        }
        Ok(self.folders.len() > before)
    }
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Whether this is a folder in which sources may turn up.
fn is_searched(path: &Path) -> bool {
    !is_hidden(path) && path.is_dir() && !path.join(output::STATE).exists()
}

fn cannot_watch(cause: notify::Error) -> Error {
    Error::new(format!("cannot watch the campaign's folder: {cause}")).with_help("try `--poll`")
}
