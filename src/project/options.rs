//! What to build, and where.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::publication::Files;
use super::site::planner;

/// Which documents a build makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Subject {
    Kingdom,
    Rules,
}

impl Subject {
    /// What its paths in the output folder start with.
    pub fn prefix(self) -> &'static str {
        match self {
            Self::Kingdom => "",
            Self::Rules => "rules/",
        }
    }
}

/// A kind of output. Each has a folder of its own in the output folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// Markdown files, for GitHub or Obsidian
    #[cfg_attr(feature = "cli", value(name = "md", alias = "markdown"))]
    Markdown,
    /// A website
    Html,
    /// Sheets and books to print
    Pdf,
}

impl Format {
    pub(crate) const ALL: [Self; 3] = [Self::Markdown, Self::Html, Self::Pdf];

    pub(crate) fn folder(self) -> &'static str {
        match self {
            Self::Markdown => "md",
            Self::Html => "html",
            Self::Pdf => "pdf",
        }
    }
}

/// A size of paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm
    A4,
    /// 8½ by 11 inches
    Letter,
}

/// What to build. The default is the players' edition of the last month, in every format, in `out` beside the campaign.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BuildOptions {
    /// The output folder, in place of `out` or `out-gm` beside the campaign.
    pub out: Option<PathBuf>,
    /// The formats to write. Any other that the folder already holds is brought up to date too.
    pub formats: Vec<Format>,
    /// Whether to build the GM's edition, which shows every secret.
    pub gm: bool,
    /// The turn after which to stop; 0 is the opening position.
    pub turn: Option<u32>,
    /// The paper, in place of the campaign's own choice.
    pub paper: Option<Paper>,
    /// Whether to build although the campaign has errors, unless one of them could publish a secret.
    pub force: bool,
    /// The one page or PDF that is wanted, by its route.
    pub(crate) only: Option<String>,
    /// The files of the site's `planner` folder. Without them it has no planner.
    pub(crate) planner: Files,
}

impl Default for BuildOptions {
    fn default() -> Self {
        Self {
            out: None,
            formats: Format::ALL.into(),
            gm: false,
            turn: None,
            paper: None,
            force: false,
            only: None,
            planner: planner::built_in(),
        }
    }
}

impl BuildOptions {
    pub(crate) fn wants(&self, format: Format) -> bool {
        self.formats.contains(&format)
    }

    pub(crate) fn wants_route(&self, route: &str) -> bool {
        self.only.as_ref().is_none_or(|only| only == route)
    }
}
