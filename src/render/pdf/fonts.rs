//! The typefaces of a build, and the order in which they are asked for a character.

use std::sync::{Arc, RwLock};

use foldhash::HashMap;
use harfrust::font::Blob;
use harfrust::font::attribute::Style;
use harfrust::font::name::NameId;
use harfrust::{Direction, Font, Script, ShapePlan};

use super::word::{Variant, Word};
use crate::draw::fonts::BUILT_IN;

const MONOSPACE: usize = 4;
const MAX_OWN_FONTS: usize = 32;

/// Parsed fonts and every word shaped so far. Make it once and share it between threads and builds.
pub struct Fonts {
    pub(super) faces: Vec<Face>,
    /// For each slot, indices into `faces` in order of preference.
    chains: Vec<Vec<usize>>,
    pub(super) cache: Cache,
}

pub(super) struct Face {
    pub font: Font,
    pub bytes: Blob,
    /// The PostScript name.
    pub name: String,
}

/// A font file that cannot be used.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FontError {
    /// Counts through the text fonts and then the fallbacks.
    pub index: usize,
    pub message: String,
}

type Words = HashMap<Box<str>, Arc<Word>>;
pub(super) type PlanKey = (usize, Variant, Option<Script>, Direction);

#[derive(Default)]
pub(super) struct Cache {
    pub words: RwLock<HashMap<Variant, Words>>,
    pub plans: RwLock<HashMap<PlanKey, Arc<ShapePlan>>>,
}

impl Variant {
    /// The place of its face in [`BUILT_IN`].
    fn slot(self) -> usize {
        if self.monospace { MONOSPACE } else { 2 * usize::from(self.bold) + usize::from(self.italic) }
    }
}

impl Fonts {
    /// `text` replaces the built-in serif; each file's own weight and slant say which style it serves. `fallback` is
    /// asked for the characters that the text fonts lack.
    pub fn new(text: Vec<Vec<u8>>, fallback: Vec<Vec<u8>>) -> Result<Fonts, FontError> {
        let mut faces: Vec<Face> = BUILT_IN.iter().filter_map(|&bytes| Face::parse(bytes.into())).collect();
        let own_text = faces.len()..faces.len() + text.len();
        for (index, bytes) in text.into_iter().chain(fallback).enumerate() {
            let error = |message: &str| FontError { index, message: message.to_owned() };
            if index == MAX_OWN_FONTS {
                return Err(error(&format!("at most {MAX_OWN_FONTS} font files can be named")));
            }
            let shared: Arc<dyn AsRef<[u8]> + Send + Sync> = Arc::new(bytes);
            let face = Face::parse(shared.into()).filter(Face::can_be_embedded);
            faces.push(face.ok_or_else(|| error("this is not a TrueType or OpenType font that a PDF can hold"))?);
        }
        let chain = |slot: usize| {
            let mut chain: Vec<usize> = own_text.clone().filter(|_| slot != MONOSPACE).collect();
            chain.sort_by_key(|&index| faces[index].distance_from(slot));
            chain.extend([slot, 0].into_iter().chain(own_text.end..faces.len()).chain([MONOSPACE]));
            chain
        };
        Ok(Fonts { chains: (0..BUILT_IN.len()).map(chain).collect(), faces, cache: Cache::default() })
    }

    /// The font file that is asked first for text of this style, so that a website can use the same.
    pub fn text_face(&self, bold: bool, italic: bool) -> &[u8] {
        &self.faces[self.chains[Variant { bold, italic, ..Variant::default() }.slot()][0]].bytes
    }

    /// The first face that has `c`.
    pub(super) fn face_for(&self, c: char, variant: Variant) -> Option<usize> {
        self.chains[variant.slot()].iter().copied().find(|&index| self.faces[index].has(c))
    }
}

impl Face {
    fn parse(bytes: Blob) -> Option<Face> {
        let font = Font::new(bytes.clone(), 0).filter(|font| font.units_per_em() > 0)?;
        let name = font.names().get(NameId::POSTSCRIPT_NAME).and_then(|name| name.english_or_first());
        let mut name = name.map_or("Unnamed".to_owned(), |name| name.name().to_string());
        name.retain(|c| c.is_ascii_alphanumeric() || c == '-');
        Some(Face { font, bytes, name })
    }

    fn can_be_embedded(&self) -> bool {
        let subset = subsetter::subset(&self.bytes, 0, &subsetter::GlyphRemapper::new());
        subset.is_ok_and(|subset| printpdf::ParsedFont::from_bytes(&subset, 0, &mut Vec::new()).is_some())
    }

    pub fn has(&self, c: char) -> bool {
        self.font.charmap().map_unicode(c).is_some_and(|glyph| glyph.to_u32() != 0)
    }

    /// How badly the face suits a slot; the wrong slant is worse than any wrong weight.
    fn distance_from(&self, slot: usize) -> u32 {
        let attributes = self.font.default_attributes();
        let weight = if slot >= 2 { 700.0 } else { 400.0 };
        let wrong_slant = matches!(attributes.style, Style::Normal) == (slot % 2 == 1);
        (attributes.weight.value() - weight).abs() as u32 + 1000 * u32::from(wrong_slant)
    }
}

#[test]
fn each_slot_has_its_face() {
    let names: Vec<String> = Fonts::new(vec![], vec![]).unwrap().faces.into_iter().map(|face| face.name).collect();
    let serif = ["Regular", "Italic", "Semibold", "SemiboldItalic"].map(|style| format!("LibertinusSerif-{style}"));
    assert_eq!(names, [&serif[..], &["DejaVuSansMono".into()]].concat());
}
