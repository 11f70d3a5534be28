//! What an army did or suffered outside a battle.

use crate::kingdom::{Army, Command, Hex, Settlement};
use crate::rules::Id;
use crate::rules::war::{ArmySize, Boon, Rated, Resource, Tactic};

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
}
