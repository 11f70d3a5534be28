//! Manors and their villages, in the opening position and in a turn.

use std::sync::Arc;

use indexmap::IndexMap;

use super::turn::Setting;
use super::{
    Adjustment, AttributeEntry, BuildingEntry, BuildingRef, Carried, Consumption, Deposit, EventEntry, Expected, Grant,
    Income, ItemEntry, LeaderEntry, ModifierEntry, NotableEntry, Notes, Sale, Settle, SettlementState, Side, Turn,
    Withdrawal,
};
use crate::dice::WrittenRolls;
use crate::rules::{Id, ManorSeat, Terrain};
use crate::source::{Fields, Flat, Key, Node, Read, Reader, Shape, Spanned, Text, Value, record};

/// By role, or by the name of the village that they lead.
pub type ManorLeaders = IndexMap<Arc<str>, Spanned<Vec<LeaderEntry>>>;

record! {
    pub struct ManorEntry short "name" {
        /// The manor's name.
        [required] name: Text,
        /// The label of its hex.
        hex: Option<Text>,
        /// Its terrain, where land is kept as counts.
        terrain: Option<Id<Terrain>>,
        /// "manor house" or "castle"; without one, the hex has only its first village.
        seat: Option<Spanned<Id<ManorSeat>>>,
        /// The seat that is being built.
        rising: Option<RisingSeat>,
        /// Whether it keeps its own books and plays its own month.
        advanced: bool,
        /// BP in its own Treasury.
        treasury: Option<Spanned<i64>>,
        /// Its own Unrest, which is added to the kingdom's.
        unrest: Option<Spanned<i64>>; -1000..=1000,
        /// Companies of troops in its pay.
        troops: Option<Spanned<i64>>; 0..=1000,
        /// BP of food that it has stored.
        stored_food: i64; 0..=100_000,
        /// Months in a row that its ruler has been absent.
        months_away: i64; 0..=100_000,
        /// Last month was a tax holiday.
        after_holiday: bool,
        /// Its ruler, sheriff, councilor and treasurer.
        leaders: ManorLeaders,
        /// Its villages.
        villages as "village": Vec<VillageEntry>,
        /// Its own continuous events that are already running.
        events as "event": Vec<EventEntry>,
        /// Standing bonuses and penalties of the manor, or with `in` of a village.
        modifiers as "modifier": Vec<ModifierEntry>,
        /// What the month before the first turn left for it.
        carried: Carried,
        /// Your own figures for it; a difference is reported.
        expect: Expected,
        [flat] notes: Notes,
    }

    pub struct RisingSeat {
        /// "manor house" or "castle".
        [required] seat: Spanned<Id<ManorSeat>>,
        /// The months of work still to do.
        months: i64 = 1; 1..=1000,
        /// The BP still to pay.
        cost: i64; 0..=1_000_000,
    }

    pub struct VillageEntry short "name" {
        /// The village's name.
        [required] name: Text,
        /// The borders that are water.
        water: Vec<Side>,
        /// Its leader, who adds to one of its stats.
        leader: Option<LeaderEntry>,
        /// Its buildings.
        buildings: Vec<BuildingEntry>,
        /// The magic items in its slots.
        items: Vec<ItemEntry>,
        /// Its attributes.
        attributes: Vec<AttributeEntry>,
        /// Its notable people.
        people: Vec<NotableEntry>,
        /// Its site is being prepared: it can be built on in this many turns.
        ready_in: i64; 0..=1000,
        /// It has thrived before, whether or not it does now.
        has_thriven: bool,
        [flat] state: SettlementState,
        [flat] notes: Notes,
    }

    #[derive(Default)]
    pub struct ManorTurn short "name" {
        /// The manor's name.
        [required] name: Text,
        /// From this month's Improvement phase on, it keeps its own books.
        advanced: bool,
        /// BP that the kingdom gives it; or { why, bp } for loot and gifts from elsewhere.
        grant: Option<ManorGrant>; 0..=1_000_000,
        /// Roles that change hands, or fall "vacant"; a village's name stands for its leader.
        leaders: ManorLeaders,
        /// The assistant who rules for an `absent` ruler.
        deputy: Option<Text>,
        /// How many companies of troops it keeps from now on.
        troops: Option<Spanned<i64>>; 0..=1000,
        /// The ruler forgoes this month's income.
        tax_holiday: Spanned<bool>,
        [flat] own: OwnTurn,
    }

    pub struct OwnKeys {
        /// Roles or leaders who miss this month's duties.
        absent: Vec<Text>,
        /// The Stability check of its Upkeep phase.
        stability_roll: Option<Spanned<WrittenRolls>>,
        /// Your own figure for this month's Consumption, or "skip".
        consumption: Option<Spanned<Consumption>>,
        /// Magic items that appear in empty slots. Without this key, `roll` rolls them.
        stock: Option<Vec<ItemEntry>>,
        /// The Loyalty check that a large Treasury calls for.
        loyalty_roll: Option<Spanned<WrittenRolls>>,
        /// A new village.
        settle: Vec<Settle>,
        /// Buildings pulled down.
        demolish: Vec<BuildingRef>,
        /// Buildings destroyed by something that the rules do not cover.
        destroy: Vec<BuildingRef>,
        /// Buildings damaged by something that the rules do not cover.
        damage: Vec<BuildingRef>,
        /// Damaged buildings mended, for half their price.
        repair: Vec<BuildingRef>,
        /// A new building, a new seat, or a faire.
        build: Vec<BuildingEntry>,
        /// Money paid into its Treasury.
        deposit: Vec<Deposit>,
        /// BP taken out of its Treasury.
        withdraw: Vec<Withdrawal>,
        /// Items offered for sale.
        sell: Vec<Sale>,
        /// The Economy check for income.
        income_roll: Option<Spanned<Income>>,
        /// Its own events.
        events: Option<Vec<EventEntry>>,
        /// Your own corrections.
        adjust: Vec<Adjustment>,
        /// Figures that simply are so now.
        set: Option<Setting>,
        /// Your own figures for the month's end; a difference is reported.
        expect: Expected,
        [flat] notes: Notes,
    }
}

#[derive(Clone, Debug)]
pub enum ManorGrant {
    FromKingdom(Spanned<i64>),
    FromElsewhere(Vec<Grant>),
}

impl Read for ManorGrant {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        match node.value {
            Value::Table(_) | Value::List(_) if node.items().iter().all(|grant| grant.get("why").is_some()) => {
                Vec::read(node, reader).map(Self::FromElsewhere)
            }
            // Without a reason it could be meant either way.
            Value::Table(_) | Value::List(_) => {
                let what = "the BP that the kingdom gives, or a grant from elsewhere with its `why`";
                reader.expected(node, what, "10 or { why = \"Loot\", bp = 10 }")
            }
            _ => Spanned::read(node, reader).map(Self::FromKingdom),
        }
    }

    fn shape() -> Shape {
        Shape::Either(vec![Shape::Integer, <Vec<Grant>>::shape()])
    }
}

/// The part of a kingdom's turn that a manor has too.
#[derive(Clone, Debug, Default)]
pub struct OwnTurn {
    pub turn: Turn,
    pub loyalty_roll: Option<Spanned<WrittenRolls>>,
    /// Whether it has anything that only a manor with its own books can do.
    pub keeps_books: bool,
}

impl Flat for OwnTurn {
    fn take(fields: &mut Fields<'_>, reader: &mut Reader) -> Option<Self> {
        let keys = OwnKeys::take(fields, reader)?;
        let lists = [
            keys.absent.len(),
            keys.stock.as_ref().map_or(0, Vec::len),
            keys.settle.len(),
            keys.build.len(),
            keys.adjust.len(),
        ];
        let wrecks = [&keys.demolish, &keys.destroy, &keys.damage, &keys.repair].map(Vec::len);
        let trade = [keys.deposit.len(), keys.withdraw.len(), keys.sell.len()];
        let rolls = [
            keys.stability_roll.is_some(),
            keys.loyalty_roll.is_some(),
            keys.income_roll.is_some(),
            keys.events.is_some(),
        ];
        let keeps_books = lists.into_iter().chain(wrecks).chain(trade).any(|count| count > 0)
            || rolls.contains(&true)
            || keys.consumption.is_some()
            || keys.set.is_some();
        let turn = Turn {
            absent: keys.absent,
            stability_roll: keys.stability_roll,
            consumption: keys.consumption,
            stock: keys.stock,
            settle: keys.settle,
            demolish: keys.demolish,
            destroy: keys.destroy,
            damage: keys.damage,
            repair: keys.repair,
            build: keys.build,
            deposit: keys.deposit,
            withdraw: keys.withdraw,
            sell: keys.sell,
            income_roll: keys.income_roll,
            events: keys.events,
            adjust: keys.adjust,
            set: keys.set,
            expect: keys.expect,
            notes: keys.notes,
            ..Turn::default()
        };
        Some(Self { turn, loyalty_roll: keys.loyalty_roll, keeps_books })
    }

    fn keys(keys: &mut Vec<Key>) {
        OwnKeys::keys(keys);
    }
}
