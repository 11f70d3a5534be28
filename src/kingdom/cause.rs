//! Where a term or a change comes from, as an id, and whether the players may know of it.

use std::sync::Arc;

use super::secrets::{self, HiddenAction};
use super::{
    Army, Category, HeldAttribute, Hex, Kingdom, Manor, Person, PlacedBuilding, Realm, Rule, Settlement, Tie, manors,
};
use crate::campaign::Notes;
use crate::rules::edicts::SpecialEdict;
use crate::rules::{Building, Edict, Event, Feature, Id, Level, ManorSeat, Role, Size, Terrain};
use crate::source::{Span, capital};

/// The entry that brought a thing into the kingdom.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    pub notes: Notes,
    /// The turn in which it came; the kingdom's opening turn number if it was there from the start.
    pub since: i64,
    /// The turn that revealed it.
    pub revealed: Option<i64>,
    /// The hidden action that made it, and so hides it.
    pub made_in: Option<Id<HiddenAction>>,
}

impl Origin {
    pub fn span(&self) -> Span {
        self.notes.span
    }

    pub fn is_hidden(&self) -> bool {
        self.is_hidden_at(i64::MAX)
    }

    pub fn is_hidden_at(&self, turn: i64) -> bool {
        (self.notes.hidden || self.made_in.is_some()) && self.revealed.is_none_or(|revealed| turn < revealed)
    }
}

/// The GM's own `why` of a modifier or a correction.
#[derive(Clone, Debug)]
pub struct Reason {
    pub why: Option<Arc<str>>,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    Rule(Rule),
    /// A column of the sheet, where it is not told apart any further.
    Column(Category),
    Special(SpecialEdict),
    Leader(Id<Role>, Id<Person>),
    Role(Id<Role>),
    Vacancy(Id<Role>),
    Edict(Id<Edict>, Id<Level>),
    Hex(Id<Hex>),
    Terrain(Id<Terrain>),
    /// Without a hex it stands for several, or for land kept as counts.
    Feature(Id<Feature>, Option<Id<Hex>>),
    Settlement(Id<Settlement>),
    Building(Id<Settlement>, Id<PlacedBuilding>),
    Manor(Id<Manor>),
    ManorSeat(Id<Manor>, Id<ManorSeat>),
    /// A leader among the people of a manor's books.
    Vassal(Id<Manor>, Id<Person>),
    /// A village's want of water.
    Thirst(Id<Settlement>),
    Feast(Id<Settlement>, Id<Building>),
    Attribute(Id<Settlement>, Id<HeldAttribute>),
    /// All the settlements of one size.
    Size(Id<Size>),
    Army(Id<Army>),
    Realm(Id<Realm>, Tie),
    ArmyPay(Id<Army>),
    ArmyDefeat(Id<Army>),
    Event(Id<Event>),
    Reason(Id<Reason>),
}

impl Kingdom {
    pub fn origin(&self, notes: &Notes) -> Origin {
        // All that is in a hidden manor comes to light with it.
        let made_in = self.secrets.open_action().filter(|_| !manors::is_a_hidden_manor(self));
        Origin { notes: notes.clone(), since: self.turn, revealed: None, made_in }
    }

    pub fn add_reason(&mut self, why: Option<Arc<str>>, notes: &Notes) -> Cause {
        let reason = Reason { why, origin: self.origin(notes) };
        Arc::make_mut(&mut self.reasons).push(reason);
        Cause::Reason(Id::new(self.reasons.len() - 1))
    }

    /// Whether the players did not yet know of it in `turn`. A building is hidden with its settlement.
    pub fn is_hidden_at(&self, source: Cause, turn: i64) -> bool {
        let land = self.land();
        match source {
            _ if secrets::is_of_a_hidden_kind(self, source, turn) => true,
            Cause::Leader(_, person) => self.people[person.index()].origin.is_hidden_at(turn),
            Cause::Hex(hex) | Cause::Feature(_, Some(hex)) => land[hex].origin.is_hidden_at(turn),
            Cause::Settlement(settlement) | Cause::Thirst(settlement) | Cause::Feast(settlement, _) => {
                land[settlement].origin.is_hidden_at(turn)
            }
            Cause::Manor(manor) | Cause::ManorSeat(manor, _) => land[manor].origin.is_hidden_at(turn),
            Cause::Vassal(manor, person) => {
                let person = self.books(Some(manor)).person(person);
                land[manor].origin.is_hidden_at(turn) || person.origin.is_hidden_at(turn)
            }
            Cause::Building(settlement, building) => {
                let (settlement, built) = (&land[settlement], &land[settlement][building]);
                let district = built.district.map(|district| &settlement.districts[district].origin);
                [&settlement.origin, &built.origin].into_iter().chain(district).any(|origin| origin.is_hidden_at(turn))
            }
            Cause::Army(army) | Cause::ArmyPay(army) | Cause::ArmyDefeat(army) => {
                self.army(army).origin.is_hidden_at(turn)
            }
            Cause::Attribute(settlement, held) => {
                let settlement = &land[settlement];
                settlement.origin.is_hidden_at(turn) || settlement.attributes[held.index()].origin.is_hidden_at(turn)
            }
            Cause::Realm(realm, _) => self.realm(realm).origin.is_hidden_at(turn),
            Cause::Reason(reason) => self.reasons[reason.index()].origin.is_hidden_at(turn),
            _ => false,
        }
    }

    /// A few words for it, hidden or not.
    pub fn name_of(&self, source: Cause) -> String {
        let (rules, land) = (&*self.rules, self.land());
        match source {
            Cause::Rule(rule) => rule.word().into(),
            Cause::Column(category) => category.word().into(),
            Cause::Special(edict) => edict.title().into(),
            Cause::Leader(_, person) => self.person(person).label(rules),
            Cause::Role(role) => rules.roles.name(role).into(),
            Cause::Vacancy(role) => format!("No {}", rules.roles.name(role)),
            Cause::Edict(edict, level) => {
                format!("{}: {}", capital(rules.edicts.name(edict)), rules.edicts[edict].levels.name(level))
            }
            Cause::Hex(hex) => format!("Hex {}", land[hex].label),
            Cause::Terrain(terrain) => capital(rules.terrain.name(terrain)),
            Cause::Feature(feature, None) => capital(rules.features.name(feature)),
            Cause::Feature(feature, Some(hex)) => {
                format!("{} in {}", capital(rules.features.name(feature)), land[hex].label)
            }
            Cause::Settlement(settlement) => land[settlement].name.to_string(),
            Cause::Building(settlement, building) => {
                format!("{} in {}", rules.buildings.name(land[settlement][building].kind), land[settlement].name)
            }
            Cause::Realm(realm, tie) => tie.title(&self.realm(realm).name),
            Cause::Army(army) => self.army(army).name.to_string(),
            Cause::ArmyPay(army) => format!("Pay of {}", self.army(army).name),
            Cause::ArmyDefeat(army) => format!("Defeat of {}", self.army(army).name),
            Cause::Attribute(settlement, held) => {
                let town = &land[settlement];
                format!("{} in {}", rules.attributes.name(town.attributes[held.index()].kind), town.name)
            }
            Cause::Size(size) => format!("{} settlements", rules.settlements.sizes.name(size)),
            Cause::Manor(manor) => land[manor].name.to_string(),
            Cause::ManorSeat(manor, seat) => {
                format!("{} of {}", rules.manors.as_ref().map_or("Seat", |all| all.seats.name(seat)), land[manor].name)
            }
            Cause::Vassal(manor, person) => {
                let own = self.books(Some(manor));
                own.person(person).label(&own.rules)
            }
            Cause::Thirst(village) => format!("No water in {}", land[village].name),
            Cause::Feast(village, kind) => format!("{} in {}", rules.buildings.name(kind), land[village].name),
            Cause::Event(event) => rules.events.name(event).into(),
            Cause::Reason(reason) => self.reasons[reason.index()].why.as_deref().unwrap_or("The GM's ruling").into(),
        }
    }
}
