//! The endowment edict, and what follows when an endowment is neglected or pulled down.

use super::{Errand, Subject};
use crate::campaign::{Endow, Neglect};
use crate::kingdom::{Condition, Endowed, Origin, Source};
use crate::replay::{Halt, Happening, Month};
use crate::rules::Rules;
use crate::rules::special::{Endowment, Special};
use crate::source::{Code, Diagnostic};

fn subject_of(endowed: &Endowed) -> Subject {
    Subject { thing: Some(Source::Building(endowed.settlement, endowed.building)), ..Subject::default() }
}

impl Month<'_> {
    fn endowment_rules<'r>(&mut self, rules: &'r Rules) -> Result<&'r Endowment, Halt> {
        self.in_play(&rules.special_edicts.endowment, "special_edicts.endowment")
    }

    /// Endows the building that the entry names, for nothing.
    pub(super) fn add_endowment(&mut self, entry: &Endow, origin: Origin) -> Result<Subject, Halt> {
        let all = self.rules.clone();
        let (rules, kind) = (self.endowment_rules(&all)?, all.buildings.name(entry.kind));
        let settlement =
            self.found(self.kingdom.settlement_named(entry.settlement.as_ref(), self.span())).ok_or(Halt)?;
        if !rules.buildings.contains(&entry.kind) {
            let hint = format!("choose from {}", all.buildings.either(&rules.buildings));
            self.refuse_with(Code::EdictTerms, format!("a {kind} cannot be endowed"), hint);
        }
        let twin = self.kingdom.endowments().find(|(other, built)| built.kind == entry.kind && !other.captured);
        if let Some((twin, _)) = twin.filter(|_| !entry.captured) {
            let twice = Diagnostic::error(
                Code::BuildingLimit,
                self.span(),
                format!("the kingdom already has an endowed {kind}"),
            );
            self.object([twice.see(twin.origin.span(), "endowed here").hint("endow another kind of building")]);
        }
        let town = &self.kingdom.land()[settlement];
        let alike = town.working().filter(|(_, built)| built.kind == entry.kind);
        let Some((building, is_wooden)) = alike.map(|(id, built)| (id, built.wooden)).min_by_key(|&(_, wooden)| wooden)
        else {
            if !town.doubtful {
                self.refuse_with(
                    Code::NeedsBuilding,
                    format!("{} has no {kind} to endow", town.name),
                    "build one first",
                );
            }
            return Err(Halt);
        };
        if is_wooden {
            self.refuse_with(Code::EdictTerms, format!("a wooden {kind} cannot be endowed"), "build it in stone");
        }
        let Endow { captured, upkeep, .. } = *entry;
        let endowed =
            Endowed { settlement, building, name: entry.name.clone(), captured, upkeep, neglected: false, origin };
        let (subject, endowments) = (subject_of(&endowed), &mut self.kingdom.affairs_mut().endowments);
        endowments.retain(|other| (other.settlement, other.building) != (settlement, building));
        endowments.push(endowed);
        Ok(subject)
    }

    pub(super) fn endow(&mut self, entry: &Endow, errand: &mut Errand<'_>) -> Result<(), Halt> {
        let all = self.rules.clone();
        errand.subject = self.add_endowment(entry, self.legacy())?;
        self.conceal(&errand.subject);
        if entry.captured {
            self.tell(&errand.subject, "endowment_captured");
            return Ok(());
        }
        self.promulgate(Special::Endowment, &entry.decree);
        let coins = all.buildings[entry.kind].cost * self.endowment_rules(&all)?.per_bp;
        self.tell(&Subject { name: entry.patron.clone(), ..errand.subject.counting(coins) }, "endowed");
        if entry.name.is_some() {
            self.tell(&Subject { name: entry.name.clone(), ..errand.subject.clone() }, "endowment_named");
        }
        let (_, rate) = all.money.rates_at(self.kingdom.size());
        let withdrawn = if entry.patron.is_some() { 0 } else { (coins + rate - 1) / rate };
        let bp = self.price(&entry.decree.terms, Some(withdrawn));
        self.change_treasury(-bp, errand.cause);
        if bp > 0 {
            self.change_unrest(all.money.withdrawal_unrest + bp * all.money.withdrawal_unrest_per_bp, errand.cause);
        }
        Ok(())
    }

    /// Before Consumption is paid.
    pub(in crate::replay) fn neglect_endowments(&mut self) {
        self.run_each(
            "neglect",
            &self.turn.business.neglect,
            |entry| (&entry.rolls, &entry.notes),
            Self::withhold_upkeep,
        );
    }

    fn withhold_upkeep(&mut self, entry: &Neglect, errand: &mut Errand<'_>) -> Result<(), Halt> {
        let all = self.rules.clone();
        let rules = self.endowment_rules(&all)?;
        let found = self.kingdom.endowments().find(|(endowed, built)| built.kind == entry.kind && !endowed.neglected);
        let Some((endowed, _)) = found else {
            let message = format!("the kingdom has no endowed {}", all.buildings.name(entry.kind));
            self.refuse_with(Code::BadValue, message, "name the kind of a building in `endowment`");
            return Err(Halt);
        };
        let place = (endowed.settlement, endowed.building);
        self.notes.hidden |= endowed.origin.is_hidden();
        (errand.subject, errand.cause) = (subject_of(endowed), Source::Building(place.0, place.1));
        self.conceal(&errand.subject);
        let endowments = self.kingdom.affairs_mut().endowments.iter_mut();
        endowments.filter(|other| (other.settlement, other.building) == place).for_each(|other| other.neglected = true);
        self.tell(&errand.subject, "endowment_neglected");
        if self.loyalty_check(errand, None)?.failed() {
            self.undergo(errand, &rules.neglected, 1)?;
        }
        Ok(())
    }

    /// An endowment ends with its building. A captured one that the kingdom itself pulls down brings disgrace.
    pub(super) fn mourn_endowments(&mut self) {
        let all = self.rules.clone();
        let Some(rules) = &all.special_edicts.endowment else { return };
        loop {
            let is_gone =
                |one: &Endowed| self.kingdom.land()[one.settlement][one.building].condition == Condition::Gone;
            let Some(position) = self.kingdom.affairs.endowments.iter().position(is_gone) else { return };
            let endowed = self.kingdom.affairs_mut().endowments.remove(position);
            let is_razed = self.log.iter().any(|entry| {
                matches!(entry.what, Happening::Demolished { settlement, building } | Happening::Destroyed { settlement, building }
                    if (settlement, building) == (endowed.settlement, endowed.building))
            });
            if endowed.captured && is_razed {
                let (subject, cause) = (subject_of(&endowed), Source::Building(endowed.settlement, endowed.building));
                let mut errand =
                    Errand { cause, subject: subject.clone(), ..Errand::new(self.cup_for("demolish", None)) };
                _ = self.follow_up(&endowed.origin, &subject, |month| month.undergo(&mut errand, &rules.razed, 1));
            }
        }
    }
}
