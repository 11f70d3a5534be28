//! Where special edicts and foreign business fall in the month.

use super::context::{self, EdictContext};
use super::{commission, endowment, festival, issuing, offers};
use crate::campaign::{Campaign, EdictKeys};
use crate::kingdom::Cause;
use crate::replay::abroad::{diplomacy, enemy_spies, espionage, exploration, relations, sovereignty, trade};
use crate::replay::{Halt, Month};
use crate::rules::edicts::SpecialEdict;

pub fn open(month: &mut Month, campaign: &Campaign) {
    relations::meet(month, &campaign.realms);
    campaign
        .trade_routes
        .iter()
        .for_each(|entry| _ = month.action(&entry.notes, |month| trade::resume_route(month, entry)));
    for entry in &campaign.endowments {
        let notes = &entry.decree.terms.notes;
        _ = month.action(notes, |month| endowment::add(month, entry, month.kingdom.origin(notes)));
    }
    for entry in &campaign.expeditions {
        _ = month.action(&entry.notes, |month| exploration::resume(month, entry));
    }
    for entry in &campaign.commissions {
        _ = month.action(&entry.notes, |month| commission::resume(month, entry));
    }
}

/// After the standing edicts.
pub fn issue_edicts(month: &mut Month) {
    let business = &month.turn.business;
    relations::meet(month, &business.realms);
    trade::traders_arrive(month);
    issue_each(month, SpecialEdict::Diplomacy, &business.diplomacy, |entry| &entry.decree, diplomacy::issue);
    issue_each(month, SpecialEdict::Exploration, &business.exploration, |entry| &entry.decree, exploration::issue);
    issue_each(month, SpecialEdict::Trade, &business.trade, |entry| &entry.decree, trade::issue);
    issue_each(month, SpecialEdict::Vassalage, &business.vassalage, |entry| &entry.decree, sovereignty::take_vassal);
    issue_each(month, SpecialEdict::Commission, &business.commission, |entry| &entry.decree, commission::issue);
    issue_each(month, SpecialEdict::Endowment, &business.endowment, |entry| &entry.decree, endowment::issue);
    issue_each(month, SpecialEdict::Espionage, &business.espionage, |entry| &entry.decree, espionage::issue);
    issue_each(month, SpecialEdict::Festival, &business.festival, |entry| &entry.decree, festival::issue);
    endowment::punish_razing(month);
    for entry in &business.embassies {
        _ = month.action(&entry.terms.notes, |month| relations::house_embassy(month, entry));
    }
    context::run_each(
        month,
        "relations",
        &business.relations,
        |entry| (&entry.rolls, &entry.terms.notes),
        relations::deal,
    );
    context::run_each(
        month,
        "encounters",
        &business.encounters,
        |entry| (&entry.rolls, &entry.notes),
        exploration::encounter,
    );
    let spies = &business.enemy_spies;
    context::run_each(month, "enemy_spies", spies, |entry| (&entry.rolls, &entry.notes), enemy_spies::strike);
    offers::lapse(month);
}

/// After the events.
pub fn close(month: &mut Month) {
    let business = &month.turn.business;
    sovereignty::divide(month, &business.independence);
    business.unions.iter().for_each(|entry| _ = month.action(&entry.notes, |month| sovereignty::unite(month, entry)));
    exploration::come_home(month);
    commission::deliver(month);
    trade::close_routes(month);
    let affairs = &month.kingdom.affairs;
    if !affairs.festivals.is_empty() || affairs.endowments.iter().any(|endowed| endowed.neglected) {
        let affairs = month.kingdom.affairs_mut();
        affairs.festivals.clear();
        affairs.endowments.iter_mut().for_each(|endowed| endowed.neglected = false);
    }
}

fn issue_each<'e, T>(
    month: &mut Month,
    edict: SpecialEdict,
    entries: &'e [T],
    decree: impl Fn(&'e T) -> &'e EdictKeys,
    issue: impl Fn(&mut Month, &'e T, &mut EdictContext<'e>) -> Result<(), Halt>,
) {
    let parts = |entry| (&decree(entry).rolls, &decree(entry).terms.notes);
    context::run_each(month, edict.word(), entries, parts, |month, entry, context| {
        context.cause = Cause::Special(edict);
        context.bonus = if decree(entry).counts() { issuing::haste(month) } else { 0 };
        context.is_offered = decree(entry).offered;
        issue(month, entry, context)?;
        if context.is_offered {
            offers::take_up(month, edict, context);
        }
        Ok(())
    });
}
