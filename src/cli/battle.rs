use super::console::{self, bold, dim, printable};
use super::seed::Seed;
use super::table::Table;
use super::{Moment, Outcome};
use crate::answer::battle::{Losses, Odds, Query, Side, battle};
use crate::campaign::Fate;
use crate::document::thousands;
use crate::project::Error;
use crate::report::war::ToldRound;
use crate::source::list;

/// Try a battle round by round, or work out its odds; no file is changed
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    moment: Moment,
    /// The armies of one side: the campaign's, or samples of its rules. Give it twice, attackers first
    #[arg(long, required = true, value_name = "NAME[,NAME]")]
    side: Vec<String>,
    /// Fight it this many times, and give the odds and the expected losses
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    runs: Option<u64>,
    /// The settlement attacked, whose Defense shelters the second side
    #[arg(long = "in", value_name = "SETTLEMENT")]
    settlement: Option<String>,
    /// The hex fought in; its terrain counts, and its Defense shelters the second side
    #[arg(long, value_name = "LABEL")]
    hex: Option<String>,
    /// The Defense that shelters the second side, in place of the settlement's or hex's
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i64).range(0..=1000))]
    fortification: Option<i64>,
    /// A condition of the whole field, such as fog; it can be repeated
    #[arg(long, value_name = "NAME")]
    condition: Vec<String>,
    #[command(flatten)]
    seed: Seed,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Outcome {
    let help = "give --side twice, with commas between the armies of one side";
    let query = Query {
        sides: args.side.as_array().ok_or_else(|| Error::new("a battle has two sides").with_help(help))?,
        settlement: args.settlement.as_deref(),
        hex: args.hex.as_deref(),
        fortification: args.fortification,
        conditions: &args.condition,
        runs: args.runs,
        seed: args.seed.get()?,
    };
    args.moment.answer(args.json, |it| console::print_answer(&battle(&it.history.kingdom, &query)?, args.json, text))
}

fn text(odds: &Odds) -> String {
    let [attackers, defenders] = odds.sides.each_ref().map(|side| bold(names(side)));
    let behind = if odds.defense > 0 { format!(", behind Defense {}", odds.defense) } else { String::new() };
    let body = odds.rounds.as_ref().map_or_else(|| chances(odds), |rounds| story(odds, rounds));
    let remedies = odds.sides.iter().flat_map(|side| &side.armies).filter_map(|army| {
        let remedy = army.unused_remedy.as_ref()?;
        Some(format!("{} did not heal by {remedy}: that takes `heal_at` in its `orders`.\n", army.name))
    });
    let notes = dim(format!("{}--seed {} repeats this.", remedies.collect::<String>(), odds.seed));
    format!("{attackers} against {defenders}{behind}\n\n{body}\n\n{notes}")
}

fn names(side: &Side) -> String {
    printable(&list(side.armies.iter().map(|army| &army.name), "and"))
}

/// Each army's figures, and after them its `cells`.
fn roster(odds: &Odds, headings: &[&str], cells: impl Fn(&Losses) -> Vec<String>) -> Table {
    let mut table = Table::new(&[&["Army", ">CR", ">DV", ">OM", ">hp"], headings].concat());
    for army @ Losses { name, cr, dv, om, hp, .. } in odds.sides.iter().flat_map(|side| &side.armies) {
        let figures = [printable(name), cr.to_string(), dv.to_string(), format!("{om:+}"), hp.to_string()];
        table.row(figures.into_iter().chain(cells(army)));
    }
    table
}

fn story(odds: &Odds, rounds: &[ToldRound]) -> String {
    let mut lines = Vec::new();
    for round in rounds {
        let hp: Vec<String> = round.hp.iter().map(i64::to_string).collect();
        lines.push(format!("{} {}", bold(&round.title), dim(format!("(hp after: {})", hp.join(", ")))));
        lines.extend(round.sentences.iter().map(|sentence| format!("  {}", printable(sentence))));
    }
    let verdict = match odds.sides.iter().find(|side| side.wins > 0.0) {
        Some(side) => format!("Victory for {}.", names(side)),
        None if odds.stalemate > 0.0 => "Stalemate: neither side can win.".to_owned(),
        None => "Both sides are beaten.".to_owned(),
    };
    let ends = roster(odds, &[">Left", "Fate"], |army| {
        let fate = army.fates.iter().find(|(_, chance)| **chance > 0.0).map_or(Fate::Standing, |(&fate, _)| fate);
        vec![(army.hp - army.hp_lost as i64).to_string(), fate.to_string()]
    });
    format!("{}\n\n{}\n{ends}", lines.join("\n"), bold(verdict))
}

fn chances(odds: &Odds) -> String {
    let percent = |chance: &f64| format!("{:.1}%", chance * 100.0);
    let mut results = Table::new(&[">", ""]);
    odds.sides.iter().for_each(|side| results.row([bold(percent(&side.wins)), format!("victory for {}", names(side))]));
    let draws = [(odds.stalemate, "stalemate"), (odds.both_beaten, "both sides beaten")];
    draws.iter().filter(|draw| draw.0 > 0.0).for_each(|(chance, how)| results.row([&*percent(chance), how]));
    let losses = roster(odds, &[">Mean loss", ">Withdrew", ">Routed", ">Defeated"], |army| {
        [format!("{:.1}", army.hp_lost)].into_iter().chain(army.fates.values().map(percent)).collect()
    });
    let (fights, rounds) = (thousands(odds.runs as i64), odds.mean_rounds);
    format!("{results}\n\n{losses}\n\nFights: {fights}. Mean length: {rounds:.1} rounds.")
}
