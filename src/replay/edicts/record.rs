//! What the log holds of special edicts and foreign business.

use std::sync::Arc;

use crate::dice::Outcome;
use crate::kingdom::{Cause, Person, Realm, Tie};
use crate::rules::Id;
use crate::rules::edicts::SpecialEdict;

#[derive(Clone, Debug)]
pub enum Affair {
    /// What follows, up to `Over`, is part of it.
    Issued {
        edict: SpecialEdict,
        leader: Option<Id<Person>>,
    },
    /// The same for business that is no edict.
    Began(Cause),
    Over,
    /// One turn of events, by the name of the chronicle's sentence for it.
    Came(&'static str, Box<Subject>),
    /// A sentence of the rules, in which {realm}, {place} and {thing} stand for those of the subject.
    Told(Arc<str>, Box<Subject>),
    /// A character's check; the die and the total are known only if the file gave them.
    SkillCheck {
        cause: Cause,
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
    pub place: Option<Cause>,
    /// A building or an army.
    pub thing: Option<Cause>,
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
    pub fn sources(&self) -> [Option<Cause>; 3] {
        [self.realm.map(|realm| Cause::Realm(realm, Tie::Itself)), self.place, self.thing]
    }

    pub fn realm(realm: Id<Realm>) -> Self {
        Self { realm: Some(realm), ..Self::default() }
    }

    pub fn with(&self, what: impl Into<Arc<str>>) -> Self {
        Self { what: what.into(), ..self.clone() }
    }

    pub fn counting(&self, count: i64) -> Self {
        Self { count, ..self.clone() }
    }
}
