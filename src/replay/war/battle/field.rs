//! From a battle's entry to the armies drawn up, and from a result given in words to its record.

use super::fighter::Ward;
use super::{Battle, End, Entrant, Fought};
use crate::campaign::{BattleEntry, Camp, Combatant, Fate, Orders, PartyFight, Winner};
use crate::dice::{Missing, Path};
use crate::kingdom::settlements::traits;
use crate::kingdom::war::forces;
use crate::kingdom::{Army, Hex, Kingdom, Settlement, Shelter, lookup, unknown};
use crate::rules::war::Knack;
use crate::rules::{Id, Stat, Terrain};
use crate::source::{Code, Diagnostic, Spanned, Text};

/// Enough for any table, and few enough that a fight stays quick.
pub const MOST_ARMIES: usize = 40;

/// Where a battle is fought.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ground {
    pub settlement: Option<Id<Settlement>>,
    pub hex: Option<Id<Hex>>,
}

impl Ground {
    pub fn named(kingdom: &Kingdom, settlement: Option<&Text>, hex: Option<&Text>) -> Result<Self, Diagnostic> {
        let settlement = settlement.map(|name| lookup::settlement(kingdom, Some(name), name.span)).transpose()?;
        let hex = hex.map(|label| lookup::hex(kingdom, label)).transpose()?;
        Ok(Self { settlement, hex: hex.or_else(|| kingdom.land()[settlement?].hex) })
    }

    pub fn shelter(self, kingdom: &Kingdom) -> Shelter {
        let walls = self.settlement.map(|settlement| forces::shelter_of(kingdom, settlement));
        walls.or_else(|| self.hex.map(|hex| forces::shelter_in(kingdom, hex))).unwrap_or_default()
    }

    /// The parts of that Defense which depend on the attacker.
    pub fn wards(self, kingdom: &Kingdom) -> Vec<Ward<'_>> {
        let Some(town) = self.settlement.map(|id| &kingdom.land()[id]) else { return Vec::new() };
        let site = traits::kind_of(kingdom, town).map(|kind| (&kind.defense_against, &kind.traits.figures));
        let buildings = town.working().map(|(_, built)| &kingdom.rules.buildings[built.kind]);
        let all = buildings.map(|kind| (&kind.defense_against, &kind.figures)).chain(site);
        all.filter(|(cases, _)| !cases.is_empty())
            .map(|(cases, usual)| {
                cases.iter().map(|it| (&it.foes[..], it.defense - usual.get(Stat::Defense))).collect()
            })
            .collect()
    }

    /// What the kingdom's buildings there add to the Morale of one of its armies; only the best counts.
    pub fn morale(self, kingdom: &Kingdom, army: &Army) -> i64 {
        let near = kingdom.land().towns().filter(|&(id, town)| {
            army.is_ours() && (self.settlement == Some(id) || self.hex.is_some() && town.hex == self.hex)
        });
        let all = near.flat_map(|(id, town)| town.working().map(move |(_, built)| (id, built.kind)));
        let bonuses = all.map(|(id, kind)| {
            let morale = kingdom.rules.buildings[kind].morale;
            if self.settlement == Some(id) { morale.settlement } else { morale.hex }
        });
        bonuses.filter(|&bonus| bonus != 0).max().unwrap_or(0)
    }

    pub fn terrain(self, kingdom: &Kingdom) -> Option<Id<Terrain>> {
        let land = kingdom.land();
        self.hex.and_then(|hex| land[hex].terrain).or_else(|| land[self.settlement?].terrain)
    }
}

impl<'a> Battle<'a> {
    /// `armies` are the entry's combatants, in order.
    pub fn of(kingdom: &'a Kingdom, entry: &'a BattleEntry, armies: &[Id<Army>], ground: Ground, path: Path) -> Self {
        let walls = entry.fortification.map_or_else(|| ground.shelter(kingdom), |defense| vec![(None, defense)]);
        let walls = if entry.secret_way { halved(walls) } else { walls };
        let mut wards = if entry.fortification.is_none() { ground.wards(kingdom) } else { Vec::new() };
        wards.iter_mut().flatten().filter(|_| entry.secret_way).for_each(|(_, change)| *change /= 2);
        let sway = entry
            .party
            .map_or(0, |fight| kingdom.rules.war.battle.party * if fight == PartyFight::Won { 1 } else { -1 });
        let entrant = |((camp, at, combatant), &id): ((Camp, usize, &'a Combatant), &Id<Army>)| {
            let army = kingdom.army(id);
            let shared = if camp == Camp::Defenders { walls.clone() } else { Shelter::new() };
            let bonus = if army.is_ours() { sway } else { 0 } - combatant.days_sick.unwrap_or(0);
            let ambush = (combatant.ambush_roll.as_deref(), path.key(camp.word()).index(at).key("ambush_roll"));
            Entrant {
                army,
                camp,
                orders: army.orders.updated(&combatant.orders),
                conditions: [&entry.conditions[..], &combatant.conditions].concat(),
                shelter: combatant.fortification.map_or(shared, |defense| vec![(None, defense)]),
                wards: if camp == Camp::Defenders && combatant.fortification.is_none() {
                    wards.clone()
                } else {
                    Vec::new()
                },
                om: combatant.om + bonus,
                dv: combatant.dv + bonus,
                morale: ground.morale(kingdom, army),
                ambush: (combatant.ambush || combatant.ambush_roll.is_some()).then_some(ambush),
                span: combatant.notes.span,
            }
        };
        Self {
            rules: &kingdom.rules,
            entrants: entry.combatants().zip(armies).map(entrant).collect(),
            terrain: entry.terrain.or(ground.terrain(kingdom)),
            ranged_rounds: entry.ranged_rounds,
            rounds: &entry.rounds,
            path,
            span: entry.notes.span,
        }
    }

    /// Orders that cannot be given, and results that need a `winner`.
    pub fn check(&self, entry: &BattleEntry) -> Vec<Diagnostic> {
        let war = &self.rules.war;
        let mut problems = Vec::new();
        for (army, (_, _, combatant)) in entry.combatants().enumerate() {
            problems.extend(self.check_orders(army, &combatant.orders));
            if self.entrants[army].army.diseased && combatant.days_sick.is_none() && entry.winner.is_none() {
                let message = format!("{} is diseased, and this does not say for how long", combatant.army);
                let hint = "add `days_sick`: each day takes 1 off its OM and DV";
                problems.push(Diagnostic::warning(Code::NoEffect, combatant.army.span, message).hint(hint));
            }
            let result = combatant.hp.map(|hp| hp.span).or(combatant.fate.map(|fate| fate.span));
            problems.extend(result.filter(|_| entry.winner.is_none()).map(|span| {
                Diagnostic::error(Code::BadValue, span, "this is part of a result, and the battle has no `winner`")
                    .hint("add winner = \"attackers\", \"defenders\" or \"neither\"")
            }));
            let full = self.entrants[army].army.strength(war).hp;
            problems.extend(combatant.hp.filter(|hp| hp.value > full).map(|hp| {
                Diagnostic::error(Code::BadValue, hp.span, format!("{} has only {full} hit points", combatant.army))
                    .hint("give the hit points that it had left")
            }));
        }
        for given in self.rounds.iter().flat_map(|round| &round.orders) {
            let Some(army) = self.position(&given.army) else {
                problems.push(self.absent(&given.army));
                continue;
            };
            problems.extend(self.check_orders(army, &given.orders));
            let is_fixed = war.battle.tactic_dc.is_none();
            let change =
                given.orders.tactic.filter(|tactic| is_fixed && !war.tactics[tactic.value].power.can(Knack::Withdraws));
            problems.extend(change.map(|tactic| {
                Diagnostic::error(Code::ArmyLimit, tactic.span, "under these rules a tactic lasts the whole battle")
                    .hint("give it beside the army's name, among the attackers or defenders")
            }));
        }
        problems
    }

    fn check_orders(&self, army: usize, orders: &Orders) -> Vec<Diagnostic> {
        let entrant = &self.entrants[army];
        let mut problems = entrant.army.check_orders(&self.rules.war, orders);
        problems.extend(orders.target.as_ref().and_then(|name| {
            match self.position(name) {
                None => Some(self.absent(name)),
                Some(target) if self.entrants[target].camp == entrant.camp => Some(
                    Diagnostic::error(Code::BadValue, name.span, format!("{name} is on the same side"))
                        .hint(format!("name one of the {}", entrant.camp.other())),
                ),
                Some(_) => None,
            }
        }));
        problems
    }

    fn absent(&self, name: &Text) -> Diagnostic {
        let present = self.entrants.iter().map(|entrant| &*entrant.army.name);
        unknown("army in this battle", name, present, "name one of the attackers or defenders")
    }

    /// Lays the result as played over whatever the rounds came to.
    pub fn decide(&self, entry: &BattleEntry, winner: Spanned<Winner>, fought: &mut Fought) {
        let halt = fought.halt.take();
        let is_complete = halt.is_none();
        if let Some(Missing::Impossible(problem)) = halt.map(|halt| halt.missing) {
            fought.problems.push(*problem);
        }
        let agrees = is_complete && fought.winner == winner.camp();
        if !agrees && is_complete && !self.rounds.is_empty() {
            let message = "the rounds now end otherwise; the result that was played is kept";
            let problem = Diagnostic::warning(Code::OutcomeKept, winner.span, message);
            fought.problems.push(problem.hint("remove `winner` to follow the rounds"));
        }
        for ((camp, _, combatant), end) in entry.combatants().zip(&mut fought.ends) {
            let usual = match (combatant.hp.map(|hp| hp.value), end.fate) {
                (Some(0), _) => Fate::Defeated,
                (None, fate) if agrees => fate,
                (None, Fate::Defeated) if winner.camp() != Some(camp) => Fate::Defeated,
                _ if winner.camp() == Some(camp.other()) => Fate::Routed,
                _ => Fate::Standing,
            };
            let fate = combatant.fate.map_or(usual, |fate| fate.value);
            let hp = if fate == Fate::Defeated { 0 } else { combatant.hp.map_or(end.hp, |hp| hp.value).max(1) };
            *end = End { fate, hp, ..end.clone() };
        }
        (fought.winner, fought.stalemate) = (winner.camp(), agrees && fought.stalemate);
    }
}

/// Half of the total is ignored, rounding down, and each building gives up its share.
fn halved(walls: Shelter) -> Shelter {
    let mut total = 0;
    let halve = |(building, defense): (_, i64)| {
        total += defense;
        (building, defense - (total / 2 - (total - defense) / 2))
    };
    walls.into_iter().map(halve).collect()
}
