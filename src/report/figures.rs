//! `kingdom`: the figures of one month, which every template and every story has.

use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;
use indexmap::IndexMap;
use serde::Serialize;
use tera::{Context, Value};

use super::Edition;
use super::lens::Named;
use crate::campaign::Headline;
use crate::kingdom::SettlementFigures;
use crate::replay::Record;
use crate::rules::Slots;

#[derive(Serialize)]
struct Figures<'a> {
    name: &'a str,
    motto: &'a str,
    alignment: String,
    realm: &'a str,
    month: &'a str,
    #[serde(flatten)]
    headlines: IndexMap<&'static str, i64>,
}

#[derive(PartialEq, Eq, Hash, Serialize)]
struct Town {
    #[serde(flatten)]
    named: Named,
    population: i64,
    base_value: i64,
    defense: i64,
    items: Slots,
}

/// Each month's page has every settlement, and few of them change in a month, so the pages share them.
#[derive(Default)]
pub(super) struct TownValues(Mutex<HashMap<Town, Value>>);

impl TownValues {
    fn of(&self, towns: Vec<Town>) -> Vec<Value> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        towns.into_iter().map(|town| known.entry(town).or_insert_with_key(Value::from_serializable).clone()).collect()
    }
}

impl Edition<'_> {
    /// What every template and story is given.
    pub(super) fn context(&self, record: &Record) -> Context {
        let (identity, kingdom, standing) = (&self.content.campaign.kingdom, self.kingdom(), &record.standing);
        let lens = self.at(record.number);
        let town = |&SettlementFigures { id, population, base_value, defense, items, .. }: &SettlementFigures| {
            Some(Town { named: lens.settlement(id)?, population, base_value, defense, items })
        };
        let figures = Figures {
            name: &identity.name,
            motto: identity.motto.as_deref().unwrap_or_default(),
            alignment: kingdom.alignment.to_string(),
            realm: kingdom.rules.rank(standing[Headline::Size]).map_or("", |rank| &rank.realm),
            month: &record.name,
            headlines: Headline::ALL.iter().map(|&figure| (figure.word(), standing[figure])).collect(),
        };
        let towns = self.town_values.of(standing.settlements.iter().map(AsRef::as_ref).filter_map(town).collect());
        let mut figures = Value::from_serializable(&figures).into_map().unwrap_or_default();
        figures.insert("settlements".into(), towns.into());
        let mut context = Context::new();
        context.insert_value("kingdom", figures.into());
        context.insert("gm", &self.gm);
        context
    }
}
