//! The page of charts, and the same figures as a table.

use indexmap::IndexMap;
use serde::Serialize;

use crate::campaign::{Calendar, Headline};
use crate::kingdom::manors;
use crate::replay::Record;
use crate::report::lens::Named;
use crate::report::{Edition, Outline, charts};

/// The table has every month of a journal up to this long, and else the last of each year.
const MOST_MONTHS: usize = 24;

#[derive(Serialize)]
struct Row {
    month: Named,
    #[serde(flatten)]
    figures: IndexMap<&'static str, i64>,
}

pub fn outline(edition: &Edition) -> Outline {
    let months = &edition.history.months;
    if months.is_empty() || manors::is_only_manors(edition.kingdom()) {
        return Outline::default();
    }
    let mut page = edition.sheet("charts", "charts.md", "Fortunes of the realm");
    page.nav = Some("Charts".into());
    page.summary = "Treasury, Unrest, size and the three stats, month by month.".into();
    let records: Vec<&Record> = edition.records().collect();
    let mut draw = |name: &'static str, chart: fn(&Calendar, &[&Record]) -> crate::draw::chart::Chart| {
        (
            name,
            edition.draw(&mut page, &format!("chart-{name}"), || {
                chart(&edition.content.campaign.calendar, &records).draw(260.0, 170.0)
            }),
        )
    };
    let charts = IndexMap::from([
        draw("checks", charts::checks),
        draw("size", charts::size),
        draw("treasury", charts::treasury),
        draw("unrest", charts::unrest),
    ]);
    let year = |record: &Record| record.date.map_or((record.number - 1) / 12, |date| date.year);
    let periods = months.chunk_by(|a, b| months.len() > MOST_MONTHS && year(a) == year(b));
    let row = |record: &Record| Row {
        month: edition.month(record.number),
        figures: Headline::ALL.iter().map(|&figure| (figure.word(), record.standing[figure])).collect(),
    };
    let rows = std::iter::once(&edition.history.opening).chain(periods.filter_map(<[_]>::last));
    page.set("charts", &charts);
    page.set("rows", &rows.map(row).collect::<Vec<_>>());
    Outline::printed(page)
}
