//! What play has done to a building that is already there.

use crate::campaign::{BuildingEntry, BuildingState};
use crate::kingdom::settlements::SPELL_MONTHS;
use crate::kingdom::{Condition, PlacedBuilding, Rubble, Settlement, Work};
use crate::replay::Month;
use crate::rules::Id;

/// Gives the building's condition.
pub(super) fn restore(
    month: &mut Month,
    settlement: Id<Settlement>,
    id: Id<PlacedBuilding>,
    entry: &BuildingEntry,
) -> Condition {
    let BuildingState { opening, closed, closes_in, gone, rubble, ref cleared, slot, renew_in } = entry.state;
    let (turn, town) = (month.kingdom.turn, &mut month.kingdom.land_mut()[settlement]);
    let is_replaced =
        |old: &PlacedBuilding| old.condition == Condition::Gone && entry.replaces.is_some_and(|it| *it == old.kind);
    let replaces = entry.replaces.and_then(|_| town.buildings.iter().rposition(is_replaced)).map(Id::new);
    let built = &mut town[id];
    (built.replaces, built.slot, built.closes) = (replaces, slot, closes_in.map(|months| turn + months));
    built.origin.since -= renew_in.map_or(0, |months| SPELL_MONTHS - months);
    if gone || rubble {
        built.condition = Condition::Gone;
    } else if closed {
        built.condition = Condition::Abandoned;
    } else if opening {
        (built.condition, built.work) =
            (Condition::Rising, Some(Work { price: 0, months: 1, months_paid: 1, unseen: 0 }));
    }
    let lots =
        cleared.iter().filter_map(|place| place.lots()).fold(built.lots(), |lots, cleared| lots.without(cleared));
    town.rubble.extend(rubble.then_some(Rubble { of: id, lots }));
    town[id].condition
}
