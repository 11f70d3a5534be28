//! Changes of leaders, and what the council reveals and proclaims.

use std::sync::Arc;

use super::{Halt, Happening, Month, Test};
use crate::campaign::{Abdication, Leader, Leaders};
use crate::dice::{Cup, Path};
use crate::kingdom::{Person, Source, Title, unknown};
use crate::rules::{Ability, Boosts, Id, Role, Stat};
use crate::source::{Code, Diagnostic, fold, list};

/// A score below this is probably a modifier.
const LEAST_LIKELY_SCORE: i64 = 6;

impl Month<'_> {
    pub(super) fn mark_absences(&mut self) {
        for name in &self.turn.absent {
            let Some((role, people)) = self.found(self.kingdom.leader_named(name)) else { continue };
            people.iter().for_each(|&person| self.at(name.span, |month| month.record(Happening::Absent(person))));
            let seat = &mut self.kingdom.seats[role.index()];
            seat.absent.extend(people);
            seat.span = Some(name.span);
        }
    }

    pub(super) fn end_absences(&mut self) {
        for seat in &mut self.kingdom.seats {
            seat.absent.clear();
            seat.covered = false;
        }
    }

    pub(super) fn leaders(&mut self) {
        let (turn, now) = (self.turn, self.kingdom.turn);
        self.kingdom.allowance.size = Some(self.kingdom.size());
        self.kingdom.seats.iter_mut().for_each(|seat| _ = seat.unsettled_until.take_if(|until| *until <= now));
        for (index, entry) in turn.abdicate.iter().enumerate() {
            let mut cup = Cup::new(&entry.rolls, Path::new("abdicate").index(index), entry.notes.span);
            _ = self.action(&entry.notes, |month| month.attempt(|month| month.abdicate(entry, &mut cup)));
        }
        self.appoint(&turn.leaders);
        turn.proclaim.iter().for_each(|title| self.at(title.span, |month| month.proclaim(title)));
        turn.reveal.iter().for_each(|name| self.at(name.span, |month| month.reveal(name)));
    }

    /// A title is any of the words of a rank, such as "Duchess" of "Duke or Duchess".
    pub(super) fn proclaim(&mut self, title: &crate::source::Text) {
        let rules = self.rules.clone();
        let words = || {
            rules.ranks.iter().enumerate().flat_map(|(at, rank)| rank.title.split(" or ").map(move |word| (at, word)))
        };
        let Some((rank, word)) = words().find(|(_, word)| fold(word) == fold(title)) else {
            let problem = unknown("title", title, words().map(|(_, word)| word), "these rules have no ranks");
            return self.object([problem.hint("for a style of your own, give the ruler a `title` under [leaders]")]);
        };
        let repute = &mut self.kingdom.repute;
        repute.title = Some(Title { words: word.into(), rank, span: title.span });
        repute.highest_rank = repute.highest_rank.max(rank);
        self.record(Happening::Proclaimed(word.into()));
    }

    fn reveal(&mut self, name: &crate::source::Text) {
        match self.kingdom.reveal(name) {
            Ok(revealed) => revealed.into_iter().for_each(|source| self.record(Happening::Revealed(source))),
            Err((_, true)) => {
                self.object([Diagnostic::warning(Code::NoEffect, name.span, format!("{name} is not hidden"))
                    .hint("mark it `hidden = true`, or leave this out")])
            }
            Err((hidden, false)) => {
                self.object([unknown(
                    "hidden thing",
                    name,
                    hidden.iter().map(String::as_str),
                    "nothing is marked `hidden`",
                )]);
            }
        }
    }

    fn abdicate(&mut self, entry: &Abdication, cup: &mut Cup<'_>) -> Result<(), Halt> {
        let (rules, cause) = (self.rules.clone(), Source::Role(entry.role));
        let (Some(terms), Some(&holder)) =
            (&rules.roles[entry.role].abdication, self.kingdom.seat(entry.role).holders.first())
        else {
            let hint =
                "it matters only for a role that is held, in rules that charge for it; `leaders` makes the change";
            self.object([
                Diagnostic::warning(Code::NoEffect, self.span(), "this abdication changes nothing").hint(hint)
            ]);
            return Ok(());
        };
        let elsewhere =
            self.turn.leaders.iter().filter(|(role, _)| **role != entry.role).flat_map(|(_, new)| &new.value);
        let mut names = elsewhere.filter_map(|new| new.0.as_ref()?.name.as_ref());
        let moves = terms.may_move && names.any(|name| self.kingdom.person(holder).is_called(name));
        self.record(Happening::Abdicated(holder));
        self.change_unrest(if moves { 0 } else { terms.unrest }, cause);
        let bonus = terms.check + if moves { rules.leadership.moving_bonus } else { 0 };
        let failed = self.check(cup, Test { bonus, ..Test::new(cause, Stat::Loyalty) })?.failed();
        let seat = &mut self.kingdom.seats[entry.role.index()];
        seat.holders.remove(0);
        seat.span = Some(entry.notes.span);
        seat.unsettled_until = failed.then_some(self.kingdom.turn + 1);
        Ok(())
    }

    pub(super) fn appoint(&mut self, leaders: &Leaders) {
        let first_new = self.kingdom.people.len();
        for (&role, entries) in leaders.iter().filter(|(_, entries)| !entries.is_empty()) {
            let (seats, name) = (self.rules.roles[role].seats, self.rules.roles.name(role));
            if entries.len() as i64 > seats {
                let message = format!("only {seats} can hold the role of {name}");
                self.object([Diagnostic::error(Code::BadValue, entries.span, message)
                    .hint("`seats` under [house.roles] changes that")]);
            }
            let before = self.kingdom.seat(role).holders.clone();
            let new = entries.iter().filter_map(|entry| entry.0.as_ref()).take(seats as usize);
            let holders: Vec<Id<Person>> = new.map(|entry| self.take_office(role, entry, &before)).collect();
            if holders.is_empty() && !before.is_empty() {
                self.at(entries.span, |month| month.record(Happening::Vacated { role, by: before }));
            }
            let seat = &mut self.kingdom.seats[role.index()];
            (seat.holders, seat.span) = (holders, Some(entries.span));
        }
        (first_new..self.kingdom.people.len()).for_each(|index| self.check_one_role(Id::new(index)));
    }

    /// An entry with the holder's name, or with none, changes only what it gives.
    pub(super) fn take_office(&mut self, role: Id<Role>, entry: &Leader, before: &[Id<Person>]) -> Id<Person> {
        let is_same = |person: &&Person| entry.name.as_ref().is_none_or(|name| person.is_called(name));
        let same = before.iter().map(|&person| self.kingdom.person(person)).find(is_same).cloned();
        let id = Id::new(self.kingdom.people.len());
        self.action(&entry.notes, |month| {
            let mut person = same.clone().unwrap_or_else(|| Person {
                role,
                name: entry.name.clone(),
                title: None,
                modifier: 0,
                ability: None,
                boosts: Stat::CHECKS,
                leadership: false,
                skill_ranks: 0,
                origin: month.kingdom.origin(&entry.notes),
            });
            person.origin.notes.span = entry.notes.span;
            person.title = entry.title.clone().or(person.title);
            person.leadership = entry.leadership.unwrap_or(person.leadership);
            person.skill_ranks = entry.skill_ranks.unwrap_or(person.skill_ranks);
            person.boosts = month.boosts_of(role, entry, person.boosts);
            let stat = month.rules.roles[role].boosts.fixed().unwrap_or(person.boosts[0]);
            (person.modifier, person.ability) =
                month.modifier_of(role, stat, entry).unwrap_or((person.modifier, person.ability));
            Arc::make_mut(&mut month.kingdom.people).push(person);
            let appointed = Happening::Appointed { person: id, replaces: before.to_vec() };
            month.record(if same.is_some() { Happening::Retasked(id) } else { appointed });
        });
        id
    }

    fn modifier_of(&mut self, role: Id<Role>, stat: Stat, entry: &Leader) -> Option<(i64, Option<Ability>)> {
        if let Some(bonus) = entry.bonus {
            return Some((bonus, None));
        }
        let rules = self.rules.clone();
        let (allowed, (_, first)) = (rules.abilities_for(role, stat), entry.scores().next()?);
        let usable = entry.scores().filter(|(ability, _)| allowed.contains(ability));
        for (ability, score) in usable.clone().filter(|(_, score)| score.value < LEAST_LIKELY_SCORE) {
            let message = format!("`{ability}` is an ability score, and {score} looks like a modifier");
            let hint = format!("write `bonus = {score}`, or the score, such as `{ability} = {}`", 10 + 2 * score.value);
            self.object([Diagnostic::warning(Code::Suspicious, score.span, message).hint(hint)]);
        }
        let Some((ability, score)) = usable.min_by_key(|(_, score)| -score.value) else {
            let wanted = list(allowed.iter().map(|ability| format!("`{ability}`")), "or");
            let message = format!("the {} uses {wanted}, so these scores add nothing", rules.roles.name(role));
            self.object([
                Diagnostic::warning(Code::NoEffect, first.span, message).hint(format!("give {wanted}, or `bonus`"))
            ]);
            return Some((0, None));
        };
        Some(((score.value - 10).div_euclid(2), Some(ability)))
    }

    /// The order of preference, completed by economy, loyalty, stability.
    fn boosts_of(&mut self, role: Id<Role>, entry: &Leader, before: [Stat; 3]) -> [Stat; 3] {
        let Some(first) = entry.boosts.first() else { return before };
        for stat in entry.boosts.iter().filter(|stat| !Stat::CHECKS.contains(&stat.value)) {
            let problem =
                Diagnostic::error(Code::BadValue, stat.span, format!("a leader cannot add to {}", stat.title()));
            self.object([problem.hint("choose from economy, loyalty or stability")]);
        }
        if let Some(fixed) = Boosts::fixed(self.rules.roles[role].boosts).filter(|&fixed| fixed != first.value) {
            let message = format!("the {} always adds to {}", self.rules.roles.name(role), fixed.title());
            self.object([Diagnostic::warning(Code::NoEffect, first.span, message).hint("leave `boosts` out")]);
        }
        let mut order = Stat::CHECKS;
        order.sort_by_key(|&stat| entry.boosts.iter().position(|chosen| chosen.value == stat).unwrap_or(usize::MAX));
        order
    }

    pub(super) fn check_one_role(&mut self, id: Id<Person>) {
        let person = self.kingdom.person(id).clone();
        let Some(name) = &person.name else { return };
        let other = self.kingdom.leaders().find(|(other, holder)| other.index() < id.index() && holder.is_called(name));
        let Some((_, other)) = other else { return };
        let (first, second) = (self.rules.roles.name(other.role), self.rules.roles.name(person.role));
        let problem = Diagnostic::error(
            Code::TwoRoles,
            person.origin.span(),
            format!("{name} cannot be both {first} and {second}"),
        )
        .see(other.origin.span(), format!("made {first} here"))
        .hint(format!("give the role of {first} to another, or make it \"vacant\""));
        self.action(&person.origin.notes, |month| month.object([problem]));
    }
}
