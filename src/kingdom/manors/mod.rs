//! Manors. Their villages are settlements of the kingdom's land, and each has a set of books beside the kingdom's.

pub mod figures;
pub mod household;
pub mod ladder;
pub mod legal;
mod lodging;
pub mod villages;

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use super::{Books, Hex, Kingdom, Land, Origin, Person, Settlement, Where, Work};
use crate::rules::{Building, Id, ManorSeat, Manors};
use crate::source::{Span, Spanned};

#[derive(Clone, Debug)]
pub struct Manor {
    pub name: Arc<str>,
    pub place: Where,
    /// Whether it keeps its own books and plays its own month.
    pub advanced: bool,
    pub seat: Option<Spanned<Id<ManorSeat>>>,
    pub villages: Vec<Village>,
    /// The seat that is being built.
    pub rising: Option<(Spanned<Id<ManorSeat>>, Work)>,
    /// What this month has finished or held; no kind means older work.
    pub begun: Vec<(Option<Id<Building>>, Span)>,
    pub troops: Spanned<i64>,
    /// The turn of the last tax holiday.
    pub holiday: Option<i64>,
    /// Months in a row that its ruler has been absent.
    pub months_away: i64,
    /// Whether it was fully supported when the last month ended.
    pub was_supported: bool,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub struct Village {
    pub settlement: Id<Settlement>,
    /// Among the people of the manor's books.
    pub leader: Option<Id<Person>>,
    pub has_thriven: bool,
    /// Whether it is hidden only because its manor is.
    pub hidden_with_manor: bool,
}

impl Manor {
    pub fn new(name: Arc<str>, place: Where, origin: Origin) -> Self {
        Self {
            name,
            place,
            advanced: false,
            seat: None,
            villages: Vec::new(),
            rising: None,
            begun: Vec::new(),
            troops: Spanned::default(),
            holiday: None,
            months_away: 0,
            was_supported: false,
            origin,
        }
    }
}

impl Index<Id<Manor>> for Land {
    type Output = Manor;

    fn index(&self, id: Id<Manor>) -> &Manor {
        &self.manors[id.index()]
    }
}

impl IndexMut<Id<Manor>> for Land {
    fn index_mut(&mut self, id: Id<Manor>) -> &mut Manor {
        &mut self.manors[id.index()]
    }
}

impl Land {
    pub fn all_manors(&self) -> impl Iterator<Item = (Id<Manor>, &Manor)> + Clone {
        self.manors.iter().enumerate().map(|(index, manor)| (Id::new(index), manor))
    }

    pub fn manor_in(&self, hex: Id<Hex>) -> Option<(Id<Manor>, &Manor)> {
        self.all_manors().find(|(_, manor)| manor.place == Where::Hex(hex))
    }

    pub fn villages(&self, manor: Id<Manor>) -> impl Iterator<Item = (Id<Settlement>, &Settlement)> + Clone {
        self[manor].villages.iter().map(|village| (village.settlement, &self[village.settlement]))
    }

    /// Whether there is a kingdom above it.
    pub fn is_vassal(&self, manor: Id<Manor>) -> bool {
        let has_land = || self.claimed().next().is_some() || self.counted_size() > 0;
        self[manor].place.hex().map_or_else(has_land, |hex| self[hex].claimed)
    }

    /// Whose books pay for a manor: its own, or else the kingdom's.
    pub fn keeper(&self, manor: Id<Manor>) -> Option<Id<Manor>> {
        self[manor].advanced.then_some(manor)
    }
}

pub fn is_a_hidden_manor(kingdom: &Kingdom) -> bool {
    kingdom.viewpoint().is_some_and(|manor| kingdom.land[manor].origin.is_hidden())
}

/// Whether the campaign is of manors alone, with no realm above them.
pub fn is_only_manors(kingdom: &Kingdom) -> bool {
    kingdom.viewpoint().is_none() && !kingdom.land.manors.is_empty() && kingdom.size() == 0 && kingdom.people.is_empty()
}

pub fn add(kingdom: &mut Kingdom, name: Arc<str>, place: Where, origin: Origin, rules: &Manors) -> Id<Manor> {
    let own_rules = kingdom.books.get(1).map_or_else(|| kingdom.rules.of_manor(rules), |first| first.rules.clone());
    kingdom.books.push(Arc::new(Books::new(own_rules)));
    kingdom.land_mut().manors.push(Manor::new(name, place, origin));
    Id::new(kingdom.land.manors.len() - 1)
}

/// The manors that these books pay for.
pub fn kept(kingdom: &Kingdom) -> Vec<Id<Manor>> {
    let manors = kingdom.land.all_manors().map(|(id, _)| id);
    manors.filter(|&id| kingdom.land.keeper(id) == kingdom.viewpoint()).collect()
}

/// The settlements and villages that these books pay for.
pub fn kept_settlements(kingdom: &Kingdom) -> impl Iterator<Item = (Id<Settlement>, &Settlement)> + Clone {
    let is_kept = |town: &Settlement| town.manor.and_then(|manor| kingdom.land.keeper(manor)) == kingdom.viewpoint();
    kingdom.land.all_towns().filter(move |(_, town)| town.ours && is_kept(town))
}

/// Whether this is a manor's month after a tax holiday.
pub fn is_after_holiday(kingdom: &Kingdom) -> bool {
    kingdom.viewpoint().is_some_and(|manor| kingdom.land()[manor].holiday == Some(kingdom.turn - 1))
}

/// Whether this is a manor with a Treasury large enough to stir envy.
pub fn is_hoarding(kingdom: &Kingdom) -> bool {
    let hoard = kingdom.viewpoint().and(kingdom.rules.manors.as_ref()).and_then(|rules| rules.advanced.hoard);
    hoard.is_some_and(|hoard| kingdom.treasury > hoard)
}
