//! Edicts: the standing ones, and what all special edicts share.

mod home;
pub mod standing;

use std::sync::Arc;

pub use home::{Commission, Endowment, Exploration, Festival, FestivalKind, Sequel};

use super::abroad::{Diplomacy, Espionage, Relation, Trade, Vassalage};
use super::events::Changes;
use super::{About, Building, Changed, Id, Role, Rules, Stat};
use crate::dice::Amount;
use crate::source::{record, words};

words! {
    pub enum SpecialEdict: "special edict" {
        Diplomacy = "diplomacy",
        Exploration = "exploration",
        Trade = "trade",
        Vassalage = "vassalage",
        Commission = "commission",
        Endowment = "endowment",
        Espionage = "espionage",
        Festival = "festival",
    }
}

record! {
    /// A kind of edict whose table is missing is not in play.
    #[derive(Default)]
    pub struct SpecialEdicts {
        /// How many a month allows, of all kinds together.
        per_month: i64 = 1; 0..=100,
        /// What allows one more a month.
        one_more: Option<OneMore>,
        /// The days of a month, for journeys and crafting.
        month_days: i64 = 30; 1..=1000,
        /// Embassies, treaties and alliances.
        diplomacy: Option<Diplomacy>,
        /// Expeditions that map unclaimed hexes.
        exploration: Option<Exploration>,
        /// Trade routes.
        trade: Option<Trade>,
        /// Colonies and conquered realms.
        vassalage: Option<Vassalage>,
        /// Magic items made to order.
        commission: Option<Commission>,
        /// Patronage of arts and learning.
        endowment: Option<Endowment>,
        /// Spies.
        espionage: Option<Espionage>,
        /// A single great feast.
        festival: Option<Festival>,
    }

    pub struct OneMore {
        /// The kingdom needs one of these buildings.
        with: Vec<Id<Building>>,
        /// Added to the kingdom checks of every special edict, in a month that has the extra one.
        checks: i64; -100..=100,
    }

    /// What every kind of special edict has.
    pub struct Issuing {
        [flat] about: About,
        /// The role whose holder rolls.
        leader: Option<Id<Role>>,
        /// A role without whose holder it cannot be issued.
        needs: Option<Id<Role>>,
    }

    /// What follows from one turn of events. Its changes are rolled in the order written, and then `months`.
    #[derive(Default)]
    pub struct Consequence {
        /// What the chronicle says; {realm} and {place} stand for those of the edict.
        told: Option<Arc<str>>,
        [flat] changes: Changes,
        /// How many months the figures last, counting this one. Else for good.
        months: Option<Amount>,
        /// Steps by which the realm's attitude improves or worsens.
        attitude: i64; -4..=4,
        /// How many months that lasts. Else for good.
        attitude_months: Option<i64>; 1..=1000,
        /// The closest relation that is left.
        relation: Option<Relation>,
        /// The two realms are at war.
        war: bool,
        /// They are at war if the realm is now hostile.
        war_if_hostile: bool,
    }
}

impl Rules {
    /// Fame and Infamy count only in rules that have them.
    pub fn counts(&self, changed: Changed) -> bool {
        self.fame.is_some() || !matches!(changed, Changed::Figure(Stat::Fame | Stat::Infamy))
    }
}

impl SpecialEdicts {
    pub fn issuing(&self, edict: SpecialEdict) -> Option<&Issuing> {
        Some(match edict {
            SpecialEdict::Diplomacy => &self.diplomacy.as_ref()?.issuing,
            SpecialEdict::Exploration => &self.exploration.as_ref()?.issuing,
            SpecialEdict::Trade => &self.trade.as_ref()?.issuing,
            SpecialEdict::Vassalage => &self.vassalage.as_ref()?.issuing,
            SpecialEdict::Commission => &self.commission.as_ref()?.issuing,
            SpecialEdict::Endowment => &self.endowment.as_ref()?.issuing,
            SpecialEdict::Espionage => &self.espionage.as_ref()?.issuing,
            SpecialEdict::Festival => &self.festival.as_ref()?.issuing,
        })
    }

    /// The kinds that these rules have.
    pub fn in_play(&self) -> impl Iterator<Item = (SpecialEdict, &Issuing)> {
        SpecialEdict::ALL.iter().filter_map(|&edict| Some((edict, self.issuing(edict)?)))
    }
}

impl SpecialEdict {
    pub fn title(self) -> &'static str {
        match self {
            Self::Diplomacy => "Diplomatic edict",
            Self::Exploration => "Exploration edict",
            Self::Trade => "Trade edict",
            Self::Vassalage => "Vassalage edict",
            Self::Commission => "Commission edict",
            Self::Endowment => "Endowment edict",
            Self::Espionage => "Espionage edict",
            Self::Festival => "Festival edict",
        }
    }
}
