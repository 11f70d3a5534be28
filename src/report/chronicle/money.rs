//! Sentences about money and trade.

use super::narrator::{Narrator, facts};
use super::things::Thing;
use crate::document::thousands;
use crate::kingdom::{Cause, Rule, Settlement};
use crate::replay::{Charge, Happening, LogEntry};
use crate::report::reference::words;
use crate::rules::Id;
use crate::source::list;

/// The parts of a bill. A manor's tribute has a sentence of its own.
const PARTS: [&str; 4] = ["upkeep", "the armies’ pay", "work in progress", "the renewal of spells"];

impl Narrator<'_> {
    pub(super) fn coins(&self, coins: i64) -> String {
        words::coins(&self.kingdom.rules, coins)
    }

    /// What `log`, of that turn, pays under each of [`PARTS`]: openly, or in secret if that is what is being told.
    pub(super) fn bill(&self, log: &[LogEntry], turn: i64) -> [i64; 4] {
        let is_secret = |cause| self.kingdom.is_hidden_at(cause, turn);
        let mut paid = [0; 4];
        for entry in log.iter().filter(|it| self.hidden == (it.hidden || it.what.cause().is_some_and(is_secret))) {
            match entry.what {
                Happening::Consumed { due, .. } => paid[0] += due.max(0),
                Happening::Charged { charge: Charge::ArmyPay, bp, .. } => paid[1] += bp,
                Happening::Charged { charge: Charge::Instalment, bp, .. } => paid[2] += bp,
                Happening::Charged { charge: Charge::Spell, bp, .. } => paid[3] += bp,
                _ => {}
            }
        }
        paid
    }

    /// Says `one` of a bill of one part, and `several` of any other. It is said once, however often this is asked.
    pub(super) fn tell_bill(&mut self, paid: [i64; 4], [one, several]: [&'static str; 2]) {
        let all: Vec<_> = PARTS.into_iter().zip(paid).filter(|&(_, bp)| bp > 0).collect();
        let total: i64 = paid.iter().sum();
        let parts = list(all.iter().map(|&(what, bp)| format!("{} for {what}", thousands(bp))), "and");
        match all[..] {
            [] => {}
            [(charge, _)] => self.gather(one, facts![charge = charge, total = total], None, 0),
            _ => self.gather(several, facts![parts = parts, total = total], None, 0),
        }
    }

    fn pays_more_than_upkeep(&self, log: &[LogEntry]) -> bool {
        self.bill(log, self.record.number)[1..] != [0; 3]
    }

    pub(super) fn charged(&mut self, log: &[LogEntry]) {
        if self.pays_more_than_upkeep(log) {
            self.tell_bill(self.bill(log, self.record.number), ["charged", "billed"]);
        }
    }

    /// Consumption alone is told with the taxes, if there were any.
    pub(super) fn consumed(&mut self, due: i64, stored: i64, log: &[LogEntry]) {
        let has_taxes = log.iter().any(|entry| matches!(entry.what, Happening::Taxed(Some(1..))));
        self.charged(log);
        match due {
            ..=-1 => self.say("surplus_sold", facts![amount = -due]),
            1.. if !has_taxes && !self.pays_more_than_upkeep(log) => self.say("consumed", facts![amount = due]),
            _ => {}
        }
        match stored {
            ..0 => self.say("stores_opened", facts![amount = -stored]),
            0 => {}
            1.. => self.say("stored", facts![amount = stored]),
        }
    }

    pub(super) fn taxed(&mut self, taxes: Option<i64>, log: &[LogEntry]) {
        let due = log.iter().find_map(|entry| match entry.what {
            Happening::Consumed { due, .. } => Some(due),
            _ => None,
        });
        let standing = log.iter().find_map(|entry| match entry.what {
            Happening::Change { amount: bp @ 1.., cause: Cause::Rule(Rule::StandingIncome), .. } => Some(bp),
            _ => None,
        });
        match (taxes, due.filter(|_| !self.pays_more_than_upkeep(log))) {
            (None, _) => self.say("untaxed", facts![]),
            (Some(..=0), _) => self.say("taxes_failed", facts![]),
            (Some(taxes), Some(0)) => self.say("taxed_and_fed", facts![amount = taxes]),
            (Some(taxes), Some(due @ 1..)) => {
                let key = if taxes + standing.unwrap_or(0) >= due { "taxed_and_paid" } else { "taxed_and_short" };
                self.say(key, facts![amount = taxes, consumption = due]);
            }
            (Some(taxes), _) => self.say("taxed", facts![amount = taxes]),
        }
        standing.into_iter().for_each(|bp| self.say("standing_income", facts![amount = bp]));
    }

    pub(super) fn deposited(&mut self, coins: Option<i64>, bp: i64) {
        match coins {
            Some(coins) => self.say("deposited", facts![coins = self.coins(coins), amount = bp]),
            None => self.gather("gift", facts![], None, bp),
        }
    }

    pub(super) fn offered(&mut self, item: Option<&str>, donated: bool, bp: Option<i64>) {
        let key = match bp {
            None => "unsold",
            Some(0) => "sold_for_nothing",
            Some(_) if donated => "donated",
            Some(_) => "sold",
        };
        let thing = item.map_or(Thing::One("valuable item".into()), item_named);
        self.gather(key, facts![], Some(thing), bp.unwrap_or(0));
    }

    pub(super) fn of_item(&mut self, key: &'static str, item: &str, settlement: Id<Settlement>) -> Option<()> {
        let place = self.about(self.lens.settlement(settlement))?;
        self.gather(key, facts![place = place], Some(item_named(item)), 0);
        Some(())
    }

    pub(super) fn bought(&mut self, item: &str, by: Option<&str>, town: Id<Settlement>, bp: Option<i64>) -> Option<()> {
        let place = self.about(self.lens.settlement(town))?;
        let (key, facts) = match by.map(str::to_owned) {
            None => (bp.map_or("bought", |_| "bought_by_crown"), facts![place = place]),
            Some(who) => (bp.map_or("bought_by", |_| "bought_by_crown_for"), facts![place = place, who = who]),
        };
        self.gather(key, facts, Some(item_named(item)), bp.unwrap_or(0));
        Some(())
    }
}

/// "A silver harp" will stand in the middle of a sentence.
fn item_named(item: &str) -> Thing {
    let has_article = item.starts_with("A ") || item.starts_with("An ");
    Thing::Name(if has_article { item.replacen('A', "a", 1) } else { item.into() })
}
