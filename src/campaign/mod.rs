//! The GM's files as types. No rules arithmetic happens here.

mod actions;
mod army;
mod battle;
mod calendar;
pub mod edit;
mod figures;
mod includes;
mod load;
mod lots;
mod manor;
mod notes;
mod opening;
mod patterns;
mod realms;
mod secrecy;
mod settlement;
mod special;
mod strays;
mod style;
mod traps;
mod turn;

use std::sync::Arc;

use indexmap::IndexMap;

pub use actions::{
    Abdication, CapitalMove, Claim, Deposit, EventEntry, Gain, GainedHexes, HexRef, Improve, Opposing, Purchase, Sale,
    Settle, Withdrawal, Wreck,
};
pub use army::{
    ArmyEntry, Combine, Commander, Deploy, Disband, Equip, Garrison, Military, NewOrders, Orders, Recruit, Rest, Split,
};
pub use battle::{BattleEntry, Camp, Combatant, Fate, PartyFight, RoundEntry, Winner};
pub use calendar::{Calendar, Date};
pub use figures::{Expected, Headline};
pub use load::{Content, Loaded, load};
pub use lots::{Lots, Place, Side};
pub use manor::{ManorEntry, ManorLeaders, ManorTurn, VillageEntry};
pub use notes::{Notes, Terms};
pub use opening::{
    Alignment, ChronicleEntry, Edicts, HexEntry, Identity, LandEntry, Leader, LeaderEntry, Leaders, ModifierEntry,
    Stagger,
};
pub use realms::{Balance, RealmEntry, RouteEntry};
pub use secrecy::mark_unread_secrets;
pub use settlement::{AttributeEntry, BuildingEntry, DistrictEntry, ItemEntry, SettlementEntry};
pub use special::{
    Aim, Business, Conduct, Decree, Embassage, Encounter, Endow, Explore, Fealty, Feast, Neglect, Order, Ordered,
    Party, Residence, Secession, Spying, Union, Venture,
};
pub use style::{Color, Paper, Site, Style};
pub use turn::{Adjustment, Consumption, Income, Turn};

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
        map: Option<opening::MapEntry>,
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
        endowments as "endowment": Vec<Endow>,
        /// Manors and their villages.
        manors as "manor": Vec<ManorEntry>,
        /// Standing bonuses and penalties that the rules do not explain.
        modifiers as "modifier": Vec<ModifierEntry>,
        /// Continuous events that are already running.
        events as "event": Vec<EventEntry>,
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
