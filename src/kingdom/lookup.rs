//! Finding the GM's own things by the names that the file uses.

use super::{Hex, Kingdom, Person, Settlement};
use crate::rules::{Id, Role};
use crate::source::{Code, Diagnostic, Span, Text, list, nearest, own_name};

/// The error for a name of the GM's own that names nothing.
pub fn unknown<'a>(noun: &str, name: &Text, known: impl IntoIterator<Item = &'a str>, otherwise: &str) -> Diagnostic {
    let known: Vec<&str> = known.into_iter().collect();
    let hint = match nearest(name, known.iter().copied()) {
        Some(near) => format!("did you mean \"{near}\"?"),
        None if (1..=12).contains(&known.len()) => format!("choose from {}", list(&known, "or")),
        None => otherwise.to_owned(),
    };
    Diagnostic::error(Code::UnknownName, name.span, format!("there is no {noun} called \"{name}\"")).hint(hint)
}

impl Kingdom {
    pub fn hex_named(&self, label: &Text) -> Result<Id<Hex>, Diagnostic> {
        let land = self.land();
        land.find_hex(label).ok_or_else(|| {
            let problem = unknown("hex", label, land.hexes.iter().map(|hex| &*hex.label), "[hexes] lists the hexes");
            problem.hint(format!("to record it, add a line like \"{label}\" = {{ terrain = \"hills\" }} under [hexes]"))
        })
    }

    /// Lost and free settlements too.
    pub fn find_settlement(&self, name: &str) -> Option<Id<Settlement>> {
        let towns = self.land().all_towns();
        let exact = towns.clone().find(|(_, town)| *town.name == *name);
        exact.or_else(|| towns.clone().find(|(_, town)| own_name(&town.name) == own_name(name))).map(|(id, _)| id)
    }

    /// The settlement that `in` names, or the only one. `span` is the entry.
    pub fn settlement_named(&self, name: Option<&Text>, span: Span) -> Result<Id<Settlement>, Diagnostic> {
        self.settlement_under("in", name, span)
    }

    /// The same for an entry that names it by another `key`.
    pub fn settlement_under(&self, key: &str, name: Option<&Text>, span: Span) -> Result<Id<Settlement>, Diagnostic> {
        // Villages are in question for a kingdom only if they are named, or if it has nothing else.
        let with_villages = name.is_some() || self.land().towns().next().is_none();
        let towns = self.kept_settlements().filter(|(_, town)| with_villages || town.manor == self.viewpoint());
        let names = towns.clone().map(|(_, town)| &*town.name);
        if let Some(name) = name {
            let otherwise = "`settle` founds a settlement";
            let only_village = || match &self.land()[self.find_manor(name)?].villages[..] {
                [village] => Some(village.settlement),
                _ => None,
            };
            let is_in_sight =
                |&id: &Id<Settlement>| self.viewpoint().is_none_or(|own| self.land()[id].manor == Some(own));
            let noun = if self.viewpoint().is_some() { "village of this manor" } else { "settlement" };
            let found = self.find_settlement(name).or_else(only_village).filter(is_in_sight);
            return found.ok_or_else(|| unknown(noun, name, names, otherwise));
        }
        match towns.clone().take(2).collect::<Vec<_>>()[..] {
            [(only, _)] => Ok(only),
            [] => Err(Diagnostic::error(
                Code::BadValue,
                span,
                format!("this needs a settlement, and the {} has none", self.noun()),
            )
            .hint("found one first: settle = { name = \"Name\", hex = \"C4\" }")),
            _ => Err(Diagnostic::error(
                Code::BadValue,
                span,
                "there are several settlements, and this does not say which",
            )
            .hint(format!("add {}", list(names.take(6).map(|name| format!("`{key} = \"{name}\"`")), "or")))),
        }
    }

    /// A district by its number, from 1, or its name.
    pub fn district_named(&self, settlement: Id<Settlement>, name: &Text) -> Result<usize, Diagnostic> {
        let town = &self.land()[settlement];
        let by_number = name.parse::<usize>().ok().filter(|number| (1..=town.districts.len()).contains(number));
        let is_named =
            |own: &Option<std::sync::Arc<str>>| own.as_ref().is_some_and(|own| own_name(own) == own_name(name));
        let found =
            by_number.map(|number| number - 1).or_else(|| town.districts.iter().position(|d| is_named(&d.name)));
        found.ok_or_else(|| {
            let names = town.districts.iter().filter_map(|district| district.name.as_deref());
            let hint = format!("{} has {}, numbered from 1; `settle` adds one", town.name, town.districts.len());
            unknown("district", name, names, &hint)
        })
    }

    /// A role with all its holders, or one leader by name.
    pub fn leader_named(&self, name: &Text) -> Result<(Id<Role>, Vec<Id<Person>>), Diagnostic> {
        if let Some((id, person)) = self.leaders().find(|(_, person)| person.is_called(name)) {
            return Ok((person.role, vec![id]));
        }
        let role = self.rules.roles.find(name).ok_or_else(|| {
            let people = self.leaders().filter_map(|(_, person)| person.name.as_deref());
            unknown(
                "role or leader",
                name,
                self.rules.roles.names().spellings().chain(people),
                "name a role, such as \"general\"",
            )
        })?;
        Ok((role, self.seat(role).holders.clone()))
    }
}
