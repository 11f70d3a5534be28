//! A turn's special edicts, and its other business with foreign realms.

use std::sync::Arc;

use indexmap::IndexMap;

use super::{Gain, HexRef, Notes, RealmEntry, Terms};
use crate::dice::Rolls;
use crate::rules::special::Relation;
use crate::rules::{Building, Figures, Id, Slots};
use crate::source::{Spanned, Text, record, words};

words! {
    /// What an envoy is sent for.
    pub enum Aim: "aim of an envoy" {
        Embassy = "embassy",
        /// An embassy, by intimidation.
        Threat = "embassy by threat" | "threat",
        Treaty = "treaty",
        Alliance = "alliance",
        /// Giving up terms that favor the kingdom.
        Balance = "balanced terms" | "balance",
        Renegotiation = "new terms" | "renegotiation",
        Independence = "independence",
    }

    pub enum Party: "side" { Us = "us" | "ours", Them = "them" | "theirs" }
}

record! {
    /// In the order in which it is done.
    #[derive(Default)]
    pub struct Business {
        /// Endowed buildings whose Consumption is not paid this month, each with its Loyalty check.
        neglect: Vec<Neglect>,
        /// The Upkeep phase's Loyalty check for each conquered vassal that is not yet at peace.
        vassal_roll: Option<Spanned<Rolls>>,
        /// Realms newly met, and changes to those already listed, as in [[realm]].
        realms: Vec<RealmEntry>,
        /// The Economy, Loyalty and Stability checks of traders who arrive from an earlier month's edict.
        trade_roll: Option<Spanned<Rolls>>,
        /// A diplomatic edict.
        diplomacy: Vec<Embassage>,
        /// An exploration edict.
        exploration: Vec<Explore>,
        /// A trade edict.
        trade: Vec<Venture>,
        /// A vassalage edict.
        vassalage: Vec<Fealty>,
        /// A commission edict.
        commission: Vec<Order>,
        /// An endowment edict.
        endowment: Vec<Endow>,
        /// An espionage edict.
        espionage: Vec<Spying>,
        /// A festival edict.
        festival: Vec<Feast>,
        /// Buildings bought abroad to house the kingdom's embassies.
        embassies: Vec<Residence>,
        /// What is done to a realm without an edict, such as an attack or withdrawing from a treaty.
        relations: Vec<Conduct>,
        /// Hostile encounters of explorers, each with its Stealth and Stability checks.
        encounters: Vec<Encounter>,
        /// Parts of the kingdom that become realms of their own, after the events.
        independence: Vec<Secession>,
        /// Realms that join the kingdom, after the events.
        unions as "union": Vec<Union>,
    }

    /// What every special edict accepts.
    pub struct Decree {
        /// `false` if an event brought it about, so that it is not the month's special edict.
        edict: bool = true,
        /// The GM's DC for its checks, in place of the rules'.
        dc: Option<i64>,
        [flat] rolls: Rolls,
        [flat] terms: Terms,
    }

    pub struct Embassage {
        /// The realm.
        [required] with: Text,
        /// "embassy", "embassy by threat", "treaty", "alliance", "balanced terms", "new terms" or "independence".
        [required] seek: Aim,
        /// The envoy's name.
        envoy: Option<Arc<str>>,
        /// The envoy's Diplomacy or Intimidate modifier; not needed if the checks are given as totals.
        bonus: Option<i64>; -100..=200,
        /// BP spent on gifts, each of which lowers the DC by 1.
        gifts: i64; 0..=100_000,
        /// Who won the opposed checks: "us" or "them".
        advantage: Option<Party>,
        /// In place of `advantage`: the envoy's modifier for each opposed check, or one for all…
        ours: Vec<i64>; -100..=200,
        /// …and the other side's.
        theirs: Vec<i64>; -100..=200,
        /// Whether the side with the advantage takes it.
        unbalanced: bool,
        [flat] decree: Decree,
    }

    pub struct Residence {
        /// The realm.
        [required] realm as "in": Text,
        /// The kind of building.
        [required] kind as "type": Spanned<Id<Building>>,
        [flat] terms: Terms,
    }

    pub struct Conduct {
        /// The realm.
        [required] with: Text,
        /// What is done, such as "attack", "withdraw" or "close embassy".
        [required] act: Text,
        [flat] rolls: Rolls,
        [flat] terms: Terms,
    }

    pub struct Explore {
        /// The expedition's name.
        name: Option<Arc<str>>,
        /// The hexes to map, in order.
        hexes: Vec<Text>,
        /// How long it is hired for; else as long as it needs.
        months: Option<i64>; 1..=120,
        /// Days spent on the way there and back.
        travel_days: i64; 0..=3000,
        [flat] decree: Decree,
    }

    pub struct Encounter {
        /// The expedition's name; it may be left out while only one is abroad.
        expedition: Option<Text>,
        /// The encounter's challenge rating.
        [required] cr: i64; 0..=100,
        /// The explorers' worst Stealth modifier; not needed if the check is given as a total.
        stealth: Option<i64>; -100..=200,
        [flat] rolls: Rolls,
        [flat] notes: Notes,
    }

    pub struct Venture {
        /// The realm.
        [required] to: Text,
        /// What the route carries, such as "goods".
        [required] kind as "type": Text,
        /// The settlement where it starts; it may be left out while there is only one.
        from: Option<Text>,
        /// Its hexes along each way, as in { road = 6, downstream = 8 }.
        [required] route: IndexMap<Arc<str>, Spanned<i64>>,
        /// BP invested; else the least allowed.
        invest: Option<i64>; 0..=1000,
        [flat] decree: Decree,
    }

    pub struct Fealty {
        /// The vassal: a new name founds a colony, and a listed realm is subjugated.
        [required] realm: Text,
        /// Hexes of the kingdom that go to it.
        cede: Vec<HexRef>,
        /// BP for its Treasury.
        grant: i64; 0..=1_000_000,
        /// What the kingdom has with it at once: "embassy", "treaty" or "alliance".
        relation: Relation,
        /// Whether the terms favor the kingdom.
        unbalanced: bool,
        [flat] decree: Decree,
    }

    pub struct Secession {
        /// The new realm's name.
        [required] realm: Text,
        /// The hexes that go to it.
        cede: Vec<HexRef>,
        /// The BP that go with it; else its share by size.
        treasury: Option<i64>,
        /// The armies that go with it.
        armies: Vec<Text>,
        [flat] notes: Notes,
    }

    pub struct Union short "with" {
        /// The realm, which brings its Treasury, Unrest and armies.
        [required] with: Text,
        /// Its land and settlements, as in a turn's `gain`.
        gain: Option<Gain>,
        [flat] notes: Notes,
    }

    pub struct Order {
        /// The settlement; it may be left out while there is only one.
        settlement as "in": Option<Text>,
        /// The items to be made.
        items: Vec<Ordered>,
        /// Slots turned to this month's construction instead, as in { medium = 1 }.
        divert: Slots,
        [flat] decree: Decree,
    }

    pub struct Ordered {
        /// The item's name.
        [required] item: Text,
        /// Its price, which the leaders pay themselves.
        [required] gp: i64; 0..=10_000_000,
        /// Months of work, if not those that its price takes.
        months: Option<i64>; 1..=1000,
        /// Whether it is a potion or a scroll.
        consumable: bool,
    }

    pub struct Endow short "type" {
        /// The kind of building.
        [required] kind as "type": Id<Building>,
        /// The settlement; it may be left out while there is only one.
        settlement as "in": Option<Text>,
        /// The name that the endowment bears.
        name: Option<Arc<str>>,
        /// Who pays for it; else it is withdrawn from the Treasury.
        patron: Option<Arc<str>>,
        /// `false` if the patron also pays its Consumption.
        upkeep: bool = true,
        /// Another realm endowed it: it takes no edict and no payment.
        captured: bool,
        [flat] decree: Decree,
    }

    pub struct Neglect short "type" {
        /// The kind of building.
        [required] kind as "type": Id<Building>,
        [flat] rolls: Rolls,
        [flat] notes: Notes,
    }

    pub struct Spying {
        /// The realm or faction.
        [required] against: Text,
        /// The mission, such as "minor secrets" or "foment unrest".
        [required] mission: Text,
        /// The figures of the city spied on, in place of the realm's, as in { law = 2 }.
        city: Option<Figures>,
        /// The mercenary army to bribe.
        army: Option<Text>,
        [flat] decree: Decree,
    }

    pub struct Feast short "type" {
        /// Such as "civic" or "religious".
        [required] kind as "type": Text,
        /// The settlement; it may be left out while there is only one.
        settlement as "in": Option<Text>,
        /// The hex of a landmark in the countryside, in place of a settlement.
        hex: Option<Text>,
        /// The festival's name.
        name: Option<Arc<str>>,
        [flat] decree: Decree,
    }
}

impl Business {
    /// What the month's special edicts have in common. Taking over a captured endowment is no edict.
    pub fn decrees(&self) -> impl Iterator<Item = &Decree> {
        (self.diplomacy.iter().map(|entry| &entry.decree))
            .chain(self.exploration.iter().map(|entry| &entry.decree))
            .chain(self.trade.iter().map(|entry| &entry.decree))
            .chain(self.vassalage.iter().map(|entry| &entry.decree))
            .chain(self.commission.iter().map(|entry| &entry.decree))
            .chain(self.endowment.iter().filter(|entry| !entry.captured).map(|entry| &entry.decree))
            .chain(self.espionage.iter().map(|entry| &entry.decree))
            .chain(self.festival.iter().map(|entry| &entry.decree))
    }
}
