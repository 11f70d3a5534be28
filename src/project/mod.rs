//! Drives the other layers, and is the only one that writes files.

mod build;
mod error;
mod folder;
mod home;
mod look;
#[cfg(test)]
mod mutation;
mod options;
mod output;
mod problem;
mod publication;
mod replace;
mod site;
mod starter;
mod templates;
mod trees;
mod watcher;

use std::collections::HashSet;
use std::path::Path;

pub(crate) use build::Build;
pub use build::Built;
pub use error::Error;
pub(crate) use home::{Home, MAIN_FILE, SCHEMA_FILE};
pub use options::{BuildOptions, Format, Paper};
pub use output::Changes;
pub(crate) use output::Output;
pub use problem::{Place, Problem};
pub(crate) use replace::{create_file, replace_file};
pub(crate) use starter::starter;
pub(crate) use templates::built_in as built_in_templates;
pub(crate) use trees::Subject;
pub(crate) use watcher::Watcher;

use crate::campaign::{self, Loaded, LoadedCampaign};
use crate::replay::{self, History};
use crate::source::{Diagnostic, Sources};

/// The folder, beside the campaign file, whose files override the built-in templates by name.
pub(crate) const TEMPLATES: &str = "templates";

/// A campaign's files, as they were when [`load`] read them.
pub struct Project {
    pub(crate) home: Home,
    pub(crate) sources: Sources,
    /// `None` if the files are too broken to mean anything.
    pub(crate) content: Option<LoadedCampaign>,
    overrides: templates::Overrides,
    /// What reading found wrong.
    misreadings: Vec<Diagnostic>,
    /// Whether some of that may have been meant to keep something from the players.
    has_unread_secret: bool,
}

/// Reads a campaign file, or the `campaign.toml` of a folder, with all that it includes.
///
/// # Errors
///
/// Only if that file cannot be read. A campaign with mistakes loads, and [`Project::check`] lists them.
pub fn load(path: impl AsRef<Path>) -> Result<Project, Error> {
    let home = Home::find(path.as_ref())?;
    let Loaded { mut sources, mut diagnostics, content, .. } =
        campaign::load(&home.file).map_err(|error| Error::new(error.to_string()))?;
    let has_unread_secret = content.is_some() && campaign::mark_unread_secrets(&sources, &mut diagnostics);
    let overrides = templates::Overrides::read(&home.folder, &mut sources, &mut diagnostics);
    Ok(Project { home, sources, content, overrides, misreadings: diagnostics, has_unread_secret })
}

impl Project {
    /// Replays the campaign, and lists its errors and warnings in the order of its files.
    pub fn check(&self) -> Vec<Problem> {
        Problem::all(&self.sources, &self.diagnose())
    }

    /// The campaign played through the turn of this number, or else its last. `None` if it cannot be understood.
    pub(crate) fn replay(&self, turn: Option<u32>) -> Result<Option<(&LoadedCampaign, History)>, Error> {
        let Some(content) = &self.content else { return Ok(None) };
        Ok(Some((content, replay::replay(content, turns_through(content, turn)?))))
    }

    /// What reading found wrong, and what playing as far as `history` did.
    pub(crate) fn diagnostics(&self, history: Option<&History>) -> Vec<Diagnostic> {
        let played = history.into_iter().flat_map(|history| &history.violations.diagnostics);
        in_order(self.misreadings.iter().chain(played).cloned().collect())
    }
}

/// How many of the journal's turns lead up to the end of the turn numbered `turn`.
pub(crate) fn turns_through(content: &LoadedCampaign, turn: Option<u32>) -> Result<usize, Error> {
    let (first, count) = (content.campaign.kingdom.first_turn, content.campaign.turns.len());
    let Some(turn) = turn else { return Ok(count) };
    let wanted = if turn == 0 { Ok(0) } else { usize::try_from(i64::from(turn) - first + 1) };
    wanted.ok().filter(|&wanted| wanted <= count).ok_or_else(|| {
        let journal = match count {
            0 => "this campaign has no journal".to_owned(),
            1 => format!("the journal has only turn {first}"),
            _ => format!("the journal has turns {first} to {}", first + count as i64 - 1),
        };
        Error::new(format!("there is no turn {turn}")).with_help(format!("{journal}; 0 is the opening position"))
    })
}

/// As they stand in the files, and each once.
fn in_order(mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut seen = HashSet::new();
    diagnostics.retain(|found| seen.insert((found.span, found.code, found.message.clone())));
    diagnostics.sort_by_key(|found| (found.span.file, found.span.start));
    diagnostics
}

/// How many turns come before the first draft.
pub(crate) fn published_turns(content: &LoadedCampaign) -> usize {
    content.campaign.turns.iter().take_while(|turn| !turn.draft).count()
}
