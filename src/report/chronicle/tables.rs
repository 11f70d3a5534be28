//! A month's tables: the rolls, the ledger, and the figures with their change.

use indexmap::IndexMap;
use serde::Serialize;

use super::things::plural;
use crate::campaign::Headline;
use crate::dice::Outcome;
use crate::document::thousands;
use crate::kingdom::{Cause, Rule, manors};
use crate::replay::{Account, Happening, LogEntry, Record};
use crate::report::Edition;
use crate::source::Spanned;

const ALWAYS: [Headline; 9] = [
    Headline::Size,
    Headline::Population,
    Headline::Treasury,
    Headline::Consumption,
    Headline::Unrest,
    Headline::Economy,
    Headline::Loyalty,
    Headline::Stability,
    Headline::ControlDc,
];
const UNLESS_0: [Headline; 4] = [Headline::StoredFood, Headline::Fame, Headline::Infamy, Headline::Xp];

#[derive(Serialize)]
pub struct Figure {
    label: String,
    value: i64,
    /// Since the page before.
    change: i64,
}

#[derive(Serialize)]
pub struct Roll {
    /// What it was for.
    cause: String,
    /// The stat of a check, or else the dice.
    rolled: String,
    /// "14 + 22 = 36"; empty if only the outcome is known.
    sum: String,
    dc: Option<i64>,
    /// Empty for dice.
    outcome: &'static str,
    hidden: bool,
}

#[derive(Serialize)]
pub struct Ledger {
    before: Line,
    lines: Vec<Line>,
}

#[derive(Default, Serialize)]
struct Line {
    cause: String,
    treasury: i64,
    unrest: i64,
    hidden: bool,
}

/// None where there are only manors, and no Control DC where checks are moves.
pub fn figures(edition: &Edition, before: &Record, after: &Record) -> Vec<Figure> {
    let kingdom = edition.kingdom();
    let is_used = |&it: &Headline| {
        !manors::is_only_manors(kingdom) && (it != Headline::ControlDc || kingdom.rules.moves.is_none())
    };
    let rare = UNLESS_0.into_iter().filter(|&figure| shown(before, figure) != 0 || shown(after, figure) != 0);
    ALWAYS.into_iter().chain(rare).filter(is_used).map(|it| figure(before, after, it)).collect()
}

pub fn figure(before: &Record, after: &Record, figure: Headline) -> Figure {
    let value = shown(after, figure);
    Figure { label: figure.title(), value, change: value - shown(before, figure) }
}

/// Experience is one sum, as on the sheet: a row for battles would betray a hidden one.
fn shown(record: &Record, figure: Headline) -> i64 {
    record.standing[figure] + if figure == Headline::Xp { record.standing[Headline::BattleXp] } else { 0 }
}

type Given = IndexMap<std::sync::Arc<str>, Spanned<i64>>;

/// The figures of a `[[chronicle]]` entry, with their change where the entry before it gave them too.
pub fn given_figures(before: Option<&Given>, given: &Given) -> Vec<Figure> {
    let figure = |(key, value): (&std::sync::Arc<str>, &Spanned<i64>)| Figure {
        label: headline(key).map_or_else(|| key.replace('_', " "), Headline::title),
        value: value.value,
        change: before.and_then(|before| before.get(key)).map_or(0, |old| value.value.saturating_sub(old.value)),
    };
    given.iter().map(figure).collect()
}

pub fn headline(key: &str) -> Option<Headline> {
    Headline::ALL.iter().copied().find(|figure| figure.word() == key)
}

pub fn rolls(edition: &Edition, record: &Record) -> Vec<Roll> {
    let (lens, has_moves) = (edition.at(record.number), edition.kingdom().rules.moves.is_some());
    let roll = |entry: &LogEntry| {
        let (cause, rolled, sum, dc, outcome) = match entry.what {
            Happening::Check { cause, stat, die, modifier, total, outcome, .. } if has_moves => {
                (cause, stat.title(), addition(die, modifier, total), None, degree(outcome))
            }
            Happening::Check { cause, stat, die, modifier, total, dc, outcome } => {
                (cause, stat.title(), addition(die, modifier, total), Some(dc), verdict(outcome))
            }
            Happening::Affair(crate::replay::Affair::SkillCheck { cause, skill, die, total, dc, outcome }) => (
                cause,
                skill.into(),
                addition(die, die.zip(total).map_or(0, |(die, total)| total - die), total),
                Some(dc),
                verdict(outcome),
            ),
            Happening::Dice { cause, amount, ref faces, result } => {
                let shown = faces.iter().map(i64::to_string).collect::<Vec<_>>().join(" + ");
                let sum = match result.abs() {
                    result if faces[..] == [result] => shown,
                    result if faces.iter().sum::<i64>() == result => format!("{shown} = {result}"),
                    result => format!("{shown} → {result}"),
                };
                (cause, amount.to_string().trim_start_matches('-').replace('!', ""), sum, None, "")
            }
            _ => return None,
        };
        let named = lens.name(cause).filter(|_| lens.shows(entry.hidden))?;
        let cause = if cause == Cause::Rule(Rule::StabilityCheck) { "Upkeep".into() } else { named.name };
        Some(Roll { cause, rolled, sum: sum.replace(' ', "\u{a0}"), dc, outcome, hidden: entry.hidden || named.hidden })
    };
    record.log.iter().filter_map(roll).collect()
}

fn degree(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Pass => "full success",
        Outcome::Partial => "partial success",
        Outcome::Fail | Outcome::FailBadly => "miss",
    }
}

fn verdict(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Pass => "passed",
        Outcome::Partial => "partial",
        Outcome::Fail => "failed",
        Outcome::FailBadly => "failed badly",
    }
}

/// Changes of a kind share a line, and so, in the last, do all that the reader may not know of.
pub fn ledger(edition: &Edition, record: &Record) -> Ledger {
    let (lens, kingdom) = (edition.at(record.number), edition.kingdom());
    let (mut lines, mut other) = (IndexMap::<(String, bool), (Cause, Line)>::new(), Line::default());
    for entry in &record.log {
        let Happening::Change { account, amount, cause, .. } = entry.what else { continue };
        let line = match lens.name(cause).filter(|_| lens.shows(entry.hidden)) {
            None => &mut other,
            Some(named) => {
                let (kind, hidden) = (kind_of(cause, edition).unwrap_or(named.name), entry.hidden || named.hidden);
                let new = || (cause, Line { cause: kingdom.name_of(cause), hidden, ..Line::default() });
                let (first, line) = lines.entry((kind.clone(), hidden)).or_insert_with(new);
                if *first != cause {
                    line.cause = kind;
                }
                line
            }
        };
        *if account == Account::Treasury { &mut line.treasury } else { &mut line.unrest } += amount;
    }
    let lines = lines.into_values().map(|(_, line)| line).chain([Line { cause: "Other".into(), ..other }]);
    let before = &edition.record(record.number - 1).standing;
    Ledger {
        before: Line { treasury: before[Headline::Treasury], unrest: before[Headline::Unrest], ..Line::default() },
        lines: lines.filter(|line| line.treasury != 0 || line.unrest != 0).collect(),
    }
}

/// The name of a line that several causes like this one share.
fn kind_of(cause: Cause, edition: &Edition) -> Option<String> {
    let kingdom = edition.kingdom();
    Some(match cause {
        Cause::Hex(_) | Cause::Terrain(_) => "Land".into(),
        Cause::Feature(feature, _) => plural(&kingdom.name_of(Cause::Feature(feature, None))),
        Cause::Building(settlement, _) => format!("Buildings in {}", kingdom.land()[settlement].name),
        Cause::ArmyPay(_) => "Pay of the armies".into(),
        Cause::Vacancy(_) => "Vacancies".into(),
        _ => return None,
    })
}

/// "14 + 3 = 17", or as much of it as is known.
fn addition(die: Option<i64>, modifier: i64, total: Option<i64>) -> String {
    let addend = format!("{} {}", if modifier < 0 { "−" } else { "+" }, thousands(modifier.abs()));
    die.map(|die| format!("{die} {addend} = ")).unwrap_or_default() + &total.map(thousands).unwrap_or_default()
}
