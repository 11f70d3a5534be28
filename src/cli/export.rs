use super::{CampaignPath, Outcome, Status, console, diagnostics};
use crate::project::Error;

/// Print the kingdom as the players know it, as one campaign file to give them
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    campaign: CampaignPath,
    /// The players' copy: today's position and the house rules, with no secret, draft or story
    #[arg(long)]
    players: bool,
}

pub(super) fn run(args: Args) -> Outcome {
    if !args.players {
        let help = "`domesday export --players` prints the kingdom as the players know it";
        return Err(Error::new("say whom the copy is for").with_help(help));
    }
    let project = args.campaign.load()?;
    match project.players_copy() {
        Ok(text) => console::write(text).map(|()| Status::Fine),
        Err(problems) => {
            diagnostics::report(&project.sources, &problems);
            console::remark("Nothing was exported, since the figures may be wrong.");
            Ok(Status::CampaignHasErrors)
        }
    }
}
