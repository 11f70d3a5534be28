//! The campaign's own rules in plain words.
//!
//! To describe another kind of thing, write a function from [`Rules`] to a [`Section`] and add it to [`SECTIONS`].
//! The template, `rules --show` and the marking of house rules need no change.

mod council;
mod edicts;
mod effects;
mod entry;
mod events;
mod house;
mod kingdom;
mod land;
mod manors;
mod month;
pub(super) mod moves;
pub mod settlements;
#[cfg(test)]
mod tests;
pub mod war;
pub(super) mod words;

use serde::Serialize;

pub(super) use council::vacancy;
pub use entry::{Article, Layout, Origin, Section, Table};
pub(super) use month::describe as describe_step;
use settlements::{attributes, buildings};
use war::{armies, powers};
pub(super) use words::capital;

use crate::rules::Rules;
use crate::source::{Names, fold};

/// In the order of the page. One with no entries is left out.
const SECTIONS: &[fn(&Rules) -> Section] = &[
    kingdom::basics,
    month::steps,
    council::roles,
    council::edicts,
    edicts::edicts,
    edicts::missions,
    land::terrain,
    land::improvements,
    land::natural_features,
    settlements::general,
    settlements::sizes,
    settlements::kinds,
    buildings::buildings,
    manors::manors,
    events::tables,
    events::events,
    attributes::tables,
    attributes::attributes,
    war::mass_combat,
    armies::recruitment,
    powers::tactics,
    powers::resources,
    powers::abilities,
    powers::boons,
    powers::conditions,
    armies::samples,
    kingdom::milestones,
    kingdom::advice,
];

#[derive(Debug, Serialize)]
pub struct Reference {
    /// The names of the rule sets.
    pub title: String,
    pub sections: Vec<Section>,
    /// How these rules differ from the built-in sets that they rest on.
    pub house_rules: Vec<house::Change>,
}

impl Reference {
    pub fn new(rules: &Rules, layers: &[String]) -> Self {
        let mut sections = describe(rules);
        let printed = house::built_in_rules(layers).map(|rules| describe(&rules)).unwrap_or_default();
        let house_rules = house::mark(&mut sections, &printed);
        Self { title: rules.name.to_string(), sections, house_rules }
    }

    /// Without telling house rules apart, for which the built-in sets must be read again.
    pub fn unmarked(rules: &Rules) -> Self {
        Self { title: rules.name.to_string(), sections: describe(rules), house_rules: Vec::new() }
    }

    /// Without the GM's own events, lairs and the like, which the players are to meet in play.
    pub fn without_surprises(mut self) -> Self {
        for section in self.sections.iter_mut().filter(|section| section.is_met_in_play) {
            section.entries.retain(|entry| entry.origin == Origin::Printed);
            self.house_rules.retain(|change| change.section != section.title);
        }
        self.sections.retain(|section| !section.entries.is_empty());
        self
    }

    /// A whole section by its exact title; else every entry of that name, as a Watchtower is of two kinds.
    pub fn find(&self, name: &str) -> Vec<&Article> {
        if let Some(section) = self.sections.iter().find(|section| fold(section.title) == fold(name)) {
            return section.entries.iter().collect();
        }
        let answers = |entry: &&Article| {
            let mut names = Names::new("");
            names.push(&entry.name, entry.aliases.iter().map(String::as_str));
            names.find(name).is_some()
        };
        self.entries().filter(answers).collect()
    }

    /// Everything that [`Self::find`] knows.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let entries = self.entries().flat_map(|entry| [&entry.name].into_iter().chain(&entry.aliases));
        entries.map(String::as_str).chain(self.sections.iter().map(|section| section.title))
    }

    fn entries(&self) -> impl Iterator<Item = &Article> {
        self.sections.iter().flat_map(|section| &section.entries)
    }
}

fn describe(rules: &Rules) -> Vec<Section> {
    SECTIONS.iter().map(|section| section(rules)).filter(|section| !section.entries.is_empty()).collect()
}
