//! A manor's seat, its troops and those who lead it.

use super::Manor;
use crate::kingdom::{Kingdom, Person, Settlement};
use crate::rules::{Building, Id, Manors, Role};

/// The building whose figures a manor's seat has.
pub fn seat_building(kingdom: &Kingdom, manor: Id<Manor>) -> Option<Id<Building>> {
    kingdom.rules.manors.as_ref()?.seats[kingdom.land()[manor].seat?.value].building
}

pub fn seat_name(kingdom: &Kingdom, manor: Id<Manor>) -> Option<&str> {
    Some(kingdom.rules.manors.as_ref()?.seats.name(kingdom.land()[manor].seat?.value))
}

/// What its troops add to a manor's attacks.
pub fn offense(kingdom: &Kingdom, manor: Id<Manor>) -> i64 {
    kingdom.rules.manors.as_ref().map_or(0, |rules| rules.advanced.troop_offense) * kingdom.land()[manor].troops.value
}

/// The noble, if they are at home.
pub fn noble(kingdom: &Kingdom, manor: Id<Manor>) -> Option<Id<Person>> {
    kingdom.books(Some(manor)).seat(kingdom.rules.manors.as_ref()?.ruler()?).serving().next()
}

/// Whether those in this role add to a village, and only through it to these books.
pub fn leads_a_village(kingdom: &Kingdom, role: Id<Role>) -> bool {
    kingdom.viewpoint().and(kingdom.rules.manors.as_ref()).and_then(Manors::village_leader) == Some(role)
}

pub fn village_leader(kingdom: &Kingdom, village: Id<Settlement>) -> Option<Id<Person>> {
    let manor = kingdom.land()[village].manor?;
    let leader = kingdom.land()[manor].villages.iter().find(|own| own.settlement == village)?.leader?;
    let own = kingdom.books(Some(manor));
    own.seat(own.person(leader).role).serving().find(|&serving| serving == leader)
}
