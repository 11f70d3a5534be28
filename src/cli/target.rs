//! The arguments that say which campaign, and which moment of it, a command is about.

use std::path::PathBuf;

use super::{Outcome, diagnostics};
use crate::answer::{Played, Refusal};
use crate::host::{self, Home};
use crate::project::{Error, Project};

#[derive(clap::Args)]
pub(super) struct CampaignPath {
    /// A campaign file, or a folder that holds campaign.toml
    #[arg(default_value = ".", hide_default_value = true)]
    pub path: PathBuf,
}

impl CampaignPath {
    pub fn load(&self) -> Result<Project, Error> {
        host::load(&self.path)
    }

    /// To be held from before the campaign is loaded until it has been changed.
    pub fn lock(&self) -> Result<Option<std::fs::File>, Error> {
        Ok(Home::find(&self.path)?.lock())
    }
}

#[derive(clap::Args)]
pub(super) struct Moment {
    #[command(flatten)]
    pub campaign: CampaignPath,
    /// Stop after this turn; 0 is the opening position [default: the last]
    #[arg(long, value_name = "N")]
    pub turn: Option<u32>,
}

impl Moment {
    /// Has `answer` print its figures, even if rules are broken, and then reports what is wrong.
    pub fn answer(&self, json: bool, answer: impl FnOnce(Played) -> Result<(), Error>) -> Outcome {
        let project = self.campaign.load()?;
        let Some((content, history)) = &project.replay(self.turn)? else {
            return diagnostics::refuse(&project.sources, Refusal::Problems(project.diagnostics(None)), json);
        };
        answer(Played { sources: &project.sources, content, history })?;
        Ok(diagnostics::report_below(&project.sources, &project.diagnostics(Some(history))))
    }
}
