//! How special edicts and foreign business are logged, and kept hidden.

use crate::kingdom::Origin;
use crate::replay::{Affair, Happening, Month, Subject};

/// Whatever concerns a hidden thing is itself hidden, to the end of the action.
pub fn conceal(month: &mut Month, subject: &Subject) {
    let mut things = subject.sources().into_iter().flatten();
    month.hide_if(things.any(|thing| month.kingdom.is_hidden_at(thing, month.kingdom.turn)));
}

/// The origin of something that the action being taken leaves behind.
pub fn origin(month: &Month) -> Origin {
    month.kingdom.origin(&month.notes.untold())
}

/// Goes on with something that an earlier action left behind.
pub fn follow_up<T>(month: &mut Month, origin: &Origin, subject: &Subject, take: impl FnOnce(&mut Month) -> T) -> T {
    month.at(origin.span(), |month| {
        month.hide_if(origin.is_hidden());
        conceal(month, subject);
        take(month)
    })
}

pub fn tell(month: &mut Month, subject: &Subject, key: &'static str) {
    month.record(Happening::Affair(Affair::Came(key, Box::new(subject.clone()))));
}
