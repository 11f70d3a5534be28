//! The exploration edict: expeditions, their encounters and their maps.

use super::errand::SkillTest;
use super::{Errand, Subject};
use crate::campaign::{Encounter, Explore};
use crate::dice::Outcome;
use crate::kingdom::{Expedition, Hex, Rule, Source, unknown};
use crate::replay::{Halt, Happening, Month, Test};
use crate::rules::special::{Exploration, Special};
use crate::rules::{Id, Rules, Stat};
use crate::source::{Code, Diagnostic, own_name};

const MOST_MONTHS: i64 = 120;
const MOST_EXPEDITIONS: usize = 100;

fn subject_of(expedition: &Expedition) -> Subject {
    Subject { name: expedition.name.clone(), ..Subject::default() }
}

impl Month<'_> {
    fn exploration_rules<'r>(&mut self, rules: &'r Rules) -> Result<&'r Exploration, Halt> {
        self.in_play(&rules.special_edicts.exploration, "special_edicts.exploration")
    }

    fn days_to_map(&self, hex: Id<Hex>) -> i64 {
        self.kingdom.land()[hex].terrain.map_or(1, |terrain| self.rules.terrain[terrain].explore_days)
    }

    pub(super) fn send_explorers(&mut self, entry: &Explore, errand: &mut Errand<'_>) -> Result<(), Halt> {
        let all = self.rules.clone();
        let (rules, month_days) = (self.exploration_rules(&all)?, all.special_edicts.month_days);
        let hexes: Vec<_> = entry.hexes.iter().filter_map(|label| self.found(self.kingdom.hex_named(label))).collect();
        self.promulgate(Special::Exploration, &entry.decree);
        if self.kingdom.land().towns().next().is_none() {
            self.refuse_with(
                Code::EdictTerms,
                "explorers set out from the capital, and there is none".into(),
                "`settle` first",
            );
        }
        let needed = entry.travel_days + hexes.iter().map(|&hex| self.days_to_map(hex)).sum::<i64>();
        let least = ((needed + month_days - 1) / month_days).clamp(1, MOST_MONTHS);
        let months = entry.months.unwrap_or(least);
        if months * month_days < needed {
            let message =
                format!("this route takes {needed} days, and the explorers are hired for {}", months * month_days);
            self.refuse_with(Code::EdictTerms, message, "raise `months`, or map fewer hexes");
        }
        let (days, returns) = ((months * month_days).max(needed) - entry.travel_days, self.kingdom.turn + months - 1);
        let expedition =
            Expedition { name: entry.name.clone(), hexes, days, scattered: None, returns, origin: self.legacy() };
        self.tell(&subject_of(&expedition).counting(months), "explorers_left");
        self.pay_fee(errand, &entry.decree.terms, &vec![rules.cost; months as usize], 0)?;
        if self.has_room(self.kingdom.affairs.expeditions.len(), MOST_EXPEDITIONS, "expeditions at once") {
            self.kingdom.affairs_mut().expeditions.push(expedition);
        }
        Ok(())
    }

    fn expedition_of(&self, entry: &Encounter) -> Result<usize, Diagnostic> {
        let abroad = &self.kingdom.affairs.expeditions;
        let Some(name) = &entry.expedition else {
            let (message, hint) = match abroad.len() {
                1 => return Ok(0),
                0 => ("no expedition is abroad this month", "`exploration` sends one"),
                _ => ("several expeditions are abroad", "give each a `name`, and add `expedition = \"Name\"` here"),
            };
            return Err(Diagnostic::error(Code::BadValue, self.span(), message).hint(hint));
        };
        let is_it = |party: &Expedition| party.name.as_ref().is_some_and(|own| own_name(own) == own_name(name));
        let names = abroad.iter().filter_map(|party| party.name.as_deref());
        abroad
            .iter()
            .position(is_it)
            .ok_or_else(|| unknown("expedition abroad", name, names, "`exploration` sends one"))
    }

    pub(super) fn encounter(&mut self, entry: &Encounter, errand: &mut Errand<'_>) -> Result<(), Halt> {
        let all = self.rules.clone();
        let rules = self.exploration_rules(&all)?;
        let found = self.expedition_of(entry);
        // This month's expedition may only be waiting for its dice.
        let position = if self.needs.is_empty() { self.found(found) } else { found.ok() }.ok_or(Halt)?;
        let expedition = &self.kingdom.affairs.expeditions[position];
        self.notes.hidden |= expedition.origin.is_hidden();
        (errand.subject, errand.cause) = (subject_of(expedition), Source::Rule(Rule::Explorers));
        self.begin_errand(errand);
        let harder = entry.cr * rules.per_cr;
        let test = SkillTest { skill: "Stealth", modifier: ("stealth", entry.stealth), dc: rules.stealth_dc + harder };
        self.tell(&errand.subject, "explorers_waylaid");
        if self.skill_check(errand, &test)?.0 == Outcome::Pass {
            self.tell(&errand.subject, "explorers_unseen");
            return Ok(());
        }
        let dc = Some(self.kingdom.total(Stat::ControlDc) + harder);
        if self.check(&mut errand.cup, Test { dc, ..Test::new(errand.cause, Stat::Stability) })?.failed() {
            self.kingdom.affairs_mut().expeditions.remove(position);
            return self.undergo(errand, &rules.lost, 1);
        }
        let turn = self.kingdom.turn;
        let expedition = &mut self.kingdom.affairs_mut().expeditions[position];
        if expedition.scattered.replace(turn) != Some(turn) {
            expedition.days -= all.special_edicts.month_days;
        }
        self.tell(&errand.subject, "explorers_scattered");
        Ok(())
    }

    /// They have mapped as many of their hexes, in order, as their days allowed.
    pub(super) fn explorers_return(&mut self) {
        let turn = self.kingdom.turn;
        while let Some(position) = self.kingdom.affairs.expeditions.iter().position(|party| party.returns <= turn) {
            let expedition = self.kingdom.affairs_mut().expeditions.remove(position);
            let mut days = expedition.days;
            let fits = |hex: &Id<Hex>| {
                days -= self.days_to_map(*hex);
                days >= 0
            };
            let mapped: Vec<_> = expedition.hexes.iter().copied().take_while(fits).collect();
            let subject = subject_of(&expedition).counting(mapped.len() as i64);
            self.follow_up(&expedition.origin, &subject, |month| {
                month.tell(&subject, "explorers_returned");
                for hex in mapped {
                    if month.kingdom.land()[hex].origin.is_hidden() {
                        month.kingdom.land_mut()[hex].origin.revealed = Some(turn);
                        month.record(Happening::Revealed(Source::Hex(hex)));
                    }
                }
            });
        }
    }
}
