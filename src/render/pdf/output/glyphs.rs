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

/// The fonts of one PDF.
#[derive(Default)]
pub struct Subsets {
    /// By face and original id, each glyph's number in its subset.
    pub numbers: Vec<Vec<u16>>,
    /// Every glyph with its letters: printpdf gives widths and searchable text only to those that it sees on a page.
    pub specimen: Vec<Op>,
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

    /// Adds those of a later page.
    pub fn add(&mut self, later: &Glyphs) {
        self.missing.extend(&later.missing);
        for (&glyph, letters) in &later.letters {
            let known = self.letters.entry(glyph).or_default();
            if known.is_empty() {
                known.push_str(letters);
            }
        }
    }

    pub fn embed(&self, fonts: &Fonts, resources: &mut PdfResources) -> Subsets {
        let mut subsets = Subsets::default();
        let in_order: BTreeMap<(u8, u16), &String> = self.letters.iter().map(|(&glyph, text)| (glyph, text)).collect();
        for (index, face) in (0..).zip(&fonts.faces) {
            let used = in_order.range((index, 0)..=(index, u16::MAX));
            let (mut remapper, mut numbers, mut glyphs) = (GlyphRemapper::new(), Vec::new(), Vec::new());
            for (&(_, id), &letters) in used {
                let gid = remapper.remap(id);
                numbers.resize(usize::from(id) + 1, gid);
                glyphs.push(Codepoint { gid, offset: 0.0, cid: Some(letters.clone()) });
            }
            subsets.numbers.push(numbers);
            let subset = (!glyphs.is_empty()).then(|| subsetter::subset(&face.bytes, 0, &remapper).ok()).flatten();
            if let Some(mut font) = subset.and_then(|subset| ParsedFont::from_bytes(&subset, 0, &mut Vec::new())) {
                let id = FontId(font_name(index));
                font.font_name = Some(format!("{}+{}", subset_tag(remapper.remapped_gids()), face.name));
                resources.fonts.map.insert(id.clone(), PdfFont::new(font));
                subsets.specimen.push(Op::SetFont { font: PdfFontHandle::External(id), size: Pt(1.0) });
                subsets.specimen.push(Op::ShowText { items: vec![TextItem::GlyphIds(glyphs)] });
            }
        }
        subsets
    }
}

/// The six capitals that mark a font as a subset, and tell two subsets apart.
fn subset_tag(glyphs: impl Iterator<Item = u16>) -> String {
    let hash = glyphs.fold(0_u32, |hash, glyph| hash.wrapping_mul(31).wrapping_add(glyph.into()));
    (0..6).map(|place| char::from(b'A' + (hash / 26_u32.pow(place) % 26) as u8)).collect()
}
