//! The kingdom's figures through a run of months.

use crate::campaign::{Calendar, Headline};
use crate::draw::chart::{Chart, Line, Series};
use crate::replay::Record;

pub(super) fn treasury(calendar: &Calendar, records: &[&Record]) -> Chart {
    chart("Treasury, in BP", calendar, records, &[(Headline::Treasury, Line::Gold)])
}

pub(super) fn unrest(calendar: &Calendar, records: &[&Record]) -> Chart {
    chart("Unrest", calendar, records, &[(Headline::Unrest, Line::Crimson)])
}

pub(super) fn size(calendar: &Calendar, records: &[&Record]) -> Chart {
    chart("Size, in hexes", calendar, records, &[(Headline::Size, Line::Green)])
}

/// The three stats against the Control DC.
pub(super) fn checks(calendar: &Calendar, records: &[&Record]) -> Chart {
    let lines = [
        (Headline::Economy, Line::Gold),
        (Headline::Loyalty, Line::Blue),
        (Headline::Stability, Line::Green),
        (Headline::ControlDc, Line::Threshold),
    ];
    chart("Kingdom checks", calendar, records, &lines)
}

fn chart(title: &str, calendar: &Calendar, records: &[&Record], lines: &[(Headline, Line)]) -> Chart {
    let series = |&(figure, line): &(Headline, Line)| Series {
        name: if lines.len() > 1 { figure.title() } else { String::new() },
        line,
        values: records.iter().map(|record| record.standing[figure] as f64).collect(),
        range: Vec::new(),
    };
    Chart { title: title.to_owned(), months: labels(calendar, records), series: lines.iter().map(series).collect() }
}

/// Years for a run that sees two of them begin, and else months with their years. The opening shares the first month's
/// name, and so has none.
pub(super) fn labels(calendar: &Calendar, records: &[&Record]) -> Vec<String> {
    let year = |index: usize| records[index].date.map(|date| date.year);
    let new_years: Vec<usize> = (1..records.len()).filter(|&index| year(index) != year(index - 1)).collect();
    let label = |(index, record): (usize, &&Record)| match record.date {
        // The first year is named too, unless that would crowd out the second.
        Some(date) if new_years.len() > 1 => {
            let is_named = new_years.contains(&index) || (index == 0 && new_years[0] * 6 >= records.len());
            if is_named { date.year.to_string() } else { String::new() }
        }
        _ if records.get(index + 1).is_some_and(|next| next.name == record.name) => String::new(),
        Some(date) => format!("{} {}", calendar.month_name(date), date.year),
        None => record.number.to_string(),
    };
    records.iter().enumerate().map(label).collect()
}
