//! A forecast as text, as JSON and as a chart.

use serde_json::{Value, json};

use crate::advice::forecast::{CheckOdds, Extent, Forecast, MonthTally, Plan, Spread, Tally, assumptions};
use crate::cli::console::{bold, count, dim, printable};
use crate::cli::table::Table;
use crate::dice::Outcome;
use crate::document::thousands;
use crate::draw::Scene;
use crate::draw::chart::{Chart, Line};
use crate::kingdom::Books;

const MOST_COMPARED: usize = 20;
/// With more plans than this, only their last months are printed.
const MOST_IN_FULL: usize = 3;
const FIGURES: [&str; 7] = [">Treasury", "10–90%", ">Unrest", "10–90%", ">Debt", ">Hex lost", ">Anarchy"];

/// One plan, and how it went.
pub(super) struct Course {
    pub plan: Plan,
    /// Numbers and names.
    pub months: Vec<(i64, String)>,
    pub tally: Tally,
}

pub(super) struct Answer<'a> {
    start: &'a Books,
    checks: Vec<CheckOdds>,
    assumptions: Vec<String>,
    /// The campaign as written, and then the others, the richest first.
    courses: Vec<Course>,
    extent: Extent,
}

impl<'a> Answer<'a> {
    pub fn new(forecast: &'a Forecast, mut courses: Vec<Course>, extent: Extent) -> Self {
        let start = forecast.books(&forecast.start().kingdom);
        let fullest = courses.iter().map(|course| &course.plan).max_by_key(|plan| plan.turns.len());
        let assumptions = assumptions(&start.rules, fullest.unwrap_or(&forecast.as_written));
        courses[1..].sort_by_cached_key(|course| {
            let last = course.tally.months.last();
            last.map(|last| (-last.treasury.low_median_high()[1], last.anarchy, last.lost_hex))
        });
        Self { start, checks: forecast.checks(), assumptions, courses, extent }
    }

    pub fn data(&self) -> Value {
        let check = |check: &CheckOdds| {
            let [pass, partial, fail, fail_badly] = check.chances;
            json!({
                "name": check.name, "stat": check.stat, "modifier": check.modifier, "dc": check.dc, "pass": pass,
                "partial": partial, "fail": rounded(fail + fail_badly), "fail_badly": fail_badly,
            })
        };
        let plan = |course: &Course| json!({ "name": course.plan.name, "breaks_rules": course.breaks_rules(), "months": course.data() });
        json!({
            "seed": self.extent.seed, "runs": self.extent.runs, "checks": self.checks.iter().map(check).collect::<Value>(),
            "assumptions": self.assumptions, "breaks_rules": self.courses[0].breaks_rules(),
            "months": self.courses[0].data(), "plans": self.courses[1..].iter().map(plan).collect::<Value>(),
        })
    }

    pub fn text(&self) -> String {
        let Extent { months, runs, seed } = self.extent;
        let runs = format!("{} run{}", thousands(runs as i64), if runs == 1 { "" } else { "s" });
        let mut parts = vec![self.check_table(), format!("{runs} of {}, with --seed {seed}.", count(months, "month"))];
        let in_full = if self.courses.len() <= MOST_IN_FULL { &self.courses[..] } else { &self.courses[..1] };
        parts.extend(in_full.iter().map(Course::table));
        parts.extend((self.courses.len() > 1).then(|| self.comparison()));
        let assumed: String = self.assumptions.iter().map(|line| format!("\n  {}", printable(line))).collect();
        let key = "Treasury and Unrest are medians. The chances are of its having happened by that month's end.";
        parts.push(format!("{}\n\n{}{assumed}", dim(key), bold("Assumed")));
        parts.join("\n\n")
    }

    fn check_table(&self) -> String {
        let has_moves = self.start.rules.moves.is_some();
        let (second, other) =
            if has_moves { (">Partial", Outcome::Partial) } else { (">Fail by 5", Outcome::FailBadly) };
        let mut table = Table::new(&["", "", ">", ">DC", ">Pass", second]);
        for CheckOdds { name, stat, modifier, dc, chances } in &self.checks {
            let [pass, other] = [Outcome::Pass, other].map(|outcome| percent(chances[outcome as usize]));
            table.row([printable(name), stat.title(), format!("{modifier:+}"), dc.to_string(), pass, other]);
        }
        let title = format!("The checks of {}", printable(&self.courses[0].months[0].1));
        format!("{} {}\n{table}", bold(title), dim("(exact, before any die changes the figures)"))
    }

    fn comparison(&self) -> String {
        let mut table = Table::new(&[&FIGURES[..], &["Plan"]].concat());
        for course in self.courses.iter().take(MOST_COMPARED + 1) {
            let figures = course.tally.months.last().into_iter().flat_map(|last| cells(&course.tally, last));
            table.row(figures.chain([printable(&course.plan.name)]));
        }
        let more = self.courses.len().saturating_sub(MOST_COMPARED + 1);
        let more =
            if more > 0 { format!("\n  … and {more} poorer ones, which --json lists.") } else { String::new() };
        format!("{}\n{table}{more}", bold(format!("After {}, on the same dice", count(self.extent.months, "month"))))
    }

    /// Treasury beside Unrest, from today on: a row for each plan that is printed in full, or else for the richest.
    pub fn chart(&self) -> Scene {
        let row = |course: &Course| {
            let labels = ["Now".to_owned()].into_iter().chain(course.months.iter().map(|(_, name)| name.clone()));
            let fan = |title: &str, line, now: i64, spread: fn(&MonthTally) -> &Spread| {
                let ahead = course.tally.months.iter().map(|month| spread(month).low_median_high());
                let figures: Vec<_> =
                    [[now; 3]].into_iter().chain(ahead).map(|all| all.map(|one| one as f64)).collect();
                let plan = if self.courses.len() > 1 { format!(": {}", course.plan.name) } else { String::new() };
                Chart::fan(&format!("{title}{plan}"), labels.clone().collect(), line, &figures)
            };
            let treasury = fan("Treasury", Line::Gold, self.start.treasury, |month| &month.treasury);
            [treasury, fan("Unrest", Line::Crimson, self.start.unrest, |month| &month.unrest)]
        };
        Chart::draw_rows(&self.courses.iter().take(MOST_IN_FULL).map(row).collect::<Vec<_>>(), 380.0, 210.0)
    }
}

impl Course {
    fn breaks_rules(&self) -> f64 {
        self.tally.share(self.tally.broke_rules)
    }

    fn data(&self) -> Value {
        let spread = |spread: &Spread| {
            let [low, median, high] = spread.low_median_high();
            json!({ "low": low, "median": median, "high": high, "mean": rounded(spread.mean()) })
        };
        let month = |((turn, name), month): (&(i64, String), &MonthTally)| {
            let [debt, lost_hex, anarchy] = [month.debt, month.lost_hex, month.anarchy].map(|n| self.tally.share(n));
            json!({
                "turn": turn, "month": name, "treasury": spread(&month.treasury), "unrest": spread(&month.unrest),
                "debt": debt, "lost_hex": lost_hex, "anarchy": anarchy,
            })
        };
        self.months.iter().zip(&self.tally.months).map(month).collect()
    }

    fn table(&self) -> String {
        let mut table = Table::new(&[&[""], &FIGURES[..]].concat());
        for ((_, name), month) in self.months.iter().zip(&self.tally.months) {
            table.row([printable(name)].into_iter().chain(cells(&self.tally, month)));
        }
        let breach = (self.tally.broke_rules > 0).then(|| {
            format!(
                "\n  In {} of the runs a written turn breaks a rule or cannot be paid for.",
                percent(self.breaks_rules())
            )
        });
        format!("{}\n{table}{}", bold(printable(&self.plan.name)), breach.unwrap_or_default())
    }
}

fn cells(tally: &Tally, month: &MonthTally) -> Vec<String> {
    let spreads = [&month.treasury, &month.unrest].map(Spread::low_median_high);
    let spreads =
        spreads.into_iter().flat_map(|[low, median, high]| [median.to_string(), dim(format!("{low} to {high}"))]);
    spreads.chain([month.debt, month.lost_hex, month.anarchy].map(|runs| percent(tally.share(runs)))).collect()
}

/// Only what never happened is 0%, and only what always did is 100%.
fn percent(chance: f64) -> String {
    match (chance * 100.0).round() {
        0.0 if chance > 0.0 => "<1%".into(),
        100.0 if rounded(chance) < 1.0 => ">99%".into(),
        whole => format!("{whole}%"),
    }
}

/// Without the dust of binary fractions.
fn rounded(number: f64) -> f64 {
    (number * 1e9).round() / 1e9
}
