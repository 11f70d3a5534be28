//! The odds of next month's checks, and how each plan fares in the months ahead.

use serde::Serialize;

use super::{Played, Refusal, books_named};
use crate::advice::forecast::{CheckOdds, Extent, Forecast, MonthTally, Plan, Range, Tally, assumptions};
use crate::draw::Scene;
use crate::draw::chart::{Chart, Line};
use crate::project::Error;
use crate::rules::{Catalog, Edict, Id};
use crate::source::FileId;

const USUAL_RUNS: u64 = 10_000;
/// Many plans share this many runs by default, but have no fewer than `FEWEST_RUNS` each.
const SHARED_RUNS: u64 = 100_000;
const FEWEST_RUNS: u64 = 200;
const MOST_COMBINATIONS: usize = 5000;
/// More plans than this are too many to show month by month.
pub const MOST_IN_FULL: usize = 3;

pub struct Query<'a> {
    pub manor: Option<&'a str>,
    /// Files of turns that take the drafts' place.
    pub plans: &'a [FileId],
    /// The edicts to vary; if none is named, all that matter.
    pub edicts: Option<&'a [String]>,
    pub months: usize,
    pub runs: Option<u64>,
    pub seed: u64,
}

#[derive(Serialize)]
pub struct Outlook {
    pub seed: u64,
    pub runs: u64,
    pub checks: Vec<CheckOdds>,
    pub assumptions: Vec<String>,
    #[serde(flatten)]
    pub as_written: Course,
    /// The richest first.
    pub plans: Vec<Course>,
    /// Whether checks are moves, which can partly succeed.
    #[serde(skip)]
    pub has_moves: bool,
    /// Today's Treasury and Unrest.
    #[serde(skip)]
    now: [i64; 2],
}

/// One plan, and how it went. A chance is from 0 to 1.
#[derive(Serialize)]
pub struct Course {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    pub breaks_rules: f64,
    pub months: Vec<Prospect>,
}

#[derive(Serialize)]
pub struct Prospect {
    pub turn: i64,
    pub month: String,
    pub treasury: Range,
    pub unrest: Range,
    pub debt: f64,
    pub lost_hex: f64,
    pub anarchy: f64,
}

/// `begin` is told how many runs there will be, and what it returns is called after each.
pub fn forecast<P: Fn() + Sync>(
    played: Played,
    query: &Query,
    begin: impl FnOnce(u64) -> P,
) -> Result<Outlook, Refusal> {
    let (mut forecast, rules) = (Forecast::new(played.content, played.history), &played.content.rules);
    forecast.manor = books_named(&forecast.start().kingdom, query.manor)?;
    if let Some(name) = query.manor.filter(|_| forecast.manor.is_none()) {
        return Err(Error::new(format!("there is no manor called \"{name}\" with its own books")).into());
    }
    let plans = query.plans.iter().map(|&file| forecast.read_plan(played.sources, file));
    let mut plans: Vec<Plan> = plans.collect::<Result<_, _>>().map_err(Refusal::Problems)?;
    if let Some(names) = query.edicts {
        plans.extend(forecast.edict_plans(&varied_edicts(&rules.edicts, &forecast, names)?));
    }

    let count = plans.len() as u64 + 1;
    let runs = query.runs.unwrap_or((SHARED_RUNS / count).clamp(FEWEST_RUNS, USUAL_RUNS));
    let (extent, progress) = (Extent { months: query.months, runs, seed: query.seed }, begin(runs * count));
    let course = |plan: &Plan| Course::new(plan, &forecast, forecast.simulate(plan, extent, &progress));
    let (as_written, mut courses) = (course(&forecast.as_written), plans.iter().map(course).collect::<Vec<_>>());
    let rank = |course: &Course| course.months.last().map(|last| (-last.treasury.median, last.anarchy, last.lost_hex));
    courses.sort_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal));
    let has_turns = plans.iter().chain([&forecast.as_written]).any(|plan| !plan.turns.is_empty());
    let start = forecast.books(&forecast.start().kingdom);
    Ok(Outlook {
        seed: query.seed,
        runs,
        checks: forecast.checks(),
        assumptions: assumptions(&start.rules, has_turns),
        as_written,
        plans: courses,
        has_moves: start.rules.moves.is_some(),
        now: [start.treasury, start.unrest],
    })
}

fn varied_edicts(all: &Catalog<Edict>, forecast: &Forecast, names: &[String]) -> Result<Vec<Id<Edict>>, Error> {
    let mut edicts = if names.is_empty() { forecast.weighty_edicts() } else { Vec::new() };
    for name in names {
        let unknown = || Error::new(format!("there is no edict called \"{name}\"")).with_help(all.names().advice(name));
        let edict = all.find(name).ok_or_else(unknown)?;
        edicts.extend((!edicts.contains(&edict)).then_some(edict));
    }
    let count = edicts.iter().fold(1, |count: usize, &edict| count.saturating_mul(all[edict].levels.len()));
    if count > MOST_COMBINATIONS {
        let message = format!("these edicts have {count} combinations, and the limit is {MOST_COMBINATIONS}");
        return Err(Error::new(message).with_help("name the ones to vary, as in --edicts=taxation,promotion"));
    }
    Ok(edicts)
}

impl Course {
    fn new(plan: &Plan, forecast: &Forecast, tally: Tally) -> Self {
        let month = |((turn, month), counts): (_, &MonthTally)| {
            let [debt, lost_hex, anarchy] = [counts.debt, counts.lost_hex, counts.anarchy].map(|it| tally.share(it));
            let (treasury, unrest) = (counts.treasury.range(), counts.unrest.range());
            Prospect { turn, month, treasury, unrest, debt, lost_hex, anarchy }
        };
        let months = forecast.months(plan, tally.months.len()).into_iter().zip(&tally.months).map(month).collect();
        Self { name: plan.name.clone(), breaks_rules: tally.share(tally.broke_rules), months }
    }

    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or("As written")
    }
}

impl Outlook {
    pub fn courses(&self) -> impl Iterator<Item = &Course> {
        [&self.as_written].into_iter().chain(&self.plans)
    }

    /// Treasury beside Unrest, from today on: a row for the campaign as written, and for the richest plans.
    pub fn chart(&self) -> Scene {
        let row = |course: &Course| {
            let labels = ["Now".to_owned()].into_iter().chain(course.months.iter().map(|it| it.month.clone()));
            let plan = if self.plans.is_empty() { String::new() } else { format!(": {}", course.name()) };
            let fan = |title: &str, line, now: i64, range: fn(&Prospect) -> &Range| {
                let ahead = course.months.iter().map(range).map(|range| [range.low, range.median, range.high]);
                let figures = [[now; 3]].into_iter().chain(ahead).map(|all| all.map(|one| one as f64));
                Chart::fan(&format!("{title}{plan}"), labels.clone().collect(), line, &figures.collect::<Vec<_>>())
            };
            let treasury = fan("Treasury", Line::Gold, self.now[0], |month| &month.treasury);
            [treasury, fan("Unrest", Line::Crimson, self.now[1], |month| &month.unrest)]
        };
        Chart::draw_rows(&self.courses().take(MOST_IN_FULL).map(row).collect::<Vec<_>>(), 380.0, 210.0)
    }
}
