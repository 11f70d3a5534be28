//! The exploration edict: expeditions, their encounters and their maps.

use crate::campaign::{Encounter, ExpeditionEntry, ExplorationEdict};
use crate::dice::Outcome;
use crate::kingdom::{Cause, Expedition, Hex, Rule, lookup, unknown};
use crate::replay::edicts::checks::{self, SkillCheck};
use crate::replay::edicts::context::{self, EdictContext};
use crate::replay::edicts::{affair, consequences, issuing};
use crate::replay::{Check, Halt, Happening, Month, Subject};
use crate::rules::edicts::{Exploration, SpecialEdict};
use crate::rules::{Id, Rules, Stat};
use crate::source::{Code, Diagnostic, own_name};

const MOST_MONTHS: i64 = 120;
const MOST_EXPEDITIONS: usize = 100;

fn subject_of(expedition: &Expedition) -> Subject {
    Subject { name: expedition.name.clone(), ..Subject::default() }
}

fn exploration_rules<'r>(month: &mut Month, rules: &'r Rules) -> Result<&'r Exploration, Halt> {
    issuing::in_play(month, &rules.special_edicts.exploration, "special_edicts.exploration")
}

fn days_to_map(month: &Month, hex: Id<Hex>) -> i64 {
    month.kingdom.land()[hex].terrain.map_or(1, |terrain| month.rules.terrain[terrain].explore_days)
}

pub fn issue(month: &mut Month, entry: &ExplorationEdict, context: &mut EdictContext<'_>) -> Result<(), Halt> {
    let all = month.rules.clone();
    let (rules, month_days) = (exploration_rules(month, &all)?, all.special_edicts.month_days);
    let hexes: Vec<_> = entry.hexes.iter().filter_map(|label| month.found(lookup::hex(month.kingdom, label))).collect();
    issuing::announce(month, SpecialEdict::Exploration, &entry.decree);
    if month.kingdom.land().towns().next().is_none() {
        month.refuse(
            Code::EdictTerms,
            "explorers set out from the capital, and there is none".into(),
            "`settle` first",
        );
    }
    let needed = entry.travel_days + hexes.iter().map(|&hex| days_to_map(month, hex)).sum::<i64>();
    let least = ((needed + month_days - 1) / month_days).clamp(1, MOST_MONTHS);
    let months = entry.months.unwrap_or(least);
    if months * month_days < needed {
        let message =
            format!("this route takes {needed} days, and the explorers are hired for {}", months * month_days);
        month.refuse(Code::EdictTerms, message, "raise `months`, or map fewer hexes");
    }
    let (days, returns) = ((months * month_days).max(needed) - entry.travel_days, month.kingdom.turn + months - 1);
    let expedition = Expedition {
        name: entry.name.clone(),
        hexes,
        days,
        unseen_days: 0,
        scattered: None,
        returns,
        origin: affair::origin(month),
    };
    affair::tell(month, &subject_of(&expedition).counting(months), "explorers_left");
    issuing::pay_fee(month, context, &entry.decree.terms, &vec![rules.cost; months as usize], 0)?;
    if month.has_room(month.kingdom.affairs.expeditions.len(), MOST_EXPEDITIONS, "expeditions at once") {
        month.kingdom.affairs_mut().expeditions.push(expedition);
    }
    Ok(())
}

/// One that is abroad in the opening position.
pub fn resume(month: &mut Month, entry: &ExpeditionEntry) -> Result<(), Halt> {
    let all = month.rules.clone();
    exploration_rules(month, &all)?;
    let hexes: Vec<_> = entry.hexes.iter().filter_map(|label| month.found(lookup::hex(month.kingdom, label))).collect();
    let days = entry.days.unwrap_or_else(|| hexes.iter().map(|&hex| days_to_map(month, hex)).sum());
    let (returns, origin) = (month.kingdom.turn + entry.next_months, month.kingdom.origin(&entry.notes));
    if month.has_room(month.kingdom.affairs.expeditions.len(), MOST_EXPEDITIONS, "expeditions at once") {
        let expedition =
            Expedition { name: entry.name.clone(), hexes, days, unseen_days: 0, scattered: None, returns, origin };
        month.kingdom.affairs_mut().expeditions.push(expedition);
    }
    Ok(())
}

fn expedition_of(month: &Month, entry: &Encounter) -> Result<usize, Diagnostic> {
    let abroad = &month.kingdom.affairs.expeditions;
    let Some(name) = &entry.expedition else {
        let (message, hint) = match abroad.len() {
            1 => return Ok(0),
            0 => ("no expedition is abroad this month", "`exploration` sends one"),
            _ => ("several expeditions are abroad", "give each a `name`, and add `expedition = \"Name\"` here"),
        };
        return Err(Diagnostic::error(Code::BadValue, month.span(), message).hint(hint));
    };
    let is_it = |party: &Expedition| party.name.as_ref().is_some_and(|own| own_name(own) == own_name(name));
    let names = abroad.iter().filter_map(|party| party.name.as_deref());
    abroad.iter().position(is_it).ok_or_else(|| unknown("expedition abroad", name, names, "`exploration` sends one"))
}

pub fn encounter(month: &mut Month, entry: &Encounter, context: &mut EdictContext<'_>) -> Result<(), Halt> {
    let all = month.rules.clone();
    let rules = exploration_rules(month, &all)?;
    let found = expedition_of(month, entry);
    // This month's expedition may only be waiting for its dice.
    let position = if month.needs.is_empty() { month.found(found) } else { found.ok() }.ok_or(Halt)?;
    let expedition = &month.kingdom.affairs.expeditions[position];
    (context.subject, context.cause) = (subject_of(expedition), Cause::Rule(Rule::Explorers));
    month.hide_if(expedition.origin.is_hidden());
    context::begin(month, context);
    let harder = entry.cr * rules.per_cr;
    let test = SkillCheck { skill: "Stealth", modifier: ("stealth", entry.stealth), dc: rules.stealth_dc + harder };
    affair::tell(month, &context.subject, "explorers_waylaid");
    if checks::skill(month, context, &test)?.0 == Outcome::Pass {
        affair::tell(month, &context.subject, "explorers_unseen");
        return Ok(());
    }
    let dc = Some(month.kingdom.total(Stat::ControlDc) + harder);
    if month.check(&mut context.rolls, Check { dc, ..Check::new(context.cause, Stat::Stability) })?.failed() {
        month.kingdom.affairs_mut().expeditions.remove(position);
        return consequences::apply(month, context, &rules.lost, 1);
    }
    let turn = month.kingdom.turn;
    let expedition = &mut month.kingdom.affairs_mut().expeditions[position];
    if expedition.scattered.replace(turn) != Some(turn) {
        expedition.days -= all.special_edicts.month_days;
        expedition.unseen_days += if entry.notes.hidden { all.special_edicts.month_days } else { 0 };
    }
    affair::tell(month, &context.subject, "explorers_scattered");
    Ok(())
}

/// They have mapped as many of their hexes, in order, as their days allowed.
pub fn come_home(month: &mut Month) {
    let turn = month.kingdom.turn;
    while let Some(position) = month.kingdom.affairs.expeditions.iter().position(|party| party.returns <= turn) {
        let expedition = month.kingdom.affairs_mut().expeditions.remove(position);
        let mut days = expedition.days;
        let fits = |hex: &Id<Hex>| {
            days -= days_to_map(month, *hex);
            days >= 0
        };
        let mapped: Vec<_> = expedition.hexes.iter().copied().take_while(fits).collect();
        let subject = subject_of(&expedition).counting(mapped.len() as i64);
        affair::follow_up(month, &expedition.origin, &subject, |month| {
            affair::tell(month, &subject, "explorers_returned");
            for hex in mapped {
                let action = month.kingdom.secrets.open_action();
                if month.kingdom.land()[hex].origin.is_hidden() && action.is_some() {
                    // It is explored, and can be claimed, but the players have not seen the maps.
                    let origin = &mut month.kingdom.land_mut()[hex].origin;
                    (origin.notes.hidden, origin.made_in) = (false, action);
                } else if month.kingdom.land()[hex].origin.is_hidden() {
                    month.kingdom.land_mut()[hex].origin.revealed = Some(turn);
                    month.record(Happening::Revealed(Cause::Hex(hex)));
                }
            }
        });
    }
}
