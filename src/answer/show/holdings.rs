//! Settlements, armies, foreign realms and manors, as `show` gives them.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;

use super::modifiers;
use crate::campaign::{Alignment, Headline};
use crate::kingdom::abroad::realms;
use crate::kingdom::manors::{household, ladder, villages};
use crate::kingdom::war::forces;
use crate::kingdom::{self, Kingdom, Progress, SettlementFigures, standing};
use crate::rules::abroad::{Attitude, Relation};
use crate::rules::war::Cr;
use crate::rules::{Id, Slots, Stat};

#[derive(Serialize)]
pub struct Settlement<'a> {
    pub name: &'a str,
    pub population: i64,
    pub base_value: i64,
    pub defense: i64,
    pub items: Slots,
    pub modifiers: IndexMap<Stat, i64>,
    pub danger: i64,
    pub spellcasting: Option<i64>,
    pub size: Option<&'a str>,
    pub kind: Option<&'a str>,
    pub attributes: Vec<&'a str>,
}

impl<'a> Settlement<'a> {
    pub(super) fn of(kingdom: &'a Kingdom, figures: &'a SettlementFigures) -> Self {
        let SettlementFigures { id, ref name, population, base_value, defense, items, spellcasting, .. } = *figures;
        let (rules, town, size) = (&kingdom.rules, &kingdom.land()[id], figures.size.as_deref());
        let (modifiers, danger) = (modifiers(&figures.totals), figures.totals[Stat::Danger]);
        let kind = town.kind.map(|kind| rules.settlements.kinds.name(kind));
        let attributes = town.held().map(|(_, held)| rules.attributes.name(held.kind)).collect();
        Self { name, population, base_value, defense, items, modifiers, danger, spellcasting, size, kind, attributes }
    }
}

#[derive(Serialize)]
pub struct Army<'a> {
    pub name: &'a str,
    /// None for the kingdom's own.
    pub owner: Option<&'a str>,
    pub size: String,
    pub soldiers: i64,
    pub cr: Cr,
    pub hp: i64,
    pub hp_left: i64,
    pub dv: i64,
    pub om: i64,
    pub ranged: bool,
    pub speed: Option<i64>,
    pub morale: i64,
    pub consumption: i64,
    pub monthly_pay: i64,
    pub arrears: i64,
    pub commander: Option<&'a str>,
    pub tactics: Vec<&'a str>,
    pub resources: Vec<String>,
    pub abilities: Vec<String>,
    pub active: bool,
    pub garrison: Option<&'a str>,
    pub hex: Option<&'a str>,
    pub routed: bool,
    pub diseased: bool,
    pub hidden: bool,
    #[serde(skip)]
    pub states: Vec<String>,
}

impl<'a> Army<'a> {
    pub(super) fn of(kingdom: &'a Kingdom, army: &'a kingdom::Army) -> Self {
        let (war, land) = (&kingdom.rules.war, kingdom.land());
        let strength = army.strength(war);
        Self {
            name: &army.name,
            owner: army.owner.as_deref(),
            size: war.sizes.name(army.size).to_lowercase(),
            soldiers: army.headcount(war),
            cr: strength.acr,
            hp: strength.hp,
            hp_left: army.hp_left(war),
            dv: strength.dv,
            om: strength.om,
            ranged: strength.ranged,
            speed: army.speed,
            morale: army.spirits(war),
            consumption: forces::weekly_pay(kingdom, army),
            monthly_pay: forces::monthly_pay(kingdom, army),
            arrears: army.arrears,
            commander: army.officer().map(|officer| &*officer.name),
            tactics: army.repertoire(war).iter().map(|&id| war.tactics.name(id)).collect(),
            resources: army.resources.iter().map(|one| one.label(&war.resources)).collect(),
            abilities: army.abilities.iter().map(|one| one.label(&war.abilities)).collect(),
            active: army.active,
            garrison: army.garrison.map(|town| &*land[town].name),
            hex: army.hex.map(|hex| &*land[hex].label),
            routed: army.routed,
            diseased: army.diseased,
            hidden: army.origin.is_hidden(),
            states: army.states().collect(),
        }
    }
}

#[derive(Serialize)]
pub struct Realm<'a> {
    pub name: &'a str,
    pub alignment: Alignment,
    pub size: i64,
    pub attitude: Attitude,
    pub relation: Relation,
    pub sponsor: bool,
    pub vassal: bool,
    pub at_war: bool,
    pub economy: Option<i64>,
    pub treasury: i64,
    pub unrest: i64,
    pub diplomacy_dc: Option<i64>,
    /// Its agreements and trade routes, each in a few words.
    #[serde(skip)]
    pub ties: Vec<String>,
}

impl<'a> Realm<'a> {
    pub(super) fn of(kingdom: &'a Kingdom, id: Id<kingdom::Realm>) -> Self {
        let (realm, special) = (kingdom.realm(id), &kingdom.rules.special_edicts);
        let routes = kingdom.affairs.routes.iter().filter(|route| route.to == id).filter_map(|route| {
            let cargo = special.trade.as_ref()?.cargoes.name(route.cargo);
            Some(match route.progress {
                Progress::Outbound { arrives, .. } => format!("{cargo} arriving in turn {arrives}"),
                Progress::Established { last, .. } => format!("trade in {cargo} through turn {last}"),
            })
        });
        Self {
            name: &realm.name,
            alignment: realm.alignment,
            size: realm.size,
            attitude: realm.attitude_in(kingdom.turn),
            relation: realm.relation,
            sponsor: realm.sponsor,
            vassal: realm.vassal,
            at_war: realm.at_war,
            economy: realm.figures.get(&Stat::Economy).copied(),
            treasury: realm.treasury,
            unrest: realm.unrest,
            diplomacy_dc: special.diplomacy.as_ref().map(|rules| realms::diplomacy_dc(kingdom, rules, id, false)),
            ties: realm.ties().into_iter().chain(routes).collect(),
        }
    }
}

#[derive(Serialize)]
pub struct Manor {
    pub name: Arc<str>,
    pub hex: Option<Arc<str>>,
    #[serde(serialize_with = "in_lower_case")]
    pub seat: Option<String>,
    pub advanced: bool,
    pub in_kingdom: bool,
    pub fully_supported: bool,
    pub next_step: Option<String>,
    pub defense: i64,
    pub offense: i64,
    pub troops: i64,
    /// Only the first two mean anything unless it is `advanced`.
    #[serde(flatten)]
    pub figures: IndexMap<Headline, i64>,
    pub villages: Vec<Village>,
}

#[derive(Serialize)]
pub struct Village {
    pub name: Arc<str>,
    pub population: i64,
    #[serde(flatten)]
    pub stats: IndexMap<Stat, i64>,
    pub base_value: i64,
    pub defense: i64,
    pub items: Slots,
    pub has_water: bool,
    pub thriving: bool,
}

impl Manor {
    /// `own` is the kingdom as this manor sees it.
    pub(super) fn of(own: &Kingdom, id: Id<kingdom::Manor>) -> Self {
        use Headline::*;
        let figures = [ControlDc, Population, Economy, Loyalty, Stability, Treasury, Unrest, Consumption];
        let village = |(id, _)| {
            let SettlementFigures { name, population, base_value, defense, items, totals, .. } =
                standing::of_settlement(own, id);
            let (stats, has_water) =
                (Stat::CHECKS.map(|stat| (stat, totals[stat])).into(), villages::has_water(own, id));
            Village {
                name,
                population,
                stats,
                base_value,
                defense,
                items,
                has_water,
                thriving: ladder::thrives(own, id),
            }
        };
        let manor = &own.land()[id];
        Self {
            name: manor.name.clone(),
            hex: manor.place.hex().map(|hex| own.land()[hex].label.clone()),
            seat: household::seat_name(own, id).map(str::to_owned),
            advanced: manor.advanced,
            in_kingdom: own.land().is_vassal(id),
            fully_supported: ladder::is_supported(own, id),
            next_step: ladder::next_step(own, id),
            defense: own.total(Stat::Defense),
            offense: household::offense(own, id),
            troops: manor.troops.value,
            figures: figures.map(|figure| (figure, own.headline(figure))).into(),
            villages: own.land().villages(id).map(village).collect(),
        }
    }
}

fn in_lower_case<S: serde::Serializer>(name: &Option<String>, serializer: S) -> Result<S::Ok, S::Error> {
    name.as_deref().map(str::to_lowercase).serialize(serializer)
}
