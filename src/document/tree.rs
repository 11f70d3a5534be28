//! The document tree: what a page says and how it is arranged, in no particular format.

use std::sync::Arc;

use super::Image;
use crate::draw::Scene;

pub const POINTS_PER_PIXEL: f32 = 0.75;

/// One Markdown file, one web page, or one stretch of a PDF.
#[derive(Debug, Clone, Default)]
pub struct Document {
    /// The place in the output tree, without an extension: `settlements/stagfall`.
    pub path: String,
    /// From the `document` directive, or else the first heading.
    pub title: String,
    pub print: PrintSettings,
    pub blocks: Vec<Block>,
}

/// What the `document` directive asks of a PDF.
#[derive(Debug, Clone, Default)]
pub struct PrintSettings {
    pub header: String,
    pub footer: String,
    /// The depth in a book's contents and bookmarks; 0 leaves the document out.
    pub level: usize,
    /// In a book, go on below the previous document.
    pub flow: bool,
    /// Shrink to one page if that takes only a little.
    pub fit: bool,
    pub landscape: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Markdown,
    Html,
    Pdf,
}

#[derive(Debug, Clone)]
pub enum Block {
    Heading(Heading),
    Paragraph(Vec<Inline>),
    List(List),
    /// At the end of a story. They are numbered through their document.
    Footnotes(List),
    Quote(Vec<Block>),
    Code(String),
    Rule,
    Table(Table),
    Figure(Figure),
    Masthead(Masthead),
    Columns(Vec<Column>),
    /// Newspaper columns.
    Flow {
        columns: usize,
        blocks: Vec<Block>,
    },
    Panel(Panel),
    Stats(Stats),
    Cards {
        columns: usize,
        cards: Vec<Panel>,
    },
    Secret(Panel),
    Group(Manner, Vec<Block>),
    Only(Vec<Format>, Vec<Block>),
    Contents {
        depth: usize,
    },
    /// Ruled lines to write on; without a count, as many as the page has room for.
    Lines(Option<usize>),
    /// In points.
    Space(f32),
    PageBreak,
    Anchor(String),
}

/// How a group of blocks is set.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    TitlePage,
    Keep,
    Center,
    Small,
    Lead,
    Story,
    /// A story that opens with a drop cap.
    StoryWithInitial,
}

#[derive(Debug, Clone)]
pub struct Heading {
    pub level: u8,
    pub content: Vec<Inline>,
    /// Unique in its document.
    pub anchor: String,
}

#[derive(Debug, Clone)]
pub struct List {
    /// The first item's number, if the list is numbered.
    pub start: Option<u64>,
    pub items: Vec<Vec<Block>>,
}

pub type Row = Vec<Vec<Inline>>;

/// Every row has one cell for each alignment.
#[derive(Debug, Clone, Default)]
pub struct Table {
    pub alignments: Vec<Alignment>,
    pub head: Option<Row>,
    pub rows: Vec<Row>,
    pub style: TableStyle,
}

#[derive(Debug, Clone, Default)]
pub struct TableStyle {
    pub rules: Rules,
    pub dense: bool,
    /// The last row is a sum.
    pub total: bool,
    /// The columns' shares of the width; empty to go by their content.
    pub widths: Vec<f32>,
    /// On the web, one for each row.
    pub anchors: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Rules {
    None,
    #[default]
    Rows,
    Grid,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Alignment {
    #[default]
    Left,
    Center,
    Right,
}

#[derive(Debug, Clone)]
pub struct Figure {
    pub art: Art,
    pub alt: String,
    pub caption: Vec<Inline>,
    pub width: Width,
    /// In points.
    pub max_height: Option<f32>,
}

#[derive(Debug, Clone)]
pub enum Art {
    Scene { id: String, scene: Arc<Scene> },
    Image(Arc<Image>),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Width {
    /// The picture's own size, or less if there is no room.
    Natural,
    /// This many points, or less if there is no room.
    Wanted(f32),
    /// A share of the available width, from 0 to 1.
    Share(f32),
    /// Exactly this many points on paper.
    Exact(f32),
}

#[derive(Debug, Clone)]
pub struct Masthead {
    pub arms: Option<Figure>,
    pub aside: Vec<Inline>,
    pub blocks: Vec<Block>,
}

#[derive(Debug, Clone)]
pub struct Column {
    pub weight: f32,
    pub blocks: Vec<Block>,
}

#[derive(Debug, Clone)]
pub struct Panel {
    pub title: Vec<Inline>,
    pub note: Vec<Inline>,
    pub blocks: Vec<Block>,
}

#[derive(Debug, Clone)]
pub struct Stats {
    pub small: bool,
    pub columns: usize,
    pub stats: Vec<Stat>,
}

#[derive(Debug, Clone)]
pub struct Stat {
    pub label: Vec<Inline>,
    pub value: Vec<Inline>,
    pub caption: Vec<Inline>,
    pub blocks: Vec<Block>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Inline {
    Text(String),
    Code(String),
    Styled(Style, Vec<Inline>),
    Link(Target, Vec<Inline>),
    Break,
    /// The number of a footnote.
    NoteMark(usize),
    /// A rule to write on, this many ems wide.
    Blank(f32),
    TickBox {
        checked: bool,
    },
    /// A run of boxes to cross off.
    Boxes(usize),
    /// A box to write a roll in.
    Die,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Emphasis,
    Strong,
    Struck,
    Small,
    SmallCaps,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Target {
    /// An http, https or mailto address.
    Web(String),
    /// A relative address, passed on as typed.
    Relative(String),
    /// Another document by its path, and perhaps an anchor in it.
    Document { path: String, anchor: Option<String> },
}

impl List {
    /// Each item with its number.
    pub fn numbered(&self) -> impl Iterator<Item = (usize, &Vec<Block>)> {
        (self.start.unwrap_or(1) as usize..).zip(&self.items)
    }
}

/// No heading's anchor has a full stop.
pub fn note_anchor(number: usize) -> String {
    format!("note.{number}")
}

impl Art {
    /// The natural width and height, in points.
    pub fn size(&self) -> (f32, f32) {
        match self {
            Art::Scene { scene, .. } => (scene.width, scene.height),
            Art::Image(image) => image.size,
        }
    }

    /// Where the picture's file goes, from the root of a format's folder.
    pub fn file(&self) -> String {
        match self {
            Art::Scene { id, .. } => format!("pictures/{id}.svg"),
            Art::Image(image) => image.file.clone(),
        }
    }
}

impl Figure {
    pub fn new(art: Art, alt: String) -> Figure {
        Figure { art, alt, caption: Vec::new(), width: Width::Natural, max_height: None }
    }
}
