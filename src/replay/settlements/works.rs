//! Buildings over time: work in progress, enchantments renewed, and businesses that close for want of neighbours.

use crate::campaign::Notes;
use crate::dice::Rolls;
use crate::kingdom::secrets::known;
use crate::kingdom::settlements::{SPELL_MONTHS, neighbours, prices};
use crate::kingdom::{Cause, Condition, PlacedBuilding, Quote, Settlement, Work, events, manors, read_town};
use crate::replay::money::bill::{self, Charge};
use crate::replay::{Check, Halt, Happening, Month, dependants, violations};
use crate::rules::{Id, Neglect, Stat};
use crate::source::{Code, Diagnostic, Severity};

/// Those of the kingdom's buildings that are under way or have a spell, and of which `holds` is true.
fn works_where(month: &Month, holds: impl Fn(&PlacedBuilding) -> bool) -> Vec<(Id<Settlement>, Id<PlacedBuilding>)> {
    let towns = manors::kept_settlements(month.kingdom);
    let towns = towns.filter(|&(id, _)| read_town(month.kingdom, id, |town| town.has_works));
    let all = towns.flat_map(|(id, town)| town.standing().map(move |(building, built)| (id, building, built)));
    all.filter(|(_, _, built)| holds(built)).map(|(id, building, _)| (id, building)).collect()
}

/// Takes a step at a building's own line.
fn at_building<T>(
    month: &mut Month,
    settlement: Id<Settlement>,
    building: Id<PlacedBuilding>,
    take: impl FnOnce(&mut Month) -> T,
) -> T {
    month.at(month.kingdom.land()[settlement][building].origin.span(), take)
}

/// The last months of a building that was begun before it came to the kingdom. `cost` is what is still to pay.
pub(super) fn work_left(
    month: &Month,
    settlement: Id<Settlement>,
    built: &PlacedBuilding,
    months: i64,
    cost: Option<i64>,
) -> Option<Work> {
    let listed = prices::list_price(month.kingdom, settlement, built);
    let price = cost.unwrap_or(listed.price * months / listed.months.max(months).max(1));
    Quote { price, months, ..listed }.work()
}

/// A building opens as the month after its last payment begins.
pub fn finish(month: &mut Month) {
    for (settlement, building) in works_where(month, |built| built.under_way().is_some_and(|work| work.is_paid())) {
        month.kingdom.land_mut()[settlement][building].condition = Condition::Working;
        at_building(month, settlement, building, |month| {
            month.record(Happening::Finished { settlement, building });
            open_doors(month, settlement, building);
        });
    }
}

/// The Unrest that a building causes or calms, once.
pub(super) fn open_doors(month: &mut Month, settlement: Id<Settlement>, building: Id<PlacedBuilding>) {
    let town = &month.kingdom.land()[settlement];
    let kind = &month.rules.buildings[town[building].kind];
    let has_twin = town.buildings[..building.index()].iter().any(|built| built.kind == town[building].kind);
    if !(kind.unrest_once && has_twin) {
        month.change_unrest(kind.unrest, Cause::Building(settlement, building));
    }
}

/// Whether work that an event forbids must wait, which it must unless the GM allows it.
pub fn is_stopped(month: &mut Month, cause: Cause, blocked: Option<Diagnostic>) -> bool {
    let Some(blocked) = blocked else { return false };
    let message = format!("work on the {} pauses: {}", month.kingdom.name_of(cause), blocked.message);
    let hints = vec!["to let it go on, add `allow = [\"blocked\"]` here".to_owned()];
    violations::is_enforced(month, Diagnostic { severity: Severity::Warning, message, hints, ..blocked })
}

/// Work waits a month in anarchy, where an event forbids it, and if the Treasury cannot pay.
pub fn pay(month: &mut Month) {
    for (settlement, building) in works_where(month, |built| built.under_way().is_some()) {
        let Some(work) = month.kingdom.land()[settlement][building].under_way() else { continue };
        let (cause, due) = (Cause::Building(settlement, building), work.next_payment());
        let built = &month.kingdom.land()[settlement][building];
        let order = Notes { span: built.origin.span(), allow: built.origin.notes.allow.clone(), ..Notes::default() };
        let blocked = events::check_work(month.kingdom, settlement, Some(built), order.span);
        let is_barred = month.kingdom.anarchy || month.action(&order, |month| is_stopped(month, cause, blocked));
        if !is_barred && (due == 0 || due <= month.kingdom.treasury) {
            month.kingdom.land_mut()[settlement][building].work = Some(work.after_payment());
            at_building(month, settlement, building, |month| bill::pay(month, Charge::Instalment, due, cause));
            continue;
        }
        month.record(Happening::Stalled { settlement, building });
        if month.needs.is_empty() && !is_barred {
            let (name, treasury) = (month.kingdom.name_of(cause), month.kingdom.treasury);
            let message = format!("work on the {name} pauses: it needs {due} BP, and the Treasury has {treasury}");
            let problem = Diagnostic::warning(Code::Suspicious, month.span(), message);
            let ordered = month.kingdom.land()[settlement][building].origin.span();
            month.report([problem.see(ordered, "ordered here").hint("it goes on when the Treasury can pay")]);
        }
    }
}

/// A companion spell is paid for again each year, or lapses.
pub fn renew_spells(month: &mut Month) {
    let turn = month.kingdom.turn;
    let is_due = |built: &PlacedBuilding| built.spell_level > 0 && (turn - built.origin.since) % SPELL_MONTHS == 0;
    for (settlement, building) in works_where(month, is_due) {
        let built = &month.kingdom.land()[settlement][building];
        let due = month.rules.buildings[built.kind].spell_cost * built.spell_level;
        at_building(month, settlement, building, |month| {
            if due <= month.kingdom.treasury {
                bill::pay(month, Charge::Spell, due, Cause::Building(settlement, building));
            } else {
                month.kingdom.land_mut()[settlement][building].spell_level = 0;
                month.record(Happening::SpellLapsed { settlement, building });
            }
        });
    }
}

/// In Upkeep, a building that has lost the neighbour it needs runs down, and a closed one may open again.
pub fn neglect(month: &mut Month) {
    let Some(terms) = month.rules.construction.neglect else { return };
    let mut rolls = month.rolls_for("abandoned_roll", month.turn.abandoned_roll.as_ref());
    let settlements: Vec<Id<Settlement>> = month.kingdom.land().towns().map(|(id, _)| id).collect();
    for settlement in settlements {
        for (building, is_served) in neighbours::that_lost_one(month.kingdom, settlement) {
            let is_secret = known::if_changed(month.kingdom).is_some_and(|known| {
                !neighbours::that_lost_one(&known, settlement).iter().any(|&(other, _)| other == building)
            });
            _ = month.at(rolls.span, |month| {
                month.hide_if(is_secret);
                decline(month, settlement, building, is_served, terms, &mut rolls)
            });
        }
    }
}

fn decline(
    month: &mut Month,
    settlement: Id<Settlement>,
    building: Id<PlacedBuilding>,
    is_served: bool,
    terms: Neglect,
    rolls: &mut Rolls<'_>,
) -> Result<(), Halt> {
    let (cause, turn) = (Cause::Building(settlement, building), month.kingdom.turn);
    let PlacedBuilding { condition, closes, .. } = month.kingdom.land()[settlement][building];
    let closes = match (condition, is_served) {
        (Condition::Abandoned, true) if month.check(rolls, Check::new(cause, Stat::Economy))?.passed() => {
            month.kingdom.land_mut()[settlement][building].condition = Condition::Working;
            month.record(Happening::Reopened { settlement, building });
            None
        }
        // The neighbour was lost last month.
        (Condition::Working, false) if closes.is_none() => Some(turn - 1 + month.roll(rolls, terms.months, cause)?),
        (Condition::Working, false) => closes,
        _ => None,
    };
    let is_closing = closes.is_some_and(|closes| closes <= turn);
    month.kingdom.land_mut()[settlement][building].closes = closes.filter(|_| !is_closing);
    if is_closing {
        dependants::lose_building(month, settlement, building, Condition::Abandoned, false);
        month.record(Happening::Closed { settlement, building });
        month.change_unrest(terms.unrest, cause);
    }
    Ok(())
}
