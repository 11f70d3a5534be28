//! What depended on a building or a settlement that is lost: other buildings, armies in quarters, and stored food.
//!
//! A replacement may come later in the same step, so losses are only noted as they happen, and reviewed when it ends.

use super::war::armies;
use super::{Deed, Happening, Month, violations};
use crate::campaign::Notes;
use crate::kingdom::manors::villages;
use crate::kingdom::settlements::placement;
use crate::kingdom::war::forces;
use crate::kingdom::{Army, Cause, Condition, Kingdom, PlacedBuilding, Settlement, money};
use crate::rules::Id;
use crate::source::{Code, Diagnostic, Severity, Span};

pub(super) struct Loss {
    settlement: Id<Settlement>,
    /// The building and its condition before. Without one, the whole settlement is lost.
    building: Option<(Id<PlacedBuilding>, Condition)>,
    /// Whether the council chose it, as it does a demolition.
    is_chosen: bool,
    /// How many buildings the settlement had had. Later ones were judged as they went up.
    built_before: usize,
    notes: Notes,
}

/// What lacks something that it needs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Dependant {
    Building(Id<PlacedBuilding>, Code),
    Village,
    Army(Id<Army>),
}

/// Takes a building out of use.
pub(super) fn lose_building(
    month: &mut Month,
    settlement: Id<Settlement>,
    building: Id<PlacedBuilding>,
    condition: Condition,
    is_chosen: bool,
) {
    let before = std::mem::replace(&mut month.kingdom.land_mut()[settlement][building].condition, condition);
    note(month, settlement, Some((building, before)), is_chosen);
}

pub(super) fn lose_settlement(month: &mut Month, settlement: Id<Settlement>) {
    month.kingdom.land_mut()[settlement].ours = false;
    note(month, settlement, None, false);
}

fn note(
    month: &mut Month,
    settlement: Id<Settlement>,
    building: Option<(Id<PlacedBuilding>, Condition)>,
    is_chosen: bool,
) {
    let notes = month.notes.untold();
    let built_before = month.kingdom.land()[settlement].buildings.len();
    month.losses.push(Loss { settlement, building, is_chosen, built_before, notes });
}

impl Loss {
    fn undo(&self, kingdom: &mut Kingdom) {
        let town = &mut kingdom.land_mut()[self.settlement];
        match self.building {
            Some((building, condition)) => town[building].condition = condition,
            None => town.ours = true,
        }
    }
}

pub(super) fn review(month: &mut Month) {
    let mut losses = std::mem::take(&mut month.losses);
    if losses.is_empty() {
        return;
    }
    lose_food(month, &losses);
    losses.sort_by_key(|loss| loss.settlement.index());
    for losses in losses.chunk_by(|a, b| a.settlement == b.settlement) {
        for (loss, dependant, problem) in blame(month.kingdom, losses) {
            month.action(&loss.notes, |month| match dependant {
                Dependant::Army(army) => turn_out(month, army),
                Dependant::Building(building, _) => warn_of_lack(month, loss, building, problem),
                Dependant::Village => {
                    let severity = if loss.is_chosen { Severity::Error } else { Severity::Warning };
                    month.report([Diagnostic { severity, span: month.span(), ..problem }]);
                }
            });
        }
    }
}

/// What the losses of one settlement have left lacking, each with the loss that did so.
fn blame<'l>(kingdom: &Kingdom, losses: &'l [Loss]) -> Vec<(&'l Loss, Dependant, Diagnostic)> {
    let first = &losses[0];
    let lacks = |kingdom: &Kingdom| lacking(kingdom, first.settlement, first.built_before);
    let is_among = |all: &[(Dependant, Diagnostic)], one: Dependant| all.iter().any(|&(other, _)| other == one);
    let mut new = lacks(kingdom);
    if new.is_empty() {
        return Vec::new();
    }
    let mut earlier = kingdom.clone();
    losses.iter().rev().for_each(|loss| loss.undo(&mut earlier));
    let old = lacks(&earlier);
    new.retain(|&(dependant, _)| !is_among(&old, dependant));

    let (mut blamed, mut earlier) = (Vec::new(), kingdom.clone());
    for loss in losses.iter().rev() {
        if new.is_empty() {
            break;
        }
        loss.undo(&mut earlier);
        let still = lacks(&earlier);
        let mended = new.extract_if(.., |&mut (dependant, _)| !is_among(&still, dependant));
        blamed.extend(mended.map(|(dependant, problem)| (loss, dependant, problem)));
    }
    blamed
}

fn lacking(kingdom: &Kingdom, settlement: Id<Settlement>, built_before: usize) -> Vec<(Dependant, Diagnostic)> {
    let lodgers = kingdom.own_armies().filter(|(_, army)| army.garrison == Some(settlement));
    let mut found: Vec<_> = lodgers
        .filter_map(|(id, army)| Some((Dependant::Army(id), forces::check_quarters(kingdom, id, army.span())?)))
        .collect();
    // The newest army is the first to give up its place.
    found.reverse();
    if !kingdom.land()[settlement].ours {
        return found;
    }
    for (building, problems) in placement::check_buildings(kingdom, settlement, 0) {
        let is_lack = |code| matches!(code, Code::NeedsBuilding | Code::NeedsNeighbour | Code::NeedsWater);
        let lacks = problems.into_iter().filter(|problem| building.index() < built_before && is_lack(problem.code));
        found.extend(lacks.map(|problem| (Dependant::Building(building, problem.code), problem)));
    }
    // A new building that crowds the village has been told so.
    let crowding = villages::check_houses(kingdom, settlement, Span::default());
    let crowding = crowding.filter(|_| villages::check_housing(kingdom, settlement).is_none());
    found.extend(crowding.map(|problem| (Dependant::Village, problem)));
    found
}

/// A building that stands goes on working, unless the rules for abandoned buildings close it.
fn warn_of_lack(month: &mut Month, loss: &Loss, building: Id<PlacedBuilding>, problem: Diagnostic) {
    let town = &month.kingdom.land()[loss.settlement];
    let Some((lost, _)) = loss.building.filter(|&(lost, _)| town[lost].condition == Condition::Gone) else { return };
    let lost = month.kingdom.name_of(Cause::Building(loss.settlement, lost));
    let message = format!("{}, and the {lost} is gone", problem.message);
    let hint = format!("build what it needs in the same month, or add `allow = [\"{}\"]` here", problem.code);
    let warning = Diagnostic::warning(problem.code, month.span(), message);
    month.report([warning.see(town[building].origin.span(), "it stands here").hint(hint)]);
}

fn turn_out(month: &mut Month, id: Id<Army>) {
    // Another may have made room for it.
    let Some(problem) = forces::check_quarters(month.kingdom, id, month.span()) else { return };
    let (army, code) = (month.kingdom.army(id), problem.code);
    let Some(town) = army.garrison.map(|town| &month.kingdom.land()[town]) else { return };
    let active = army.active || month.rules.war.pay.reserves_need_quarters;
    let (garrison, hex) = if town.ours { (army.garrison, army.hex) } else { (None, town.hex) };
    let pay = if active == army.active { "" } else { ", and is paid as an active army" };
    let message = format!("{} loses its quarters in {}{pay}", army.name, town.name);
    let hint = format!("`garrison` finds it others; to leave it as it was, add `allow = [\"{code}\"]` here");
    month.hide_if(army.origin.is_hidden());
    if violations::is_enforced(month, Diagnostic::warning(code, month.span(), message).hint(hint)) {
        let army = month.kingdom.army_mut(id);
        (army.active, army.garrison, army.hex) = (active, garrison, hex);
        armies::record(month, id, Deed::TurnedOut);
    }
}

/// Food is moved to whatever stores are left, as far as they have room.
fn lose_food(month: &mut Month, losses: &[Loss]) {
    if month.kingdom.stored_food <= 0 {
        return;
    }
    let (left, mut earlier) = (money::food_storage(month.kingdom), month.kingdom.clone());
    for loss in losses.iter().rev() {
        let room = money::food_storage(&earlier).max(left);
        loss.undo(&mut earlier);
        let lost = (money::food_storage(&earlier) - room).min(month.kingdom.stored_food - left);
        if lost > 0 {
            month.action(&loss.notes, |month| {
                month.kingdom.stored_food -= lost;
                month.record(Happening::FoodLost(lost));
            });
        }
    }
}
