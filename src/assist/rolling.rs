//! `roll`, as edits that an editor makes and can undo.

use super::{FileEdit, Finding, Location, QuickFix, TextEdit, file_id};
use crate::answer::Refusal;
use crate::answer::roll::{self as dice, Account, Next, Query};
use crate::answer::stop::Choice;
use crate::dice::Say;
use crate::project::{Error, Place, Project};
use crate::source::{Code, FileId, Span};

/// The month to roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Which {
    /// The last that is not a draft.
    Current,
    /// The turn of this number.
    Turn(u32),
    /// A new one. It is rolled as far as the council's decisions.
    Next,
}

/// A roll that the GM may ask for. No die is thrown until then, so that a menu cannot show them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RollOffer {
    /// What it does, for a menu.
    pub title: &'static str,
    /// What to pass to [`roll`].
    pub which: Which,
    /// Where to offer it.
    pub at: Location,
}

/// Dice that are yet to be written.
#[non_exhaustive]
pub struct Roll<'a> {
    /// It has no edits if there was nothing to roll.
    pub change: FileEdit<'a>,
    /// What the table does now.
    pub summary: String,
    /// Each die and what came of it, a line each.
    pub minutes: Vec<String>,
}

/// Rolls what a month lacks, up to the first choice that is the table's.
///
/// # Errors
///
/// If there is no such month, or one before it is unfinished or has an error.
pub fn roll(project: &Project, which: Which, seed: u64) -> Result<Roll<'_>, Error> {
    let (change, account) = play(project, which, seed)?;
    let summary = match (&account.stop, &account.next) {
        (Some(stop), _) if stop.choices.is_empty() => stop.question.clone(),
        (Some(stop), _) => format!("{} The answers are quick fixes on the month's heading.", stop.question),
        (_, Next::Mend { .. }) => "The month has an error to mend.".into(),
        (_, Next::Choose { what, .. }) => format!("Write {what}."),
        (_, Next::Decide) => "Write what the council decides, and roll again.".into(),
        (_, Next::NewMonth | Next::Draft | Next::Nothing) => "The month is complete.".into(),
    };
    let written = account.written.iter().filter(|_| which == Which::Next);
    let summary = written.fold(summary, |summary, place| format!("{} begins at {place}. {summary}", account.month));
    let minutes = account.phases.iter().flat_map(|phase| {
        let name = phase.manor.as_ref().map_or(phase.name.clone(), |manor| format!("{} in {manor}", phase.name));
        [name].into_iter().chain(phase.lines.iter().map(|line| "  ".repeat(line.depth + 1) + &line.text))
    });
    Ok(Roll { change, summary, minutes: minutes.collect() })
}

fn play(project: &Project, which: Which, seed: u64) -> Result<(FileEdit<'_>, Account), Error> {
    let (next, turn) = (which == Which::Next, if let Which::Turn(turn) = which { Some(turn) } else { None });
    let query = Query { next, turn, through: None, seed, say: Say::Party, own_dice: false, council: next, reply: None };
    let rolled = dice::roll(project, &query).map_err(|refusal| refused(project, refusal))?;
    let after = project.edited(std::slice::from_ref(&rolled.change))?;
    let (account, _) = dice::account(&after, &rolled).map_err(|refusal| refused(&after, refusal))?;
    Ok((rolled.change, account))
}

fn refused(project: &Project, refusal: Refusal) -> Error {
    match refusal {
        Refusal::Usage(error) => error,
        Refusal::Problems(found) => {
            let first = found.iter().filter(|found| found.is_error()).take(1);
            let help = first.map(|it| format!("first mend {}: {}", Place::of(&project.sources, it.span), it.message));
            help.fold(Error::new("nothing was rolled, since the figures may be wrong"), Error::with_help)
        }
    }
}

/// The roll that mends a finding, if that is of a month which lacks something.
pub fn missing_roll(project: &Project, finding: &Finding) -> Option<RollOffer> {
    if ![Code::OpenTurn.word(), Code::MissingRoll.word()].contains(&finding.code) {
        return None;
    }
    let (campaign, file) = (&project.content.as_ref()?.campaign, file_id(&project.sources, &finding.at.file)?);
    let holds_it = |span: Span| span.file == file && span.start as usize <= finding.at.range.start;
    let index = campaign.turns.iter().rposition(|turn| holds_it(turn.span()))?;
    let which = Which::Turn(u32::try_from(campaign.kingdom.first_turn + index as i64).ok()?);
    Some(RollOffer { title: "Roll what this month lacks", which, at: finding.at.clone() })
}

/// The answers to the question at which that roll would stop before its first die. None if it would not.
pub fn choices(project: &Project, offer: &RollOffer) -> Vec<QuickFix> {
    let waiting = play(project, offer.which, 0).ok().filter(|(change, _)| change.edits.is_empty());
    let fix = |Choice { label, write, edits, .. }| QuickFix {
        title: format!("{label} ({write})"),
        is_sure: false,
        file: offer.at.file.clone(),
        edits: edits.into_iter().map(|edit| TextEdit { range: edit.bytes, text: edit.text }).collect(),
    };
    waiting.and_then(|(_, account)| account.stop).into_iter().flat_map(|stop| stop.choices).map(fix).collect()
}

/// What the table does next: finish the open month, or else begin another. `findings` are the campaign's.
pub fn next_roll(project: &Project, findings: &[Finding]) -> Option<RollOffer> {
    let (sources, turns) = (&project.sources, &project.content.as_ref()?.campaign.turns);
    let end_of = |file| Location::of(sources, Span::new(file, sources.text(file).len()..sources.text(file).len()));
    let Some(last) = turns.iter().rfind(|turn| !turn.draft) else {
        let at = end_of(FileId::default()).filter(|_| turns.is_empty())?;
        return Some(RollOffer { title: "Begin the first month", which: Which::Next, at });
    };
    let at = Location::of(sources, last.span())?;
    // A month with a half-typed entry does not say what it lacks.
    let is_open = |found: &Finding| {
        let is_slip = found.is_error && found.at.file == at.file && found.at.range.start >= at.range.start;
        is_slip || found.code == Code::OpenTurn.word() && found.at == at
    };
    if findings.iter().any(is_open) {
        return Some(RollOffer { title: "Roll this month", which: Which::Current, at });
    }
    let at = end_of(last.span().file).filter(|_| turns.last().is_some_and(|turn| !turn.draft))?;
    Some(RollOffer { title: "Begin the next month", which: Which::Next, at })
}
