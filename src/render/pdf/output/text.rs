//! Puts shaped words on a canvas, joining all that share a baseline and a font into one operation.

use super::canvas::{Canvas, PageTransform, Run, round};
use super::glyphs::font_name;
use crate::draw::decimal::{hundredths, push_decimal};
use crate::render::pdf::word::{Glyph, Word};

/// How a word is turned and squeezed.
#[derive(Clone, Copy, PartialEq)]
pub struct Slant {
    /// Degrees clockwise.
    pub rotation: f32,
    pub condensed: f32,
}

impl Slant {
    pub const NONE: Slant = Slant { rotation: 0.0, condensed: 1.0 };

    fn matrix(self) -> [f32; 4] {
        if self == Slant::NONE {
            return [1.0, 0.0, 0.0, 1.0];
        }
        let (sin, cos) = libm::sincosf(self.rotation.to_radians());
        [cos * self.condensed, -sin * self.condensed, sin, cos].map(|n| (n * 1e4).round() / 1e4)
    }
}

impl Canvas {
    /// `start` is how far along the baseline from `place` the word begins, in ems.
    pub fn word(&mut self, word: &Word, size: f32, (place, start): (PageTransform, f32), slant: Slant) {
        let size = round(size * place.scale).max(0.01);
        let [a, b, c, d] = slant.matrix();
        let mut along = start * size;
        let reversed: Option<Vec<Glyph>> = word.right_to_left.then(|| word.glyphs.iter().rev().cloned().collect());
        for stretch in reversed.as_ref().unwrap_or(&word.glyphs).chunk_by(Glyph::leads_to) {
            let first = &stretch[0];
            let (forward, up) = (along + first.offset.0 * size, first.offset.1 * size);
            let (x, y) = (place.x + a * forward + c * up, place.y + b * forward + d * up);
            self.set_font(first.face, size);
            match self.run.as_mut().and_then(|run| run.move_to([a, b, c, d], (x, y), size)) {
                Some(0) => {}
                Some(offset) => {
                    self.code.push(b'>');
                    push_decimal::<0>(&mut self.code, offset.into());
                    self.code.push(b'<');
                }
                None => self.start_run([a, b, c, d, round(x), round(y)]),
            }
            let mut nominal = 0.0;
            for glyph in stretch {
                self.glyphs.note(word, glyph);
                self.slots.push((self.code.len() as u32, glyph.face, glyph.id));
                self.code.extend_from_slice(b"0000");
                along += glyph.advance * size;
                nominal += glyph.nominal;
            }
            self.run.iter_mut().for_each(|run| run.pen += nominal * size);
        }
    }

    fn set_font(&mut self, face: u8, size: f32) {
        if !std::mem::replace(&mut self.in_text, true) {
            self.write(&[], "BT");
        }
        if self.font.replace((face, size)) != Some((face, size)) {
            self.end_run();
            self.code.extend_from_slice(format!("/{} ", font_name(face)).as_bytes());
            self.write(&[size], "Tf");
        }
    }

    fn start_run(&mut self, matrix: [f32; 6]) {
        self.end_run();
        for factor in &matrix[..4] {
            push_decimal::<4>(&mut self.code, hundredths(factor * 100.0).into());
            self.code.push(b' ');
        }
        self.write(&matrix[4..], "Tm");
        self.code.extend_from_slice(b"[<");
        self.run = Some(Run { matrix, pen: 0.0 });
    }
}

impl Run {
    /// Brings the pen to a point, if that lies ahead on the same baseline, and gives the step.
    fn move_to(&mut self, slant: [f32; 4], (x, y): (f32, f32), size: f32) -> Option<i32> {
        let [a, b, _, _, start_x, start_y] = self.matrix;
        let (dx, dy) = (x - start_x, y - start_y);
        let along = (dx * a + dy * b) / (a * a + b * b);
        let on_baseline = slant == self.matrix[..4] && (dy * a - dx * b).abs() < 0.02;
        if !(on_baseline && along > self.pen - size) {
            return None;
        }
        // In thousandths of an em, backwards. The rounding of the run's start is not worth a correction.
        let offset =
            Some(hundredths((self.pen - along) * 10.0 / size)).filter(|offset| offset.unsigned_abs() > 2).unwrap_or(0);
        self.pen -= offset as f32 * size / 1000.0;
        Some(offset)
    }
}

/// A text string in the one encoding that holds every character.
pub fn utf16(text: &str) -> Vec<u8> {
    [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_be_bytes).collect()
}
