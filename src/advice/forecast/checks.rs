//! The exact odds of the coming month's checks.

use super::{Forecast, rounded};
use crate::advice::chance::Agenda;
use crate::campaign::Turn;
use crate::dice::{Dice, Outcome};
use crate::kingdom::Kingdom;
use crate::replay::{Wanted, events, outcome_of, steps};
use crate::rules::{Stat, Step};

/// A chance is from 0 to 1.
#[derive(serde::Serialize)]
pub struct CheckOdds {
    /// What it is for.
    pub name: String,
    pub stat: Stat,
    pub modifier: i64,
    pub dc: i64,
    pub pass: f64,
    pub partial: f64,
    /// By any margin.
    pub fail: f64,
    pub fail_badly: f64,
}

impl Forecast<'_> {
    /// Each check that the first month asks for, with the figures that it meets if no die before it changes them; and
    /// then each stat that none of those tests, since an event may.
    pub fn checks(&self) -> Vec<CheckOdds> {
        let (mut history, idle) = (self.start.fork(), Turn::default());
        let turn = self.as_written.turns.first().unwrap_or(&idle);
        let record = history.play_with(self.content, turn, &mut Dice::default(), |month| {
            steps::play_by(month, |month, step| match step {
                Step::Events => {
                    let agenda = Agenda::new(month.kingdom, month.turn.events.as_deref(), month.dice);
                    events::play(month, &agenda.entries);
                }
                _ => steps::take_step(month, step),
            });
        });
        let kingdom = &self.manor.map(|manor| history.kingdom.manor_view(manor)).unwrap_or(history.kingdom);
        let asked = record.needs.iter().filter(|need| need.manor == self.manor).filter_map(|need| {
            let Wanted::Check { stat, modifier, dc } = need.wanted else { return None };
            Some(CheckOdds::new(kingdom, kingdom.name_of(need.cause), stat, modifier, dc))
        });
        let mut checks: Vec<CheckOdds> = asked.collect();
        for stat in Stat::CHECKS {
            if checks.iter().all(|check| check.stat != stat) {
                let (modifier, dc) = (kingdom.total(stat), kingdom.total(Stat::ControlDc));
                checks.push(CheckOdds::new(kingdom, format!("Any {} check", stat.title()), stat, modifier, dc));
            }
        }
        checks
    }
}

impl CheckOdds {
    fn new(kingdom: &Kingdom, name: String, stat: Stat, modifier: i64, dc: i64) -> Self {
        let [pass, partial, fail, fail_badly] =
            std::array::from_fn(|at| match (&kingdom.rules.moves, Outcome::ALL[at]) {
                (Some(moves), outcome) if kingdom.anarchy => f64::from(moves.outcome(0, dc) == outcome),
                (None, outcome) if kingdom.anarchy => f64::from(outcome_of(None, 0, dc) == outcome),
                (Some(moves), _) => moves.odds(modifier, dc).get(at).copied().unwrap_or(0.0),
                (None, outcome) => {
                    (1..=20).filter(|&die| outcome_of(Some(die), die + modifier, dc) == outcome).count() as f64 / 20.0
                }
            });
        Self { name, stat, modifier, dc, pass, partial, fail: rounded(fail + fail_badly), fail_badly }
    }
}
