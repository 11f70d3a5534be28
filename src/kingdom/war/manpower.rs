//! How many people can bear arms, and where an army can be raised.

use crate::campaign::Alignment;
use crate::kingdom::land::frontier;
use crate::kingdom::{Army, Category, Cause, Hex, Kingdom, Rule, Settlement, TermSink, allowance};
use crate::rules::war::{Cr, EliteLevel, Militarism};
use crate::rules::{Building, Id, Stat};
use crate::source::{Code, Diagnostic, Span, list};

/// Which of the kingdom's pools of people an army draws on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Levy {
    Militia,
    Soldiers,
    Elites,
    Mercenaries,
}

/// Where an army is raised.
#[derive(Clone, Copy, Debug)]
pub enum Depot {
    Settlement(Id<Settlement>),
    Hex(Id<Hex>),
}

/// The limits in force, with their edict.
pub fn militarism(kingdom: &Kingdom) -> Option<(Cause, &Militarism)> {
    let manpower = kingdom.rules.war.manpower.as_ref()?;
    let (edict, level) = manpower.edict.and_then(|edict| Some((edict, kingdom.level(edict)?)))?;
    let limits = manpower.levels.find(kingdom.rules.edicts[edict].levels.name(level))?;
    Some((Cause::Edict(edict, level), &manpower.levels[limits]))
}

/// Without a class, the challenge rating tells: under 1 is militia, and over 1 an elite.
pub fn levy_of(kingdom: &Kingdom, army: &Army) -> Levy {
    let is_elite = match army.class {
        Some(class) => army.level.unwrap_or(1) >= kingdom.rules.war.classes[class].elite_from,
        None => army.cr > Cr::new(1),
    };
    match () {
        () if army.mercenary => Levy::Mercenaries,
        () if is_elite => Levy::Elites,
        () if army.cr < Cr::new(1) => Levy::Militia,
        () => Levy::Soldiers,
    }
}

fn under_arms(kingdom: &Kingdom) -> i64 {
    kingdom.own_armies().filter(|(_, army)| !army.mercenary).map(|(_, army)| army.headcount(&kingdom.rules.war)).sum()
}

/// Whole percentage points by which the people under arms exceed the limit.
pub fn overstretch(kingdom: &Kingdom, population: i64) -> i64 {
    let Some((_, limits)) = militarism(kingdom) else { return 0 };
    ((under_arms(kingdom) * 100 / population.max(1)).min(100) - limits.manpower).max(0)
}

/// `population` is passed in, since these terms are themselves part of the totals.
pub fn terms(kingdom: &Kingdom, population: i64, terms: &mut TermSink<'_>) {
    let Some(manpower) = &kingdom.rules.war.manpower else { return };
    let mut from = terms.from(Category::Armies, Cause::Rule(Rule::TooManyUnderArms), None);
    from.add_all(&manpower.per_point, overstretch(kingdom, population));
    for (id, army) in kingdom.own_armies().filter(|(_, army)| army.mercenary) {
        terms.from(Category::Armies, Cause::Army(id), Some(army.span())).add_all(&manpower.per_mercenary, 1);
    }
}

/// Militarism changes the Defense of a settlement only if it has some.
pub fn readiness_terms(kingdom: &Kingdom, settlement: Id<Settlement>, terms: &mut TermSink<'_>) {
    let Some((source, limits)) = militarism(kingdom).filter(|(_, limits)| limits.defense != 0) else { return };
    let mut buildings = kingdom.land()[settlement].working().map(|(_, built)| &kingdom.rules.buildings[built.kind]);
    if buildings.any(|building| building.figures.get(Stat::Defense) > 0) {
        terms.from(Category::Edicts, source, None).add(Stat::Defense, limits.defense);
    }
}

fn elite_level<'a>(kingdom: &'a Kingdom, army: &Army) -> Option<&'a EliteLevel> {
    let lag = army.class.map_or(0, |class| kingdom.rules.war.classes[class].lag);
    let level = army.level.map_or(army.cr.whole() + 1, |level| level - lag);
    kingdom.rules.war.manpower.as_ref()?.elites.iter().rfind(|row| row.level <= level)
}

/// How many of its pool an army takes up.
fn draft(kingdom: &Kingdom, army: &Army) -> i64 {
    let elite = elite_level(kingdom, army).filter(|_| levy_of(kingdom, army) == Levy::Elites);
    army.headcount(&kingdom.rules.war) * elite.map_or(1, |row| row.counts)
}

/// If raising `army` would overdraw its pool: how many it needs, and how many are left.
pub fn shortfall(kingdom: &Kingdom, army: &Army) -> Option<(i64, i64)> {
    let (levy, (_, limits)) = (levy_of(kingdom, army), militarism(kingdom)?);
    let percent = match levy {
        Levy::Mercenaries => return None,
        Levy::Elites => limits.elites,
        Levy::Militia | Levy::Soldiers => limits.manpower,
    };
    let alike = kingdom.own_armies().filter(|(_, other)| !other.conscripts && levy_of(kingdom, other) == levy);
    let left =
        kingdom.total(Stat::Population) * percent / 100 - alike.map(|(_, other)| draft(kingdom, other)).sum::<i64>();
    Some((draft(kingdom, army), left.max(0))).filter(|(needed, left)| needed > left)
}

/// What is wrong with an army of the kingdom's that has just grown.
pub fn check_expansion(kingdom: &Kingdom, id: Id<Army>, span: Span) -> Option<Diagnostic> {
    let (army, mut without) = (kingdom.army(id), kingdom.clone());
    without.army_mut(id).gone = true;
    let (needed, left) = shortfall(&without, army).filter(|_| army.is_ours() && !army.conscripts)?;
    let message = format!("{} would take {needed} of the kingdom's people, and {left} are left", army.name);
    Some(Diagnostic::error(Code::Manpower, span, message).hint("raise the level of militarism first"))
}

/// What forbids raising `army` at `depot`, by a Recruitment Edict or without one.
pub fn check_recruit(
    kingdom: &Kingdom,
    army: &Army,
    depot: Option<Depot>,
    by_edict: bool,
    span: Span,
) -> Vec<Diagnostic> {
    let rules = &*kingdom.rules;
    let town = depot.and_then(|depot| if let Depot::Settlement(id) = depot { Some(&kingdom.land()[id]) } else { None });
    let lacks = |wanted: &[Id<Building>]| {
        !wanted.is_empty() && !town.is_some_and(|town| town.doubtful || town.count(wanted, rules) > 0)
    };
    let needs = |wanted: &[Id<Building>]| {
        let message = format!("{} must be raised in a settlement with {}", army.name, rules.buildings.either(wanted));
        let hint = town.map_or("name one with `in`".into(), |town| format!("{} has none; build one first", town.name));
        Diagnostic::error(Code::NeedsBuilding, span, message).hint(hint)
    };
    let too_small = |least: i64| {
        (kingdom.size() < least).then(|| {
            let message = format!("{} needs a kingdom of size {least}, and this one is {}", army.name, kingdom.size());
            Diagnostic::error(Code::NeedsSize, span, message).hint("raise a lesser army, or claim more land first")
        })
    };
    let mut problems: Vec<Diagnostic> = allowance::check_order(kingdom, span).into_iter().collect();
    if let Some(Depot::Settlement(settlement)) = depot {
        problems.extend(frontier::check_town(kingdom, settlement, span));
    }
    if let Some(sample) = army.like.map(|sample| &rules.war.armies[sample]) {
        problems.extend(too_small(sample.least_size));
        problems.extend(lacks(&sample.requires).then(|| needs(&sample.requires)));
    }
    if army.mercenary {
        return problems;
    }
    for running in &kingdom.events {
        let wanted = rules.events[running.kind].blocks.iter().flat_map(|block| &block.recruiting_without);
        problems.extend(wanted.filter(|&&building| lacks(&[building])).take(1).map(|&building| {
            let during = format!("only while the {} lasts", rules.events.name(running.kind));
            Diagnostic { code: Code::Blocked, ..needs(&[building]) }.see(running.origin.span(), during)
        }));
    }
    problems.extend(check_depot(kingdom, army, depot, span).filter(|_| by_edict));
    if militarism(kingdom).is_some() && levy_of(kingdom, army) == Levy::Elites {
        problems.extend(elite_level(kingdom, army).and_then(|row| too_small(row.size)));
        let schools = army.class.iter().flat_map(|&class| &rules.war.classes[class].requires);
        problems.extend(schools.filter(|wanted| lacks(wanted)).map(|wanted| needs(wanted)));
        problems.extend(check_elites(kingdom, army, town.is_some(), span));
    }
    problems
}

fn check_depot(kingdom: &Kingdom, army: &Army, depot: Option<Depot>, span: Span) -> Option<Diagnostic> {
    let rules = &*kingdom.rules;
    let places = rules.war.recruiting.edict.as_ref()?.places.iter();
    let places = places.filter(|place| place.largest.is_none_or(|largest| army.size.index() <= largest.index()));
    let (buildings, features): (Vec<_>, Vec<_>) = (
        places.clone().flat_map(|place| place.buildings.iter().copied()).collect(),
        places.flat_map(|place| place.features.iter().copied()).collect(),
    );
    let serves = depot.is_some_and(|depot| match depot {
        Depot::Settlement(id) => kingdom.land()[id].doubtful || kingdom.land()[id].count(&buildings, rules) > 0,
        Depot::Hex(id) => kingdom.land()[id].claimed && kingdom.land()[id].has_any(&features, rules),
    });
    (!serves).then(|| {
        let size = rules.war.sizes.name(army.size);
        let (buildings, features) = (rules.buildings.either(&buildings), rules.features.either(&features));
        Diagnostic::error(Code::NeedsBuilding, span, format!("a Recruitment Edict cannot raise a {size} army here"))
            .hint(format!("`in` names a settlement with {buildings}; `hex` names a {features}"))
            .hint("or add `edict = false`, to raise it in place of a new settlement")
    })
}

fn check_elites(kingdom: &Kingdom, army: &Army, in_town: bool, span: Span) -> Option<Diagnostic> {
    let problem = |message: String| Diagnostic::error(Code::Manpower, span, message);
    let allowed = army.class.map_or(&[][..], |class| &kingdom.rules.war.classes[class].alignments);
    if !allowed.is_empty() && !allowed.iter().any(|one| one.parse::<Alignment>() == Ok(kingdom.alignment.value)) {
        let hint = format!("the kingdom must be {}", list(allowed, "or"));
        return Some(problem(format!("a {} kingdom cannot raise {}", kingdom.alignment, army.name)).hint(hint));
    }
    if !in_town {
        return Some(problem("elites can only be raised in a settlement".into()).hint("name one with `in`"));
    }
    let (needed, left) = shortfall(kingdom, army)?;
    let message = format!("{} takes {needed} of the kingdom's elites, and {left} are left", army.name);
    Some(problem(message).hint("raise a smaller army, or raise the level of militarism"))
}
