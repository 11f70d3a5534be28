//! The Upkeep phase's Stability check and Unrest.

use super::land::{hexes, losses};
use super::settlements::attributes;
use super::{Check, Halt, Happening, Month, Wanted, appearances, moves};
use crate::dice::{Outcome, Rolls};
use crate::kingdom::{Category, Cause, Rule, Scope, Until, council, edicts, manors, totals};
use crate::rules::{StandIn, Stat};
use crate::source::{Code, Diagnostic};

pub(super) fn stability(month: &mut Month) {
    stand_in(month);
    let mut rolls = month.rolls_for("stability_roll", month.turn.stability_roll.as_ref());
    if let Some(written) = &month.turn.stability {
        if month.rules.moves.is_none() || month.turn.stability_roll.is_some() {
            let problem = Diagnostic::error(Code::UnknownKey, written.span, "`stability` has no meaning in this turn");
            month.report([problem
                .hint("the die belongs in `stability_roll`, a bonus in `adjust`, and your own figure in `expect`")]);
        }
        rolls = month.rolls_for("stability", Some(written));
    }
    _ = month.at(rolls.span, |month| stability_check(month, &mut rolls));
}

fn stability_check(month: &mut Month, rolls: &mut Rolls<'_>) -> Result<(), Halt> {
    let (cause, upkeep) = (Cause::Rule(Rule::StabilityCheck), month.rules.upkeep.clone());
    let bonus = if manors::is_after_holiday(month.kingdom) { totals::unrest_penalty(month.kingdom) } else { 0 };
    match month.check(rolls, Check { graded: true, bonus, ..Check::new(cause, Stat::Stability) })?.outcome {
        Some(Outcome::Pass) if month.kingdom.unrest <= 0 => month.change_treasury(upkeep.surplus, cause),
        Some(Outcome::Pass) => month.change_unrest(-1, cause),
        Some(Outcome::Partial) => moves::partial_upkeep(month, rolls, cause)?,
        Some(failure) => {
            let unrest =
                month.roll(rolls, if failure == Outcome::Fail { upkeep.fail } else { upkeep.fail_badly }, cause)?;
            month.change_unrest(unrest, cause);
        }
        None => {}
    }
    Ok(())
}

/// A consort or heir spares the kingdom an absent ruler's vacancy penalty.
fn stand_in(month: &mut Month) {
    let written = month.turn.regent_roll.as_ref();
    // A forecast has no file in which `roll` could ask for the check.
    let is_assumed = month.dice.is_simulated() && month.turn.stability_roll.is_none();
    if written.is_none() && !is_assumed {
        return;
    }
    let Some((person, &StandIn { role, unrest })) = council::regent(month.kingdom) else {
        if let Some(written) = written {
            let hint = "it needs a ruler who is `absent` or vacant, and a consort or heir";
            month.needless(written.span, "nobody stands in this month", hint);
        }
        return;
    };
    let (mut rolls, cause) =
        (month.rolls_for("regent_roll", written), Cause::Leader(month.kingdom.person(person).role, person));
    month.kingdom.seats[role.index()].covered = true;
    month.at(rolls.span, |month| {
        month.record(Happening::StoodIn(person));
        if month.check(&mut rolls, Check::new(cause, Stat::Loyalty)).is_ok_and(|tested| tested.failed()) {
            month.change_unrest(unrest, cause);
        }
    });
}

pub(super) fn add_unrest(month: &mut Month) {
    let rules = month.rules.clone();
    if rules.upkeep.negative_stat_unrest != 0 {
        // A stat is judged before Unrest is taken off it.
        let (totals, unrest) = (month.kingdom.totals(), totals::unrest_penalty(month.kingdom));
        let causes = [Rule::NegativeEconomy, Rule::NegativeLoyalty, Rule::NegativeStability];
        for (_, cause) in Stat::CHECKS.into_iter().zip(causes).filter(|&(stat, _)| totals[stat] + unrest < 0) {
            month.change_unrest(rules.upkeep.negative_stat_unrest, Cause::Rule(cause));
        }
    }
    appearances::keep_up(month, standing_unrest);
    enforce(month);
    lose_to_unrest(month);
    appearances::keep_up(month, leaders_unrest);
}

fn standing_unrest(month: &mut Month) {
    let vacancies = council::vacancies(month.kingdom).map(|(role, vacancy)| (Cause::Vacancy(role), vacancy.unrest));
    let edicts = edicts::levels_in_force(month.kingdom).map(|(source, level)| (source, level.unrest));
    for (cause, unrest) in vacancies.chain(edicts).filter(|&(_, unrest)| unrest != 0).collect::<Vec<_>>() {
        month.change_unrest(unrest, cause);
    }
    attributes::cause_unrest(month);
}

fn leaders_unrest(month: &mut Month) {
    let rules = month.rules.clone();
    for (id, role) in rules.roles.iter().filter(|(_, role)| role.upkeep_unrest != 0) {
        let Some(person) = month.kingdom.seat(id).serving().next() else { continue };
        month.change_unrest(role.upkeep_unrest, Cause::Leader(id, person));
    }
}

fn enforce(month: &mut Month) {
    let Some(written) = &month.turn.enforcer_roll else { return };
    let rules = month.rules.clone();
    let enforcer = rules.roles.iter().find_map(|(id, role)| {
        Some((Cause::Leader(id, month.kingdom.seat(id).serving().next()?), role.enforces.as_ref()?))
    });
    let Some((source, terms)) = enforcer else {
        return month.needless(written.span, "the kingdom has no enforcer to make this check", "leave it out");
    };
    let mut rolls = month.rolls_for("enforcer_roll", Some(written));
    _ = month.at(written.span, |month| {
        month.attempt(|month| {
            month.change_unrest(terms.unrest, source);
            if month.check(&mut rolls, Check::new(source, Stat::Loyalty))?.failed() {
                month.add_modifier(&terms.fail, Scope::Kingdom, Until::Never, Category::Other, source);
            }
            Ok(())
        })
    });
}

/// Whether Unrest is high enough to cost a hex.
fn must_lose_hex(month: &Month) -> bool {
    month.rules.upkeep.lose_hex_at.is_some_and(|at| month.kingdom.unrest >= at) && month.kingdom.size() > 0
}

fn lose_to_unrest(month: &mut Month) {
    let chosen = usize::from(moves::chose(month, |choice| choice.loses_hex));
    let (turn, due) = (month.turn, chosen + usize::from(must_lose_hex(month)));
    let unrest = month.kingdom.unrest;
    if chosen > turn.lose.len() {
        losses::ask_which(month, Cause::Rule(Rule::StabilityCheck));
    } else if due > turn.lose.len() && month.needs.is_empty() {
        let message = format!("at Unrest {unrest} the kingdom loses a hex, and none is named");
        let last = month.kingdom.land().claimed().last().map(|(_, hex)| format!("\"{}\"", hex.label));
        let example = last.unwrap_or("{ terrain = \"hills\" }".into());
        let reported = month.violations.diagnostics.len();
        month.report([Diagnostic::error(Code::MustLoseHex, turn.span(), message)
            .hint(format!("let the players choose, and add a line like `lose = {example}`"))
            .hint("to spare them, add `allow = [\"must-lose-hex\"]` to the turn")]);
        if month.dice.is_live() && month.violations.diagnostics[reported..].iter().any(Diagnostic::is_error) {
            losses::ask_which(month, Cause::Rule(Rule::Unrest));
        }
    } else if due > turn.lose.len() {
        let text = format!("`lose`, if Unrest is still {unrest}");
        month.need(Cause::Rule(Rule::Unrest), Wanted::Choice("lose"), &month.rolls_for("lose", None), text);
    }
    for (position, entry) in turn.lose.iter().enumerate() {
        month.action(&entry.terms.notes, |month| {
            if position >= due && month.needs.is_empty() {
                let message = format!("Unrest {unrest} does not cost this hex; it is lost all the same");
                month.report([
                    Diagnostic::warning(Code::Suspicious, month.span(), message).hint("leave it out to keep it")
                ]);
            }
            if let Some(land) = hexes::named(month, entry, false) {
                losses::lose(month, land, entry, false);
            }
        });
    }
}
