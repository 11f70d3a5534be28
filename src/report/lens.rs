//! The one look-up that turns an id into a name: for one audience, as of one month.

use serde::Serialize;

use super::Edition;
use crate::kingdom::{Cause, Hex, Kingdom, Origin, Person, PlacedBuilding, Settlement};
use crate::replay::Participant;
use crate::rules::Id;

/// Each look-up gives nothing for a thing that the reader may not know of.
#[derive(Clone, Copy)]
pub(super) struct Lens<'a> {
    edition: &'a Edition<'a>,
    kingdom: &'a Kingdom,
    turn: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub(super) struct Named {
    pub name: String,
    /// Its page, for a `doc:` link; empty if it has none.
    pub route: String,
    /// Whether the players do not know of it. Never true in their edition.
    pub hidden: bool,
}

impl Named {
    /// Something without a page of its own.
    pub fn plain(name: impl Into<String>, hidden: bool) -> Self {
        Self { name: name.into(), route: String::new(), hidden }
    }
}

impl Edition<'_> {
    /// What the reader knew at the end of the turn with this number.
    pub(super) fn at(&self, turn: i64) -> Lens<'_> {
        Lens { edition: self, kingdom: self.kingdom(), turn }
    }

    pub(super) fn today(&self) -> Lens<'_> {
        self.at(self.kingdom().turn)
    }
}

impl Lens<'_> {
    /// Whether the reader is shown a thing that is, or is not, hidden.
    pub fn shows(self, hidden: bool) -> bool {
        self.edition.gm || !hidden
    }

    /// Whether the thing is to be marked as hidden, if it is shown at all.
    pub fn mark(self, origin: &Origin) -> Option<bool> {
        Some(origin.is_hidden_at(self.turn)).filter(|&hidden| self.shows(hidden))
    }

    pub fn sees(self, source: Cause) -> bool {
        self.shows(self.kingdom.is_hidden_at(source, self.turn))
    }

    /// As the ledger names it: "Inn in Stagfall", "Bryn, General".
    pub fn name(self, source: Cause) -> Option<Named> {
        self.called(source, || self.kingdom.name_of(source))
    }

    /// A leader's own name, or else their title or role.
    pub fn person(self, id: Id<Person>) -> Option<Named> {
        let person = self.kingdom.person(id);
        let name = person.name.as_deref().or(person.title.as_deref());
        self.called(Cause::Leader(person.role, id), || {
            name.unwrap_or(self.kingdom.rules.roles.name(person.role)).into()
        })
    }

    /// "C4", or "Stag’s Rise (C4)".
    pub fn hex(self, id: Id<Hex>) -> Option<Named> {
        let Hex { label, name, .. } = &self.kingdom.land()[id];
        self.called(Cause::Hex(id), || {
            name.as_ref().map_or_else(|| label.to_string(), |name| format!("{name} ({label})"))
        })
    }

    /// An army whose part in a battle is hidden is as unknown there as a hidden army.
    pub fn combatant(self, one: &Participant) -> Option<Named> {
        let named = self.name(Cause::Army(one.army)).filter(|_| self.shows(one.hidden))?;
        Some(Named { hidden: named.hidden || one.hidden, ..named })
    }

    pub fn settlement(self, id: Id<Settlement>) -> Option<Named> {
        self.name(Cause::Settlement(id))
    }

    /// Its own name, or else its kind.
    pub fn building(self, settlement: Id<Settlement>, id: Id<PlacedBuilding>) -> Option<Named> {
        let built = &self.kingdom.land()[settlement][id];
        let name = built.name.as_deref().unwrap_or(self.kingdom.rules.buildings.name(built.kind));
        self.called(Cause::Building(settlement, id), || name.into())
    }

    fn called(self, source: Cause, name: impl FnOnce() -> String) -> Option<Named> {
        let hidden = self.kingdom.is_hidden_at(source, self.turn);
        let (folder, slug) = match source {
            Cause::Settlement(settlement) | Cause::Building(settlement, _) => {
                ("settlements", self.edition.slug(settlement))
            }
            Cause::Manor(manor) => ("manors", self.edition.manor_slug(manor)),
            _ => ("", None),
        };
        let route = || slug.map(|slug| format!("{folder}/{slug}")).unwrap_or_default();
        self.shows(hidden).then(|| Named { name: name(), route: route(), hidden })
    }
}
