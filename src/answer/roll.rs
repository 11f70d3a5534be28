//! Rolling a month, in two steps: [`roll`] yields the edits, and once the host has made them, [`account`] tells the
//! month from the files. So what is heard at the table is what was written.

use serde::Serialize;

use super::journal::OpenedTurn;
use super::stop::{Reply, Stop};
use super::{Played, Refusal};
use crate::advice::roll::Orders;
use crate::advice::{Draw, roll as dice};
use crate::campaign::LoadedCampaign;
use crate::campaign::edit::FileEdit;
use crate::dice::{Amount, Hand, Say};
use crate::kingdom::manors;
use crate::project::{self, Error, Place, Project};
use crate::replay::{self, Happening, History, LogEntry, Need, Wanted};
use crate::report::{self, Phase};
use crate::rules::Step;
use crate::source::{Code, Diagnostic, Names, list};

pub struct Query<'a> {
    /// Whether a month is first added to the journal.
    pub next: bool,
    /// Else the last that is not a draft.
    pub turn: Option<u32>,
    /// The name of the last phase to roll.
    pub through: Option<&'a str>,
    pub seed: u64,
    /// With `Say::None` every choice is made as `forecast` assumes.
    pub say: Say,
    /// Whether to stop for each die that the file records.
    pub own_dice: bool,
    /// Whether to stop for the council's decisions, in a month that has not got past them.
    pub council: bool,
    /// To the last stop.
    pub reply: Option<Reply>,
}

/// Dice that are yet to be written.
pub struct Rolled<'a> {
    pub change: FileEdit<'a>,
    /// Why the reply was not taken. The month then stops where it did.
    pub objection: Option<Error>,
    awaited: Option<(Need, Amount)>,
    is_for_council: bool,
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
    /// Where those phases leave the kingdom. None if there are only manors.
    #[serde(flatten)]
    pub balances: Option<Balances>,
    #[serde(flatten)]
    pub next: Next,
    pub stop: Option<Stop>,
}

#[derive(Serialize)]
pub struct Balances {
    pub treasury: i64,
    pub unrest: i64,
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
    let OpenedTurn { path, old, mut editor } = OpenedTurn::at(sources, content, &before, index)?;
    let replied = query.reply.as_ref().map(|reply| reply.enter(content, &before, &mut editor, query.say));
    let (handed, objection) = replied.unwrap_or(Ok(None)).map_or_else(|error| (None, Some(error)), |hand| (hand, None));
    let hand = handed.unwrap_or(if query.own_dice { Hand::Empty } else { Hand::Generator });
    let is_undecided = query.council && turns.get(index).is_none_or(|turn| turn.income_roll.is_none());
    let council = content.rules.phases.iter().position(|phase| phase.steps.contains(&Step::Build));
    let pause = council.filter(|&phase| is_undecided && through.is_none_or(|last| phase <= last));
    let pause = pause.and_then(|phase| phase.checked_sub(1));
    let orders = Orders { seed: query.seed, through: pause.or(through), say: query.say, hand };
    let play = if query.say == Say::None { dice::roll_unasked } else { dice::roll };
    let rolled = play(content, &before, editor, orders).ok_or_else(|| {
        Error::new("the dice cannot be written into this turn as it is laid out, so nothing was changed")
            .with_help("write each of its lists in brackets, as in `events = [{ type = \"Feud\" }]`")
    })?;
    let (change, awaited) =
        (FileEdit { path, old, edits: rolled.editor.edits() }, rolled.need(orders).zip(rolled.awaited));
    Ok(Rolled { change, objection, awaited, is_for_council: pause.is_some(), index, orders, draws: rolled.draws })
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

/// The month in `project`, which has the edits of `rolled`; and what is wrong with it, but for what it still lacks.
pub fn account(project: &Project, rolled: &Rolled) -> Result<(Account, Vec<Diagnostic>), Refusal> {
    let (sources, Rolled { index, orders, .. }) = (&project.sources, rolled);
    let content = project.content.as_ref().ok_or_else(|| Refusal::Problems(project.diagnostics(None)))?;
    let (history, turns) = (replay::replay(content, index + 1), &content.campaign.turns);
    let mut found = project.diagnostics(Some(&history));
    let Some(turn) = turns.get(*index).filter(|_| history.months.len() > *index) else {
        return Err(Refusal::Problems(found));
    };
    found.retain(|problem| ![Code::OpenTurn, Code::MissingRoll].contains(&problem.code));
    let history = &dice::listen(content, replay::replay(content, *index), turn, orders.say);
    let (heard, month, through) = (Played { sources, content, history }, history.latest(), orders.through);
    let (need, is_sound) = (month.needs.first(), !found.iter().any(Diagnostic::is_error));
    let choice = orders.stop(month, &found).and_then(|need| match need.wanted {
        Wanted::Choice(key) => Some((need, key)),
        _ => None,
    });
    let next = match choice {
        _ if !is_sound => Next::Mend { is_open: need.is_some() },
        Some((need, key)) => Next::Choose { key, what: need.text.clone(), at: Place::of(sources, need.span) },
        None if need.is_none() && through.is_none_or(|last| last + 1 == content.rules.phases.len()) => {
            turns.get(index + 1).map_or(Next::NewMonth, |turn| if turn.draft { Next::Draft } else { Next::Nothing })
        }
        None => Next::Decide,
    };
    let stop = match (&rolled.awaited, choice) {
        (Some((need, dice)), _) if is_sound => Some(Stop::for_dice(heard, turn.span(), need, *dice)),
        (_, Some((need, key))) => Some(Stop::for_choice(heard, turn.span(), need, key)),
        _ => (rolled.is_for_council && is_sound).then(|| Stop::for_council(heard, turn.span())),
    };
    let written = (!rolled.change.edits.is_empty()).then(|| Place::of(sources, turn.span()));
    let last_phase = through.into_iter().chain(need.and_then(|need| need.phase)).min();
    // Whoever is asked hears the month so far, though it was rolled another day.
    let is_told = written.is_some() || stop.is_some() && orders.say == Say::Full;
    let phases = is_told.then(|| report::minutes(content, history, sources, &rolled.draws, last_phase));
    let (phases, seed) = (phases.unwrap_or_default(), orders.seed);
    let balances = (!manors::is_only_manors(&history.kingdom)).then(|| balances(history, last_phase));
    Ok((Account { turn: month.number, month: month.name.clone(), seed, written, phases, balances, next, stop }, found))
}

/// After the last month of `history` as far as `last_phase`, or else whole.
fn balances(history: &History, last_phase: Option<usize>) -> Balances {
    let is_untold = |entry: &&LogEntry| last_phase.is_some_and(|last| entry.phase.is_none_or(|phase| phase > last));
    let mut balances = Balances { treasury: history.kingdom.treasury, unrest: history.kingdom.unrest };
    for entry in history.latest().log.iter().filter(is_untold) {
        match entry.what {
            Happening::Change { account: replay::Account::Treasury, amount, .. } => balances.treasury -= amount,
            Happening::Change { account: replay::Account::Unrest, amount, .. } => balances.unrest -= amount,
            _ => {}
        }
    }
    balances
}
