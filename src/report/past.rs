//! The kingdom as earlier months left it, for their maps and for the website's sliders.

use std::sync::OnceLock;

use super::Edition;
use super::lens::Named;
use crate::draw::growth::Step;
use crate::kingdom::Kingdom;
use crate::kingdom::secrets::known;
use crate::replay;

/// The sliders of a longer campaign move by several months.
const MOST_STEPS: usize = 240;

#[derive(Default)]
pub(super) struct Past {
    /// At the opening and after each month: the true kingdom, and the players' once it has been asked for.
    kingdoms: OnceLock<Vec<(Kingdom, OnceLock<Kingdom>)>>,
    steps: OnceLock<Vec<(Step, i64)>>,
}

impl Edition<'_> {
    /// Spares it a replay: these are what [`replay::replay_watched`] showed while the history was made.
    pub fn remembering(self, kingdoms: Vec<Kingdom>) -> Self {
        self.past.kingdoms.get_or_init(|| kingdoms.into_iter().map(|real| (real, OnceLock::new())).collect());
        self
    }

    /// The kingdom as the reader knew it after the turn with this number. It is enough for a picture, but no total.
    pub(super) fn kingdom_after(&self, turn: i64) -> Option<&Kingdom> {
        let kingdoms = self.past.kingdoms.get_or_init(|| {
            let mut kingdoms = Vec::new();
            let keep = |real: &Kingdom| kingdoms.push((real.clone(), OnceLock::new()));
            replay::replay_watched(self.content, self.history.months.len(), keep);
            kingdoms
        });
        let (real, seen) = kingdoms.get(self.history.months_through(turn))?;
        Some(if self.gm { real } else { seen.get_or_init(|| known::without_totals(real, &self.kingdom().rules)) })
    }

    /// The stops of a slider, from the opening on, each with the number of its turn.
    pub(super) fn steps(&self) -> &[(Step, i64)] {
        let steps = || {
            let (opening, every) = (self.history.opening.number, self.history.months.len().div_ceil(MOST_STEPS).max(1));
            let later = self.history.months.iter().rev().step_by(every).rev().map(|record| record.number);
            let step = |turn| {
                let Named { name, route, .. } = self.month(turn);
                (Step { name: if name.is_empty() { "At the start".into() } else { name }, document: route }, turn)
            };
            [opening].into_iter().chain(later).map(step).collect()
        };
        if self.formats.sliders { self.past.steps.get_or_init(steps) } else { &[] }
    }
}
