//! The language server. What it says comes from `assist`; here are the protocol and the editor's open files.
//! A host carries its messages.

mod actions;
mod buffers;
mod cursor;
mod diagnostics;
mod lines;
mod reading;
mod requests;
mod server;
mod uri;
mod workspace;

use std::path::{Path, PathBuf};

pub use server::{Exit, Server};

use crate::project::Error;
use crate::source::CampaignFiles;

/// What the server needs of the place where it runs.
pub trait Host {
    /// An absolute path with its links resolved.
    fn resolve(&self, path: &Path) -> Option<PathBuf>;

    /// What is saved in the folder at such a path.
    fn folder(&self, path: &Path) -> Box<dyn CampaignFiles>;

    fn seed(&self) -> Result<u64, Error>;
}
