use std::ops::ControlFlow;

use super::asking::{self, Asker};
use super::console::{self, bold, dim, printable};
use super::seed::Seed;
use super::{CampaignPath, Outcome, Status, diagnostics};
use crate::answer::roll::{Account, Next, Query, account, roll};
use crate::answer::stop::{Awaited, Stop};
use crate::dice::Say;
use crate::project::{Error, Place, Project};
use crate::source::Diagnostic;

/// Roll a month's missing dice and its event, and write them into the file
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    campaign: CampaignPath,
    /// First add a month to the journal
    #[arg(long, conflicts_with = "turn")]
    next: bool,
    /// The turn to roll [default: the last that is not a draft]
    #[arg(long, value_name = "N")]
    turn: Option<u32>,
    /// Stop after this phase, such as upkeep or income
    #[arg(long, value_name = "PHASE")]
    through: Option<String>,
    /// Ask for the players' own dice, and for what the council decides
    #[arg(long, conflicts_with_all = ["auto", "json"])]
    ask: bool,
    /// Never stop for the table: the party stays out, and choices are made as `forecast` assumes
    #[arg(long)]
    auto: bool,
    #[command(flatten)]
    seed: Seed,
    /// Print what was rolled as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Outcome {
    let can_ask = !args.auto && !args.json && asking::has_terminal();
    if args.ask && !can_ask {
        return Err(Error::new("`--ask` needs a terminal").with_help("without it, `roll` stops and says what to write"));
    }
    let mut query = Query {
        next: args.next,
        turn: args.turn,
        through: args.through.as_deref(),
        seed: args.seed.get()?,
        say: match (args.auto, can_ask) {
            (true, _) => Say::None,
            (_, true) => Say::Full,
            _ => Say::Party,
        },
        own_dice: args.ask,
        council: args.ask,
        reply: None,
    };
    let (mut told, mut asker) = (Told::default(), Asker::default());
    loop {
        let (project, account, found) = match write(&args, &query)? {
            ControlFlow::Continue(month) => month,
            ControlFlow::Break(status) => return Ok(status),
        };
        if args.json {
            console::print_json(&account)?;
            return Ok(diagnostics::report_below(&project.sources, &found));
        }
        let stop = account.stop.as_ref().filter(|_| can_ask);
        told.news(&account, stop.is_some())?;
        if stop.map_or(Ok(false), |stop| asker.ask(stop, &mut query))? {
            (query.next, query.turn) = (false, u32::try_from(account.turn).ok());
            continue;
        }
        console::print(format!("{}\n{}", told.ending(&account), next(&account)))?;
        return Ok(diagnostics::report_below(&project.sources, &found));
    }
}

type Written = (Project, Account, Vec<Diagnostic>);

/// Rolls up to the next stop. The file is saved and free again before anybody is asked.
fn write(args: &Args, query: &Query) -> Result<ControlFlow<Status, Written>, Error> {
    let _lock = args.campaign.lock()?;
    let project = args.campaign.load()?;
    let rolled = match roll(&project, query) {
        Ok(rolled) => rolled,
        Err(refusal) => {
            let status = diagnostics::refuse(&project.sources, refusal, args.json)?;
            console::remark("Nothing was rolled, since the figures may be wrong.");
            return Ok(ControlFlow::Break(status));
        }
    };
    rolled.objection.iter().for_each(console::report_error);
    project.apply(&[&rolled.change])?;
    let project = args.campaign.load()?;
    match account(&project, &rolled) {
        Ok((account, found)) => Ok(ControlFlow::Continue((project, account, found))),
        Err(refusal) => diagnostics::refuse(&project.sources, refusal, args.json).map(ControlFlow::Break),
    }
}

/// What has been printed of the month, which each roll tells from its start.
#[derive(Default)]
struct Told {
    has_title: bool,
    /// Each with the name of its phase.
    lines: Vec<(String, String)>,
    written: Option<Place>,
}

impl Told {
    fn news(&mut self, account: &Account, will_ask: bool) -> Result<(), Error> {
        self.written = account.written.clone().or(self.written.take());
        if (will_ask || self.written.is_some()) && !std::mem::replace(&mut self.has_title, true) {
            console::print(bold(title(account)))?;
        }
        let mut earlier = self.lines.clone();
        for phase in &account.phases {
            let name = phase.manor.as_ref().map_or(phase.name.clone(), |manor| format!("{} in {manor}", phase.name));
            for line in &phase.lines {
                let line = (name.clone(), "  ".repeat(line.depth + 1) + &printable(&line.text));
                if let Some(at) = earlier.iter().position(|told| *told == line) {
                    earlier.remove(at);
                    continue;
                }
                if self.lines.last().is_none_or(|(last, _)| *last != name) {
                    console::print(format!("\n{}", dim(&name)))?;
                }
                console::print(&line.1)?;
                self.lines.push(line);
            }
        }
        Ok(())
    }

    fn ending(&self, account: &Account) -> String {
        match &self.written {
            Some(place) => {
                let now =
                    account.balances.as_ref().map(|it| format!("Treasury {} BP, Unrest {}. ", it.treasury, it.unrest));
                format!("\n{}Written to {place}.", now.unwrap_or_default())
            }
            None => format!("Nothing was rolled for {}.", title(account)),
        }
    }
}

fn title(account: &Account) -> String {
    printable(&format!("{}, turn {}", account.month, account.turn))
}

fn next(account: &Account) -> String {
    let next = match (&account.next, &account.stop) {
        (_, Some(Stop { awaits: Awaited::Dice(_), .. })) => "`domesday roll` goes on from here.",
        (_, Some(stop)) if !stop.choices.is_empty() => &choices(stop),
        (Next::Mend { is_open: true }, _) => "Mend the error below, and run `domesday roll` again to go on.",
        (Next::Mend { is_open: false }, _) => "The month has an error to mend.",
        (Next::Choose { what, at, .. }, _) => {
            &format!("{} At {at}, write {}.\nThen run `domesday roll` again.", bold("Your move."), printable(what))
        }
        (Next::Decide, _) => "Write what the council decides, and `domesday roll` goes on from here.",
        (Next::NewMonth, _) => "The month is complete. `domesday roll --next` begins another.",
        (Next::Draft, _) => "The month is complete. The next is a draft; to play it, remove its `draft = true`.",
        (Next::Nothing, _) => "The month is complete.",
    };
    next.to_owned()
}

fn choices(Stop { question, at, choices, .. }: &Stop) -> String {
    let width = choices.iter().map(|choice| choice.write.chars().count()).max().unwrap_or(0);
    let rows = choices.iter().map(|choice| {
        let assumed = if choice.assumed { dim(" (as with --auto)") } else { String::new() };
        format!("  {:width$}   {}{assumed}\n", printable(&choice.write), printable(&choice.label))
    });
    let (rows, example) = (rows.collect::<String>(), printable(&choices[0].line));
    format!(
        "{} {}\nAt {at}, write one of these inside the entry, and run `domesday roll` again:\n{rows}The first would read: {example}",
        bold("Your move."),
        printable(question)
    )
}
