//! What an event does: each effect of the rules' closed list.

use super::strike::{self, Strike};
use super::{follow_ups, petitions, questions};
use crate::campaign::HexRef;
use crate::dice::Amount;
use crate::kingdom::land::{countryside, frontier};
use crate::kingdom::settlements::placement;
use crate::kingdom::{Category, Cause, PlacedBuilding, Plan, Scope, Settlement, Spot, Until, Where, lookup};
use crate::replay::council::succession;
use crate::replay::edicts::affair;
use crate::replay::items::finds;
use crate::replay::land::{losses, territory};
use crate::replay::settlements::{attributes, demolition, entries, towns};
use crate::replay::{Halt, Happening, Month};
use crate::rules::{Building, Changed, Effect, Id, Lasts, Stat, Target};

pub(super) fn apply(month: &mut Month, effects: &[Effect], strike: &mut Strike<'_>) -> Result<(), Halt> {
    for effect in effects {
        if holds(month, effect, strike)? {
            effect.told.iter().for_each(|told| month.record(Happening::Told(told.clone())));
            change_figures(month, effect, strike)?;
            change_holdings(month, effect, strike)?;
            effect.demand.iter().for_each(|demand| petitions::make(month, demand, strike));
            effect.narrate.iter().for_each(|text| affair::advise(month, text.to_string()));
            follow_ups::apply(month, effect, strike)?;
        }
    }
    Ok(())
}

fn holds(month: &mut Month, effect: &Effect, strike: &mut Strike<'_>) -> Result<bool, Halt> {
    let has =
        |kinds: &[Id<Building>]| month.kingdom.land().towns().any(|(_, town)| town.count(kinds, &month.rules) > 0);
    let holds = (effect.if_building.is_empty() || has(&effect.if_building))
        && (effect.unless_building.is_empty() || !has(&effect.unless_building))
        && effect.if_unrest.is_none_or(|least| month.kingdom.unrest >= least)
        && (strike.calm || !effect.if_calm);
    let (true, Some(&lowest), Some(&highest)) = (holds, effect.if_percent.first(), effect.if_percent.last()) else {
        return Ok(holds);
    };
    if strike.percent.is_none() {
        strike.percent = Some(month.roll(&mut strike.rolls, Amount::dice(1, 100), Cause::Event(strike.event.kind))?);
    }
    Ok(strike.percent.is_some_and(|percent| (lowest..=highest).contains(&percent)))
}

fn change_figures(month: &mut Month, effect: &Effect, strike: &mut Strike<'_>) -> Result<(), Halt> {
    let (cause, settlement) = (strike.cause(), strike.event.settlement);
    if let Some(price) = effect.price {
        let listed = month.roll(&mut strike.rolls, price, cause)?;
        let price = month.price(&strike.entry.terms, Some(listed));
        month.change_treasury(-price, cause);
    }
    let times = effect.per_building_with.map_or(1, |stat| {
        let buildings = settlement.into_iter().flat_map(|id| month.kingdom.land()[id].working());
        buildings.filter(|(_, built)| month.rules.buildings[built.kind].figures.get(stat) > 0).count() as i64
    });
    let mut figures = Vec::new();
    for &(changed, amount) in &effect.changes.0 {
        let amount = month.roll(&mut strike.rolls, amount, cause)? * times;
        match changed {
            Changed::Treasury => month.change_treasury(amount, cause),
            Changed::Unrest => month.change_unrest(amount, cause),
            Changed::Figure(stat) => figures.push((stat, amount)),
        }
    }
    let until = match effect.lasts {
        Lasts::ForGood => Until::Never,
        // A bonus for resolving events would be of no use if it ended as the next Event phase began.
        Lasts::UntilEvents if figures.iter().any(|&(stat, _)| stat == Stat::EventChecks) => {
            Until::EndOf(month.kingdom.turn + 1)
        }
        Lasts::UntilEvents => Until::Events,
        Lasts::Months(months) => Until::EndOf(month.kingdom.turn + months),
    };
    let scope =
        if effect.everywhere { Scope::EverySettlement } else { settlement.map_or(Scope::Kingdom, Scope::Settlement) };
    if let (Scope::Settlement(town), Until::Events) = (scope, until) {
        finds::come_with_slots(month, town, &figures, None);
    }
    if let Some((town, treasure)) = settlement.zip(effect.treasure) {
        finds::bring_treasure(month, town, treasure, strike.rolls.path);
    }
    month.add_modifier(&figures.into_iter().collect(), scope, until, Category::Events, cause);
    if let Some(percent) = effect.next_consumption {
        month.kingdom.next_consumption.push((percent, cause));
        month.record(Happening::NextConsumption(percent));
    }
    if let Some(spoils) = &effect.spoils {
        let Some(hex) = strike.event.hex else {
            let hint = "give the settlement a `hex`, or add next month's loss with `adjust = { consumption = N, next_months = 1 }`";
            month.needless(month.span(), "which fields are spoilt cannot be told without a hex", hint);
            return Ok(());
        };
        let loss = countryside::savings_around(month.kingdom, hex, spoils.feature)
            .iter()
            .map(|saves| (saves - spoils.saves).max(0))
            .sum();
        month.kingdom.spoilage += loss;
        month.record(Happening::Spoilt(loss));
    }
    Ok(())
}

fn change_holdings(month: &mut Month, effect: &Effect, strike: &mut Strike<'_>) -> Result<(), Halt> {
    let (cause, target) = (strike.cause(), month.rules.events[strike.event.kind].target);
    match strike.leader {
        Some(person) if effect.vacate && effect.dies => succession::kill(month, person),
        Some(person) if effect.vacate => succession::vacate(month, person),
        None if effect.vacate && target == Target::Leader && strike.entry.target.is_none() => {
            return Err(month.need_choice(cause, &strike.rolls, "target", "the leader whom it strikes"));
        }
        None if effect.vacate && strike.entry.target.is_none() => questions::culprit(month, strike)?,
        _ => {}
    }
    // A manor has no land to lose but the hex that it stands in.
    if effect.lose_hex && month.manor.is_none() {
        let land = strike.event.hex.map_or(Where::Counted(strike.entry.terrain), Where::Hex);
        if land.hex().is_none() && month.kingdom.land().counted_size() == 0 && month.kingdom.size() > 0 {
            return Err(month.need_choice(cause, &strike.rolls, "hex", "the hex that it strikes"));
        }
        if frontier::check_claimed(month.kingdom, land, month.span()).is_none() {
            losses::lose(month, land, &HexRef { has: strike.entry.improvement.clone(), ..HexRef::default() }, false);
        }
    }
    if effect.destroy && matches!(target, Target::Hex | Target::Hexes) {
        destroy_improvement(month, strike)?;
    } else if let Some((settlement, building)) =
        effect.destroy.then(|| strike::next_building(month, strike)).transpose()?.flatten()
    {
        demolition::destroy(month, settlement, building, effect.lot_unrest);
    }
    for _ in 0..effect.damage.map_or(Ok(0), |amount| month.roll(&mut strike.rolls, amount, cause))? {
        let Some((settlement, building)) = strike::next_building(month, strike)? else { break };
        demolition::damage(month, settlement, building);
    }
    if let Some((table, settlement)) = effect.attribute.zip(strike.event.settlement) {
        attributes::draw(month, table, settlement, strike.entry, &mut strike.rolls)?;
    }
    effect
        .gift
        .zip(strike.event.settlement)
        .map_or(Ok(()), |(kind, settlement)| bestow(month, kind, settlement, strike))
}

/// The improvement that the entry names for this hex, or else the hex's newest.
fn destroy_improvement(month: &mut Month, strike: &Strike<'_>) -> Result<(), Halt> {
    let label = strike.entry.hex.get(strike.next_victim);
    let hex = label.map(|label| month.found(lookup::hex(month.kingdom, label)).ok_or(Halt)).transpose()?;
    let land = hex.or(strike.event.hex).map_or(Where::Counted(strike.entry.terrain), Where::Hex);
    let has = land.hex().into_iter().flat_map(|hex| &month.kingdom.land()[hex].has).map(|has| has.value);
    let newest = has.rev().find(|&feature| month.rules.features[feature].is_improvement());
    let feature = strike.entry.improvement.get(strike.next_victim).copied().or(newest);
    if let Some(feature) = feature.filter(|&feature| territory::remove_feature(month, feature, land)) {
        month.record(Happening::ImprovementLost { feature, land, demolished: false });
    }
    Ok(())
}

/// A building that an event gives is free and outside the limit, but has its usual effect on Unrest.
fn bestow(month: &mut Month, kind: Id<Building>, settlement: Id<Settlement>, strike: &Strike<'_>) -> Result<(), Halt> {
    let spot = strike
        .entry
        .at
        .first()
        .and_then(|place| month.found(placement::spot_for(month.kingdom, kind, place.value, place.span)));
    let district = spot.map(|_| strike::district_of(month, strike.entry, settlement)).transpose()?;
    let origin = month.kingdom.origin(&month.notes.untold());
    let plan = Plan::new(settlement, PlacedBuilding::new(kind, district, spot.unwrap_or(Spot::Unplaced), origin));
    let problems = placement::check_site(month.kingdom, &plan);
    if spot.is_none() && !problems.is_empty() {
        let message = format!("there is no room for the {} that is offered", month.rules.buildings.name(kind));
        month.needless(month.span(), &message, "to grant it later, use `gain = { buildings = … }`");
        return Ok(());
    }
    month.report(entries::with_free_lots(month, problems, &plan));
    let building = towns::add_building(month, settlement, plan.built).ok_or(Halt)?;
    month.record(Happening::Built { settlement, building, cost: None, savings: Vec::new() });
    month.change_unrest(month.rules.buildings[kind].unrest, Cause::Building(settlement, building));
    Ok(())
}
