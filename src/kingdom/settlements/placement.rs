//! Whether a building may stand where it is put.

use super::grid::GridCheck;
use super::neighbours::Neighbours;
use super::{limits, prices};
use crate::campaign::{GridPlace, Lots};
use crate::kingdom::land::frontier;
use crate::kingdom::manors::{legal, villages};
use crate::kingdom::{BUILDINGS, Kingdom, PlacedBuilding, Plan, Settlement, Spot, allowance, events};
use crate::rules::{Building, Id};
use crate::source::{Code, Diagnostic, Span};

/// The lots or border that a building of `kind` takes when it is put at `place`.
pub fn spot_for(kingdom: &Kingdom, kind: Id<Building>, place: GridPlace, span: Span) -> Result<Spot, Diagnostic> {
    let (building, name) = (&kingdom.rules.buildings[kind], kingdom.rules.buildings.name(kind));
    let bad = |message: String, hint: &str| Err(Diagnostic::error(Code::BadValue, span, message).hint(hint));
    let (column, row, size) = match place {
        GridPlace::Border(side) if building.border => return Ok(Spot::Border(side)),
        _ if building.border => return bad(format!("the {name} stands on a border"), "write at = \"north\""),
        _ if building.lots == 0 && !building.can_share() => {
            return bad(format!("the {name} takes no lot"), "leave out `at`");
        }
        GridPlace::Border(_) => return bad(format!("the {name} stands on a lot, not a border"), "write at = \"B2\""),
        GridPlace::Lots { column, row, size } => (column, row, size),
    };
    let lots = building.lots.max(1);
    let (width, height) = size.unwrap_or((lots.min(2) as u32, if lots == 4 { 2 } else { 1 }));
    if width > 2 || height > 2 || !(lots..=building.most_lots.unwrap_or(lots)).contains(&(width * height).into()) {
        let shape = ["one lot, like \"B2\"", "two lots, like \"A1-A2\"", "", "a square of four lots, like \"C3-D4\""];
        return bad(
            format!("the {name} fills {}", shape[lots as usize - 1]),
            "give its corners, or its north-west lot",
        );
    }
    Lots::block(column, row, width, height).map(Spot::Lots).ok_or_else(|| {
        let problem = Diagnostic::error(Code::OffGrid, span, format!("the {name} does not fit on the grid here"));
        let lie = if lots == 4 { "runs east and south" } else { "runs east, unless you give its corners" };
        let problem = problem.hint("lots are columns A to F and rows 1 to 6");
        if lots > 1 && size.is_none() { problem.hint(format!("it fills {lots} lots, and {lie}")) } else { problem }
    })
}

/// Everything but its price that forbids building `plan` now.
pub fn check_building(kingdom: &Kingdom, plan: &Plan) -> Vec<Diagnostic> {
    let span = plan.built.origin.span();
    let mut found = check_site(kingdom, plan);
    found.extend(allowance::check_order(kingdom, span));
    found.extend(
        check_ground(kingdom, plan)
            .or_else(|| limits::check_foothold(kingdom, &kingdom.land()[plan.settlement], &plan.built)),
    );
    found.extend(events::check_work(kingdom, plan.settlement, Some(&plan.built), span));
    let manor = kingdom.land()[plan.settlement].manor;
    found.extend(manor.and_then(|manor| legal::check_month(kingdom, manor, Some(plan.built.kind), span)));
    let site = allowance::Site::Settlement(plan.settlement);
    found.extend(allowance::check_work(kingdom, BUILDINGS, site, span).filter(|_| !is_outside_limit(kingdom, plan)));
    found.extend(check_means(kingdom, plan));
    found
}

/// What is wrong with the place itself, which holds for a gift too.
pub fn check_site(kingdom: &Kingdom, plan: &Plan) -> Vec<Diagnostic> {
    let town = &kingdom.land()[plan.settlement];
    let others: Vec<&PlacedBuilding> =
        town.standing().filter(|&(id, _)| Some(id) != plan.replaces).map(|(_, b)| b).collect();
    let check = GridCheck { kingdom, settlement: plan.settlement, built: &plan.built, others: &others };
    let mut neighbours = Neighbours::among(&others, &kingdom.rules);
    if kingdom.rules.construction.neighbours_once && check.building().beside.is_some() {
        others.iter().filter(|other| other.can_serve()).for_each(|other| _ = neighbours.provide(other));
    }
    let mut found = check.fit();
    found.extend(check.company(&mut neighbours));
    found.extend(check.unwelcome());
    found.extend(villages::check_building(kingdom, plan.settlement, &plan.built, &others, &others));
    found
}

/// Judges a settlement's buildings from `first` on, all together and in any order.
pub fn check_buildings(
    kingdom: &Kingdom,
    settlement: Id<Settlement>,
    first: usize,
) -> Vec<(Id<PlacedBuilding>, Vec<Diagnostic>)> {
    let (ids, all): (Vec<Id<PlacedBuilding>>, Vec<&PlacedBuilding>) = kingdom.land()[settlement].standing().unzip();
    let mut neighbours = Neighbours::among(&all, &kingdom.rules);
    let mut verdicts = Vec::new();
    for (position, (&id, &built)) in ids.iter().zip(&all).enumerate() {
        let check = GridCheck { kingdom, settlement, built, others: &all };
        let mut found = GridCheck { others: &all[..position], ..check }.fit();
        if built.can_serve() {
            found.extend(check.company(&mut neighbours));
        }
        found.extend(villages::check_building(kingdom, settlement, built, &all[..position], &all));
        verdicts.extend((id.index() >= first && !found.is_empty()).then_some((id, found)));
    }
    verdicts
}

/// Whether it leaves the monthly limit of buildings untouched.
pub fn is_outside_limit(kingdom: &Kingdom, plan: &Plan) -> bool {
    let building = &kingdom.rules.buildings[plan.built.kind];
    let is_gate_of_new_wall = kingdom.land()[plan.settlement].standing().any(|(_, wall)| {
        wall.origin.since == kingdom.turn && kingdom.rules.buildings[wall.kind].gate == Some(plan.built.kind)
    });
    let stands_already = plan.ruin && prices::ruin_for(kingdom, plan).is_some_and(|(_, percent)| percent == 0);
    is_gate_of_new_wall
        || stands_already
        || building.village.feast
        || building.first_is_free && !kingdom.allowance.free_building_used
}

fn check_ground(kingdom: &Kingdom, plan: &Plan) -> Option<Diagnostic> {
    let (town, span) = (&kingdom.land()[plan.settlement], plan.built.origin.span());
    if !town.ours {
        return frontier::check_town(kingdom, plan.settlement, span);
    }
    let soonest = town.districts.iter().min_by_key(|district| district.ready)?;
    let district = plan.built.district.map_or(soonest, |district| &town.districts[district]);
    (district.ready > kingdom.turn).then(|| {
        Diagnostic::error(Code::SiteNotReady, span, format!("the site in {} is still being cleared", town.name))
            .see(district.origin.span(), "ordered here")
            .hint(format!("it can be built on from turn {}; this is turn {}", district.ready, kingdom.turn))
    })
}

/// A ruin that is not there, and more magic than a month allows.
fn check_means(kingdom: &Kingdom, plan: &Plan) -> Vec<Diagnostic> {
    let (span, town) = (plan.built.origin.span(), &kingdom.land()[plan.settlement]);
    let no_ruin = (plan.ruin && prices::ruin_for(kingdom, plan).is_none()).then(|| {
        Diagnostic::error(Code::NeedsBuilding, span, format!("the hex of {} has no ruin to build on", town.name))
            .hint("list it in the hex's `has`, or set the price with `cost = N`")
    });
    let most =
        kingdom.rules.construction.magic_per_month.filter(|&most| plan.magic && kingdom.allowance.magic_used >= most);
    let magic = most.map(|most| {
        let message = format!("construction magic helps with only {most} of a month's buildings");
        Diagnostic::error(Code::MonthlyLimit, span, message).hint("leave out `magic` here")
    });
    no_ruin.into_iter().chain(magic).collect()
}
