//! Recording hexes: those of the opening position, gifts, and those that a turn first names.

use std::sync::Arc;

use indexmap::IndexMap;

use super::territory;
use crate::campaign::{HexEntry, HexRef, LandEntry, Notes};
use crate::kingdom::land::features;
use crate::kingdom::{Hex, Land, Where, lookup};
use crate::replay::Month;
use crate::replay::violations::is_the_later;
use crate::rules::Id;
use crate::source::{Code, Diagnostic, Span, Spanned};

const MOST_HEXES: usize = 5000;

fn add(month: &mut Month, label: &Arc<str>, entry: &HexEntry, span: Span) -> Option<Id<Hex>> {
    if !month.has_room(month.kingdom.land().hexes.len(), MOST_HEXES, "recorded hexes") {
        return None;
    }
    let position = month.kingdom.land().stagger.and_then(|_| {
        let position = match entry.at.as_ref().map(|at| &at.value[..]) {
            Some(&[column, row]) => Some((column, row)),
            Some(_) => None,
            None => Land::position_of(label),
        };
        let problem = Diagnostic::error(Code::BadValue, span, format!("the map cannot tell where \"{label}\" lies"));
        month.found(position.ok_or(problem.hint("label it like C4 or 0304, or add `at = [column, row]`")))
    });
    let origin = month.kingdom.origin(&Notes { span, ..entry.notes.clone() });
    let (label, name, terrain, has) = (label.clone(), entry.name.clone(), entry.terrain, entry.has.clone());
    let (claimed_in, cut_off) = (entry.claimed_in, entry.cut_off_in);
    let hex = Hex { label, name, position, terrain, has, claimed: false, claimed_in, cut_off, origin };
    let added = month.kingdom.land_mut().add_hex(hex).map_err(|other| {
        let other = &month.kingdom.land()[other];
        Diagnostic::error(Code::BadValue, span, format!("this is the same hex as {}", other.label))
            .see(other.origin.span(), "first given here")
            .hint("keep one of the two")
    });
    month.found(added)
}

/// Gained hexes are claimed whether or not they say so.
pub fn install(month: &mut Month, hexes: &IndexMap<Arc<str>, Spanned<HexEntry>>, gained: bool) -> Vec<Id<Hex>> {
    let mut added = Vec::new();
    for (label, entry) in hexes {
        let known = month.kingdom.land().find_hex(label).filter(|_| gained);
        let Some(id) = known.or_else(|| month.at(entry.span, |month| add(month, label, entry, entry.span))) else {
            continue;
        };
        if gained {
            month.action(&entry.notes, |month| territory::receive(month, Where::Hex(id)));
        } else {
            month.kingdom.land_mut()[id].claimed = entry.claimed;
        }
        added.push(id);
    }
    added
}

/// A clash with a settlement is reported on whichever comes later in the file.
pub fn check(month: &mut Month, hexes: &[Id<Hex>]) {
    for &id in hexes {
        let hex = month.kingdom.land()[id].clone();
        let mut problems = Vec::new();
        for (earlier, has) in hex.has.iter().enumerate().take(100) {
            problems.extend(features::check_land(month.kingdom, has.value, Where::Hex(id), earlier, has.span));
            problems.extend(check_replaced(month, &hex, earlier));
        }
        problems.retain(|problem| problem.code != Code::HexOccupied || is_the_later(problem));
        month.action(&hex.origin.notes.untold(), |month| month.report(problems));
    }
}

/// In play an upgrade takes the old feature away, so a hex cannot list both.
fn check_replaced(month: &Month, hex: &Hex, position: usize) -> Option<Diagnostic> {
    let (features, new) = (&month.rules.features, hex.has[position]);
    let old = hex.has[..position].iter().find(|old| features[new.value].upgrades.contains(&old.value))?;
    let (name, old_name) = (features.name(new.value), features.name(old.value));
    let message = format!("{} cannot hold both: a {name} replaces a {old_name}", hex.label);
    Some(
        Diagnostic::error(Code::HexOccupied, new.span, message).see(old.span, "it is here").hint("keep one of the two"),
    )
}

pub fn install_counts(month: &mut Month, entry: &LandEntry) {
    let counts = entry.hexes.0.iter().map(|(_, count)| count).chain(entry.has.values());
    for count in counts.filter(|count| !(0..=100_000).contains(&count.value)) {
        month.report([Diagnostic::error(Code::BadValue, count.span, format!("a count of hexes cannot be {count}"))
            .hint("give a number from 0 to 100000")]);
    }
    month.action(&entry.notes, |month| {
        month.kingdom.land_mut().unseen_size += entry.undisclosed;
        for (terrain, count) in entry.hexes.0.iter().copied().chain(entry.other_hexes.map(|count| (None, count))) {
            month.kingdom.land_mut().count_hexes(terrain, count.value.clamp(0, 100_000), count.span);
        }
        for (&feature, count) in &entry.has {
            month.kingdom.land_mut().count_features(feature, count.value.clamp(0, 100_000), count.span);
        }
        entry
            .has
            .iter()
            .for_each(|(&feature, count)| month.report(features::check_counts(month.kingdom, feature, count.span)));
    });
}

/// The land that an entry names. Where `may_be_new`, an unrecorded label with a terrain records the hex.
pub fn named(month: &mut Month, entry: &HexRef, may_be_new: bool) -> Option<Where> {
    let Some(label) = &entry.hex else { return Some(Where::Counted(entry.terrain)) };
    match lookup::hex(month.kingdom, label) {
        Ok(hex) => Some(Where::Hex(hex)),
        Err(_) if may_be_new && entry.terrain.is_some() => {
            let has = entry.has.iter().map(|&value| Spanned { value, span: month.span() }).collect();
            let (claimed, name, at, claimed_in, cut_off_in, notes) = Default::default();
            let new = HexEntry { terrain: entry.terrain, claimed, has, name, at, claimed_in, cut_off_in, notes };
            add(month, &label.value, &new, month.span()).map(Where::Hex)
        }
        Err(unknown) => {
            let is_terrain = month.rules.terrain.find(label).is_some();
            let hint = format!("for land kept as counts, write {{ terrain = \"{label}\" }}");
            month.found(Err(if is_terrain {
                Diagnostic { hints: vec![hint], fixes: Vec::new(), ..unknown }
            } else {
                unknown
            }))
        }
    }
}
