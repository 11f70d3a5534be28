//! How two versions of a campaign differ: which figures, from which month, and why.

mod figures;
mod reasons;

use std::collections::HashMap;

use serde::Serialize;

pub use figures::{Figure, Version};
pub use reasons::Reason;

#[derive(Serialize)]
pub struct Diff {
    /// Those in which a figure first differs, or differs by another amount than the month before.
    pub months: Vec<Month>,
    /// Every figure that differs after the last month that both versions have.
    pub end: Option<Month>,
    /// The turns that only the new version has.
    pub added: Vec<i64>,
    pub removed: Vec<i64>,
}

#[derive(Serialize)]
pub struct Month {
    pub turn: i64,
    /// Its name, or "Opening".
    pub month: String,
    #[serde(skip)]
    pub is_opening: bool,
    pub figures: Vec<Change>,
}

#[derive(Serialize)]
pub struct Change {
    #[serde(flatten)]
    pub figure: Figure,
    /// None if that version has no such settlement, manor, army or figure.
    pub old: Option<i64>,
    pub new: Option<i64>,
    /// The ledger lines or terms that differ, but for those that an earlier month has told of.
    pub reasons: Vec<Reason>,
}

impl Change {
    pub fn gap(&self) -> Option<i64> {
        Some(self.new? - self.old?)
    }
}

/// Months are paired by their turn's number. Only the first `explained` of those that differ are given reasons.
pub fn diff(old: &Version, new: &Version, explained: usize) -> Diff {
    let (mut months, mut end, mut gaps) = (Vec::new(), None, HashMap::new());
    for turn in old.turns().filter(|turn| new.turns().contains(turn)) {
        let month = |figures| Month {
            turn,
            month: new.history.name_of(turn),
            is_opening: turn == *new.turns().start(),
            figures,
        };
        let mut before = std::mem::take(&mut gaps);
        let mut moved = Vec::new();
        let mut standing = Vec::new();
        for (figure, old, new) in figures::paired(old, new, turn) {
            let change = || Change { figure: figure.clone(), old, new, reasons: Vec::new() };
            let gap = change().gap();
            if before.remove(&figure).unwrap_or(Some(0)) != gap {
                moved.push(change());
            }
            if gap != Some(0) {
                standing.push(change());
                gaps.insert(figure, gap);
            }
        }
        months.extend((!moved.is_empty()).then(|| month(moved)));
        end = Some(month(standing));
    }
    let explained = explained.min(months.len());
    reasons::explain(old, new, &mut months[..explained]);
    let only = |one: &Version, other: &Version| one.turns().skip(1).filter(|it| !other.turns().contains(it)).collect();
    Diff { months, end, added: only(new, old), removed: only(old, new) }
}
