//! Sets tables. Each line of a row is a piece, so that even one row can run over a page.

use std::sync::Arc;

use super::flow::{self, Piece};
use super::inline::Atom;
use super::lines::{self, Indent, Line};
use super::setter::Setter;
use crate::document::{Row, Rules, Table};
use crate::draw::scene::Stroke;
use crate::render::pdf::frame::{Frame, Item, pen};

/// How small the type may get before words are broken instead.
const MIN_SCALE: f32 = 0.68;
/// A row of more lines than this may be broken.
const UNBROKEN_LINES: usize = 6;
/// A table is broken only where that leaves this many rows on either side.
const FEWEST_ROWS: usize = 3;

type Cells = Vec<Vec<Atom>>;

/// A table's text in shaped words, and its columns.
struct Measured<'a> {
    setter: Setter<'a>,
    table: &'a Table,
    head: Option<Cells>,
    rows: Vec<Cells>,
}

impl Setter<'_> {
    pub(super) fn table(self, table: &Table) -> Vec<Piece> {
        let text = self.text.scaled(if table.style.dense { 0.86 } else { 0.94 });
        let mut setter = Setter { text, leading: 1.18, justify: false, ..self };
        setter.text.variant.old_style = false;
        let mut measured = Measured::new(setter, table);
        let excess = measured.excess();
        if excess > 1.0 {
            measured = Measured::new(setter.with_type(setter.text.scaled((0.99 / excess).max(MIN_SCALE))), table);
        }
        if self.in_story {
            // A sheet's tables line up with their panels; a story's stand in the middle, no wider than they need be.
            measured.setter.width = (1.25 * measured.natural_width()).max(0.4 * self.width).min(self.width);
        }
        let x = (self.width - measured.setter.width) / 2.0;
        let pieces = measured.pieces().into_iter().map(|piece| Piece { x, ..piece }).collect();
        flow::spaced(pieces, 0.3 * self.em(), 0.8 * self.em())
    }
}

impl<'a> Measured<'a> {
    fn new(setter: Setter<'a>, table: &'a Table) -> Measured<'a> {
        let shape = |setter: Setter, row: &Row| row.iter().map(|cell| setter.atoms(cell)).collect();
        let heading = setter.with_type(setter.text.scaled(0.94).small_caps().coloured(setter.theme.muted));
        let rows = table.rows.iter().enumerate().map(|(index, row)| {
            let is_total = table.style.total && index + 1 == table.rows.len();
            shape(if is_total { setter.with_type(setter.text.bold()) } else { setter }, row)
        });
        Measured { setter, table, head: table.head.as_ref().map(|row| shape(heading, row)), rows: rows.collect() }
    }

    fn is_grid(&self) -> bool {
        self.table.style.rules == Rules::Grid
    }

    fn gutter(&self) -> f32 {
        self.setter.em() * if self.table.style.dense { 0.7 } else { 1.0 }
    }

    /// The space left of the first column and right of the last.
    fn edge(&self) -> f32 {
        if self.is_grid() { self.gutter() / 2.0 } else { 0.0 }
    }

    /// The width that the columns share.
    fn available(&self) -> f32 {
        let columns = self.table.alignments.len() as f32;
        (self.setter.width - (columns - 1.0) * self.gutter() - 2.0 * self.edge()).max(columns)
    }

    fn measure(&self, width: fn(&[Atom]) -> f32) -> Vec<f32> {
        let widest =
            |column: usize| self.head.iter().chain(&self.rows).map(|row| width(&row[column])).fold(1.0, f32::max);
        (0..self.table.alignments.len()).map(widest).collect()
    }

    /// The width at which nothing wraps.
    fn natural_width(&self) -> f32 {
        self.measure(lines::widest).iter().sum::<f32>() + self.setter.width - self.available()
    }

    /// By what factor the longest words are too wide for the table.
    fn excess(&self) -> f32 {
        let words: f32 = self.measure(lines::narrowest).iter().sum();
        (words + self.setter.width - self.available()) / self.setter.width
    }

    fn widths(&self) -> Vec<f32> {
        let (least, most, available) = (self.measure(lines::narrowest), self.measure(lines::widest), self.available());
        let (least_sum, most_sum) = (least.iter().sum::<f32>(), most.iter().sum::<f32>());
        let shares = &self.table.style.widths;
        if least_sum >= available {
            capped(&least, available)
        } else if !shares.is_empty() {
            let wanted: Vec<f32> = shares.iter().map(|share| available * share / shares.iter().sum::<f32>()).collect();
            let raised: Vec<f32> = wanted.iter().zip(&least).map(|(wanted, least)| wanted.max(*least)).collect();
            between(&least, &raised, available)
        } else if most_sum <= available {
            // Spare room is shared half by content and half equally, so that columns of figures are not huddled.
            let spare = (available - most_sum) / 2.0;
            most.iter().map(|width| width + spare * (width / most_sum + 1.0 / most.len() as f32)).collect()
        } else {
            // Short columns are kept from wrapping at the cost of the long ones.
            let fair = capped(&most, available);
            let raised: Vec<f32> = fair.iter().zip(&least).map(|(fair, least)| fair.max(*least)).collect();
            between(&least, &raised, available)
        }
    }

    fn pieces(&self) -> Vec<Piece> {
        let (theme, style) = (self.setter.theme, &self.table.style);
        let widths = self.widths();
        let firm = pen(theme.muted, 0.55);
        let hairline = match style.rules {
            Rules::None => None,
            Rules::Rows => Some(pen(theme.rule, 0.3)),
            Rules::Grid => Some(pen(theme.rule, 0.5)),
        };
        let under_head = if style.rules == Rules::None { pen(theme.rule, 0.3) } else { firm };
        let head = self.head.as_ref().map(|cells| flow::stack(self.row(cells, &widths, true, Some(under_head))));
        let repeated = head.clone().filter(|head| head.height < self.setter.page_height / 4.0).map(Arc::new);
        let mut pieces: Vec<Piece> = head.map(Piece::fixed).into_iter().collect();
        for (index, cells) in self.rows.iter().enumerate() {
            let after = self.rows.len() - index - 1;
            let rule = match after {
                1 if style.total => Some(firm),
                0 if !self.is_grid() => None,
                _ => hairline,
            };
            if index < FEWEST_ROWS || after + 1 < FEWEST_ROWS {
                pieces.last_mut().into_iter().for_each(|previous| previous.sticky = true);
            }
            let row = self.row(cells, &widths, index == 0 && self.head.is_none(), rule);
            pieces.extend(row.into_iter().map(|piece| Piece { repeated: repeated.clone(), ..piece }));
        }
        pieces
    }

    fn row(&self, cells: &Cells, widths: &[f32], is_top: bool, rule: Option<Stroke>) -> Vec<Piece> {
        let mut x = self.edge();
        let mut columns = Vec::new();
        for ((atoms, &width), alignment) in cells.iter().zip(widths).zip(&self.table.alignments) {
            columns.push((
                x,
                Setter { width, ..self.setter.aligned(*alignment) }.lines(atoms, Indent::default()).into_iter(),
            ));
            x += width + self.gutter();
        }
        let count = columns.iter().map(|(_, lines)| lines.len()).max().unwrap_or(0).max(1);
        let frames = (0..count).map(|index| {
            let lines = columns.iter_mut().filter_map(|(x, lines)| Some((*x, lines.next()?))).collect();
            let (is_first, is_last) = (index == 0, index + 1 == count);
            let mut frame = self.slice(lines, is_first, is_last);
            if let Some(stroke) = rule.filter(|_| is_last) {
                frame.rule(0.0, frame.height, self.setter.width, stroke);
            }
            if self.is_grid() {
                self.grid_lines(&mut frame, widths, is_top && is_first);
            }
            Piece::fixed(frame)
        });
        if count <= UNBROKEN_LINES { flow::kept(frames.collect()) } else { flow::without_widows(frames.collect()) }
    }

    /// One line of each cell, on a common baseline.
    fn slice(&self, lines: Vec<(f32, Line)>, is_first: bool, is_last: bool) -> Frame {
        let em = self.setter.em();
        let padding = em
            * match (self.table.style.rules, self.table.style.dense) {
                (Rules::Grid, false) => 0.42,
                (Rules::Grid, true) => 0.24,
                (Rules::Rows, false) => 0.2,
                (Rules::Rows, true) => 0.13,
                (Rules::None, false) => 0.1,
                (Rules::None, true) => 0.04,
            };
        let ascent = lines.iter().map(|(_, line)| line.ascent).fold(0.86 * em, f32::max);
        let descent = lines.iter().map(|(_, line)| line.descent).fold(0.32 * em, f32::max);
        let baseline = ascent + if is_first { padding } else { 0.0 };
        let mut frame = Frame::new(baseline + descent + if is_last { padding } else { 0.0 });
        lines.into_iter().for_each(|(x, line)| line.put_in(&mut frame, x, baseline));
        frame
    }

    fn grid_lines(&self, frame: &mut Frame, widths: &[f32], is_top: bool) {
        let stroke = pen(self.setter.theme.rule, 0.5);
        if is_top {
            frame.rule(0.0, 0.0, self.setter.width, stroke);
        }
        let mut x = 0.0;
        for width in widths.iter().chain([&0.0]) {
            frame.put(x, 0.0, Item::Line { across: 0.0, down: frame.height, stroke });
            x += width + self.gutter();
        }
    }
}

/// Cuts the largest widths down to a common size, so that all add up to `total`.
fn capped(widths: &[f32], total: f32) -> Vec<f32> {
    let mut sorted = widths.to_vec();
    sorted.sort_by(f32::total_cmp);
    let (mut left, mut cap) = (total, total);
    for (index, width) in sorted.iter().enumerate() {
        cap = left / (sorted.len() - index) as f32;
        if *width > cap {
            break;
        }
        left -= width;
    }
    widths.iter().map(|width| width.min(cap)).collect()
}

/// Widths that add up to `total`, each as far along from its `least` to its `most` as the others.
fn between(least: &[f32], most: &[f32], total: f32) -> Vec<f32> {
    let (low, high) = (least.iter().sum::<f32>(), most.iter().sum::<f32>());
    let part = (total - low) / (high - low).max(0.001);
    least.iter().zip(most).map(|(least, most)| least + part * (most - least)).collect()
}
