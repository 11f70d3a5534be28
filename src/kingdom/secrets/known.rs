//! The kingdom as the players know it: no hidden thing exists, no hidden change has happened, and every total is true.

use std::sync::Arc;

use super::{Secrets, catch_up, erase};
use crate::kingdom::{
    Category, Cause, Condition, Kingdom, Modifier, PlacedBuilding, Scope, Settlement, Totals, Until, standing,
};
use crate::rules::{Id, Rules, Stat};

/// Armies are weighed against the population, and exports against Consumption, so a gap can open another.
const PASSES: usize = 3;

pub fn kingdom(real: &Kingdom) -> Kingdom {
    let mut known = without_totals(real, &rules(real));
    known.land_mut().unseen_size = real.size() - known.size();
    for (id, town) in real.land().all_towns().filter(|(_, town)| !town.origin.is_hidden()) {
        let unseen = unseen(real.totals_of(id), known.totals_of(id), Scope::Settlement(id));
        known.books_mut(town.manor).modifiers.extend(unseen);
        let beyond_cap = standing::of_settlement(real, id).base_value - standing::of_settlement(&known, id).base_value;
        if beyond_cap != 0 {
            known.land_mut()[id].unseen_value = beyond_cap;
        }
    }
    for _ in 0..PASSES {
        for (id, _) in real.land().all_manors().filter(|(_, manor)| !manor.origin.is_hidden()) {
            let unseen = unseen(real.manor_view(id).totals(), known.manor_view(id).totals(), Scope::Kingdom);
            known.books_mut(Some(id)).modifiers.extend(unseen);
        }
        let unseen = unseen(real.totals(), known.totals(), Scope::Kingdom);
        known.modifiers.extend(unseen);
    }
    known
}

/// The rules without the house rules that are still hidden.
pub fn rules(real: &Kingdom) -> Arc<Rules> {
    let known = real.rules.hidden.leave_out(&real.rules.name, |rule| real.secrets.rule_revealed(rule).is_none());
    known.map_or_else(|| real.rules.clone(), Arc::new)
}

/// Enough for a map. `rules` are those that the players know.
pub fn without_totals(real: &Kingdom, rules: &Arc<Rules>) -> Kingdom {
    let mut known = real.clone();
    catch_up(&mut known);
    let shadow = known.secrets.shadow.take();
    if let Some(shadow) = &shadow {
        let mut facts = shadow.real.clone();
        facts.follow(&shadow.real, &shadow.known, &mut |_| true);
        facts.write_to(&mut known);
        real.land().all_towns().for_each(|(id, town)| clear_sites(&mut known.land_mut()[id], town));
    }
    erase::hidden_things(&mut known);
    if !Arc::ptr_eq(rules, &real.rules) {
        known.rules = rules.clone();
        real.land().all_towns().for_each(|(id, _)| _ = known.land_mut()[id].summary.take());
        for (own, manors) in known.books[1..].iter_mut().map(Arc::make_mut).zip(rules.manors.iter().cycle()) {
            own.rules = rules.of_manor(manors);
        }
    }
    let revealed = known.secrets.actions.iter().filter(|action| !action.origin.is_hidden());
    let (actions, revealed_rules) = (Arc::new(revealed.cloned().collect()), real.secrets.revealed_rules.clone());
    known.secrets = Secrets { actions, revealed_rules, ..Secrets::default() };
    known
}

/// A building that was pulled down in secret stands until the players see another in its place.
fn clear_sites(known: &mut Settlement, real: &Settlement) {
    for (at, old) in real.buildings.iter().enumerate() {
        let takes_its_place = |new: &PlacedBuilding| {
            let is_over = new.district == old.district && new.lots().overlaps(old.lots());
            !new.origin.is_hidden() && (new.replaces == Some(Id::new(at)) || is_over)
        };
        let is_ghost = old.condition == Condition::Gone && known.buildings[at].condition != Condition::Gone;
        if is_ghost && real.buildings[at + 1..].iter().any(takes_its_place) {
            known.buildings[at].condition = Condition::Gone;
        }
    }
}

/// The one unnamed term that makes up for all that is missing.
fn unseen(real: Totals, known: Totals, scope: Scope) -> Option<Modifier> {
    let figures = Stat::ALL.iter().map(|&stat| (stat, real[stat] - known[stat])).collect();
    let (category, source, span) = (Category::Other, Cause::Column(Category::Other), Default::default());
    Some(Modifier { figures, scope, until: Until::Never, category, source, span, hidden: true })
        .filter(|modifier| !modifier.figures.is_empty())
}
