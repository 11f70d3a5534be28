//! How a check or a figure adds up.

use indexmap::IndexMap;

use super::markdown::{paragraphs, plain, table};
use crate::answer::explain::{Figure, explain};
use crate::assist::cursor::{Moment, Scanned, file_id};
use crate::campaign::Headline;
use crate::dice::Outcome;
use crate::kingdom::{Category, Kingdom};
use crate::project::Project;
use crate::replay::{Happening, History, steps};
use crate::source::Shape;

/// More terms than this are added up by their columns of the sheet.
const MOST_ROWS: usize = 15;

/// The sum that a word is part of, if it is of a roll or names a figure.
pub fn at(project: &Project, file: &Scanned, word: usize) -> Option<String> {
    let key = file.key_of(word)?;
    let slot = file.slot(key).under(&file.word(key));
    let is_check = |shape: &Shape| matches!(shape, Shape::Record { name: "Check", .. });
    if matches!(slot.record, "Expected" | "Setting" | "Identity" | "ManorEntry") {
        figure(&Moment::of(project, file, word)?, file, key, slot.key_name().parse().ok()?)
    } else if slot.key_name() == "total" || slot.bare().shapes.iter().any(is_check) {
        checks(&Moment::of(project, file, word)?, file, word, key)
    } else {
        None
    }
}

pub fn when(history: &History) -> String {
    history.months.last().map_or("At the opening".into(), |month| format!("After {}", month.name))
}

fn figure(moment: &Moment, file: &Scanned, key: usize, headline: Headline) -> Option<String> {
    let (history, manor) = (moment.after(), file.name_above(key, &["manor"]));
    let Ok(figure) = headline.word().parse::<Figure>() else {
        let value = history.latest().standing[headline];
        return manor.is_none().then(|| format!("**{} {value}** ({})", headline.title(), plain(&when(&history))));
    };
    let total = explain(moment.played(&history), figure, manor.as_deref()).ok()?.totals.into_iter().next()?;
    let terms = total.terms.into_iter().map(|term| (term.category, term.why, term.amount)).collect();
    let mut rows = Vec::from_iter(total.before.map(|before| ("Before this month".to_owned(), before)));
    rows.extend(gathered(terms));
    rows.extend((total.limit != 0 && !rows.is_empty()).then(|| ("Its limit".to_owned(), total.limit)));
    let title = format!("**{} {}** ({})", plain(&total.title), total.value, plain(&when(&history)));
    Some(paragraphs([title, terms_table(rows)]))
}

fn checks(moment: &Moment, file: &Scanned, word: usize, key: usize) -> Option<String> {
    let (id, within, mut sums) = (file_id(moment.sources, &file.path)?, &file.parts[key].whole, Vec::new());
    let start = file.parts[word].range.start;
    moment.play_by(|month, step| {
        let (before, logged) = (month.kingdom.clone(), month.log.len());
        steps::take_step(month, step);
        for entry in month.log.iter().skip(logged).filter(|entry| entry.span.file == id) {
            let written = entry.span.range();
            if written.contains(&start) && within.start <= written.start
                || word == key && within.contains(&written.start)
            {
                sums.extend(check(&before, month.kingdom, &entry.what));
            }
        }
    });
    Some(paragraphs(sums))
}

/// The terms are those that `before` has as the check's step begins.
fn check(before: &Kingdom, after: &Kingdom, happening: &Happening) -> Option<String> {
    let &Happening::Check { cause, stat, die, modifier, total, dc, outcome } = happening else { return None };
    let sum = match (die, total) {
        (Some(die), Some(total)) => {
            format!("{die} {} {} = {total}", if modifier < 0 { '−' } else { '+' }, modifier.abs())
        }
        (_, Some(total)) => total.to_string(),
        _ => format!("{modifier:+}"),
    };
    let against = if before.rules.moves.is_some() { String::new() } else { format!(" against DC {dc}") };
    let outcome = match outcome {
        Outcome::Pass => "passed",
        Outcome::Partial => "a partial success",
        Outcome::Fail => "failed",
        Outcome::FailBadly => "failed badly",
    };
    let terms = before.terms(stat).into_iter().map(|it| (Some(it.category), before.name_of(it.source), it.amount));
    let mut rows = gathered(terms.collect());
    let rest = modifier - rows.iter().map(|(_, amount)| amount).sum::<i64>();
    rows.extend((rest != 0).then(|| ("For this check, or earlier in its step".to_owned(), rest)));
    let (check, cause) = (format!("{} check", stat.title()), after.name_of(cause));
    let cause = if cause == check { String::new() } else { format!(" ({})", plain(&cause)) };
    let title = format!("**{check}**{cause}: {sum}{against}, {outcome}");
    Some(paragraphs([title, terms_table(rows)]))
}

fn gathered(terms: Vec<(Option<Category>, String, i64)>) -> Vec<(String, i64)> {
    let by = |has_columns: bool| {
        let mut rows = IndexMap::<String, i64>::new();
        for (category, why, amount) in &terms {
            let title = category.filter(|_| has_columns).map_or(&**why, |column| column.word());
            *rows.entry(title.to_owned()).or_default() += amount;
        }
        Vec::from_iter(rows)
    };
    Some(by(false)).filter(|rows| rows.len() <= MOST_ROWS).unwrap_or_else(|| by(true))
}

fn terms_table(rows: Vec<(String, i64)>) -> String {
    if rows.is_empty() {
        return String::new();
    }
    table(&["From".into(), ">Amount".into()], rows.into_iter().map(|(why, amount)| vec![why, format!("{amount:+}")]))
}
