//! Two campaigns that differ only in which hidden things bring about the same totals give the players the same pages.
//!
//! `tests/secrecy/cases.toml` says how a case is written. A page is compared as all that its template is given, from
//! which the bytes of every format follow. So the pages that are only printed count, and so does a GM's own template.

mod balance;
mod cases;
mod coverage;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rayon::prelude::*;
use toml::Table;

use super::{BuildOptions, Project, Subject};
use crate::document::Templates;
use crate::render::markdown;
use crate::report::{self, Outline, Page};
use crate::rules::built_in_names;
use cases::{Case, MONTHS};

/// Cases that are tried in one pair of campaigns, since making the pages takes far longer than playing a case.
struct Batch {
    world_name: String,
    world: Table,
    cases: Vec<Case>,
}

/// Every case once, in one of its worlds.
fn batches(seed: u64) -> Vec<Batch> {
    let (rng, worlds, mut cases) = (&mut ChaCha8Rng::seed_from_u64(seed), cases::worlds(), cases::all());
    cases.shuffle(rng);
    cases.sort_by_key(|case| case.worlds.len());
    let mut batches: Vec<Batch> = Vec::new();
    for case in cases.iter().map(|case| case.varied(rng)).collect::<Vec<_>>() {
        let has_room = |batch: &&mut Batch| {
            case.worlds.contains(&batch.world_name) && batch.cases.iter().all(|other| other.goes_with(&case))
        };
        if let Some(batch) = batches.iter_mut().filter(has_room).min_by_key(|batch| batch.cases.len()) {
            batch.cases.push(case);
        } else {
            let world_name = case.worlds.choose(rng).unwrap().clone();
            batches.push(Batch {
                world: cases::with_choices(&worlds[&world_name], rng),
                world_name,
                cases: vec![case],
            });
        }
    }
    batches
}

/// `DOMESDAY_SECRECY_SEEDS` asks for a longer run.
#[test]
fn the_players_cannot_tell_which_hidden_things_bring_about_the_totals() {
    let seeds = std::env::var("DOMESDAY_SECRECY_SEEDS").map_or(1, |seeds| seeds.parse().unwrap());
    let batches: Vec<Batch> = (0..seeds).flat_map(batches).collect();
    let unused = cases::worlds().into_keys().find(|world| batches.iter().all(|batch| batch.world_name != *world));
    assert_eq!(unused, None);
    let mut kept = tempfile::tempdir().unwrap();
    let faults = |batch: &Batch| faults(batch, &batch.cases, kept.path());
    let faults: Vec<String> = batches.par_iter().with_max_len(1).flat_map_iter(faults).collect();
    kept.disable_cleanup(!faults.is_empty());
    assert!(faults.is_empty(), "in {} pairs of campaigns:\n\n{}", batches.len(), faults.join("\n"));
}

#[test]
fn every_rule_set_is_in_some_world() {
    let (folder, rng) = (tempfile::tempdir().unwrap(), &mut ChaCha8Rng::seed_from_u64(0));
    let layers = |world: Table| {
        let project = open(&cases::with_choices(&world, rng), &folder.path().join("world.toml"));
        project.unwrap().content.unwrap().layers
    };
    let used: BTreeSet<String> = cases::worlds().into_values().flat_map(layers).collect();
    let unused: Vec<&str> = built_in_names().filter(|&set| !used.contains(set)).collect();
    assert!(unused.is_empty(), "no world of tests/secrecy/worlds.toml has {unused:?}");
}

/// What is wrong with these cases, narrowed down by halves. The campaigns that fail stay in `kept`.
///
/// Only a case that fails alone counts: several together can reach a floor or a rounding that no twin can follow.
fn faults(batch: &Batch, cases: &[Case], kept: &Path) -> Vec<String> {
    let folder = tempfile::tempdir_in(kept).unwrap();
    let outcome = catch_unwind(AssertUnwindSafe(|| compare(cases::pair(&batch.world, cases), folder.path())));
    let Err(fault) = outcome.unwrap_or_else(|_| Err("it panics".into())) else { return Vec::new() };
    match cases {
        [case] => vec![format!("## {} ({}, in {})\n{fault}\n", case.name, batch.world_name, folder.keep().display())],
        _ => cases.chunks(cases.len().div_ceil(2)).flat_map(|half| faults(batch, half, kept)).collect(),
    }
}

/// Saves a campaign and loads it.
fn open(months: &Table, path: &Path) -> Result<Project, String> {
    let text = cases::campaign(months).to_string();
    fs::write(path, &text).unwrap();
    let project = Project::open(BTreeMap::from([(PathBuf::from("c.toml"), text.into_bytes())]), "c.toml").unwrap();
    let history = project.replay(None).unwrap().map(|(_, history)| history);
    let errors = project.diagnostics(history.as_ref()).into_iter().filter(|found| found.is_error());
    let errors: Vec<String> = errors.map(|error| error.message).collect();
    if errors.is_empty() { Ok(project) } else { Err(format!("{} has errors: {errors:?}", path.display())) }
}

fn compare([secret, mut twin]: [Table; 2], folder: &Path) -> Result<(), String> {
    let has_house_rules = secret["0"].get("house").is_some();
    let (secret, path) = (open(&secret, &folder.join("secret.toml"))?, folder.join("twin.toml"));
    let mut other = open(&twin, &path)?;
    if balance::even_out(&mut twin, &mut other, &secret)? {
        other = open(&twin, &path)?;
    }
    super::copy::tests::check_copy(secret.content.as_ref().unwrap(), MONTHS, false)?;
    // The first month's turn sheet looks ahead to what a secret will do, and the last has the months in which it did.
    let views = [(Subject::Kingdom, 1), (Subject::Kingdom, MONTHS)];
    for (subject, turn) in views.into_iter().chain(has_house_rules.then_some((Subject::Rules, MONTHS))) {
        let [(ours, our_copy), (theirs, their_copy)] = [&secret, &other].map(|project| {
            project.outline(project.content.as_ref().unwrap(), subject, &BuildOptions::default(), turn, &mut Vec::new())
        });
        if ours.pages != theirs.pages || ours.books != theirs.books {
            return Err(format!("after turn {turn}, {}", differences(&ours, &theirs)));
        }
        if our_copy != their_copy {
            let copies = [our_copy, their_copy].map(Option::unwrap_or_default);
            return Err(format!("after turn {turn}, the players' copy:\n{}", differing_lines(copies)));
        }
    }
    Ok(())
}

fn differences(ours: &Outline, theirs: &Outline) -> String {
    let routes = [ours, theirs].map(|outline| outline.pages.iter().map(|page| &page.route).collect::<Vec<_>>());
    if routes[0] != routes[1] {
        return format!("the pages are\n  secret: {:?}\n  twin:   {:?}", routes[0], routes[1]);
    }
    let templates = Templates::load(report::TEMPLATES, &[]).unwrap();
    let differing = ours.pages.iter().zip(&theirs.pages).filter(|(ours, theirs)| ours != theirs);
    differing
        .take(4)
        .map(|(ours, theirs)| format!("{}:\n{}", ours.route, difference([ours, theirs], &templates)))
        .collect()
}

/// The first lines that differ as Markdown, or else among the template's variables. None means a drawing.
fn difference(pages: [&Page; 2], templates: &Templates) -> String {
    let mut texts = pages.map(|page| markdown::write(&page.document(templates).unwrap(), None).replace(". ", ".\n"));
    if texts[0] == texts[1] {
        texts = pages.map(|page| format!("{}\n{:?}", page.summary, page.context).replace("), String(", "\n"));
    }
    differing_lines(texts)
}

pub(super) fn differing_lines(texts: [String; 2]) -> String {
    let [ours, theirs] = texts.map(|text| text.lines().map(squeezed).collect::<Vec<_>>());
    let only = |label: &str, lines: &[String], other: &[String]| -> String {
        let own = lines.iter().filter(|line| !other.contains(line) && !line.contains("--"));
        own.take(3).map(|line| format!("  {label} {line}\n")).collect()
    };
    only("secret:", &ours, &theirs) + &only("twin:  ", &theirs, &ours)
}

fn squeezed(line: &str) -> String {
    line.split_whitespace().collect::<Vec<_>>().join(" ")
}
