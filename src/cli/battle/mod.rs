mod answer;

use std::sync::Arc;

use answer::Answer;

use super::console::{self, printable};
use super::seed::Seed;
use super::{Moment, Outcome, Played};
use crate::advice::odds::Odds;
use crate::campaign::Camp;
use crate::dice::{Dice, Path};
use crate::kingdom::{Army, Kingdom, lookup, unknown};
use crate::project::Error;
use crate::replay::war::battle::{Battle, Entrant, Ground, MOST_ARMIES};
use crate::rules::war::Troops;
use crate::source::{Diagnostic, Span, Text};

/// Try a battle round by round, or work out its odds; no file is changed
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    moment: Moment,
    /// The armies of one side: the campaign's, or samples of its rules. Give it twice, attackers first
    #[arg(long, required = true, value_name = "NAME[,NAME]")]
    side: Vec<String>,
    /// Fight it this many times, and give the odds and the expected losses
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    runs: Option<u64>,
    /// The settlement attacked, whose Defense shelters the second side
    #[arg(long = "in", value_name = "SETTLEMENT")]
    settlement: Option<String>,
    /// The hex fought in; its terrain counts, and its Defense shelters the second side
    #[arg(long, value_name = "LABEL")]
    hex: Option<String>,
    /// The Defense that shelters the second side, in place of the settlement's or hex's
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i64).range(0..=1000))]
    fortification: Option<i64>,
    /// A condition of the whole field, such as fog; it can be repeated
    #[arg(long, value_name = "NAME")]
    condition: Vec<String>,
    #[command(flatten)]
    seed: Seed,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Outcome {
    if args.side.len() != Camp::ALL.len() {
        let help = "give --side twice, with commas between the armies of one side";
        return Err(Error::new("a battle has two sides").with_help(help));
    }
    args.moment.answer(args.json, |played| args.fight(played))
}

impl Args {
    fn fight(&self, played: Played) -> Result<(), Error> {
        let kingdom = &played.history.kingdom;
        let armies = self.armies(kingdom)?;
        let battle = self.battle(kingdom, &armies).map_err(usage)?;
        let seed = self.seed.get()?;
        let (odds, fought) = match self.runs {
            Some(runs) => (Odds::of(&battle, runs, seed), None),
            None => {
                let fought = battle.draw_up().fight(&mut Dice::rolling(seed, 0));
                (Odds::from(&fought), Some(fought))
            }
        };
        let answer = Answer { battle: &battle, odds, fought, seed };
        if self.json { console::print_json(&answer.data()) } else { console::print(answer.text()) }
    }

    /// An army that is named twice fights twice, under numbered names.
    fn armies(&self, kingdom: &Kingdom) -> Result<Vec<(Camp, Army)>, Error> {
        let mut armies = Vec::new();
        for (&camp, side) in Camp::ALL.iter().zip(&self.side) {
            // One army's name may itself hold a comma.
            let found = army(kingdom, side).map(|army| vec![army]);
            let found = found.or_else(|_| side.split(',').map(|name| army(kingdom, name.trim())).collect());
            armies.extend(found.map_err(usage)?.into_iter().map(|army| (camp, army)));
        }
        if armies.len() > MOST_ARMIES {
            return Err(Error::new(format!("a battle takes at most {MOST_ARMIES} armies")));
        }
        let names: Vec<Arc<str>> = armies.iter().map(|(_, army)| army.name.clone()).collect();
        let count = |names: &[Arc<str>], name: &Arc<str>| names.iter().filter(|other| *other == name).count();
        for (at, (_, army)) in armies.iter_mut().enumerate().filter(|(_, (_, army))| count(&names, &army.name) > 1) {
            army.name = format!("{} {}", army.name, count(&names[..=at], &army.name)).into();
        }
        Ok(armies)
    }

    fn battle<'a>(&self, kingdom: &'a Kingdom, armies: &'a [(Camp, Army)]) -> Result<Battle<'a>, Diagnostic> {
        let (rules, span) = (&*kingdom.rules, Span::default());
        let [settlement, hex] = [&self.settlement, &self.hex].map(|name| name.as_deref().map(text));
        let ground = Ground::named(kingdom, settlement.as_ref(), hex.as_ref())?;
        let walls = self.fortification.map_or_else(|| ground.shelter(kingdom), |defense| vec![(None, defense)]);
        let conditions = self.condition.iter().map(|name| rules.war.conditions.look_up(name, span));
        let conditions = conditions.collect::<Result<Vec<_>, _>>()?;
        let entrants = armies.iter().map(|(camp, army)| Entrant {
            conditions: conditions.clone(),
            shelter: if *camp == Camp::Defenders { walls.clone() } else { Vec::new() },
            ..Entrant::new(army, *camp)
        });
        let (entrants, terrain) = (entrants.collect(), ground.terrain(kingdom));
        Ok(Battle { rules, entrants, terrain, ranged_rounds: None, rounds: &[], path: Path::new("battle"), span })
    }
}

/// The campaign's army of that name, or else the sample.
fn army(kingdom: &Kingdom, name: &str) -> Result<Army, Diagnostic> {
    let war = &kingdom.rules.war;
    let sample = || {
        let sample = war.armies.find(name)?;
        Army::of(war, war.armies.name(sample).into(), Some(sample), &Troops::default())
    };
    lookup::find_army(kingdom, name).map(|id| kingdom.army(id).clone()).or_else(sample).ok_or_else(|| {
        let known = kingdom.all_armies().map(|(_, army)| &*army.name).chain(war.armies.names().spellings());
        let otherwise =
            "`domesday show` lists the campaign's armies, and `domesday rules --show \"sample armies\"` the rest";
        unknown("army", &text(name), known, otherwise)
    })
}

fn text(name: &str) -> Text {
    Text { value: name.into(), span: Span::default() }
}

/// A wrong name on the command line has no place in a file.
fn usage(problem: Diagnostic) -> Error {
    let error = Error::new(printable(&problem.message));
    problem.hints.first().into_iter().fold(error, |error, hint| error.with_help(printable(hint)))
}
