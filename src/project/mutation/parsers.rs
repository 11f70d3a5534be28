//! The small parsers, and the bytes of a file before they are TOML.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::mutator::TEXTS;
use super::{seeds, texts};
use crate::campaign::{Calendar, Color, GridPlace};
use crate::dice::Amount;
use crate::kingdom::Land;
use crate::source::{Node, Read, Reader, Sources, Span, Text, Value};

#[rustfmt::skip]
const SPLINTERS: [&str; 36] = [
    "0", "1", "6", "99", "4294967296", "99999999999999999999", "d", "D", "!", "%", "+", "-", "–", "/", ":", " ", ",", ".", "#", "é",
    "rgb(", "hsl(", ")", "Rova ", "\"", "\"\"\"", "'", "“", "\\", "[", "{", "=", "\r", "\n", "\0", "\u{feff}",
];

fn damaged(text: &str, rng: &mut ChaCha8Rng) -> String {
    let mut text = text.to_owned();
    for _ in 0..rng.random_range(1..4) {
        let at = text.floor_char_boundary(rng.random_range(0..=text.len()));
        let end = text.floor_char_boundary(at + rng.random_range(0..3));
        text.replace_range(at..end, if rng.random_bool(0.2) { "" } else { SPLINTERS.choose(rng).unwrap() });
    }
    text
}

#[test]
fn damaged_dice_lots_labels_dates_and_colours_are_refused_or_survive_being_written() {
    let (calendar, span) = (Calendar::default(), Span::default());
    for seed in seeds(20) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        for text in TEXTS.repeat(30).into_iter().map(|text| damaged(text, rng)) {
            let (node, reader) = (Node { span, value: Value::Text(text.as_str().into()) }, &mut Reader::default());
            let read_date = |text: &str| calendar.parse(&Text { value: text.into(), span });
            if let Some(amount) = Amount::read(&node, reader) {
                assert_eq!(amount.to_string().parse(), Ok(amount), "{text:?}");
            }
            if let Some(lots) = GridPlace::read(&node, reader).and_then(GridPlace::lots) {
                let written = Node { span, value: Value::Text(lots.to_string().into()) };
                assert_eq!(GridPlace::read(&written, reader).and_then(GridPlace::lots), Some(lots), "{text:?}");
            }
            if let Some((column, row)) = Land::position_of(&text) {
                assert!((0..1000).contains(&column) && (0..1000).contains(&row), "{text:?}");
            }
            if let Ok(date) = read_date(&text) {
                assert_eq!(read_date(&calendar.name(date)), Ok(date), "{text:?}");
            }
            let before = reader.diagnostics.len();
            assert_eq!(Color::read(&node, reader).is_none(), reader.diagnostics.len() > before, "{text:?}");
        }
    }
}

#[test]
fn a_damaged_file_is_toml_or_has_its_fault_within_it() {
    let files = texts("campaigns/**/*.toml");
    for seed in seeds(20) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        for text in files.iter().map(|text| damaged(text, rng)) {
            let mut sources = Sources::default();
            let file = sources.add("campaign.toml", None, text.as_str());
            if let Err(fault) = Node::parse(&sources, file) {
                assert!(text.get(fault.span.range()).is_some(), "seed {seed}: {fault:?}");
            }
        }
    }
}
