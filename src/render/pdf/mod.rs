//! Typesets documents as a PDF: `layout` turns blocks into pages of frames, and `output` hands those to printpdf.

mod bidi;
mod fonts;
mod frame;
mod layout;
mod options;
mod output;
mod shaping;
mod theme;
mod word;

pub use fonts::Fonts;
pub use options::{Options, Pdf};
pub use theme::{Paper, Theme};

use crate::document::Document;

/// Several documents make one book.
pub fn write(documents: &[&Document], options: &Options) -> Pdf {
    output::save(layout::book(documents, options), options)
}

/// What follows `#nameddest=` in an address that opens a book at the document with this path.
pub fn destination_name(path: &str) -> String {
    path.replace('/', ".")
}
