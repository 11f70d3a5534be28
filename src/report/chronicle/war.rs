//! Sentences about armies and battles.

use super::narrator::{Narrator, facts, known, mention};
use super::things::{Thing, counted};
use crate::campaign::Camp;
use crate::kingdom::{Army, Cause, Command};
use crate::replay::{BattleRecord, Deed};
use crate::report::lens::Lens;
use crate::report::reference::words::all;
use crate::report::war::BattleReport;
use crate::rules::Id;
use crate::source::list;

const STRANGER: &str = "an unknown force";

/// The players hear of a battle if they know of any army in it.
pub fn is_known(battle: &BattleRecord, lens: Lens) -> bool {
    battle.armies.iter().any(|one| known(lens.combatant(one)).is_some())
}

impl Narrator<'_> {
    pub(super) fn deed(&mut self, id: Id<Army>, deed: &Deed) -> Option<()> {
        let (war, lens) = (&self.kingdom.rules.war, self.lens);
        let army = self.about(lens.name(Cause::Army(id)))?.name;
        let other = |id| mention(lens.name(Cause::Army(id)), STRANGER);
        match *deed {
            Deed::Unpaid { weeks } => self.jot(|it| it.say(format!("{army}: unpaid for {}", counted("week", weeks)))),
            Deed::Deserted => self.jot(|it| it.say(format!("{army}: deserts"))),
            Deed::TurnedOut => self.jot(|it| it.say(format!("{army}: loses its quarters"))),
            _ => {}
        }
        let (key, facts) = match *deed {
            Deed::Mustered => ("army_mustered", facts![]),
            Deed::Recruited { conscripts } => (if conscripts { "army_conscripted" } else { "army_raised" }, facts![]),
            Deed::Disbanded => ("army_disbanded", facts![]),
            Deed::Deserted => ("army_deserted", facts![]),
            Deed::Unpaid { weeks } => ("army_unpaid", facts![time = counted("week", weeks)]),
            Deed::Leaderless => ("army_leaderless", facts![]),
            Deed::Rallied => ("army_rallied", facts![]),
            Deed::Recovered => ("army_recovered", facts![]),
            Deed::Rested { days, healed } => ("army_rested", facts![time = counted("day", days), hp = healed]),
            Deed::Sickened => ("army_sickened", facts![]),
            Deed::Cured => ("army_cured", facts![]),
            Deed::Equipped { ref resources, from } => {
                let resources = list(resources.iter().map(|one| war.resources.name(one.id)), "and");
                match from {
                    Some(donor) => ("army_handed", facts![resources = resources, other = other(donor)]),
                    None => ("army_equipped", facts![resources = resources]),
                }
            }
            Deed::Commanded(Command::Named(ref officer)) => {
                self.hidden |= officer.origin.is_hidden();
                ("army_commanded", facts![name = &*officer.name])
            }
            Deed::Commanded(_) => ("army_lost_commander", facts![]),
            Deed::Deployed(hex) => match hex.and_then(|hex| lens.hex(hex)) {
                None => ("army_deployed", facts![]),
                place => ("army_marched", facts![place = mention(place, "")]),
            },
            Deed::Garrisoned { settlement, active } => {
                let place = mention(lens.settlement(settlement), "a settlement");
                (if active { "army_garrisoned" } else { "army_reserved" }, facts![place = place])
            }
            Deed::TurnedOut => ("army_turned_out", facts![]),
            Deed::Split(half) => ("army_split", facts![other = other(half)]),
            Deed::Joined(host) => ("army_joined", facts![other = other(host)]),
            Deed::Expanded(size) => ("army_expanded", facts![size = war.sizes.name(size)]),
            Deed::Reformed(size) => ("army_reformed", facts![size = war.sizes.name(size)]),
            Deed::Learned(tactic) => ("army_learned", facts![tactic = war.tactics.name(tactic)]),
            Deed::Heartened => ("army_heartened", facts![]),
            Deed::CommanderLearned(ref boon) => ("commander_learned", facts![boon = boon.label(&war.boons)]),
            Deed::CommanderKilled => {
                self.jot(|it| it.result(Cause::Army(id), "its commander is killed"));
                ("commander_killed", facts![])
            }
            Deed::CommanderCaptured { ransom } => {
                self.jot(|it| it.result(Cause::Army(id), format!("its commander is held for {ransom} BP")));
                ("commander_captured", facts![ransom = ransom])
            }
            Deed::CommanderEscaped => {
                self.jot(|it| it.result(Cause::Army(id), "its commander escapes"));
                ("commander_escaped", facts![])
            }
            Deed::CommanderRansomed { price } => {
                self.jot(|it| it.about(Cause::Army(id), "its commander is ransomed"));
                ("commander_ransomed", facts![ransom = price])
            }
            // The chronicle has it in the battle's table.
            Deed::Vanquished { xp } => {
                self.jot(|it| it.about(Cause::Army(id), format!("{xp} XP")));
                return Some(());
            }
        };
        // Armies that did the same share a sentence.
        self.gather(key, facts, Some(Thing::Name(army)), 0);
        Some(())
    }

    pub(super) fn battle(&mut self, battle: &BattleRecord) {
        let lens = self.lens;
        self.hidden |= !is_known(battle, lens);
        let town = battle.ground.settlement.and_then(|town| lens.settlement(town));
        let place = town.or_else(|| lens.hex(battle.ground.hex?)).map(|place| mention(Some(place), ""));
        let [attackers, defenders] = [Camp::Attackers, Camp::Defenders].map(|camp| self.side(battle, camp));
        let sides = || facts![attackers = attackers.as_str(), defenders = defenders.as_str()];
        self.open(battle.name.as_deref().unwrap_or("Battle"));
        match place {
            Some(place) => self.say("battle_at", [sides(), facts![place = place]].concat()),
            None => self.say("battle", sides()),
        }
        if battle.fortification > 0 {
            self.say("battle_walls", facts![defense = battle.fortification]);
        }
        if !battle.conditions.is_empty() {
            self.say(
                "battle_conditions",
                facts![conditions = all(&self.kingdom.rules.war.conditions, &battle.conditions)],
            );
        }
        let verdict = match battle.winner {
            Some(Camp::Attackers) => "battle_carried",
            Some(Camp::Defenders) => "battle_repelled",
            None if battle.stalemate => "battle_stalemate",
            None => "battle_drawn",
        };
        self.say(verdict, sides());
        self.tabulate(BattleReport::new(self.kingdom, lens, battle));
    }

    /// However many of its armies are hidden, they are one unknown force.
    fn side(&self, battle: &BattleRecord, camp: Camp) -> String {
        let armies = battle.armies.iter().filter(|one| one.camp == camp);
        let (known, unknown): (Vec<_>, Vec<_>) = armies.map(|one| self.lens.combatant(one)).partition(Option::is_some);
        list(known.into_iter().chain(unknown.into_iter().take(1)).map(|army| mention(army, STRANGER)), "and")
    }
}
