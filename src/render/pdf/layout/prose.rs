//! Sets what Markdown itself has: headings, paragraphs, lists, quotations and code.

use std::sync::Arc;

use super::flow::{self, Body, Piece, anchor};
use super::lines::{self, Indent, Line};
use super::setter::Setter;
use crate::document::{Alignment, Block, Heading, Inline, List, Panel, note_anchor, plain_text};
use crate::draw::scene::{Path, Point, Segment, Shape, Stroke};
use crate::render::pdf::frame::{Frame, Item, colour, pen};
use crate::render::text::is_right_to_left;

/// The space between paragraphs, in ems.
const PARAGRAPH_GAP: f32 = 0.5;
/// The height of a capital, in ems.
const CAP_HEIGHT: f32 = 0.65;
/// A narrower column, in ems, has too few spaces to be justified without hyphens.
const JUSTIFIED_FROM: f32 = 26.0;

impl Setter<'_> {
    pub(super) fn heading(self, heading: &Heading) -> Vec<Piece> {
        let body = Setter::body_type(self.theme);
        let (text, above, below) = match heading.level {
            1 => (body.scaled(1.95).coloured(self.theme.accent), 2.6, 0.35),
            2 => (body.scaled(1.3).small_caps().coloured(self.theme.accent), 1.3, 0.4),
            3 => (body.scaled(1.08).bold(), 1.0, 0.25),
            _ => (body.scaled(1.04).italic(), 0.8, 0.2),
        };
        let setter = Setter { text, leading: 1.18, justify: false, ..self }.shrunk_to_fit(&heading.content, 0.8);
        let mut pieces = vec![anchor(self.anchor_name(&heading.anchor))];
        pieces.extend(setter.line_pieces(&heading.content).into_iter().map(Piece::sticky));
        pieces.iter_mut().take(2).for_each(|piece| piece.above = above * body.size);
        flow::spaced(pieces, 0.0, below * body.size)
    }

    pub(super) fn line_pieces(self, content: &[Inline]) -> Vec<Piece> {
        pieces(self.lines(&self.atoms(content), Indent::default()))
    }

    pub(super) fn paragraph(self, content: &[Inline]) -> Vec<Piece> {
        flow::spaced(self.line_pieces(content), 0.0, PARAGRAPH_GAP * self.em())
    }

    pub(super) fn story(self, blocks: &[Block], initial: bool) -> Vec<Piece> {
        let justify = self.alignment == Alignment::Left && self.width >= JUSTIFIED_FROM * self.em();
        let story = Setter { text: self.text.scaled(1.06).old_style(), leading: 1.32, justify, in_story: true, ..self };
        let opening = match blocks.first() {
            Some(Block::Paragraph(content)) if initial && justify => story.with_initial(content),
            _ => None,
        };
        let rest = blocks[usize::from(opening.is_some())..].iter().flat_map(|block| {
            let is_turned = story.alignment == Alignment::Left && starts_at_right(block);
            Setter { alignment: if is_turned { Alignment::Right } else { story.alignment }, ..story }.block(block)
        });
        flow::spaced(opening.into_iter().flatten().chain(rest).collect(), 0.5 * self.em(), 0.8 * self.em())
    }

    /// A paragraph whose first letter is two lines tall, if it starts with a capital and is that long.
    fn with_initial(self, content: &[Inline]) -> Option<Vec<Piece>> {
        let [Inline::Text(text), others @ ..] = content else { return None };
        // The tails of J and Q would run into the third line.
        let letter = text.chars().next().filter(|c| c.is_uppercase() && !matches!(c, 'J' | 'Q'))?;
        let (initial, tail) = text.split_at(letter.len_utf8());
        let big = self.text.scaled(1.0 + self.leading / CAP_HEIGHT).coloured(self.theme.accent);
        let word = self.fonts.word(initial, big.variant);
        let indent = Indent { width: word.width * big.size + 0.15 * self.em(), lines: 2 };
        let rest: Vec<Inline> = [Inline::Text(tail.to_owned())].into_iter().chain(others.iter().cloned()).collect();
        let mut lines = self.lines(&self.atoms(&rest), indent);
        let [first, second, ..] = lines.as_mut_slice() else { return None };
        let read_as = |text: String, item: Item| {
            Item::ReadAs(text, Arc::new(Frame { height: 0.0, items: vec![(0.0, 0.0, item)] }))
        };
        // The word is still found whole by a search.
        if let Some((_, _, item)) = first.items.first_mut()
            && let Item::Word(remainder, _) = item
        {
            let letters: String = remainder.glyphs.iter().map(|glyph| remainder.letters(glyph)).collect();
            *item = read_as(format!("{initial}{letters}"), item.clone());
        }
        second.items.push((0.0, 0.0, read_as(String::new(), Item::Word(word, big))));
        Some(flow::spaced(pieces(lines), 0.0, PARAGRAPH_GAP * self.em()))
    }

    pub(super) fn list(self, list: &List) -> Vec<Piece> {
        let marker = |index: usize| {
            let text = list.start.map_or("•".to_owned(), |start| format!("{}.", start + index as u64));
            self.with_type(self.text.coloured(self.theme.accent)).atoms(&[Inline::Text(text)])
        };
        let marker_width = lines::widest(&marker(list.items.len().saturating_sub(1))) + 0.25 * self.em();
        let indent = marker_width + 0.5 * self.em();
        let mut all = Vec::new();
        for (index, blocks) in list.items.iter().enumerate() {
            let is_task = matches!(blocks.first(), Some(Block::Paragraph(content))
                if list.start.is_none() && matches!(content.first(), Some(Inline::TickBox { .. })));
            let indent = if is_task { 0.0 } else { indent };
            let mut item = Setter { alignment: Alignment::Left, ..self.with_width(self.width - indent) }.blocks(blocks);
            if item.is_empty() {
                item.push(Piece::fixed(Frame::new(self.leading * self.em())));
            }
            item.iter_mut().for_each(|piece| piece.x += indent);
            if !is_task {
                let setter = Setter { width: marker_width, ..self.aligned(Alignment::Right) };
                hang(setter.lines(&marker(index), Indent::default()), &mut item);
            }
            item.iter_mut().for_each(|piece| piece.below = piece.below.min(0.3 * self.em()));
            item.last_mut().into_iter().for_each(|last| last.below = 0.15 * self.em());
            all.append(&mut item);
        }
        flow::spaced(flow::without_widows(all), 0.0, PARAGRAPH_GAP * self.em())
    }

    /// In small type, under a short rule.
    pub(super) fn footnotes(self, notes: &List) -> Vec<Piece> {
        let marked = |(number, blocks): (usize, &Vec<Block>)| {
            [Block::Anchor(note_anchor(number))].into_iter().chain(blocks.iter().cloned()).collect()
        };
        let list = List { start: notes.start, items: notes.numbered().map(marked).collect() };
        let mut rule = Frame::new(0.35 * self.em());
        rule.rule(0.0, 0.0, self.width / 5.0, pen(self.theme.rule, 0.5));
        let mut pieces = vec![Piece::fixed(rule).sticky()];
        pieces.extend(Setter { leading: 1.22, ..self.with_type(self.text.scaled(0.82)) }.list(&list));
        flow::spaced(pieces, 0.7 * self.em(), 0.7 * self.em())
    }

    pub(super) fn quote(self, blocks: &[Block]) -> Vec<Piece> {
        let inner = self.with_width(self.width - 2.6 * self.em());
        let text = if self.text.variant.italic { self.text } else { self.text.italic() };
        self.barred(inner.with_type(text).blocks(blocks), 0.5 * self.em(), 1.4 * self.em(), pen(self.theme.rule, 1.2))
    }

    pub(super) fn code(self, code: &str) -> Vec<Piece> {
        let inner = Setter { leading: 1.15, ..self.with_width(self.width - self.em()).aligned(Alignment::Left) };
        let lines = inner.line_pieces(&[Inline::Code(code.replace('\t', "    "))]);
        self.barred(lines, 0.2 * self.em(), self.em(), pen(self.theme.rule, 0.5))
    }

    /// The broken bar and the title set a secret apart on a page without colour too.
    pub(super) fn secret(self, secret: &Panel) -> Vec<Piece> {
        let inner = self.with_width(self.width - 1.1 * self.em());
        let title = inner
            .aligned(Alignment::Left)
            .with_type(self.text.scaled(0.92).bold().small_caps().coloured(self.theme.secret));
        let mut pieces: Vec<Piece> = title.line_pieces(&secret.title);
        pieces.extend(inner.muted().line_pieces(&secret.note));
        pieces.iter_mut().for_each(|piece| piece.sticky = !secret.blocks.is_empty());
        let mut body = inner.with_type(self.text.scaled(0.94).coloured(self.theme.secret)).blocks(&secret.blocks);
        body.iter_mut().take(1).for_each(|first| first.above = 0.0);
        pieces.append(&mut body);
        self.barred(pieces, 1.5, 1.1 * self.em(), Stroke { dash: Some((1.2, 1.2)), ..pen(self.theme.secret, 3.0) })
    }

    /// Indents pieces and draws a bar down their left side, through the spaces between them.
    fn barred(self, pieces: Vec<Piece>, bar: f32, indent: f32, stroke: Stroke) -> Vec<Piece> {
        let gaps: Vec<f32> = pieces.windows(2).map(|pair| pair[0].below.max(pair[1].above)).chain([0.0]).collect();
        let barred = pieces.into_iter().zip(gaps).map(|(piece, gap)| {
            let sticky = piece.sticky;
            let repeated = piece.repeated.clone().map(|header| {
                let mut frame = Frame::default();
                frame.append(indent + piece.x, header);
                Arc::new(frame)
            });
            let mut frame = Frame::default();
            frame.append(indent, flow::stack(vec![Piece { repeated: None, ..piece }]));
            if frame.height > 0.0 {
                frame.height += gap;
                frame.put(bar, 0.0, Item::Line { across: 0.0, down: frame.height, stroke });
            }
            Piece { sticky, repeated, ..Piece::fixed(frame) }
        });
        flow::spaced(barred.collect(), 0.7 * self.em(), 0.7 * self.em())
    }

    /// A lozenge between two short rules.
    pub(super) fn ornament(self) -> Piece {
        let (middle, half) = (self.width / 2.0, 0.26 * self.em());
        let arm = (self.width / 6.0).min(5.0 * self.em());
        let mut frame = Frame::new(2.0 * half);
        frame.rule(middle - 2.5 * half - arm, half, arm, pen(self.theme.rule, 0.5));
        frame.rule(middle + 2.5 * half, half, arm, pen(self.theme.rule, 0.5));
        let corner = |x: f32, y: f32| Point { x: x * half, y: y * half };
        let mut path = vec![Segment::Move(corner(0.0, -1.0))];
        path.extend([corner(1.0, 0.0), corner(0.0, 1.0), corner(-1.0, 0.0)].map(Segment::Line));
        path.push(Segment::Close);
        let lozenge = Shape { path: Path(path), fill: Some(colour(self.theme.accent)), stroke: None };
        frame.put(middle, half, Item::Shape(Arc::new(lozenge)));
        Piece::fixed(frame).spaced(self.em(), self.em())
    }
}

fn starts_at_right(block: &Block) -> bool {
    matches!(block, Block::Paragraph(content) | Block::Heading(Heading { content, .. })
        if is_right_to_left(&plain_text(content)))
}

fn pieces(lines: Vec<Line>) -> Vec<Piece> {
    flow::without_widows(lines.into_iter().map(|line| Piece::fixed(line.into_frame())).collect())
}

/// Hangs a list's marker to the left of an item's first line.
fn hang(marker: Vec<Line>, item: &mut [Piece]) {
    for piece in item {
        let Body::Fixed { frame, .. } = &mut piece.body else { return };
        if frame.height == 0.0 {
            continue;
        }
        let frame = Arc::make_mut(frame);
        let baseline = frame.items.iter().find(|(_, _, item)| matches!(item, Item::Word(..))).map(|(_, y, _)| *y);
        for line in marker {
            let baseline = baseline.unwrap_or(line.ascent);
            line.put_in(frame, -piece.x, baseline);
        }
        return;
    }
}
