use super::console::{self, printable};
use super::{CampaignPath, Outcome, Status};
use crate::host::{self, Home};
use crate::source::list;

/// Take back the last command that wrote to the campaign
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    campaign: CampaignPath,
}

pub(super) fn run(args: Args) -> Outcome {
    let home = Home::find(&args.campaign.path)?;
    let _lock = home.lock();
    let step = host::undo(&home)?;
    let files = step.files.iter().map(|file| {
        let state = if file.before.is_some() { "is as it was" } else { "is removed" };
        format!("{} {state}", file.path.to_string_lossy().replace('\\', "/"))
    });
    console::print(printable(&format!("Took back `{}`: {}.", step.command, list(files, "and"))))?;
    Ok(Status::Fine)
}
