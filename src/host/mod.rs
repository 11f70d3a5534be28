//! The compiler on a computer: reads a campaign from the disk, and alone writes files.

mod build;
mod cache;
mod disk;
mod home;
mod output;
mod undo;
mod watcher;
mod write;

pub(crate) use build::Build;
pub use build::Built;
pub(crate) use disk::{Disk, folder, read_file, resolve};
pub(crate) use home::Home;
pub use home::load;
pub use output::Changes;
pub(crate) use output::Output;
pub(crate) use undo::undo;
pub(crate) use watcher::Watcher;
pub(crate) use write::create_file;
