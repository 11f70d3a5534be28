//! An open event that goes on or ends in secret stays for the players as they last saw it.
//!
//! The Event phase takes the events out of the books while it plays them, so `Facts` cannot follow them.

use std::sync::Arc;

use super::HiddenAction;
use super::facts::Part;
use crate::kingdom::events::is_left_behind;
use crate::kingdom::{Cause, Kingdom, Manor, Origin, RunningEvent};
use crate::rules::Id;

/// An event as it was before a hidden action, and the manor in whose books it is.
pub(super) type LastSeen = (Option<Id<Manor>>, RunningEvent);

/// Before an entry plays this event. A hidden entry is then one that `reveal` knows by the event's name.
pub fn play(kingdom: &mut Kingdom, event: &RunningEvent) {
    let (manor, secrets) = (kingdom.viewpoint(), &mut kingdom.secrets);
    if let Some(action) = &mut secrets.open {
        (action.event, action.began) = (Some(event.kind), (event.origin.span(), event.origin.since));
        action.last_seen.extend((event.begun && !event.origin.is_hidden()).then(|| (manor, event.clone())));
        return;
    }
    let is_outdated = |(books, old): &LastSeen| {
        let is_in_its_place = (old.kind, old.settlement, old.hex) == (event.kind, event.settlement, event.hex);
        *books == manor && if event.begun { is_same(old, event) } else { is_in_its_place }
    };
    if secrets.actions.iter().flat_map(|action| &action.last_seen).any(is_outdated) {
        for action in Arc::make_mut(&mut secrets.actions) {
            action.last_seen.retain(|seen| !is_outdated(seen));
        }
    }
}

/// The kingdom is rid of an event with its place, which it may have lost in secret.
pub fn leave_behind(kingdom: &mut Kingdom, event: RunningEvent) {
    let place = [event.hex.map(Cause::Hex), event.settlement.map(Cause::Settlement)];
    let is_there = |part: &Part| matches!(part, &Part::Thing(it) if place.contains(&Some(it)));
    let lost_it = |action: &HiddenAction| action.origin.is_hidden() && action.changed.iter().any(is_there);
    if let Some(at) = kingdom.secrets.actions.iter().rposition(lost_it) {
        Arc::make_mut(&mut kingdom.secrets.actions)[at].last_seen.push((None, event));
    }
}

/// A copy for what the action being taken begins, spreads or demands, which is hidden if that action is.
pub fn offshoot(kingdom: &Kingdom, event: &RunningEvent) -> RunningEvent {
    let mut event = event.clone();
    let made_in = kingdom.origin(&Default::default()).made_in;
    if made_in.is_some() && !event.origin.is_hidden() {
        event.origin = Origin { made_in, revealed: None, ..event.origin };
    }
    event
}

/// Puts each such event back as it was before the first action that is still hidden.
pub(super) fn restore(known: &mut Kingdom) {
    let actions = known.secrets.actions.clone();
    let hidden = actions.iter().filter(|action| action.origin.is_hidden());
    for (manor, event) in hidden.flat_map(|action| &action.last_seen).rev() {
        if manor.is_some() || !is_left_behind(known, event) {
            let events = &mut known.books_mut(*manor).events;
            events.retain(|other| !is_same(other, event));
            // Its place in the list would show whether it has ended.
            events.insert(0, event.clone());
        }
    }
}

fn is_same(one: &RunningEvent, other: &RunningEvent) -> bool {
    (one.kind, one.begun, one.origin.span()) == (other.kind, other.begun, other.origin.span())
}
