//! Keeping the outcome of a past check that, with today's figures, would need dice which the table never rolled.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use crate::campaign::LoadedCampaign;
use crate::campaign::edit::{FileEdit, TextEdit};
use crate::dice::{Dice, OpenCheck, Outcome, Step, Trial};
use crate::project::{Place, Project};
use crate::replay::{self, Need, Wanted, steps};
use crate::source::{FileId, Span};

/// Each takes some replays of the journal.
const MOST_OUTCOMES: usize = 100;

#[derive(Serialize)]
pub struct KeptOutcome {
    pub was: &'static str,
    /// What the journal lacks without it.
    pub spares: String,
    /// The check's die.
    #[serde(flatten)]
    pub place: Place,
}

/// The first month that lacks something, though the journal goes on after it.
struct Gap {
    month: usize,
    needs: Vec<Need>,
    /// Each check so far, with its month.
    checks: Vec<(usize, OpenCheck)>,
}

/// A `was` for each check whose other outcome fits the dice that the file has.
pub fn keep_outcomes(project: &Project) -> (Vec<KeptOutcome>, Vec<FileEdit<'_>>) {
    let (mut outcomes, mut kept) = (Vec::new(), Vec::new());
    let Some(content) = &project.content else { return (kept, Vec::new()) };
    while outcomes.len() < MOST_OUTCOMES {
        let Some(gap) = first_gap(content, &outcomes) else { break };
        let narrows = |&(_, tried): &(&Need, (Span, Outcome))| {
            first_gap(content, &[&outcomes[..], &[tried]].concat())
                .is_none_or(|next| (next.month, Reverse(next.needs.len())) > (gap.month, Reverse(gap.needs.len())))
        };
        let mut tries = gap.needs.iter().flat_map(|need| gap.suspects(need).into_iter().map(move |it| (need, it)));
        let Some((need, (span, was))) = tries.find(narrows) else { break };
        kept.push(KeptOutcome { was: was.word(), spares: need.text.clone(), place: Place::of(&project.sources, span) });
        outcomes.push((span, was));
    }
    outcomes.sort_by_key(|&(span, _)| span);
    let mut edits: BTreeMap<FileId, Vec<TextEdit>> = BTreeMap::new();
    for (span, was) in outcomes {
        let insert = |at: u32, text: String| TextEdit { range: at as usize..at as usize, text };
        let around = [insert(span.start, "{ roll = ".into()), insert(span.end, format!(", was = \"{was}\" }}"))];
        edits.entry(span.file).or_default().extend(around);
    }
    (kept, edits.into_iter().map(|(file, edits)| FileEdit::new(&project.sources, file, edits)).collect())
}

fn first_gap(content: &LoadedCampaign, outcomes: &[(Span, Outcome)]) -> Option<Gap> {
    let played: Vec<_> = content.campaign.turns.iter().take_while(|turn| !turn.draft && turn.flaws == 0).collect();
    let (mut history, mut checks) = (replay::replay(content, 0), Vec::new());
    // The last month may simply not be over.
    for (month, turn) in played.split_last()?.1.iter().enumerate() {
        let mut dice = Dice::default();
        dice.trial = Some(Trial { outcomes: outcomes.to_vec(), open: Vec::new() });
        let record = history.play_with(content, turn, &mut dice, steps::play);
        checks.extend(dice.trial?.open.into_iter().map(|check| (month, check)));
        if !record.needs.is_empty() {
            return Some(Gap { month, needs: record.needs, checks });
        }
        history.months.push(record);
    }
    None
}

impl Gap {
    /// The checks that may have brought `need` about, with what they may have been: the likeliest first.
    fn suspects(&self, need: &Need) -> Vec<(Span, Outcome)> {
        let is_suspect = |(month, check): &&(usize, OpenCheck)| match need.wanted {
            Wanted::Listing => month + 1 == self.month && check.path.steps()[0] == Step::Key("events"),
            _ => check.entry == need.span,
        };
        let mut checks: Vec<OpenCheck> = self.checks.iter().filter(is_suspect).map(|&(_, check)| check).collect();
        checks.sort_by_key(|check| check.die);
        let failures = checks.iter().filter(|check| check.die < 20).map(|check| (check.span, Outcome::Fail));
        let passes = checks.iter().rev().filter(|check| check.die > 1).map(|check| (check.span, Outcome::Pass));
        failures.chain(passes).collect()
    }
}
