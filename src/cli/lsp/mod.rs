//! The language server. What it says comes from `assist`; here are the protocol and the editor's open files.

mod actions;
mod cursor;
mod diagnostics;
mod lines;
mod reading;
mod requests;
mod server;
mod uri;
mod wire;
mod workspace;

use std::collections::VecDeque;
use std::io::IsTerminal;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use super::{Outcome, Status, console};
use server::Server;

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
    let (inbox, mut server) = (wire::listen(), Server::default());
    loop {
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
            if let Some(status) = server.take(message, &waiting) {
                return Ok(status);
            }
        }
        server.publish();
    }
}
