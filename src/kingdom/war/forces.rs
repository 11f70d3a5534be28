//! The kingdom's armies together: their pay, their quarters and the walls that shelter them.

use super::manpower;
use crate::kingdom::land::{countryside, frontier};
use crate::kingdom::{Army, Cause, Hex, Kingdom, Settlement, Term, TermSink};
use crate::rules::war::{Knack, Rated, Resource};
use crate::rules::{Building, Id, Stat};
use crate::source::{Code, Diagnostic, Span};

/// The Defense of a place, by the building that gives each part.
pub type Shelter = Vec<(Option<Id<Building>>, i64)>;

/// BP for one week.
pub fn weekly_pay(kingdom: &Kingdom, army: &Army) -> i64 {
    let war = &kingdom.rules.war;
    let is_stocked = army
        .garrison
        .map(|town| &kingdom.land()[town])
        .is_some_and(|town| town.ours && town.count(&war.pay.halved_by, &kingdom.rules) > 0);
    let halvings = u32::from(is_stocked) + u32::from(army.is_foraging(war));
    let full = army.strength(war).consumption;
    (full >> halvings).max(full.min(1)) << u32::from(army.double_pay && army.is_leaderless(war))
}

/// How many weeks of a month it is paid for.
pub fn paid_weeks(kingdom: &Kingdom, army: &Army) -> i64 {
    let pay = &kingdom.rules.war.pay;
    if army.active { pay.weeks } else { pay.reserve_weeks }
}

pub fn monthly_pay(kingdom: &Kingdom, army: &Army) -> i64 {
    if army.is_ours() { weekly_pay(kingdom, army) * paid_weeks(kingdom, army) } else { 0 }
}

/// What keeps an army from its garrison, or from being in reserve there. Each building holds one army.
pub fn check_quarters(kingdom: &Kingdom, id: Id<Army>, span: Span) -> Option<Diagnostic> {
    let (rules, army) = (&*kingdom.rules, kingdom.army(id));
    let foreign = army.garrison.filter(|_| army.is_ours()).and_then(|town| frontier::check_town(kingdom, town, span));
    if foreign.is_some() || army.active || !army.is_ours() || !rules.war.pay.reserves_need_quarters {
        return foreign;
    }
    let problem = |message: String| Some(Diagnostic::error(Code::NeedsBuilding, span, message));
    let fitting = quarters_for(kingdom, army);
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
    let town = &kingdom.land()[settlement];
    let lodgers = kingdom.own_armies().filter(|(_, other)| !other.active && other.garrison == army.garrison);
    let lodgers: Vec<_> =
        lodgers.map(|(_, other)| quarters_for(kingdom, other)).filter(|fits| !fits.is_empty()).collect();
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

fn quarters_for(kingdom: &Kingdom, army: &Army) -> Vec<Id<Building>> {
    let war = &kingdom.rules.war;
    let (size, religious) = (&war.sizes[army.size], army.class.is_some_and(|class| war.classes[class].religious));
    size.quarters.iter().chain(size.religious_quarters.iter().filter(|_| religious)).copied().collect()
}

/// What keeps the kingdom from buying a resource.
pub fn check_resource(kingdom: &Kingdom, resource: &Rated<Resource>, span: Span) -> Option<Diagnostic> {
    let (rules, kind) = (&*kingdom.rules, &kingdom.rules.war.resources[resource.id]);
    let is_made = kind.requires.is_empty()
        || kingdom.land().towns().any(|(_, town)| town.doubtful || town.count(&kind.requires, rules) > 0)
        || (kind.brewed && kingdom.own_armies().any(|(_, army)| army.can(&rules.war, Knack::Brews)));
    (!is_made).then(|| {
        let message = format!("no settlement can supply {}", rules.war.resources.name(resource.id));
        Diagnostic::error(Code::NeedsBuilding, span, message)
            .hint(format!("first build one of these: {}", rules.buildings.either(&kind.requires)))
    })
}

pub fn shelter_of(kingdom: &Kingdom, settlement: Id<Settlement>) -> Shelter {
    let building = |source| match source {
        Cause::Building(town, built) => Some(kingdom.land()[town][built].kind),
        _ => None,
    };
    kingdom.terms_of(settlement, Stat::Defense).iter().map(|term| (building(term.source), term.amount)).collect()
}

/// The Defense of a hex's features, such as a fort.
pub fn shelter_in(kingdom: &Kingdom, hex: Id<Hex>) -> Shelter {
    let mut defense = 0;
    let count = &mut |term: Term| defense += if term.stat == Stat::Defense { term.amount } else { 0 };
    countryside::feature_terms(kingdom, hex, &mut TermSink(count));
    let readiness = manpower::militarism(kingdom).filter(|_| defense > 0 && kingdom.land()[hex].claimed);
    vec![(None, defense + readiness.map_or(0, |(_, level)| level.defense))]
}
