//! Why a figure differs: the ledger lines of its month, or its terms.

use std::collections::HashMap;

use indexmap::IndexMap;
use serde::Serialize;

use super::Month;
use super::figures::{Figure, Holder, Measure, Version};
use crate::campaign::Headline;
use crate::kingdom::{Cause, Kingdom, Term, lookup};
use crate::project::Place;
use crate::replay::{self, Account, Happening, Record};
use crate::rules::Stat;
use crate::source::Span;

#[derive(Serialize)]
pub struct Reason {
    pub why: String,
    /// What it adds in each version, which is 0 where it is absent.
    pub old: i64,
    pub new: i64,
    /// The GM's line in each version, if one gave rise to it.
    pub old_at: Option<Place>,
    pub new_at: Option<Place>,
}

/// A ledger line or a term.
struct Part {
    why: String,
    amount: i64,
    span: Option<Span>,
}

pub(super) fn explain(old: &Version, new: &Version, months: &mut [Month]) {
    let parts = parts_by_change(old, months).into_iter().zip(parts_by_change(new, months));
    let mut told: HashMap<Figure, HashMap<String, (i64, i64)>> = HashMap::new();
    for (change, (old_parts, new_parts)) in months.iter_mut().flat_map(|month| &mut month.figures).zip(parts) {
        let mut reasons = compare((old, &old_parts), (new, &new_parts));
        // A term lasts, where a ledger line belongs to its month.
        if account_of(change.figure.measure).is_none() {
            let now = reasons.values().map(|it| (it.why.clone(), (it.old, it.new))).collect();
            let before = told.insert(change.figure.clone(), now).unwrap_or_default();
            reasons.retain(|why, it| before.get(why).map_or(0, |(old, new)| new - old) != it.new - it.old);
        } else {
            reasons.retain(|_, it| it.old != it.new);
        }
        change.reasons = reasons.into_values().collect();
    }
}

/// The parts of each figure of each of `months`, in their order. A history keeps no terms, so it is played again.
fn parts_by_change(version: &Version, months: &[Month]) -> Vec<Vec<Part>> {
    let Some(last) = months.last() else { return Vec::new() };
    let (mut found, mut months) = (Vec::new(), months.iter().peekable());
    replay::replay_watched(version.content, version.history.months_through(last.turn), |kingdom| {
        let Some(month) = months.next_if(|month| month.turn == kingdom.turn) else { return };
        let record = version.history.record(month.turn);
        found.extend(month.figures.iter().map(|change| parts(kingdom, record, &change.figure).unwrap_or_default()));
    });
    found
}

fn account_of(measure: Measure) -> Option<Account> {
    match measure {
        Measure::Headline(Headline::Treasury) => Some(Account::Treasury),
        Measure::Headline(Headline::Unrest) => Some(Account::Unrest),
        _ => None,
    }
}

fn parts(kingdom: &Kingdom, record: &Record, figure: &Figure) -> Option<Vec<Part>> {
    let land = kingdom.land();
    let (manor, town) = match &figure.holder {
        Holder::Kingdom => (None, None),
        Holder::Manor(name) => (Some(lookup::find_manor(kingdom, name)?), None),
        Holder::Settlement(name) => lookup::find_settlement(kingdom, name).map(|id| (land[id].manor, Some(id)))?,
        Holder::Army(_) => return None,
    };
    let own = manor.map(|manor| kingdom.manor_view(manor));
    let books = own.as_ref().unwrap_or(kingdom);
    let part = |cause, amount, span| Part { why: books.name_of(cause), amount, span };
    let terms = |terms: Vec<Term>| terms.iter().map(|term| part(term.source, term.amount, term.span)).collect();
    if let Some(wanted) = account_of(figure.measure) {
        let lines = record.log.iter().flat_map(|entry| entry.of(manor)).filter_map(|entry| match entry.what {
            Happening::Change { account, amount, cause, .. } if account == wanted => {
                Some(part(cause, amount, Some(entry.span)))
            }
            _ => None,
        });
        return Some(lines.collect());
    }
    Some(match figure.measure {
        Measure::Stat(stat) => terms(books.terms_of(town?, stat)),
        Measure::Headline(Headline::Size) => {
            let hexes = land.claimed().map(|(id, hex)| part(Cause::Hex(id), 1, Some(hex.origin.span())));
            hexes.chain([Part { why: "Land kept as counts".into(), amount: land.counted_size(), span: None }]).collect()
        }
        Measure::Headline(Headline::Surplus) => {
            terms(books.terms(Stat::Consumption).into_iter().map(|it| Term { amount: -it.amount, ..it }).collect())
        }
        Measure::Headline(figure) => terms(books.terms(figure.stat()?)),
        Measure::Army(_) => return None,
    })
}

/// One reason for each name. Of several parts with that name, it points at one that the other version lacks.
fn compare(old: (&Version, &[Part]), new: (&Version, &[Part])) -> IndexMap<String, Reason> {
    let mut reasons = IndexMap::new();
    for (is_new, (version, parts), (other, other_parts)) in [(true, new, old), (false, old, new)] {
        let mut twins: HashMap<_, usize> = HashMap::new();
        other_parts.iter().for_each(|part| *twins.entry(likeness(other, part)).or_default() += 1);
        for part in parts {
            let blank = || Reason { why: part.why.clone(), old: 0, new: 0, old_at: None, new_at: None };
            let reason = reasons.entry(part.why.clone()).or_insert_with(blank);
            let (sum, at) =
                if is_new { (&mut reason.new, &mut reason.new_at) } else { (&mut reason.old, &mut reason.old_at) };
            *sum = sum.saturating_add(part.amount);
            match twins.get_mut(&likeness(version, part)) {
                Some(count @ 1..) => *count -= 1,
                _ if at.is_none() => {
                    *at = part.span.filter(|&span| span != Span::default()).map(|it| Place::of(version.sources, it));
                }
                _ => {}
            }
        }
    }
    reasons
}

/// What makes two parts the same, wherever in their files they stand.
fn likeness<'a>(version: &Version<'a>, part: &'a Part) -> (&'a str, i64, Option<&'a str>) {
    (&part.why, part.amount, part.span.and_then(|span| version.sources.text(span.file).get(span.range())))
}
