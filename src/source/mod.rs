//! The GM's text: files, places in them, what is wrong there, and the reader that turns TOML into types.

mod bare;
mod cache;
mod diagnostic;
mod files;
mod fix;
mod folder;
pub mod meant;
mod names;
mod node;
mod reader;
pub mod record;
mod repairs;
mod synonyms;
mod syntax;
mod values;

pub use cache::{Cache, Memo, digest};
pub use diagnostic::{Code, Diagnostic, Severity};
pub use files::{FileId, MOST_FILE_MEGABYTES, Sources, Span};
pub use fix::{Change, Fix, quoted};
pub use folder::{
    CampaignFiles, FileKind, Folder, Found, OUTPUT_STATE, Unreadable, fold_file_name, refuse_backslashes, simplified,
};
pub use names::{Names, as_key, capital, fold, guesses, is_typo, list, nearest, own_name};
pub use node::{KeyValue, Node, Value};
pub use reader::{AT_THE_TOP, Fields, Flat, Key, Read, Reader, Shape, keys_of};
pub(crate) use record::{record, words};
pub use values::{Lenient, Spanned, Text, Vetted};
