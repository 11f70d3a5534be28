//! The lines in which `roll` tells the GM a month: each die, and what came of it.
//!
//! Which happening gets a line is settled where it gets its sentence, in `happenings.rs`.

use std::fmt::Display;

use serde::Serialize;

use super::events::Setting;
use super::narrator::Narrator;
use crate::advice::Draw;
use crate::campaign::LoadedCampaign;
use crate::dice::{Amount, Outcome};
use crate::kingdom::{Cause, HeldAttribute, Hex, Kingdom, Person, Rule, Settlement, Until};
use crate::replay::{Account, BattleRecord, History};
use crate::report::Edition;
use crate::report::war::tell_rounds;
use crate::rules::{Event, Figures, Id, Stat};
use crate::source::{Sources, list};

#[derive(Serialize)]
pub struct Phase {
    pub name: String,
    /// The manor whose own phase it is.
    pub manor: Option<String>,
    pub lines: Vec<Line>,
}

#[derive(Serialize)]
pub struct Line {
    /// Above 0 for what is part of an event or a battle.
    pub depth: usize,
    pub text: String,
}

/// The last month of `history`, as far as `last_phase`, or else whole.
pub fn minutes(
    content: &LoadedCampaign,
    history: &History,
    sources: &Sources,
    draws: &[(usize, Draw)],
    last_phase: Option<usize>,
) -> Vec<Phase> {
    let edition = Edition::new(content, history, sources, &|_, _| Err(String::new()), true);
    let manors: Vec<Edition> = history.kingdom.land().all_manors().map(|(id, _)| edition.of_manor(id)).collect();
    let phases = content.rules.phases.iter().enumerate().map(|(position, phase)| (Some(position), &*phase.name));
    let phases = phases.chain([(None, "The month's end")]).take(last_phase.map_or(usize::MAX, |last| last + 1));
    let tell = |(position, name): (_, &str), books: &Edition| {
        let (kingdom, manor) = (books.kingdom(), books.kingdom().viewpoint());
        let log: Vec<_> = books.now().log.iter().filter(|entry| entry.phase == position).cloned().collect();
        let mut narrator = Narrator::new(books, books.now());
        let minutes = narrator.minutes.insert(Minutes { kingdom, lines: Vec::new(), open: None, event: None });
        let draws = draws.iter().filter(|(phase, draw)| Some(*phase) == position && draw.manor == manor);
        draws.for_each(|(_, draw)| minutes.draw(draw));
        narrator.tell_log(&log);
        let lines = Some(narrator.minutes?.lines).filter(|lines| !lines.is_empty())?;
        Some(Phase { name: name.into(), manor: manor.map(|id| kingdom.land()[id].name.to_string()), lines })
    };
    phases.flat_map(|phase| [&edition].into_iter().chain(&manors).filter_map(move |books| tell(phase, books))).collect()
}

pub struct Minutes<'a> {
    kingdom: &'a Kingdom,
    lines: Vec<Line>,
    /// The cause of the last line, while results can still be added to it; and a verdict that the first would replace.
    open: Option<(Cause, Option<&'static str>)>,
    /// The event being told, and whether it has had a check.
    event: Option<(Id<Event>, Setting, bool)>,
}

impl Minutes<'_> {
    pub fn say(&mut self, text: impl Display) {
        self.say_below(0, text);
    }

    fn say_below(&mut self, depth: usize, text: impl Display) {
        self.open = None;
        self.lines.push(Line { depth: depth + usize::from(self.event.is_some()), text: text.to_string() });
    }

    /// A line about `cause`, which is named unless it is the event being told.
    pub fn about(&mut self, cause: Cause, text: impl Display) {
        match self.event {
            Some((event, ..)) if cause == Cause::Event(event) => self.say(text),
            _ => self.say(format!("{}: {text}", self.kingdom.name_of(cause))),
        }
        self.open = Some((cause, None));
    }

    /// Adds to the line of the check or action that brought it about.
    pub fn result(&mut self, cause: Cause, text: impl Display) {
        let Some((line, (_, verdict))) = self.lines.last_mut().zip(self.open.as_mut().filter(|it| it.0 == cause))
        else {
            return self.about(cause, text);
        };
        match verdict.take() {
            Some(verdict) => line.text.replace_range(line.text.len() - verdict.len().., &text.to_string()),
            None => line.text += &format!("; {text}"),
        }
    }

    /// A sentence of the rules.
    pub fn quote(&mut self, lead: &str, text: &str) {
        self.say(lead.to_owned() + &self.event.as_ref().map_or(text.into(), |(_, setting, _)| setting.fill(text)));
    }

    fn draw(&mut self, draw: &Draw) {
        let rules = &self.kingdom.rules;
        let verdict = if draw.rolls.is_empty() { "no new event" } else { "an event" };
        self.say(format!("d% {} against a chance of {}%: {verdict}", draw.die, draw.chance));
        for &(table, die, danger) in &draw.rolls {
            let danger = if danger == 0 { String::new() } else { format!(" {danger:+} Danger") };
            self.say(format!("d% {die}{danger} on {}", rules.event_tables.name(table)));
        }
        for &event in &draw.rerolled {
            self.say(format!("{} finds nothing to strike, and is rolled again", rules.events.name(event)));
        }
        for &event in &draw.spared {
            self.say(format!("{} finds nothing to strike, and counts as no event", rules.events.name(event)));
        }
    }

    pub fn change(&mut self, cause: Cause, account: Account, amount: i64, balance: i64) {
        let account = if account == Account::Treasury { "Treasury" } else { "Unrest" };
        let by = if amount.abs() == 1 { String::new() } else { format!(" by {}", amount.abs()) };
        self.result(cause, format!("{account} {}{by} to {balance}", if amount > 0 { "rises" } else { "falls" }));
    }

    /// `sum` is the die, the modifier and the total, as far as they are known.
    pub fn check(&mut self, cause: Cause, stat: Stat, sum: (Option<i64>, i64, Option<i64>), dc: i64, outcome: Outcome) {
        let sum = match sum {
            (Some(die), by, Some(total)) => format!(" {die} {} {} = {total}", if by < 0 { '-' } else { '+' }, by.abs()),
            (.., total) => total.map(|total| format!(" {total}")).unwrap_or_default(),
        };
        let (against, verdict) = match (&self.kingdom.rules.moves, outcome) {
            (None, _) => (format!(" against DC {dc}"), verdict(outcome)),
            (Some(_), Outcome::Fail) => (String::new(), "a miss, which is the GM's to tell"),
            (Some(_), _) => (String::new(), verdict(outcome)),
        };
        let text = format!("{}{sum}{against}: {verdict}", stat.title());
        if cause == Cause::Rule(Rule::StabilityCheck) {
            self.say(text)
        } else {
            self.about(cause, text)
        }
        self.open = Some((cause, Some(verdict).filter(|_| outcome == Outcome::Pass)));
        self.event.iter_mut().for_each(|(.., is_checked)| *is_checked = true);
    }

    pub fn dice(&mut self, cause: Cause, amount: Amount, faces: &[i64]) {
        let faces = list(faces.iter().map(i64::to_string), "and");
        self.result(cause, format!("{} rolls {faces}", amount.to_string().trim_start_matches('-')));
    }

    pub fn modified(&mut self, cause: Cause, figures: &Figures, until: Until) {
        let figures = list(figures.iter().map(|(stat, amount)| format!("{} {amount:+}", stat.title())), "and");
        match until {
            Until::Never => self.result(cause, figures),
            Until::Events => self.result(cause, format!("{figures} until the next Event phase")),
            Until::EndOf(turn) => self.result(cause, format!("{figures} until the end of turn {turn}")),
        }
    }

    pub fn lost(&mut self, land: Cause) {
        self.say(format!("{} is lost", self.kingdom.name_of(land)));
    }

    pub fn attribute(&mut self, settlement: Id<Settlement>, attribute: Id<HeldAttribute>) {
        let town = &self.kingdom.land()[settlement];
        let held = &town.attributes[attribute.index()];
        let until = held.until.map(|turn| format!(", until the end of turn {turn}")).unwrap_or_default();
        self.say(format!("{} gains the attribute {}{until}", town.name, self.kingdom.rules.attributes.name(held.kind)));
    }

    pub fn battle(&mut self, battle: &BattleRecord) {
        let names: Vec<String> = battle.armies.iter().map(|one| self.kingdom.name_of(Cause::Army(one.army))).collect();
        self.say(battle.name.as_deref().unwrap_or("A battle"));
        for round in tell_rounds(&self.kingdom.rules.war, &battle.rounds, &names) {
            self.say_below(1, round.title);
            round.sentences.iter().for_each(|sentence| self.say_below(2, sentence));
        }
        for (name, one) in names.iter().zip(&battle.armies) {
            self.say_below(1, format!("{name}: {}, with {} of {} hp", one.end.fate, one.end.hp, one.strength.hp));
        }
    }

    pub fn open_event(
        &mut self,
        event: Id<Event>,
        (settlement, hex): (Option<Id<Settlement>>, Option<Id<Hex>>),
        leader: Option<Id<Person>>,
        state: &str,
    ) {
        let (rules, land) = (&self.kingdom.rules, self.kingdom.land());
        let place = settlement.map(|id| land[id].name.to_string()).or(hex.map(|id| format!("hex {}", land[id].label)));
        let leader = leader.map(|id| self.kingdom.person(id)).map_or("a leader".into(), |person| {
            person.name.as_deref().map_or(format!("the {}", rules.roles.name(person.role)), str::to_owned)
        });
        let site = place.as_ref().map(|place| format!(" in {place}")).unwrap_or_default();
        self.say(format!("{}{site}{state}", rules.events.name(event)));
        self.event = Some((event, Setting { place: place.unwrap_or("the realm".into()), leader }, false));
    }

    pub fn close_event(&mut self, continues: bool) {
        let unchecked = self.event.iter().filter(|(.., is_checked)| !is_checked);
        let mut optional = unchecked.map(|it| &self.kingdom.rules.events[it.0]).filter(|event| event.checks_optional);
        if let Some(stat) = optional.find_map(|event| event.checks.first()) {
            self.say(format!("If the council tries a {} check, add `check = true` to the entry.", stat.title()));
        }
        continues.then(|| self.say("It goes on next month."));
        (self.event, self.open) = (None, None);
    }
}

pub fn verdict(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Pass => "passed",
        Outcome::Partial => "a partial success",
        Outcome::Fail => "failed",
        Outcome::FailBadly => "failed by 5 or more",
    }
}
