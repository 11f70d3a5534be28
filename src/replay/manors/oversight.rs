//! What begins and ends each manor's month, and what the kingdom decides about it.

use std::mem::swap;

use super::{books, officers, own_month};
use crate::campaign::{Expected, ManorGrant};
use crate::kingdom::manors::ladder;
use crate::kingdom::{Allowance, Cause, Manor, Rule, Until, lookup, money};
use crate::replay::council::leaders;
use crate::replay::money::grants;
use crate::replay::{ManorDeed, Month, Violations, corrections};
use crate::rules::Id;
use crate::source::{Code, Diagnostic};

pub fn begin(month: &mut Month) {
    // A manor's own books, tried out by themselves, have no manors below them.
    if month.kingdom.viewpoint().is_none() {
        books::each_advanced(month, own_month::begin);
    }
}

/// What the kingdom decides about a manor.
pub fn oversee(month: &mut Month, id: Id<Manor>) {
    let Some(entry) = books::entry_of(month, id).map(|position| &month.turn.manors[position]) else { return };
    let quiet = entry.own.turn.notes.untold();
    month.action(&quiet, |month| {
        if entry.advanced && !std::mem::replace(&mut month.kingdom.land_mut()[id].advanced, true) {
            books::record(month, id, ManorDeed::Enfranchised);
        }
        if !month.kingdom.land()[id].advanced {
            let has_own_keys = entry.grant.is_some() || entry.troops.is_some() || entry.tax_holiday.value;
            if entry.own.keeps_books || has_own_keys || entry.deputy.is_some() {
                let message = format!("{} has no books of its own, so only its `leaders` belong here", entry.name);
                let hint = "build, settle and sell for it in the turn itself, or add `advanced = true`";
                month.report([Diagnostic::error(Code::BadValue, entry.name.span, message).hint(hint)]);
            }
            books::within(month, id, |own| officers::appoint(own, id, &entry.leaders));
        } else if let Some(ManorGrant::FromElsewhere(all)) = &entry.grant {
            books::within(month, id, |own| grants::receive(own, all));
        } else if let Some(ManorGrant::FromKingdom(grant)) = entry.grant {
            month.report(money::check_funds(month.kingdom, grant.value, grant.span));
            books::record(month, id, ManorDeed::Granted(grant.value));
            month.at(grant.span, |month| month.change_treasury(-grant.value, Cause::Manor(id)));
            let cause = Cause::Rule(Rule::Grant);
            books::within(month, id, |own| own.at(grant.span, |own| own.change_treasury(grant.value, cause)));
        }
    });
}

pub fn finish(month: &mut Month) {
    for (position, entry) in month.turn.manors.iter().enumerate() {
        let id = month.found(lookup::manor(month.kingdom, &entry.name));
        if let Some(first) = id.and_then(|id| books::entry_of(month, id)).filter(|&first| first != position) {
            let problem = Diagnostic::error(Code::BadValue, entry.name.span, "this manor is listed twice in one turn");
            month.report([problem.see(month.turn.manors[first].name.span, "first here").hint("merge the two")]);
        }
    }
    for id in books::all(month) {
        books::within(month, id, |own| close_own_month(own, id));
    }
}

fn close_own_month(month: &mut Month, id: Id<Manor>) {
    corrections::apply(month);
    let turn = month.kingdom.turn;
    month.kingdom.modifiers.retain(|modifier| !matches!(modifier.until, Until::EndOf(last) if last <= turn));
    month.kingdom.allowance = Allowance::default();
    // Any change to the land drops its sums.
    if !month.kingdom.land()[id].begun.is_empty() {
        month.kingdom.land_mut()[id].begun.clear();
    }
    leaders::end_absences(month);
    note_progress(month, id);
    if month.needs.is_empty() {
        expect_of_manor(month, id, &month.turn.expect);
    }
}

pub(super) fn expect_of_manor(month: &mut Month, id: Id<Manor>, expected: &Expected) {
    let trade_gaps =
        |violations: &mut Violations| swap(&mut violations.gaps, violations.manor_gaps.entry(id).or_default());
    trade_gaps(month.violations);
    corrections::expect(month, expected);
    trade_gaps(month.violations);
}

pub(super) fn note_progress(month: &mut Month, id: Id<Manor>) {
    for (position, village) in month.kingdom.land()[id].villages.clone().into_iter().enumerate() {
        if !village.has_thriven && ladder::thrives(month.kingdom, village.settlement) {
            month.kingdom.land_mut()[id].villages[position].has_thriven = true;
            books::record(month, id, ManorDeed::Thrives(village.settlement));
        }
    }
    let supported = ladder::is_supported(month.kingdom, id);
    if supported != month.kingdom.land()[id].was_supported {
        month.kingdom.land_mut()[id].was_supported = supported;
        books::record(month, id, ManorDeed::Supported(supported));
    }
}
