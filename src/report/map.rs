//! The hex map, of what the reader knows.

use foldhash::HashMap;

use super::Edition;
use super::edition::slug;
use super::reference::words::capital;
use crate::campaign::Stagger;
use crate::draw::map::{self, Map};
use crate::kingdom::{Cause, Hex, Kingdom};
use crate::rules::{Feature, Id};

impl Edition<'_> {
    /// The map of `kingdom`, with the claims made after turn `since` marked as new; none if there is nothing to draw.
    pub(super) fn map(&self, kingdom: &Kingdom, since: i64) -> Option<Map> {
        let (rules, land, lens) = (&*kingdom.rules, kingdom.land(), self.at(kingdom.turn));
        let stagger = match land.stagger? {
            Stagger::OddColumns => map::Stagger::OddColumns,
            Stagger::EvenColumns => map::Stagger::EvenColumns,
            Stagger::OddRows => map::Stagger::OddRows,
            Stagger::EvenRows => map::Stagger::EvenRows,
        };
        let feature = |(id, feature): (Id<Feature>, &Feature)| {
            let name = rules.features.name(id);
            map::Feature { name: capital(name), icon: slug(feature.icon.as_deref().unwrap_or(name)), hidden: false }
        };
        let features: HashMap<_, _> = rules.features.iter().map(|entry| (entry.0, feature(entry))).collect();
        let town = |hex: Id<Hex>| {
            if let Some((id, _)) = land.manor_in(hex) {
                let named = lens.name(Cause::Manor(id))?;
                return Some(map::Town { name: named.name, capital: false, manor: true, hidden: named.hidden });
            }
            land.towns_in(hex).find_map(|(id, _)| {
                let named = lens.settlement(id)?;
                Some(map::Town {
                    name: named.name,
                    capital: kingdom.capital == Some(id),
                    manor: false,
                    hidden: named.hidden,
                })
            })
        };
        let drawn = |(id, hex): (Id<Hex>, &Hex)| {
            let (column, row) = hex.position?;
            Some(map::Hex {
                cell: (column as i32, row as i32),
                hidden: lens.mark(&hex.origin)?,
                label: hex.label.to_string(),
                terrain: capital(hex.terrain.map_or("", |terrain| rules.terrain.name(terrain))),
                looks_like: hex.terrain.and_then(|terrain| rules.terrain[terrain].icon.as_deref()).map(str::to_owned),
                name: hex.name.as_deref().map(str::to_owned),
                claimed: hex.claimed,
                newly_claimed: hex.claimed && hex.claimed_in > Some(since.max(self.history.opening.number)),
                features: hex.has.iter().map(|has| features[&has.value].clone()).collect(),
                town: town(id),
            })
        };
        let hexes: Vec<map::Hex> = land.all_hexes().filter_map(drawn).collect();
        (!hexes.is_empty()).then(|| Map { name: self.content.campaign.kingdom.name.to_string(), stagger, hexes })
    }
}
