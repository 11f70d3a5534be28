//! Writes a document as the body of a web page.

use std::fmt::{self, Write};

use super::link;
use super::text::{is_right_to_left, printable};
use crate::document::*;

/// A fragment of HTML, to be put inside a page's `<main>`.
pub fn write(document: &Document) -> String {
    let mut writer = Writer { out: String::new(), path: &document.path, level: 1 };
    writer.blocks(&document.blocks);
    writer.out
}

/// Makes text safe inside an element or a quoted attribute.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in printable(text).chars() {
        match c {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            _ => escaped.push(c),
        }
    }
    escaped
}

struct Writer<'a> {
    out: String,
    path: &'a str,
    /// The level of the last heading, which a panel's title goes one below.
    level: u8,
}

impl Writer<'_> {
    /// Lets `write!` be used on the writer; writing to a string cannot fail.
    fn write_fmt(&mut self, text: fmt::Arguments) {
        let _ = self.out.write_fmt(text);
    }

    /// Writes `<opening>`, whatever `content` writes, and the closing tag.
    fn element(&mut self, opening: &str, content: impl FnOnce(&mut Self)) {
        self.out.extend(["<", opening, ">"]);
        content(self);
        let name = opening.split(' ').next().unwrap_or(opening);
        self.out.extend(["</", name, ">"]);
        if !matches!(name, "a" | "em" | "strong" | "del" | "small" | "span" | "td" | "th") {
            self.out.push('\n');
        }
    }

    fn container(&mut self, opening: &str, blocks: &[Block]) {
        self.element(opening, |writer| writer.blocks(blocks));
    }

    fn text(&mut self, opening: &str, content: &[Inline]) {
        self.element(opening, |writer| writer.inlines(content));
    }

    fn optional_text(&mut self, opening: &str, content: &[Inline]) {
        if !content.is_empty() {
            self.text(opening, content);
        }
    }

    fn blocks(&mut self, blocks: &[Block]) {
        blocks.iter().for_each(|block| self.block(block));
    }

    fn block(&mut self, block: &Block) {
        match block {
            Block::Heading(heading) => self.heading(heading, ""),
            Block::Paragraph(content) => self.text("p", content),
            Block::List(list) => self.list(list),
            Block::Footnotes(notes) => self.element(r#"ol class="footnotes""#, |writer| {
                for (number, blocks) in notes.numbered() {
                    writer.container(&format!(r#"li id="{}" value="{number}""#, note_anchor(number)), blocks);
                }
            }),
            Block::Quote(blocks) => self.container("blockquote", blocks),
            Block::Code(code) => writeln!(self, "<pre><code>{}</code></pre>", escape(code)),
            Block::Rule => writeln!(self, "<hr>"),
            Block::Table(table) => self.element(r#"div class="table-scroll""#, |writer| writer.table(table)),
            Block::Figure(figure) => self.figure("figure", figure),
            Block::Masthead(masthead) => self.element(r#"header class="masthead""#, |writer| writer.masthead(masthead)),
            Block::Columns(columns) => self.element(r#"div class="columns""#, |writer| {
                for column in columns {
                    writer.container(
                        &format!(r#"div class="column" style="--weight:{}""#, column.weight),
                        &column.blocks,
                    );
                }
            }),
            Block::Flow { columns, blocks } => self.container(&in_columns("flow", *columns), blocks),
            Block::Panel(panel) => self.panel(r#"section class="panel""#, panel),
            Block::Stats(stats) => self.stats(stats),
            Block::Cards { columns, cards } => self.element(&in_columns("cards", *columns), |writer| {
                cards.iter().for_each(|card| writer.panel(r#"section class="card""#, card));
            }),
            Block::Secret(secret) => self.element(r#"aside class="secret""#, |writer| {
                writer.text(r#"p class="secret-title""#, &secret.title);
                writer.optional_text(r#"p class="note""#, &secret.note);
                writer.blocks(&secret.blocks);
            }),
            Block::Group(manner @ (Manner::Story | Manner::StoryWithInitial), blocks) => {
                self.element(&format!(r#"div class="{}""#, class(*manner)), |writer| writer.story(blocks));
            }
            Block::Group(manner, blocks) => self.container(&format!(r#"div class="{}""#, class(*manner)), blocks),
            Block::Only(formats, blocks) if formats.contains(&Format::Html) => self.blocks(blocks),
            Block::Lines(count) => {
                let lines = r#"<div class="line"></div>"#.repeat(count.unwrap_or(3));
                writeln!(self, r#"<div class="lines" aria-hidden="true">{lines}</div>"#);
            }
            Block::PageBreak => writeln!(self, r#"<div class="page-break"></div>"#),
            Block::Anchor(id) => writeln!(self, r#"<span id="{}"></span>"#, escape(id)),
            Block::Only(..) | Block::Contents { .. } | Block::Space(_) => {}
        }
    }

    fn heading(&mut self, heading: &Heading, attributes: &str) {
        self.level = heading.level;
        self.text(&format!(r#"h{} id="{}"{attributes}"#, heading.level, escape(&heading.anchor)), &heading.content);
    }

    fn story(&mut self, blocks: &[Block]) {
        for block in blocks {
            match block {
                Block::Paragraph(content) if is_right_to_left(&plain_text(content)) => {
                    self.text(r#"p dir="rtl""#, content)
                }
                Block::Heading(heading) if is_right_to_left(&plain_text(&heading.content)) => {
                    self.heading(heading, r#" dir="rtl""#);
                }
                _ => self.block(block),
            }
        }
    }

    fn list(&mut self, list: &List) {
        let opening = match list.start {
            None => "ul".to_owned(),
            Some(1) => "ol".to_owned(),
            Some(start) => format!(r#"ol start="{start}""#),
        };
        self.element(&opening, |writer| {
            for item in &list.items {
                writer.element("li", |writer| match item.as_slice() {
                    [Block::Paragraph(content), rest @ ..]
                        if rest.iter().all(|block| matches!(block, Block::List(_))) =>
                    {
                        writer.inlines(content);
                        writer.blocks(rest);
                    }
                    blocks => writer.blocks(blocks),
                });
            }
        });
    }

    fn table(&mut self, table: &Table) {
        let style = &table.style;
        let is_wide = is_too_wide_for_a_phone(table);
        let labels = table.head.iter().flatten().filter(|_| is_wide).map(|cell| escape(&plain_text(cell)));
        let labels: Vec<String> = labels.collect();
        let classes = [
            ("dense", style.dense),
            ("plain", style.rules == Rules::None),
            ("grid", style.rules == Rules::Grid),
            ("wide", is_wide),
        ];
        let classes: Vec<&str> = classes.iter().filter(|(_, applies)| *applies).map(|(class, _)| *class).collect();
        let opening =
            if classes.is_empty() { "table".to_owned() } else { format!(r#"table class="{}""#, classes.join(" ")) };
        self.element(&opening, |writer| {
            let total: f32 = style.widths.iter().sum();
            for width in &style.widths {
                write!(writer, r#"<col style="width:{:.0}%">"#, 100.0 * width / total);
            }
            if let Some(head) = &table.head {
                writer.element("thead", |writer| writer.row("tr", r#"th scope="col""#, head, table, &[]));
            }
            writer.element("tbody", |writer| {
                for (index, row) in table.rows.iter().enumerate() {
                    let is_total = style.total && index + 1 == table.rows.len();
                    let id = style.anchors.get(index).map(|id| format!(r#" id="{}""#, escape(id))).unwrap_or_default();
                    let class = if is_total { r#" class="total""# } else { "" };
                    writer.row(&format!("tr{id}{class}"), "td", row, table, &labels);
                }
            });
        });
    }

    /// A phone sets each cell of a wide table after its label.
    fn row(&mut self, opening: &str, cell: &str, row: &Row, table: &Table, labels: &[String]) {
        self.element(opening, |writer| {
            for (column, (content, alignment)) in row.iter().zip(&table.alignments).enumerate() {
                let class = match alignment {
                    Alignment::Left => "",
                    Alignment::Center => r#" class="center""#,
                    Alignment::Right => r#" class="right""#,
                };
                match labels.get(column).filter(|label| !label.is_empty()) {
                    Some(label) => writer.text(&format!(r#"{cell}{class} data-label="{label}""#), content),
                    None => writer.text(&[cell, class].concat(), content),
                }
            }
        });
    }

    fn figure(&mut self, opening: &str, figure: &Figure) {
        let width = match figure.width {
            Width::Natural => format!("--natural:{:.0}pt", figure.art.size().0),
            Width::Share(share) => format!("--width:{:.0}%", share * 100.0),
            Width::Exact(points) | Width::Wanted(points) => format!("--width:{points:.1}pt"),
        };
        let mut opening = format!(r#"{opening} style="{width}""#);
        if let Art::Scene { id, scene } = &figure.art
            && let Some(growth) = &scene.growth
        {
            let script = escape(&link::relative(self.path, &growth_file(id)));
            opening += &format!(r#" data-growth="{script}" data-steps="{}""#, growth.steps.len());
        }
        self.element(&opening, |writer| {
            match &figure.art {
                Art::Scene { scene, .. } => {
                    let address = |path: &str, anchor: &str| {
                        let target = Target::Document { path: path.into(), anchor: Some(anchor.into()) };
                        escape(&link::address(writer.path, &target, "html"))
                    };
                    let svg = scene.to_linked_svg(address);
                    writer.out.push_str(&svg);
                }
                Art::Image(image) => {
                    let (source, alt) = (link::relative(writer.path, &image.file), escape(&figure.alt));
                    let (width, height) = (image.size.0 / POINTS_PER_PIXEL, image.size.1 / POINTS_PER_PIXEL);
                    write!(writer, r#"<img src="{source}" alt="{alt}" width="{width:.0}" height="{height:.0}">"#);
                }
            }
            writer.optional_text("figcaption", &figure.caption);
        });
    }

    fn masthead(&mut self, masthead: &Masthead) {
        if let Some(arms) = &masthead.arms {
            self.figure(r#"figure class="arms""#, arms);
        }
        self.container(r#"div class="masthead-text""#, &masthead.blocks);
        self.optional_text(r#"p class="aside""#, &masthead.aside);
    }

    fn panel(&mut self, opening: &str, panel: &Panel) {
        let outer = self.level;
        self.level = (outer + 1).min(6);
        self.element(opening, |writer| {
            if !panel.title.is_empty() || !panel.note.is_empty() {
                writer.element("header", |writer| {
                    writer.optional_text(&format!(r#"h{} class="panel-title""#, writer.level), &panel.title);
                    writer.optional_text(r#"span class="note""#, &panel.note);
                });
            }
            writer.blocks(&panel.blocks);
        });
        self.level = outer;
    }

    fn stats(&mut self, stats: &Stats) {
        self.element(&in_columns(if stats.small { "stats small" } else { "stats" }, stats.columns), |writer| {
            for stat in &stats.stats {
                writer.element(r#"div class="stat""#, |writer| {
                    writer.text(r#"div class="stat-label""#, &stat.label);
                    writer.text(r#"div class="stat-value""#, &stat.value);
                    writer.optional_text(r#"div class="stat-caption""#, &stat.caption);
                    writer.blocks(&stat.blocks);
                });
            }
        });
    }

    fn inlines(&mut self, content: &[Inline]) {
        for (index, inline) in content.iter().enumerate() {
            match inline {
                Inline::Text(text) => self.out.push_str(&escape(text)),
                Inline::Code(code) => write!(self, "<code>{}</code>", escape(code)),
                Inline::Styled(style, content) => self.text(tag(*style), content),
                Inline::Link(target, content) => {
                    self.text(&format!(r#"a href="{}""#, escape(&link::address(self.path, target, "html"))), content);
                }
                Inline::Break => write!(self, "<br>"),
                Inline::NoteMark(number) => {
                    let anchor = note_anchor(*number);
                    let comma = if matches!(content.get(index + 1), Some(Inline::NoteMark(_))) { "," } else { "" };
                    write!(self, r##"<sup><a href="#{anchor}" role="doc-noteref">{number}</a>{comma}</sup>"##);
                }
                Inline::Blank(width) => write!(self, r#"<span class="blank" style="--width:{width}em"></span>"#),
                Inline::TickBox { checked: true } => {
                    write!(self, r#"<span class="box checked" role="img" aria-label="ticked"></span>"#);
                }
                Inline::TickBox { checked: false } => write!(self, r#"<span class="box"></span>"#),
                Inline::Boxes(count) => {
                    let boxes = r#"<span class="box"></span>"#.repeat(*count);
                    write!(self, r#"<span class="boxes" role="img" aria-label="{count} boxes">{boxes}</span>"#);
                }
                Inline::Die => write!(self, r#"<span class="die"></span>"#),
            }
        }
    }
}

/// The script that holds the growth of the drawing with this id.
pub fn growth_file(id: &str) -> String {
    format!("growth/{id}.js")
}

/// By the letters of each column's longest word, with room for the gaps between columns.
fn is_too_wide_for_a_phone(table: &Table) -> bool {
    const LETTERS_ACROSS: usize = 42;
    let longest = |column: usize| {
        let is_unbroken = table.alignments[column] == Alignment::Right;
        let in_cell = |row: &Row, is_unbroken: bool| {
            let text = plain_text(&row[column]);
            text.split(|letter| letter == ' ' && !is_unbroken).map(|word| word.chars().count()).max().unwrap_or(0)
        };
        // Headings are in spaced small capitals.
        let head = table.head.iter().map(|head| in_cell(head, false) * 5 / 4);
        table.rows.iter().map(|row| in_cell(row, is_unbroken)).chain(head).max().unwrap_or(0)
    };
    let columns = table.alignments.len();
    columns > 2 && (0..columns).map(|column| longest(column) + 2).sum::<usize>() > LETTERS_ACROSS
}

fn in_columns(class: &str, columns: usize) -> String {
    format!(r#"div class="{class}" style="--columns:{columns}""#)
}

fn class(manner: Manner) -> &'static str {
    match manner {
        Manner::TitlePage => "title-page",
        Manner::Keep => "keep",
        Manner::Center => "center",
        Manner::Small => "small",
        Manner::Lead => "lead",
        Manner::Story => "story",
        Manner::StoryWithInitial => "story initial",
    }
}

fn tag(style: Style) -> &'static str {
    match style {
        Style::Emphasis => "em",
        Style::Strong => "strong",
        Style::Struck => "del",
        Style::Small => "small",
        Style::SmallCaps => r#"span class="sc""#,
    }
}
