//! Rolling a month, in two steps: [`roll`] yields the edits, and once the host has made them, [`account`] tells the
//! month from the files. So what is heard at the table is what was written.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::Refusal;
use crate::advice::roll::Orders;
use crate::advice::{Draw, roll as dice};
use crate::campaign::edit::{FileEdit, TurnEditor};
use crate::campaign::{LoadedCampaign, Turn};
use crate::project::{self, Error, Place, Project};
use crate::replay::{self, History, Wanted};
use crate::report::{self, Phase};
use crate::source::{Code, Diagnostic, FileId, Names, Sources, list};

pub struct Query<'a> {
    /// Whether a month is first added to the journal.
    pub next: bool,
    /// Else the last that is not a draft.
    pub turn: Option<u32>,
    /// The name of the last phase to roll.
    pub through: Option<&'a str>,
    pub seed: u64,
}

/// Dice that are yet to be written.
pub struct Rolled<'a> {
    pub change: FileEdit<'a>,
    /// The turn's position in the journal.
    index: usize,
    orders: Orders,
    draws: Vec<(usize, Draw)>,
}

#[derive(Serialize)]
pub struct Account {
    pub turn: i64,
    pub month: String,
    pub seed: u64,
    /// The turn's place, unless nothing was rolled.
    pub written: Option<Place>,
    pub phases: Vec<Phase>,
    #[serde(flatten)]
    pub next: Next,
}

/// What the table does now.
#[derive(Serialize)]
#[serde(tag = "next", rename_all = "snake_case")]
pub enum Next {
    Mend {
        #[serde(skip)]
        is_open: bool,
    },
    Choose {
        key: &'static str,
        what: String,
        at: Place,
    },
    /// The roll stopped after a phase, as it was told to.
    Decide,
    NewMonth,
    Draft,
    /// The month is complete, and the journal goes on after it.
    Nothing,
}

pub fn roll<'a>(project: &'a Project, query: &Query) -> Result<Rolled<'a>, Refusal> {
    let sound = |history| match project.diagnostics(history) {
        found if found.iter().any(Diagnostic::is_error) => Err(Refusal::Problems(found)),
        _ => Ok(()),
    };
    let content = project.content.as_ref().ok_or_else(|| Refusal::Problems(project.diagnostics(None)))?;
    let through = query.through.map(|name| phase_named(content, name)).transpose()?;
    // The turn may be missing only because it could not be read.
    let index = chosen_turn(content, query).or_else(|error| sound(None).map_or(Ok(0), |()| Err(error)))?;
    let before = replay::replay(content, index);
    sound(Some(&before))?;
    if let Some((open, need)) = before.months.iter().find_map(|month| Some((month, month.needs.first()?))) {
        let help = format!("it lacks {}\n`domesday roll --turn {}` rolls what is missing", need.text, open.number);
        return Err(Error::new(format!("{} is not finished", open.name)).with_help(help).into());
    }

    let (sources, turns) = (&project.sources, &content.campaign.turns);
    let span = turns.get(index).or(turns.last()).map(|turn| turn.span()).unwrap_or_default();
    let own_file = query.next.then(|| file_of_its_own(sources, content, span.file, &before)).flatten();
    let old = own_file.is_none().then(|| sources.text(span.file));
    let editor = match old.unwrap_or_default() {
        old if query.next => TurnEditor::with_new_turn(old, &before.fork().date_of(content, &Turn::default()).1),
        old => Some(TurnEditor::new(old, span)),
    };
    let editor = editor.ok_or_else(|| {
        Error::new("a month cannot be added to a journal that is written as `turn = [ … ]`")
            .with_help("write each month under a [[turn]] heading of its own")
    })?;
    let orders = Orders { seed: query.seed, through };
    let rolled = dice::roll(content, &before, editor, orders).ok_or_else(|| {
        Error::new("the dice cannot be written into this turn as it is laid out, so nothing was changed")
            .with_help("write each of its lists in brackets, as in `events = [{ type = \"Feud\" }]`")
    })?;
    let path = own_file.or(sources.path(span.file).map(Path::to_owned)).unwrap_or_default();
    Ok(Rolled { change: FileEdit { path, old, edits: rolled.editor.edits() }, index, orders, draws: rolled.draws })
}

fn phase_named(content: &LoadedCampaign, name: &str) -> Result<usize, Error> {
    let mut names = Names::new("phase");
    content.rules.phases.iter().for_each(|phase| names.push(&phase.name.to_lowercase(), []));
    names.find(name).ok_or_else(|| {
        Error::new(format!("these rules have no phase called \"{name}\""))
            .with_help(format!("the phases are {}", list(names.names(), "and")))
    })
}

/// Its position in the journal.
fn chosen_turn(content: &LoadedCampaign, query: &Query) -> Result<usize, Error> {
    let turns = &content.campaign.turns;
    let played = turns.iter().rposition(|turn| !turn.draft);
    let drafted = || Error::new("the next month is a draft").with_help("to play it, remove its `draft = true`");
    match query.turn {
        Some(number) => project::turns_through(content, Some(number))?
            .checked_sub(1)
            .ok_or_else(|| Error::new("the opening position has no dice to roll")),
        None if turns.last().is_some_and(|turn| turn.draft) && (query.next || played.is_none()) => Err(drafted()),
        None if query.next => Ok(turns.len()),
        None => played.ok_or_else(|| {
            Error::new("the journal has no month to roll").with_help("`domesday roll --next` begins the first")
        }),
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

/// The month in `project`, which has the edits of `rolled`; and what is wrong with it, but for what it still lacks.
pub fn account(project: &Project, rolled: &Rolled) -> Result<(Account, Vec<Diagnostic>), Refusal> {
    let (sources, Rolled { index, orders: Orders { seed, through }, .. }) = (&project.sources, rolled);
    let content = project.content.as_ref().ok_or_else(|| Refusal::Problems(project.diagnostics(None)))?;
    let (history, turns) = (replay::replay(content, index + 1), &content.campaign.turns);
    let mut found = project.diagnostics(Some(&history));
    let Some(month) = history.months.get(*index) else { return Err(Refusal::Problems(found)) };
    found.retain(|problem| ![Code::OpenTurn, Code::MissingRoll].contains(&problem.code));
    let need = month.needs.first();
    let next = match (need, need.map(|need| need.wanted)) {
        _ if found.iter().any(Diagnostic::is_error) => Next::Mend { is_open: need.is_some() },
        (Some(need), Some(Wanted::Choice(key))) if through.is_none_or(|last| need.phase <= Some(last)) => {
            Next::Choose { key, what: need.text.clone(), at: Place::of(sources, need.span) }
        }
        (None, _) if through.is_none_or(|last| last + 1 == content.rules.phases.len()) => {
            turns.get(index + 1).map_or(Next::NewMonth, |turn| if turn.draft { Next::Draft } else { Next::Nothing })
        }
        _ => Next::Decide,
    };
    let written = (!rolled.change.edits.is_empty()).then(|| Place::of(sources, turns[*index].span()));
    let last_phase = through.iter().copied().chain(need.and_then(|need| need.phase)).min();
    let phases = written.iter().flat_map(|_| report::minutes(content, &history, sources, &rolled.draws, last_phase));
    let phases = phases.collect();
    Ok((Account { turn: month.number, month: month.name.clone(), seed: *seed, written, phases, next }, found))
}
