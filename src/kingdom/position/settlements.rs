//! Settlements and villages, with their districts, buildings and wares.

use std::sync::Arc;

use toml::{Table, Value};

use super::entry::{all, entry, joined, one_or_all};
use super::{Writer, land};
use crate::campaign::ItemSlot;
use crate::kingdom::items::Room;
use crate::kingdom::settlements::{SPELL_MONTHS, limits, neighbours};
use crate::kingdom::{
    Condition, District, HeldAttribute, Item, Notable, PlacedBuilding, Rubble, Settlement, Where, Work,
};
use crate::rules::Id;
use crate::source::Code;

/// Well within what one entry may count.
const MOST_IN_ONE_ENTRY: usize = 100;

/// None for a hidden settlement.
pub(super) fn name(writer: Writer<'_>, id: Id<Settlement>) -> Option<&Arc<str>> {
    let town = &writer.kingdom.land()[id];
    (!town.origin.is_hidden()).then_some(&town.name)
}

/// Among the districts that the players know, from 1. None where there is no other.
pub(super) fn district_number(town: &Settlement, district: usize) -> Option<i64> {
    let is_known = |district: &&District| !district.origin.is_hidden();
    let number = town.districts[..district].iter().filter(is_known).count() as i64 + 1;
    (town.district_count() > 1 && is_known(&&town.districts[district])).then_some(number)
}

/// Which of its kind a building is, from 1; none if it is gone.
pub(super) fn which(town: &Settlement, building: Id<PlacedBuilding>) -> Option<i64> {
    town.alike(town[building].kind).position(|id| id == building).map(|at| at as i64 + 1)
}

pub(super) fn settlement(writer: Writer, id: Id<Settlement>, is_capital: bool) -> Table {
    let Settlement {
        name,
        hex,
        terrain,
        districts,
        seams,
        buildings,
        rubble,
        kind,
        squares,
        attributes,
        manor,
        ours,
        unseen_value,
        doubtful: _,
        origin: _,
        summary: _,
    } = &writer.kingdom.land()[id];
    let (kingdom, town) = (writer.kingdom, &writer.kingdom.land()[id]);
    let district = |(at, District { name, water, ready, origin: _ }): (usize, &District)| {
        let seams = seams.iter().filter(|[(own, _), _]| *own == at);
        let across = seams
            .filter_map(|&[(_, side), (other, _)]| Some((side.word().into(), district_number(town, other)?.into())));
        entry! {
            "name" => name.as_ref().filter(|_| manor.is_none()),
            "water" => all(water.iter().map(|side| side.word())),
            "adjoins" => across.collect::<Table>(),
            "ready_in" => (ready - writer.turn).max(0),
        }
    };
    let known = districts.iter().enumerate().filter(|(_, district)| !district.origin.is_hidden());
    let districts = match known.map(district).collect::<Vec<_>>() {
        // A village is one district, whose keys are its own.
        districts
            if manor.is_some() || districts.len() < 2 && districts.iter().flatten().all(|(key, _)| key == "water") =>
        {
            joined(districts.into_iter().take(1))
        }
        districts => entry! { "districts" => all(districts) },
    };
    let buildings =
        buildings.iter().enumerate().filter(|(_, built)| !built.origin.is_hidden()).filter_map(|(at, built)| {
            let rubble = rubble.iter().find(|rubble| rubble.of.index() == at);
            let matters =
                built.condition != Condition::Gone || rubble.is_some() || is_missed(writer, town, Id::new(at));
            matters.then(|| (building(writer, town, built, rubble), built.spot.label()))
        });
    let notable =
        |Notable { name, role, settlement: _, origin: _ }: &Notable| entry! { "name" => name, "role" => role.as_ref() };
    let is_outside = manor.is_none() && hex.is_some_and(|hex| !kingdom.land()[hex].claimed);
    let place = hex.map_or(Where::Counted(*terrain), Where::Hex);
    joined([
        entry! { "name" => name },
        if manor.is_none() { land::site(writer, place) } else { Table::new() },
        entry! {
            "capital" => is_capital,
            "ours" => Some(*ours).filter(|&ours| !ours || is_outside),
            "kind" => kind.and_then(|kind| writer.name(&writer.rules.settlements.kinds, kind)),
            "squares" => kind.map(|_| *squares),
            "undisclosed_value" => *unseen_value,
        },
        districts,
        entry! {
            "buildings" => all(gathered(buildings.collect())),
            "attributes" => all(attributes.iter().map(|held| attribute(writer, held))),
            "items" => all(kingdom.items.iter().filter(|it| it.settlement == id).map(|it| item(writer, town, it))),
            "people" => all(kingdom.notables.iter().filter(|it| it.settlement == id).map(notable)),
        },
    ])
}

/// Whether a rule still asks after a building that is gone.
fn is_missed(writer: Writer, town: &Settlement, id: Id<PlacedBuilding>) -> bool {
    let (rules, old) = (writer.rules, &town[id]);
    let misses_it = |built: &PlacedBuilding| {
        let wanted = rules.buildings[built.kind].beside.as_ref().filter(|_| rules.construction.neglect.is_some());
        built.condition == Condition::Rising && built.replaces == Some(id)
            || wanted.is_some_and(|wanted| neighbours::is_company(old, wanted, rules) && built.may_touch(old))
    };
    rules.buildings[old.kind].unrest_once || town.kind.is_some() || town.standing().any(|(_, built)| misses_it(built))
}

/// All but where it stands.
fn building(writer: Writer, town: &Settlement, built: &PlacedBuilding, rubble: Option<&Rubble>) -> Table {
    let PlacedBuilding {
        kind,
        name,
        district,
        condition,
        exhibit,
        spent,
        work,
        replaces,
        wooden,
        alignment,
        boosts,
        spell_level,
        slot,
        closes,
        origin,
        spot: _,
        picture: _,
        written_at: _,
    } = built;
    let kinds = &writer.rules.buildings;
    let identity = entry! {
        "type" => kinds.name(*kind),
        "district" => district.and_then(|district| district_number(town, district)),
        "wooden" => *wooden && !limits::is_wooden(writer.kingdom, town, built),
    };
    let state = match (condition, work) {
        (Condition::Gone, _) => {
            let cleared = rubble.map(|Rubble { of: _, lots }| built.lots().without(*lots)).unwrap_or_default();
            let cleared = all(cleared.each().map(|lot| lot.to_string()));
            return joined([
                identity,
                entry! { "gone" => rubble.is_none(), "rubble" => rubble.is_some(), "cleared" => cleared },
            ]);
        }
        (Condition::Rising, Some(work)) if !work.is_paid() => joined([
            left_of(*work),
            entry! { "allow" => origin.notes.allow.contains(&Code::Blocked).then_some("blocked") },
        ]),
        (Condition::Rising, _) => entry! { "opening" => true },
        (Condition::Damaged, _) => entry! { "damaged" => true },
        (Condition::Abandoned, _) => entry! { "closed" => true },
        (Condition::Working, _) => Table::new(),
    };
    let age = writer.turn - origin.since;
    let rest = entry! {
        "replaces" => replaces.filter(|_| *condition == Condition::Rising).map(|old| kinds.name(town[old].kind)),
        "closes_in" => closes.map(|turn| (turn - writer.turn).max(0)),
        "name" => name.as_ref(),
        "spent" => all(spent.iter().map(|&kind| writer.name(kinds, kind))),
        "exhibit" => *exhibit,
        "alignment" => alignment.map(|alignment| alignment.word()),
        "boosts" => all(boosts.iter().map(|stat| stat.word())),
        "spell_level" => *spell_level,
        "renew_in" => (*spell_level > 0).then_some(SPELL_MONTHS - age.rem_euclid(SPELL_MONTHS)),
        "slot" => slot.map(|class| class.word()),
    };
    joined([identity, state, rest])
}

/// The keys `months` and `cost`. Odd BP are paid early, so what is left falls into the same payments.
pub(super) fn left_of(work: Work) -> Table {
    let Work { price, months, months_paid, unseen: _ } = work;
    let paid = price / months * months_paid + months_paid.min(price % months);
    entry! { "months" => months - months_paid, "cost" => Some(price - paid) }
}

/// Buildings in a row that differ only in where they stand share an entry. Their order counts in some rules.
fn gathered(buildings: Vec<(Table, Option<String>)>) -> Vec<Value> {
    let rows = buildings.chunk_by(|(one, at), (other, there)| one == other && at.is_some() == there.is_some());
    let entry = |row: &[(Table, Option<String>)]| {
        let (keys, at) = &row[0];
        if keys.len() == 1 && at.is_none() && row.len() == 1 {
            return keys["type"].clone();
        }
        let place = entry! {
            "type" => keys["type"].clone(),
            "district" => keys.get("district").cloned(),
            "at" => one_or_all(row.iter().map(|(_, at)| at.as_deref())),
            "count" => (at.is_none() && row.len() > 1).then_some(row.len() as i64),
        };
        joined([place, keys.clone()]).into()
    };
    rows.flat_map(|row| row.chunks(MOST_IN_ONE_ENTRY)).map(entry).collect()
}

fn attribute(writer: Writer, held: &HeldAttribute) -> Option<Table> {
    let HeldAttribute { kind, until, figure, passed, ended, origin: _ } = held;
    Some(entry! {
        "type" => (!ended).then(|| writer.name(&writer.rules.attributes, *kind))??,
        "figure" => figure.map(|stat| stat.word()),
        "next_months" => until.map(|last| writer.months_to(last)),
        "passes" => passed.filter(|&(last, _)| last == writer.turn).map(|(_, in_a_row)| in_a_row),
    })
}

fn item(writer: Writer, town: &Settlement, item: &Item) -> Table {
    let Item { name, class, gp, shop, room, passing, settlement: _, origin: _ } = item;
    let shop = shop.and_then(|shop| Some((town[shop].kind, which(town, shop)?)));
    let slot = match room {
        Some(Room::Slot(own)) => (own != class).then(|| own.word()),
        Some(Room::Dice(_)) => Some(ItemSlot::Dice.word()),
        None => Some(ItemSlot::Nothing.word()),
    };
    entry! {
        "item" => name,
        "class" => class.word(),
        "gp" => *gp,
        "from" => shop.map(|(kind, _)| writer.rules.buildings.name(kind)),
        "which" => shop.map(|(_, which)| which).filter(|&which| which > 1),
        "slot" => slot,
        "passing" => *passing,
    }
}
