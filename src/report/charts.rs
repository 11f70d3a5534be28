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

/// Years for a long run, and else months. The opening shares the first month's name, and so has none.
pub(super) fn labels(calendar: &Calendar, records: &[&Record]) -> Vec<String> {
    let by_year = records.len() > 30;
    let label = |(index, record): (usize, &&Record)| {
        let before = index.checked_sub(1).and_then(|before| records[before].date);
        match record.date {
            _ if records.get(index + 1).is_some_and(|next| next.name == record.name) => String::new(),
            None => record.number.to_string(),
            Some(date) if !by_year => calendar.month_name(date).into(),
            Some(date) if before.is_some_and(|before| before.year != date.year) => date.year.to_string(),
            Some(_) => String::new(),
        }
    };
    records.iter().enumerate().map(label).collect()
}
