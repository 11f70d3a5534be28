//! What happened in a month, as ids. Sentences are made later, for one audience.

use std::sync::Arc;

use super::{Affair, BattleRecord, Charge, Deed};
use crate::campaign::Notes;
use crate::dice::{Amount, Outcome};
use crate::kingdom::secrets::HiddenAction;
use crate::kingdom::{
    Army, Cause, HeldAttribute, Hex, Manor, Person, PlacedBuilding, Saving, Scope, Settlement, Until, Where,
};
use crate::rules::{
    Bargain, Building, Edict, Event, Feature, Figures, Id, Level, ManorSeat, Milestone, Role, Stat, UpkeepChoice,
};
use crate::source::{Span, words};

words! {
    pub enum Account: "account" { Treasury = "treasury", Unrest = "unrest" }
}

#[derive(Clone, Debug)]
pub struct LogEntry {
    /// Its position in the rules' `phases`; none for the opening and the GM's corrections.
    pub phase: Option<usize>,
    pub span: Span,
    /// Whether it is part of an action or event marked `hidden`.
    pub hidden: bool,
    /// The hidden action that it is part of.
    pub action: Option<Id<HiddenAction>>,
    pub what: Happening,
}

/// An action is logged first, and the changes that it causes after it.
#[derive(Clone, Debug)]
pub enum Happening {
    /// A line of the ledger.
    Change {
        account: Account,
        amount: i64,
        balance: i64,
        cause: Cause,
    },
    /// A kingdom check; the die and the total are known only if the file gave them.
    Check {
        cause: Cause,
        stat: Stat,
        die: Option<i64>,
        modifier: i64,
        total: Option<i64>,
        dc: i64,
        outcome: Outcome,
    },
    Dice {
        cause: Cause,
        amount: Amount,
        faces: Vec<i64>,
        result: i64,
    },
    /// The story or secret of the action just logged.
    Noted(Box<Notes>),
    /// The GM's `cost`, and the rules' price if there is one.
    Priced {
        cost: i64,
        listed: Option<i64>,
    },
    /// Consumption; `stored` is the change in stored food.
    Consumed {
        due: i64,
        stored: i64,
    },
    /// A payment that falls due besides Consumption.
    Charged {
        charge: Charge,
        bp: i64,
        cause: Cause,
    },
    /// Stored food, lost with the building that held it.
    FoodLost(i64),
    /// Whether anarchy began or ended.
    Anarchy(bool),
    Absent(Id<Person>),
    StoodIn(Id<Person>),
    Abdicated(Id<Person>),
    Appointed {
        person: Id<Person>,
        replaces: Vec<Id<Person>>,
    },
    /// The same leader, with other scores or another choice of stat.
    Retasked(Id<Person>),
    Vacated {
        role: Id<Role>,
        by: Vec<Id<Person>>,
    },
    Revealed(Cause),
    /// Something else that comes to light, by name: an item, a hidden change, a house rule.
    Disclosed(Arc<str>),
    /// A claim without a cost is a gift.
    Claimed {
        land: Where,
        cost: Option<i64>,
    },
    /// Land kept as counts, received as a gift.
    GainedLand {
        hexes: i64,
    },
    /// A settlement joins the kingdom with its buildings.
    Annexed(Id<Settlement>),
    Lost {
        land: Where,
        abandoned: bool,
    },
    SettlementLost(Id<Settlement>),
    /// Land that can no longer be reached from the capital.
    CutOff {
        hexes: Vec<Id<Hex>>,
        held: bool,
    },
    /// District 0 is the founding; `ready` is a turn.
    Settled {
        settlement: Id<Settlement>,
        district: usize,
        ready: i64,
        cost: i64,
    },
    /// A building without a cost is a gift.
    Built {
        settlement: Id<Settlement>,
        building: Id<PlacedBuilding>,
        cost: Option<i64>,
        savings: Vec<Saving>,
    },
    /// Work begins on a building that takes `months`; `cost` is its whole price.
    Begun {
        settlement: Id<Settlement>,
        building: Id<PlacedBuilding>,
        cost: i64,
        months: i64,
    },
    /// Work waits a month.
    Stalled {
        settlement: Id<Settlement>,
        building: Id<PlacedBuilding>,
    },
    Finished {
        settlement: Id<Settlement>,
        building: Id<PlacedBuilding>,
    },
    /// It closes for want of the neighbour that it needs.
    Closed {
        settlement: Id<Settlement>,
        building: Id<PlacedBuilding>,
    },
    Reopened {
        settlement: Id<Settlement>,
        building: Id<PlacedBuilding>,
    },
    /// Its companion spell could not be paid for again.
    SpellLapsed {
        settlement: Id<Settlement>,
        building: Id<PlacedBuilding>,
    },
    AttributeGained {
        settlement: Id<Settlement>,
        attribute: Id<HeldAttribute>,
    },
    AttributeEnded {
        settlement: Id<Settlement>,
        attribute: Id<HeldAttribute>,
    },
    /// The title that the ruler now claims.
    Proclaimed(Arc<str>),
    Demolished {
        settlement: Id<Settlement>,
        building: Id<PlacedBuilding>,
    },
    Destroyed {
        settlement: Id<Settlement>,
        building: Id<PlacedBuilding>,
    },
    Damaged {
        settlement: Id<Settlement>,
        building: Id<PlacedBuilding>,
    },
    Repaired {
        settlement: Id<Settlement>,
        building: Id<PlacedBuilding>,
        cost: i64,
    },
    /// An improvement without a cost is a gift.
    Improved {
        feature: Id<Feature>,
        land: Where,
        cost: Option<i64>,
    },
    ImprovementLost {
        feature: Id<Feature>,
        land: Where,
        demolished: bool,
    },
    EdictChanged {
        edict: Id<Edict>,
        to: Id<Level>,
    },
    CapitalMoved(Id<Settlement>),
    Deposited {
        coins: Option<i64>,
        bp: i64,
    },
    Withdrew {
        coins: i64,
        bp: i64,
    },
    /// No BP means that nobody bought it.
    Offered {
        item: Option<Arc<str>>,
        donated: bool,
        bp: Option<i64>,
    },
    Stocked {
        item: Arc<str>,
        settlement: Id<Settlement>,
        gp: Option<i64>,
    },
    /// It left the market with its slot.
    Unstocked {
        item: Arc<str>,
        settlement: Id<Settlement>,
    },
    Bought {
        item: Arc<str>,
        by: Option<Arc<str>>,
        settlement: Id<Settlement>,
        bp: Option<i64>,
    },
    /// The taxes; none means that a vacancy prevented them.
    Taxed(Option<i64>),
    /// An event strikes, or goes on if it is not `new`. What follows, up to `EventOver`, is part of it.
    Event {
        event: Id<Event>,
        new: bool,
        settlement: Option<Id<Settlement>>,
        hex: Option<Id<Hex>>,
        leader: Option<Id<Person>>,
    },
    /// A sentence of the rules, in which {place} and {leader} stand for those of the event.
    Told(Arc<str>),
    /// What the rules leave to the GM, with the same placeholders.
    Narrate(Arc<str>),
    Declined,
    Hired {
        level: i64,
        cost: i64,
    },
    EventOver {
        continues: bool,
    },
    /// Whether the demand that an event made last month was met. What follows, up to `EventOver`, is part of it.
    Petition {
        event: Id<Event>,
        met: bool,
        settlement: Option<Id<Settlement>>,
        hex: Option<Id<Hex>>,
    },
    Modified {
        figures: Figures,
        scope: Scope,
        until: Until,
        cause: Cause,
    },
    /// The next Consumption is scaled to this percentage.
    NextConsumption(i64),
    /// The next Consumption rises by this much.
    Spoilt(i64),
    /// The GM's `grant`, `adjust` or `set`.
    Corrected(Cause),
    Milestone(Id<Milestone>),
    Manor(Id<Manor>, ManorDeed),
    /// What the players chose after a partial success.
    Chose(Choice),
    Army(Id<Army>, Deed),
    /// Followed by its aftermath, as far as `BattleOver`.
    Battle(Box<BattleRecord>),
    BattleOver,
    Affair(Affair),
}

impl Happening {
    /// What it names as its cause or its kind, which may be a secret although the action is none.
    pub fn cause(&self) -> Option<Cause> {
        match *self {
            Self::Change { cause, .. } | Self::Check { cause, .. } | Self::Dice { cause, .. } => Some(cause),
            Self::Modified { cause, .. } | Self::Charged { cause, .. } => Some(cause),
            Self::Improved { feature, .. } | Self::ImprovementLost { feature, .. } => {
                Some(Cause::Feature(feature, None))
            }
            _ => None,
        }
    }
}

/// What a manor does that a kingdom does not.
#[derive(Clone, Debug)]
pub enum ManorDeed {
    /// A part of its own month. The leaders that this log names are those of the manor's books.
    Played(Vec<LogEntry>),
    Founded,
    /// It begins to keep its own books.
    Enfranchised,
    Granted(i64),
    SeatBegun {
        seat: Id<ManorSeat>,
        cost: i64,
    },
    /// Work waits a month.
    SeatStalled(Id<ManorSeat>),
    SeatFinished(Id<ManorSeat>),
    Feast {
        village: Id<Settlement>,
        kind: Id<Building>,
        cost: i64,
    },
    Tribute(i64),
    /// The BP of a sale that go to the kingdom.
    Dues(i64),
    Holiday,
    Troops {
        from: i64,
        to: i64,
    },
    Deputy(Id<Person>),
    /// A village thrives for the first time.
    Thrives(Id<Settlement>),
    /// Whether full support was won or lost.
    Supported(bool),
}

/// What the players chose after a partial success.
#[derive(Clone, Copy, Debug)]
pub enum Choice {
    Upkeep(Id<UpkeepChoice>),
    Bargain(Id<Bargain>),
}
