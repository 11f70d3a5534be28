//! How special edicts and foreign business are logged, and kept hidden.

use crate::campaign::Notes;
use crate::kingdom::Origin;
use crate::replay::{Affair, Happening, Month, Subject};

/// Whatever concerns a hidden thing is itself hidden, to the end of the action.
pub fn conceal(month: &mut Month, subject: &Subject) {
    let mut things = subject.sources().into_iter().flatten();
    month.hide_if(things.any(|thing| month.kingdom.is_hidden_at(thing, month.kingdom.turn)));
}

/// Rolls or logs what the players do not read, within an action that they may know of. It must change nothing, and so
/// is no hidden action: after one of those, their edition works out every month twice.
pub fn unseen<T>(month: &mut Month, take: impl FnOnce(&mut Month) -> T) -> T {
    month.with_notes(&Notes { span: month.span(), hidden: true, ..Notes::default() }, take)
}

/// A note that is only in the GM's edition.
pub fn advise(month: &mut Month, text: String) {
    unseen(month, |month| month.record(Happening::Narrate(text.into())));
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
