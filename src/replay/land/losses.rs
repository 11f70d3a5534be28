//! Losing land, and what becomes of land that a loss cuts off from the capital.

use super::{Halt, Happening, Month, Test};
use crate::campaign::HexRef;
use crate::dice::Cup;
use crate::kingdom::{Hex, Source, Where};
use crate::rules::{Id, Stat};

impl Month<'_> {
    pub(super) fn abandon(&mut self) {
        for entry in &self.turn.abandon {
            self.action(&entry.terms.notes, |month| {
                let land = month.land_of(entry, false)?;
                month.object(month.kingdom.check_order(month.span()));
                let has_town =
                    land.hex().is_some_and(|hex| month.kingdom.land().towns_in(hex).any(|(_, town)| town.ours));
                let (rules, cause) = (&month.rules.hexes, month.source_of(land));
                let unrest = if has_town { rules.abandon_settlement_unrest } else { rules.abandon_unrest };
                month.lose(land, entry, true);
                month.pay_if_priced(&entry.terms, cause);
                month.change_unrest(unrest, cause);
                Some(())
            });
        }
    }

    /// `entry` says what a hex kept as a count had, and whether a leader holds what is cut off.
    pub fn lose(&mut self, land: Where, entry: &HexRef, abandoned: bool) {
        let span = self.span();
        if let Some(problem) = self.kingdom.check_claimed(land, span) {
            return self.object([problem]);
        }
        self.record(Happening::Lost { land, abandoned });
        let joined = self.joined_to_capital();
        self.give_up(land, entry);
        self.cut_off(&joined, entry.held);
    }

    /// Hands hexes over together, so that none of them is first cut off by another, and gives their number.
    pub(super) fn cede(&mut self, entries: &[HexRef]) -> i64 {
        let (joined, size) = (self.joined_to_capital(), self.kingdom.size());
        for entry in entries {
            let Some(land) = self.land_of(entry, false) else { continue };
            match self.kingdom.check_claimed(land, entry.terms.notes.span) {
                Some(problem) => self.object([problem]),
                None => self.give_up(land, entry),
            }
        }
        let ceded = size - self.kingdom.size();
        self.cut_off(&joined, entries.iter().any(|entry| entry.held));
        ceded
    }

    fn give_up(&mut self, land: Where, entry: &HexRef) {
        let span = self.span();
        match land {
            Where::Hex(hex) => self.release(hex),
            Where::Counted(wanted) => {
                let counted = self.kingdom.land().counted.iter().filter(|(_, count)| count.value > 0);
                let terrain =
                    counted.map(|&(terrain, _)| terrain).min_by_key(|&terrain| (terrain != wanted, terrain.is_some()));
                self.kingdom.land_mut().count_hexes(terrain.flatten(), -1, span);
                entry.has.iter().for_each(|&feature| _ = self.remove_feature(feature, land));
            }
        }
    }

    fn release(&mut self, hex: Id<Hex>) {
        let rules = self.rules.clone();
        let lost = &mut self.kingdom.land_mut()[hex];
        (lost.claimed, lost.cut_off) = (false, None);
        lost.has.retain(|has| rules.hexes.keep_improvements || !rules.features[has.value].is_improvement());
        // A manor with its own books goes on without the kingdom.
        let towns = self.kingdom.kept_settlements().filter(|(_, town)| town.hex == Some(hex)).map(|(id, _)| id);
        for town in towns.collect::<Vec<_>>() {
            self.kingdom.land_mut()[town].ours = false;
            self.record(Happening::SettlementLost(town));
        }
        if self.kingdom.capital.is_some_and(|capital| !self.kingdom.land()[capital].ours) {
            let next = self.kingdom.land().towns().next().map(|(id, _)| id);
            self.kingdom.capital = next;
        }
    }

    /// The claimed hexes that can be reached from the capital, where the rules and the map make that matter.
    fn joined_to_capital(&self) -> Vec<Id<Hex>> {
        let land = self.kingdom.land();
        let matters = self.rules.hexes.rejoin_bonus.is_some() && land.stagger.is_some() && land.counted_size() == 0;
        let seat =
            self.kingdom.capital.and_then(|capital| land[capital].hex).filter(|&hex| matters && land[hex].claimed);
        seat.map(|hex| land.reachable(hex, |hex| hex.claimed)).unwrap_or_default()
    }

    fn cut_off(&mut self, joined_before: &[Id<Hex>], held: bool) {
        let joined = self.joined_to_capital();
        let is_cut = |hex: &Id<Hex>| !joined.is_empty() && !joined.contains(hex) && self.kingdom.land()[*hex].claimed;
        let hexes: Vec<Id<Hex>> = joined_before.iter().copied().filter(is_cut).collect();
        if hexes.is_empty() {
            return;
        }
        self.record(Happening::CutOff { hexes: hexes.clone(), held });
        for hex in hexes {
            if !held {
                self.release(hex);
            }
            self.kingdom.land_mut()[hex].cut_off = Some(self.kingdom.turn);
        }
    }

    /// After a claim, land that was cut off comes back if it can be reached again; each of its settlements needs a check.
    pub(super) fn rejoin(&mut self, cup: &mut Cup<'_>) -> Result<(), Halt> {
        let (Some(bonus), Some(&capital)) = (self.rules.hexes.rejoin_bonus, self.joined_to_capital().first()) else {
            return Ok(());
        };
        for hex in self.kingdom.land().reachable(capital, |hex| hex.claimed || hex.cut_off.is_some()) {
            let Some(since) = self.kingdom.land()[hex].cut_off else { continue };
            let (turn, rejoined) = (self.kingdom.turn, &mut self.kingdom.land_mut()[hex]);
            rejoined.cut_off = None;
            if !std::mem::replace(&mut rejoined.claimed, true) {
                rejoined.claimed_in = Some(turn);
                self.record(Happening::Claimed { land: Where::Hex(hex), cost: None });
            }
            for town in self.free_towns_in(hex) {
                let bonus = (bonus - (turn - since)).max(0);
                if self.check(cup, Test { bonus, ..Test::new(Source::Settlement(town), Stat::Stability) })?.passed() {
                    self.annex(town);
                }
            }
        }
        Ok(())
    }
}
