//! Hexes that are simply there, in the opening position or as a gift.

use std::sync::Arc;

use indexmap::IndexMap;

use super::Month;
use super::install::is_the_later;
use crate::campaign::{HexEntry, LandEntry, Notes};
use crate::kingdom::{Hex, Land, Where};
use crate::rules::Id;
use crate::source::{Code, Diagnostic, Span, Spanned};

const MOST_HEXES: usize = 5000;

impl Month<'_> {
    pub(super) fn add_hex(&mut self, label: &Arc<str>, entry: &HexEntry, span: Span) -> Option<Id<Hex>> {
        if !self.has_room(self.kingdom.land().hexes.len(), MOST_HEXES, "recorded hexes") {
            return None;
        }
        let position = self.kingdom.land().stagger.and_then(|_| {
            let position = match entry.at.as_ref().map(|at| &at.value[..]) {
                Some(&[column, row]) => Some((column, row)),
                Some(_) => None,
                None => Land::position_of(label),
            };
            let problem =
                Diagnostic::error(Code::BadValue, span, format!("the map cannot tell where \"{label}\" lies"));
            self.found(position.ok_or(problem.hint("label it like C4 or 0304, or add `at = [column, row]`")))
        });
        let origin = self.kingdom.origin(&Notes { span, ..entry.notes.clone() });
        let (label, name, terrain, has) = (label.clone(), entry.name.clone(), entry.terrain, entry.has.clone());
        let hex = Hex { label, name, position, terrain, has, claimed: false, claimed_in: None, cut_off: None, origin };
        let added = self.kingdom.land_mut().add_hex(hex).map_err(|other| {
            let other = &self.kingdom.land()[other];
            Diagnostic::error(Code::BadValue, span, format!("this is the same hex as {}", other.label))
                .see(other.origin.span(), "first given here")
                .hint("keep one of the two")
        });
        self.found(added)
    }

    /// Gained hexes are claimed whether or not they say so.
    pub(super) fn install_hexes(
        &mut self,
        hexes: &IndexMap<Arc<str>, Spanned<HexEntry>>,
        gained: bool,
    ) -> Vec<Id<Hex>> {
        let mut added = Vec::new();
        for (label, entry) in hexes {
            let known = self.kingdom.land().find_hex(label).filter(|_| gained);
            let Some(id) = known.or_else(|| self.at(entry.span, |month| month.add_hex(label, entry, entry.span)))
            else {
                continue;
            };
            if gained {
                self.action(&entry.notes, |month| month.receive(Where::Hex(id)));
            } else {
                self.kingdom.land_mut()[id].claimed = entry.claimed;
            }
            added.push(id);
        }
        added
    }

    /// A clash with a settlement is reported on whichever comes later in the file.
    pub(super) fn check_hexes(&mut self, hexes: &[Id<Hex>]) {
        for &id in hexes {
            let hex = self.kingdom.land()[id].clone();
            let mut problems = Vec::new();
            for (earlier, has) in hex.has.iter().enumerate().take(100) {
                problems.extend(self.kingdom.check_feature(has.value, Where::Hex(id), earlier, has.span));
                problems.extend(self.check_replaced(&hex, earlier));
            }
            problems.retain(|problem| problem.code != Code::HexOccupied || is_the_later(problem));
            self.action(&Notes { story: None, secret: None, ..hex.origin.notes }, |month| month.object(problems));
        }
    }

    /// In play an upgrade takes the old feature away, so a hex cannot list both.
    fn check_replaced(&self, hex: &Hex, position: usize) -> Option<Diagnostic> {
        let (features, new) = (&self.rules.features, hex.has[position]);
        let old = hex.has[..position].iter().find(|old| features[new.value].upgrades.contains(&old.value))?;
        let (name, old_name) = (features.name(new.value), features.name(old.value));
        let message = format!("{} cannot hold both: a {name} replaces a {old_name}", hex.label);
        Some(
            Diagnostic::error(Code::HexOccupied, new.span, message)
                .see(old.span, "it is here")
                .hint("keep one of the two"),
        )
    }

    pub(super) fn install_land(&mut self, entry: &LandEntry) {
        let counts = entry.hexes.0.iter().map(|(_, count)| count).chain(entry.has.values());
        for count in counts.filter(|count| !(0..=100_000).contains(&count.value)) {
            self.object([Diagnostic::error(Code::BadValue, count.span, format!("a count of hexes cannot be {count}"))
                .hint("give a number from 0 to 100000")]);
        }
        for &(terrain, count) in &entry.hexes.0 {
            self.kingdom.land_mut().count_hexes(terrain, count.value.clamp(0, 100_000), count.span);
        }
        for (&feature, count) in &entry.has {
            self.kingdom.land_mut().count_features(feature, count.value.clamp(0, 100_000), count.span);
        }
        for (&feature, count) in &entry.has {
            let problems = self.kingdom.check_counts(feature, count.span);
            self.action(&entry.notes, |month| month.object(problems));
        }
    }
}
