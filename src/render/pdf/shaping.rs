//! Turns a word into glyphs. A chronicle uses few words many times, so each is shaped once.

use std::ops::Range;
use std::sync::{Arc, PoisonError};

use harfrust::{Buffer, Direction, Feature, ShapeOptions, ShapePlan, ShaperFont, Tag};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::fonts::{Fonts, PlanKey};
use super::word::{Glyph, Variant, Word};

/// Small capitals read better a little apart. In ems.
const SMALL_CAPS_TRACKING: f32 = 0.035;
/// Keeps a long `watch` from growing without end.
const MAX_CACHED_WORDS: usize = 100_000;

impl Fonts {
    pub(super) fn word(&self, text: &str, variant: Variant) -> Arc<Word> {
        let words = self.cache.words.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(word) = words.get(&variant).and_then(|words| words.get(text)) {
            return word.clone();
        }
        drop(words);
        let word = Arc::new(self.shape(text, variant));
        let mut words = self.cache.words.write().unwrap_or_else(PoisonError::into_inner);
        let words = words.entry(variant).or_default();
        if words.len() == MAX_CACHED_WORDS {
            words.clear();
        }
        words.insert(text.into(), word.clone());
        word
    }

    fn shape(&self, text: &str, variant: Variant) -> Word {
        let text: String = text.nfc().filter_map(printable).collect();
        let mut runs: Vec<(usize, Range<usize>)> = Vec::new();
        for (at, c) in text.char_indices() {
            let end = at + c.len_utf8();
            let face = match runs.last() {
                Some(&(face, _)) if is_combining_mark(c) && self.faces[face].has(c) => face,
                _ => self.face_for(c, variant).unwrap_or(0),
            };
            match runs.last_mut() {
                Some((last, range)) if *last == face => range.end = end,
                _ => runs.push((face, at..end)),
            }
        }
        let glyphs = runs.into_iter().flat_map(|(face, range)| self.shape_run(&text, range, face, variant)).collect();
        Word { glyphs, text, right_to_left: variant.right_to_left, ..Word::default() }.measured()
    }

    fn shape_run(&self, text: &str, range: Range<usize>, face: usize, variant: Variant) -> Vec<Glyph> {
        let font = &self.faces[face].font;
        let mut buffer = Buffer::new();
        buffer.push_str(&text[range.clone()]);
        buffer.set_direction(if variant.right_to_left { Direction::RightToLeft } else { Direction::LeftToRight });
        buffer.guess_segment_properties();
        let features = features(variant);
        let plan = self.plan((face, variant, buffer.script(), buffer.direction()), &features);
        let options = ShapeOptions::new().plan(Some(&plan)).features(&features);
        if harfrust::shape(&ShaperFont::new(font), &mut buffer, options).is_err() {
            return Vec::new();
        }
        let em = f32::from(font.units_per_em());
        let tracking = if variant.small_caps { SMALL_CAPS_TRACKING } else { 0.0 };
        let mut starts: Vec<u32> = buffer.glyph_infos().iter().map(|info| info.cluster).collect();
        starts.push(range.len() as u32);
        starts.sort_unstable();
        let mut previous = None;
        let mut shaped: Vec<_> = buffer.glyph_infos().iter().zip(buffer.glyph_positions()).collect();
        if variant.right_to_left {
            shaped.reverse();
        }
        let glyphs = shaped.into_iter().map(|(info, position)| {
            let is_first = previous.replace(info.cluster) != Some(info.cluster);
            let end =
                if is_first { starts[starts.partition_point(|&start| start <= info.cluster)] } else { info.cluster };
            Glyph {
                face: face as u8,
                id: info.glyph_id as u16,
                advance: position.x_advance as f32 / em + if is_first { tracking } else { 0.0 },
                nominal: (font.glyph_metrics().h_advance(info.glyph_id.into()) * 1000.0 / em).trunc() / 1000.0,
                offset: (position.x_offset as f32 / em, position.y_offset as f32 / em),
                letters: range.start as u32 + info.cluster..range.start as u32 + end,
            }
        });
        glyphs.collect()
    }

    fn plan(&self, key: PlanKey, features: &[Feature]) -> Arc<ShapePlan> {
        if let Some(plan) = self.cache.plans.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
            return plan.clone();
        }
        let (face, _, script, direction) = key;
        let plan = Arc::new(ShapePlan::new(&self.faces[face].font, direction, script, None, features));
        self.cache.plans.write().unwrap_or_else(PoisonError::into_inner).insert(key, plan.clone());
        plan
    }
}

/// Drops what has no shape, so that it is neither drawn nor reported as missing.
fn printable(c: char) -> Option<char> {
    match c {
        '\u{a0}' | '\t' => Some(' '),
        '\u{ad}' | '\u{200b}' | '\u{2028}' | '\u{2029}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' => None,
        // The marks of direction have done their work by now.
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => None,
        _ => (!c.is_control()).then_some(c),
    }
}

fn features(variant: Variant) -> Vec<Feature> {
    let wanted = [(b"smcp", variant.small_caps), (b"onum", variant.old_style), (b"pnum", variant.old_style)];
    let mut features: Vec<Feature> =
        wanted.iter().filter(|(_, on)| *on).map(|(tag, _)| Feature::new(Tag::new(tag), 1, ..)).collect();
    features.extend((variant.small_caps || variant.monospace).then(|| Feature::new(Tag::new(b"liga"), 0, ..)));
    features
}
