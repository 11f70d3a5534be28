//! One schema for every event: a target, checks, and effects for each number of checks passed.

use std::sync::Arc;

use super::catalog::things;
use super::edicts::SpecialEdict;
use super::{About, AttributeTable, Building, Feature, Id, Stat};
use crate::dice::Amount;
use crate::source::{Fields, Flat, Key, Node, Read, Reader, Shape, Value, fold, record, words};

words! {
    /// What an event strikes.
    pub enum Target: "target" {
        /// Though `in` may still name a settlement.
        Kingdom = "kingdom",
        Settlement = "settlement",
        /// `in` stands for that settlement's hex.
        Hex = "hex",
        Leader = "leader",
        /// Each lot in `at`, with a check of its own.
        Lots = "lots",
        /// Each hex in `hex`, with a check of its own.
        Hexes = "hexes",
        /// The free lot in `at`.
        FreeLot = "free lot",
        /// An unclaimed hex, if `hex` names one.
        Wilds = "wilds",
    }

    pub enum Wish: "kind of demand" {
        /// The `building` of the entry, built or demolished.
        Building = "building",
        /// The `improvement` of the entry, built or demolished.
        Improvement = "improvement",
        /// The `improvement` of the entry, in a hex beside the event's.
        ImprovementBeside = "improvement beside",
    }
}

record! {
    #[derive(Default)]
    pub struct EventRules {
        /// The percentage chance of an event.
        chance: i64; 0..=100,
        /// The chance after a month without one.
        chance_after_quiet: i64; 0..=100,
        /// The table that chooses it.
        table: Option<Id<EventTable>>,
        /// Whether an event that finds nothing to strike is rolled again; else it counts as none.
        reroll_idle: bool,
        /// What may follow each new event.
        aftermath: Option<Aftermath>,
        /// Adventurers who can be hired once a month, by `hire`, by rising level.
        adventurers: Vec<Adventurers>,
    }

    #[derive(Copy)]
    pub struct Aftermath {
        /// The percentage chance.
        chance: i64; 0..=100,
        /// The table that chooses it.
        [required] table: Id<EventTable>,
    }

    pub struct Adventurers {
        /// Their least level.
        level: i64,
        /// Their bonus on one check.
        bonus: i64,
        /// Their price in BP.
        cost: i64,
    }

    pub struct EventTable {
        [flat] about: About,
        /// Whether its events strike one settlement.
        local: bool,
        /// Whether the Danger of a random hex, or settlement if it is `local`, is added to the d%. Not to a reroll.
        danger: bool,
        /// Its rows. One that names nothing in these rules is rolled again.
        rows: Vec<Row>,
    }

    pub struct Row {
        /// The lowest and highest d% of this row.
        roll: Vec<i64>,
        /// The event that it brings.
        event: Option<Id<Event>>,
        /// The table to roll on next.
        table: Option<Id<EventTable>>,
        /// Whether to roll on this table again as well.
        again: bool,
        /// Whether the same event, rolled again, strikes a second time.
        may_repeat: bool,
        /// Whether nothing happens after all.
        nothing: bool,
        /// Whether to roll twice on this table and take the higher.
        worse_of_two: bool,
    }

    pub struct Event {
        [flat] about: About,
        /// Your table's name for it, which is printed in place of the usual one. It answers to both.
        name: Option<Arc<str>>,
        /// What the chronicle says when it begins. `{place}` and `{leader}` stand for its target.
        told: Option<Arc<str>>,
        /// What it strikes, by default the kingdom. With "lots" or "hexes" there is a check for each.
        target: Target = Target::Kingdom,
        /// How many lots or hexes a random one strikes.
        extent: Option<Extent>,
        /// Buildings of which its settlement must have one.
        needs: Vec<Id<Building>>,
        /// Whether the table must say yes or no, by `pay` or `accept`; a no ends it without effect.
        offer: bool,
        /// Effects as it begins.
        first: Vec<Effect>,
        /// The stat of each check, against the Control DC.
        checks: Vec<Stat>,
        /// What the party may do in place of the checks; `roll` stops to say so. Of a "leader", only for a player character.
        party: Option<Arc<str>>,
        /// Whether the checks are made only if the file gives a roll; `unchecked` applies otherwise.
        checks_optional: bool,
        /// Whether the checks begin only in its second month.
        checks_wait: bool,
        /// What is added to each check.
        plus: Tally,
        /// What is taken off each check.
        minus: Tally,
        /// The outcome for no check passed, then for one, and so on.
        outcomes: Vec<Outcome>,
        /// The outcome of a month without checks.
        unchecked: Outcome,
        /// It ends, without effect, when this many months' checks pass in a row.
        ends_after: Option<i64>,
        /// What cannot be done while it lasts.
        blocks: Option<Block>,
    }

    pub struct Extent {
        /// How many, on a d6 of 1 to 5.
        usual: Amount,
        /// How many, on a 6.
        on_six: Amount,
        /// Whether a 6 strikes every settlement.
        everywhere: bool,
    }

    /// A count taken in the event's settlement or hex, or else in the whole kingdom.
    #[derive(Default)]
    pub struct Tally {
        /// 1 for each of these buildings; a kind listed twice counts twice.
        buildings: Vec<Id<Building>>,
        /// 1 for each of these features.
        features: Vec<Id<Feature>>,
        /// 1 for each of these events that is running.
        events: Vec<Id<Event>>,
        /// 1 for each of the kingdom's trade routes.
        trade_routes: bool,
        /// The settlement's own figure.
        figure: Option<Stat>,
    }

    #[derive(Default)]
    pub struct Outcome {
        /// What the chronicle says.
        told: Option<Arc<str>>,
        /// Its effects, in order, which is the order of their dice.
        effects: Vec<Effect>,
        /// Whether the event goes on next month.
        continues: bool,
        /// Whether a second one begins next month.
        spreads: bool,
    }

    pub struct Block {
        /// Whether it stops building: in its settlement, on its lot, or else everywhere.
        building: bool,
        /// Whether it stops improvements in its hex.
        improving: bool,
        /// Buildings of which one spares a settlement.
        unless: Vec<Id<Building>>,
        /// It stops recruiting in a settlement that lacks any of these.
        recruiting_without: Vec<Id<Building>>,
    }

    pub struct Effect {
        /// Only if the kingdom has one of these buildings.
        if_building: Vec<Id<Building>>,
        /// Only if it has none of these.
        unless_building: Vec<Id<Building>>,
        /// Only if Unrest is now at least this.
        if_unrest: Option<i64>,
        /// Only if the event found no Unrest and no continuous event.
        if_calm: bool,
        /// Only if the event's d% is within this lowest and highest. The first such effect rolls it.
        if_percent: Vec<i64>,
        /// BP paid, which the Treasury must have.
        price: Option<Amount>,
        [flat] changes: Changes,
        /// How long the figures last: a number of months, or "until events". Else for good.
        lasts: Lasts = Lasts::ForGood,
        /// Whether a settlement's figures change in every settlement, with one roll for all.
        everywhere: bool,
        /// Multiplies the figures by the number of the settlement's buildings that raise this one.
        per_building_with: Option<Stat>,
        /// Next month's Consumption, as a percentage.
        next_consumption: Option<i64>; 0..=1000,
        /// Improvements in and around the hex that save less Consumption next month.
        spoils: Option<Spoilage>,
        /// The targeted leader's role falls vacant.
        vacate: bool,
        /// Whether that leader dies.
        dies: bool,
        /// The targeted hex is lost.
        lose_hex: bool,
        /// The targeted building, or one improvement of the targeted hex, is destroyed.
        destroy: bool,
        /// Whether that adds the usual Unrest for each lot.
        lot_unrest: bool,
        /// So many further buildings are damaged.
        damage: Option<Amount>,
        /// A building that the settlement is given.
        gift: Option<Id<Building>>,
        /// An item one class better than the empty slot that it takes.
        treasure: Option<super::items::Treasure>,
        /// The table of the attribute that the settlement gains.
        attribute: Option<Id<AttributeTable>>,
        /// The challenge rating of a foe that the party may fight.
        challenge: Option<Challenge>,
        /// A special edict that the kingdom can have next month, free and outside the limit.
        offers: Option<Offer>,
        /// What the kingdom earns with the entry's `realm`.
        goodwill: Option<Goodwill>,
        /// Something for a building to put on show.
        exhibit: Option<Showpiece>,
        /// What the people want done by the next Event phase.
        demand: Option<Demand>,
        /// What the chronicle says.
        told: Option<Arc<str>>,
        /// What is left for the GM to narrate or settle. Only the GM's chronicle has it.
        narrate: Option<Arc<str>>,
    }

    pub struct Challenge {
        /// Whose level it goes by, such as "the party’s".
        level_of: Arc<str>,
        /// Added to the entry's `level`. Its die is the entry's `cr_roll`.
        plus: Amount,
    }

    pub struct Offer {
        /// Such as "festival".
        [required] edict: SpecialEdict,
        /// The kinds of festival, or the aims of an envoy, that it covers; else any.
        kinds: Vec<Arc<str>>,
    }

    #[derive(Copy, Default)]
    pub struct Goodwill {
        /// Added to Fame, in dealings with that realm.
        fame: i64; -100..=100,
        /// Added to the checks of edicts that concern it.
        checks: i64; -100..=100,
        /// For how many further months.
        months: i64; 0..=1000,
    }

    pub struct Showpiece {
        /// The building: one in the event's settlement, or else the kingdom's first.
        [required] building: Id<Building>,
        /// Added to its `exhibit`.
        worth: i64; 0..=10_000_000,
    }

    pub struct Spoilage {
        /// The improvement.
        [required] feature: Id<Feature>,
        /// The Consumption that each still saves.
        saves: i64,
    }

    pub struct Demand {
        /// What kind of thing is wanted.
        wish: Wish = Wish::Building,
        /// Any of these buildings, in place of the entry's.
        of: Vec<Id<Building>>,
        /// The improvements from which `roll` picks one; else from all.
        improvements: Vec<Id<Feature>>,
        /// The percentage chance that `roll` picks something to be pulled down, not built.
        demolish_percent: i64; 0..=100,
        /// Effects if it was done.
        met: Vec<Effect>,
        /// Effects if it was not.
        unmet: Vec<Effect>,
    }
}

things!(Event = "event", EventTable = "event table");

impl Event {
    /// Every demand that it can make; one that follows from another comes after it.
    pub fn demands(&self) -> Vec<&Demand> {
        let outcomes = self.outcomes.iter().chain([&self.unchecked]).flat_map(|outcome| &outcome.effects);
        let mut all: Vec<&Demand> = self.first.iter().chain(outcomes).filter_map(|it| it.demand.as_ref()).collect();
        let mut next = 0;
        while let Some(&demand) = all.get(next) {
            all.extend(demand.met.iter().chain(&demand.unmet).filter_map(|it| it.demand.as_ref()));
            next += 1;
        }
        all
    }

    pub fn is_continuous(&self) -> bool {
        self.outcomes.iter().chain([&self.unchecked]).any(|outcome| outcome.continues)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lasts {
    ForGood,
    /// Until the next Event phase.
    UntilEvents,
    Months(i64),
}

impl Read for Lasts {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        match &node.value {
            Value::Text(text) if fold(text) == "untilevents" => Some(Self::UntilEvents),
            Value::Integer(1..) => i64::read(node, reader).map(Self::Months),
            _ => reader.expected(node, "a length of time", "3 (months) or \"until events\""),
        }
    }

    fn shape() -> Shape {
        Shape::Either(vec![Shape::Integer, Shape::Word(&[&["until events"]])])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Changed {
    Treasury,
    Unrest,
    #[serde(untagged)]
    Figure(Stat),
}

impl Changed {
    pub fn title(self) -> String {
        match self {
            Self::Treasury => "Treasury".into(),
            Self::Unrest => "Unrest".into(),
            Self::Figure(stat) => stat.title(),
        }
    }
}

/// Changes of Treasury, Unrest and figures, in the order written, which is the order of their dice.
#[derive(Clone, Debug, Default)]
pub struct Changes(pub Vec<(Changed, Amount)>);

impl Flat for Changes {
    fn take(fields: &mut Fields<'_>, reader: &mut Reader) -> Option<Self> {
        let accounts = [("treasury", Changed::Treasury), ("unrest", Changed::Unrest)];
        let keys = accounts.into_iter().chain(Stat::ALL.iter().map(|&stat| (stat.word(), Changed::Figure(stat))));
        let mut entries: Vec<_> = keys.filter_map(|(key, changed)| Some((fields.take(key)?, changed))).collect();
        entries.sort_by_key(|(entry, _)| entry.key_span);
        let amounts =
            entries.into_iter().filter_map(|(entry, changed)| Some((changed, Amount::read(&entry.node, reader)?)));
        Some(Self(amounts.collect()))
    }

    fn keys(keys: &mut Vec<Key>) {
        for (name, help) in [("treasury", " BP gained or lost."), ("unrest", " Unrest gained or lost.")] {
            keys.push(Key { name, help, required: false, range: None, shape: Amount::shape });
        }
        Stat::keys(keys, Amount::shape);
    }
}
