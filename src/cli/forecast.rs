use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};

use super::console::{self, bold, count, dim, printable};
use super::seed::Seed;
use super::table::Table;
use super::{CampaignPath, Outcome, diagnostics};
use crate::advice::forecast::{CheckOdds, Range, rounded};
use crate::answer::forecast::{Course, MOST_IN_FULL, Outlook, Prospect, Query, forecast};
use crate::answer::{Played, Refusal};
use crate::document::thousands;
use crate::project::Error;
use crate::replay;
use crate::source::Code;

/// More months than this take long enough to warn of.
const QUICK_WORK: u64 = 300_000;
const MOST_COMPARED: usize = 20;
const FIGURES: [&str; 7] = [">Treasury", "10–90%", ">Unrest", "10–90%", ">Debt", ">Hex lost", ">Anarchy"];

/// Give the odds of next month's checks, and simulate the months ahead
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    campaign: CampaignPath,
    /// How many months to simulate; draft turns are followed, and then the council stands still
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = clap::value_parser!(u16).range(1..=600))]
    months: u16,
    /// How many times [default: 10000, or fewer where many plans are compared]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    runs: Option<u64>,
    #[command(flatten)]
    seed: Seed,
    /// Compare, on the same dice, a file of [[turn]] entries that take the drafts' place; it can be repeated
    #[arg(long, value_name = "FILE")]
    plan: Vec<PathBuf>,
    /// Compare every combination of edicts on the same dice; --edicts=taxation,festivals varies only those
    #[arg(long, value_name = "KINDS", num_args = 0.., value_delimiter = ',', require_equals = true)]
    edicts: Option<Vec<String>>,
    /// Forecast this manor's own books
    #[arg(long = "in", value_name = "MANOR")]
    manor: Option<String>,
    /// Also write a fan chart of Treasury and Unrest
    #[arg(long, value_name = "FILE.svg", value_parser = svg_file)]
    chart: Option<PathBuf>,
    /// Print the forecast as JSON
    #[arg(long)]
    json: bool,
}

fn svg_file(name: &str) -> Result<PathBuf, &'static str> {
    name.to_lowercase()
        .ends_with(".svg")
        .then(|| name.into())
        .ok_or("the chart is an SVG picture: end its name in .svg")
}

pub(super) fn run(args: Args) -> Outcome {
    let mut project = args.campaign.load()?;
    let Some(content) = &project.content else {
        return diagnostics::refuse(&project.sources, Refusal::Problems(project.diagnostics(None)), args.json);
    };
    let load = |path: &PathBuf| {
        let found = project.sources.folder.find_anywhere(&std::path::absolute(path).unwrap_or_default());
        let name = path.display().to_string();
        project.sources.load(&name, found).map_err(|reason| Error::new(format!("cannot read {name}: {reason}")))
    };
    let plans = &args.plan.iter().map(load).collect::<Result<Vec<_>, _>>()?;
    let (manor, edicts, months) = (args.manor.as_deref(), args.edicts.as_deref(), args.months.into());
    let query = Query { manor, plans, edicts, months, runs: args.runs, seed: args.seed.get()? };
    let (sources, history) = (&project.sources, &replay::replay(content, usize::MAX));
    let outlook = match forecast(Played { sources, content, history }, &query, |runs| progress(runs, months as u64)) {
        Ok(outlook) => outlook,
        Err(refusal) => return diagnostics::refuse(sources, refusal, args.json),
    };
    console::print_answer(&outlook, args.json, text)?;
    if let Some(path) = &args.chart {
        project.write_file(path, &outlook.chart().to_svg())?;
        console::remark(format!("Wrote {}.", path.display()));
    }
    let mut found = project.diagnostics(Some(history));
    // A forecast is asked for because dice are missing.
    found.retain(|problem| problem.code != Code::OpenTurn);
    Ok(diagnostics::report_below(sources, &found))
}

/// A bar on a terminal, and anywhere else a line if it will be long.
fn progress(runs: u64, months: u64) -> impl Fn() {
    let style = ProgressStyle::with_template("Simulating {wide_bar} {percent}%, {eta} left");
    let bar = ProgressBar::new(runs).with_style(style.unwrap_or(ProgressStyle::default_bar()));
    if bar.is_hidden() && runs * months > QUICK_WORK {
        console::remark(format!("Simulating {} months in all.", thousands((runs * months) as i64)));
    }
    move || bar.inc(1)
}

fn text(outlook: &Outlook) -> String {
    let Outlook { seed, runs, as_written, plans, .. } = outlook;
    let runs = format!("{} run{}", thousands(*runs as i64), if *runs == 1 { "" } else { "s" });
    let months = count(as_written.months.len(), "month");
    let mut parts = vec![checks(outlook), format!("{runs} of {months}, with --seed {seed}.")];
    parts.extend(outlook.courses().take(if plans.len() < MOST_IN_FULL { MOST_IN_FULL } else { 1 }).map(in_full));
    if !plans.is_empty() {
        parts.push(format!("{}\n{}", bold(format!("After {months}, on the same dice")), comparison(outlook)));
    }
    let assumed: String = outlook.assumptions.iter().map(|line| format!("\n  {}", printable(line))).collect();
    let key = "Treasury and Unrest are medians. The chances are of its having happened by that month's end.";
    parts.push(format!("{}\n\n{}{assumed}", dim(key), bold("Assumed")));
    parts.join("\n\n")
}

fn checks(outlook: &Outlook) -> String {
    let mut table =
        Table::new(&["", "", ">", ">DC", ">Pass", if outlook.has_moves { ">Partial" } else { ">Fail by 5" }]);
    for CheckOdds { name, stat, modifier, dc, pass, partial, fail_badly, .. } in &outlook.checks {
        let other = percent(if outlook.has_moves { *partial } else { *fail_badly });
        table.row([printable(name), stat.title(), format!("{modifier:+}"), dc.to_string(), percent(*pass), other]);
    }
    let title = bold(format!("The checks of {}", outlook.as_written.months[0].month));
    format!("{title} {}\n{table}", dim("(exact, before any die changes the figures)"))
}

fn in_full(course: &Course) -> String {
    let mut table = Table::new(&[&[""], &FIGURES[..]].concat());
    course.months.iter().for_each(|it| table.row([printable(&it.month)].into_iter().chain(cells(it))));
    let breach = Some(course.breaks_rules).filter(|&chance| chance > 0.0).map(percent);
    let breach =
        breach.map(|it| format!("\n  In {it} of the runs a written turn breaks a rule or cannot be paid for."));
    format!("{}\n{table}{}", bold(course.name()), breach.unwrap_or_default())
}

fn comparison(outlook: &Outlook) -> String {
    let mut table = Table::new(&[&FIGURES[..], &["Plan"]].concat());
    for course in outlook.courses().take(MOST_COMPARED + 1) {
        table.row(course.months.last().into_iter().flat_map(cells).chain([printable(course.name())]));
    }
    match outlook.plans.len().saturating_sub(MOST_COMPARED) {
        0 => table.to_string(),
        more => format!("{table}\n  … and {more} poorer ones, which --json lists."),
    }
}

fn cells(month: &Prospect) -> impl Iterator<Item = String> {
    let range = |Range { low, median, high, .. }: &Range| [median.to_string(), dim(format!("{low} to {high}"))];
    let chances = [month.debt, month.lost_hex, month.anarchy].map(percent);
    [&month.treasury, &month.unrest].into_iter().flat_map(range).chain(chances)
}

/// Only what never happened is 0%, and only what always did is 100%.
fn percent(chance: f64) -> String {
    match (chance * 100.0).round() {
        0.0 if chance > 0.0 => "<1%".into(),
        100.0 if rounded(chance) < 1.0 => ">99%".into(),
        whole => format!("{whole}%"),
    }
}
