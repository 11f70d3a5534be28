//! What a village may have, and what it pays for it.

use super::lodging::Lodging;
use super::{Manor, household};
use crate::kingdom::settlements::{lots_taken, sites};
use crate::kingdom::{Cause, Kingdom, PlacedBuilding, Settlement};
use crate::rules::{Building, Id, Manors};
use crate::source::{Code, Diagnostic, Span, list};

/// The building that `kind` names in this settlement.
pub fn kind_in(kingdom: &Kingdom, settlement: Id<Settlement>, kind: Id<Building>) -> Id<Building> {
    kingdom.land()[settlement].manor.and(kingdom.rules.buildings[kind].village.means).unwrap_or(kind)
}

/// What halves a village's building from outside it: the manor's seat, or a building of the kingdom.
pub fn patron(kingdom: &Kingdom, settlement: Id<Settlement>, kind: Id<Building>) -> Option<Cause> {
    let (land, manor) = (kingdom.land(), kingdom.land()[settlement].manor?);
    if household::seat_building(kingdom, manor)
        .is_some_and(|seat| kingdom.rules.buildings[seat].discounts.contains(&kind))
    {
        return Some(Cause::ManorSeat(manor, land[manor].seat?.value));
    }
    let wanted = &kingdom.rules.buildings[kind].village.halved_by;
    land.all_towns().filter(|(_, town)| town.ours && !wanted.is_empty() && land.is_vassal(manor)).find_map(
        |(id, town)| {
            let (building, _) = town.working().find(|(_, built)| wanted.contains(&built.kind))?;
            Some(Cause::Building(id, building))
        },
    )
}

pub fn has_water(kingdom: &Kingdom, village: Id<Settlement>) -> bool {
    let (town, wells) = (&kingdom.land()[village], kingdom.rules.manors.as_ref().map(|rules| &rules.villages.wells));
    !town.districts[0].water.is_empty() || wells.is_some_and(|wells| town.count(wells, &kingdom.rules) > 0)
}

/// Why this settlement can never have a building of this kind.
pub fn ban(kingdom: &Kingdom, settlement: Id<Settlement>, kind: Id<Building>) -> Option<&'static str> {
    let (rules, building) = (kingdom.rules.manors.as_ref()?, &kingdom.rules.buildings[kind]);
    let own = &building.village;
    match kingdom.land()[settlement].manor {
        _ if own.seat => Some("stands only as a manor's seat"),
        None => own.only.then_some("belongs only in a village"),
        Some(_) if own.banned || own.means.is_some() => Some("cannot stand in a village"),
        Some(_) => (building.lots > rules.villages.most_lots).then_some("is too large for a village"),
    }
}

/// What the rules of villages have against `built`, which comes after `earlier`, among `all` that stand.
pub fn check_building(
    kingdom: &Kingdom,
    settlement: Id<Settlement>,
    built: &PlacedBuilding,
    earlier: &[&PlacedBuilding],
    all: &[&PlacedBuilding],
) -> Option<Diagnostic> {
    let (rules, town) = (kingdom.rules.manors.as_ref()?, &kingdom.land()[settlement]);
    let (building, name) = (&kingdom.rules.buildings[built.kind], kingdom.rules.buildings.name(built.kind));
    let error = |code, rest: &str| Diagnostic::error(code, built.origin.span(), format!("the {name} {rest}"));
    if let Some(ban) = ban(kingdom, settlement, built.kind) {
        let is_seat = rules.seat_for(built.kind).is_some();
        let hint = is_seat.then(|| format!("a [[manor]] has it as `seat = \"{}\"`", name.to_lowercase()));
        return Some(hint.into_iter().fold(error(Code::BuildingLimit, ban), Diagnostic::hint));
    }
    let (manor, own) = (town.manor?, &building.village);
    let is_large = |kind: &Building| kind.lots > 1 && kind.lots <= rules.villages.most_lots && !kind.village.uncounted;
    let large = earlier.iter().filter(|other| is_large(&kingdom.rules.buildings[other.kind])).count() as i64;
    if let Some(most) = rules.villages.most_large.filter(|&most| is_large(building) && large >= most) {
        return Some(error(
            Code::BuildingLimit,
            &format!("is one too many: a village has {most} large buildings at most"),
        ));
    }
    let suits = town.terrain.is_none_or(|terrain| own.terrain.is_empty() || own.terrain.contains(&terrain))
        || sites::features_at(kingdom, settlement).any(|has| kingdom.rules.feature_serves_as(has, &own.has));
    if !suits {
        let features = own.has.iter().map(|&has| format!("a hex with a {}", kingdom.rules.features.name(has)));
        let wanted = list([kingdom.rules.terrain.either(&own.terrain)].into_iter().chain(features), "or");
        return Some(error(Code::WrongTerrain, &format!("needs {wanted}")));
    }
    let twins: Vec<_> = earlier.iter().filter(|other| other.kind == built.kind).collect();
    let most = most_alike(kingdom, manor, settlement, built.kind, all, rules);
    if let Some(most) = most.filter(|&most| twins.len() as i64 >= most && building.per_settlement.is_none()) {
        let problem = error(Code::BuildingLimit, &format!("is limited to {most} in {}", town.name))
            .hint("a manor with its own books repeats only houses, and buildings whose price another one halves");
        return Some(
            twins.first().into_iter().fold(problem, |p, first| p.see(first.origin.span(), "the first is here")),
        );
    }
    let lodging = Lodging { rules: &kingdom.rules, houses: &rules.villages.houses, all };
    let with_it: Vec<&PlacedBuilding> = earlier.iter().copied().chain([built]).collect();
    (built.can_serve() && !town.doubtful && !lodging.suffices(&with_it) && lodging.suffices(earlier)).then(|| {
        let (code, rest) = match own.workers {
            0 => (Code::NeedsNeighbour, "needs a house beside it that no workers have taken".to_owned()),
            workers => (Code::NeedsBuilding, format!("needs {workers} of the houses of {} to itself", town.name)),
        };
        error(code, &rest).hint("a house that lodges workers is no other building's required neighbour; build another")
    })
}

fn most_alike(
    kingdom: &Kingdom,
    manor: Id<Manor>,
    settlement: Id<Settlement>,
    kind: Id<Building>,
    all: &[&PlacedBuilding],
    rules: &Manors,
) -> Option<i64> {
    if !kingdom.land()[manor].advanced || rules.villages.houses.contains(&kind) || kingdom.rules.buildings[kind].border
    {
        return None;
    }
    let working = all.iter().filter(|other| other.works()).map(|other| &kingdom.rules.buildings[other.kind]);
    let is_discounted =
        working.clone().any(|other| other.discounts.contains(&kind)) || patron(kingdom, settlement, kind).is_some();
    let lodged = working.flat_map(|other| &other.village.lodges).filter(|&&lodged| lodged == kind).count() as i64;
    Some(rules.advanced.most_alike_discounted.filter(|_| is_discounted).or(rules.advanced.most_alike)? + lodged)
}

/// The lots that a village's houses fill, and those that all its buildings do.
fn housing(kingdom: &Kingdom, village: Id<Settlement>) -> (i64, i64) {
    let houses = kingdom.rules.manors.as_ref().map_or(&[][..], |rules| &rules.villages.houses);
    let all = kingdom.land()[village].standing().map(|(_, built)| built);
    let all = all.filter(|built| ban(kingdom, village, built.kind).is_none());
    let homes = all.clone().filter(|built| kingdom.rules.serves_as(built.kind, houses));
    (lots_taken(homes, &kingdom.rules), lots_taken(all, &kingdom.rules))
}

/// The newest building of this turn that leaves a village with too few houses, and the error for it.
pub fn check_housing(kingdom: &Kingdom, village: Id<Settlement>) -> Option<(&PlacedBuilding, Diagnostic)> {
    let (rules, town) = (&kingdom.rules.manors.as_ref()?.villages, &kingdom.land()[village]);
    let crowds = |built: &&PlacedBuilding| {
        let fills = kingdom.rules.buildings[built.kind].lots > 0 && ban(kingdom, village, built.kind).is_none();
        fills && built.origin.since == kingdom.turn && !kingdom.rules.serves_as(built.kind, &rules.houses)
    };
    let newest = town.standing().map(|(_, built)| built).filter(crowds).last()?;
    Some((newest, check_houses(kingdom, village, newest.origin.span())?))
}

/// The error for a village with too few houses.
pub fn check_houses(kingdom: &Kingdom, village: Id<Settlement>, span: Span) -> Option<Diagnostic> {
    let town = &kingdom.land()[village];
    let rules = &kingdom.rules.manors.as_ref().filter(|_| town.manor.is_some() && !town.doubtful)?.villages;
    let ((houses, lots), percent) = (housing(kingdom, village), rules.houses_percent);
    let more = (0..=1000).find(|more| (houses + more) * 100 >= (lots + more) * percent).unwrap_or(1000);
    let message = format!("houses must fill {percent}% of the lots in use, and {} has {houses} of {lots}", town.name);
    let hint = format!("add {more} × {}", kingdom.rules.buildings.either(&rules.houses));
    (more > 0).then(|| Diagnostic::error(Code::NeedsBuilding, span, message).hint(hint))
}
