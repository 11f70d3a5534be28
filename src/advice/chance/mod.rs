//! What chance brings to an Event phase: which events, and what they strike. No file records these dice, only their result.

mod aim;
mod tables;
#[cfg(test)]
mod tests;
mod victims;

use std::collections::VecDeque;

use aim::Aim;
pub use tables::Draw;
use tables::{Drawn, Retry};

use crate::campaign::EventEntry;
use crate::dice::Dice;
use crate::kingdom::{Kingdom, RunningEvent, events, lookup};
use crate::source::{Span, Text};

/// How often an event that strikes twice looks for another place.
const TRIES_ELSEWHERE: usize = 20;

/// The entries of an Event phase.
pub struct Agenda {
    /// The file's own, with their targets filled in; then events that go on; then new ones.
    pub entries: Vec<EventEntry>,
    /// None if the file already says what happens, or the rules have no random events.
    pub draw: Option<Draw>,
    /// The positions of entries that name more buildings than the event may turn out to wreck.
    generous: Vec<usize>,
}

impl Agenda {
    /// `written` is the turn's `events`; without that key, an event is rolled for.
    pub fn new(kingdom: &Kingdom, written: Option<&[EventEntry]>, dice: &mut Dice) -> Self {
        let mut agenda = Self { entries: Vec::new(), draw: None, generous: Vec::new() };
        let mut aim = Aim { kingdom, dice, spread_to: Vec::new() };
        let mut waiting: Vec<&RunningEvent> = kingdom.events.iter().collect();
        waiting.sort_by_key(|running| !running.begun);
        let mut further = Vec::new();
        for entry in written.unwrap_or_default() {
            let position = waiting.iter().position(|running| aim.continues(entry, running));
            let running = position.map(|position| waiting.remove(position));
            let mut entry = entry.clone();
            further.extend(aim.place(&mut entry, running, false).unwrap_or_default());
            agenda.push(entry, running, &mut aim);
        }
        for running in waiting.into_iter().filter(|running| !events::is_left_behind(kingdom, running)) {
            let mut entry = aim.listing(running);
            further.extend(aim.place(&mut entry, Some(running), false).unwrap_or_default());
            agenda.push(entry, Some(running), &mut aim);
        }
        further.into_iter().for_each(|entry| agenda.push(entry, None, &mut aim));
        if written.is_none() {
            agenda.draw_new(&mut aim);
        }
        agenda
    }

    fn draw_new(&mut self, aim: &mut Aim) {
        let Some((mut draw, events)) = tables::draw(aim) else { return };
        let (mut events, mut once_only) = (VecDeque::from(events), Vec::new());
        while let Some(drawn) = events.pop_front() {
            let (Drawn { event: kind, local, mut site, .. }, mut placed) = (drawn, None);
            for _ in 0..TRIES_ELSEWHERE {
                let mut entry = EventEntry::bare(kind);
                site.take().into_iter().for_each(|site| aim.put_at(&mut entry, site));
                let Some(further) = aim.place(&mut entry, None, local) else { break };
                let is_twin = |other: &EventEntry| other.kind == kind && aim.place_of(other) == aim.place_of(&entry);
                let is_elsewhere = !self.entries.iter().any(is_twin);
                placed = Some((entry, further));
                if is_elsewhere {
                    break;
                }
            }
            if let Some((entry, further)) = placed {
                once_only.extend((!drawn.may_repeat).then_some(kind));
                [entry].into_iter().chain(further).for_each(|one| self.push(one, None, aim));
            } else if let Some(table) = drawn.otherwise {
                let retry = Retry { site: drawn.site, once_only: once_only.clone() };
                events.extend(tables::roll_on(table, Some(retry), aim, &mut draw).unwrap_or_default());
                draw.rerolled.push(kind);
            } else {
                draw.spared.push(kind);
            }
        }
        self.draw = Some(draw);
    }

    fn push(&mut self, mut entry: EventEntry, running: Option<&RunningEvent>, aim: &mut Aim) {
        if aim.choose_wrecks(&mut entry, running).is_some() {
            self.generous.push(self.entries.len());
        }
        if running.is_none_or(|running| !running.begun) {
            aim.choose_demand(&mut entry);
        }
        self.entries.push(entry);
    }

    /// Once the phase is played, drops the buildings that were marked but came to no harm.
    pub fn spare_the_unharmed(&mut self, before: &Kingdom, after: &Kingdom) {
        for &position in &self.generous {
            let entry = &mut self.entries[position];
            let Ok(town) = lookup::settlement(before, entry.settlement.as_ref(), Span::default()) else { continue };
            let harmed = before.land()[town].working().filter(|&(id, _)| !after.land()[town][id].works()).count();
            entry.at.truncate(harmed);
            entry.building.truncate(harmed - entry.at.len());
            entry.district.take_if(|_| entry.at.is_empty());
        }
    }
}

fn text(name: &str) -> Text {
    Text { value: name.into(), span: Span::default() }
}
