use super::console::{self, bold, dim, printable};
use super::seed::Seed;
use super::{CampaignPath, Outcome, diagnostics};
use crate::answer::roll::{Account, Next, Query, account, roll};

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
    #[command(flatten)]
    seed: Seed,
    /// Print what was rolled as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Outcome {
    let _lock = args.campaign.lock()?;
    let project = args.campaign.load()?;
    let query = Query { next: args.next, turn: args.turn, through: args.through.as_deref(), seed: args.seed.get()? };
    let rolled = match roll(&project, &query) {
        Ok(rolled) => rolled,
        Err(refusal) => {
            let status = diagnostics::refuse(&project.sources, refusal, args.json)?;
            console::remark("Nothing was rolled, since the figures may be wrong.");
            return Ok(status);
        }
    };
    project.apply(&[&rolled.change])?;
    let project = args.campaign.load()?;
    match account(&project, &rolled) {
        Ok((account, found)) => {
            console::print_answer(&account, args.json, text)?;
            Ok(diagnostics::report_below(&project.sources, &found))
        }
        Err(refusal) => diagnostics::refuse(&project.sources, refusal, args.json),
    }
}

fn text(Account { turn, month, written, phases, next, .. }: &Account) -> String {
    let phases = phases.iter().map(|phase| {
        let manor = phase.manor.as_ref().map(|manor| format!(" in {manor}")).unwrap_or_default();
        let lines = phase.lines.iter().map(|it| format!("{}{}\n", "  ".repeat(it.depth + 1), printable(&it.text)));
        format!("\n{}\n{}", dim(format!("{}{manor}", phase.name)), lines.collect::<String>())
    });
    let title = printable(&format!("{month}, turn {turn}"));
    let told = match written {
        Some(place) => format!("{}\n{}\nWritten to {place}.", bold(title), phases.collect::<String>()),
        None => format!("Nothing was rolled for {title}."),
    };
    let next = match next {
        Next::Mend { is_open: true } => "Mend the error below, and run `domesday roll` again to go on.",
        Next::Mend { is_open: false } => "The month has an error to mend.",
        Next::Choose { what, at, .. } => {
            &format!("{} At {at}, write {}.\nThen run `domesday roll` again.", bold("Your move."), printable(what))
        }
        Next::Decide => "Write what the council decides, and `domesday roll` goes on from here.",
        Next::NewMonth => "The month is complete. `domesday roll --next` begins another.",
        Next::Draft => "The month is complete. The next is a draft; to play it, remove its `draft = true`.",
        Next::Nothing => "The month is complete.",
    };
    format!("{told}\n{next}")
}
