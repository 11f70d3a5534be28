//! Which way each part of a text runs, by Unicode's bidirectional algorithm (UAX #9).

use std::ops::Range;

use unicode_bidi::{BidiInfo, Level};

use crate::render::text::{is_right_to_left, may_be_mixed};

/// The level of each byte of a text; none if all of it runs from left to right.
pub struct Levels(Vec<Level>);

impl Levels {
    pub fn of(text: &str) -> Levels {
        if !may_be_mixed(text) {
            return Levels(Vec::new());
        }
        let base = if is_right_to_left(text) { Level::rtl() } else { Level::ltr() };
        Levels(BidiInfo::new(text, Some(base)).levels)
    }

    /// The level at the start of `range`, and where in the range it ends.
    pub fn run(&self, range: Range<usize>) -> (Level, usize) {
        match self.0.get(range.clone()) {
            Some(levels @ [first, ..]) => {
                (*first, range.start + levels.iter().take_while(|level| *level == first).count())
            }
            _ => (Level::ltr(), range.end),
        }
    }
}

/// The things of one line, which are in the order of reading, from left to right and each with its former index.
pub fn from_left<T>(things: &[T], level: impl Fn(&T) -> Level) -> impl Iterator<Item = (usize, &T)> {
    let is_mixed = things.iter().any(|thing| level(thing) != Level::ltr());
    let order = is_mixed.then(|| BidiInfo::reorder_visual(&things.iter().map(level).collect::<Vec<_>>()));
    (0..things.len()).map(move |place| order.as_ref().map_or(place, |order| order[place])).map(|at| (at, &things[at]))
}

/// The stretches of a line of text from left to right, each with whether it is read from the right.
pub fn stretches(text: &str) -> Vec<(&str, bool)> {
    let (levels, mut runs, mut start) = (Levels::of(text), Vec::new(), 0);
    while start < text.len() {
        let (level, end) = levels.run(start..text.len());
        runs.push((&text[start..end], level));
        start = end;
    }
    from_left(&runs, |run| run.1).map(|(_, &(text, level))| (text, level.is_rtl())).collect()
}
