//! Hands each kind of block to the code that sets it.

use super::flow::{self, Body, Piece, anchor};
use super::setter::Setter;
use crate::document::{Alignment, Block, Format, Manner};
use crate::render::pdf::frame::Frame;

impl Setter<'_> {
    pub(super) fn blocks(self, blocks: &[Block]) -> Vec<Piece> {
        blocks.iter().flat_map(|block| self.block(block)).collect()
    }

    /// Blocks as one frame that is never broken.
    pub(super) fn stacked(self, blocks: &[Block]) -> Frame {
        flow::stack(self.blocks(blocks))
    }

    pub(super) fn block(self, block: &Block) -> Vec<Piece> {
        match block {
            Block::Heading(heading) => self.heading(heading),
            Block::Paragraph(content) => self.paragraph(content),
            Block::List(list) => self.list(list),
            Block::Footnotes(notes) => self.footnotes(notes),
            Block::Quote(blocks) => self.quote(blocks),
            Block::Code(code) => self.code(code),
            Block::Rule => vec![self.ornament()],
            Block::Table(table) => self.table(table),
            Block::Figure(figure) => self.figure(figure),
            Block::Masthead(masthead) => vec![self.masthead(masthead)],
            Block::Columns(columns) => vec![self.columns(columns)],
            Block::Flow { columns, blocks } => self.newspaper(*columns, blocks),
            Block::Panel(panel) => self.panel(panel),
            Block::Stats(stats) => self.stats(stats),
            Block::Cards { columns, cards } => self.cards(*columns, cards),
            Block::Secret(secret) => self.secret(secret),
            Block::Group(manner, blocks) => self.group(*manner, blocks),
            Block::Only(formats, blocks) if formats.contains(&Format::Pdf) => self.blocks(blocks),
            Block::Only(..) => Vec::new(),
            Block::Contents { depth } => self.contents(*depth),
            Block::Lines(count) => self.ruled_lines(*count),
            Block::Space(height) => vec![Piece::fixed(Frame::new(height.min(self.page_height)))],
            Block::PageBreak => vec![Piece::new(Body::PageBreak)],
            Block::Anchor(id) => vec![anchor(self.anchor_name(id))],
        }
    }

    fn group(self, manner: Manner, blocks: &[Block]) -> Vec<Piece> {
        match manner {
            Manner::TitlePage => self.title_page(blocks),
            Manner::Keep => flow::kept(self.blocks(blocks)),
            Manner::Center => self.aligned(Alignment::Center).blocks(blocks),
            Manner::Small => self.with_type(self.text.scaled(0.86)).blocks(blocks),
            Manner::Lead => {
                let lead = self.with_type(self.text.scaled(1.08).italic().coloured(self.theme.muted));
                let mut pieces = flow::kept(lead.blocks(blocks));
                pieces.iter_mut().for_each(|piece| piece.sticky = true);
                pieces
            }
            Manner::Story => self.story(blocks, false),
            Manner::StoryWithInitial => self.story(blocks, true),
        }
    }
}
