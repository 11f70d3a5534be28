//! Damaged campaigns must give diagnostics or figures, never a panic. The book's page on limits explains a long run.

mod mutator;
mod parsers;

use std::fs;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use toml::{Table, Value};

use mutator::{Mutator, Pool};

use crate::advice::forecast::{Extent, Forecast};
use crate::advice::options::{Options, Spots};
use crate::advice::roll::{Orders, roll};
use crate::advice::schema::schema;
use crate::campaign::edit::TurnEditor;
use crate::campaign::{Campaign, Loaded, LoadedCampaign, Turn};
use crate::dice::{Hand, Say};
use crate::document::Templates;
use crate::replay;
use crate::report::{self, Edition};
use crate::rules::{Rules, built_in_names};
use crate::source::{FileId, Flat, Node, Read, Span, keys_of};

/// Reading the rules takes longer than a replay, so several campaigns share them.
const CAMPAIGNS_PER_SEED: usize = 10;

/// `DOMESDAY_MUTATIONS` gives how many, and `DOMESDAY_FIRST_SEED` where they start.
fn seeds(usual: u64) -> Range<u64> {
    let number = |name, usual| std::env::var(name).map_or(usual, |number| number.parse().unwrap());
    let first = number("DOMESDAY_FIRST_SEED", 0);
    first..first + number("DOMESDAY_MUTATIONS", usual)
}

fn texts(pattern: &str) -> Vec<String> {
    let paths = glob::glob(&format!("{}/{pattern}", glob::Pattern::escape(env!("CARGO_MANIFEST_DIR")))).unwrap();
    paths.map(|path| fs::read_to_string(path.unwrap()).unwrap()).collect()
}

/// Each example campaign, as one table.
fn examples() -> Vec<Table> {
    let whole = |entry: std::io::Result<fs::DirEntry>| {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let files = ["campaign.toml", "turns/*.toml"].map(|files| texts(&format!("campaigns/{name}/{files}")));
        files.concat().join("\n").parse().ok().filter(|table: &Table| !table.is_empty())
    };
    let mut examples: Vec<Table> =
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("campaigns")).unwrap().filter_map(whole).collect();
    examples.sort_by_cached_key(Table::to_string);
    examples
}

/// The campaigns of `tests/scenarios`, with every month's checks left to the dice.
fn scenarios() -> Vec<Table> {
    let files = texts("tests/scenarios/*.txt");
    let groups = files.iter().flat_map(|file| file.split("#: ").filter_map(|group| group.split_once("\n## ")));
    let texts = groups.flat_map(|(shared, own)| own.split("\n## ").map(move |own| format!("# {shared}\n# {own}\n")));
    texts.filter_map(|text| text.replace("[[quiet]]", "[[turn]]").parse().ok()).collect()
}

/// The campaign with one more built-in set, if that can lie on the others.
fn with_set(campaign: &Table, set: &str) -> Option<Table> {
    let mut campaign = campaign.clone();
    campaign.remove("include");
    let rules = campaign.get("rules")?;
    let mut sets = rules.as_array().cloned().unwrap_or_else(|| vec![rules.clone()]);
    sets.push(set.into());
    campaign.insert("rules".into(), sets.into());
    Loaded::from_text(&campaign.to_string()).content.map(|_| campaign)
}

/// House rules that repeat some of the rules in use, damaged.
fn house_rules(loaded: &Loaded, mutator: &mut Mutator) -> Table {
    let (files, keys, mut house) = (loaded.sources.built_in(), keys_of(Rules::keys), Table::new());
    for _ in 0..3 {
        house.extend(loaded.sources.text(*files.choose(mutator.rng).unwrap()).parse::<Table>().unwrap());
    }
    house.retain(|name, _| keys.iter().any(|key| key.name == name) && !["name", "extends", "needs"].contains(&name));
    (0..mutator.rng.random_range(1..120)).for_each(|_| mutator.mutate_record(&mut house, &keys));
    house
}

/// Does what the commands do; the slower ones only `thoroughly`.
fn exercise(loaded: &Loaded, templates: &Templates, seed: u64, thoroughly: bool) {
    let Some(content) = &loaded.content else { return };
    let history = replay::replay(content, usize::MAX);
    history.next_month(content);
    let forecast = Forecast::new(content, &history);
    forecast.simulate(&forecast.as_written, Extent { months: 6, runs: 1, seed }, || {});
    let editor = TurnEditor::new("[[turn]]\n", Span::new(FileId::default(), 0..0));
    roll(content, &history, editor, Orders { seed, through: None, say: Say::None, hand: Hand::Generator });
    if thoroughly {
        Options::of(content, &history, &Turn::default(), Spots::All).sort_by_gain(None);
        let edition = Edition::new(content, &history, &loaded.sources, &|_, _| Err(String::new()), seed % 4 < 2);
        let edition =
            edition.made_for(report::Formats { print: true, web: seed % 8 < 4, sliders: seed % 8 < 4, page: None });
        let mut pages = report::outline(&edition).pages;
        if seed % 2 == 1 {
            schema(content);
            pages.extend(report::rules_outline(&edition).pages);
        }
        for page in pages {
            page.document(templates).unwrap_or_else(|error| panic!("a built-in template fails: {error}"));
        }
    }
}

/// Puts `text` in the place of the campaign, under the rules that are loaded. False if it cannot be read at all.
fn reread(loaded: &mut Loaded, text: &str) -> bool {
    let file = loaded.sources.add("mutant.toml", Some("mutant.toml".into()), text);
    let content: &mut LoadedCampaign = loaded.content.as_mut().unwrap();
    let campaign =
        Node::parse(&loaded.sources, file).ok().and_then(|tree| Campaign::read(&tree, &mut content.reader()));
    campaign.map(|campaign| content.campaign = campaign).is_some()
}

#[test]
fn damaged_campaigns_never_panic() {
    let (corpus, sets) = ([examples(), scenarios()], built_in_names().collect::<Vec<_>>());
    let (templates, mut all) = (Templates::load(report::TEMPLATES, &[]).unwrap(), Pool::default());
    corpus.iter().flatten().for_each(|campaign| all.add(&campaign.clone().into()));
    let mut keys = keys_of(Campaign::keys);
    keys.retain(|key| !["rules", "include", "house"].contains(&key.name));
    let (mut kept, mut failed, mut played) = (tempfile::tempdir().unwrap(), Vec::new(), 0);
    println!("the campaign being tried is in {}", kept.path().display());

    let seeds = seeds(sets.len() as u64);
    for seed in seeds.clone() {
        let (rng, set) = (&mut ChaCha8Rng::seed_from_u64(seed), sets[seed as usize % sets.len()]);
        let any = |_| with_set(corpus.choose(rng)?.choose(rng)?, set);
        let mut original = (0..500).find_map(any).unwrap_or_else(|| panic!("{set} suits no campaign"));
        let (mut loaded, mut own) = (Loaded::from_text(&original.to_string()), Pool::default());
        own.add(&original.clone().into());
        let names = loaded.content.as_ref().unwrap().names.clone();
        let mut mutator = Mutator { rng, names: &names, pools: [&own, &all] };
        if seed % 2 == 1 {
            original.insert("house".into(), Value::Table(house_rules(&loaded, &mut mutator)));
        }
        for number in 0..CAMPAIGNS_PER_SEED {
            let (mut mutant, path) = (original.clone(), kept.path().join(format!("{seed}-{number}.toml")));
            (0..mutator.rng.random_range(1..40)).for_each(|_| mutator.mutate_record(&mut mutant, &keys));
            let text = mutant.to_string();
            // A hang or a stack overflow leaves it behind too.
            fs::write(&path, &text).unwrap();
            let outcome = catch_unwind(AssertUnwindSafe(|| {
                if number == 0 {
                    loaded = Loaded::from_text(&original.to_string());
                }
                if loaded.content.is_some() && reread(&mut loaded, &text) {
                    exercise(&loaded, &templates, seed, number == 0);
                    played += 1;
                }
            }));
            if outcome.is_err() {
                eprintln!("in {}", path.display());
                failed.push(path);
                break;
            }
            fs::remove_file(path).unwrap();
        }
    }
    kept.disable_cleanup(!failed.is_empty());
    println!("{played} campaigns were played");
    assert!(failed.is_empty(), "{failed:#?}");
    assert!(played >= seeds.count() * CAMPAIGNS_PER_SEED / 2);
}
