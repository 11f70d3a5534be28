//! The moves: a full success, a partial one with the players' choices, or a miss that is the GM's to tell.

use super::items::stock;
use super::{Check, Choice, Halt, Happening, Month, Offer, Question, needs};
use crate::dice::{Outcome, Rolls};
use crate::kingdom::{Cause, Rule};
use crate::rules::{Catalog, Id, Moves, Stat, Thing, UpkeepChoice};
use crate::source::{Code, Diagnostic, list};

/// The `count` things that the file chooses from `offered`.
fn chosen<T: Thing>(
    month: &mut Month,
    rolls: &Rolls<'_>,
    offered: &Catalog<T>,
    count: usize,
    cause: Cause,
) -> Result<Vec<Id<T>>, Halt> {
    let count = count.min(offered.len());
    let names = list(offered.names().names().iter().map(|name| format!("\"{name}\"")), "and");
    let Some(first) = rolls.choices().first() else {
        // A simulation has nobody to ask, and takes the choices in the rules' order.
        if count == 0 || month.dice.is_simulated() {
            return Ok((0..count).map(Id::new).collect());
        }
        let all: Vec<&str> = offered.iter().map(|(id, _)| offered.name(id)).collect();
        let offers = selections(&all, count).into_iter().map(|some| Offer::new(list(&some, "and"), "choose", some));
        let what = format!("a partial success takes {count} of {names}");
        let question = Question::new(format!("{}: {what}.", month.kingdom.name_of(cause)), offers);
        return Err(needs::ask(month, cause, rolls, ("choose", &what), question));
    };
    let mut chosen = Vec::new();
    for name in rolls.choices() {
        let id = month.found(offered.look_up(name, name.span)).ok_or(Halt)?;
        chosen.extend((!chosen.contains(&id)).then_some(id));
    }
    if chosen.len() != count {
        let message = format!("a partial success takes {count} of the choices, and this names {}", chosen.len());
        month.report([Diagnostic::error(Code::BadValue, first.span, message).hint(format!("they are {names}"))]);
    }
    Ok(chosen)
}

/// The first ways to take `count` of `all`, in the rules' order.
fn selections<'a>(all: &[&'a str], count: usize) -> Vec<Vec<&'a str>> {
    if count == 0 {
        return vec![Vec::new()];
    }
    let starting_at =
        |at: usize| selections(&all[at + 1..], count - 1).into_iter().map(move |rest| [vec![all[at]], rest].concat());
    (0..=all.len() - count).flat_map(starting_at).take(needs::MOST_OFFERS).collect()
}

pub(super) fn partial_upkeep(month: &mut Month, rolls: &Rolls<'_>, cause: Cause) -> Result<(), Halt> {
    let rules = month.rules.clone();
    let Some(moves) = &rules.moves else { return Ok(()) };
    for id in chosen(month, rolls, &moves.upkeep, moves.upkeep_choices as usize, cause)? {
        month.record(Happening::Chose(Choice::Upkeep(id)));
    }
    Ok(())
}

/// Whether one of this month's Upkeep choices `does` something.
pub(super) fn chose(month: &Month, does: impl Fn(&UpkeepChoice) -> bool) -> bool {
    let Some(moves) = &month.rules.moves else { return false };
    month.log.iter().any(|entry| matches!(entry.what, Happening::Chose(Choice::Upkeep(id)) if does(&moves.upkeep[id])))
}

/// Whether a part of Upkeep happens: always, unless it is among the choices and was not chosen.
pub fn upkeep_includes(month: &Month, does: impl Fn(&UpkeepChoice) -> bool) -> bool {
    let is_offered = |moves: &Moves| moves.upkeep.iter().any(|(_, choice)| does(choice));
    !month.rules.moves.as_ref().is_some_and(is_offered) || chose(month, does)
}

pub(super) fn restock(month: &mut Month) {
    let stock = month.turn.stock.as_deref().unwrap_or_default();
    let is_barred = month.needs.is_empty() && !upkeep_includes(month, |choice| choice.restocks);
    if let Some(first) = stock.first().filter(|_| is_barred) {
        let problem = Diagnostic::error(Code::Blocked, first.notes.span, "the shops are not restocked this month")
            .hint("that is one of the choices of a partial success in `stability_roll`");
        month.action(&first.notes, |month| month.report([problem]));
    }
    stock::fill(month, stock, None);
}

/// The further Unrest of taking out `bp`; none if nothing is withdrawn.
pub(super) fn withdrawal_move(
    month: &mut Month,
    moves: &Moves,
    rolls: &mut Rolls<'_>,
    bp: i64,
) -> Result<Option<i64>, Halt> {
    Ok(match month.check(rolls, Check::new(Cause::Rule(Rule::Withdrawal), Stat::Loyalty))?.outcome {
        None | Some(Outcome::Pass) => Some(0),
        Some(Outcome::Partial) => Some(bp * moves.withdrawal_unrest_per_bp),
        Some(_) => None,
    })
}

/// The BP of a sale; none if nobody buys.
pub(super) fn sale_move(month: &mut Month, moves: &Moves, rolls: &mut Rolls<'_>) -> Result<Option<i64>, Halt> {
    let cause = Cause::Rule(Rule::Sale);
    Ok(match month.check(rolls, Check::new(cause, Stat::Economy))?.outcome {
        Some(Outcome::Pass) => Some(moves.sale),
        Some(Outcome::Partial) => chosen(month, rolls, &moves.bargains, 1, cause)?.first().map(|&bargain| {
            month.record(Happening::Chose(Choice::Bargain(bargain)));
            moves.bargains[bargain].bp
        }),
        _ => None,
    })
}
