//! Help in an editor, as plain functions of a campaign's files and a place in them.
//!
//! A path starts at the campaign's folder, and an offset counts the bytes of a file's text as the editor has it.

mod completion;
mod cursor;
mod findings;
mod hints;
mod hover;
mod names;
mod outline;
mod recognise;
mod rolling;

pub use completion::{Completion, CompletionKind, completions};
pub(crate) use cursor::file_id;
pub use findings::{Finding, QuickFix, findings, thorough_findings};
pub use hints::{Hint, hints};
pub use hover::{Hover, hover};
pub use names::{Location, definition, renamable, rename};
pub use outline::{Section, SectionKind, outline};
pub use recognise::{is_journal, is_main_file};
pub use rolling::{Roll, RollOffer, Which, choices, missing_roll, next_roll, roll};

pub use crate::campaign::edit::{FileEdit, TextEdit};
