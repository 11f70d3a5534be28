//! Help in an editor, as plain functions of a campaign's files and a place in them.
//!
//! A path starts at the campaign's folder, and an offset counts the bytes of a file's text as the editor has it.

mod completion;
mod cursor;
mod hover;
mod names;

pub use completion::{Completion, CompletionKind, completions};
pub use hover::{Hover, hover};
pub use names::{Location, definition, renamable, rename};

pub use crate::campaign::edit::{FileEdit, TextEdit};
