use super::console::{self, printable};
use super::{CampaignPath, Outcome, Status, diagnostics};
use crate::answer::snapshot::snapshot;
use crate::{project, replay};

/// Add a chronicle page with today's figures, for a GM who keeps no journal
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    campaign: CampaignPath,
    /// The page's month, as it should be printed [default: the one after the last page's]
    #[arg(long)]
    month: Option<String>,
    /// The page's title
    #[arg(long)]
    title: Option<String>,
}

pub(super) fn run(args: Args) -> Outcome {
    let _lock = args.campaign.lock()?;
    let project = args.campaign.load()?;
    // A plan is not today, and its figures must not reach a published page.
    let history = project.content.as_ref().map(|content| replay::replay(content, project::published_turns(content)));
    let status = diagnostics::report(&project.sources, &project.diagnostics(history.as_ref()));
    let (Some(content), Some(history), Status::Fine) = (&project.content, &history, status) else {
        console::remark("Nothing was written, since the figures may be wrong.");
        return Ok(status);
    };

    let (month, change) = snapshot(&project.sources, content, history, args.month, args.title.as_deref())?;
    project.apply(&[&change])?;
    let (month, name) = (printable(&month), change.path.to_string_lossy().replace('\\', "/"));
    console::print(format!("Added a page for {month} to the end of {name}. Write its story there."))?;
    Ok(Status::Fine)
}
