//! What happened in a battle. Armies are positions in its list, so that each edition can name them its own way.

use std::fmt;

use crate::campaign::{Camp, Fate};
use crate::dice::{Missing, Path};
use crate::kingdom::Asset;
use crate::rules::Id;
use crate::rules::war::{Strategy, Tactic};
use crate::source::{Diagnostic, Span};

#[derive(Debug)]
pub struct Fought {
    /// The tactics phase, and then each round that was fought to its end.
    pub rounds: Vec<Round>,
    pub ends: Vec<End>,
    pub winner: Option<Camp>,
    pub stalemate: bool,
    /// Why the battle could not be fought to its end.
    pub halt: Option<Halt>,
    pub problems: Vec<Diagnostic>,
}

pub type Halt = Box<MissingRoll>;

#[derive(Debug)]
pub struct MissingRoll {
    pub missing: Missing,
    /// The roll that is needed, in words.
    pub what: String,
    pub path: Path,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct End {
    pub fate: Fate,
    pub hp: i64,
    pub engines_lost: i64,
    /// BP of supplies used.
    pub spent: i64,
    pub sickened: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Tactics,
    Ranged,
    Melee,
}

#[derive(Clone, Debug)]
pub struct Round {
    pub phase: Phase,
    pub beats: Vec<Beat>,
    /// Each army's hit points at its end.
    pub hp: Vec<i64>,
}

/// What a Morale check is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoraleReason {
    Tactic,
    Strategy,
    Taunt,
    Fear,
    Rout,
    Escape,
    Pursuit,
}

/// Why an army makes no attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idle {
    Setback,
    Afraid,
    Feinting,
    Healing,
    Withdrawing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blow {
    pub army: usize,
    pub target: usize,
    pub die: Option<i64>,
    pub total: i64,
    pub dv: i64,
    pub damage: i64,
    pub parting: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beat {
    Ambush {
        army: usize,
        target: usize,
        sprung: bool,
    },
    Tactic {
        army: usize,
        tactic: Id<Tactic>,
    },
    Strategy {
        army: usize,
        strategy: Id<Strategy>,
    },
    Calls {
        army: usize,
        on: Asset,
    },
    Morale {
        army: usize,
        trial: MoraleReason,
        total: Option<i64>,
        dc: i64,
        passed: bool,
    },
    /// Hit points gained or lost outside an attack.
    Health {
        army: usize,
        change: i64,
        by: Asset,
    },
    Batters {
        army: usize,
        by: i64,
        left: i64,
    },
    Idle {
        army: usize,
        why: Idle,
    },
    Blow(Blow),
    EngineLost {
        army: usize,
    },
    Pinned {
        army: usize,
    },
    FightsOn {
        army: usize,
    },
    Leaves {
        army: usize,
        fate: Fate,
    },
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["tactics", "ranged", "melee"][*self as usize])
    }
}

impl fmt::Display for MoraleReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Tactic => "to change tactics",
            Self::Strategy => "to change strategy",
            Self::Taunt => "against the taunt",
            Self::Fear => "against fear",
            Self::Rout => "against a rout",
            Self::Escape => "to withdraw",
            Self::Pursuit => "to stop the withdrawal",
        })
    }
}
