//! Where a term or a change comes from, as an id, and whether the players may know of it.

use std::sync::Arc;

use super::{Army, Built, Category, Command, Hex, Kingdom, Manor, Person, Quality, Rule, Settlement};
use crate::campaign::Notes;
use crate::rules::special::Special;
use crate::rules::{Building, Edict, Event, Feature, Id, Level, ManorSeat, Role, Size, Terrain};
use crate::source::{Span, own_name};

/// The entry that brought a thing into the kingdom.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    pub notes: Notes,
    /// The turn in which it came; the kingdom's opening turn number if it was there from the start.
    pub since: i64,
    /// The turn that revealed it.
    pub revealed: Option<i64>,
}

impl Origin {
    pub fn span(&self) -> Span {
        self.notes.span
    }

    pub fn is_hidden(&self) -> bool {
        self.notes.hidden && self.revealed.is_none()
    }

    pub fn is_hidden_at(&self, turn: i64) -> bool {
        self.notes.hidden && self.revealed.is_none_or(|revealed| turn < revealed)
    }
}

/// The GM's own `why` of a modifier or a correction.
#[derive(Clone, Debug)]
pub struct Reason {
    pub why: Option<Arc<str>>,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    Rule(Rule),
    /// A column of the sheet, where it is not told apart any further.
    Column(Category),
    Special(Special),
    Leader(Id<Role>, Id<Person>),
    Role(Id<Role>),
    Vacancy(Id<Role>),
    Edict(Id<Edict>, Id<Level>),
    Hex(Id<Hex>),
    Terrain(Id<Terrain>),
    /// Without a hex it stands for several, or for land kept as counts.
    Feature(Id<Feature>, Option<Id<Hex>>),
    Settlement(Id<Settlement>),
    Building(Id<Settlement>, Id<Built>),
    Manor(Id<Manor>),
    ManorSeat(Id<Manor>, Id<ManorSeat>),
    /// A leader among the people of a manor's books.
    Vassal(Id<Manor>, Id<Person>),
    /// A village's want of water.
    Thirst(Id<Settlement>),
    Feast(Id<Settlement>, Id<Building>),
    Attribute(Id<Settlement>, Id<Quality>),
    /// All the settlements of one size.
    Size(Id<Size>),
    Army(Id<Army>),
    Realm(Id<super::Realm>, super::Tie),
    ArmyPay(Id<Army>),
    ArmyDefeat(Id<Army>),
    Event(Id<Event>),
    Reason(Id<Reason>),
}

impl Kingdom {
    pub fn origin(&self, notes: &Notes) -> Origin {
        Origin { notes: notes.clone(), since: self.turn, revealed: None }
    }

    pub fn add_reason(&mut self, why: Option<Arc<str>>, notes: &Notes) -> Source {
        let reason = Reason { why, origin: self.origin(notes) };
        Arc::make_mut(&mut self.reasons).push(reason);
        Source::Reason(Id::new(self.reasons.len() - 1))
    }

    /// Whether the players did not yet know of it in `turn`. A building is hidden with its settlement.
    pub fn is_hidden_at(&self, source: Source, turn: i64) -> bool {
        let land = self.land();
        match source {
            Source::Leader(_, person) => self.people[person.index()].origin.is_hidden_at(turn),
            Source::Hex(hex) | Source::Feature(_, Some(hex)) => land[hex].origin.is_hidden_at(turn),
            Source::Settlement(settlement) | Source::Thirst(settlement) | Source::Feast(settlement, _) => {
                land[settlement].origin.is_hidden_at(turn)
            }
            Source::Manor(manor) | Source::ManorSeat(manor, _) => land[manor].origin.is_hidden_at(turn),
            Source::Vassal(manor, person) => {
                let is_hidden = |own: &Self| own.person(person).origin.is_hidden_at(turn);
                land[manor].origin.is_hidden_at(turn) || self.household(manor).is_none_or(is_hidden)
            }
            Source::Building(settlement, building) => {
                let (settlement, built) = (&land[settlement], &land[settlement][building]);
                let district = built.district.map(|district| &settlement.districts[district].origin);
                [&settlement.origin, &built.origin].into_iter().chain(district).any(|origin| origin.is_hidden_at(turn))
            }
            Source::Army(army) | Source::ArmyPay(army) | Source::ArmyDefeat(army) => {
                self.army(army).origin.is_hidden_at(turn)
            }
            Source::Attribute(settlement, held) => {
                let settlement = &land[settlement];
                settlement.origin.is_hidden_at(turn) || settlement.attributes[held.index()].origin.is_hidden_at(turn)
            }
            Source::Realm(realm, _) => self.realm(realm).origin.is_hidden_at(turn),
            Source::Reason(reason) => self.reasons[reason.index()].origin.is_hidden_at(turn),
            _ => false,
        }
    }

    /// A few words for it, hidden or not.
    pub fn name_of(&self, source: Source) -> String {
        let (rules, land) = (&*self.rules, self.land());
        match source {
            Source::Rule(rule) => rule.word().into(),
            Source::Column(category) => category.word().into(),
            Source::Special(edict) => edict.title().into(),
            Source::Leader(role, person) => match &self.people[person.index()].name {
                Some(name) => format!("{name}, {}", rules.roles.name(role)),
                None => rules.roles.name(role).into(),
            },
            Source::Role(role) => rules.roles.name(role).into(),
            Source::Vacancy(role) => format!("No {}", rules.roles.name(role)),
            Source::Edict(edict, level) => {
                format!("{}: {}", capitalised(rules.edicts.name(edict)), rules.edicts[edict].levels.name(level))
            }
            Source::Hex(hex) => format!("Hex {}", land[hex].label),
            Source::Terrain(terrain) => capitalised(rules.terrain.name(terrain)),
            Source::Feature(feature, None) => capitalised(rules.features.name(feature)),
            Source::Feature(feature, Some(hex)) => {
                format!("{} in {}", capitalised(rules.features.name(feature)), land[hex].label)
            }
            Source::Settlement(settlement) => land[settlement].name.to_string(),
            Source::Building(settlement, building) => {
                format!("{} in {}", rules.buildings.name(land[settlement][building].kind), land[settlement].name)
            }
            Source::Realm(realm, tie) => tie.title(&self.realm(realm).name),
            Source::Army(army) => self.army(army).name.to_string(),
            Source::ArmyPay(army) => format!("Pay of {}", self.army(army).name),
            Source::ArmyDefeat(army) => format!("Defeat of {}", self.army(army).name),
            Source::Attribute(settlement, held) => {
                let town = &land[settlement];
                format!("{} in {}", rules.attributes.name(town.attributes[held.index()].kind), town.name)
            }
            Source::Size(size) => format!("{} settlements", rules.settlements.sizes.name(size)),
            Source::Manor(manor) => land[manor].name.to_string(),
            Source::ManorSeat(manor, seat) => {
                format!("{} of {}", rules.manors.as_ref().map_or("Seat", |all| all.seats.name(seat)), land[manor].name)
            }
            Source::Vassal(manor, person) => {
                let name = |own: &Self| own.name_of(Source::Leader(own.person(person).role, person));
                self.household(manor).map(name).unwrap_or_default()
            }
            Source::Thirst(village) => format!("No water in {}", land[village].name),
            Source::Feast(village, kind) => format!("{} in {}", rules.buildings.name(kind), land[village].name),
            Source::Event(event) => rules.events.name(event).into(),
            Source::Reason(reason) => self.reasons[reason.index()].why.as_deref().unwrap_or("The GM's ruling").into(),
        }
    }

    /// Every origin that `reveal` can name, with its names and what it is.
    fn origins_mut(&mut self, mut visit: impl FnMut(&[Option<&str>], &mut Origin, Option<Source>)) {
        let rules = self.rules.clone();
        for (index, person) in Arc::make_mut(&mut self.people).iter_mut().enumerate() {
            let names = [person.name.as_deref(), Some(rules.roles.name(person.role))];
            visit(&names, &mut person.origin, Some(Source::Leader(person.role, Id::new(index))));
        }
        for (index, reason) in Arc::make_mut(&mut self.reasons).iter_mut().enumerate() {
            visit(&[reason.why.as_deref()], &mut reason.origin, Some(Source::Reason(Id::new(index))));
        }
        for running in &mut self.events {
            visit(&[Some(rules.events.name(running.kind))], &mut running.origin, Some(Source::Event(running.kind)));
        }
        for (index, army) in Arc::make_mut(&mut self.armies).iter_mut().enumerate() {
            visit(&[Some(&army.name)], &mut army.origin, Some(Source::Army(Id::new(index))));
            if let Command::Named(officer) = &mut army.command {
                visit(
                    &[Some(&officer.name), officer.role.map(|role| rules.roles.name(role))],
                    &mut officer.origin,
                    None,
                );
            }
        }
        self.affair_origins(&mut visit);
        for item in &mut self.items {
            visit(&[Some(&item.name)], &mut item.origin, None);
        }
        for (manor, own) in Arc::make_mut(&mut self.households).iter_mut().enumerate() {
            for (index, person) in Arc::make_mut(&mut own.people).iter_mut().enumerate() {
                let source = Source::Vassal(Id::new(manor), Id::new(index));
                visit(&[person.name.as_deref()], &mut person.origin, Some(source));
            }
            own.events.iter_mut().for_each(|it| visit(&[Some(rules.events.name(it.kind))], &mut it.origin, None));
        }
        let land = self.land_mut();
        for (index, manor) in land.manors.iter_mut().enumerate() {
            visit(&[Some(&manor.name)], &mut manor.origin, Some(Source::Manor(Id::new(index))));
            for village in manor.villages.iter().filter(|village| village.hidden_with_manor) {
                visit(
                    &[Some(&manor.name)],
                    &mut Arc::make_mut(&mut land.settlements[village.settlement.index()]).origin,
                    None,
                );
            }
        }
        for (index, hex) in Arc::make_mut(&mut land.hexes).iter_mut().map(Arc::make_mut).enumerate() {
            visit(&[Some(&hex.label), hex.name.as_deref()], &mut hex.origin, Some(Source::Hex(Id::new(index))));
        }
        for (index, settlement) in land.settlements.iter_mut().map(Arc::make_mut).enumerate() {
            let id = Id::new(index);
            visit(&[Some(&settlement.name)], &mut settlement.origin, Some(Source::Settlement(id)));
            for (index, held) in settlement.attributes.iter_mut().enumerate() {
                let names = [Some(rules.attributes.name(held.kind))];
                visit(&names, &mut held.origin, Some(Source::Attribute(id, Id::new(index))));
            }
            for district in &mut settlement.districts {
                visit(&[district.name.as_deref()], &mut district.origin, None);
            }
            for (index, built) in settlement.buildings.iter_mut().enumerate() {
                let names = [built.name.as_deref().or(Some(rules.buildings.name(built.kind)))];
                visit(&names, &mut built.origin, Some(Source::Building(id, Id::new(index))));
            }
        }
    }

    /// Reveals every hidden thing called `name`. The error holds the names of what is hidden, and whether an
    /// unhidden thing has this name.
    pub fn reveal(&mut self, name: &str) -> Result<Vec<Source>, (Vec<String>, bool)> {
        let (wanted, turn) = (own_name(name), self.turn);
        let (mut revealed, mut hidden, mut is_known) = (Vec::new(), Vec::new(), false);
        self.origins_mut(|names, origin, source| {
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
}

fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
