//! What the kingdom's growth earns it.

use super::{Happening, Month};

pub(super) fn award(month: &mut Month) {
    let rules = month.rules.clone();
    for (id, milestone) in rules.milestones.iter() {
        let mut towns = month.kingdom.land().towns();
        let is_new = !month.kingdom.milestones.contains(&id)
            && month.kingdom.size() >= milestone.size
            && towns.clone().count() as i64 >= milestone.settlements
            && (milestone.lots == 0 || towns.any(|(_, town)| town.lots_filled(&rules) >= milestone.lots));
        drop(towns);
        if is_new {
            month.kingdom.milestones.push(id);
            month.record(Happening::Milestone(id));
        }
    }
}

pub(super) fn note_size(month: &mut Month) {
    month.kingdom.repute.greatest_size = month.kingdom.repute.greatest_size.max(month.kingdom.size());
}
