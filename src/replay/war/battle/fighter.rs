//! An army as it comes to the field, and its state during the battle.

use std::sync::Arc;

use super::{End, Idle};
use crate::campaign::{Camp, Fate, Orders};
use crate::dice::{Amount, Path, WrittenRolls};
use crate::kingdom::{Army, Asset, Held};
use crate::rules::war::{BattleCondition, Knack, Moment, Strategy, Tactic, Tag, War};
use crate::rules::{Building, Id, Rules};
use crate::source::{Span, fold};

/// An army as it comes to the field.
pub struct Entrant<'a> {
    pub army: &'a Army,
    pub camp: Camp,
    pub orders: Orders,
    /// The whole field's and its own.
    pub conditions: Vec<Id<BattleCondition>>,
    /// The Defense that shelters it, by the building that gives each part.
    pub shelter: Vec<(Option<Id<Building>>, i64)>,
    /// The parts of that Defense which depend on the attacker.
    pub wards: Vec<Ward<'a>>,
    pub om: i64,
    pub dv: i64,
    /// Added to its Morale checks.
    pub morale: i64,
    /// The rolls for its ambush, if it tries one.
    pub ambush: Option<(Option<&'a WrittenRolls>, Path)>,
    pub span: Span,
}

/// What a building's or a site's Defense changes by against each kind of attacker; the first that fits counts.
pub type Ward<'a> = Vec<(&'a [Tag], i64)>;

impl<'a> Entrant<'a> {
    /// An army on an open field, under its standing orders.
    pub fn new(army: &'a Army, camp: Camp) -> Self {
        let (orders, span) = (army.orders.clone(), army.span());
        let (conditions, shelter, wards) = Default::default();
        Self { army, camp, orders, conditions, shelter, wards, om: 0, dv: 0, morale: 0, ambush: None, span }
    }
}

#[derive(Clone)]
pub(super) struct Fighter<'a> {
    pub entrant: &'a Entrant<'a>,
    pub held: Vec<Held<'a>>,
    /// What its soldiers, its alignment and the ground make it.
    pub words: Arc<[Tag]>,
    /// The tag that each choice in brackets stands for.
    pub choices: Arc<[(&'a str, Tag)]>,
    pub cr: i64,
    pub full_hp: i64,
    pub bare_dv: i64,
    pub bare_om: i64,
    pub morale: i64,
    pub opening_tactic: Option<Id<Tactic>>,

    pub fate: Fate,
    pub hp: i64,
    pub lowest: i64,
    pub tactic: Option<Id<Tactic>>,
    pub strategy: Option<Id<Strategy>>,
    pub aim: Option<usize>,
    pub plan: Plan,
    /// Abilities that an order has called on, and its target at the time.
    pub called: Vec<Asset>,
    pub challenged: Option<usize>,
    /// One entry for each use of a limited thing.
    pub used: Vec<Asset>,
    /// Tactics with which it has finished a melee round.
    pub stale: Vec<Id<Tactic>>,
    /// The round of its false retreat, and the army lured.
    pub feint: Option<(usize, usize)>,
    pub weakened: Vec<(Asset, i64, i64)>,
    /// Bleeding that is due next round.
    pub bleeding: Vec<(Asset, Amount)>,
    pub taunts_shrugged: i64,
    pub battered: i64,
    pub engines_lost: i64,
    pub spent: i64,
    pub sickened: bool,
    /// The fate that it has put off for one more round.
    pub doomed: Option<Fate>,
    pub next_idle: Option<Idle>,
    pub doing: Option<Moment>,
    pub now: ThisRound,
}

/// The standing orders that outlast a round.
#[derive(Clone, Copy)]
pub struct Plan {
    pub strategy: Option<Id<Strategy>>,
    pub heal_at: Option<i64>,
    pub withdraw_at: Option<i64>,
    pub feint_in: i64,
}

#[derive(Clone, Default)]
pub(super) struct ThisRound {
    pub idle: Option<Idle>,
    pub afraid: bool,
    pub healing: Option<Asset>,
    /// Who taunted it, and the OM and DV that it loses against them.
    pub taunted: Vec<(usize, i64, i64)>,
    pub hurt: bool,
    pub panicked: bool,
    pub leaving: bool,
}

impl<'a> Fighter<'a> {
    pub fn new(war: &'a War, entrant: &'a Entrant<'a>, ground: &[Tag]) -> Self {
        let (army, orders) = (entrant.army, &entrant.orders);
        let mut held = army.edges(war);
        for (at, &id) in entrant.conditions.iter().enumerate() {
            if !entrant.conditions[..at].contains(&id) {
                held.extend(Asset::Condition(id).holds(&war.conditions[id].power));
            }
        }
        let soldiers = army.soldiers.as_deref().unwrap_or_default().split(|c: char| !c.is_alphabetic());
        let mut words: Vec<Tag> = soldiers.filter(|word| !word.is_empty()).map(Tag::word).collect();
        let alignment = army.alignment.as_deref().map(fold).unwrap_or_default();
        words.extend((alignment.ends_with('e') || alignment.ends_with("evil")).then(|| Tag::word("evil")));
        words.extend((alignment.ends_with('g') || alignment.ends_with("good")).then(|| Tag::word("good")));
        words.extend(army.ranged.then_some(Tag::Knack(Knack::Ranged)));
        words.extend_from_slice(ground);
        let ((bare_dv, bare_om), strength) = (army.bare(war), army.strength(war));
        Self {
            entrant,
            choices: held.iter().filter_map(|held| held.choice).map(|choice| (choice, Tag::word(choice))).collect(),
            held,
            words: words.into(),
            cr: strength.acr.whole(),
            full_hp: strength.hp,
            bare_dv,
            bare_om,
            morale: army.morale_bonus(war) + entrant.morale,
            opening_tactic: army.opening_tactic(war, orders.tactic),
            fate: Fate::Standing,
            hp: army.hp_left(war),
            lowest: army.hp_left(war),
            tactic: None,
            strategy: None,
            aim: None,
            plan: Plan {
                strategy: orders.strategy.map(|strategy| strategy.value),
                heal_at: orders.heal_at,
                withdraw_at: orders.withdraw_at.map(|hp| hp.value),
                feint_in: orders.feint_in.unwrap_or(1),
            },
            called: Vec::new(),
            challenged: None,
            used: Vec::new(),
            stale: Vec::new(),
            feint: None,
            weakened: Vec::new(),
            bleeding: Vec::new(),
            taunts_shrugged: 0,
            battered: 0,
            engines_lost: 0,
            spent: 0,
            sickened: false,
            doomed: None,
            next_idle: None,
            doing: None,
            now: ThisRound::default(),
        }
    }

    pub fn end(self) -> End {
        End {
            fate: self.fate,
            hp: self.hp,
            engines_lost: self.engines_lost,
            spent: self.spent,
            sickened: self.sickened,
        }
    }

    pub fn factor(&self, held: &Held<'_>) -> i64 {
        held.edge.factor(held.rating, self.cr)
    }

    pub fn is_awake(&self, held: &Held<'_>) -> bool {
        !held.ordered || self.called.contains(&held.asset)
    }

    /// What is left of its fortifications, without the parts that an attacker `ignores`.
    pub fn shelter(&self, rules: &Rules, ignores: impl Fn(Id<Building>) -> bool) -> i64 {
        let parts = self.entrant.shelter.iter().filter(|(building, _)| !building.is_some_and(&ignores));
        let proof =
            parts.clone().filter(|(building, _)| building.is_some_and(|kind| rules.buildings[kind].siege_proof));
        let least = proof.map(|(_, defense)| defense).sum::<i64>().max(0);
        (parts.map(|(_, defense)| defense).sum::<i64>() - self.battered).max(least)
    }
}
