//! Sentences about special edicts and foreign realms.

use super::minutes::verdict;
use super::narrator::{Narrator, facts, mention};
use crate::document::{Fact, Sentence};
use crate::kingdom::{Cause, Kingdom, Tie};
use crate::replay::{Affair, Subject};
use crate::report::TEMPLATES;
use crate::report::reference::words::{capital, coins};

impl Narrator<'_> {
    pub(super) fn affair(&mut self, affair: &Affair) -> Option<()> {
        let kingdom = self.kingdom;
        let in_full =
            |subject: &Subject| subject.sources().map(|it| it.map(|it| kingdom.name_of(it)).unwrap_or_default());
        match affair {
            Affair::Issued { edict, leader } => {
                let by = |id| format!(" ({})", kingdom.name_of(Cause::Leader(kingdom.person(id).role, id)));
                self.jot(|it| it.say(edict.title().to_owned() + &leader.map(by).unwrap_or_default()));
                self.open(edict.title());
            }
            &Affair::Began(cause) => {
                let title = self.about(self.lens.name(cause));
                self.open(title.map(|title| title.name).unwrap_or_default());
            }
            Affair::Over => self.end_with_entry(),
            &Affair::SkillCheck { cause, skill, total, dc, outcome, .. } => self.jot(|it| {
                let total = total.map(|total| format!(" {total}")).unwrap_or_default();
                it.about(cause, format!("{skill}{total} against DC {dc}: {}", verdict(outcome)));
            }),
            Affair::Came(key, subject) => {
                self.jot(|it| _ = plainly(key, facts_of(kingdom, subject, in_full(subject))).map(|text| it.say(text)));
                let facts = facts_of(kingdom, subject, self.names_of(subject)?);
                self.say(key, facts);
            }
            Affair::Told(text, subject) => {
                self.jot(|it| it.say(Subject::fill(text, &in_full(subject))));
                let text = Subject::fill(text, &self.names_of(subject)?);
                self.say("told", facts![text = text]);
            }
        }
        Some(())
    }

    /// The realm, the place and the thing; nothing if the reader does not know of the realm.
    fn names_of(&mut self, subject: &Subject) -> Option<[String; 3]> {
        let realm = match subject.realm {
            Some(realm) => self.about(self.lens.name(Cause::Realm(realm, Tie::Itself)))?.name,
            None => String::new(),
        };
        let name = |source: Option<Cause>| match source? {
            Cause::Hex(hex) => self.lens.hex(hex),
            other => self.lens.name(other),
        };
        Some([realm, mention(name(subject.place), "the realm"), mention(name(subject.thing), "another")])
    }
}

fn facts_of(kingdom: &Kingdom, subject: &Subject, [realm, place, thing]: [String; 3]) -> Vec<(&'static str, Fact)> {
    let (name, what) = (subject.name.as_deref().unwrap_or_default(), &*subject.what);
    let (count, coins) = (subject.count, coins(&kingdom.rules, subject.count));
    facts![realm = realm, place = place, thing = thing, name = name, what = what, count = count, coins = coins]
}

/// The built-in sentence `key`, as plain text.
fn plainly(key: &'static str, facts: Vec<(&'static str, Fact)>) -> Option<String> {
    let (_, phrasebook) = TEMPLATES.iter().find(|(name, _)| *name == "sentences.md")?;
    Sentence { key, facts, turn: 0, repeat: 0 }.plainly(phrasebook, "the kingdom").map(|text| capital(&text))
}
