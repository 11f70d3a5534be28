//! Changes of leaders, and what the council reveals.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{succession, titles};
use crate::campaign::{Abdication, Leader, Leaders, Notes};
use crate::dice::{Path, Rolls};
use crate::kingdom::secrets::reveal::{self, Revelation, Unrevealed};
use crate::kingdom::{Cause, Person, lookup, unknown};
use crate::replay::{Check, Halt, Happening, Month};
use crate::rules::{Ability, Boosts, Id, Role, Stat};
use crate::source::{Code, Diagnostic, Span, Spanned, Text, list};

/// A score below this is probably a modifier.
const LEAST_LIKELY_SCORE: i64 = 6;

pub fn mark_absences(month: &mut Month) {
    for name in &month.turn.absent {
        let Some((role, people)) = month.found(lookup::leader(month.kingdom, name)) else { continue };
        people.iter().for_each(|&person| month.at(name.span, |month| month.record(Happening::Absent(person))));
        let seat = &mut month.kingdom.seats[role.index()];
        seat.absent.extend(people);
        seat.span = Some(name.span);
    }
}

pub fn end_absences(month: &mut Month) {
    for seat in &mut month.kingdom.seats {
        seat.absent.clear();
        seat.covered = false;
    }
}

pub fn change(month: &mut Month) {
    let (turn, now) = (month.turn, month.kingdom.turn);
    month.kingdom.allowance.size = Some(month.kingdom.size());
    month.kingdom.seats.iter_mut().for_each(|seat| _ = seat.unsettled_until.take_if(|until| *until <= now));
    for (index, entry) in turn.abdicate.iter().enumerate() {
        let mut rolls = Rolls::new(&entry.rolls, Path::new("abdicate").index(index), entry.notes.span);
        _ = month.action(&entry.notes, |month| month.attempt(|month| abdicate(month, entry, &mut rolls)));
    }
    appoint(month, &turn.leaders);
    succession::keep_waiting(month, &turn.leaders);
    turn.proclaim.iter().for_each(|title| month.action(&Notes::at(title.span), |month| titles::proclaim(month, title)));
    turn.reveal.iter().for_each(|name| month.at(name.span, |month| reveal(month, name)));
}

fn reveal(month: &mut Month, name: &Text) {
    let mut revealed = month.kingdom.clone();
    match reveal::by_name(&mut revealed, name) {
        Ok(Revelation { things, others, stories, namesakes }) => {
            if namesakes.len() > 1 && !means_all(month, name, namesakes.into_values().collect()) {
                return;
            }
            *month.kingdom = revealed;
            things.into_iter().for_each(|thing| month.record(Happening::Revealed(thing)));
            others.into_iter().for_each(|name| month.record(Happening::Disclosed(name)));
            for story in stories.into_iter().filter_map(|entry| entry.notes.story) {
                month.record(Happening::Noted(Box::new(Notes { story: Some(story), ..Notes::at(name.span) })));
            }
        }
        Err(Unrevealed::NotHidden) => {
            month.report([Diagnostic::warning(Code::NoEffect, name.span, format!("{name} is not hidden"))
                .hint("mark it `hidden = true`, or leave this out")])
        }
        Err(Unrevealed::Unknown(hidden)) => {
            month.report([unknown(
                "hidden thing",
                name,
                hidden.iter().map(String::as_str),
                "nothing is marked `hidden`",
            )]);
        }
    }
}

/// What is published cannot be taken back, so a name that fits several things reveals none until the GM allows it.
fn means_all(month: &mut Month, name: &Text, namesakes: Vec<(Span, i64)>) -> bool {
    let message = format!("{} hidden things are called {name}, so none is revealed", namesakes.len());
    let hint = match namesakes.iter().find(|one| namesakes.iter().filter(|other| other.1 == one.1).count() == 1) {
        Some((_, turn)) => format!("to reveal one, write its turn, as in \"{name} (turn {turn})\", or rename it"),
        None => "to reveal one, give it a name of its own".to_owned(),
    };
    let doubt = Diagnostic::error(Code::Ambiguous, name.span, message).hint(hint);
    let waived = month.violations.waivers.len();
    month.report([namesakes
        .iter()
        .fold(doubt, |doubt, (span, turn)| doubt.see(*span, format!("hidden in turn {turn}")))]);
    month.violations.waivers.len() > waived
}

fn abdicate(month: &mut Month, entry: &Abdication, rolls: &mut Rolls<'_>) -> Result<(), Halt> {
    let (rules, cause) = (month.rules.clone(), Cause::Role(entry.role));
    let (Some(terms), Some(&holder)) =
        (&rules.roles[entry.role].abdication, month.kingdom.seat(entry.role).holders.first())
    else {
        let hint = "it matters only for a role that is held, in rules that charge for it; `leaders` makes the change";
        month.report([Diagnostic::warning(Code::NoEffect, month.span(), "this abdication changes nothing").hint(hint)]);
        return Ok(());
    };
    let elsewhere = month.turn.leaders.iter().filter(|(role, _)| **role != entry.role).flat_map(|(_, new)| &new.value);
    let mut names = elsewhere.filter_map(|new| new.0.as_ref()?.name.as_ref());
    let moves = terms.may_move && names.any(|name| month.kingdom.person(holder).is_called(name));
    month.record(Happening::Abdicated(holder));
    month.change_unrest(if moves { 0 } else { terms.unrest }, cause);
    let bonus = terms.check + if moves { rules.leadership.moving_bonus } else { 0 };
    let failed = month.check(rolls, Check { bonus, ..Check::new(cause, Stat::Loyalty) })?.failed();
    let (next_turn, seat) = (month.kingdom.turn + 1, &mut month.kingdom.seats[entry.role.index()]);
    seat.holders.remove(0);
    seat.span = Some(entry.notes.span);
    seat.unsettled_until = failed.then_some(next_turn);
    Ok(())
}

pub fn appoint(month: &mut Month, leaders: &Leaders) {
    let first_new = month.kingdom.people.len();
    for (&role, entries) in leaders.iter().filter(|(_, entries)| !entries.is_empty()) {
        let (seats, name) = (month.rules.roles[role].seats, month.rules.roles.name(role));
        if entries.len() as i64 > seats {
            let message = format!("only {seats} can hold the role of {name}");
            month.report([Diagnostic::error(Code::BadValue, entries.span, message)
                .hint("`seats` under [house.roles] changes that")]);
        }
        let before = month.kingdom.seat(role).holders.clone();
        let new = entries.iter().filter_map(|entry| entry.0.as_ref()).take(seats as usize);
        // A hidden newcomer leaves the seat "undisclosed", but a known leader can change in secret.
        let hidden = new.clone().any(|entry| entry.notes.hidden)
            && new.clone().all(|entry| holder_meant(month, entry, &before).is_some_and(|it| !it.origin.is_hidden()));
        month.action(&Notes { hidden, ..Notes::at(entries.span) }, |month| {
            let holders: Vec<Id<Person>> = new.map(|entry| take_office(month, role, entry, &before)).collect();
            if holders.is_empty() && !before.is_empty() {
                month.record(Happening::Vacated { role, by: before });
            }
            let seat = &mut month.kingdom.seats[role.index()];
            (seat.holders, seat.span) = (holders, Some(entries.span));
        });
    }
    (first_new..month.kingdom.people.len()).for_each(|index| check_one_role(month, Id::new(index)));
}

/// An entry with the holder's name, or with none, changes only what it gives.
fn holder_meant<'a>(month: &'a Month, entry: &Leader, holders: &[Id<Person>]) -> Option<&'a Person> {
    let is_same = |person: &&Person| entry.name.as_ref().is_none_or(|name| person.is_called(name));
    holders.iter().map(|&person| month.kingdom.person(person)).find(is_same)
}

pub fn take_office(month: &mut Month, role: Id<Role>, entry: &Leader, before: &[Id<Person>]) -> Id<Person> {
    let same = holder_meant(month, entry, before).cloned();
    // Whoever was last hidden stays so in any role.
    let earlier = entry.name.as_ref().and_then(|name| month.kingdom.people.iter().rfind(|it| it.is_called(name)));
    let is_unknown = earlier.is_some_and(|person| person.origin.is_hidden());
    let notes = Notes { hidden: entry.notes.hidden || is_unknown, ..entry.notes.clone() };
    let id = Id::new(month.kingdom.people.len());
    month.action(&notes, |month| {
        let mut person = same.clone().unwrap_or_else(|| Person {
            role,
            name: entry.name.clone(),
            title: None,
            pc: None,
            modifier: 0,
            ability: None,
            scores: BTreeMap::new(),
            boosts: Stat::CHECKS,
            leadership: false,
            skill_ranks: 0,
            origin: month.kingdom.origin(&notes),
        });
        person.origin.notes.span = entry.notes.span;
        person.title = entry.title.clone().or(person.title);
        person.pc = entry.pc.or(person.pc);
        person.leadership = entry.leadership.unwrap_or(person.leadership);
        person.skill_ranks = entry.skill_ranks.unwrap_or(person.skill_ranks);
        assign(month, &mut person, entry);
        Arc::make_mut(&mut month.kingdom.people).push(person);
        let appointed = Happening::Appointed { person: id, replaces: before.to_vec() };
        month.record(if same.is_some() { Happening::Retasked(id) } else { appointed });
    });
    id
}

/// Sets what a leader adds, and to which stat. Another stat may call for another of the scores given before.
fn assign(month: &mut Month, person: &mut Person, entry: &Leader) {
    let (role, fixed) = (person.role, month.rules.roles[person.role].boosts.fixed());
    let former = fixed.unwrap_or(person.boosts[0]);
    person.boosts = boosts_of(month, role, entry, person.boosts);
    let stat = fixed.unwrap_or(person.boosts[0]);
    let mut scores: Vec<_> = entry.scores().collect();
    if let Some(bonus) = entry.bonus {
        (person.modifier, person.ability) = (bonus, entry.ability);
        person.scores.clear();
    } else {
        if scores.is_empty() && stat != former {
            let span = entry.notes.span;
            scores.extend(person.scores.iter().map(|(&ability, &value)| (ability, Spanned { value, span })));
        }
        (person.modifier, person.ability) =
            modifier_of(month, role, stat, &scores).unwrap_or((person.modifier, person.ability));
    }
    if fixed.is_none() && month.rules.roles[role].abilities.is_empty() {
        person.scores.extend(scores.iter().map(|(ability, score)| (*ability, score.value)));
    }
}

fn modifier_of(
    month: &mut Month,
    role: Id<Role>,
    stat: Stat,
    scores: &[(Ability, Spanned<i64>)],
) -> Option<(i64, Option<Ability>)> {
    let rules = month.rules.clone();
    let (allowed, (_, first)) = (rules.abilities_for(role, stat), scores.first()?);
    let usable = scores.iter().copied().filter(|(ability, _)| allowed.contains(ability));
    for (ability, score) in usable.clone().filter(|(_, score)| score.value < LEAST_LIKELY_SCORE) {
        let message = format!("`{ability}` is an ability score, and {score} looks like a modifier");
        let hint = format!("write `bonus = {score}`, or the score, such as `{ability} = {}`", 10 + 2 * score.value);
        month.report([Diagnostic::warning(Code::Suspicious, score.span, message).hint(hint)]);
    }
    let Some((ability, score)) = usable.min_by_key(|(_, score)| -score.value) else {
        let wanted = list(allowed.iter().map(|ability| format!("`{ability}`")), "or");
        let message = format!("the {} uses {wanted}, so these scores add nothing", rules.roles.name(role));
        month.report([
            Diagnostic::warning(Code::NoEffect, first.span, message).hint(format!("give {wanted}, or `bonus`"))
        ]);
        return Some((0, None));
    };
    Some(((score.value - 10).div_euclid(2), Some(ability)))
}

/// The order of preference, completed by economy, loyalty, stability.
fn boosts_of(month: &mut Month, role: Id<Role>, entry: &Leader, before: [Stat; 3]) -> [Stat; 3] {
    let Some(first) = entry.boosts.first() else { return before };
    for stat in entry.boosts.iter().filter(|stat| !Stat::CHECKS.contains(&stat.value)) {
        let problem = Diagnostic::error(Code::BadValue, stat.span, format!("a leader cannot add to {}", stat.title()));
        month.report([problem.hint("choose from economy, loyalty or stability")]);
    }
    if let Some(fixed) = Boosts::fixed(month.rules.roles[role].boosts).filter(|&fixed| fixed != first.value) {
        let message = format!("the {} always adds to {}", month.rules.roles.name(role), fixed.title());
        month.report([Diagnostic::warning(Code::NoEffect, first.span, message).hint("leave `boosts` out")]);
    }
    let mut order = Stat::CHECKS;
    order.sort_by_key(|&stat| entry.boosts.iter().position(|chosen| chosen.value == stat).unwrap_or(usize::MAX));
    order
}

pub fn check_one_role(month: &mut Month, id: Id<Person>) {
    let person = month.kingdom.person(id).clone();
    let Some(name) = &person.name else { return };
    let other = month.kingdom.leaders().find(|(other, holder)| other.index() < id.index() && holder.is_called(name));
    let Some((_, other)) = other else { return };
    let (first, second) = (month.rules.roles.name(other.role), month.rules.roles.name(person.role));
    let problem =
        Diagnostic::error(Code::TwoRoles, person.origin.span(), format!("{name} cannot be both {first} and {second}"))
            .see(other.origin.span(), format!("made {first} here"))
            .hint(format!("give the role of {first} to another, or make it \"vacant\""));
    month.action(&person.origin.notes, |month| month.report([problem]));
}
