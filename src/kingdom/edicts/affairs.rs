//! What special edicts leave behind: relations with foreign realms, and ventures that run for months.

use std::sync::Arc;

use crate::kingdom::{Endowed, HeldFestival, Hex, Origin, Realm, Route, Settlement};
use crate::rules::{Id, Offer};

#[derive(Clone, Debug, Default)]
pub struct Affairs {
    /// Never removed, so that ids hold.
    pub realms: Vec<Realm>,
    pub routes: Vec<Route>,
    pub expeditions: Vec<Expedition>,
    pub endowments: Vec<Endowed>,
    pub commissions: Vec<Crafting>,
    /// This month's.
    pub festivals: Vec<HeldFestival>,
    /// Those of the last Event phase.
    pub offers: Vec<OpenOffer>,
}

/// A special edict that an event has offered, with the settlement or realm that the event named.
#[derive(Clone, Debug)]
pub struct OpenOffer {
    pub terms: Offer,
    pub settlement: Option<Id<Settlement>>,
    pub realm: Option<Id<Realm>>,
    /// Whether the event was hidden.
    pub hidden: bool,
}

#[derive(Clone, Debug)]
pub struct Expedition {
    pub name: Option<Arc<str>>,
    pub hexes: Vec<Id<Hex>>,
    /// The days that it has for mapping.
    pub days: i64,
    /// Those that it has lost in hidden encounters.
    pub unseen_days: i64,
    /// The last turn in which it was scattered.
    pub scattered: Option<i64>,
    /// The turn at whose end it comes home.
    pub returns: i64,
    pub origin: Origin,
}

/// A commissioned item.
#[derive(Clone, Debug)]
pub struct Crafting {
    pub item: Arc<str>,
    pub settlement: Id<Settlement>,
    /// The turn at whose end it is finished.
    pub ready: i64,
    pub origin: Origin,
}
