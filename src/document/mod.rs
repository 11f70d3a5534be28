//! Templates and stories become one document tree, which every output format is written from.

mod comments;
mod directive;
mod edited;
mod embeds;
mod engine;
mod error;
mod escape;
mod filters;
mod footnotes;
mod image;
mod layout;
mod markdown;
mod parts;
mod phrasebook;
mod placeholder;
mod raster;
mod secret_blocks;
mod story;
mod svg;
mod templates;
#[cfg(test)]
mod tests;
mod tree;
mod walk;
mod weight;
pub mod zlib;

pub use embeds::ANYWHERE;
pub use engine::{Engine, PAGE_ALLOWANCE};
pub use error::{StoryError, TemplateError};
pub use filters::{signed, thousands};
pub use image::{Bitmap, Image, ImageLoader, Picture, Purpose};
pub use parts::Parts;
pub use phrasebook::{Fact, Sentence};
pub use placeholder::FILTERS as STORY_FILTERS;
pub use story::Story;
pub use svg::can_print;
pub use templates::Templates;
pub use tree::*;
pub use walk::plain_text;
