//! Endowed buildings, and what they add to the totals.

use std::sync::Arc;

use crate::kingdom::{Category, Cause, Kingdom, Origin, PlacedBuilding, Settlement, TermSink};
use crate::rules::Id;

#[derive(Clone, Debug)]
pub struct Endowed {
    pub settlement: Id<Settlement>,
    pub building: Id<PlacedBuilding>,
    pub name: Option<Arc<str>>,
    pub captured: bool,
    /// Whether the kingdom pays its Consumption.
    pub upkeep: bool,
    /// Whether this month's is withheld.
    pub neglected: bool,
    pub origin: Origin,
}

/// The endowments whose buildings stand in the kingdom.
pub fn standing(kingdom: &Kingdom) -> impl Iterator<Item = (&Endowed, &PlacedBuilding)> {
    kingdom.affairs.endowments.iter().filter_map(|endowed| {
        let town = &kingdom.land()[endowed.settlement];
        let (_, built) = town.standing().find(|&(id, _)| town.ours && id == endowed.building)?;
        Some((endowed, built))
    })
}

pub fn terms(kingdom: &Kingdom, terms: &mut TermSink<'_>) {
    let Some(rules) = &kingdom.rules.special_edicts.endowment else { return };
    for (endowed, _) in standing(kingdom).filter(|(endowed, built)| built.works() && !endowed.neglected) {
        let source = Cause::Building(endowed.settlement, endowed.building);
        let mut from = terms.from(Category::Edicts, source, Some(endowed.origin.span()));
        from.term.hidden = endowed.origin.is_hidden();
        // As with a famous building, Consumption that puts the Treasury in debt counts as unpaid.
        let is_paid = !endowed.upkeep || kingdom.treasury >= 0;
        from.add_all(if endowed.captured { &rules.captured } else { &rules.gives }, is_paid.into());
        from.add_all(&rules.upkeep, endowed.upkeep.into());
    }
}
