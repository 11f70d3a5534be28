//! Armies, and what a turn can do with them.

use std::sync::Arc;

use crate::campaign::{Notes, PriceOverride};
use crate::dice::WrittenRolls;
use crate::rules::war::{Boon, Rated, Resource, Sample, Strategy, Tactic, Troops};
use crate::rules::{Id, Role};
use crate::source::{Lenient, Spanned, Text, Vetted, record};

record! {
    pub struct ArmyEntry short "name" {
        /// The army's name. A sample army's name, without `size` or `cr`, stands for that sample.
        [required] name: Text,
        /// The sample army that it is like; other keys change or add to that.
        like: Option<Spanned<Lenient<Id<Sample>>>>,
        /// The sample army that it was raised as. Unlike `like`, it brings no figure, resource or ability.
        raised_as: Option<Id<Sample>>,
        [flat] troops: Vetted<Troops>,
        /// Whose it is, if not the kingdom's own. It then costs the kingdom nothing.
        owner: Option<Arc<str>>,
        /// Its commander, or "none".
        commander: Option<Commander>,
        /// Its Morale.
        morale: Option<i64>; -10..=10,
        /// Hit points that it has lost.
        wounds: i64; 0..=10_000,
        /// Whether it is in the field; if not, it is in reserve.
        active: bool = true,
        /// The settlement where it is quartered.
        garrison: Option<Text>,
        /// The label of the hex where it stands.
        hex: Option<Text>,
        /// Whether it has been routed and not yet rallied.
        routed: bool,
        /// Whether it lives off the land, if its commander knows how.
        forage: bool,
        /// Whether it is paid double while it has no commander, to keep its Morale.
        double_pay: bool,
        /// Whether it was raised beyond the kingdom's manpower.
        conscripts: bool,
        /// Whether it is diseased.
        diseased: bool,
        /// Whether it has left the reserve since it was last paid.
        sallied: bool,
        /// BP of pay that it is owed.
        arrears: i64; 0..=10_000_000,
        /// The BP for which its commander is held captive.
        ransom: Option<i64>; 0..=10_000_000,
        /// It is no more, and is listed only for that ransom.
        gone: bool,
        /// Tactics that it may know beyond its limit.
        spare_tactics: i64; -100..=100,
        /// How it fights unless a battle says otherwise.
        orders: Orders,
        [flat] terms: PriceOverride,
    }

    pub struct Commander short "name" {
        /// The commander's name. A kingdom leader's name brings that leader's Charisma and role.
        [required] name: Text,
        /// Charisma score.
        cha: Option<i64>; 0..=200,
        /// The Charisma modifier, in place of the score.
        bonus: Option<i64>; -100..=100,
        /// Character level, or a monster's Hit Dice.
        level: i64; 0..=100,
        /// Ranks in Profession (soldier).
        soldier: i64; 0..=100,
        /// Whether the commander has the Leadership feat.
        leadership: Option<bool>,
        /// The Leadership score, in place of what `level` and the feat give. With it, nothing comes from the council.
        score: Option<i64>; -100..=400,
        /// With `score`: what experience adds to Morale checks and to the boons known.
        seasoning: i64; 0..=100,
        /// With `score`: the role held on taking command.
        role: Option<Id<Role>>,
        /// The boons known.
        boons: Vec<Spanned<Rated<Boon>>>,
        [flat] notes: Notes,
    }

    #[derive(Default)]
    pub struct Orders {
        /// The tactic to use; else the first that the army knows.
        tactic: Option<Spanned<Id<Tactic>>>,
        /// The strategy for the melee; else the standard one.
        strategy: Option<Spanned<Id<Strategy>>>,
        /// The army to attack while it stands; else the first enemy listed.
        target: Option<Text>,
        /// What to use now, such as "healing potions" or "rage".
        uses as "use": Vec<Text>,
        /// At this many hit points or fewer, it heals if it can.
        heal_at: Option<i64>; 0..=10_000,
        /// At this many hit points or fewer, it tries to withdraw.
        withdraw_at: Option<Spanned<i64>>; 0..=10_000,
        /// The melee round in which it makes its false retreat; else the first.
        feint_in: Option<i64>; 1..=100,
    }

    pub struct Recruit short "name" {
        [flat] army: ArmyEntry,
        /// The settlement where it is raised; it may be left out while there is only one.
        settlement as "in": Option<Text>,
        /// `false` raises it without a Recruitment Edict, against the monthly limit.
        edict: bool = true,
        [flat] rolls: WrittenRolls,
    }

    pub struct Named short "army" {
        /// The army.
        [required] army: Text,
        [flat] terms: PriceOverride,
    }

    pub struct Checked short "army" {
        /// The army.
        [required] army: Text,
        [flat] rolls: WrittenRolls,
        [flat] notes: Notes,
    }

    pub struct Disband short "army" {
        /// The army.
        [required] army: Text,
        /// Whether its resources are sold, where the rules allow it.
        sell: bool,
        [flat] notes: Notes,
    }

    pub struct Split {
        /// The army, which keeps its name and commander.
        [required] army: Text,
        /// The name of the other half.
        [required] into: Text,
        [flat] notes: Notes,
    }

    pub struct Combine {
        /// The army that keeps its name and commander.
        [required] army: Text,
        /// The army that joins it.
        [required] with: Text,
        [flat] notes: Notes,
    }

    pub struct Equip {
        /// The army.
        [required] army: Text,
        /// The resources, as in [[army]].
        [required] resources: Vec<Spanned<Rated<Resource>>>,
        /// The army that hands them over; else they are bought.
        from: Option<Text>,
        [flat] terms: PriceOverride,
    }

    pub struct NewOrders {
        /// The army.
        [required] army: Text,
        /// Its new commander, or "none".
        commander: Option<Commander>,
        /// Its Morale from now on, by your own ruling.
        morale: Option<i64>; -10..=10,
        /// The hit points that it lacks from now on, by your own ruling.
        wounds: Option<i64>; 0..=10_000,
        /// Whether it lives off the land, if its commander knows how.
        forage: Option<bool>,
        /// Whether it is paid double while it has no commander, to keep its Morale.
        double_pay: Option<bool>,
        [flat] orders: Orders,
        [flat] notes: Notes,
    }

    pub struct Deploy short "army" {
        /// The army.
        [required] army: Text,
        /// The label of the hex that it marches to.
        hex: Option<Text>,
        [flat] notes: Notes,
    }

    pub struct Rest short "army" {
        /// The army.
        [required] army: Text,
        /// Days of rest; for a cure, days of sickness.
        days: i64 = 1; 0..=31,
        [flat] rolls: WrittenRolls,
        [flat] notes: Notes,
    }

    pub struct Ransom short "for" {
        /// The commander, or that commander's army.
        [required] captive as "for": Text,
        [flat] terms: PriceOverride,
    }

    pub struct Garrison short "army" {
        /// The army.
        [required] army: Text,
        /// The settlement; it may be left out while there is only one.
        settlement as "in": Option<Text>,
        /// Whether it stays on active duty there; else it goes into reserve.
        active: bool,
        [flat] notes: Notes,
    }
}

impl Orders {
    /// These orders, with whatever `newer` gives in their place.
    pub fn updated(&self, newer: &Self) -> Self {
        Self {
            tactic: newer.tactic.or(self.tactic),
            strategy: newer.strategy.or(self.strategy),
            target: newer.target.as_ref().or(self.target.as_ref()).cloned(),
            uses: if newer.uses.is_empty() { &self.uses } else { &newer.uses }.clone(),
            heal_at: newer.heal_at.or(self.heal_at),
            withdraw_at: newer.withdraw_at.or(self.withdraw_at),
            feint_in: newer.feint_in.or(self.feint_in),
        }
    }
}
