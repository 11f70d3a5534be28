//! Writes a document as plain Markdown, for GitHub and Obsidian. Layout is flattened into reading order.

use super::link;
use super::text::printable;
use crate::document::*;

const MAX_PADDED_WIDTH: usize = 40;

/// `banner` is a warning to print above the page.
pub fn write(document: &Document, banner: Option<&str>) -> String {
    let mut writer = Writer { path: &document.path, level: 1 };
    let mut chunks: Vec<String> = banner.map(|banner| format!("> **{}**", escape(banner))).into_iter().collect();
    chunks.push(writer.blocks(&document.blocks));
    join(chunks) + "\n"
}

struct Writer<'a> {
    path: &'a str,
    /// The level of the last heading, which a panel's title goes one below.
    level: u8,
}

impl Writer<'_> {
    fn blocks(&mut self, blocks: &[Block]) -> String {
        join(blocks.iter().map(|block| self.block(block)))
    }

    fn block(&mut self, block: &Block) -> String {
        match block {
            Block::Heading(heading) => {
                self.level = heading.level;
                self.heading(&heading.content)
            }
            Block::Paragraph(content) => self.paragraph(content),
            Block::List(list) => self.list(list),
            Block::Footnotes(notes) => join(notes.numbered().map(|(number, blocks)| {
                let note = format!("[^{number}]: {}", self.blocks(blocks).replace('\n', "\n    "));
                note.lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
            })),
            Block::Quote(blocks) => quote(&self.blocks(blocks)),
            Block::Code(code) => format!("{0}\n{1}\n{0}", fence(code, 3), printable(code)),
            Block::Rule => "***".to_owned(),
            Block::Table(table) => self.table(table),
            Block::Figure(figure) => self.figure(figure),
            Block::Masthead(masthead) => self.masthead(masthead),
            Block::Columns(columns) => join(columns.iter().map(|column| self.blocks(&column.blocks))),
            Block::Panel(panel) => self.panel(&panel.title, &panel.note, &panel.blocks),
            Block::Cards { cards, .. } => {
                join(cards.iter().map(|card| self.panel(&card.title, &card.note, &card.blocks)))
            }
            Block::Stats(stats) => self.stats(&stats.stats),
            Block::Secret(secret) => {
                let title = self.inlines(&[Inline::Styled(Style::Strong, secret.title.clone())]);
                quote(&join([title, self.paragraph(&secret.note), self.blocks(&secret.blocks)]))
            }
            Block::Flow { blocks, .. } | Block::Group(_, blocks) => self.blocks(blocks),
            Block::Only(formats, blocks) if formats.contains(&Format::Markdown) => self.blocks(blocks),
            Block::Anchor(id) => format!(r#"<a id="{}"></a>"#, super::html::escape(id)),
            Block::Only(..) | Block::Contents { .. } | Block::Lines(_) | Block::Space(_) | Block::PageBreak => {
                String::new()
            }
        }
    }

    fn heading(&self, content: &[Inline]) -> String {
        format!("{} {}", "#".repeat(self.level.into()), self.inlines(content).replace('\n', " ").trim())
    }

    fn paragraph(&self, content: &[Inline]) -> String {
        self.inlines(content).trim().lines().map(guard_line).collect::<Vec<_>>().join("\\\n")
    }

    fn list(&mut self, list: &List) -> String {
        let mut items = Vec::new();
        for (index, item) in (0..).zip(&list.items) {
            let marker = list.start.map_or("- ".to_owned(), |start| format!("{}. ", start + index));
            let body = match item.as_slice() {
                [text @ Block::Paragraph(_), inner @ Block::List(List { start: None | Some(1), .. })] => {
                    self.block(text) + "\n" + &self.block(inner)
                }
                blocks => self.blocks(blocks),
            };
            let indented = body.replace('\n', &format!("\n{}", " ".repeat(marker.len())));
            items.extend((marker + &indented).lines().map(|line| line.trim_end().to_owned()));
        }
        items.join("\n")
    }

    fn table(&self, table: &Table) -> String {
        let cells = |row: &Row| row.iter().map(|cell| self.cell(cell)).collect::<Vec<_>>();
        let mut rows = vec![table.head.as_ref().map_or(vec![String::new(); table.alignments.len()], cells)];
        rows.extend(table.rows.iter().map(cells));
        if let Some(total) = table.rows.last().filter(|_| table.style.total) {
            let bold = |cell: &Vec<Inline>| vec![Inline::Styled(Style::Strong, vec![Inline::Text(plain_text(cell))])];
            rows[table.rows.len()] = cells(&total.iter().map(bold).collect());
        }
        pipe_table(&rows, &table.alignments)
    }

    fn cell(&self, content: &[Inline]) -> String {
        // Text has its pipes escaped already; those in code need it only here.
        self.inlines(content).trim().replace("\\|", "|").replace('|', "\\|").replace('\n', "<br>")
    }

    fn figure(&self, figure: &Figure) -> String {
        // Obsidian reads the width, in pixels.
        let width = if let Width::Wanted(points) = figure.width {
            format!("|{:.0}", points / POINTS_PER_PIXEL)
        } else {
            String::new()
        };
        let image = format!("![{}{width}]({})", escape(&figure.alt), link::relative(self.path, &figure.art.file()));
        join([image, self.aside(&figure.caption)])
    }

    fn aside(&self, content: &[Inline]) -> String {
        self.paragraph(&[Inline::Styled(Style::Emphasis, content.to_vec())])
    }

    fn masthead(&mut self, masthead: &Masthead) -> String {
        // Markdown has no way to size an image, and arms at their full size would fill the screen.
        let arms = masthead.arms.as_ref().map(|arms| {
            let source = link::relative(self.path, &arms.art.file());
            format!(r#"<img src="{source}" alt="{}" height="96" align="right">"#, super::html::escape(&arms.alt))
        });
        join([arms.unwrap_or_default(), self.blocks(&masthead.blocks), self.paragraph(&masthead.aside)])
    }

    fn panel(&mut self, title: &[Inline], note: &[Inline], blocks: &[Block]) -> String {
        let outer = self.level;
        self.level = (outer + 1).min(6);
        let (heading, note) = (if title.is_empty() { String::new() } else { self.heading(title) }, self.aside(note));
        let body = self.blocks(blocks);
        self.level = outer;
        // A panel of nothing but ruled lines has no use on a screen.
        if body.is_empty() && !blocks.is_empty() { body } else { join([heading, note, body]) }
    }

    fn stats(&mut self, stats: &[Stat]) -> String {
        if stats.is_empty() {
            return String::new();
        }
        let mut rows: Vec<Vec<String>> = vec![
            stats.iter().map(|stat| self.cell(&stat.label)).collect(),
            stats.iter().map(|stat| self.cell(&[Inline::Styled(Style::Strong, stat.value.clone())])).collect(),
        ];
        if stats.iter().any(|stat| !stat.caption.is_empty()) {
            rows.push(stats.iter().map(|stat| self.cell(&stat.caption)).collect());
        }
        let mut chunks = vec![pipe_table(&rows, &vec![Alignment::Center; stats.len()])];
        let detailed = stats.iter().filter(|stat| !stat.blocks.is_empty());
        chunks.extend(detailed.map(|stat| self.panel(&stat.label, &[], &stat.blocks)));
        join(chunks)
    }

    /// A line break comes out as a bare newline, for the caller to mark as its place requires.
    fn inlines(&self, content: &[Inline]) -> String {
        let mut text = String::new();
        for (index, inline) in content.iter().enumerate() {
            if matches!(inline, Inline::Link(..) | Inline::NoteMark(_)) && text.ends_with('!') {
                text.insert(text.len() - 1, '\\');
            }
            // These would make a link, or a footnote's text, of the mark before them.
            if matches!(&content[..=index], [.., Inline::NoteMark(_), Inline::Text(next)] if next.starts_with(['(', ':']))
            {
                text.push('\\');
            }
            text += &match inline {
                Inline::Text(text) => escape(text),
                Inline::Code(code) if code.contains('`') => format!("{0} {1} {0}", fence(code, 1), printable(code)),
                Inline::Code(code) => format!("`{}`", printable(code)),
                Inline::Styled(Style::Emphasis, content) => self.styled("*", content),
                Inline::Styled(Style::Strong, content) => self.styled("**", content),
                Inline::Styled(Style::Struck, content) => self.styled("~~", content),
                Inline::Styled(Style::Small | Style::SmallCaps, content) => self.inlines(content),
                Inline::Link(target, content) => {
                    let address = link::address(self.path, target, "md").replace('&', "\\&");
                    format!("[{}]({address})", self.inlines(content))
                }
                Inline::Break => "\n".to_owned(),
                Inline::NoteMark(number) => format!("[^{number}]"),
                Inline::Blank(width) => "\\_".repeat((*width as usize).clamp(2, 20)),
                Inline::TickBox { checked } => if *checked { "☑" } else { "☐" }.to_owned(),
                Inline::Boxes(count) => "☐".repeat(*count),
                Inline::Die => "\\_\\_".to_owned(),
            };
        }
        text
    }

    /// Spaces go outside the marks, where Markdown needs them.
    fn styled(&self, mark: &str, content: &[Inline]) -> String {
        let text = self.inlines(content);
        match text.trim() {
            "" => text,
            core => text.replacen(core, &format!("{mark}{core}{mark}"), 1),
        }
    }
}

fn join(chunks: impl IntoIterator<Item = String>) -> String {
    chunks.into_iter().filter(|chunk| !chunk.is_empty()).collect::<Vec<_>>().join("\n\n")
}

fn quote(text: &str) -> String {
    text.lines().map(|line| format!("> {line}").trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}

/// More backticks than any run of them in `code`.
fn fence(code: &str, least: usize) -> String {
    let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

/// Besides Markdown's own marks, this covers GitHub's and Obsidian's: maths, tags, highlights and comments.
fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        let is_markup = match c {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '~' | '#' | '$' | '{' => true,
            '&' => chars.peek() != Some(&' '),
            '=' | '%' => chars.peek() == Some(&c),
            _ => false,
        };
        escaped.extend(is_markup.then_some('\\'));
        escaped.push(if c.is_control() { ' ' } else { c });
    }
    escaped
}

/// Stops the start of a line from being read as a list item or an underline.
fn guard_line(line: &str) -> String {
    let line = line.trim();
    let (digits, rest) = line.split_at(line.find(|c: char| !c.is_ascii_digit()).unwrap_or(line.len()));
    let marks: &[char] = if digits.is_empty() { &['-', '+', '='] } else { &['.', ')'] };
    match rest.strip_prefix(marks) {
        Some(after) if !after.starts_with(char::is_alphanumeric) => format!("{digits}\\{rest}"),
        _ => line.to_owned(),
    }
}

/// The first row is the header. Cells are padded so that the source lines up too.
fn pipe_table(rows: &[Vec<String>], alignments: &[Alignment]) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..alignments.len()).map(|column| width(column).clamp(3, MAX_PADDED_WIDTH)).collect();
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let pad = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).zip(alignments).map(|((cell, &width), alignment)| match alignment {
            Alignment::Left => format!("{cell:<width$}"),
            Alignment::Center => format!("{cell:^width$}"),
            Alignment::Right => format!("{cell:>width$}"),
        });
        line(cells.collect())
    };
    let rule = widths.iter().zip(alignments).map(|(width, alignment)| match alignment {
        Alignment::Left => "-".repeat(*width),
        Alignment::Center => format!(":{}:", "-".repeat(width - 2)),
        Alignment::Right => format!("{}:", "-".repeat(width - 1)),
    });
    let mut lines: Vec<String> = rows.iter().map(pad).collect();
    lines.insert(1, line(rule.collect()));
    lines.join("\n")
}
