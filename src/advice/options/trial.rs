//! Playing the month with one more entry, and seeing what that changes.

use super::{Offer, Subject};
use crate::campaign::edit::read_turn;
use crate::campaign::{Expected, LoadedCampaign, ManorTurn, Turn};
use crate::dice::Dice;
use crate::kingdom::manors::household;
use crate::kingdom::{Condition, Kingdom, Manor, lookup};
use crate::replay::{Happening, History, ManorDeed, Record, steps};
use crate::rules::{Changed, Id, Stat, Step, UnrestFloor};
use crate::source::{Code, Diagnostic, Text};

pub type Verdict = Result<Offer, Vec<Diagnostic>>;

pub struct Trial<'a> {
    content: &'a LoadedCampaign,
    before: &'a History,
    turn: Turn,
    /// The manor whose own month is added to, if it is not the kingdom's.
    manor: Option<Id<Manor>>,
    as_written: Played,
}

struct Played {
    record: Record,
    problems: Vec<Diagnostic>,
    /// The kingdom at the end of some steps.
    after: Vec<(Step, Kingdom)>,
}

impl<'a> Trial<'a> {
    pub fn new(content: &'a LoadedCampaign, before: &'a History, turn: &Turn, manor: Option<Id<Manor>>) -> Self {
        // Any further action would upset the GM's own figures for the month.
        let mut turn = Turn { expect: Expected::default(), ..turn.clone() };
        turn.manors.iter_mut().for_each(|entry| entry.own.turn.expect = Expected::default());
        let steps = manor.map_or(&[Step::Claim, Step::Build, Step::Improve, Step::Edicts][..], |_| &[Step::Build]);
        let as_written = play(content, before, &turn, manor, steps);
        Self { content, before, turn, manor, as_written }
    }

    /// The kingdom that a further entry of this step would find; none if the month has no such step.
    pub fn kingdom_at(&self, step: Step) -> Option<&Kingdom> {
        self.as_written.after.iter().find(|(other, _)| *other == step).map(|(_, kingdom)| kingdom)
    }

    pub fn into_month(mut self) -> (String, Kingdom) {
        let last = self.as_written.after.pop().map_or_else(|| self.before.kingdom.clone(), |(_, kingdom)| kingdom);
        (self.as_written.record.name, last)
    }

    /// Fails with those of `problems` that are errors and not waived: a quick answer that spares a trial.
    pub fn unwaived(&self, problems: impl IntoIterator<Item = Diagnostic>) -> Result<(), Vec<Diagnostic>> {
        let is_waived =
            |code| [&self.before.violations.allow, &self.turn.notes.allow].iter().any(|all| all.contains(&code));
        let errors: Vec<_> = problems.into_iter().filter(|one| one.is_error() && !is_waived(one.code)).collect();
        if errors.is_empty() { Ok(()) } else { Err(errors) }
    }

    /// The turn itself, or the manor's entry in it.
    fn own_part<'t>(&self, turn: &'t mut Turn) -> &'t mut Turn {
        let (Some(manor), kingdom) = (self.manor, &self.before.kingdom) else { return turn };
        let listed = turn.manors.iter().position(|entry| lookup::find_manor(kingdom, &entry.name) == Some(manor));
        let position = listed.unwrap_or_else(|| {
            let name = Text { value: kingdom.land()[manor].name.clone(), span: turn.span() };
            turn.manors.push(ManorTurn { name, ..ManorTurn::default() });
            turn.manors.len() - 1
        });
        &mut turn.manors[position].own.turn
    }

    /// The offer, if adding `entry` to the turn brings no new error.
    pub fn with(&self, subject: Subject, entry: toml::Value) -> Verdict {
        let (step, toml, mut turn) = (subject.step(), entry.to_string(), self.turn.clone());
        let addition = read_turn(self.content, &format!("{} = {toml}", subject.key()))?;
        self.own_part(&mut turn).build.extend(addition.build);
        turn.claim.extend(addition.claim);
        turn.improve.extend(addition.improve);
        turn.edicts.extend(addition.edicts);
        let Played { record, mut problems, mut after } = play(self.content, self.before, &turn, self.manor, &[step]);
        problems.retain(|new| !self.as_written.problems.iter().any(|old| (old.code, old.span) == (new.code, new.span)));
        let (Some(without), Some((_, mut with))) = (self.kingdom_at(step), after.pop()) else { return Err(problems) };
        if problems.iter().any(Diagnostic::is_error) {
            return Err(problems.into_iter().filter(Diagnostic::is_error).collect());
        }
        let mut offer = Offer {
            subject,
            cost: without.treasury - with.treasury,
            months: 0,
            changes: Vec::new(),
            fits: Vec::new(),
            toml,
            terms: Vec::new(),
            is_covered: with.treasury >= without.treasury.min(0),
            notes: problems.iter().filter(|one| one.code != Code::OutcomeKept).map(|one| one.message.clone()).collect(),
        };
        if !offer.is_covered {
            offer.notes.push(format!("the Treasury is {} BP short as the month stands", -with.treasury));
        }
        let asks_more =
            record.needs.iter().filter(|need| need.path.steps()[0] == crate::dice::Step::Key(subject.key()));
        let asks_more = asks_more.filter(|need| !self.as_written.record.needs.iter().any(|old| old.path == need.path));
        offer.notes.extend(asks_more.map(|need| format!("it needs {}", need.text)));
        if step == Step::Build {
            finish_work(&mut offer, &record, &mut with);
        }
        offer.changes = changes(subject, without, &with);
        Ok(offer)
    }
}

fn play(content: &LoadedCampaign, before: &History, turn: &Turn, manor: Option<Id<Manor>>, watched: &[Step]) -> Played {
    let (mut history, mut after) = (before.fork(), Vec::<(Step, Kingdom)>::new());
    let record = history.play_with(content, turn, &mut Dice::default(), |month| {
        steps::play_by(month, |month, step| {
            steps::take_step(month, step);
            if month.kingdom.viewpoint() == manor
                && watched.contains(&step)
                && after.iter().all(|(seen, _)| *seen != step)
            {
                after.push((step, month.kingdom.clone()));
            }
        });
    });
    Played { record, problems: history.violations.diagnostics, after }
}

/// A building that takes months is offered at its whole price, and for what it gives when it is done.
fn finish_work(offer: &mut Offer, record: &Record, kingdom: &mut Kingdom) {
    let happenings = record.log.iter().flat_map(|entry| entry.of(kingdom.viewpoint())).map(|entry| &entry.what);
    let is_purchase = |what: &&Happening| {
        use Happening::*;
        matches!(what, Built { cost: Some(_), .. } | Begun { .. } | Manor(_, ManorDeed::SeatBegun { .. }))
    };
    let finished = match happenings.rev().find(is_purchase) {
        Some(&Happening::Begun { settlement, building, cost, months, .. }) => {
            (offer.cost, offer.months) = (cost, months);
            kingdom.land_mut()[settlement][building].condition = Condition::Working;
            Some(kingdom.land()[settlement][building].kind)
        }
        Some(&Happening::Manor(manor, ManorDeed::SeatBegun { cost, .. })) => {
            let Some((seat, work)) = kingdom.land()[manor].rising else { return };
            (offer.cost, offer.months) = (cost, if work.price > 0 { work.months } else { 0 });
            kingdom.land_mut()[manor].seat = Some(seat);
            household::seat_building(kingdom, manor)
        }
        _ => None,
    };
    let unrest = kingdom.unrest + finished.map_or(0, |kind| kingdom.rules.buildings[kind].unrest);
    kingdom.unrest = if kingdom.rules.unrest_floor == UnrestFloor::Zero { unrest.max(0) } else { unrest };
}

fn changes(subject: Subject, without: &Kingdom, with: &Kingdom) -> Vec<(Changed, i64)> {
    let unrest = with.unrest - without.unrest;
    let (old, new) = (without.totals(), with.totals());
    let local = match subject {
        Subject::Building { settlement, .. } => Some(settlement),
        Subject::Edict(..) => without.capital,
        _ => None,
    };
    let is_village = local.is_some_and(|settlement| with.land()[settlement].manor.is_some());
    let local = local.map(|settlement| (without.totals_of(settlement), with.totals_of(settlement)));
    let is_shown = |&&stat: &&Stat| match stat {
        Stat::Population => false,
        Stat::Fame | Stat::Infamy => with.rules.fame.is_some(),
        _ => true,
    };
    let change = |&stat: &Stat| match &local {
        Some((old, new)) if stat.is_local() || is_village && Stat::CHECKS.contains(&stat) => new[stat] - old[stat],
        _ => new[stat] - old[stat] + if Stat::CHECKS.contains(&stat) { unrest } else { 0 },
    };
    let mut changes: Vec<_> =
        Stat::ALL.iter().filter(is_shown).map(|stat| (Changed::Figure(*stat), change(stat))).collect();
    changes.insert(Stat::CHECKS.len(), (Changed::Unrest, unrest));
    changes.retain(|&(_, amount)| amount != 0);
    changes
}

pub fn table<const N: usize>(keys: [(&str, Option<toml::Value>); N]) -> toml::Value {
    toml::Value::Table(keys.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect())
}
