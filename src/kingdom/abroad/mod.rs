//! Foreign realms, and trade with them.

pub mod realms;
pub mod routes;
