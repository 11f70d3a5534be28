use super::console::{self, bold, dim, line, printable};
use super::table::Table;
use super::{Moment, Outcome};
use crate::answer::explain::{Explanation, Figure, Total, explain, sum};
use crate::rules::Stat;

/// Print each term of a figure, with the line that it comes from
#[derive(clap::Args)]
pub(super) struct Args {
    /// Such as economy, control_dc, consumption, treasury or base_value
    #[arg(value_name = "STAT")]
    figure: Figure,
    #[command(flatten)]
    moment: Moment,
    /// Explain the own figure of this settlement, village or manor
    #[arg(long = "in", value_name = "SETTLEMENT")]
    settlement: Option<String>,
    /// Print the terms as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Outcome {
    args.moment.answer(args.json, |played| {
        console::print_answer(&explain(played, args.figure, args.settlement.as_deref())?, args.json, text)
    })
}

fn text(Explanation { figure, when, totals }: &Explanation) -> String {
    let section = |total: &Total| {
        let is_check = matches!(figure, Figure::Total(stat) if Stat::CHECKS.contains(stat));
        let value = if is_check { format!("{:+}", total.value) } else { total.value.to_string() };
        let heading = bold(format!("{} is {value}", total.title));
        format!("{heading} {}\n\n{}", console::when(when), table(total)).trim_end().to_owned()
    };
    let sections: Vec<String> = totals.iter().map(section).collect();
    if sections.is_empty() { "Only a settlement has that figure.".into() } else { sections.join("\n\n") }
}

fn table(Total { before, terms, limit, .. }: &Total) -> Table {
    let mut table = Table::new(&["", ">", ""]);
    if let Some(before) = before {
        table.row(["Before this turn".to_owned(), before.to_string(), dim("`domesday ledger` lists every turn")]);
    }
    for column in terms.chunk_by(|a, b| a.category == b.category) {
        let Some(category) = column[0].category else {
            column.iter().for_each(|it| table.row([printable(&it.why), format!("{:+}", it.amount), line(&it.place)]));
            continue;
        };
        let is_lone = matches!(column, [term] if term.is_column);
        let place = if is_lone { line(&column[0].place) } else { String::new() };
        table.row([bold(category), bold(format!("{:+}", sum(column))), place]);
        for term in column.iter().filter(|_| !is_lone) {
            let mark = if term.hidden { dim(" (hidden)") } else { String::new() };
            table.row([format!("  {}{mark}", printable(&term.why)), format!("{:+}", term.amount), line(&term.place)]);
        }
    }
    if *limit != 0 {
        table.row([bold(if *limit < 0 { "Held at its cap" } else { "Never below 0" }), bold(format!("{limit:+}"))]);
    }
    table
}
