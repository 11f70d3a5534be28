//! Next month's bill in words: whole for a sheet, and part by part for the turn sheet.

use crate::dice::Amount;
use crate::document::thousands;
use crate::kingdom::Cause;
use crate::replay::{Bill, Charge};
use crate::report::Edition;
use crate::report::reference::words::{self, joined};

/// More would crowd the turn sheet.
const MOST_NAMED: usize = 6;

pub(super) fn of(edition: &Edition) -> Bill {
    Bill::next(edition.kingdom(), &edition.content.campaign.allow)
}

/// Whether the figure for Consumption says it all.
fn is_plain(bill: &Bill, consumption: i64) -> bool {
    bill.charges.is_empty() && bill.range() == [consumption; 2]
}

/// "15", or "16–18" where a part is rolled. Nothing if it is only `consumption`.
pub fn total(bill: &Bill, consumption: i64) -> Option<String> {
    let [least, most] = bill.range();
    let explodes = bill.consumption.dice.iter().any(|(dice, _)| dice.explodes);
    (!is_plain(bill, consumption)).then(|| match [least, most].map(thousands) {
        [least, _] if explodes => format!("{least}+"),
        [least, most] if least == most => least,
        [low, high] if least < 0 => format!("{low} to {high}"),
        [least, most] => format!("{least}–{most}"),
    })
}

/// "Consumption 4 + 1d3, army pay 4, instalments 7".
pub fn parts(bill: &Bill) -> String {
    let charges = Charge::ALL.map(|charge| Some(format!("{} {}", name(charge), thousands(sum(bill, charge)?))));
    joined([Some(format!("Consumption {}", consumption(bill)))].into_iter().chain(charges))
}

/// "4", "4 + 1d3" or "(4 + 1d3) × 50%".
pub(super) fn consumption(bill: &Bill) -> String {
    let due = &bill.consumption;
    if due.range[0] == due.range[1] {
        return thousands(due.range[0]);
    }
    let dice = due.dice.iter().map(|&(dice, halves): &(Amount, i64)| match (words::dice(dice), halves) {
        (dice, 1) => format!("{dice} ÷ 2"),
        (dice, 2) => dice,
        (dice, _) if halves % 2 == 0 => format!("{dice} × {}", halves / 2),
        (dice, _) => format!("{dice} × {halves} ÷ 2"),
    });
    let fixed = words::when(due.fixed > 0, thousands(due.fixed));
    let spare = words::when(due.fixed < 0, format!(" − {}", thousands(-due.fixed))).unwrap_or_default();
    let sum = fixed.into_iter().chain(dice).collect::<Vec<_>>().join(" + ") + &spare;
    let scales: String = due.percents.iter().map(|percent| format!(" × {percent}%")).collect();
    if scales.is_empty() { sum } else { format!("({sum}){scales}") }
}

pub(super) fn name(charge: Charge) -> &'static str {
    match charge {
        Charge::Tribute => "tribute",
        Charge::ArmyPay => "army pay",
        Charge::Instalment => "instalments",
        Charge::Spell => "spells",
    }
}

/// Nothing if none is due.
pub(super) fn sum(bill: &Bill, charge: Charge) -> Option<i64> {
    Some(bill.charges.iter().filter(|one| one.0 == charge).map(|one| one.2).sum()).filter(|&bp| bp > 0)
}

/// "The Watch 4, The Levy 8".
pub(super) fn payees(edition: &Edition, bill: &Bill, charge: Charge) -> String {
    let payee = |&(_, cause, bp): &(Charge, Cause, i64)| {
        let named = edition.today().name(if let Cause::ArmyPay(army) = cause { Cause::Army(army) } else { cause })?;
        Some(format!("{}{}\u{a0}{}", named.name, if named.hidden { " (hidden)" } else { "" }, thousands(bp)))
    };
    let mut all: Vec<_> = bill.charges.iter().filter(|one| one.0 == charge).map(payee).collect();
    let more = all.drain(MOST_NAMED.min(all.len())..).count();
    joined(all.into_iter().chain([words::when(more > 0, format!("and {more} more"))]))
}
