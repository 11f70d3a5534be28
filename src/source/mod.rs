//! The GM's text: files, places in them, what is wrong there, and the reader that turns TOML into types.

mod diagnostic;
mod files;
mod names;
mod node;
mod paths;
mod reader;
pub mod record;
mod syntax;
mod values;

pub use diagnostic::{Code, Diagnostic};
pub use files::{FileError, FileId, Sources, Span};
pub use names::{Names, fold, list, nearest, own_name};
pub use node::{KeyValue, Node, Value};
pub use paths::{confine, fold_file_name, locate, refuse_backslashes};
pub use reader::{Fields, Flat, Key, Read, Reader, Shape};
pub(crate) use record::{record, words};
pub use values::{Lenient, Spanned, Text, Vetted};
