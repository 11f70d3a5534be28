use super::console::{self, bold, printable};
use super::table::Table;
use super::{Moment, Outcome, Played};
use crate::kingdom::lookup;
use crate::project::Error;
use crate::replay::{Account, Happening, Record};
use crate::source::{Span, Text};

/// Print every change of Treasury and Unrest, with its line
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    moment: Moment,
    /// Print this manor's own books
    #[arg(long = "in", value_name = "MANOR")]
    manor: Option<String>,
    /// Print it as CSV, for a spreadsheet
    #[arg(long)]
    csv: bool,
}

pub(super) fn run(args: Args) -> Outcome {
    args.moment.answer(false, |played| {
        let name = args.manor.as_deref().map(|name| Text { value: name.into(), span: Span::default() });
        let manor = name.map(|name| lookup::manor(&played.history.kingdom, &name)).transpose();
        let manor =
            manor.map_err(|unknown| Error::new(unknown.message).with_help(printable(&unknown.hints.join("\n"))))?;
        let own = manor.map(|manor| played.history.of_manor(manor));
        let played = Played { history: own.as_ref().unwrap_or(played.history), ..played };
        console::print(if args.csv { csv(played)? } else { table(played).to_string() })
    })
}

/// One line of the ledger.
pub(super) struct Change {
    pub account: Account,
    pub why: String,
    pub amount: i64,
    pub balance: i64,
    pub span: Span,
}

pub(super) fn changes(played: Played, record: &Record) -> impl Iterator<Item = Change> {
    record.log.iter().filter_map(move |entry| {
        let Happening::Change { account, amount, balance, cause } = entry.what else { return None };
        Some(Change { account, why: played.history.kingdom.name_of(cause), amount, balance, span: entry.span })
    })
}

/// Each record, with the name of its month.
fn months<'a>(played: Played<'a>) -> impl Iterator<Item = (&'a str, &'a Record)> {
    let months = played.history.months.iter().map(|record| (record.name.as_str(), record));
    [("Opening", &played.history.opening)].into_iter().chain(months)
}

fn table(played: Played) -> Table {
    let mut table = Table::new(&[">Turn", "Month", "Why", ">BP", ">Treasury", ">Change", ">Unrest", "Line"]);
    for (month, record) in months(played) {
        let mut heading = Some([record.number.to_string(), bold(printable(month))]);
        for change in changes(played, record) {
            let mut figures: [String; 4] = Default::default();
            let column = if change.account == Account::Treasury { 0 } else { 2 };
            (figures[column], figures[column + 1]) = (format!("{:+}", change.amount), change.balance.to_string());
            let why = heading.take().unwrap_or_default().into_iter().chain([printable(&change.why)]);
            table.row(why.chain(figures).chain([played.line(Some(change.span))]));
        }
    }
    table
}

fn csv(played: Played) -> Result<String, Error> {
    let mut bytes = Vec::new();
    let write = |writer: &mut csv::Writer<&mut Vec<u8>>| {
        writer.write_record(["turn", "month", "account", "why", "change", "balance", "file", "line"])?;
        for (month, record) in months(played) {
            for Change { account, why, amount, balance, span } in changes(played, record) {
                let (file, line) = played.place(Some(span)).map(|place| (as_text(&place.file), place.line)).unzip();
                writer.serialize((
                    record.number,
                    as_text(month),
                    account,
                    as_text(&why),
                    amount,
                    balance,
                    file,
                    line,
                ))?;
            }
        }
        Ok::<_, csv::Error>(writer.flush()?)
    };
    write(&mut csv::Writer::from_writer(&mut bytes))
        .map_err(|cause| Error::new(format!("cannot write CSV: {cause}")))?;
    Ok(String::from_utf8_lossy(&bytes).trim_end().to_owned())
}

/// A spreadsheet runs a cell that starts like a formula, even in quotes. Some also start a new cell at a semicolon.
fn as_text(cell: &str) -> String {
    let defuse = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        if is_formula { format!("'{part}") } else { part.to_owned() }
    };
    cell.replace(char::is_control, " ").split(';').map(defuse).collect::<Vec<_>>().join(";")
}
