//! Notes which glyphs a PDF uses, and embeds just those.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use printpdf::{Codepoint, FontId, Op, ParsedFont, PdfFont, PdfFontHandle, PdfResources, Pt, TextItem};
use subsetter::GlyphRemapper;

use crate::render::pdf::Fonts;
use crate::render::pdf::word::{Glyph, Word};

const MIRRORED: [&str; 10] = ["(", ")", "[", "]", "{", "}", "<", ">", "«", "»"];

#[derive(Default)]
pub struct Glyphs {
    /// By face and id: what the glyph first stood for.
    letters: HashMap<(u8, u16), String>,
    pub missing: BTreeSet<char>,
}

/// The glyphs of a PDF so far, each with its number in the subset of its face.
#[derive(Default)]
pub struct Numbering {
    /// By face.
    subsets: Vec<Subset>,
    pub missing: BTreeSet<char>,
}

#[derive(Default)]
struct Subset {
    remapper: GlyphRemapper,
    /// By original id; a glyph that is not in it has any.
    numbers: Vec<u16>,
    /// By number.
    letters: BTreeMap<u16, String>,
}

pub fn font_name(face: u8) -> String {
    format!("T{face}")
}

impl Glyphs {
    pub fn note(&mut self, word: &Word, glyph: &Glyph) {
        let letters = self.letters.entry((glyph.face, glyph.id)).or_default();
        if glyph.id == 0 {
            self.missing.extend(word.letters(glyph).chars().take(1));
            "\u{fffd}".clone_into(letters);
        } else if letters.is_empty() {
            // Read from the right, a bracket is drawn as its mirror image, which other text shares.
            let drawn = MIRRORED.iter().position(|bracket| word.right_to_left && *bracket == word.letters(glyph));
            letters.push_str(drawn.map_or(word.letters(glyph), |at| MIRRORED[at ^ 1]));
        }
    }
}

impl Numbering {
    /// Adds those of the next page.
    pub fn add(&mut self, page: &Glyphs) {
        self.missing.extend(&page.missing);
        let mut glyphs: Vec<_> = page.letters.iter().collect();
        glyphs.sort_unstable_by_key(|&(&glyph, _)| glyph);
        for (&(face, id), letters) in glyphs {
            self.subsets.resize_with(self.subsets.len().max(usize::from(face) + 1), Subset::default);
            let subset = &mut self.subsets[usize::from(face)];
            let number = subset.remapper.remap(id);
            subset.numbers.resize(subset.numbers.len().max(usize::from(id) + 1), 0);
            subset.numbers[usize::from(id)] = number;
            let known = subset.letters.entry(number).or_default();
            if known.is_empty() {
                known.push_str(letters);
            }
        }
    }

    pub fn of(&self, face: u8, id: u16) -> u16 {
        self.subsets[usize::from(face)].numbers[usize::from(id)]
    }

    /// Gives every glyph with its letters: printpdf has widths and searchable text only for those that it sees on a page.
    pub fn embed(&self, fonts: &Fonts, resources: &mut PdfResources) -> Vec<Op> {
        let mut specimen = Vec::new();
        for ((index, face), Subset { remapper, letters, .. }) in (0..).zip(&fonts.faces).zip(&self.subsets) {
            let subset = (!letters.is_empty()).then(|| subsetter::subset(&face.bytes, 0, remapper).ok()).flatten();
            if let Some(mut font) = subset.and_then(|subset| ParsedFont::from_bytes(&subset, 0, &mut Vec::new())) {
                let id = FontId(font_name(index));
                font.font_name = Some(format!("{}+{}", subset_tag(remapper.remapped_gids()), face.name));
                resources.fonts.map.insert(id.clone(), PdfFont::new(font));
                let glyphs = letters.iter().map(|(&gid, text)| Codepoint { gid, offset: 0.0, cid: Some(text.clone()) });
                specimen.push(Op::SetFont { font: PdfFontHandle::External(id), size: Pt(1.0) });
                specimen.push(Op::ShowText { items: vec![TextItem::GlyphIds(glyphs.collect())] });
            }
        }
        specimen
    }
}

/// The six capitals that mark a font as a subset, and tell two subsets apart.
fn subset_tag(glyphs: impl Iterator<Item = u16>) -> String {
    let hash = glyphs.fold(0_u32, |hash, glyph| hash.wrapping_mul(31).wrapping_add(glyph.into()));
    (0..6).map(|place| char::from(b'A' + (hash / 26_u32.pow(place) % 26) as u8)).collect()
}
