//! City grids, hex maps and charts, each drawn once as a [`Scene`] of paths and labels.
//!
//! The inputs are plain structs: nothing here applies a rule or knows a secret.

pub mod chart;
mod collage;
pub mod decimal;
pub mod fonts;
pub mod grid;
pub mod growth;
mod icons;
mod ink;
pub mod map;
mod path;
pub mod scene;
mod seal;
mod svg;
mod text;
pub mod timeline;

pub use scene::Scene;
pub use seal::seal;
