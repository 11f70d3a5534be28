//! Drives the other layers, from files that a host provides to files in memory.

mod copy;
mod error;
mod formats;
mod look;
#[cfg(test)]
mod mutation;
mod options;
mod pictures;
mod problem;
mod publication;
mod render;
#[cfg(test)]
mod secrecy;
mod site;
mod starter;
mod templates;

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

pub(crate) use error::Attempt;
pub use error::Error;
pub(crate) use options::Subject;
pub use options::{BuildOptions, Format, Paper};
pub use problem::{Edit, Fix, Place, Problem};
pub(crate) use publication::Files;
pub use render::Rendered;
pub(crate) use render::Rendering;
pub(crate) use starter::{kingdom_name, starter, starting_sets};
pub(crate) use templates::{EXTENSIONS as TEMPLATE_EXTENSIONS, built_in as built_in_templates};

use crate::campaign::edit::{self, FileEdit};
use crate::campaign::{self, Loaded, LoadedCampaign};
use crate::replay::{self, History};
use crate::source::{CampaignFiles, Diagnostic, Folder, Sources, simplified};

/// The folder, beside the campaign file, whose files override the built-in templates by name.
pub(crate) const TEMPLATES: &str = "templates";

/// A campaign's files, as they were when they were read.
pub struct Project {
    /// The main file, by the path that the user gave.
    pub(crate) file: PathBuf,
    pub(crate) sources: Sources,
    /// `None` if the files are too broken to mean anything.
    pub(crate) content: Option<LoadedCampaign>,
    overrides: templates::Overrides,
    pictures: pictures::Pictures,
    /// What reading found wrong.
    misreadings: Vec<Diagnostic>,
    /// Whether some of that may have been meant to keep something from the players.
    has_unread_secret: bool,
}

impl Project {
    /// Reads a campaign, with all that it includes. `files` are those of the folder that holds the file `main`.
    ///
    /// # Errors
    ///
    /// Only if that file cannot be read. A campaign with mistakes opens, and [`Project::check`] lists them.
    pub fn open(files: impl CampaignFiles + 'static, main: impl Into<PathBuf>) -> Result<Self, Error> {
        let file: PathBuf = main.into();
        let loaded = Loaded::read(Folder::new(files), Path::new(file.file_name().unwrap_or_default()));
        let Loaded { mut sources, diagnostics: mut misreadings, content } =
            loaded.map_err(|reason| Error::new(format!("cannot read {}: {reason}", file.display())))?;
        let has_unread_secret = content.is_some() && campaign::mark_unread_secrets(&sources, &mut misreadings);
        let overrides = templates::Overrides::read(&mut sources, &mut misreadings);
        Ok(Self { file, sources, content, overrides, pictures: Default::default(), misreadings, has_unread_secret })
    }

    /// The campaign as it would be after these changes.
    pub(crate) fn edited(&self, changes: &[FileEdit]) -> Result<Self, Error> {
        let file = |file| {
            let path = self.sources.path(file)?;
            let edits = changes.iter().find(|change| change.path == path).map_or(&[][..], |change| &change.edits);
            Some((simplified(path)?, edit::apply(self.sources.text(file), edits).into_bytes()))
        };
        let made = changes.iter().filter(|change| change.old.is_none());
        let made = made.map(|change| (change.path.clone(), edit::apply("", &change.edits).into_bytes()));
        let files: BTreeMap<PathBuf, Vec<u8>> = self.sources.ids().filter_map(file).chain(made).collect();
        Self::open(files, &self.file)
    }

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
pub(crate) fn in_order(mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut seen = HashSet::new();
    diagnostics.retain(|found| seen.insert((found.span, found.code, found.message.clone())));
    diagnostics.sort_by_key(|found| (found.span.file, found.span.start));
    diagnostics
}

/// How many turns come before the first draft.
pub(crate) fn published_turns(content: &LoadedCampaign) -> usize {
    content.campaign.turns.iter().take_while(|turn| !turn.draft).count()
}
