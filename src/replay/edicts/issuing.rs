//! What it takes to issue a special edict: its rules, its leader, its fee and a place within the month's limit.

use super::context::EdictContext;
use crate::campaign::{EdictKeys, PriceOverride};
use crate::dice::Amount;
use crate::kingdom::{Settlement, allowance};
use crate::replay::{Affair, Halt, Happening, Month};
use crate::rules::edicts::{OneMore, SpecialEdict};
use crate::rules::{Building, Id, set_that_has};
use crate::source::{Code, Diagnostic, Span};

const SPECIAL_EDICTS: &str = "special edicts";
const RECRUITMENT: &str = "recruitment edicts";

/// However many armies it raises, and whether or not it also changes militarism, recruitment is one edict.
pub fn count_recruitment(month: &mut Month, span: Span) {
    if allowance::check_count(month.kingdom, RECRUITMENT, 1, "", span).is_none() {
        month.kingdom.allowance.spend(RECRUITMENT, span);
        count_special_edict(month, span);
    }
}

/// The terms of a further special edict, if the kingdom has a building that allows one.
fn one_more<'a>(month: &'a Month) -> Option<&'a OneMore> {
    let terms = month.rules.special_edicts.one_more.as_ref()?;
    month.kingdom.land().towns().any(|(_, town)| town.count(&terms.with, &month.rules) > 0).then_some(terms)
}

/// What that further edict adds to the kingdom checks of all this month's. Recruitment comes first, so by now it
/// has been counted.
pub fn haste(month: &Month) -> i64 {
    let recruits = allowance::check_count(month.kingdom, RECRUITMENT, 1, "", month.span()).is_some();
    let issued = month.turn.business.decrees().filter(|decree| decree.counts()).count() as i64 + i64::from(recruits);
    one_more(month).filter(|_| issued > month.rules.special_edicts.per_month).map_or(0, |terms| terms.checks)
}

fn count_special_edict(month: &mut Month, span: Span) {
    let most = month.rules.special_edicts.per_month + i64::from(one_more(month).is_some());
    let reason = format!("the limit is {most}, of whatever kind");
    month.report(allowance::check_count(month.kingdom, SPECIAL_EDICTS, most, &reason, span));
    month.kingdom.allowance.spend(SPECIAL_EDICTS, span);
}

/// `rules`, which stand under the heading `table` in a rule set, or else an error that names that set.
pub fn in_play<'r, T>(month: &mut Month, rules: &'r Option<T>, table: &str) -> Result<&'r T, Halt> {
    rules.as_ref().ok_or_else(|| {
        let name = table.rsplit('.').next().unwrap_or(table);
        let problem = Diagnostic::error(Code::BadValue, month.span(), format!("the rules for {name} are not in play"));
        let hints = set_that_has(table).map(|set| format!("add \"{set}\" to `rules`, after the set that it builds on"));
        let otherwise = "or, if your table plays without them, tell it in `story` and give its effects with `adjust`";
        month.report([hints.into_iter().fold(problem, Diagnostic::hint).hint(otherwise)]);
        Halt
    })
}

/// Counts and logs an edict, once it is known what it is about.
pub fn announce(month: &mut Month, edict: SpecialEdict, decree: &EdictKeys) {
    let (rules, span) = (month.rules.clone(), month.span());
    let Some(issuing) = rules.special_edicts.issuing(edict) else { return };
    let leader = issuing.leader.and_then(|role| month.kingdom.seat(role).serving().next());
    month.report(allowance::check_order(month.kingdom, span));
    if decree.counts() {
        count_special_edict(month, span);
    }
    if let Some(role) = issuing.needs.filter(|&role| month.kingdom.seat(role).serving().next().is_none()) {
        let name = rules.roles.name(role);
        let message = format!("without a {name} the kingdom can issue no {}", edict.title().to_lowercase());
        let hint = format!("appoint one: leaders = {{ {} = \"Name\" }}", name.to_lowercase().replace(' ', "_"));
        month.refuse(Code::RoleVacant, message, hint);
    }
    month.record(Happening::Affair(Affair::Issued { edict, leader }));
}

/// Pays the sum of `amounts`, or the GM's price without a roll, and `extra` in either case.
pub fn pay_fee(
    month: &mut Month,
    context: &mut EdictContext<'_>,
    terms: &PriceOverride,
    amounts: &[Amount],
    extra: i64,
) -> Result<(), Halt> {
    let amounts = if context.is_offered { &[] } else { amounts };
    let rolls = amounts.iter().map(|&amount| month.roll(&mut context.rolls, amount, context.cause));
    let is_settled = terms.cost.is_some() && amounts.iter().any(|amount| amount.is_rolled());
    let listed = if is_settled { None } else { Some(rolls.sum::<Result<i64, Halt>>()?) };
    let fee = month.price(terms, listed);
    let was_affordable = fee <= month.kingdom.treasury.max(0);
    month.change_treasury(-fee, context.cause);
    if was_affordable {
        month.price(&PriceOverride::default(), Some(extra));
    }
    month.change_treasury(-extra, context.cause);
    Ok(())
}

/// Objects unless the settlement has one of `kinds`, which `what` needs.
pub fn require_building(month: &mut Month, settlement: Id<Settlement>, kinds: &[Id<Building>], what: &str) {
    let town = &month.kingdom.land()[settlement];
    if !kinds.is_empty() && !town.doubtful && town.count(kinds, &month.rules) == 0 {
        let message = format!("{what} needs a {} in {}", month.rules.buildings.either(kinds), town.name);
        month.refuse(Code::NeedsBuilding, message, "build one first");
    }
}
