//! From the bytes of a CSV file or a workbook to sheets of text.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::ops::Range;

use calamine::{Data, Dimensions, Reader, SheetVisible, Sheets};
use unicode_normalization::UnicodeNormalization;

const MOST_CELLS: usize = 200_000;
const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
/// Stands for a cell that the spreadsheet has turned into a date, as it does with `1/2` or `3-4`.
pub const DATE: &str = "#DATE!";

/// A row and a column, both from 0.
pub type Cell = (usize, usize);

#[derive(Default)]
pub struct Sheet {
    /// A CSV file has none.
    pub name: Option<String>,
    pub is_hidden: bool,
    /// It is not Unicode, so its letters beyond ASCII are a guess.
    pub is_ansi: bool,
    /// Only those that hold something.
    pub cells: BTreeMap<Cell, String>,
    /// The corners of each block of merged cells.
    pub merged: Vec<(Cell, Cell)>,
}

impl Sheet {
    pub fn get(&self, cell: Cell) -> &str {
        self.cells.get(&cell).map_or("", String::as_str)
    }

    /// What a reader sees there: a merged block has its text in its first cell.
    pub fn seen(&self, (row, column): Cell) -> &str {
        let covers = |(from, to): &&(Cell, Cell)| (from.0..=to.0).contains(&row) && (from.1..=to.1).contains(&column);
        self.get(self.merged.iter().find(covers).map_or((row, column), |block| block.0))
    }

    /// The columns and texts of some of a row's cells.
    pub fn row(&self, row: usize, columns: Range<usize>) -> impl Iterator<Item = (usize, &str)> + Clone {
        self.cells.range((row, columns.start)..(row, columns.end)).map(|(cell, text)| (cell.1, text.as_str()))
    }

    /// The rows that hold something.
    pub fn rows(&self) -> Vec<usize> {
        let mut rows: Vec<usize> = self.cells.keys().map(|cell| cell.0).collect();
        rows.dedup();
        rows
    }

    fn set(&mut self, cell: Cell, text: &str) {
        let is_seen = |letter: &char| !matches!(letter, '\u{200b}' | '\u{feff}' | '\u{ad}' | '\0');
        let text: String = text.nfc().filter(is_seen).collect();
        let tidy = |line: &str| {
            let words = line.split(|letter: char| letter.is_whitespace() || letter.is_control());
            words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
        };
        let lines: Vec<String> = text.lines().map(tidy).filter(|line| !line.is_empty()).collect();
        if !lines.is_empty() {
            self.cells.insert(cell, lines.join("\n"));
        }
    }
}

/// "A", and after "Z" "AA".
pub fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", letters(column / 26 - 1)) }
}

/// As the spreadsheet names it: "C12".
pub fn address((row, column): Cell) -> String {
    format!("{}{}", letters(column), row + 1)
}

/// `is_known` tells headers and names from other text, by which the separator of a CSV file shows.
pub fn read(bytes: &[u8], is_known: impl Fn(&str) -> bool) -> Result<Vec<Sheet>, String> {
    // A ZIP archive, as XLSX and ODS are, or the container of XLS.
    let is_workbook = bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0");
    let sheets = if is_workbook { workbook(bytes)? } else { vec![separated(bytes, is_known)?] };
    match sheets.iter().map(|sheet| sheet.cells.len()).sum::<usize>() {
        0 => Err("it is empty".into()),
        1..=MOST_CELLS => Ok(sheets),
        _ => Err(format!("it has more than {MOST_CELLS} cells; copy the kingdom's tables to a file of their own")),
    }
}

fn workbook(bytes: &[u8]) -> Result<Vec<Sheet>, String> {
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))
        .map_err(|_| "it is damaged, has a password or is no spreadsheet; save it again as XLSX, ODS or CSV")?;
    let mut sheets = Vec::new();
    for about in book.sheets_metadata().to_vec().into_iter().filter(|it| it.typ == calamine::SheetType::WorkSheet) {
        let cells = cells(&mut book, &about.name).map_err(|cause| format!("sheet {}: {cause}", about.name))?;
        let merged = match &mut book {
            Sheets::Xlsx(book) => book.merge_cells_by_sheet_name(&about.name).unwrap_or_default(),
            Sheets::Xls(book) => book.merge_cells_by_sheet_name(&about.name).unwrap_or_default(),
            _ => Vec::new(),
        };
        let cell = |(row, column): (u32, u32)| (row as usize, column as usize);
        let mut sheet = Sheet {
            merged: merged.into_iter().map(|Dimensions { start, end }| (cell(start), cell(end))).collect(),
            is_hidden: about.visible != SheetVisible::Visible,
            name: Some(about.name),
            ..Sheet::default()
        };
        for (place, value) in cells {
            let is_date = matches!(value, Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_));
            sheet.set(cell(place), &if is_date { DATE.into() } else { value.to_string() });
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}

/// Rows and columns are counted from 0.
type Filled = ((u32, u32), Data);

fn cells(book: &mut Sheets<Cursor<&[u8]>>, sheet: &str) -> Result<Vec<Filled>, calamine::Error> {
    // A range has room for every cell up to the last, and in XLSX a stray one may stand a million rows down.
    if let Sheets::Xlsx(book) = book {
        let (mut reader, mut cells) = (book.worksheet_cells_reader(sheet)?, Vec::new());
        while let Some(cell) = reader.next_cell()?.filter(|_| cells.len() <= MOST_CELLS) {
            cells.extend(
                Some((cell.get_position(), cell.get_value().clone().into())).filter(|it: &Filled| it.1 != Data::Empty),
            );
        }
        return Ok(cells);
    }
    let range = book.worksheet_range(sheet)?;
    let (top, left) = range.start().unwrap_or_default();
    let cells = range.used_cells().take(MOST_CELLS + 1);
    Ok(cells.map(|(row, column, value)| ((top + row as u32, left + column as u32), value.clone())).collect())
}

fn separated(bytes: &[u8], is_known: impl Fn(&str) -> bool) -> Result<Sheet, String> {
    // Excel's plain "CSV" is in the code page of Windows. A byte-order mark overrules either.
    let assumed = if str::from_utf8(bytes).is_ok() { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
    let (text, encoding, _) = assumed.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let known = |sheet: &Sheet| sheet.cells.values().filter(|text| is_known(text)).count();
    let sheet = SEPARATORS.into_iter().rev().map(|separator| split(&text, separator)).max_by_key(known);
    let sheet = Sheet { is_ansi: encoding == encoding_rs::WINDOWS_1252, ..sheet.unwrap_or_default() };
    match sheet.cells.iter().rfind(|(_, text)| text.contains('\n')).filter(|_| text.matches('"').count() % 2 == 1) {
        Some((&cell, _)) => Err(format!("a quotation mark in row {} is never closed", cell.0 + 1)),
        None => Ok(sheet),
    }
}

fn split(text: &str, separator: char) -> Sheet {
    // After a space, a quotation mark would be taken for part of the cell.
    let text = text.replace(&format!("{separator} \""), &format!("{separator}\""));
    let mut format = csv::ReaderBuilder::new();
    let reader = format.has_headers(false).flexible(true).delimiter(separator as u8).from_reader(text.as_bytes());
    let (mut sheet, mut row) = (Sheet::default(), 0);
    for record in reader.into_records().flatten() {
        // The reader passes over empty lines, which a spreadsheet counts.
        let rest = &text.as_bytes()[record.position().map_or(0, |at| at.byte() as usize)..];
        row += rest.iter().take_while(|&&byte| byte == b'\n').count();
        if !record.as_slice().starts_with("sep=") && sheet.cells.len() <= MOST_CELLS {
            record.iter().enumerate().for_each(|(column, text)| sheet.set((row, column), text));
        }
        row += 1;
    }
    sheet
}
