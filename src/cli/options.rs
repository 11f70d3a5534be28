use clap::builder::{PossibleValuesParser, TypedValueParser};
use indexmap::IndexMap;

use super::console::{self, bold, count, dim, printable};
use super::table::Table;
use super::{CampaignPath, Moment, Outcome};
use crate::answer::options::{Choice, Choices, Fit, Order, Query, Refused, options};
use crate::rules::{Changed, Stat};
use crate::source::{fold, list};

const MOST_PLACES: usize = 5;

/// List what the month still allows: each building, claim, improvement and edict, with its price
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    campaign: CampaignPath,
    /// Look at the month after the last turn, instead of the last turn as written
    #[arg(long)]
    next: bool,
    /// Only what improves this figure, such as economy, unrest or defense; gain is then measured by it alone
    #[arg(long, value_name = "FIGURE", value_parser = figure_named)]
    stat: Option<Changed>,
    /// Only buildings in this settlement, village or manor
    #[arg(long = "in", value_name = "SETTLEMENT")]
    settlement: Option<String>,
    /// The order of the rows; `gain` is gain for each BP
    #[arg(long, value_name = "BY", default_value = "gain")]
    #[arg(value_parser = PossibleValuesParser::new(Order::ALL.iter().map(|by| by.word())).try_map(|by| by.parse::<Order>()))]
    sort: Order,
    /// Say why a building, improvement, hex or edict is not possible
    #[arg(long, value_name = "NAME", conflicts_with = "stat")]
    why: Option<String>,
    /// Print the options as JSON
    #[arg(long)]
    json: bool,
}

fn figure_named(name: &str) -> Result<Changed, String> {
    if fold(name) == "unrest" { Ok(Changed::Unrest) } else { name.parse::<Stat>().map(Changed::Figure) }
}

pub(super) fn run(args: Args) -> Outcome {
    let (settlement, why) = (args.settlement.as_deref(), args.why.as_deref());
    let query = Query { next: args.next, figure: args.stat, settlement, why, order: args.sort };
    let moment = Moment { campaign: args.campaign, turn: None };
    moment.answer(args.json, |played| console::print_answer(&options(played, &query)?, args.json, text))
}

fn text(choices: &Choices) -> String {
    let mut parts =
        vec![bold(format!("{}, turn {}: {} BP to spend", choices.month, choices.turn, choices.treasury.max(0)))];
    for ((key, offers), heading) in choices.offers.iter().zip(["Buildings", "Claims", "Improvements", "Edicts"]) {
        let heading = format!("{} {}", bold(heading), dim(format!("({key} = …)")));
        if !offers.is_empty() {
            parts.push(format!("{heading}\n{}", section(offers)));
        } else if let Some(obstacle) = choices.obstacles.get(key) {
            parts.push(format!("{heading}\n  None. For instance, {}.", printable(obstacle)));
        }
    }
    parts.extend(choices.refused.iter().flat_map(|refused| reasons(refused)));
    if parts.len() == 1 {
        let noun = if choices.manor.is_some() { "manor" } else { "kingdom" };
        parts.push(format!("Nothing of the kind is open to the {noun}, or it is already so."));
    }
    parts.extend(choices.manor.iter().map(|name| dim(format!("These go under the [[turn.manor]] of {name}."))));
    let other = |name| dim(format!("{name} has its own books: see `domesday options --in \"{name}\"`."));
    parts.extend(choices.other_books.iter().map(other));
    if choices.is_rolled {
        parts.push("This month's dice are already in. `domesday options --next` looks at the month after.".into());
    }
    parts.join("\n\n")
}

/// Offers that differ only in their place share a row, with the entry to paste and the other places below it.
fn section(offers: &[Choice]) -> String {
    let mut groups = IndexMap::<_, Vec<_>>::new();
    offers
        .iter()
        .for_each(|it| groups.entry((&it.thing.name, it.cost, it.changes.as_slice(), it.months)).or_default().push(it));
    let mut table = Table::new(&["", ">BP", ">Gain/BP", "Changes"]);
    for Choice { thing, cost, changes, gain, .. } in groups.values().map(|group| group[0]) {
        let gain = if *cost > 0 { format!("{:.2}", *gain as f64 / *cost as f64) } else { String::new() };
        let changes: Vec<_> =
            changes.iter().map(|(changed, amount)| format!("{} {amount:+}", changed.title())).collect();
        table.row([printable(&thing.name), cost.to_string(), gain, changes.join(", ")]);
    }
    let table = table.to_string();
    let mut rows = table.lines();
    let mut lines: Vec<String> = rows.next().map(str::to_owned).into_iter().collect();
    for (row, group) in rows.zip(groups.values()) {
        let (first, others) = (group[0], &group[1..]);
        let lots = first.fits.iter().flatten().skip(1).filter_map(|Fit { district, at }| {
            at.clone().map(|at| if *district == 1 { at } else { format!("{at} of district {district}") })
        });
        let asides = [
            first.months.filter(|&months| months > 0).map(|it| format!("paid over {}", count(it as usize, "month"))),
            some_of(lots.collect()).map(|lots| format!("or at {lots}")),
            some_of(others.iter().filter_map(|it| it.thing.place.as_ref()).collect()).map(|all| format!("also {all}")),
        ];
        let asides: Vec<String> = first.notes.iter().cloned().chain(asides.into_iter().flatten()).collect();
        let comment = if asides.is_empty() { String::new() } else { format!("  # {}", asides.join("; ")) };
        lines.extend([row.to_owned(), dim(format!("      {}{comment}", first.toml))]);
    }
    lines.join("\n")
}

/// "A1, A2 and 12 more".
fn some_of(places: Vec<impl AsRef<str>>) -> Option<String> {
    let more = (places.len() > MOST_PLACES).then(|| format!("{} more", places.len() - MOST_PLACES));
    let shown = places.iter().take(MOST_PLACES).map(|place| place.as_ref().to_owned());
    (!places.is_empty()).then(|| list(shown.chain(more), "and"))
}

/// Places that are refused for the same reasons share a paragraph.
fn reasons(refused: &[Refused]) -> impl Iterator<Item = String> {
    let mut alike = IndexMap::<_, Vec<&String>>::new();
    for Refused { thing, problems, .. } in refused {
        let problems =
            problems.iter().map(|it| format!("\n  {} {}", printable(&it.in_general), dim(format!("[{}]", it.code))));
        alike.entry((&thing.name, problems.collect::<String>())).or_default().extend(&thing.place);
    }
    alike.into_iter().map(|((name, problems), places)| {
        let places = some_of(places).map(|places| format!(" in {places}")).unwrap_or_default();
        bold(format!("Not possible: {name}{places}")) + &problems
    })
}
