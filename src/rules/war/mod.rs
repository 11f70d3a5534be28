//! Mass combat: armies, what they can have and know, and the figures of a battle.

mod powers;
mod rating;
mod recruiting;
mod tags;
mod troops;

pub use powers::{BattleCondition, Boon, DefenseAgainst, Edge, Power, Resource, SpecialAbility, Strategy, Tactic};
pub use rating::{Cr, Rated};
pub use recruiting::{EliteLevel, Manpower, Militarism, Recruiting, SoldierClass};
pub use tags::{Knack, Moment, Scale, Tag};
pub use troops::{ArmySize, Overrides, Sample, Troops};

use super::{Building, Catalog, Feature, Figures, Id, Terrain};
use crate::source::record;

record! {
    #[derive(Default)]
    pub struct War {
        /// The lowest challenge rating that counts as an army.
        least_cr: Cr,
        /// An army's DV is this plus its challenge rating.
        base_dv: i64; 0..=100,
        /// The experience for defeating an army of each challenge rating, from 1/8 up.
        xp: Vec<i64>,
        /// What the kingdom loses for good when one of its armies is defeated, unless the army's size says otherwise.
        defeat: Figures,
        /// The limits of Morale and what changes it.
        morale: Morale,
        /// What armies cost to keep.
        pay: Pay,
        /// The figures of a battle.
        battle: BattleRules,
        /// What commanders bring.
        command: Command,
        /// How long marches take. Without it they take no time.
        marching: Option<Marching>,
        /// How armies are raised.
        recruiting: Recruiting,
        /// How many people can bear arms. Without it there is no limit.
        manpower: Option<Manpower>,
        /// Army sizes, from the smallest.
        sizes: Catalog<ArmySize>,
        /// The strategy track, from one end to the other. Armies start in the middle.
        strategies: Catalog<Strategy>,
        /// What an army can learn. It uses one at a time.
        tactics: Catalog<Tactic>,
        /// What can be bought for an army.
        resources: Catalog<Resource>,
        /// Special abilities of an army's soldiers.
        abilities: Catalog<SpecialAbility>,
        /// What a commander can learn.
        boons: Catalog<Boon>,
        /// Conditions of a battlefield, or of one army on it.
        conditions: Catalog<BattleCondition>,
        /// Character classes that soldiers can have.
        classes: Catalog<SoldierClass>,
        /// Sample armies, which `like` can name.
        armies: Catalog<Sample>,
    }

    #[derive(Default)]
    pub struct Morale {
        /// The highest Morale.
        most: i64; 0..=100,
        /// The Morale at which an army disbands.
        disbands_at: i64; -100..=0,
        /// The change for a week without pay.
        unpaid: i64; -100..=0,
        /// The change for a week without a commander.
        leaderless: i64; -100..=0,
        /// The change for being routed.
        routed: i64; -100..=0,
        /// The change for a passed Loyalty check after a victory.
        victory: i64; 0..=100,
        /// Whether that change comes only with a new tactic.
        victory_needs_tactic: bool,
        /// The change for being split or reformed, or for giving a resource away.
        upheaval: i64; -100..=0,
    }

    #[derive(Default)]
    pub struct Pay {
        /// How many times a month an active army is paid.
        weeks: i64; 0..=10,
        /// How many times a month an inactive army is paid.
        reserve_weeks: i64; 0..=10,
        /// Whether missed pay is owed, and costs Morale only once and until it is made up.
        arrears: bool,
        /// Whether an inactive army needs a building that can hold it.
        reserves_need_quarters: bool,
        /// Buildings that halve the Consumption of an army garrisoned in their settlement.
        halved_by: Vec<Id<Building>>,
        /// The percentage of their price that a disbanded army's resources sell for.
        resale_percent: i64; 0..=100,
    }

    pub struct Marching {
        /// The days that an army has in a month, to march and to rest.
        days: i64 = 30; 1..=1000,
        /// Terrain that halves its speed…
        difficult: Vec<Id<Terrain>>,
        /// …unless the hex has one of these features.
        eased_by: Vec<Id<Feature>>,
    }

    #[derive(Default)]
    pub struct BattleRules {
        /// The DC of the Morale check against a rout.
        rout_dc: i64,
        /// Whether a routed army is left with exactly its challenge rating in hit points; else with at least that.
        rout_resets_hp: bool,
        /// The DC of the Morale check to move more than one step along the strategy track.
        strategy_dc: i64,
        /// The DC of the Morale check to change tactics. Without it a tactic lasts the whole battle.
        tactic_dc: Option<i64>,
        /// The DC to resist fear or a taunt is this plus the enemy's challenge rating.
        resist_dc: i64,
        /// How many passed checks end a taunt.
        taunt_passes: i64,
        /// Whether those checks must come one after the other.
        taunt_in_a_row: bool,
        /// Added to our armies' OM and DV when the party wins its own fight, and taken off when it loses.
        party: i64; 0..=100,
        /// After this many rounds in which no army sinks to a new low, the battle is a stalemate.
        stalemate_after: i64 = 20; 1..=100,
    }

    #[derive(Default)]
    pub struct Command {
        /// Ranks in Profession (soldier) for each +1 on Morale checks and each further boon; 0 if they do not count.
        ranks_per_bonus: i64; 0..=100,
        /// The same in character levels, for a kingdom leader.
        levels_per_bonus: i64; 0..=100,
        /// What the Leadership feat adds to a commander's Leadership.
        feat: i64; 0..=100,
        /// On a d%, the commander of a defeated army is killed up to this roll…
        killed: i64; 0..=100,
        /// …and captured up to this one.
        captured: i64; 0..=100,
    }
}

impl War {
    pub fn standard_strategy(&self) -> Option<Id<Strategy>> {
        (!self.strategies.is_empty()).then(|| Id::new(self.strategies.len() / 2))
    }

    /// The size `steps` larger, if the table goes so far.
    pub fn resized(&self, size: Id<ArmySize>, steps: isize) -> Option<Id<ArmySize>> {
        size.index().checked_add_signed(steps).filter(|&index| index < self.sizes.len()).map(Id::new)
    }

    pub fn xp_for(&self, cr: Cr) -> Option<i64> {
        self.xp.get(cr.rung()?).copied()
    }
}
