//! What layout produces: things at fixed places. Units are points, and y grows downwards.

use std::sync::Arc;

use super::word::{Variant, Word};
use crate::document::Art;
use crate::draw::scene::{Colour, Shape, Stroke};

#[derive(Default, Clone)]
pub struct Frame {
    pub height: f32,
    pub items: Vec<(f32, f32, Item)>,
}

/// Text is placed by the start of its baseline, and all else by its top left corner.
#[derive(Clone)]
pub enum Item {
    Word(Arc<Word>, Type),
    /// The number of the page that an anchor turns out to be on, ending at the item's place.
    PageNumber(String, Type),
    /// Words that are searched and copied as this text.
    ReadAs(String, Arc<Frame>),
    Line {
        across: f32,
        down: f32,
        stroke: Stroke,
    },
    Rectangle {
        width: f32,
        height: f32,
        fill: Option<Colour>,
        stroke: Option<Stroke>,
    },
    Shape(Arc<Shape>),
    Art {
        art: Art,
        scale: f32,
    },
    Group {
        frame: Arc<Frame>,
        scale: f32,
    },
    Link {
        width: f32,
        height: f32,
        to: Destination,
    },
    Anchor(String),
    /// Marks a page that has no running header or page number.
    TitlePage,
}

#[derive(Clone, PartialEq)]
pub enum Destination {
    Web(Arc<str>),
    Anchor(Arc<str>),
}

/// How text looks.
#[derive(Clone, Copy, PartialEq)]
pub struct Type {
    pub variant: Variant,
    pub size: f32,
    pub colour: Colour,
}

pub struct Page {
    pub width: f32,
    pub frame: Frame,
}

/// A place in the book; pages count from 0.
#[derive(Clone, Copy)]
pub struct Spot {
    pub page: usize,
    pub y: f32,
}

/// A line of the contents, and a bookmark.
pub struct OutlineEntry {
    pub level: usize,
    pub title: String,
    pub anchor: String,
}

impl Frame {
    pub fn new(height: f32) -> Frame {
        Frame { height, items: Vec::new() }
    }

    pub fn put(&mut self, x: f32, y: f32, item: Item) {
        self.items.push((x, y, item));
    }

    pub fn nest(&mut self, x: f32, y: f32, frame: impl Into<Arc<Frame>>) {
        self.put(x, y, Item::Group { frame: frame.into(), scale: 1.0 });
    }

    /// Adds a frame below all that is there.
    pub fn append(&mut self, x: f32, frame: impl Into<Arc<Frame>>) {
        let (frame, y) = (frame.into(), self.height);
        self.height += frame.height;
        self.nest(x, y, frame);
    }

    pub fn rule(&mut self, x: f32, y: f32, width: f32, stroke: Stroke) {
        self.put(x, y, Item::Line { across: width, down: 0.0, stroke });
    }

    /// Visits every item, however deeply grouped, with its distance from the top.
    pub fn visit<'a>(&'a self, top: f32, scale: f32, visitor: &mut impl FnMut(f32, &'a Item)) {
        for (_, y, item) in &self.items {
            match item {
                Item::Group { frame, scale: inner } => frame.visit(top + y * scale, scale * inner, visitor),
                _ => visitor(top + y * scale, item),
            }
        }
    }
}

impl Type {
    pub fn scaled(self, factor: f32) -> Type {
        Type { size: self.size * factor, ..self }
    }

    pub fn coloured(self, rgb: [u8; 3]) -> Type {
        Type { colour: colour(rgb), ..self }
    }

    pub fn bold(self) -> Type {
        Type { variant: Variant { bold: true, ..self.variant }, ..self }
    }

    /// Italic within italic is upright.
    pub fn italic(self) -> Type {
        Type { variant: Variant { italic: !self.variant.italic, ..self.variant }, ..self }
    }

    pub fn small_caps(self) -> Type {
        Type { variant: Variant { small_caps: true, ..self.variant }, ..self }
    }

    pub fn old_style(self) -> Type {
        Type { variant: Variant { old_style: true, ..self.variant }, ..self }
    }

    pub fn monospace(self) -> Type {
        Type { variant: Variant { monospace: true, ..Variant::default() }, ..self.scaled(0.82) }
    }
}

pub fn colour([red, green, blue]: [u8; 3]) -> Colour {
    Colour(red, green, blue)
}

pub fn pen(rgb: [u8; 3], width: f32) -> Stroke {
    Stroke { colour: colour(rgb), width, dash: None }
}
