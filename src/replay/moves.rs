//! The moves: a full success, a partial one with the players' choices, or a miss that is the GM's to tell.

use super::{Halt, Happening, Month, Test};
use crate::dice::{Cup, Outcome};
use crate::kingdom::{Rule, Source};
use crate::rules::{Bargain, Catalog, Id, Moves, Stat, Thing, UpkeepChoice};
use crate::source::{Code, Diagnostic, Span, list};

/// What the players chose after a partial success.
#[derive(Clone, Copy, Debug)]
pub enum Choice {
    Upkeep(Id<UpkeepChoice>),
    Bargain(Id<Bargain>),
}

impl Month<'_> {
    /// Objects to a partial success in rules that have none, and to choices without one.
    pub(super) fn check_choices(&mut self, cup: &Cup<'_>, outcome: Outcome, span: Span) {
        if self.rules.moves.is_none() && outcome == Outcome::Partial {
            let problem = Diagnostic::error(Code::BadValue, span, "these rules have no partial success");
            self.object([problem.hint("write the die, \"pass\" or \"fail\"")]);
        }
        if let Some(choice) = cup.choices().first().filter(|_| outcome != Outcome::Partial) {
            self.needless(choice.span, "only a partial success has choices, and this is none", "leave `choose` out");
        }
    }

    /// The `count` things that the file chooses from `offered`.
    fn chosen<T: Thing>(
        &mut self,
        cup: &Cup<'_>,
        offered: &Catalog<T>,
        count: usize,
        cause: Source,
    ) -> Result<Vec<Id<T>>, Halt> {
        let count = count.min(offered.len());
        let names = list(offered.names().names().iter().map(|name| format!("\"{name}\"")), "and");
        let Some(first) = cup.choices().first() else {
            // A simulation has nobody to ask, and takes the choices in the rules' order.
            if count == 0 || self.dice.is_simulated() {
                return Ok((0..count).map(Id::new).collect());
            }
            return Err(self.need_choice(cause, cup, "choose", &format!("a partial success takes {count} of {names}")));
        };
        let mut chosen = Vec::new();
        for name in cup.choices() {
            let id = self.found(offered.look_up(name, name.span)).ok_or(Halt)?;
            chosen.extend((!chosen.contains(&id)).then_some(id));
        }
        if chosen.len() != count {
            let message = format!("a partial success takes {count} of the choices, and this names {}", chosen.len());
            self.object([Diagnostic::error(Code::BadValue, first.span, message).hint(format!("they are {names}"))]);
        }
        Ok(chosen)
    }

    pub(super) fn partial_upkeep(&mut self, cup: &Cup<'_>, cause: Source) -> Result<(), Halt> {
        let rules = self.rules.clone();
        let Some(moves) = &rules.moves else { return Ok(()) };
        for id in self.chosen(cup, &moves.upkeep, moves.upkeep_choices as usize, cause)? {
            self.record(Happening::Chose(Choice::Upkeep(id)));
        }
        Ok(())
    }

    /// Whether one of this month's Upkeep choices `does` something.
    pub(super) fn chose(&self, does: impl Fn(&UpkeepChoice) -> bool) -> bool {
        let Some(moves) = &self.rules.moves else { return false };
        self.log
            .iter()
            .any(|entry| matches!(entry.what, Happening::Chose(Choice::Upkeep(id)) if does(&moves.upkeep[id])))
    }

    /// Whether a part of Upkeep happens: always, unless it is among the choices and was not chosen.
    pub(super) fn upkeep_includes(&self, does: impl Fn(&UpkeepChoice) -> bool) -> bool {
        let is_offered = |moves: &Moves| moves.upkeep.iter().any(|(_, choice)| does(choice));
        !self.rules.moves.as_ref().is_some_and(is_offered) || self.chose(does)
    }

    pub(super) fn restock(&mut self) {
        let stock = &self.turn.stock;
        let is_barred = self.needs.is_empty() && !self.upkeep_includes(|choice| choice.restocks);
        if let Some(first) = stock.first().filter(|_| is_barred) {
            let problem = Diagnostic::error(Code::Blocked, first.notes.span, "the shops are not restocked this month")
                .hint("that is one of the choices of a partial success in `stability_roll`");
            self.action(&first.notes, |month| month.object([problem]));
        }
        self.stock(stock, None);
    }

    /// The further Unrest of taking out `bp`; none if nothing is withdrawn.
    pub(super) fn withdrawal_move(&mut self, moves: &Moves, cup: &mut Cup<'_>, bp: i64) -> Result<Option<i64>, Halt> {
        Ok(match self.check(cup, Test::new(Source::Rule(Rule::Withdrawal), Stat::Loyalty))?.outcome {
            None | Some(Outcome::Pass) => Some(0),
            Some(Outcome::Partial) => Some(bp * moves.withdrawal_unrest_per_bp),
            Some(_) => None,
        })
    }

    /// The BP of a sale; none if nobody buys.
    pub(super) fn sale_move(&mut self, moves: &Moves, cup: &mut Cup<'_>) -> Result<Option<i64>, Halt> {
        let cause = Source::Rule(Rule::Sale);
        Ok(match self.check(cup, Test::new(cause, Stat::Economy))?.outcome {
            Some(Outcome::Pass) => Some(moves.sale),
            Some(Outcome::Partial) => self.chosen(cup, &moves.bargains, 1, cause)?.first().map(|&bargain| {
                self.record(Happening::Chose(Choice::Bargain(bargain)));
                moves.bargains[bargain].bp
            }),
            _ => None,
        })
    }
}
