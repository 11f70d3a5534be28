//! Breaks atoms into lines.

use std::borrow::Cow;
use std::sync::Arc;

use unicode_linebreak::BreakOpportunity;

use super::inline::{Atom, AtomKind};
use super::setter::Setter;
use crate::document::{Alignment, Inline};
use crate::draw::scene::Stroke;
use crate::render::pdf::bidi;
use crate::render::pdf::frame::{Frame, Item};

/// A line whose spaces would have to grow by more than this, in ems, is left ragged.
const MAX_STRETCH: f32 = 0.42;
/// How far spaces may be squeezed in justified text, as a share of their width.
const MAX_SQUEEZE: f32 = 0.2;
const TOLERANCE: f32 = 0.01;

/// Its items are placed from the baseline.
pub struct Line {
    pub items: Vec<(f32, f32, Item)>,
    pub ascent: f32,
    pub descent: f32,
}

/// Room left free at the start of the first lines.
#[derive(Clone, Copy, Default)]
pub struct Indent {
    pub width: f32,
    pub lines: usize,
}

impl Line {
    pub fn height(&self) -> f32 {
        self.ascent + self.descent
    }

    pub fn put_in(self, frame: &mut Frame, left: f32, baseline: f32) {
        frame.items.extend(self.items.into_iter().map(|(x, y, item)| (left + x, baseline + y, item)));
    }

    pub fn into_frame(mut self) -> Frame {
        let height = self.height();
        self.items.iter_mut().for_each(|(_, y, _)| *y += self.ascent);
        Frame { height, items: self.items }
    }
}

/// The width of atoms that end a line.
fn width(atoms: &[Atom]) -> f32 {
    atoms.iter().map(|atom| atom.width).sum::<f32>() - atoms.last().map_or(0.0, |atom| atom.space)
}

fn unbreakables(atoms: &[Atom]) -> impl Iterator<Item = &[Atom]> {
    atoms.split_inclusive(|atom| atom.break_after.is_some())
}

fn ends_line(atom: &Atom) -> bool {
    atom.break_after == Some(BreakOpportunity::Mandatory)
}

/// The width of the longest word.
pub fn narrowest(atoms: &[Atom]) -> f32 {
    unbreakables(atoms).map(width).fold(0.0, f32::max)
}

/// The width at which no line wraps.
pub fn widest(atoms: &[Atom]) -> f32 {
    atoms.split_inclusive(ends_line).map(width).fold(0.0, f32::max)
}

/// Lets a word that is wider than `limit` break between any two letters.
fn breakable(atoms: &[Atom], limit: f32) -> Cow<'_, [Atom]> {
    if narrowest(atoms) <= limit + TOLERANCE {
        return Cow::Borrowed(atoms);
    }
    let mut broken = Vec::new();
    for run in unbreakables(atoms) {
        if width(run) <= limit + TOLERANCE {
            broken.extend_from_slice(run);
            continue;
        }
        let allowed = Some(BreakOpportunity::Allowed);
        for atom in run {
            match &atom.content {
                AtomKind::Word(word) => {
                    broken.extend(
                        word.clusters()
                            .map(|letter| Atom::word(Arc::new(letter), atom.look.clone(), allowed, atom.level)),
                    );
                }
                AtomKind::Drawing { .. } => broken.push(atom.clone()),
            }
            if let Some(last) = broken.last_mut() {
                last.break_after = atom.break_after.or(allowed);
            }
        }
    }
    Cow::Owned(broken)
}

impl Setter<'_> {
    pub(super) fn lines(self, atoms: &[Atom], indent: Indent) -> Vec<Line> {
        let atoms = breakable(atoms, self.width - indent.width);
        let mut lines = Vec::new();
        let mut rest = &atoms[..];
        while !rest.is_empty() {
            let left = if lines.len() < indent.lines { indent.width } else { 0.0 };
            let (line, after) = rest.split_at(self.fitting(rest, self.width - left));
            lines.push(self.line(line, left));
            rest = after;
        }
        lines
    }

    /// Running text as one frame.
    pub(super) fn text_frame(self, content: &[Inline]) -> Frame {
        let mut frame = Frame::default();
        for line in self.lines(&self.atoms(content), Indent::default()) {
            let baseline = frame.height + line.ascent;
            frame.height += line.height();
            line.put_in(&mut frame, 0.0, baseline);
        }
        frame
    }

    /// Makes the type smaller, by `least` at most, if that puts the text on one line.
    pub(super) fn shrunk_to_fit(self, content: &[Inline], least: f32) -> Self {
        let needed = widest(&self.atoms(content));
        self.with_type(self.text.scaled((0.995 * self.width / needed.max(1.0)).clamp(least, 1.0)))
    }

    /// How many atoms go on the next line; at least one.
    fn fitting(self, atoms: &[Atom], limit: f32) -> usize {
        let (mut count, mut used, mut give) = (0, 0.0, 0.0);
        for run in unbreakables(atoms) {
            if count > 0 && used + width(run) > limit + give + TOLERANCE {
                break;
            }
            count += run.len();
            used += run.iter().map(|atom| atom.width).sum::<f32>();
            if self.justify {
                give += MAX_SQUEEZE * run.iter().map(|atom| atom.space).sum::<f32>();
            }
            if ends_line(&atoms[count - 1]) {
                break;
            }
        }
        count
    }

    /// What to add to each space of a line that has `slack` to spare.
    fn stretch(self, atoms: &[Atom], slack: f32) -> f32 {
        let Some((last, inner)) = atoms.split_last().filter(|_| self.justify) else { return 0.0 };
        let stretch = slack / inner.iter().filter(|atom| atom.space > 0.0).count().max(1) as f32;
        if slack < 0.0 || (!ends_line(last) && stretch <= MAX_STRETCH * self.em()) { stretch } else { 0.0 }
    }

    fn line(self, atoms: &[Atom], left: f32) -> Line {
        let slack = self.width - left - width(atoms);
        let stretch = self.stretch(atoms, slack);
        let spaces = atoms.iter().rev().skip(1).filter(|atom| atom.space > 0.0).count();
        let slack = slack - stretch * spaces as f32;
        let mut x = left
            + match self.alignment {
                Alignment::Left => 0.0,
                Alignment::Center => slack / 2.0,
                Alignment::Right => slack,
            };
        // This centres the lower-case letters and figures in the line.
        let ascent = (self.leading / 2.0 + 0.27) * self.em();
        let mut line =
            Line { items: Vec::with_capacity(atoms.len()), ascent, descent: self.leading * self.em() - ascent };
        for (index, atom) in bidi::from_left(atoms, |atom| atom.level) {
            let advance = match atom.space {
                space if index + 1 == atoms.len() => atom.width - space,
                0.0 => atom.width,
                _ => atom.width + stretch,
            };
            match &atom.content {
                AtomKind::Word(word) => {
                    // A word that is read from the right has its space on the left.
                    let start = if word.right_to_left { x + advance - atom.width } else { x };
                    line.items.push((start, 0.0, Item::Word(word.clone(), atom.look.text)));
                }
                AtomKind::Drawing { frame, rise, drop } => {
                    line.items.push((x, 0.0, Item::Group { frame: frame.clone(), scale: 1.0 }));
                    (line.ascent, line.descent) = (line.ascent.max(*rise), line.descent.max(*drop));
                }
            }
            decorate(atom, x, advance, &mut line);
            x += advance;
        }
        line
    }
}

fn decorate(atom: &Atom, x: f32, width: f32, line: &mut Line) {
    let text = atom.look.text;
    if atom.look.struck {
        let stroke = Stroke { colour: text.colour, width: 0.05 * text.size, dash: None };
        line.items.push((x, -0.25 * text.size, Item::Line { across: width, down: 0.0, stroke }));
    }
    let Some(link) = &atom.look.link else { return };
    match line.items.iter_mut().rfind(|(_, _, item)| matches!(item, Item::Link { .. })) {
        Some((left, _, Item::Link { width: so_far, to, .. })) if to == link && (*left + *so_far - x).abs() < 0.1 => {
            *so_far += width;
        }
        _ => line.items.push((x, -0.85 * text.size, Item::Link { width, height: 1.1 * text.size, to: link.clone() })),
    }
}
