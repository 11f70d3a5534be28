//! One army: what it is made of, and its state between battles.

use std::sync::Arc;

use crate::campaign::Orders;
use crate::kingdom::{Hex, Origin, Settlement};
use crate::rules::war::{
    ArmySize, Boon, Cr, Knack, Rated, Resource, Sample, SoldierClass, SpecialAbility, Tactic, Troops, War,
};
use crate::rules::{Id, Role};
use crate::source::{Span, Spanned};

#[derive(Clone, Debug)]
pub struct Army {
    pub name: Arc<str>,
    pub origin: Origin,
    /// `None` for the kingdom's own.
    pub owner: Option<Arc<str>>,
    pub like: Option<Id<Sample>>,
    pub size: Id<ArmySize>,
    /// Of one soldier.
    pub cr: Cr,
    pub hit_die: i64,
    pub soldiers: Option<Arc<str>>,
    pub class: Option<Id<SoldierClass>>,
    pub level: Option<i64>,
    pub alignment: Option<Arc<str>>,
    pub speed: Option<i64>,
    pub ranged: bool,
    pub mercenary: bool,
    /// Whether it was raised beyond the kingdom's manpower.
    pub conscripts: bool,
    pub tactics: Vec<Id<Tactic>>,
    /// Tactics that it may know beyond its limit.
    pub spare_tactics: i64,
    pub resources: Vec<Rated<Resource>>,
    pub abilities: Vec<Rated<SpecialAbility>>,
    pub immune: Vec<Id<SpecialAbility>>,
    pub offsets: Offsets,
    pub command: Command,
    pub orders: Orders,
    pub morale: i64,
    pub wounds: i64,
    pub active: bool,
    pub garrison: Option<Id<Settlement>>,
    pub hex: Option<Id<Hex>>,
    pub routed: bool,
    pub diseased: bool,
    pub forage: bool,
    /// Whether it is paid double while it has no commander, to keep its Morale.
    pub double_pay: bool,
    /// Whether it has left the reserve since it was last paid.
    pub sallied: bool,
    /// BP of pay that it is owed.
    pub arrears: i64,
    /// The BP for which its commander is held captive.
    pub ransom: Option<i64>,
    /// Whether it is no more. It keeps its place, so that ids hold.
    pub gone: bool,
}

/// How far overridden figures lie from the formula's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Offsets {
    pub acr: i64,
    pub hp: i64,
    pub dv: i64,
    pub om: i64,
    pub consumption: i64,
}

#[derive(Clone, Debug)]
pub enum Command {
    /// A nameless officer who adds nothing.
    Ordinary,
    Nobody,
    Named(Box<Officer>),
}

#[derive(Clone, Debug)]
pub struct Officer {
    pub name: Arc<str>,
    pub origin: Origin,
    /// The role held on taking command.
    pub role: Option<Id<Role>>,
    pub charisma: i64,
    /// What experience adds to Morale checks and to the boons known.
    pub seasoning: i64,
    pub leadership: i64,
    pub boons: Vec<Rated<Boon>>,
}

impl Army {
    /// An army of `troops` on their own. `None` if they lack a size, a challenge rating or a hit die.
    pub fn of(war: &War, name: Arc<str>, sample: Option<Id<Sample>>, troops: &Troops) -> Option<Self> {
        let base = sample.map_or(troops, |sample| &war.armies[sample].troops);
        let class = base.class.or(troops.class).map(|class| &war.classes[class]).filter(|it| it.hit_die.is_some());
        let by_level = class.map(|class| Cr::new(troops.level.or(base.level).unwrap_or(1) - class.cr_below_level));
        let mut army = Self {
            name,
            origin: Origin::default(),
            owner: None,
            like: sample,
            size: base.size.or(troops.size)?,
            cr: base.cr.or(troops.cr).or(by_level)?,
            hit_die: base.hit_die.or(troops.hit_die).or(class.and_then(|class| class.hit_die))?,
            soldiers: None,
            class: None,
            level: None,
            alignment: None,
            speed: None,
            ranged: false,
            mercenary: false,
            conscripts: false,
            tactics: Vec::new(),
            spare_tactics: 0,
            resources: Vec::new(),
            abilities: Vec::new(),
            immune: Vec::new(),
            offsets: Offsets::default(),
            command: Command::Ordinary,
            orders: Orders::default(),
            morale: 0,
            wounds: 0,
            active: true,
            garrison: None,
            hex: None,
            routed: false,
            diseased: false,
            forage: false,
            double_pay: false,
            sallied: false,
            arrears: 0,
            ransom: None,
            gone: false,
        };
        if sample.is_some() {
            army.add(war, base);
            army.fix(war, base.overrides);
        }
        army.add(war, troops);
        if troops.class.is_some() || troops.level.is_some() {
            army.train(war);
        }
        Some(army)
    }

    /// Takes on whatever `troops` give, apart from their overrides.
    pub fn add(&mut self, war: &War, troops: &Troops) {
        self.size = troops.size.unwrap_or(self.size);
        self.cr = troops.cr.unwrap_or(self.cr);
        self.hit_die = troops.hit_die.unwrap_or(self.hit_die);
        self.soldiers = troops.soldiers.clone().or(self.soldiers.take());
        self.class = troops.class.or(self.class);
        self.level = troops.level.or(self.level);
        self.alignment = troops.alignment.clone().or(self.alignment.take());
        self.speed = troops.speed.or(self.speed);
        self.ranged = troops.ranged.unwrap_or(self.ranged);
        self.mercenary = troops.mercenary.unwrap_or(self.mercenary);
        self.immune.extend(&troops.immune);
        for tactic in &troops.tactics {
            self.tactics.retain(|&known| known != tactic.value);
            self.tactics.push(tactic.value);
        }
        for ability in &troops.abilities {
            self.abilities.retain(|known| known.id != ability.id || known.choice != ability.choice);
            self.abilities.push(ability.value.clone());
        }
        troops.resources.iter().for_each(|resource| self.equip(war, resource));
    }

    /// Gains the abilities of its class and level.
    fn train(&mut self, war: &War) {
        let Some(class) = self.class else { return };
        for ability in war.classes[class].gains.iter().take(self.level.unwrap_or(1) as usize).flatten() {
            if self.abilities.iter().all(|known| known.id != ability.id) {
                self.abilities.push(ability.clone());
            }
        }
    }

    /// Engines add up; anything else takes the place of its like.
    pub fn equip(&mut self, war: &War, new: &Rated<Resource>) {
        let kind = &war.resources[new.id];
        let had = self.resources.iter().find(|had| had.id == new.id && kind.engines).map(Rated::number);
        self.resources.retain(|had| had.id != new.id && !kind.replaces.contains(&had.id));
        self.resources.push(Rated { rating: had.map(|had| had + new.number()).or(new.rating), ..new.clone() });
    }

    /// Loses so many of a resource's number, and the resource with the last of them.
    pub fn lose(&mut self, resource: Id<Resource>, count: i64) {
        for had in self.resources.iter_mut().filter(|had| had.id == resource && count > 0) {
            had.rating = Some(had.number() - count);
        }
        self.resources.retain(|had| had.number() > 0);
    }

    pub fn is_ours(&self) -> bool {
        self.owner.is_none()
    }

    pub fn span(&self) -> Span {
        self.origin.span()
    }

    pub fn officer(&self) -> Option<&Officer> {
        match &self.command {
            Command::Named(officer) => Some(officer),
            _ => None,
        }
    }

    pub fn headcount(&self, war: &War) -> i64 {
        war.sizes[self.size].soldiers
    }

    /// Puts it on active duty, outside any garrison.
    pub fn march(&mut self, to: Option<Id<Hex>>) {
        self.sallied |= !self.active;
        (self.active, self.garrison, self.hex) = (true, None, to);
    }

    /// Whether it has no commander, under rules that mind.
    pub fn is_leaderless(&self, war: &War) -> bool {
        war.morale.leaderless != 0 && matches!(self.command, Command::Nobody)
    }

    pub fn is_foraging(&self, war: &War) -> bool {
        self.forage && self.can(war, Knack::Forages)
    }

    /// Whatever is out of the ordinary about it, a few words each.
    pub fn states(&self) -> impl Iterator<Item = String> {
        let flags = [
            (!self.active, "in reserve"),
            (self.routed, "routed"),
            (self.forage, "foraging"),
            (self.diseased, "diseased"),
            (self.mercenary, "mercenaries"),
            (self.conscripts, "conscripts"),
            (matches!(self.command, Command::Nobody), "no commander"),
        ];
        let owed = (self.arrears > 0).then(|| format!("owed {} BP", self.arrears));
        flags.into_iter().filter(|&(is_so, _)| is_so).map(|(_, words)| words.to_owned()).chain(owed)
    }

    /// Its Morale, less what arrears of pay take off.
    pub fn spirits(&self, war: &War) -> i64 {
        self.morale + if self.arrears > 0 { war.morale.unpaid } else { 0 }
    }

    /// What it adds to a Morale check, before any edge.
    pub fn morale_bonus(&self, war: &War) -> i64 {
        self.spirits(war) + self.officer().map_or(0, |officer| officer.charisma + officer.seasoning)
    }

    pub fn change_morale(&mut self, war: &War, change: i64) {
        self.morale = (self.morale + change).min(war.morale.most.max(self.morale));
    }

    /// The tactics that it knows or is lent by a boon or ability, without those that every army knows.
    pub fn repertoire(&self, war: &War) -> Vec<Id<Tactic>> {
        let lent = self.edges(war).into_iter().filter(|held| held.edge.can.contains(&Knack::KnowsTactic));
        let mut tactics = self.tactics.clone();
        for tactic in lent.filter_map(|held| war.tactics.find(held.choice?)) {
            if !tactics.contains(&tactic) {
                tactics.push(tactic);
            }
        }
        tactics.retain(|&tactic| !war.tactics[tactic].common);
        tactics
    }

    /// How many more tactics it can learn.
    pub fn room_for_tactics(&self, war: &War) -> i64 {
        let known = self.tactics.iter().filter(|&&tactic| !war.tactics[tactic].common).count();
        self.acr(war).whole() / 2 + self.spare_tactics - known as i64
    }

    pub fn can_use(&self, war: &War, tactic: Id<Tactic>) -> bool {
        war.tactics[tactic].needs.as_ref().is_none_or(|word| self.is(war, word))
    }

    /// The tactic of its `orders`, or else the first that it knows and can use.
    pub fn opening_tactic(&self, war: &War, ordered: Option<Spanned<Id<Tactic>>>) -> Option<Id<Tactic>> {
        let first = || self.repertoire(war).into_iter().find(|&tactic| self.can_use(war, tactic));
        ordered.map(|tactic| tactic.value).or_else(first).filter(|_| !self.can(war, Knack::FixedTactic))
    }
}

impl Officer {
    pub fn most_boons(&self) -> i64 {
        1 + self.seasoning
    }
}
