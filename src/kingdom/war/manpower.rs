//! How many people can bear arms, and where an army can be raised.

use super::{Army, Category, Hex, Kingdom, Rule, Settlement, Source, Terms};
use crate::campaign::Alignment;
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

impl Kingdom {
    /// The limits in force, with their edict.
    pub fn militarism(&self) -> Option<(Source, &Militarism)> {
        let manpower = self.rules.war.manpower.as_ref()?;
        let (edict, level) = manpower.edict.and_then(|edict| Some((edict, self.level(edict)?)))?;
        let limits = manpower.levels.find(self.rules.edicts[edict].levels.name(level))?;
        Some((Source::Edict(edict, level), &manpower.levels[limits]))
    }

    /// Without a class, the challenge rating tells: under 1 is militia, and over 1 an elite.
    pub fn levy(&self, army: &Army) -> Levy {
        let is_elite = match army.class {
            Some(class) => army.level.unwrap_or(1) >= self.rules.war.classes[class].elite_from,
            None => army.cr > Cr::new(1),
        };
        match () {
            () if army.mercenary => Levy::Mercenaries,
            () if is_elite => Levy::Elites,
            () if army.cr < Cr::new(1) => Levy::Militia,
            () => Levy::Soldiers,
        }
    }

    pub fn under_arms(&self) -> i64 {
        self.own_armies().filter(|(_, army)| !army.mercenary).map(|(_, army)| army.headcount(&self.rules.war)).sum()
    }

    /// Whole percentage points by which the people under arms exceed the limit.
    pub fn overstretch(&self, population: i64) -> i64 {
        let Some((_, limits)) = self.militarism() else { return 0 };
        ((self.under_arms() * 100 / population.max(1)).min(100) - limits.manpower).max(0)
    }

    /// `population` is passed in, since these terms are themselves part of the totals.
    pub(super) fn army_terms(&self, population: i64, terms: &mut Terms<'_>) {
        let Some(manpower) = &self.rules.war.manpower else { return };
        let mut from = terms.from(Category::Armies, Source::Rule(Rule::TooManyUnderArms), None);
        from.add_all(&manpower.per_point, self.overstretch(population));
        for (id, army) in self.own_armies().filter(|(_, army)| army.mercenary) {
            terms.from(Category::Armies, Source::Army(id), Some(army.span())).add_all(&manpower.per_mercenary, 1);
        }
    }

    /// Militarism changes the Defense of a settlement only if it has some.
    pub(super) fn readiness_terms(&self, settlement: Id<Settlement>, terms: &mut Terms<'_>) {
        let Some((source, limits)) = self.militarism().filter(|(_, limits)| limits.defense != 0) else { return };
        let mut buildings = self.land()[settlement].working().map(|(_, built)| &self.rules.buildings[built.kind]);
        if buildings.any(|building| building.figures.get(Stat::Defense) > 0) {
            terms.from(Category::Edicts, source, None).add(Stat::Defense, limits.defense);
        }
    }

    fn elite_level(&self, army: &Army) -> Option<&EliteLevel> {
        let lag = army.class.map_or(0, |class| self.rules.war.classes[class].lag);
        let level = army.level.map_or(army.cr.whole() + 1, |level| level - lag);
        self.rules.war.manpower.as_ref()?.elites.iter().rfind(|row| row.level <= level)
    }

    /// How many of its pool an army takes up.
    fn draft(&self, army: &Army) -> i64 {
        let elite = self.elite_level(army).filter(|_| self.levy(army) == Levy::Elites);
        army.headcount(&self.rules.war) * elite.map_or(1, |row| row.counts)
    }

    /// If raising `army` would overdraw its pool: how many it needs, and how many are left.
    pub fn shortfall(&self, army: &Army) -> Option<(i64, i64)> {
        let (levy, (_, limits)) = (self.levy(army), self.militarism()?);
        let percent = match levy {
            Levy::Mercenaries => return None,
            Levy::Elites => limits.elites,
            Levy::Militia | Levy::Soldiers => limits.manpower,
        };
        let alike = self.own_armies().filter(|(_, other)| !other.conscripts && self.levy(other) == levy);
        let left =
            self.total(Stat::Population) * percent / 100 - alike.map(|(_, other)| self.draft(other)).sum::<i64>();
        Some((self.draft(army), left.max(0))).filter(|(needed, left)| needed > left)
    }

    /// What is wrong with an army of the kingdom's that has just grown.
    pub fn check_expansion(&self, id: Id<Army>, span: Span) -> Option<Diagnostic> {
        let (army, mut without) = (self.army(id), self.clone());
        without.army_mut(id).gone = true;
        let (needed, left) = without.shortfall(army).filter(|_| army.is_ours() && !army.conscripts)?;
        let message = format!("{} would take {needed} of the kingdom's people, and {left} are left", army.name);
        Some(Diagnostic::error(Code::Manpower, span, message).hint("raise the level of militarism first"))
    }

    /// What forbids raising `army` at `depot`, by a Recruitment Edict or without one.
    pub fn check_recruit(&self, army: &Army, depot: Option<Depot>, by_edict: bool, span: Span) -> Vec<Diagnostic> {
        let rules = &*self.rules;
        let town =
            depot.and_then(|depot| if let Depot::Settlement(id) = depot { Some(&self.land()[id]) } else { None });
        let lacks = |wanted: &[Id<Building>]| {
            !wanted.is_empty() && !town.is_some_and(|town| town.doubtful || town.count(wanted, rules) > 0)
        };
        let needs = |wanted: &[Id<Building>]| {
            let message =
                format!("{} must be raised in a settlement with {}", army.name, rules.buildings.either(wanted));
            let hint =
                town.map_or("name one with `in`".into(), |town| format!("{} has none; build one first", town.name));
            Diagnostic::error(Code::NeedsBuilding, span, message).hint(hint)
        };
        let too_small = |least: i64| {
            (self.size() < least).then(|| {
                let message = format!("{} needs a kingdom of size {least}, and this one is {}", army.name, self.size());
                Diagnostic::error(Code::NeedsSize, span, message).hint("raise a lesser army, or claim more land first")
            })
        };
        let mut problems: Vec<Diagnostic> = self.check_order(span).into_iter().collect();
        if let Some(sample) = army.like.map(|sample| &rules.war.armies[sample]) {
            problems.extend(too_small(sample.least_size));
            problems.extend(lacks(&sample.requires).then(|| needs(&sample.requires)));
        }
        if army.mercenary {
            return problems;
        }
        for running in &self.events {
            let wanted = rules.events[running.kind].blocks.iter().flat_map(|block| &block.recruiting_without);
            problems.extend(wanted.filter(|&&building| lacks(&[building])).take(1).map(|&building| {
                let during = format!("only while the {} lasts", rules.events.name(running.kind));
                Diagnostic { code: Code::Blocked, ..needs(&[building]) }.see(running.origin.span(), during)
            }));
        }
        problems.extend(self.check_depot(army, depot, span).filter(|_| by_edict));
        if self.militarism().is_some() && self.levy(army) == Levy::Elites {
            problems.extend(self.elite_level(army).and_then(|row| too_small(row.size)));
            let schools = army.class.iter().flat_map(|&class| &rules.war.classes[class].requires);
            problems.extend(schools.filter(|wanted| lacks(wanted)).map(|wanted| needs(wanted)));
            problems.extend(self.check_elites(army, town.is_some(), span));
        }
        problems
    }

    fn check_depot(&self, army: &Army, depot: Option<Depot>, span: Span) -> Option<Diagnostic> {
        let rules = &*self.rules;
        let places = rules.war.recruiting.edict.as_ref()?.places.iter();
        let places = places.filter(|place| place.largest.is_none_or(|largest| army.size.index() <= largest.index()));
        let (buildings, features): (Vec<_>, Vec<_>) = (
            places.clone().flat_map(|place| place.buildings.iter().copied()).collect(),
            places.flat_map(|place| place.features.iter().copied()).collect(),
        );
        let serves = depot.is_some_and(|depot| match depot {
            Depot::Settlement(id) => self.land()[id].doubtful || self.land()[id].count(&buildings, rules) > 0,
            Depot::Hex(id) => self.land()[id].claimed && self.land()[id].has_any(&features, rules),
        });
        (!serves).then(|| {
            let size = rules.war.sizes.name(army.size);
            let (buildings, features) = (rules.buildings.either(&buildings), rules.features.either(&features));
            Diagnostic::error(Code::NeedsBuilding, span, format!("a Recruitment Edict cannot raise a {size} army here"))
                .hint(format!("`in` names a settlement with {buildings}; `hex` names a {features}"))
                .hint("or add `edict = false`, to raise it in place of a new settlement")
        })
    }

    fn check_elites(&self, army: &Army, in_town: bool, span: Span) -> Option<Diagnostic> {
        let problem = |message: String| Diagnostic::error(Code::Manpower, span, message);
        let allowed = army.class.map_or(&[][..], |class| &self.rules.war.classes[class].alignments);
        if !allowed.is_empty() && !allowed.iter().any(|one| one.parse::<Alignment>() == Ok(self.alignment.value)) {
            let hint = format!("the kingdom must be {}", list(allowed, "or"));
            return Some(problem(format!("a {} kingdom cannot raise {}", self.alignment, army.name)).hint(hint));
        }
        if !in_town {
            return Some(problem("elites can only be raised in a settlement".into()).hint("name one with `in`"));
        }
        let (needed, left) = self.shortfall(army)?;
        let message = format!("{} takes {needed} of the kingdom's elites, and {left} are left", army.name);
        Some(problem(message).hint("raise a smaller army, or raise the level of militarism"))
    }
}
