//! Questions that are answered by visiting a whole tree.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::tree::*;
use crate::draw::Scene;

/// A file that a written document refers to.
#[derive(Debug, Clone)]
pub struct Asset {
    /// From the root of the format's folder.
    pub path: String,
    pub bytes: Arc<[u8]>,
}

pub struct AnchoredRow<'a> {
    pub anchor: &'a str,
    /// The first column's heading, and its cell: "Hex J12".
    pub title: String,
    /// The other cells.
    pub text: String,
}

impl Block {
    /// The lists of blocks directly inside this one.
    fn children(&self) -> Vec<&Vec<Block>> {
        match self {
            Block::List(list) | Block::Footnotes(list) => list.items.iter().collect(),
            Block::Quote(blocks) | Block::Flow { blocks, .. } | Block::Group(_, blocks) | Block::Only(_, blocks) => {
                vec![blocks]
            }
            Block::Masthead(masthead) => vec![&masthead.blocks],
            Block::Columns(columns) => columns.iter().map(|column| &column.blocks).collect(),
            Block::Panel(panel) | Block::Secret(panel) => vec![&panel.blocks],
            Block::Stats(stats) => stats.stats.iter().map(|stat| &stat.blocks).collect(),
            Block::Cards { cards, .. } => cards.iter().map(|card| &card.blocks).collect(),
            _ => Vec::new(),
        }
    }

    /// The runs of text that belong to this block and not to its children.
    fn texts(&self) -> Vec<&Vec<Inline>> {
        match self {
            Block::Heading(heading) => vec![&heading.content],
            Block::Paragraph(content) => vec![content],
            // Each of its rows is found by itself.
            Block::Table(table) if !table.style.anchors.is_empty() => Vec::new(),
            Block::Table(table) => table.head.iter().chain(&table.rows).flatten().collect(),
            Block::Figure(figure) => vec![&figure.caption],
            Block::Masthead(masthead) => vec![&masthead.aside],
            Block::Panel(panel) | Block::Secret(panel) => vec![&panel.title, &panel.note],
            Block::Stats(stats) => stats.stats.iter().flat_map(|s| [&s.label, &s.value, &s.caption]).collect(),
            Block::Cards { cards, .. } => cards.iter().flat_map(|card| [&card.title, &card.note]).collect(),
            _ => Vec::new(),
        }
    }
}

/// Visits, in reading order, every block that `format` shows.
fn visit<'a>(blocks: impl IntoIterator<Item = &'a Block>, format: Format, visitor: &mut impl FnMut(&'a Block)) {
    for block in blocks {
        if matches!(block, Block::Only(formats, _) if !formats.contains(&format)) {
            continue;
        }
        visitor(block);
        for children in block.children() {
            visit(children, format, visitor);
        }
    }
}

impl Document {
    /// The words of the web page, for a search index.
    pub fn plain_text(&self) -> String {
        words(&self.blocks)
    }

    /// The rows of the web page's tables that have anchors.
    pub fn anchored_rows(&self) -> Vec<AnchoredRow<'_>> {
        let mut rows = Vec::new();
        visit(&self.blocks, Format::Html, &mut |block| {
            let Block::Table(table) = block else { return };
            let noun = table.head.iter().flatten().next().map(|cell| plain_text(cell)).unwrap_or_default();
            for (anchor, row) in table.style.anchors.iter().zip(&table.rows) {
                let mut cells = row.iter().map(|cell| plain_text(cell));
                let title = format!("{noun} {}", cells.next().unwrap_or_default());
                let text = cells.filter(|cell| !cell.trim().is_empty()).collect::<Vec<_>>().join(" · ");
                rows.push(AnchoredRow { anchor, title, text });
            }
        });
        rows
    }

    /// The drawings of the web page, by their ids.
    pub fn scenes(&self) -> Vec<(&str, &Scene)> {
        let scenes = arts(&self.blocks).into_iter().filter_map(|art| match art {
            Art::Scene { id, scene } => Some((id.as_str(), &**scene)),
            _ => None,
        });
        scenes.collect()
    }

    /// The headings that `format` shows.
    pub fn headings(&self, format: Format) -> Vec<&Heading> {
        let mut headings = Vec::new();
        visit(&self.blocks, format, &mut |block| {
            if let Block::Heading(heading) = block {
                headings.push(heading);
            }
        });
        headings
    }

    /// The files that the document needs beside it. A web page holds its scenes itself.
    pub fn assets(&self, format: Format) -> Vec<Asset> {
        let mut arts = BTreeMap::new();
        visit(&self.blocks, format, &mut |block| {
            if let Block::Figure(figure) | Block::Masthead(Masthead { arms: Some(figure), .. }) = block {
                arts.insert(figure.art.file(), &figure.art);
            }
        });
        let asset = |(path, art): (String, &Art)| match art {
            Art::Image(image) => Some(Asset { path, bytes: image.bytes.clone() }),
            Art::Scene { scene, .. } => {
                (format == Format::Markdown).then(|| Asset { path, bytes: scene.to_svg().into_bytes().into() })
            }
        };
        arts.into_iter().filter_map(asset).collect()
    }
}

/// The pictures of a story, as often as they are shown.
pub(super) fn arts(blocks: &[Block]) -> Vec<&Art> {
    let mut arts = Vec::new();
    visit(blocks, Format::Html, &mut |block| {
        if let Block::Figure(figure) = block {
            arts.push(&figure.art);
        }
    });
    arts
}

/// Lets `edit` change the number of each footnote's mark in a story, in reading order, and say whether it stays.
pub(super) fn each_mark(blocks: &mut [Block], edit: &mut impl FnMut(&mut usize) -> bool) {
    each_text(blocks, &mut |content| marks_in(content, edit));
}

/// Visits each run of text in a story, in reading order.
pub(super) fn each_text(blocks: &mut [Block], edit: &mut impl FnMut(&mut Vec<Inline>)) {
    for block in blocks {
        match block {
            Block::Heading(Heading { content, .. }) | Block::Paragraph(content) => edit(content),
            Block::Table(table) => table.head.iter_mut().chain(&mut table.rows).flatten().for_each(&mut *edit),
            Block::List(list) | Block::Footnotes(list) => list.items.iter_mut().for_each(|item| each_text(item, edit)),
            Block::Quote(blocks) | Block::Secret(Panel { blocks, .. }) => each_text(blocks, edit),
            _ => {}
        }
    }
}

/// Leaves only the words of each relative link whose address `goes`.
pub(super) fn unlink(content: &mut Vec<Inline>, goes: &impl Fn(&str) -> bool) {
    for mut inline in std::mem::take(content) {
        if let Inline::Styled(_, inner) = &mut inline {
            unlink(inner, goes);
        }
        match inline {
            Inline::Link(Target::Relative(address), words) if goes(&address) => content.extend(words),
            other => content.push(other),
        }
    }
}

fn marks_in(content: &mut Vec<Inline>, edit: &mut impl FnMut(&mut usize) -> bool) {
    content.retain_mut(|inline| match inline {
        Inline::NoteMark(number) => edit(number),
        Inline::Styled(_, inner) | Inline::Link(_, inner) => {
            marks_in(inner, edit);
            true
        }
        _ => true,
    });
}

pub(super) fn words<'a>(blocks: impl IntoIterator<Item = &'a Block>) -> String {
    let mut words = String::new();
    let mut add = |text: &str| words.extend(text.split_ascii_whitespace().flat_map(|word| [word, " "]));
    visit(blocks, Format::Html, &mut |block| match block {
        Block::Code(code) => add(code),
        _ => block.texts().into_iter().for_each(|text| add(&plain_text(text))),
    });
    words.pop();
    words
}

/// The text of `inlines` without any markup.
pub fn plain_text(inlines: &[Inline]) -> String {
    let mut text = String::new();
    for inline in inlines {
        match inline {
            Inline::Text(piece) | Inline::Code(piece) => text.push_str(piece),
            Inline::Styled(_, content) | Inline::Link(_, content) => text.push_str(&plain_text(content)),
            Inline::Break => text.push(' '),
            Inline::NoteMark(_) | Inline::Blank(_) | Inline::TickBox { .. } | Inline::Boxes(_) | Inline::Die => {}
        }
    }
    text
}

/// Hands out anchors as GitHub does, so that one link works in every format.
#[derive(Default)]
pub(super) struct Anchors {
    taken: HashSet<String>,
    repeats: BTreeMap<String, usize>,
}

impl Anchors {
    /// Names every heading in a stretch of Markdown, after pushing it down by `shift` levels.
    pub fn assign(&mut self, blocks: &mut [Block], shift: u8) {
        for block in blocks {
            match block {
                Block::Heading(heading) => {
                    heading.level = (heading.level + shift).min(6);
                    heading.anchor = self.next(&plain_text(&heading.content));
                }
                Block::Quote(blocks) => self.assign(blocks, shift),
                Block::List(list) | Block::Footnotes(list) => {
                    list.items.iter_mut().for_each(|item| self.assign(item, shift))
                }
                _ => {}
            }
        }
    }

    fn next(&mut self, title: &str) -> String {
        let mut base = title.trim().to_lowercase().replace(' ', "-");
        base.retain(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
        if base.is_empty() {
            base.push_str("section");
        }
        let mut anchor = base.clone();
        while !self.taken.insert(anchor.clone()) {
            let repeats = self.repeats.entry(base.clone()).or_default();
            *repeats += 1;
            anchor = format!("{base}-{repeats}");
        }
        anchor
    }
}
