//! Takes out of Markdown what an editor such as Obsidian hides from its reader.
//!
//! This comes before the Markdown is parsed, so a comment may begin and end anywhere, whatever lies between.

use std::ops::Range;

use super::edited::Edited;
use super::{embeds, secret_blocks};

const DELIMITERS: [(&str, &str); 2] = [("<!--", "-->"), ("%%", "%%")];
const BLANKS: [char; 2] = [' ', '\t'];
/// Keeps the time linear, however many comments follow a long run of spaces.
const MAX_INDENT: usize = 80;

pub struct Comment<'a> {
    pub kind: CommentKind,
    /// All that was taken out.
    pub range: Range<usize>,
    /// The same without its marks.
    pub text: &'a str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum CommentKind {
    Closed,
    /// It runs to the end of the text.
    Unclosed {
        opening: &'static str,
        closing: &'static str,
    },
    FrontMatter,
    /// What `[[target|text]]` or `[[note#heading]]` leads to.
    LinkTarget,
    /// `![[file]]`, if that is no picture.
    Embed,
}

/// The text that every reader may see, and the comments in their order.
pub fn separate(text: &str) -> (Edited, Vec<Comment<'_>>) {
    scan(text, false)
}

/// The same for a story, in which `::: secret` is a comment too. In a template it is a directive.
pub fn separate_story(text: &str) -> (Edited, Vec<Comment<'_>>) {
    scan(text, true)
}

fn scan(text: &str, is_story: bool) -> (Edited, Vec<Comment<'_>>) {
    let mut scanner = Scanner {
        text,
        is_story,
        at: 0,
        public: Edited::of(text),
        comments: Vec::new(),
        in_link: false,
        in_image: false,
        has_open_fence: false,
    };
    scanner.front_matter();
    while scanner.at < text.len() {
        // A block may stand in a list or a quotation.
        let is_margin = |c: &char| BLANKS.contains(c) || c.is_ascii_digit() || "-*+.)>".contains(*c);
        let mut lead = text[..scanner.at].chars().rev().take(MAX_INDENT).skip_while(is_margin);
        let begins_line = lead.next().is_none_or(|c| c == '\n');
        let is_directive = || {
            let mut lead = text[..scanner.at].chars().rev().take(MAX_INDENT).skip_while(|c| BLANKS.contains(c));
            !is_story && scanner.rest().starts_with(":::") && lead.next().is_none_or(|c| c == '\n')
        };
        match (begins_line && !is_directive()).then(|| secret_blocks::leading(scanner.rest())).flatten() {
            Some((length, secret)) => scanner.hide(CommentKind::Closed, length, secret),
            None => scanner.step(),
        }
    }
    (scanner.public, scanner.comments)
}

struct Scanner<'a> {
    text: &'a str,
    /// Only a story shows pictures.
    is_story: bool,
    at: usize,
    public: Edited,
    comments: Vec<Comment<'a>>,
    /// Whether the `]]` of a wiki link is still to come.
    in_link: bool,
    /// Whether the `]` of an image is.
    in_image: bool,
    /// After a fence that is never closed nothing counts as code, since the fence may be a slip.
    has_open_fence: bool,
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn copy(&mut self, length: usize) {
        self.public.text.push_str(&self.rest()[..length]);
        self.at += length;
    }

    fn skip(&mut self, length: usize) {
        self.at += length;
        self.public.resume_at(self.at);
    }

    fn hide(&mut self, kind: CommentKind, length: usize, text: &'a str) {
        self.comments.push(Comment { kind, range: self.at..self.at + length, text: text.trim() });
        self.skip(length);
    }

    fn step(&mut self) {
        let rest = self.rest();
        if let Some(&(opening, closing)) = DELIMITERS.iter().find(|(opening, _)| rest.starts_with(opening)) {
            let inside = &rest[opening.len()..];
            match inside.find(closing) {
                Some(end) => self.hide(CommentKind::Closed, opening.len() + end + closing.len(), &inside[..end]),
                None => self.hide(CommentKind::Unclosed { opening, closing }, rest.len(), inside),
            }
            self.close_gap();
        } else if let Some(file) = rest.strip_prefix("![[").and_then(embedded_file) {
            self.embed(file);
        } else if rest.starts_with("![") && !rest.starts_with("![[") {
            self.in_image = self.is_story;
            self.copy(2);
        } else if rest.starts_with("[[") {
            self.wiki_link();
        } else if self.in_link && rest.starts_with("]]") {
            self.in_link = false;
            self.skip(2);
        } else if self.in_image && rest.starts_with(']') {
            self.image_path();
        } else if rest.starts_with(['`', '~']) {
            self.code();
        } else {
            let is_escape = rest.starts_with('\\') && rest[1..].starts_with(|c: char| c.is_ascii_punctuation());
            let first = rest.ceil_char_boundary(1 + usize::from(is_escape));
            let plain = rest
                .bytes()
                .skip(first)
                .position(|it| matches!(it, b'<' | b'>' | b':' | b'%' | b'!' | b'[' | b']' | b'`' | b'~' | b'\\'));
            self.copy(plain.map_or(rest.len(), |plain| first + plain));
        }
    }

    /// Properties between two `---` lines at the very top.
    fn front_matter(&mut self) {
        let body = self.text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let Some((first, rest)) = body.split_once('\n').filter(|(first, _)| first.trim() == "---") else { return };
        let Some(fence) = line_where(rest, |line| matches!(line, "---" | "...")) else { return };
        let properties = &rest[..fence.start];
        let is_property = |line: &str| line.contains(": ") || line.trim_end().ends_with(':') || line.starts_with('#');
        if properties.lines().next().is_none_or(is_property) {
            let length = self.text.len() - body.len() + first.len() + 1 + fence.end;
            self.hide(CommentKind::FrontMatter, length, properties);
        }
    }

    /// Leaves the text as it would have been typed without the comment: no empty line, and no second space.
    fn close_gap(&mut self) {
        let (rest, public) = (self.rest(), &mut self.public.text);
        let before = public.len() - public.chars().rev().take(MAX_INDENT).take_while(|c| BLANKS.contains(c)).count();
        let after = rest.trim_start_matches(BLANKS);
        let mut skipped = 0;
        if before == 0 || public[..before].ends_with('\n') {
            let next_line = after.strip_prefix("\r\n").or(after.strip_prefix('\n'));
            if next_line.is_some() || after.is_empty() {
                public.truncate(before);
            }
            skipped = rest.len() - next_line.unwrap_or(after).len();
        } else if rest.chars().next().is_none_or(|c| c.is_whitespace() || ".,;:!?)]".contains(c)) {
            public.truncate(before);
        }
        self.skip(skipped);
    }

    /// Writes `text` for the next `length` bytes, so that its two ends are traced to theirs.
    fn rewrite(&mut self, length: usize, text: &str) {
        let (most, last) = text.split_at(text.len() - 1);
        self.public.text.push_str(most);
        self.skip(length - 1);
        self.public.text.push_str(last);
        self.skip(1);
    }

    fn embed(&mut self, file: &'a str) {
        let length = file.len() + "![[]]".len();
        match embeds::as_image(file).filter(|_| self.is_story && !has_comment(file)) {
            Some(image) => self.rewrite(length, &image),
            None => {
                self.hide(CommentKind::Embed, length, file);
                self.close_gap();
            }
        }
    }

    /// Markdown takes a path with spaces only between angle brackets.
    fn image_path(&mut self) {
        self.in_image = false;
        match self.rest().strip_prefix("](").and_then(embeds::spaced_path).filter(|path| !has_comment(path)) {
            Some(path) => self.rewrite(2 + path.len(), &format!("](<{}>", path.trim())),
            None => self.copy(1),
        }
    }

    /// Keeps only the words that Obsidian shows for the link.
    fn wiki_link(&mut self) {
        let inside = &self.rest()[2..];
        let (target, after) = inside.split_at(inside.find(['[', ']', '|']).unwrap_or(inside.len()));
        let is_target = !has_comment(target) && !target.split('\n').skip(1).any(|line| line.trim().is_empty());
        if is_target && after.starts_with('|') {
            // In a table the bar is written `\|`.
            self.hide(CommentKind::LinkTarget, target.len() + 3, target.trim_end_matches('\\'));
            self.in_link = true;
        } else if is_target && after.starts_with("]]") && !after.starts_with("]](") {
            let path = target.split('#').next().unwrap_or_default();
            let name = if path.is_empty() { target.trim_start_matches('#') } else { path };
            let name = name.rsplit('/').next().unwrap_or_default();
            self.public.text.push_str(name);
            if name == target {
                self.skip(target.len() + 4);
            } else {
                self.hide(CommentKind::LinkTarget, target.len() + 4, target);
            }
        } else {
            self.copy(1);
        }
    }

    /// Copies a fenced block, or a span of code that ends on its line, since an editor shows those as they are.
    fn code(&mut self) {
        let rest = self.rest();
        let mark = char::from(rest.as_bytes()[0]);
        let after = rest.trim_start_matches(mark);
        let marks = rest.len() - after.len();
        let lead = self.text[..self.at].trim_end_matches(BLANKS);
        let is_fence = marks >= 3 && (lead.is_empty() || lead.ends_with('\n')) && !self.has_open_fence;
        let opening = is_fence.then(|| after.split_once('\n')).flatten().filter(|(info, _)| !info.contains('`'));
        let length = if let Some((info, body)) = opening {
            let closing = line_where(body, |line| line.len() >= marks && line.chars().all(|c| c == mark));
            self.has_open_fence = closing.is_none();
            closing.map(|closing| info.len() + 1 + closing.end)
        } else {
            (mark == '`').then(|| end_of_span(after, marks)).flatten()
        };
        self.copy(marks + length.unwrap_or(0));
    }
}

fn has_comment(text: &str) -> bool {
    DELIMITERS.iter().any(|(opening, _)| text.contains(opening))
}

/// What stands before the `]]` of an embed.
fn embedded_file(inside: &str) -> Option<&str> {
    let (file, after) = inside.split_at(inside.find(['[', ']', '\n'])?);
    after.starts_with("]]").then_some(file)
}

/// The first line that, trimmed, passes the test; with its line ending.
fn line_where(text: &str, test: impl Fn(&str) -> bool) -> Option<Range<usize>> {
    let mut end = 0;
    text.split_inclusive('\n').find_map(|line| {
        end += line.len();
        test(line.trim()).then_some(end - line.len()..end)
    })
}

/// The end of the first run of just so many backticks, if one is on this line.
fn end_of_span(text: &str, marks: usize) -> Option<usize> {
    let mut end = 0;
    loop {
        let start = end + text[end..].find(['`', '\n'])?;
        end = text.len() - text[start..].trim_start_matches('`').len();
        match end - start {
            0 => return None,
            length if length == marks => return Some(end),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_public_text_is_what_would_have_been_typed_without_the_comments() {
        for (typed, public) in [
            ("a <!-- x --> b %% x %%, c%%x%%d", "a b, cd"),
            ("%% x %% a\n  <!-- x -->\r\nb %% x %%\nc", "a\nb\nc"),
            ("a\n\n%%\nx\n\n# x\n```\n%%\n\nb", "a\n\n\nb"),
            ("a <!-- x %% x --> b %% x --> <!-- %% c", "a b c"),
            ("a %% x\n\nx", "a"),
            ("a <!-- x\n\nx ->", "a"),
            ("|a|\n|-|\n%% x %%\n|[[x\\|b]]|", "|a|\n|-|\n|b|"),
            ("[[x|the\nmill]] [[x\nx|b %% x %%]] [[x|c]", "the\nmill b c]"),
            ("[[Oda]] [[x/Oda#x]] [[#Top]] ![[x.pdf|300]].", "Oda Oda Top."),
            ("\u{feff}---\r\ntags:\r\n  - x\r\n---\r\na", "a"),
            ("---\n---\na", "a"),
            ("a ![[x.png|%% x %%]] ![b](c %% x %%.png)", "a ![b](c.png)"),
            ("![a](b c (1).png \"d.png\") ![e](f) g h.png)", "![a](<b c (1).png> \"d.png\") ![e](f) g h.png)"),
            ("it`s %% x %%\nit`s", "it`s\nit`s"),
            ("```\n%% x %%\na", "```\na"),
        ] {
            assert_eq!(separate_story(typed).0.text, public, "{typed}");
        }
    }

    #[test]
    fn a_secret_block_is_hidden_wherever_it_stands_and_however_it_is_opened() {
        for block in [
            "- > [!secret] x",
            "1. > [!secret]\n   > x",
            "> ::: secret\n> x\n> :::",
            "> [!secret|wide]\n> x",
            ":::secret[x]\nx\n:::",
            "::: {.secret}\nx\n:::",
            "::: secret\n```\n:::\n```\nx\n:::",
            "```ad-secret\nx\n```",
        ] {
            let public = separate_story(&format!("a\n\n{block}\n\nb")).0.text;
            assert!(
                !public.contains('x') && public.starts_with('a') && public.ends_with('b'),
                "{block} became {public}"
            );
        }
    }

    #[test]
    fn what_an_editor_shows_is_kept() {
        for text in [
            "5% of 10%, \\%% and \\<!-- and \\[[a|b]]",
            "`%% a %%` and ``<!-- ` -->``",
            "~~~\n%%%%\n<!--\n~~~\nafter",
            "[[1]](https://example.org) [[a] b] é\\é\\",
            "---\nA tale.\n\n---\nAnother: this.",
            "a\n\n---\nb: c\n---",
        ] {
            let (public, comments) = separate(text);
            assert!(public.text == text && comments.is_empty(), "{text} became {}", public.text);
        }
    }
}
