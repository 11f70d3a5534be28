//! One run of the months ahead, and what it assumes where the table would choose.

use super::{Extent, Forecast, Plan, Tally};
use crate::advice::chance::Agenda;
use crate::campaign::{HexRef, Turn};
use crate::dice::Dice;
use crate::replay::land::losses;
use crate::replay::{Account, Happening, Month, Violations, events, steps};
use crate::rules::{Rules, Step};
use crate::source::{Code, list};

/// What [`play`] does in the table's place, as far as these rules make it matter.
pub fn assumptions(rules: &Rules, has_turns: bool) -> Vec<String> {
    let events = || rules.events.iter().map(|(_, event)| event);
    let choices = rules.moves.as_ref().map(|moves| {
        let first = moves.upkeep.names().names().iter().take(moves.upkeep_choices as usize);
        format!("After a partial success the first choices are taken: in Upkeep, {}.", list(first, "and"))
    });
    let idle = "nothing is built, claimed or sold, no edict changes, and a seat that falls vacant stays so.";
    let all = [
        Some(if !has_turns {
            format!("The council stands still: {idle}")
        } else {
            format!("After the turns that are written, {idle}")
        }),
        has_turns.then(|| "Written turns go ahead whatever happens, on credit if need be.".into()),
        events().any(|event| event.offer).then(|| "An event's offer is declined.".into()),
        events()
            .any(|event| event.checks_optional)
            .then(|| "An event's optional check is not tried, nor its demand met.".into()),
        (!rules.events.is_empty()).then(|| "Events strike at random, and the party does not step in.".into()),
        rules.upkeep.lose_hex_at.map(|_| "A hex lost to Unrest is the newest without a settlement.".into()),
        choices,
    ];
    all.into_iter().flatten().collect()
}

pub(super) fn play(forecast: &Forecast, plan: &Plan, extent: Extent, run: u64, tally: &mut Tally) {
    let (mut history, mut dice, idle) = (forecast.start.fork(), Dice::rolling(extent.seed, 0), Turn::default());
    let (mut debt, mut lost_hex, mut anarchy, mut broke_rules) = (false, false, false, false);
    for (at, counts) in tally.months.iter_mut().enumerate() {
        let mut stream = run << 32 | (at as u64) << 20;
        let record =
            history.play_without_figures(forecast.content, plan.turns.get(at).unwrap_or(&idle), &mut dice, |month| {
                steps::play_by(month, |month, step| {
                    stream += 1;
                    month.dice.switch(stream);
                    take(month, step);
                });
            });
        for entry in record.log.iter().flat_map(|entry| entry.of(forecast.manor)) {
            debt |= matches!(entry.what, Happening::Change { account: Account::Treasury, balance: ..0, .. });
            lost_hex |= matches!(entry.what, Happening::Lost { abandoned: false, .. });
            anarchy |= matches!(entry.what, Happening::Anarchy(true));
        }
        let kingdom = forecast.books(&history.kingdom);
        (debt, anarchy) = (debt || kingdom.treasury < 0, anarchy || kingdom.anarchy);
        counts.treasury.add(kingdom.treasury, 1);
        counts.unrest.add(kingdom.unrest, 1);
        counts.debt += u64::from(debt);
        counts.lost_hex += u64::from(lost_hex);
        counts.anarchy += u64::from(anarchy);
        let is_breach = |one: &crate::source::Diagnostic| one.is_error() && one.code != Code::MustLoseHex;
        broke_rules |= at < plan.turns.len() && history.violations.diagnostics.iter().any(is_breach);

        let allow = std::mem::take(&mut history.violations.allow);
        history.violations = Violations::default();
        history.violations.allow = allow;
        history.months.clear();
        history.months.push(record);
    }
    tally.runs += 1;
    tally.broke_rules += u64::from(broke_rules);
}

fn take(month: &mut Month<'_>, step: Step) {
    if step == Step::Events {
        let mut agenda = Agenda::new(month.kingdom, month.turn.events.as_deref(), month.dice);
        agenda.entries.iter_mut().for_each(|entry| entry.accept = entry.accept.or(Some(false)));
        return events::play(month, &agenda.entries);
    }
    let reported = month.violations.diagnostics.len();
    steps::take_step(month, step);
    if month.violations.diagnostics[reported..].iter().any(|problem| problem.code == Code::MustLoseHex) {
        let cheapest = losses::cheapest_first(month.kingdom).into_iter().take(1);
        cheapest.for_each(|land| losses::lose(month, land, &HexRef::default(), false));
    }
}
