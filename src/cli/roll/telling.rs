//! A month in a few lines for the GM's terminal: each roll, and what came of it.

use crate::advice::Draw;
use crate::cli::console::{bold, dim, printable};
use crate::dice::Outcome;
use crate::kingdom::{Cause, Hex, Kingdom, Person, Rule, Settlement, Until, Where};
use crate::replay::{Account, Affair, BattleRecord, Happening, LogEntry, Record};
use crate::report::war::tell_rounds;
use crate::rules::{Event, Id};
use crate::source::list;

/// The month as far as `last_phase`, or else whole.
pub(super) fn tell(kingdom: &Kingdom, month: &Record, draws: &[(usize, Draw)], last_phase: Option<usize>) -> String {
    let mut text = bold(format!("{}, turn {}", printable(&month.name), month.number)) + "\n";
    let phases = kingdom.rules.phases.iter().enumerate().map(|(position, phase)| (Some(position), &*phase.name));
    let phases = phases.chain([(None, "The month's end")]).take(last_phase.map_or(usize::MAX, |last| last + 1));
    let manors: Vec<Kingdom> = kingdom.land().all_manors().map(|(id, _)| kingdom.manor_view(id)).collect();
    for (position, name) in phases {
        for books in std::iter::once(kingdom).chain(&manors) {
            let (mut teller, manor) = (Teller::new(books), books.viewpoint());
            let draws = draws.iter().filter(|(phase, draw)| Some(*phase) == position && draw.manor == manor);
            draws.for_each(|(_, draw)| teller.draw(draw));
            let log = month.log.iter().flat_map(|entry| entry.of(manor));
            log.filter(|entry| entry.phase == position).for_each(|entry| teller.entry(entry));
            if !teller.lines.is_empty() {
                let place = manor.map(|manor| format!(" in {}", kingdom.land()[manor].name)).unwrap_or_default();
                text += &format!("\n{}\n", dim(printable(&format!("{name}{place}"))));
                text.extend(teller.lines.iter().map(|line| format!("  {}\n", printable(line))));
            }
        }
    }
    text
}

struct Teller<'a> {
    kingdom: &'a Kingdom,
    lines: Vec<String>,
    /// The cause of the last line, while its results can still be added to it.
    open: Option<Cause>,
    /// What to say of the last check if nothing comes of it.
    verdict: Option<&'static str>,
    /// The event being told, and what stands for {place} and {leader} in its sentences.
    event: Option<(Id<Event>, String, String)>,
}

impl<'a> Teller<'a> {
    fn new(kingdom: &'a Kingdom) -> Self {
        Self { kingdom, lines: Vec::new(), open: None, verdict: None, event: None }
    }

    fn say(&mut self, line: impl std::fmt::Display) {
        (self.open, self.verdict) = (None, None);
        self.lines.push(format!("{}{line}", if self.event.is_some() { "  " } else { "" }));
    }

    /// A line about `cause`, which is named unless that goes without saying.
    fn begin(&mut self, cause: Cause, is_plain: bool, line: String) {
        let is_event = self.event.as_ref().is_some_and(|(event, ..)| cause == Cause::Event(*event));
        self.say(if is_plain || is_event { line } else { format!("{}: {line}", self.kingdom.name_of(cause)) });
        self.open = Some(cause);
    }

    /// Adds to the line of the check or action that brought it about.
    fn result(&mut self, cause: Cause, result: String) {
        let (Some(line), true) = (self.lines.last_mut(), self.open == Some(cause)) else {
            return self.begin(cause, false, result);
        };
        match self.verdict.take() {
            Some(verdict) => line.replace_range(line.len() - verdict.len().., &result),
            None => *line += &format!("; {result}"),
        }
    }

    fn draw(&mut self, draw: &Draw) {
        let rules = &self.kingdom.rules;
        let verdict = if draw.rolls.is_empty() { "no new event" } else { "an event" };
        self.say(format!("d% {} against a chance of {}%: {verdict}", draw.die, draw.chance));
        for &(table, die, danger) in &draw.rolls {
            let danger = if danger == 0 { String::new() } else { format!(" {danger:+} Danger") };
            self.say(format!("d% {die}{danger} on {}", rules.event_tables.name(table)));
        }
        for &event in &draw.spared {
            self.say(format!("{} finds nothing to strike, and counts as no event", rules.events.name(event)));
        }
    }

    fn entry(&mut self, entry: &LogEntry) {
        let (kingdom, rules) = (self.kingdom, &self.kingdom.rules);
        let name = |source| kingdom.name_of(source);
        match &entry.what {
            &Happening::Change { account, amount, balance, cause } => {
                let account = if account == Account::Treasury { "Treasury" } else { "Unrest" };
                let (verb, by) = (if amount > 0 { "rises" } else { "falls" }, amount.abs());
                let by = if by == 1 { String::new() } else { format!(" by {by}") };
                self.result(cause, format!("{account} {verb}{by} to {balance}"));
            }
            &Happening::Check { cause, stat, die, modifier, total, dc, outcome } => {
                let sum = match (die, total) {
                    (Some(die), Some(total)) => {
                        format!(" {die} {} {} = {total}", if modifier < 0 { '-' } else { '+' }, modifier.abs())
                    }
                    (_, total) => total.map(|total| format!(" {total}")).unwrap_or_default(),
                };
                let (title, verdict) = (stat.title(), verdict(outcome));
                let (against, verdict) = match (&rules.moves, outcome) {
                    (None, _) => (format!(" against DC {dc}"), verdict),
                    (Some(_), Outcome::Fail) => (String::new(), "a miss, which is the GM's to tell"),
                    (Some(_), _) => (String::new(), verdict),
                };
                self.begin(
                    cause,
                    cause == Cause::Rule(Rule::StabilityCheck),
                    format!("{title}{sum}{against}: {verdict}"),
                );
                self.verdict = Some(verdict).filter(|_| outcome == Outcome::Pass);
            }
            Happening::Dice { cause, amount, faces, .. } => {
                let faces = list(faces.iter().map(i64::to_string), "and");
                self.result(*cause, format!("{} rolls {faces}", amount.to_string().trim_start_matches('-')));
            }
            Happening::Modified { figures, until, cause, .. } => {
                let figures = list(figures.iter().map(|(stat, amount)| format!("{} {amount:+}", stat.title())), "and");
                let until = match until {
                    Until::Never => String::new(),
                    Until::Events => " until the next Event phase".to_owned(),
                    Until::EndOf(turn) => format!(" until the end of turn {turn}"),
                };
                self.result(*cause, figures + &until);
            }
            &Happening::Event { event, new, settlement, hex, leader, .. } => {
                self.open_event(event, if new { "" } else { " goes on" }, settlement, hex, leader);
            }
            &Happening::Petition { event, met, settlement, hex } => {
                self.open_event(
                    event,
                    if met { ": its wish was met" } else { ": its wish was not met" },
                    settlement,
                    hex,
                    None,
                );
            }
            Happening::Told(text) => self.say(self.filled(text)),
            Happening::Narrate(text) => self.say(format!("For the GM: {}", self.filled(text))),
            &Happening::EventOver { continues } => self.close_event(continues),
            Happening::Affair(affair) => self.affair(affair),
            Happening::Declined => self.say("The council declines."),
            Happening::NextConsumption(percent) => self.say(format!("Next month's Consumption is {percent}%")),
            Happening::Spoilt(loss) => self.say(format!("Next month's Consumption rises by {loss}")),
            Happening::Anarchy(true) => self.say(format!("The {} falls into anarchy.", kingdom.noun())),
            Happening::Anarchy(false) => self.say("Order is restored."),
            Happening::Taxed(None) => self.say("With the seat vacant, no taxes are collected."),
            &Happening::Vacated { role, .. } => self.say(format!("The seat of {} is vacant", rules.roles.name(role))),
            &Happening::Lost { land: Where::Hex(hex), .. } => self.say(format!("{} is lost", name(Cause::Hex(hex)))),
            Happening::Lost { .. } => self.say("A hex is lost"),
            &Happening::SettlementLost(town) => self.say(format!("{} is lost", name(Cause::Settlement(town)))),
            &Happening::Built { settlement, building, cost: None, .. } => {
                self.begin(Cause::Building(settlement, building), false, "a gift".into());
            }
            &Happening::Destroyed { settlement, building } => {
                self.begin(Cause::Building(settlement, building), false, "destroyed".into());
            }
            &Happening::Damaged { settlement, building } => {
                self.begin(Cause::Building(settlement, building), false, "damaged".into());
            }
            &Happening::Finished { settlement, building } => {
                self.begin(Cause::Building(settlement, building), false, "opened as the month began".into());
            }
            &Happening::Stalled { settlement, building } => {
                self.begin(Cause::Building(settlement, building), false, "work pauses".into());
            }
            &Happening::Closed { settlement, building } => {
                self.result(Cause::Building(settlement, building), "it closes".into());
            }
            &Happening::Reopened { settlement, building } => {
                self.result(Cause::Building(settlement, building), "it opens again".into());
            }
            &Happening::SpellLapsed { settlement, building } => {
                self.begin(Cause::Building(settlement, building), false, "its spell lapses".into());
            }
            &Happening::AttributeGained { settlement, attribute } => {
                let (town, held) = (&kingdom.land()[settlement], attribute.index());
                let until = town.attributes[held].until.map(|turn| format!(", until the end of turn {turn}"));
                let gained = rules.attributes.name(town.attributes[held].kind);
                self.say(format!("{} gains the attribute {gained}{}", town.name, until.unwrap_or_default()));
            }
            &Happening::AttributeEnded { settlement, attribute } => {
                self.result(Cause::Attribute(settlement, attribute), "it ends".into());
            }
            &Happening::ImprovementLost { feature, land, .. } => {
                self.begin(Cause::Feature(feature, land.hex()), false, "lost".into());
            }
            Happening::Battle(battle) => self.battle(battle),
            &Happening::Milestone(id) => {
                self.say(format!("{}: {} XP", rules.milestones.name(id), rules.milestones[id].xp));
            }
            _ => {}
        }
    }

    fn battle(&mut self, battle: &BattleRecord) {
        let names: Vec<String> = battle.armies.iter().map(|one| self.kingdom.name_of(Cause::Army(one.army))).collect();
        self.say(battle.name.as_deref().unwrap_or("A battle"));
        for round in tell_rounds(&self.kingdom.rules.war, &battle.rounds, &names) {
            self.say(format!("  {}", round.title));
            round.sentences.iter().for_each(|sentence| self.say(format!("    {sentence}")));
        }
        for (name, one) in names.iter().zip(&battle.armies) {
            self.say(format!("  {name}: {}, with {} of {} hp", one.end.fate, one.end.hp, one.strength.hp));
        }
    }

    fn affair(&mut self, affair: &Affair) {
        match affair {
            Affair::Issued { edict, leader } => {
                let leader = leader.map(|id| self.kingdom.name_of(Cause::Leader(self.kingdom.person(id).role, id)));
                self.say(edict.title().to_owned() + &leader.map(|name| format!(" ({name})")).unwrap_or_default());
            }
            &Affair::SkillCheck { cause, skill, total, dc, outcome, .. } => {
                let total = total.map(|total| format!(" {total}")).unwrap_or_default();
                self.begin(cause, false, format!("{skill}{total} against DC {dc}: {}", verdict(outcome)));
            }
            _ => crate::report::tell_plainly(self.kingdom, affair).into_iter().for_each(|text| self.say(text)),
        }
    }

    fn open_event(
        &mut self,
        event: Id<Event>,
        state: &str,
        settlement: Option<Id<Settlement>>,
        hex: Option<Id<Hex>>,
        leader: Option<Id<Person>>,
    ) {
        let (kingdom, land) = (self.kingdom, self.kingdom.land());
        let place = settlement.map(|id| land[id].name.to_string()).or(hex.map(|id| format!("hex {}", land[id].label)));
        let leader = leader.map(|id| kingdom.person(id)).map(|person| {
            person.name.as_deref().map_or(format!("the {}", kingdom.rules.roles.name(person.role)), str::to_owned)
        });
        let site = place.as_ref().map(|place| format!(" in {place}")).unwrap_or_default();
        self.say(format!("{}{site}{state}", kingdom.rules.events.name(event)));
        self.event = Some((event, place.unwrap_or("the realm".into()), leader.unwrap_or("a leader".into())));
    }

    fn close_event(&mut self, continues: bool) {
        let event = self.event.as_ref().map(|(event, ..)| &self.kingdom.rules.events[*event]);
        let was_checked = self.lines.iter().rev().take_while(|line| line.starts_with(' ')).any(|l| l.contains(" DC "));
        if let Some(stat) = event.filter(|event| event.checks_optional && !was_checked).and_then(|e| e.checks.first()) {
            self.say(format!("If the council tries a {} check, add its `roll` to the entry.", stat.title()));
        }
        if continues {
            self.say("It goes on next month.");
        }
        (self.event, self.open) = (None, None);
    }

    fn filled(&self, text: &str) -> String {
        let Some((_, place, leader)) = &self.event else { return text.to_owned() };
        text.replace("{place}", place).replace("{leader}", leader)
    }
}

fn verdict(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Pass => "passed",
        Outcome::Partial => "a partial success",
        Outcome::Fail => "failed",
        Outcome::FailBadly => "failed by 5 or more",
    }
}
