//! What all special edicts share: their fee, their checks, their consequences and how they are logged.

use std::sync::Arc;

use crate::campaign::{Notes, Terms};
use crate::dice::{Amount, Cup, Given, Missing, Outcome};
use crate::kingdom::{Category, Modifier, Origin, Person, Realm, Rule, Scope, Source, Tie, Until};
use crate::replay::{Halt, Happening, Month, Test, Tested, Wanted};
use crate::rules::special::{Attitude, Consequence, Special};
use crate::rules::{Changed, Figures, Id, Stat};

#[derive(Clone, Debug)]
pub enum Affair {
    /// What follows, up to `Over`, is part of it.
    Issued {
        edict: Special,
        leader: Option<Id<Person>>,
    },
    /// The same for business that is no edict.
    Began(Source),
    Over,
    /// One turn of events, by the name of the chronicle's sentence for it.
    Came(&'static str, Box<Subject>),
    /// A sentence of the rules, in which {realm}, {place} and {thing} stand for those of the subject.
    Told(Arc<str>, Box<Subject>),
    /// A character's check; the die and the total are known only if the file gave them.
    SkillCheck {
        cause: Source,
        skill: &'static str,
        die: Option<i64>,
        total: Option<i64>,
        dc: i64,
        outcome: Outcome,
    },
}

/// What an edict is about.
#[derive(Clone, Debug, Default)]
pub struct Subject {
    pub realm: Option<Id<Realm>>,
    /// A settlement or a hex.
    pub place: Option<Source>,
    /// A building or an army.
    pub thing: Option<Source>,
    /// The GM's own name for an envoy, an item or a venture.
    pub name: Option<Arc<str>>,
    /// A word of the rules, such as an attitude or a kind of cargo.
    pub what: Arc<str>,
    /// A number of hexes, days, BP or coins.
    pub count: i64,
}

impl Subject {
    /// A sentence of the rules, with these names for its {realm}, {place} and {thing}.
    pub fn fill(text: &str, [realm, place, thing]: &[String; 3]) -> String {
        let without_realm = |part: &str| {
            part.split("{place}").map(|rest| rest.replace("{thing}", thing)).collect::<Vec<_>>().join(place)
        };
        text.split("{realm}").map(without_realm).collect::<Vec<_>>().join(realm)
    }

    /// The realm, the place and the thing.
    pub fn sources(&self) -> [Option<Source>; 3] {
        [self.realm.map(|realm| Source::Realm(realm, Tie::Itself)), self.place, self.thing]
    }

    pub(super) fn realm(realm: Id<Realm>) -> Self {
        Self { realm: Some(realm), ..Self::default() }
    }

    pub(super) fn with(&self, what: impl Into<Arc<str>>) -> Self {
        Self { what: what.into(), ..self.clone() }
    }

    pub(super) fn counting(&self, count: i64) -> Self {
        Self { count, ..self.clone() }
    }
}

/// One edict, or one piece of foreign business, being carried out.
pub(super) struct Errand<'e> {
    pub cup: Cup<'e>,
    pub cause: Source,
    pub subject: Subject,
    /// Added to its kingdom checks.
    pub bonus: i64,
}

impl<'e> Errand<'e> {
    pub fn new(cup: Cup<'e>) -> Self {
        Self { cup, cause: Source::Rule(Rule::SpecialEdict), subject: Subject::default(), bonus: 0 }
    }
}

/// A character's check to be made.
#[derive(Clone, Copy)]
pub(super) struct SkillTest {
    pub skill: &'static str,
    /// The key that gives the modifier, and the modifier if it is given.
    pub modifier: (&'static str, Option<i64>),
    pub dc: i64,
}

impl Month<'_> {
    /// Whatever concerns a hidden thing is itself hidden, to the end of the action.
    pub(super) fn conceal(&mut self, subject: &Subject) {
        self.notes.hidden |=
            subject.sources().into_iter().flatten().any(|source| self.kingdom.is_hidden_at(source, self.kingdom.turn));
    }

    pub(super) fn concern(&mut self, errand: &mut Errand<'_>, realm: Id<Realm>, tie: Tie) {
        (errand.subject.realm, errand.cause) = (Some(realm), Source::Realm(realm, tie));
        self.conceal(&errand.subject);
    }

    /// The origin of something that the action being taken leaves behind.
    pub(super) fn legacy(&self) -> Origin {
        self.kingdom.origin(&Notes { story: None, secret: None, ..self.notes.clone() })
    }

    /// Goes on with something that an earlier action left behind.
    pub(super) fn follow_up<T>(&mut self, origin: &Origin, subject: &Subject, take: impl FnOnce(&mut Self) -> T) -> T {
        self.action(&Notes { span: origin.span(), hidden: origin.is_hidden(), ..Notes::default() }, |month| {
            month.conceal(subject);
            take(month)
        })
    }

    /// Takes an errand whole or not at all, and marks its end in the log.
    pub(super) fn carry_out(&mut self, take: impl FnOnce(&mut Self) -> Result<(), Halt>) -> Result<(), Halt> {
        self.attempt(take)?;
        self.record(Happening::Affair(Affair::Over));
        Ok(())
    }

    pub(super) fn begin_errand(&mut self, errand: &Errand<'_>) {
        self.record(Happening::Affair(Affair::Began(errand.cause)));
    }

    pub(super) fn tell(&mut self, subject: &Subject, key: &'static str) {
        self.record(Happening::Affair(Affair::Came(key, Box::new(subject.clone()))));
    }

    /// Pays the sum of `amounts`, or the GM's price without a roll, and `extra` in either case.
    pub(super) fn pay_fee(
        &mut self,
        errand: &mut Errand<'_>,
        terms: &Terms,
        amounts: &[Amount],
        extra: i64,
    ) -> Result<(), Halt> {
        let rolls = amounts.iter().map(|&amount| self.roll(&mut errand.cup, amount, errand.cause));
        let is_settled = terms.cost.is_some() && amounts.iter().any(|amount| amount.is_rolled());
        let listed = if is_settled { None } else { Some(rolls.sum::<Result<i64, Halt>>()?) };
        let fee = self.price(terms, listed);
        let was_affordable = fee <= self.kingdom.treasury.max(0);
        self.change_treasury(-fee, errand.cause);
        if was_affordable {
            self.price(&Terms::default(), Some(extra));
        }
        self.change_treasury(-extra, errand.cause);
        Ok(())
    }

    pub(super) fn loyalty_check(&mut self, errand: &mut Errand<'_>, dc: Option<i64>) -> Result<Tested, Halt> {
        self.check(&mut errand.cup, Test { dc, bonus: errand.bonus, ..Test::new(errand.cause, Stat::Loyalty) })
    }

    /// An Economy, a Loyalty and a Stability check. Every missing one is noted before the first halts the edict.
    pub(super) fn three_checks(&mut self, errand: &mut Errand<'_>, dc: Option<i64>) -> Result<Trial, Halt> {
        let results = Stat::CHECKS
            .map(|stat| self.check(&mut errand.cup, Test { dc, bonus: errand.bonus, ..Test::new(errand.cause, stat) }));
        let results = results.into_iter().collect::<Result<Vec<_>, Halt>>()?;
        Ok(Trial {
            passed: results.iter().filter(|tested| tested.passed()).count(),
            ones: results.iter().filter(|tested| tested.die == Some(1)).count(),
            skipped: results.iter().any(|tested| tested.outcome.is_none()),
        })
    }

    /// The outcome, and the margin where the total is known. Unlike a kingdom check, it has no natural 1 or 20.
    pub(super) fn skill_check(&mut self, errand: &mut Errand<'_>, test: &SkillTest) -> Result<(Outcome, i64), Halt> {
        let (SkillTest { skill, modifier: (key, modifier), dc }, d20) = (*test, Amount::dice(1, 20));
        let unknown = format!("the {skill} modifier, for a check against DC {dc}; or give the check as a total");
        if modifier.is_none() && !errand.cup.has_check() {
            return Err(self.need_choice(errand.cause, &errand.cup, key, &unknown));
        }
        let throw = self.dice.check(&mut errand.cup, d20).map_err(|why| match why {
            Missing::Unrolled => {
                let (name, modifier) = (self.kingdom.name_of(errand.cause), modifier.unwrap_or(0));
                let text = format!("a `roll` for {name}: {skill} {modifier:+} against DC {dc}");
                self.need(errand.cause, Wanted::Dice(d20), &errand.cup, text)
            }
            impossible => self.halt(impossible, errand.cause, Wanted::Dice(d20), &errand.cup),
        })?;
        let (die, total) = match (throw.given, modifier) {
            (Given::Die(die), Some(modifier)) => (Some(die), Some(die + modifier)),
            (Given::Die(_), None) => return Err(self.need_choice(errand.cause, &errand.cup, key, &unknown)),
            (Given::Total(total), _) => (None, Some(total)),
            (Given::Outcome(_) | Given::Skip, _) => (None, None),
        };
        let margin = total.map_or(0, |total| total - dc);
        let outcome = match (throw.given, margin) {
            (Given::Outcome(outcome), _) => outcome,
            (_, 0..) => Outcome::Pass,
            (_, ..=-5) => Outcome::FailBadly,
            _ => Outcome::Fail,
        };
        self.dice.came_out(throw, outcome);
        let outcome = self.as_played(throw.was, outcome, total.map(|total| (total, dc)), throw.span);
        let check = Affair::SkillCheck { cause: errand.cause, skill, die, total, dc, outcome };
        self.at(throw.span, |month| month.record(Happening::Affair(check)));
        Ok((outcome, if outcome == Outcome::Pass { margin.max(0) } else { margin.min(0) }))
    }

    /// Adds figures until the end of turn `last`, or for good. Fame and Infamy are left out of rules without them.
    pub(super) fn grant(
        &mut self,
        figures: impl Iterator<Item = (Stat, i64)>,
        scope: Scope,
        last: Option<i64>,
        source: Source,
    ) {
        let figures: Figures = figures.filter(|&(stat, _)| self.rules.counts(Changed::Figure(stat))).collect();
        let category = if matches!(source, Source::Realm(..)) { Category::Realms } else { Category::Edicts };
        let (until, span) = (last.map_or(Until::Never, Until::EndOf), self.span());
        self.add_modifier(Modifier { figures, scope, until, category, source, span, hidden: false });
    }

    /// Applies a consequence `times` over, with one roll for all.
    pub(super) fn undergo(&mut self, errand: &mut Errand<'_>, what: &Consequence, times: i64) -> Result<(), Halt> {
        if let Some(told) = &what.told {
            self.record(Happening::Affair(Affair::Told(told.clone(), Box::new(errand.subject.clone()))));
        }
        let (cause, mut figures) = (errand.cause, Vec::new());
        for &(changed, amount) in &what.changes.0 {
            if !self.rules.counts(changed) {
                continue;
            }
            let amount = self.roll(&mut errand.cup, amount, cause)? * times;
            match changed {
                Changed::Treasury => self.change_treasury(amount, cause),
                Changed::Unrest => self.change_unrest(amount, cause),
                Changed::Figure(stat) => figures.push((stat, amount)),
            }
        }
        let months = what.months.map(|months| self.roll(&mut errand.cup, months, cause)).transpose()?;
        self.grant(figures.into_iter(), Scope::Kingdom, months.map(|months| self.kingdom.turn + months - 1), cause);
        let Some(id) = errand.subject.realm else { return Ok(()) };
        self.shift_attitude(&errand.subject, what.attitude * times, what.attitude_months);
        if let Some(relation) = what.relation.filter(|&left| left < self.kingdom.realm(id).relation) {
            self.set_relation(id, relation);
        }
        let realm = self.kingdom.realm(id);
        let is_hostile = realm.attitude_in(self.kingdom.turn) == Attitude::Hostile;
        if !realm.at_war && (what.war || what.war_if_hostile && is_hostile) {
            self.kingdom.realm_mut(id).at_war = true;
            self.tell(&errand.subject, "war_began");
        }
        Ok(())
    }

    pub(super) fn shift_attitude(&mut self, subject: &Subject, steps: i64, months: Option<i64>) {
        let (Some(id), turn) = (subject.realm.filter(|_| steps != 0), self.kingdom.turn) else { return };
        let realm = self.kingdom.realm_mut(id);
        let before = realm.attitude_in(turn);
        realm.grudges.retain(|&(_, end)| turn < end);
        match months {
            Some(months) => realm.grudges.push((steps, turn + months)),
            None => realm.attitude = realm.attitude.shifted(steps),
        }
        let now = realm.attitude_in(turn);
        if now != before {
            self.tell(&subject.with(now.word()), if now > before { "attitude_rose" } else { "attitude_fell" });
        }
    }
}

/// How an edict's three checks went.
pub(super) struct Trial {
    pub passed: usize,
    /// How many were natural 1s.
    pub ones: usize,
    /// With a check skipped, the edict has no outcome.
    pub skipped: bool,
}
