//! Vassals, independence and union.

use super::{diplomacy, relations};
use crate::campaign::{Balance, HexRef, Secession, Union, VassalageEdict};
use crate::kingdom::{Cause, Realm, Rule, Scope, Tie, lookup};
use crate::replay::edicts::context::{self, EdictContext};
use crate::replay::edicts::{affair, checks, consequences, issuing};
use crate::replay::land::losses;
use crate::replay::{Halt, Month, Subject, gifts};
use crate::rules::abroad::{Attitude, Relation, Vassalage};
use crate::rules::edicts::SpecialEdict;
use crate::rules::{Id, Stat};
use crate::source::{Code, Diagnostic, Text, own_name};

/// A realm made out of the kingdom, whose alignment it keeps.
fn found_realm(month: &mut Month, name: &Text) -> Result<Id<Realm>, Halt> {
    let id = relations::add_realm(month, name, month.kingdom.affairs.realms.len()).ok_or(Halt)?;
    month.kingdom.realm_mut(id).alignment = month.kingdom.alignment.value;
    Ok(id)
}

/// Hands hexes over to a realm, and gives their number.
fn cede_to(month: &mut Month, id: Id<Realm>, hexes: &[HexRef]) -> i64 {
    let ceded = losses::cede(month, hexes);
    month.kingdom.realm_mut(id).size += ceded;
    if ceded > 0 {
        affair::tell(month, &Subject::realm(id).counting(ceded), "ceded");
    }
    ceded
}

pub fn take_vassal(month: &mut Month, entry: &VassalageEdict, context: &mut EdictContext<'_>) -> Result<(), Halt> {
    let all = month.rules.clone();
    let rules = issuing::in_play(month, &all.special_edicts.vassalage, "special_edicts.vassalage")?;
    let conquered = lookup::find_realm(month.kingdom, &entry.realm);
    let id = conquered.map_or_else(|| found_realm(month, &entry.realm), Ok)?;
    context::concern(month, context, id, Tie::Dealings);
    issuing::announce(month, SpecialEdict::Vassalage, &entry.decree);
    check_fealty(month, rules, entry, id, conquered.is_some());
    let key = match conquered {
        Some(_) => "subjugated",
        None => "colony_founded",
    };
    affair::tell(month, &context.subject, key);
    let paid = issuing::pay_fee(month, context, &entry.decree.terms, &[rules.cost], entry.grant);
    cede_to(month, id, &entry.cede);
    let agreed = affair::origin(month);
    let realm = month.kingdom.realm_mut(id);
    (realm.vassal, realm.at_war, realm.agreed) = (true, false, agreed);
    realm.treasury += entry.grant;
    match conquered {
        Some(_) => realm.subdued_for = Some(0),
        None => realm.attitude = Attitude::Helpful,
    }
    if entry.relation > Relation::None {
        let diplomacy = relations::diplomacy_rules(month, &all)?;
        consequences::set_relation(month, id, month.kingdom.realm(id).relation.max(Relation::Embassy));
        let balance = if entry.unbalanced { Balance::Favorable } else { Balance::Balanced };
        for relation in [Relation::Treaty, Relation::Alliance].into_iter().filter(|&made| made <= entry.relation) {
            diplomacy::conclude_agreement(month, diplomacy, context, id, relation, balance)?;
        }
    }
    if conquered.is_some() {
        hold_down(month, rules, id, context, entry.decree.dc)?;
    }
    paid
}

fn check_fealty(month: &mut Month, rules: &Vassalage, entry: &VassalageEdict, id: Id<Realm>, is_conquered: bool) {
    let most = month.kingdom.treasury.max(0) * rules.grant / 100;
    if entry.grant > most {
        let message = format!("a grant can be {}% of the Treasury at most, which is {most} BP", rules.grant);
        month.refuse(Code::EdictTerms, message, "lower `grant`");
    }
    if month.kingdom.realm(id).vassal {
        month.refuse(Code::NeedsRelation, format!("{} is already a vassal", entry.realm), "leave this out");
    } else if is_conquered && entry.relation > Relation::Embassy {
        let message = format!("a subjugated realm gives no more than an embassy, and not {}", entry.relation.phrase());
        month.refuse(Code::NeedsRelation, message, "seek that by `diplomacy` in a later month");
    }
    let others = month.kingdom.realms().filter(|&(other, realm)| realm.vassal && other != id).count();
    let Some(role) = rules.issuing.needs else { return };
    if (1..=others).contains(&month.kingdom.seat(role).serving().count()) {
        let message = format!("each vassal needs a {} of its own", month.rules.roles.name(role));
        month.refuse(Code::RoleVacant, message, "give the role a list of leaders in `leaders`");
    }
}

/// Conquered vassals take their rolls from `vassal_roll`, in the order in which the realms are listed.
pub fn hold_vassals(month: &mut Month) {
    let (all, given) = (month.rules.clone(), month.turn.business.vassal_roll.as_ref());
    let restless = month.kingdom.realms().filter(|(_, realm)| realm.subdued_for.is_some());
    let restless: Vec<_> = restless.map(|(id, realm)| (id, realm.agreed.clone())).collect();
    let Some(rules) = all.special_edicts.vassalage.as_ref().filter(|_| !restless.is_empty()) else {
        return given.iter().for_each(|rolls| month.needless(rolls.span, "no vassal is restless", "leave it out"));
    };
    let mut context = EdictContext::new(month.rolls_for("vassal_roll", given));
    for (id, agreed) in restless {
        _ = affair::follow_up(month, &agreed, &Subject::default(), |month| {
            context::concern(month, &mut context, id, Tie::Dealings);
            month.attempt(|month| hold_down(month, rules, id, &mut context, None))
        });
    }
}

fn hold_down(
    month: &mut Month,
    rules: &Vassalage,
    id: Id<Realm>,
    context: &mut EdictContext<'_>,
    dc: Option<i64>,
) -> Result<(), Halt> {
    let dc = dc.unwrap_or(month.kingdom.total(Stat::ControlDc) + month.kingdom.realm(id).size / rules.size_per);
    let tested = checks::loyalty(month, context, Some(dc))?;
    let realm = month.kingdom.realm_mut(id);
    if tested.failed() {
        realm.subdued_for = Some(0);
        return consequences::apply(month, context, &rules.friction, 1);
    }
    let passes = realm.subdued_for.unwrap_or(0) + i64::from(tested.passed());
    realm.subdued_for = Some(passes).filter(|&passes| passes < rules.calm_after);
    let key = match realm.subdued_for {
        Some(_) => "vassal_quiet",
        None => "vassal_reconciled",
    };
    affair::tell(month, &context.subject, key);
    Ok(())
}

/// The kingdom goes on as one of the daughters, and keeps the Unrest of its own leaders and buildings. All share the rest.
pub fn divide(month: &mut Month, entries: &[Secession]) {
    let (all, Some(first)) = (month.rules.clone(), entries.first()) else { return };
    let Ok(rules) = month.at(first.notes.span, |month| issuing::in_play(month, &all.independence, "independence"))
    else {
        return;
    };
    let (treasury, size) = (month.kingdom.treasury, month.kingdom.size());
    let unrest = month.kingdom.unrest - month.kingdom.own_unrest;
    let share = (unrest / (entries.len() as i64 + 1)).max(rules.least_unrest);
    for entry in entries {
        _ = month.action(&entry.notes, |month| secede(month, entry, (treasury, size), share));
    }
    let cause = Cause::Rule(Rule::Division);
    affair::follow_up(month, &month.kingdom.origin(&first.notes), &Subject::default(), |month| {
        month.change_unrest(share - unrest, cause);
        consequences::grant(
            month,
            rules.fresh_start.iter(),
            Scope::Kingdom,
            Some(month.kingdom.turn + rules.months),
            cause,
        );
    });
}

fn secede(month: &mut Month, entry: &Secession, (treasury, size): (i64, i64), unrest: i64) -> Result<(), Halt> {
    if lookup::find_realm(month.kingdom, &entry.realm).is_some() {
        let problem = Diagnostic::error(
            Code::BadValue,
            entry.realm.span,
            format!("there is already a realm called {}", entry.realm),
        );
        return month.found(Err(problem.hint("give the new realm a name of its own"))).ok_or(Halt);
    }
    let id = found_realm(month, &entry.realm)?;
    affair::tell(month, &Subject::realm(id), "seceded");
    let ceded = cede_to(month, id, &entry.cede);
    let dowry = entry.treasury.unwrap_or(treasury * ceded / size.max(1));
    month.change_treasury(-dowry, Cause::Realm(id, Tie::Itself));
    let realm = month.kingdom.realm_mut(id);
    (realm.treasury, realm.unrest) = (dowry, unrest);
    for name in &entry.armies {
        let Some(army) = month.found(lookup::army(month.kingdom, name)) else { continue };
        let army = month.kingdom.army_mut(army);
        (army.owner, army.garrison) = (Some(entry.realm.value.clone()), None);
    }
    Ok(())
}

pub fn unite(month: &mut Month, entry: &Union) -> Result<(), Halt> {
    let all = month.rules.clone();
    let rules = issuing::in_play(month, &all.independence, "independence")?;
    let id = month.found(lookup::realm(month.kingdom, &entry.with)).ok_or(Halt)?;
    let (subject, cause) = (Subject::realm(id), Cause::Realm(id, Tie::Itself));
    affair::conceal(month, &subject);
    affair::tell(month, &subject, "united");
    let Realm { treasury, unrest, name, .. } = month.kingdom.realm(id).clone();
    month.kingdom.realm_mut(id).united = true;
    month.kingdom.affairs_mut().routes.retain(|route| route.to != id);
    entry.gain.iter().for_each(|gain| gifts::receive(month, gain));
    month.change_treasury(treasury, cause);
    let ours = month.kingdom.unrest - month.kingdom.own_unrest;
    month.change_unrest(((ours + unrest) / 2).max(rules.least_unrest) - ours, cause);
    let is_theirs =
        |owner: &Option<std::sync::Arc<str>>| owner.as_ref().is_some_and(|owner| own_name(owner) == own_name(&name));
    let armies: Vec<_> =
        month.kingdom.all_armies().filter(|(_, army)| is_theirs(&army.owner)).map(|(id, _)| id).collect();
    armies.into_iter().for_each(|army| month.kingdom.army_mut(army).owner = None);
    Ok(())
}
