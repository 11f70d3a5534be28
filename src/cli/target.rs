//! The arguments that say which campaign, and which moment of it, a command is about.

use std::path::PathBuf;

use super::{Outcome, console, diagnostics};
use crate::campaign::LoadedCampaign;
use crate::project::{self, Error, Place, Project};
use crate::replay::History;
use crate::source::{Sources, Span};

#[derive(clap::Args)]
pub(super) struct CampaignPath {
    /// A campaign file, or a folder that holds campaign.toml
    #[arg(default_value = ".", hide_default_value = true)]
    pub path: PathBuf,
}

impl CampaignPath {
    pub fn load(&self) -> Result<Project, Error> {
        project::load(&self.path)
    }

    /// To be held from before the campaign is loaded until it has been changed.
    pub fn lock(&self) -> Result<Option<std::fs::File>, Error> {
        Ok(project::Home::find(&self.path)?.lock())
    }
}

#[derive(clap::Args)]
pub(super) struct Moment {
    #[command(flatten)]
    campaign: CampaignPath,
    /// Stop after this turn; 0 is the opening position [default: the last]
    #[arg(long, value_name = "N")]
    turn: Option<u32>,
}

/// A campaign played up to some moment.
#[derive(Clone, Copy)]
pub(super) struct Played<'a> {
    pub sources: &'a Sources,
    pub content: &'a LoadedCampaign,
    pub history: &'a History,
}

impl Moment {
    /// Has `answer` print its figures, even if rules are broken, and then reports what is wrong.
    ///
    /// A caller that promised `json` gets the diagnostics in that form when there are no figures to give.
    pub fn answer(&self, json: bool, answer: impl FnOnce(Played) -> Result<(), Error>) -> Outcome {
        let project = self.campaign.load()?;
        let replayed = project.replay(self.turn)?;
        let found = project.diagnostics(replayed.as_ref().map(|(_, history)| history));
        match &replayed {
            Some((content, history)) => answer(Played { sources: &project.sources, content, history })?,
            None if json => diagnostics::print_json(&project.sources, &found)?,
            None => {}
        }
        if replayed.is_some() && !found.is_empty() {
            console::remark("");
        }
        Ok(diagnostics::report(&project.sources, &found))
    }
}

impl Played<'_> {
    /// "after Desnus 4711, turn 3", or "at the opening".
    pub fn when(&self) -> String {
        let Some(month) = self.history.months.last() else { return "at the opening".to_owned() };
        let is_draft = self.content.campaign.turns[self.history.months.len() - 1].draft;
        let state = match (is_draft, month.needs.is_empty()) {
            (true, _) => " (a draft)",
            (false, false) => " (still open)",
            (false, true) => "",
        };
        format!("after {}, turn {}{state}", console::printable(&month.name), month.number)
    }

    /// Where the GM wrote something; `None` for what comes from the rules alone.
    pub fn place(&self, span: Option<Span>) -> Option<Place> {
        span.filter(|&span| span != Span::default()).map(|span| Place::of(self.sources, span))
    }

    /// "campaign.toml:12", for a table's last column.
    pub fn line(&self, span: Option<Span>) -> String {
        self.place(span).map(console::dim).unwrap_or_default()
    }
}
