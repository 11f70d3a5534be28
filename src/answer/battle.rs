//! A battle that is tried out: one fight round by round, or the odds of many.

use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;

use super::usage;
use crate::campaign::{Camp, Fate};
use crate::dice::{Dice, Path};
use crate::kingdom::{Army, Kingdom, lookup, unknown};
use crate::project::Error;
use crate::replay::war::battle::{Battle, Entrant, Fought, Ground, MOST_ARMIES};
use crate::report::war::{ToldRound, tell_rounds};
use crate::rules::war::{Cr, Troops};
use crate::source::{Diagnostic, Span, Text};

pub struct Query<'a> {
    /// The armies of the attackers and of the defenders, with commas between their names.
    pub sides: &'a [String; 2],
    pub settlement: Option<&'a str>,
    pub hex: Option<&'a str>,
    pub fortification: Option<i64>,
    pub conditions: &'a [String],
    /// None for one fight, told in full.
    pub runs: Option<u64>,
    pub seed: u64,
}

/// A chance is from 0 to 1, and so is 0 or 1 after a single fight.
#[derive(Serialize)]
pub struct Odds {
    pub runs: u64,
    pub seed: u64,
    pub sides: [Side; 2],
    pub stalemate: f64,
    pub both_beaten: f64,
    pub mean_rounds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rounds: Option<Vec<ToldRound>>,
    /// What shelters the defenders.
    #[serde(skip)]
    pub defense: i64,
}

#[derive(Serialize)]
pub struct Side {
    pub wins: f64,
    pub armies: Vec<Losses>,
}

#[derive(Serialize)]
pub struct Losses {
    pub name: Arc<str>,
    pub cr: Cr,
    pub dv: i64,
    pub om: i64,
    pub hp: i64,
    /// On the field, before any recovery.
    pub hp_lost: f64,
    /// The chance of each but standing.
    #[serde(flatten)]
    pub fates: indexmap::IndexMap<Fate, f64>,
    /// Healing that waits for an order, which a GM who is weighing the odds could overlook.
    #[serde(skip)]
    pub unused_remedy: Option<String>,
}

pub fn battle(kingdom: &Kingdom, query: &Query) -> Result<Odds, Error> {
    let (armies, war) = (armies(kingdom, query.sides)?, &kingdom.rules.war);
    let battle = set_up(kingdom, query, &armies).map_err(usage)?;
    // Each fight has its own stream of the seed, so the result does not depend on the number of threads.
    let (array, runs, seed) = (battle.draw_up(), query.runs.unwrap_or(1), query.seed);
    let fight = |run| array.fight(&mut Dice::rolling(seed, run));
    let empty = || Tally { armies: vec![Default::default(); armies.len()], ..Tally::default() };
    let tally = (0..runs).into_par_iter().fold(empty, |tally, run| tally.with(&fight(run))).reduce(empty, Tally::plus);

    let mean = |sum: i64| sum as f64 / runs as f64;
    let losses = |(Entrant { army, orders, .. }, &(hp_left, fates)): (&Entrant, &(i64, [i64; 4]))| {
        let (strength, hp) = (army.strength(war), army.hp_left(war));
        let remedy = army.edges(war).into_iter().find(|held| held.edge.heals > 0 && orders.heal_at.is_none());
        Losses {
            name: army.name.clone(),
            cr: strength.acr,
            dv: strength.dv,
            om: strength.om,
            hp,
            hp_lost: mean(hp * runs as i64 - hp_left),
            fates: [Fate::Withdrew, Fate::Routed, Fate::Defeated].map(|it| (it, mean(fates[it as usize]))).into(),
            unused_remedy: remedy.map(|held| held.asset.name(war).into()),
        }
    };
    let side = |camp| {
        let armies = battle.entrants.iter().zip(&tally.armies).filter(|(entrant, _)| entrant.camp == camp);
        Side { wins: mean(tally.wins[camp as usize]), armies: armies.map(losses).collect() }
    };
    let names: Vec<String> = armies.iter().map(|(_, army)| army.name.to_string()).collect();
    Ok(Odds {
        runs,
        seed,
        sides: [Camp::Attackers, Camp::Defenders].map(side),
        stalemate: mean(tally.stalemates),
        both_beaten: mean(runs as i64 - tally.stalemates - tally.wins.iter().sum::<i64>()),
        mean_rounds: mean(tally.rounds),
        rounds: query.runs.is_none().then(|| tell_rounds(war, &fight(0).rounds, &names)),
        defense: battle.entrants.last().into_iter().flat_map(|defender| &defender.shelter).map(|part| part.1).sum(),
    })
}

/// Sums over fights. They are whole numbers, so they add up the same in any order.
#[derive(Default)]
struct Tally {
    /// By [`Camp`].
    wins: [i64; 2],
    stalemates: i64,
    rounds: i64,
    /// The hit points left, and the ends by [`Fate`].
    armies: Vec<(i64, [i64; 4])>,
}

impl Tally {
    fn with(mut self, fought: &Fought) -> Self {
        fought.winner.into_iter().for_each(|camp| self.wins[camp as usize] += 1);
        self.stalemates += i64::from(fought.stalemate);
        // The first is the tactics phase.
        self.rounds += fought.rounds.len().saturating_sub(1) as i64;
        for ((hp, fates), end) in self.armies.iter_mut().zip(&fought.ends) {
            *hp += end.hp;
            fates[end.fate as usize] += 1;
        }
        self
    }

    fn plus(mut self, other: Self) -> Self {
        let add = |sums: &mut [i64], more: &[i64]| sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
        add(&mut self.wins, &other.wins);
        for ((hp, fates), more) in self.armies.iter_mut().zip(other.armies) {
            *hp += more.0;
            add(fates, &more.1);
        }
        Self { stalemates: self.stalemates + other.stalemates, rounds: self.rounds + other.rounds, ..self }
    }
}

/// An army that is named twice fights twice, under numbered names.
fn armies(kingdom: &Kingdom, sides: &[String; 2]) -> Result<Vec<(Camp, Army)>, Error> {
    let mut armies = Vec::new();
    for (&camp, side) in Camp::ALL.iter().zip(sides) {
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

fn set_up<'a>(kingdom: &'a Kingdom, query: &Query, armies: &'a [(Camp, Army)]) -> Result<Battle<'a>, Diagnostic> {
    let (rules, span) = (&*kingdom.rules, Span::default());
    let [settlement, hex] = [query.settlement, query.hex].map(|name| name.map(Text::unplaced));
    let ground = Ground::named(kingdom, settlement.as_ref(), hex.as_ref())?;
    let walls = query.fortification.map_or_else(|| ground.shelter(kingdom), |defense| vec![(None, defense)]);
    let conditions = query.conditions.iter().map(|name| rules.war.conditions.look_up(name, span));
    let conditions = conditions.collect::<Result<Vec<_>, _>>()?;
    let entrants = armies.iter().map(|(camp, army)| Entrant {
        conditions: conditions.clone(),
        shelter: if *camp == Camp::Defenders { walls.clone() } else { Vec::new() },
        wards: if *camp == Camp::Defenders && query.fortification.is_none() {
            ground.wards(kingdom)
        } else {
            Vec::new()
        },
        morale: ground.morale(kingdom, army),
        ..Entrant::new(army, *camp)
    });
    let (entrants, terrain) = (entrants.collect(), ground.terrain(kingdom));
    Ok(Battle { rules, entrants, terrain, ranged_rounds: None, rounds: &[], path: Path::new("battle"), span })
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
        unknown("army", &Text::unplaced(name), known, otherwise)
    })
}
