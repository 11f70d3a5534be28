//! Claiming a hex, and annexing the town in it.

use super::{hexes, losses, territory};
use crate::campaign::{Claim, SettlementEntry, slips};
use crate::dice::{Path, Rolls};
use crate::kingdom::land::frontier;
use crate::kingdom::secrets::known;
use crate::kingdom::{CLAIMS, Cause};
use crate::replay::settlements::existing;
use crate::replay::{Check, Halt, Month, appearances};
use crate::rules::Stat;

pub fn claim_all(month: &mut Month) {
    for (index, entry) in month.turn.claim.iter().enumerate() {
        let mut rolls = Rolls::new(&entry.rolls, Path::new("claim").index(index), entry.land.terms.notes.span);
        _ = month.action(&entry.land.terms.notes, |month| claim(month, entry, &mut rolls));
    }
}

fn claim(month: &mut Month, entry: &Claim, rolls: &mut Rolls<'_>) -> Result<(), Halt> {
    let Some(land) = hexes::named(month, &entry.land, true) else {
        month.violations.unjudged.extend(slips::LACK_OF_LAND);
        return Ok(());
    };
    let (span, cause) = (month.span(), territory::cause_of(land));
    let problems = frontier::check_claim(month.kingdom, land, span).into_iter();
    month.report(problems.map(|problem| frontier::with_alternatives(month.kingdom, problem)).collect::<Vec<_>>());
    month.kingdom.allowance.spend(CLAIMS, span);
    let cost = month.price(&entry.land.terms, Some(month.rules.hexes.claim));
    let mut has_town = entry.town.is_some() || entry.land.has.iter().any(|&has| month.rules.features[has].town);
    has_town |= land
        .hex()
        .is_some_and(|hex| territory::is_town(month, hex) || !territory::free_towns_in(month, hex).is_empty());
    let (first, seeming) =
        (month.log.len(), entry.land.terms.cost.unwrap_or(known::rules_in_play(month.kingdom).hexes.claim));
    territory::take(month, land, Some(cost));
    month.change_treasury(-cost, cause);
    appearances::retell_price(month, first, cost - seeming);
    if land.hex().is_none() {
        entry.land.has.iter().for_each(|&feature| month.kingdom.land_mut().count_features(feature, 1, span));
    }
    // The check is made against the new size, before the town adds its own bonuses.
    let unrest = has_town.then(|| annexation_unrest(month, rolls, cause));
    if let Some(town) = &entry.town {
        let hex = town.hex.clone().or(entry.land.hex.clone());
        existing::install_settlement(
            month,
            &SettlementEntry { hex, terrain: town.terrain.or(entry.land.terrain), ..town.clone() },
            true,
        );
    }
    land.hex()
        .map(|hex| territory::free_towns_in(month, hex))
        .into_iter()
        .flatten()
        .for_each(|town| territory::annex(month, town));
    month.change_unrest(unrest.unwrap_or(Ok(0))?, cause);
    losses::rejoin(month, rolls)
}

fn annexation_unrest(month: &mut Month, rolls: &mut Rolls<'_>, cause: Cause) -> Result<i64, Halt> {
    let failed = month.check(rolls, Check::new(cause, Stat::Stability))?.failed();
    if failed { month.roll(rolls, month.rules.hexes.annex_unrest, cause) } else { Ok(0) }
}
