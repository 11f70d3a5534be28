//! Between bytes and the protocol's positions, which count lines and UTF-16 units.

use std::sync::Arc;

use gen_lsp_types::{Position, Range, TextEdit};

use crate::assist;

pub struct Lines {
    pub text: Arc<str>,
    starts: Vec<usize>,
}

impl Lines {
    pub fn new(text: Arc<str>) -> Self {
        let bytes = text.as_bytes();
        let ends_a_line = |&at: &usize| bytes[at] == b'\n' || bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n');
        let starts = [0].into_iter().chain((0..bytes.len()).filter(ends_a_line).map(|at| at + 1)).collect();
        Self { text, starts }
    }

    /// Without its ending.
    fn line(&self, line: usize) -> &str {
        let end = self.starts.get(line + 1).copied().unwrap_or(self.text.len());
        self.text[self.starts[line]..end].trim_end_matches(['\r', '\n'])
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let before = self.line(line).char_indices().take_while(|(at, _)| self.starts[line] + at < offset);
        Position { line: line as u32, character: before.map(|(_, letter)| letter.len_utf16() as u32).sum() }
    }

    /// A position beyond the end of its line, or of the text, means that end.
    pub fn offset(&self, Position { line, character }: Position) -> usize {
        let Some(start) = self.starts.get(line as usize) else { return self.text.len() };
        let mut units = 0;
        let before = self.line(line as usize).chars().take_while(|letter| {
            units += letter.len_utf16();
            units <= character as usize
        });
        start + before.map(char::len_utf8).sum::<usize>()
    }

    pub fn range(&self, bytes: &std::ops::Range<usize>) -> Range {
        Range { start: self.position(bytes.start), end: self.position(bytes.end) }
    }

    pub fn edit(&self, edit: &assist::TextEdit) -> TextEdit {
        TextEdit { range: self.range(&edit.range), new_text: edit.text.clone() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_emoji_is_two_units_and_no_position_splits_a_letter_or_a_line_ending() {
        let lines = Lines::new("é🏰x\r\nb\rc\n".into());
        for (offset, line, character) in [(0, 0, 0), (2, 0, 1), (6, 0, 3), (7, 0, 4), (9, 1, 0), (11, 2, 0), (13, 3, 0)]
        {
            assert_eq!(lines.position(offset), Position { line, character });
            assert_eq!(lines.offset(Position { line, character }), offset);
        }
        assert_eq!(lines.position(8), Position { line: 0, character: 4 });
        let offsets = [(0, 2), (0, 99), (99, 0)].map(|(line, character)| lines.offset(Position { line, character }));
        assert_eq!(offsets, [2, 7, 13]);
    }
}
