//! The Event phase: which events strike where, their checks, and whether they go on.

mod effects;
mod follow_ups;
mod guards;
mod petitions;
mod questions;
mod strike;

pub(super) use petitions::resume as resume_demand;
use strike::Strike;

use super::items::finds;
use super::settlements::{attributes, demolition};
use super::{Check, Halt, Happening, Month, Wanted};
use crate::campaign::{EventEntry, GridPlace, Notes};
use crate::dice::{Path, Rolls};
use crate::kingdom::abroad::routes;
use crate::kingdom::edicts::festivals;
use crate::kingdom::{
    Cause, Rule, RunningEvent, Settlement, Until, allowance, events, lookup, manors, secrets, standing,
};
use crate::rules::{Event, Id, Outcome, Stat, Tally, Target};
use crate::source::{Code, Diagnostic};

const HIRINGS: &str = "bands of adventurers";
const MOST_RUNNING_EVENTS: usize = 200;
const MOST_EVENTS_IN_A_MONTH: usize = 300;
const WIDEST_SPREAD: i64 = 100;

/// Plays the Event phase with these entries, which stand in the turn's `events`.
pub fn play(month: &mut Month, entries: &[EventEntry]) {
    month.kingdom.modifiers.retain(|modifier| modifier.until != Until::Events);
    finds::expire(month);
    answer_petitions(month);
    let mut waiting = std::mem::take(&mut month.kingdom.events);
    (month.kingdom.quiet, month.kingdom.seems_quiet) = (true, true);
    for (index, entry) in entries.iter().enumerate() {
        if !month.has_room(index, MOST_EVENTS_IN_A_MONTH, "events in one month") {
            break;
        }
        if !entry.begun || entry.passes > 0 {
            month.needless(
                entry.terms.notes.span,
                "`begun` and `passes` are for the opening position",
                "leave them out",
            );
        }
        let rolls = Rolls::new(&entry.rolls, Path::new("events").index(index), entry.terms.notes.span);
        let Some(place) = month.action(&entry.terms.notes.untold(), |month| place_of(month, entry)) else { continue };
        let is_it = |running: &RunningEvent| {
            let agrees = place.settlement.is_none() || place.settlement == running.settlement;
            running.kind == entry.kind
                && (!running.begun || agrees && place.hex.is_none_or(|hex| running.hex == Some(hex)))
        };
        // One that has spread has no place yet, so it is meant only if none that has begun is.
        let meant = waiting.iter().enumerate().filter(|(_, running)| is_it(running));
        let position = meant.min_by_key(|(_, running)| !running.begun).map(|(position, _)| position);
        let running = position.map(|position| waiting.remove(position));
        month.kingdom.quiet &= running.is_some();
        let mut notes = entry.terms.notes.clone();
        notes.hidden |= running.as_ref().is_some_and(|running| running.origin.is_hidden())
            || month.kingdom.is_hidden_at(Cause::Event(entry.kind), month.kingdom.turn);
        month.kingdom.seems_quiet &= running.is_some() || notes.hidden || month.notes.hidden;
        let has_place = |running: &RunningEvent| running.begun || running.is_provoked_in(month.kingdom.turn);
        let event = running.clone().filter(has_place).unwrap_or(place);
        let played = month.action(&notes, |month| {
            month.report(events::check_place(month.kingdom, &event, month.span()));
            month.attempt(|month| play_event(month, entry, event, rolls, &waiting))?;
            finds::name_at_once(month, rolls.path, entry.stock.as_deref());
            Ok::<(), Halt>(())
        });
        month.kingdom.events.extend(running.filter(|_| played.is_err()));
    }
    limit_spreading(month);
    for running in waiting {
        if events::is_left_behind(month.kingdom, &running) {
            secrets::events::leave_behind(month.kingdom, running);
            continue;
        }
        let (name, rolls) = (month.rules.events.name(running.kind), month.rolls_for("events", None));
        let why =
            if running.is_provoked_in(month.kingdom.turn) { "an edict has brought on" } else { "is still going on" };
        let text = format!("`events` with {name}, which {why}: {{ type = \"{name}\", roll = … }}");
        let notes = Notes { span: rolls.span, hidden: running.origin.is_hidden(), ..Default::default() };
        month.action(&notes, |month| month.need(Cause::Event(running.kind), Wanted::Listing, &rolls, text));
        month.kingdom.events.push(running);
    }
    attributes::oppose_all(month);
}

fn answer_petitions(month: &mut Month) {
    let mut rolls = month.rolls_for("demands", month.turn.demands.as_ref());
    for petition in std::mem::take(&mut month.kingdom.petitions) {
        if events::check_place(month.kingdom, &petition.event, month.span()).is_some() {
            continue;
        }
        let (now, event) = (petitions::count_for(month, &petition), &petition.event);
        let met = if petition.demolish { now < petition.before || now == 0 } else { now > petition.before };
        let entry = EventEntry::bare(event.kind);
        let mut strike = Strike::new(&entry, event.clone(), rolls, None, false);
        let notes = Notes { span: event.origin.span(), hidden: event.origin.is_hidden(), ..Notes::default() };
        _ = month.action(&notes, |month| {
            month.attempt(|month| {
                month.record(Happening::Petition {
                    event: event.kind,
                    met,
                    settlement: event.settlement,
                    hex: event.known_hex(month.kingdom),
                });
                effects::apply(month, if met { &petition.demand.met } else { &petition.demand.unmet }, &mut strike)?;
                month.record(Happening::EventOver { continues: false });
                Ok(())
            })
        });
        rolls.skip_to(&strike.rolls);
    }
}

/// An event spreads only while the kingdom has a place that is free of it; else it would double every month.
fn limit_spreading(month: &mut Month) {
    let spreading: Vec<RunningEvent> = month.kingdom.events.extract_if(.., |running| !running.begun).collect();
    for spread in spreading {
        let (kind, land) = (&month.rules.events[spread.kind], month.kingdom.land());
        let homes = |town: &Settlement| if kind.needs.is_empty() { 1 } else { town.count(&kind.needs, &month.rules) };
        let places = match kind.target {
            Target::Settlement => land.towns().map(|(_, town)| homes(town)).sum(),
            _ => land.size(),
        };
        let struck = month.kingdom.events.iter().filter(|running| running.kind == spread.kind).count() as i64;
        month.kingdom.events.extend((struck < places.clamp(1, WIDEST_SPREAD)).then_some(spread));
    }
}

/// An event of the opening position, which is already going on.
pub(super) fn resume(month: &mut Month, entry: &EventEntry) {
    month.action(&entry.terms.notes, |month| {
        let mut event = place_of(month, entry)?;
        let is_judged = entry.begun && !month.violations.as_played;
        if is_judged && !month.rules.events[entry.kind].is_continuous() {
            let message = format!("{} is not a continuous event", month.rules.events.name(entry.kind));
            let hint = "a bonus that is still running is a [[modifier]] with `next_months`";
            return month.found(Err(Diagnostic::error(Code::BadValue, month.span(), message).hint(hint)));
        }
        let needs_town = matches!(month.rules.events[entry.kind].target, Target::Settlement | Target::FreeLot);
        if is_judged && needs_town && event.settlement.is_none() {
            let only = month.found(lookup::settlement(month.kingdom, None, month.span()))?;
            (event.settlement, event.hex) = (Some(only), month.kingdom.land()[only].hex);
        }
        month.report(events::check_place(month.kingdom, &event, month.span()));
        occupy(month, entry, &mut event).ok()?;
        month.kingdom.events.push(RunningEvent { begun: entry.begun, passes_in_a_row: entry.passes, ..event });
        Some(())
    });
}

/// The event at whatever place its entry names; none if a name is unknown.
fn place_of(month: &mut Month, entry: &EventEntry) -> Option<RunningEvent> {
    let (kind, origin) = (entry.kind, month.kingdom.origin(&entry.terms.notes));
    let is_of_towns = matches!(month.rules.events[kind].target, Target::Settlement | Target::Lots | Target::FreeLot);
    let aimed_at_town = is_of_towns || entry.hex.is_empty();
    let mut event = RunningEvent {
        kind,
        settlement: None,
        hex: None,
        aimed_at_town,
        lot: None,
        begun: false,
        passes_in_a_row: 0,
        origin,
    };
    if let Some(name) = &entry.settlement {
        event.settlement = Some(month.found(lookup::settlement(month.kingdom, Some(name), name.span))?);
    }
    if let Some(label) = entry.hex.first() {
        event.hex = Some(month.found(lookup::hex(month.kingdom, label))?);
    }
    for place in entry.at.iter().filter(|place| matches!(place.value, GridPlace::Lots { .. }) && place.lots().is_none())
    {
        let problem = Diagnostic::error(Code::OffGrid, place.span, "this lot is not on the grid");
        month.report([problem.hint("lots are columns A to F and rows 1 to 6")]);
    }
    let land = month.kingdom.land();
    event.hex = event.hex.or(event.settlement.and_then(|settlement| land[settlement].hex));
    event.settlement = event.settlement.or(event.hex.and_then(|hex| land.towns_in(hex).next().map(|(id, _)| id)));
    Some(event)
}

/// Completes the place of a new event. False means that there is nothing for it to strike.
fn aim(month: &mut Month, entry: &EventEntry, event: &mut RunningEvent, rolls: &Rolls<'_>) -> Result<bool, Halt> {
    let (rules, cause) = (month.rules.clone(), Cause::Event(entry.kind));
    let kind = &rules.events[entry.kind];
    let land = month.kingdom.land();
    let needs_town = matches!(kind.target, Target::Settlement | Target::Lots | Target::FreeLot);
    let needs_place =
        kind.target == Target::Hex && kind.blocks.is_some() && event.hex.is_none() && entry.terrain.is_none();
    if event.settlement.is_none() && (needs_town || needs_place) {
        let towns = land.towns().filter(|(_, town)| kind.needs.is_empty() || town.count(&kind.needs, &rules) > 0);
        match towns.take(2).collect::<Vec<_>>()[..] {
            [] => return Ok(!needs_town),
            [(id, town)] => (event.settlement, event.hex) = (Some(id), town.hex),
            _ => return Err(month.need_choice(cause, rolls, "in", "the settlement that it strikes")),
        }
    }
    occupy(month, entry, event)?;
    Ok(event
        .settlement
        .is_none_or(|id| kind.needs.is_empty() || month.kingdom.land()[id].count(&kind.needs, &rules) > 0))
}

/// Gives an event that takes a free lot the one that its entry names.
fn occupy(month: &mut Month, entry: &EventEntry, event: &mut RunningEvent) -> Result<(), Halt> {
    let target = month.rules.events[entry.kind].target;
    let (Target::FreeLot, Some(settlement), Some(place)) = (target, event.settlement, entry.at.first()) else {
        return Ok(());
    };
    let district = strike::district_of(month, entry, settlement)?;
    event.lot = Some(district).zip(place.lots());
    if let Some(building) = demolition::building_at(month, settlement, district, place.value) {
        let name = month.rules.buildings.name(month.kingdom.land()[settlement][building].kind);
        let message = format!("this event takes a free lot, and the {name} is there");
        month.report([Diagnostic::error(Code::LotTaken, place.span, message).hint("choose an empty lot")]);
    }
    Ok(())
}

fn play_event(
    month: &mut Month,
    entry: &EventEntry,
    mut event: RunningEvent,
    rolls: Rolls<'_>,
    waiting: &[RunningEvent],
) -> Result<(), Halt> {
    let rules = month.rules.clone();
    let (kind, new, cause) = (&rules.events[entry.kind], !event.begun, Cause::Event(entry.kind));
    if new && !aim(month, entry, &mut event, &rolls)? {
        let message = format!("{} finds no settlement that it could strike", rules.events.name(entry.kind));
        month.needless(month.span(), &message, "it counts as no event");
        return Ok(());
    }
    let leader =
        entry.target.as_ref().map(|name| month.found(lookup::leader(month.kingdom, name)).ok_or(Halt)).transpose()?;
    let leader = leader.and_then(|(_, holders)| holders.first().copied());
    let (settlement, hex) = (event.settlement, event.known_hex(month.kingdom));
    if !manors::is_a_hidden_manor(month.kingdom) {
        secrets::events::play(month.kingdom, &event);
    }
    if new {
        event = secrets::events::offshoot(month.kingdom, &event);
    }
    month.record(Happening::Event { event: entry.kind, new, settlement, hex, leader });
    kind.told.iter().filter(|_| new).for_each(|told| month.record(Happening::Told(told.clone())));
    let is_troubled =
        month.kingdom.events.iter().chain(waiting).any(|other| !events::is_left_behind(month.kingdom, other));
    let calm = month.kingdom.unrest <= 0 && !is_troubled;
    let bonus = count_tally(month, &kind.plus, &event, waiting) - count_tally(month, &kind.minus, &event, waiting);
    let mut strike = Strike::new(entry, event, rolls, leader, calm);
    let answer = if kind.offer && new { entry.pay.or(entry.accept) } else { Some(true) };
    let has_price = kind.first.iter().any(|effect| effect.price.is_some());
    if !has_price && entry.hire.is_none() {
        month.pay_if_priced(&entry.terms, cause);
    }
    let mut goes_on = false;
    if answer.ok_or_else(|| questions::offer(month, &strike, has_price))? {
        if new {
            effects::apply(month, &kind.first, &mut strike)?;
        }
        goes_on = resolve(month, kind, &mut strike, bonus)?;
    } else {
        month.record(Happening::Declined);
    }
    if goes_on
        && month.has_room(
            month.kingdom.events.iter().filter(|event| event.begun).count(),
            MOST_RUNNING_EVENTS,
            "events running at once",
        )
    {
        month.kingdom.events.push(RunningEvent { begun: true, ..strike.event });
    }
    month.record(Happening::EventOver { continues: goes_on });
    Ok(())
}

/// Makes the event's checks and applies their outcome. True means that it goes on.
fn resolve(month: &mut Month, kind: &Event, strike: &mut Strike<'_>, bonus: i64) -> Result<bool, Halt> {
    let waits = kind.checks_wait && !strike.event.begun;
    if kind.checks.is_empty() || waits || !questions::is_tried(month, kind, strike)? {
        let only = kind.outcomes.first().filter(|_| kind.checks.is_empty());
        return conclude(month, only.unwrap_or(&kind.unchecked), strike);
    }
    let is_cut_off = strike.event.hex.and_then(|hex| month.kingdom.land()[hex].cut_off);
    let bonus = bonus - is_cut_off.map_or(0, |since| 1 + month.kingdom.turn - since)
        + if kind.is_continuous() { month.kingdom.total(Stat::EventChecks) } else { 0 };
    let mut help = hire(month, strike.entry);
    let rounds = if matches!(kind.target, Target::Lots | Target::Hexes) {
        strike::victims(month, kind.target, strike)?
    } else {
        1
    };
    questions::wait_for_the_party(month, kind, strike, rounds, bonus + help)?;
    let mut goes_on = false;
    for round in 0..rounds {
        strike.next_victim = round;
        if kind.target == Target::Lots && !strike.rolls.has_check() && !strike::has_victim(month, strike) {
            kind.checks.iter().for_each(|_| month.dice.skip(&strike.rolls));
            continue;
        }
        let bonus = bonus + if kind.target == Target::Lots { strike::frailty(month, strike) } else { 0 };
        let tests = kind.checks.iter().map(|&stat| {
            let test = Check {
                bonus: bonus
                    + std::mem::take(&mut help)
                    + festivals::crowding(month.kingdom, stat, &strike.event)
                    + guards::bonus(month.kingdom, stat, &strike.event, &strike.entry.foe),
                ..Check::new(Cause::Event(strike.event.kind), stat)
            };
            month.check(&mut strike.rolls, test)
        });
        // Every missing check is noted before the first of them halts the event.
        let results = tests.collect::<Vec<_>>().into_iter().collect::<Result<Vec<_>, Halt>>()?;
        if results.iter().any(|tested| tested.outcome.is_none()) {
            goes_on |= strike.event.begun;
            continue;
        }
        let passed = results.iter().filter(|tested| tested.passed()).count();
        strike.event.passes_in_a_row = if passed == results.len() { strike.event.passes_in_a_row + 1 } else { 0 };
        let is_ended = kind.ends_after.is_some_and(|passes| strike.event.passes_in_a_row >= passes);
        if let Some(outcome) = kind.outcomes.get(passed).filter(|_| !is_ended) {
            goes_on |= conclude(month, outcome, strike)?;
        }
    }
    Ok(goes_on)
}

fn conclude(month: &mut Month, outcome: &Outcome, strike: &mut Strike<'_>) -> Result<bool, Halt> {
    outcome.told.iter().for_each(|told| month.record(Happening::Told(told.clone())));
    effects::apply(month, &outcome.effects, strike)?;
    if outcome.spreads {
        let spread = secrets::events::offshoot(month.kingdom, &strike.event);
        month.kingdom.events.push(RunningEvent { begun: false, passes_in_a_row: 0, lot: None, ..spread });
    }
    Ok(outcome.continues)
}

/// The bonus that hired adventurers give the first check.
fn hire(month: &mut Month, entry: &EventEntry) -> i64 {
    let (Some(level), span) = (entry.hire, month.span()) else { return 0 };
    let Some(band) = month.rules.event_phase.adventurers.iter().rfind(|band| band.level <= level).cloned() else {
        month.needless(
            span,
            "these rules have no adventurers to hire",
            "leave `hire` out, and give the check as a total",
        );
        return 0;
    };
    month.report(allowance::check_count(month.kingdom, HIRINGS, 1, "the limit is 1", span));
    month.kingdom.allowance.spend(HIRINGS, span);
    let cost = month.price(&entry.terms, Some(band.cost));
    month.record(Happening::Hired { level, cost });
    month.change_treasury(-cost, Cause::Rule(Rule::HiredAdventurers));
    band.bonus
}

fn count_tally(month: &Month, tally: &Tally, event: &RunningEvent, waiting: &[RunningEvent]) -> i64 {
    let (rules, land) = (&*month.rules, month.kingdom.land());
    let (is_local, towns) = (guards::is_local(month.kingdom, event), guards::towns_struck(month.kingdom, event));
    let count = |kind: &Id<_>| towns.clone().map(|town| town.count(&[*kind], rules)).sum::<i64>();
    let features = match event.hex {
        Some(hex) => {
            land[hex].has.iter().filter(|has| rules.feature_serves_as(has.value, &tally.features)).count() as i64
        }
        None if is_local || tally.features.is_empty() => 0,
        None => land.claimed_with(&tally.features, rules),
    };
    let others =
        month.kingdom.events.iter().chain(waiting).filter(|other| other.begun && tally.events.contains(&other.kind));
    let figure = tally.figure.map_or(0, |stat| standing::modifier_in(month.kingdom, event.settlement, stat));
    tally.buildings.iter().map(count).sum::<i64>()
        + features
        + others.filter(|other| !is_local || other.settlement == event.settlement).count() as i64
        + if tally.trade_routes { routes::established(month.kingdom).count() as i64 } else { 0 }
        + figure
}
