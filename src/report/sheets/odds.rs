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
    /// The percentage that is no miss.
    pub chance: i64,
}

impl Check {
    /// Against the Control DC.
    pub fn of(kingdom: &Kingdom, stat: Stat, bonus: i64) -> Self {
        Self::against(kingdom, stat, kingdom.total(stat) + bonus, kingdom.total(Stat::ControlDc))
    }

    pub fn against(kingdom: &Kingdom, stat: Stat, modifier: i64, dc: i64) -> Self {
        let (odds, chance) = odds(kingdom, modifier, dc);
        Self {
            name: stat.title(),
            modifier,
            dc,
            dice: kingdom.rules.check_dice().to_string(),
            target: kingdom.rules.moves.as_ref().map_or(format!("DC {dc}"), |moves| {
                let [full, partial] = crate::report::reference::moves::bands(moves, dc);
                format!("{full} full, {partial} partial")
            }),
            odds,
            chance,
        }
    }
}

fn odds(kingdom: &Kingdom, modifier: i64, dc: i64) -> (String, i64) {
    if kingdom.anarchy {
        return ("counts as 0 in anarchy".into(), 0);
    }
    if let Some(moves) = &kingdom.rules.moves {
        let [full, partial, miss] = moves.odds(modifier, dc).map(|chance| (chance * 100.0).round());
        return (format!("full {full}%, partial {partial}%, miss {miss}%"), 100 - miss as i64);
    }
    // A natural 1 always fails, and a natural 20 always passes.
    let die = (dc - modifier).clamp(2, 20);
    let (when, chance) = (if die == 20 { "only on a 20".into() } else { format!("on {die} or more") }, (21 - die) * 5);
    (format!("passes {when} ({chance}%)"), chance)
}
