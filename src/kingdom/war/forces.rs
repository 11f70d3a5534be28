//! The kingdom's armies together: finding them, their pay, their quarters and the walls that shelter them.

use std::sync::Arc;

use super::{Army, Hex, Kingdom, Settlement, Source, unknown};
use crate::rules::war::{Knack, Rated, Resource};
use crate::rules::{Building, Id, Stat};
use crate::source::{Code, Diagnostic, Span, Text, own_name};

/// The Defense of a place, by the building that gives each part.
pub type Shelter = Vec<(Option<Id<Building>>, i64)>;

impl Kingdom {
    pub fn army(&self, id: Id<Army>) -> &Army {
        &self.armies[id.index()]
    }

    pub fn army_mut(&mut self, id: Id<Army>) -> &mut Army {
        &mut Arc::make_mut(&mut self.armies)[id.index()]
    }

    pub fn add_army(&mut self, army: Army) -> Id<Army> {
        Arc::make_mut(&mut self.armies).push(army);
        Id::new(self.armies.len() - 1)
    }

    /// Every army that still exists, whoever owns it.
    pub fn hosts(&self) -> impl Iterator<Item = (Id<Army>, &Army)> + Clone {
        self.armies.iter().enumerate().filter(|(_, army)| !army.gone).map(|(index, army)| (Id::new(index), army))
    }

    pub fn own_armies(&self) -> impl Iterator<Item = (Id<Army>, &Army)> + Clone {
        self.hosts().filter(|(_, army)| army.is_ours())
    }

    pub fn find_army(&self, name: &str) -> Option<Id<Army>> {
        let name = own_name(name);
        self.hosts().find(|(_, army)| own_name(&army.name) == name).map(|(id, _)| id)
    }

    pub fn army_named(&self, name: &Text) -> Result<Id<Army>, Diagnostic> {
        self.find_army(name).ok_or_else(|| {
            match self.armies.iter().rfind(|old| own_name(&old.name) == own_name(name)) {
                Some(old) => Diagnostic::error(Code::UnknownName, name.span, format!("the army \"{name}\" is no more"))
                    .see(old.span(), "it was raised here")
                    .hint("it was defeated or disbanded before this; `recruit` raises a new one"),
                None => {
                    let otherwise = "[[army]] lists the opening's armies; in a turn, `recruit` or `muster` adds one";
                    unknown("army", name, self.hosts().map(|(_, army)| &*army.name), otherwise)
                }
            }
        })
    }

    /// BP for one week.
    pub fn weekly_pay(&self, army: &Army) -> i64 {
        let war = &self.rules.war;
        let is_stocked = army.garrison.is_some_and(|town| self.land()[town].count(&war.pay.halved_by, &self.rules) > 0);
        let halvings = u32::from(is_stocked) + u32::from(army.is_foraging(war));
        let full = army.strength(war).consumption;
        (full >> halvings).max(full.min(1)) << u32::from(army.double_pay && army.is_leaderless(war))
    }

    /// How many weeks of a month it is paid for.
    pub fn paid_weeks(&self, army: &Army) -> i64 {
        let pay = &self.rules.war.pay;
        if army.active { pay.weeks } else { pay.reserve_weeks }
    }

    pub fn monthly_pay(&self, army: &Army) -> i64 {
        if army.is_ours() { self.weekly_pay(army) * self.paid_weeks(army) } else { 0 }
    }

    /// What keeps an army from being in reserve where it is. Each building holds one army.
    pub fn check_quarters(&self, id: Id<Army>, span: Span) -> Option<Diagnostic> {
        let (rules, army) = (&*self.rules, self.army(id));
        if army.active || !army.is_ours() || !rules.war.pay.reserves_need_quarters {
            return None;
        }
        let problem = |message: String| Some(Diagnostic::error(Code::NeedsBuilding, span, message));
        let fitting = self.quarters_for(army);
        if fitting.is_empty() {
            let size = rules.war.sizes.name(army.size);
            return problem(format!("no building can hold a {size} army in reserve"))
                .map(|problem| problem.hint("keep it active, or `split` it"));
        }
        let Some(settlement) = army.garrison else {
            // As with a building that is not placed, the file may leave open where it is.
            let message = format!("{} needs a settlement to be in reserve, and none is named", army.name);
            return Some(Diagnostic::warning(Code::NeedsBuilding, span, message).hint("add `garrison = \"Name\"`"));
        };
        let town = &self.land()[settlement];
        let lodgers = self.own_armies().filter(|(_, other)| !other.active && other.garrison == army.garrison);
        let lodgers: Vec<_> =
            lodgers.map(|(_, other)| self.quarters_for(other)).filter(|fits| !fits.is_empty()).collect();
        // Hall's condition: the armies that fit only into some set of buildings must not outnumber them.
        let is_crowded = |buildings: &Vec<Id<Building>>| {
            let within = |fits: &Vec<Id<Building>>| fits.iter().all(|building| buildings.contains(building));
            within(&fitting) && lodgers.iter().filter(|fits| within(fits)).count() as i64 > town.count(buildings, rules)
        };
        let wanted = rules.buildings.either(&fitting);
        (!town.doubtful && lodgers.iter().any(is_crowded)).then_some(())?;
        problem(format!("{} has no free {wanted} to hold {} in reserve", town.name, army.name))
            .map(|problem| problem.hint("each building holds one army; `active = true` keeps it there on full pay"))
    }

    fn quarters_for(&self, army: &Army) -> Vec<Id<Building>> {
        let war = &self.rules.war;
        let (size, religious) = (&war.sizes[army.size], army.class.is_some_and(|class| war.classes[class].religious));
        size.quarters.iter().chain(size.religious_quarters.iter().filter(|_| religious)).copied().collect()
    }

    /// What keeps the kingdom from buying a resource.
    pub fn check_resource(&self, resource: &Rated<Resource>, span: Span) -> Option<Diagnostic> {
        let (rules, kind) = (&*self.rules, &self.rules.war.resources[resource.id]);
        let is_made = kind.requires.is_empty()
            || self.land().towns().any(|(_, town)| town.doubtful || town.count(&kind.requires, rules) > 0)
            || (kind.brewed && self.own_armies().any(|(_, army)| army.can(&rules.war, Knack::Brews)));
        (!is_made).then(|| {
            let message = format!("no settlement can supply {}", rules.war.resources.name(resource.id));
            Diagnostic::error(Code::NeedsBuilding, span, message)
                .hint(format!("first build one of these: {}", rules.buildings.either(&kind.requires)))
        })
    }

    pub fn shelter_of(&self, settlement: Id<Settlement>) -> Shelter {
        let building = |source| match source {
            Source::Building(town, built) => Some(self.land()[town][built].kind),
            _ => None,
        };
        self.terms_of(settlement, Stat::Defense).iter().map(|term| (building(term.source), term.amount)).collect()
    }

    /// The Defense of a hex's features, such as a fort.
    pub fn shelter_in(&self, hex: Id<Hex>) -> Shelter {
        let mut defense = 0;
        let count = &mut |term: super::Term| defense += if term.stat == Stat::Defense { term.amount } else { 0 };
        self.feature_terms(hex, &mut super::Terms(count));
        let readiness = self.militarism().filter(|_| defense > 0 && self.land()[hex].claimed);
        vec![(None, defense + readiness.map_or(0, |(_, level)| level.defense))]
    }
}
