//! Each command's answer as a value, which any host can show. Nothing here touches a disk, a terminal, a clock or the
//! system's chance.
//!
//! An answer serialises as the command's `--json`. A field marked `skip` is shown, but is not promised to scripts.

pub mod battle;
pub mod diff;
pub mod explain;
pub mod fix;
pub mod forecast;
pub mod import;
mod journal;
pub mod keep;
pub mod ledger;
pub mod options;
pub mod outcomes;
pub mod plan;
pub mod planner;
pub mod roll;
pub mod show;
pub mod snapshot;
pub mod stop;

use serde::Serialize;

use crate::campaign::LoadedCampaign;
use crate::kingdom::{Kingdom, Manor, lookup, manors};
use crate::project::{Error, Place, Problem};
use crate::replay::History;
use crate::rules::Id;
use crate::source::{Diagnostic, Sources, Span, list};

/// The answer of any command that finds the campaign too broken to give its own.
#[derive(Serialize)]
pub struct Problems {
    pub diagnostics: Vec<Problem>,
}

/// Why there is no answer.
pub enum Refusal {
    Usage(Error),
    Problems(Vec<Diagnostic>),
}

impl Refusal {
    /// For a host that has no room for a list: the first error, and where it is in `sources`.
    pub fn into_error(self, sources: &Sources) -> Error {
        let found = match self {
            Self::Usage(error) => return error,
            Self::Problems(found) => found,
        };
        let Some(first) = found.iter().find(|found| found.is_error()).or(found.first()) else {
            return Error::new("the campaign cannot be read");
        };
        let error = Error::new(format!("{}: {}", Place::of(sources, first.span), first.message));
        first.hints.iter().take(1).fold(error, Error::with_help)
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Usage(error)
    }
}

/// A campaign played up to some moment.
#[derive(Clone, Copy)]
pub struct Played<'a> {
    pub sources: &'a Sources,
    pub content: &'a LoadedCampaign,
    pub history: &'a History,
}

/// The moment that an answer is of.
#[derive(Serialize)]
pub struct When {
    pub turn: i64,
    pub month: String,
    #[serde(skip)]
    pub stage: Stage,
}

pub enum Stage {
    Opening,
    Draft,
    /// The month lacks rolls or choices.
    Open,
    Finished,
}

impl Played<'_> {
    fn when(&self) -> When {
        let latest = self.history.latest();
        let stage = match self.history.months.len().checked_sub(1) {
            None => Stage::Opening,
            Some(index) if self.content.campaign.turns[index].draft => Stage::Draft,
            Some(_) if latest.needs.is_empty() => Stage::Finished,
            Some(_) => Stage::Open,
        };
        When { turn: latest.number, month: latest.name.clone(), stage }
    }

    /// Where the GM wrote something; `None` for what comes from the rules alone.
    fn place(&self, span: Span) -> Option<Place> {
        (span != Span::default()).then(|| Place::of(self.sources, span))
    }
}

/// What is wrong with a name that is asked about, and so has no place in a file.
fn usage(problem: Diagnostic) -> Error {
    problem.hints.into_iter().take(1).fold(Error::new(problem.message), Error::with_help)
}

/// The manor whose own books `name` asks about. With nothing but manors there are no other books to mean.
fn books_named(kingdom: &Kingdom, name: Option<&str>) -> Result<Option<Id<Manor>>, Error> {
    let own: Vec<_> = kingdom.land().all_manors().filter(|(_, manor)| manor.advanced).collect();
    match (name, &own[..]) {
        (Some(name), _) => Ok(lookup::manor_around(kingdom, name).and_then(|manor| kingdom.land().keeper(manor))),
        (None, [(only, _)]) if manors::is_only_manors(kingdom) => Ok(Some(*only)),
        (None, [_, ..]) if manors::is_only_manors(kingdom) => {
            let flags = list(own.iter().map(|(_, manor)| format!("--in \"{}\"", manor.name)), "or");
            Err(Error::new("this campaign has several manors and no kingdom").with_help(format!("add {flags}")))
        }
        (None, _) => Ok(None),
    }
}
