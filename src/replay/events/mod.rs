//! The Event phase: which events strike where, their checks, and whether they go on.

use super::effects::Strike;
use super::{Halt, Happening, Month, Test, Wanted};
use crate::campaign::{EventEntry, Place};
use crate::dice::{Cup, Path};
use crate::kingdom::{Rule, Running, Settlement, Source, Until};
use crate::rules::{Event, Id, Outcome, Stat, Tally, Target};
use crate::source::{Code, Diagnostic};

const HIRINGS: &str = "bands of adventurers";
const MOST_RUNNING_EVENTS: usize = 200;
const MOST_EVENTS_IN_A_MONTH: usize = 300;
const WIDEST_SPREAD: i64 = 100;

impl Month<'_> {
    /// Plays the Event phase with these entries, which stand in the turn's `events`.
    pub fn events(&mut self, entries: &[EventEntry]) {
        self.kingdom.modifiers.retain(|modifier| modifier.until != Until::Events);
        self.answer_petitions();
        let mut waiting = std::mem::take(&mut self.kingdom.events);
        self.kingdom.quiet = true;
        for (index, entry) in entries.iter().enumerate() {
            if !self.has_room(index, MOST_EVENTS_IN_A_MONTH, "events in one month") {
                break;
            }
            let cup = Cup::new(&entry.rolls, Path::new("events").index(index), entry.terms.notes.span);
            let Some(place) = self.action(&quiet(entry), |month| month.place_of(entry)) else { continue };
            let is_it = |running: &Running| {
                let agrees = place.settlement.is_none() || place.settlement == running.settlement;
                running.kind == entry.kind
                    && (!running.begun || agrees && place.hex.is_none_or(|hex| running.hex == Some(hex)))
            };
            // One that has spread has no place yet, so it is meant only if none that has begun is.
            let meant = waiting.iter().enumerate().filter(|(_, running)| is_it(running));
            let position = meant.min_by_key(|(_, running)| !running.begun).map(|(position, _)| position);
            let running = position.map(|position| waiting.remove(position));
            self.kingdom.quiet &= running.is_some();
            let mut notes = entry.terms.notes.clone();
            notes.hidden |= running.as_ref().is_some_and(|running| running.origin.is_hidden());
            let has_place = |running: &Running| running.begun || running.is_provoked_in(self.kingdom.turn);
            let event = running.clone().filter(has_place).unwrap_or(place);
            let played = self.action(&notes, |month| month.attempt(|month| month.strike(entry, event, cup, &waiting)));
            self.kingdom.events.extend(running.filter(|_| played.is_err()));
        }
        self.limit_spreading();
        for running in waiting {
            let (name, cup) = (self.rules.events.name(running.kind), self.cup_for("events", None));
            let why =
                if running.is_provoked_in(self.kingdom.turn) { "an edict has brought on" } else { "is still going on" };
            let text = format!("`events` with {name}, which {why}: {{ type = \"{name}\", roll = … }}");
            let notes =
                crate::campaign::Notes { span: cup.span, hidden: running.origin.is_hidden(), ..Default::default() };
            self.action(&notes, |month| month.need(Source::Event(running.kind), Wanted::Listing, &cup, text));
            self.kingdom.events.push(running);
        }
        self.oppose_attributes();
    }

    /// An event spreads only while the kingdom has a place that is free of it; else it would double every month.
    fn limit_spreading(&mut self) {
        let spreading: Vec<Running> = self.kingdom.events.extract_if(.., |running| !running.begun).collect();
        for spread in spreading {
            let (kind, land) = (&self.rules.events[spread.kind], self.kingdom.land());
            let homes =
                |town: &Settlement| if kind.needs.is_empty() { 1 } else { town.count(&kind.needs, &self.rules) };
            let places = match kind.target {
                Target::Settlement => land.towns().map(|(_, town)| homes(town)).sum(),
                _ => land.size(),
            };
            let struck = self.kingdom.events.iter().filter(|running| running.kind == spread.kind).count() as i64;
            self.kingdom.events.extend((struck < places.clamp(1, WIDEST_SPREAD)).then_some(spread));
        }
    }

    /// An event of the opening position, which is already going on.
    pub(super) fn resume_event(&mut self, entry: &EventEntry) {
        self.action(&entry.terms.notes, |month| {
            let mut event = month.place_of(entry)?;
            if !month.rules.events[entry.kind].is_continuous() {
                let message = format!("{} is not a continuous event", month.rules.events.name(entry.kind));
                let hint = "a bonus that is still running is a [[modifier]] with `next_months`";
                return month.found(Err(Diagnostic::error(Code::BadValue, month.span(), message).hint(hint)));
            }
            let needs_town = matches!(month.rules.events[entry.kind].target, Target::Settlement | Target::FreeLot);
            if needs_town && event.settlement.is_none() {
                let only = month.found(month.kingdom.settlement_named(None, month.span()))?;
                (event.settlement, event.hex) = (Some(only), month.kingdom.land()[only].hex);
            }
            month.occupy(entry, &mut event).ok()?;
            month.kingdom.events.push(Running { begun: true, ..event });
            Some(())
        });
    }

    /// The event at whatever place its entry names; none if a name is unknown.
    fn place_of(&mut self, entry: &EventEntry) -> Option<Running> {
        let (kind, origin) = (entry.kind, self.kingdom.origin(&entry.terms.notes));
        let mut event =
            Running { kind, settlement: None, hex: None, lot: None, begun: false, passes_in_a_row: 0, origin };
        if let Some(name) = &entry.settlement {
            event.settlement = Some(self.found(self.kingdom.settlement_named(Some(name), name.span))?);
        }
        if let Some(label) = entry.hex.first() {
            event.hex = Some(self.found(self.kingdom.hex_named(label))?);
        }
        for place in entry.at.iter().filter(|place| matches!(place.value, Place::Lots { .. }) && place.lots().is_none())
        {
            let problem = Diagnostic::error(Code::OffGrid, place.span, "this lot is not on the grid");
            self.object([problem.hint("lots are columns A to F and rows 1 to 6")]);
        }
        let land = self.kingdom.land();
        event.hex = event.hex.or(event.settlement.and_then(|settlement| land[settlement].hex));
        event.settlement = event.settlement.or(event.hex.and_then(|hex| land.towns_in(hex).next().map(|(id, _)| id)));
        Some(event)
    }

    /// Completes the place of a new event. False means that there is nothing for it to strike.
    fn aim(&mut self, entry: &EventEntry, event: &mut Running, cup: &Cup<'_>) -> Result<bool, Halt> {
        let (rules, cause) = (self.rules.clone(), Source::Event(entry.kind));
        let kind = &rules.events[entry.kind];
        let land = self.kingdom.land();
        let needs_town = matches!(kind.target, Target::Settlement | Target::Lots | Target::FreeLot);
        let needs_place =
            kind.target == Target::Hex && kind.blocks.is_some() && event.hex.is_none() && entry.terrain.is_none();
        if event.settlement.is_none() && (needs_town || needs_place) {
            let towns = land.towns().filter(|(_, town)| kind.needs.is_empty() || town.count(&kind.needs, &rules) > 0);
            match towns.take(2).collect::<Vec<_>>()[..] {
                [] => return Ok(!needs_town),
                [(id, town)] => (event.settlement, event.hex) = (Some(id), town.hex),
                _ => return Err(self.need_choice(cause, cup, "in", "the settlement that it strikes")),
            }
        }
        self.occupy(entry, event)?;
        Ok(event
            .settlement
            .is_none_or(|id| kind.needs.is_empty() || self.kingdom.land()[id].count(&kind.needs, &rules) > 0))
    }

    /// Gives an event that takes a free lot the one that its entry names.
    fn occupy(&mut self, entry: &EventEntry, event: &mut Running) -> Result<(), Halt> {
        let target = self.rules.events[entry.kind].target;
        let (Target::FreeLot, Some(settlement), Some(place)) = (target, event.settlement, entry.at.first()) else {
            return Ok(());
        };
        let district = self.district_of(entry, settlement)?;
        event.lot = Some(district).zip(place.lots());
        if let Some(building) = self.building_at(settlement, district, place.value) {
            let name = self.rules.buildings.name(self.kingdom.land()[settlement][building].kind);
            let message = format!("this event takes a free lot, and the {name} is there");
            self.object([Diagnostic::error(Code::LotTaken, place.span, message).hint("choose an empty lot")]);
        }
        Ok(())
    }

    fn strike(
        &mut self,
        entry: &EventEntry,
        mut event: Running,
        cup: Cup<'_>,
        waiting: &[Running],
    ) -> Result<(), Halt> {
        let rules = self.rules.clone();
        let (kind, new, cause) = (&rules.events[entry.kind], !event.begun, Source::Event(entry.kind));
        if new && !self.aim(entry, &mut event, &cup)? {
            let message = format!("{} finds no settlement that it could strike", rules.events.name(entry.kind));
            self.needless(self.span(), &message, "it counts as no event");
            return Ok(());
        }
        let leader =
            entry.target.as_ref().map(|name| self.found(self.kingdom.leader_named(name)).ok_or(Halt)).transpose()?;
        let leader = leader.and_then(|(_, holders)| holders.first().copied());
        let (settlement, hex) = (event.settlement, event.hex);
        self.record(Happening::Event { event: entry.kind, new, settlement, hex, leader });
        kind.told.iter().filter(|_| new).for_each(|told| self.record(Happening::Told(told.clone())));
        let calm = self.kingdom.unrest <= 0 && self.kingdom.events.is_empty() && waiting.is_empty();
        let bonus = self.tally(&kind.plus, &event, waiting) - self.tally(&kind.minus, &event, waiting);
        let mut strike = Strike::new(entry, event, cup, leader, calm);
        let answer = if kind.offer && new { entry.pay.or(entry.accept) } else { Some(true) };
        let has_price = kind.first.iter().any(|effect| effect.price.is_some());
        if !has_price && entry.hire.is_none() {
            self.pay_if_priced(&entry.terms, cause);
        }
        let key = if has_price { "pay" } else { "accept" };
        let mut goes_on = false;
        if answer.ok_or_else(|| self.need_choice(cause, &cup, key, "true or false, as the players decide"))? {
            if new {
                self.apply(&kind.first, &mut strike)?;
            }
            goes_on = self.resolve(kind, &mut strike, bonus)?;
        } else {
            self.record(Happening::Declined);
        }
        if goes_on
            && self.has_room(
                self.kingdom.events.iter().filter(|event| event.begun).count(),
                MOST_RUNNING_EVENTS,
                "events running at once",
            )
        {
            self.kingdom.events.push(Running { begun: true, ..strike.event });
        }
        self.record(Happening::EventOver { continues: goes_on });
        Ok(())
    }

    /// Makes the event's checks and applies their outcome. True means that it goes on.
    fn resolve(&mut self, kind: &Event, strike: &mut Strike<'_>, bonus: i64) -> Result<bool, Halt> {
        let waits = kind.checks_wait && !strike.event.begun;
        if kind.checks.is_empty() || waits || kind.checks_optional && !strike.cup.has_check() {
            let only = kind.outcomes.first().filter(|_| kind.checks.is_empty());
            return self.conclude(only.unwrap_or(&kind.unchecked), strike);
        }
        let is_cut_off = strike.event.hex.and_then(|hex| self.kingdom.land()[hex].cut_off);
        let bonus = bonus - is_cut_off.map_or(0, |since| 1 + self.kingdom.turn - since)
            + if kind.is_continuous() { self.kingdom.total(Stat::EventChecks) } else { 0 };
        let mut help = self.hire(strike.entry);
        let rounds =
            if matches!(kind.target, Target::Lots | Target::Hexes) { self.victims(kind.target, strike)? } else { 1 };
        let mut goes_on = false;
        for round in 0..rounds {
            strike.next_victim = round;
            if kind.target == Target::Lots && !strike.cup.has_check() && !self.has_victim(strike) {
                kind.checks.iter().for_each(|_| self.dice.skip(&strike.cup));
                continue;
            }
            let bonus = bonus + if kind.target == Target::Lots { self.frailty(strike) } else { 0 };
            let tests = kind.checks.iter().map(|&stat| {
                let test = Test {
                    bonus: bonus + std::mem::take(&mut help) + self.kingdom.crowding(stat, &strike.event),
                    ..Test::new(Source::Event(strike.event.kind), stat)
                };
                self.check(&mut strike.cup, test)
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
                goes_on |= self.conclude(outcome, strike)?;
            }
        }
        Ok(goes_on)
    }

    fn conclude(&mut self, outcome: &Outcome, strike: &mut Strike<'_>) -> Result<bool, Halt> {
        outcome.told.iter().for_each(|told| self.record(Happening::Told(told.clone())));
        self.apply(&outcome.effects, strike)?;
        if outcome.spreads {
            let spread = Running { begun: false, passes_in_a_row: 0, lot: None, ..strike.event.clone() };
            self.kingdom.events.push(spread);
        }
        Ok(outcome.continues)
    }

    /// The bonus that hired adventurers give the first check.
    fn hire(&mut self, entry: &EventEntry) -> i64 {
        let (Some(level), span) = (entry.hire, self.span()) else { return 0 };
        let Some(band) = self.rules.event_phase.adventurers.iter().rfind(|band| band.level <= level).cloned() else {
            self.needless(
                span,
                "these rules have no adventurers to hire",
                "leave `hire` out, and give the check as a total",
            );
            return 0;
        };
        self.object(self.kingdom.check_count(HIRINGS, 1, "the limit is 1", span));
        self.kingdom.allowance.spend(HIRINGS, span);
        let cost = self.price(&entry.terms, Some(band.cost));
        self.record(Happening::Hired { level, cost });
        self.change_treasury(-cost, Source::Rule(Rule::HiredAdventurers));
        band.bonus
    }

    fn tally(&self, tally: &Tally, event: &Running, waiting: &[Running]) -> i64 {
        let (rules, land) = (&*self.rules, self.kingdom.land());
        let is_local =
            event.settlement.is_some() || event.hex.is_some() || rules.events[event.kind].target == Target::Hex;
        let whole_hex = event.hex.filter(|_| rules.events[event.kind].target == Target::Hex);
        let towns = land.towns().filter(|&(id, town)| {
            !is_local || event.settlement == Some(id) || whole_hex.is_some() && town.hex == whole_hex
        });
        let count = |kind: &Id<_>| towns.clone().map(|(_, town)| town.count(&[*kind], rules)).sum::<i64>();
        let features = match event.hex {
            Some(hex) => {
                land[hex].has.iter().filter(|has| rules.feature_serves_as(has.value, &tally.features)).count() as i64
            }
            None if is_local || tally.features.is_empty() => 0,
            None => land.claimed_with(&tally.features, rules),
        };
        let others =
            self.kingdom.events.iter().chain(waiting).filter(|other| other.begun && tally.events.contains(&other.kind));
        let figure = tally.figure.map_or(0, |stat| self.kingdom.modifier_in(event.settlement, stat));
        tally.buildings.iter().map(count).sum::<i64>()
            + features
            + others.filter(|other| !is_local || other.settlement == event.settlement).count() as i64
            + if tally.trade_routes { self.kingdom.trade_routes().count() as i64 } else { 0 }
            + figure
    }
}

fn quiet(entry: &EventEntry) -> crate::campaign::Notes {
    crate::campaign::Notes { story: None, secret: None, ..entry.terms.notes.clone() }
}
