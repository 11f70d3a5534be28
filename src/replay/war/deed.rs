//! What an army did or suffered, and how its battles went.

use std::sync::Arc;

use super::battle::{End, Ground, Round};
use crate::campaign::Camp;
use crate::kingdom::{Army, Command, Hex, Settlement, Strength};
use crate::rules::Id;
use crate::rules::war::{ArmySize, BattleCondition, Boon, Rated, Resource, Tactic};

#[derive(Clone, Debug)]
pub enum Deed {
    Mustered,
    Recruited { conscripts: bool },
    Disbanded,
    Deserted,
    Unpaid { weeks: i64 },
    Leaderless,
    Rallied,
    Recovered,
    Rested { days: i64, healed: i64 },
    Sickened,
    Cured,
    Equipped { resources: Vec<Rated<Resource>>, from: Option<Id<Army>> },
    Commanded(Command),
    Deployed(Option<Id<Hex>>),
    Garrisoned { settlement: Id<Settlement>, active: bool },
    TurnedOut,
    Split(Id<Army>),
    Joined(Id<Army>),
    Expanded(Id<ArmySize>),
    Reformed(Id<ArmySize>),
    Learned(Id<Tactic>),
    Heartened,
    CommanderLearned(Rated<Boon>),
    CommanderKilled,
    CommanderCaptured { ransom: i64 },
    CommanderEscaped,
    CommanderRansomed { price: i64 },
    Vanquished { xp: i64 },
}

/// A battle as the chronicle tells it.
#[derive(Clone, Debug)]
pub struct BattleRecord {
    pub name: Option<Arc<str>>,
    pub ground: Ground,
    pub conditions: Vec<Id<BattleCondition>>,
    /// The Defense that sheltered the first defender.
    pub fortification: i64,
    pub armies: Vec<Participant>,
    pub rounds: Vec<Round>,
    pub rounds_hold_a_secret: bool,
    pub winner: Option<Camp>,
    pub stalemate: bool,
}

#[derive(Clone, Debug)]
pub struct Participant {
    pub army: Id<Army>,
    /// Whether its part in the battle is hidden, though the army may not be.
    pub hidden: bool,
    pub camp: Camp,
    pub strength: Strength,
    pub hp_before: i64,
    pub end: End,
}
