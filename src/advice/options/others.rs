//! Claims, improvements and changes of edict.

use super::Subject;
use super::trial::{Trial, Verdict, table};
use crate::kingdom::land::{features, frontier};
use crate::kingdom::{Kingdom, Where, edicts};
use crate::rules::{Edict, Id, Level, Stat, Step};
use crate::source::Span;

pub fn subjects(trial: &Trial) -> Vec<Subject> {
    let mut subjects = Vec::new();
    if let Some(kingdom) = trial.kingdom_at(Step::Claim) {
        let land = kingdom.land();
        let listed = land.all_hexes().filter(|(_, hex)| !hex.claimed).map(|(id, _)| Where::Hex(id));
        let keeps_counts = land.counted_size() > 0 || land.hexes.is_empty();
        let counted = kingdom.rules.terrain.iter().filter(|_| keeps_counts).map(|(id, _)| Where::Counted(Some(id)));
        subjects.extend(listed.chain(counted).map(Subject::Claim));
    }
    if let Some(kingdom) = trial.kingdom_at(Step::Improve) {
        let land = kingdom.land();
        // Land without a terrain could be of any.
        let could_be =
            |terrain| land.counted.iter().any(|(own, count)| count.value > 0 && own.is_none_or(|t| t == terrain));
        let counted =
            kingdom.rules.terrain.iter().filter(|&(id, _)| could_be(id)).map(|(id, _)| Where::Counted(Some(id)));
        let places = land.claimed().map(|(id, _)| Where::Hex(id)).chain(counted);
        for (kind, _) in kingdom.rules.features.iter().filter(|(_, feature)| feature.is_improvement()) {
            subjects.extend(places.clone().map(|place| Subject::Improvement(kind, place)));
        }
    }
    if let Some(kingdom) = trial.kingdom_at(Step::Edicts) {
        for (id, edict) in kingdom.rules.edicts.iter() {
            let others = edict.levels.iter().filter(|&(level, _)| kingdom.level(id) != Some(level));
            subjects.extend(others.map(|(level, _)| Subject::Edict(id, level)));
        }
    }
    subjects
}

pub fn weigh(trial: &Trial, subject: Subject) -> Verdict {
    let (kingdom, span) = (trial.kingdom_at(subject.step()).ok_or_else(Vec::new)?, Span::default());
    let (rules, land) = (&kingdom.rules, kingdom.land());
    let site = |place: Where| match place {
        Where::Hex(hex) => ("hex", Some((*land[hex].label).into())),
        Where::Counted(terrain) => ("terrain", terrain.map(|terrain| rules.terrain.name(terrain).into())),
    };
    match subject {
        Subject::Claim(place) => {
            trial.unwaived(frontier::check_claim(kingdom, place, span))?;
            trial.with(subject, if let ("hex", Some(label)) = site(place) { label } else { table([site(place)]) })
        }
        Subject::Improvement(kind, place) => {
            trial.unwaived(features::check_improvement(kingdom, kind, place, span))?;
            trial.with(subject, table([("type", Some(rules.features.name(kind).into())), site(place)]))
        }
        Subject::Edict(edict, level) => {
            let name = rules.edicts[edict].levels.name(level);
            let mut offer = trial.with(subject, table([(rules.edicts.name(edict), Some(name.into()))]))?;
            offer.terms.extend(monthly_terms(kingdom, edict, &rules.edicts[edict].levels[level]));
            Ok(offer)
        }
        Subject::Building { .. } => Err(Vec::new()),
    }
}

/// What a level does beyond the standing figures.
fn monthly_terms(kingdom: &Kingdom, edict: Id<Edict>, level: &Level) -> impl Iterator<Item = String> {
    let times = edicts::effective(kingdom, edict, Stat::Consumption, 1).max(1);
    let times = if times > 1 { format!(" × {times}") } else { String::new() };
    let terms = [
        (level.unrest != 0).then(|| format!("Unrest {:+} each month", level.unrest)),
        level.rolled_consumption.map(|dice| format!("Consumption of {dice}{times} each month")),
        level.income_divisor.map(|divisor| format!("taxes are the check ÷ {divisor}")),
        (level.claims != 0).then(|| format!("claims {:+} a month", level.claims)),
    ];
    terms.into_iter().flatten()
}
