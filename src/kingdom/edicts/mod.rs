//! What the standing edicts add, and which changes are allowed.

pub mod affairs;
pub mod endowments;
pub mod festivals;

use super::terms::TermSink;
use super::{Category, Cause, Kingdom, PlacedBuilding, council, holdings};
use crate::rules::{Edict, Id, Level, Stat, Vacancy};

/// The vacancies that touch an edict. There are seldom any.
fn hindrances(kingdom: &Kingdom) -> Vec<&Vacancy> {
    let all = council::vacancies(kingdom).map(|(_, vacancy)| vacancy);
    all.filter(|vacancy| !vacancy.suspends.is_empty() || !vacancy.cancels.is_empty()).collect()
}

/// The level in force, which a vacancy can turn to "none".
pub fn level_in_force(kingdom: &Kingdom, edict: Id<Edict>) -> Option<Id<Level>> {
    level_despite(kingdom, &hindrances(kingdom), edict)
}

fn level_despite(kingdom: &Kingdom, hindrances: &[&Vacancy], edict: Id<Edict>) -> Option<Id<Level>> {
    let is_suspended = hindrances.iter().any(|vacancy| vacancy.suspends.contains(&edict));
    if is_suspended { kingdom.rules.edicts[edict].no_level() } else { kingdom.level(edict) }
}

pub fn levels_in_force(kingdom: &Kingdom) -> impl Iterator<Item = (Cause, &Level)> {
    kingdom.rules.edicts.iter().filter_map(|(id, edict)| {
        level_in_force(kingdom, id).map(|level| (Cause::Edict(id, level), &edict.levels[level]))
    })
}

/// What a level's `amount` of `stat` comes to: times the rank, halved by a building, cancelled by a vacancy.
pub fn effective(kingdom: &Kingdom, edict: Id<Edict>, stat: Stat, amount: i64) -> i64 {
    amount_despite(kingdom, &hindrances(kingdom), edict, stat, amount)
}

fn amount_despite(kingdom: &Kingdom, hindrances: &[&Vacancy], edict: Id<Edict>, stat: Stat, amount: i64) -> i64 {
    let amount = amount * kingdom.rules.rank(kingdom.size()).map_or(1, |rank| rank.edict_multiplier);
    let is_bonus = (amount > 0) != (stat == Stat::Consumption);
    if is_bonus {
        if hindrances.iter().any(|vacancy| vacancy.cancels.contains(&edict)) { 0 } else { amount }
    } else if holdings::summary(kingdom).halvings.contains(&(edict, stat)) {
        amount / 2
    } else {
        amount
    }
}

pub(super) fn terms(kingdom: &Kingdom, is_wanted: impl Fn(Id<Edict>, Stat) -> bool, terms: &mut TermSink<'_>) {
    let hindrances = hindrances(kingdom);
    for (id, edict) in kingdom.rules.edicts.iter() {
        let Some(level) = level_despite(kingdom, &hindrances, id) else { continue };
        let span = kingdom.edicts[id.index()].and_then(|(_, span)| span);
        let mut from = terms.from(Category::Edicts, Cause::Edict(id, level), span);
        for (stat, amount) in edict.levels[level].figures.iter().filter(|&(stat, _)| is_wanted(id, stat)) {
            from.add(stat, amount_despite(kingdom, &hindrances, id, stat, amount));
        }
    }
}

/// The Unrest that changing one edict causes.
pub fn unrest_of_change(kingdom: &Kingdom) -> i64 {
    let calms = |built: &PlacedBuilding| kingdom.rules.buildings[built.kind].calms_edicts;
    let restless = kingdom.land().towns().filter(|(_, town)| !town.working().any(|(_, built)| calms(built)));
    restless.count() as i64 * kingdom.rules.leadership.edict_change_unrest
}
