//! Foreign realms, and a turn's business with them.

pub mod edicts;
pub mod realms;
