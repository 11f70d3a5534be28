//! Changes of edicts and of the capital.

use super::{Halt, Happening, Month, Test};
use crate::campaign::{CapitalMove, Edicts};
use crate::dice::{Cup, Path};
use crate::kingdom::{Category, Modifier, Rule, Scope, Source, Until};
use crate::rules::{Edict, Id, Stat};
use crate::source::{Code, Diagnostic, Span};

const CUT_BACK: Source = Source::Rule(Rule::EdictCutBack);

impl Month<'_> {
    pub(super) fn edicts(&mut self) {
        let turn = self.turn;
        self.issue_edicts(&turn.edicts, true);
        for (&role, entries) in &turn.leaders {
            let is_emptied = self.kingdom.seat(role).holders.is_empty();
            let cancelled = self.rules.roles[role].vacant.cancels.iter().filter(|_| is_emptied);
            let standing = cancelled.filter(|&edict| !turn.edicts.contains_key(edict));
            self.object(standing.filter_map(|&edict| self.wasted_edict(edict, entries.span)).collect::<Vec<_>>());
        }
        if let Some(entry) = &turn.capital {
            _ = self.action(&entry.terms.notes, |month| month.attempt(|month| month.move_capital(entry)));
        }
    }

    /// The opening's edicts are not changes.
    pub(super) fn issue_edicts(&mut self, edicts: &Edicts, are_changes: bool) {
        for (&edict, choice) in edicts {
            let named = self.rules.edicts[edict].levels.look_up(&choice.level, choice.level.span);
            let (Some(to), from) = (self.found(named), self.kingdom.level(edict)) else { continue };
            if are_changes && (from == Some(to) || !self.people_accept(edict, from, to)) {
                continue;
            }
            let (span, cause) = (choice.level.span, Source::Edict(edict, to));
            self.action(&choice.terms.notes, |month| {
                let problems = if are_changes { month.kingdom.check_edict(edict, to, span) } else { Vec::new() };
                month.kingdom.edicts[edict.index()] = Some((to, Some(span)));
                let problems =
                    if problems.is_empty() { month.wasted_edict(edict, span).into_iter().collect() } else { problems };
                month.object(problems);
                if are_changes {
                    month.record(Happening::EdictChanged { edict, to });
                    month.pay_if_priced(&choice.terms, cause);
                    month.change_unrest(month.kingdom.edict_change_unrest(), cause);
                    month.resent_cut(edict, from.map_or(0, |from| from.index().saturating_sub(to.index())));
                    month.resent_armies(edict, from, to);
                }
            });
        }
    }

    /// The penalty for a cut ends with the calendar's year, however many of its months were skipped.
    pub(super) fn keep_calendar(&mut self, months_left: i64, is_new_year: bool) {
        self.months_left_in_year = months_left;
        self.kingdom.modifiers.retain(|modifier| !is_new_year || modifier.source != CUT_BACK);
        let last = Until::EndOf(self.kingdom.turn + months_left);
        self.kingdom
            .modifiers
            .iter_mut()
            .filter(|modifier| modifier.source == CUT_BACK)
            .for_each(|cut| cut.until = last);
    }

    fn resent_cut(&mut self, edict: Id<Edict>, steps: usize) {
        let figures = self.rules.edicts[edict].lowering.iter().map(|(stat, amount)| (stat, amount * steps as i64));
        self.add_modifier(Modifier {
            figures: figures.collect(),
            scope: Scope::Kingdom,
            until: Until::EndOf(self.kingdom.turn + self.months_left_in_year),
            category: Category::Edicts,
            source: CUT_BACK,
            span: self.span(),
            hidden: false,
        });
    }

    /// A vacancy takes an edict's benefit, but not its cost.
    fn wasted_edict(&self, edict: Id<Edict>, span: Span) -> Option<Diagnostic> {
        let role = self
            .kingdom
            .vacancy_that(|vacancy| vacancy.cancels.contains(&edict) || vacancy.suspends.contains(&edict))?;
        let is_suspended = self.rules.roles[role].vacant.suspends.contains(&edict);
        let result = if is_suspended { "counts as \"none\"" } else { "gives no bonus, though its cost is still paid" };
        let (role, name) = (self.rules.roles.name(role), self.rules.edicts.name(edict));
        (self.kingdom.level(edict) != self.rules.edicts[edict].no_level()).then(|| {
            Diagnostic::warning(Code::RoleVacant, span, format!("without a {role} the {name} edict {result}"))
                .hint(format!("appoint a {role}, or lower the edict"))
        })
    }

    fn move_capital(&mut self, entry: &CapitalMove) -> Result<(), Halt> {
        let named = self.kingdom.settlement_named(Some(&entry.settlement), self.span());
        let Some(settlement) = self.found(named).filter(|&id| Some(id) != self.kingdom.capital) else { return Ok(()) };
        let (mut cup, cause) =
            (Cup::new(&entry.rolls, Path::new("capital"), self.span()), Source::Rule(Rule::NewCapital));
        self.object(self.kingdom.check_order(self.span()));
        self.kingdom.capital = Some(settlement);
        self.record(Happening::CapitalMoved(settlement));
        self.pay_if_priced(&entry.terms, cause);
        let Some(unrest) = self.rules.leadership.capital.clone() else { return Ok(()) };
        let failed = self.check(&mut cup, Test::new(cause, Stat::Stability))?.failed();
        let unrest = self.roll(&mut cup, if failed { unrest.fail } else { unrest.pass }, cause)?;
        self.change_unrest(unrest, cause);
        Ok(())
    }
}
