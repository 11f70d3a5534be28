//! Where a roll waits for the table: the question, its choices with the edit that each makes, and the reply.

use serde::Serialize;
use toml::{Table, Value};

use super::Played;
use crate::advice::roll::listen;
use crate::campaign::LoadedCampaign;
use crate::campaign::edit::{self, TurnEditor};
use crate::dice::{Amount, Hand, Path, Say, Step};
use crate::kingdom::{Cause, Rule, manors};
use crate::project::{Edit, Error, Place};
use crate::replay::{History, Need, Offer, Wanted};
use crate::source::{Diagnostic, Span};

#[derive(Serialize)]
pub struct Stop {
    pub question: String,
    /// Where the answer belongs.
    pub at: Place,
    /// None are listed where the answer is a name or a figure of the table's own.
    pub choices: Vec<Choice>,
    #[serde(skip)]
    pub awaits: Awaited,
    /// The place in the turn that a reply's keys go into.
    #[serde(skip)]
    table: Vec<Step>,
    #[serde(skip)]
    moment: Moment,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Awaited {
    /// A value for this key, or one of the choices.
    Key(&'static str),
    Dice(Amount),
    /// What the council does this month.
    Decisions,
}

#[derive(Serialize)]
pub struct Choice {
    pub label: String,
    /// Its keys, as TOML.
    pub write: String,
    /// Whether `--auto` takes it.
    pub assumed: bool,
    pub edits: Vec<Edit>,
    /// The last line that they change, as it then reads.
    #[serde(skip)]
    pub line: String,
    #[serde(skip)]
    keys: Table,
}

/// What the month lacked first. The file may be edited while the table thinks, and a reply is to this alone.
type Moment = Option<(Path, String)>;

fn moment(heard: &History) -> Moment {
    heard.latest().needs.first().map(|need| (need.path, need.text.clone()))
}

/// For the next roll of the same month, which writes it and goes on.
pub struct Reply {
    keys: Table,
    hand: Option<Hand>,
    table: Vec<Step>,
    moment: Moment,
}

impl Stop {
    /// `heard` ends with the month as far as it has got, and `turn` is its place.
    pub(super) fn for_choice(heard: Played, turn: Span, need: &Need, key: &'static str) -> Self {
        let question =
            need.question.as_ref().map_or_else(|| format!("This month lacks {}.", need.text), |it| it.text.clone());
        let choices = need.question.iter().flat_map(|question| {
            let offers = question.offers.iter().enumerate();
            offers.filter_map(|(at, offer)| Choice::new(heard, turn, need, offer, at == question.assumed))
        });
        Self { choices: choices.collect(), ..Self::at(heard, need.span, need.table(), question, Awaited::Key(key)) }
    }

    pub(super) fn for_dice(heard: Played, turn: Span, need: &Need, dice: Amount) -> Self {
        let kingdom = &heard.history.kingdom;
        let name = || match need.manor {
            Some(id) => format!("{} in {}", kingdom.manor_view(id).name_of(need.cause), kingdom.land()[id].name),
            None => kingdom.name_of(need.cause),
        };
        let question = match need.wanted {
            Wanted::Check { stat, modifier, dc } => {
                format!("{}: {} {modifier:+} against DC {dc}", name(), stat.title())
            }
            // A battle and an envoy word their own checks.
            Wanted::Dice(amount) if need.cause != Cause::Rule(Rule::Battle) && amount.sides != 20 => {
                match amount.to_string().trim_start_matches('-') {
                    whole if whole == dice.to_string() => name(),
                    whole => format!("{}: {whole}, one die at a time", name()),
                }
            }
            _ => format!("The month needs {}", need.text),
        };
        Self::at(heard, turn, need.table(), question, Awaited::Dice(dice))
    }

    pub(super) fn for_council(heard: Played, turn: Span) -> Self {
        let kingdom = &heard.history.kingdom;
        let question = match manors::is_only_manors(kingdom) {
            true => "What does the council decide?".to_owned(),
            false => format!("The Treasury holds {} BP. What does the council decide?", kingdom.treasury),
        };
        Self::at(heard, turn, &[], question, Awaited::Decisions)
    }

    fn at(heard: Played, span: Span, table: &[Step], question: String, awaits: Awaited) -> Self {
        let (at, moment) = (Place::of(heard.sources, span), moment(heard.history));
        Self { question, at, choices: Vec::new(), awaits, table: table.to_vec(), moment }
    }

    pub fn choose(&self, choice: &Choice) -> Reply {
        self.reply(choice.keys.clone(), None)
    }

    pub fn throw(&self, hand: Hand) -> Reply {
        self.reply(Table::new(), Some(hand))
    }

    /// Reads `key = value`, or the bare value of the key that is awaited. Text needs no quotes.
    pub fn read(&self, typed: &str) -> Option<Reply> {
        let is_key = |(key, _): &(&str, &str)| !key.contains(['{', '[', '"', '\'']);
        let (key, value) = match (typed.split_once('=').filter(is_key), self.awaits) {
            (Some(pair), _) => pair,
            (None, Awaited::Key(key)) => (key, typed),
            (None, Awaited::Decisions) => typed.split_once(' ')?,
            (None, Awaited::Dice(_)) => return None,
        };
        let value = value.trim();
        let is_text = !value.is_empty() && !value.starts_with(['{', '[', '"', '\'']);
        let as_text = || format!("{key} = {}", Value::from(value)).parse().ok().filter(|_| is_text);
        Some(self.reply(format!("{key} = {value}").parse().ok().or_else(as_text)?, None))
    }

    fn reply(&self, keys: Table, hand: Option<Hand>) -> Reply {
        Reply { keys, hand, table: self.table.clone(), moment: self.moment.clone() }
    }
}

impl Choice {
    fn new(heard: Played, turn: Span, need: &Need, offer: &Offer, assumed: bool) -> Option<Self> {
        let (sources, old) = (heard.sources, heard.sources.text(turn.file));
        let mut editor = TurnEditor::new(old, turn);
        editor.put(need.table(), &offer.keys)?;
        let edits = editor.edits();
        let (new, last) = (edit::apply(old, &edits), edits.last()?);
        let end = new.len() - (old.len() - last.range.end);
        let line = new[new[..end].rfind('\n').map_or(0, |at| at + 1)..].lines().next()?.trim().to_owned();
        let edits = edits.into_iter().map(|edit| Edit::of(sources, turn.file, edit)).collect();
        let write: Vec<String> = offer.keys.iter().map(|(key, value)| format!("{key} = {value}")).collect();
        let (label, keys) = (offer.label.clone(), offer.keys.clone());
        Some(Self { label, write: write.join(", "), assumed, edits, line, keys })
    }
}

impl Reply {
    /// Writes it into the editor's turn, unless it would bring an error. Gives the die that it hands over, if any.
    pub(super) fn enter(
        &self,
        content: &LoadedCampaign,
        before: &History,
        editor: &mut TurnEditor,
        say: Say,
    ) -> Result<Option<Hand>, Error> {
        let hear = |editor: &TurnEditor| Some(listen(content, before.fork(), &editor.read(content)?, say));
        let so_far = hear(editor).filter(|heard| moment(heard) == self.moment);
        let so_far = so_far.ok_or_else(|| Error::new("the month was edited meanwhile, so that answer is not used"))?;
        let mut edited = editor.clone();
        edited
            .put(&self.table, &self.keys)
            .ok_or_else(|| Error::new("that cannot be added to the turn as it is laid out"))?;
        let found = hear(&edited).map_or_else(|| edited.misreadings(content), |heard| heard.violations.diagnostics);
        let is_new =
            |problem: &Diagnostic| so_far.violations.diagnostics.iter().all(|old| old.message != problem.message);
        if let Some(problem) = found.into_iter().find(|problem| problem.is_error() && is_new(problem)) {
            let error = Error::new(problem.message);
            return Err(if problem.hints.is_empty() { error } else { error.with_help(problem.hints.join("\n")) });
        }
        *editor = edited;
        Ok(self.hand)
    }
}
