//! One battle, fought from the file's rolls or from a generator. It knows armies, and nothing of their kingdom.
//!
//! A round runs: bleeding and healing over time; orders; withdrawals; taunts; siege engines; attacks, which are
//! simultaneous; fear; routs and parting shots. Each step goes through the armies as they are listed, attackers
//! first. That order is part of the file format, since a round's rolls are handed out in it.

mod attack;
mod checks;
mod edges;
mod field;
mod fighter;
mod orders;
mod record;
mod round;
#[cfg(test)]
mod tests;

pub use field::{Ground, MOST_ARMIES};
pub use fighter::Entrant;
use fighter::Fighter;
pub use record::{Beat, Blow, End, Fought, Halt, Idle, MoraleReason, Phase, Round};

use crate::campaign::{Camp, Fate, RoundEntry};
use crate::dice::{Dice, Path, Rolls};
use crate::replay::checks::NO_ROLLS;
use crate::rules::war::{Knack, Moment, Tag, War};
use crate::rules::{Id, Rules, Terrain};
use crate::source::{Code, Diagnostic, Span, own_name};

/// Ends a fight whose armies heal and sink again for ever.
const MOST_ROUNDS: usize = 200;

pub struct Battle<'a> {
    pub rules: &'a Rules,
    pub entrants: Vec<Entrant<'a>>,
    pub terrain: Option<Id<Terrain>>,
    pub ranged_rounds: Option<i64>,
    pub rounds: &'a [RoundEntry],
    pub path: Path,
    pub span: Span,
}

/// A battle drawn up once, to be fought any number of times.
pub struct DrawnUp<'a> {
    battle: &'a Battle<'a>,
    fighters: Vec<Fighter<'a>>,
}

struct Fight<'a, 'd> {
    war: &'a War,
    battle: &'a Battle<'a>,
    dice: &'d mut Dice,
    fighters: Vec<Fighter<'a>>,
    phase: Phase,
    /// Melee rounds begun so far.
    melee_round: i64,
    /// The round's Offense checks and further dice.
    offense: Rolls<'a>,
    morale: Rolls<'a>,
    beats: Vec<Beat>,
    rounds: Vec<Round>,
    problems: Vec<Diagnostic>,
}

impl Battle<'_> {
    pub fn draw_up(&self) -> DrawnUp<'_> {
        let terrain = &self.rules.terrain;
        let ground: Vec<Tag> = (self.terrain.iter())
            .flat_map(|&id| terrain[id].about.aliases.iter().map(|alias| &**alias).chain([terrain.name(id)]))
            .map(Tag::word)
            .collect();
        let fighters = self.entrants.iter().map(|entrant| Fighter::new(&self.rules.war, entrant, &ground)).collect();
        DrawnUp { battle: self, fighters }
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.entrants.iter().position(|entrant| own_name(&entrant.army.name) == own_name(name))
    }
}

impl DrawnUp<'_> {
    pub fn fight(&self, dice: &mut Dice) -> Fought {
        let battle = self.battle;
        let rolls = Rolls::new(&NO_ROLLS, battle.path, battle.span);
        let mut fight = Fight {
            war: &battle.rules.war,
            battle,
            dice,
            fighters: self.fighters.clone(),
            phase: Phase::Tactics,
            melee_round: 0,
            offense: rolls,
            morale: rolls,
            beats: Vec::new(),
            rounds: Vec::new(),
            problems: Vec::new(),
        };
        let halt = fight.run().err();
        let camps: Vec<Camp> = Camp::ALL.iter().copied().filter(|&camp| fight.holds_field(camp)).collect();
        Fought {
            winner: camps.first().copied().filter(|_| camps.len() == 1 && halt.is_none()),
            stalemate: camps.len() == 2 && halt.is_none(),
            ends: fight.fighters.into_iter().map(Fighter::end).collect(),
            rounds: fight.rounds,
            problems: fight.problems,
            halt,
        }
    }
}

impl<'a> Fight<'a, '_> {
    fn run(&mut self) -> Result<(), Halt> {
        self.take_positions()?;
        self.close_round();
        let anyone_shoots = self.standing().into_iter().any(|army| self.can_shoot(army));
        let ranged_rounds = self.battle.ranged_rounds.unwrap_or(anyone_shoots.into());
        let (mut number, mut quiet) = (0, 0);
        while Camp::ALL.iter().all(|&camp| self.holds_field(camp)) {
            let entry = self.battle.rounds.get(number);
            if entry.is_none() && (quiet >= self.war.battle.stalemate_after || number >= MOST_ROUNDS) {
                break;
            }
            self.open_round(number, (number as i64) < ranged_rounds);
            self.play_round(entry)?;
            self.note_spare_rolls(number);
            quiet = if self.close_round() || self.phase == Phase::Ranged { 0 } else { quiet + 1 };
            number += 1;
        }
        if let Some(spare) = self.battle.rounds.get(number) {
            let message = format!("the battle is over after round {number}, so this round is not fought");
            let hint = "remove it; or, if the table fought on, say how it ended with `winner`";
            self.problems.push(Diagnostic::warning(Code::NoEffect, spare.notes.span, message).hint(hint));
        }
        Ok(())
    }

    fn open_round(&mut self, number: usize, ranged: bool) {
        let entry = self.battle.rounds.get(number);
        let path = self.battle.path.key("rounds").index(number);
        let span = entry.map_or(self.battle.span, |entry| entry.notes.span);
        self.offense = Rolls::new(entry.map_or(&NO_ROLLS, |entry| &entry.rolls), path, span);
        self.morale = Rolls::new(entry.map_or(&NO_ROLLS, |entry| &entry.morale), path.key("morale"), span);
        self.phase = if ranged { Phase::Ranged } else { Phase::Melee };
        self.melee_round += i64::from(!ranged);
    }

    /// Tells whether any army sank to a new low.
    fn close_round(&mut self) -> bool {
        let hp = self.fighters.iter().map(|fighter| fighter.hp).collect();
        self.rounds.push(Round { phase: self.phase, beats: std::mem::take(&mut self.beats), hp });
        let mut sank = false;
        for fighter in &mut self.fighters {
            sank |= fighter.hp < fighter.lowest;
            fighter.lowest = fighter.lowest.min(fighter.hp);
        }
        sank
    }

    /// A spare check usually means that the table and the rules disagree on who rolled.
    fn note_spare_rolls(&mut self, number: usize) {
        for (rolls, kind) in [(self.offense, "Offense"), (self.morale, "Morale")] {
            if rolls.has_check() {
                let message = format!("round {} lists more {kind} checks than the armies make", number + 1);
                let hint = "an army that cannot attack rolls nothing; the chronicle shows who rolled what";
                self.problems.push(Diagnostic::warning(Code::NoEffect, rolls.span, message).hint(hint));
            }
        }
    }

    fn take_positions(&mut self) -> Result<(), Halt> {
        let battle = self.battle;
        for (army, entrant) in battle.entrants.iter().enumerate() {
            self.fighters[army].aim = entrant.orders.target.as_ref().and_then(|name| battle.position(name));
        }
        let mut surprised = Vec::new();
        for (army, entrant) in battle.entrants.iter().enumerate() {
            let (Some((rolls, path)), Some(target)) = (entrant.ambush, self.target(army)) else { continue };
            self.offense = Rolls::new(rolls.unwrap_or(&NO_ROLLS), path, entrant.span);
            let sprung = self.doing(army, Moment::Ambushing, |fight| fight.contest(army, target, "to ambush"))?;
            self.beats.push(Beat::Ambush { army, target, sprung });
            surprised.extend(sprung.then_some(target));
        }
        for army in (0..self.fighters.len()).filter(|army| !surprised.contains(army)) {
            let tactic = self.fighters[army].opening_tactic;
            self.adopt_tactic(army, tactic);
        }
        Ok(())
    }

    fn standing(&self) -> Vec<usize> {
        (0..self.fighters.len()).filter(|&army| self.fighters[army].fate == Fate::Standing).collect()
    }

    fn holds_field(&self, camp: Camp) -> bool {
        self.fighters.iter().any(|fighter| fighter.entrant.camp == camp && fighter.fate == Fate::Standing)
    }

    fn is_foe(&self, army: usize, other: usize) -> bool {
        let other = &self.fighters[other];
        other.fate == Fate::Standing && other.entrant.camp != self.fighters[army].entrant.camp
    }

    fn target(&self, army: usize) -> Option<usize> {
        self.fighters[army].aim.into_iter().chain(0..self.fighters.len()).find(|&other| self.is_foe(army, other))
    }

    fn can_shoot(&self, army: usize) -> bool {
        self.can(army, Knack::Ranged) && !self.can(army, Knack::NoRanged)
    }

    /// Runs `act` while `moment` is true of `army`.
    fn doing<T>(&mut self, army: usize, moment: Moment, act: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.fighters[army].doing.replace(moment);
        let result = act(self);
        self.fighters[army].doing = before;
        result
    }
}
