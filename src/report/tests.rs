//! The book's list of template variables is held to what the pages are given.

use std::collections::BTreeSet;

use serde_json::Value;
use tera::{Kwargs, State, Tera};

use super::*;
use crate::campaign::Loaded;

const BOOK: &str = include_str!("../../book/src/templates.md");

/// Each template's name, and its variables for one page.
fn contexts() -> Vec<(&'static str, Value)> {
    let examples = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/campaigns")).unwrap();
    let folders = examples.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir());
    let loaded = folders.map(|folder| crate::load(&folder).unwrap());
    let loaded =
        loaded.map(|project| Loaded { sources: project.sources, content: project.content, diagnostics: Vec::new() });
    loaded.chain([Loaded::from_text(include_str!("../../tests/it/secrets.toml"))]).flat_map(contexts_of).collect()
}

fn contexts_of(Loaded { sources, content, .. }: Loaded) -> Vec<(&'static str, Value)> {
    let content = content.unwrap();
    let history = crate::replay::replay(&content, crate::project::published_turns(&content));
    let edition = Edition::new(&content, &history, &sources, &|_, _| Err(String::new()), true);
    let mut tera = Tera::new();
    tera.register_filter("json", |value: &tera::Value, _: Kwargs, _: &State| serde_json::to_string(value).unwrap());
    tera.add_raw_template("dump", "{{ __tera_context | json }}").unwrap();
    let dump =
        |page: Page| (page.template, serde_json::from_str(&tera.render("dump", &page.context).unwrap()).unwrap());
    let edition = edition.made_for(Formats { print: true, web: false, sliders: false, page: None });
    outline(&edition).pages.into_iter().chain(rules_outline(&edition).pages).map(dump).collect()
}

fn gather(value: &Value, names: &mut BTreeSet<String>) {
    names.extend(value.as_object().into_iter().flat_map(|fields| fields.keys().cloned()));
    let inner = value.as_object().into_iter().flat_map(|fields| fields.values());
    inner.chain(value.as_array().into_iter().flatten()).for_each(|inner| gather(inner, names));
}

#[test]
fn the_book_names_every_template_and_variable() {
    let mut names = BTreeSet::from_iter(TEMPLATES.iter().map(|(name, _)| name.to_string()));
    contexts().iter().for_each(|(_, context)| gather(context, &mut names));
    names.retain(|name| !BOOK.contains(&format!("`{name}`")));
    assert!(names.is_empty(), "book/src/templates.md does not mention {names:?}");
}

#[test]
fn every_variable_under_a_templates_heading_is_given_to_it() {
    let (contexts, mut checked) = (contexts(), 0);
    for section in BOOK.split("\n#") {
        let Some(template) = section.lines().next().and_then(|heading| heading.split('`').nth(1)) else { continue };
        let given: Vec<&Value> =
            contexts.iter().filter(|(name, _)| *name == template).map(|(_, given)| given).collect();
        let first_cells = section.lines().filter_map(|line| line.strip_prefix('|')?.split('|').next());
        for variable in first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).filter(|_| !given.is_empty()) {
            assert!(given.iter().any(|given| given.get(variable).is_some()), "{template} has no `{variable}`");
            checked += 1;
        }
    }
    assert!(checked > 40, "only {checked} variables were found in the book");
}
