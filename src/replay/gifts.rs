//! A turn's `gain`: land, settlements and buildings that come at no cost.

use super::land::{hexes, improvements, territory};
use super::settlements::existing;
use super::{Happening, Month};
use crate::campaign::{Gain, GainedHexes, Notes};
use crate::kingdom::lookup;

pub(super) fn receive(month: &mut Month, gain: &Gain) {
    month.action(&gain.notes, |month| {
        match &gain.hexes {
            GainedHexes::New(hexes) => {
                let added = hexes::install(month, hexes, true);
                hexes::check(month, &added);
            }
            GainedHexes::Listed(hexes) => hexes.iter().for_each(|entry| {
                month.action(&entry.terms.notes, |month| {
                    hexes::named(month, entry, true).map(|land| territory::receive(month, land))
                });
            }),
        }
        hexes::install_counts(month, &gain.land);
        let hexes = gain.land.hexes.0.iter().map(|(_, count)| count.value).sum();
        if hexes > 0 {
            let hidden = gain.land.notes.hidden;
            month.action(&Notes { span: month.span(), hidden, ..Notes::default() }, |month| {
                month.record(Happening::GainedLand { hexes });
            });
        }
        gain.settlements.iter().for_each(|entry| _ = existing::install_settlement(month, entry, true));
        for entry in &gain.buildings {
            let named = lookup::settlement(month.kingdom, entry.settlement.as_ref(), entry.terms.notes.span);
            let Some(settlement) = month.found(named) else { continue };
            let first = month.kingdom.land()[settlement].buildings.len();
            existing::install_buildings(month, settlement, entry);
            existing::check_installed(month, settlement, first);
        }
        gain.improvements.iter().for_each(|entry| improvements::improve(month, entry, true));
    });
}
