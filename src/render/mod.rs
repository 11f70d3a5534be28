//! Writes a document tree as Markdown, HTML or PDF.

pub mod html;
pub mod link;
pub mod markdown;
pub mod pdf;
#[cfg(test)]
mod tests;
mod text;

pub use text::printable;
