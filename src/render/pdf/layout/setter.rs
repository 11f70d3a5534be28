//! The state in which a block is set: its width, its type and its alignment.

use std::collections::HashSet;

use crate::document::Alignment;
use crate::render::pdf::frame::{OutlineEntry, Type, colour};
use crate::render::pdf::{Fonts, Theme};

/// The least that anything is given, however narrow its column.
const MIN_WIDTH: f32 = 12.0;

/// Sets one document. It is passed down the tree by value, so a block changes it only for its own children.
#[derive(Clone, Copy)]
pub(super) struct Setter<'a> {
    pub fonts: &'a Fonts,
    pub theme: &'a Theme,
    /// The paths of all the documents in the PDF.
    pub paths: &'a HashSet<&'a str>,
    pub outline: &'a [OutlineEntry],
    pub path: &'a str,
    pub width: f32,
    pub page_height: f32,
    /// How much the finished page will be shrunk.
    pub zoom: f32,
    pub text: Type,
    /// The height of a line, in ems.
    pub leading: f32,
    pub alignment: Alignment,
    pub justify: bool,
    pub in_flow: bool,
    pub in_story: bool,
}

impl Setter<'_> {
    pub fn body_type(theme: &Theme) -> Type {
        Type { variant: Default::default(), size: theme.font_size.clamp(6.0, 24.0), colour: colour(theme.ink) }
    }

    pub fn em(self) -> f32 {
        self.text.size
    }

    pub fn with_width(self, width: f32) -> Self {
        Setter { width: width.max(MIN_WIDTH), ..self }
    }

    pub fn with_type(self, text: Type) -> Self {
        Setter { text, ..self }
    }

    pub fn aligned(self, alignment: Alignment) -> Self {
        Setter { alignment, justify: false, ..self }
    }

    /// For captions and notes.
    pub fn muted(self) -> Self {
        Setter {
            text: self.text.scaled(0.86).italic().coloured(self.theme.muted),
            leading: 1.2,
            justify: false,
            ..self
        }
    }

    pub fn anchor_name(self, id: &str) -> String {
        format!("{}#{id}", self.path)
    }
}
