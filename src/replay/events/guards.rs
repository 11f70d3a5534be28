//! The settlements that an event touches, and what their buildings add to its checks.

use crate::kingdom::{Kingdom, RunningEvent, Settlement};
use crate::rules::war::Tag;
use crate::rules::{Stat, Target};
use crate::source::Text;

/// Whether it strikes one place, and not the whole kingdom.
pub(super) fn is_local(kingdom: &Kingdom, event: &RunningEvent) -> bool {
    event.settlement.is_some() || event.hex.is_some() || kingdom.rules.events[event.kind].target == Target::Hex
}

pub(super) fn towns_struck<'a>(
    kingdom: &'a Kingdom,
    event: &'a RunningEvent,
) -> impl Iterator<Item = &'a Settlement> + Clone {
    let whole_hex = event.hex.filter(|_| kingdom.rules.events[event.kind].target == Target::Hex);
    let towns = kingdom.land().towns().filter(move |&(id, town)| {
        !is_local(kingdom, event) || event.settlement == Some(id) || whole_hex.is_some() && town.hex == whole_hex
    });
    towns.map(|(_, town)| town)
}

/// What each building's `against` adds to a check of `stat`.
pub(super) fn bonus(kingdom: &Kingdom, stat: Stat, event: &RunningEvent, foes: &[Text]) -> i64 {
    let is_foe = |kind: &str| foes.iter().any(|foe| Tag::word(foe) == Tag::word(kind));
    let buildings = towns_struck(kingdom, event).flat_map(Settlement::working);
    let guards = buildings.flat_map(|(_, built)| &kingdom.rules.buildings[built.kind].against);
    guards
        .filter(|guard| guard.events.contains(&event.kind))
        .filter(|guard| guard.foes.is_empty() || guard.foes.iter().any(|kind| is_foe(kind)))
        .map(|guard| guard.figures.get(stat))
        .sum()
}
