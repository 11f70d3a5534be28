//! Notices when a file that a campaign is built from has been saved.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify::event::{Event, EventKind, ModifyKind};
use notify::{Config, ErrorKind, EventKindMask, PollWatcher, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::disk::resolve;
use super::home::Home;
use super::output::{self, Output};
use crate::project::{Error, TEMPLATE_EXTENSIONS, TEMPLATES};

/// An editor's save is a burst of events, which has ended after this much silence.
const QUIET: Duration = Duration::from_millis(15);
const POLL_INTERVAL: Duration = Duration::from_millis(250);

/// Watches the folder, not its files: a watch on a file dies when an editor saves by renaming another over it.
pub(crate) struct Watcher {
    backend: Box<dyn notify::Watcher>,
    events: Receiver<notify::Result<Event>>,
    root: PathBuf,
    output: PathBuf,
}

impl Watcher {
    pub(crate) fn new(home: &Home, output: &Output, poll: bool) -> Result<Self, Error> {
        let (sender, events) = mpsc::channel();
        // The default also reports reads, so that each build would start the next. No source is read behind a link
        // that leaves the folder.
        let config = Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        let mut backend: Box<dyn notify::Watcher> = if poll {
            Box::new(PollWatcher::new(sender, config.with_poll_interval(POLL_INTERVAL)).map_err(cannot_watch)?)
        } else {
            Box::new(RecommendedWatcher::new(sender, config).map_err(cannot_watch)?)
        };
        let root = home.folder();
        backend.watch(&root, RecursiveMode::Recursive).map_err(cannot_watch)?;
        // The main file alone may be a link to another place.
        if let Some(elsewhere) = resolve(&home.file)?.parent().filter(|folder| !folder.starts_with(&root)) {
            backend.watch(elsewhere, RecursiveMode::NonRecursive).map_err(cannot_watch)?;
        }
        Ok(Self { backend, events, root, output: resolve(output.root())? })
    }

    /// Blocks until one of `inputs` changes, or a file that could become one: a new include or template.
    pub(crate) fn wait(&mut self, inputs: &BTreeSet<PathBuf>) -> Result<(), Error> {
        let (mut settled, mut is_lost) = (None::<Instant>, false);
        loop {
            let event = match settled {
                None => self.events.recv().ok(),
                Some(time) => self.events.recv_timeout(time.saturating_duration_since(Instant::now())).ok(),
            };
            match event {
                Some(Ok(event)) if self.matters(&event, inputs) => {
                    is_lost |= is_move(&event) && event.paths.contains(&self.root);
                    settled = Some(Instant::now() + QUIET);
                }
                Some(Err(cause)) if matches!(cause.kind, ErrorKind::MaxFilesWatch) => return Err(cannot_watch(cause)),
                // Other errors are about a file that vanished while it was looked at, or that no build could read.
                Some(_) => {}
                // A watch ends with its folder, so one made again under the same name needs a new watch.
                None if is_lost => {
                    return self.backend.watch(&self.root, RecursiveMode::Recursive).map_err(cannot_watch);
                }
                None if settled.is_some() => return Ok(()),
                None => return Err(cannot_watch(notify::Error::generic("the system stopped reporting changes"))),
            }
        }
    }

    fn matters(&self, event: &Event, inputs: &BTreeSet<PathBuf>) -> bool {
        let is_move = is_move(event);
        let matters = |path: &PathBuf| {
            let holds_input = || inputs.iter().any(|input| input.starts_with(path));
            // An embedded picture is found by its name, in any folder.
            let is_namesake = || inputs.iter().any(|input| input.file_name() == path.file_name());
            let could_be_input = || self.is_source(path) || (is_move && (path.is_dir() || is_namesake()));
            inputs.contains(path) || (is_move && holds_input()) || (self.is_searched(path) && could_be_input())
        };
        event.need_rescan() || event.paths.iter().any(matters)
    }

    fn is_source(&self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let top = path.strip_prefix(&self.root).ok().and_then(|path| path.iter().next()).unwrap_or_default();
        extension == "toml"
            || (TEMPLATE_EXTENSIONS.contains(&extension.as_str()) && top.eq_ignore_ascii_case(TEMPLATES))
    }

    /// Whether sources may turn up here: not under a hidden name, nor in the output of this build or of another.
    fn is_searched(&self, path: &Path) -> bool {
        let is_hidden = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        // Another build makes its folder a moment before it marks it.
        let is_usual_output = [false, true].iter().any(|&gm| path == self.root.join(output::default_name(gm)));
        let mut inside = path.ancestors().take_while(|folder| *folder != self.root);
        path.starts_with(&self.root)
            && !(is_usual_output || path.starts_with(&self.output) || self.output.starts_with(path))
            && !inside.any(|folder| is_hidden(folder) || folder.join(output::STATE).exists())
    }
}

/// Whether something came or went.
fn is_move(event: &Event) -> bool {
    matches!(event.kind, EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)))
}

fn cannot_watch(cause: notify::Error) -> Error {
    Error::new(format!("cannot watch the campaign's folder: {cause}"))
        .with_help("give the campaign a folder of its own, or try `--poll`")
}
