//! Numbers a story's footnotes in the order of reading, and keeps only those that the reader is led to.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::error::StoryError;
use super::tree::{Block, Inline, List};
use super::walk::each_mark;

const MAX_LABEL: usize = 100;

/// What was found while a story was parsed. Until it is numbered, an [`Inline::NoteMark`] holds its place in `marks`.
#[derive(Default)]
pub struct Footnotes {
    marks: Vec<(String, Range<usize>)>,
    notes: Vec<Note>,
    /// The first note of each label.
    by_label: HashMap<String, usize>,
    /// How many notes have a number.
    count: usize,
}

struct Note {
    label: String,
    range: Range<usize>,
    blocks: Vec<Block>,
    number: Option<usize>,
}

/// The label of the `[^label]` that `text` starts with.
pub fn label_at(text: &str) -> Option<&str> {
    let inside = text.strip_prefix("[^")?;
    let (end, last) = inside.char_indices().take(MAX_LABEL).find(|(_, c)| matches!(c, '[' | ']' | '\n'))?;
    (last == ']' && end > 0).then(|| &inside[..end])
}

fn key(label: &str) -> String {
    label.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

impl Footnotes {
    pub fn mark(&mut self, label: &str, range: Range<usize>) -> Inline {
        self.marks.push((key(label), range));
        Inline::NoteMark(self.marks.len() - 1)
    }

    /// A note with nothing in it is none: all that it says may be a comment.
    pub fn define(&mut self, label: &str, range: Range<usize>, blocks: Vec<Block>) {
        if !blocks.is_empty() {
            self.by_label.entry(key(label)).or_insert(self.notes.len());
            self.notes.push(Note { label: key(label), range, blocks, number: None });
        }
    }

    /// Marks without a note and notes without a mark, unless the other half is in one of `comments`.
    pub fn warnings<'a>(&self, comments: impl Iterator<Item = &'a str>) -> Vec<StoryError> {
        let labels = |text: &'a str| text.match_indices("[^").filter_map(|(at, _)| label_at(&text[at..])).map(key);
        let hidden: HashSet<String> = comments.flat_map(labels).collect();
        let marked: HashSet<&String> = self.marks.iter().map(|(label, _)| label).collect();
        let bare = self.marks.iter().filter(|(label, _)| !self.by_label.contains_key(label) && !hidden.contains(label));
        let bare = bare.map(|(label, range)| {
            StoryError::new(range.clone(), format!("the footnote `[^{label}]` has no text, so its mark is left out"))
                .with_help(format!("add a line `[^{label}]: …` to this story; to print the mark, write `\\[^{label}]`"))
        });
        let unused = self.notes.iter().enumerate().filter_map(|(index, Note { label, range, .. })| {
            let (fault, help, end) = if self.by_label[label] != index {
                ("is given twice", "give this one another label".to_owned(), range.end)
            } else if !marked.contains(label) && !hidden.contains(label) {
                (
                    "has no mark",
                    format!("write `[^{label}]` where it belongs in this story"),
                    range.start + label.len() + "[^]:".len(),
                )
            } else {
                return None;
            };
            let message = format!("the footnote `[^{label}]` {fault}, so the players do not see this text");
            Some(StoryError::new(range.start..end, message).with_help(help))
        });
        bare.chain(unused).map(StoryError::into_warning).collect()
    }

    /// How many notes have been met.
    pub fn so_far(&self) -> usize {
        self.notes.len()
    }

    /// Numbers the marks in `blocks`, dropping those that have no note, and gives the notes that they lead to.
    pub fn settle(mut self, blocks: &mut [Block]) -> Option<Block> {
        let order = self.reached(blocks, usize::MAX);
        self.number(blocks);
        self.list(&order)
    }

    /// The same, where only the first `public` notes stand outside comments. Gives the players' notes, and all others.
    pub fn settle_for_gm<'a>(
        mut self,
        blocks: &mut [Block],
        secrets: impl Iterator<Item = &'a mut Vec<Block>>,
        public: usize,
    ) -> (Option<Block>, Option<Block>) {
        let open = self.reached(blocks, public);
        let mut hidden = Vec::new();
        (0..self.notes.len()).for_each(|note| self.enrol(note, &mut hidden));
        self.number(blocks);
        secrets.for_each(|secret| self.number(secret));
        (self.list(&open), self.list(&hidden))
    }

    fn note_of(&self, mark: usize) -> Option<usize> {
        self.by_label.get(&self.marks[mark].0).copied()
    }

    /// Of the first `limit` notes, numbers those that `blocks` lead to, and that those lead to in turn.
    fn reached(&mut self, blocks: &mut [Block], limit: usize) -> Vec<usize> {
        let follow = |this: &mut Self, blocks: &mut [Block], order: &mut Vec<usize>| {
            each_mark(blocks, &mut |mark| {
                this.note_of(*mark).filter(|&note| note < limit).into_iter().for_each(|note| this.enrol(note, order));
                true
            });
        };
        let (mut order, mut done) = (Vec::new(), 0);
        follow(self, blocks, &mut order);
        while let Some(&note) = order.get(done) {
            let mut blocks = std::mem::take(&mut self.notes[note].blocks);
            follow(self, &mut blocks, &mut order);
            (self.notes[note].blocks, done) = (blocks, done + 1);
        }
        order
    }

    /// Gives a note the next number, unless it has one.
    fn enrol(&mut self, note: usize, order: &mut Vec<usize>) {
        if self.notes[note].number.is_none() {
            self.count += 1;
            self.notes[note].number = Some(self.count);
            order.push(note);
        }
    }

    fn number(&self, blocks: &mut [Block]) {
        each_mark(blocks, &mut |mark| {
            self.note_of(*mark).and_then(|note| self.notes[note].number).map(|number| *mark = number).is_some()
        });
    }

    fn list(&mut self, order: &[usize]) -> Option<Block> {
        let start = self.notes[*order.first()?].number? as u64;
        let mut items: Vec<_> = order.iter().map(|&note| std::mem::take(&mut self.notes[note].blocks)).collect();
        items.iter_mut().for_each(|item| self.number(item));
        Some(Block::Footnotes(List { start: Some(start), items }))
    }
}

/// Makes a story's footnotes count on from the `before` that its page already has. Returns how many it then has.
pub fn count_on(blocks: &mut [Block], before: usize) -> usize {
    each_mark(blocks, &mut |number| {
        *number += before;
        true
    });
    before + shift_lists(blocks, before as u64)
}

fn shift_lists(blocks: &mut [Block], by: u64) -> usize {
    let shift = |block: &mut Block| match block {
        Block::Footnotes(list) => {
            list.start = list.start.map(|start| start + by);
            list.items.len()
        }
        Block::Secret(secret) => shift_lists(&mut secret.blocks, by),
        _ => 0,
    };
    blocks.iter_mut().map(shift).sum()
}
