//! A battle as the file records it: round by round, or only its result.

use std::sync::Arc;

use crate::campaign::{Notes, Orders};
use crate::dice::WrittenRolls;
use crate::rules::war::{BattleCondition, Boon, Rated, Tactic};
use crate::rules::{Id, Terrain};
use crate::source::{Spanned, Text, record, words};

words! {
    pub enum Camp: "side" { Attackers = "attackers", Defenders = "defenders" }

    pub enum Winner: "winner" {
        Attackers = "attackers",
        Defenders = "defenders",
        Neither = "neither" | "nobody" | "none" | "stalemate" | "draw",
    }

    /// How an army comes out of a battle.
    pub enum Fate: "fate" {
        Standing = "standing" | "victorious",
        Withdrew = "withdrew" | "withdrawn",
        Routed = "routed" | "fled",
        Defeated = "defeated" | "destroyed",
    }

    pub enum PartyFight: "outcome of the party's fight" { Won = "won", Lost = "lost" }
}

record! {
    pub struct BattleEntry {
        /// What the chronicle calls it.
        name: Option<Arc<str>>,
        /// The attacking armies.
        [required] attackers: Vec<Combatant>,
        /// The defending armies.
        [required] defenders: Vec<Combatant>,
        /// The settlement attacked, whose Defense shelters the defenders.
        settlement as "in": Option<Text>,
        /// The label of the hex. Its terrain counts, and its Defense shelters the defenders.
        hex: Option<Text>,
        /// The terrain, where no hex says.
        terrain: Option<Id<Terrain>>,
        /// The Defense that shelters the defenders, in place of the settlement's or hex's.
        fortification: Option<i64>; 0..=1000,
        /// Whether the attackers know a secret way in, and so ignore half of that Defense.
        secret_way: bool,
        /// Conditions of the whole field, such as "fog".
        conditions: Vec<Id<BattleCondition>>,
        /// How many rounds the ranged phase lasts; else one, if any army has ranged attacks.
        ranged_rounds: Option<i64>; 0..=100,
        /// Whether the party "won" or "lost" a fight of its own, which sways the kingdom's armies.
        party: Option<PartyFight>,
        /// The rounds. A plain list is a round's Offense checks, attackers first.
        rounds: Vec<RoundEntry>,
        /// "attackers", "defenders" or "neither": the result as played, whatever the rounds say.
        winner: Option<Spanned<Winner>>,
        [flat] notes: Notes,
    }

    pub struct Combatant short "army" {
        /// The army.
        [required] army: Text,
        [flat] orders: Orders,
        /// Conditions of this army alone, such as "advantageous terrain".
        conditions: Vec<Id<BattleCondition>>,
        /// The Defense that shelters this army alone.
        fortification: Option<i64>; 0..=1000,
        /// Your own modifier to its OM for this battle.
        om: i64; -100..=100,
        /// Your own modifier to its DV for this battle.
        dv: i64; -100..=100,
        /// Days for which it has been diseased; each takes 1 off its OM and DV.
        days_sick: Option<i64>; 0..=100,
        /// Whether it tries to ambush its target.
        ambush: bool,
        /// The Offense check for that.
        ambush_roll: Option<Spanned<WrittenRolls>>,
        /// The hit points that it was left with, where `winner` is given.
        hp: Option<Spanned<i64>>; 0..=10_000,
        /// "standing", "withdrew", "routed" or "defeated", where `winner` is given. Losers are routed by default.
        fate: Option<Spanned<Fate>>,
        /// After a victory, the Loyalty check to learn a tactic and gain Morale.
        learns: Option<Lesson>,
        /// After a victory, the Loyalty check for its commander to learn a boon.
        commander_learns: Option<BoonLesson>,
        /// After a defeat, the d% for its commander's fate.
        commander_roll: Option<Spanned<WrittenRolls>>,
        [flat] notes: Notes,
    }

    pub struct Lesson short "tactic" {
        /// The tactic.
        tactic: Option<Spanned<Id<Tactic>>>,
        [flat] rolls: WrittenRolls,
        [flat] notes: Notes,
    }

    pub struct BoonLesson short "boon" {
        /// The boon.
        [required] boon: Spanned<Rated<Boon>>,
        [flat] rolls: WrittenRolls,
        [flat] notes: Notes,
    }

    pub struct RoundEntry short "roll" {
        [flat] rolls: WrittenRolls,
        /// The round's Morale checks, in the order in which they come up.
        morale: WrittenRolls,
        /// Orders that change as the round begins.
        orders: Vec<RoundOrders>,
        [flat] notes: Notes,
    }

    pub struct RoundOrders {
        /// The army.
        [required] army: Text,
        [flat] orders: Orders,
    }
}

impl Camp {
    pub fn other(self) -> Self {
        Self::ALL[1 - self as usize]
    }
}

impl Winner {
    pub fn camp(self) -> Option<Camp> {
        Camp::ALL.get(self as usize).copied()
    }
}

impl BattleEntry {
    /// Every army with its side and its position there, attackers first.
    pub fn combatants(&self) -> impl Iterator<Item = (Camp, usize, &Combatant)> {
        let sides = [(Camp::Attackers, &self.attackers), (Camp::Defenders, &self.defenders)];
        sides.into_iter().flat_map(|(camp, armies)| armies.iter().enumerate().map(move |(at, army)| (camp, at, army)))
    }
}
