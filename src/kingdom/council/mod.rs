//! Who holds each role, and what they add.

pub mod fame;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::manors::household;
use super::terms::TermSink;
use super::{Category, Cause, Kingdom, Origin};
use crate::rules::{Ability, Alignments, Boosts, Id, Role, Rules, StandIn, Stat, Vacancy};
use crate::source::{Code, Diagnostic, Span, own_name};

/// One appointment: a leader who changes role, or choice of stat, becomes a new `Person`.
#[derive(Clone, Debug)]
pub struct Person {
    pub role: Id<Role>,
    pub name: Option<Arc<str>>,
    pub title: Option<Arc<str>>,
    /// Whether they are a player character, if the file says.
    pub pc: Option<bool>,
    /// The ability modifier, before halving and feats.
    pub modifier: i64,
    /// The ability that gave it, if scores are known.
    pub ability: Option<Ability>,
    /// Kept only in a role whose abilities follow the choice of stat.
    pub scores: BTreeMap<Ability, i64>,
    /// All three stats, in order of preference.
    pub boosts: [Stat; 3],
    pub leadership: bool,
    pub skill_ranks: i64,
    pub origin: Origin,
}

impl Person {
    pub fn is_called(&self, name: &str) -> bool {
        self.name.as_ref().is_some_and(|own| own_name(own) == own_name(name))
    }

    /// "Svetlana, Councilor", or the role alone.
    pub fn label(&self, rules: &Rules) -> String {
        let role = rules.roles.name(self.role);
        self.name.as_ref().map_or_else(|| role.into(), |name| format!("{name}, {role}"))
    }

    /// What they add to each of their stats.
    pub fn bonus(&self, rules: &Rules) -> i64 {
        let modifier = if rules.roles[self.role].half { self.modifier / 2 } else { self.modifier };
        let skill = self.skill_ranks.checked_div(rules.leadership.ranks_per_bonus).unwrap_or(0);
        modifier + skill + if self.leadership { rules.leadership.feat } else { 0 }
    }

    /// The stats that they add to in a kingdom of this size.
    pub fn stats(&self, rules: &Rules, size: i64) -> impl Iterator<Item = Stat> + use<> {
        let boosts = rules.roles[self.role].boosts;
        let by_rank = (boosts == Boosts::ByRank).then(|| rules.rank(size)).flatten();
        let order = boosts.fixed().map_or(self.boosts, |stat| [stat; 3]);
        order.into_iter().take(by_rank.map_or(1, |rank| rank.boosts as usize))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Seat {
    pub holders: Vec<Id<Person>>,
    /// Holders who miss this month's duties.
    pub absent: Vec<Id<Person>>,
    /// Whether a stand-in spares the kingdom this month's vacancy penalty.
    pub covered: bool,
    /// The turn whose Leaders step ends a troubled handover, during which the vacancy penalty applies.
    pub unsettled_until: Option<i64>,
    /// The last holder to be killed, and in which turn.
    pub killed: Option<(Id<Person>, i64)>,
    /// Where it was last filled or emptied.
    pub span: Option<Span>,
}

impl Seat {
    /// The holders who are doing the work.
    pub fn serving(&self) -> impl Iterator<Item = Id<Person>> + '_ {
        self.holders.iter().copied().filter(|holder| !self.absent.contains(holder))
    }

    /// Whether the vacancy penalty applies.
    pub fn is_vacant(&self) -> bool {
        !self.covered && (self.unsettled_until.is_some() || self.serving().next().is_none())
    }
}

pub fn vacancies(kingdom: &Kingdom) -> impl Iterator<Item = (Id<Role>, &Vacancy)> {
    kingdom.rules.roles.iter().filter(|&(id, _)| kingdom.seat(id).is_vacant()).map(|(id, role)| (id, &role.vacant))
}

/// Who can stand in for a vacant role, and on what terms.
pub fn regent(kingdom: &Kingdom) -> Option<(Id<Person>, &StandIn)> {
    kingdom.rules.roles.iter().find_map(|(id, role)| {
        let terms = role.stands_in.as_ref().filter(|terms| kingdom.seat(terms.role).is_vacant())?;
        Some((kingdom.seat(id).serving().next()?, terms))
    })
}

/// The first vacant role of which `holds` is true.
pub fn vacancy_that(kingdom: &Kingdom, holds: impl Fn(&Vacancy) -> bool) -> Option<Id<Role>> {
    kingdom.rules.roles.iter().find(|&(id, role)| holds(&role.vacant) && kingdom.seat(id).is_vacant()).map(|(id, _)| id)
}

/// The error for doing `act`, such as "claim hexes", if a vacancy `forbids` it.
pub fn forbidden(kingdom: &Kingdom, forbids: impl Fn(&Vacancy) -> bool, act: &str, span: Span) -> Option<Diagnostic> {
    let role = vacancy_that(kingdom, forbids)?;
    let name = kingdom.rules.roles.name(role);
    let problem =
        Diagnostic::error(Code::RoleVacant, span, format!("without a {name} the {} cannot {act}", kingdom.noun()))
            .hint(format!("appoint one first: leaders = {{ {} = \"Name\" }}", name.to_lowercase().replace(' ', "_")));
    Some(kingdom.seat(role).span.into_iter().fold(problem, |problem, span| problem.see(span, "vacant since here")))
}

pub(super) fn terms(kingdom: &Kingdom, terms: &mut TermSink<'_>) {
    for (id, role) in kingdom.rules.roles.iter() {
        let seat = kingdom.seat(id);
        for holder in seat.serving().filter(|_| !household::leads_a_village(kingdom, id)) {
            let person = kingdom.person(holder);
            let mut from = terms.from(Category::Leaders, Cause::Leader(id, holder), Some(person.origin.span()));
            person.stats(&kingdom.rules, kingdom.size()).for_each(|stat| from.add(stat, person.bonus(&kingdom.rules)));
        }
        if seat.is_vacant() {
            terms.from(Category::Vacancies, Cause::Vacancy(id), seat.span).add_all(&role.vacant.figures, 1);
        }
    }
}

pub(super) fn alignment_terms(kingdom: &Kingdom, alignments: &Alignments, terms: &mut TermSink<'_>) {
    let (order, morals) = kingdom.alignment.axes();
    let mut from = terms.from(Category::Alignment, Cause::Column(Category::Alignment), Some(kingdom.alignment.span));
    let order = [&alignments.lawful, &alignments.neutral, &alignments.chaotic][order];
    let morals = [&alignments.good, &alignments.neutral, &alignments.evil][morals];
    order.iter().for_each(|(stat, amount)| from.add(stat, amount + morals.get(stat)));
    morals.iter().filter(|&(stat, _)| order.get(stat) == 0).for_each(|(stat, amount)| from.add(stat, amount));
}

/// A mark follows its leader's name into any role or manor. Until somebody is marked, anybody may be a player character.
pub fn may_be_pc(kingdom: &Kingdom, person: &Person) -> bool {
    let books = [None].into_iter().chain(kingdom.land().all_manors().map(|(id, _)| Some(id)));
    let everybody: Vec<&Person> = books.flat_map(|manor| kingdom.books(manor).people.iter()).collect();
    let namesakes = everybody.iter().filter(|other| person.name.as_ref().is_some_and(|name| other.is_called(name)));
    let mark = person.pc.or_else(|| namesakes.rev().find_map(|other| other.pc));
    mark.unwrap_or_else(|| everybody.iter().all(|other| other.pc != Some(true)))
}
