//! The figures of dealings with other realms.

mod espionage;

pub use espionage::{Bribe, Espionage, Finding, Mission, Wreckable};

use super::edicts::{Consequence, Issuing};
use super::{About, Building, Catalog, Feature, Figures, Id, Stat, things};
use crate::dice::Amount;
use crate::source::{record, words};

words! {
    /// How a realm regards the kingdom, from worst to best.
    #[derive(Default)]
    pub enum Attitude: "attitude" {
        Hostile = "hostile",
        Unfriendly = "unfriendly",
        #[default]
        Indifferent = "indifferent",
        Friendly = "friendly",
        Helpful = "helpful",
    }

    /// Each includes those before it.
    #[derive(Default)]
    pub enum Relation: "relation" {
        #[default]
        None = "none",
        Embassy = "embassy",
        Treaty = "treaty",
        Alliance = "alliance",
    }
}

record! {
    pub struct Diplomacy {
        [flat] issuing: Issuing,
        /// BP for the envoy's journey.
        cost: Amount,
        /// The base of the DC.
        dc: i64,
        /// Each so many hexes of either realm add 1 to the DC.
        size_per: i64 = 5; 1..=1000,
        /// What each axis of alignment adds, for 0, 1 and 2 steps apart.
        alignment: Vec<i64>,
        /// What each step of attitude below helpful adds.
        attitude_step: i64,
        /// What each third realm adds.
        third_parties: ThirdParties,
        /// By how much a check must pass to be a triumph.
        triumph_by: i64 = 5,
        /// Months before a refused offer can be made again.
        wait_months: i64; 0..=1000,
        /// Added to a realm's size to estimate its Economy.
        estimate: Amount,
        /// Asking for an embassy.
        embassy: Embassy,
        /// Demanding one.
        threat: Threat,
        /// Talks for a treaty.
        treaty: Talks,
        /// Talks for an alliance.
        alliance: Talks,
        /// What treaties and alliances give.
        shares: Shares,
        /// When the kingdom has the advantage and chooses balanced terms.
        generous: Consequence,
        /// When it has the advantage and takes it.
        grasping: Consequence,
        /// When the Loyalty check to reopen a treaty fails.
        reopening_refused: Consequence,
        /// What can be done without an edict, by `relations`.
        dealings: Catalog<Dealing>,
    }

    #[derive(Default)]
    pub struct ThirdParties {
        /// Both have an alliance with it.
        both_allied: i64,
        /// The kingdom has a treaty with the realm's ally.
        treaty_with_ally: i64,
        /// Both have a treaty with it.
        both_treaties: i64,
        /// The kingdom has an embassy, a treaty or an alliance with the realm's enemy.
        with_enemy: Vec<i64>,
    }

    #[derive(Default)]
    pub struct Embassy {
        /// After a triumph.
        triumph: Consequence,
        /// After failing by 5 or more.
        blunder: Consequence,
        /// The buildings that can house one.
        buildings: Vec<Id<Building>>,
        /// What such a building gives beyond its own figures.
        housed: Figures,
    }

    #[derive(Default)]
    pub struct Threat {
        /// The bonus for each active army.
        per_army: i64,
        /// After a passed check.
        pass: Consequence,
        /// After a failed one.
        fail: Consequence,
        /// After failing by 5 or more.
        fail_badly: Consequence,
    }

    #[derive(Default)]
    pub struct Talks {
        /// What happens as they open.
        opening: Consequence,
        /// How many checks the envoy makes.
        checks: i64; 0..=20,
        /// How many must pass.
        passes: i64; 0..=20,
        /// If too few do.
        fail: Consequence,
        /// How many opposed checks decide who has the advantage.
        contests: i64; 0..=20,
        /// The figure that the agreement raises.
        raises: Option<Stat>,
    }

    /// Percentages of the other realm's figure.
    #[derive(Default)]
    pub struct Shares {
        /// On balanced terms.
        balanced: i64; 0..=1000,
        /// On terms that favor the kingdom.
        favorable: i64; 0..=1000,
        /// On terms that favor the other realm.
        unfavorable: i64; 0..=1000,
        /// Taken off the bonus of each treaty, and each alliance, after the first.
        further: i64,
    }

    pub struct Dealing {
        [flat] about: About,
        /// The closest relation in which it can be done.
        up_to: Relation = Relation::Alliance,
        /// By rising relation; the last that the two realms have reached applies.
        cases: Vec<Case>,
    }

    pub struct Case {
        /// The relation that it needs.
        with: Relation,
        /// The kingdom check, if there is one.
        check: Option<Stat>,
        /// After a passed check, or without one.
        pass: Consequence,
        /// After a failed check.
        fail: Consequence,
    }

    pub struct Trade {
        [flat] issuing: Issuing,
        /// The least investment, and the BP for which the takings are rolled once.
        stake: i64 = 5; 1..=1000,
        /// Each so many hexes of length add 1 to the route modifier.
        length_per: i64 = 10; 1..=1000,
        /// How many months a route lasts.
        months: i64 = 12; 1..=1000,
        /// The outcome for no check passed, then for one, and so on.
        outcomes: Vec<Voyage>,
        /// Buildings that make every route worth more.
        helped_by: Vec<Id<Building>>,
        /// The percentage that each adds…
        help: i64; 0..=1000,
        /// …and the most that they add together.
        most_help: i64; 0..=1000,
        /// What a route can follow.
        ways: Catalog<Way>,
        /// What a route can carry; a kingdom has one route of each at most.
        cargoes: Catalog<Cargo>,
    }

    pub struct Voyage {
        [flat] consequence: Consequence,
        /// BP for each stake.
        takings: Amount,
        /// The route's Economy. With it the route is established, and its modifier adds to the takings of each stake.
        route: Option<i64>,
    }

    pub struct Way {
        [flat] about: About,
        /// What one hex adds to the route's length, as a percentage.
        length: i64 = 100; 0..=10_000,
        /// With one of these buildings in the starting settlement…
        eased_by: Vec<Id<Building>>,
        /// …it adds only this.
        eased_length: i64; 0..=10_000,
        /// Hexes in a day.
        speed: i64 = 1; 1..=100,
        /// Buildings of which the starting settlement must have one.
        needs: Vec<Id<Building>>,
    }

    pub struct Cargo {
        [flat] about: About,
        /// Buildings that the starting settlement must all have.
        needs: Vec<Id<Building>>,
        /// Whether it needs Consumption below 0, and adds nothing in a month without.
        surplus: bool,
        /// Each so many of the things below add 1 to Economy.
        per: i64 = 10; 1..=1000,
        /// Buildings counted in the starting settlement.
        buildings: Vec<Id<Building>>,
        /// Improvements counted in the whole kingdom.
        features: Vec<Id<Feature>>,
        /// Further improvements, counted if the starting settlement has…
        refined: Vec<Id<Feature>>,
        /// …one of these.
        refined_by: Vec<Id<Building>>,
    }

    pub struct Vassalage {
        [flat] issuing: Issuing,
        /// BP to issue it.
        cost: Amount,
        /// The greatest grant, as a percentage of the Treasury.
        grant: i64; 0..=100,
        /// Each so many hexes of a subjugated realm add 1 to the DC of the monthly Loyalty check.
        size_per: i64 = 5; 1..=1000,
        /// When that check fails.
        friction: Consequence,
        /// How many passes in a row end the checks.
        calm_after: i64 = 3; 1..=100,
    }

    pub struct Independence {
        /// The least Unrest that a division or a union leaves.
        least_unrest: i64,
        /// What the kingdom has after a division…
        fresh_start: Figures,
        /// …and for how many further months.
        months: i64; 0..=1000,
        /// Talks to be free of a sponsor.
        talks: Talks,
    }
}

things!(Dealing = "act", Way = "way", Cargo = "kind of trade route");

impl Diplomacy {
    pub fn talks_for(&self, relation: Relation) -> &Talks {
        if relation == Relation::Alliance { &self.alliance } else { &self.treaty }
    }
}

impl Attitude {
    pub fn shifted(self, steps: i64) -> Self {
        Self::ALL[(self as i64 + steps).clamp(0, Self::Helpful as i64) as usize]
    }
}

impl Relation {
    /// The next less close one.
    pub fn below(self) -> Self {
        Self::ALL[(self as usize).saturating_sub(1)]
    }

    /// "an embassy".
    pub fn phrase(self) -> &'static str {
        ["no relations", "an embassy", "a treaty", "an alliance"][self as usize]
    }
}
