//! The kingdom's state; its totals; and what is legal and what it costs, as functions of that state.

pub mod abroad;
pub mod allowance;
mod cache;
#[cfg(test)]
mod cache_tests;
mod cause;
pub mod council;
pub mod edicts;
mod events;
pub mod items;
pub mod land;
pub mod lookup;
pub mod manors;
mod modifiers;
pub mod money;
mod rule;
pub mod secrets;
pub mod settlements;
pub mod standing;
mod terms;
mod totals;
pub mod war;

use std::sync::Arc;

pub use abroad::realms::{Realm, Regard, Tie};
pub use abroad::routes::{Progress, Route};
pub use allowance::{Allowance, BUILDINGS, CLAIMS, SETTLEMENTS};
pub use cause::{Cause, Origin, Reason};
pub use council::fame::{Repute, Title};
pub use council::{Person, Seat};
pub use edicts::affairs::{Affairs, Crafting, Expedition};
pub use edicts::endowments::Endowed;
pub use edicts::festivals::HeldFestival;
pub use events::{Petition, RunningEvent};
pub use items::Item;
pub use land::{Hex, Land, Where};
pub use lookup::unknown;
pub use manors::ladder::Rung;
pub use manors::{Manor, Village};
pub use modifiers::{Modifier, Scope, Until};
pub use rule::Rule;
pub use settlements::placement::Plan;
pub use settlements::prices::{Quote, Saving};
pub use settlements::{Condition, District, HeldAttribute, PlacedBuilding, Rubble, Settlement, Spot, Work};
pub use standing::{SettlementFigures, Standing};
pub use terms::{Category, Term, TermSink, Totals};
pub use war::army::{Army, Command, Officer};
pub use war::forces::Shelter;
pub use war::manpower::{Depot, Levy};
pub use war::strength::{Asset, Held, Strength};

use crate::campaign::{Alignment, Stagger};
use crate::rules::{Edict, Id, Level, Milestone, Role, Rules};
use crate::source::{Span, Spanned, Text};

/// Cheap to clone. Hexes, settlements, buildings, people and reasons are never removed, so their ids hold for good.
#[derive(Clone, Debug)]
pub struct Kingdom {
    pub rules: Arc<Rules>,
    /// The turn being played, or last played; one before the first for the opening position.
    pub turn: i64,
    pub alignment: Spanned<Alignment>,
    pub treasury: i64,
    pub unrest: i64,
    /// It begins when Unrest reaches the rules' figure, and only the GM's correction ends it.
    pub anarchy: bool,
    pub stored_food: i64,
    pub people: Arc<Vec<Person>>,
    /// By role.
    pub seats: Vec<Seat>,
    /// By edict: the level, and where it was chosen if it is not the default.
    pub edicts: Vec<Option<(Id<Level>, Option<Span>)>>,
    pub capital: Option<Id<Settlement>>,
    pub modifiers: Vec<Modifier>,
    pub reasons: Arc<Vec<Reason>>,
    /// Continuous events.
    pub events: Vec<RunningEvent>,
    pub petitions: Vec<Petition>,
    /// Whether the last Event phase brought nothing new.
    pub quiet: bool,
    /// The same, as far as the players know.
    pub seems_quiet: bool,
    /// Percentages by which events scale the next Consumption paid.
    pub next_consumption: Vec<(i64, Cause)>,
    /// What spoilt harvests add to the next Consumption paid.
    pub spoilage: i64,
    pub items: Vec<Item>,
    pub milestones: Vec<Id<Milestone>>,
    pub armies: Arc<Vec<Army>>,
    /// Armies whose entries could not be taken, so that later mentions of them stay silent.
    pub unread_armies: Vec<Arc<str>>,
    pub affairs: Arc<Affairs>,
    pub allowance: Allowance,
    pub repute: Repute,
    /// The heroes who have claimed their award.
    pub awarded: Vec<Text>,
    pub secrets: secrets::Secrets,
    /// By manor: its own books, without the land.
    households: Arc<Vec<Kingdom>>,
    land: Arc<Land>,
}

impl Kingdom {
    /// A kingdom with nothing: no land, no leaders, and the default edicts.
    pub fn new(rules: Arc<Rules>, stagger: Option<Stagger>) -> Self {
        Self {
            turn: 0,
            alignment: Spanned::default(),
            treasury: 0,
            unrest: 0,
            anarchy: false,
            stored_food: 0,
            people: Arc::default(),
            seats: vec![Seat::default(); rules.roles.len()],
            edicts: rules.edicts.iter().map(|(_, edict)| edict.default_level().map(|level| (level, None))).collect(),
            capital: None,
            modifiers: Vec::new(),
            reasons: Arc::default(),
            events: Vec::new(),
            petitions: Vec::new(),
            quiet: false,
            seems_quiet: false,
            next_consumption: Vec::new(),
            spoilage: 0,
            items: Vec::new(),
            milestones: Vec::new(),
            armies: Arc::default(),
            unread_armies: Vec::new(),
            affairs: Arc::default(),
            allowance: Allowance::default(),
            repute: Repute::default(),
            awarded: Vec::new(),
            secrets: secrets::Secrets::default(),
            households: Arc::default(),
            land: Arc::new(Land::new(stagger)),
            rules,
        }
    }

    pub fn land(&self) -> &Land {
        &self.land
    }

    /// The only way to change hexes and settlements, so that their cached totals are never stale.
    pub fn land_mut(&mut self) -> &mut Land {
        let land = Arc::make_mut(&mut self.land);
        land.summary.take();
        land
    }

    pub fn size(&self) -> i64 {
        self.land.size()
    }

    pub fn affairs_mut(&mut self) -> &mut Affairs {
        Arc::make_mut(&mut self.affairs)
    }

    pub fn realm(&self, id: Id<Realm>) -> &Realm {
        &self.affairs.realms[id.index()]
    }

    pub fn realm_mut(&mut self, id: Id<Realm>) -> &mut Realm {
        &mut self.affairs_mut().realms[id.index()]
    }

    /// The realms that are still foreign.
    pub fn realms(&self) -> impl Iterator<Item = (Id<Realm>, &Realm)> + Clone {
        let all = self.affairs.realms.iter().enumerate();
        all.filter(|(_, realm)| !realm.united).map(|(index, realm)| (Id::new(index), realm))
    }

    /// The level as issued. A manor's own books have no edicts, though their rules may name one.
    pub fn level(&self, edict: Id<Edict>) -> Option<Id<Level>> {
        self.edicts.get(edict.index())?.map(|(level, _)| level)
    }

    pub fn seat(&self, role: Id<Role>) -> &Seat {
        &self.seats[role.index()]
    }

    pub fn person(&self, person: Id<Person>) -> &Person {
        &self.people[person.index()]
    }

    /// Every role's holders.
    pub fn leaders(&self) -> impl Iterator<Item = (Id<Person>, &Person)> {
        self.seats.iter().flat_map(|seat| &seat.holders).map(|&person| (person, self.person(person)))
    }

    pub fn army(&self, id: Id<Army>) -> &Army {
        &self.armies[id.index()]
    }

    pub fn army_mut(&mut self, id: Id<Army>) -> &mut Army {
        &mut Arc::make_mut(&mut self.armies)[id.index()]
    }

    pub fn add_army(&mut self, army: Army) -> Id<Army> {
        Arc::make_mut(&mut self.armies).push(army);
        Id::new(self.armies.len() - 1)
    }

    /// Every army that still exists, whoever owns it.
    pub fn all_armies(&self) -> impl Iterator<Item = (Id<Army>, &Army)> + Clone {
        self.armies.iter().enumerate().filter(|(_, army)| !army.gone).map(|(index, army)| (Id::new(index), army))
    }

    pub fn own_armies(&self) -> impl Iterator<Item = (Id<Army>, &Army)> + Clone {
        self.all_armies().filter(|(_, army)| army.is_ours())
    }
}
