//! What holds for the price and the fabric of every building.

use crate::dice::Amount;
use crate::rules::{Building, Id};
use crate::source::record;

record! {
    #[derive(Default)]
    pub struct Construction {
        /// Whether a discount is used up by one purchase of each kind.
        discounts_once: bool,
        /// Whether a building serves as the required neighbour of only one other.
        neighbours_once: bool,
        /// BP that construction magic saves, by `magic = true`.
        magic: i64,
        /// How many buildings a month magic can help with; else any number.
        magic_per_month: Option<i64>,
        /// BP to demolish a building.
        demolition: i64,
        /// Whether demolition counts against the monthly limit of buildings.
        demolition_counts: bool,
        /// Whether a demolished building leaves rubble, as a destroyed one does.
        demolition_leaves_rubble: bool,
        /// The percentage of a wrecked building's price that its rubble saves a different building.
        rubble_percent: i64; 0..=100,
        /// Unrest for each lot destroyed.
        unrest_per_lot: i64,
        /// Consumption for each point of a building's Fame, where Fame is kept. In debt, that Fame is lost.
        fame_upkeep: i64; 0..=100,
        /// Buildings whose lot can be shared only in a square with no large building.
        sharing_needs_small_square: Vec<Id<Building>>,
        /// What a second building of a kind in one district costs.
        duplicates: Option<Duplicates>,
        /// Building in wood, by `wooden = true`: half the price, time and Defense, and no Fame.
        wood: Option<Wood>,
        /// What befalls a building that loses the neighbour it needs.
        neglect: Option<Neglect>,
    }

    pub struct Duplicates {
        /// The percentage added to its price.
        percent: i64; 0..=1000,
        /// Buildings that never cost more.
        except: Vec<Id<Building>>,
    }

    pub struct Wood {
        /// Added to a check that would save a wooden building.
        checks: i64,
        /// Buildings that are wooden as they are listed.
        always: Vec<Id<Building>>,
        /// Buildings that cannot be wooden.
        never: Vec<Id<Building>>,
    }

    #[derive(Copy)]
    pub struct Neglect {
        /// The months until it closes.
        months: Amount,
        /// Unrest when it does.
        unrest: i64,
    }
}
