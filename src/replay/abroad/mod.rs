//! Dealings with foreign realms, and the special edicts that reach beyond the border.

pub mod diplomacy;
pub mod espionage;
pub mod exploration;
pub mod relations;
pub mod sovereignty;
pub mod trade;
