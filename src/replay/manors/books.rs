//! Taking steps in a manor's own books.

use std::mem::take;

use crate::campaign::Notes;
use crate::dice::Path;
use crate::kingdom::{Cause, Manor, edicts};
use crate::replay::month::OwnMonth;
use crate::replay::{Account, Happening, LogEntry, ManorDeed, Month, appearances};
use crate::rules::{Class, Id};
use crate::source::own_name;

/// Where a place in this month's entry lies within the kingdom's turn.
pub fn in_the_turn(month: &Month, path: Path) -> Path {
    month.manor.map_or(path, |manor| path.under("manor", manor.position))
}

pub(super) fn record(month: &mut Month, manor: Id<Manor>, deed: ManorDeed) {
    month.record(Happening::Manor(manor, deed));
}

pub fn all(month: &Month) -> impl Iterator<Item = Id<Manor>> + use<> {
    (0..month.kingdom.land().manors.len()).map(Id::new)
}

/// Where the manor's entry stands in the turn's `manor` list.
pub(super) fn entry_of(month: &Month, manor: Id<Manor>) -> Option<usize> {
    month.turn.manors.iter().position(|entry| own_name(&entry.name) == own_name(&month.kingdom.land()[manor].name))
}

/// Takes steps in a manor's own books, and then settles what they mean for the kingdom.
pub fn within(month: &mut Month, id: Id<Manor>, steps: impl FnOnce(&mut Month<'_>)) {
    let (position, mut unwritten) = (entry_of(month, id), month.unwritten.take().unwrap_or_default());
    unwritten.own.turn.notes.span = month.turn.span();
    unwritten.own.turn.notes.allow_site = month.turn.notes.allow_site;
    let entry = position.map_or(&*unwritten, |position| &month.turn.manors[position]);
    // An entry that is still to be written comes after those that are.
    let position = position.unwrap_or(month.turn.manors.len() + id.index());
    let (manor, notes) = (&month.kingdom.land()[id], &entry.own.turn.notes);
    let is_marked = notes.hidden || month.notes.hidden;
    let (name, hidden) = (manor.name.clone(), is_marked || manor.origin.is_hidden());
    let allow = [&month.notes.allow[..], &month.turn.notes.allow, &manor.origin.notes.allow].concat();
    let notes = Notes { span: notes.span, hidden, allow, allow_site: month.notes.allow_site, ..Notes::default() };
    let manor = OwnMonth { id, entry, position, medium_bp: sale_price(month, Class::Medium) };
    month.kingdom.open_books(Some(id));
    let (answered, needed, unrest) = (month.dice.answered(), month.needs.len(), month.kingdom.unrest);

    let mut inner = Month::new(month.kingdom, &entry.own.turn, month.dice, month.violations);
    (inner.manor, inner.phase, inner.notes, inner.needs) =
        (Some(manor), month.phase, notes.clone(), take(&mut month.needs));
    inner.hidden_with_manor = hidden && !is_marked;
    steps(&mut inner);
    let log = appearances::final_log(&mut inner);
    month.needs = inner.needs;
    month.unwritten = Some(unwritten);

    let unrest = month.kingdom.unrest - unrest;
    let unseen = unseen(month, &log);
    month.kingdom.open_books(None);
    month.dice.move_answers(answered, |path| path.under("manor", position));
    for need in &mut month.needs[needed..] {
        (need.manor, need.path) = (Some(id), need.path.under("manor", position));
        need.text = format!("{}, in the [[turn.manor]] of {name}", need.text);
    }
    if !log.is_empty() {
        month.action(&notes, |month| answer_for(month, id, log, unrest, unseen));
    }
}

fn sent(entry: &LogEntry) -> i64 {
    match entry.what {
        Happening::Manor(_, ManorDeed::Tribute(bp) | ManorDeed::Dues(bp)) => bp,
        _ => 0,
    }
}

/// The BP and the Unrest that reach the kingdom from what is hidden in a manor's log. Its books must be open.
fn unseen(month: &Month, log: &[LogEntry]) -> (i64, i64) {
    let is_secret = |cause| month.kingdom.is_hidden_at(cause, month.kingdom.turn);
    let hidden = log.iter().filter(|entry| entry.hidden || entry.what.cause().is_some_and(is_secret));
    hidden.fold((0, 0), |(bp, unrest), entry| match entry.what {
        Happening::Change { account: Account::Unrest, amount, .. } => (bp, unrest + amount),
        _ => (bp + sent(entry), unrest),
    })
}

fn answer_for(month: &mut Month, id: Id<Manor>, log: Vec<LogEntry>, unrest: i64, unseen: (i64, i64)) {
    let sent = log.iter().map(sent).sum();
    record(month, id, ManorDeed::Played(log));
    // The Unrest of a position reached in play has its manors' in it already.
    if !month.kingdom.land().is_vassal(id) || month.violations.as_played {
        return;
    }
    let first = month.log.len();
    month.change_treasury(sent, Cause::Manor(id));
    month.change_unrest(unrest, Cause::Manor(id));
    if unseen != (0, 0) {
        // What is hidden may have cancelled what is not, and left no entry.
        let accounts =
            [(Account::Treasury, sent, month.kingdom.treasury), (Account::Unrest, unrest, month.kingdom.unrest)];
        let (phase, span, hidden) = (month.phase, month.span(), month.notes.hidden);
        let cancelled = accounts.into_iter().filter(|&(_, amount, _)| amount == 0).map(|(account, amount, balance)| {
            let what = Happening::Change { account, amount, balance, cause: Cause::Manor(id) };
            LogEntry { phase, span, hidden, action: None, what }
        });
        appearances::retell(month, first, |told| {
            told.extend(cancelled);
            told.retain_mut(|entry| {
                let Happening::Change { account, amount, .. } = &mut entry.what else { return true };
                *amount -= if *account == Account::Unrest { unseen.1 } else { unseen.0 };
                *amount != 0
            });
        });
    }
}

pub fn each_advanced(month: &mut Month, mut steps: impl FnMut(&mut Month<'_>)) {
    for id in all(month) {
        if month.kingdom.land()[id].advanced {
            within(month, id, &mut steps);
        }
    }
}

/// What the kingdom gets for a shop's item.
pub(super) fn sale_price(month: &Month, class: Class) -> i64 {
    let by_tax = || edicts::levels_in_force(month.kingdom).find_map(|(_, level)| level.sale);
    month.rules.money.sales.class_bp.or_else(by_tax).unwrap_or_default().of(class)
}
