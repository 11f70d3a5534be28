//! How many days an army takes to get somewhere.

use crate::kingdom::{Army, Hex, Kingdom};
use crate::rules::war::{Knack, Marching};
use crate::rules::{Id, Terrain};

/// Where it stands, or where its garrison does.
pub fn hex_of(kingdom: &Kingdom, army: &Army) -> Option<Id<Hex>> {
    army.garrison.and_then(|town| kingdom.land()[town].hex).or(army.hex)
}

/// None where the map, the army's place or its speed is not known, and for an army that teleports.
pub fn days_to(kingdom: &Kingdom, army: &Army, to: Id<Hex>) -> Option<i64> {
    let war = &kingdom.rules.war;
    let (rules, speed) = (war.marching.as_ref()?, army.speed.filter(|&speed| speed > 0)?);
    let from = hex_of(kingdom, army).filter(|_| !army.can(war, Knack::Teleports))?;
    let slowed_by = hindrances(kingdom, rules, army);
    let length = kingdom.land().way_length(from, to, |hex| {
        let is_difficult = hex.terrain.is_some_and(|terrain| slowed_by.contains(&terrain));
        if is_difficult && !hex.has_any(&rules.eased_by, &kingdom.rules) { 2 } else { 1 }
    })?;
    let length = if army.is_foraging(war) { length * 2 } else { length };
    Some((length + speed - 1) / speed)
}

fn hindrances(kingdom: &Kingdom, rules: &Marching, army: &Army) -> Vec<Id<Terrain>> {
    let edges = army.edges(&kingdom.rules.war);
    let is_at_home = |terrain: Id<Terrain>| {
        let mut knacks = edges.iter().filter(|held| held.edge.can.contains(&Knack::Unhindered));
        knacks.any(|held| held.choice.is_none_or(|name| kingdom.rules.terrain.find(name) == Some(terrain)))
    };
    rules.difficult.iter().copied().filter(|&terrain| !is_at_home(terrain)).collect()
}
