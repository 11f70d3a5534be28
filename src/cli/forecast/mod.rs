mod answer;

use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};

use answer::{Answer, Course};

use super::console::{self, printable};
use super::seed::Seed;
use super::{CampaignPath, Outcome, Status, diagnostics};
use crate::advice::forecast::{Extent, Forecast, Plan, PlanFile};
use crate::campaign::LoadedCampaign;
use crate::project::Error;
use crate::replay;
use crate::rules::{Edict, Id};
use crate::source::{Diagnostic, Node, Read, Sources};

const USUAL_RUNS: u64 = 10_000;
/// Many plans share this many runs by default, but have no fewer than `FEWEST_RUNS` each.
const SHARED_RUNS: u64 = 100_000;
const FEWEST_RUNS: u64 = 200;
const MOST_COMBINATIONS: usize = 5000;
/// More months than this take long enough to warn of.
const QUICK_WORK: u64 = 300_000;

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
    let history = project.content.as_ref().map(|content| replay::replay(content, usize::MAX));
    let mut found = project.diagnostics(history.as_ref());
    let (sources, content) = (&mut project.sources, project.content.as_ref());
    let Some((content, history)) = content.zip(history) else { return args.refuse(sources, &found) };
    let mut forecast = Forecast::new(content, &history);
    forecast.manor = super::manors::books_named(&forecast.start().kingdom, args.manor.as_deref())?;
    if let Some(name) = args.manor.as_ref().filter(|_| forecast.manor.is_none()) {
        return Err(Error::new(format!("there is no manor called \"{}\" with its own books", printable(name))));
    }
    let mut plans = vec![forecast.as_written.clone()];
    for path in &args.plan {
        match read_plan(path, content, sources, &forecast)? {
            Ok(plan) => plans.push(plan),
            Err(problems) => return args.refuse(sources, &problems),
        }
    }
    if let Some(names) = &args.edicts {
        plans.extend(forecast.edict_plans(&varied_edicts(content, &forecast, names)?));
    }

    let runs = args.runs.unwrap_or((SHARED_RUNS / plans.len() as u64).clamp(FEWEST_RUNS, USUAL_RUNS));
    let extent = Extent { months: args.months.into(), runs, seed: args.seed.get()? };
    let progress = progress_bar(runs * plans.len() as u64, extent.months as u64);
    let course = |plan: Plan| {
        let tally = forecast.simulate(&plan, extent, || progress.inc(1));
        Course { months: forecast.months(&plan, extent.months), tally, plan }
    };
    let answer = Answer::new(&forecast, plans.into_iter().map(course).collect(), extent);
    progress.finish_and_clear();
    if args.json {
        console::print_json(&answer.data())?
    } else {
        console::print(answer.text())?
    }
    if let Some(path) = &args.chart {
        project.write_file(path, &answer.chart().to_svg())?;
        console::remark(format!("Wrote {}.", path.display()));
    }
    // A forecast is asked for because dice are missing.
    found.retain(|problem| problem.code != crate::source::Code::OpenTurn);
    if !found.is_empty() {
        console::remark("");
    }
    Ok(diagnostics::report(&project.sources, &found))
}

impl Args {
    fn refuse(&self, sources: &Sources, found: &[Diagnostic]) -> Result<Status, Error> {
        if self.json {
            diagnostics::print_json(sources, found)?;
        }
        Ok(diagnostics::report(sources, found))
    }
}

/// The plan, or else its errors.
fn read_plan(
    path: &Path,
    content: &LoadedCampaign,
    sources: &mut Sources,
    forecast: &Forecast,
) -> Result<Result<Plan, Vec<Diagnostic>>, Error> {
    let name = path.display().to_string();
    let file = sources.load(&*name, path).map_err(|error| Error::new(error.to_string()))?;
    let mut reader = content.reader();
    let tree = Node::parse(sources, file).map_err(|problem| reader.report(problem)).ok();
    let plan = tree.and_then(|tree| PlanFile::read(&tree, &mut reader)).map(|turns| forecast.plan_from(&name, &turns));
    let played = plan.iter().flat_map(|plan| forecast.problems_of(plan)).filter(|problem| problem.span.file == file);
    let errors: Vec<Diagnostic> = reader.diagnostics.into_iter().chain(played).filter(Diagnostic::is_error).collect();
    Ok(plan.filter(|_| errors.is_empty()).ok_or(errors))
}

fn varied_edicts(content: &LoadedCampaign, forecast: &Forecast, names: &[String]) -> Result<Vec<Id<Edict>>, Error> {
    let all = &content.rules.edicts;
    let mut edicts = if names.is_empty() { forecast.weighty_edicts() } else { Vec::new() };
    for name in names {
        let unknown = || Error::new(format!("there is no edict called \"{}\"", printable(name)));
        let edict = all.find(name).ok_or_else(|| unknown().with_help(printable(&all.names().advice(name))))?;
        edicts.extend((!edicts.contains(&edict)).then_some(edict));
    }
    let count = edicts.iter().fold(1, |count: usize, &edict| count.saturating_mul(all[edict].levels.len()));
    if count > MOST_COMBINATIONS {
        let message = format!("these edicts have {count} combinations, and the limit is {MOST_COMBINATIONS}");
        return Err(Error::new(message).with_help("name the ones to vary, as in --edicts=taxation,promotion"));
    }
    Ok(edicts)
}

/// A bar on a terminal, and anywhere else a line if it will be long.
fn progress_bar(runs: u64, months: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("Simulating {wide_bar} {percent}%, {eta} left");
    let bar = ProgressBar::new(runs).with_style(style.unwrap_or(ProgressStyle::default_bar()));
    if bar.is_hidden() && runs * months > QUICK_WORK {
        console::remark(format!("Simulating {} months in all.", crate::document::thousands((runs * months) as i64)));
    }
    bar
}
