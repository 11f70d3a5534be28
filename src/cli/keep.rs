use std::collections::BTreeMap;

use super::console::{self, bold, dim, printable};
use super::table::Table;
use super::{CampaignPath, Outcome, Status, diagnostics};
use crate::answer::keep::{Kept, Left, Obstacle, keep};
use crate::answer::outcomes::keep_outcomes;

/// Let what was played stand: write an `allow` for each rule that a finished month now breaks
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    campaign: CampaignPath,
    /// List them, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Outcome {
    let _lock = args.campaign.lock()?;
    let mut project = args.campaign.load()?;
    let (outcomes, changes) = keep_outcomes(&project);
    if !args.dry_run && !changes.is_empty() {
        project.apply(&changes.iter().collect::<Vec<_>>())?;
        project = args.campaign.load()?;
    }
    let kept = match keep(&project, outcomes, args.dry_run) {
        Ok(kept) => kept,
        Err(refusal) => {
            let status = diagnostics::refuse(&project.sources, refusal, args.json)?;
            console::remark("Nothing was changed, since the campaign cannot be read.");
            return Ok(status);
        }
    };
    project.apply(&kept.changes.iter().collect::<Vec<_>>())?;
    console::print_answer(&kept, args.json, text)?;
    Ok(if kept.left.is_empty() { Status::Fine } else { Status::CampaignHasErrors })
}

fn text(Kept { dry_run, outcomes, waived, left, .. }: &Kept) -> String {
    let mut sections = Vec::new();
    if !outcomes.is_empty() {
        let mut table = Table::new(&["", "", ""]);
        for it in outcomes {
            table.row([dim(&it.place), format!("was = \"{}\"", it.was), printable(&format!("spares {}", it.spares))]);
        }
        let verb = if *dry_run { "would be" } else { "are" };
        let heading = format!("These checks {verb} kept as played, since they now need dice that were never rolled:");
        sections.push(format!("{}\n{table}", bold(&heading)));
    }
    for month in waived.chunk_by(|a, b| a.turn == b.turn) {
        let mut table = Table::new(&["", "", ""]);
        month.iter().for_each(|it| table.row([dim(&it.place), it.code.to_string(), printable(&it.message)]));
        sections.push(format!("{}\n{table}", bold(&month[0].month)));
    }
    let rules = console::count(waived.len(), "broken rule");
    sections.push(match (waived.len(), dry_run) {
        (0, false) if !outcomes.is_empty() => "No `allow` was written.".into(),
        (0, _) if left.is_empty() => "No finished month breaks a rule, so nothing was changed.".into(),
        (0, _) => "Nothing was changed.".into(),
        (_, true) => format!("Would let {rules} stand, by an `allow` at each line above. Nothing was changed."),
        (_, false) if !outcomes.is_empty() => format!("Let {rules} stand, by an `allow` at each line above."),
        (_, false) => format!("Let {rules} stand, by an `allow` at each line above. No figure has changed."),
    });
    let mut groups: BTreeMap<Obstacle, Table> = BTreeMap::new();
    for Left { because, problem } in left {
        let table = groups.entry(*because).or_insert_with(|| Table::new(&["", "", ""]));
        table.row([dim(&problem.place), problem.code.into(), printable(&problem.message)]);
    }
    sections.extend(groups.into_iter().map(|(because, table)| format!("{}\n{table}", bold(heading(because)))));
    if !left.is_empty() {
        sections.push(format!("That leaves {}, which `domesday check` explains.", console::count(left.len(), "error")));
    }
    sections.join("\n\n")
}

fn heading(obstacle: Obstacle) -> &'static str {
    match obstacle {
        Obstacle::NotARule => "No `allow` can waive these, so they must be mended:",
        Obstacle::InDoubt => "These may only follow from an earlier mistake. Mend that, and run `domesday keep` again:",
        Obstacle::OpenMonth => "These are left alone, since their month is not finished:",
        Obstacle::Draft => "These are left alone, since they are in a draft or after one:",
    }
}
