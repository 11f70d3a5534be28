//! The GM's files as types. No rules arithmetic happens here.

mod abroad;
mod calendar;
mod carried;
mod council;
pub mod decisions;
mod edicts;
pub mod edit;
mod events;
mod figures;
mod gifts;
mod includes;
mod items;
mod land;
pub mod load;
mod manors;
mod misplaced_keys;
mod misreads;
mod money;
mod notes;
mod opening;
mod patterns;
pub mod person;
mod secrecy;
mod settlements;
pub mod slips;
mod style;
mod traps;
mod turn;
mod vocabulary;
mod war;

use std::sync::Arc;

use indexmap::IndexMap;

pub use abroad::edicts::{
    Aim, DiplomacyEdict, EmbassyEntry, Encounter, EnemySpies, EspionageEdict, ExplorationEdict, Party, RelationsEntry,
    Sabotage, Secession, TradeEdict, Union, VassalageEdict,
};
pub use abroad::realms::{Balance, RealmEntry, RouteEntry};
pub use calendar::{Calendar, Date};
pub use carried::{Carried, CraftingEntry, DemandEntry, ExpeditionEntry, FindEntry, KilledEntry, OfferEntry};
pub use council::{Abdication, Leader, LeaderEntry, Leaders};
pub use edicts::{
    CapitalMove, CommissionEdict, EdictKeys, Edicts, EndowmentEdict, FestivalEdict, NeglectEntry, OrderedItem,
};
pub use events::EventEntry;
pub use figures::{Expected, Headline};
pub use gifts::{Gain, GainedHexes};
pub use items::{ItemEntry, ItemSlot, Purchase, Sale};
pub use land::{Claim, CourseEntry, CourseKind, HexEntry, HexRef, Improve, LandEntry, MapEntry, Stagger};
pub use load::{Loaded, LoadedCampaign, MAIN_FILE};
pub use manors::{ManorEntry, ManorGrant, ManorLeaders, ManorTurn, VillageEntry};
pub use money::{Consumption, Deposit, Grant, Income, Withdrawal};
pub use notes::{AllowSite, Notes, PriceOverride, SiteForm};
pub use opening::{Alignment, ChronicleEntry, Identity, ModifierEntry};
pub use secrecy::mark_unread_secrets;
pub use settlements::lots::{GridPlace, Lots, Side};
pub use settlements::{
    Adjoins, AttributeEntry, BuildingEntry, BuildingRef, BuildingState, DistrictEntry, MOST_BUILDINGS, MOST_DISTRICTS,
    MOST_SETTLEMENTS, NotableEntry, Opposing, Settle, SettlementEntry, SettlementState, Survey, counted,
};
pub use style::{Color, GridStyle, Paper, Site, Style};
pub use turn::{Adjustment, Business, Turn};
pub use vocabulary::example;
pub use war::Military;
pub use war::armies::{
    ArmyEntry, Combine, Commander, Deploy, Disband, Equip, Garrison, NewOrders, Orders, Ransom, Recruit, Rest, Split,
};
pub use war::battle::{BattleEntry, BoonLesson, Camp, Combatant, Fate, Lesson, PartyFight, RoundEntry, Winner};

use crate::source::{Code, Node, Spanned, Text, Vetted, record};

/// The newest file format that this program reads.
pub const FORMAT: i64 = 1;

record! {
    /// An opening position and a journal of months. A field with an underscore is one that loading has already used.
    pub struct Campaign {
        /// The version of the file format.
        _format as "format": i64 = FORMAT; 1..=FORMAT,
        /// A rule set, or a list of rule sets and rule files in which later ones win.
        _rules as "rules": Vec<Text>,
        /// Further files of this campaign, such as "turns/*.toml".
        _include as "include": Vec<Text>,
        /// "golarion", "earth", or { months = ["Thaw", "Seed"], era = "AF" }.
        calendar: Calendar,
        /// Rules waived for the whole campaign.
        allow: Vec<Code>,
        /// The kingdom's name, alignment and opening Treasury.
        [required] kingdom: Identity,
        /// Who holds each role; a role left out is vacant.
        leaders: Leaders,
        /// The level of each edict; one left out takes its default.
        edicts: Edicts,
        /// How the hexes lie. Without it no map is drawn and adjacency is not checked.
        map: Option<MapEntry>,
        /// Every hex worth recording, claimed or not, by its label.
        hexes: IndexMap<Arc<str>, Spanned<HexEntry>>,
        /// Claimed land that is kept only as counts.
        land: LandEntry,
        /// The settlements.
        settlements as "settlement": Vec<SettlementEntry>,
        /// Armies, the kingdom's own and others.
        armies as "army": Vec<ArmyEntry>,
        /// Foreign realms and factions.
        realms as "realm": Vec<RealmEntry>,
        /// Trade routes that are already open.
        trade_routes as "trade_route": Vec<RouteEntry>,
        /// Buildings that are already endowed.
        endowments as "endowment": Vec<EndowmentEdict>,
        /// Explorers who are already abroad.
        expeditions as "expedition": Vec<ExpeditionEntry>,
        /// Magic items that are already being made to order.
        commissions as "commission": Vec<CraftingEntry>,
        /// Manors and their villages.
        manors as "manor": Vec<ManorEntry>,
        /// Standing bonuses and penalties that the rules do not explain.
        modifiers as "modifier": Vec<ModifierEntry>,
        /// Continuous events that are already running.
        events as "event": Vec<EventEntry>,
        /// What the month before the first turn left for it.
        carried: Carried,
        /// House rules, in the schema of the built-in rule sets.
        _house as "house": Option<Node>,
        /// Your own figures for the opening position; a difference is reported.
        expect: Expected,
        /// Chronicle pages that are never replayed.
        chronicle: Vec<ChronicleEntry>,
        /// The journal: one entry a month.
        turns as "turn": Vec<Vetted<Turn>>,
        /// Paper, colours and fonts.
        style: Style,
        /// Where the website is published.
        site: Site,
    }
}
