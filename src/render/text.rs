//! What every writer must know about the characters of a text.

use std::borrow::Cow;

use unicode_bidi::{BidiClass, bidi_class};

/// Puts a space for each character that has no place in a document, and that XML has no way to write.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unprintable =
        |c: char| (c.is_control() && !matches!(c, '\n' | '\t')) || matches!(c, '\u{fffe}' | '\u{ffff}');
    if text.contains(is_unprintable) { text.replace(is_unprintable, " ").into() } else { text.into() }
}

/// Whether a text opens in Hebrew, Arabic or their like and is mostly so, unlike an English sentence with such a name.
pub fn is_right_to_left(text: &str) -> bool {
    let count = |classes: &[BidiClass]| text.chars().filter(|&c| classes.contains(&bidi_class(c))).count();
    let first_letter =
        || text.chars().map(bidi_class).find(|class| matches!(class, BidiClass::L | BidiClass::R | BidiClass::AL));
    may_be_mixed(text)
        && first_letter() != Some(BidiClass::L)
        && count(&[BidiClass::R, BidiClass::AL]) > 2 * count(&[BidiClass::L])
}

/// A quick test: false if all of the text surely runs from left to right.
pub fn may_be_mixed(text: &str) -> bool {
    use BidiClass::*;
    !text.is_ascii() && text.chars().any(|c| c >= '\u{590}' && matches!(bidi_class(c), R | AL | AN | RLE | RLO | RLI))
}
