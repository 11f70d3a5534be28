//! What every rule about land needs: taking a hex and its towns, and naming or clearing a place.

use crate::kingdom::land::frontier;
use crate::kingdom::{Cause, Hex, Rule, Settlement, Where, lookup};
use crate::replay::{Happening, Month};
use crate::rules::{Feature, Id, Terrain};
use crate::source::{Code, Diagnostic, Text};

/// Where a settlement lies. An unknown label is reported, and the settlement then lies nowhere in particular.
pub fn site_of(month: &mut Month, hex: Option<&Text>, terrain: Option<Id<Terrain>>) -> Where {
    hex.and_then(|label| month.found(lookup::hex(month.kingdom, label))).map_or(Where::Counted(terrain), Where::Hex)
}

pub fn is_town(month: &Month, hex: Id<Hex>) -> bool {
    month.kingdom.land()[hex].has.iter().any(|has| month.rules.features[has.value].town)
}

pub(super) fn cause_of(land: Where) -> Cause {
    match land {
        Where::Hex(hex) => Cause::Hex(hex),
        Where::Counted(terrain) => terrain.map_or(Cause::Rule(Rule::CountedHex), Cause::Terrain),
    }
}

pub(super) fn take(month: &mut Month, land: Where, cost: Option<i64>) {
    let (turn, span) = (month.kingdom.turn, month.span());
    match land {
        Where::Hex(hex) => {
            let hex = &mut month.kingdom.land_mut()[hex];
            (hex.claimed, hex.claimed_in, hex.cut_off) = (true, Some(turn), None);
            // A hex that was hidden only by the action that recorded it.
            if !month.notes.hidden && !hex.origin.notes.hidden {
                hex.origin.revealed.get_or_insert(turn);
            }
        }
        Where::Counted(terrain) => month.kingdom.land_mut().count_hexes(terrain, 1, span),
    }
    month.record(Happening::Claimed { land, cost });
}

/// A gift of land, with the settlements on it. Unless the gift is hidden too, it reveals a hidden hex.
pub fn receive(month: &mut Month, land: Where) {
    take(month, land, None);
    let Some(hex) = land.hex() else { return };
    if !month.notes.hidden {
        let turn = month.kingdom.turn;
        month.kingdom.land_mut()[hex].origin.revealed.get_or_insert(turn);
    }
    free_towns_in(month, hex).into_iter().for_each(|town| annex(month, town));
}

pub(super) fn free_towns_in(month: &Month, hex: Id<Hex>) -> Vec<Id<Settlement>> {
    month.kingdom.land().towns_in(hex).filter(|(_, town)| !town.ours).map(|(id, _)| id).collect()
}

pub fn annex(month: &mut Month, town: Id<Settlement>) {
    if !std::mem::replace(&mut month.kingdom.land_mut()[town].ours, true) {
        if month.kingdom.land()[town].manor.is_none() {
            month.kingdom.capital.get_or_insert(town);
        }
        month.record(Happening::Annexed(town));
    }
}

/// The terrain of the land kept as counts, if that is all the kingdom has and it is all alike.
pub fn only_terrain(month: &Month) -> Option<Id<Terrain>> {
    match month.kingdom.land().counted[..] {
        [(terrain, _)] if month.kingdom.land().claimed().next().is_none() => terrain,
        _ => None,
    }
}

/// Reports an action that names no place, in a kingdom whose every hex is listed.
pub fn lacks_hex(month: &mut Month, place: Where) -> bool {
    let land = month.kingdom.land();
    let is_unplaced = matches!(place, Where::Counted(None)) && land.counted_size() == 0;
    let example = land.claimed().last().filter(|_| is_unplaced).map(|(_, hex)| hex.label.clone());
    let Some(example) = example else { return false };
    let problem = Diagnostic::error(Code::BadValue, month.span(), "this does not say in which hex");
    month.report([problem.hint(format!("write it as a table with a `hex`, such as {{ …, hex = \"{example}\" }}"))]);
    true
}

pub fn report_unpriced(month: &mut Month, what: &str, land: Where) {
    if let Some(terrain) = month.kingdom.land().terrain_of(land) {
        let message = |land: &str| format!("the rules give no price for {what} in {land}");
        let problem = land.terrain_error(Code::BadValue, month.span(), month.rules.terrain.name(terrain), message);
        month.report([problem.hint("set `cost = N`")]);
    } else if !month.violations.doubtful {
        // A terrain that could not be read has already been reported.
        let message = format!("the price of {what} depends on its terrain, which is not known");
        let hint = "name a `hex` that has a terrain, or give `terrain = \"hills\"`, or set `cost = N`";
        month.report([Diagnostic::error(Code::BadValue, month.span(), message).hint(hint)]);
    }
}

/// Whether there was one to remove.
pub fn remove_feature(month: &mut Month, kind: Id<Feature>, land: Where) -> bool {
    let span = month.span();
    let Some(hex) = land.hex() else {
        let had = month.kingdom.land().counted_features.iter().any(|&(other, count)| other == kind && count.value > 0);
        month.kingdom.land_mut().count_features(kind, -1, span);
        return had;
    };
    let has = &mut month.kingdom.land_mut()[hex].has;
    has.iter().position(|has| has.value == kind).map(|position| has.remove(position)).is_some()
}

/// The settlement that an action names, or the only one. It must be the kingdom's.
pub fn own_town(month: &mut Month, name: Option<&Text>) -> Option<Id<Settlement>> {
    let settlement = month.found(lookup::settlement(month.kingdom, name, month.span()))?;
    month.report(frontier::check_town(month.kingdom, settlement, month.span()));
    Some(settlement)
}
