//! Changes of the standing edicts.

use rayon::prelude::*;

use super::Subject;
use super::trial::{Trial, Verdict, table};
use crate::kingdom::{Kingdom, edicts};
use crate::rules::{Edict, Id, Level, Stat, Step};

pub fn weigh_all(trial: &Trial) -> Vec<(Subject, Verdict)> {
    let Some(kingdom) = trial.kingdom_at(Step::Edicts) else { return Vec::new() };
    let all = &kingdom.rules.edicts;
    let levels = all.iter().flat_map(|(id, edict)| edict.levels.iter().map(move |(level, _)| (id, level)));
    let others: Vec<_> = levels.filter(|&(edict, level)| kingdom.level(edict) != Some(level)).collect();
    let weigh = |(edict, level)| {
        let (subject, levels) = (Subject::Edict(edict, level), &all[edict].levels);
        let mut verdict = trial.with(subject, table([(all.name(edict), Some(levels.name(level).into()))]));
        verdict.iter_mut().for_each(|offer| offer.terms.extend(monthly_terms(kingdom, edict, &levels[level])));
        (subject, verdict)
    };
    others.into_par_iter().map(weigh).collect()
}

/// What the edicts' dice add to a month's Consumption, on average.
pub fn rolled_consumption(kingdom: &Kingdom) -> f64 {
    let of_edict = |(id, edict): (Id<Edict>, &Edict)| {
        let dice = edict.levels[edicts::level_in_force(kingdom, id)?].rolled_consumption?;
        Some(dice.mean_of(|result| edicts::effective(kingdom, id, Stat::Consumption, result)))
    };
    kingdom.rules.edicts.iter().filter_map(of_edict).sum()
}

/// What a level does beyond the standing figures.
fn monthly_terms(kingdom: &Kingdom, edict: Id<Edict>, level: &Level) -> impl Iterator<Item = String> {
    let times = edicts::effective(kingdom, edict, Stat::Consumption, 1).max(1);
    let times = if times > 1 { format!(" × {times}") } else { String::new() };
    let terms = [
        (level.unrest != 0).then(|| format!("Unrest {:+} each month", level.unrest)),
        level.rolled_consumption.map(|dice| format!("costs {dice}{times} BP a month, counted at its average")),
        level.income_divisor.map(|divisor| format!("taxes are the check ÷ {divisor}")),
        (level.claims != 0).then(|| format!("claims {:+} a month", level.claims)),
    ];
    terms.into_iter().flatten()
}
