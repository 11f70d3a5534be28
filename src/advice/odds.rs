//! How a battle tends to go, from fighting it many times.

use rayon::prelude::*;

use crate::campaign::{Camp, Fate};
use crate::dice::Dice;
use crate::replay::war::battle::{Battle, Fought};

/// Sums over all the fights.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Odds {
    pub fights: u64,
    /// By [`Camp`].
    pub wins: [u64; 2],
    pub stalemates: u64,
    pub rounds: u64,
    /// As the battle lists them.
    pub armies: Vec<Losses>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Losses {
    /// Hit points left on the field, before any recovery.
    pub hp_left: u64,
    /// By [`Fate`].
    pub fates: [u64; 4],
}

impl Odds {
    /// Each fight has its own stream of `seed`, so the result does not depend on the number of threads.
    pub fn of(battle: &Battle, runs: u64, seed: u64) -> Self {
        let array = battle.draw_up();
        let fight = |run| Self::from(&array.fight(&mut Dice::rolling(seed, run)));
        (0..runs).into_par_iter().map(fight).reduce_with(Self::plus).unwrap_or_default()
    }

    /// `sum` for each fight: a share of 1, or a mean.
    pub fn mean(&self, sum: u64) -> f64 {
        sum as f64 / self.fights.max(1) as f64
    }

    /// The fights that left nobody on the field.
    pub fn both_beaten(&self) -> u64 {
        self.fights - self.stalemates - self.wins.iter().sum::<u64>()
    }

    fn plus(mut self, other: Self) -> Self {
        let add = |sums: &mut [u64], more: &[u64]| sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
        self.fights += other.fights;
        self.stalemates += other.stalemates;
        self.rounds += other.rounds;
        add(&mut self.wins, &other.wins);
        for (army, more) in self.armies.iter_mut().zip(other.armies) {
            army.hp_left += more.hp_left;
            add(&mut army.fates, &more.fates);
        }
        self
    }
}

impl From<&Fought> for Odds {
    fn from(fought: &Fought) -> Self {
        let losses = fought.ends.iter().map(|end| Losses {
            hp_left: end.hp.unsigned_abs(),
            fates: std::array::from_fn(|fate| u64::from(Fate::ALL[fate] == end.fate)),
        });
        Self {
            fights: 1,
            wins: std::array::from_fn(|camp| u64::from(fought.winner == Some(Camp::ALL[camp]))),
            stalemates: fought.stalemate.into(),
            // The first is the tactics phase.
            rounds: fought.rounds.len().saturating_sub(1) as u64,
            armies: losses.collect(),
        }
    }
}
