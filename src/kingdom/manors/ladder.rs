//! The ladder from a first village to a fully supported castle.

use super::Manor;
use crate::kingdom::{Kingdom, Settlement, Totals};
use crate::rules::{Feature, Id, ManorSeat, Stat};
use crate::source::list;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rung {
    /// So many villages are founded.
    Villages(usize),
    /// So many villages thrive.
    Thriving(usize),
    Seat(Id<ManorSeat>),
}

/// By how much a village's Economy, Loyalty and Stability fall short of thriving.
pub fn short_of_thriving(kingdom: &Kingdom, village: Id<Settlement>) -> [i64; 3] {
    shortfall(kingdom, &kingdom.totals_of(village))
}

fn shortfall(kingdom: &Kingdom, totals: &Totals) -> [i64; 3] {
    let wanted = kingdom.rules.manors.as_ref().map_or(0, |rules| rules.thriving);
    Stat::CHECKS.map(|stat| (wanted - totals[stat]).max(0))
}

pub fn thrives(kingdom: &Kingdom, village: Id<Settlement>) -> bool {
    thrives_on(kingdom, &kingdom.totals_of(village))
}

pub(super) fn thrives_on(kingdom: &Kingdom, totals: &Totals) -> bool {
    shortfall(kingdom, totals) == [0; 3]
}

pub(super) fn thriving(kingdom: &Kingdom, manor: Id<Manor>) -> usize {
    kingdom.land().villages(manor).filter(|&(village, _)| thrives(kingdom, village)).count()
}

pub(super) fn has_seat(kingdom: &Kingdom, manor: Id<Manor>, least: Id<ManorSeat>) -> bool {
    kingdom.land()[manor].seat.is_some_and(|seat| seat.value.index() >= least.index())
}

pub fn is_supported(kingdom: &Kingdom, manor: Id<Manor>) -> bool {
    is_supported_by(kingdom, manor, || thriving(kingdom, manor))
}

/// The same, for a caller that has added up the villages already.
pub(super) fn is_supported_by(kingdom: &Kingdom, manor: Id<Manor>, thriving: impl FnOnce() -> usize) -> bool {
    kingdom.rules.manors.as_ref().is_some_and(|rules| {
        let last = rules.seats.iter().next_back();
        last.is_some_and(|(seat, _)| has_seat(kingdom, manor, seat)) && thriving() >= rules.charters.len()
    })
}

/// Every rung, and whether the manor has it behind it.
pub fn rungs(kingdom: &Kingdom, manor: Id<Manor>) -> Vec<(Rung, bool)> {
    let charters = kingdom.rules.manors.iter().flat_map(|rules| &rules.charters);
    let (founded, thriving) = (kingdom.land()[manor].villages.len(), thriving(kingdom, manor));
    let mut rungs = Vec::new();
    for (count, charter) in (1..).zip(charters) {
        if let Some(seat) = charter.seat.filter(|&seat| rungs.iter().all(|&(rung, _)| rung != Rung::Seat(seat))) {
            // A seat that stands has no more need of the villages that earned it.
            let stands = has_seat(kingdom, manor, seat);
            if let Some((_, done)) = rungs.last_mut().filter(|_| charter.thriving == 0) {
                *done |= stands;
            }
            rungs.push((Rung::Seat(seat), stands));
        }
        rungs.extend([(Rung::Villages(count), founded >= count), (Rung::Thriving(count), thriving >= count)]);
    }
    rungs
}

/// What the manor must do next; nothing once it is fully supported.
pub fn next_step(kingdom: &Kingdom, id: Id<Manor>) -> Option<String> {
    let (rules, manor) = (kingdom.rules.manors.as_ref()?, &kingdom.land()[id]);
    Some(match rungs(kingdom, id).into_iter().find(|&(_, done)| !done)?.0 {
        Rung::Villages(count) => format!("found village {count}"),
        Rung::Thriving(_) => {
            let lacking = kingdom.land().villages(id).map(|(village, _)| village).filter(|&it| !thrives(kingdom, it));
            let nearest = lacking.min_by_key(|&village| short_of_thriving(kingdom, village).iter().sum::<i64>())?;
            format!("bring a village to {:+}: {}", rules.thriving, describe_shortfall(kingdom, nearest)?)
        }
        Rung::Seat(seat) if manor.rising.is_some() => format!("finish the {}", rules.seats.name(seat)),
        Rung::Seat(seat) => {
            format!("build the {} for {} BP", rules.seats.name(seat), seat_price(kingdom, id, seat, false).0)
        }
    })
}

/// "Oakley lacks 3 Economy and 1 Loyalty".
pub(super) fn describe_shortfall(kingdom: &Kingdom, village: Id<Settlement>) -> Option<String> {
    let lacks = Stat::CHECKS.into_iter().zip(short_of_thriving(kingdom, village)).filter(|&(_, short)| short > 0);
    let lacks = list(lacks.map(|(stat, short)| format!("{short} {}", stat.title())), "and");
    (!lacks.is_empty()).then(|| format!("{} lacks {lacks}", kingdom.land()[village].name))
}

/// The feature of a manor's hex that a seat can be raised on, and the percentage that it then costs.
pub fn ruin_at(kingdom: &Kingdom, manor: Id<Manor>) -> Option<(Id<Feature>, i64)> {
    let has = &kingdom.land()[kingdom.land()[manor].place.hex()?].has;
    has.iter().find_map(|has| Some((has.value, kingdom.rules.features[has.value].building_percent?)))
}

/// The BP and months of a seat, with those of any seat that it passes over.
pub fn seat_price(kingdom: &Kingdom, manor: Id<Manor>, seat: Id<ManorSeat>, ruin: bool) -> (i64, i64) {
    let seats = kingdom.rules.manors.iter().flat_map(|rules| rules.seats.iter()).take(seat.index() + 1);
    let lacking = seats.filter(|&(id, _)| id == seat || !has_seat(kingdom, manor, id));
    let (cost, months) = lacking.fold((0, 1), |(cost, _), (_, seat)| (cost + seat.cost, seat.months));
    match ruin_at(kingdom, manor).filter(|_| ruin) {
        Some((_, 0)) => (0, 1),
        Some((_, percent)) => (cost * percent / 100, months),
        None => (cost, months),
    }
}
