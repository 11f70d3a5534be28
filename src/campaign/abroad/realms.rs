//! Foreign realms, and what the opening position can already have going on with them.

use std::sync::Arc;

use crate::campaign::{Aim, Alignment, Notes};
use crate::rules::abroad::{Attitude, Relation};
use crate::rules::{Building, Goodwill, Id, Stat};
use crate::source::{Spanned, Text, record, words};

words! {
    /// Whom a treaty or an alliance favors.
    #[derive(Default)]
    pub enum Balance: "kind of terms" {
        #[default]
        Balanced = "balanced",
        Favorable = "favorable" | "favourable",
        Unfavorable = "unfavorable" | "unfavourable",
    }
}

record! {
    /// In a turn, a key that is left out keeps its value.
    pub struct RealmEntry short "name" {
        /// The realm's name.
        [required] name: Text,
        /// Who rules it.
        ruler: Option<Arc<str>>,
        /// Such as "LN"; else neutral.
        alignment: Option<Alignment>,
        /// Its size in hexes.
        size: Option<i64>; 0..=100_000,
        /// Those of the recorded hexes that it holds, for the map.
        hexes: Option<Vec<Text>>,
        /// "hostile", "unfriendly", "indifferent" (the default), "friendly" or "helpful".
        attitude: Option<Attitude>,
        /// Changes of that attitude which will pass, as in { steps = -1, next_months = 6 }.
        grudges: Vec<GrudgeEntry>,
        /// What a visit has earned the kingdom there, as in { fame = 1, checks = 2, months = 6 }.
        goodwill: Option<Goodwill>,
        /// Offers that it has refused, and will not hear for a time, as in { seek = "treaty", next_months = 6 }.
        refuses: Vec<RefusalEntry>,
        /// What the kingdom has with it: "none", "embassy", "treaty" or "alliance".
        relation: Option<Relation>,
        /// The treaty's terms: "balanced", "favorable" (to the kingdom) or "unfavorable".
        treaty: Option<Balance>,
        /// The alliance's terms.
        alliance: Option<Balance>,
        /// The building that houses the kingdom's embassy there.
        embassy: Option<Spanned<Id<Building>>>,
        /// Whether it sponsored the kingdom, which brings an embassy agreement.
        sponsor: Option<bool>,
        /// Whether it is the kingdom's vassal.
        vassal: Option<bool>,
        /// For a conquered vassal that is not yet at peace: the Loyalty checks passed in a row.
        subdued_for: Option<i64>; 0..=100,
        /// Whether it is at war with the kingdom.
        at_war: Option<bool>,
        /// The other realms with which it has an alliance.
        allies: Option<Vec<Text>>,
        /// Those with which it has a treaty.
        treaties: Option<Vec<Text>>,
        /// Its enemies.
        enemies: Option<Vec<Text>>,
        /// Its Economy; else a treaty estimates it from its size.
        economy: Option<i64>,
        /// Its Loyalty, for the checks of its spies.
        loyalty: Option<i64>,
        /// Its Stability; else an alliance goes by its Economy.
        stability: Option<i64>,
        /// Its Treasury, which a union adds to the kingdom's.
        treasury: Option<i64>,
        /// Its Unrest, apart from what its leaders and buildings cause; a union averages it with the kingdom's.
        unrest: Option<i64>; 0..=1000,
        /// Its Corruption, which helps spies.
        corruption: Option<i64>,
        /// Its Law, which hinders spies.
        law: Option<i64>,
        /// Its Lore, which helps spies.
        lore: Option<i64>,
        /// Its Society, which helps spies.
        society: Option<i64>,
        [flat] notes: Notes,
    }

    pub struct GrudgeEntry {
        /// Steps of attitude; below 0 for the worse.
        [required] steps: i64; -100..=100,
        /// It holds for this many turns.
        [required] next_months: i64; 0..=100_000,
    }

    pub struct RefusalEntry {
        /// What the envoy sought.
        [required] seek: Aim,
        /// It holds for this many turns.
        [required] next_months: i64; 0..=100_000,
    }

    /// The first traders of a route, still on their way.
    pub struct Journey {
        /// They arrive in this many turns.
        arrives_in: i64 = 1; 0..=100_000,
        /// BP invested; else the least allowed.
        invest: Option<i64>; 0..=1000,
        /// The route's length in hexes, after what each way counts for.
        length: i64; 0..=10_000_000,
        /// The GM's DC for their checks, in place of the rules'.
        dc: Option<i64>,
    }

    pub struct RouteEntry {
        /// The realm that it leads to.
        [required] to: Text,
        /// What it carries, such as "goods".
        [required] kind as "type": Text,
        /// The settlement where it starts; it may be left out while there is only one.
        from: Option<Text>,
        /// Its own bonus, before what its cargo adds.
        economy: i64 = 1; 0..=1000,
        /// It ends after this many turns; else after its full term.
        next_months: Option<i64>; 1..=1000,
        /// It is not open yet: its first traders are on their way.
        outbound: Option<Journey>,
        [flat] notes: Notes,
    }
}

impl RealmEntry {
    /// The figures that it gives.
    pub fn figures(&self) -> impl Iterator<Item = (Stat, i64)> {
        let figures = [
            (Stat::Economy, self.economy),
            (Stat::Loyalty, self.loyalty),
            (Stat::Stability, self.stability),
            (Stat::Corruption, self.corruption),
            (Stat::Law, self.law),
            (Stat::Lore, self.lore),
            (Stat::Society, self.society),
        ];
        figures.into_iter().filter_map(|(stat, value)| Some((stat, value?)))
    }
}
