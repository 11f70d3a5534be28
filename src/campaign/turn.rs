//! One month of the journal.

use std::sync::Arc;

use super::{
    Abdication, BuildingEntry, BuildingRef, CapitalMove, Claim, CommissionEdict, Consumption, Deposit, DiplomacyEdict,
    EdictKeys, Edicts, EmbassyEntry, Encounter, EndowmentEdict, EnemySpies, EspionageEdict, EventEntry, Expected,
    ExplorationEdict, FestivalEdict, Gain, HexRef, Improve, Income, ItemEntry, Leaders, ModifierEntry, NeglectEntry,
    Notes, Opposing, Purchase, RealmEntry, RelationsEntry, Sale, Secession, Settle, TradeEdict, Union, VassalageEdict,
    Withdrawal,
};
use crate::dice::WrittenRolls;
use crate::source::{Node, Read, Reader, Shape, Span, Spanned, Text, Value, record};

record! {
    #[derive(Default)]
    pub struct Turn {
        /// The month; else the one after the last. Months may be skipped.
        month: Option<Text>,
        /// The chronicle page's title.
        title: Option<Arc<str>>,
        /// The real date of play.
        played: Option<Day>,
        /// A plan: checked, but never published.
        draft: bool,
        /// Roles or leaders who miss this month's duties, and so count as vacant.
        absent: Vec<Text>,
        /// Loot, rewards and gifts in BP. They are paid as the month begins, so that it can spend them.
        grant: Vec<super::Grant>,
        /// The Stability check of the Upkeep phase.
        stability_roll: Option<Spanned<WrittenRolls>>,
        /// Another name for `stability_roll`, in rules whose Upkeep is a move with choices.
        stability: Option<Spanned<WrittenRolls>>,
        /// Your own figure for this month's Consumption, "skip", or { dice = [3] } where it is rolled.
        consumption: Option<Spanned<Consumption>>,
        /// The dice of buildings that have lost a neighbour, and the Economy checks to open them again.
        abandoned_roll: Option<Spanned<WrittenRolls>>,
        /// Magic items that appear in empty slots. Without this key, `roll` rolls them.
        stock: Option<Vec<ItemEntry>>,
        /// The Loyalty check of an enforcer who puts down Unrest.
        enforcer_roll: Option<Spanned<WrittenRolls>>,
        /// The Loyalty check of a consort or heir who stands in for the ruler.
        regent_roll: Option<Spanned<WrittenRolls>>,
        /// The hex given up when Unrest costs one.
        lose: Vec<HexRef>,
        /// Leaders who step down of their own will, with their Loyalty checks.
        abdicate: Vec<Abdication>,
        /// Roles that change hands, or fall "vacant".
        leaders: Leaders,
        /// The title that the ruler now claims, such as "Duchess".
        proclaim: Option<Text>,
        /// Hidden things and changes that the players now know of, by name or label.
        reveal: Vec<Text>,
        /// Hexes given up.
        abandon: Vec<HexRef>,
        /// Hexes claimed.
        claim: Vec<Claim>,
        /// New settlements; an existing name adds a district.
        settle: Vec<Settle>,
        /// Notable people who come to a settlement's sheet.
        people: Vec<super::NotableEntry>,
        /// Buildings pulled down.
        demolish: Vec<BuildingRef>,
        /// Buildings destroyed by something that the rules do not cover.
        destroy: Vec<BuildingRef>,
        /// Buildings damaged by something that the rules do not cover.
        damage: Vec<BuildingRef>,
        /// Damaged buildings mended, for half their price.
        repair: Vec<BuildingRef>,
        /// New buildings.
        build: Vec<BuildingEntry>,
        /// Gifts and annexations, in the opening's syntax: no cost, no limit, no one-off Unrest.
        gain: Option<Gain>,
        /// Improvements of hexes.
        improve: Vec<Improve>,
        [flat] military: super::Military,
        /// Edicts that change.
        edicts: Edicts,
        [flat] business: super::Business,
        /// A new capital, with its Stability check.
        capital: Option<CapitalMove>,
        /// Money paid into the Treasury.
        deposit: Vec<Deposit>,
        /// BP taken out of the Treasury.
        withdraw: Vec<Withdrawal>,
        /// Valuable items offered for sale.
        sell: Vec<Sale>,
        /// Items bought out of a settlement's slots.
        buy: Vec<Purchase>,
        /// The Economy check for income.
        income_roll: Option<Spanned<Income>>,
        /// Dice for what follows when last month's demands are met or not, as { dice = [3] }.
        demands: Option<Spanned<WrittenRolls>>,
        /// The month's events; a continuous one is listed again each month until it ends.
        events: Option<Vec<EventEntry>>,
        /// Settlement attributes that the council works against, with the Loyalty check.
        oppose: Vec<Opposing>,
        /// What each manor does by itself.
        manors as "manor": Vec<super::ManorTurn>,
        /// Your own corrections.
        adjust: Vec<Adjustment>,
        /// Figures that simply are so now; the ledger shows the difference.
        set: Option<Setting>,
        /// Your own figures for the month's end; a difference is reported.
        expect: Expected,
        [flat] notes: Notes,
    }

    pub struct Adjustment {
        /// BP gained or lost, once.
        treasury: i64,
        /// Unrest gained or lost, once.
        unrest: i64,
        [flat] modifier: ModifierEntry,
    }

    pub struct Setting {
        /// The Treasury.
        treasury: Option<Spanned<i64>>,
        /// Unrest.
        unrest: Option<Spanned<i64>>,
        /// Why.
        why: Option<Arc<str>>,
        [flat] notes: Notes,
    }

    /// In the order in which it is done.
    #[derive(Default)]
    pub struct Business {
        /// Endowed buildings whose Consumption is not paid this month, each with its Loyalty check.
        neglect: Vec<NeglectEntry>,
        /// The Upkeep phase's Loyalty check for each conquered vassal that is not yet at peace.
        vassal_roll: Option<Spanned<WrittenRolls>>,
        /// Realms newly met, and changes to those already listed, as in [[realm]].
        realms: Vec<RealmEntry>,
        /// The Economy, Loyalty and Stability checks of traders who arrive from an earlier month's edict.
        trade_roll: Option<Spanned<WrittenRolls>>,
        /// A diplomatic edict.
        diplomacy: Vec<DiplomacyEdict>,
        /// An exploration edict.
        exploration: Vec<ExplorationEdict>,
        /// A trade edict.
        trade: Vec<TradeEdict>,
        /// A vassalage edict.
        vassalage: Vec<VassalageEdict>,
        /// A commission edict.
        commission: Vec<CommissionEdict>,
        /// An endowment edict.
        endowment: Vec<EndowmentEdict>,
        /// An espionage edict.
        espionage: Vec<EspionageEdict>,
        /// A festival edict.
        festival: Vec<FestivalEdict>,
        /// Buildings bought abroad to house the kingdom's embassies.
        embassies: Vec<EmbassyEntry>,
        /// What is done to a realm without an edict, such as an attack or withdrawing from a treaty.
        relations: Vec<RelationsEntry>,
        /// Hostile encounters of explorers, each with its Stealth and Stability checks.
        encounters: Vec<Encounter>,
        /// Missions of other realms' spies against the kingdom, each with their three checks.
        enemy_spies: Vec<EnemySpies>,
        /// Parts of the kingdom that become realms of their own, after the events.
        independence: Vec<Secession>,
        /// Realms that join the kingdom, after the events.
        unions as "union": Vec<Union>,
    }
}

impl Turn {
    /// The `[[turn]]` heading.
    pub fn span(&self) -> Span {
        self.notes.span
    }
}

/// A real date, as "2026-03-14".
#[derive(Clone, Debug)]
pub struct Day(pub String);

impl Read for Day {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let text = match &node.value {
            Value::Date(text) => text.as_str(),
            Value::Text(text) => text,
            _ => "",
        };
        let date = text.parse::<toml::value::Datetime>().ok().and_then(|moment| moment.date);
        date.map(|date| Self(date.to_string())).or_else(|| reader.expected(node, "a date", "2026-03-14"))
    }

    fn shape() -> Shape {
        Shape::Any
    }
}

impl Business {
    /// What the month's special edicts have in common. Taking over a captured endowment is no edict.
    pub fn decrees(&self) -> impl Iterator<Item = &EdictKeys> {
        (self.diplomacy.iter().map(|entry| &entry.decree))
            .chain(self.exploration.iter().map(|entry| &entry.decree))
            .chain(self.trade.iter().map(|entry| &entry.decree))
            .chain(self.vassalage.iter().map(|entry| &entry.decree))
            .chain(self.commission.iter().map(|entry| &entry.decree))
            .chain(self.endowment.iter().filter(|entry| !entry.captured).map(|entry| &entry.decree))
            .chain(self.espionage.iter().map(|entry| &entry.decree))
            .chain(self.festival.iter().map(|entry| &entry.decree))
    }
}
