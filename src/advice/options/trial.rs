//! Playing the month with one more entry, and seeing what that changes.

use std::collections::HashMap;
use std::hash::Hash;

use rayon::prelude::*;

use super::{Kind, Offer, Subject, armies, edicts};
use crate::campaign::edit::read_turn;
use crate::campaign::{Expected, LoadedCampaign, ManorTurn, Turn};
use crate::dice::{Average, Dice, Step as PathStep};
use crate::kingdom::manors::household;
use crate::kingdom::{Condition, Kingdom, Manor, Standing, lookup};
use crate::replay::{Happening, History, ManorDeed, Need, Record, steps};
use crate::rules::{Changed, Id, Stat, Step, UnrestFloor};
use crate::source::{Code, Diagnostic, Text};

const SPENDING: [Step; 5] = [Step::Claim, Step::Settle, Step::Build, Step::Improve, Step::Edicts];

pub type Verdict = Result<Offer, Vec<Diagnostic>>;

pub struct Trial<'a> {
    content: &'a LoadedCampaign,
    before: History,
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
    /// The deepest debt that the council's spending leads to from then on.
    lowest: i64,
}

impl<'a> Trial<'a> {
    pub fn new(content: &'a LoadedCampaign, before: &History, turn: &Turn, manor: Option<Id<Manor>>) -> Self {
        // Any further action would upset the GM's own figures for the month.
        let mut turn = Turn { expect: Expected::default(), ..turn.clone() };
        turn.manors.iter_mut().for_each(|entry| entry.own.turn.expect = Expected::default());
        // Each trial copies this, and needs none of its figures.
        let mut before = before.fork();
        before.months.iter_mut().chain([&mut before.opening]).for_each(|record| record.standing = Standing::default());
        let as_written = play(content, &before, &turn, manor, manor.map_or(&SPENDING[..], |_| &[Step::Build]));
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

    /// The offer, if adding `entry` to the turn brings no new error but a lack of BP.
    pub fn with(&self, subject: Subject, entry: toml::Value) -> Verdict {
        let (step, turn) = (subject.kind().step(), self.turn_with(subject, entry.clone())?);
        let Played { record, mut problems, mut after, lowest } =
            play(self.content, &self.before, &turn, self.manor, &[step]);
        problems.retain(|new| !self.as_written.problems.iter().any(|old| (old.code, old.span) == (new.code, new.span)));
        let (Some(without), Some((_, mut with))) = (self.kingdom_at(step), after.pop()) else { return Err(problems) };
        let (errors, warnings): (Vec<_>, Vec<_>) = problems.into_iter().partition(Diagnostic::is_error);
        if errors.iter().any(|error| error.code != Code::CannotAfford) {
            return Err(errors);
        }
        let is_covered = errors.is_empty() && with.treasury >= without.treasury.min(0);
        let mut offer = Offer {
            subject,
            cost: (without.treasury - with.treasury).into(),
            months: 0,
            changes: Vec::new(),
            fits: Vec::new(),
            toml: entry.to_string(),
            terms: if subject.kind() == Kind::Recruit { armies::terms(&with) } else { Vec::new() },
            short: if is_covered { 0 } else { (-lowest).max(1) },
            unaffordable: errors,
            notes: warnings.into_iter().filter(|one| one.code != Code::OutcomeKept).map(|one| one.message).collect(),
        };
        // Every special edict waits for dice.
        let is_its = |need: &&Need| need.path.steps()[0] == PathStep::Key(subject.key());
        let asks_more = record.needs.iter().filter(is_its).filter(|_| subject.kind() != Kind::Special);
        let asks_more = asks_more.filter(|need| !self.as_written.record.needs.iter().any(|old| old.path == need.path));
        offer.notes.extend(asks_more.map(|need| format!("it needs {}", need.text)));
        if step == Step::Build {
            finish_work(&mut offer, &record, &mut with);
        }
        offer.changes = changes(subject, without, &with);
        Ok(offer)
    }

    /// A verdict on each subject that `check` finds nothing against. Those of one `likeness` share a trial, since a
    /// trial takes longer the larger the realm is.
    pub fn with_each<K: Eq + Hash>(
        &self,
        subjects: Vec<Subject>,
        check: impl Fn(Subject) -> Vec<Diagnostic>,
        likeness: impl Fn(Subject) -> Option<K>,
        entry: impl Fn(Subject) -> toml::Value + Sync,
    ) -> Vec<(Subject, Verdict)> {
        let (mut models, mut positions) = (Vec::new(), HashMap::new());
        let mut model_for = |subject| {
            let next = models.len();
            let position = likeness(subject).map_or(next, |likeness| *positions.entry(likeness).or_insert(next));
            models.extend((position == next).then_some(subject));
            position
        };
        let checked = subjects.into_iter().map(|it| (it, self.unwaived(check(it)).map(|()| model_for(it))));
        let checked: Vec<_> = checked.collect();
        let tried: Vec<Verdict> = models.into_par_iter().map(|model| self.with(model, entry(model))).collect();
        let like = |subject, model: usize| -> Verdict {
            Ok(Offer { subject, toml: entry(subject).to_string(), ..tried[model].clone()? })
        };
        checked.into_iter().map(|(subject, model)| (subject, model.and_then(|model| like(subject, model)))).collect()
    }

    fn turn_with(&self, subject: Subject, mut entry: toml::Value) -> Result<Turn, Vec<Diagnostic>> {
        if let (Subject::Army(sample, _), Some(keys)) = (subject, entry.as_table_mut())
            && armies::needs_edict(&self.before.kingdom, sample)
        {
            keys.insert("roll".into(), "pass".into());
        }
        let (new, mut turn) = (read_turn(self.content, &format!("{} = {entry}", subject.key()))?, self.turn.clone());
        self.own_part(&mut turn).build.extend(new.build);
        turn.claim.extend(new.claim);
        turn.settle.extend(new.settle);
        turn.improve.extend(new.improve);
        turn.military.recruit.extend(new.military.recruit);
        turn.edicts.extend(new.edicts);
        let (all, new) = (&mut turn.business, new.business);
        all.diplomacy.extend(new.diplomacy);
        all.exploration.extend(new.exploration);
        all.trade.extend(new.trade);
        all.vassalage.extend(new.vassalage);
        all.commission.extend(new.commission);
        all.endowment.extend(new.endowment);
        all.espionage.extend(new.espionage);
        all.festival.extend(new.festival);
        Ok(turn)
    }
}

fn play(content: &LoadedCampaign, before: &History, turn: &Turn, manor: Option<Id<Manor>>, watched: &[Step]) -> Played {
    let (mut history, mut after, mut lowest) = (before.fork(), Vec::<(Step, Kingdom)>::new(), 0);
    let record = history.play_without_figures(content, turn, &mut Dice::default(), |month| {
        for phase in 0..month.rules.phases.len() {
            steps::play_phase(month, phase, |month, step| {
                steps::take_step(month, step);
                if month.kingdom.viewpoint() != manor {
                    return;
                }
                if watched.contains(&step) && after.iter().all(|(seen, _)| *seen != step) {
                    after.push((step, month.kingdom.clone()));
                }
                if !after.is_empty() && SPENDING.contains(&step) {
                    lowest = lowest.min(month.kingdom.treasury);
                }
            });
        }
    });
    Played { record, problems: history.violations.diagnostics, after, lowest }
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
            (offer.cost, offer.months) = (cost.into(), months);
            kingdom.land_mut()[settlement][building].condition = Condition::Working;
            Some(kingdom.land()[settlement][building].kind)
        }
        Some(&Happening::Manor(manor, ManorDeed::SeatBegun { cost, .. })) => {
            let Some((seat, work)) = kingdom.land()[manor].rising else { return };
            (offer.cost, offer.months) = (cost.into(), if work.price > 0 { work.months } else { 0 });
            kingdom.land_mut()[manor].seat = Some(seat);
            household::seat_building(kingdom, manor)
        }
        _ => None,
    };
    let unrest = kingdom.unrest + finished.map_or(0, |kind| kingdom.rules.buildings[kind].unrest);
    kingdom.unrest = if kingdom.rules.unrest_floor == UnrestFloor::Zero { unrest.max(0) } else { unrest };
}

fn changes(subject: Subject, without: &Kingdom, with: &Kingdom) -> Vec<(Changed, Average)> {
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
    let dice = edicts::rolled_consumption(with) - edicts::rolled_consumption(without);
    let average =
        |stat: &Stat| Average::near(change(stat) as f64 + if *stat == Stat::Consumption { dice } else { 0.0 });
    let mut changes: Vec<_> =
        Stat::ALL.iter().filter(is_shown).map(|stat| (Changed::Figure(*stat), average(stat))).collect();
    changes.insert(Stat::CHECKS.len(), (Changed::Unrest, unrest.into()));
    changes.retain(|&(_, amount)| amount != Average::default());
    changes
}

/// `name`, with a number after it if need be.
pub fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name} {number}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

pub fn table<const N: usize>(keys: [(&str, Option<toml::Value>); N]) -> toml::Value {
    toml::Value::Table(keys.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect())
}
