//! Labels: making them, measuring them, and fitting a name into a space.

use std::sync::LazyLock;

use harfrust::{Font, ShaperFont};

use super::fonts::BUILT_IN;
use super::ink::INK;
use super::path::{Rect, point, rect};
use super::scene::{Anchor, Colour, Label, Point};

/// The distance between baselines, as a share of the text size.
pub const LEADING: f32 = 1.05;
/// No name shrinks below this; one that still does not fit is cut short.
const SMALLEST: f32 = 5.0;

/// The advances of Latin, Greek and Cyrillic letters in ems, for the regular and the bold face.
/// Italics are narrower than either.
static ADVANCES: LazyLock<[Vec<f32>; 2]> = LazyLock::new(|| {
    [BUILT_IN[0], BUILT_IN[2]].map(|face| {
        let font = Font::new(face, 0).expect("Libertinus Serif is compiled in");
        let shaper = ShaperFont::new(&font);
        let em = f32::from(font.units_per_em());
        let advance = |code| shaper.nominal_glyph(code).map_or(0.6, |glyph| shaper.glyph_h_advance(glyph) as f32 / em);
        (0..0x530).map(advance).collect()
    })
});

pub fn width(text: &str, size: f32, bold: bool) -> f32 {
    let advances = &ADVANCES[usize::from(bold)];
    let guess = |letter: char| if letter >= '\u{2e80}' { 1.0 } else { 0.55 };
    size * text.chars().map(|letter| advances.get(letter as usize).copied().unwrap_or(guess(letter))).sum::<f32>()
}

/// Plain text centred on `at`.
pub fn label(text: impl Into<String>, at: Point, size: f32) -> Label {
    Label {
        text: text.into(),
        at,
        size,
        colour: INK,
        anchor: Anchor::Middle,
        bold: false,
        italic: false,
        rotation: 0.0,
        halo: None,
        max_width: None,
    }
}

impl Label {
    pub(super) fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub(super) fn anchored(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    pub(super) fn emboldened(self) -> Self {
        Self { bold: true, ..self }
    }

    pub(super) fn slanted(self) -> Self {
        Self { italic: true, ..self }
    }

    pub(super) fn haloed(self, colour: Colour) -> Self {
        Self { halo: Some(colour), ..self }
    }

    pub(super) fn width(&self) -> f32 {
        width(&self.text, self.size, self.bold)
    }

    /// The space that the letters take when the label is not rotated.
    pub(super) fn bounds(&self) -> Rect {
        let width = self.width().min(self.max_width.unwrap_or(f32::MAX));
        let left = match self.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => width / 2.0,
            Anchor::End => width,
        };
        rect(self.at.x - left, self.at.y - 0.72 * self.size, width, 0.92 * self.size)
    }

    /// Breaks the text between words, into lines of `room` where it can. The first keeps this label's place.
    pub(super) fn wrapped(self, room: f32) -> Vec<Self> {
        let line = |(text, below): (String, u16)| {
            let line = Self { text, at: self.at + point(0.0, f32::from(below) * self.size * LEADING), ..self.clone() };
            Self { max_width: Some(line.width()), ..line }
        };
        wrap(&self.text, |line| width(line, self.size, self.bold) <= room)
            .into_iter()
            .zip(0..u16::MAX)
            .map(line)
            .collect()
    }

    /// Breaks the text into at most `lines` lines of `room` each, shrinking it if it must.
    /// The first line keeps this label's place.
    pub(super) fn fitted(self, room: f32, lines: usize) -> Vec<Self> {
        let mut size = self.size;
        let texts = loop {
            let texts = wrap(&self.text, |line| width(line, size, self.bold) <= room);
            let fits = texts.len() <= lines && texts.iter().all(|line| width(line, size, self.bold) <= room);
            if fits || size <= SMALLEST {
                break texts;
            }
            size = (size - 0.25).max(SMALLEST);
        };
        let last = lines.min(texts.len()).saturating_sub(1);
        let line = |i: usize| {
            let text = if i == last { texts[i..].join(" ") } else { texts[i].clone() };
            let text = cut(text, |line| width(line, size, self.bold) <= room);
            let at = self.at + point(0.0, i as f32 * size * LEADING);
            Self { text, at, size, max_width: Some(room), ..self.clone() }
        };
        (0..lines.min(texts.len())).map(line).collect()
    }
}

fn wrap(text: &str, fits: impl Fn(&str) -> bool) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if fits(&format!("{line} {word}")) => *line = format!("{line} {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

fn cut(text: String, fits: impl Fn(&str) -> bool) -> String {
    if fits(&text) {
        return text;
    }
    let beginnings = text.char_indices().map(|(end, _)| format!("{}…", text[..end].trim_end()));
    beginnings.take_while(|short| fits(short)).last().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fit(text: &str) -> Vec<Label> {
        label(text, Point::default(), 9.0).fitted(56.0, 2)
    }

    #[test]
    fn widths_come_from_the_face() {
        assert!(width("mmm", 10.0, false) > 2.0 * width("iii", 10.0, false));
        assert!(width("Castle", 10.0, true) > width("Castle", 10.0, false));
    }

    #[test]
    fn a_name_wraps_before_it_shrinks() {
        let lines = fit("Exotic Craftsman");
        assert_eq!(lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>(), ["Exotic", "Craftsman"]);
        assert_eq!(lines[0].size, 9.0);
    }

    #[test]
    fn a_long_word_shrinks_and_an_endless_one_is_cut() {
        let [line] = &fit("Schwarzwaldklinik")[..] else { panic!("one word is one line") };
        assert!(line.size < 9.0 && line.width() <= 56.0 && line.text == "Schwarzwaldklinik");
        let lines = fit(&"word ".repeat(80));
        assert!(lines.len() == 2 && lines[1].text.ends_with('…') && lines[1].width() <= 56.0);
    }
}
