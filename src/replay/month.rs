//! One month being played, and the few ways in which a rule changes the books.

use std::sync::Arc;

use super::appearances::Retelling;
use super::dependants::Loss;
use super::{Account, Happening, LogEntry, Need, Violations};
use crate::campaign::{ManorTurn, Notes, PriceOverride, Turn};
use crate::dice::Dice;
use crate::kingdom::{Category, Cause, Kingdom, Manor, Modifier, Scope, Until, manors, money, secrets};
use crate::rules::{Figures, Id, Rules, Stat, Step, UnrestFloor};
use crate::source::{Code, Diagnostic, Span};

const MOST_MODIFIERS: usize = 5000;

/// No balance leaves these bounds, so that no file can make the arithmetic overflow.
const LARGEST_BALANCE: i64 = 1 << 36;

pub struct Month<'a> {
    pub kingdom: &'a mut Kingdom,
    pub rules: Arc<Rules>,
    pub turn: &'a Turn,
    pub dice: &'a mut Dice,
    pub violations: &'a mut Violations,
    pub log: Vec<LogEntry>,
    pub needs: Vec<Need>,
    /// The position, in the rules' `phases`, of the phase being played.
    pub phase: Option<usize>,
    /// After this one; without a calendar, years are twelve turns.
    pub months_left_in_year: i64,
    /// The notes of the action being taken, which say where it is, whether it is hidden, and what it waives.
    pub(super) notes: Notes,
    /// Whether the action is hidden only because its manor is, and so comes to light with that.
    pub(super) hidden_with_manor: bool,
    /// Only in a manor's own month.
    pub(super) manor: Option<OwnMonth<'a>>,
    /// What this step has taken from the kingdom.
    pub(super) losses: Vec<Loss>,
    pub(super) retellings: Vec<Retelling>,
    /// Stands for the entry of a manor that has none. It is large, and each phase of each manor wants it.
    pub(super) unwritten: Option<Box<ManorTurn>>,
}

/// What a manor's month knows beyond its books.
#[derive(Clone, Copy)]
pub struct OwnMonth<'a> {
    pub id: Id<Manor>,
    pub entry: &'a ManorTurn,
    /// Where that entry stands in the turn's list.
    pub position: usize,
    /// What the kingdom gets for a medium item.
    pub medium_bp: i64,
}

impl<'a> Month<'a> {
    /// It leaves the turn's number as it is: `steps::begin` starts the next turn.
    pub fn new(kingdom: &'a mut Kingdom, turn: &'a Turn, dice: &'a mut Dice, violations: &'a mut Violations) -> Self {
        let notes = Notes { span: turn.span(), hidden: turn.notes.hidden, ..Notes::default() };
        let (rules, months_left_in_year) = (kingdom.rules.clone(), 11 - kingdom.turn.rem_euclid(12));
        Self {
            kingdom,
            rules,
            turn,
            dice,
            violations,
            log: Vec::new(),
            needs: Vec::new(),
            phase: None,
            months_left_in_year,
            notes,
            hidden_with_manor: false,
            manor: None,
            losses: Vec::new(),
            unwritten: None,
            retellings: Vec::new(),
        }
    }

    /// Takes an action that has an entry of its own.
    pub fn action<T>(&mut self, notes: &Notes, take: impl FnOnce(&mut Self) -> T) -> T {
        self.with_notes(notes, |month| {
            month.hide_if(month.notes.hidden);
            take(month)
        })
    }

    /// Takes a step that has a line of its own, but no notes. What it changes shows even after a hidden turn.
    pub fn at<T>(&mut self, span: Span, take: impl FnOnce(&mut Self) -> T) -> T {
        self.with_notes(&Notes::at(span), take)
    }

    /// Makes the rest of the action or step a secret, with all that it makes and changes.
    pub fn hide_if(&mut self, hidden: bool) {
        if hidden {
            self.notes.hidden = true;
            secrets::begin_hidden_action(self.kingdom, &self.notes);
        }
    }

    pub(super) fn with_notes<T>(&mut self, notes: &Notes, take: impl FnOnce(&mut Self) -> T) -> T {
        let was_hiding = self.kingdom.secrets.open_action().is_some();
        let allow = [&self.notes.allow[..], &notes.allow].concat();
        let allow_site = notes.allow_site.or(self.notes.allow_site);
        let inner = Notes { hidden: notes.hidden || self.notes.hidden, allow, allow_site, ..notes.clone() };
        let outer = std::mem::replace(&mut self.notes, inner);
        let (logged, with_manor) = (self.log.len(), self.hidden_with_manor);
        self.hidden_with_manor &= !notes.hidden;
        let result = take(self);
        if (notes.story.is_some() || notes.secret.is_some()) && self.log.len() > logged {
            self.record(Happening::Noted(Box::new(notes.clone())));
        }
        (self.notes, self.hidden_with_manor) = (outer, with_manor);
        if !was_hiding {
            secrets::end_hidden_action(self.kingdom);
        }
        result
    }

    /// The entry of the action being taken, or else the turn's heading.
    pub fn span(&self) -> Span {
        self.notes.span
    }

    pub fn record(&mut self, what: Happening) {
        // A manor's log is handed over after its steps.
        if self.dice.is_listening() && !self.needs.is_empty() && !matches!(what, Happening::Manor(..)) {
            return;
        }
        let betrays = what.cause().is_some_and(|cause| secrets::betrays_a_change(self.kingdom, cause));
        let (hidden, action) = (self.notes.hidden || betrays, self.kingdom.secrets.open_action());
        self.log.push(LogEntry { phase: self.phase, span: self.span(), hidden, action, what });
    }

    /// Reports what is not waived. The action still applies as written, so that one slip yields one message.
    pub fn report(&mut self, problems: impl IntoIterator<Item = Diagnostic>) {
        for problem in problems {
            self.violations.report_unless_waived(problem, self.kingdom.turn, [&self.notes, &self.turn.notes]);
        }
    }

    /// The value, or else nothing and a report.
    pub fn found<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|problem| self.report([problem])).ok()
    }

    pub fn change_treasury(&mut self, amount: i64, cause: Cause) {
        let balance = self.kingdom.treasury.saturating_add(amount).clamp(-LARGEST_BALANCE, LARGEST_BALANCE);
        let amount = balance - std::mem::replace(&mut self.kingdom.treasury, balance);
        if amount != 0 {
            self.record(Happening::Change { account: Account::Treasury, amount, balance, cause });
        }
    }

    /// Unrest stops at 0 after each single change, unless a house rule lifts that floor.
    pub fn change_unrest(&mut self, amount: i64, cause: Cause) {
        let floor = if self.rules.unrest_floor == UnrestFloor::Zero { 0 } else { -LARGEST_BALANCE };
        let balance = self.kingdom.unrest.saturating_add(self.with_envy(amount)).clamp(floor, LARGEST_BALANCE);
        let amount = balance - std::mem::replace(&mut self.kingdom.unrest, balance);
        self.kingdom.own_unrest = own_unrest(self.kingdom.own_unrest, amount, cause, balance);
        if amount != 0 {
            self.record(Happening::Change { account: Account::Unrest, amount, balance, cause });
        }
        if !self.kingdom.anarchy && self.rules.upkeep.anarchy_at.is_some_and(|at| balance >= at) {
            self.kingdom.anarchy = true;
            self.record(Happening::Anarchy(true));
        }
    }

    /// The price of an action: the GM's if there is one, and else the rules'. It is checked against the Treasury.
    pub fn price(&mut self, terms: &PriceOverride, listed: Option<i64>) -> i64 {
        let price = self.agreed_price(terms, listed);
        self.check_funds(price);
        price
    }

    pub fn agreed_price(&mut self, terms: &PriceOverride, listed: Option<i64>) -> i64 {
        if let Some(cost) = terms.cost {
            self.record(Happening::Priced { cost, listed });
        }
        terms.cost.or(listed).unwrap_or(0)
    }

    pub fn check_funds(&mut self, price: i64) {
        // With rolls still missing, the Treasury may yet have more.
        if self.needs.is_empty() || price > self.kingdom.treasury + self.rules.upkeep.surplus {
            self.report(money::check_funds(self.kingdom, price, self.span()));
        }
    }

    /// Pays for an action that the rules give no price, if the GM has.
    pub fn pay_if_priced(&mut self, terms: &PriceOverride, cause: Cause) {
        let price = self.price(terms, Some(0));
        self.change_treasury(-price, cause);
    }

    pub fn add_modifier(&mut self, figures: &Figures, scope: Scope, until: Until, category: Category, cause: Cause) {
        // Fame and Infamy stop at 0, so a loss beyond that is not owed.
        let has_floor = until == Until::Never && self.rules.fame.is_some() && !self.violations.as_played;
        let floored = |(stat, amount): (Stat, i64)| match stat {
            Stat::Fame | Stat::Infamy if amount < 0 && has_floor => {
                (stat, amount.max(-self.kingdom.total(stat).max(0)))
            }
            _ => (stat, amount),
        };
        let (figures, span, hidden) = (
            figures.iter().map(floored).collect::<Figures>(),
            self.span(),
            self.notes.hidden && !self.hidden_with_manor,
        );
        if !figures.is_empty() && self.has_room(self.kingdom.modifiers.len(), MOST_MODIFIERS, "modifiers at one time") {
            self.record(Happening::Modified { figures: figures.clone(), scope, until, cause });
            self.kingdom.modifiers.push(Modifier { figures, scope, until, category, source: cause, span, hidden });
        }
    }

    pub fn refuse(&mut self, code: Code, message: String, hint: impl Into<String>) {
        self.report([Diagnostic::error(code, self.span(), message).hint(hint)]);
    }

    /// Whether there can be one more of something, of which there are `count`.
    pub fn has_room(&mut self, count: usize, most: usize, what: &str) -> bool {
        let full = Diagnostic::error(Code::BadValue, self.span(), format!("the limit is {most} {what}"));
        let is_new = || !self.violations.diagnostics.iter().rev().take(5).any(|other| other.message == full.message);
        if count >= most && is_new() {
            self.report([full]);
        }
        count < most
    }

    /// A rise of Unrest, as the villagers take it.
    pub fn with_envy(&self, unrest: i64) -> i64 {
        let is_event = || self.phase.is_some_and(|phase| self.rules.phases[phase].steps.contains(&Step::Events));
        let rules =
            self.rules.manors.as_ref().filter(|_| unrest > 0 && manors::is_hoarding(self.kingdom) && is_event());
        unrest.saturating_mul(rules.map_or(1, |rules| rules.advanced.hoard_event_multiplier))
    }

    pub fn needless(&mut self, span: Span, message: &str, hint: &str) {
        self.report([Diagnostic::warning(Code::NoEffect, span, message).hint(hint)]);
    }
}

/// The part of Unrest that leaders and buildings have caused, after a change that leaves `balance`.
pub(super) fn own_unrest(before: i64, amount: i64, cause: Cause, balance: i64) -> i64 {
    let is_own = matches!(cause, Cause::Leader(..) | Cause::Role(_) | Cause::Vacancy(_) | Cause::Building(..));
    (before + if is_own { amount } else { 0 }).min(balance).max(0)
}
