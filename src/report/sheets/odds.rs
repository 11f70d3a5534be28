//! A kingdom check, and the die that passes it.

use serde::Serialize;

use crate::kingdom::Kingdom;
use crate::rules::Stat;

#[derive(Serialize)]
pub struct Check {
    /// The stat's.
    pub name: String,
    pub modifier: i64,
    pub dc: i64,
    /// "1d20".
    pub dice: String,
    /// What the total must reach: "DC 21", or "10+ full, 7–9 partial".
    pub target: String,
    /// "passes on 9 or more (60%)".
    pub odds: String,
}

impl Check {
    /// Against the Control DC.
    pub fn of(kingdom: &Kingdom, stat: Stat, bonus: i64) -> Self {
        Self::against(kingdom, stat, kingdom.total(stat) + bonus, kingdom.total(Stat::ControlDc))
    }

    pub fn against(kingdom: &Kingdom, stat: Stat, modifier: i64, dc: i64) -> Self {
        Self {
            name: stat.title(),
            modifier,
            dc,
            dice: kingdom.rules.check_dice().to_string(),
            target: kingdom.rules.moves.as_ref().map_or(format!("DC {dc}"), |moves| {
                let [full, partial] = crate::report::reference::moves::bands(moves, dc);
                format!("{full} full, {partial} partial")
            }),
            odds: odds(kingdom, modifier, dc),
        }
    }
}

fn odds(kingdom: &Kingdom, modifier: i64, dc: i64) -> String {
    if kingdom.anarchy {
        return "counts as 0 in anarchy".into();
    }
    if let Some(moves) = &kingdom.rules.moves {
        let [full, partial, miss] = moves.odds(modifier, dc).map(|chance| (chance * 100.0).round());
        return format!("full {full}%, partial {partial}%, miss {miss}%");
    }
    // A natural 1 always fails, and a natural 20 always passes.
    match (dc - modifier).clamp(2, 20) {
        20 => "passes only on a 20 (5%)".into(),
        die => format!("passes on {die} or more ({}%)", (21 - die) * 5),
    }
}
