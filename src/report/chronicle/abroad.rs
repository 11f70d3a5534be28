//! Sentences about special edicts and foreign realms.

use super::narrator::{Narrator, facts, mention};
use crate::document::{Fact, Sentence};
use crate::kingdom::{Cause, Kingdom, Tie};
use crate::replay::{Affair, Subject};
use crate::report::TEMPLATES;
use crate::report::reference::words::{capital, coins};

impl Narrator<'_> {
    pub(super) fn affair(&mut self, affair: &Affair) -> Option<()> {
        match affair {
            Affair::Issued { edict, .. } => self.open(edict.title()),
            &Affair::Began(cause) => {
                let title = self.about(self.lens.name(cause));
                self.open(title.map(|title| title.name).unwrap_or_default());
            }
            Affair::Over => self.end_with_entry(),
            // The month's rolls have these.
            Affair::SkillCheck { .. } => {}
            Affair::Came(key, subject) => {
                let facts = facts_of(self.kingdom, subject, self.names_of(subject)?);
                self.say(key, facts);
            }
            Affair::Told(text, subject) => {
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

/// The chronicle's sentence for an affair, as plain text for the GM, with nothing hidden.
pub fn tell_plainly(kingdom: &Kingdom, affair: &Affair) -> Option<String> {
    let names = |subject: &Subject| subject.sources().map(|it| it.map(|it| kingdom.name_of(it)).unwrap_or_default());
    match affair {
        Affair::Told(text, subject) => Some(Subject::fill(text, &names(subject))),
        Affair::Came(key, subject) => {
            let (_, phrasebook) = TEMPLATES.iter().find(|(name, _)| *name == "sentences.md")?;
            let sentence = Sentence { key, facts: facts_of(kingdom, subject, names(subject)), turn: 0, repeat: 0 };
            sentence.plainly(phrasebook, "the kingdom").map(|text| capital(&text))
        }
        _ => None,
    }
}
