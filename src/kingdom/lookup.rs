//! Finding the GM's own things by the names that the file uses.

use super::{Army, Hex, Kingdom, Manor, Person, Realm, Settlement, manors};
use crate::rules::{Id, Role};
use crate::source::{Code, Diagnostic, Fix, Span, Text, guesses, list, meant, own_name, quoted};

/// The error for a name of the GM's own that names nothing.
pub fn unknown<'a>(noun: &str, name: &Text, known: impl IntoIterator<Item = &'a str>, otherwise: &str) -> Diagnostic {
    let known: Vec<&str> = known.into_iter().collect();
    let several = meant::several(name, |part| known.iter().any(|other| own_name(other) == own_name(part)));
    let near = guesses(name, known.iter().copied().filter(|_| several.is_none()));
    let hint = match near.first() {
        _ if several.is_some() => several.unwrap_or_default(),
        Some(near) => format!("did you mean \"{near}\"?"),
        None if (1..=12).contains(&known.len()) => format!("choose from {}", list(&known, "or")),
        None => otherwise.to_owned(),
    };
    Diagnostic::error(Code::UnknownName, name.span, format!("there is no {noun} called \"{name}\""))
        .hint(hint)
        // Never sure: two of the GM's names may differ by a letter, and one may not be written down yet.
        .fixes(near.iter().map(|near| Fix::respell(name.span, name, near)))
}

pub fn hex(kingdom: &Kingdom, label: &Text) -> Result<Id<Hex>, Diagnostic> {
    let land = kingdom.land();
    land.find_hex(label).ok_or_else(|| {
        let problem = unknown("hex", label, land.hexes.iter().map(|hex| &*hex.label), "[hexes] lists the hexes");
        if label.contains([',', '&']) || label.contains(" and ") {
            return problem;
        }
        problem.hint(format!("to record it, add a line like \"{label}\" = {{ terrain = \"hills\" }} under [hexes]"))
    })
}

/// Lost and free settlements too.
pub fn find_settlement(kingdom: &Kingdom, name: &str) -> Option<Id<Settlement>> {
    let towns = kingdom.land().all_towns();
    let exact = towns.clone().find(|(_, town)| *town.name == *name);
    exact.or_else(|| towns.clone().find(|(_, town)| own_name(&town.name) == own_name(name))).map(|(id, _)| id)
}

/// The settlement that `in` names, or the only one. `span` is the entry.
pub fn settlement(kingdom: &Kingdom, name: Option<&Text>, span: Span) -> Result<Id<Settlement>, Diagnostic> {
    settlement_under(kingdom, "in", name, span)
}

/// The same for an entry that names it by another `key`.
pub fn settlement_under(
    kingdom: &Kingdom,
    key: &str,
    name: Option<&Text>,
    span: Span,
) -> Result<Id<Settlement>, Diagnostic> {
    // Villages are in question for a kingdom only if they are named, or if it has nothing else.
    let with_villages = name.is_some() || kingdom.land().towns().next().is_none();
    let towns =
        manors::kept_settlements(kingdom).filter(|(_, town)| with_villages || town.manor == kingdom.viewpoint());
    let names = towns.clone().map(|(_, town)| &*town.name);
    if let Some(name) = name {
        let otherwise = "`settle` founds a settlement";
        let only_village = || match &kingdom.land()[find_manor(kingdom, name)?].villages[..] {
            [village] => Some(village.settlement),
            _ => None,
        };
        let is_in_sight =
            |&id: &Id<Settlement>| kingdom.viewpoint().is_none_or(|own| kingdom.land()[id].manor == Some(own));
        let noun = if kingdom.viewpoint().is_some() { "village of this manor" } else { "settlement" };
        let found = find_settlement(kingdom, name).or_else(only_village).filter(is_in_sight);
        return found.ok_or_else(|| unknown(noun, name, names, otherwise));
    }
    let offers = names.clone().take(6);
    match towns.clone().take(2).collect::<Vec<_>>()[..] {
        [(only, _)] => Ok(only),
        [] => Err(Diagnostic::error(
            Code::BadValue,
            span,
            format!("this needs a settlement, and the {} has none", kingdom.noun()),
        )
        .hint("found one first: settle = { name = \"Name\", hex = \"C4\" }")),
        _ => Err(Diagnostic::error(Code::BadValue, span, "there are several settlements, and this does not say which")
            .hint(format!("add {}", list(names.take(6).map(|name| format!("`{key} = \"{name}\"`")), "or")))
            .fixes(offers.map(|name| Fix::add_key(span, "", format!("{key} = {}", quoted(name)))))),
    }
}

/// A district by its number, from 1, or its name.
pub fn district(kingdom: &Kingdom, settlement: Id<Settlement>, name: &Text) -> Result<usize, Diagnostic> {
    let town = &kingdom.land()[settlement];
    let by_number = name.parse::<usize>().ok().filter(|number| (1..=town.districts.len()).contains(number));
    let is_named = |own: &Option<std::sync::Arc<str>>| own.as_ref().is_some_and(|own| own_name(own) == own_name(name));
    let found = by_number.map(|number| number - 1).or_else(|| town.districts.iter().position(|d| is_named(&d.name)));
    found.ok_or_else(|| {
        let names = town.districts.iter().filter_map(|district| district.name.as_deref());
        let hint = format!("{} has {}, numbered from 1; `settle` adds one", town.name, town.districts.len());
        unknown("district", name, names, &hint)
    })
}

/// A role with all its holders, or one leader by name.
pub fn leader(kingdom: &Kingdom, name: &Text) -> Result<(Id<Role>, Vec<Id<Person>>), Diagnostic> {
    if let Some((id, person)) = kingdom.leaders().find(|(_, person)| person.is_called(name)) {
        return Ok((person.role, vec![id]));
    }
    let role = kingdom.rules.roles.find(name).ok_or_else(|| {
        let people = kingdom.leaders().filter_map(|(_, person)| person.name.as_deref());
        unknown(
            "role or leader",
            name,
            kingdom.rules.roles.names().spellings().chain(people),
            "name a role, such as \"general\"",
        )
    })?;
    Ok((role, kingdom.seat(role).holders.clone()))
}

pub fn find_realm(kingdom: &Kingdom, name: &str) -> Option<Id<Realm>> {
    let wanted = own_name(name);
    kingdom.realms().find(|(_, realm)| own_name(&realm.name) == wanted).map(|(id, _)| id)
}

pub fn realm(kingdom: &Kingdom, name: &Text) -> Result<Id<Realm>, Diagnostic> {
    find_realm(kingdom, name).ok_or_else(|| {
        let names = kingdom.realms().map(|(_, realm)| &*realm.name);
        unknown("foreign realm", name, names, "[[realm]] lists the realms known from the start")
            .hint(format!("to meet it now, add `realms = {{ name = \"{name}\", size = 20 }}` to the turn"))
    })
}

pub fn find_army(kingdom: &Kingdom, name: &str) -> Option<Id<Army>> {
    let name = own_name(name);
    kingdom.all_armies().find(|(_, army)| own_name(&army.name) == name).map(|(id, _)| id)
}

pub fn army(kingdom: &Kingdom, name: &Text) -> Result<Id<Army>, Diagnostic> {
    find_army(kingdom, name).ok_or_else(|| {
        match kingdom.armies.iter().rfind(|old| own_name(&old.name) == own_name(name)) {
            Some(old) => Diagnostic::error(Code::UnknownName, name.span, format!("the army \"{name}\" is no more"))
                .see(old.span(), "it was raised here")
                .hint("it was defeated or disbanded before this; `recruit` raises a new one"),
            None => {
                let otherwise = "[[army]] lists the opening's armies; in a turn, `recruit` adds one of the kingdom's, and \
                                 `muster = { name = \"Trolls\", owner = \"the wilds\", size = \"small\", cr = 5, hit_die = 8 }` an enemy's";
                unknown("army", name, kingdom.all_armies().map(|(_, army)| &*army.name), otherwise)
            }
        }
    })
}

pub fn find_manor(kingdom: &Kingdom, name: &str) -> Option<Id<Manor>> {
    let wanted = (!kingdom.land.manors.is_empty()).then(|| own_name(name))?;
    kingdom.land.all_manors().find(|(_, manor)| own_name(&manor.name) == wanted).map(|(id, _)| id)
}

/// The manor that has this name, or a village that has it.
pub fn manor_around(kingdom: &Kingdom, name: &str) -> Option<Id<Manor>> {
    find_settlement(kingdom, name)
        .map_or_else(|| find_manor(kingdom, name), |settlement| kingdom.land()[settlement].manor)
}

pub fn manor(kingdom: &Kingdom, name: &Text) -> Result<Id<Manor>, Diagnostic> {
    let names = kingdom.land.manors.iter().map(|manor| &*manor.name);
    let otherwise = "[[manor]] describes one, and `settle` with `manor` and `hex` founds one";
    find_manor(kingdom, name).ok_or_else(|| unknown("manor", name, names, otherwise))
}
