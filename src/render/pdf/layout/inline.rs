//! Cuts running text into atoms: shaped words and boxes, each knowing whether a line may end after it.

use std::sync::Arc;

use unicode_bidi::Level;
use unicode_linebreak::BreakOpportunity;

use super::setter::Setter;
use crate::document::{Inline, Style, Target, note_anchor};
use crate::draw::scene::{Path, Point, Segment, Shape, Stroke};
use crate::render::link;
use crate::render::pdf::bidi::Levels;
use crate::render::pdf::frame::{Destination, Frame, Item, Type, pen};
use crate::render::pdf::word::{Variant, Word};

/// Stands in the text for a box, which line breaking treats like a letter.
const OBJECT: &str = "x";
/// The same for a footnote's mark, which no line may begin with.
const WORD_JOINER: &str = "\u{2060}";

#[derive(Clone)]
pub struct Atom {
    pub content: AtomKind,
    pub look: Look,
    pub width: f32,
    /// The part of the width that vanishes at the end of a line.
    pub space: f32,
    pub break_after: Option<BreakOpportunity>,
    /// Odd if it runs from right to left.
    pub level: Level,
}

#[derive(Clone)]
pub enum AtomKind {
    Word(Arc<Word>),
    /// Drawn from the baseline; it reaches `rise` above and `drop` below.
    Drawing {
        frame: Arc<Frame>,
        rise: f32,
        drop: f32,
    },
}

#[derive(Clone)]
pub struct Look {
    pub text: Type,
    pub struck: bool,
    pub link: Option<Destination>,
}

/// Text with its markup laid aside.
#[derive(Default)]
struct Flat {
    text: String,
    /// The end of each stretch of one look, and the atom that it is if it is no text.
    spans: Vec<(usize, Look, Option<Atom>)>,
}

impl Atom {
    pub fn word(word: Arc<Word>, look: Look, break_after: Option<BreakOpportunity>, level: Level) -> Atom {
        let (width, space) = (word.width * look.text.size, word.space * look.text.size);
        Atom { content: AtomKind::Word(word), look, width, space, break_after, level }
    }
}

impl Flat {
    fn push(&mut self, text: &str, look: &Look) {
        for (index, stretch) in text.split('\'').enumerate() {
            if index > 0 {
                // A name is interpolated with its apostrophe as typed, which a typesetter would curl.
                let follows_letter = self.text.ends_with(char::is_alphanumeric) && !look.text.variant.monospace;
                self.text.push(if follows_letter { '’' } else { '\'' });
            }
            self.text.push_str(stretch);
        }
        self.spans.push((self.text.len(), look.clone(), None));
    }

    fn push_drawing(&mut self, atom: Atom) {
        self.push_as(OBJECT, atom);
    }

    fn push_as(&mut self, stand_in: &str, atom: Atom) {
        self.text.push_str(stand_in);
        self.spans.push((self.text.len(), atom.look.clone(), Some(atom)));
    }
}

impl Setter<'_> {
    pub(super) fn atoms(self, content: &[Inline]) -> Vec<Atom> {
        let mut flat = Flat::default();
        self.flatten(content, &Look { text: self.text, struck: false, link: None }, &mut flat);
        let mut breaks = unicode_linebreak::linebreaks(&flat.text).peekable();
        let levels = Levels::of(&flat.text);
        let (mut atoms, mut start) = (Vec::new(), 0);
        for (end, look, drawing) in flat.spans {
            while start < end {
                let (level, stop) = levels.run(start..breaks.peek().map_or(end, |(at, _)| end.min(*at)));
                let break_after = breaks.next_if(|(at, _)| *at == stop).map(|(_, kind)| kind);
                atoms.push(match &drawing {
                    Some(atom) => Atom { break_after: break_after.or(atom.break_after), level, ..atom.clone() },
                    None => {
                        let variant = Variant { right_to_left: level.is_rtl(), ..look.text.variant };
                        Atom::word(self.fonts.word(&flat.text[start..stop], variant), look.clone(), break_after, level)
                    }
                });
                start = stop;
            }
        }
        atoms
    }

    fn flatten(self, content: &[Inline], look: &Look, flat: &mut Flat) {
        let with = |text: Type| Look { text, ..look.clone() };
        for (index, inline) in content.iter().enumerate() {
            match inline {
                Inline::Text(text) => flat.push(text, look),
                Inline::Code(code) => flat.push(code, &with(look.text.monospace())),
                Inline::Break => flat.push("\n", look),
                Inline::Styled(style, content) => {
                    let look = match style {
                        Style::Emphasis => with(look.text.italic()),
                        Style::Strong => with(look.text.bold()),
                        Style::Struck => Look { struck: true, ..look.clone() },
                        Style::Small => with(look.text.scaled(0.86).coloured(self.theme.muted)),
                        Style::SmallCaps => with(look.text.small_caps()),
                    };
                    self.flatten(content, &look, flat);
                }
                Inline::Link(target, content) => {
                    let link = self.destination(target);
                    let text = if link.is_some() { look.text.coloured(self.theme.accent) } else { look.text };
                    self.flatten(content, &Look { link, ..with(text) }, flat);
                }
                Inline::NoteMark(number) => {
                    let comma = if matches!(content.get(index + 1), Some(Inline::NoteMark(_))) { "," } else { "" };
                    flat.push_as(WORD_JOINER, self.note_mark(*number, comma, look));
                }
                Inline::Blank(ems) => flat.push_drawing(self.blank(*ems, look)),
                Inline::TickBox { checked } => flat.push_drawing(self.tick_box(*checked, 0.1, look)),
                Inline::Die => flat.push_drawing(self.die(look)),
                Inline::Boxes(count) => {
                    // In fives, to be counted at a glance.
                    for number in 1..=*count {
                        let ends_group = number % 5 == 0;
                        let atom = self.tick_box(false, if ends_group { 0.55 } else { 0.16 }, look);
                        flat.push_drawing(Atom {
                            break_after: ends_group.then_some(BreakOpportunity::Allowed),
                            ..atom
                        });
                    }
                }
            }
        }
    }

    /// A link to anything that a reader of this PDF cannot reach is left as plain text.
    fn destination(self, target: &Target) -> Option<Destination> {
        match target {
            Target::Web(address) => Some(Destination::Web(link::encode(address).into())),
            Target::Relative(address) => {
                address.strip_prefix('#').map(|id| Destination::Anchor(self.anchor_name(id).into()))
            }
            Target::Document { path, anchor } => {
                let path = if path.is_empty() { self.path } else { path };
                let name = anchor.as_ref().map_or(path.to_owned(), |anchor| format!("{path}#{anchor}"));
                self.paths.contains(path).then(|| Destination::Anchor(name.into()))
            }
        }
    }

    fn note_mark(self, number: usize, after: &str, look: &Look) -> Atom {
        let em = look.text.size;
        let text = Type { variant: Variant::default(), ..look.text.scaled(0.68).coloured(self.theme.accent) };
        let word = self.fonts.word(&format!("{number}{after}"), text.variant);
        let width = word.width * text.size + 0.05 * em;
        let mut frame = Frame::default();
        frame.put(0.05 * em, -0.36 * em, Item::Word(word, text));
        let link = Some(Destination::Anchor(self.anchor_name(&note_anchor(number)).into()));
        drawing(frame, width, (0.0, 0.0), &Look { link, ..look.clone() })
    }

    fn blank(self, ems: f32, look: &Look) -> Atom {
        let em = look.text.size;
        let width = (ems * em).min(self.width);
        let mut frame = Frame::default();
        frame.rule(0.0, 0.18 * em, width, pen(self.theme.muted, 0.4));
        drawing(frame, width, (1.15 * em, 0.3 * em), look)
    }

    /// `gap` is the space after the box, in ems.
    fn tick_box(self, checked: bool, gap: f32, look: &Look) -> Atom {
        let em = look.text.size;
        let (side, top) = (0.82 * em, -0.73 * em);
        let mut frame = Frame::default();
        frame.put(0.0, top, outline(side, side, pen(self.theme.ink, 0.5)));
        if checked {
            let point = |x: f32, y: f32| Point { x: x * side, y: y * side };
            let tick = vec![
                Segment::Move(point(0.2, 0.52)),
                Segment::Line(point(0.42, 0.78)),
                Segment::Line(point(0.82, 0.2)),
            ];
            let shape = Shape { path: Path(tick), fill: None, stroke: Some(pen(self.theme.ink, 0.1 * em)) };
            frame.put(0.0, top, Item::Shape(Arc::new(shape)));
        }
        Atom { space: gap * em, ..drawing(frame, side + gap * em, (0.8 * em, 0.2 * em), look) }
    }

    fn die(self, look: &Look) -> Atom {
        let em = look.text.size;
        let mut frame = Frame::default();
        frame.put(0.1 * em, -1.1 * em, outline(2.3 * em, 1.6 * em, pen(self.theme.ink, 0.6)));
        drawing(frame, 2.5 * em, (1.22 * em, 0.62 * em), look)
    }
}

fn outline(width: f32, height: f32, stroke: Stroke) -> Item {
    Item::Rectangle { width, height, fill: None, stroke: Some(stroke) }
}

fn drawing(frame: Frame, width: f32, (rise, drop): (f32, f32), look: &Look) -> Atom {
    let content = AtomKind::Drawing { frame: Arc::new(frame), rise, drop };
    Atom { content, look: look.clone(), width, space: 0.0, break_after: None, level: Level::ltr() }
}
