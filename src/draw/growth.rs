//! A picture through time, as pieces that come and go. Each is drawn once, so its size goes by the number of changes.

use std::collections::BTreeMap;
use std::ops::Range;

use super::scene::{Mark, Scene};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Growth {
    /// The months in which the picture changed.
    pub steps: Vec<Step>,
    /// Painted in order.
    pub pieces: Vec<Piece>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Step {
    pub name: String,
    /// The path of the document that tells of it; empty if none does.
    pub document: String,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Piece {
    /// Those that show it.
    pub steps: Range<usize>,
    pub marks: Vec<Mark>,
}

/// A piece has a place `P` in the order of painting, and is drawn again whenever its look `L` changes.
pub(super) struct Recorder<P, L> {
    steps: Vec<Step>,
    showing: BTreeMap<P, (L, Piece)>,
    gone: Vec<(P, Piece)>,
}

impl<P: Ord + Copy, L: PartialEq> Recorder<P, L> {
    pub fn new() -> Self {
        Self { steps: Vec::new(), showing: BTreeMap::new(), gone: Vec::new() }
    }

    /// Adds a step that shows just these pieces, unless the last one did.
    pub fn record(&mut self, step: &Step, pieces: impl IntoIterator<Item = (P, L)>, draw: impl Fn(P, &L) -> Scene) {
        let (now, gone, mut before) = (self.steps.len(), self.gone.len(), std::mem::take(&mut self.showing));
        let mut is_changed = false;
        for (place, look) in pieces {
            let piece = match before.remove(&place) {
                Some((old, piece)) if old == look => piece,
                old => {
                    self.gone.extend(old.map(|(_, piece)| (place, piece)));
                    is_changed = true;
                    Piece { steps: now..now, marks: draw(place, &look).marks }
                }
            };
            self.showing.insert(place, (look, piece));
        }
        self.gone.extend(before.into_iter().map(|(place, (_, piece))| (place, piece)));
        if is_changed || self.gone.len() > gone {
            self.steps.push(step.clone());
            self.showing.values_mut().for_each(|(_, piece)| piece.steps.end = now + 1);
        }
    }

    /// None if the picture never changed.
    pub fn finish(mut self) -> Option<Growth> {
        self.gone.extend(self.showing.into_iter().map(|(place, (_, piece))| (place, piece)));
        self.gone.sort_by_key(|(place, _)| *place);
        let pieces = self.gone.into_iter().map(|(_, piece)| piece).filter(|piece| !piece.marks.is_empty());
        (self.steps.len() > 1).then(|| Growth { steps: self.steps, pieces: pieces.collect() })
    }
}
