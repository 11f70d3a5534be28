//! Buildings: what each costs, needs and adds.

use std::sync::Arc;

use crate::dice::Amount;
use crate::rules::catalog::things;
use crate::rules::items::tables::ItemKind;
use crate::rules::parts::Part;
use crate::rules::war::DefenseAgainst;
use crate::rules::{About, Class, Edict, Event, Feature, Figures, Id, InVillage, Rules, Size, Slots, Stat, Terrain};
use crate::source::{Text, list, record, words};

words! {
    /// Which hexes a settlement's building has an effect on.
    pub enum Reach: "reach" {
        /// Its own hex and those around it.
        Adjacent = "adjacent",
        /// Only those around it.
        Beside = "beside",
        /// Any hex joined to it by a line of the features in `along`.
        Connected = "connected",
    }

    pub enum Frontage: "kind of border" {
        Water = "water",
        /// One on which no wall or moat stands.
        Open = "open",
    }
}

record! {
    pub struct Building {
        [flat] about: About,
        [flat] figures: Figures,
        /// The building whose look it borrows, or the icon on its sign.
        icon: Option<Arc<str>>,
        /// What its picture is composed of, such as ["hall stone slate", "tower", "tree"].
        parts: Vec<Part>,
        /// A picture of your own in place of that: a file in the campaign's folder.
        picture: Option<Text>,
        /// The price in BP.
        cost: i64; 0..=100_000,
        /// The months of work, over which the price is paid in equal parts.
        months: i64; 0..=1000,
        /// Whether the price is for each lot of the building that it stands on.
        cost_per_lot: bool,
        /// BP for each `spell_level` of a companion spell, now and again each year.
        spell_cost: i64; 0..=1000,
        /// Lots filled: 0, 1 (the default), 2 or 4.
        lots: i64 = 1; 0..=4,
        /// The most lots that it may fill, if its corners say so.
        most_lots: Option<i64>; 1..=4,
        /// Whether it stands on a land border, one to a border, like a wall.
        border: bool,
        /// Whether siege engines cannot lower its Defense.
        siege_proof: bool,
        /// Its Defense against certain attackers, in place of the usual; the first that fits counts.
        defense_against: Vec<DefenseAgainst>,
        /// Unrest, once, when it is built.
        unrest: i64,
        /// Dice of Unrest, once, when it is ordered.
        rolled_unrest: Option<Amount>,
        /// Whether its Loyalty and rolled Unrest double when its `alignment` is not the kingdom's.
        doubled_if_unaligned: bool,
        /// Whether only a settlement's first one changes Unrest.
        unrest_once: bool,
        /// Buildings whose price it halves in its settlement.
        discounts: Vec<Id<Building>>,
        /// BP that it takes off every other building of its settlement, down to 1. Only the greatest counts.
        discount_bp: i64; 0..=100_000,
        /// The cost or penalty of an edict that it halves, once for the kingdom.
        halves: Option<Halving>,
        /// Buildings that it serves as, wherever one is asked for.
        counts_as: Vec<Id<Building>>,
        /// A building that it counts as only where duplicates cost more.
        duplicate_of: Option<Id<Building>>,
        /// Buildings that its settlement must have; each entry of a list must be met.
        requires: Vec<BuildingGroup>,
        /// The least size of a settlement that can have it.
        needs_size: Option<Id<Size>>,
        /// The kinds of item that its slots take; else any.
        item_kinds: Vec<ItemKind>,
        /// A class of item for which its settlement must have a slot.
        requires_items: Option<Class>,
        /// Buildings that must be adjacent.
        beside: Option<BuildingGroup>,
        /// Buildings that must not be adjacent.
        not_beside: Option<BuildingGroup>,
        /// A building or a border that it must touch. Unlike `beside`, this uses no neighbour up.
        touches: Option<Touch>,
        /// Whether it must touch a water border.
        needs_water: bool,
        /// The percentage added to its price where it touches no water.
        dry_percent: i64; 0..=1000,
        /// Whether it is a water border to its neighbours.
        is_water: bool,
        /// The most that one settlement may have.
        per_settlement: Option<i64>,
        /// The most that one district may have.
        per_district: Option<i64>,
        /// The most that one square of four lots may have.
        per_square: Option<i64>,
        /// Whether it allows one more building a month in its settlement, or one more improvement in or beside its hex.
        extra_work: bool,
        /// Whether the month's first building with this key is outside the monthly limit.
        first_is_free: bool,
        /// Buildings that it can replace, for the difference in price.
        upgrades: Vec<Id<Building>>,
        /// Buildings whose lot it may share.
        shares_with: Vec<Id<Building>>,
        /// Whether it may share any building's lot.
        shares_any: bool,
        /// Buildings on one of whose lots or borders it must stand.
        stands_on: Vec<Id<Building>>,
        /// Whether it must stand on some building's lot.
        needs_host: bool,
        /// The gate that it needs where it meets a building that `is_water`. Built together, the gate is outside the limit.
        gate: Option<Id<Building>>,
        /// Whether its settlement takes changes of edict calmly.
        calms_edicts: bool,
        /// BP of surplus that it stores against a month when the Treasury cannot pay.
        stores: i64; 0..=1000,
        /// What it adds to improvements in the land around.
        serves: Option<Service>,
        /// Figures that adjacent buildings gain; none gains them twice.
        helps: Option<Pooled>,
        /// Figures for every so many in the kingdom, counted together with those in `of`.
        every: Option<Pooled>,
        /// What each adds to the checks of events that strike its settlement.
        against: Vec<Guard>,
        /// Added to the Morale checks of the kingdom's armies that fight there.
        morale: Heartening,
        /// The highest d% for each class that its one minor slot can turn out to be, as in { minor = 80, medium = 100 }.
        rolled_slot: Option<Slots>,
        /// How it differs in a village.
        village: InVillage,
        /// A bonus that grows with what is on show there, by `exhibit`.
        exhibit: Option<Exhibit>,
        /// Figures that only a settlement's first one gives.
        first: Figures,
        /// Figures that one of these gives a settlement, if it is adjacent to a building with `first` figures.
        assists: Figures,
        /// Further figures in certain land; the first that fits counts.
        on_land: Vec<OnLand>,
        /// Bonuses by its entry's `alignment` or `boosts`, in place of its Economy, Loyalty and Stability.
        devotion: Option<Devotion>,
        /// Whether nobody can cut across its lots.
        impassable: bool,
        /// Whether it gives a way past the impassable buildings of its square.
        gives_passage: bool,
        /// Whether it makes four more lots of an exotic settlement ready.
        opens_square: bool,
        /// Whether its source gives no effects, so that using it draws a warning until a house rule does.
        effects_unknown: bool,
    }

    pub struct Halving {
        /// The edict.
        [required] edict: Id<Edict>,
        /// The figure whose cost or penalty is halved.
        [required] figure: Stat,
    }

    pub struct BuildingGroup short "of" {
        /// Any of these buildings.
        of: Vec<Id<Building>>,
        /// How many.
        count: i64 = 1; 1..=36,
        /// Whether only these very kinds count, and not others that serve as them.
        exactly: bool,
    }

    pub struct Touch {
        /// Any of these buildings…
        of: Vec<Id<Building>>,
        /// …or a border that is "water", or "open" for one with no wall or moat.
        border: Option<Frontage>,
    }

    pub struct Pooled {
        /// The buildings.
        of: Vec<Id<Building>>,
        /// How many of them earn the figures once.
        count: i64 = 1; 1..=1000,
        [flat] figures: Figures,
    }

    pub struct Guard {
        /// The events.
        events: Vec<Id<Event>>,
        /// Only if the event's `foe` is one of these, such as "undead".
        foes: Vec<Arc<str>>,
        [flat] figures: Figures,
    }

    #[derive(Copy, Default)]
    pub struct Heartening {
        /// In its hex.
        hex: i64; -100..=100,
        /// In its settlement.
        settlement: i64; -100..=100,
    }

    pub struct Service {
        /// The improvement served.
        [required] feature: Id<Feature>,
        /// "adjacent" (this hex and those around it), "beside" (only those around it) or "connected".
        reach: Reach = Reach::Adjacent,
        /// The features that connect two hexes.
        along: Vec<Id<Feature>>,
        /// The most that each such building serves; no improvement is served twice.
        most: Option<i64>; 0..=1000,
        /// How many of them earn the figures once.
        count: i64 = 1; 1..=1000,
        /// The most that one costs to build there.
        cost: Option<i64>; 0..=100_000,
        [flat] figures: Figures,
    }

    pub struct Exhibit {
        /// The figure raised.
        [required] figure: Stat,
        /// The exhibit's challenge rating or price for each +1.
        per: i64 = 1; 1..=10_000_000,
        /// The greatest bonus.
        most: Option<i64>,
    }

    pub struct OnLand {
        /// The settlement stands in one of these terrains…
        terrain: Vec<Id<Terrain>>,
        /// …and, if any are listed, its hex has one of these features.
        has: Vec<Id<Feature>>,
        [flat] figures: Figures,
    }

    #[derive(Copy)]
    pub struct Devotion {
        /// The size of each bonus.
        bonus: i64,
        /// How many bonuses there are.
        count: i64 = 1; 1..=2,
    }
}

things!(Building = "building");

impl Building {
    /// Whether it can do without a lot of its own.
    pub fn can_share(&self) -> bool {
        self.shares_any || !self.shares_with.is_empty() || !self.stands_on.is_empty()
    }
}

impl Touch {
    /// "a Park or border with no wall or moat".
    pub fn phrase(&self, rules: &Rules) -> String {
        let border = self.border.map(|border| match border {
            Frontage::Water => "water border",
            Frontage::Open => "border with no wall or moat",
        });
        format!("a {}", list(self.of.iter().map(|&kind| rules.buildings.name(kind)).chain(border), "or"))
    }
}
