//! The festival edict.

use super::context::EdictContext;
use super::{affair, checks, consequences, issuing};
use crate::campaign::FestivalEdict;
use crate::dice::Amount;
use crate::kingdom::land::frontier;
use crate::kingdom::settlements::bonuses;
use crate::kingdom::{Cause, HeldFestival, RunningEvent, Scope, Settlement, Where, lookup};
use crate::replay::items::finds;
use crate::replay::land::territory;
use crate::replay::{Halt, Month, Subject};
use crate::rules::edicts::{Festival, FestivalKind, Sequel, SpecialEdict};
use crate::rules::{Event, Id, Stat};
use crate::source::Code;

/// A table that names no event of these rules is not rolled on for ever.
const MOST_TABLE_ROLLS: usize = 20;
const PERCENT: Amount = Amount::dice(1, 100);

pub(super) fn issue(month: &mut Month, entry: &FestivalEdict, context: &mut EdictContext<'_>) -> Result<(), Halt> {
    let all = month.rules.clone();
    let rules = issuing::in_play(month, &all.special_edicts.festival, "special_edicts.festival")?;
    let id = month.found(rules.kinds.look_up(&entry.kind, entry.kind.span)).ok_or(Halt)?;
    let (kind, mut feast) = (&rules.kinds[id], festival_ground(month, entry)?);
    context.subject.place = feast.settlement.map(Cause::Settlement).or(feast.hex.map(Cause::Hex));
    affair::conceal(month, &context.subject);
    issuing::announce(month, SpecialEdict::Festival, &entry.decree);
    let what = format!("a {} festival", rules.kinds.name(id));
    context.kind = rules.kinds.name(id).into();
    // Those who offer a festival have chosen the place, however humble.
    let price = if context.is_offered { Vec::new() } else { check_venue(month, rules, kind, feast, &what) };
    affair::tell(
        month,
        &Subject { name: entry.name.clone(), ..context.subject.with(rules.kinds.name(id)) },
        "festival_held",
    );
    let paid = issuing::pay_fee(month, context, &entry.decree.terms, &price, 0);
    let trial = checks::all_three(month, context, entry.decree.dc)?;
    paid?;
    let mut gains = None;
    if let Some(outcome) = rules.outcomes.get(trial.passed).filter(|_| !trial.skipped) {
        consequences::apply(month, context, &outcome.consequence, 1)?;
        match (outcome.boost, feast.settlement) {
            (Some(boost), Some(settlement)) => {
                feast.boost = boost;
                gains = all.settlements.kingdom_wide.as_ref().map(|_| kind.gives.iter());
                boost_buildings(month, rules, kind, settlement, boost, context);
            }
            (Some(_), None) => consequences::apply(month, context, &rules.landmark, 1)?,
            (None, _) => {}
        }
        roll_sequel(month, &outcome.sequels, feast, context)?;
    }
    let figures = gains.into_iter().flatten().chain(rules.crowds.iter());
    consequences::grant(month, figures, Scope::Kingdom, Some(month.kingdom.turn), context.cause);
    mishap(month, rules, trial.ones, feast, context)?;
    month.kingdom.affairs_mut().festivals.push(feast);
    finds::name_at_once(month, context.rolls.path, entry.stock.as_deref());
    Ok(())
}

/// A hex with a settlement stands for that settlement.
fn festival_ground(month: &mut Month, entry: &FestivalEdict) -> Result<HeldFestival, Halt> {
    let (settlement, hex) = match entry.hex.as_ref().filter(|_| entry.settlement.is_none()) {
        Some(label) => {
            let hex = month.found(lookup::hex(month.kingdom, label)).ok_or(Halt)?;
            month.report(frontier::check_claimed(month.kingdom, Where::Hex(hex), label.span));
            (month.kingdom.land().towns_in(hex).next().map(|(id, _)| id), Some(hex))
        }
        None => {
            let town = territory::own_town(month, entry.settlement.as_ref()).ok_or(Halt)?;
            (Some(town), month.kingdom.land()[town].hex)
        }
    };
    Ok(HeldFestival { settlement, hex, boost: 0 })
}

/// Objects if the place cannot hold `what`, and gives the amounts that add up to its price.
fn check_venue(
    month: &mut Month,
    rules: &Festival,
    kind: &FestivalKind,
    feast: HeldFestival,
    what: &str,
) -> Vec<Amount> {
    let land = month.kingdom.land();
    let has_landmark = feast.hex.is_some_and(|hex| land[hex].has_any(&rules.landmarks, &month.rules));
    let Some(settlement) = feast.settlement else {
        if !has_landmark {
            let message =
                format!("{what} in the countryside needs a {}", month.rules.features.either(&rules.landmarks));
            month.refuse(Code::WrongTerrain, message, "hold it in a settlement, with `in`");
        }
        return vec![rules.landmark_cost];
    };
    let (lots, districts) = (land[settlement].lots_filled(&month.rules), land[settlement].districts.len());
    let position = rules.venue_for(lots, districts);
    let Some(venue) = rules.venues.get(position) else { return Vec::new() };
    if !has_landmark {
        let needs = kind.needs.get(position..).unwrap_or_default();
        issuing::require_building(month, settlement, needs, &format!("{what} in a {}", venue.name));
    }
    rules.price(lots, districts)
}

/// The buildings' figures are added up before the percentage is taken.
fn boost_buildings(
    month: &mut Month,
    rules: &Festival,
    kind: &FestivalKind,
    settlement: Id<Settlement>,
    percent: i64,
    context: &EdictContext<'_>,
) {
    let working = month.kingdom.land()[settlement].working().map(|(_, built)| built);
    let totals = bonuses::figures_from(
        month.kingdom,
        working.filter(|built| month.rules.serves_as(built.kind, &kind.buildings)),
    );
    let raised = |stat| if rules.raises.contains(&stat) { totals.get(stat) * percent / 100 } else { 0 };
    // Where the kingdom has no settlement modifiers of its own, the host gets the festival's.
    let given = |stat| if month.rules.settlements.kingdom_wide.is_none() { kind.gives.get(stat) } else { 0 };
    let figures: Vec<_> = Stat::ALL.iter().map(|&stat| (stat, raised(stat) + given(stat))).collect();
    let (scope, last) = (Scope::Settlement(settlement), Some(month.kingdom.turn));
    consequences::grant(month, figures.iter().copied(), scope, last, context.cause);
    finds::come_with_slots(month, settlement, &figures, Some(context.rolls.path));
}

fn roll_sequel(
    month: &mut Month,
    sequels: &[Sequel],
    feast: HeldFestival,
    context: &mut EdictContext<'_>,
) -> Result<(), Halt> {
    if !sequels.is_empty() {
        let percent = month.roll(&mut context.rolls, PERCENT, context.cause)?;
        let events = sequels.iter().find(|sequel| percent <= sequel.up_to).into_iter().flat_map(|row| &row.events);
        events.for_each(|&event| bring_on(month, event, feast));
    }
    Ok(())
}

/// Each natural 1 takes a d%, until one brings an event, which a further d% chooses.
fn mishap(
    month: &mut Month,
    rules: &Festival,
    ones: usize,
    feast: HeldFestival,
    context: &mut EdictContext<'_>,
) -> Result<(), Halt> {
    let (all, Some(mut table)) = (month.rules.clone(), rules.mishap_table) else { return Ok(()) };
    let mut chances = (0..ones).map(|_| month.roll(&mut context.rolls, PERCENT, context.cause));
    if chances.find(|percent| !percent.is_ok_and(|percent| percent > rules.mishap)).transpose()?.is_none() {
        return Ok(());
    }
    for _ in 0..MOST_TABLE_ROLLS {
        let percent = month.roll(&mut context.rolls, PERCENT, context.cause)?;
        let mut rows = all.event_tables[table].rows.iter();
        let row = rows.find(|row| row.roll.first() <= Some(&percent) && Some(&percent) <= row.roll.last());
        if let Some(event) = row.and_then(|row| row.event) {
            bring_on(month, event, feast);
            break;
        }
        table = row.and_then(|row| row.table).unwrap_or(table);
    }
    Ok(())
}

/// The event waits for this month's Event phase, where the turn lists it with its own rolls.
fn bring_on(month: &mut Month, kind: Id<Event>, HeldFestival { settlement, hex, .. }: HeldFestival) {
    let origin = affair::origin(month);
    month.kingdom.events.push(RunningEvent {
        kind,
        settlement,
        hex,
        aimed_at_town: settlement.is_some(),
        lot: None,
        begun: false,
        passes_in_a_row: 0,
        origin,
    });
}
