//! Text that has been turned into glyphs.

use std::ops::Range;

/// The choices that decide which glyphs a text gets.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Variant {
    pub bold: bool,
    pub italic: bool,
    pub monospace: bool,
    pub small_caps: bool,
    pub old_style: bool,
    pub right_to_left: bool,
}

/// A shaped stretch of text. All lengths are in ems.
#[derive(Debug, Default)]
pub struct Word {
    pub glyphs: Vec<Glyph>,
    pub width: f32,
    /// The part of the width that is trailing space.
    pub space: f32,
    pub text: String,
    /// Its glyphs are in the order of reading, and so are drawn from the last.
    pub right_to_left: bool,
}

#[derive(Debug, Clone)]
pub struct Glyph {
    pub face: u8,
    /// 0 if no font has the character.
    pub id: u16,
    pub advance: f32,
    /// The advance that a PDF viewer assumes.
    pub nominal: f32,
    pub offset: (f32, f32),
    /// The letters that the glyph stands for; empty for all but the first glyph of a cluster.
    pub letters: Range<u32>,
}

impl Glyph {
    /// Whether a viewer that has drawn this glyph is already at the place of the next.
    pub fn leads_to(&self, next: &Glyph) -> bool {
        self.advance == self.nominal && self.face == next.face && self.offset == next.offset
    }
}

impl Word {
    pub fn letters(&self, glyph: &Glyph) -> &str {
        &self.text[glyph.letters.start as usize..glyph.letters.end as usize]
    }

    /// One word for each cluster, to break a word that is wider than its line.
    pub fn clusters(&self) -> impl Iterator<Item = Word> {
        self.glyphs.chunk_by(|_, next| next.letters.is_empty()).map(|cluster| {
            let text = self.letters(&cluster[0]).to_owned();
            let mut glyphs: Vec<Glyph> = cluster.iter().map(|glyph| Glyph { letters: 0..0, ..glyph.clone() }).collect();
            glyphs[0].letters = 0..text.len() as u32;
            Word { glyphs, text, right_to_left: self.right_to_left, ..Word::default() }.measured()
        })
    }

    pub fn measured(mut self) -> Word {
        self.width = self.glyphs.iter().map(|glyph| glyph.advance).sum();
        self.space = self.glyphs.iter().rev().take_while(|g| self.letters(g) == " ").map(|glyph| glyph.advance).sum();
        self
    }
}
