//! The tables of a battle report.

use serde::Serialize;

use super::{ToldRound, tell_rounds};
use crate::campaign::Fate;
use crate::kingdom::Kingdom;
use crate::replay::{BattleRecord, Participant};
use crate::report::lens::Lens;

#[derive(Serialize)]
pub struct BattleReport {
    /// Those that the reader knows of.
    armies: Vec<Combatant>,
    /// None if only the result was recorded, or if they would give a hidden army away.
    rounds: Vec<ToldRound>,
}

#[derive(Serialize)]
struct Combatant {
    name: String,
    hidden: bool,
    owner: String,
    side: &'static str,
    cr: String,
    hp: i64,
    hp_before: i64,
    hp_after: i64,
    fate: &'static str,
    /// The experience earned, if it fell fighting the kingdom's armies.
    xp: Option<i64>,
}

impl BattleReport {
    pub fn new(kingdom: &Kingdom, lens: Lens, battle: &BattleRecord) -> Self {
        let armies: Vec<Combatant> =
            battle.armies.iter().filter_map(|one| Combatant::new(kingdom, lens, battle, one)).collect();
        let names: Vec<String> = armies.iter().map(|army| army.name.clone()).collect();
        let is_told = armies.len() == battle.armies.len() && battle.rounds.len() > 1;
        let rounds = if is_told { tell_rounds(&kingdom.rules.war, &battle.rounds, &names) } else { Vec::new() };
        Self { armies, rounds }
    }
}

impl Combatant {
    fn new(kingdom: &Kingdom, lens: Lens, battle: &BattleRecord, one: &Participant) -> Option<Self> {
        let named = lens.combatant(one)?;
        let is_our_foe = |other: &Participant| other.camp != one.camp && kingdom.army(other.army).is_ours();
        let earns = one.end.fate == Fate::Defeated && battle.armies.iter().any(is_our_foe);
        Some(Self {
            xp: kingdom.rules.war.xp_for(one.strength.acr).filter(|_| earns),
            name: named.name,
            hidden: named.hidden,
            owner: kingdom.army(one.army).owner.as_deref().unwrap_or_default().to_owned(),
            side: one.camp.word(),
            cr: one.strength.acr.to_string(),
            hp: one.strength.hp,
            hp_before: one.hp_before,
            hp_after: one.end.hp,
            fate: match one.end.fate {
                Fate::Standing if battle.winner == Some(one.camp) => "victorious",
                fate => fate.word(),
            },
        })
    }
}
