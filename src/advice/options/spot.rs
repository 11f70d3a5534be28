//! The options of one place, for the planner.

use rayon::prelude::*;

use super::trial::{Trial, Verdict};
use super::{Kind, Offer, Options, Spots, Subject, Way, armies, buildings, edicts, land, special};
use crate::campaign::{LoadedCampaign, Lots, Turn};
use crate::kingdom::settlements::{layout, placement};
use crate::kingdom::{Kingdom, Manor, PlacedBuilding, Plan, Settlement, Spot};
use crate::replay::History;
use crate::rules::{Building, Id, Step};
use crate::source::Diagnostic;

#[derive(Clone, Copy)]
pub enum Place {
    /// A settlement, one of its districts, and a lot there.
    Lot(Id<Settlement>, usize, Lots),
    Settlement(Id<Settlement>),
    Land,
    Edicts,
    /// Armies and special edicts.
    Other,
}

/// The kingdom or manor after the month's decisions, and before its income.
pub fn as_decided(content: &LoadedCampaign, before: &History, turn: &Turn, manor: Option<Id<Manor>>) -> Kingdom {
    Trial::new(content, before, turn, manor).into_month().1
}

impl Options {
    /// A building that can cover a lot or a border in several ways is offered once for each.
    pub fn at(content: &LoadedCampaign, before: &History, turn: &Turn, manor: Option<Id<Manor>>, place: Place) -> Self {
        let trial = Trial::new(content, before, turn, manor);
        let in_town = |town| {
            let all = trial.kingdom_at(Step::Build).map(buildings::subjects).unwrap_or_default();
            all.into_par_iter().filter(move |&(_, settlement, _)| settlement == town)
        };
        let subject = |(kind, settlement, way)| Subject::Building { kind, settlement, way };
        let verdicts = match place {
            Place::Lot(town, district, lot) => in_town(town)
                .flat_map_iter(|it| {
                    on_lot(&trial, it, district, lot).into_iter().map(move |verdict| (subject(it), verdict))
                })
                .collect(),
            Place::Settlement(town) => {
                let weigh = |it| in_settlement(&trial, it).into_iter().map(move |verdict| (subject(it), verdict));
                let districts = land::weigh_all(&trial).into_iter().filter(|(it, _)| *it == Subject::District(town));
                in_town(town).flat_map_iter(weigh).collect::<Vec<_>>().into_iter().chain(districts).collect()
            }
            Place::Land => land::weigh_all(&trial),
            Place::Edicts => edicts::weigh_all(&trial),
            Place::Other => [armies::weigh_all(&trial), special::weigh_all(&trial)].concat(),
        };
        let mut options = Self::sorted(trial, verdicts);
        options.sort_by_gain(None);
        options.offers.sort_by_key(|offer| Kind::ALL.iter().position(|&kind| kind == offer.subject.kind()));
        options
    }
}

/// An offer for each way in which the building may cover the lot; or else the fewest reasons why it may not.
fn on_lot(
    trial: &Trial,
    (kind, town, way): (Id<Building>, Id<Settlement>, Way),
    district: usize,
    lot: Lots,
) -> Vec<Verdict> {
    let Some(kingdom) = trial.kingdom_at(Step::Build) else { return Vec::new() };
    let anywhere = buildings::unplaced(kingdom, kind, town, way);
    let is_here = |built: &PlacedBuilding| built.district.unwrap_or(0) == district && built.lots().overlaps(lot);
    let mut plans = buildings::placed(kingdom, &anywhere, way);
    plans.retain(|plan| is_here(&plan.built));
    if let Way::Replacing(_) = way {
        let old = |plan: &Plan| plan.replaces.map(|old| &kingdom.land()[town][old]);
        plans.retain(|plan| old(plan).is_some_and(|old| is_here(old) || old.spot == Spot::Unplaced));
    } else if plans.is_empty() {
        // Something is in the way, and the rules will say what.
        let on = |&spot: &Spot| Plan {
            built: PlacedBuilding { district: Some(district), spot, ..anywhere.built.clone() },
            ..anywhere.clone()
        };
        plans.extend(layout::spots_for(kingdom, kind).iter().map(on).filter(|plan| is_here(&plan.built)));
    }
    let (offers, refusals): (Vec<_>, Vec<_>) =
        plans.iter().map(|plan| weigh(trial, kingdom, plan, way)).partition(Result::is_ok);
    let reasons = |verdict: &Verdict| verdict.as_ref().map_or_else(Vec::<Diagnostic>::len, |_| 0);
    if offers.is_empty() { refusals.into_iter().min_by_key(reasons).into_iter().collect() } else { offers }
}

/// A wall is offered once for each border, and anything else where it fits best.
fn in_settlement(trial: &Trial, (kind, town, way): (Id<Building>, Id<Settlement>, Way)) -> Vec<Verdict> {
    let on_borders =
        trial.kingdom_at(Step::Build).filter(|kingdom| kingdom.rules.buildings[kind].border).map(|kingdom| {
            let plans = buildings::fitting_plans(kingdom, kind, town, way);
            plans.iter().map(|plan| weigh(trial, kingdom, plan, way)).filter(Result::is_ok).collect::<Vec<_>>()
        });
    on_borders
        .filter(|offers| !offers.is_empty())
        .unwrap_or_else(|| vec![buildings::weigh(trial, kind, town, way, Spots::First)])
}

fn weigh(trial: &Trial, kingdom: &Kingdom, plan: &Plan, way: Way) -> Verdict {
    trial.unwaived(placement::check_building(kingdom, plan))?;
    let fits = vec![(plan.built.district.unwrap_or(0), plan.built.spot)];
    Ok(Offer { fits, ..buildings::try_out(trial, kingdom, plan, way)? })
}
