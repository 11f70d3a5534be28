//! Domesday compiles a Pathfinder kingdom campaign, kept in TOML, into checked figures and handouts.

mod advice;
mod answer;
mod campaign;
mod cli;
mod dice;
mod document;
mod draw;
mod kingdom;
mod project;
mod render;
mod replay;
mod report;
mod rules;
mod source;

#[doc(hidden)]
pub use cli::run_command_line;
pub use project::{BuildOptions, Built, Changes, Error, Format, Paper, Place, Problem, Project, load};

/// Freeing a long campaign's history or pages takes as long as writing its files, and nobody need wait for it.
fn free_later(spent: impl Send + 'static) {
    rayon::spawn(move || drop(spent));
}
