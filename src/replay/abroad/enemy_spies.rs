//! Another realm's espionage against the kingdom. The players learn only of its harm, and of spies who are caught.

use super::espionage::SUCCESS;
use super::sabotage;
use crate::campaign::EnemySpies;
use crate::kingdom::war::marching;
use crate::kingdom::{Army, Cause, Realm, Rule, lookup, standing};
use crate::replay::edicts::affair;
use crate::replay::edicts::checks::{self, SkillCheck, ThreeChecks};
use crate::replay::edicts::context::{self, EdictContext};
use crate::replay::edicts::{consequences, issuing};
use crate::replay::war::armies;
use crate::replay::{Checked, Halt, Month, Subject};
use crate::rules::abroad::{Bribe, Espionage, Mission};
use crate::rules::edicts::Consequence;
use crate::rules::{Id, Stat};
use crate::source::Code;

const CHECKS: [(Stat, &str); 3] =
    [(Stat::Economy, "Economy"), (Stat::Loyalty, "Loyalty"), (Stat::Stability, "Stability")];

pub fn strike(month: &mut Month, entry: &EnemySpies, context: &mut EdictContext<'_>) -> Result<(), Halt> {
    let all = month.rules.clone();
    let rules = issuing::in_play(month, &all.special_edicts.espionage, "special_edicts.espionage")?;
    let kind = month.found(rules.missions.look_up(&entry.mission, entry.mission.span)).ok_or(Halt)?;
    let (mission, id) = (&rules.missions[kind], month.found(lookup::realm(month.kingdom, &entry.from)).ok_or(Halt)?);
    context.cause = Cause::Rule(Rule::EnemySpies);
    sabotage::check(month, mission, &entry.sabotage);
    let army = mission.bribe.map(|_| army_to_bribe(month, entry, context)).transpose()?;
    let dc = entry.dc.map_or_else(|| difficulty(month, rules, mission, entry, id), Ok)?;
    let check = |month: &mut Month, context: &mut EdictContext<'_>, (stat, skill)| -> Result<Checked, Halt> {
        let modifier = entry.bonus.or(month.kingdom.realm(id).figures.get(&stat).copied());
        affair::unseen(month, |month| {
            checks::foreign(month, context, &SkillCheck { skill, modifier: ("bonus", modifier), dc })
        })
    };
    let results = CHECKS.into_iter().map(|test| check(month, context, test)).collect::<Result<Vec<_>, _>>()?;
    let trial = ThreeChecks::of(&results);
    if trial.skipped {
        return Ok(());
    }
    let (succeeds, is_great) = (trial.passed >= SUCCESS, trial.passed > SUCCESS);
    let is_caught = trial.passed == 0 || trial.ones > 0;
    let talks = is_caught && check(month, context, CHECKS[1])?.failed();
    let does_harm = !mission.harm.changes.0.is_empty() || mission.bribe.is_some() || mission.wrecks.is_some();
    let is_noticed = is_caught || succeeds && does_harm;
    month.hide_if(!is_noticed);
    context::begin(month, context);
    affair::unseen(month, |month| {
        affair::tell(month, &Subject::realm(id).with(rules.task(kind)), "enemy_spies_came");
        let key = if is_great { "mission_triumphed" } else { "mission_succeeded" };
        affair::tell(month, &Subject::default(), if succeeds { key } else { "mission_failed" });
    });
    if succeeds && does_harm {
        affair::tell(month, &Subject::default(), "enemy_spies_felt");
        let harm = Consequence { changes: mission.harm.changes.clone(), ..Consequence::default() };
        consequences::apply(month, context, &harm, 1 + i64::from(is_great))?;
        sabotage::at_home(month, mission, entry, context, is_great)?;
        army.map_or(Ok(()), |army| bribe(month, rules, mission, (army, id), context, is_great))?;
    }
    if is_caught {
        affair::tell(month, &Subject::default(), "enemy_spies_caught");
        let (subject, key) =
            if talks { (Subject::realm(id), "enemy_spies_talked") } else { (Subject::default(), "spies_silent") };
        affair::tell(month, &subject, key);
    }
    Ok(())
}

/// Their own Control DC, as far as their size gives it, and what the mission and the kingdom add.
fn difficulty(
    month: &mut Month,
    rules: &Espionage,
    mission: &Mission,
    entry: &EnemySpies,
    id: Id<Realm>,
) -> Result<i64, Halt> {
    let named = entry.settlement.as_ref().map(|name| lookup::settlement(month.kingdom, Some(name), name.span));
    let town = month.found(named.transpose()).ok_or(Halt)?;
    let (kingdom, realm) = (&*month.kingdom, month.kingdom.realm(id));
    let guards: i64 = kingdom.land().towns().map(|(_, town)| town.count(&rules.guarded_by, &kingdom.rules)).sum();
    Ok(kingdom.rules.base.get(Stat::ControlDc)
        + kingdom.rules.per_hex.get(Stat::ControlDc) * realm.size
        + mission.difficulty(realm.at_war)
        + rules.vigilance(|&stat| standing::modifier_in(kingdom, town, stat))
        + guards * rules.guard)
}

fn army_to_bribe(month: &mut Month, entry: &EnemySpies, context: &EdictContext<'_>) -> Result<Id<Army>, Halt> {
    let Some(name) = &entry.army else {
        return Err(month.need_choice(context.cause, &context.rolls, "army", "the mercenaries that they bribe"));
    };
    let id = month.found(lookup::army(month.kingdom, name)).ok_or(Halt)?;
    let army = month.kingdom.army(id);
    if !army.is_ours() || !army.mercenary {
        let message = format!("{} is not a mercenary army in the kingdom’s pay", army.name);
        month.refuse(Code::EdictTerms, message, "if it is, give it `mercenary = true`");
    }
    affair::conceal(month, &Subject { thing: Some(Cause::Army(id)), ..Subject::default() });
    Ok(id)
}

fn bribe(
    month: &mut Month,
    rules: &Espionage,
    mission: &Mission,
    (id, realm): (Id<Army>, Id<Realm>),
    context: &mut EdictContext<'_>,
    is_great: bool,
) -> Result<(), Halt> {
    let subject = Subject { thing: Some(Cause::Army(id)), ..Subject::default() };
    let (owner, hex) =
        (month.kingdom.realm(realm).name.clone(), marching::hex_of(month.kingdom, month.kingdom.army(id)));
    match mission.bribe {
        Some(Bribe::Desert) => {
            month.kingdom.army_mut(id).gone = true;
            affair::tell(month, &subject, "own_mercenaries_left");
        }
        Some(Bribe::Defect) => {
            let army = month.kingdom.army_mut(id);
            army.march(hex);
            army.owner = Some(owner);
            affair::tell(month, &subject, "own_mercenaries_turned");
        }
        Some(Bribe::Demoralize) | None => {
            let loss = month.roll(&mut context.rolls, mission.morale, context.cause)? * (1 + i64::from(is_great));
            affair::tell(month, &subject.counting(loss), "own_mercenaries_soured");
            armies::change_morale(month, id, -loss);
            return Ok(());
        }
    }
    consequences::apply(month, context, &rules.army_lost, 1)
}
