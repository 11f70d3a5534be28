//! Where a turn is written, or will be.

use std::path::{Path, PathBuf};

use crate::campaign::edit::TurnEditor;
use crate::campaign::{LoadedCampaign, Turn};
use crate::project::Error;
use crate::replay::History;
use crate::source::{FileId, Sources};

pub(super) struct OpenedTurn<'a> {
    pub path: PathBuf,
    /// `None` if the file is to be made.
    pub old: Option<&'a str>,
    pub editor: TurnEditor,
}

impl<'a> OpenedTurn<'a> {
    /// The turn at this position in the journal, which follows `before`; or a new one, if the journal ends there.
    pub fn at(sources: &'a Sources, content: &LoadedCampaign, before: &History, index: usize) -> Result<Self, Error> {
        let turns = &content.campaign.turns;
        let span = turns.get(index).or(turns.last()).map(|turn| turn.span()).unwrap_or_default();
        let is_new = index >= turns.len();
        let own_file = is_new.then(|| file_of_its_own(sources, content, span.file, before)).flatten();
        let old = own_file.is_none().then(|| sources.text(span.file));
        let editor = match old.unwrap_or_default() {
            old if is_new => TurnEditor::with_new_turn(old, &before.fork().date_of(content, &Turn::default()).1),
            old => Some(TurnEditor::new(old, span)),
        };
        let editor = editor.ok_or_else(|| {
            Error::new("a month cannot be added to a journal that is written as `turn = [ … ]`")
                .with_help("write each month under a [[turn]] heading of its own")
        })?;
        Ok(Self { path: own_file.or(sources.path(span.file).map(Path::to_owned)).unwrap_or_default(), old, editor })
    }
}

/// `turns/008.toml`, if turn 7 is alone in `last`, which is `turns/007.toml`, and the campaign would include it.
fn file_of_its_own(sources: &Sources, content: &LoadedCampaign, last: FileId, before: &History) -> Option<PathBuf> {
    let (name, turn) = (Path::new(sources.name(last)), before.kingdom.turn);
    let stem = name.file_stem()?.to_str()?;
    let (lead, digits) = stem.split_at(stem.trim_end_matches(|letter: char| letter.is_ascii_digit()).len());
    let next = format!("{lead}{:0width$}.{}", turn + 1, name.extension()?.to_str()?, width = digits.len());
    let (name, path) = (name.with_file_name(&next), sources.path(last)?.with_file_name(&next));
    let mut patterns = content.patterns.iter().filter_map(|pattern| glob::Pattern::new(pattern).ok());
    let is_alone = content.campaign.turns.iter().filter(|turn| turn.span().file == last).count() == 1;
    let is_series = is_alone && last != FileId::default() && digits.parse() == Ok(turn);
    // An included file that is there already has been read.
    let is_free = sources.ids().all(|file| Path::new(sources.name(file)) != name);
    (is_series && is_free && patterns.any(|pattern| pattern.matches_path(&name))).then_some(path)
}
