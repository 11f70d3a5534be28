//! What a month still allows. Each option is written as TOML, added to the turn and played, so that it is judged
//! and priced by the very code that `check` runs.

mod armies;
mod buildings;
mod edicts;
mod land;
mod special;
mod spot;
mod subject;
#[cfg(test)]
mod tests;
mod trial;

use indexmap::IndexMap;
use rayon::prelude::*;

pub use buildings::{building_site, fitting_plans, weigh_buildings};
pub use spot::{Place, as_decided};
pub use subject::{Kind, Subject, Way};
use trial::{Trial, Verdict};

use crate::campaign::{LoadedCampaign, Turn};
use crate::dice::Average;
use crate::kingdom::{Kingdom, Manor, Spot};
use crate::replay::History;
use crate::rules::{Changed, Id, Stat};
use crate::source::Diagnostic;

#[derive(Clone, Debug)]
pub struct Offer {
    pub subject: Subject,
    /// The whole price.
    pub cost: Average,
    /// The months of work over which it is paid.
    pub months: i64,
    /// What it does to the figures, once it is finished. Unrest is not also counted in the three stats.
    pub changes: Vec<(Changed, Average)>,
    /// Districts and spots, the cheapest first.
    pub fits: Vec<(usize, Spot)>,
    /// What follows the `=` of the subject's key.
    pub toml: String,
    /// What it does beyond the figures.
    pub terms: Vec<String>,
    /// The BP that the Treasury lacks as the month stands, without luck or credit.
    pub short: i64,
    /// The errors for that lack, unless luck or a waiver may make up for it. Nothing else forbids it.
    pub unaffordable: Vec<Diagnostic>,
    /// For the GM.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Refusal {
    pub subject: Subject,
    pub problems: Vec<Diagnostic>,
}

pub struct Options {
    pub month: String,
    /// As it is after the month's decisions so far.
    pub kingdom: Kingdom,
    pub offers: Vec<Offer>,
    pub refusals: Vec<Refusal>,
}

/// How many of the spots that a building fits are looked for.
#[derive(Clone, Copy, PartialEq)]
pub enum Spots {
    First,
    All,
}

impl Options {
    /// What could be added to `turn`, which follows `before`.
    pub fn of(content: &LoadedCampaign, before: &History, turn: &Turn, spots: Spots) -> Self {
        Self::in_books(content, before, turn, None, spots)
    }

    /// The same for a manor's own month, if one is given.
    pub fn in_books(
        content: &LoadedCampaign,
        before: &History,
        turn: &Turn,
        manor: Option<Id<Manor>>,
        spots: Spots,
    ) -> Self {
        let trial = Trial::new(content, before, turn, manor);
        let weighers: [&(dyn Fn() -> Vec<(Subject, Verdict)> + Sync); 5] = [
            &|| buildings::weigh_all(&trial, spots),
            &|| land::weigh_all(&trial),
            &|| edicts::weigh_all(&trial),
            &|| armies::weigh_all(&trial),
            &|| special::weigh_all(&trial),
        ];
        let verdicts = weighers.par_iter().flat_map(|weigh| weigh()).collect();
        Self::sorted(trial, verdicts)
    }

    fn sorted(trial: Trial, verdicts: Vec<(Subject, Verdict)>) -> Self {
        let (mut offers, mut refusals) = (Vec::new(), Vec::new());
        for (subject, verdict) in verdicts {
            match verdict {
                Ok(offer) => offers.push(offer),
                Err(problems) => refusals.push(Refusal { subject, problems }),
            }
        }
        let (month, kingdom) = trial.into_month();
        Self { month, kingdom, offers, refusals }
    }

    /// The best gain for each BP first, for the kinds that are bought for their gain. The rest keep the rules' order.
    pub fn sort_by_gain(&mut self, figure: Option<Changed>) {
        let key = |offer: &Offer| match offer.subject.kind() {
            Kind::Build | Kind::Claim | Kind::Improve => offer.gain_per_bp(figure),
            _ => f64::MIN,
        };
        self.offers.sort_by(|a, b| key(b).total_cmp(&key(a)));
    }

    /// Why nothing of this kind can be done: the reason that rules out the most.
    pub fn obstacle(&self, kind: Kind) -> Option<&str> {
        let mut reasons = IndexMap::<&str, (usize, &str)>::new();
        for problem in self.refusals.iter().filter(|it| it.subject.kind() == kind).flat_map(|it| &it.problems) {
            reasons
                .entry(problem.of_any_hex.as_ref().unwrap_or(&problem.message))
                .or_insert((0, &problem.message))
                .0 += 1;
        }
        reasons.values().rev().max_by_key(|(count, _)| count).map(|&(_, message)| message)
    }
}

impl Offer {
    /// By how much it improves `figure`; or else the three stats, income, Unrest, Consumption and Control DC together.
    pub fn gain(&self, figure: Option<Changed>) -> Average {
        use Stat::*;
        let gain = |&(changed, amount): &(Changed, Average)| match changed {
            _ if figure.is_some_and(|figure| figure != changed) => 0.0,
            Changed::Figure(Economy | Loyalty | Stability | Income) => amount.get(),
            Changed::Unrest | Changed::Figure(Consumption | ControlDc) => -amount.get(),
            _ if figure.is_none() => 0.0,
            Changed::Figure(Corruption | Crime | Danger | Infamy) => -amount.get(),
            _ => amount.get(),
        };
        Average::near(self.changes.iter().map(gain).sum())
    }

    /// What is free counts as 1 BP.
    pub fn gain_per_bp(&self, figure: Option<Changed>) -> f64 {
        self.gain(figure).get() / self.cost.get().max(1.0)
    }
}
