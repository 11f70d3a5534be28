//! Raising and equipping armies, and changing the level of militarism.

use super::Deed;
use crate::campaign::{Equip, Recruit, Terms};
use crate::dice::{Cup, Path};
use crate::kingdom::{Army, Depot, Levy, Rule, Source};
use crate::replay::{Halt, Month, Test};
use crate::rules::war::{Rated, Resource};
use crate::rules::{Building, Edict, Id, Level, Stat};
use crate::source::{Code, Diagnostic, Spanned};

/// How many armies this month's Recruitment Edict has tried to raise, and has raised.
#[derive(Default)]
struct Tally {
    tried: i64,
    raised: i64,
}

impl Month<'_> {
    pub(super) fn recruit(&mut self, entries: &[Recruit]) {
        let mut tally = Tally::default();
        for (index, entry) in entries.iter().enumerate() {
            let cup = Cup::new(&entry.rolls, Path::new("recruit").index(index), entry.army.terms.notes.span);
            if self.action(&entry.army.terms.notes, |month| month.raise_army(entry, cup, &mut tally)).is_err() {
                self.kingdom.unread_armies.push(entry.army.name.value.clone());
            }
        }
    }

    fn raise_army(&mut self, entry: &Recruit, mut cup: Cup<'_>, tally: &mut Tally) -> Result<(), Halt> {
        let (rules, span) = (self.rules.clone(), self.span());
        let mut army = self.read_army(&entry.army).ok_or(Halt)?;
        if !army.is_ours() {
            let problem = Diagnostic::error(Code::BadValue, span, "the kingdom can only recruit its own armies");
            return self.found(Err(problem.hint("list another realm's army under `muster`"))).ok_or(Halt);
        }
        let depot = self.depot(entry, &army)?;
        let edict = rules.war.recruiting.edict.as_ref().filter(|_| entry.edict && !army.mercenary);
        self.object(self.kingdom.check_recruit(&army, depot, edict.is_some(), span));
        if edict.is_some() {
            self.count_recruitment(span);
            let dc = self.kingdom.total(Stat::ControlDc) + tally.tried * edict.map_or(0, |edict| edict.dc_step);
            tally.tried += 1;
            let test =
                Test { dc: Some(dc), bonus: self.haste(), ..Test::new(Source::Rule(Rule::Recruitment), Stat::Loyalty) };
            if self.check(&mut cup, test)?.failed() {
                return Ok(());
            }
        } else {
            self.use_monthly_limit();
        }
        self.press_if_short(&mut army);
        self.school(&mut army, entry, depot);
        let price = self.price_of_raising(&army, entry);
        let conscripts = army.conscripts;
        let id = self.enlist(army).ok_or(Halt)?;
        self.deed(id, Deed::Recruited { conscripts });
        let price = self.price(&entry.army.terms, Some(price));
        self.change_treasury(-price, Source::Army(id));
        if let Some(edict) = edict {
            self.change_unrest(if tally.raised > 0 { edict.unrest } else { 0 }, Source::Army(id));
            tally.raised += 1;
        }
        Ok(())
    }

    /// The settlement that `in` names; else the army's garrison or hex; else the only settlement.
    fn depot(&mut self, entry: &Recruit, army: &Army) -> Result<Option<Depot>, Halt> {
        let named = self.kingdom.settlement_named(entry.settlement.as_ref(), self.span());
        if entry.settlement.is_some() {
            return self.found(named).map(|id| Some(Depot::Settlement(id))).ok_or(Halt);
        }
        Ok(army.garrison.map(Depot::Settlement).or(army.hex.map(Depot::Hex)).or(named.ok().map(Depot::Settlement)))
    }

    fn use_monthly_limit(&mut self) {
        let (Some(limit), span) = (self.rules.war.recruiting.limit.clone(), self.span()) else { return };
        let problem = self.kingdom.check_limit(&limit, span);
        self.object(
            problem.map(|p| p.hint(format!("raising, equipping or reinforcing an army counts among the {limit}"))),
        );
        self.kingdom.allowance.spend(&limit, span);
    }

    /// Soldiers beyond the kingdom's manpower are conscripts, unless the GM waives that.
    fn press_if_short(&mut self, army: &mut Army) {
        let rules = self.rules.clone();
        let shortfall = self.kingdom.shortfall(army).filter(|_| self.kingdom.levy(army) != Levy::Elites);
        let (Some((needed, left)), Some(manpower)) = (shortfall, &rules.war.manpower) else { return };
        let message = format!("{} needs {needed} people and {left} are left, so they are conscripts", army.name);
        let hint = "raise a smaller army, or add `allow = [\"manpower\"]` to keep it as written";
        let waived = self.judge.waivers.len();
        self.object([Diagnostic::warning(Code::Manpower, self.span(), message).hint(hint)]);
        if self.judge.waivers.len() == waived {
            army.abilities.clear();
            army.add(&rules.war, &manpower.conscripts);
            army.conscripts = true;
        }
    }

    /// What the place of raising adds, and whether the army may know its tactics.
    fn school(&mut self, army: &mut Army, entry: &Recruit, depot: Option<Depot>) {
        let rules = self.rules.clone();
        let has = |wanted: &[Id<Building>]| matches!(depot, Some(Depot::Settlement(id)) if self.kingdom.land()[id].count(wanted, &rules) > 0);
        let recruiting = &rules.war.recruiting;
        army.spare_tactics += i64::from(has(&recruiting.tactic_from));
        if has(&recruiting.morale_from) && entry.army.morale.is_none() {
            army.change_morale(&rules.war, recruiting.morale);
        }
        if let Some(&last) = entry.army.troops.tactics.last().filter(|_| army.room_for_tactics(&rules.war) < 0) {
            self.object([army.too_many_tactics(&rules.war, last.span)]);
        }
    }

    /// A sample's own resources are paid for, but need no building.
    fn price_of_raising(&mut self, army: &Army, entry: &Recruit) -> i64 {
        let rules = self.rules.clone();
        let (war, added) = (&rules.war, &entry.army.troops.resources);
        for resource in added {
            self.object(self.kingdom.check_resource(resource, resource.span));
        }
        match army.like.and_then(|like| war.armies[like].cost) {
            Some(cost) => {
                war.sizes[army.size].resources.times(cost) + added.iter().map(|one| army.price(war, one)).sum::<i64>()
            }
            None => army.worth(war),
        }
    }

    /// Takes the price and the month's allowance for work on one of the kingdom's own armies.
    pub(super) fn charge(&mut self, id: Id<Army>, terms: &Terms, listed: i64) {
        let is_ours = self.kingdom.army(id).is_ours();
        if is_ours {
            self.object(self.kingdom.check_order(self.span()));
            self.use_monthly_limit();
        }
        let price = self.price(terms, Some(if is_ours { listed } else { 0 }));
        self.change_treasury(-price, Source::Army(id));
    }

    pub(super) fn equip(&mut self, id: Id<Army>, entry: &Equip) {
        let rules = self.rules.clone();
        let war = &rules.war;
        let from = entry.from.as_ref().and_then(|name| self.army_named(name)).filter(|&donor| donor != id);
        let mut price = 0;
        for resource in &entry.resources {
            let army = self.kingdom.army(id);
            price += army.price(war, resource);
            let is_like = |had: &Rated<Resource>| had.id == resource.id && had.number() >= resource.number();
            let is_better = |had: &Rated<Resource>| war.resources[had.id].replaces.contains(&resource.id);
            if !war.resources[resource.id].engines && army.resources.iter().any(|had| is_like(had) || is_better(had)) {
                let message = format!("{} is already as well equipped", army.name);
                self.object([Diagnostic::error(Code::ArmyLimit, resource.span, message).hint("leave this one out")]);
                continue;
            }
            match from {
                Some(donor) => self.hand_over(donor, id, resource),
                None if army.is_ours() => self.object(self.kingdom.check_resource(resource, resource.span)),
                None => {}
            }
            self.kingdom.army_mut(id).equip(war, resource);
        }
        self.deed(
            id,
            Deed::Equipped { resources: entry.resources.iter().map(|one| one.value.clone()).collect(), from },
        );
        match from {
            Some(donor) => {
                self.pay_if_priced(&entry.terms, Source::Army(id));
                self.change_morale(donor, war.morale.upheaval);
            }
            None => self.charge(id, &entry.terms, price),
        }
    }

    fn hand_over(&mut self, donor: Id<Army>, to: Id<Army>, resource: &Spanned<Rated<Resource>>) {
        let rules = self.rules.clone();
        let (kind, name) = (&rules.war.resources[resource.id], rules.war.resources.name(resource.id));
        let (giver, taker) = (self.kingdom.army(donor), self.kingdom.army(to));
        let fault = if !giver.resources.iter().any(|had| had.id == resource.id && had.number() >= resource.number()) {
            Some(format!("{} has no {} to give", giver.name, resource.label(&rules.war.resources)))
        } else {
            (kind.scales && giver.size.index() < taker.size.index())
                .then(|| format!("the {name} of {} cannot equip a larger army", giver.name))
        };
        self.object(
            fault.map(|fault| {
                Diagnostic::error(Code::ArmyLimit, resource.span, fault).hint("leave `from` out to buy it")
            }),
        );
        self.kingdom.army_mut(donor).lose(resource.id, if kind.engines { resource.number() } else { i64::MAX });
    }

    fn is_militarism(&self, edict: Id<Edict>) -> bool {
        self.rules.war.manpower.as_ref().is_some_and(|manpower| manpower.edict == Some(edict))
    }

    /// Whether an edict may change: militarism takes a Loyalty check to move more than one step.
    pub(in crate::replay) fn people_accept(
        &mut self,
        edict: Id<Edict>,
        from: Option<Id<Level>>,
        to: Id<Level>,
    ) -> bool {
        let steps = from.map_or(0, |from| from.index().abs_diff(to.index())) as i64;
        let leap = self.rules.war.manpower.as_ref().map_or(0, |manpower| manpower.leap);
        if self.is_militarism(edict) {
            self.count_recruitment(self.turn.edicts.get(&edict).map_or(self.span(), |choice| choice.span));
        }
        if steps <= 1 || !self.is_militarism(edict) {
            return true;
        }
        let (mut cup, cause) =
            (self.cup_for("militarism_roll", self.turn.military.militarism_roll.as_ref()), Source::Edict(edict, to));
        let bonus = leap * (steps - 1) + self.haste();
        let Ok(tested) = self.check(&mut cup, Test { bonus, ..Test::new(cause, Stat::Loyalty) }) else {
            return false;
        };
        self.change_unrest(if tested.failed() { steps } else { 0 }, cause);
        !tested.failed()
    }

    /// After militarism is lowered, armies beyond the new limit cost Unrest, and the newest of them Morale.
    pub(in crate::replay) fn resent_armies(&mut self, edict: Id<Edict>, from: Option<Id<Level>>, to: Id<Level>) {
        if !self.is_militarism(edict) || from.is_none_or(|from| from.index() < to.index()) {
            return;
        }
        let population = self.kingdom.total(Stat::Population);
        let (points, percent) =
            (self.kingdom.overstretch(population), self.kingdom.militarism().map_or(0, |m| m.1.manpower));
        self.change_unrest(points, Source::Edict(edict, to));
        let mut room = population * percent / 100;
        let raised = self.kingdom.own_armies().filter(|(_, army)| !army.mercenary);
        for (id, heads) in raised.map(|(id, army)| (id, army.headcount(&self.rules.war))).collect::<Vec<_>>() {
            room -= heads;
            self.change_morale(id, if room < 0 { -points } else { 0 });
        }
    }
}
