//! Domesday compiles a Pathfinder kingdom campaign, kept in TOML, into checked figures and handouts.
//!
//! With the default feature `cli`, `load` reads a campaign from the disk and `Project::build` writes its documents
//! there. Without it, both stay in memory:
//!
//! ```
//! use std::collections::BTreeMap;
//! use domesday::{BuildOptions, Project};
//!
//! let text = "rules = 'cities-and-kings'\n[kingdom]\nname = 'Greenmarch'";
//! let project = Project::open(BTreeMap::from([("campaign.toml".into(), text.into())]), "campaign.toml")?;
//! assert!(project.check().iter().all(|problem| problem.severity != "error"));
//! let files = project.render(&BuildOptions::default())?.files.unwrap();
//! assert!(files["pdf/kingdom.pdf"].starts_with(b"%PDF"));
//! # Ok::<(), domesday::Error>(())
//! ```

#![cfg_attr(not(test), warn(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types))]
// Much is reached only through a command, and some only through a browser.
#![cfg_attr(not(all(feature = "cli", feature = "browser")), allow(dead_code, unused_imports))]

mod advice;
mod answer;
pub mod assist;
#[cfg(feature = "browser")]
mod browser;
mod campaign;
#[cfg(feature = "cli")]
#[allow(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]
mod cli;
mod dice;
mod document;
mod draw;
#[cfg(feature = "cli")]
#[allow(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]
mod host;
mod kingdom;
#[cfg(any(feature = "cli", feature = "browser"))]
mod lsp;
mod project;
mod render;
mod replay;
mod report;
mod rules;
mod source;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_command_line;
#[cfg(feature = "cli")]
pub use host::{Built, Changes, load};
pub use project::{BuildOptions, Edit, Error, Fix, Format, Paper, Place, Problem, Project, Rendered};
pub use source::{Cache, CampaignFiles, FileKind};

/// Freeing a long campaign's history or pages takes as long as writing its files, and nobody need wait for it.
fn free_later(spent: impl Send + 'static) {
    // WebAssembly has no other thread that would get round to it.
    if cfg!(not(target_family = "wasm")) {
        rayon::spawn(move || drop(spent));
    }
}
