//! The built site as a browser gets it: its files, and word of each new build.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anstream::adapter::strip_str;
use percent_encoding::percent_decode_str;

use super::page::{Notice, make_live, plain_page};
use super::server::Answer;
use crate::cli::watch::{Round, Session};
use crate::project::{Error, Format};

pub(super) struct Site {
    pub session: Mutex<Session>,
    folder: PathBuf,
    gm: bool,
    latest: Mutex<Arc<Snapshot>>,
}

/// What there is to serve after a build.
#[derive(Default)]
struct Snapshot {
    builds: u64,
    /// The only files that are ever served, by their path in the site's folder.
    files: BTreeSet<String>,
    /// Shown over every page.
    notice: Option<Notice>,
}

impl Site {
    pub fn new(session: Session, gm: bool) -> Self {
        let folder = session.output.root().join(Format::Html.folder());
        Self { session: Mutex::new(session), folder, gm, latest: Mutex::default() }
    }

    /// Builds, and has every open page reload.
    pub fn rebuild(&self, session: &mut Session) -> Result<(), Error> {
        let round = session.rebuild()?;
        let prefix = format!("{}/", Format::Html.folder());
        let listing = session.output.listing().unwrap_or_default();
        let names = listing.iter().filter_map(|name| name.strip_prefix(&prefix));
        // A file that this build could not make must not set off another.
        let files = names.filter(|name| self.folder.join(name).exists()).map(str::to_owned).collect();
        let mut latest = lock(&self.latest);
        *latest = Arc::new(Snapshot { builds: latest.builds + 1, files, notice: notice(&round, self.gm) });
        Ok(())
    }

    pub fn answer(&self, path: &str) -> Answer {
        // Each edition has its own, so a tab never learns of the other's builds, whichever port they share.
        let poll = if self.gm { "/.domesday/gm" } else { "/.domesday/players" };
        // With the process in it, a page left open also notices a restart.
        let build = |snapshot: &Snapshot| format!("{}-{}", std::process::id(), snapshot.builds);
        if path.ends_with(poll) {
            return Answer { status: 200, media_type: "text/plain", body: build(&lock(&self.latest)).into() };
        }

        let index = if path.ends_with('/') { "index.html" } else { "" };
        let name = format!("{}{index}", percent_decode_str(path).decode_utf8_lossy().trim_start_matches('/'));
        let snapshot = self.snapshot_for(&name);
        let (status, page) = match snapshot.files.get(&name).and_then(|name| fs::read(self.folder.join(name)).ok()) {
            Some(body) if !name.ends_with(".html") => {
                return Answer { status: 200, media_type: media_type(&name), body };
            }
            Some(body) => (200, String::from_utf8_lossy(&body).into_owned()),
            None if snapshot.files.is_empty() => {
                (503, plain_page("Nothing is built yet", "This page will reload when it is."))
            }
            None => (404, plain_page("There is no such page", "<a href=\"/\">Go to the front page</a>.")),
        };
        let page = make_live(page, poll, &build(&snapshot), snapshot.notice.as_ref());
        Answer { status, media_type: media_type(".html"), body: page.into() }
    }

    /// The latest build, or a new one if this file of it has been deleted.
    fn snapshot_for(&self, name: &str) -> Arc<Snapshot> {
        let is_deleted = || lock(&self.latest).files.contains(name) && !self.folder.join(name).exists();
        if is_deleted() {
            let mut session = lock(&self.session);
            // Another request may have mended it meanwhile.
            if is_deleted() {
                // Only printing can fail, and the next save reports that.
                let _ = self.rebuild(&mut session);
            }
        }
        lock(&self.latest).clone()
    }
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn notice(round: &Round, gm: bool) -> Option<Notice> {
    // A diagnostic quotes the campaign's file, secrets and all.
    let details = if gm { strip_str(&round.complaints).to_string() } else { String::new() };
    let headline = match (round.current, gm) {
        (false, false) => Some("This page is out of date. It will reload when the GM is ready."),
        (false, true) => Some("This page is out of date, because the campaign does not build."),
        (true, _) => (!details.is_empty()).then_some("This page is up to date, but there is something to see to."),
    };
    headline.map(|headline| Notice { headline, details, urgent: !round.current })
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next().unwrap_or_default() {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "xml" => "application/atom+xml",
        "pdf" => "application/pdf",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "jpg" | "jpeg" => "image/jpeg",
        "otf" => "font/otf",
        _ => "application/octet-stream",
    }
}
