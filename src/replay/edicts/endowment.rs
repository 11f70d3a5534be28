//! The endowment edict, and what follows when an endowment is neglected or pulled down.

use super::context::{self, EdictContext};
use super::{affair, checks, consequences, issuing};
use crate::campaign::{EndowmentEdict, NeglectEntry};
use crate::kingdom::edicts::endowments;
use crate::kingdom::{Cause, Endowed, Origin, PlacedBuilding, Settlement};
use crate::replay::land::territory;
use crate::replay::{Halt, Happening, Month, Subject};
use crate::rules::edicts::{Endowment, SpecialEdict};
use crate::rules::{Id, Rules};
use crate::source::{Code, Diagnostic};

fn subject_of(endowed: &Endowed) -> Subject {
    Subject { thing: Some(Cause::Building(endowed.settlement, endowed.building)), ..Subject::default() }
}

fn endowment_rules<'r>(month: &mut Month, rules: &'r Rules) -> Result<&'r Endowment, Halt> {
    issuing::in_play(month, &rules.special_edicts.endowment, "special_edicts.endowment")
}

/// Endows the building that the entry names, for nothing.
pub(super) fn add(month: &mut Month, entry: &EndowmentEdict, origin: Origin) -> Result<Subject, Halt> {
    let all = month.rules.clone();
    let (rules, kind) = (endowment_rules(month, &all)?, all.buildings.name(entry.kind));
    let settlement = territory::own_town(month, entry.settlement.as_ref()).ok_or(Halt)?;
    if !rules.buildings.contains(&entry.kind) {
        let hint = format!("choose from {}", all.buildings.either(&rules.buildings));
        month.refuse(Code::EdictTerms, format!("a {kind} cannot be endowed"), hint);
    }
    let twin = endowments::standing(month.kingdom).find(|(other, built)| built.kind == entry.kind && !other.captured);
    if let Some((twin, _)) = twin.filter(|_| !entry.captured) {
        let twice =
            Diagnostic::error(Code::BuildingLimit, month.span(), format!("the kingdom already has an endowed {kind}"));
        month.report([twice.see(twin.origin.span(), "endowed here").hint("endow another kind of building")]);
    }
    let town = &month.kingdom.land()[settlement];
    let meant = match entry.which {
        Some(which) => town.alike(entry.kind).nth(which as usize - 1),
        None => town.alike(entry.kind).filter(|&id| town[id].works()).min_by_key(|&id| town[id].wooden),
    };
    let Some((building, is_wooden)) = meant.map(|id| (id, town[id].wooden)) else {
        if !town.doubtful {
            month.refuse(Code::NeedsBuilding, format!("{} has no {kind} to endow", town.name), "build one first");
        }
        return Err(Halt);
    };
    if is_wooden {
        month.refuse(Code::EdictTerms, format!("a wooden {kind} cannot be endowed"), "build it in stone");
    }
    let EndowmentEdict { captured, upkeep, .. } = *entry;
    let endowed =
        Endowed { settlement, building, name: entry.name.clone(), captured, upkeep, neglected: false, origin };
    let (subject, endowments) = (subject_of(&endowed), &mut month.kingdom.affairs_mut().endowments);
    endowments.retain(|other| (other.settlement, other.building) != (settlement, building));
    endowments.push(endowed);
    Ok(subject)
}

pub(super) fn issue(month: &mut Month, entry: &EndowmentEdict, context: &mut EdictContext<'_>) -> Result<(), Halt> {
    let all = month.rules.clone();
    context.subject = add(month, entry, affair::origin(month))?;
    affair::conceal(month, &context.subject);
    if entry.captured {
        affair::tell(month, &context.subject, "endowment_captured");
        return Ok(());
    }
    issuing::announce(month, SpecialEdict::Endowment, &entry.decree);
    let coins = all.buildings[entry.kind].cost * endowment_rules(month, &all)?.per_bp;
    affair::tell(month, &Subject { name: entry.patron.clone(), ..context.subject.counting(coins) }, "endowed");
    if entry.name.is_some() {
        affair::tell(month, &Subject { name: entry.name.clone(), ..context.subject.clone() }, "endowment_named");
    }
    let (_, rate) = all.money.rates_at(month.kingdom.size());
    let withdrawn = if entry.patron.is_some() { 0 } else { (coins + rate - 1) / rate };
    let bp = month.price(&entry.decree.terms, Some(withdrawn));
    month.change_treasury(-bp, context.cause);
    if bp > 0 {
        month.change_unrest(all.money.unrest_of_withdrawing(bp), context.cause);
    }
    Ok(())
}

/// Before Consumption is paid.
pub fn neglect(month: &mut Month) {
    context::run_each(
        month,
        "neglect",
        &month.turn.business.neglect,
        |entry| (&entry.rolls, &entry.notes),
        withhold_upkeep,
    );
}

fn withhold_upkeep(month: &mut Month, entry: &NeglectEntry, context: &mut EdictContext<'_>) -> Result<(), Halt> {
    let all = month.rules.clone();
    let rules = endowment_rules(month, &all)?;
    let found =
        endowments::standing(month.kingdom).find(|(endowed, built)| built.kind == entry.kind && !endowed.neglected);
    let Some((endowed, _)) = found else {
        let message = format!("the kingdom has no endowed {}", all.buildings.name(entry.kind));
        month.refuse(Code::BadValue, message, "name the kind of a building in `endowment`");
        return Err(Halt);
    };
    let place = (endowed.settlement, endowed.building);
    (context.subject, context.cause) = (subject_of(endowed), Cause::Building(place.0, place.1));
    month.hide_if(endowed.origin.is_hidden());
    affair::conceal(month, &context.subject);
    let endowments = month.kingdom.affairs_mut().endowments.iter_mut();
    endowments.filter(|other| (other.settlement, other.building) == place).for_each(|other| other.neglected = true);
    affair::tell(month, &context.subject, "endowment_neglected");
    if checks::loyalty(month, context, None)?.failed() {
        consequences::apply(month, context, &rules.neglected, 1)?;
    }
    Ok(())
}

/// An upgrade keeps the old building's endowment, if it could be endowed itself.
pub fn pass_on(month: &mut Month, settlement: Id<Settlement>, old: Id<PlacedBuilding>, new: Id<PlacedBuilding>) {
    let (kingdom, built) = (&*month.kingdom, &month.kingdom.land()[settlement][new]);
    let is_fit =
        month.rules.special_edicts.endowment.as_ref().is_some_and(|rules| rules.buildings.contains(&built.kind));
    let has_twin = endowments::standing(kingdom).any(|(other, twin)| twin.kind == built.kind && !other.captured);
    let held = kingdom.affairs.endowments.iter().position(|one| (one.settlement, one.building) == (settlement, old));
    if let Some(position) = held.filter(|_| is_fit && !built.wooden && !has_twin) {
        let endowments = &mut month.kingdom.affairs_mut().endowments;
        endowments.insert(position, Endowed { building: new, ..endowments[position].clone() });
    }
}

/// A captured endowment that the kingdom itself pulls down brings disgrace.
///
/// An endowment stays listed when its building is gone, since for the players that may still stand.
pub(super) fn punish_razing(month: &mut Month) {
    let all = month.rules.clone();
    let Some(rules) = &all.special_edicts.endowment else { return };
    for endowed in month.kingdom.affairs.clone().endowments.iter().filter(|endowed| endowed.captured) {
        let razing = month.log.iter().find(|entry| {
            matches!(entry.what, Happening::Demolished { settlement, building } | Happening::Destroyed { settlement, building }
                if (settlement, building) == (endowed.settlement, endowed.building))
        });
        let Some(is_secret) = razing.map(|entry| entry.hidden) else { continue };
        let (subject, cause) = (subject_of(endowed), Cause::Building(endowed.settlement, endowed.building));
        let mut context =
            EdictContext { cause, subject: subject.clone(), ..EdictContext::new(month.rolls_for("demolish", None)) };
        _ = affair::follow_up(month, &endowed.origin, &subject, |month| {
            month.hide_if(is_secret);
            consequences::apply(month, &mut context, &rules.razed, 1)
        });
    }
}
