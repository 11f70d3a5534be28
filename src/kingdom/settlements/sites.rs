//! Where a settlement or a district can be founded, and at what price.

use super::limits;
use crate::kingdom::land::frontier;
use crate::kingdom::{Kingdom, SETTLEMENTS, Settlement, Where, allowance, council};
use crate::rules::{Act, ExoticKind, Feature, Id, Terrain};
use crate::source::{Code, Diagnostic, Span};

/// Everything but its price that forbids a new settlement at `place`, or a further district of `existing`.
pub fn check_settle(
    kingdom: &Kingdom,
    place: Where,
    existing: Option<Id<Settlement>>,
    kind: Option<Id<ExoticKind>>,
    span: Span,
) -> Vec<Diagnostic> {
    let vacancy =
        council::forbidden(kingdom, |vacancy| vacancy.forbids.contains(&Act::Settle), "prepare a district", span);
    let counts = existing.is_none() || kingdom.rules.settlements.districts_count;
    let limit = allowance::check_limit(kingdom, SETTLEMENTS, span).filter(|_| counts);
    let mut found: Vec<Diagnostic> =
        [allowance::check_order(kingdom, span), vacancy, limit].into_iter().flatten().collect();
    if existing.is_none() || place.hex().is_some() {
        found.extend(frontier::check_claimed(kingdom, place, span));
    }
    match (existing, &kingdom.rules.settlements.further_district) {
        (Some(town), Some(growth)) => found.extend(limits::check_growth(kingdom, &kingdom.land()[town], growth, span)),
        (Some(_), None) => {}
        (None, _) => found.extend(check_land(kingdom, place, kind, span)),
    }
    found
}

/// What is wrong with the land itself as the site of a new settlement. An exotic `kind` has terrain of its own.
pub fn check_land(kingdom: &Kingdom, place: Where, kind: Option<Id<ExoticKind>>, span: Span) -> Vec<Diagnostic> {
    let (rules, land) = (&*kingdom.rules, kingdom.land());
    let has_no_site = |terrain: &Terrain| terrain.site_cost.is_none() && !terrain.unpriced;
    let barren = land.terrain_of(place).filter(|&terrain| kind.is_none() && has_no_site(&rules.terrain[terrain]));
    let barren = barren.map(|t| {
        Diagnostic::error(Code::WrongTerrain, span, format!("nobody can settle in {}", rules.terrain.name(t)))
    });
    let Some(hex) = place.hex() else { return barren.into_iter().collect() };
    let occupied = |by: &str, there: Span| {
        Diagnostic::error(Code::HexOccupied, span, format!("{} already holds {by}", land[hex].label))
            .see(there, "it is here")
    };
    let rival = land.towns_in(hex).find(|_| !rules.settlements.share_hexes);
    let rival = rival.map(|(_, town)| {
        occupied(&town.name, town.origin.span())
            .hint(format!("to add a district to it, write `settle = \"{}\"`", town.name))
    });
    let farm = land[hex].has.iter().find(|has| rules.features[has.value].excludes_settlement).map(|has| {
        let name = rules.features.name(has.value);
        let hint = format!("a {name} and a settlement cannot share a hex; `improve` with `demolish = true` clears it");
        occupied(&format!("a {name}"), has.span).hint(hint)
    });
    [barren, rival, farm].into_iter().flatten().collect()
}

/// The BP and the months to prepare a district, where the terrain is known and has a price.
pub fn price(kingdom: &Kingdom, place: Where, is_further: bool) -> Option<(i64, i64)> {
    if let Some(growth) = kingdom.rules.settlements.further_district.as_ref().filter(|_| is_further) {
        return Some((growth.cost, 0));
    }
    let terrain = &kingdom.rules.terrain[kingdom.land().terrain_of(place)?];
    Some((terrain.site_cost.or((!terrain.unpriced).then_some(0))?, terrain.site_months))
}

/// The features of a settlement's hex; for one without a hex, any that are kept as counts.
pub fn features_at(kingdom: &Kingdom, settlement: Id<Settlement>) -> impl Iterator<Item = Id<Feature>> + '_ {
    let (land, hex) = (kingdom.land(), kingdom.land()[settlement].hex);
    let counted = land.counted_features.iter().filter(move |(_, count)| hex.is_none() && count.value > 0);
    hex.into_iter().flat_map(|hex| &land[hex].has).map(|has| has.value).chain(counted.map(|&(id, _)| id))
}
