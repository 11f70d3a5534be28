//! Which problems are reported: not those waived, and not those that only follow from an earlier one.

use std::collections::{HashMap, HashSet};

use super::{Month, Need, Wanted};
use crate::campaign::{AllowSite, Headline, Notes, Turn};
use crate::kingdom::{Cause, Manor, Rule};
use crate::rules::Id;
use crate::source::{Code, Diagnostic, Span};

#[derive(Clone, Debug, Default)]
pub struct Violations {
    pub diagnostics: Vec<Diagnostic>,
    pub waivers: Vec<Waiver>,
    /// One for each time that a rule was broken without leave, even where the message is not repeated.
    pub breaches: Vec<Breach>,
    /// Rules waived for the whole campaign.
    pub allow: Vec<Code>,
    /// Something so far could not be understood, so the figures are not the GM's, and nothing is judged by them.
    pub doubtful: bool,
    /// While a position that was reached in play is put in. No rule is checked against it.
    pub(super) as_played: bool,
    /// Rules that are not judged, since a slip already reported could be all that breaks them.
    pub(super) unjudged: HashSet<Code>,
    /// The last difference from each expected figure.
    pub(super) gaps: HashMap<Headline, i64>,
    pub(super) manor_gaps: HashMap<Id<Manor>, HashMap<Headline, i64>>,
    reported: HashSet<(Code, Span, String)>,
}

/// A rule that was broken with the GM's leave.
#[derive(Clone, Debug)]
pub struct Waiver {
    pub turn: i64,
    pub problem: Diagnostic,
}

/// An error that an `allow` would waive.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Breach {
    pub turn: i64,
    pub code: Code,
    pub span: Span,
    pub message: String,
    /// Where that `allow` could stand: on the action, and on its turn.
    pub sites: [Option<AllowSite>; 2],
    pub footing: Footing,
}

/// Whether a month is history.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Footing {
    Played,
    Open,
    /// It is a draft, or follows one.
    Draft,
    /// Something in it or before it could not be understood.
    Doubtful,
}

impl Violations {
    pub fn report(&mut self, problem: Diagnostic) {
        self.doubtful |= !problem.code.is_waivable();
        if self.reported.insert((problem.code, problem.span, problem.message.clone())) {
            self.diagnostics.push(problem);
        }
    }

    /// Reports a broken rule, unless the campaign or one of `notes` waives it: the action's, or its turn's.
    pub fn report_unless_waived(&mut self, problem: Diagnostic, turn: i64, notes: [&Notes; 2]) {
        let code = problem.code;
        let rests_on_figures = [Code::Expectation, Code::CannotAfford, Code::MustLoseHex].contains(&code);
        if !code.is_waivable() {
            self.report(problem);
        } else if self.as_played && code != Code::Expectation {
            // The rules were checked when it was played.
        } else if self.allow.contains(&code) || notes.iter().any(|notes| notes.allow.contains(&code)) {
            self.waivers.push(Waiver { turn, problem });
        } else if self.unjudged.contains(&code) {
            // The slip has its own message.
        } else if !(self.doubtful && rests_on_figures) {
            if problem.is_error() {
                let (span, message, sites) = (problem.span, problem.message.clone(), notes.map(|it| it.allow_site));
                self.breaches.push(Breach { turn, code, span, message, sites, footing: Footing::Open });
            }
            let site = notes.iter().find_map(|notes| notes.allow_site).filter(|_| code != Code::OpenTurn);
            let problem = problem.fixes(site.map(|site| site.waiver(code)));
            self.report(match code {
                Code::CannotAfford => problem.hint("to go into debt, add `allow = [\"cannot-afford\"]`"),
                _ if rests_on_figures || !problem.is_error() => problem,
                _ => problem.hint(format!("to let it stand, add `allow = [\"{code}\"]` to this entry")),
            });
        }
    }

    /// Gives the breaches of the month just ended, which begin at `first`, their footing.
    pub(super) fn settle(&mut self, first: usize, footing: Footing) -> Footing {
        let footing = if footing == Footing::Played && self.doubtful { Footing::Doubtful } else { footing };
        self.breaches[first..].iter_mut().for_each(|breach| breach.footing = footing);
        footing
    }

    /// Points the errors from `first` on, of a month that has been played, to `keep`.
    pub(super) fn offer_keep(&mut self, first: usize) {
        for problem in self.diagnostics[first..].iter_mut().filter(|problem| problem.is_error()) {
            problem.hints.push("if this month was played so, `domesday keep` lets it stand".into());
        }
    }

    /// Reports what a turn lacks: one warning if it may still be open, and else an error for each.
    pub(super) fn missing(&mut self, needs: &[Need], turn: &Turn, number: i64, may_be_open: bool) {
        if needs.is_empty() {
            return;
        }
        if !may_be_open {
            for need in needs {
                let hint =
                    format!("write it in, or let `domesday roll --turn {number}` roll it; \"skip\" leaves a check out");
                let problem =
                    Diagnostic::error(Code::MissingRoll, need.span, format!("this month lacks {}", need.text));
                let kept = match (need.cause, need.wanted) {
                    (Cause::Rule(Rule::Battle), _) => Some("the battle, keep how it ended with `winner`"),
                    (_, Wanted::Dice(_)) => Some("a check, keep it as played, as in { roll = 14, was = \"pass\" }"),
                    _ => None,
                };
                let kept = kept.map(|kept| format!("if a correction has turned {kept}"));
                self.report(kept.into_iter().fold(problem.hint(hint), Diagnostic::hint));
            }
            return;
        }
        let wanted: Vec<&str> = needs.iter().map(|need| need.text.as_str()).collect();
        let open =
            Diagnostic::warning(Code::OpenTurn, turn.span(), format!("this month still needs {}", wanted.join("; ")));
        self.report_unless_waived(open.hint("`domesday roll` rolls what is missing"), 0, [&turn.notes; 2]);
        // Whatever follows an unfinished month is a guess.
        self.doubtful |= !turn.draft;
    }
}

/// Whether a clash stands after the other place involved.
pub(super) fn is_the_later(problem: &Diagnostic) -> bool {
    problem.related.first().is_none_or(|&(other, _)| other <= problem.span)
}

/// Reports what the rules are about to do unasked, and tells whether they may: `allow` stops them.
pub(super) fn is_enforced(month: &mut Month, warning: Diagnostic) -> bool {
    let waived = month.violations.waivers.len();
    month.report([warning]);
    month.violations.waivers.len() == waived
}
