//! Parses a template's output: layout directives, with Markdown between them.

use std::mem::take;

use super::directive::{Directive, Line};
use super::tree::*;
use super::walk::{Anchors, plain_text};
use super::{Parts, footnotes, markdown, weight};

const MAX_DEPTH: usize = 16;
const MAX_COLUMNS: usize = 12;

/// The document and, if there is a limit to that, its [weight]. The error quotes the directive at fault.
pub fn parse(text: &str, path: &str, parts: &Parts, limit: Option<usize>) -> Result<(Document, usize), String> {
    let print = PrintSettings { level: 1, ..PrintSettings::default() };
    let document = Document { path: path.to_owned(), print, ..Document::default() };
    let mut parser =
        Parser { rest: text, parts, document, anchors: Anchors::default(), notes: 0, depth: 0, weight: 0, limit };
    parser.weigh(|| weight::of_markdown(text))?;
    let blocks = parser.blocks(None)?;
    let mut document = Document { blocks, ..parser.document };
    if document.title.is_empty() {
        let headings = document.headings(Format::Html);
        document.title = headings.first().map(|heading| plain_text(&heading.content)).unwrap_or_default();
    }
    Ok((document, parser.weight))
}

struct Parser<'a> {
    rest: &'a str,
    parts: &'a Parts,
    document: Document,
    anchors: Anchors,
    /// How many footnotes the page has so far.
    notes: usize,
    depth: usize,
    weight: usize,
    limit: Option<usize>,
}

impl<'a> Parser<'a> {
    /// Counts something against the limit, before it is made.
    fn weigh(&mut self, weight: impl FnOnce() -> usize) -> Result<(), String> {
        let Some(limit) = self.limit else { return Ok(()) };
        self.weight = self.weight.saturating_add(weight());
        if self.weight > limit {
            let most = limit >> 20;
            return Err(format!(
                "with its tables, stories and drawings written out, the page is over the limit of {most} MB"
            ));
        }
        Ok(())
    }

    /// The Markdown up to the next directive, and that directive.
    fn advance(&mut self) -> Result<(&'a str, Option<Line<'a>>), String> {
        let text = self.rest;
        let mut length = 0;
        for line in text.split_inclusive('\n') {
            match Line::read(line)? {
                Line::Markdown => length += line.len(),
                directive => {
                    self.weigh(|| weight::DIRECTIVE)?;
                    self.rest = &text[length + line.len()..];
                    return Ok((&text[..length], Some(directive)));
                }
            }
        }
        self.rest = "";
        Ok((text, None))
    }

    /// The blocks up to the line that closes `parent`, or to the end of the text.
    fn blocks(&mut self, parent: Option<&Directive>) -> Result<Vec<Block>, String> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(format!("directives are nested more than {MAX_DEPTH} deep"));
        }
        let mut blocks = Vec::new();
        loop {
            let (text, line) = self.advance()?;
            let mut prose = markdown::parse_template(text);
            self.anchors.assign(&mut prose, 0);
            blocks.append(&mut prose);
            match (line, parent) {
                (Some(Line::Open(mut directive)), _) => {
                    blocks.append(&mut self.container(&mut directive)?);
                    directive.finish()?;
                }
                (Some(Line::Leaf(mut directive)), _) => {
                    blocks.extend(self.leaf(&mut directive)?);
                    directive.finish()?;
                }
                (None, Some(parent)) => return Err(parent.error("the closing `:::` is missing")),
                (Some(_), None) => return Err("a `:::` closes nothing".to_owned()),
                _ => break,
            }
        }
        self.depth -= 1;
        Ok(blocks)
    }

    /// The children of a container that holds only directives called `name`.
    fn members<T>(
        &mut self,
        parent: &Directive,
        name: &str,
        make: impl Fn(&mut Directive, Vec<Block>) -> Result<T, String>,
    ) -> Result<Vec<T>, String> {
        let mut members = Vec::new();
        loop {
            let (text, line) = self.advance()?;
            let (mut directive, blocks) = match line.filter(|_| text.trim().is_empty()) {
                Some(Line::Close) => return Ok(members),
                Some(Line::Leaf(directive)) if directive.name == name => (directive, Vec::new()),
                Some(Line::Open(directive)) if directive.name == name => {
                    let blocks = self.blocks(Some(&directive))?;
                    (directive, blocks)
                }
                _ => return Err(parent.error(&format!("only `{name}` directives and then `:::` may follow"))),
            };
            members.push(make(&mut directive, blocks)?);
            directive.finish()?;
        }
    }

    fn container(&mut self, directive: &mut Directive) -> Result<Vec<Block>, String> {
        let block = match directive.name {
            "columns" => Block::Columns(self.members(directive, "column", column)?),
            "stats" => {
                let stats = self.members(directive, "stat", stat)?;
                let columns = columns(directive, stats.len().clamp(1, MAX_COLUMNS))?;
                Block::Stats(Stats { small: directive.flag("small"), columns, stats })
            }
            "cards" => {
                let cards = self.members(directive, "card", |card, blocks| Ok(panel(card, blocks)))?;
                Block::Cards { columns: columns(directive, 2)?, cards }
            }
            "table" => return styled_tables(self.blocks(Some(directive))?, directive),
            "secret" if !self.parts.gm => return self.leave_out(directive).map(|()| Vec::new()),
            _ => {
                let blocks = self.blocks(Some(directive))?;
                self.wrapper(directive, blocks)?
            }
        };
        Ok(vec![block])
    }

    /// Reads a container for its faults alone. It takes no anchor or footnote's number, and gives no title.
    fn leave_out(&mut self, directive: &mut Directive) -> Result<(), String> {
        let kept = (take(&mut self.document), take(&mut self.anchors), self.notes);
        let blocks = self.blocks(Some(directive))?;
        (self.document, self.anchors, self.notes) = kept;
        self.wrapper(directive, blocks).map(drop)
    }

    /// A container that may hold any blocks.
    fn wrapper(&mut self, directive: &mut Directive, blocks: Vec<Block>) -> Result<Block, String> {
        Ok(match directive.name {
            "masthead" => {
                let arms = self.art(directive, "arms")?.map(|art| Figure::new(art, "Coat of arms".to_owned()));
                Block::Masthead(Masthead { arms, aside: inlines(directive, "aside"), blocks })
            }
            "flow" => Block::Flow { columns: columns(directive, 2)?, blocks },
            "panel" => Block::Panel(panel(directive, blocks)),
            "secret" => {
                let mut secret = panel(directive, blocks);
                if secret.title.is_empty() {
                    secret.title.push(Inline::Text("Secret".to_owned()));
                }
                Block::Secret(secret)
            }
            "only" => {
                let formats = [("md", Format::Markdown), ("html", Format::Html), ("pdf", Format::Pdf)];
                let named = formats.into_iter().filter(|(name, _)| directive.flag(name));
                Block::Only(named.map(|(_, format)| format).collect(), blocks)
            }
            "title-page" => Block::Group(Manner::TitlePage, blocks),
            "keep" => Block::Group(Manner::Keep, blocks),
            "center" => Block::Group(Manner::Center, blocks),
            "small" => Block::Group(Manner::Small, blocks),
            "lead" => Block::Group(Manner::Lead, blocks),
            name => return Err(directive.error(&format!("`{name}` is not a directive that can open with `:::` here"))),
        })
    }

    fn leaf(&mut self, directive: &mut Directive) -> Result<Option<Block>, String> {
        Ok(Some(match directive.name {
            "document" => return self.settings(directive).map(|()| None),
            "figure" => return self.figure(directive),
            "story" => return self.story(directive),
            "contents" => {
                self.weigh(|| weight::CONTENTS)?;
                Block::Contents { depth: directive.count("depth", 1, 6)?.unwrap_or(2) }
            }
            "lines" => {
                let count = directive.count("count", 0, 100)?.unwrap_or(1);
                Block::Lines((!directive.flag("fill")).then_some(count))
            }
            "space" => Block::Space(directive.length("height")?.unwrap_or(12.0)),
            "page-break" => Block::PageBreak,
            "anchor" => Block::Anchor(directive.text("id")),
            name => return Err(directive.error(&format!("`{name}` is not a directive that can follow `::` here"))),
        }))
    }

    fn settings(&mut self, directive: &mut Directive) -> Result<(), String> {
        self.document.title = directive.text("title");
        self.document.print = PrintSettings {
            header: directive.text("header"),
            footer: directive.text("footer"),
            level: directive.count("level", 0, 6)?.unwrap_or(1),
            flow: directive.flag("flow"),
            fit: directive.flag("fit"),
            landscape: directive.flag("landscape"),
        };
        Ok(())
    }

    fn art(&mut self, directive: &mut Directive, key: &str) -> Result<Option<Art>, String> {
        let id = directive.text(key);
        match self.parts.figures.get(&id) {
            None if !id.is_empty() => Err(directive.error(&format!("this page has no figure `{id}`"))),
            art => self.weigh(|| art.map_or(0, weight::of_art)).map(|()| art.cloned()),
        }
    }

    fn figure(&mut self, directive: &mut Directive) -> Result<Option<Block>, String> {
        let (alt, caption) = (directive.text("alt"), inlines(directive, "caption"));
        let (width, max_height) = (directive.width("width")?, directive.length("height")?);
        let Some(art) = self.art(directive, "id")? else { return Ok(None) };
        let alt = match &art {
            Art::Scene { scene, .. } if alt.is_empty() => scene.alt.clone(),
            _ => alt,
        };
        Ok(Some(Block::Figure(Figure { art, alt, caption, width, max_height })))
    }

    fn story(&mut self, directive: &mut Directive) -> Result<Option<Block>, String> {
        let id = directive.text("id");
        let shift = directive.count("shift", 0, 5)?.unwrap_or(1) as u8;
        let manner = if directive.flag("initial") { Manner::StoryWithInitial } else { Manner::Story };
        let mut blocks = match self.parts.stories.get(&id) {
            Some(story) => self.weigh(|| story.weight).map(|()| story.blocks.to_vec())?,
            None if id.is_empty() => return Ok(None),
            None => return Err(directive.error(&format!("this page has no story `{id}`"))),
        };
        self.anchors.assign(&mut blocks, shift);
        self.notes = footnotes::count_on(&mut blocks, self.notes);
        Ok(Some(Block::Group(manner, blocks)))
    }
}

fn inlines(directive: &mut Directive, key: &str) -> Vec<Inline> {
    match directive.markdown(key) {
        "" => Vec::new(),
        text => markdown::parse_inlines(text),
    }
}

fn columns(directive: &mut Directive, default: usize) -> Result<usize, String> {
    Ok(directive.count("columns", 1, MAX_COLUMNS)?.unwrap_or(default))
}

fn column(directive: &mut Directive, blocks: Vec<Block>) -> Result<Column, String> {
    Ok(Column { weight: directive.number("weight")?.unwrap_or(1.0), blocks })
}

fn stat(directive: &mut Directive, blocks: Vec<Block>) -> Result<Stat, String> {
    let [label, value, caption] = ["label", "value", "caption"].map(|key| inlines(directive, key));
    Ok(Stat { label, value, caption, blocks })
}

fn panel(directive: &mut Directive, blocks: Vec<Block>) -> Panel {
    Panel { title: inlines(directive, "title"), note: inlines(directive, "note"), blocks }
}

fn styled_tables(mut blocks: Vec<Block>, directive: &mut Directive) -> Result<Vec<Block>, String> {
    let rules = match (directive.flag("plain"), directive.flag("grid")) {
        (true, _) => Rules::None,
        (_, true) => Rules::Grid,
        _ => Rules::Rows,
    };
    let widths = directive.numbers("widths")?;
    let anchors = directive.text("anchors").split_whitespace().map(str::to_owned).collect();
    let style = TableStyle { rules, dense: directive.flag("dense"), total: directive.flag("total"), widths, anchors };
    for block in &mut blocks {
        let Block::Table(table) = block else { continue };
        if !style.widths.is_empty() && style.widths.len() != table.alignments.len() {
            return Err(
                directive.error(&format!("`widths` must have {} numbers, one a column", table.alignments.len()))
            );
        }
        table.style = style.clone();
    }
    Ok(blocks)
}
