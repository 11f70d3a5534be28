//! What the month before the opening position left for the first one.

use std::sync::Arc;

use super::{Month, events};
use crate::campaign::{Carried, FindEntry, KilledEntry, OfferEntry};
use crate::kingdom::items::{Find, FindKind};
use crate::kingdom::{Category, Cause, OpenOffer, Origin, Person, lookup};
use crate::rules::{Id, Offer, Stat};

/// Into whichever books are open.
pub fn install(month: &mut Month, carried: &Carried) {
    let Carried { anarchy, quiet, next_consumption, spoilage, unsettled, killed, demands, offers, finds } = carried;
    let (next_turn, books) = (month.kingdom.turn + 1, &mut **month.kingdom);
    books.anarchy = *anarchy || books.anarchy && !month.violations.as_played;
    (books.quiet, books.seems_quiet, books.spoilage) = (*quiet, *quiet, *spoilage);
    books.next_consumption = next_consumption.iter().map(|&it| (it, Cause::Column(Category::Events))).collect();
    for name in unsettled {
        let Some(role) = month.found(month.rules.roles.look_up(name, name.span)) else { continue };
        month.kingdom.seats[role.index()].unsettled_until = Some(next_turn);
    }
    killed.iter().for_each(|entry| _ = mourn(month, entry));
    demands.iter().for_each(|entry| _ = month.at(entry.span, |month| events::resume_demand(month, entry)));
    offers.iter().for_each(|entry| _ = offer(month, entry));
    finds.iter().for_each(|entry| _ = find(month, entry));
}

fn mourn(month: &mut Month, entry: &KilledEntry) -> Option<()> {
    let role = month.found(month.rules.roles.look_up(&entry.role, entry.role.span))?;
    let (turn, id) = (month.kingdom.turn, Id::new(month.kingdom.people.len()));
    let (title, pc, modifier, ability, scores, leadership, skill_ranks) = Default::default();
    let (name, boosts, origin) = (entry.name.clone(), Stat::CHECKS, Origin { since: turn, ..Origin::default() });
    let dead = Person { role, name, title, pc, modifier, ability, scores, boosts, leadership, skill_ranks, origin };
    Arc::make_mut(&mut month.kingdom.people).push(dead);
    month.kingdom.seats[role.index()].killed = Some((id, turn));
    Some(())
}

fn offer(month: &mut Month, entry: &OfferEntry) -> Option<()> {
    let town = entry.settlement.as_ref().map(|name| lookup::settlement(month.kingdom, Some(name), name.span));
    let realm = entry.realm.as_ref().map(|name| lookup::realm(month.kingdom, name));
    let (settlement, realm) = (month.found(town.transpose())?, month.found(realm.transpose())?);
    let terms = Offer { edict: entry.edict, kinds: entry.kinds.clone() };
    month.kingdom.affairs_mut().offers.push(OpenOffer { terms, settlement, realm, hidden: false });
    Some(())
}

fn find(month: &mut Month, entry: &FindEntry) -> Option<()> {
    let settlement = month.found(lookup::settlement(month.kingdom, entry.settlement.as_ref(), entry.span))?;
    let kind = entry.slot.map(FindKind::WithSlot).or(entry.chances.map(FindKind::Loose)).unwrap_or(FindKind::Better);
    let (turn, hidden) = (month.kingdom.turn, month.notes.hidden);
    month.kingdom.finds.push(Find { settlement, kind, most_gp: entry.most_gp, hidden, turn, entry: None });
    Some(())
}
