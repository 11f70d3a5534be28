use std::collections::HashSet;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use indexmap::IndexMap;

use super::console::{self, bold, count, dim, printable};
use super::table::Table;
use super::{CampaignPath, Moment, Outcome};
use crate::advice::options::Kind;
use crate::answer::options::{Choice, Choices, Fit, Order, Query, Refused, options};
use crate::rules::{Changed, Stat};
use crate::source::{fold, list};

const BEST_BUILDINGS: usize = 5;
const BEST_OTHERS: usize = 3;
const MOST_PLACES: usize = 5;

/// List what the month still allows: buildings, land, edicts, settlements and armies, with their prices
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    campaign: CampaignPath,
    /// Look at the month after the last turn, instead of the last turn as written
    #[arg(long)]
    next: bool,
    /// List every option, and not only the best few of each kind
    #[arg(long)]
    all: bool,
    /// Only what improves this figure, such as economy, unrest or defense; gain is then measured by it alone
    #[arg(long, value_name = "FIGURE", value_parser = figure_named)]
    stat: Option<Changed>,
    /// Only what is done in this settlement, village or manor
    #[arg(long = "in", value_name = "SETTLEMENT")]
    settlement: Option<String>,
    /// The order of the rows; `gain` is gain for each BP
    #[arg(long, value_name = "BY", default_value = "gain")]
    #[arg(value_parser = PossibleValuesParser::new(Order::ALL.iter().map(|by| by.word())).try_map(|by| by.parse::<Order>()))]
    sort: Order,
    /// Say why a building, improvement, hex, edict or army is not possible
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
    // A list by name is for looking things up.
    let is_whole = args.all || why.is_some() || args.sort == Order::Name;
    let text = |choices: &Choices| text(choices, (!is_whole).then_some(args.sort));
    let moment = Moment { campaign: args.campaign, turn: None };
    moment.answer(args.json, |played| console::print_answer(&options(played, &query)?, args.json, text))
}

/// With `best_by`, only the best few of each kind.
fn text(choices: &Choices, best_by: Option<Order>) -> String {
    let mut parts =
        vec![bold(format!("{}, turn {}: {} BP to spend", choices.month, choices.turn, choices.treasury.max(0)))];
    let mut is_cut = false;
    let mut add_list = |parts: &mut Vec<String>, title: &str, offers: &[Choice], most: usize| {
        let key = Some(offers[0].thing.key).filter(|&key| offers.iter().all(|it| it.thing.key == key));
        let heading = bold(title) + &key.map(|key| dim(format!(" ({key} = …)"))).unwrap_or_default();
        let mut groups = grouped(offers);
        let count = groups.len();
        best_by.into_iter().for_each(|order| keep_best(&mut groups, order, most));
        is_cut |= groups.len() < count;
        let share = if groups.len() < count { dim(format!("  {} of {count}", groups.len())) } else { String::new() };
        parts.push(format!("{heading}{share}\n{}", section(&groups, key.is_none())));
    };
    for (&kind, offers) in &choices.offers {
        if !offers.is_empty() {
            add_list(&mut parts, kind.title(), offers, if kind == Kind::Build { BEST_BUILDINGS } else { BEST_OTHERS });
        } else if let Some(obstacle) = choices.obstacles.get(&kind) {
            parts.push(format!("{}: none; {}.", bold(kind.title()), printable(obstacle)));
        }
    }
    match &choices.refused {
        Some(refused) => parts.extend(reasons(refused)),
        None if choices.unaffordable.is_empty() => {}
        None => add_list(&mut parts, "Not yet affordable", &choices.unaffordable, BEST_OTHERS),
    }
    if parts.len() == 1 {
        let noun = if choices.manor.is_some() { "manor" } else { "kingdom" };
        parts.push(format!("Nothing of the kind is open to the {noun}, or it is already so."));
    }
    parts.extend(is_cut.then(|| dim("These are the best few. `--all` lists every one.")));
    parts.extend(choices.manor.iter().map(|name| dim(format!("These go under the [[turn.manor]] of {name}."))));
    let other = |name| dim(format!("{name} has its own books: see `domesday options --in \"{name}\"`."));
    parts.extend(choices.other_books.iter().map(other));
    if choices.is_rolled {
        parts.push("This month's dice are already in. `domesday options --next` looks at the month after.".into());
    }
    parts.join("\n\n")
}

/// Offers that differ only in their place share a row.
fn grouped(offers: &[Choice]) -> Vec<Vec<&Choice>> {
    let mut groups = IndexMap::<_, Vec<_>>::new();
    for it in offers {
        groups.entry((&it.thing.name, it.cost, it.changes.as_slice(), it.months)).or_default().push(it);
    }
    groups.into_values().collect()
}

/// Each thing is shown once, where it is best. Among equals the cheapest comes first.
fn keep_best(groups: &mut Vec<Vec<&Choice>>, order: Order, most: usize) {
    let per_bp = |it: &Choice| if order == Order::Gain { it.gain.get() / it.cost.get().max(1.0) } else { 0.0 };
    groups.sort_by(|a, b| per_bp(b[0]).total_cmp(&per_bp(a[0])).then(a[0].cost.cmp(&b[0].cost)));
    let mut shown = HashSet::new();
    groups.retain(|group| shown.len() < most && shown.insert(group[0].thing.name.clone()));
}

/// A row for each group, with the entry to paste and the other places below it.
fn section(groups: &[Vec<&Choice>], shows_keys: bool) -> String {
    let has_gain = |it: &Choice| it.cost.get() > 0.0 && !it.changes.is_empty();
    let gain_heading = if groups.iter().any(|group| has_gain(group[0])) { ">Gain/BP" } else { ">" };
    let mut table = Table::new(&["", ">BP", gain_heading, "Changes"]);
    for first in groups.iter().map(|group| group[0]) {
        let Choice { thing, cost, changes, gain, notes, terms, .. } = first;
        let gain = if has_gain(first) { format!("{:.2}", gain.get() / cost.get()) } else { String::new() };
        let changes: Vec<_> =
            changes.iter().map(|(changed, amount)| format!("{} {amount:+}", changed.title())).collect();
        let effects = [changes.join(", ")].into_iter().chain(notes[..*terms].iter().map(|term| printable(term)));
        let effects: Vec<_> = effects.filter(|effect| !effect.is_empty()).collect();
        table.row([printable(&thing.name), cost.to_string(), gain, effects.join("; ")]);
    }
    let table = table.to_string();
    let mut rows = table.lines();
    let mut lines: Vec<String> = rows.next().map(str::to_owned).into_iter().collect();
    for (row, group) in rows.zip(groups) {
        let (first, others) = (group[0], &group[1..]);
        let lots = first.fits.iter().flatten().skip(1).filter_map(|Fit { district, at }| {
            at.clone().map(|at| if *district == 1 { at } else { format!("{at} of district {district}") })
        });
        let asides = [
            first.months.filter(|&months| months > 0).map(|it| format!("paid over {}", count(it as usize, "month"))),
            some_of(lots.collect()).map(|lots| format!("or at {lots}")),
            some_of(others.iter().filter_map(|it| it.thing.place.as_ref()).collect()).map(|all| format!("also {all}")),
        ];
        let notes = first.notes[first.terms..].iter().cloned();
        let asides: Vec<String> = notes.chain(asides.into_iter().flatten()).collect();
        let comment = if asides.is_empty() { String::new() } else { format!("  # {}", asides.join("; ")) };
        let key = if shows_keys { format!("{} = ", first.thing.key) } else { String::new() };
        lines.extend([row.to_owned(), dim(format!("      {key}{}{comment}", first.toml))]);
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
