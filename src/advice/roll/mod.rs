//! Playing a month with dice, and writing them into its turn.

mod items;
mod remedies;
#[cfg(test)]
mod tests;

use toml::Value;

use super::chance::{Agenda, Draw};
use crate::campaign::edit::TurnEditor;
use crate::campaign::{EventEntry, LoadedCampaign, Turn};
use crate::dice::{Amount, Answer, Dice, Hand, Path, Say, Step as PathStep};
use crate::kingdom::{Kingdom, lookup};
use crate::replay::manors::books;
use crate::replay::{History, Month, Need, Record, events, steps};
use crate::rules::{Rules, Step};
use crate::source::{Code, Diagnostic, Text};

#[derive(Clone, Copy, Debug)]
pub struct Orders {
    pub seed: u64,
    /// The position of the last phase to roll; else all.
    pub through: Option<usize>,
    pub say: Say,
    pub hand: Hand,
}

impl Orders {
    /// The first thing that a month lacks, unless that lies beyond the last phase, or a rule was broken on the way.
    pub fn stop<'m>(&self, month: &'m Record, found: &[Diagnostic]) -> Option<&'m Need> {
        // The hex that Unrest costs is an error until it is named, but it is also the table's choice.
        let is_sound = found.iter().all(|problem| !problem.is_error() || problem.code == Code::MustLoseHex);
        month.needs.first().filter(|need| is_sound && self.through.is_none_or(|last| need.phase <= Some(last)))
    }
}

pub struct Rolled {
    /// With the dice written in.
    pub editor: TurnEditor,
    /// The rolls for an event, each with the position of its phase.
    pub draws: Vec<(usize, Draw)>,
    /// It ends with the month as it was played while rolling.
    pub history: History,
    /// The dice that the players are to throw, if it stopped for that.
    pub awaited: Option<Amount>,
}

impl Rolled {
    /// What it stopped for.
    pub fn need(&self, orders: Orders) -> Option<Need> {
        orders.stop(self.history.latest(), &self.history.violations.diagnostics).cloned()
    }
}

/// An Event phase, and where its entries belong.
struct Listed {
    agenda: Agenda,
    path: Path,
    /// How many of them the file has already.
    written: usize,
    phase: usize,
}

/// Rolls as [`roll`] does, and takes the assumed offer wherever that stops with a question.
pub fn roll_unasked(content: &LoadedCampaign, before: &History, editor: TurnEditor, orders: Orders) -> Option<Rolled> {
    let mut rolled = roll(content, before, editor, orders)?;
    while let Some(need) = rolled.need(orders)
        && let Some(offer) = need.question.as_ref().and_then(|question| question.offers.get(question.assumed))
    {
        rolled.editor.put(need.table(), &offer.keys)?;
        let further = roll(content, before, rolled.editor, orders)?;
        rolled = Rolled { draws: [rolled.draws, further.draws].concat(), ..further };
    }
    Some(rolled)
}

/// Plays `turn` after `history`, as far as the table has got with it.
pub fn listen(content: &LoadedCampaign, mut history: History, turn: &Turn, say: Say) -> History {
    let month = history.play_with(content, turn, &mut Dice::listening(say), |month| {
        steps::play_by(month, |month, step| {
            if month.needs.is_empty() {
                steps::take_step(month, step);
            }
        });
    });
    history.months.push(month);
    history
}

/// Rolls what the editor's turn lacks, when it follows `before`. Rolling stops at a choice that is the table's, and at
/// a broken rule, since later checks would be made with the wrong figures. None if the result cannot be written.
pub fn roll(content: &LoadedCampaign, before: &History, mut editor: TurnEditor, orders: Orders) -> Option<Rolled> {
    list_manors(content, &before.kingdom, &mut editor)?;
    remedies::list(content, before, &mut editor)?;
    let turn: Turn = editor.read(content)?;
    let (mut history, mut dice, mut listed) = (before.fork(), Dice::recording(orders.seed), Vec::new());
    let later = content.campaign.turns.get(before.months.len() + 1..).unwrap_or_default();
    let mut stock = items::NewStock::new(&content.rules, later);
    (dice.say, dice.hand) = (orders.say, orders.hand);
    let month = history.play_with(content, &turn, &mut dice, |month| {
        // With dice of its own for each step, one seed gives other dice each month, and the same whatever `through` is.
        let mut stream = (month.kingdom.turn as u64) << 32;
        for phase in 0..month.rules.phases.len() {
            steps::play_phase(month, phase, |month, step| {
                stream += 1;
                month.dice.switch(stream);
                match step {
                    Step::Events if month.dice.is_rolling() => listed.push(play_events(month, phase)),
                    _ => steps::take_step(month, step),
                }
                if month.violations.diagnostics.iter().any(Diagnostic::is_error) {
                    month.dice.stop();
                }
                stock.roll_after(month, step);
            });
            if orders.through == Some(phase) {
                month.dice.stop();
            }
        }
    });
    history.months.push(month);
    listed.iter().try_for_each(|events| write_events(&mut editor, events, &content.rules))?;
    let mut by_place: Vec<(Path, Vec<Answer>)> = Vec::new();
    for answered in dice.take_record() {
        match by_place.iter_mut().find(|(path, _)| *path == answered.path) {
            Some((_, answers)) => answers.push(answered.answer),
            None => by_place.push((answered.path, vec![answered.answer])),
        }
    }
    by_place.iter().try_for_each(|(path, answers)| editor.add_rolls(path.steps(), answers))?;
    stock.write(&mut editor, &content.rules)?;
    editor.read(content)?;
    Some(Rolled {
        editor,
        draws: listed.into_iter().filter_map(|events| Some((events.phase, events.agenda.draw?))).collect(),
        history,
        awaited: dice.awaited,
    })
}

/// Gives each manor that plays its own month an entry for its dice.
fn list_manors(content: &LoadedCampaign, kingdom: &Kingdom, editor: &mut TurnEditor) -> Option<()> {
    let listed: Vec<_> =
        editor.read(content)?.manors.iter().map(|entry| lookup::find_manor(kingdom, &entry.name)).collect();
    let mut unlisted = kingdom.land().all_manors().filter(|&(id, manor)| manor.advanced && !listed.contains(&Some(id)));
    unlisted.try_for_each(|(_, manor)| editor.add_section("manor", "name", &Value::from(&*manor.name)))
}

fn play_events(month: &mut Month<'_>, phase: usize) -> Listed {
    let (before, written) = (month.kingdom.clone(), month.turn.events.as_deref());
    let mut agenda = Agenda::new(&before, written, month.dice);
    if written.is_some_and(|entries| !entries.is_empty()) {
        month.dice.leap();
    }
    events::play(month, &agenda.entries);
    agenda.spare_the_unharmed(&before, month.kingdom);
    Listed {
        agenda,
        path: books::in_the_turn(month, Path::new("events")),
        written: written.map_or(0, <[_]>::len),
        phase,
    }
}

fn write_events(editor: &mut TurnEditor, events: &Listed, rules: &Rules) -> Option<()> {
    let (written, new) = events.agenda.entries.split_at(events.written);
    for (index, entry) in written.iter().enumerate() {
        let path = events.path.index(index);
        targets(entry, rules).try_for_each(|(key, value)| editor.add(path.steps(), key, &value))?;
    }
    if new.is_empty() && events.agenda.draw.is_none() {
        return Some(());
    }
    let table = |entry: &EventEntry| {
        let keys = [("type", rules.events.name(entry.kind).into())].into_iter().chain(targets(entry, rules));
        Value::Table(keys.map(|(key, value)| (key.to_owned(), value)).collect())
    };
    let Some((PathStep::Key(key), parent)) = events.path.steps().split_last() else { return None };
    editor.extend(parent, key, &new.iter().map(table).collect::<Vec<_>>())
}

/// The keys that say what an event strikes.
fn targets(entry: &EventEntry, rules: &Rules) -> impl Iterator<Item = (&'static str, Value)> {
    let name = |text: &Text| Value::from(&*text.value);
    let district = |text: &Text| text.parse::<i64>().map_or_else(|_| name(text), Value::from);
    let keys: [(&str, Vec<Value>); 9] = [
        ("in", entry.settlement.iter().map(name).collect()),
        ("district", entry.district.iter().map(district).collect()),
        ("hex", entry.hex.iter().map(name).collect()),
        ("terrain", entry.terrain.iter().map(|&terrain| rules.terrain.name(terrain).into()).collect()),
        ("target", entry.target.iter().map(name).collect()),
        ("at", entry.at.iter().filter_map(|place| place.lots()).map(|lots| lots.to_string().into()).collect()),
        ("building", entry.building.iter().map(|&kind| rules.buildings.name(kind).into()).collect()),
        ("improvement", entry.improvement.iter().map(|&kind| rules.features.name(kind).into()).collect()),
        ("demolish", entry.demolish.then_some(true.into()).into_iter().collect()),
    ];
    keys.into_iter()
        .filter_map(|(key, mut values)| Some((key, if values.len() > 1 { values.into() } else { values.pop()? })))
}
