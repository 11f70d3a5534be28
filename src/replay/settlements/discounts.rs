//! The one-use discounts of an opening position, which may or may not have paid for the buildings that stand there.

use crate::campaign::SettlementEntry;
use crate::kingdom::Settlement;
use crate::replay::Month;
use crate::rules::{Building, Id};
use crate::source::{Code, Diagnostic, Fix, list, quoted};

/// Asks once a settlement; any `spent` in it is the answer.
pub fn ask_if_spent(month: &mut Month, settlement: Id<Settlement>, entry: &SettlementEntry) {
    let buildings = &month.rules.buildings;
    if !month.rules.construction.discounts_once || entry.buildings.iter().any(|building| building.spent.is_some()) {
        return;
    }
    let mut at_full_price: Vec<Id<Building>> =
        month.kingdom.land()[settlement].standing().map(|(_, built)| built.kind).collect();
    let mut answers = Vec::new();
    for giver in entry.buildings.iter().filter(|giver| giver.months.is_none()) {
        let Some(kind) = giver.kind.0 else { continue };
        // What an entry has spent holds for each of its buildings.
        let mut take = |wanted: &&Id<Building>| {
            let mut left = giver.how_many();
            at_full_price.retain(|other| {
                let is_taken = left > 0 && other == *wanted && *other != kind;
                left -= usize::from(is_taken);
                !is_taken
            });
            left < giver.how_many()
        };
        let spent: Vec<_> =
            buildings[kind].discounts.iter().filter(|it| take(it)).map(|&it| quoted(buildings.name(it))).collect();
        if !spent.is_empty() {
            answers.push((buildings.name(kind), giver.terms.notes.span, format!("spent = [{}]", spent.join(", "))));
        }
    }
    let Some(&(first, span, _)) = answers.first() else { return };
    let lines = list(answers.iter().map(|(name, _, pair)| format!("`{pair}` to the {name}")), "and");
    let changes = answers.iter().flat_map(|(_, span, pair)| Fix::add_key(*span, "type", pair.clone()).changes);
    let message =
        format!("were buildings of {} bought at half price? Its one-use discounts all count as unspent", entry.name);
    let problem = Diagnostic::warning(Code::Suspicious, entry.name.span, message)
        .hint(format!("if they were, add {lines}"))
        .hint(format!("if the discounts are still to be had, add `spent = []` to the {first}"))
        .fixes([Fix::new("Mark the discounts as spent", changes), Fix::add_key(span, "type", "spent = []".into())]);
    month.report([problem]);
}
