//! Manors. One with its own books plays each phase after the kingdom, as a month within the month.

mod building;
mod founding;
mod history;
mod own;
mod sales;

use std::mem::{swap, take};

use super::{Entry, Happening, Month};
use crate::campaign::{ManorTurn, ModifierEntry, Notes};
use crate::dice::Path;
use crate::kingdom::{Allowance, Manor, Person, Rule, Settlement, Source, Until};
use crate::rules::{Building, Class, Id, ManorSeat, Step};
use crate::source::{Code, Diagnostic, own_name};

/// What a manor does that a kingdom does not.
#[derive(Clone, Debug)]
pub enum ManorDeed {
    /// A part of its own month. The leaders that this log names are those of the manor's books.
    Played(Vec<Entry>),
    Founded,
    /// It begins to keep its own books.
    Enfranchised,
    Granted(i64),
    SeatBegun {
        seat: Id<ManorSeat>,
        cost: i64,
    },
    /// The Treasury cannot pay for this month's work.
    SeatStalled(Id<ManorSeat>),
    SeatFinished(Id<ManorSeat>),
    Feast {
        village: Id<Settlement>,
        kind: Id<Building>,
        cost: i64,
    },
    Tribute(i64),
    /// The BP of a sale that go to the kingdom.
    Dues(i64),
    Holiday,
    Troops {
        from: i64,
        to: i64,
    },
    Deputy(Id<Person>),
    /// A village thrives for the first time.
    Thrives(Id<Settlement>),
    /// Whether full support was won or lost.
    Supported(bool),
}

/// What a manor's month knows beyond its books.
#[derive(Clone, Copy)]
pub(super) struct Fief<'a> {
    id: Id<Manor>,
    entry: &'a ManorTurn,
    /// Where that entry stands in the turn's list.
    position: usize,
    /// What the kingdom gets for a medium item.
    medium_bp: i64,
}

impl Month<'_> {
    fn manor_deed(&mut self, manor: Id<Manor>, deed: ManorDeed) {
        self.record(Happening::Manor(manor, deed));
    }

    /// Where a place in this month's entry lies within the kingdom's turn.
    pub fn in_the_turn(&self, path: Path) -> Path {
        self.fief.map_or(path, |fief| path.under("manor", fief.position))
    }

    fn manor_ids(&self) -> impl Iterator<Item = Id<Manor>> + use<> {
        (0..self.kingdom.land().manors.len()).map(Id::new)
    }

    /// Where the manor's entry stands in the turn's `manor` list.
    fn entry_of(&self, manor: Id<Manor>) -> Option<usize> {
        let name = own_name(&self.kingdom.land()[manor].name);
        self.turn.manors.iter().position(|entry| own_name(&entry.name) == name)
    }

    /// Takes steps in a manor's own books, and then settles what they mean for the kingdom.
    fn within(&mut self, id: Id<Manor>, steps: impl FnOnce(&mut Month<'_>)) {
        let (position, mut unwritten) = (self.entry_of(id), ManorTurn::default());
        unwritten.own.turn.notes.span = self.turn.span();
        let entry = position.map_or(&unwritten, |position| &self.turn.manors[position]);
        // An entry that is still to be written comes after those that are.
        let position = position.unwrap_or(self.turn.manors.len() + id.index());
        let (manor, notes) = (&self.kingdom.land()[id], &entry.own.turn.notes);
        let (name, hidden) = (manor.name.clone(), manor.origin.is_hidden() || notes.hidden || self.notes.hidden);
        let allow = [&self.notes.allow[..], &self.turn.notes.allow, &manor.origin.notes.allow].concat();
        let notes = Notes { span: notes.span, hidden, allow, ..Notes::default() };
        let fief = Fief { id, entry, position, medium_bp: self.sale_price(Class::Medium) };
        let (answered, needed, mut own) = (self.dice.answered(), self.needs.len(), self.kingdom.lend(id));
        let unrest = own.unrest;

        let mut month = Month::new(&mut own, &entry.own.turn, self.dice, self.judge);
        (month.fief, month.phase, month.notes, month.needs) =
            (Some(fief), self.phase, notes.clone(), take(&mut self.needs));
        steps(&mut month);
        let log = month.log;
        self.needs = month.needs;

        let unrest = own.unrest - unrest;
        self.kingdom.take_back(id, own);
        self.dice.move_answers(answered, |path| path.under("manor", position));
        for need in &mut self.needs[needed..] {
            (need.manor, need.path) = (Some(id), need.path.under("manor", position));
            need.text = format!("{}, in the [[turn.manor]] of {name}", need.text);
        }
        if !log.is_empty() {
            self.action(&notes, |month| month.answer_for(id, log, unrest));
        }
    }

    fn answer_for(&mut self, id: Id<Manor>, log: Vec<Entry>, unrest: i64) {
        let sent = log.iter().map(|entry| match entry.what {
            Happening::Manor(_, ManorDeed::Tribute(bp) | ManorDeed::Dues(bp)) => bp,
            _ => 0,
        });
        let sent = sent.sum();
        self.manor_deed(id, ManorDeed::Played(log));
        if self.kingdom.land().is_vassal(id) {
            self.change_treasury(sent, Source::Manor(id));
            self.change_unrest(unrest, Source::Manor(id));
        }
    }

    fn each_advanced(&mut self, mut steps: impl FnMut(&mut Month<'_>)) {
        for id in self.manor_ids() {
            if self.kingdom.land()[id].advanced {
                self.within(id, &mut steps);
            }
        }
    }

    pub(super) fn begin_manors(&mut self) {
        self.each_advanced(|month| month.begin_own_month());
    }

    /// The manors' part of the phase at `position`, with `take` for each step of those that keep their own books.
    pub(super) fn play_manors(&mut self, position: usize, take: &mut dyn FnMut(&mut Month<'_>, Step)) {
        if self.kingdom.land().manors.is_empty() {
            return;
        }
        self.phase = Some(position);
        if self.rules.phases[position].steps.contains(&Step::Leaders) {
            self.manor_ids().for_each(|id| self.oversee(id));
        }
        self.each_advanced(|month| month.take_steps(position, take));
    }

    /// What the kingdom decides about a manor.
    fn oversee(&mut self, id: Id<Manor>) {
        let Some(entry) = self.entry_of(id).map(|position| &self.turn.manors[position]) else { return };
        let quiet = Notes { story: None, secret: None, ..entry.own.turn.notes.clone() };
        self.action(&quiet, |month| {
            if entry.advanced && !std::mem::replace(&mut month.kingdom.land_mut()[id].advanced, true) {
                month.manor_deed(id, ManorDeed::Enfranchised);
            }
            if !month.kingdom.land()[id].advanced {
                let has_own_keys = entry.grant.or(entry.troops).is_some() || entry.tax_holiday.value;
                if entry.own.keeps_books || has_own_keys || entry.deputy.is_some() {
                    let message = format!("{} has no books of its own, so only its `leaders` belong here", entry.name);
                    let hint = "build, settle and sell for it in the turn itself, or add `advanced = true`";
                    month.object([Diagnostic::error(Code::BadValue, entry.name.span, message).hint(hint)]);
                }
                month.within(id, |own| own.appoint_in_manor(id, &entry.leaders));
            } else if let Some(grant) = entry.grant {
                month.object(month.kingdom.check_funds(grant.value, grant.span));
                month.manor_deed(id, ManorDeed::Granted(grant.value));
                month.at(grant.span, |month| month.change_treasury(-grant.value, Source::Manor(id)));
                let cause = Source::Rule(Rule::Grant);
                month.within(id, |own| own.at(grant.span, |own| own.change_treasury(grant.value, cause)));
            }
        });
    }

    pub(super) fn finish_manors(&mut self) {
        for (position, entry) in self.turn.manors.iter().enumerate() {
            let id = self.found(self.kingdom.manor_named(&entry.name));
            if let Some(first) = id.and_then(|id| self.entry_of(id)).filter(|&first| first != position) {
                let problem =
                    Diagnostic::error(Code::BadValue, entry.name.span, "this manor is listed twice in one turn");
                self.object([problem.see(self.turn.manors[first].name.span, "first here").hint("merge the two")]);
            }
        }
        for id in self.manor_ids() {
            self.within(id, |own| own.close_own_month(id));
        }
    }

    fn close_own_month(&mut self, id: Id<Manor>) {
        self.corrections();
        let turn = self.kingdom.turn;
        self.kingdom.modifiers.retain(|modifier| !matches!(modifier.until, Until::EndOf(last) if last <= turn));
        self.kingdom.allowance = Allowance::default();
        self.kingdom.land_mut()[id].begun.clear();
        self.end_absences();
        self.note_progress(id);
        if self.needs.is_empty() {
            self.expect_of_manor(id, &self.turn.expect);
        }
    }

    fn expect_of_manor(&mut self, id: Id<Manor>, expected: &crate::campaign::Expected) {
        let trade_gaps = |judge: &mut super::Judge| swap(&mut judge.gaps, judge.manor_gaps.entry(id).or_default());
        trade_gaps(self.judge);
        self.expect(expected);
        trade_gaps(self.judge);
    }

    fn note_progress(&mut self, id: Id<Manor>) {
        for (position, village) in self.kingdom.land()[id].villages.clone().into_iter().enumerate() {
            if !village.has_thriven && self.kingdom.thrives(village.settlement) {
                self.kingdom.land_mut()[id].villages[position].has_thriven = true;
                self.manor_deed(id, ManorDeed::Thrives(village.settlement));
            }
        }
        let supported = self.kingdom.is_supported(id);
        if supported != self.kingdom.land()[id].was_supported {
            self.kingdom.land_mut()[id].was_supported = supported;
            self.manor_deed(id, ManorDeed::Supported(supported));
        }
    }

    /// Whether the kingdom's modifier is for a manor or a village, and so has gone into that manor's books.
    pub(super) fn modifies_manor(&mut self, entry: &ModifierEntry, source: Source) -> bool {
        let name = entry.settlement.as_ref().filter(|_| self.kingdom.viewpoint().is_none());
        let Some((name, id)) = name.and_then(|name| Some((name, self.kingdom.manor_around(name)?))) else {
            return false;
        };
        let entry =
            ModifierEntry { settlement: self.kingdom.find_settlement(name).map(|_| name.clone()), ..entry.clone() };
        self.within(id, |own| own.at(entry.notes.span, |own| own.install_modifier(&entry, source)));
        true
    }
}
