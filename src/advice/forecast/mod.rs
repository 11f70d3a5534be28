//! What is likely next: exact odds for the coming checks, and many runs of the months after.

mod checks;
mod plans;
mod run;
mod tally;

use rayon::prelude::*;

pub use checks::CheckOdds;
pub use plans::Plan;
pub use run::assumptions;
pub use tally::{MonthTally, Range, Tally, rounded};

use crate::campaign::{LoadedCampaign, Turn};
use crate::kingdom::{Books, Kingdom, Manor};
use crate::replay::{self, History};
use crate::rules::Id;

/// The point from which the dice are unknown.
pub struct Forecast<'a> {
    content: &'a LoadedCampaign,
    start: History,
    /// The turns from there on that are no drafts, but have been begun.
    begun: usize,
    /// The campaign's own plan.
    pub as_written: Plan,
    /// The manor whose own books are watched, in place of the kingdom's.
    pub manor: Option<Id<Manor>>,
}

#[derive(Clone, Copy)]
pub struct Extent {
    pub months: usize,
    pub runs: u64,
    pub seed: u64,
}

impl<'a> Forecast<'a> {
    /// Starts at the first turn that is a draft or still open; or else after the last.
    pub fn new(content: &'a LoadedCampaign, history: &History) -> Self {
        let turns = &content.campaign.turns;
        let done = turns.iter().zip(&history.months).take_while(|(turn, month)| !turn.draft && month.needs.is_empty());
        let (done, ahead) = turns.split_at(done.count());
        Self {
            content,
            start: if ahead.is_empty() { history.fork() } else { replay::replay(content, done.len()).fork() },
            begun: ahead.iter().take_while(|turn| !turn.draft).count(),
            as_written: Plan::new(None, ahead.iter().map(|turn| &turn.value)),
            manor: None,
        }
    }

    pub fn start(&self) -> &History {
        &self.start
    }

    /// The Treasury and Unrest that are watched.
    pub fn books<'k>(&self, kingdom: &'k Kingdom) -> &'k Books {
        kingdom.books(self.manor)
    }

    /// The number and name of each month.
    pub fn months(&self, plan: &Plan, count: usize) -> Vec<(i64, String)> {
        let (mut history, idle) = (self.start.fork(), Turn::default());
        let month = |at| {
            let turn = plan.turns.get(at).unwrap_or(&idle);
            let record = history.play_with(self.content, turn, &mut Default::default(), |_| {});
            let record = history.months.push_mut(record);
            (record.number, record.name.clone())
        };
        (0..count).map(month).collect()
    }

    /// Each step of each month of each run has dice of its own. So plans meet the same luck, and the result does not
    /// depend on the number of threads. `progress` is told of each run.
    pub fn simulate(&self, plan: &Plan, extent: Extent, progress: impl Fn() + Sync) -> Tally {
        let empty = || Tally::new(extent.months);
        let add_run = |mut tally, run| {
            run::play(self, plan, extent, run, &mut tally);
            progress();
            tally
        };
        (0..extent.runs).into_par_iter().fold(empty, add_run).reduce(empty, Tally::plus)
    }
}
