//! The moments of a battle as sentences.

use serde::Serialize;

use crate::campaign::Fate;
use crate::replay::war::battle::{Beat, Blow, Idle, Phase, Round};
use crate::rules::war::War;

#[derive(Debug, Serialize)]
pub struct ToldRound {
    /// 0 for the tactics phase.
    pub number: usize,
    pub phase: String,
    /// "Round 2, melee".
    pub title: String,
    pub sentences: Vec<String>,
    /// Each army's hit points at its end.
    pub hp: Vec<i64>,
}

/// `names` are the armies', as the battle lists them. A tactics phase in which nothing happened is left out.
pub fn tell_rounds(war: &War, rounds: &[Round], names: &[String]) -> Vec<ToldRound> {
    let eventful =
        rounds.iter().enumerate().filter(|(_, round)| round.phase != Phase::Tactics || !round.beats.is_empty());
    eventful
        .map(|(number, round)| ToldRound {
            number,
            phase: round.phase.to_string(),
            title: if number == 0 { "Tactics".into() } else { format!("Round {number}, {}", round.phase) },
            sentences: round.beats.iter().map(|beat| beat.tell(war, names)).collect(),
            hp: round.hp.clone(),
        })
        .collect()
}

impl Beat {
    /// The army that it is about.
    fn army(self) -> usize {
        match self {
            Self::Blow(Blow { army, .. })
            | Self::Ambush { army, .. }
            | Self::Tactic { army, .. }
            | Self::Strategy { army, .. }
            | Self::Calls { army, .. }
            | Self::Morale { army, .. }
            | Self::Health { army, .. }
            | Self::Batters { army, .. }
            | Self::Idle { army, .. }
            | Self::EngineLost { army }
            | Self::Pinned { army }
            | Self::FightsOn { army }
            | Self::Leaves { army, .. } => army,
        }
    }

    /// One sentence. It is in the past tense, which suits an army's name in the singular and the plural.
    fn tell(self, war: &War, names: &[String]) -> String {
        let deed = match self {
            Self::Ambush { target, sprung: true, .. } => format!("ambushed {}", names[target]),
            Self::Ambush { target, .. } => format!("failed to ambush {}", names[target]),
            Self::Tactic { tactic, .. } => format!("took the tactic {}", war.tactics.name(tactic)),
            Self::Strategy { strategy, .. } => format!("turned {}", war.strategies.name(strategy).to_lowercase()),
            Self::Calls { on, .. } => format!("called on {}", on.name(war)),
            Self::Morale { trial, total, dc, passed, .. } => {
                let figures = total.map(|total| format!(" ({total} against {dc})")).unwrap_or_default();
                format!("{} the Morale check {trial}{figures}", if passed { "passed" } else { "failed" })
            }
            Self::Health { change: change @ 0.., by, .. } => format!("regained {change} hp by {}", by.name(war)),
            Self::Health { change, by, .. } => format!("lost {} hp to {}", -change, by.name(war)),
            Self::Batters { by, left, .. } => format!("battered {by} off the fortifications, leaving {left}"),
            Self::Idle { why: Idle::Setback, .. } => "lost the round to a setback".into(),
            Self::Idle { why: Idle::Afraid, .. } => "dared not attack".into(),
            Self::Idle { why: Idle::Feinting, .. } => "made a false retreat".into(),
            Self::Idle { why: Idle::Healing, .. } => "made no attack".into(),
            Self::Idle { why: Idle::Withdrawing, .. } => "broke off".into(),
            Self::Blow(blow) => blow.tell(&names[blow.target]),
            Self::EngineLost { .. } => "lost a siege engine".into(),
            Self::Pinned { .. } => "could not get away".into(),
            Self::FightsOn { .. } => "fought on, though beaten".into(),
            Self::Leaves { fate: Fate::Routed, .. } => "broke and fled".into(),
            Self::Leaves { fate: Fate::Withdrew, .. } => "withdrew".into(),
            Self::Leaves { .. } => "fell".into(),
        };
        format!("{} {deed}.", names[self.army()])
    }
}

impl Blow {
    fn tell(self, target: &str) -> String {
        let Self { total, dv, damage, .. } = self;
        let figures = match self.die {
            Some(die @ (1 | 20)) => format!("a natural {die}; {total} against DV {dv}"),
            _ => format!("{total} against DV {dv}"),
        };
        let parting = if self.parting { " with a parting shot" } else { "" };
        match damage {
            0 if total > dv && self.die != Some(1) => format!("hit {target}{parting} to no effect ({figures})"),
            0 => format!("missed {target}{parting} ({figures})"),
            _ => format!("hit {target}{parting} for {damage} ({figures})"),
        }
    }
}
