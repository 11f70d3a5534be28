//! What becomes of the commander of a defeated army.

use super::armies;
use super::deed::Deed;
use crate::campaign::{Combatant, Ransom};
use crate::dice::{Amount, Path};
use crate::kingdom::{Army, Cause};
use crate::replay::council::succession;
use crate::replay::{Halt, Month, checks};
use crate::rules::Id;
use crate::source::own_name;

/// `is_spared` says whether any of the victors takes captives.
pub(super) fn decide_fate(
    month: &mut Month,
    id: Id<Army>,
    combatant: &Combatant,
    path: Path,
    ransom: i64,
    is_spared: bool,
) -> Result<(), Halt> {
    let (rules, written) = (month.rules.war.command.clone(), combatant.commander_roll.as_ref());
    // A kingdom leader may be a player's character, whose fate is played out and not rolled unasked.
    let is_rolled = month.kingdom.army(id).officer().is_some_and(|officer| officer.role.is_none());
    if rules.captured == 0 || written.is_none() && !is_rolled {
        return Ok(());
    }
    let roll = checks::optional_roll(month, written, path.key("commander_roll"), Amount::dice(1, 100), Cause::Army(id));
    let deed = match roll? {
        None => return Ok(()),
        Some(roll) if roll > rules.captured => Deed::CommanderEscaped,
        Some(roll) if roll <= rules.killed || !is_spared => Deed::CommanderKilled,
        Some(_) => {
            month.kingdom.army_mut(id).ransom = Some(ransom);
            Deed::CommanderCaptured { ransom }
        }
    };
    let is_killed = matches!(deed, Deed::CommanderKilled);
    armies::record(month, id, deed);
    if is_killed {
        succession::kill_commander(month, id);
    }
    Ok(())
}

/// The kingdom pays for its own commanders, and is paid for another realm's.
pub(super) fn ransom(month: &mut Month, entry: &Ransom) {
    let is_named = |army: &Army| {
        let mut names = army.officer().map(|officer| &officer.name).into_iter().chain([&army.name]);
        names.any(|name| own_name(name) == own_name(&entry.captive))
    };
    let found = month.kingdom.armies.iter().position(|army| army.ransom.is_some() && is_named(army));
    let Some(id) = found.map(Id::new) else {
        let hint = "name a captured commander, or that commander's army; a capture is a battle's `commander_roll`";
        return month.needless(entry.captive.span, &format!("{} is not held for ransom", entry.captive), hint);
    };
    month.hide_if(month.kingdom.army(id).origin.is_hidden());
    let army = month.kingdom.army_mut(id);
    let (listed, is_ours) = (army.ransom.take(), army.is_ours());
    let price = if is_ours { month.price(&entry.terms, listed) } else { month.agreed_price(&entry.terms, listed) };
    armies::record(month, id, Deed::CommanderRansomed { price });
    month.change_treasury(if is_ours { -price } else { price }, Cause::Army(id));
}
