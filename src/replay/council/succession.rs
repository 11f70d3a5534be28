//! A leader who falls from office or is killed, and the wait for a successor.

use crate::campaign::Leaders;
use crate::kingdom::{Army, Command, Person};
use crate::replay::war::armies;
use crate::replay::{Deed, Happening, Month, violations};
use crate::rules::Id;
use crate::source::{Code, Diagnostic};

pub fn vacate(month: &mut Month, person: Id<Person>) {
    let (role, span) = (month.kingdom.person(person).role, month.span());
    let seat = &mut month.kingdom.seats[role.index()];
    seat.holders.retain(|&holder| holder != person);
    seat.span = Some(span);
    month.record(Happening::Vacated { role, by: vec![person] });
}

/// An ordinary officer takes over any army that the leader commanded.
pub fn kill(month: &mut Month, id: Id<Person>) {
    vacate(month, id);
    let (person, turn) = (month.kingdom.person(id).clone(), month.kingdom.turn);
    let seat = &mut month.kingdom.seats[person.role.index()];
    // A joint ruler who lives on leaves no vacancy.
    seat.killed = seat.holders.is_empty().then_some((id, turn));
    let is_theirs = |army: &Army| army.officer().is_some_and(|officer| person.is_called(&officer.name));
    let led: Vec<_> = month.kingdom.own_armies().filter(|(_, army)| is_theirs(army)).map(|(id, _)| id).collect();
    for army in led {
        armies::record(month, army, Deed::CommanderKilled);
        month.kingdom.army_mut(army).command = Command::Ordinary;
    }
}

/// The commander of one of the kingdom's armies may be one of its leaders.
pub fn kill_commander(month: &mut Month, army: Id<Army>) {
    let army = month.kingdom.army(army);
    let Some(officer) = army.officer().filter(|_| army.is_ours()) else { return };
    let leader = month.kingdom.leaders().find(|(_, person)| person.is_called(&officer.name)).map(|(id, _)| id);
    leader.into_iter().for_each(|leader| kill(month, leader));
}

/// Of those just appointed, one who follows a leader killed last month does no work until this month ends.
/// A leader who is named again has been restored to life, and need not wait.
pub(super) fn keep_waiting(month: &mut Month, appointed: &Leaders) {
    for (&role, entries) in appointed {
        let (kingdom, seat) = (&*month.kingdom, month.kingdom.seat(role));
        let killed =
            seat.killed.filter(|&(_, turn)| month.rules.leadership.slow_succession && turn == kingdom.turn - 1);
        let (Some((dead, _)), Some(entry)) = (killed, entries.iter().find_map(|entry| entry.0.as_ref())) else {
            continue;
        };
        let mut names = seat.holders.iter().filter_map(|&holder| kingdom.person(holder).name.as_ref());
        if names.any(|name| kingdom.person(dead).is_called(name)) {
            continue;
        }
        let name = month.rules.roles.name(role);
        let message = format!("the {name} was killed last month, so the role stays vacant until this month ends");
        let hint = "to have the successor serve at once, add `allow = [\"role-vacant\"]`";
        let warning = Diagnostic::warning(Code::RoleVacant, entry.notes.span, message).hint(hint);
        if month.action(&entry.notes.untold(), |month| violations::is_enforced(month, warning)) {
            let seat = &mut month.kingdom.seats[role.index()];
            seat.absent.extend(&seat.holders);
        }
    }
}
