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
        let mut looks: BTreeMap<P, Option<L>> = self.showing.keys().map(|&place| (place, None)).collect();
        looks.extend(pieces.into_iter().map(|(place, look)| (place, Some(look))));
        self.change(step, looks, draw);
    }

    /// Adds a step in which these places have these looks, or no piece, unless they did in the last one.
    pub fn change(
        &mut self,
        step: &Step,
        looks: impl IntoIterator<Item = (P, Option<L>)>,
        draw: impl Fn(P, &L) -> Scene,
    ) {
        let (now, mut is_changed) = (self.steps.len(), false);
        for (place, look) in looks {
            if self.showing.get(&place).map(|(old, _)| old) == look.as_ref() {
                continue;
            }
            is_changed = true;
            self.take_down(place);
            if let Some(look) = look {
                let piece = Piece { steps: now..now, marks: draw(place, &look).marks };
                self.showing.insert(place, (look, piece));
            }
        }
        self.steps.extend(is_changed.then(|| step.clone()));
    }

    fn take_down(&mut self, place: P) {
        if let Some((_, mut piece)) = self.showing.remove(&place) {
            piece.steps.end = self.steps.len();
            piece.marks.shrink_to_fit();
            self.gone.push((place, piece));
        }
    }

    /// None if the picture never changed.
    pub fn finish(mut self) -> Option<Growth> {
        while let Some(&place) = self.showing.keys().next() {
            self.take_down(place);
        }
        self.gone.sort_by_key(|(place, _)| *place);
        let pieces = self.gone.into_iter().map(|(_, piece)| piece).filter(|piece| !piece.marks.is_empty());
        (self.steps.len() > 1).then(|| Growth { steps: self.steps, pieces: pieces.collect() })
    }
}
