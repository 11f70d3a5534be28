//! What the kingdom's growth earns it.

use super::{Happening, Month};
use crate::kingdom::Kingdom;
use crate::kingdom::secrets::known;
use crate::rules::Milestone;

/// The players hear of a milestone when the kingdom that they know reaches it.
pub(super) fn award(month: &mut Month) {
    let rules = month.rules.clone();
    let mut untold = std::mem::take(&mut month.kingdom.secrets.untold_milestones);
    for (id, milestone) in rules.milestones.iter() {
        if !month.kingdom.milestones.contains(&id) && is_reached(month.kingdom, milestone) {
            month.kingdom.milestones.push(id);
            untold.push(id);
        }
    }
    let known = if untold.is_empty() { None } else { known::in_play(month.kingdom) };
    for id in untold {
        if known.as_ref().is_none_or(|known| is_reached(known, &rules.milestones[id])) {
            month.record(Happening::Milestone(id));
        } else {
            month.kingdom.secrets.untold_milestones.push(id);
        }
    }
}

pub(super) fn is_reached(kingdom: &Kingdom, milestone: &Milestone) -> bool {
    let mut towns = kingdom.land().towns();
    kingdom.size() >= milestone.size
        && towns.clone().count() as i64 >= milestone.settlements
        && (milestone.lots == 0 || towns.any(|(_, town)| town.lots_filled(&kingdom.rules) >= milestone.lots))
}

pub(super) fn note_size(month: &mut Month) {
    month.kingdom.repute.greatest_size = month.kingdom.repute.greatest_size.max(month.kingdom.size());
}
