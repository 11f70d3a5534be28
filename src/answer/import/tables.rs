//! Finding the tables of a sheet by their headers, wherever they stand.

use std::ops::Range;

use super::cells::{self, Why};
use super::headers::{Header, Subject, is_notes};
use super::sheet::{Cell, Sheet};
use crate::rules::Rules;
use crate::source::fold;

pub struct Table<'a> {
    pub sheet: &'a Sheet,
    pub subject: Subject,
    /// One row, or two where a heading spans several columns.
    pub head: Range<usize>,
    pub span: Range<usize>,
    /// Each column that has a heading, with what that means.
    pub columns: Vec<(usize, &'a str, Option<Header>)>,
    pub rows: Vec<usize>,
    pub title: Option<Cell>,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub table: &'a Table<'a>,
    pub number: usize,
}

impl<'a> Row<'a> {
    /// The cell under a header. It is empty if there is no such column.
    pub fn under(self, header: Header) -> Result<&'a str, Why> {
        cells::sound(self.table.column(header).map_or("", |column| self.table.sheet.seen((self.number, column))))
    }

    pub fn text(self, key: &'static str) -> Result<&'a str, Why> {
        self.under(Header::Key(key))
    }

    /// The same, unless it says that there is nothing.
    pub fn given(self, key: &'static str) -> Result<Option<String>, Why> {
        self.text(key).map(|text| (!cells::is_nothing(text)).then(|| cells::one_line(text)))
    }

    /// Its notes, as Markdown that prints as they read. They become a `secret`, since nothing says who may read them.
    pub fn notes(self) -> Option<String> {
        let columns = self.table.columns.iter().filter(|column| is_notes(column.1));
        let texts = columns.map(|column| self.table.sheet.get((self.number, column.0)));
        let text = texts.filter(|text| !cells::is_nothing(text)).map(cells::one_line).collect::<Vec<_>>().join("; ");
        let escaped = |letter| "\\*_`~[<{%&".contains(letter).then_some('\\').into_iter().chain([letter]);
        (!text.is_empty()).then(|| text.chars().flat_map(escaped).collect())
    }

    /// Each column that is understood, with this row's cell.
    pub fn cells(self) -> impl Iterator<Item = (Header, &'a str)> {
        let cell = move |&(column, _, header): &(usize, _, Option<Header>)| {
            Some((header?, self.table.sheet.seen((self.number, column))))
        };
        self.table.columns.iter().filter_map(cell)
    }

    /// Its text, if it has only one cell, as a subheading or a footnote does.
    pub fn lone_text(self) -> Option<&'a str> {
        lone(self.table.sheet, self.number, &self.table.span).map(|cell| self.table.sheet.get(cell))
    }

    pub fn is_total(self) -> bool {
        let mut texts = self.table.sheet.row(self.number, self.table.span.clone()).map(|(_, text)| text);
        let is_sum = |word: &str| ["total", "totals", "subtotal", "sum"].contains(&fold(word).as_str());
        texts.any(|text| text.split(' ').count() <= 2 && text.split(' ').any(is_sum))
    }
}

impl Table<'_> {
    pub fn column(&self, header: Header) -> Option<usize> {
        self.columns.iter().find(|column| column.2 == Some(header)).map(|column| column.0)
    }

    pub fn has(&self, key: &'static str) -> bool {
        self.column(Header::Key(key)).is_some()
    }

    /// What its rows hold in one column.
    pub fn texts(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().map(move |&row| self.sheet.get((row, column))).filter(|text| !cells::is_nothing(text))
    }

    /// Lets go of a column whose heading is known, but whose cells show that it means something else.
    fn forget_false_friends(&mut self, rules: &Rules) {
        for index in 0..self.columns.len() {
            let (column, heading, header) = self.columns[index];
            let all = |test: &dyn Fn(&str) -> bool| self.texts(column).count() > 0 && self.texts(column).all(test);
            // "PC" stands over marks, or over names.
            let is_name = |text: &str| cells::flag(text).is_err() && !["pc", "npc"].contains(&fold(text).as_str());
            let header =
                if header == Some(Header::Key("pc")) && all(&is_name) { Some(Header::Key("name")) } else { header };
            let is_false = match header {
                // "Lots" and "Districts" may say how many.
                Some(Header::Key("lot")) => all(&|text| cells::decimal(text).is_some()),
                Some(Header::Key("district")) => fold(heading) == "districts",
                Some(Header::Key("count")) => self.is_numbering(column),
                Some(Header::Key("building")) => all(&|text| !cells::is_building(rules, text)) && self.rivals(index),
                Some(Header::Key("soldiers")) => all(&|text| cells::decimal(text).is_some()),
                _ => false,
            };
            // Of two columns with one meaning the first counts, but features may stand in many.
            let is_second = self.columns[..index].iter().any(|other| other.2 == header);
            let is_idle = is_false || is_second && !matches!(header, Some(Header::Key("has") | Header::Feature(_)));
            self.columns[index].2 = header.filter(|_| !is_idle);
        }
    }

    /// Whether the table can do without its column of buildings at `index`, as with "Type" over Village and City.
    fn rivals(&self, index: usize) -> bool {
        let others = self.columns.iter().enumerate().filter(|(other, _)| *other != index);
        self.subject.is_headed_by(&others.filter_map(|(_, column)| column.2).collect::<Vec<_>>())
    }

    /// "No." over 1, 2, 3 counts the rows, and not the buildings.
    fn is_numbering(&self, column: usize) -> bool {
        let heading = self.sheet.get((self.head.start, column));
        ["", "no", "number", "num"].contains(&fold(heading).as_str())
            && self.texts(column).count() > 2
            && self.texts(column).zip(1..).all(|(text, number)| cells::whole(text) == Ok(number))
    }
}

fn lone(sheet: &Sheet, row: usize, span: &Range<usize>) -> Option<Cell> {
    let mut cells = sheet.row(row, span.clone());
    cells.next().filter(|_| cells.next().is_none()).map(|(column, _)| (row, column))
}

/// The text that stands by itself just above `row`, or above one empty row.
pub fn title_above(sheet: &Sheet, row: usize, span: &Range<usize>) -> Option<Cell> {
    let above = (row.saturating_sub(2)..row).rev().find(|&row| sheet.row(row, span.clone()).next().is_some())?;
    lone(sheet, above, span)
}

pub fn find<'a>(sheet: &'a Sheet, rules: &Rules) -> Vec<Table<'a>> {
    let (rows, mut tables) = (sheet.rows(), Vec::<Table>::new());
    for &row in &rows {
        let is_new =
            |table: &Table| tables.iter().rev().take(20).all(|other| !other.head.contains(&row) || !meet(table, other));
        let found: Vec<Table> = headed_at(sheet, rules, row).into_iter().filter(is_new).collect();
        tables.extend(found);
    }
    for index in 0..tables.len() {
        let (table, later) = (&tables[index], &tables[index + 1..]);
        let next = later.iter().find(|other| meet(table, other));
        let end = next.map_or(usize::MAX, |next| next.head.start);
        let below = rows[rows.partition_point(|&row| row < table.head.end)..].iter().copied();
        let own = below.take_while(|&row| row < end).filter(|&row| sheet.row(row, table.span.clone()).next().is_some());
        let mut own: Vec<usize> = own.collect();
        // After an empty row, a district may follow, with a title.
        let is_apart = |at: usize| own[at] > at.checked_sub(1).map_or(table.head.end, |before| own[before] + 1);
        let is_grid = |at: usize| own[at..].iter().take(3).any(|&row| is_of_grid(table, rules, row));
        let starts = |at: &usize| is_apart(*at) && is_grid(*at) && !is_of_table(table, rules, own[*at]);
        let mut length = (0..own.len()).find(starts).unwrap_or(own.len());
        if next
            .and_then(|next| next.title)
            .is_some_and(|title| length > 0 && own[length - 1] == title.0 && is_apart(length - 1))
        {
            length -= 1;
        }
        own.truncate(length);
        tables[index].rows = own;
        tables[index].forget_false_friends(rules);
    }
    for index in 0..tables.len() {
        let is_a_row =
            |title: &Cell| tables[..index].iter().any(|it| it.span.contains(&title.1) && it.rows.contains(&title.0));
        tables[index].title = tables[index].title.filter(|title| !is_a_row(title));
    }
    tables
}

fn meet(one: &Table, other: &Table) -> bool {
    one.span.start < other.span.end && other.span.start < one.span.end
}

/// Whether a row has the letters of a district's columns, or a building where the table has none.
fn is_of_grid(table: &Table, rules: &Rules, row: usize) -> bool {
    let cells = table.sheet.row(row, table.span.start.saturating_sub(5)..table.span.end.max(table.span.start + 7));
    let is_expected = |column| {
        let header = table.columns.iter().find(|it| it.0 == column).map(|it| it.2);
        matches!(header, Some(Some(Header::Key("building" | "has" | "name"))))
    };
    cells.clone().map(|(_, text)| fold(text)).collect::<String>().contains("abcdef")
        || cells.clone().filter(|(_, text)| cells::is_building(rules, text)).count() > 1
            && cells.into_iter().any(|(column, text)| !is_expected(column) && cells::is_building(rules, text))
}

/// Whether a row plainly carries on its table.
fn is_of_table(table: &Table, rules: &Rules, number: usize) -> bool {
    let row = Row { table, number };
    let mut texts = table.sheet.row(number, table.span.clone());
    row.is_total()
        || row.lone_text().is_none()
            && !is_of_grid(table, rules, number)
            && texts.any(|(_, text)| !cells::is_building(rules, text))
}

/// The tables whose headers stand in this row. An empty column parts two, if each is a table by itself.
fn headed_at<'a>(sheet: &'a Sheet, rules: &Rules, row: usize) -> Vec<Table<'a>> {
    let cells: Vec<(usize, &str)> = sheet.row(row, 0..usize::MAX).collect();
    let mut tables: Vec<Table> = Vec::new();
    let mut start = 0;
    let runs: Vec<_> = cells.chunk_by(|left, right| left.0 + 1 == right.0).collect();
    let known = |table: &Table| table.columns.iter().filter(|column| column.2.is_some()).count();
    for run in &runs {
        let span = run[0].0..run[run.len() - 1].0 + 1;
        let Some(table) = table_at(sheet, rules, row, span.clone()) else {
            // Further columns of the table before, or first ones of the next; a district beside a table is neither.
            let is_district = run.iter().all(|(_, text)| text.len() == 1 || cells::is_building(rules, text));
            let wider = |last: &Table| table_at(sheet, rules, row, last.span.start..span.end);
            match tables.last_mut() {
                _ if is_district => start = span.end,
                Some(last) => {
                    if let Some(wider) = wider(last).filter(|wider| known(wider) > known(last)) {
                        *last = wider;
                    }
                }
                None => tables.extend(table_at(sheet, rules, row, start..span.end)),
            }
            continue;
        };
        let wider = table_at(sheet, rules, row, start..span.end).filter(|_| tables.is_empty() && start < span.start);
        tables.push(wider.filter(|wider| known(wider) > known(&table)).unwrap_or(table));
    }
    tables
}

fn table_at<'a>(sheet: &'a Sheet, rules: &Rules, row: usize, span: Range<usize>) -> Option<Table<'a>> {
    Subject::TABLES.into_iter().find_map(|subject| {
        let column = |(column, text): (usize, &'a str)| (column, text, subject.header(rules, text));
        let mut columns: Vec<_> = sheet.row(row, span.clone()).map(column).collect();
        let first = columns.iter().find(|column| matches!(column.2, Some(Header::Key(_))))?.0;
        let (mut head, mut span) = (row..row + 1, span.clone());
        // "Ability scores" over Str, Dex and Con, beside a "Role" that fills both rows.
        let lower = sheet.row(row + 1, span.start..usize::MAX).map(column);
        let lower: Vec<_> = lower.skip_while(|it| it.2.is_none()).take_while(|it| it.2.is_some()).collect();
        let is_run = lower.len() > 1 && lower[0].0 < span.end && lower.windows(2).all(|two| two[0].0 + 1 == two[1].0);
        let is_run = is_run && sheet.row(row + 1, span.clone()).all(|cell| column(cell).2.is_some());
        if is_run && sheet.get((row + 1, first)).is_empty() && columns.len() > 1 {
            columns.retain(|upper| lower.iter().all(|it| it.0 != upper.0));
            (head.end, span.end) = (row + 2, span.end.max(lower[lower.len() - 1].0 + 1));
            columns.extend(lower);
            columns.sort_by_key(|column| column.0);
        }
        let headers: Vec<Header> = columns.iter().filter_map(|column| column.2).collect();
        // A row of data may happen to hold words such as "No", "x" and "Town".
        let is_data = |text: &str| rules.terrain.find(text).is_some() || cells::decimal(text).is_some();
        let is_table = subject.is_headed_by(&headers)
            && !columns.iter().any(|&(_, text, header)| header.is_none() && is_data(text))
            && match subject {
                Subject::Buildings => heads_buildings(sheet, rules, &columns, head.end),
                Subject::Hexes => heads_hexes(&columns),
                _ => true,
            };
        let title = title_above(sheet, row, &span);
        is_table.then(|| Table { sheet, subject, head, span, columns, rows: Vec::new(), title })
    })
}

/// A list of settlements or buildings may give each one's hex too.
fn heads_hexes(columns: &[(usize, &str, Option<Header>)]) -> bool {
    let place = |start: &str| columns.iter().position(|column| fold(column.1).starts_with(start));
    let of = |key| columns.iter().position(|column| column.2 == Some(Header::Key(key)));
    let is_of_towns = place("building").is_some() || of("settlement").is_some_and(|town| Some(town) < of("hex"));
    !is_of_towns || place("terrain").or(place("claim")).is_some()
}

/// "Buildings" is also a title, and "Building" and "Town" are features of a hex: what stands below them tells.
fn heads_buildings(sheet: &Sheet, rules: &Rules, columns: &[(usize, &str, Option<Header>)], below: usize) -> bool {
    let keys: Vec<_> = columns.iter().filter(|column| matches!(column.2, Some(Header::Key(_)))).collect();
    let [&(column, _, Some(Header::Key("building")))] = keys[..] else { return true };
    let Some(row) = (below..below + 3).find(|&row| !sheet.get((row, column)).is_empty()) else { return false };
    let is_building = |cell| cells::is_building(rules, sheet.get(cell));
    let is_beside_others = (row..row + 6).any(|row| (1..6).any(|step| is_building((row, column + step))));
    is_building((row, column)) && (columns.len() > 1 || !is_beside_others)
}
