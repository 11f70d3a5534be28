//! One special edict being carried out, whole or not at all.

use super::affair;
use crate::campaign::Notes;
use crate::dice::{Path, Rolls, WrittenRolls};
use crate::kingdom::{Cause, Realm, Rule, Tie};
use crate::replay::{Affair, Halt, Happening, Month, Subject};
use crate::rules::Id;

/// One edict, or one piece of foreign business, being carried out.
pub struct EdictContext<'e> {
    pub rolls: Rolls<'e>,
    pub cause: Cause,
    pub subject: Subject,
    /// Added to its kingdom checks.
    pub bonus: i64,
    /// Whether it takes up what an event offered.
    pub is_offered: bool,
    /// Its kind of festival or its envoy's aim, as an offer names them.
    pub kind: String,
}

impl<'e> EdictContext<'e> {
    pub fn new(rolls: Rolls<'e>) -> Self {
        let cause = Cause::Rule(Rule::SpecialEdict);
        Self { rolls, cause, subject: Subject::default(), bonus: 0, is_offered: false, kind: String::new() }
    }
}

pub fn concern(month: &mut Month, context: &mut EdictContext<'_>, realm: Id<Realm>, tie: Tie) {
    (context.subject.realm, context.cause) = (Some(realm), Cause::Realm(realm, tie));
    affair::conceal(month, &context.subject);
}

/// Takes an edict whole or not at all, and marks its end in the log.
pub fn carry_out(month: &mut Month, take: impl FnOnce(&mut Month) -> Result<(), Halt>) -> Result<(), Halt> {
    month.attempt(take)?;
    month.record(Happening::Affair(Affair::Over));
    Ok(())
}

pub fn begin(month: &mut Month, context: &EdictContext<'_>) {
    month.record(Happening::Affair(Affair::Began(context.cause)));
}

/// Takes each entry of the turn's list `key` whole or not at all.
pub(super) fn run_each<'e, T>(
    month: &mut Month,
    key: &'static str,
    entries: &'e [T],
    parts: impl Fn(&'e T) -> (&'e WrittenRolls, &'e Notes),
    run: impl Fn(&mut Month, &'e T, &mut EdictContext<'e>) -> Result<(), Halt>,
) {
    for (index, entry) in entries.iter().enumerate() {
        let (rolls, notes) = parts(entry);
        let mut context = EdictContext::new(Rolls::new(rolls, Path::new(key).index(index), notes.span));
        _ = month.action(notes, |month| carry_out(month, |month| run(month, entry, &mut context)));
    }
}
