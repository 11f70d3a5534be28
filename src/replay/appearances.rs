//! What a month would have cost and brought, if the kingdom were as the players know it.
//!
//! An army that was disbanded in secret still draws its pay in their ledger, and a hidden discount lowers no price.
//! The difference is a hidden change, so the balances stay true. Only the replay for their edition keeps this up.

use std::ops::Range;

use super::{Happening, LogEntry, Month};
use crate::kingdom::secrets::known;

/// What the players are told in place of some entries of the log.
pub struct Retelling {
    entries: Range<usize>,
    told: Vec<LogEntry>,
}

/// Plays a rule that makes nothing new, and tells the players what it does to the kingdom that they know.
pub fn keep_up(month: &mut Month, rule: impl Fn(&mut Month)) {
    let Some(mut known) = known::in_play(month.kingdom) else { return rule(month) };
    let (mut dice, mut violations) = Default::default();
    let mut seeming = Month::new(&mut known, month.turn, &mut dice, &mut violations);
    (seeming.phase, seeming.manor, seeming.notes) = (month.phase, month.manor, month.notes.clone());
    // A rule may ask what the month has chosen so far.
    seeming.log.clone_from(&month.log);
    rule(&mut seeming);
    let first = month.log.len();
    let told = seeming.log.split_off(first);
    rule(month);
    month.retellings.push(Retelling { entries: first..month.log.len(), told });
}

/// Tells the players of the entries from `first` on as `change` leaves them.
pub fn retell(month: &mut Month, first: usize, change: impl FnOnce(&mut Vec<LogEntry>)) {
    if !known::keeps_up_appearances(month.kingdom) {
        return;
    }
    let mut told = month.log[first..].to_vec();
    change(&mut told);
    month.retellings.push(Retelling { entries: first..month.log.len(), told });
}

/// Tells the players that the action which is logged from `first` on cost `unseen` less than it did.
pub fn retell_price(month: &mut Month, first: usize, unseen: i64) {
    if unseen != 0 {
        retell(month, first, |told| lower_price(told, unseen));
    }
}

pub fn lower_price(told: &mut [LogEntry], unseen: i64) {
    for entry in told {
        match &mut entry.what {
            Happening::Claimed { cost: Some(cost), .. }
            | Happening::Improved { cost: Some(cost), .. }
            | Happening::Built { cost: Some(cost), .. } => *cost -= unseen,
            Happening::Change { account: super::Account::Treasury, amount, .. } => *amount += unseen,
            _ => {}
        }
    }
}

/// The month's log, when no rule will read it again.
pub fn final_log(month: &mut Month) -> Vec<LogEntry> {
    let mut log = std::mem::take(&mut month.log);
    for Retelling { entries, told } in month.retellings.drain(..).rev() {
        let is_anarchy = |entry: &LogEntry| matches!(entry.what, Happening::Anarchy(_));
        let true_rest = log[entries.clone()].iter().filter_map(|entry| match entry.what {
            Happening::Change { .. } => Some(LogEntry { hidden: true, ..entry.clone() }),
            _ => is_anarchy(entry).then(|| entry.clone()),
        });
        let taken_back = told.iter().filter_map(|entry| {
            let Happening::Change { account, amount, balance, cause } = entry.what else { return None };
            let what = Happening::Change { account, amount: -amount, balance, cause };
            Some(LogEntry { hidden: true, what, ..*entry })
        });
        let hidden: Vec<LogEntry> = taken_back.chain(true_rest).collect();
        log.splice(entries, told.into_iter().filter(|entry| !is_anarchy(entry)).chain(hidden));
    }
    log
}
