//! Revealing what was hidden from the players.

use std::sync::Arc;

use super::{Affairs, Cause, Command, Kingdom, Origin, Tie};
use crate::rules::Id;
use crate::source::own_name;

/// Every origin here that `reveal` can name, with its names and what it is.
fn affair_origins(kingdom: &mut Kingdom, visit: &mut impl FnMut(&[Option<&str>], &mut Origin, Option<Cause>)) {
    let Affairs { realms, routes, expeditions, endowments, commissions, .. } = kingdom.affairs_mut();
    for (index, realm) in realms.iter_mut().enumerate() {
        visit(&[Some(&realm.name)], &mut realm.origin, Some(Cause::Realm(Id::new(index), Tie::Itself)));
        visit(&[Some(&realm.name)], &mut realm.agreed, None);
        realm.embassy.iter_mut().for_each(|(_, bought)| visit(&[Some(&realm.name)], bought, None));
    }
    routes.iter_mut().for_each(|route| visit(&[Some(&realms[route.to.index()].name)], &mut route.origin, None));
    expeditions.iter_mut().for_each(|party| visit(&[party.name.as_deref()], &mut party.origin, None));
    endowments.iter_mut().for_each(|endowed| visit(&[endowed.name.as_deref()], &mut endowed.origin, None));
    commissions.iter_mut().for_each(|work| visit(&[Some(&work.item)], &mut work.origin, None));
}

/// Every origin that `reveal` can name, with its names and what it is.
fn origins_mut(kingdom: &mut Kingdom, mut visit: impl FnMut(&[Option<&str>], &mut Origin, Option<Cause>)) {
    let rules = kingdom.rules.clone();
    for (index, person) in Arc::make_mut(&mut kingdom.people).iter_mut().enumerate() {
        let names = [person.name.as_deref(), Some(rules.roles.name(person.role))];
        visit(&names, &mut person.origin, Some(Cause::Leader(person.role, Id::new(index))));
    }
    for (index, reason) in Arc::make_mut(&mut kingdom.reasons).iter_mut().enumerate() {
        visit(&[reason.why.as_deref()], &mut reason.origin, Some(Cause::Reason(Id::new(index))));
    }
    for running in &mut kingdom.events {
        visit(&[Some(rules.events.name(running.kind))], &mut running.origin, Some(Cause::Event(running.kind)));
    }
    for (index, army) in Arc::make_mut(&mut kingdom.armies).iter_mut().enumerate() {
        visit(&[Some(&army.name)], &mut army.origin, Some(Cause::Army(Id::new(index))));
        if let Command::Named(officer) = &mut army.command {
            visit(&[Some(&officer.name), officer.role.map(|role| rules.roles.name(role))], &mut officer.origin, None);
        }
    }
    affair_origins(kingdom, &mut visit);
    for item in &mut kingdom.items {
        visit(&[Some(&item.name)], &mut item.origin, None);
    }
    for (manor, own) in Arc::make_mut(&mut kingdom.households).iter_mut().enumerate() {
        for (index, person) in Arc::make_mut(&mut own.people).iter_mut().enumerate() {
            let source = Cause::Vassal(Id::new(manor), Id::new(index));
            visit(&[person.name.as_deref()], &mut person.origin, Some(source));
        }
        own.events.iter_mut().for_each(|it| visit(&[Some(rules.events.name(it.kind))], &mut it.origin, None));
    }
    let land = kingdom.land_mut();
    for (index, manor) in land.manors.iter_mut().enumerate() {
        visit(&[Some(&manor.name)], &mut manor.origin, Some(Cause::Manor(Id::new(index))));
        for village in manor.villages.iter().filter(|village| village.hidden_with_manor) {
            visit(
                &[Some(&manor.name)],
                &mut Arc::make_mut(&mut land.settlements[village.settlement.index()]).origin,
                None,
            );
        }
    }
    for (index, hex) in Arc::make_mut(&mut land.hexes).iter_mut().map(Arc::make_mut).enumerate() {
        visit(&[Some(&hex.label), hex.name.as_deref()], &mut hex.origin, Some(Cause::Hex(Id::new(index))));
    }
    for (index, settlement) in land.settlements.iter_mut().map(Arc::make_mut).enumerate() {
        let id = Id::new(index);
        visit(&[Some(&settlement.name)], &mut settlement.origin, Some(Cause::Settlement(id)));
        for (index, held) in settlement.attributes.iter_mut().enumerate() {
            let names = [Some(rules.attributes.name(held.kind))];
            visit(&names, &mut held.origin, Some(Cause::Attribute(id, Id::new(index))));
        }
        for district in &mut settlement.districts {
            visit(&[district.name.as_deref()], &mut district.origin, None);
        }
        for (index, built) in settlement.buildings.iter_mut().enumerate() {
            let names = [built.name.as_deref().or(Some(rules.buildings.name(built.kind)))];
            visit(&names, &mut built.origin, Some(Cause::Building(id, Id::new(index))));
        }
    }
}

/// Reveals every hidden thing called `name`. The error holds the names of what is hidden, and whether an
/// unhidden thing has this name.
pub fn reveal(kingdom: &mut Kingdom, name: &str) -> Result<Vec<Cause>, (Vec<String>, bool)> {
    let (wanted, turn) = (own_name(name), kingdom.turn);
    let (mut revealed, mut hidden, mut is_known) = (Vec::new(), Vec::new(), false);
    origins_mut(kingdom, |names, origin, source| {
        let matches = names.iter().flatten().any(|name| own_name(name) == wanted);
        is_known |= matches;
        if origin.is_hidden() && matches {
            origin.revealed = Some(turn);
            revealed.push(source);
        } else if origin.is_hidden() {
            hidden.extend(names.iter().flatten().next().map(|name| name.to_string()));
        }
    });
    if revealed.is_empty() { Err((hidden, is_known)) } else { Ok(revealed.into_iter().flatten().collect()) }
}
