//! Putting buildings up.

use super::{demolition, entries, towns, works};
use crate::campaign::{BuildingEntry, BuildingState};
use crate::dice::{Path, Rolls};
use crate::kingdom::allowance::{self, Site};
use crate::kingdom::secrets::known;
use crate::kingdom::settlements::{bonuses, grid, placement, prices, sites};
use crate::kingdom::{
    BUILDINGS, Cause, Condition, PlacedBuilding, Plan, Quote, Saving, Settlement, Spot, Where, Work, lookup, read_town,
};
use crate::replay::edicts::endowment;
use crate::replay::items::shelves;
use crate::replay::land::territory;
use crate::replay::manors::{seats, village_life};
use crate::replay::{Halt, Happening, Month, appearances, dependants, gifts};
use crate::rules::{Building, Id};
use crate::source::{Code, Diagnostic, Span};

pub fn build_all(month: &mut Month) {
    let turn = month.turn;
    demolition::each_named(month, &turn.demolish, |_| true, demolition::demolish);
    demolition::each_named(
        month,
        &turn.destroy,
        |_| true,
        |month, entry, town, building| {
            demolition::destroy(month, town, building, true);
            month.pay_if_priced(&entry.terms, Cause::Building(town, building));
        },
    );
    demolition::each_named(month, &turn.damage, PlacedBuilding::works, |month, entry, town, building| {
        demolition::damage(month, town, building);
        month.pay_if_priced(&entry.terms, Cause::Building(town, building));
    });
    demolition::each_named(month, &turn.repair, |built| built.condition == Condition::Damaged, demolition::repair);
    // A manor knows only how things seemed as the phase began, before its own demolitions.
    if month.manor.is_some() {
        works::pay(month)
    } else {
        appearances::keep_up(month, works::pay)
    }
    seats::continue_work(month);
    works::renew_spells(month);
    for (index, entry) in turn.build.iter().enumerate() {
        let mut rolls = Rolls::new(&entry.rolls, Path::new("build").index(index), entry.terms.notes.span);
        // A building keeps its story for itself.
        let quiet = entry.terms.notes.untold();
        _ = month.action(&quiet, |month| build_entry(month, entry, &mut rolls));
    }
    if !turn.build.is_empty() {
        check_gates(month);
        village_life::check_all_housing(month);
    }
    turn.gain.iter().for_each(|gain| gifts::receive(month, gain));
}

fn build_entry(month: &mut Month, entry: &BuildingEntry, rolls: &mut Rolls<'_>) -> Result<(), Halt> {
    if entry.state != BuildingState::default() {
        let hint = "only a building of the opening position, or of a `gain`, can be closed, gone or the like";
        month.refuse(Code::BadValue, "this describes a building that is already there".into(), hint);
    }
    if let Some((manor, seat)) = seats::named_by(month, entry) {
        // A seat keeps no story for itself, so the month tells it.
        month.action(&entry.terms.notes, |month| seats::raise(month, manor, seat, entry));
        return Ok(());
    }
    let named = lookup::settlement(month.kingdom, entry.settlement.as_ref(), month.span());
    let Some(settlement) = month.found(named) else { return Ok(()) };
    let first = month.kingdom.land()[settlement].buildings.len();
    for built in entries::buildings_of(month, settlement, entry) {
        let mut plan = Plan {
            ruin: entry.ruin,
            magic: entry.magic,
            aided: entry.aided,
            airtight: entry.airtight,
            ..Plan::new(settlement, built)
        };
        if let Some(old) = entry.replaces {
            plan_upgrade(month, &mut plan, old.value, old.span);
        }
        if entry.salvage {
            plan.salvage = salvage(month, settlement, rolls)?;
        }
        let problems = entries::with_free_lots(month, placement::check_building(month.kingdom, &plan), &plan);
        month.report(problems);
        if village_life::begin_in_village(month, &plan, entry) {
            continue;
        }
        let kind = plan.built.kind;
        let dice = month.rules.buildings[kind]
            .rolled_unrest
            .map(|dice| (dice, bonuses::unaligned_factor(month.kingdom, &plan.built)));
        if let Some((cause, (dice, factor))) = raise(month, plan, entry).zip(dice) {
            let unrest = month.roll(rolls, dice, cause)?;
            month.change_unrest(unrest * factor, cause);
        }
    }
    entries::roll_slots(month, settlement, first, rolls, month.dice.is_rolling())
}

/// An upgrade without a place of its own takes the old building's, if it is as large.
fn plan_upgrade(month: &mut Month, plan: &mut Plan, old: Id<Building>, span: Span) {
    let (buildings, town) = (&month.rules.buildings, &month.kingdom.land()[plan.settlement]);
    let (new, name) = (&plan.built, buildings.name(old));
    let is_under = |built: &PlacedBuilding| built.district == new.district && built.lots().overlaps(new.lots());
    let olds = || town.standing().filter(|(_, built)| built.kind == old);
    let found = olds().find(|(_, built)| is_under(built));
    let found = found.or_else(|| olds().find(|(_, built)| built.spot == Spot::Unplaced || new.spot == Spot::Unplaced));
    let error = |message: String| Diagnostic::error(Code::NeedsBuilding, span, message);
    let problem = match found {
        None if town.doubtful => None,
        None => Some(
            error(format!("there is no {name} here to replace")).hint("`at` must cover the lot of the old building"),
        ),
        Some(_) if buildings[new.kind].upgrades.contains(&old) => None,
        Some(_) => Some(
            error(format!("a {name} cannot be upgraded to a {}", buildings.name(new.kind))).hint("`demolish` it first"),
        ),
    };
    if let Some((_, built)) = found.filter(|_| new.spot == Spot::Unplaced) {
        let same_size = buildings[old].lots == buildings[new.kind].lots;
        (plan.built.district, plan.built.spot) = (built.district, if same_size { built.spot } else { Spot::Unplaced });
    }
    plan.replaces = found.map(|(id, _)| id);
    month.report(problem);
}

fn salvage(month: &mut Month, settlement: Id<Settlement>, rolls: &mut Rolls<'_>) -> Result<i64, Halt> {
    let ruin =
        sites::features_at(month.kingdom, settlement).find_map(|id| Some((id, month.rules.features[id].salvage?)));
    let Some((feature, amount)) = ruin else {
        let problem =
            Diagnostic::error(Code::NeedsBuilding, month.span(), "this hex has no ruin to salvage materials from");
        month.report([problem.hint("list it in the hex's `has`, or set the price with `cost = N`")]);
        return Ok(0);
    };
    let saved = month.roll(rolls, amount, Cause::Feature(feature, None))?;
    territory::remove_feature(month, feature, land_under(month, settlement));
    Ok(saved)
}

fn land_under(month: &Month, settlement: Id<Settlement>) -> Where {
    month.kingdom.land()[settlement].hex.map_or(Where::Counted(None), Where::Hex)
}

fn raise(month: &mut Month, plan: Plan, entry: &BuildingEntry) -> Option<Cause> {
    let (rules, settlement, span) = (month.rules.clone(), plan.settlement, plan.built.origin.span());
    let (kind, mut quote) = (plan.built.kind, prices::quote(month.kingdom, &plan));
    quote.price = month.agreed_price(&entry.terms, Some(quote.price));
    quote.months = entry.months.unwrap_or(quote.months);
    let seeming = seeming_quote(month, &plan, entry).map(|seeming| Quote { months: quote.months, ..seeming });
    month.check_funds(quote.due_now());
    if !placement::is_outside_limit(month.kingdom, &plan) {
        allowance::spend_on(month.kingdom, BUILDINGS, Site::Settlement(settlement), span);
    }
    month.kingdom.allowance.free_building_used |= rules.buildings[kind].first_is_free;
    month.kingdom.allowance.magic_used += i64::from(plan.magic);
    clear_rubble(month, &plan);
    let town = &month.kingdom.land()[settlement];
    let replaces = plan.replaces.and_then(|old| town[old].under_way().map_or(Some(old), |_| town[old].replaces));
    for &saving in &quote.savings {
        match saving {
            Saving::Upgrade(old) => dependants::lose_building(month, settlement, old, Condition::Gone, true),
            Saving::Discount(giver) if rules.construction.discounts_once => {
                month.kingdom.land_mut()[settlement][giver].spent.push(kind);
            }
            Saving::Ruin(feature) => _ = territory::remove_feature(month, feature, land_under(month, settlement)),
            _ => {}
        }
    }
    let unseen = seeming.as_ref().map_or(0, |seeming| quote.price - seeming.price);
    let (work, due) = (quote.work().map(|work| Work { unseen, ..work.after_payment() }), quote.due_now());
    let condition = if work.is_some() { Condition::Rising } else { plan.built.condition };
    let building = towns::add_building(month, settlement, PlacedBuilding { work, condition, replaces, ..plan.built })?;
    if let Some(old) = plan.replaces {
        endowment::pass_on(month, settlement, old, building);
        shelves::hand_over(month.kingdom, settlement, old, building);
    }
    let (cause, Quote { price: cost, months, savings }) = (Cause::Building(settlement, building), quote);
    let first = month.log.len();
    month.record(match work {
        Some(_) => Happening::Begun { settlement, building, cost, months },
        None => Happening::Built { settlement, building, cost: Some(cost), savings },
    });
    month.change_treasury(-due, cause);
    if let Some(seeming) = seeming {
        appearances::retell(month, first, |told| {
            appearances::lower_price(told, due - seeming.due_now());
            match &mut told[0].what {
                Happening::Built { savings, .. } => *savings = seeming.savings,
                Happening::Begun { cost, .. } => *cost = seeming.price,
                _ => {}
            }
        });
    }
    if work.is_none() {
        works::open_doors(month, settlement, building);
    }
    Some(cause)
}

/// The price of a public building without the discounts, rubble and house rules that are hidden.
fn seeming_quote(month: &mut Month, plan: &Plan, entry: &BuildingEntry) -> Option<Quote> {
    let is_public = !month.notes.hidden && !month.kingdom.land()[plan.settlement].origin.is_hidden();
    let known = is_public.then(|| known::in_play(month.kingdom))??;
    // In a manor's month, what is being replaced or built in may be newer than what is known.
    let town = known.land().settlements.get(plan.settlement.index())?;
    let replaces = plan.replaces.filter(|&old| town.standing().any(|(id, _)| id == old));
    let quote = prices::quote(&known, &Plan { replaces, ..plan.clone() });
    Some(Quote { price: entry.terms.cost.unwrap_or(quote.price), ..quote })
}

fn clear_rubble(month: &mut Month, plan: &Plan) {
    let covered: Vec<(usize, i64)> = prices::rubble_under(month.kingdom, plan).collect();
    for (position, lots) in covered.into_iter().rev() {
        let rubble = &mut month.kingdom.land_mut()[plan.settlement].rubble;
        rubble[position].lots = rubble[position].lots.without(plan.built.lots());
        if lots == 0 || rubble[position].lots.is_empty() {
            rubble.remove(position);
        }
    }
}

/// A wall and its gate may come in either order, so they are judged when the month's building is done.
fn check_gates(month: &mut Month) {
    let kingdom = &*month.kingdom;
    let is_new = |built: &PlacedBuilding| built.origin.since == kingdom.turn;
    let has_new = |id| read_town(kingdom, id, |town| town.last_built >= Some(kingdom.turn));
    let towns = kingdom.land().towns().filter(|&(id, _)| has_new(id));
    let walls = towns.flat_map(|(id, town)| town.standing().map(move |(_, wall)| (id, wall)));
    let ungated = walls.filter(|(_, wall)| is_new(wall));
    let ungated =
        ungated.filter_map(|(id, wall)| Some((wall.origin.notes.clone(), grid::check_gate(kingdom, id, wall)?)));
    for (notes, problem) in ungated.collect::<Vec<_>>() {
        month.action(&notes, |month| month.report([problem]));
    }
}
