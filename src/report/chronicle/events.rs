//! Sentences about events, and the bonuses that they leave.

use super::narrator::{Narrator, facts, mention};
use super::things::counted;
use crate::document::signed;
use crate::kingdom::{Cause, Hex, Person, Scope, Settlement, Until};
use crate::rules::{Event, Figures, Id, Target};
use crate::source::list;

/// What the placeholders in the rules' sentences stand for.
#[derive(Default)]
pub struct Setting {
    pub place: String,
    pub leader: String,
}

impl Setting {
    pub fn fill(&self, text: &str) -> String {
        text.split("{place}").map(|part| part.replace("{leader}", &self.leader)).collect::<Vec<_>>().join(&self.place)
    }
}

impl Narrator<'_> {
    pub(super) fn setting(
        &self,
        event: Id<Event>,
        settlement: Option<Id<Settlement>>,
        hex: Option<Id<Hex>>,
        leader: Option<Id<Person>>,
    ) -> Setting {
        let (town, hex) = (settlement.and_then(|id| self.lens.settlement(id)), hex.and_then(|id| self.lens.hex(id)));
        let place = if self.kingdom.rules.events[event].target == Target::Hex { hex.or(town) } else { town.or(hex) };
        let leader = mention(leader.and_then(|id| self.leader(id)), "one of the council");
        Setting { place: mention(place, "the realm"), leader }
    }

    pub(super) fn event(&mut self, event: Id<Event>, new: bool, setting: &Setting) {
        let events = &self.kingdom.rules.events;
        self.open(events.name(event));
        if !new || events[event].told.is_none() {
            let key = if new { "event" } else { "event_went_on" };
            self.say(key, facts![event = events.name(event), place = setting.place.as_str()]);
        }
    }

    pub(super) fn modified(&mut self, figures: &Figures, scope: Scope, until: Until, cause: Cause) -> Option<()> {
        self.about(self.lens.name(cause))?;
        let effects = figures.iter().map(|(stat, amount)| format!("{}\u{a0}{}", stat.title(), signed(amount)));
        let mut effects = list(effects, "and");
        if let (Scope::Settlement(id), true) = (scope, figures.iter().all(|(stat, _)| stat.is_local())) {
            effects = format!("{effects} in {}", mention(self.lens.settlement(id), "one settlement"));
        }
        match until {
            Until::Never => self.say("lasting_effect", facts![effects = effects]),
            Until::Events => self.say("passing_effect", facts![effects = effects]),
            Until::EndOf(last) => {
                let time = counted("month", (last - self.record.number).max(1));
                self.say("timed_effect", facts![effects = effects, time = time]);
            }
        }
        Some(())
    }
}
