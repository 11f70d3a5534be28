//! The figures of the special edicts that concern no other realm.

use super::{Consequence, Issuing};
use crate::dice::Amount;
use crate::rules::{About, Building, Catalog, Event, EventTable, Feature, Figures, Id, Slots, Stat, things};
use crate::source::record;

record! {
    pub struct Exploration {
        [flat] issuing: Issuing,
        /// BP for each month of the expedition.
        cost: Amount,
        /// The base of the Stealth DC in an encounter.
        stealth_dc: i64,
        /// What each point of the encounter's challenge rating adds to both DCs.
        per_cr: i64; 0..=100,
        /// When the explorers are killed.
        lost: Consequence,
    }

    pub struct Commission {
        [flat] issuing: Issuing,
        /// The highest price of a minor and of a medium item.
        prices: Slots,
        /// Coins of an item's price that are crafted in a day.
        per_day: i64 = 1000; 1..=1_000_000,
        /// Unrest for each item or slot after the first.
        unrest: i64,
        /// A potion or scroll below this price causes none.
        trifle: i64,
        /// BP saved on construction for each slot diverted.
        savings: Slots,
    }

    pub struct Endowment {
        [flat] issuing: Issuing,
        /// Coins for each BP of the building's price.
        per_bp: i64; 0..=100_000,
        /// The buildings that can be endowed, one of each kind.
        buildings: Vec<Id<Building>>,
        /// What keeping one costs.
        upkeep: Figures,
        /// What one gives while it is kept.
        gives: Figures,
        /// What a captured one gives instead.
        captured: Figures,
        /// When the Loyalty check for an unpaid one fails.
        neglected: Consequence,
        /// When a captured one is pulled down.
        razed: Consequence,
    }

    pub struct Festival {
        [flat] issuing: Issuing,
        /// Features at which one can be held, and which spare a settlement the building that it needs.
        landmarks: Vec<Id<Feature>>,
        /// BP for one in the countryside.
        landmark_cost: Amount,
        /// What a successful one there gives.
        landmark: Consequence,
        /// The sizes of settlement, by rising lots.
        venues: Vec<Venue>,
        /// What the whole kingdom has that month, whatever the outcome.
        crowds: Figures,
        /// Further added to that month's Stability checks about the place.
        local_stability: i64,
        /// The figures of buildings that a success raises.
        raises: Vec<Stat>,
        /// The outcome for no check passed, then for one, and so on.
        outcomes: Vec<Turnout>,
        /// The percentage chance of an event for each natural 1, until one comes…
        mishap: i64; 0..=100,
        /// …and the table that chooses it.
        mishap_table: Option<Id<EventTable>>,
        /// The kinds of festival.
        kinds: Catalog<FestivalKind>,
    }

    pub struct Venue {
        /// Such as "town".
        name: std::sync::Arc<str>,
        /// The least lots filled.
        lots: i64,
        /// BP to hold a festival there.
        cost: Amount,
        /// Whether that is rolled for each district.
        per_district: bool,
    }

    pub struct Turnout {
        [flat] consequence: Consequence,
        /// The percentage by which the kind's buildings give more. With it the festival is a success.
        boost: Option<i64>; 0..=1000,
        /// Events that follow, by one d%.
        sequels: Vec<Sequel>,
    }

    pub struct Sequel {
        /// The highest d% of this row; the rows rise.
        up_to: i64; 1..=100,
        /// The events that strike the festival's place this month.
        events: Vec<Id<Event>>,
    }

    pub struct FestivalKind {
        [flat] about: About,
        /// The building that each of the `venues` needs; a later one also serves.
        needs: Vec<Id<Building>>,
        /// What the kingdom has that month after a success.
        gives: Figures,
        /// The buildings that a success makes give more.
        buildings: Vec<Id<Building>>,
    }
}

impl Festival {
    /// The position among `venues` of a settlement with so many lots filled and districts.
    pub fn venue_for(&self, lots: i64, districts: usize) -> usize {
        self.venues.iter().rposition(|venue| venue.lots <= lots || districts > 1).unwrap_or(0)
    }

    /// The amounts that add up to the price of one there.
    pub fn price(&self, lots: i64, districts: usize) -> Vec<Amount> {
        let venue = self.venues.get(self.venue_for(lots, districts));
        venue.map_or_else(Vec::new, |venue| vec![venue.cost; if venue.per_district { districts } else { 1 }])
    }
}

things!(FestivalKind = "kind of festival");
