//! What the standing edicts add, and which changes are allowed.

use super::totals::Terms;
use super::{Category, Kingdom, Source};
use crate::rules::{Edict, Id, Level, Stat};
use crate::source::{Diagnostic, Span};

impl Kingdom {
    /// The level as issued. A manor's own books have no edicts, though their rules may name one.
    pub fn level(&self, edict: Id<Edict>) -> Option<Id<Level>> {
        self.edicts.get(edict.index())?.map(|(level, _)| level)
    }

    /// The level in force, which a vacancy can turn to "none".
    pub fn level_in_force(&self, edict: Id<Edict>) -> Option<Id<Level>> {
        match self.vacancy_that(|vacancy| vacancy.suspends.contains(&edict)) {
            Some(_) => self.rules.edicts[edict].no_level(),
            None => self.level(edict),
        }
    }

    pub fn levels_in_force(&self) -> impl Iterator<Item = (Source, &Level)> {
        self.rules.edicts.iter().filter_map(|(id, edict)| {
            self.level_in_force(id).map(|level| (Source::Edict(id, level), &edict.levels[level]))
        })
    }

    /// What a level's `amount` of `stat` comes to: times the rank, halved by a building, cancelled by a vacancy.
    pub fn edict_amount(&self, edict: Id<Edict>, stat: Stat, amount: i64) -> i64 {
        let amount = amount * self.rules.rank(self.size()).map_or(1, |rank| rank.edict_multiplier);
        let is_bonus = (amount > 0) != (stat == Stat::Consumption);
        if is_bonus {
            if self.vacancy_that(|vacancy| vacancy.cancels.contains(&edict)).is_some() { 0 } else { amount }
        } else if self.summary().halvings.contains(&(edict, stat)) {
            amount / 2
        } else {
            amount
        }
    }

    pub(super) fn edict_terms(&self, terms: &mut Terms<'_>) {
        for (id, edict) in self.rules.edicts.iter() {
            let Some(level) = self.level_in_force(id) else { continue };
            let span = self.edicts[id.index()].and_then(|(_, span)| span);
            let mut from = terms.from(Category::Edicts, Source::Edict(id, level), span);
            for (stat, amount) in edict.levels[level].figures.iter() {
                from.add(stat, self.edict_amount(id, stat, amount));
            }
        }
    }

    /// What forbids changing an edict to `level`.
    pub fn check_edict(&self, edict: Id<Edict>, level: Id<Level>, span: Span) -> Vec<Diagnostic> {
        let act = format!("issue a {} edict", self.rules.edicts.name(edict));
        let is_none = self.rules.edicts[edict].no_level() == Some(level);
        let vacancy = self.forbidden(|vacancy| !is_none && vacancy.forbids_edicts.contains(&edict), &act, span);
        self.check_order(span).into_iter().chain(vacancy).collect()
    }

    /// The BP that an income check with this total brings; never fewer than 0.
    pub fn income_from(&self, total: i64) -> i64 {
        let by_edict = self.levels_in_force().find_map(|(_, level)| level.income_divisor);
        // Hundredths are exact where binary fractions are not.
        let hundredths = (by_edict.unwrap_or(self.rules.money.income_divisor) * 100.0).round() as i64;
        (total.max(0) * 100).checked_div(hundredths).unwrap_or(0).max(0)
    }

    /// The Unrest that changing one edict causes.
    pub fn edict_change_unrest(&self) -> i64 {
        let calms = |built: &super::Built| self.rules.buildings[built.kind].calms_edicts;
        let restless = self.land().towns().filter(|(_, town)| !town.working().any(|(_, built)| calms(built)));
        restless.count() as i64 * self.rules.leadership.edict_change_unrest
    }
}
