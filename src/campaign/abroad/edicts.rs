//! The special edicts that reach abroad, and a turn's other business with foreign realms.

use std::sync::Arc;

use indexmap::IndexMap;

use crate::campaign::{EdictKeys, Gain, HexRef, Notes, PriceOverride};
use crate::dice::WrittenRolls;
use crate::rules::abroad::{Finding, Relation};
use crate::rules::{Building, Feature, Figures, Id};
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
    pub struct DiplomacyEdict {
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
        [flat] decree: EdictKeys,
    }

    pub struct EmbassyEntry {
        /// The realm.
        [required] realm as "in": Text,
        /// The kind of building.
        [required] kind as "type": Spanned<Id<Building>>,
        [flat] terms: PriceOverride,
    }

    pub struct RelationsEntry {
        /// The realm.
        [required] with: Text,
        /// What is done, such as "attack", "withdraw" or "close embassy".
        [required] act: Text,
        [flat] rolls: WrittenRolls,
        [flat] terms: PriceOverride,
    }

    pub struct ExplorationEdict {
        /// The expedition's name.
        name: Option<Arc<str>>,
        /// The hexes to map, in order.
        hexes: Vec<Text>,
        /// How long it is hired for; else as long as it needs.
        months: Option<i64>; 1..=120,
        /// Days spent on the way there and back.
        travel_days: i64; 0..=3000,
        [flat] decree: EdictKeys,
    }

    pub struct Encounter {
        /// The expedition's name; it may be left out while only one is abroad.
        expedition: Option<Text>,
        /// The encounter's challenge rating.
        [required] cr: i64; 0..=100,
        /// The explorers' worst Stealth modifier; not needed if the check is given as a total.
        stealth: Option<i64>; -100..=200,
        [flat] rolls: WrittenRolls,
        [flat] notes: Notes,
    }

    pub struct TradeEdict {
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
        [flat] decree: EdictKeys,
    }

    pub struct VassalageEdict {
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
        [flat] decree: EdictKeys,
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

    pub struct EspionageEdict {
        /// The realm or faction.
        [required] against: Text,
        /// The mission, such as "minor secrets" or "foment unrest".
        [required] mission: Text,
        /// The figures of the city spied on, in place of the realm's, as in { law = 2 }.
        city: Option<Figures>,
        /// The mercenary army to bribe.
        army: Option<Text>,
        /// What the spies look for: "size", "agreements", "unrest", "enemies", "figures" or "armies".
        learn: Vec<Finding>,
        [flat] sabotage: Sabotage,
        [flat] decree: EdictKeys,
    }

    pub struct EnemySpies {
        /// The realm or faction that sends them.
        [required] from: Text,
        /// The mission, such as "foment unrest".
        [required] mission: Text,
        /// The settlement where they work; else the kingdom at large.
        settlement as "in": Option<Text>,
        /// The kingdom's mercenary army that they bribe.
        army: Option<Text>,
        /// The hex of each improvement that they sabotage.
        hex: Vec<Text>,
        /// The modifier of their checks, in place of the realm's Economy, Loyalty and Stability.
        bonus: Option<i64>; -100..=1000,
        /// Your own DC for them.
        dc: Option<i64>,
        [flat] sabotage: Sabotage,
        [flat] rolls: WrittenRolls,
        [flat] notes: Notes,
    }

    /// A success damages the first that is named, and a great success the first two.
    pub struct Sabotage {
        /// The buildings to sabotage.
        building: Vec<Id<Building>>,
        /// The improvements to sabotage.
        improvement: Vec<Id<Feature>>,
        /// Whether a great success destroys the first, in place of damaging two.
        destroy: bool,
    }
}
