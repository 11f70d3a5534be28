//! Dealings with foreign realms, and the special edicts that reach beyond the border.

pub mod diplomacy;
pub mod enemy_spies;
pub mod espionage;
pub mod exploration;
mod findings;
pub mod relations;
mod sabotage;
pub mod sovereignty;
pub mod trade;
