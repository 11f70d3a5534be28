//! The kingdom's state; its totals; and what is legal and what it costs, as functions of that state.

mod affairs;
mod allowance;
mod army;
#[cfg(test)]
mod army_tests;
mod character;
mod charter;
mod council;
mod countryside;
mod edicts;
mod fabric;
mod forces;
mod land;
mod layout;
mod lookup;
mod manors;
mod manpower;
mod muster;
mod neighbours;
mod ongoing;
mod placement;
mod prices;
mod repute;
mod rule;
mod settlement;
mod source;
mod standing;
mod strength;
mod summary;
#[cfg(test)]
mod summary_tests;
mod survey;
mod territory;
mod totals;

use std::sync::Arc;

pub use affairs::{Affairs, Crafting, Endowed, Expedition, Festivity, Progress, Realm, Regard, Route, Tie};
pub use allowance::{Allowance, BUILDINGS, CLAIMS, SETTLEMENTS};
pub use army::{Army, Command, Officer};
pub use council::{Person, Seat};
pub use forces::Shelter;
pub use land::{Hex, Land, Where};
pub use lookup::unknown;
pub use manors::{Manor, Rung, Village};
pub use manpower::{Depot, Levy};
pub use ongoing::{Modifier, Petition, Running, Scope, Until};
pub use placement::Plan;
pub use prices::{Quote, Saving};
pub use repute::{Repute, Title};
pub use rule::Rule;
pub use settlement::{Built, Condition, District, Item, Quality, Rubble, Settlement, Spot, Work};
pub use source::{Origin, Reason, Source};
pub use standing::{SettlementFigures, Standing};
pub use strength::{Asset, Held, Strength};
pub use totals::{Category, Term, Terms, Totals};

use crate::campaign::{Alignment, Stagger};
use crate::rules::{Id, Level, Milestone, Rules};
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
    pub events: Vec<Running>,
    pub petitions: Vec<Petition>,
    /// Whether the last Event phase brought nothing new.
    pub quiet: bool,
    /// Percentages by which events scale the next Consumption paid.
    pub next_consumption: Vec<(i64, Source)>,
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
}
