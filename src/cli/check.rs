use serde::Serialize;

use super::{CampaignPath, Outcome, console, diagnostics};
use crate::answer::fix::{Fixed, fix};
use crate::project::{Error, Problem};

/// Report every problem in a campaign
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    campaign: CampaignPath,
    /// First mend the slips that can mean only one thing
    #[arg(long)]
    fix: bool,
    /// Print the problems as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Checked {
    #[serde(skip_serializing_if = "Option::is_none")]
    fixed: Option<Vec<Fixed>>,
    diagnostics: Vec<Problem>,
}

pub(super) fn run(args: Args) -> Outcome {
    let fixed = args.fix.then(|| mend(&args.campaign)).transpose()?;
    let project = args.campaign.load()?;
    let found = project.diagnose();
    if args.json {
        console::print_json(&Checked { fixed, diagnostics: Problem::all(&project.sources, &found) })?;
    } else {
        fixed.map(|fixed| console::print(text(&fixed))).transpose()?;
        diagnostics::report(&project.sources, &found);
        if found.is_empty() {
            console::remark("No problems found.");
        }
    }
    crate::free_later(project);
    Ok(diagnostics::status(&found))
}

fn mend(campaign: &CampaignPath) -> Result<Vec<Fixed>, Error> {
    let _lock = campaign.lock()?;
    let project = campaign.load()?;
    let fixing = fix(&project)?;
    project.apply(&fixing.changes().iter().collect::<Vec<_>>())?;
    Ok(fixing.fixed)
}

fn text(fixed: &[Fixed]) -> String {
    let line = |it: &Fixed| console::printable(&format!("{}  {}: {}", it.place, it.message, it.title)) + "\n";
    match fixed.len() {
        0 => "Nothing was changed, since nothing has one sure fix.".into(),
        count => fixed.iter().map(line).collect::<String>() + &format!("Mended {}.", console::count(count, "slip")),
    }
}
