//! What a village adds to the month: feasts, and its need of houses and water.

use super::books;
use crate::campaign::{BuildingEntry, PriceOverride};
use crate::kingdom::manors::{self, villages};
use crate::kingdom::settlements::prices;
use crate::kingdom::{Cause, Manor, Plan, Settlement};
use crate::replay::{ManorDeed, Month};
use crate::rules::Id;

/// Counts a village's new building against its manor's month. True means that it was a feast, and has been held.
pub fn begin_in_village(month: &mut Month, plan: &Plan, entry: &BuildingEntry) -> bool {
    let (village, kind) = (plan.settlement, plan.built.kind);
    let Some(manor) = month.kingdom.land()[village].manor else { return false };
    let (quote, is_feast) = (prices::quote(month.kingdom, plan), month.rules.buildings[kind].village.feast);
    if is_feast || entry.months.unwrap_or(quote.months) == 0 {
        month.kingdom.land_mut()[manor].begun.push((Some(kind), plan.built.origin.span()));
    }
    if is_feast {
        // Nothing stands that could keep its story.
        month.action(&entry.terms.notes, |month| feast(month, manor, plan, &entry.terms, quote.price));
    }
    is_feast
}

fn feast(month: &mut Month, manor: Id<Manor>, plan: &Plan, terms: &PriceOverride, listed: i64) {
    let (village, kind) = (plan.settlement, plan.built.kind);
    let (cost, cause) = (month.price(terms, Some(listed)), Cause::Feast(village, kind));
    books::record(month, manor, ManorDeed::Feast { village, kind, cost });
    month.change_treasury(-cost, cause);
    month.change_unrest(month.rules.buildings[kind].unrest, cause);
}

/// A house and the building that needs it may come in either order, so this waits until the month's building is done.
pub fn check_all_housing(month: &mut Month) {
    kept_villages(month).into_iter().for_each(|village| check_housing(month, village));
}

pub(super) fn check_housing(month: &mut Month, village: Id<Settlement>) {
    let found =
        villages::check_housing(month.kingdom, village).map(|(built, problem)| (built.origin.notes.clone(), problem));
    found.into_iter().for_each(|(notes, problem)| month.action(&notes, |month| month.report([problem])));
}

fn kept_villages(month: &Month) -> Vec<Id<Settlement>> {
    manors::kept_settlements(month.kingdom).filter(|(_, town)| town.manor.is_some()).map(|(id, _)| id).collect()
}

pub fn thirst(month: &mut Month) {
    let unrest = month.rules.manors.as_ref().map_or(0, |rules| rules.villages.thirst_unrest);
    for id in kept_villages(month) {
        let village = &month.kingdom.land()[id];
        if !villages::has_water(month.kingdom, id) && !village.doubtful {
            month.at(village.origin.span(), |month| month.change_unrest(unrest, Cause::Thirst(id)));
        }
    }
}
