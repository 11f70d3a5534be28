//! The language server, on a computer.

mod wire;

use std::collections::VecDeque;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use super::seed::Seed;
use super::{Outcome, Status, console};
use crate::host;
use crate::lsp::{Exit, Host, Server};
use crate::project::Error;
use crate::source::CampaignFiles;

/// How long the keys must rest before the slow checks are made.
const PAUSE: Duration = Duration::from_millis(400);

/// Give an editor help as you type, by the Language Server Protocol
#[derive(clap::Args)]
pub(super) struct Args {
    /// Some editors pass this unasked, and there is no other way.
    #[arg(long, hide = true)]
    stdio: bool,
}

pub(super) fn run() -> Outcome {
    if std::io::stdin().is_terminal() {
        console::remark(
            "An editor starts this command; the manual's chapter \"In the editor\" says how. Ctrl+C stops it.",
        );
    }
    let (inbox, mut server) = (wire::listen(), Server::new(Box::new(Computer)));
    loop {
        wire::send(&mut server.outbox);
        let mut waiting = match inbox.recv_timeout(if server.is_settled { Duration::MAX } else { PAUSE }) {
            Ok(message) => VecDeque::from([message]),
            Err(RecvTimeoutError::Disconnected) => return Ok(Status::Fine),
            Err(RecvTimeoutError::Timeout) => {
                server.settle();
                continue;
            }
        };
        // All that has come is taken before anything is checked, so a burst of keys costs one check.
        while let Some(message) = waiting.pop_front() {
            waiting.extend(inbox.try_iter());
            match server.take(message, &waiting) {
                Some(Exit::AfterShutdown) => return Ok(Status::Fine),
                Some(Exit::Abrupt) => return Ok(Status::CampaignHasErrors),
                None => wire::send(&mut server.outbox),
            }
        }
        server.publish();
    }
}

struct Computer;

impl Host for Computer {
    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        host::resolve(path).ok()
    }

    fn folder(&self, path: &Path) -> Box<dyn CampaignFiles> {
        Box::new(host::Disk(path.to_owned()))
    }

    fn seed(&self) -> Result<u64, Error> {
        Seed::default().get()
    }
}
