//! The manors of the opening position, and the founding of villages.

use super::{books, officers, oversight, own_month, village_life};
use crate::campaign::{ManorEntry, Notes, Settle, Side, VillageEntry};
use crate::kingdom::land::frontier;
use crate::kingdom::manors::{self, legal};
use crate::kingdom::settlements::sites;
use crate::kingdom::{
    Cause, District, Manor, SETTLEMENTS, Settlement, Village, Where, Work, allowance, council, lookup,
};
use crate::replay::items::stock;
use crate::replay::land::territory;
use crate::replay::settlements::{attributes, existing, people, towns};
use crate::replay::{Happening, ManorDeed, Month, carried, corrections, events, opening};
use crate::rules::{Act, Id};
use crate::source::{Code, Diagnostic, Span, Text};

const MOST_MANORS: usize = 50;

pub fn install(month: &mut Month, entry: &ManorEntry) {
    month.action(&entry.notes, |month| {
        let place = territory::site_of(month, entry.hex.as_ref(), entry.terrain);
        let span = entry.hex.as_ref().map_or(entry.notes.span, |hex| hex.span);
        let id = add_manor(month, &entry.name, place, span)?;
        let (turn, manor) = (month.kingdom.turn, &mut month.kingdom.land_mut()[id]);
        (manor.advanced, manor.seat, manor.months_away) = (entry.advanced, entry.seat, entry.months_away);
        manor.holiday = entry.after_holiday.then_some(turn);
        manor.rising = (entry.rising.as_ref())
            .map(|rising| (rising.seat, Work { price: rising.cost, months: rising.months, months_paid: 0, unseen: 0 }));
        if !entry.advanced {
            let free = "a manor with `advanced = true` can do without a kingdom";
            let unclaimed = place.hex().and_then(|_| frontier::check_claimed(month.kingdom, place, span));
            month.report(unclaimed.map(|problem| problem.hint(free)));
            let own = [entry.treasury, entry.unrest, entry.troops].into_iter().flatten().map(|given| given.span);
            for span in own.chain(entry.events.iter().map(|event| event.terms.notes.span)) {
                month.needless(span, "this manor has no books of its own", "add `advanced = true`");
            }
        }
        books::within(month, id, |own| own.at(entry.notes.span, |own| furnish(own, id, entry)));
        Some(())
    });
}

fn furnish(month: &mut Month, id: Id<Manor>, entry: &ManorEntry) {
    entry.villages.iter().for_each(|village| _ = month.action(&village.notes, |own| install_village(own, id, village)));
    officers::appoint(month, id, &entry.leaders);
    if entry.advanced {
        opening::set_balances(month, entry.treasury.unwrap_or_default(), entry.unrest.unwrap_or_default());
        month.kingdom.stored_food = entry.stored_food;
        entry.troops.into_iter().for_each(|troops| own_month::keep_troops(month, id, troops));
        entry.events.iter().for_each(|event| events::resume(month, event));
    }
    corrections::install_modifiers(month, &entry.modifiers);
    month.log.retain(|entry| matches!(entry.what, Happening::Change { .. }));
}

/// Once the opening's modifiers are in.
pub fn review_manor(month: &mut Month, entry: &ManorEntry) {
    let Some(id) = lookup::find_manor(month.kingdom, &entry.name) else { return };
    books::within(month, id, |own| {
        own.at(entry.notes.span, |own| carried::install(own, &entry.carried));
        oversight::note_progress(own, id);
        own.log.clear();
        oversight::expect_of_manor(own, id, &entry.expect);
    });
}

fn install_village(month: &mut Month, manor: Id<Manor>, entry: &VillageEntry) -> Option<()> {
    month.report(legal::check_next_village(month.kingdom, manor, true, entry.name.span));
    let ready = month.kingdom.turn + entry.ready_in;
    let id = add_village(month, manor, &entry.name, &entry.water, ready, entry.notes.hidden)?;
    month.kingdom.land_mut()[manor].villages.last_mut()?.has_thriven = entry.has_thriven;
    entry.buildings.iter().for_each(|building| existing::install_buildings(month, id, building));
    existing::check_installed(month, id, 0);
    village_life::check_housing(month, id);
    let village = &mut month.kingdom.land_mut()[id];
    let feasts = village.buildings.iter().filter(|built| month.rules.buildings[built.kind].village.feast);
    for span in feasts.map(|built| built.origin.span()).collect::<Vec<_>>() {
        month.needless(span, "this is held for a month, and leaves nothing standing", "put it in a turn's `build`");
    }
    attributes::install(month, id, &entry.attributes);
    people::install(month, &entry.people, Some(id));
    stock::fill(month, &entry.items, Some(id));
    existing::set_state(month, id, &entry.state);
    officers::lead_village(month, manor, id, entry.leader.as_ref().and_then(|leader| leader.0.as_ref()));
    Some(())
}

/// `site` is where the file gives its hex.
fn add_manor(month: &mut Month, name: &Text, place: Where, site: Span) -> Option<Id<Manor>> {
    let (all, land) = (month.rules.clone(), month.kingdom.land());
    let Some(rules) = &all.manors else {
        let hint = "add them at the top of the file: rules = [\"kingmaker\", \"villages-and-manors\"]";
        return month.found(Err(Diagnostic::error(Code::BadValue, name.span, "these rules have no manors").hint(hint)));
    };
    if let Some(other) = lookup::find_manor(month.kingdom, name) {
        let problem = Diagnostic::error(Code::BadValue, name.span, format!("there are two manors called {name}"));
        return month.found(Err(problem.see(land[other].origin.span(), "the first is here").hint("rename one")));
    }
    let problems = match place.hex().and_then(|hex| land.manor_in(hex)) {
        Some((_, rival)) => {
            let problem = Diagnostic::error(Code::HexOccupied, site, format!("this hex already holds {}", rival.name));
            vec![problem.see(rival.origin.span(), "it is here").hint("a hex has room for one manor")]
        }
        None => sites::check_land(month.kingdom, place, None, site),
    };
    let count = land.manors.len();
    month.report(problems);
    let origin = month.kingdom.origin(&month.notes);
    month
        .has_room(count, MOST_MANORS, "manors")
        .then(|| manors::add(month.kingdom, name.value.clone(), place, origin, rules))
}

fn add_village(
    month: &mut Month,
    manor: Id<Manor>,
    name: &Text,
    water: &[Side],
    ready: i64,
    hidden: bool,
) -> Option<Id<Settlement>> {
    if let Some(other) = lookup::find_settlement(month.kingdom, name) {
        let problem = Diagnostic::error(Code::BadValue, name.span, format!("there is already a {name}"))
            .see(month.kingdom.land()[other].origin.span(), "it is here");
        return month.found(Err(problem.hint("a village is one district, so each new one needs a name of its own")));
    }
    let origin = month.kingdom.origin(&Notes::at(month.span()));
    let district = District { name: None, water: water.to_vec(), ready, origin };
    let settlement = towns::add(month, name, month.kingdom.land()[manor].place, district)?;
    let land = month.kingdom.land_mut();
    let hidden_with_manor = land[manor].origin.is_hidden() && !hidden;
    land[settlement].manor = Some(manor);
    land[settlement].origin.notes.hidden |= hidden_with_manor;
    land[manor].villages.push(Village { settlement, leader: None, has_thriven: false, hidden_with_manor });
    Some(settlement)
}

/// Whether a turn's `settle` is about a village.
pub fn settles_village(month: &Month, entry: &Settle) -> bool {
    let is_village = |id: Id<Settlement>| month.kingdom.land()[id].manor.is_some();
    month.manor.is_some()
        || entry.manor.is_some()
        || lookup::find_settlement(month.kingdom, &entry.name).is_some_and(is_village)
}

pub fn settle_village(month: &mut Month, entry: &Settle) -> Option<()> {
    let (span, has_site) = (month.span(), entry.hex.is_some() || entry.terrain.is_some());
    let manor = match (month.kingdom.viewpoint(), &entry.manor) {
        (Some(manor), _) => manor,
        (None, Some(name)) if has_site && lookup::find_manor(month.kingdom, name).is_none() => {
            let place = territory::site_of(month, entry.hex.as_ref(), entry.terrain);
            // The entry's story is the village's.
            let notes = Notes::at(span);
            let manor = month.action(&notes, |month| add_manor(month, name, place, span))?;
            books::record(month, manor, ManorDeed::Founded);
            manor
        }
        (None, Some(name)) => month.found(lookup::manor(month.kingdom, name))?,
        (None, None) => lookup::manor_around(month.kingdom, &entry.name)?,
    };
    let (kingdom, place) = (&*month.kingdom, month.kingdom.land()[manor].place);
    let problems = [
        legal::check_keeper(kingdom, manor, span).or_else(|| legal::check_next_village(kingdom, manor, false, span)),
        allowance::check_order(kingdom, span),
        council::forbidden(kingdom, |vacancy| vacancy.forbids.contains(&Act::Settle), "found a village", span),
        allowance::check_limit(kingdom, SETTLEMENTS, span),
        frontier::check_claimed(kingdom, place, span).filter(|_| !kingdom.land()[manor].advanced),
    ];
    let site = sites::price(kingdom, place, false);
    let ready = kingdom.turn + site.map_or(0, |(_, months)| months);
    let settlement = add_village(month, manor, &entry.name, &entry.water, ready, entry.terms.notes.hidden)?;
    month.report(problems.into_iter().flatten());
    month.kingdom.allowance.spend(SETTLEMENTS, span);
    if site.is_none() && entry.terms.cost.is_none() {
        territory::report_unpriced(month, "this site", place);
    }
    let cost = month.price(&entry.terms, site.map(|(cost, _)| cost));
    month.record(Happening::Settled { settlement, district: 0, ready, cost });
    month.change_treasury(-cost, Cause::Settlement(settlement));
    Some(())
}
