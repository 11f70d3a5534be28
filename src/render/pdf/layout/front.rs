//! Sets what opens a sheet or a book: the masthead, the title page and the contents.

use super::flow::{self, Body, Piece, anchor};
use super::lines::{self, Indent};
use super::setter::Setter;
use crate::document::{Alignment, Block, Inline, Masthead};
use crate::draw::scene::Stroke;
use crate::render::pdf::frame::{Destination, Frame, Item, OutlineEntry, pen};

/// In ems.
const ARMS_HEIGHT: f32 = 5.6;
/// Contents of more lines than this are set in two columns.
const ONE_COLUMN_CONTENTS: usize = 42;

impl Setter<'_> {
    /// Blocks whose headings are `scale` times the size of the text.
    fn display(self, blocks: &[Block], scale: f32, gap: f32) -> Frame {
        let pieces = blocks.iter().flat_map(|block| match block {
            Block::Heading(heading) => {
                let scale = if heading.level == 1 { scale } else { 1.3 };
                let text = self.text.scaled(scale).small_caps().coloured(self.theme.accent);
                let title = Setter { text, leading: 1.08, ..self }.shrunk_to_fit(&heading.content, 0.62);
                let title = Piece::fixed(title.text_frame(&heading.content)).spaced(gap, gap);
                vec![anchor(self.anchor_name(&heading.anchor)), title]
            }
            Block::Paragraph(content) => vec![Piece::fixed(self.text_frame(content)).spaced(gap, gap)],
            _ => flow::spaced(self.block(block), 2.0 * gap, 2.0 * gap),
        });
        flow::stack(pieces.collect())
    }

    pub(super) fn masthead(self, masthead: &Masthead) -> Piece {
        let em = self.em();
        let mut frame = Frame::default();
        let arms = masthead.arms.as_ref().map(|arms| {
            let (width, height) = arms.art.size();
            let scale = (ARMS_HEIGHT * em / height).min(1.5 * ARMS_HEIGHT * em / width);
            (Item::Art { art: arms.art.clone(), scale }, width * scale, height * scale)
        });
        let left = arms.as_ref().map_or(0.0, |(_, width, _)| width + 1.2 * em);
        let aside = self.aligned(Alignment::Right);
        let aside = aside.with_width((lines::widest(&aside.atoms(&masthead.aside)) + 1.0).min(0.3 * self.width));
        let right = if masthead.aside.is_empty() { 0.0 } else { aside.width + em };
        let title = self.with_width(self.width - left - right).with_type(self.text.scaled(1.04));
        let title = title.display(&masthead.blocks, 2.6, 0.05 * em);
        let side = aside.text_frame(&masthead.aside);
        let height = title.height.max(side.height).max(arms.as_ref().map_or(0.0, |(_, _, height)| *height));
        if let Some((arms, _, arms_height)) = arms {
            frame.put(0.0, (height - arms_height) / 2.0, arms);
        }
        frame.nest(left, (height - title.height) / 2.0, title);
        frame.nest(self.width - aside.width, (height - side.height) / 2.0, side);
        frame.rule(0.0, height + 0.55 * em, self.width, pen(self.theme.accent, 1.3));
        frame.rule(0.0, height + 0.55 * em + 2.4, self.width, pen(self.theme.accent, 0.4));
        frame.height = height + 0.55 * em + 2.6;
        Piece::fixed(frame).spaced(2.0 * em, 0.9 * em).sticky()
    }

    pub(super) fn title_page(self, blocks: &[Block]) -> Vec<Piece> {
        let (width, height, padding) = (self.width, self.page_height, 3.0 * self.em());
        let inner = self.with_width(width - 2.0 * padding).with_type(self.text.scaled(1.25).old_style());
        let content = inner.aligned(Alignment::Center).display(blocks, 2.9, 0.9 * self.em());
        let scale = ((height - 2.0 * padding) / content.height.max(1.0)).clamp(0.01, 1.0);
        let mut frame = Frame::new(height);
        frame.put(0.0, 0.0, Item::TitlePage);
        for (inset, thickness) in [(0.0, 1.3), (3.5, 0.4)] {
            let stroke = Some(pen(self.theme.accent, thickness));
            frame.put(
                inset,
                inset,
                Item::Rectangle { width: width - 2.0 * inset, height: height - 2.0 * inset, fill: None, stroke },
            );
        }
        // The optical centre of a page lies a little above its middle.
        let top = 0.42 * (height - content.height * scale);
        frame.put((width - inner.width * scale) / 2.0, top, Item::Group { frame: content.into(), scale });
        vec![Piece::fixed(frame), Piece::new(Body::PageBreak)]
    }

    pub(super) fn contents(self, depth: usize) -> Vec<Piece> {
        let entries: Vec<&OutlineEntry> = self.outline.iter().filter(|entry| entry.level <= depth).collect();
        let is_nested = entries.iter().any(|entry| entry.level > 1);
        let column = |setter: Self| {
            let heads_more =
                |index: usize| entries.get(index + 1).is_some_and(|next| next.level > entries[index].level);
            let lines = entries.iter().enumerate().map(|(index, entry)| Piece {
                sticky: heads_more(index),
                ..setter.contents_line(entry, is_nested && entry.level == 1)
            });
            flow::without_widows(lines.collect())
        };
        if entries.len() <= ONE_COLUMN_CONTENTS || self.in_flow {
            return flow::spaced(column(self), 0.5 * self.em(), self.em());
        }
        let gutter = 2.0 * self.em();
        let half = self.with_width((self.width - gutter) / 2.0).with_type(self.text.scaled(0.9));
        vec![Piece::newspaper(vec![0.0, half.width + gutter], column(half).into()).spaced(0.5 * self.em(), self.em())]
    }

    fn contents_line(self, entry: &OutlineEntry, is_major: bool) -> Piece {
        let em = self.em();
        let text = if is_major { self.text.bold().small_caps().coloured(self.theme.accent) } else { self.text };
        let (left, number) = ((entry.level - 1) as f32 * em, 2.2 * em);
        let setter = self.with_width(self.width - left - number).with_type(text).aligned(Alignment::Left);
        let mut frame = Frame::default();
        let (mut baseline, mut end) = (0.0, 0.0);
        for line in setter.lines(&setter.atoms(&[Inline::Text(entry.title.clone())]), Indent::default()) {
            baseline = frame.height + line.ascent;
            frame.height += line.height();
            if let Some((x, _, Item::Word(word, text))) = line.items.last() {
                end = left + x + word.width * text.size;
            }
            line.put_in(&mut frame, left, baseline);
        }
        let leader = self.width - number - end - 0.3 * em;
        if leader > em {
            let dots = Stroke { dash: Some((0.7, 3.0)), ..pen(self.theme.muted, 0.7) };
            frame.rule(self.width - number + 0.3 * em, baseline - 0.4, -leader, dots);
        }
        frame.put(self.width, baseline, Item::PageNumber(entry.anchor.clone(), self.text));
        let to = Destination::Anchor(entry.anchor.as_str().into());
        frame.put(0.0, 0.0, Item::Link { width: self.width, height: frame.height, to });
        Piece::fixed(frame).spaced(if is_major { 0.7 * em } else { 0.08 * em }, 0.0)
    }
}
