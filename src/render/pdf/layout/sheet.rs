//! Sets the parts of a sheet: columns, panels, stat tiles, cards and lines to write on.

use std::sync::Arc;

use super::flow::{self, Body, Piece};
use super::lines::{self, Indent};
use super::setter::Setter;
use crate::document::{Alignment, Block, Column, Inline, Panel, Stat, Stats};
use crate::draw::scene::Stroke;
use crate::render::pdf::frame::{Frame, Item, Type, colour, pen};

/// Between columns, in ems.
const GUTTER: f32 = 1.6;
/// Between lines to write on, in points: about 6.5 mm.
const LINE_PITCH: f32 = 18.5;
/// A panel that takes no more than this share of a page is not broken.
const UNBROKEN_PANEL: f32 = 0.16;

impl Setter<'_> {
    /// The place and width of columns of these weights.
    fn divide(self, weights: &[f32], gutter: f32) -> Vec<(f32, Self)> {
        let unit = (self.width - gutter * (weights.len() as f32 - 1.0)) / weights.iter().sum::<f32>();
        let mut next = 0.0;
        let column = |weight: &f32| {
            let (x, setter) = (next, self.with_width(unit * weight));
            next += setter.width + gutter;
            (x, setter)
        };
        weights.iter().map(column).collect()
    }

    pub(super) fn columns(self, columns: &[Column]) -> Piece {
        let weights: Vec<f32> = columns.iter().map(|column| column.weight).collect();
        let places = self.divide(&weights, GUTTER * self.em());
        let filled =
            places.into_iter().zip(columns).map(|((x, setter), column)| (x, setter.blocks(&column.blocks).into()));
        Piece::columns(filled.collect()).spaced(self.em(), self.em())
    }

    pub(super) fn newspaper(self, count: usize, blocks: &[Block]) -> Vec<Piece> {
        if self.in_flow || count == 1 {
            return self.blocks(blocks);
        }
        let places = Setter { in_flow: true, ..self }.divide(&vec![1.0; count], GUTTER * self.em());
        let pieces = places[0].1.blocks(blocks);
        let above = pieces.first().map_or(0.0, |first| first.above);
        vec![Piece::newspaper(places.iter().map(|(x, _)| *x).collect(), pieces.into()).spaced(above, self.em())]
    }

    pub(super) fn panel(self, panel: &Panel) -> Vec<Piece> {
        let mut pieces = self.blocks(&panel.blocks);
        if !panel.title.is_empty() || !panel.note.is_empty() {
            let title = self.text.scaled(1.08).bold().small_caps();
            let header = Piece::fixed(self.titled_rule(&panel.title, title, &panel.note)).spaced(0.0, 0.25 * self.em());
            let sticky = !pieces.is_empty();
            pieces.iter_mut().take(1).for_each(|first| first.above = first.above.min(0.4 * self.em()));
            pieces.insert(0, Piece { sticky, ..header });
        }
        if flow::height(&pieces) <= UNBROKEN_PANEL * self.page_height {
            pieces = flow::kept(pieces);
        }
        flow::spaced(pieces, self.em(), self.em())
    }

    /// A title over a rule, with a note at the right end or, if there is no room, below the title.
    fn titled_rule(self, title: &[Inline], text: Type, note: &[Inline]) -> Frame {
        let heading = Setter { text: text.coloured(self.theme.accent), leading: 1.15, ..self.aligned(Alignment::Left) };
        let heading = heading.shrunk_to_fit(title, 0.8);
        let (words, remark) = (heading.atoms(title), self.muted().atoms(note));
        let mut frame = heading.text_frame(title);
        let is_one_line = !title.is_empty() && !note.contains(&Inline::Break);
        if is_one_line && lines::widest(&words) + self.em() + lines::widest(&remark) <= self.width {
            let baseline = frame.items.first().map_or(0.0, |(_, y, _)| *y);
            for line in self.muted().aligned(Alignment::Right).lines(&remark, Indent::default()).into_iter().take(1) {
                line.put_in(&mut frame, 0.0, baseline);
            }
        } else {
            frame.append(0.0, self.muted().aligned(Alignment::Left).text_frame(note));
        }
        frame.height += 1.5;
        frame.rule(0.0, frame.height - 0.4, self.width, pen(self.theme.accent, 0.7));
        frame
    }

    pub(super) fn stats(self, stats: &Stats) -> Vec<Piece> {
        let gutter = self.em() * if stats.small { 0.55 } else { 0.8 };
        let places = self.divide(&vec![1.0; stats.columns], gutter);
        let rows = stats.stats.chunks(stats.columns).map(|row| {
            let tiles = places.iter().zip(row).map(|(&(x, setter), stat)| (x, setter, setter.tile(stat, stats.small)));
            Piece::new(self.tile_row(tiles.collect(), stats.small)).spaced(gutter, gutter)
        });
        flow::spaced(rows.collect(), 0.8 * self.em(), 0.8 * self.em())
    }

    fn tile_padding(self) -> f32 {
        0.55 * self.em()
    }

    /// A tile's tinted head, and its body.
    fn tile(self, stat: &Stat, small: bool) -> (Frame, Frame) {
        let padding = self.tile_padding();
        let inner = Setter { leading: 1.15, ..self.with_width(self.width - 2.0 * padding) };
        let centred = inner.aligned(Alignment::Center);
        let label = self.text.scaled(if small { 0.88 } else { 1.1 }).small_caps().coloured(self.theme.accent);
        let label = centred.with_type(if small { label } else { label.bold() });
        let value = Setter { leading: 1.05, ..centred.with_type(self.text.scaled(if small { 1.7 } else { 2.9 })) };
        let caption = if small { centred.with_type(self.text.scaled(0.92)) } else { centred }.muted();
        let mut head = Frame::new(0.6 * padding);
        for (setter, content, least) in
            [(label, &stat.label, 0.75), (value, &stat.value, 0.5), (caption, &stat.caption, 0.9)]
        {
            let (full, text) = (setter.leading * setter.em(), setter.shrunk_to_fit(content, least).text_frame(content));
            // Shrunken text takes the same room, so that neighbouring tiles line up.
            let spare = if content.is_empty() { 0.0 } else { (full - text.height).max(0.0) };
            head.height += 0.65 * spare;
            head.append(padding, text);
            head.height += 0.35 * spare;
        }
        head.height += 0.5 * padding;
        let mut body = Frame::default();
        if !stat.blocks.is_empty() {
            body.height = 0.6 * padding;
            body.append(padding, inner.stacked(&stat.blocks));
            body.height += 0.6 * padding;
        }
        (head, body)
    }

    fn tile_row(self, tiles: Vec<(f32, Self, (Frame, Frame))>, small: bool) -> Body {
        let head_height = tiles.iter().map(|(_, _, (head, _))| head.height).fold(0.0, f32::max);
        let height = head_height + tiles.iter().map(|(_, _, (_, body))| body.height).fold(0.0, f32::max);
        let stroke = if small { pen(self.theme.rule, 0.6) } else { pen(self.theme.accent, 0.7) };
        let mut frame = Frame::new(height);
        for (x, Setter { width, .. }, (head, body)) in tiles {
            let fill = Some(colour(self.theme.tint)).filter(|_| !small);
            frame.put(x, 0.0, Item::Rectangle { width, height: head_height, fill, stroke: None });
            if height > head_height {
                frame.rule(x, head_height, width, pen(self.theme.rule, 0.4));
            }
            frame.put(x, 0.0, Item::Rectangle { width, height, fill: None, stroke: Some(stroke) });
            frame.nest(x, 0.0, head);
            frame.nest(x, head_height, body);
        }
        Body::Fixed { frame: Arc::new(frame), width: self.width, elastic: false }
    }

    pub(super) fn cards(self, columns: usize, cards: &[Panel]) -> Vec<Piece> {
        let (gutter, padding) = (0.8 * self.em(), 0.9 * self.em());
        let places = self.divide(&vec![1.0; columns], gutter);
        let edge = Stroke { dash: Some((4.0, 2.5)), ..pen(self.theme.muted, 0.5) };
        let rows = cards.chunks(columns).map(|row| {
            let faces = places
                .iter()
                .zip(row)
                .map(|((_, setter), card)| setter.with_width(setter.width - 2.0 * padding).card(card));
            let faces: Vec<Frame> = faces.collect();
            let height = faces.iter().map(|face| face.height).fold(0.0, f32::max) + 2.0 * padding;
            let mut frame = Frame::new(height);
            for (&(x, Setter { width, .. }), face) in places.iter().zip(faces) {
                frame.put(x, 0.0, Item::Rectangle { width, height, fill: None, stroke: Some(edge) });
                frame.nest(x + padding, padding, face);
            }
            Piece::new(Body::Fixed { frame: Arc::new(frame), width: self.width, elastic: false }).spaced(gutter, gutter)
        });
        rows.collect()
    }

    fn card(self, card: &Panel) -> Frame {
        let mut face = Frame::default();
        if !card.title.is_empty() || !card.note.is_empty() {
            face = self.titled_rule(&card.title, self.text.scaled(1.25).bold(), &card.note);
            face.height += 0.5 * self.em();
        }
        face.append(0.0, self.with_type(self.text.scaled(0.92)).stacked(&card.blocks));
        face
    }

    pub(super) fn ruled_lines(self, count: Option<usize>) -> Vec<Piece> {
        let stroke = pen(self.theme.rule, 0.45);
        let mut line = Frame::new(LINE_PITCH);
        line.rule(0.0, LINE_PITCH, self.width, stroke);
        let pieces = match count {
            Some(count) => flow::without_widows(vec![Piece::fixed(line); count]),
            None => vec![Piece::new(Body::Lines { width: self.width, pitch: LINE_PITCH, stroke })],
        };
        flow::spaced(pieces, 0.0, 0.7 * self.em())
    }
}
