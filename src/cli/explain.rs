use super::console::{self, bold, dim, printable};
use super::table::Table;
use super::{Moment, Outcome, Played, ledger};
use crate::campaign::Headline;
use crate::kingdom::{Cause, Settlement, Term, lookup, standing};
use crate::project::Error;
use crate::replay::Account;
use crate::rules::{Class, Id, Stat};
use crate::source::{Span, Text, list, nearest};

/// Print each term of a figure, with the line that it comes from
#[derive(clap::Args)]
pub(super) struct Args {
    /// Such as economy, control_dc, consumption, treasury or base_value
    #[arg(value_name = "STAT", value_parser = figure)]
    figure: Figure,
    #[command(flatten)]
    moment: Moment,
    /// Explain the own figure of this settlement, village or manor
    #[arg(long = "in", value_name = "SETTLEMENT")]
    settlement: Option<String>,
}

#[derive(Clone, Copy)]
enum Figure {
    Total(Stat),
    Balance(Account),
    Size,
}

fn figure(typed: &str) -> Result<Figure, String> {
    let size = typed.parse().ok().filter(|&figure: &Headline| figure == Headline::Size).map(|_| Figure::Size);
    let found = typed.parse().map(Figure::Total).or_else(|_| typed.parse().map(Figure::Balance));
    found.ok().or(size).ok_or_else(|| {
        let names = Stat::ALL.iter().map(|stat| stat.word()).chain(["treasury", "unrest", "size"]);
        match nearest(typed, names.clone()) {
            Some(near) => format!("did you mean {near}?"),
            None => format!("choose from {}", list(names, "or")),
        }
    })
}

pub(super) fn run(args: Args) -> Outcome {
    args.moment.answer(false, |played| {
        let kingdom = &played.history.kingdom;
        // A name that a manor shares with its village means the village, but for what no village has.
        let is_total =
            matches!(args.figure, Figure::Total(stat) if ![Stat::ControlDc, Stat::Consumption].contains(&stat));
        let name =
            args.settlement.as_deref().filter(|name| !is_total || lookup::find_settlement(kingdom, name).is_none());
        if let Some(manor) = name.and_then(|name| lookup::find_manor(kingdom, name)) {
            let own = Played { history: &played.history.of_manor(manor), ..played };
            return console::print(match args.figure {
                Figure::Total(stat) => of_kingdom(own, stat),
                Figure::Balance(account) => balance(own, account),
                Figure::Size => return Err(Error::new("a manor is one hex").with_help("leave out `--in`")),
            });
        }
        let sections = match (args.figure, &args.settlement) {
            (Figure::Total(stat), Some(name)) => vec![of_settlement(played, settlement(played, name)?, stat)],
            (_, Some(_)) => return Err(Error::new("only the kingdom has that figure").with_help("leave out `--in`")),
            (Figure::Total(stat), None) if stat.is_local() => {
                kingdom.land().towns().map(|(id, _)| of_settlement(played, id, stat)).collect()
            }
            (Figure::Total(stat), None) => vec![of_kingdom(played, stat)],
            (Figure::Balance(account), None) => vec![balance(played, account)],
            (Figure::Size, None) => vec![size(played)],
        };
        console::print(if sections.is_empty() {
            "Only a settlement has that figure.".to_owned()
        } else {
            sections.join("\n\n")
        })
    })
}

fn settlement(played: Played, name: &str) -> Result<Id<Settlement>, Error> {
    let name = Text { value: name.into(), span: Span::default() };
    let found = lookup::settlement(&played.history.kingdom, Some(&name), name.span);
    found.map_err(|unknown| Error::new(unknown.message).with_help(printable(&unknown.hints.join("\n"))))
}

fn of_kingdom(played: Played, stat: Stat) -> String {
    let kingdom = &played.history.kingdom;
    let headline = Headline::ALL.iter().find(|figure| figure.stat() == Some(stat));
    let value = headline.map_or_else(|| kingdom.total(stat), |&figure| kingdom.headline(figure));
    total(played, &stat.title(), stat, value, &kingdom.terms(stat))
}

fn of_settlement(played: Played, id: Id<Settlement>, stat: Stat) -> String {
    let kingdom = &played.history.kingdom;
    let figures = standing::of_settlement(kingdom, id);
    let value = match Class::ALL.iter().find(|class| class.stat() == stat) {
        Some(&class) => figures.items.of(class),
        None if stat == Stat::BaseValue => figures.base_value,
        None => figures.totals[stat],
    };
    let title = format!("{} of {}", stat.title(), printable(&figures.name));
    total(played, &title, stat, value, &kingdom.terms_of(id, stat))
}

/// `value` is the figure as it is used, which a floor or a cap may keep from the sum of its terms.
fn total(played: Played, title: &str, stat: Stat, value: i64, terms: &[Term]) -> String {
    let sum = |terms: &[Term]| terms.iter().map(|term| term.amount).fold(0, i64::saturating_add);
    let mut table = Table::new(&["", ">", ""]);
    for column in terms.chunk_by(|a, b| a.category == b.category) {
        table.row([bold(column[0].category), bold(format!("{:+}", sum(column))), played.line(lone_span(column))]);
        for term in column.iter().filter(|_| !is_lone(column)) {
            let name = printable(&played.history.kingdom.name_of(term.source));
            let mark = if term.hidden { dim(" (hidden)") } else { String::new() };
            table.row([format!("  {name}{mark}"), format!("{:+}", term.amount), played.line(term.span)]);
        }
    }
    if value != sum(terms) {
        let limit = if value < sum(terms) { "Held at its cap" } else { "Never below 0" };
        table.row([bold(limit), bold(format!("{:+}", value.saturating_sub(sum(terms))))]);
    }
    let value = if Stat::CHECKS.contains(&stat) { format!("{value:+}") } else { value.to_string() };
    headed(played, title, &value, &table)
}

/// Whether a column's only term has the column's own name, so that one row says it all.
fn is_lone(column: &[Term]) -> bool {
    matches!(column, [Term { source: Cause::Column(_), .. }])
}

fn lone_span(column: &[Term]) -> Option<Span> {
    column[0].span.filter(|_| is_lone(column))
}

fn balance(played: Played, account: Account) -> String {
    let figure = if account == Account::Treasury { Headline::Treasury } else { Headline::Unrest };
    let latest = played.history.latest();
    let changes: Vec<_> = ledger::changes(played, latest).filter(|change| change.account == account).collect();
    let mut table = Table::new(&["", ">", ""]);
    if !played.history.months.is_empty() {
        let before = changes.first().map_or(latest.standing[figure], |first| first.balance - first.amount);
        table.row(["Before this turn".to_owned(), before.to_string(), dim("`domesday ledger` lists every turn")]);
    }
    for change in changes {
        table.row([printable(&change.why), format!("{:+}", change.amount), played.line(Some(change.span))]);
    }
    headed(played, &figure.title(), &latest.standing[figure].to_string(), &table)
}

fn size(played: Played) -> String {
    let kingdom = &played.history.kingdom;
    let claimed: Vec<_> = kingdom.land().hexes.iter().filter(|hex| hex.claimed).collect();
    let mut table = Table::new(&["", ">", ""]);
    for hex in &claimed {
        table.row([format!("Hex {}", printable(&hex.label)), "+1".to_owned(), played.line(Some(hex.origin.span()))]);
    }
    let counted = kingdom.size() - claimed.len() as i64;
    if counted != 0 {
        table.row(["Land kept as counts".to_owned(), format!("{counted:+}")]);
    }
    headed(played, "Size", &kingdom.size().to_string(), &table)
}

fn headed(played: Played, title: &str, value: &str, table: &Table) -> String {
    format!("{} {}\n\n{table}", bold(format!("{title} is {value}")), played.when()).trim_end().to_owned()
}
