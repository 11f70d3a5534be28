use super::console::{self, bold, printable};
use super::table::Table;
use super::{Moment, Outcome};
use crate::answer::ledger::{Ledger, Line, ledger};
use crate::project::Error;
use crate::replay::Account;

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
    /// Print it as JSON
    #[arg(long, conflicts_with = "csv")]
    json: bool,
}

pub(super) fn run(args: Args) -> Outcome {
    args.moment.answer(args.json, |played| {
        let ledger = ledger(played, args.manor.as_deref())?;
        if !args.csv {
            return console::print_answer(&ledger, args.json, text);
        }
        let csv = csv(&ledger).map_err(|cause| Error::new(format!("cannot write CSV: {cause}")))?;
        console::print(String::from_utf8_lossy(&csv).trim_end())
    })
}

fn text(ledger: &Ledger) -> String {
    let mut table = Table::new(&[">Turn", "Month", "Why", ">BP", ">Treasury", ">Change", ">Unrest", "Line"]);
    for month in ledger.lines.chunk_by(|a, b| a.turn == b.turn) {
        let mut heading = Some([month[0].turn.to_string(), bold(&month[0].month)]);
        for line in month {
            let mut figures: [String; 4] = Default::default();
            let column = if line.account == Account::Treasury { 0 } else { 2 };
            (figures[column], figures[column + 1]) = (format!("{:+}", line.change), line.balance.to_string());
            let why = heading.take().unwrap_or_default().into_iter().chain([printable(&line.why)]);
            table.row(why.chain(figures).chain([console::line(&line.place)]));
        }
    }
    table.to_string()
}

fn csv(ledger: &Ledger) -> csv::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(["turn", "month", "account", "why", "change", "balance", "file", "line"])?;
    for Line { turn, month, account, why, change, balance, place, .. } in &ledger.lines {
        let (file, line) = place.as_ref().map(|place| (as_text(&place.file), place.line)).unzip();
        writer.serialize((turn, as_text(month), account, as_text(why), change, balance, file, line))?;
    }
    Ok(writer.into_inner().map_err(|failure| failure.into_error())?)
}

/// A spreadsheet runs a cell that starts like a formula, even in quotes. Some also start a new cell at a semicolon.
fn as_text(cell: &str) -> String {
    let defuse = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        if is_formula { format!("'{part}") } else { part.to_owned() }
    };
    cell.replace(char::is_control, " ").split(';').map(defuse).collect::<Vec<_>>().join(";")
}
