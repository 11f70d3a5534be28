//! Tactics, resources, special abilities, boons and battlefield conditions.

use super::edges::describe;
use crate::report::reference::words::{all, bp, given, joined, when};
use crate::report::reference::{Article, Layout, Section};
use crate::rules::war::Power;
use crate::rules::{About, Catalog, Rules, Thing};

/// The rules' own words for a power, or else words made from its figures.
pub fn effect(rules: &Rules, about: &About, power: &Power) -> String {
    about.about.as_deref().map_or_else(|| describe(rules, power), str::to_owned)
}

/// A paragraph for each thing: its effect, and what `more` has to say. The figures behind the rules' own words are
/// kept as a fact, so that a house rule which changes them is noticed.
fn notes<T: Thing>(
    title: &'static str,
    rules: &Rules,
    catalog: &Catalog<T>,
    power: fn(&T) -> &Power,
    more: impl Fn(&T) -> Vec<Option<String>>,
) -> Section {
    let entries = Article::each(catalog, |entry, thing| {
        let figures = when(!entry.about.is_empty(), describe(rules, power(thing))).unwrap_or_default();
        let sentences = [Some(effect(rules, thing.about(), power(thing)))].into_iter().chain(more(thing));
        Article { about: sentences.flatten().collect::<Vec<_>>().join(" "), ..entry }.fact("Figures", figures)
    });
    Section::new(title, Layout::Notes, entries).sorted().met_in_play()
}

pub fn tactics(rules: &Rules) -> Section {
    notes(
        "Tactics",
        rules,
        &rules.war.tactics,
        |it| &it.power,
        |tactic| {
            let needs = tactic.needs.as_ref().map(|needs| format!("The army must be {needs}."));
            vec![needs, when(tactic.common, "Every army knows it.")]
        },
    )
}

pub fn abilities(rules: &Rules) -> Section {
    notes("Special abilities", rules, &rules.war.abilities, |it| &it.power, |_| Vec::new())
}

pub fn boons(rules: &Rules) -> Section {
    notes(
        "Commanders’ boons",
        rules,
        &rules.war.boons,
        |it| &it.power,
        |boon| {
            let roles = given(all(&rules.roles, &boon.roles), |roles| format!("Open to the {roles} from the start."));
            vec![when(boon.leadership > 0, format!("Needs Leadership {}.", boon.leadership)), roles]
        },
    )
}

pub fn conditions(rules: &Rules) -> Section {
    notes("Battlefield conditions", rules, &rules.war.conditions, |it| &it.power, |_| Vec::new())
}

pub fn resources(rules: &Rules) -> Section {
    let entries = rules.war.resources.iter().map(|(id, resource)| {
        let each = match () {
            () if resource.engines => " an engine",
            () if resource.ridden => " × the mounts’ CR",
            () => "",
        };
        let uses = resource.power.edges().map(|edge| edge.use_cost).find(|&cost| cost > 0);
        let weekly = bp(resource.consumption) + if resource.consumption_each { each } else { "" };
        let weekly = joined([when(resource.consumption > 0, weekly), uses.map(|cost| format!("{} a use", bp(cost)))]);
        Article { about: String::new(), ..Article::thing(&rules.war.resources, id) }
            .fact("Effect", effect(rules, &resource.about, &resource.power))
            .fact("Price", bp(resource.cost) + each)
            .fact("A week", weekly)
            .fact("Needs", rules.buildings.either(&resource.requires))
    });
    Section::new("Army resources", Layout::Rows, entries)
}
