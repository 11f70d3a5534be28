//! Picking the settlement, hex or leader that an event strikes. What an entry already names is kept.

use super::tables::Site;
use super::text;
use crate::campaign::EventEntry;
use crate::dice::Dice;
use crate::kingdom::{Hex, Kingdom, RunningEvent, Settlement, Where, lookup};
use crate::rules::{Id, Target};

pub struct Aim<'a> {
    pub kingdom: &'a Kingdom,
    pub dice: &'a mut Dice,
    /// The hexes that events have spread to in this phase.
    pub spread_to: Vec<Id<Hex>>,
}

impl Aim<'_> {
    pub fn pick<T>(&mut self, choices: impl IntoIterator<Item = T>) -> Option<T> {
        self.take(&mut choices.into_iter().collect())
    }

    pub fn take<T>(&mut self, choices: &mut Vec<T>) -> Option<T> {
        let die = self.dice.unrecorded(choices.len() as i64).filter(|_| !choices.is_empty())?;
        Some(choices.remove(die as usize - 1))
    }

    /// One of `counts`, as likely as its count.
    pub fn pick_counted<T: Copy>(&mut self, counts: &[(T, i64)]) -> Option<T> {
        let mut left = self.dice.unrecorded(counts.iter().map(|(_, count)| count).sum())?;
        counts.iter().find_map(|&(choice, count)| {
            left -= count;
            (left <= 0).then_some(choice)
        })
    }

    /// The settlement and the hex that an entry names.
    pub fn place_of(&self, entry: &EventEntry) -> (Option<Id<Settlement>>, Option<Id<Hex>>) {
        let land = self.kingdom.land();
        let town = entry.settlement.as_ref().and_then(|name| lookup::find_settlement(self.kingdom, name));
        let hex = entry.hex.first().and_then(|label| land.find_hex(label)).or(town.and_then(|town| land[town].hex));
        (town.or(hex.and_then(|hex| land.towns_in(hex).next().map(|(id, _)| id))), hex)
    }

    /// Whether `entry` is this month's listing of `running`.
    pub fn continues(&self, entry: &EventEntry, running: &RunningEvent) -> bool {
        let (town, hex) = self.place_of(entry);
        let agrees = (town.is_none() || town == running.settlement) && (hex.is_none() || hex == running.hex);
        entry.kind == running.kind && (agrees || !running.begun)
    }

    /// An entry for an event that goes on. One that has only just spread has no place yet.
    pub fn listing(&self, running: &RunningEvent) -> EventEntry {
        let (land, mut entry) = (self.kingdom.land(), EventEntry::bare(running.kind));
        match (running.settlement, running.hex) {
            _ if !running.begun && !running.is_provoked_in(self.kingdom.turn) => {}
            (Some(town), _) => entry.settlement = Some(text(&land[town].name)),
            (None, hex) => entry.hex.extend(hex.map(|hex| text(&land[hex].label))),
        }
        if self.continues(&entry, running) { entry } else { EventEntry::bare(running.kind) }
    }

    /// Gives `entry` its target, and returns further entries if it strikes other settlements too.
    /// None means that there is nothing for it to strike. A `local` event strikes a settlement, whatever its kind.
    pub fn place(
        &mut self,
        entry: &mut EventEntry,
        running: Option<&RunningEvent>,
        local: bool,
    ) -> Option<Vec<EventEntry>> {
        let (land, event) = (self.kingdom.land(), &self.kingdom.rules.events[entry.kind]);
        if let Some(provoked) = running.filter(|running| running.is_provoked_in(self.kingdom.turn)) {
            entry.settlement = entry.settlement.take().or(self.listing(provoked).settlement);
        }
        let (begun, source) = (running.filter(|running| running.begun), running.filter(|running| !running.begun));
        let is_placed =
            begun.is_some() || entry.settlement.is_some() || !entry.hex.is_empty() || entry.terrain.is_some();
        match event.target {
            Target::Lots => return self.choose_lots(entry, begun),
            Target::Hexes => self.choose_hexes(entry)?,
            Target::FreeLot if begun.is_none() => self.choose_free_lot(entry)?,
            Target::Leader if entry.target.is_none() => self.choose_leader(entry)?,
            _ if is_placed => {}
            Target::Settlement => self.choose_town(entry, source)?,
            Target::Kingdom | Target::Hex if local && land.towns().next().is_some() => self.choose_town(entry, None)?,
            Target::Hex if self.kingdom.viewpoint().is_some() => self.choose_town(entry, None)?,
            Target::Hex => self.choose_hex(entry, source)?,
            Target::Wilds => {
                let is_frontier = |id| land.neighbours(id).any(|other| land[other].claimed);
                let wilds = land.all_hexes().filter(|(_, hex)| !hex.claimed && !hex.origin.is_hidden());
                entry.hex.extend(self.pick(wilds.filter(|&(id, _)| is_frontier(id))).map(|(_, hex)| text(&hex.label)));
            }
            _ => {}
        }
        Some(Vec::new())
    }

    /// Sets an event where its Danger came from, if it can strike there.
    pub fn put_at(&self, entry: &mut EventEntry, site: Site) {
        let (land, target) = (self.kingdom.land(), self.kingdom.rules.events[entry.kind].target);
        match site {
            Site::Settlement(town) if self.towns_for(entry).contains(&town) => {
                entry.settlement = Some(text(&land[town].name));
            }
            Site::Land(Where::Hex(hex)) if target == Target::Hex => entry.hex.push(text(&land[hex].label)),
            Site::Land(Where::Counted(terrain)) if target == Target::Hex => entry.terrain = terrain,
            _ => {}
        }
    }

    /// The settlements that have what the event needs.
    pub fn towns_for(&self, entry: &EventEntry) -> Vec<Id<Settlement>> {
        let (rules, needs) = (&self.kingdom.rules, &self.kingdom.rules.events[entry.kind].needs);
        let towns = self.kingdom.land().towns().filter(|(_, town)| needs.is_empty() || town.count(needs, rules) > 0);
        towns.map(|(id, _)| id).collect()
    }

    /// One that spreads stays in its settlement on an even chance, and else goes to the nearest.
    fn choose_town(&mut self, entry: &mut EventEntry, source: Option<&RunningEvent>) -> Option<()> {
        let (land, mut towns) = (self.kingdom.land(), self.towns_for(entry));
        if let Some(home) = source.and_then(|source| source.settlement) {
            let stays = towns.contains(&home) && (towns.len() == 1 || self.dice.unrecorded(2)? == 1);
            towns.retain(|&town| (town == home) == stays);
            let outward = land[home].hex.map(|hex| land.reachable(hex, |_| true)).unwrap_or_default();
            let nearest = outward.iter().find_map(|&hex| towns.iter().find(|&&town| land[town].hex == Some(hex)));
            towns = nearest.map_or(towns.clone(), |&nearest| vec![nearest]);
        }
        entry.settlement = Some(text(&land[self.pick(towns)?].name));
        Some(())
    }

    /// Any claimed hex; for one that spreads, one that is free of it, and beside its source if it can be.
    fn choose_hex(&mut self, entry: &mut EventEntry, source: Option<&RunningEvent>) -> Option<()> {
        let land = self.kingdom.land();
        let around = source.and_then(|source| source.hex).into_iter().flat_map(|hex| land.neighbours(hex));
        let struck = self.kingdom.events.iter().filter(|running| running.kind == entry.kind && running.begun);
        let struck: Vec<Id<Hex>> =
            struck.filter_map(|running| running.hex).chain(self.spread_to.iter().copied()).collect();
        let is_free = |hex: &Id<Hex>| land[*hex].claimed && (source.is_none() || !struck.contains(hex));
        let mut hexes: Vec<Id<Hex>> = around.filter(is_free).collect();
        if hexes.is_empty() {
            hexes.extend(land.claimed().map(|(id, _)| id).filter(is_free));
            if hexes.is_empty() {
                hexes.extend(land.claimed().map(|(id, _)| id));
            }
            let counted = land.counted.iter().map(|&(terrain, count)| (Some(terrain), count.value));
            if let Some(terrain) =
                self.pick_counted(&counted.chain([(None, hexes.len() as i64)]).collect::<Vec<_>>())?
            {
                entry.terrain = terrain;
                // An event that stops work must be somewhere, and land without even a terrain is nowhere.
                if terrain.is_none() && self.kingdom.rules.events[entry.kind].blocks.is_some() {
                    self.choose_town(entry, None);
                }
                return Some(());
            }
        }
        let hex = self.pick(hexes)?;
        self.spread_to.extend(source.map(|_| hex));
        entry.hex.push(text(&land[hex].label));
        Some(())
    }

    /// By role, unless several share it.
    fn choose_leader(&mut self, entry: &mut EventEntry) -> Option<()> {
        let kingdom = self.kingdom;
        let (_, person) = self.pick(kingdom.leaders())?;
        let name = person.name.as_deref().filter(|_| kingdom.seat(person.role).holders.len() > 1);
        entry.target = Some(text(name.unwrap_or(kingdom.rules.roles.name(person.role))));
        Some(())
    }
}
