//! Which folders an edition may be written to.

use std::path::{Path, PathBuf};

use super::manifest::{Manifest, STATE};
use super::{KEPT_EDITS, Output, default_name};
use crate::host::disk::{all_below, resolve};
use crate::host::{cache, undo};
use crate::project::{Error, TEMPLATES};

impl Output {
    /// Checks, without writing anything, that `root` suits this edition of the campaign in the folder `campaign`.
    pub(crate) fn new(root: &Path, gm: bool, campaign: &Path) -> Result<Self, Error> {
        let output = Self { root: root.to_owned(), real: resolve(root)?, gm, kept_edits: campaign.join(KEPT_EDITS) };
        let beside = |name| resolve(&campaign.join(name));
        let overlaps = |other: PathBuf| output.real.starts_with(&other) || other.starts_with(&output.real);
        if output.real.is_file() {
            return Err(output.refusal("it is a file"));
        }
        if resolve(campaign)?.starts_with(&output.real) {
            return Err(output.refusal("the campaign itself is in it"));
        }
        if output.real.starts_with(beside(TEMPLATES)?) {
            return Err(output.refusal("the campaign's templates are kept there"));
        }
        if overlaps(beside(KEPT_EDITS)?) {
            return Err(output.refusal(&format!("`{KEPT_EDITS}` is kept for the pages that you edited")));
        }
        if overlaps(beside(undo::FOLDER)?) {
            return Err(output.refusal(&format!("`{}` is kept for `undo`", undo::FOLDER)));
        }
        if overlaps(beside(cache::FOLDER)?) {
            return Err(output.refusal(&format!("`{}` is kept for scaled pictures", cache::FOLDER)));
        }
        if overlaps(beside(default_name(!gm))?) {
            return Err(output.refusal(&format!("`{}` is kept for {}", default_name(!gm), edition(Some(!gm)))));
        }
        output.refuse_other_edition(output.real == beside(default_name(gm))?)?;
        Ok(output)
    }

    /// The players' folder gets published whole, so the two editions may not share a folder or lie one in the other.
    fn refuse_other_edition(&self, is_usual_folder: bool) -> Result<(), Error> {
        let mut folders: Vec<PathBuf> = self.real.ancestors().map(Path::to_owned).collect();
        for (path, kind) in all_below(&self.real) {
            if path.ends_with(STATE) {
                folders.extend(path.parent().map(Path::to_owned));
            } else if kind.is_symlink() {
                // Whatever uploads the folder may follow the link.
                folders.extend(resolve(&path)?.ancestors().map(Path::to_owned));
            }
        }
        for folder in folders {
            let Ok(Some(Manifest { gm, .. })) = Manifest::read(&folder) else { continue };
            // The players' edition replaces whatever was there; the GM's must not enter a folder that may be published.
            let is_harmless = gm.is_none() && folder == self.real && (!self.gm || is_usual_folder);
            if gm != Some(self.gm) && !is_harmless {
                return Err(self.refusal(&format!("{} holds {}", folder.display(), edition(gm))));
            }
        }
        Ok(())
    }

    /// A link inside the folder could lead a write or a deletion to any other place, the other edition included.
    pub(super) fn refuse_links<'a>(&self, folders: impl IntoIterator<Item = &'a str>) -> Result<(), Error> {
        for folder in folders {
            if !resolve(&self.real.join(folder))?.starts_with(&self.real) {
                return Err(self.refusal(&format!("`{folder}` in it is a link to another place")));
            }
        }
        Ok(())
    }

    pub(super) fn refusal(&self, reason: &str) -> Error {
        Error::new(format!("cannot build into {}: {reason}", self.root.display()))
            .with_help("choose a folder of its own with `--out`")
    }
}

fn edition(gm: Option<bool>) -> &'static str {
    match gm {
        Some(true) => "the GM's edition",
        Some(false) => "the players' edition",
        None => "a build that may be of the other edition",
    }
}
