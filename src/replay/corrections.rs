//! The GM's last word on a month: `adjust`, `set` and `expect`.

use super::manors::books;
use super::{Happening, Month};
use crate::campaign::{Expected, Headline, ModifierEntry};
use crate::kingdom::{Category, Cause, Rule, Scope, Until, lookup};
use crate::source::{Code, Diagnostic, Fix, Spanned};

pub(super) fn apply(month: &mut Month) {
    let (turn, unrest) = (month.turn, month.kingdom.unrest);
    for entry in &turn.adjust {
        month.action(&entry.modifier.notes, |month| {
            let cause = month.kingdom.add_reason(entry.modifier.why.clone(), &entry.modifier.notes);
            month.record(Happening::Corrected(cause));
            month.change_treasury(entry.treasury, cause);
            month.change_unrest(entry.unrest, cause);
            install_modifier(month, &entry.modifier, cause);
        });
    }
    if let Some(set) = &turn.set {
        month.action(&set.notes, |month| {
            let cause = month.kingdom.add_reason(set.why.clone().or(Some("Set by the GM".into())), &set.notes);
            month.record(Happening::Corrected(cause));
            set.treasury.iter().for_each(|to| month.change_treasury(to.value - month.kingdom.treasury, cause));
            set.unrest.iter().for_each(|to| month.change_unrest(to.value - month.kingdom.unrest, cause));
        });
    }
    let is_calmed = month.kingdom.unrest < unrest || turn.set.as_ref().is_some_and(|set| set.unrest.is_some());
    if month.kingdom.anarchy && is_calmed && month.rules.upkeep.anarchy_at.is_some_and(|at| month.kingdom.unrest < at) {
        month.kingdom.anarchy = false;
        month.record(Happening::Anarchy(false));
    }
}

/// Those of the opening position.
pub(super) fn install_modifiers(month: &mut Month, entries: &[ModifierEntry]) {
    for entry in entries {
        let source = month.kingdom.add_reason(entry.why.clone(), &entry.notes);
        month.action(&entry.notes, |month| install_modifier(month, entry, source));
    }
}

fn install_modifier(month: &mut Month, entry: &ModifierEntry, source: Cause) {
    if modifies_manor(month, entry, source) {
        return;
    }
    let scope = match &entry.settlement {
        Some(name) => month.found(lookup::settlement(month.kingdom, Some(name), name.span)).map(Scope::Settlement),
        None if entry.kingdom_only => Some(Scope::Kingdom),
        None => Some(Scope::EverySettlement),
    };
    let Some(scope) = scope else { return };
    let until = match entry.next_months {
        Some(months) => Until::EndOf(month.kingdom.turn + months),
        None if entry.until_events => Until::Events,
        None => Until::Never,
    };
    let column = entry.column.as_ref().and_then(|name| {
        let unknown = |advice| Diagnostic::error(Code::UnknownName, name.span, "there is no such column").hint(advice);
        month.found(name.parse::<Category>().map_err(unknown))
    });
    if entry.next_months.is_some() && entry.figures.is_empty() {
        let hint = "Treasury and Unrest change once; for a monthly cost, write `consumption = N`";
        month.needless(entry.notes.span, "there is nothing here that `next_months` could apply to", hint);
    }
    let (count, category) = (month.kingdom.modifiers.len(), column.unwrap_or(Category::Other));
    if entry.cut_back {
        return month.add_modifier(&entry.figures, scope, until, category, Cause::Rule(Rule::EdictCutBack));
    }
    month.add_modifier(&entry.figures, scope, until, category, source);
    // Its reason says whether it is hidden, and can be revealed.
    month.kingdom.modifiers[count..].iter_mut().for_each(|modifier| modifier.hidden = false);
}

/// A gap that stays the same from month to month is reported once.
pub(super) fn expect(month: &mut Month, expected: &Expected) {
    for &(figure, wanted) in &expected.0 {
        let gap = month.kingdom.headline(figure) - wanted.value;
        if month.violations.gaps.insert(figure, gap) != Some(gap) && gap != 0 {
            month.report([difference(month, figure, wanted, gap)]);
        }
    }
}

fn difference(month: &Month, figure: Headline, wanted: Spanned<i64>, gap: i64) -> Diagnostic {
    let (title, actual) = (figure.title(), wanted.value + gap);
    let direction = if gap > 0 { "low" } else { "high" };
    let message = format!("{title} comes to {actual}, not {wanted}: your figure is {} too {direction}", gap.abs());
    let problem = Diagnostic::error(Code::Expectation, wanted.span, message).fixes([Fix::write(wanted.span, actual)]);
    let turn = if month.turn.span() == Default::default() { 0 } else { month.kingdom.turn };
    let Some(stat) = figure.stat() else {
        return match figure {
            Headline::Treasury | Headline::Unrest => problem
                .hint("`domesday ledger` lists every change")
                .hint(format!("to go on from your figure, write `set = {{ {figure} = {wanted} }}` in the turn")),
            _ => problem,
        };
    };
    let terms = month.kingdom.terms(stat);
    let columns = terms.chunk_by(|a, b| a.category == b.category);
    let columns =
        columns.map(|terms| format!("{} {:+}", terms[0].category, terms.iter().map(|t| t.amount).sum::<i64>()));
    problem
        .hint(format!("it is made of: {}", columns.collect::<Vec<_>>().join(", ")))
        .hint(format!("`domesday explain {figure} --turn {turn}` lists every term with its line"))
}

/// Whether the kingdom's modifier is for a manor or a village, and so has gone into that manor's books.
fn modifies_manor(month: &mut Month, entry: &ModifierEntry, source: Cause) -> bool {
    let name = entry.settlement.as_ref().filter(|_| month.kingdom.viewpoint().is_none());
    let Some((name, id)) = name.and_then(|name| Some((name, lookup::manor_around(month.kingdom, name)?))) else {
        return false;
    };
    let entry = ModifierEntry {
        settlement: lookup::find_settlement(month.kingdom, name).map(|_| name.clone()),
        ..entry.clone()
    };
    books::within(month, id, |own| own.at(entry.notes.span, |own| install_modifier(own, &entry, source)));
    true
}
