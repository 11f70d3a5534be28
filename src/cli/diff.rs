use std::path::PathBuf;

use super::console::{self, bold, dim, printable};
use super::table::Table;
use super::{CampaignPath, Outcome, diagnostics};
use crate::answer::Refusal;
use crate::answer::diff::{Change, Diff, Month, Reason, Version, diff};
use crate::project::Project;
use crate::source::list;

/// Without `--all`. The first months hold the cause, and the later ones its consequences.
const MOST_MONTHS: usize = 3;
const MOST_REASONS: usize = 4;
/// In the line after a save.
const MOST_FIGURES: usize = 4;

/// Print which figures differ from an older version of the campaign, from which month, and why
#[derive(clap::Args)]
pub(super) struct Args {
    /// The older version: a campaign file, or a folder that holds campaign.toml
    old: PathBuf,
    #[command(flatten)]
    campaign: CampaignPath,
    /// Print every month in which the difference changes, with every reason
    #[arg(long)]
    all: bool,
    /// Print all of it as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Outcome {
    let (old_project, project) = (CampaignPath { path: args.old }.load()?, args.campaign.load()?);
    let (old, new) = match (Version::of(&old_project), Version::of(&project)) {
        (Some(old), Some(new)) => (old, new),
        (old, _) => {
            let (broken, which) = if old.is_none() { (&old_project, "old") } else { (&project, "new") };
            let status = diagnostics::refuse(&broken.sources, Refusal::Problems(broken.diagnostics(None)), args.json);
            console::remark(format!("Nothing was compared, since the {which} version cannot be read."));
            return status;
        }
    };
    let (months, reasons) = if args.all || args.json { (usize::MAX, usize::MAX) } else { (MOST_MONTHS, MOST_REASONS) };
    console::print_answer(&diff(&old, &new, months), args.json, |diff| text(diff, months, reasons))?;
    let [old, new] = [(&old_project, old), (&project, new)].map(|(it, version)| it.diagnostics(Some(&version.history)));
    for (found, which) in [(&old, "old"), (&new, "new")] {
        let errors = found.iter().filter(|found| found.is_error()).count();
        if errors > 0 {
            let errors = console::count(errors, "error");
            console::remark(format!("The {which} version has {errors}, which `domesday check` explains."));
        }
    }
    Ok(diagnostics::status(&new))
}

fn text(diff: &Diff, most_months: usize, most_reasons: usize) -> String {
    let journal = journal(diff);
    let (Some(first), Some(end)) = (diff.months.first(), &diff.end) else {
        let same = if diff.end.is_some() { "No figure differs." } else { "The two have no month in common." };
        return [same.to_owned()].into_iter().chain(journal).collect::<Vec<_>>().join(" ");
    };
    let mut sections = vec![format!("Figures differ from {}.", moment(first))];
    let shown = &diff.months[..most_months.min(diff.months.len())];
    for month in shown {
        sections.push(format!(
            "{}\n{}",
            bold(format!("{} {}", if month.is_opening { "At" } else { "In" }, moment(month))),
            table(month, most_reasons)
        ));
    }
    if shown.len() < diff.months.len() {
        let more = console::count(diff.months.len() - shown.len(), "more month");
        sections.push(format!("The difference changes in {more}, which `--all` lists."));
    }
    if end.figures.is_empty() {
        sections.push(format!("After {}, every figure is the same again.", moment(end)));
    } else if first.turn != end.turn {
        sections.push(format!("{}\n{}", bold(format!("In the end, after {}", moment(end))), table(end, 0)));
    }
    sections.extend(journal);
    sections.join("\n\n")
}

fn table(month: &Month, most_reasons: usize) -> Table {
    let mut table = Table::new(&["", ">", "", ">", ">", ""]);
    for change in &month.figures {
        let gap = change.gap().map(|gap| if gap == 0 { "(same)".into() } else { format!("({gap:+})") });
        let title = printable(&change.figure.title());
        table.row([title, value(change.old), "→".into(), value(change.new), gap.unwrap_or_default()]);
        for reason in change.reasons.iter().take(most_reasons) {
            let why = format!("  from {}", printable(&reason.why));
            table.row([why, amount(reason.old), "→".into(), amount(reason.new), String::new(), dim(place(reason))]);
        }
        if change.reasons.len() > most_reasons {
            table.row([format!("  and {} more", change.reasons.len() - most_reasons)]);
        }
    }
    table
}

/// What a save has changed, in a line or two; `None` if no figure has.
pub(super) fn summary(old: &Project, new: &Project) -> Option<String> {
    let diff = diff(&Version::of(old)?, &Version::of(new)?, 1);
    let cause = diff.months.first().map(|first| {
        // What the GM wrote is more likely the cause than what the rules made of it.
        let reasons = first.figures.iter().flat_map(|change| change.reasons.iter().map(move |it| (change, it)));
        let reason = reasons.min_by_key(|(_, it)| it.new_at.is_none() && it.old_at.is_none());
        let why = reason.map(|(change, it @ Reason { why, old, new, .. })| {
            let (title, place) = (change.figure.title(), place(it));
            let at = if place.is_empty() { place } else { format!(" ({place})") };
            printable(&format!(": {why}, {} → {} {title}{at}", amount(*old), amount(*new)))
        });
        format!("Figures changed from {}{}.", moment(first), why.unwrap_or_default())
    });
    let end = diff.end.as_ref().filter(|_| cause.is_some()).map(|end| {
        let one = |it: &Change| printable(&format!("{} {} → {}", it.figure.title(), value(it.old), value(it.new)));
        let more = (end.figures.len() > MOST_FIGURES).then(|| format!("{} more", end.figures.len() - MOST_FIGURES));
        let all: Vec<String> = end.figures.iter().take(MOST_FIGURES).map(one).chain(more).collect();
        format!("After {}: {}.", moment(end), if all.is_empty() { "as before".into() } else { list(all, "and") })
    });
    let last: Vec<String> = end.into_iter().chain(journal(&diff)).collect();
    (!last.is_empty()).then(|| cause.into_iter().chain([last.join(" ")]).collect::<Vec<_>>().join("\n"))
}

fn journal(diff: &Diff) -> impl Iterator<Item = String> {
    [(&diff.added, "new"), (&diff.removed, "gone")].into_iter().filter_map(|(turns, what)| match turns[..] {
        [] => None,
        [only] => Some(format!("Turn {only} is {what}.")),
        [first, .., last] if last - first + 1 == turns.len() as i64 => {
            Some(format!("Turns {first} to {last} are {what}."))
        }
        _ => Some(format!("{} turns are {what}.", turns.len())),
    })
}

fn moment(month: &Month) -> String {
    if month.is_opening { "the opening".into() } else { printable(&format!("{}, turn {}", month.month, month.turn)) }
}

fn value(value: Option<i64>) -> String {
    value.map_or("none".into(), |value| value.to_string())
}

fn amount(amount: i64) -> String {
    if amount == 0 { "0".into() } else { format!("{amount:+}") }
}

fn place(reason: &Reason) -> String {
    let old = || reason.old_at.as_ref().map(|place| format!("was at {place}"));
    reason.new_at.as_ref().map(ToString::to_string).or_else(old).unwrap_or_default()
}
