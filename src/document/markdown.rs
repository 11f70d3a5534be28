//! Turns pulldown-cmark's events into blocks.

use std::iter::Peekable;
use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::{self as cmark, Event, LinkType, OffsetIter, Options, Tag};

use super::directive::Directive;
use super::escape::unescape;
use super::footnotes::{self, Footnotes};
use super::tree::*;
use super::walk::plain_text;
use super::{Image, embeds};

/// Markup nested deeper than this keeps only its text.
const MAX_DEPTH: usize = 12;
/// Put before a line so that Markdown takes it for a paragraph, whatever it starts with. It counts as punctuation, so
/// emphasis may follow it.
const GUARD: char = '\u{2E3C}';

/// Fetches the image that a story names at a place in its text.
pub type ImageFinder<'a> = dyn FnMut(&str, Range<usize>) -> Option<Arc<Image>> + 'a;

/// A template's Markdown, which may use our inline tags and link to other documents.
pub fn parse_template(text: &str) -> Vec<Block> {
    if text.trim().is_empty() {
        return Vec::new();
    }
    // Indentation only shows the nesting of directives; a tag alone on its line would start an HTML block.
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let margin = text.lines().filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
    let mut prepared = String::with_capacity(text.len());
    for line in text.lines() {
        let line = line.get(margin..).unwrap_or_default();
        if line.starts_with('<') {
            prepared.push(GUARD);
        }
        prepared.extend([line, "\n"]);
    }
    Reader::new(&prepared, None).blocks()
}

/// One line of a template's Markdown, such as a panel's title.
pub fn parse_inlines(text: &str) -> Vec<Inline> {
    match Reader::new(&format!("{GUARD}{}", text.trim()), None).blocks().pop() {
        Some(Block::Paragraph(content)) => content,
        _ => Vec::new(),
    }
}

/// A GM's Markdown, in which HTML is only text. Also gives, for each outermost element, where it starts in `text` and
/// among the blocks.
pub fn parse_story<'a>(
    text: &'a str,
    images: &'a mut ImageFinder<'a>,
    footnotes: &mut Footnotes,
) -> (Vec<Block>, Vec<(usize, usize)>) {
    let mut reader = Reader { footnotes: std::mem::take(footnotes), ..Reader::new(text, Some(images)) };
    let blocks = reader.blocks();
    *footnotes = reader.footnotes;
    (blocks, reader.starts)
}

/// Whether a story has anything besides the texts of footnotes.
pub fn has_body(text: &str) -> bool {
    let mut no_images = |_: &str, _| None;
    let mut reader = Reader::new(text, Some(&mut no_images));
    while let Some((Event::Start(Tag::FootnoteDefinition(_)), _)) = reader.events.peek() {
        reader.enter();
        reader.enclosed_text();
    }
    reader.events.peek().is_some()
}

struct Reader<'a> {
    text: &'a str,
    events: Peekable<OffsetIter<'a>>,
    /// Present for a story, absent for a template.
    images: Option<&'a mut ImageFinder<'a>>,
    /// Images met in running text, which are placed after it.
    figures: Vec<Block>,
    footnotes: Footnotes,
    starts: Vec<(usize, usize)>,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, images: Option<&'a mut ImageFinder<'a>>) -> Reader<'a> {
        let mut options = Options::ENABLE_TABLES
            | Options::ENABLE_STRIKETHROUGH
            | Options::ENABLE_TASKLISTS
            | Options::ENABLE_SMART_PUNCTUATION;
        options.set(Options::ENABLE_FOOTNOTES, images.is_some());
        let events = cmark::Parser::new_ext(text, options).into_offset_iter().peekable();
        Reader {
            text,
            events,
            images,
            figures: Vec::new(),
            footnotes: Footnotes::default(),
            starts: Vec::new(),
            depth: 0,
        }
    }

    fn is_template(&self) -> bool {
        self.images.is_none()
    }

    /// The blocks up to the end of the enclosing element.
    fn blocks(&mut self) -> Vec<Block> {
        let mut blocks = Vec::new();
        loop {
            // The items of a tight list hold text with no paragraph around it.
            let content = self.inlines(None);
            blocks.extend(paragraph(content));
            blocks.append(&mut self.figures);
            let next = self.events.next();
            if let Some((_, range)) = next.as_ref().filter(|_| self.depth == 0 && !self.is_template()) {
                self.starts.push((range.start, blocks.len()));
            }
            match next {
                Some((Event::Start(tag), range)) => {
                    self.depth += 1;
                    blocks.extend(self.block(tag, range));
                    self.depth -= 1;
                }
                Some((Event::Rule, _)) => blocks.push(Block::Rule),
                _ => return blocks,
            }
        }
    }

    fn block(&mut self, tag: Tag, range: Range<usize>) -> Option<Block> {
        match tag {
            Tag::Paragraph => paragraph(self.enclosed_inlines()),
            Tag::Heading { level, .. } => Some(Block::Heading(Heading {
                level: level as u8,
                content: self.enclosed_inlines(),
                anchor: String::new(),
            })),
            Tag::CodeBlock(_) => Some(Block::Code(unescape(self.enclosed_text().trim_end()))),
            // An empty quotation, or an empty bullet, would show where a secret stood.
            Tag::BlockQuote(_) if self.depth < MAX_DEPTH => {
                Some(self.blocks()).filter(|blocks| !blocks.is_empty()).map(Block::Quote)
            }
            Tag::List(start) if self.depth < MAX_DEPTH => {
                let mut items = Vec::new();
                while self.enter() {
                    items.push(self.blocks());
                }
                items.retain(|item| !item.is_empty() || start.is_some() || self.is_template());
                (!items.is_empty()).then_some(Block::List(List { start, items }))
            }
            Tag::FootnoteDefinition(label) => {
                let blocks =
                    if self.depth < MAX_DEPTH { self.blocks() } else { self.flattened().into_iter().collect() };
                self.footnotes.define(&label, range, blocks);
                None
            }
            Tag::Table(alignments) => self.table(&alignments),
            _ => self.flattened(),
        }
    }

    fn flattened(&mut self) -> Option<Block> {
        paragraph(vec![Inline::Text(self.enclosed_text().split_whitespace().collect::<Vec<_>>().join(" "))])
    }

    /// Steps into the next child element, or else out of the current one.
    fn enter(&mut self) -> bool {
        matches!(self.events.next(), Some((Event::Start(_), _)))
    }

    fn table(&mut self, alignments: &[cmark::Alignment]) -> Option<Block> {
        let mut rows = Vec::new();
        while self.enter() {
            let mut row = Vec::new();
            while self.enter() {
                row.push(self.enclosed_inlines());
            }
            row.resize(alignments.len(), Vec::new());
            rows.push(row);
        }
        let mut rows = rows.into_iter();
        let head = rows.next().filter(|head| head.iter().any(|cell| !cell.is_empty()));
        let alignments = alignments.iter().map(|alignment| match alignment {
            cmark::Alignment::Center => Alignment::Center,
            cmark::Alignment::Right => Alignment::Right,
            _ => Alignment::Left,
        });
        let table = Table { alignments: alignments.collect(), head, rows: rows.collect(), ..Table::default() };
        (table.head.is_some() || !table.rows.is_empty()).then_some(Block::Table(table))
    }

    /// The bare text up to the end of the enclosing element, without recursion. A footnote's text is no part of it.
    fn enclosed_text(&mut self) -> String {
        let (mut text, mut open, mut note_end) = (String::new(), 1, 0);
        for (event, range) in self.events.by_ref() {
            match event {
                Event::Start(Tag::FootnoteDefinition(_)) => (open, note_end) = (open + 1, range.end.max(note_end)),
                Event::Start(_) => open += 1,
                Event::End(_) if open == 1 => break,
                Event::End(end) => {
                    open -= 1;
                    text.extend(matches!(end, cmark::TagEnd::Paragraph | cmark::TagEnd::Item).then_some(' '));
                }
                _ if range.start < note_end => {}
                Event::Text(piece) | Event::Code(piece) | Event::Html(piece) | Event::InlineHtml(piece) => {
                    text.push_str(&piece)
                }
                _ => text.push(' '),
            }
        }
        text
    }

    fn enclosed_inlines(&mut self) -> Vec<Inline> {
        let content = self.inlines(None);
        self.events.next();
        content
    }

    /// Running text, up to the start or end of an element, or to the tag `closing`.
    fn inlines(&mut self, closing: Option<&str>) -> Vec<Inline> {
        let mut content = Vec::new();
        self.depth += 1;
        while let Some((event, range)) = self.events.next_if(|(event, _)| is_inline(event)) {
            match event {
                Event::Text(text) if self.is_template() => push_text(&mut content, text.trim_start_matches(GUARD)),
                Event::Text(text) => self.story_text(&text, range, &mut content),
                Event::FootnoteReference(label) => content.push(self.footnotes.mark(&label, range)),
                Event::Code(code) => content.push(Inline::Code(unescape(&code))),
                Event::SoftBreak => push_text(&mut content, " "),
                Event::HardBreak => content.push(Inline::Break),
                Event::TaskListMarker(checked) => {
                    content.extend([Inline::TickBox { checked }, Inline::Text(" ".into())])
                }
                Event::InlineHtml(tag) if Some(&*tag) == closing => break,
                Event::InlineHtml(tag) => match self.inline_tag(&tag) {
                    Some(inline) => content.push(inline),
                    None => push_text(&mut content, &tag),
                },
                Event::Start(_) if self.depth > 2 * MAX_DEPTH => push_text(&mut content, &self.enclosed_text()),
                Event::Start(tag) => self.span(tag, range, &mut content),
                _ => {}
            }
        }
        self.depth -= 1;
        content
    }

    /// The parser leaves as text the mark of a footnote that it has not seen, which may be one in a comment.
    fn story_text(&mut self, text: &str, range: Range<usize>, content: &mut Vec<Inline>) {
        let start = range.end.saturating_sub(1);
        let is_bracket = matches!(text, "[" | "![") && !self.text[..range.start].ends_with('\\');
        let label = self.text.get(start..).filter(|_| is_bracket).and_then(footnotes::label_at);
        let Some(label) = label else { return push_text(content, text) };
        let end = start + label.len() + "[^]".len();
        while self.events.next_if(|(event, range)| matches!(event, Event::Text(_)) && range.end <= end).is_some() {}
        push_text(content, text.trim_end_matches('['));
        content.push(self.footnotes.mark(label, start..end));
    }

    fn span(&mut self, tag: Tag, range: Range<usize>, content: &mut Vec<Inline>) {
        let inner = self.enclosed_inlines();
        match tag {
            Tag::Emphasis => content.push(Inline::Styled(Style::Emphasis, inner)),
            Tag::Strong => content.push(Inline::Styled(Style::Strong, inner)),
            Tag::Strikethrough => content.push(Inline::Styled(Style::Struck, inner)),
            Tag::Link { link_type: LinkType::Email, dest_url, .. } => {
                content.push(Inline::Link(Target::Web(format!("mailto:{dest_url}")), inner));
            }
            Tag::Link { dest_url, .. } => match self.target(&dest_url) {
                Some(target) => content.push(Inline::Link(target, inner)),
                None => content.extend(inner),
            },
            Tag::Image { dest_url, title, .. } => {
                let image = self.images.as_mut().and_then(|find| find(&dest_url, range));
                match (image, self.target(&dest_url)) {
                    (Some(image), _) => {
                        let label = plain_text(&inner);
                        let (alt, width) = embeds::sized(&label);
                        let mut figure = Figure { width, ..Figure::new(Art::Image(image), alt.to_owned()) };
                        push_text(&mut figure.caption, &title);
                        self.figures.push(Block::Figure(figure));
                    }
                    (None, Some(web @ Target::Web(_))) if inner.is_empty() => {
                        content.push(Inline::Link(web, vec![Inline::Text(dest_url.to_string())]));
                    }
                    (None, Some(web @ Target::Web(_))) => content.push(Inline::Link(web, inner)),
                    (None, _) => content.extend(inner),
                }
            }
            _ => content.extend(inner),
        }
    }

    fn target(&self, address: &str) -> Option<Target> {
        if let Some(place) = address.strip_prefix("doc:").filter(|_| self.is_template()) {
            let (path, anchor) = place.split_once('#').map_or((place, None), |(path, anchor)| (path, Some(anchor)));
            return Some(Target::Document { path: path.to_owned(), anchor: anchor.map(str::to_owned) });
        }
        match scheme(address).map(str::to_ascii_lowercase).as_deref() {
            Some("http" | "https" | "mailto") => Some(Target::Web(address.to_owned())),
            None if is_relative(address) => Some(Target::Relative(address.to_owned())),
            _ => None,
        }
    }

    /// `<br>` works in a story too, since a table cell has no other way to break a line.
    fn inline_tag(&mut self, tag: &str) -> Option<Inline> {
        let mut directive = Directive::read(tag.strip_prefix('<')?.trim_end_matches(['>', '/']), tag).ok()?;
        let inline = match directive.name {
            "br" => Inline::Break,
            _ if !self.is_template() || self.depth > 2 * MAX_DEPTH => return None,
            "blank" => Inline::Blank(directive.number("width").ok()?.unwrap_or(4.0)),
            "box" => Inline::TickBox { checked: directive.flag("checked") },
            "boxes" => Inline::Boxes(directive.count("count", 0, usize::MAX).ok()??.min(500)),
            "die" => Inline::Die,
            "small" => return Some(Inline::Styled(Style::Small, self.inlines(Some("</small>")))),
            "sc" => return Some(Inline::Styled(Style::SmallCaps, self.inlines(Some("</sc>")))),
            _ => return None,
        };
        directive.finish().ok().map(|()| inline)
    }
}

/// What stands before a colon that comes before any slash.
fn scheme(address: &str) -> Option<&str> {
    address.split(['/', '?', '#']).next()?.split_once(':').map(|(scheme, _)| scheme)
}

/// Whether an address stays within the site. Browsers skip leading blanks and read a backslash as a slash.
pub fn is_relative(address: &str) -> bool {
    let odd_start = address.starts_with(|c: char| matches!(c, '/' | '\\') || c.is_whitespace() || c.is_control());
    !address.is_empty() && !odd_start && scheme(address).is_none()
}

fn is_inline(event: &Event) -> bool {
    match event {
        Event::Start(tag) => {
            matches!(tag, Tag::Emphasis | Tag::Strong | Tag::Strikethrough | Tag::Link { .. } | Tag::Image { .. })
        }
        Event::End(_) | Event::Rule => false,
        _ => true,
    }
}

fn push_text(content: &mut Vec<Inline>, text: &str) {
    match content.last_mut() {
        Some(Inline::Text(last)) => last.push_str(text),
        _ if text.is_empty() => {}
        _ => content.push(Inline::Text(text.to_owned())),
    }
}

fn paragraph(content: Vec<Inline>) -> Option<Block> {
    let is_blank = content.iter().all(|inline| matches!(inline, Inline::Text(text) if text.trim().is_empty()));
    (!is_blank).then_some(Block::Paragraph(content))
}
