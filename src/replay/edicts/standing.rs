//! Changes of edicts and of the capital.

use crate::campaign::{CapitalMove, Edicts};
use crate::dice::{Path, Rolls};
use crate::kingdom::{Category, Cause, Rule, Scope, Until, allowance, council, edicts, secrets};
use crate::replay::land::territory;
use crate::replay::war::militarism;
use crate::replay::{Check, Halt, Happening, Month};
use crate::rules::{Edict, Id, Stat};
use crate::source::{Code, Diagnostic, Span};

const CUT_BACK: Cause = Cause::Rule(Rule::EdictCutBack);

pub fn change_edicts(month: &mut Month) {
    let turn = month.turn;
    issue_edicts(month, &turn.edicts, true);
    for (&role, entries) in &turn.leaders {
        let is_emptied = month.kingdom.seat(role).holders.is_empty();
        let cancelled = month.rules.roles[role].vacant.cancels.iter().filter(|_| is_emptied);
        let standing = cancelled.filter(|&edict| !turn.edicts.contains_key(edict));
        month.report(standing.filter_map(|&edict| wasted_edict(month, edict, entries.span)).collect::<Vec<_>>());
    }
    if let Some(entry) = &turn.capital {
        _ = month.action(&entry.terms.notes, |month| month.attempt(|month| move_capital(month, entry)));
    }
}

/// The opening's edicts are not changes.
pub fn issue_edicts(month: &mut Month, edicts: &Edicts, are_changes: bool) {
    for (&edict, choice) in edicts {
        let named = month.rules.edicts[edict].levels.look_up(&choice.level, choice.level.span);
        let (Some(to), from) = (month.found(named), month.kingdom.level(edict)) else { continue };
        let (span, cause) = (choice.level.span, Cause::Edict(edict, to));
        month.action(&choice.terms.notes, |month| {
            month.hide_if(month.kingdom.is_hidden_at(cause, month.kingdom.turn));
            if are_changes && from == Some(to) {
                // Issued openly now, it is no longer a secret.
                let was_secret = secrets::betrays_a_change(month.kingdom, cause);
                month.kingdom.edicts[edict.index()].iter_mut().filter(|_| was_secret).for_each(|it| it.1 = Some(span));
                return;
            } else if are_changes && !militarism::people_accept(month, edict, from, to) {
                return;
            }
            let problems =
                if are_changes { allowance::check_edict(month.kingdom, edict, to, span) } else { Vec::new() };
            month.kingdom.edicts[edict.index()] = Some((to, Some(span)));
            let problems =
                if problems.is_empty() { wasted_edict(month, edict, span).into_iter().collect() } else { problems };
            month.report(problems);
            if are_changes {
                month.record(Happening::EdictChanged { edict, to });
                month.pay_if_priced(&choice.terms, cause);
                month.change_unrest(edicts::unrest_of_change(month.kingdom), cause);
                resent_cut(month, edict, from.map_or(0, |from| from.index().saturating_sub(to.index())));
                militarism::resent_armies(month, edict, from, to);
            }
        });
    }
}

/// The penalty for a cut ends with the calendar's year, however many of its months were skipped.
pub fn keep_calendar(month: &mut Month, months_left: i64, is_new_year: bool) {
    month.months_left_in_year = months_left;
    month.kingdom.modifiers.retain(|modifier| !is_new_year || modifier.source != CUT_BACK);
    let last = Until::EndOf(month.kingdom.turn + months_left);
    month.kingdom.modifiers.iter_mut().filter(|modifier| modifier.source == CUT_BACK).for_each(|cut| cut.until = last);
}

fn resent_cut(month: &mut Month, edict: Id<Edict>, steps: usize) {
    let figures = month.rules.edicts[edict].lowering.iter().map(|(stat, amount)| (stat, amount * steps as i64));
    let until = Until::EndOf(month.kingdom.turn + month.months_left_in_year);
    month.add_modifier(&figures.collect(), Scope::Kingdom, until, Category::Edicts, CUT_BACK);
}

/// A vacancy takes an edict's benefit, but not its cost.
fn wasted_edict(month: &Month, edict: Id<Edict>, span: Span) -> Option<Diagnostic> {
    let role = council::vacancy_that(month.kingdom, |vacancy| {
        vacancy.cancels.contains(&edict) || vacancy.suspends.contains(&edict)
    })?;
    let is_suspended = month.rules.roles[role].vacant.suspends.contains(&edict);
    let result = if is_suspended { "counts as \"none\"" } else { "gives no bonus, though its cost is still paid" };
    let (role, name) = (month.rules.roles.name(role), month.rules.edicts.name(edict));
    (month.kingdom.level(edict) != month.rules.edicts[edict].no_level()).then(|| {
        Diagnostic::warning(Code::RoleVacant, span, format!("without a {role} the {name} edict {result}"))
            .hint(format!("appoint a {role}, or lower the edict"))
    })
}

fn move_capital(month: &mut Month, entry: &CapitalMove) -> Result<(), Halt> {
    let named = territory::own_town(month, Some(&entry.settlement));
    let Some(settlement) = named.filter(|&id| Some(id) != month.kingdom.capital) else { return Ok(()) };
    let (mut rolls, cause) =
        (Rolls::new(&entry.rolls, Path::new("capital"), month.span()), Cause::Rule(Rule::NewCapital));
    month.report(allowance::check_order(month.kingdom, month.span()));
    month.kingdom.capital = Some(settlement);
    month.record(Happening::CapitalMoved(settlement));
    month.pay_if_priced(&entry.terms, cause);
    let Some(unrest) = month.rules.leadership.capital.clone() else { return Ok(()) };
    let failed = month.check(&mut rolls, Check::new(cause, Stat::Stability))?.failed();
    let unrest = month.roll(&mut rolls, if failed { unrest.fail } else { unrest.pass }, cause)?;
    month.change_unrest(unrest, cause);
    Ok(())
}
