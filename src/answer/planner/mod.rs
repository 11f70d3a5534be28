//! The planner's answers about the open month: the first turn that is unfinished or a draft, or else the next.

mod offers;
mod steps;
#[cfg(test)]
mod tests;

use serde::Serialize;

pub use offers::Target;
pub use steps::{Entry, add};

use super::{Refusal, books_named};
use crate::advice::options::as_decided;
use crate::campaign::decisions::{DECISIONS, MANOR};
use crate::campaign::edit::TurnEditor;
use crate::campaign::{LoadedCampaign, Turn};
use crate::dice::Dice;
use crate::kingdom::Kingdom;
use crate::project::{Project, published_turns};
use crate::replay::{self, History};
use crate::report::Edition;
use crate::report::board::Board;
use crate::source::{Code, Diagnostic, Node, Read, Span, Value};

pub struct OpenMonth<'a> {
    project: &'a Project,
    content: &'a LoadedCampaign,
    gm: bool,
    /// These three hold only what the reader knows.
    before: History,
    keys: Node,
    turn: Turn,
    /// The turn's position in the journal.
    index: usize,
}

#[derive(Serialize)]
pub struct Planner {
    kingdom: String,
    turn: i64,
    month: String,
    is_draft: bool,
    steps: Vec<steps::Step>,
    /// The errors that belong to no step.
    problems: Vec<String>,
    #[serde(flatten)]
    board: Board,
}

/// The open month's position in the journal.
pub fn open_turn(content: &LoadedCampaign) -> usize {
    before_open_month(content, true).0
}

/// That position, and the months that lead up to it as the reader knows them.
fn before_open_month(content: &LoadedCampaign, gm: bool) -> (usize, History) {
    let play = |turns, watch: &mut dyn FnMut(&Kingdom)| match gm {
        true => replay::replay_watched(content, turns, watch),
        false => replay::known::replay_watched(content, turns, watch),
    };
    // The unfinished turn is nearly always the last, and going back one turn saves a second replay.
    let (published, mut seen, mut before_last) = (published_turns(content), 0, None);
    let mut history = play(published, &mut |kingdom| {
        seen += 1;
        if seen == published {
            before_last = Some(kingdom.clone());
        }
    });
    let index = history.months.iter().position(|month| !month.needs.is_empty()).unwrap_or(published);
    if let Some(kingdom) = before_last.filter(|_| index + 1 == published) {
        history.months.truncate(index);
        history.kingdom = kingdom;
    } else if index < published {
        history = play(index, &mut |_| {});
    }
    (index, if gm { history } else { replay::known::history(&history) })
}

impl<'a> OpenMonth<'a> {
    pub fn of(project: &'a Project, gm: bool) -> Result<Self, Refusal> {
        // What cannot be read may be meant to hide something.
        let misread = project.diagnostics(None);
        let content = project.content.as_ref().filter(|_| !misread.iter().any(Diagnostic::is_error));
        let content = content.ok_or(Refusal::Problems(misread))?;
        let (index, before) = before_open_month(content, gm);
        let written = content.campaign.turns.get(index).map(|turn| turn.span());
        let keys = written.and_then(|span| TurnEditor::node_at(&project.sources, span));
        let mut keys = keys.unwrap_or(Node::table(Span::default(), Vec::new()));
        if !gm {
            drop_hidden(&mut keys);
        }
        Ok(Self { project, content, gm, before, turn: read(content, &keys), keys, index })
    }

    pub fn planner(&self) -> Planner {
        let Self { content, before, .. } = self;
        let mut history = before.fork();
        let record = history.play_with(content, &self.turn, &mut Dice::default(), replay::steps::play);
        let mut errors = std::mem::take(&mut history.violations.diagnostics);
        errors.retain(|found| found.is_error() && ![Code::OpenTurn, Code::MissingRoll].contains(&found.code));
        let (turn, month) = (record.number, record.name.clone());
        history.months = before.months.iter().cloned().chain([record]).collect();

        let (mut undecided, manor) = (self.keys.clone(), books_named(&before.kingdom, None).ok().flatten());
        drop_decisions(&mut undecided);
        let undecided = read(content, &undecided);
        let books = |manor| [&undecided, &self.turn].map(|turn| as_decided(content, before, turn, manor));
        let edition = Edition::new(content, &history, &self.project.sources, &|_, _| Err(String::new()), self.gm);
        let [without, with] = books(manor);
        let mut board = Board::new(&edition, &without, &with);
        let others = before.kingdom.land().all_manors().filter(|&(id, own)| own.advanced && Some(id) != manor);
        for (id, own) in others.filter(|(_, own)| self.gm || !own.origin.is_hidden()) {
            let [without, with] = books(Some(id));
            board.add_treasury(&own.name, without.treasury, with.treasury);
        }
        Planner {
            kingdom: content.campaign.kingdom.name.to_string(),
            turn,
            month,
            is_draft: content.campaign.turns.get(self.index).is_some_and(|turn| turn.draft),
            steps: self.steps(&mut errors),
            problems: errors.into_iter().map(|error| error.message).collect(),
            board,
        }
    }
}

fn read(content: &LoadedCampaign, keys: &Node) -> Turn {
    Turn::read(keys, &mut content.reader()).unwrap_or_default()
}

fn drop_hidden(node: &mut Node) {
    let is_open = |node: &Node| !matches!(node.get("hidden"), Some(Node { value, .. }) if !matches!(value, Value::Boolean(false)));
    let is_shown = is_open(node);
    match &mut node.value {
        Value::List(items) => {
            items.retain(is_open);
            items.iter_mut().for_each(drop_hidden);
        }
        Value::Table(entries) => {
            // A whole turn may be hidden.
            entries.retain(|entry| is_shown && is_open(&entry.node) && !entry.is("secret") && !entry.is("story"));
            entries.iter_mut().for_each(|entry| drop_hidden(&mut entry.node));
        }
        _ => {}
    }
}

fn drop_decisions(node: &mut Node) {
    match &mut node.value {
        Value::List(manors) => manors.iter_mut().for_each(drop_decisions),
        Value::Table(entries) => {
            entries.retain(|entry| !DECISIONS.iter().any(|decision| entry.is(decision.key)));
            entries.iter_mut().filter(|entry| entry.is(MANOR)).for_each(|entry| drop_decisions(&mut entry.node));
        }
        _ => {}
    }
}
