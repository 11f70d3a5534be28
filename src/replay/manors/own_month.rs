//! The steps of a manor's own month where they differ from a kingdom's.

use super::books;
use crate::dice::WrittenRolls;
use crate::kingdom::manors::{self, household, ladder, legal};
use crate::kingdom::{Cause, Manor, Rule, lookup};
use crate::replay::council::leaders;
use crate::replay::money::bill::{self, Charge};
use crate::replay::month::OwnMonth;
use crate::replay::{Check, Checked, ManorDeed, Month};
use crate::rules::{Id, Stat};
use crate::source::{Code, Diagnostic, Spanned};

pub(super) fn begin(month: &mut Month) {
    let all = month.rules.clone();
    let (Some(OwnMonth { id, entry, .. }), Some(rules)) = (month.manor, &all.manors) else { return };
    leaders::mark_absences(month);
    let Some(ruler) = rules.ruler() else { return };
    let is_away = !month.kingdom.seat(ruler).absent.is_empty();
    let before = month.kingdom.land()[id].months_away;
    let (away, most) = (if is_away { before + 1 } else { 0 }, rules.advanced.deputy_months);
    if away != before {
        month.kingdom.land_mut()[id].months_away = away;
    }
    let Some(name) = &entry.deputy else { return };
    let Some((role, people)) = month.found(lookup::leader(month.kingdom, name)) else { return };
    let is_assistant = role != ruler && !household::leads_a_village(month.kingdom, role);
    let deputy = month.kingdom.seat(role).serving().find(|person| is_assistant && people.contains(person));
    match deputy {
        _ if !is_away => month.needless(name.span, "the ruler is not away", "add `absent = \"ruler\"`"),
        None => month.needless(name.span, "this is no assistant who is at home", "name another, or leave it out"),
        Some(_) if away > most => {
            let message = format!("a deputy rules for {most} months in a row, and the ruler has been away {away}");
            month.needless(name.span, &message, "the manor counts as having no ruler until they return");
        }
        Some(deputy) => {
            month.kingdom.seats[ruler.index()].covered = true;
            month.at(name.span, |month| books::record(month, id, ManorDeed::Deputy(deputy)));
        }
    }
}

/// A fully supported castle pays from its own Treasury, if it has one.
pub fn collect_tribute(month: &mut Month) {
    let tribute = month.rules.manors.as_ref().map_or(0, |rules| rules.support.tribute);
    for id in manors::kept(month.kingdom) {
        if month.kingdom.land().is_vassal(id) && ladder::is_supported(month.kingdom, id) {
            books::record(month, id, ManorDeed::Tribute(tribute));
            match month.kingdom.viewpoint() {
                Some(_) => bill::pay(month, Charge::Tribute, tribute, Cause::Rule(Rule::Tribute)),
                None => month.change_treasury(tribute, Cause::Manor(id)),
            }
        }
    }
}

pub fn envy(month: &mut Month, written: Option<&Spanned<WrittenRolls>>) {
    let (all, cause) = (month.rules.clone(), Cause::Rule(Rule::Hoard));
    let Some(rules) = all.manors.as_ref().filter(|_| manors::is_hoarding(month.kingdom)) else { return };
    let mut rolls = month.rolls_for("loyalty_roll", written);
    month.at(rolls.span, |month| {
        if month.check(&mut rolls, Check::new(cause, Stat::Loyalty)).is_ok_and(Checked::failed) {
            month.change_unrest(rules.advanced.hoard_unrest, cause);
        }
    });
}

pub fn tax_holiday(month: &mut Month, id: Id<Manor>) {
    let (all, cause, span) = (month.rules.clone(), Cause::Rule(Rule::TaxHoliday), month.span());
    let (Some(rules), (treasury, unrest)) = (&all.manors, (month.kingdom.treasury, month.kingdom.unrest)) else {
        return;
    };
    if (treasury >= 0 || unrest <= 0) && month.needs.is_empty() && !month.violations.doubtful {
        let message = format!("a tax holiday needs debt and Unrest, and there are {treasury} BP and Unrest {unrest}");
        month.report([Diagnostic::error(Code::Blocked, span, message).hint("give an `income_roll` in its place")]);
    }
    if household::noble(month.kingdom, id).is_none() {
        month.report([Diagnostic::error(Code::RoleVacant, span, "the ruler must be at home for a tax holiday")]);
    }
    if let Some(rolls) = &month.turn.income_roll {
        month.needless(rolls.span, "a tax holiday takes the place of the income check", "leave it out");
    }
    month.kingdom.land_mut()[id].holiday = Some(month.kingdom.turn);
    books::record(month, id, ManorDeed::Holiday);
    month.change_treasury(rules.advanced.holiday_bp, cause);
    month.change_unrest(rules.advanced.holiday_unrest, cause);
}

pub fn keep_troops(month: &mut Month, id: Id<Manor>, troops: Spanned<i64>) {
    let from = std::mem::replace(&mut month.kingdom.land_mut()[id].troops, troops).value;
    month.report(legal::check_troops(month.kingdom, id, troops.span).filter(|_| troops.value > from));
    if troops.value != from {
        month.at(troops.span, |month| books::record(month, id, ManorDeed::Troops { from, to: troops.value }));
    }
}
