//! Each kind of building in each settlement, and where it fits.

use rayon::prelude::*;

use super::trial::{Trial, Verdict, table};
use super::{Offer, Spots, Subject, Way};
use crate::campaign::{LoadedCampaign, Turn};
use crate::kingdom::manors::{self, villages};
use crate::kingdom::settlements::{layout, placement, prices};
use crate::kingdom::{Kingdom, Manor, Origin, PlacedBuilding, Plan, Saving, Settlement, Spot};
use crate::replay::History;
use crate::rules::{Building, Id, Step};
use crate::source::{Code, Diagnostic};

type Verdicts = Vec<(Id<Building>, Verdict)>;

pub fn weigh_all(trial: &Trial, wanted: Spots) -> Vec<(Subject, Verdict)> {
    let Some(kingdom) = trial.kingdom_at(Step::Build) else { return Vec::new() };
    let weigh = |(kind, settlement, way)| {
        (Subject::Building { kind, settlement, way }, weigh(trial, kind, settlement, way, wanted))
    };
    subjects(kingdom).into_par_iter().map(weigh).collect()
}

/// The kingdom as a further `build` of this turn would find it.
pub fn building_site(
    content: &LoadedCampaign,
    before: &History,
    turn: &Turn,
    manor: Option<Id<Manor>>,
) -> Option<Kingdom> {
    Trial::new(content, before, turn, manor).kingdom_at(Step::Build).cloned()
}

/// That kingdom, and one verdict on each kind of building. Unless `choose` names a settlement, it is for the one that
/// suits the building best: a trial in each would take too long between two keys.
pub fn weigh_buildings(
    content: &LoadedCampaign,
    before: &History,
    turn: &Turn,
    manor: Option<Id<Manor>>,
    choose: impl FnOnce(&Kingdom) -> (Option<Id<Settlement>>, Way),
) -> Option<(Kingdom, Verdicts)> {
    let trial = Trial::new(content, before, turn, manor);
    let kingdom = trial.kingdom_at(Step::Build)?;
    let (named, way) = choose(kingdom);
    let weigh = |kind: Id<Building>| {
        let drawbacks = |&town: &Id<Settlement>| {
            let plan = unplaced(kingdom, kind, town, way);
            (trial.unwaived(placement::check_building(kingdom, &plan)).is_err(), prices::quote(kingdom, &plan).price)
        };
        let town = named.or_else(|| manors::kept_settlements(kingdom).map(|(id, _)| id).min_by_key(drawbacks))?;
        Some((kind, weigh(&trial, kind, town, way, Spots::First)))
    };
    let kinds: Vec<_> = kingdom.rules.buildings.iter().map(|(kind, _)| kind).collect();
    Some((kingdom.clone(), kinds.into_par_iter().filter_map(weigh).collect()))
}

/// A plan for each spot that the grid's rules allow, whatever else the month forbids.
pub fn fitting_plans(kingdom: &Kingdom, kind: Id<Building>, settlement: Id<Settlement>, way: Way) -> Vec<Plan> {
    let mut plans = placed(kingdom, &unplaced(kingdom, kind, settlement, way), way);
    plans.retain(|plan| !placement::check_site(kingdom, plan).iter().any(Diagnostic::is_error));
    plans
}

pub(super) fn subjects(kingdom: &Kingdom) -> Vec<(Id<Building>, Id<Settlement>, Way)> {
    let mut subjects = Vec::new();
    for (kind, building) in kingdom.rules.buildings.iter() {
        for (settlement, town) in manors::kept_settlements(kingdom) {
            // A manor has one seat, which is offered with its first village.
            if seat_of(kingdom, kind, settlement).is_some_and(|manor| manor.villages[0].settlement != settlement) {
                continue;
            }
            let olds = building.upgrades.iter().filter(|&&old| town.standing().any(|(_, built)| built.kind == old));
            let has_ruin = (building.lots > 0 || building.village.seat)
                && prices::ruin_for(kingdom, &unplaced(kingdom, kind, settlement, Way::New)).is_some();
            let ways = [Way::New].into_iter().chain(olds.map(|&old| Way::Replacing(old)));
            subjects.extend(ways.chain(has_ruin.then_some(Way::OnRuin)).map(|way| (kind, settlement, way)));
        }
    }
    subjects
}

/// On the cheapest spot that it fits; unplaced if it fits none, or if the settlement is kept without a grid.
pub(super) fn weigh(trial: &Trial, kind: Id<Building>, settlement: Id<Settlement>, way: Way, wanted: Spots) -> Verdict {
    let kingdom = trial.kingdom_at(Step::Build).ok_or_else(Vec::new)?;
    let (anywhere, town) = (unplaced(kingdom, kind, settlement, way), &kingdom.land()[settlement]);
    if seat_of(kingdom, kind, settlement).is_some() {
        let offer = trial.with(Subject::Building { kind, settlement, way }, entry(kingdom, &anywhere, way))?;
        return Ok(Offer { terms: vec!["the manor's seat, which adds to every village".into()], ..offer });
    }
    if villages::ban(kingdom, settlement, kind).is_some() {
        return Err(placement::check_site(kingdom, &anywhere)
            .into_iter()
            .filter(|one| one.code == Code::BuildingLimit)
            .collect());
    }
    let holds_on_any_lot = |one: &Diagnostic| [Code::MonthlyLimit, Code::NeedsBuilding].contains(&one.code);
    trial.unwaived(placement::check_building(kingdom, &anywhere).into_iter().filter(holds_on_any_lot))?;

    let has_grid = town.standing().next().is_none() || town.standing().any(|(_, built)| built.spot != Spot::Unplaced);
    let mut plans = if has_grid { placed(kingdom, &anywhere, way) } else { Vec::new() };
    let has_lots = !plans.is_empty();
    if !town.rubble.is_empty() || town.districts.len() > 1 {
        plans.sort_by_cached_key(|plan| prices::quote(kingdom, plan).price);
    }

    // A wall may fit one border and still lack a gate there, which only a trial shows.
    let tries = if kingdom.rules.buildings[kind].border { usize::MAX } else { 1 };
    let legal = plans.into_iter().filter(|plan| trial.unwaived(placement::check_building(kingdom, plan)).is_ok());
    let legal: Vec<Plan> = legal.take(if wanted == Spots::All { usize::MAX } else { tries }).collect();
    let try_out = |plan: &Plan| try_out(trial, kingdom, plan, way);
    let on_grid = legal.iter().take(tries).enumerate().find_map(|(at, plan)| Some((at, try_out(plan).ok()?)));
    let Some((first, mut offer)) = on_grid else {
        let mut offer = try_out(&anywhere)?;
        offer.notes.extend(has_lots.then(|| "no free lot suits it, so it is left off the grid".to_owned()));
        return Ok(offer);
    };
    offer.fits = legal[first..].iter().map(|plan| (plan.built.district.unwrap_or(0), plan.built.spot)).collect();
    Ok(offer)
}

pub(super) fn try_out(trial: &Trial, kingdom: &Kingdom, plan: &Plan, way: Way) -> Verdict {
    let subject = Subject::Building { kind: plan.built.kind, settlement: plan.settlement, way };
    let mut offer = trial.with(subject, entry(kingdom, plan, way))?;
    offer.notes.extend(prices::quote(kingdom, plan).savings.iter().filter_map(|&it| explain(kingdom, plan, it)));
    Ok(offer)
}

/// The manor of this village, if a building of this kind is its seat.
fn seat_of(kingdom: &Kingdom, kind: Id<Building>, village: Id<Settlement>) -> Option<&Manor> {
    kingdom.rules.manors.as_ref()?.seat_for(kind)?;
    Some(&kingdom.land()[kingdom.land()[village].manor?])
}

pub(super) fn unplaced(kingdom: &Kingdom, kind: Id<Building>, settlement: Id<Settlement>, way: Way) -> Plan {
    let origin = Origin { since: kingdom.turn, ..Origin::default() };
    let old = kingdom.land()[settlement].standing().find(|(_, built)| way == Way::Replacing(built.kind));
    let plan = Plan::new(settlement, PlacedBuilding::new(kind, None, Spot::Unplaced, origin));
    Plan { ruin: way == Way::OnRuin, replaces: old.map(|(id, _)| id), ..plan }
}

/// The plan on each spot that is not plainly taken.
pub(super) fn placed(kingdom: &Kingdom, plan: &Plan, way: Way) -> Vec<Plan> {
    let (town, kind) = (&kingdom.land()[plan.settlement], plan.built.kind);
    let (spots, mut plans) = (layout::spots_for(kingdom, kind), Vec::new());
    for district in 0..town.districts.len() {
        let occupied = town.occupied(district);
        for &spot in spots.iter().filter(|&&spot| spot != Spot::Unplaced) {
            let built = PlacedBuilding { district: Some(district), spot, ..plan.built.clone() };
            let olds = || town.standing().filter(|(_, old)| way == Way::Replacing(old.kind));
            let is_under = |old: &PlacedBuilding| old.district == built.district && old.lots().overlaps(built.lots());
            let old =
                olds().find(|(_, old)| is_under(old)).or_else(|| olds().find(|(_, old)| old.spot == Spot::Unplaced));
            let is_open = match way {
                Way::Replacing(_) => old.is_some(),
                _ => kingdom.rules.buildings[kind].can_share() || !occupied.overlaps(built.lots()),
            };
            plans.extend(is_open.then(|| Plan { built, replaces: old.map(|(id, _)| id), ..plan.clone() }));
        }
    }
    plans
}

fn entry(kingdom: &Kingdom, plan: &Plan, way: Way) -> toml::Value {
    let buildings = &kingdom.rules.buildings;
    table([
        ("type", Some(buildings.name(plan.built.kind).into())),
        ("in", Some((*kingdom.land()[plan.settlement].name).into())),
        ("district", plan.built.district.filter(|&district| district > 0).map(|at| (at as i64 + 1).into())),
        ("at", plan.built.spot.label().map(Into::into)),
        ("replaces", if let Way::Replacing(old) = way { Some(buildings.name(old).into()) } else { None }),
        ("ruin", plan.ruin.then_some(true.into())),
    ])
}

fn explain(kingdom: &Kingdom, plan: &Plan, saving: Saving) -> Option<String> {
    match saving {
        Saving::Discount(giver) | Saving::Reduction(giver) => {
            let giver = kingdom.rules.buildings.name(kingdom.land()[plan.settlement][giver].kind);
            Some(format!("the {giver} lowers its price"))
        }
        Saving::Patron(patron) => Some(format!("the {} lowers its price", kingdom.name_of(patron))),
        Saving::Rebuilding | Saving::Rubble => Some("rubble lowers its price".into()),
        _ => None,
    }
}
