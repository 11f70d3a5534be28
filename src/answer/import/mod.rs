//! Bringing the tables of a spreadsheet into the opening position.
//!
//! Bytes become sheets, in which tables and grids are found. Each row becomes an entry, whole or not at all, so that a
//! mended file can be brought in again. Whatever is not used, or rests on a guess, gets a note.

mod armies;
mod buildings;
mod cells;
mod council;
mod grids;
mod headers;
mod land;
mod lots;
mod plan;
mod settlements;
mod sheet;
mod tables;
mod titles;

use std::collections::{BTreeSet, HashSet};

use indexmap::IndexSet;
use serde::Serialize;

use cells::Why;
use grids::Grid;
pub use headers::Subject;
pub use plan::Source;
use plan::{Entry, Kind};
use settlements::Town;
use sheet::{Cell, Sheet, address, letters};
use tables::{Row, Table};

use super::Refusal;
use crate::campaign::Campaign;
use crate::campaign::edit::FileEdit;
use crate::kingdom::Kingdom;
use crate::project::{Error, Problem, Project};
use crate::rules::Rules;
use crate::source::{Code, Diagnostic, Node, Read, Reader, Sources, own_name};

pub const MOST_MEGABYTES: u64 = 20;

pub struct Request<'a> {
    /// The file's name, without its folder.
    pub file: &'a str,
    pub bytes: &'a [u8],
    /// The settlement of the tables and grids that have no column for it.
    pub settlement: Option<&'a str>,
    pub dry_run: bool,
}

#[derive(Serialize)]
pub struct Imported<'a> {
    pub dry_run: bool,
    pub tables: Vec<Found>,
    pub added: Counts,
    /// How many leaders, hexes, buildings and armies the campaign had already.
    pub already: usize,
    pub notes: Vec<Note>,
    /// All that is added, by itself.
    pub toml: String,
    /// The errors that the campaign then has, as where a figure of `[expect]` differs.
    pub errors: Vec<Problem>,
    /// The months of the journal, which are played on top of what is added.
    #[serde(skip)]
    pub turns: usize,
    #[serde(skip)]
    pub changes: Vec<FileEdit<'a>>,
}

#[derive(Serialize)]
pub struct Found {
    pub holds: Subject,
    #[serde(flatten)]
    pub source: Source,
}

#[derive(Serialize)]
pub struct Counts {
    pub leaders: usize,
    pub hexes: usize,
    pub settlements: usize,
    pub buildings: usize,
    pub armies: usize,
}

#[derive(PartialEq, Eq, Hash, Serialize)]
pub struct Note {
    pub kind: Remark,
    #[serde(flatten)]
    pub source: Source,
    pub message: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Remark {
    /// It was left out.
    Unused,
    /// It could be read in more than one way.
    Assumed,
    /// It breaks a rule, and has an `allow`.
    Waived,
}

pub fn import<'a>(project: &'a Project, request: &Request) -> Result<Imported<'a>, Refusal> {
    let Some((content, opening)) = project.replay(Some(0))? else {
        return Err(Refusal::Problems(project.diagnostics(None)));
    };
    // An entry that is misread would not be seen to be there.
    let found = project.diagnostics(Some(&opening));
    if opening.violations.doubtful || found.iter().any(|found| found.code == Code::Misplaced) {
        return Err(Refusal::Problems(found));
    }
    let rules = &*content.rules;
    let is_known = |text: &str| {
        Subject::TABLES.iter().any(|subject| subject.header(rules, text).is_some())
            || rules.terrain.find(text).is_some()
    };
    let cannot = |why: &str| Error::new(format!("cannot import {}: {why}", request.file));
    let sheets = sheet::read(request.bytes, is_known).map_err(|why| cannot(&why))?;
    let (entries, towns, labels, notes, already) = Default::default();
    let mut importer = Importer {
        rules,
        campaign: &content.campaign,
        opening: &opening.kingdom,
        reader: content.reader(),
        file: request.file,
        settlement: request.settlement,
        entries,
        towns,
        labels,
        notes,
        already,
    };
    let tables = importer.read(&sheets);
    if tables.is_empty() {
        return Err(cannot("it has no table that Domesday knows").with_help(KNOWN_TABLES).into());
    }
    let (changes, after) = plan::prove(&mut importer, project)?;
    let history = after.replay(None)?.map(|(_, history)| history);
    let errors: Vec<Diagnostic> =
        after.diagnostics(history.as_ref()).into_iter().filter(Diagnostic::is_error).collect();
    Ok(Imported {
        dry_run: request.dry_run,
        tables,
        added: importer.counts(),
        already: importer.already,
        toml: plan::additions(&importer.entries).text(&content.campaign),
        notes: importer.notes.into_iter().collect(),
        errors: Problem::all(&after.sources, &errors),
        turns: content.campaign.turns.len(),
        changes,
    })
}

const KNOWN_TABLES: &str = "a table is known by its headers:\n\
    Hex, Terrain, Claimed, Improvements\n\
    Settlement, Building, Count, Lot\n\
    Role, Name, Str, Dex, Con, Int, Wis, Cha\n\
    Army, Size, CR, Hit die\n\
    and a district is six rows of six buildings, best with A to F above and 1 to 6 beside them";

struct Importer<'a> {
    rules: &'a Rules,
    campaign: &'a Campaign,
    opening: &'a Kingdom,
    reader: Reader,
    file: &'a str,
    settlement: Option<&'a str>,
    entries: Vec<Entry>,
    towns: Vec<Town>,
    /// The identity of each new hex.
    labels: HashSet<String>,
    notes: IndexSet<Note>,
    already: usize,
}

enum Part<'a> {
    Table(Table<'a>),
    Grid(Grid<'a>),
}

impl Importer<'_> {
    fn read(&mut self, sheets: &[Sheet]) -> Vec<Found> {
        let mut parts: Vec<(Found, Part)> = sheets.iter().flat_map(|sheet| self.parts_of(sheet)).collect();
        // Those that name settlements go before those whose titles speak of them.
        let is_nameless = |part: &Part| !matches!(part, Part::Table(table) if table.has("settlement"));
        parts.sort_by_key(|(found, part)| {
            (found.holds.min(Subject::District), found.holds == Subject::Armies, is_nameless(part))
        });
        for (Found { holds, source }, part) in &parts {
            let done = match part {
                Part::Grid(grid) => settlements::read_grid(self, grid, source),
                Part::Table(table) => self.read_table(table, *holds, source),
            };
            done.unwrap_or_else(|why| self.note(Remark::Unused, source, why));
        }
        std::mem::take(&mut self.towns).into_iter().for_each(|town| settlements::settle(self, town));
        parts.into_iter().map(|(found, _)| found).collect()
    }

    /// Its tables and grids. All else that it holds gets a note.
    fn parts_of<'s>(&mut self, sheet: &'s Sheet) -> Vec<(Found, Part<'s>)> {
        let whole = Source::new(sheet, "all of it".into());
        if sheet.is_hidden {
            self.note(Remark::Unused, &whole, "the sheet is hidden");
            return Vec::new();
        }
        if sheet.is_ansi {
            let message = "its accents were read as Western European; if a name is wrong, save it as \"CSV UTF-8\"";
            self.note(Remark::Assumed, &whole, message);
        }
        let block = |from: Cell, to: Cell| Source::new(sheet, format!("cells {} to {}", address(from), address(to)));
        let (mut free, mut parts): (BTreeSet<Cell>, _) = (sheet.cells.keys().copied().collect(), Vec::new());
        for table in tables::find(sheet, self.rules) {
            for row in table.head.clone().chain(table.rows.iter().copied()) {
                table.columns.iter().for_each(|column| _ = free.remove(&(row, column.0)));
            }
            table.title.iter().for_each(|title| _ = free.remove(title));
            let last = (table.rows.last().map_or(table.head.start, |&row| row), table.span.end - 1);
            let source = block((table.head.start, table.span.start), last);
            parts.push((Found { holds: table.subject, source }, Part::Table(table)));
        }
        for grid in grids::find(sheet, self.rules, &mut free) {
            let source = block((grid.rows[0], grid.columns[0]), grid.last());
            parts.push((Found { holds: Subject::District, source }, Part::Grid(grid)));
        }
        if parts.is_empty() && !free.is_empty() {
            self.note(Remark::Unused, &whole, "it has no table that Domesday knows");
            return parts;
        }
        for run in free.into_iter().collect::<Vec<_>>().chunk_by(|above, below| below.0 <= above.0 + 1) {
            let (first, last) = (run[0], run[run.len() - 1]);
            let start: String = cells::one_line(sheet.get(first)).chars().take(40).collect();
            let (source, message) = match run.len() {
                1 => (Source::new(sheet, format!("cell {}", address(first))), format!("\"{start}\" is")),
                count => (block(first, last), format!("\"{start}\" and {} more are", count - 1)),
            };
            self.note(Remark::Unused, &source, format!("{message} under no header that Domesday knows"));
        }
        parts
    }

    fn read_table(&mut self, table: &Table, subject: Subject, source: &Source) -> Result<(), Why> {
        let of_settlements = buildings::settlement_columns(self, table);
        for &(column, heading, header) in &table.columns {
            let is_notes = headers::is_notes(heading) && of_settlements.is_empty();
            let is_used = header.is_some() || is_notes || of_settlements.iter().any(|(used, _)| *used == column);
            if !is_used && table.texts(column).next().is_some() {
                let source = Source::new(table.sheet, format!("column {}", letters(column)));
                self.note(
                    Remark::Unused,
                    &source,
                    format!("Domesday has no use for \"{}\" here", cells::one_line(heading)),
                );
            }
        }
        match subject {
            Subject::Council => council::read(self, table),
            Subject::Hexes => land::read(self, table),
            Subject::Armies => armies::read(self, table),
            Subject::Buildings | Subject::District => buildings::read(self, table, source)?,
        }
        Ok(())
    }

    fn each_row(&mut self, table: &Table, mut read: impl FnMut(&mut Self, Row, &Source) -> Result<(), Why>) {
        for &number in &table.rows {
            let (row, source) = (Row { table, number }, Source::new(table.sheet, format!("row {}", number + 1)));
            let done = if row.is_total() { Err("it is a total".into()) } else { read(self, row, &source) };
            done.unwrap_or_else(|why| self.note(Remark::Unused, &source, why));
        }
    }

    fn note(&mut self, kind: Remark, source: &Source, message: impl Into<String>) {
        self.notes.insert(Note { kind, source: source.clone(), message: message.into() });
    }

    /// Has the campaign's own reader judge these keys.
    fn vet<T: Read>(&mut self, keys: &toml::Table) -> Result<(), Why> {
        let mut sources = Sources::default();
        let file = sources.add("", None, keys.to_string());
        T::read(&Node::parse(&sources, file).map_err(sentence)?, &mut self.reader);
        std::mem::take(&mut self.reader.diagnostics)
            .into_iter()
            .find(Diagnostic::is_error)
            .map(sentence)
            .map_or(Ok(()), Err)
    }

    fn has_hex(&self, label: &str) -> bool {
        self.labels.contains(&land::identity(self, label)) || self.opening.land().find_hex(label).is_some()
    }

    /// The campaign's, and those that the file has named so far.
    fn settlement_names(&self) -> Vec<String> {
        let own = self.campaign.settlements.iter().map(|entry| entry.name.to_string());
        let mut names: Vec<String> = own.chain(self.towns.iter().map(|town| town.name.clone())).collect();
        let mut seen = BTreeSet::new();
        names.retain(|name| seen.insert(own_name(name)));
        names
    }

    fn counts(&self) -> Counts {
        let of = |kind| self.entries.iter().filter(move |entry| entry.kind == kind);
        let is_new = |entry: &&Entry| self.campaign.settlements.iter().all(|own| *own.name.value != *entry.key);
        let count = |entry: &Entry| match (entry.keys.get("count"), entry.keys.get("at")) {
            (Some(&toml::Value::Integer(count)), _) => count as usize,
            (_, Some(toml::Value::Array(places))) => places.len(),
            _ => 1,
        };
        Counts {
            leaders: of(Kind::Leader).count(),
            hexes: of(Kind::Hex).count(),
            settlements: of(Kind::Settlement).filter(is_new).count(),
            buildings: of(Kind::Building).map(count).sum(),
            armies: of(Kind::Army).count(),
        }
    }
}

fn sentence(problem: Diagnostic) -> Why {
    [problem.message].into_iter().chain(problem.hints.into_iter().take(1)).collect::<Vec<_>>().join("; ")
}

fn differs(what: &str) -> Why {
    format!("the campaign has {what} otherwise, and keeps it; delete it there to bring this in")
}
