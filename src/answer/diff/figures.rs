//! The figures that are compared, under names that mean the same in both versions.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;

use crate::campaign::{Headline, LoadedCampaign};
use crate::kingdom::war::forces;
use crate::kingdom::{Kingdom, Standing, manors, standing};
use crate::project::Project;
use crate::replay::{self, History};
use crate::rules::{Class, Stat};
use crate::source::Sources;

const OF_ARMY: [(&str, &str); 6] = [
    ("soldiers", "Soldiers"),
    ("hp_left", "Hit points"),
    ("dv", "DV"),
    ("om", "OM"),
    ("morale", "Morale"),
    ("monthly_pay", "Pay"),
];
/// A manor that keeps no books of its own has only the first two.
const OF_MANOR: [Headline; 8] = [
    Headline::Population,
    Headline::ControlDc,
    Headline::Economy,
    Headline::Loyalty,
    Headline::Stability,
    Headline::Unrest,
    Headline::Treasury,
    Headline::Consumption,
];

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Figure {
    #[serde(rename = "figure")]
    pub(super) measure: Measure,
    #[serde(flatten)]
    pub(super) holder: Holder,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub(super) enum Measure {
    Headline(Headline),
    Stat(Stat),
    Army(&'static str),
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "of", content = "name", rename_all = "lowercase")]
pub(super) enum Holder {
    Kingdom,
    /// Or a village.
    Settlement(Arc<str>),
    Manor(Arc<str>),
    Army(Arc<str>),
}

impl Figure {
    /// "Economy", or "Defense of Stagfall".
    pub fn title(&self) -> String {
        let title = match self.measure {
            Measure::Headline(figure) => figure.title(),
            Measure::Stat(stat) => stat.title(),
            Measure::Army(word) => OF_ARMY.iter().find(|known| known.0 == word).map_or(word, |known| known.1).into(),
        };
        match &self.holder {
            Holder::Kingdom => title,
            Holder::Settlement(name) | Holder::Army(name) => format!("{title} of {name}"),
            Holder::Manor(name) => format!("{title} of the manor {name}"),
        }
    }
}

type ArmyFigures = (Arc<str>, [i64; OF_ARMY.len()]);

/// A campaign, played to its end.
pub struct Version<'a> {
    pub(super) sources: &'a Sources,
    pub(super) content: &'a LoadedCampaign,
    pub history: History,
    /// At the opening, and after each month.
    armies: Vec<Vec<ArmyFigures>>,
}

impl<'a> Version<'a> {
    /// `None` if the files are too broken to mean anything.
    pub fn of(project: &'a Project) -> Option<Self> {
        let (content, mut armies) = (project.content.as_ref()?, Vec::new());
        let history = replay::replay_watched(content, usize::MAX, |kingdom| armies.push(armies_of(kingdom)));
        Some(Self { sources: &project.sources, content, history, armies })
    }

    /// The opening has the number before the first turn's.
    pub(super) fn turns(&self) -> RangeInclusive<i64> {
        self.history.opening.number..=self.history.latest().number
    }

    fn figures(&self, turn: i64) -> IndexMap<Figure, i64> {
        let (kingdom, now, mut all) = (&self.history.kingdom, &self.history.record(turn).standing, IndexMap::new());
        let mut add =
            |holder: &Holder, measure, value| _ = all.insert(Figure { measure, holder: holder.clone() }, value);
        if !manors::is_only_manors(kingdom) {
            let headlines = standing::headlines(kingdom).filter(|&figure| figure != Headline::Turn);
            headlines.for_each(|figure| add(&Holder::Kingdom, Measure::Headline(figure), now[figure]));
        }
        of_settlements(now, &[], &mut add);
        for ((_, manor), own) in kingdom.land().all_manors().zip(&now.manors) {
            let (holder, count) = (Holder::Manor(manor.name.clone()), if manor.advanced { OF_MANOR.len() } else { 2 });
            OF_MANOR[..count].iter().for_each(|&figure| add(&holder, Measure::Headline(figure), own[figure]));
            of_settlements(own, &Stat::CHECKS, &mut add);
        }
        for (name, values) in &self.armies[self.history.months_through(turn)] {
            let holder = Holder::Army(name.clone());
            OF_ARMY.iter().zip(values).for_each(|(&(word, _), &value)| add(&holder, Measure::Army(word), value));
        }
        all
    }
}

fn of_settlements(standing: &Standing, further: &[Stat], add: &mut impl FnMut(&Holder, Measure, i64)) {
    for town in &standing.settlements {
        let holder = Holder::Settlement(town.name.clone());
        let local = Stat::ALL.iter().filter(|stat| stat.is_local());
        for &stat in [Stat::Population].iter().chain(further).chain(local) {
            let value = match (stat, Class::ALL.iter().find(|class| class.stat() == stat)) {
                (_, Some(&class)) => town.items.of(class),
                (Stat::BaseValue, _) => town.base_value,
                (Stat::Spellcasting, _) => town.spellcasting.unwrap_or(0),
                _ => town.totals[stat],
            };
            add(&holder, Measure::Stat(stat), value);
        }
    }
}

fn armies_of(kingdom: &Kingdom) -> Vec<ArmyFigures> {
    let war = &kingdom.rules.war;
    let armies = kingdom.all_armies().map(|(_, army)| {
        let (strength, pay) = (army.strength(war), forces::monthly_pay(kingdom, army));
        (army.name.clone(), [army.headcount(war), army.hp_left(war), strength.dv, strength.om, army.spirits(war), pay])
    });
    armies.collect()
}

/// Each figure, old and new. A settlement, manor or army that one version lacks is told by its first figure alone.
pub(super) fn paired(old: &Version, new: &Version, turn: i64) -> Vec<(Figure, Option<i64>, Option<i64>)> {
    let (mut old, new) = (old.figures(turn), new.figures(turn));
    let pair = |(figure, value): (Figure, i64)| (figure.clone(), old.get(&figure).copied(), Some(value));
    let mut pairs: Vec<_> = new.clone().into_iter().map(pair).collect();
    old.retain(|figure, _| !new.contains_key(figure));
    pairs.extend(old.into_iter().map(|(figure, value)| (figure, Some(value), None)));
    let mut told = HashSet::new();
    pairs.retain(|(figure, old, new)| {
        old.and(*new).is_some() || figure.holder == Holder::Kingdom || told.insert(figure.holder.clone())
    });
    pairs
}
