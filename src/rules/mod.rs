//! Rule sets as data: their one schema, how they are layered, and how their things are named.

pub mod abroad;
mod catalog;
pub mod council;
pub mod edicts;
pub mod events;
mod figures;
mod hidden;
pub mod house;
pub mod items;
mod land;
mod layers;
mod manors;
mod money;
mod month;
mod moves;
#[cfg(test)]
mod sets_tests;
mod settlements;
pub mod war;

use std::sync::Arc;

pub(crate) use catalog::things;
pub use catalog::{About, Catalog, Id, Thing};
use council::Renown;
pub use council::{Ability, Act, Boosts, Rank, Role, StandIn, Vacancy};
pub use edicts::standing::{Edict, Level};
pub use events::{
    Changed, Demand, Effect, Event, EventRules, EventTable, Goodwill, Lasts, Offer, Outcome, Tally, Target, Wish,
};
pub use figures::{Class, Figures, Slots, Stat};
pub use hidden::UNDISCLOSED;
use items::tables;
pub use land::{Every, Feature, Hexes, Need, Price, Terrain};
pub use layers::{Layers, built_in_names, set_that_has};
pub use manors::{InVillage, ManorSeat, Manors};
pub use money::{Hoard, Money, Rounding};
pub use month::{Limits, Milestone, Phase, Step, UnrestFloor, Upkeep};
pub use moves::{Bargain, Moves, UpkeepChoice};
pub use settlements::attributes::{Attribute, AttributeTable, Leaning};
pub use settlements::buildings::{Building, BuildingGroup, Devotion, Frontage, Guard, OnLand, Reach, Service};
pub use settlements::construction::{Construction, Neglect};
pub use settlements::parts;
pub use settlements::{BaseValueCap, Borders, ExoticKind, Growth, Material, SettlementRules, Size, Traits};

use crate::source::record;

record! {
    /// Every figure that the engine uses, after layering.
    pub struct Rules {
        /// The rule set's title.
        name: Arc<str>,
        /// Whether Unrest stops at 0. If false, Unrest below 0 helps every check; with "bank" it is only a credit.
        unrest_floor: UnrestFloor = UnrestFloor::Zero,
        /// Whether a fraction of a BP in taxes is rounded "down" or "up".
        round_taxes: Rounding = Rounding::Down,
        /// Whether Consumption stops at 0; if not, a surplus is paid into the Treasury.
        consumption_floor: bool = true,
        /// What every kingdom has, such as the base of its Control DC.
        base: Figures,
        /// What each claimed hex adds.
        per_hex: Figures,
        /// What each district adds.
        per_district: Figures,
        /// What each lot with a building adds.
        per_lot: Figures,
        /// What each half of the kingdom's alignment adds.
        alignments: Alignments,
        /// The ruler's ranks, by rising size.
        ranks: Vec<Rank>,
        /// What a month allows, by rising size.
        limits: Vec<Limits>,
        /// The month's phases, each with its steps.
        phases: Vec<Phase>,
        /// Checks on other dice, with partial successes; without this table checks use a d20.
        moves: Option<Moves>,
        /// The figures of the Upkeep phase.
        upkeep: Upkeep,
        /// Claiming, abandoning and losing land.
        hexes: Hexes,
        /// What holds for every settlement.
        settlements: SettlementRules,
        /// What holds for the price of every building.
        construction: Construction,
        /// Deposits, withdrawals, sales and income.
        money: Money,
        /// What holds for every leader.
        leadership: council::Leadership,
        /// Fame and Infamy; without this table they are not shown.
        fame: Option<Renown>,
        /// How events come about.
        event_phase: EventRules,
        /// Experience awards, each made the first time that it is earned.
        milestones: Catalog<Milestone>,
        /// Lines for the rules reference about what has no figure to compute.
        advice: Catalog<Advice>,
        /// Leadership roles.
        roles: Catalog<Role>,
        /// Standing edicts and their levels.
        edicts: Catalog<Edict>,
        /// Special edicts: diplomacy, trade, espionage and the like.
        special_edicts: edicts::SpecialEdicts,
        /// Dividing the kingdom and joining another to it; without this table neither can be done.
        independence: Option<abroad::Independence>,
        /// Kinds of terrain.
        terrain: Catalog<Terrain>,
        /// What a hex can have: natural features and improvements.
        features: Catalog<Feature>,
        /// What a settlement can have.
        buildings: Catalog<Building>,
        /// Kingdom events.
        events: Catalog<Event>,
        /// The d% tables that choose an event.
        event_tables: Catalog<EventTable>,
        /// Settlement attributes.
        attributes: Catalog<Attribute>,
        /// The d% tables that choose an attribute.
        attribute_tables: Catalog<AttributeTable>,
        /// Whether `roll` fills empty item slots.
        roll_items: bool = true,
        /// Economy for each item slot, in place of its items, as in { minor = 0.25, medium = 0.5, major = 2 }.
        slot_economy: Option<items::SlotEconomy>,
        /// The tables of random magic items, where they differ from the Core Rulebook's.
        own_item_tables as "item_tables": Option<tables::ItemTables>,
        /// Villages and manors; without this table there are none.
        manors: Option<Manors>,
        /// Armies and battles.
        war: war::War,
        [flat] hidden: hidden::HiddenRules,
    }

    #[derive(Default)]
    pub struct Alignments {
        /// A lawful kingdom.
        lawful: Figures,
        /// A chaotic kingdom.
        chaotic: Figures,
        /// A good kingdom.
        good: Figures,
        /// An evil kingdom.
        evil: Figures,
        /// Each neutral half of an alignment.
        neutral: Figures,
    }

    pub struct Advice short "about" {
        [flat] about: About,
    }
}

things!(Advice = "piece of advice");

impl Rules {
    /// Size 0 uses the first row.
    pub fn rank(&self, size: i64) -> Option<&Rank> {
        self.ranks.iter().rfind(|rank| rank.size <= size).or(self.ranks.first())
    }

    pub fn limits_at(&self, size: i64) -> Option<&Limits> {
        self.limits.iter().rfind(|row| row.size <= size).or(self.limits.first())
    }

    /// Whether a feature of `kind` serves where one of `wanted` is asked for.
    pub fn feature_serves_as(&self, kind: Id<Feature>, wanted: &[Id<Feature>]) -> bool {
        wanted.contains(&kind) || self.features[kind].counts_as.iter().any(|other| wanted.contains(other))
    }

    /// Whether a building of `kind` serves where one of `wanted` is asked for.
    pub fn serves_as(&self, kind: Id<Building>, wanted: &[Id<Building>]) -> bool {
        wanted.contains(&kind) || self.buildings[kind].counts_as.iter().any(|other| wanted.contains(other))
    }
}
