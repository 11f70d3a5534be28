//! The steps of a manor's own month where they differ from a kingdom's, and what every village adds to Upkeep.

use super::{Fief, ManorDeed};
use crate::campaign::{Leader, Leaders, ManorLeaders};
use crate::dice::Cup;
use crate::kingdom::{Manor, Rule, Settlement, Source, unknown};
use crate::replay::{Halt, Happening, Month, Test, Tested};
use crate::rules::{Id, Manors, Stat, Step};
use crate::source::{Code, Diagnostic, Span, Spanned, Text};

impl Month<'_> {
    pub(super) fn begin_own_month(&mut self) {
        let all = self.rules.clone();
        let (Some(Fief { id, entry, .. }), Some(rules)) = (self.fief, &all.manors) else { return };
        self.mark_absences();
        let Some(ruler) = rules.ruler() else { return };
        let is_away = !self.kingdom.seat(ruler).absent.is_empty();
        let away = &mut self.kingdom.land_mut()[id].months_away;
        *away = if is_away { *away + 1 } else { 0 };
        let (away, most) = (*away, rules.advanced.deputy_months);
        let Some(name) = &entry.deputy else { return };
        let Some((role, people)) = self.found(self.kingdom.leader_named(name)) else { return };
        let is_assistant = role != ruler && !self.kingdom.leads_a_village(role);
        let deputy = self.kingdom.seat(role).serving().find(|person| is_assistant && people.contains(person));
        match deputy {
            _ if !is_away => self.needless(name.span, "the ruler is not away", "add `absent = \"ruler\"`"),
            None => self.needless(name.span, "this is no assistant who is at home", "name another, or leave it out"),
            Some(_) if away > most => {
                let message = format!("a deputy rules for {most} months in a row, and the ruler has been away {away}");
                self.needless(name.span, &message, "the manor counts as having no ruler until they return");
            }
            Some(deputy) => {
                self.kingdom.seats[ruler.index()].covered = true;
                self.at(name.span, |month| month.manor_deed(id, ManorDeed::Deputy(deputy)));
            }
        }
    }

    pub(in crate::replay) fn manor_step(&mut self, Fief { id, entry, .. }: Fief<'_>, step: Step) {
        let turn = self.turn;
        match step {
            Step::Stability => self.stability(),
            Step::Consumption => {
                self.collect_tribute();
                self.consumption();
            }
            Step::Items => self.stock(&turn.stock, None),
            Step::Unrest => {
                self.unrest();
                self.thirst();
                self.envy(entry.own.loyalty_roll.as_ref());
            }
            Step::Leaders => self.appoint_in_manor(id, &entry.leaders),
            Step::Settle => self.settle(),
            Step::Build => {
                self.build();
                entry.troops.into_iter().for_each(|troops| self.keep_troops(id, troops));
            }
            Step::Deposit => self.deposit(),
            Step::Withdraw => self.withdraw(),
            Step::Sell => self.trade_items(),
            Step::Income if entry.tax_holiday.value => self.at(entry.tax_holiday.span, |month| month.tax_holiday(id)),
            Step::Income => self.income(),
            Step::Events => self.events(turn.events.as_deref().unwrap_or_default()),
            _ => {}
        }
    }

    /// A fully supported castle pays from its own Treasury, if it has one.
    pub(in crate::replay) fn collect_tribute(&mut self) {
        let tribute = self.rules.manors.as_ref().map_or(0, |rules| rules.support.tribute);
        for id in self.kingdom.kept_manors() {
            if self.kingdom.land().is_vassal(id) && self.kingdom.is_supported(id) {
                self.manor_deed(id, ManorDeed::Tribute(tribute));
                match self.fief {
                    Some(_) => self.change_treasury(-tribute, Source::Rule(Rule::Tribute)),
                    None => self.change_treasury(tribute, Source::Manor(id)),
                }
            }
        }
    }

    pub(super) fn kept_villages(&self) -> Vec<Id<Settlement>> {
        self.kingdom.kept_settlements().filter(|(_, town)| town.manor.is_some()).map(|(id, _)| id).collect()
    }

    pub(in crate::replay) fn thirst(&mut self) {
        let unrest = self.rules.manors.as_ref().map_or(0, |rules| rules.villages.thirst_unrest);
        for id in self.kept_villages() {
            let village = &self.kingdom.land()[id];
            if !self.kingdom.has_water(id) && !village.doubtful {
                self.at(village.origin.span(), |month| month.change_unrest(unrest, Source::Thirst(id)));
            }
        }
    }

    fn envy(&mut self, rolls: Option<&Spanned<crate::dice::Rolls>>) {
        let (all, cause) = (self.rules.clone(), Source::Rule(Rule::Hoard));
        let Some(rules) = all.manors.as_ref().filter(|_| self.kingdom.is_hoarding()) else { return };
        let mut cup = self.cup_for("loyalty_roll", rolls);
        self.at(cup.span, |month| {
            if month.check(&mut cup, Test::new(cause, Stat::Loyalty)).is_ok_and(Tested::failed) {
                month.change_unrest(rules.advanced.hoard_unrest, cause);
            }
        });
    }

    /// A rise of Unrest, as the villagers take it.
    pub(in crate::replay) fn with_envy(&self, unrest: i64) -> i64 {
        let is_event = || self.phase.is_some_and(|phase| self.rules.phases[phase].steps.contains(&Step::Events));
        let rules = self.rules.manors.as_ref().filter(|_| unrest > 0 && self.kingdom.is_hoarding() && is_event());
        unrest.saturating_mul(rules.map_or(1, |rules| rules.advanced.hoard_event_multiplier))
    }

    /// What a natural 20 adds to a manor's income.
    pub(in crate::replay) fn windfall(&mut self, cup: &mut Cup<'_>, tested: Tested) -> Result<i64, Halt> {
        let rules = self.fief.and(self.rules.manors.as_ref()).filter(|_| tested.die == Some(20));
        rules
            .map(|rules| rules.advanced.windfall)
            .map_or(Ok(0), |dice| self.roll(cup, dice, Source::Rule(Rule::Income)))
    }

    fn tax_holiday(&mut self, id: Id<Manor>) {
        let (all, cause, span) = (self.rules.clone(), Source::Rule(Rule::TaxHoliday), self.span());
        let (Some(rules), (treasury, unrest)) = (&all.manors, (self.kingdom.treasury, self.kingdom.unrest)) else {
            return;
        };
        if (treasury >= 0 || unrest <= 0) && self.needs.is_empty() && !self.judge.doubtful {
            let message =
                format!("a tax holiday needs debt and Unrest, and there are {treasury} BP and Unrest {unrest}");
            self.object([Diagnostic::error(Code::Blocked, span, message).hint("give an `income_roll` in its place")]);
        }
        if self.kingdom.noble(id).is_none() {
            self.object([Diagnostic::error(Code::RoleVacant, span, "the ruler must be at home for a tax holiday")]);
        }
        if let Some(rolls) = &self.turn.income_roll {
            self.needless(rolls.span, "a tax holiday takes the place of the income check", "leave it out");
        }
        self.kingdom.land_mut()[id].holiday = Some(self.kingdom.turn);
        self.manor_deed(id, ManorDeed::Holiday);
        self.change_treasury(rules.advanced.holiday_bp, cause);
        self.change_unrest(rules.advanced.holiday_unrest, cause);
    }

    pub(super) fn keep_troops(&mut self, id: Id<Manor>, troops: Spanned<i64>) {
        let from = std::mem::replace(&mut self.kingdom.land_mut()[id].troops, troops).value;
        self.object(self.kingdom.check_troops(id, troops.span).filter(|_| troops.value > from));
        if troops.value != from {
            self.at(troops.span, |month| month.manor_deed(id, ManorDeed::Troops { from, to: troops.value }));
        }
    }

    /// Each key is a role, or a village that is to have this leader.
    pub(super) fn appoint_in_manor(&mut self, id: Id<Manor>, leaders: &ManorLeaders) {
        let all = self.rules.clone();
        let Some(rules) = all.manors.as_ref().filter(|_| !leaders.is_empty()) else { return };
        let offices = all.roles.iter().map(|(role, _)| role).filter(|&role| Some(role) != rules.village_leader());
        let mut council = Leaders::default();
        for (name, entries) in leaders {
            let village = self.kingdom.find_settlement(name).filter(|&it| self.kingdom.land()[it].manor == Some(id));
            match (all.roles.find(name).filter(|&role| offices.clone().any(|office| office == role)), village) {
                (Some(role), _) => _ = council.insert(role, entries.clone()),
                (None, Some(village)) => self.lead_village(id, village, entries.first().and_then(|it| it.0.as_ref())),
                (None, None) => {
                    let villages = self.kingdom.land().villages(id).map(|(_, village)| &*village.name);
                    let known = offices.clone().map(|role| all.roles.name(role)).chain(villages);
                    let name = Text { value: name.clone(), span: entries.span };
                    self.object([unknown("role or village", &name, known, "name a role, such as \"ruler\"")]);
                }
            }
        }
        self.appoint(&council);
        let hired = council.iter().filter(|&(&role, _)| Some(role) != rules.ruler());
        let newest = hired.flat_map(|(_, entries)| &entries.value).filter_map(|entry| entry.0.as_ref()).next_back();
        newest
            .into_iter()
            .for_each(|entry| self.action(&entry.notes, |month| month.count_assistants(id, rules, entry.notes.span)));
    }

    fn count_assistants(&mut self, id: Id<Manor>, rules: &Manors, span: Span) {
        let assists = |role| Some(role) != rules.ruler() && Some(role) != rules.village_leader();
        let assistants = self.kingdom.leaders().filter(|(_, person)| assists(person.role)).count();
        let villages = self.kingdom.land()[id].villages.len();
        if assistants > villages {
            let message = format!("a ruler has one assistant for each village: that is {villages}, not {assistants}");
            self.object([Diagnostic::error(Code::NeedsSize, span, message).hint("make another role \"vacant\" first")]);
        }
    }

    pub(super) fn lead_village(&mut self, id: Id<Manor>, village: Id<Settlement>, entry: Option<&Leader>) {
        let Some(role) = self.rules.manors.as_ref().and_then(Manors::village_leader) else { return };
        let mut villages = self.kingdom.land()[id].villages.iter();
        let Some(position) = villages.position(|own| own.settlement == village) else { return };
        let held = self.kingdom.land()[id].villages[position].leader;
        let before: Vec<_> = self.kingdom.seats[role.index()].holders.extract_if(.., |it| Some(*it) == held).collect();
        let leader = entry.map(|entry| self.take_office(role, entry, &before));
        if leader.is_none() && !before.is_empty() {
            self.record(Happening::Vacated { role, by: before });
        }
        self.kingdom.land_mut()[id].villages[position].leader = leader;
        self.kingdom.seats[role.index()].holders.extend(leader);
        leader.into_iter().for_each(|leader| self.check_one_role(leader));
    }
}
