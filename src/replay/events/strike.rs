//! One month of one event, and the buildings that it strikes.

use crate::campaign::EventEntry;
use crate::dice::Rolls;
use crate::kingdom::{Cause, Person, PlacedBuilding, RunningEvent, Settlement, Spot, lookup};
use crate::replay::settlements::demolition;
use crate::replay::{Halt, Month};
use crate::rules::{Id, Target};

/// A building that an event strikes, with its settlement.
type Victim = (Id<Settlement>, Id<PlacedBuilding>);

/// One month of one event.
pub struct Strike<'e> {
    pub entry: &'e EventEntry,
    pub event: RunningEvent,
    pub rolls: Rolls<'e>,
    /// The position, among the lots, buildings or hexes that the entry names, of the next to be struck.
    pub next_victim: usize,
    pub leader: Option<Id<Person>>,
    pub calm: bool,
    pub percent: Option<i64>,
}

impl<'e> Strike<'e> {
    pub fn new(
        entry: &'e EventEntry,
        event: RunningEvent,
        rolls: Rolls<'e>,
        leader: Option<Id<Person>>,
        calm: bool,
    ) -> Self {
        Self { entry, event, rolls, next_victim: 0, leader, calm, percent: None }
    }

    pub fn cause(&self) -> Cause {
        Cause::Event(self.event.kind)
    }
}

pub(super) fn district_of(month: &mut Month, entry: &EventEntry, settlement: Id<Settlement>) -> Result<usize, Halt> {
    entry
        .district
        .as_ref()
        .map_or(Ok(0), |name| month.found(lookup::district(month.kingdom, settlement, name)).ok_or(Halt))
}

/// How many lots or hexes the entry names, each to have its own check.
pub(super) fn victims(month: &mut Month, target: Target, strike: &Strike<'_>) -> Result<usize, Halt> {
    let entry = strike.entry;
    match target {
        Target::Lots if entry.at.len() + entry.building.len() > 0 => Ok(entry.at.len() + entry.building.len()),
        Target::Lots => Err(month.need_choice(strike.cause(), &strike.rolls, "at", "the lots that it strikes")),
        _ if entry.hex.len().max(entry.improvement.len()) > 0 => Ok(entry.hex.len().max(entry.improvement.len())),
        _ => Err(month.need_choice(strike.cause(), &strike.rolls, "hex", "the improved hexes that it strikes")),
    }
}

/// The building that the entry names next: those on the lots of `at` come first, then the kinds in `building`.
fn victim(month: &mut Month, strike: &Strike<'_>) -> Option<Victim> {
    let (entry, settlement) = (strike.entry, strike.event.settlement?);
    let building = match entry.at.get(strike.next_victim) {
        Some(place) => {
            let district = district_of(month, entry, settlement).ok()?;
            demolition::building_at(month, settlement, district, place.value)
        }
        None => {
            let kind = *entry.building.get(strike.next_victim - entry.at.len())?;
            let alike = month.kingdom.land()[settlement].standing().filter(|(_, built)| built.kind == kind);
            alike.max_by_key(|(_, built)| (built.works(), built.spot == Spot::Unplaced)).map(|(id, _)| id)
        }
    };
    Some((settlement, building?))
}

/// What the building to be struck next adds to the check that would save it.
pub(super) fn frailty(month: &mut Month, strike: &Strike<'_>) -> i64 {
    let is_wooden = victim(month, strike).is_some_and(|(town, built)| month.kingdom.land()[town][built].wooden);
    month.rules.construction.wood.as_ref().filter(|_| is_wooden).map_or(0, |wood| wood.checks)
}

pub(super) fn has_victim(month: &mut Month, strike: &Strike<'_>) -> bool {
    victim(month, strike).is_some()
}

pub(super) fn next_building(month: &mut Month, strike: &mut Strike<'_>) -> Result<Option<Victim>, Halt> {
    let is_named = strike.next_victim < strike.entry.at.len() + strike.entry.building.len();
    let any_left = strike.event.settlement.is_some_and(|id| month.kingdom.land()[id].working().next().is_some());
    if !is_named && any_left {
        let what = "the lot of each building that it strikes, or the kinds in `building`";
        return Err(month.need_choice(strike.cause(), &strike.rolls, "at", what));
    }
    let victim = victim(month, strike);
    strike.next_victim += 1;
    Ok(victim)
}
