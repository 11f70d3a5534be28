//! Manors, and the books that they keep.

use toml::Table;

use super::entry::{all, entry, joined};
use super::{Writer, council, land, ongoing, settlements};
use crate::kingdom::{Manor, Village};
use crate::rules::Id;

/// None for a hidden one. A manor's books have no edicts, armies, affairs, renown or experience.
pub(super) fn manor(writer: Writer, id: Id<Manor>) -> Option<Table> {
    let Manor {
        name,
        place,
        advanced,
        seat,
        villages,
        rising,
        troops,
        holiday,
        months_away,
        origin,
        // Empty between months.
        begun: _,
        // It follows from the rest.
        was_supported: _,
    } = &writer.kingdom.land()[id];
    let seats = &writer.rules.manors.as_ref().filter(|_| !origin.is_hidden())?.seats;
    let books = &writer.kingdom.manor_view(id);
    let writer = Writer { kingdom: books, rules: &books.rules, ..writer };
    let village = |&Village { settlement, leader, has_thriven, hidden_with_manor: _ }: &Village| {
        let leader = books.leaders().find(|&(id, _)| Some(id) == leader);
        let own = entry! {
            "name" => settlements::name(writer, settlement),
            "leader" => leader.map(|(_, person)| council::leader(writer, person)),
            "has_thriven" => has_thriven,
        };
        joined([own, settlements::settlement(writer, settlement, false)])
    };
    let rising = rising.and_then(|(seat, work)| {
        Some(joined([entry! { "seat" => writer.name(seats, *seat)? }, settlements::left_of(work)]))
    });
    let keys = entry! {
        "seat" => seat.and_then(|seat| writer.name(seats, *seat)),
        "rising" => rising,
        "advanced" => *advanced,
        "treasury" => advanced.then_some(books.treasury),
        "unrest" => advanced.then_some(books.unrest),
        "troops" => troops.value,
        "stored_food" => books.stored_food,
        "months_away" => *months_away,
        "after_holiday" => *holiday == Some(writer.turn),
        "leaders" => council::leaders(writer),
        "village" => all(villages.iter().map(village)),
        "event" => all(books.events.iter().map(|event| ongoing::event(writer, event))),
        "modifier" => ongoing::modifiers(writer, &books.modifiers),
        "carried" => ongoing::carried(writer),
    };
    Some(joined([entry! { "name" => name }, land::site(writer, *place), keys]))
}
