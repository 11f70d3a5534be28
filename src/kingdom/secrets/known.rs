//! The kingdom as the players know it: no hidden thing exists, no hidden change has happened, and every total is true.

use std::sync::Arc;

use super::{Secrets, catch_up, erase, events};
use crate::kingdom::{
    Category, Cause, Condition, Kingdom, Modifier, PlacedBuilding, Scope, Settlement, Standing, Totals, Until, standing,
};
use crate::rules::{Id, Rules, Stat};

/// Armies are weighed against the population, and exports against Consumption, so a gap can open another.
const PASSES: usize = 3;

/// What is kept while a month is played, so that it need not be worked out for each rule.
#[derive(Clone, Debug)]
pub(super) struct Appearances {
    rules: Arc<Rules>,
    /// How many house rules had been revealed when `rules` were made.
    revealed: usize,
    /// The whole kingdom as the phase began for its manors, whose own books cannot see it.
    for_manors: Option<Arc<Kingdom>>,
}

/// From now on, [`in_play`] answers.
pub fn keep_up_appearances(real: &mut Kingdom) {
    let revealed = real.secrets.revealed_rules.len();
    real.secrets.appearances = Some(Appearances { rules: rules(real), revealed, for_manors: None });
}

/// The kingdom's rules as the players know them, if appearances are kept up.
pub fn rules_in_play(real: &mut Kingdom) -> Arc<Rules> {
    if real.secrets.appearances.as_ref().is_some_and(|kept| kept.revealed != real.secrets.revealed_rules.len()) {
        keep_up_appearances(real);
    }
    real.secrets.appearances.as_ref().map_or(&real.rules, |kept| &kept.rules).clone()
}

/// These books as the players know them in the middle of a month; none if nothing is hidden, or nobody asks.
pub fn in_play(real: &mut Kingdom) -> Option<Kingdom> {
    let kept = real.secrets.appearances.as_ref()?;
    if let Some(manor) = real.viewpoint() {
        let whole = kept.for_manors.as_ref().filter(|_| !real.land()[manor].origin.is_hidden())?;
        let mut known = whole.land().manors.get(manor.index()).map(|_| whole.manor_view(manor))?;
        (known.treasury, known.unrest) = (real.treasury, real.unrest);
        return Some(known);
    }
    let has_secrets =
        |town: &Settlement| town.origin.is_hidden() || town.buildings.iter().any(|built| built.origin.is_hidden());
    let has_secrets = real.secrets.taken > 0
        || !real.rules.hidden.all().is_empty()
        || real.land().all_towns().any(|(_, town)| has_secrets(town));
    let rules = has_secrets.then(|| rules_in_play(real))?;
    Some(under(real, &rules))
}

/// Whether this is the replay for the players' edition.
pub fn keeps_up_appearances(real: &Kingdom) -> bool {
    real.secrets.appearances.is_some()
}

/// The true figures, of the settlements that the players know if appearances are kept up.
pub fn standing(real: &mut Kingdom) -> Standing {
    let mut standing = real.standing();
    in_play(real).into_iter().for_each(|known| standing.settlements = known.standing().settlements);
    standing
}

/// The land and armies as the players know them, if a hidden action has changed anything.
pub fn if_changed(real: &Kingdom) -> Option<Kingdom> {
    real.secrets.shadow.as_ref()?;
    let mut whole = real.clone();
    whole.open_books(None);
    Some(without_totals(&whole, &whole.rules))
}

/// Lets [`in_play`] answer for the manors that are about to play their part of a phase.
pub fn show_to_manors(real: &mut Kingdom) {
    let known = real.land().manors.iter().any(|manor| manor.advanced).then(|| in_play(real)).flatten();
    if let Some(kept) = &mut real.secrets.appearances {
        kept.for_manors = known.map(Arc::new);
    }
}

pub fn kingdom(real: &Kingdom) -> Kingdom {
    under(real, &rules(real))
}

fn under(real: &Kingdom, rules: &Arc<Rules>) -> Kingdom {
    let mut known = without_totals(real, rules);
    known.land_mut().unseen_size += real.size() - known.size();
    for (id, town) in real.land().all_towns().filter(|(_, town)| !town.origin.is_hidden()) {
        let unseen = unseen(real.totals_of(id), known.totals_of(id), Scope::Settlement(id));
        known.books_mut(town.manor).modifiers.extend(unseen);
        let beyond_cap = standing::of_settlement(real, id).base_value - standing::of_settlement(&known, id).base_value;
        if beyond_cap != 0 {
            known.land_mut()[id].unseen_value += beyond_cap;
        }
    }
    let real_totals = real.totals();
    for _ in 0..PASSES {
        let mut has_gap = false;
        for (id, _) in real.land().all_manors().filter(|(_, manor)| !manor.origin.is_hidden()) {
            let unseen = unseen(real.manor_view(id).totals(), known.manor_view(id).totals(), Scope::Kingdom);
            has_gap |= unseen.is_some();
            known.books_mut(Some(id)).modifiers.extend(unseen);
        }
        match unseen(real_totals, known.totals(), Scope::Kingdom) {
            None if !has_gap => break,
            unseen => known.modifiers.extend(unseen),
        }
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
    events::restore(&mut known);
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
pub(super) fn unseen(real: Totals, known: Totals, scope: Scope) -> Option<Modifier> {
    let figures = Stat::ALL.iter().map(|&stat| (stat, real[stat] - known[stat])).collect();
    let (category, source, span) = (Category::Other, Cause::Column(Category::Other), Default::default());
    Some(Modifier { figures, scope, until: Until::Never, category, source, span, hidden: true })
        .filter(|modifier| !modifier.figures.is_empty())
}
