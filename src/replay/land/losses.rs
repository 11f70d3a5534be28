//! Losing land, and what becomes of land that a loss cuts off from the capital.

use super::{hexes, territory};
use crate::campaign::HexRef;
use crate::dice::Rolls;
use crate::kingdom::land::frontier;
use crate::kingdom::{Cause, Hex, Kingdom, Where, allowance, manors};
use crate::replay::{Check, Halt, Happening, Month, Offer, Question, dependants, needs};
use crate::rules::{Id, Stat};

pub fn abandon(month: &mut Month) {
    for entry in &month.turn.abandon {
        month.action(&entry.terms.notes, |month| {
            let land = hexes::named(month, entry, false)?;
            month.report(allowance::check_order(month.kingdom, month.span()));
            let has_town = land.hex().is_some_and(|hex| month.kingdom.land().towns_in(hex).any(|(_, town)| town.ours));
            let (rules, cause) = (&month.rules.hexes, territory::cause_of(land));
            let unrest = if has_town { rules.abandon_settlement_unrest } else { rules.abandon_unrest };
            lose(month, land, entry, true);
            month.pay_if_priced(&entry.terms, cause);
            month.change_unrest(unrest, cause);
            Some(())
        });
    }
}

/// The land that could be given up, least missed first: what is kept as counts, then the newest without a settlement.
pub fn cheapest_first(kingdom: &Kingdom) -> Vec<Where> {
    let land = kingdom.land();
    let mut counted: Vec<_> = land.counted.iter().filter(|(_, count)| count.value > 0).map(|it| it.0).collect();
    counted.sort_by_key(Option::is_some);
    let mut listed: Vec<Id<Hex>> = land.claimed().map(|(id, _)| id).collect();
    listed.sort_by_key(|&id| (land.towns_in(id).next().is_none(), land[id].claimed_in));
    counted.into_iter().map(Where::Counted).chain(listed.into_iter().rev().map(Where::Hex)).collect()
}

/// Notes that the turn needs `lose`.
pub fn ask_which(month: &mut Month, cause: Cause) {
    let (land, rules) = (month.kingdom.land(), &month.rules);
    let offer = |place| match place {
        Where::Hex(id) => {
            let towns = land.towns_in(id).map(|(_, town)| format!(", with {}", town.name));
            Offer::new(format!("Hex {}{}", land[id].label, towns.collect::<String>()), "lose", &*land[id].label)
        }
        Where::Counted(terrain) => {
            let terrain = terrain.map(|terrain| rules.terrain.name(terrain));
            let entry: toml::Table = terrain.iter().map(|&name| ("terrain".to_owned(), name.into())).collect();
            Offer::new(terrain.map_or("A hex".to_owned(), |name| format!("A hex of {name}")), "lose", entry)
        }
    };
    let offers = cheapest_first(month.kingdom).into_iter().map(offer);
    let question = Question::new("The kingdom loses a hex. Which do the players give up?", offers);
    let rolls = month.rolls_for("lose", None);
    needs::ask(month, cause, &rolls, ("lose", "the hex that the players give up"), question);
}

/// `entry` says what a hex kept as a count had, and whether a leader holds what is cut off.
pub fn lose(month: &mut Month, land: Where, entry: &HexRef, abandoned: bool) {
    let span = month.span();
    if let Some(problem) = frontier::check_claimed(month.kingdom, land, span) {
        return month.report([problem]);
    }
    month.record(Happening::Lost { land, abandoned });
    let joined = joined_to_capital(month);
    give_up(month, land, entry);
    cut_off(month, &joined, entry.held);
}

/// Hands hexes over together, so that none of them is first cut off by another, and gives their number.
pub fn cede(month: &mut Month, entries: &[HexRef]) -> i64 {
    let (joined, size) = (joined_to_capital(month), month.kingdom.size());
    for entry in entries {
        let Some(land) = hexes::named(month, entry, false) else { continue };
        match frontier::check_claimed(month.kingdom, land, entry.terms.notes.span) {
            Some(problem) => month.report([problem]),
            None => month.action(&entry.terms.notes, |month| give_up(month, land, entry)),
        }
    }
    let ceded = size - month.kingdom.size();
    cut_off(month, &joined, entries.iter().any(|entry| entry.held));
    ceded
}

fn give_up(month: &mut Month, land: Where, entry: &HexRef) {
    let span = month.span();
    match land {
        Where::Hex(hex) => release(month, hex),
        Where::Counted(wanted) => {
            let counted = month.kingdom.land().counted.iter().filter(|(_, count)| count.value > 0);
            let terrain =
                counted.map(|&(terrain, _)| terrain).min_by_key(|&terrain| (terrain != wanted, terrain.is_some()));
            month.kingdom.land_mut().count_hexes(terrain.flatten(), -1, span);
            entry.has.iter().for_each(|&feature| _ = territory::remove_feature(month, feature, land));
        }
    }
}

fn release(month: &mut Month, hex: Id<Hex>) {
    let rules = month.rules.clone();
    let lost = &mut month.kingdom.land_mut()[hex];
    (lost.claimed, lost.cut_off) = (false, None);
    lost.has.retain(|has| rules.hexes.keep_improvements || !rules.features[has.value].is_improvement());
    // A manor with its own books goes on without the kingdom.
    let towns = manors::kept_settlements(month.kingdom).filter(|(_, town)| town.hex == Some(hex)).map(|(id, _)| id);
    for town in towns.collect::<Vec<_>>() {
        dependants::lose_settlement(month, town);
        month.record(Happening::SettlementLost(town));
    }
    if month.kingdom.capital.is_some_and(|capital| !month.kingdom.land()[capital].ours) {
        let next = month.kingdom.land().towns().next().map(|(id, _)| id);
        month.kingdom.capital = next;
    }
}

/// The claimed hexes that can be reached from the capital, where the rules and the map make that matter.
fn joined_to_capital(month: &Month) -> Vec<Id<Hex>> {
    let land = month.kingdom.land();
    let matters = month.rules.hexes.rejoin_bonus.is_some() && land.stagger.is_some() && land.counted_size() == 0;
    let seat = month.kingdom.capital.and_then(|capital| land[capital].hex).filter(|&hex| matters && land[hex].claimed);
    seat.map(|hex| land.reachable(hex, |hex| hex.claimed)).unwrap_or_default()
}

fn cut_off(month: &mut Month, joined_before: &[Id<Hex>], held: bool) {
    let joined = joined_to_capital(month);
    let is_cut = |hex: &Id<Hex>| !joined.is_empty() && !joined.contains(hex) && month.kingdom.land()[*hex].claimed;
    let hexes: Vec<Id<Hex>> = joined_before.iter().copied().filter(is_cut).collect();
    if hexes.is_empty() {
        return;
    }
    month.record(Happening::CutOff { hexes: hexes.clone(), held });
    for hex in hexes {
        if !held {
            release(month, hex);
        }
        month.kingdom.land_mut()[hex].cut_off = Some(month.kingdom.turn);
    }
}

/// After a claim, land that was cut off comes back if it can be reached again; each of its settlements needs a check.
pub(super) fn rejoin(month: &mut Month, rolls: &mut Rolls<'_>) -> Result<(), Halt> {
    let (Some(bonus), Some(&capital)) = (month.rules.hexes.rejoin_bonus, joined_to_capital(month).first()) else {
        return Ok(());
    };
    for hex in month.kingdom.land().reachable(capital, |hex| hex.claimed || hex.cut_off.is_some()) {
        let Some(since) = month.kingdom.land()[hex].cut_off else { continue };
        let (turn, rejoined) = (month.kingdom.turn, &mut month.kingdom.land_mut()[hex]);
        rejoined.cut_off = None;
        if !std::mem::replace(&mut rejoined.claimed, true) {
            rejoined.claimed_in = Some(turn);
            month.record(Happening::Claimed { land: Where::Hex(hex), cost: None });
        }
        for town in territory::free_towns_in(month, hex) {
            let bonus = (bonus - (turn - since)).max(0);
            if month.check(rolls, Check { bonus, ..Check::new(Cause::Settlement(town), Stat::Stability) })?.passed() {
                territory::annex(month, town);
            }
        }
    }
    Ok(())
}
