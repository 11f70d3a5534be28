//! Every sound campaign of the repository, cut at several turns: its copy has its figures, and plays on as it does.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::answer::Played;
use crate::answer::options::{Order, Query, options};
use crate::campaign::{Campaign, Headline, LoadedCampaign};
use crate::kingdom::position::Position;
use crate::kingdom::secrets::withheld;
use crate::kingdom::{Kingdom, Manor, Standing};
use crate::project::secrecy::differing_lines;
use crate::project::{Project, published_turns};
use crate::replay::{self, History, copy, known};
use crate::rules::Stat;
use crate::source::{Node, Read, Sources};

type Texts = BTreeMap<PathBuf, String>;

fn open(texts: &Texts) -> Project {
    let files: BTreeMap<_, _> = texts.iter().map(|(path, text)| (path.clone(), text.clone().into_bytes())).collect();
    Project::open(files, "campaign.toml").unwrap()
}

/// A copy by itself. Reading the rules takes longest, so they are shared where it has no house rules.
fn read(text: &str, original: &LoadedCampaign) -> Result<LoadedCampaign, String> {
    let (content, found) = if original.rules.hidden.is_amended() {
        let project = open(&[("campaign.toml".into(), text.into())].into());
        (project.content, project.misreadings)
    } else {
        let (mut sources, mut reader) = (Sources::default(), original.reader());
        let file = sources.add("campaign.toml", Some("campaign.toml".into()), text);
        let campaign = Campaign::read(&Node::parse(&sources, file).map_err(|it| it.message)?, &mut reader);
        let content = campaign.map(|campaign| LoadedCampaign {
            campaign,
            rules: original.rules.clone(),
            layers: original.layers.clone(),
            opening_flawed: false,
            unjudged: Vec::new(),
            names: original.names.clone(),
            patterns: Vec::new(),
        });
        (content, reader.diagnostics)
    };
    let played = content.iter().flat_map(|content| replay::replay(content, 0).violations.diagnostics);
    let problems: Vec<_> = found.into_iter().chain(played).map(|it| (it.message, text.get(it.span.range()))).collect();
    content.filter(|_| problems.is_empty()).ok_or_else(|| format!("the copy has problems: {problems:?}"))
}

/// A line for each figure that the players may know, by names, since ids differ.
fn figures(kingdom: &Kingdom, standing: &Standing) -> String {
    let headlines = |manor: Option<&Manor>, own: &Standing| {
        // A manor's size is the number of its villages, hidden or not, and only some manors show their balances.
        let is_shown = |figure: &&Headline| match figure {
            Headline::Size => manor.is_none(),
            Headline::Treasury | Headline::Unrest => manor.is_none_or(|manor| manor.advanced),
            _ => true,
        };
        let name = manor.map_or("kingdom", |manor| &*manor.name);
        Vec::from_iter(Headline::ALL.iter().filter(is_shown).map(|&it| format!("{name} {it} {}", own[it])))
    };
    let towns = |own: &Standing| {
        let known = own.settlements.iter().filter(|town| !kingdom.land()[town.id].origin.is_hidden());
        Vec::from_iter(known.flat_map(|town| {
            let totals = Stat::ALL.iter().map(move |&stat| format!("{} {stat} {}", town.name, town.totals[stat]));
            totals.chain([format!("{} is {:?}", town.name, (&town.size, town.base_value, town.spellcasting))])
        }))
    };
    let manors = kingdom.land().manors.iter().zip(&standing.manors).filter(|(manor, _)| !manor.origin.is_hidden());
    let manors = manors.flat_map(|(manor, own)| [headlines(Some(manor), own), towns(own)]);
    let lines: Vec<Vec<String>> = [headlines(None, standing), towns(standing)].into_iter().chain(manors).collect();
    lines.concat().join("\n")
}

fn same(what: &str, original: String, copy: String) -> Result<(), String> {
    if original == copy { Ok(()) } else { Err(format!("{what}:\n{}", differing_lines([original, copy]))) }
}

fn next_options(content: &LoadedCampaign, history: &History) -> String {
    let query = Query { next: true, figure: None, settlement: None, why: None, order: Order::Name };
    let choices = options(Played { sources: &Sources::default(), content, history }, &query);
    serde_json::to_string(&choices.ok()).unwrap().replace("},{", "\n")
}

/// The players' copy after so many turns.
pub fn check_copy(content: &LoadedCampaign, turns: usize, with_options: bool) -> Result<(), String> {
    let mut real = known::replay(content, turns);
    let mut seen = known::history(&real);
    let text = copy::players_copy(content, &seen);
    let copied = read(&text, content)?;
    let mut again = known::replay(&copied, 0);
    let ours = figures(&seen.kingdom, &real.latest().standing);
    let theirs = figures(&again.kingdom, &again.latest().standing);
    same("its figures", ours, theirs)?;
    same(
        "the next month",
        real.date_of(content, &Default::default()).1,
        again.date_of(&copied, &Default::default()).1,
    )?;
    same("its own copy", text, copy::players_copy(&copied, &known::history(&again)))?;
    if with_options {
        withheld::take_out(&mut seen.kingdom);
        let copied_options = next_options(&copied, &known::history(&again));
        same("its options", next_options(content, &seen), copied_options)?;
    }
    Ok(())
}

/// The whole position of a campaign that hides nothing, followed by the rest of its journal.
fn check_playing_on(content: &LoadedCampaign, turns: usize, whole: &History) -> Result<(), String> {
    let position = |content: &LoadedCampaign, history: &History| {
        Position::of(&history.kingdom, content, copy::next_date(content, history)).text(|_, _| true)
    };
    let mut copied = read(&position(content, &replay::replay(content, turns)), content)?;
    copied.campaign.turns = content.campaign.turns[turns..].to_vec();
    let played = replay::replay(&copied, usize::MAX);
    for (ours, theirs) in whole.months[turns..].iter().zip(&played.months) {
        let [ours, theirs] = [(whole, ours), (&played, theirs)].map(|(history, month)| {
            format!("{} lacks {}\n{}", month.name, month.needs.len(), figures(&history.kingdom, &month.standing))
        });
        same("playing on", ours, theirs)?;
    }
    same("where it ends", position(content, whole), position(&copied, &played))
}

/// What is wrong with the copies of one campaign; none if the campaign itself has errors.
fn faults(name: &str, texts: &Texts, with_options: bool) -> Option<Vec<String>> {
    let project = open(texts);
    let (content, history) = project.replay(None).unwrap()?;
    project.diagnostics(Some(&history)).iter().all(|found| !found.is_error()).then_some(())?;
    let has_secrets = texts.values().any(|text| text.contains("hidden = true"));
    let told = |(path, text): (&PathBuf, &String)| (path.clone(), text.replace("hidden = true", "hidden = false"));
    let told = has_secrets.then(|| open(&texts.iter().map(told).collect()));
    let (told, whole) = told.as_ref().map_or((content, history), |told| told.replay(None).unwrap().unwrap());
    let last = published_turns(content);
    let cuts: Vec<usize> = (0..=last).filter(|&turns| is_thorough() || turns == last / 2 || turns == last).collect();
    let faults = cuts.into_par_iter().flat_map_iter(|turns| {
        let results = [
            check_copy(content, turns, turns == last && with_options || is_thorough()),
            check_playing_on(told, turns, &whole),
        ];
        results.into_iter().filter_map(Result::err).map(move |fault| format!("## {name}, after {turns} turns: {fault}"))
    });
    Some(faults.collect())
}

/// `DOMESDAY_EVERY_COPY` asks for every turn of every campaign and scenario, each with its options.
fn is_thorough() -> bool {
    std::env::var_os("DOMESDAY_EVERY_COPY").is_some()
}

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn found(pattern: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    glob::glob(pattern.to_str().unwrap()).unwrap().map(Result::unwrap)
}

/// Trying out every option takes far longer than the rest, so only the first campaign's are compared.
fn assert_copied(campaigns: &[(String, Texts)]) {
    let each = campaigns.par_iter().enumerate();
    let faults: Vec<_> = each.filter_map(|(at, (name, texts))| faults(name, texts, at == 0)).collect();
    assert!(faults.len() * 2 > campaigns.len(), "only {} of {} campaigns are sound", faults.len(), campaigns.len());
    assert!(faults.concat().is_empty(), "\n{}", faults.concat().join("\n"));
}

#[test]
fn the_examples_and_the_frozen_campaigns_are_copied_whole() {
    let mains = ["campaigns/*/campaign.toml", "tests/frozen/*/*/campaign.toml"].map(repository);
    let campaign = |main: PathBuf| {
        let folder = main.parent().unwrap();
        let text = |path: PathBuf| (path.strip_prefix(folder).unwrap().into(), fs::read_to_string(&path).unwrap());
        (folder.file_name().unwrap().to_string_lossy().into(), found(&folder.join("**/*.toml")).map(text).collect())
    };
    let campaigns: Vec<_> = mains.iter().flat_map(|pattern| found(pattern)).map(campaign).collect();
    assert_copied(&campaigns);
}

/// `tests/it/scenarios.rs` says how these files are written.
#[test]
fn the_scenarios_are_copied_whole() {
    const QUIET: &str = "[[turn]]\nstability_roll = 'skip'\nconsumption = 'skip'\nincome_roll = 'skip'";
    const COUNCIL: &str = "leaders = { ruler = 0, councilor = 0, general = 0, grand_diplomat = 0, high_priest = 0, \
                           magister = 0, marshal = 0, spymaster = 0, treasurer = 0, warden = 0 }";
    let mut campaigns = Vec::new();
    for file in found(&repository("tests/scenarios/*.txt")) {
        for group in fs::read_to_string(&file).unwrap().split("#: ").skip(1) {
            let (shared, scenarios) = group.split_once("\n## ").unwrap();
            for scenario in scenarios.split("\n## ").filter(|scenario| !scenario.contains("# error: ")) {
                let name = format!("{}: {}", file.file_name().unwrap().display(), scenario.lines().next().unwrap());
                let text = format!("# {shared}\n# {scenario}\n").replace("[[quiet]]", QUIET);
                campaigns
                    .push((name, [("campaign.toml".into(), text), ("council.toml".into(), COUNCIL.into())].into()));
            }
        }
    }
    let every = if is_thorough() { 1 } else { 10 };
    assert_copied(&campaigns.into_iter().step_by(every).collect::<Vec<_>>());
}
