//! What a month still allows. Each option is written as TOML, added to the turn and played, so that it is judged
//! and priced by the very code that `check` runs.

mod buildings;
mod others;
#[cfg(test)]
mod tests;
mod trial;

use rayon::prelude::*;

use trial::Trial;

use crate::campaign::{LoadedCampaign, Turn};
use crate::kingdom::{Cause, Kingdom, Manor, Rule, Settlement, Spot, Where};
use crate::replay::History;
use crate::rules::{Building, Changed, Edict, Feature, Id, Level, Stat, Step};
use crate::source::Diagnostic;

/// Something that the council might do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Building { kind: Id<Building>, settlement: Id<Settlement>, way: Way },
    Claim(Where),
    Improvement(Id<Feature>, Where),
    Edict(Id<Edict>, Id<Level>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    New,
    Replacing(Id<Building>),
    OnRuin,
}

#[derive(Clone, Debug)]
pub struct Offer {
    pub subject: Subject,
    /// The whole price.
    pub cost: i64,
    /// The months of work over which it is paid.
    pub months: i64,
    /// What it does to the figures, once it is finished. Unrest is not also counted in the three stats.
    pub changes: Vec<(Changed, i64)>,
    /// Districts and spots, the cheapest first.
    pub fits: Vec<(usize, Spot)>,
    /// What follows the `=` of the subject's key.
    pub toml: String,
    /// What it does each month, beyond the figures.
    pub terms: Vec<String>,
    /// Whether the Treasury has the BP as the month stands, without luck or credit.
    pub is_covered: bool,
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
        let subjects = buildings::subjects(&trial).into_iter().chain(others::subjects(&trial)).collect::<Vec<_>>();
        let weigh = |subject| {
            let verdict = match subject {
                Subject::Building { kind, settlement, way } => buildings::weigh(&trial, kind, settlement, way, spots),
                _ => others::weigh(&trial, subject),
            };
            verdict.map_or_else(
                |problems| rayon::iter::Either::Right(Refusal { subject, problems }),
                rayon::iter::Either::Left,
            )
        };
        let (offers, refusals) = subjects.into_par_iter().partition_map(weigh);
        let (month, kingdom) = trial.into_month();
        Self { month, kingdom, offers, refusals }
    }

    /// The best gain for each BP first; edicts stay in the order of their levels.
    pub fn sort_by_gain(&mut self, figure: Option<Changed>) {
        let key =
            |offer: &Offer| if offer.subject.step() == Step::Edicts { f64::MIN } else { offer.gain_per_bp(figure) };
        self.offers.sort_by(|a, b| key(b).total_cmp(&key(a)));
    }
}

impl Offer {
    /// By how much it improves `figure`; or else the three stats, income, Unrest, Consumption and Control DC together.
    pub fn gain(&self, figure: Option<Changed>) -> i64 {
        use Stat::*;
        let gain = |&(changed, amount): &(Changed, i64)| match changed {
            _ if figure.is_some_and(|figure| figure != changed) => 0,
            Changed::Figure(Economy | Loyalty | Stability | Income) => amount,
            Changed::Unrest | Changed::Figure(Consumption | ControlDc) => -amount,
            _ if figure.is_none() => 0,
            Changed::Figure(Corruption | Crime | Danger | Infamy) => -amount,
            _ => amount,
        };
        self.changes.iter().map(gain).sum()
    }

    /// What is free counts as 1 BP.
    pub fn gain_per_bp(&self, figure: Option<Changed>) -> f64 {
        self.gain(figure) as f64 / self.cost.max(1) as f64
    }
}

impl Subject {
    /// The turn's key.
    pub fn key(self) -> &'static str {
        self.step().word()
    }

    pub fn step(self) -> Step {
        match self {
            Self::Building { .. } => Step::Build,
            Self::Claim(_) => Step::Claim,
            Self::Improvement(..) => Step::Improve,
            Self::Edict(..) => Step::Edicts,
        }
    }

    /// "Mansion, replacing a House"; "hills"; "Taxation: light".
    pub fn name(self, kingdom: &Kingdom) -> String {
        let rules = &kingdom.rules;
        match self {
            Self::Building { kind, way, .. } => match (rules.buildings.name(kind), way) {
                (name, Way::New) => name.into(),
                (name, Way::Replacing(old)) => format!("{name} from {}", rules.buildings.name(old)),
                (name, Way::OnRuin) => format!("{name} on the ruin"),
            },
            Self::Claim(land) => {
                kingdom.name_of(kingdom.land().terrain_of(land).map_or(Cause::Rule(Rule::CountedHex), Cause::Terrain))
            }
            Self::Improvement(kind, _) => kingdom.name_of(Cause::Feature(kind, None)),
            Self::Edict(edict, level) => kingdom.name_of(Cause::Edict(edict, level)),
        }
    }

    /// A settlement's name, a hex's label, or the terrain of land kept as counts.
    pub fn place(self, kingdom: &Kingdom) -> Option<&str> {
        match self {
            Self::Building { settlement, .. } => Some(&kingdom.land()[settlement].name),
            Self::Claim(Where::Hex(hex)) | Self::Improvement(_, Where::Hex(hex)) => Some(&kingdom.land()[hex].label),
            Self::Improvement(_, Where::Counted(Some(terrain))) => Some(kingdom.rules.terrain.name(terrain)),
            _ => None,
        }
    }
}
