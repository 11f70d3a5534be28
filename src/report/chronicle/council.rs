//! Sentences about leaders.

use super::narrator::{Narrator, facts};
use crate::kingdom::Person;
use crate::replay::{Happening, LogEntry};
use crate::report::lens::Named;
use crate::rules::Id;
use crate::source::list;

impl Narrator<'_> {
    /// "Bryn", or "the General" for one who has no name.
    pub(super) fn leader(&self, id: Id<Person>) -> Option<Named> {
        let mut named = self.lens.person(id)?;
        named.name.insert_str(0, if self.kingdom.person(id).name.is_none() { "the " } else { "" });
        Some(named)
    }

    pub(super) fn of_leader(&mut self, key: &'static str, person: Id<Person>) -> Option<()> {
        let (name, role) = (self.about(self.leader(person))?, self.kingdom.person(person).role);
        self.say(key, facts![name = name, role = self.kingdom.rules.roles.name(role)]);
        Some(())
    }

    /// Those of them who have names that the players know.
    pub(super) fn names(&self, people: &[Id<Person>]) -> String {
        let known = people.iter().filter(|&&person| self.kingdom.person(person).name.is_some());
        let known = known.filter_map(|&person| self.lens.person(person)).filter(|named| self.hidden || !named.hidden);
        list(known.map(|named| named.name), "and")
    }

    pub(super) fn appointed(&mut self, id: Id<Person>, replaces: &[Id<Person>], log: &[LogEntry]) -> Option<()> {
        let (name, person) = (self.about(self.lens.person(id))?, self.kingdom.person(id));
        let role = person.title.as_deref().unwrap_or(self.kingdom.rules.roles.name(person.role));
        // Of joint rulers, one may stay.
        let stays = |old: &Person| {
            let is_old = |id| self.kingdom.person(id).role == old.role && self.kingdom.person(id).name == old.name;
            log.iter().any(|entry| matches!(entry.what, Happening::Retasked(id) if is_old(id)))
        };
        let leaving: Vec<_> = replaces.iter().copied().filter(|&old| !stays(self.kingdom.person(old))).collect();
        match self.names(&leaving) {
            _ if person.name.is_none() => self.say("office_filled", facts![role = role]),
            former if former.is_empty() => self.say("appointed", facts![name = name, role = role]),
            former => self.say("succeeded", facts![name = name, role = role, former = former]),
        }
        Some(())
    }
}
