//! How a rule gets a roll: from the file if it is there, and else from a generator, if there is one.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::{Amount, Given, Outcome, Path, WrittenRolls};
use crate::source::{Code, Diagnostic, Span, Text};

/// The rolls written at one place, handed out in order.
#[derive(Clone, Copy, Debug)]
pub struct Rolls<'a> {
    rolls: &'a WrittenRolls,
    pub path: Path,
    /// The entry that the rolls belong to.
    pub span: Span,
    checks_used: usize,
    dice_used: usize,
}

impl<'a> Rolls<'a> {
    pub fn new(rolls: &'a WrittenRolls, path: Path, span: Span) -> Self {
        Self { rolls, path, span, checks_used: 0, dice_used: 0 }
    }

    /// What the file chooses here after a partial success.
    pub fn choices(&self) -> &'a [Text] {
        &self.rolls.choose
    }

    /// Goes on from where a copy of these rolls stopped.
    pub fn skip_to(&mut self, copy: &Rolls<'_>) {
        (self.checks_used, self.dice_used) = (copy.checks_used, copy.dice_used);
    }

    /// Whether the file's next dice, as far as they go, could be those of `amounts` in that order.
    pub fn could_show(&self, amounts: impl Iterator<Item = Amount>) -> bool {
        let sides = amounts.flat_map(|amount| (0..amount.count).map(move |_| amount.sides));
        self.rolls.dice.iter().skip(self.dice_used).zip(sides).all(|(die, sides)| die.value <= sides)
    }

    /// Whether the file has a further check here.
    pub fn has_check(&self) -> bool {
        self.checks_used < self.rolls.checks.len()
    }

    /// Whether the file has a further die here.
    pub fn has_die(&self) -> bool {
        self.dice_used < self.rolls.dice.len()
    }
}

/// Why a step cannot go on.
#[derive(Debug)]
pub enum Missing {
    /// The file lacks the roll.
    Unrolled,
    /// The file's roll is one that the die cannot show.
    Impossible(Box<Diagnostic>),
}

/// A check as the file or the generator gave it.
#[derive(Clone, Copy, Debug)]
pub struct Throw {
    pub given: Given,
    pub was: Option<Outcome>,
    pub span: Span,
    generated: bool,
}

/// A roll that the generator made, and where it belongs in the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answered {
    pub path: Path,
    pub answer: Answer,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The next item of `roll`.
    Check { die: i64, was: Option<Outcome> },
    /// The next item of `dice`.
    Die(i64),
    /// The next item of `roll`, for a check that had no occasion.
    Skipped,
}

/// How much the table is asked, beyond what a file must say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Say {
    #[default]
    None,
    /// Whether the party acts, where it may in place of a check.
    Party,
    /// Also what a file may leave open, such as whether an optional check is tried.
    Full,
}

/// Who throws the next die that the file is to record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hand {
    /// That one and all the others.
    #[default]
    Generator,
    /// The players, who have yet to.
    Empty,
    /// The players, and this is what it shows.
    Shows(i64),
    /// The generator, for this once.
    Passes,
}

/// Outcomes to try on the file's checks, as if they had a `was`.
#[derive(Debug, Default)]
pub struct Trial {
    /// By the place of the die.
    pub outcomes: Vec<(Span, Outcome)>,
    /// The checks met so far that have a die and no outcome.
    pub open: Vec<OpenCheck>,
}

#[derive(Clone, Copy, Debug)]
pub struct OpenCheck {
    pub die: i64,
    pub span: Span,
    /// The entry that it belongs to.
    pub entry: Span,
    pub path: Path,
}

/// The default never rolls, as replay must not.
#[derive(Debug, Default)]
pub struct Dice {
    /// Only while outcomes are being tried.
    pub trial: Option<Trial>,
    generator: Option<ChaCha8Rng>,
    record: Option<Vec<Answered>>,
    is_listening: bool,
    pub say: Say,
    pub hand: Hand,
    /// The dice that the players are to throw, if rolling stopped for that.
    pub awaited: Option<Amount>,
}

impl Dice {
    /// Rolls whatever is missing. Each `stream` of a seed is a sequence of its own.
    pub fn rolling(seed: u64, stream: u64) -> Self {
        let mut generator = ChaCha8Rng::seed_from_u64(seed);
        generator.set_stream(stream);
        Self { generator: Some(generator), ..Self::default() }
    }

    /// Rolls whatever is missing, and remembers it for the file.
    pub fn recording(seed: u64) -> Self {
        Self { record: Some(Vec::new()), ..Self::rolling(seed, 0) }
    }

    /// Rolls nothing. The month is played as the table hears it: up to the very moment at which something is missing.
    pub fn listening(say: Say) -> Self {
        Self { is_listening: true, say, ..Self::default() }
    }

    pub fn is_listening(&self) -> bool {
        self.is_listening
    }

    /// Whether the month is being played now, and not replayed or simulated.
    pub fn is_live(&self) -> bool {
        self.is_listening || self.record.is_some()
    }

    /// Whether it rolls for no file, so that nobody can be asked for a choice.
    pub fn is_simulated(&self) -> bool {
        self.generator.is_some() && self.record.is_none()
    }

    /// Goes on with another of the seed's sequences, from its start.
    pub fn switch(&mut self, stream: u64) {
        if let Some(generator) = &mut self.generator {
            *generator = ChaCha8Rng::from_seed(generator.get_seed());
            generator.set_stream(stream);
        }
    }

    /// Leaves out the numbers that an earlier run with this seed may have spent on what the file now holds.
    pub fn leap(&mut self) {
        if let Some(generator) = self.generator.as_mut().filter(|_| self.record.is_some()) {
            generator.set_word_pos(generator.get_word_pos() + (1 << 24));
        }
    }

    pub fn is_rolling(&self) -> bool {
        self.generator.is_some()
    }

    /// Rolls no more for the file, since what follows depends on something that is not settled.
    pub fn stop(&mut self) {
        self.generator.take_if(|_| self.record.is_some());
    }

    /// Rolls without remembering.
    pub fn off_the_record<T>(&mut self, roll: impl FnOnce(&mut Self) -> T) -> T {
        let record = self.record.take();
        let result = roll(self);
        self.record = record;
        result
    }

    /// Passes over a check that the file lacks, so that later ones keep their places.
    pub fn skip(&mut self, rolls: &Rolls<'_>) {
        if self.is_rolling() {
            self.remember(rolls.path, Answer::Skipped);
        }
    }

    /// How many rolls it has recorded.
    pub fn answered(&self) -> usize {
        self.record.as_ref().map_or(0, Vec::len)
    }

    /// Gives the rolls recorded after the first `kept` another place in the file.
    pub fn move_answers(&mut self, kept: usize, moved: impl Fn(Path) -> Path) {
        self.record.iter_mut().flatten().skip(kept).for_each(|answered| answered.path = moved(answered.path));
    }

    pub fn take_record(&mut self) -> Vec<Answered> {
        self.record.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// One die that no file records, such as the d% that chooses an event.
    pub fn unrecorded(&mut self, sides: i64) -> Option<i64> {
        self.generator.as_mut().map(|generator| generator.random_range(1..=sides.max(1)))
    }

    fn remember(&mut self, path: Path, answer: Answer) {
        if let Some(record) = &mut self.record {
            record.push(Answered { path, answer });
        }
    }

    /// The sum of dice that the file lacks.
    fn throw(&mut self, dice: Amount) -> Result<i64, Missing> {
        if self.hand != Hand::Generator && self.is_rolling() && self.record.is_some() {
            match std::mem::replace(&mut self.hand, Hand::Empty) {
                Hand::Shows(sum) if dice.can_show(sum) => return Ok(sum),
                Hand::Passes => {}
                _ => (self.awaited, self.generator) = (Some(dice), None),
            }
        }
        (0..dice.count).map(|_| self.unrecorded(dice.sides)).sum::<Option<i64>>().ok_or(Missing::Unrolled)
    }

    /// The next check, made with `dice` (1d20, or 2d6 given as their sum).
    pub fn check(&mut self, rolls: &mut Rolls<'_>, dice: Amount) -> Result<Throw, Missing> {
        rolls.checks_used += 1;
        if let Some(check) = rolls.rolls.checks.get(rolls.checks_used - 1) {
            self.leap();
            if let Given::Die(die) = check.given {
                possible(die, dice, check.span, "give the die as rolled; a total is written { total = 31 }")?;
            }
            let mut was = check.was;
            if let (Some(trial), Given::Die(die), None) = (&mut self.trial, check.given, was) {
                was = trial.outcomes.iter().find(|(span, _)| *span == check.span).map(|&(_, outcome)| outcome);
                let open = OpenCheck { die, span: check.span, entry: rolls.span, path: rolls.path };
                trial.open.extend(was.is_none().then_some(open));
            }
            return Ok(Throw { given: check.given, was, span: check.span, generated: false });
        }
        let die = self.throw(dice)?;
        self.remember(rolls.path, Answer::Check { die, was: None });
        Ok(Throw { given: Given::Die(die), was: None, span: rolls.span, generated: true })
    }

    /// Notes how the check just thrown came out, so that the file keeps it as `was`.
    pub fn came_out(&mut self, throw: Throw, outcome: Outcome) {
        let last = self.record.as_mut().filter(|_| throw.generated).and_then(|record| record.last_mut());
        if let Some(Answered { answer: Answer::Check { was, .. }, .. }) = last {
            *was = Some(outcome);
        }
    }

    /// The next single die.
    pub fn die(&mut self, rolls: &mut Rolls<'_>, sides: i64) -> Result<i64, Missing> {
        rolls.dice_used += 1;
        if let Some(die) = rolls.rolls.dice.get(rolls.dice_used - 1) {
            self.leap();
            let hint = "`dice` lists single dice, in the order in which the rule asks for them";
            return possible(die.value, Amount::dice(1, sides), die.span, hint).map(|()| die.value);
        }
        let die = self.throw(Amount::dice(1, sides))?;
        self.remember(rolls.path, Answer::Die(die));
        Ok(die)
    }

    /// The result of `amount`, and the faces that made it.
    pub fn amount(&mut self, rolls: &mut Rolls<'_>, amount: Amount) -> Result<(i64, Vec<i64>), Missing> {
        let mut faces = Vec::new();
        for _ in 0..amount.count {
            faces.push(self.die(rolls, amount.sides)?);
            while amount.explodes && faces.last() == Some(&amount.sides) {
                faces.push(self.die(rolls, amount.sides)?);
            }
        }
        Ok((amount.with_sum(faces.iter().sum()), faces))
    }
}

fn possible(result: i64, dice: Amount, span: Span, hint: &str) -> Result<(), Missing> {
    if dice.can_show(result) {
        return Ok(());
    }
    let problem = Diagnostic::error(Code::BadValue, span, format!("{dice} cannot roll {result}")).hint(hint);
    Err(Missing::Impossible(Box::new(problem)))
}
