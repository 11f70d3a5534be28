//! What an opening position has under way besides its buildings: ventures, and what one month leaves for the next.

use std::sync::Arc;

use super::{GridPlace, Notes};
use crate::rules::edicts::SpecialEdict;
use crate::rules::{Building, Class, Event, Feature, Id, Slots};
use crate::source::{Span, Spanned, Text, record};

record! {
    #[derive(Default)]
    pub struct Carried {
        /// The realm is in anarchy, whatever its Unrest.
        anarchy: bool,
        /// Last month had no new event, which makes one likelier now.
        quiet: bool,
        /// The percentages by which events scale the next Consumption.
        next_consumption: Vec<i64>; 0..=1000,
        /// BP that a spoilt harvest adds to the next Consumption.
        spoilage: i64; 0..=1_000_000,
        /// Roles whose vacancy penalty lasts until the next change of leaders, after a troubled handover.
        unsettled: Vec<Text>,
        /// Leaders who were killed last month, and whose successors must wait.
        killed: Vec<KilledEntry>,
        /// What last month's events want done by the next Event phase.
        demands: Vec<DemandEntry>,
        /// Special edicts that last month's events offered.
        offers: Vec<OfferEntry>,
        /// Magic items that last month's events brought, and that no entry has named yet.
        finds: Vec<FindEntry>,
    }

    pub struct KilledEntry short "role" {
        /// The role.
        [required] role: Text,
        /// The leader's name.
        name: Option<Arc<str>>,
    }

    pub struct DemandEntry short "type" {
        [flat] span: Span,
        /// The event.
        [required] kind as "type": Id<Event>,
        /// The settlement that it struck.
        settlement as "in": Option<Text>,
        /// The hex that it struck.
        hex: Vec<Text>,
        /// The district's number or name; else the first.
        district: Option<Text>,
        /// The lot that it is about.
        at: Vec<Spanned<GridPlace>>,
        /// The building demanded, where the event leaves that open.
        building: Vec<Id<Building>>,
        /// The improvement demanded.
        improvement: Vec<Id<Feature>>,
        /// It is to be pulled down, not built.
        demolish: bool,
        /// Which of the event's demands it is, if the rules give it several.
        which: i64 = 1; 1..=100,
    }

    pub struct OfferEntry short "edict" {
        /// Such as "festival".
        [required] edict: SpecialEdict,
        /// The kinds of festival, or the aims of an envoy, that it covers; else any.
        kinds: Vec<Arc<str>>,
        /// The settlement that it is for; else any.
        settlement as "in": Option<Text>,
        /// The realm that it is for; else any.
        realm: Option<Text>,
    }

    pub struct FindEntry {
        [flat] span: Span,
        /// The settlement; it may be left out while there is only one.
        settlement as "in": Option<Text>,
        /// The class of the passing slot that came with it. Else it takes an empty slot, and is one class better.
        slot: Option<Class>,
        /// For one that takes no slot: the chance of each class, as in { minor = 50, medium = 30, major = 20 }.
        chances: Option<Slots>,
        /// The most that it can be worth.
        most_gp: Option<i64>; 0..=10_000_000,
    }

    pub struct ExpeditionEntry short "name" {
        /// The expedition's name.
        name: Option<Arc<str>>,
        /// The hexes to map, in order.
        hexes: Vec<Text>,
        /// The days that it has for mapping; else as many as it needs.
        days: Option<i64>,
        /// It comes home at the end of this many turns.
        next_months: i64 = 1; 1..=1000,
        [flat] notes: Notes,
    }

    pub struct CraftingEntry short "item" {
        /// The item's name.
        [required] item: Text,
        /// The settlement; it may be left out while there is only one.
        settlement as "in": Option<Text>,
        /// It is ready at the end of this many turns.
        next_months: i64 = 1; 1..=100_000,
        [flat] notes: Notes,
    }
}
