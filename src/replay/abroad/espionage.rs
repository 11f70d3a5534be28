//! The espionage edict: missions, and spies who are caught.

use super::{findings, sabotage};
use crate::campaign::EspionageEdict;
use crate::kingdom::abroad::routes;
use crate::kingdom::{Army, Cause, Realm, Tie, lookup};
use crate::replay::edicts::context::{self, EdictContext};
use crate::replay::edicts::{affair, checks, consequences, issuing};
use crate::replay::war::armies;
use crate::replay::{Halt, Happening, Month};
use crate::rules::abroad::{Bribe, Espionage, Mission, Relation};
use crate::rules::edicts::SpecialEdict;
use crate::rules::{Changed, Id, Stat};
use crate::source::Code;

/// Checks passed for a success; one more is a great success, of double effect.
pub(super) const SUCCESS: usize = 2;

pub fn issue(month: &mut Month, entry: &EspionageEdict, context: &mut EdictContext<'_>) -> Result<(), Halt> {
    let all = month.rules.clone();
    let rules = issuing::in_play(month, &all.special_edicts.espionage, "special_edicts.espionage")?;
    let kind = month.found(rules.missions.look_up(&entry.mission, entry.mission.span)).ok_or(Halt)?;
    let id = month.found(lookup::realm(month.kingdom, &entry.against)).ok_or(Halt)?;
    let mission = &rules.missions[kind];
    let army = mission.bribe.map(|_| army_to_bribe(month, entry, context)).transpose()?;
    context.subject.thing = army.map(Cause::Army);
    context::concern(month, context, id, Tie::Spies);
    issuing::announce(month, SpecialEdict::Espionage, &entry.decree);
    findings::check(month, mission, &entry.learn);
    sabotage::check(month, mission, &entry.sabotage);
    affair::tell(month, &context.subject.with(rules.task(kind)), "spies_sent");
    if let Some(army) = army {
        let coins = rules.bribe * month.kingdom.army(army).strength(&all.war).acr.whole().max(1);
        affair::tell(month, &context.subject.counting(coins), "bribe_carried");
    }
    let realm = month.kingdom.realm(id);
    let difficulty = mission.difficulty(realm.at_war);
    let theirs = |stat: &Stat| match &entry.city {
        Some(city) => city.get(*stat),
        None => realm.figures.get(stat).copied().unwrap_or(0),
    };
    let guard = rules.vigilance(theirs);
    let dc = entry.decree.dc.or(Some(month.kingdom.total(Stat::ControlDc) + difficulty + guard));
    let paid = issuing::pay_fee(month, context, &entry.decree.terms, &rules.price(mission, difficulty), 0);
    let trial = checks::all_three(month, context, dc)?;
    paid?;
    if trial.skipped {
        return Ok(());
    }
    if trial.passed < SUCCESS {
        affair::tell(month, &context.subject, "mission_failed");
    } else {
        let is_great = trial.passed > SUCCESS;
        affair::tell(month, &context.subject, if is_great { "mission_triumphed" } else { "mission_succeeded" });
        accomplish(month, mission, id, context, is_great)?;
        let told = findings::report(month, id, &entry.learn, is_great)
            + sabotage::abroad(month, mission, id, &entry.sabotage, is_great);
        let left_to_the_gm = match (is_great, told) {
            (true, 0) => mission.narrate_great.as_ref().or(mission.narrate.as_ref()),
            (false, 0) | (true, 1) => mission.narrate.as_ref(),
            _ => None,
        };
        left_to_the_gm.into_iter().for_each(|text| month.record(Happening::Narrate(text.clone())));
        army.map_or(Ok(()), |army| bribe_army(month, mission, army, context, is_great))?;
    }
    if trial.passed == 0 || trial.ones > 0 { be_caught(month, rules, id, context, dc) } else { Ok(()) }
}

fn army_to_bribe(month: &mut Month, entry: &EspionageEdict, context: &EdictContext<'_>) -> Result<Id<Army>, Halt> {
    let Some(name) = &entry.army else {
        return Err(month.need_choice(context.cause, &context.rolls, "army", "the mercenaries to bribe"));
    };
    let id = month.found(lookup::army(month.kingdom, name)).ok_or(Halt)?;
    let army = month.kingdom.army(id);
    if army.owner.is_none() || !army.mercenary {
        let message = format!("{} is not a mercenary army in foreign pay", army.name);
        month.refuse(Code::EdictTerms, message, "if it is, give it an `owner` and `mercenary = true`");
    }
    Ok(id)
}

fn accomplish(
    month: &mut Month,
    mission: &Mission,
    id: Id<Realm>,
    context: &mut EdictContext<'_>,
    is_great: bool,
) -> Result<(), Halt> {
    let times = 1 + i64::from(is_great);
    let trades = month.kingdom.realm(id).relation >= Relation::Treaty
        || routes::established(month.kingdom).any(|(route, _)| route.to == id);
    consequences::apply(month, context, &mission.gain, times * (1 + i64::from(mission.trade_doubles && trades)))?;
    for &(changed, amount) in &mission.harm.changes.0 {
        let amount = month.roll(&mut context.rolls, amount, context.cause)? * times;
        let realm = month.kingdom.realm_mut(id);
        let (title, figure) = match changed {
            Changed::Treasury => ("Treasury".to_owned(), Some(&mut realm.treasury)),
            Changed::Unrest => ("Unrest".to_owned(), Some(&mut realm.unrest)),
            // A figure that has yet to be estimated stays unknown.
            Changed::Figure(stat) if !stat.is_local() => (stat.title(), realm.figures.get_mut(&stat)),
            Changed::Figure(stat) => (stat.title(), Some(realm.figures.entry(stat).or_default())),
        };
        figure.into_iter().for_each(|figure| *figure += amount);
        let key = if amount < 0 { "foreign_figure_fell" } else { "foreign_figure_rose" };
        affair::tell(month, &context.subject.with(title).counting(amount.abs()), key);
    }
    Ok(())
}

fn bribe_army(
    month: &mut Month,
    mission: &Mission,
    id: Id<Army>,
    context: &mut EdictContext<'_>,
    is_great: bool,
) -> Result<(), Halt> {
    match mission.bribe {
        Some(Bribe::Desert) => {
            month.kingdom.army_mut(id).gone = true;
            affair::tell(month, &context.subject, "mercenaries_left");
        }
        Some(Bribe::Defect) => {
            month.kingdom.army_mut(id).owner = None;
            affair::tell(month, &context.subject, "mercenaries_turned");
        }
        Some(Bribe::Demoralize) | None => {
            let loss = month.roll(&mut context.rolls, mission.morale, context.cause)? * (1 + i64::from(is_great));
            armies::change_morale(month, id, -loss);
        }
    }
    Ok(())
}

/// `dc` is the mission's.
fn be_caught(
    month: &mut Month,
    rules: &Espionage,
    id: Id<Realm>,
    context: &mut EdictContext<'_>,
    dc: Option<i64>,
) -> Result<(), Halt> {
    affair::tell(month, &context.subject, "spies_caught");
    if !checks::loyalty(month, context, dc)?.failed() {
        affair::tell(month, &context.subject, "spies_silent");
        return Ok(());
    }
    let relation = month.kingdom.realm(id).relation;
    if relation == Relation::None {
        return consequences::apply(month, context, &rules.exposed, 1);
    }
    consequences::apply(month, context, &rules.exposed, rules.betrayal_times)?;
    consequences::apply(month, context, &rules.betrayal, 1)?;
    for _ in 0..relation as usize {
        if checks::loyalty(month, context, None)?.failed() {
            let ended = month.kingdom.realm(id).relation;
            consequences::set_relation(month, id, ended.below());
            affair::tell(month, &context.subject.with(ended.word()), "relation_ended");
            consequences::apply(month, context, &rules.breach, 1)?;
        }
    }
    Ok(())
}
