//! Building improvements in a hex, and pulling them down.

use super::territory;
use crate::campaign::{Improve, PriceOverride};
use crate::kingdom::allowance::{self, Site};
use crate::kingdom::land::{countryside, features, frontier};
use crate::kingdom::secrets::{self, known};
use crate::kingdom::{Cause, Where, lookup};
use crate::replay::{Happening, Month, appearances};
use crate::rules::{Feature, Id};
use crate::source::{Code, Diagnostic, Spanned};

pub fn improve_all(month: &mut Month) {
    month.turn.improve.iter().for_each(|entry| improve(month, entry, false));
}

pub fn improve(month: &mut Month, entry: &Improve, is_gift: bool) {
    month.action(&entry.terms.notes, |month| {
        let hexes = entry.hex.iter().filter_map(|label| month.found(lookup::hex(month.kingdom, label)));
        let mut places: Vec<Where> = hexes.map(Where::Hex).collect();
        places.extend(entry.hex.is_empty().then(|| Where::Counted(entry.terrain.or(territory::only_terrain(month)))));
        let count = places.len() as i64;
        if !is_gift {
            check_price(month, entry, count);
        }
        let mut is_all_secret = count > 0;
        for (position, land) in (0..).zip(places) {
            // Odd BP go to the first hexes.
            let share = entry.total_cost.map(|total| total.value / count + i64::from(position < total.value % count));
            let terms = PriceOverride { cost: share.or(entry.terms.cost), ..entry.terms.clone() };
            let entry = &Improve { terms, hex: Vec::new(), has: entry.has.clone(), ..*entry };
            month.at(month.span(), |month| {
                // Work on land that the players do not know to be theirs would give the claim away.
                let is_secret = land.hex().is_some_and(|hex| secrets::resume_hidden_claim(month.kingdom, hex));
                month.notes.hidden |= is_secret;
                is_all_secret &= is_secret;
                work_on(month, entry, land, is_gift);
            });
        }
        month.notes.hidden |= is_all_secret;
    });
}

fn work_on(month: &mut Month, entry: &Improve, land: Where, is_gift: bool) {
    match entry.demolish {
        _ if !is_gift && territory::lacks_hex(month, land) => {}
        true => {
            let unclaimed = frontier::check_claimed(month.kingdom, land, month.span());
            month.report(allowance::check_order(month.kingdom, month.span()).or(unclaimed).filter(|_| !is_gift));
            demolish_improvement(month, entry, land);
        }
        false => improve_one(month, entry, land, is_gift),
    }
}

fn check_price(month: &mut Month, entry: &Improve, hexes: i64) {
    match (entry.terms.cost, entry.total_cost) {
        (Some(_), Some(total)) => {
            let problem = Diagnostic::error(Code::BadValue, total.span, "this has both `cost` and `total_cost`");
            month.report([problem.hint("`cost` is for each hex, and `total_cost` for all together: keep one")]);
        }
        (Some(cost @ 1..), None) if hexes > 1 => {
            let (all, span) = (cost * hexes, month.span());
            let message = format!("`cost` is for each of these {hexes} hexes, so this takes {all} BP");
            let hint = format!("write `total_cost = {cost}` if that is for them all, or else `total_cost = {all}`");
            month.report([Diagnostic::warning(Code::Suspicious, span, message).hint(hint)]);
        }
        _ => {}
    }
}

fn improve_one(month: &mut Month, entry: &Improve, land: Where, is_gift: bool) {
    let (rules, kind, span) = (month.rules.clone(), entry.kind, month.span());
    let (feature, cause) = (&rules.features[kind], Cause::Feature(kind, land.hex()));
    let terrain = month.kingdom.land().terrain_of(land);
    let has: Vec<Id<Feature>> =
        land.hex().map_or(entry.has.clone(), |hex| month.kingdom.land()[hex].has.iter().map(|has| has.value).collect());
    let (listed, replaced) = features::improvement_price(month.kingdom, kind, terrain, &has);
    let served = land.hex().and_then(|hex| countryside::served_price(month.kingdom, kind, hex));
    let listed = listed.map(|price| price.min(served.unwrap_or(price)));
    let cost = if is_gift {
        month.report(features::check_land(month.kingdom, kind, land, has.len(), span));
        None
    } else {
        month.report(features::check_improvement(month.kingdom, kind, land, span));
        feature.limit.iter().for_each(|limit| allowance::spend_on(month.kingdom, limit, Site::Land(land), span));
        if entry.terms.cost.is_none() && !feature.is_improvement() {
            let message = format!("a {} is a natural feature, and has no price", rules.features.name(kind));
            let hint = "set `cost = N`, or list it under `gain = { improvements = … }`";
            month.report([Diagnostic::error(Code::BadValue, span, message).hint(hint)]);
        } else if entry.terms.cost.or(listed).is_none() && terrain.is_none_or(|id| feature.terrain.contains(&id)) {
            territory::report_unpriced(month, "this improvement", land);
        }
        Some(month.price(&entry.terms, listed))
    };
    let seeming = known::in_play(month.kingdom).filter(|_| entry.terms.cost.is_none()).and_then(|known| {
        let known_has: Option<Vec<_>> =
            land.hex().map(|hex| known.land()[hex].has.iter().map(|has| has.value).collect());
        features::improvement_price(&known, kind, terrain, &known_has.unwrap_or_else(|| has.clone())).0
    });
    replaced.into_iter().for_each(|old| _ = territory::remove_feature(month, old, land));
    match land {
        Where::Hex(_) if feature.is_improvement() && has.contains(&kind) => {}
        Where::Hex(hex) => month.kingdom.land_mut()[hex].has.push(Spanned { value: kind, span }),
        Where::Counted(_) => {
            month.kingdom.land_mut().count_features(kind, 1, span);
            month.report(features::check_counts(month.kingdom, kind, span));
        }
    }
    let first = month.log.len();
    month.record(Happening::Improved { feature: kind, land, cost });
    if let Some(cost) = cost {
        month.change_treasury(-cost, cause);
        appearances::retell_price(month, first, cost - seeming.unwrap_or(cost));
        month.change_unrest(feature.unrest, cause);
    }
}

fn demolish_improvement(month: &mut Month, entry: &Improve, land: Where) {
    if !territory::remove_feature(month, entry.kind, land) {
        let message = format!("there is no {} here to pull down", month.rules.features.name(entry.kind));
        return month.report([Diagnostic::error(Code::BadValue, month.span(), message).hint("check the hex")]);
    }
    month.record(Happening::ImprovementLost { feature: entry.kind, land, demolished: true });
    month.pay_if_priced(&entry.terms, Cause::Feature(entry.kind, land.hex()));
}
