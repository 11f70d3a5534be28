//! Counsel for the table: rolling a month, what is possible now, what is likely next, and help in the editor.

mod chance;
pub mod forecast;
pub mod items;
pub mod options;
pub mod roll;
#[cfg(test)]
mod samples;
pub mod schema;

pub use chance::Draw;
