//! The one place where each happening of a month is told: by a sentence of the chronicle and, if the table should
//! hear of it as the dice fall, by a line that is jotted in `roll`'s minutes.

use super::events::Setting;
use super::narrator::{Narrator, Topic, facts};
use super::things::{Thing, counted};
use super::war::is_known;
use crate::campaign::Headline;
use crate::dice::Outcome;
use crate::kingdom::{Cause, Rule, Where};
use crate::replay::{Account, Choice, Deed, Happening, LogEntry, Record};
use crate::rules::{Event, Id};

impl<'a> Narrator<'a> {
    pub fn tell_month(&mut self) {
        self.tell_log(&self.record.log);
        self.close();
        self.hidden = false;
        let (before, now) = (self.edition.record(self.record.number - 1), self.record);
        let [old, new] = [before, now].map(|record| self.kingdom.rules.rank(record.standing[Headline::Size]));
        if let Some((old, new)) = old.zip(new).filter(|(old, new)| old.realm != new.realm) {
            self.topic = Topic::Closing;
            let key = if new.size > old.size { "rank_rose" } else { "rank_fell" };
            self.say(key, facts![realm = counted(&new.realm, 1), before = counted(&old.realm, 1)]);
        }
        if self.is_silent()
            && now.needs.is_empty()
            && now.log.iter().all(|entry| entry.hidden || entry.played().is_none())
        {
            self.say("quiet", facts![]);
        }
    }

    pub fn tell_log(&mut self, log: &'a [LogEntry]) {
        let mut setting = Setting::default();
        for entry in log {
            self.turn_to(entry);
            self.topic = topic_of(&entry.what).unwrap_or(self.topic);
            self.tell(&entry.what, log, &mut setting);
        }
    }

    /// Nothing is returned where the reader may not know of the subject.
    fn tell(&mut self, what: &'a Happening, log: &[LogEntry], setting: &mut Setting) -> Option<()> {
        let (kingdom, rules, lens) = (self.kingdom, &*self.kingdom.rules, self.lens);
        match *what {
            Happening::Change { account, amount, balance, cause } => {
                self.jot(|it| it.change(cause, account, amount, balance));
                self.change(account, amount, cause);
            }
            Happening::Check { cause, stat, die, modifier, total, dc, outcome } => {
                self.jot(|it| it.check(cause, stat, (die, modifier, total), dc, outcome));
                self.check(cause, outcome);
            }
            Happening::Dice { cause, amount, ref faces, .. } => self.jot(|it| it.dice(cause, amount, faces)),
            // The GM's list of prices has it.
            Happening::Priced { .. } => {}
            Happening::Noted(ref notes) => self.note(notes),
            Happening::Anarchy(true) => {
                self.jot(|it| it.say(format!("The {} falls into anarchy.", kingdom.noun())));
                self.say("anarchy", facts![]);
            }
            Happening::Anarchy(false) => {
                self.jot(|it| it.say("Order is restored."));
                self.say("anarchy_ended", facts![]);
            }
            Happening::Manor(manor, ref deed) => self.manor_deed(manor, deed)?,
            Happening::Chose(choice) => self.chose(choice),

            Happening::Absent(person) => {
                let name = self.about(self.leader(person))?.name;
                self.gather("absent", facts![], Some(Thing::Name(name)), 0);
            }
            Happening::StoodIn(person) => self.of_leader("stood_in", person)?,
            Happening::Abdicated(person) => self.of_leader("abdicated", person)?,
            Happening::Retasked(person) => self.of_leader("retasked", person)?,
            Happening::Appointed { person, ref replaces } => self.appointed(person, replaces, log)?,
            Happening::Vacated { role, ref by } => {
                self.jot(|it| it.say(format!("The seat of {} is vacant", rules.roles.name(role))));
                match (rules.roles.name(role), self.names(by)) {
                    (role, names) if names.is_empty() => self.say("fell_vacant", facts![role = role]),
                    (role, names) => self.say("left_office", facts![name = names, role = role]),
                }
            }
            Happening::Proclaimed(ref title) => self.say("proclaimed", facts![title = &**title]),
            Happening::Revealed(source) => self.revealed(source)?,
            Happening::Disclosed(ref name) => self.say("revealed", facts![name = &**name]),
            Happening::EdictChanged { edict, to, .. } => {
                let (name, level) = (rules.edicts.name(edict), rules.edicts[edict].levels.name(to));
                let key = if rules.edicts[edict].no_level() == Some(to) { "edict_ended" } else { "edict" };
                self.say(key, facts![edict = name, level = level]);
            }

            Happening::Claimed { land, cost } => {
                let thing = self.land(land)?;
                self.gather(cost.map_or("land_gained", |_| "claimed"), facts![], Some(thing), cost.unwrap_or(0));
            }
            Happening::GainedLand { hexes } => self.say(
                "land_gained",
                facts![what = counted("hex", hexes), count = hexes, was = if hexes == 1 { "was" } else { "were" }],
            ),
            Happening::Lost { land, abandoned } => {
                self.jot(|it| it.lost(land.hex().map_or(Cause::Rule(Rule::CountedHex), Cause::Hex)));
                let thing = self.land(land)?;
                self.gather(if abandoned { "abandoned" } else { "land_lost" }, facts![], Some(thing), 0);
            }
            Happening::CutOff { ref hexes, held } => self.cut_off(hexes, held),
            Happening::Improved { feature, land, cost } => {
                self.improvement(cost.map_or("improvement_gained", |_| "improved"), feature, land, cost)?;
            }
            Happening::ImprovementLost { feature, land, demolished } => {
                self.jot(|it| it.about(Cause::Feature(feature, land.hex()), "lost"));
                let key = if demolished { "improvement_removed" } else { "improvement_lost" };
                self.improvement(key, feature, land, None)?;
            }
            Happening::Settled { settlement, district, ready, cost } => {
                self.settled(settlement, district, ready, cost)?
            }
            Happening::Annexed(settlement) => self.of_town("annexed", settlement)?,
            Happening::SettlementLost(settlement) => {
                self.jot(|it| it.lost(Cause::Settlement(settlement)));
                self.of_town("settlement_lost", settlement)?;
            }
            Happening::CapitalMoved(settlement) => self.of_town("capital_moved", settlement)?,
            Happening::Built { settlement, building, cost, ref savings } => {
                cost.is_none().then(|| self.jot(|it| it.about(Cause::Building(settlement, building), "a gift")));
                self.built(settlement, building, cost, savings)?
            }
            Happening::Begun { settlement, building, months, .. } => self.begun(settlement, building, months)?,
            Happening::Stalled { settlement, building } => {
                self.jot(|it| it.about(Cause::Building(settlement, building), "work pauses"));
                self.of_building("stalled", settlement, building, 0)?;
            }
            Happening::Finished { settlement, building } => {
                self.jot(|it| it.about(Cause::Building(settlement, building), "opened as the month began"));
                self.of_building("finished", settlement, building, 0)?;
            }
            Happening::Closed { settlement, building } => {
                self.jot(|it| it.result(Cause::Building(settlement, building), "it closes"));
                self.of_building("closed", settlement, building, 0)?;
            }
            Happening::Reopened { settlement, building } => {
                self.jot(|it| it.result(Cause::Building(settlement, building), "it opens again"));
                self.of_building("reopened", settlement, building, 0)?;
            }
            Happening::SpellLapsed { settlement, building } => {
                self.jot(|it| it.about(Cause::Building(settlement, building), "its spell lapses"));
                self.of_building("spell_lapsed", settlement, building, 0)?
            }
            Happening::AttributeGained { settlement, attribute } => {
                self.jot(|it| it.attribute(settlement, attribute));
                self.of_attribute("attribute_gained", settlement, attribute)?
            }
            Happening::AttributeEnded { settlement, attribute } => {
                self.jot(|it| it.result(Cause::Attribute(settlement, attribute), "it ends"));
                self.of_attribute("attribute_ended", settlement, attribute)?
            }
            Happening::Demolished { settlement, building } => {
                self.of_building("demolished", settlement, building, 0)?
            }
            Happening::Destroyed { settlement, building } => {
                self.jot(|it| it.about(Cause::Building(settlement, building), "destroyed"));
                self.of_building("destroyed", settlement, building, 0)?;
            }
            Happening::Damaged { settlement, building } => {
                self.jot(|it| it.about(Cause::Building(settlement, building), "damaged"));
                self.of_building("damaged", settlement, building, 0)?;
            }
            Happening::Repaired { settlement, building, cost } => {
                self.of_building("repaired", settlement, building, cost)?
            }

            Happening::Consumed { due, stored } => self.consumed(due, stored, log),
            Happening::Taxed(taxes) => {
                taxes.is_none().then(|| self.jot(|it| it.say("With the seat vacant, no taxes are collected.")));
                self.taxed(taxes, log);
            }
            Happening::Charged { cause, .. } => {
                self.about(lens.name(cause))?;
                self.charged(log);
            }
            Happening::Deposited { coins, bp } => self.deposited(coins, bp),
            Happening::Withdrew { coins, bp } => self.say("withdrew", facts![coins = self.coins(coins), amount = bp]),
            Happening::Offered { ref item, donated, bp, .. } => self.offered(item.as_deref(), donated, bp),
            Happening::Stocked { ref item, settlement, gp } => {
                let price = gp.map(|gp| format!(", {}", self.coins(gp))).unwrap_or_default();
                self.jot(|it| it.about(Cause::Settlement(settlement), format!("{item} is for sale{price}")));
                self.of_item("stocked", item, settlement)?;
            }
            Happening::Unstocked { ref item, settlement } => {
                self.jot(|it| it.about(Cause::Settlement(settlement), format!("{item} goes with its slot")));
                self.of_item("unstocked", item, settlement)?;
            }
            Happening::Bought { ref item, ref by, settlement, bp } => {
                self.bought(item, by.as_deref(), settlement, bp)?
            }

            Happening::Event { event, new, settlement, hex, leader, .. } => {
                self.jot(|it| it.open_event(event, (settlement, hex), leader, if new { "" } else { " goes on" }));
                *setting = self.setting(event, settlement, hex, leader);
                self.event(event, new, setting);
            }
            Happening::Petition { event, met, settlement, hex } => {
                let state = if met { ": its wish was met" } else { ": its wish was not met" };
                self.jot(|it| it.open_event(event, (settlement, hex), None, state));
                *setting = self.setting(event, settlement, hex, None);
                self.open(rules.events.name(event));
                self.say(if met { "demand_met" } else { "demand_unmet" }, facts![place = setting.place.as_str()]);
            }
            Happening::Told(ref text) => {
                self.jot(|it| it.quote("", text));
                self.gather("told", facts![text = setting.fill(text)], None, 0);
            }
            Happening::Narrate(ref text) => {
                self.jot(|it| it.quote("For the GM: ", text));
                self.leave_to_gm(setting.fill(text));
            }
            Happening::Declined => {
                self.jot(|it| it.say("The council declines."));
                self.say("declined", facts![]);
            }
            Happening::Hired { level, cost } => self.say("hired", facts![level = level, amount = cost]),
            Happening::Modified { ref figures, scope, until, cause } => {
                self.jot(|it| it.modified(cause, figures, until));
                self.modified(figures, scope, until, cause)?;
            }
            Happening::NextConsumption(percent) => {
                self.jot(|it| it.say(format!("Next month's Consumption is {percent}%")));
                self.say("next_consumption", facts![percent = percent]);
            }
            Happening::FoodLost(amount) => {
                self.jot(|it| it.say(format!("Stored food worth {amount} BP is lost")));
                self.say("stores_lost", facts![amount = amount]);
            }
            Happening::Spoilt(amount) => {
                self.jot(|it| it.say(format!("Next month's Consumption rises by {amount}")));
                (amount != 0).then(|| self.say("spoilt", facts![amount = amount]))?;
            }
            Happening::EventOver { continues } => {
                self.jot(|it| it.close_event(continues));
                continues.then(|| self.say("event_continues", facts![]));
                self.end_with_entry();
            }
            Happening::Affair(ref affair) => self.affair(affair)?,
            Happening::Corrected(cause) => {
                let why = self.about(lens.name(cause));
                self.open(why.map(|why| why.name).unwrap_or_default());
                self.end_with_entry();
            }
            Happening::Milestone(milestone) => {
                self.jot(|it| {
                    it.say(format!("{}: {} XP", rules.milestones.name(milestone), rules.milestones[milestone].xp))
                });
                let name = Thing::Name(format!("“{}”", rules.milestones.name(milestone)));
                self.gather("milestone", facts![], Some(name), rules.milestones[milestone].xp);
            }

            Happening::Army(army, ref deed) => self.deed(army, deed)?,
            Happening::Battle(ref battle) => {
                self.jot(|it| it.battle(battle));
                self.battle(battle);
            }
            Happening::BattleOver => self.end_with_entry(),
        }
        Some(())
    }

    /// Outside an episode, the ledger has most changes to itself.
    fn change(&mut self, account: Account, amount: i64, cause: Cause) {
        let rules = &self.kingdom.rules;
        let (key, thing) = match (account, cause) {
            (_, Cause::Rule(Rule::HiredAdventurers)) => return,
            (Account::Treasury, _) if self.is_in_episode() => (if amount > 0 { "gained" } else { "paid" }, None),
            (_, _) if self.is_in_episode() => (if amount > 0 { "unrest_rose" } else { "unrest_fell" }, None),
            (Account::Unrest, Cause::Vacancy(role)) => {
                ("vacancy_felt", Some(Thing::One(rules.roles.name(role).into())))
            }
            (Account::Unrest, Cause::Rule(Rule::Hoard)) => ("manor_envy", None),
            (Account::Unrest, Cause::Thirst(village)) => {
                let Some(village) = self.about(self.lens.settlement(village)) else { return };
                ("village_thirsts", Some(Thing::Name(village.name)))
            }
            (Account::Unrest, Cause::Rule(Rule::Debt)) => ("debt", None),
            _ => return,
        };
        let topic = if cause == Cause::Rule(Rule::Debt) { Topic::Coffers } else { Topic::Realm };
        let topic = std::mem::replace(&mut self.topic, topic);
        self.gather(key, facts![], thing, amount.abs());
        self.topic = topic;
    }

    fn check(&mut self, cause: Cause, outcome: Outcome) {
        let rules = &self.kingdom.rules;
        let is_untold = |event: Id<Event>| rules.events[event].outcomes.iter().all(|it| it.told.is_none());
        let key = match (cause, outcome) {
            (Cause::Rule(Rule::StabilityCheck), Outcome::Pass) => self.order_kept(),
            (Cause::Rule(Rule::StabilityCheck), Outcome::Partial) => "order_bought",
            (Cause::Rule(Rule::StabilityCheck), Outcome::Fail) => "order_shaken",
            (Cause::Rule(Rule::StabilityCheck), Outcome::FailBadly) => "order_broken",
            (Cause::Rule(Rule::Recruitment), Outcome::Fail) => "army_not_raised",
            (Cause::Event(event), Outcome::Pass) if is_untold(event) => "event_met",
            (Cause::Event(event), _) if is_untold(event) => "event_unmet",
            _ => return,
        };
        self.gather(key, facts![], None, 0);
    }

    /// A passed Stability check is peace only in a month that has nothing else to tell.
    fn order_kept(&self) -> &'static str {
        let (now, before) = (self.record, self.edition.record(self.record.number - 1));
        let had_battle = |month: &Record| {
            let (mut log, lens) = (month.log.iter(), self.edition.at(month.number));
            log.any(|it| !it.hidden && matches!(&it.what, Happening::Battle(battle) if is_known(battle, lens)))
        };
        let is_open = |cause| !self.kingdom.is_hidden_at(cause, now.number);
        let is_news = |entry: &LogEntry| match entry.what {
            _ if entry.hidden => false,
            Happening::Change { account: Account::Unrest, amount: 1.., cause, .. } => is_open(cause),
            Happening::Army(army, Deed::Mustered | Deed::Deserted) => is_open(Cause::Army(army)),
            Happening::Event { .. } => true,
            _ => false,
        };
        if had_battle(now) {
            "order_kept_in_war"
        } else if before.standing[Headline::Unrest] > 1 {
            "order_mending"
        } else if had_battle(before) || now.log.iter().any(is_news) {
            "order_kept_at_first"
        } else {
            "order_kept"
        }
    }

    fn chose(&mut self, choice: Choice) {
        let Some(moves) = &self.kingdom.rules.moves else { return };
        let (name, told) = match choice {
            Choice::Upkeep(id) => (moves.upkeep.name(id), &moves.upkeep[id].told),
            Choice::Bargain(id) => (moves.bargains.name(id), &moves.bargains[id].told),
        };
        match told {
            Some(told) => self.say("told", facts![text = &**told]),
            None => self.say("chose", facts![choice = name]),
        }
    }

    fn revealed(&mut self, source: Cause) -> Option<()> {
        match source {
            Cause::Leader(_, person) => return self.of_leader("leader_revealed", person),
            Cause::Hex(hex) => {
                let thing = self.land(Where::Hex(hex))?;
                self.gather("explored", facts![], Some(thing), 0);
            }
            _ => {
                let mut name = self.about(self.lens.name(source))?;
                if let Cause::Building(town, building) = source
                    && let Some(own) = &self.kingdom.land()[town][building].name
                {
                    name.name = format!("{own}, the {}", name.name);
                }
                self.say("revealed", facts![name = name]);
            }
        }
        Some(())
    }
}

/// None for what belongs with the happening before it.
fn topic_of(what: &Happening) -> Option<Topic> {
    use Happening::*;
    match what {
        Change { .. } | Dice { .. } | Priced { .. } | Noted(_) | Chose(Choice::Upkeep(_)) => None,
        Consumed { .. } | Taxed(_) | Deposited { .. } | Withdrew { .. } | Chose(_) => Some(Topic::Coffers),
        Charged { .. } | Offered { .. } | Stocked { .. } | Unstocked { .. } | Bought { .. } => Some(Topic::Coffers),
        Milestone(_) | Army(_, Deed::Garrisoned { .. } | Deed::CommanderRansomed { .. }) => Some(Topic::Closing),
        Army(..) | Check { cause: Cause::Rule(Rule::Recruitment), .. } => Some(Topic::Armies),
        _ => Some(Topic::Realm),
    }
}
