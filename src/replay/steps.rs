//! The order of a month: how it begins, which rules each step plays, and how it ends.

use super::abroad::sovereignty;
use super::council::leaders;
use super::edicts::{endowment, special, standing};
use super::items::{market, shelves, stock};
use super::land::{claims, improvements, losses};

use super::manors::{books, officers, oversight, own_month, village_life};
use super::money::{consumption, deposits, grants, taxes, withdrawals};
use super::month::OwnMonth;
use super::settlements::{attributes, building, people, settling, works};
use super::war::{military, pay};
use super::{
    LogEntry, Month, Need, Violations, appearances, corrections, dependants, events, milestones, moves, upkeep,
};
use crate::campaign::{Notes, Turn};
use crate::dice::Dice;
use crate::kingdom::{Allowance, Kingdom, Until, secrets};
use crate::rules::Step;

/// Starts the kingdom's next turn. Then [`play`] it, or take its steps one by one, and [`finish`].
pub fn begin<'a>(
    kingdom: &'a mut Kingdom,
    turn: &'a Turn,
    dice: &'a mut Dice,
    violations: &'a mut Violations,
) -> Month<'a> {
    let mut month = Month::new(kingdom, turn, dice, violations);
    month.kingdom.turn += 1;
    // What happens as the month begins is told with its first phase.
    month.phase = month.rules.phases.first().map(|_| 0);
    leaders::mark_absences(&mut month);
    works::finish(&mut month);
    oversight::begin(&mut month);
    grants::receive(&mut month, &turn.grant);
    month.phase = None;
    month
}

pub fn play(month: &mut Month) {
    play_by(month, take_step);
}

/// Plays every phase, with `take` for each step.
pub fn play_by(month: &mut Month, mut take: impl FnMut(&mut Month<'_>, Step)) {
    (0..month.rules.phases.len()).for_each(|phase| play_phase(month, phase, &mut take));
}

/// Plays one phase, with `take` for each step of the kingdom, and then of each manor that has a month of its own.
pub fn play_phase(month: &mut Month, position: usize, mut take: impl FnMut(&mut Month<'_>, Step)) {
    take_steps(month, position, &mut take);
    play_manors(month, position, &mut take);
}

fn take_steps(month: &mut Month, position: usize, take: &mut dyn FnMut(&mut Month<'_>, Step)) {
    let rules = month.rules.clone();
    let phase = &rules.phases[position];
    if phase.needs_land && month.kingdom.size() == 0 {
        return;
    }
    month.phase = Some(position);
    for &step in &phase.steps {
        take(month, step);
        dependants::review(month);
    }
}

pub fn take_step(month: &mut Month, step: Step) {
    if let Some(manor) = month.manor {
        return manor_step(month, manor, step);
    }
    let turn = month.turn;
    match step {
        Step::Stability => upkeep::stability(month),
        Step::Consumption => {
            endowment::neglect(month);
            own_month::collect_tribute(month);
            appearances::keep_up(month, |month| {
                consumption::settle(month);
                pay::keep_armies(month);
            });
            pay::rally(month);
        }
        Step::Items => {
            works::neglect(month);
            shelves::drop_unhoused(month);
            moves::restock(month);
        }
        Step::Unrest => {
            sovereignty::hold_vassals(month);
            upkeep::add_unrest(month);
            appearances::keep_up(month, village_life::thirst);
        }
        Step::Leaders => leaders::change(month),
        Step::Abandon => losses::abandon(month),
        Step::Claim => claims::claim_all(month),
        Step::Settle => settling::settle_all(month),
        Step::Build => building::build_all(month),
        Step::Improve => {
            improvements::improve_all(month);
            military::play(month);
        }
        Step::Edicts => {
            standing::change_edicts(month);
            special::issue_edicts(month);
        }
        Step::Deposit => deposits::deposit_all(month),
        Step::Withdraw => withdrawals::withdraw_all(month),
        Step::Sell => market::trade(month),
        Step::Income => appearances::keep_up(month, taxes::collect),
        Step::Events => events::play(month, turn.events.as_deref().unwrap_or_default()),
    }
}

/// Applies the GM's corrections, ends what lasted only this month, and gives the log and what is missing.
pub(super) fn finish(mut month: Month) -> (Vec<LogEntry>, Vec<Need>) {
    special::close(&mut month);
    dependants::review(&mut month);
    month.phase = None;
    oversight::finish(&mut month);
    let arrivals = &month.turn.people;
    people::install(&mut month, arrivals, None);
    corrections::apply(&mut month);
    let turn = month.kingdom.turn;
    month.kingdom.modifiers.retain(|modifier| !matches!(modifier.until, Until::EndOf(last) if last <= turn));
    month.kingdom.allowance = Allowance::default();
    leaders::end_absences(&mut month);
    attributes::expire(&mut month);
    shelves::drop_unhoused(&mut month);
    milestones::note_size(&mut month);
    milestones::award(&mut month);
    if month.needs.is_empty() {
        let turn = month.turn;
        corrections::expect(&mut month, &turn.expect);
    }
    secrets::catch_up(month.kingdom);
    (appearances::final_log(&mut month), month.needs)
}

fn manor_step(month: &mut Month, OwnMonth { id, entry, .. }: OwnMonth<'_>, step: Step) {
    let turn = month.turn;
    match step {
        Step::Stability => upkeep::stability(month),
        Step::Consumption => {
            own_month::collect_tribute(month);
            appearances::keep_up(month, consumption::settle);
        }
        Step::Items => stock::fill(month, turn.stock.as_deref().unwrap_or_default(), None),
        Step::Unrest => {
            upkeep::add_unrest(month);
            appearances::keep_up(month, village_life::thirst);
            own_month::envy(month, entry.own.loyalty_roll.as_ref());
        }
        Step::Leaders => officers::appoint(month, id, &entry.leaders),
        Step::Settle => settling::settle_all(month),
        Step::Build => {
            building::build_all(month);
            if let Some(troops) = entry.troops {
                month.action(&Notes::at(month.span()), |month| own_month::keep_troops(month, id, troops));
            }
        }
        Step::Deposit => deposits::deposit_all(month),
        Step::Withdraw => withdrawals::withdraw_all(month),
        Step::Sell => market::trade(month),
        Step::Income if entry.tax_holiday.value => {
            month.at(entry.tax_holiday.span, |month| own_month::tax_holiday(month, id))
        }
        Step::Income => appearances::keep_up(month, taxes::collect),
        Step::Events => events::play(month, turn.events.as_deref().unwrap_or_default()),
        _ => {}
    }
}

/// The manors' part of the phase at `position`, with `take` for each step of those that keep their own books.
fn play_manors(month: &mut Month, position: usize, take: &mut dyn FnMut(&mut Month<'_>, Step)) {
    if month.kingdom.land().manors.is_empty() {
        return;
    }
    month.phase = Some(position);
    if month.rules.phases[position].steps.contains(&Step::Leaders) {
        books::all(month).for_each(|id| oversight::oversee(month, id));
    }
    secrets::known::show_to_manors(month.kingdom);
    books::each_advanced(month, |month| take_steps(month, position, take));
}
