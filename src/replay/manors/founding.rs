//! The manors of the opening position, and the founding of villages.

use super::ManorDeed;
use crate::campaign::{ManorEntry, Notes, Settle, Side, VillageEntry};
use crate::kingdom::{District, Manor, Rule, SETTLEMENTS, Settlement, Source, Village, Where};
use crate::replay::{Happening, Month};
use crate::rules::{Act, Id};
use crate::source::{Code, Diagnostic, Span, Text};

const MOST_MANORS: usize = 50;

impl Month<'_> {
    pub(in crate::replay) fn install_manor(&mut self, entry: &ManorEntry) {
        self.action(&entry.notes, |month| {
            let place = month.site_of(entry.hex.as_ref(), entry.terrain);
            let span = entry.hex.as_ref().map_or(entry.notes.span, |hex| hex.span);
            let id = month.add_manor(&entry.name, place, span)?;
            let manor = &mut month.kingdom.land_mut()[id];
            (manor.advanced, manor.seat) = (entry.advanced, entry.seat);
            if !entry.advanced {
                let free = "a manor with `advanced = true` can do without a kingdom";
                let unclaimed = place.hex().and_then(|_| month.kingdom.check_claimed(place, span));
                month.object(unclaimed.map(|problem| problem.hint(free)));
                let own = [entry.treasury, entry.unrest, entry.troops].into_iter().flatten().map(|given| given.span);
                for span in own.chain(entry.events.iter().map(|event| event.terms.notes.span)) {
                    month.needless(span, "this manor has no books of its own", "add `advanced = true`");
                }
            }
            month.within(id, |own| own.at(entry.notes.span, |own| own.furnish(id, entry)));
            Some(())
        });
    }

    fn furnish(&mut self, id: Id<Manor>, entry: &ManorEntry) {
        entry
            .villages
            .iter()
            .for_each(|village| _ = self.action(&village.notes, |own| own.install_village(id, village)));
        self.appoint_in_manor(id, &entry.leaders);
        if entry.advanced {
            let cause = Source::Rule(Rule::Opening);
            entry.treasury.iter().for_each(|bp| self.at(bp.span, |own| own.change_treasury(bp.value, cause)));
            entry.unrest.iter().for_each(|unrest| self.at(unrest.span, |own| own.change_unrest(unrest.value, cause)));
            entry.troops.into_iter().for_each(|troops| self.keep_troops(id, troops));
            entry.events.iter().for_each(|event| self.resume_event(event));
        }
        self.log.retain(|entry| matches!(entry.what, Happening::Change { .. }));
    }

    /// Once the opening's modifiers are in.
    pub(in crate::replay) fn review_manor(&mut self, entry: &ManorEntry) {
        let Some(id) = self.kingdom.find_manor(&entry.name) else { return };
        self.within(id, |own| {
            own.note_progress(id);
            own.log.clear();
            own.expect_of_manor(id, &entry.expect);
        });
    }

    fn install_village(&mut self, manor: Id<Manor>, entry: &VillageEntry) -> Option<()> {
        self.object(self.kingdom.check_next_village(manor, true, entry.name.span));
        let id = self.add_village(manor, &entry.name, &entry.water, self.kingdom.turn, entry.notes.hidden)?;
        entry.buildings.iter().for_each(|building| self.install_buildings(id, building));
        self.check_installed(id, 0);
        self.judge_housing(id);
        let village = &mut self.kingdom.land_mut()[id];
        let feasts = village.buildings.iter().filter(|built| self.rules.buildings[built.kind].village.feast);
        for span in feasts.map(|built| built.origin.span()).collect::<Vec<_>>() {
            self.needless(span, "this is held for a month, and leaves nothing standing", "put it in a turn's `build`");
        }
        self.stock(&entry.items, Some(id));
        self.lead_village(manor, id, entry.leader.as_ref().and_then(|leader| leader.0.as_ref()));
        Some(())
    }

    /// `site` is where the file gives its hex.
    fn add_manor(&mut self, name: &Text, place: Where, site: Span) -> Option<Id<Manor>> {
        let (all, land) = (self.rules.clone(), self.kingdom.land());
        let Some(rules) = &all.manors else {
            let hint = "add them at the top of the file: rules = [\"kingmaker\", \"villages-and-manors\"]";
            return self
                .found(Err(Diagnostic::error(Code::BadValue, name.span, "these rules have no manors").hint(hint)));
        };
        if let Some(other) = self.kingdom.find_manor(name) {
            let problem = Diagnostic::error(Code::BadValue, name.span, format!("there are two manors called {name}"));
            return self.found(Err(problem.see(land[other].origin.span(), "the first is here").hint("rename one")));
        }
        let problems = match place.hex().and_then(|hex| land.manor_in(hex)) {
            Some((_, rival)) => {
                let problem =
                    Diagnostic::error(Code::HexOccupied, site, format!("this hex already holds {}", rival.name));
                vec![problem.see(rival.origin.span(), "it is here").hint("a hex has room for one manor")]
            }
            None => self.kingdom.check_town_site(place, None, site),
        };
        let count = land.manors.len();
        self.object(problems);
        let origin = self.kingdom.origin(&self.notes);
        self.has_room(count, MOST_MANORS, "manors")
            .then(|| self.kingdom.add_manor(name.value.clone(), place, origin, rules))
    }

    fn add_village(
        &mut self,
        manor: Id<Manor>,
        name: &Text,
        water: &[Side],
        ready: i64,
        hidden: bool,
    ) -> Option<Id<Settlement>> {
        if let Some(other) = self.kingdom.find_settlement(name) {
            let problem = Diagnostic::error(Code::BadValue, name.span, format!("there is already a {name}"))
                .see(self.kingdom.land()[other].origin.span(), "it is here");
            return self.found(Err(problem.hint("a village is one district, so each new one needs a name of its own")));
        }
        let origin = self.kingdom.origin(&Notes { span: self.span(), ..Notes::default() });
        let district = District { name: None, water: water.to_vec(), ready, origin };
        let settlement = self.add_settlement(name, self.kingdom.land()[manor].place, district)?;
        let land = self.kingdom.land_mut();
        let hidden_with_manor = land[manor].origin.is_hidden() && !hidden;
        land[settlement].manor = Some(manor);
        land[settlement].origin.notes.hidden |= hidden_with_manor;
        land[manor].villages.push(Village { settlement, leader: None, has_thriven: false, hidden_with_manor });
        Some(settlement)
    }

    /// Whether a turn's `settle` is about a village.
    pub(in crate::replay) fn settles_village(&self, entry: &Settle) -> bool {
        let is_village = |id: Id<Settlement>| self.kingdom.land()[id].manor.is_some();
        self.fief.is_some()
            || entry.manor.is_some()
            || self.kingdom.find_settlement(&entry.name).is_some_and(is_village)
    }

    pub(in crate::replay) fn settle_village(&mut self, entry: &Settle) -> Option<()> {
        let (span, has_site) = (self.span(), entry.hex.is_some() || entry.terrain.is_some());
        let manor = match (self.kingdom.viewpoint(), &entry.manor) {
            (Some(manor), _) => manor,
            (None, Some(name)) if has_site && self.kingdom.find_manor(name).is_none() => {
                let place = self.site_of(entry.hex.as_ref(), entry.terrain);
                // The entry's story is the village's.
                let notes = Notes { span, ..Notes::default() };
                let manor = self.action(&notes, |month| month.add_manor(name, place, span))?;
                self.manor_deed(manor, ManorDeed::Founded);
                manor
            }
            (None, Some(name)) => self.found(self.kingdom.manor_named(name))?,
            (None, None) => self.kingdom.manor_around(&entry.name)?,
        };
        let (kingdom, place) = (&*self.kingdom, self.kingdom.land()[manor].place);
        let problems = [
            kingdom.check_keeper(manor, span).or_else(|| kingdom.check_next_village(manor, false, span)),
            kingdom.check_order(span),
            kingdom.forbidden(|vacancy| vacancy.forbids.contains(&Act::Settle), "found a village", span),
            kingdom.check_limit(SETTLEMENTS, span),
            kingdom.check_claimed(place, span).filter(|_| !kingdom.land()[manor].advanced),
        ];
        let site = kingdom.site_terms(place, false);
        let ready = kingdom.turn + site.map_or(0, |(_, months)| months);
        let settlement = self.add_village(manor, &entry.name, &entry.water, ready, entry.terms.notes.hidden)?;
        self.object(problems.into_iter().flatten());
        self.kingdom.allowance.spend(SETTLEMENTS, span);
        if site.is_none() && entry.terms.cost.is_none() {
            self.unpriced("this site", place);
        }
        let cost = self.price(&entry.terms, site.map(|(cost, _)| cost));
        self.record(Happening::Settled { settlement, district: 0, ready, cost });
        self.change_treasury(-cost, Source::Settlement(settlement));
        Some(())
    }
}
