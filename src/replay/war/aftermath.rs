//! A battle in a month: who comes to it, and what victory, rout and defeat do to the armies and the kingdom.

use super::battle::{Battle, Fought, Ground, MOST_ARMIES};
use super::deed::Deed;
use super::{armies, captives, marches};
use crate::campaign::{BattleEntry, BoonLesson, Camp, Combatant, Fate, Lesson};
use crate::dice::{Amount, Dice, Missing, Path, Rolls, WrittenRolls};
use crate::kingdom::{Army, Category, Cause, Command, Rule, Scope, Until, secrets};
use crate::replay::{BattleRecord, Halt, Happening, Month, Participant, Wanted};
use crate::rules::war::Knack;
use crate::rules::{Id, Stat};
use crate::source::{Code, Diagnostic};

pub(super) fn play_battle(month: &mut Month, entry: &BattleEntry, path: Path) -> Result<(), Halt> {
    let armies = assemble(month, entry)?;
    let ground = Ground::named(month.kingdom, entry.settlement.as_ref(), entry.hex.as_ref());
    let ground = month.found(ground).ok_or(Halt)?;
    let (record, mut fought) = fight(month, entry, &armies, ground, path);
    month.report(std::mem::take(&mut fought.problems));
    if let Some(halt) = fought.halt {
        if let Missing::Impossible(problem) = halt.missing {
            return month.found(Err(*problem)).ok_or(Halt);
        }
        let (rolls, battle) = (WrittenRolls::default(), entry.name.as_deref().unwrap_or("the battle"));
        let (rolls, text) = (Rolls::new(&rolls, halt.path, halt.span), format!("{} of {battle}", halt.what));
        return Err(month.need(Cause::Rule(Rule::Battle), Wanted::Dice(Amount::dice(1, 20)), &rolls, text));
    }
    month.record(Happening::Battle(Box::new(record.clone())));
    for ((camp, at, combatant), one) in entry.combatants().zip(&record.armies) {
        let (won, path) =
            (record.winner == Some(camp) && one.end.fate == Fate::Standing, path.key(camp.word()).index(at));
        armies::with(month, &combatant.army, &combatant.notes, |month, id| {
            marches::count_march(month, id, ground.hex);
            count_the_cost(month, id, one, ground, won);
            if one.end.fate == Fate::Defeated {
                let foes = record.armies.iter().filter(|other| other.camp != camp);
                _ = fall(month, one, combatant, &foes.map(|foe| foe.army).collect::<Vec<_>>(), path);
            }
            _ = learn(month, id, combatant, won, path);
        });
    }
    tend_the_sick(month, &record.armies);
    month.record(Happening::BattleOver);
    Ok(())
}

fn assemble(month: &mut Month, entry: &BattleEntry) -> Result<Vec<Id<Army>>, Halt> {
    let count = entry.attackers.len() + entry.defenders.len();
    if entry.attackers.is_empty() || entry.defenders.is_empty() || count > MOST_ARMIES {
        let message = format!("a battle takes an army on each side, and at most {MOST_ARMIES} in all");
        return month.found(Err(Diagnostic::error(Code::BadValue, month.span(), message))).ok_or(Halt);
    }
    let mut armies = Vec::new();
    for (camp, _, combatant) in entry.combatants() {
        let (Some(id), name) = (armies::named(month, &combatant.army), &combatant.army) else { continue };
        if armies.contains(&id) {
            let problem = Diagnostic::error(Code::BadValue, name.span, format!("{name} is in this battle twice"));
            month.report([problem.hint("list each army once")]);
            continue;
        }
        if camp == Camp::Attackers && month.kingdom.army(id).routed {
            let problem = Diagnostic::error(Code::Blocked, name.span, format!("{name} is routed, and will not attack"))
                .hint(format!(
                    "a Loyalty check in Upkeep returns it to duty: rally = {{ army = \"{name}\", roll = 12 }}"
                ));
            month.action(&combatant.notes, |month| month.report([problem]));
        }
        armies.push(id);
    }
    if armies.len() == count { Ok(armies) } else { Err(Halt) }
}

/// Where the result is given, no die is rolled: the rounds are told as far as they are written.
fn fight(
    month: &mut Month,
    entry: &BattleEntry,
    armies: &[Id<Army>],
    ground: Ground,
    path: Path,
) -> (BattleRecord, Fought) {
    let war = &month.rules.war;
    let battle = Battle::of(month.kingdom, entry, armies, ground, path);
    let mut no_dice = Dice::default();
    let mut fought = battle.draw_up().fight(if entry.winner.is_some() { &mut no_dice } else { month.dice });
    fought.problems.splice(0..0, battle.check(entry));
    entry.winner.into_iter().for_each(|winner| battle.decide(entry, winner, &mut fought));
    let participants = battle.entrants.iter().zip(armies).zip(&fought.ends).zip(entry.combatants()).map(
        |(((entrant, &army), end), (.., combatant))| Participant {
            army,
            hidden: combatant.notes.hidden,
            camp: entrant.camp,
            strength: entrant.army.strength(war),
            hp_before: entrant.army.hp_left(war),
            end: end.clone(),
        },
    );
    let walls = battle.entrants.iter().find(|entrant| entrant.camp == Camp::Defenders).map(|entrant| &entrant.shelter);
    let record = BattleRecord {
        name: entry.name.clone(),
        ground,
        conditions: entry.conditions.clone(),
        fortification: walls.into_iter().flatten().map(|(_, defense)| defense).sum(),
        armies: participants.collect(),
        rounds: std::mem::take(&mut fought.rounds),
        rounds_hold_a_secret: entry.rounds.iter().any(|round| round.notes.hidden)
            || armies.iter().any(|&army| secrets::has_a_hidden_edge(month.kingdom, army)),
        winner: fought.winner,
        stalemate: fought.stalemate,
    };
    (record, fought)
}

fn count_the_cost(month: &mut Month, id: Id<Army>, one: &Participant, ground: Ground, won: bool) {
    let (rules, end, cr) = (month.rules.clone(), &one.end, one.strength.acr.whole());
    let war = &rules.war;
    let army = month.kingdom.army_mut(id);
    let spoils: i64 = army.edges(war).iter().map(|held| if won { held.edge.spoils } else { 0 }).sum();
    let bill = if army.is_ours() { end.spent - spoils.min(one.strength.consumption) } else { 0 };
    let hp = match end.fate {
        Fate::Routed if war.battle.rout_resets_hp => cr,
        Fate::Routed => end.hp.max(cr),
        _ if won => end.hp.max(cr),
        _ => end.hp,
    };
    army.wounds = (one.strength.hp - hp).max(0);
    if army.garrison.is_none() || army.garrison != ground.settlement {
        army.march(ground.hex.or(army.hex));
    }
    let engines = army.resources.iter().map(|resource| resource.id).find(|&id| war.resources[id].engines);
    engines.into_iter().for_each(|engines| army.lose(engines, end.engines_lost));
    if end.sickened && end.fate != Fate::Defeated && !std::mem::replace(&mut army.diseased, true) {
        armies::record(month, id, Deed::Sickened);
    }
    month.change_treasury(-bill, Cause::Army(id));
    match end.fate {
        Fate::Routed => {
            month.kingdom.army_mut(id).routed = true;
            armies::change_morale(month, id, war.morale.routed);
        }
        Fate::Defeated => defeat(month, id),
        Fate::Standing | Fate::Withdrew => {}
    }
}

fn defeat(month: &mut Month, id: Id<Army>) {
    let rules = month.rules.clone();
    let (war, army) = (&rules.war, month.kingdom.army_mut(id));
    army.gone = true;
    if army.is_ours() {
        let figures = war.sizes[army.size].defeat.as_ref().unwrap_or(&war.defeat);
        month.add_modifier(figures, Scope::Kingdom, Until::Never, Category::Armies, Cause::ArmyDefeat(id));
    }
}

/// What a defeated army's foes gain by it: experience, and perhaps its commander.
fn fall(
    month: &mut Month,
    one: &Participant,
    combatant: &Combatant,
    foes: &[Id<Army>],
    path: Path,
) -> Result<(), Halt> {
    let (war, mut foes) = (&month.rules.war, foes.iter().map(|&foe| month.kingdom.army(foe)));
    let is_our_victory = !month.kingdom.army(one.army).is_ours() && foes.clone().any(Army::is_ours);
    let is_spared = foes.any(|foe| !foe.can(war, Knack::KillsCaptives));
    if let Some(xp) = war.xp_for(one.strength.acr).filter(|_| is_our_victory) {
        month.kingdom.battle_xp += xp;
        armies::record(month, one.army, Deed::Vanquished { xp });
    }
    captives::decide_fate(month, one.army, combatant, path, one.strength.consumption, is_spared)
}

fn learn(month: &mut Month, id: Id<Army>, combatant: &Combatant, won: bool, path: Path) -> Result<(), Halt> {
    if !won {
        let lessons = combatant
            .learns
            .iter()
            .map(|one| &one.notes)
            .chain(combatant.commander_learns.iter().map(|one| &one.notes));
        lessons.for_each(|lesson| {
            month.needless(lesson.span, "this army did not win, and learns nothing", "leave this out")
        });
        return Ok(());
    }
    if let Some(lesson) = &combatant.learns {
        month.action(&lesson.notes, |month| learn_tactic(month, id, lesson, path))?;
    }
    let Some(lesson) = &combatant.commander_learns else { return Ok(()) };
    month.action(&lesson.notes, |month| learn_boon(month, id, lesson, path))
}

fn learn_tactic(month: &mut Month, id: Id<Army>, lesson: &Lesson, path: Path) -> Result<(), Halt> {
    let rules = month.rules.clone();
    let (war, army) = (&rules.war, month.kingdom.army(id));
    month.report(lesson.tactic.and_then(|tactic| army.check_lesson(war, tactic)));
    if armies::check(
        month,
        id,
        &mut Rolls::new(&lesson.rolls, path.key("learns"), lesson.notes.span),
        Stat::Loyalty,
        0,
    )? {
        let army = month.kingdom.army_mut(id);
        army.tactics.extend(lesson.tactic.map(|tactic| tactic.value).filter(|new| !army.tactics.contains(new)));
        if lesson.tactic.is_some() || !war.morale.victory_needs_tactic {
            armies::record(month, id, lesson.tactic.map_or(Deed::Heartened, |tactic| Deed::Learned(tactic.value)));
            armies::change_morale(month, id, war.morale.victory);
        }
    }
    Ok(())
}

fn learn_boon(month: &mut Month, id: Id<Army>, lesson: &BoonLesson, path: Path) -> Result<(), Halt> {
    let rules = month.rules.clone();
    let war = &rules.war;
    let nobody = Diagnostic::error(Code::ArmyLimit, lesson.boon.span, "this army has no named commander")
        .hint("give it one with `commander`, in its entry or in `orders`");
    let problem =
        month.kingdom.army(id).officer().map_or(Some(nobody), |officer| officer.check_boon(war, &lesson.boon));
    month.report(problem);
    // The check would tell of a hidden commander too.
    month.notes.hidden |= month.kingdom.army(id).officer().is_some_and(|officer| officer.origin.is_hidden());
    let mut rolls = Rolls::new(&lesson.rolls, path.key("commander_learns"), lesson.notes.span);
    if armies::check(month, id, &mut rolls, Stat::Loyalty, 0)?
        && let Command::Named(officer) = &mut month.kingdom.army_mut(id).command
    {
        officer.boons.push(lesson.boon.value.clone());
        armies::record(month, id, Deed::CommanderLearned(lesson.boon.value.clone()));
    }
    Ok(())
}

/// Each army that can cures the first diseased army of its side.
fn tend_the_sick(month: &mut Month, armies: &[Participant]) {
    for healer in armies {
        let army = month.kingdom.army(healer.army);
        let can_heal = !army.gone && army.can(&month.rules.war, Knack::CuresAlly);
        let mut allies = armies.iter().filter(|ally| can_heal && ally.camp == healer.camp).map(|ally| ally.army);
        if let Some(ally) = allies.find(|&ally| month.kingdom.army(ally).diseased && !month.kingdom.army(ally).gone) {
            month.kingdom.army_mut(ally).diseased = false;
            armies::record(month, ally, Deed::Cured);
        }
    }
}
