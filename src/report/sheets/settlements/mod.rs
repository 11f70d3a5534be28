//! A sheet for each settlement, and their index.

pub mod district;
pub mod growth;
mod lots;
pub mod traits;

use rayon::prelude::*;
use serde::Serialize;

use super::for_sale::{self, stock};
use super::{Fact, Tale, Tile};
use crate::document::{signed, thousands};
use crate::kingdom::items::Room;
use crate::kingdom::{Item, Notable, Settlement, standing};
use crate::report::lens::Named;
use crate::report::reference::words::{self, capital, joined};
use crate::report::{Edition, Outline, Page};
use crate::rules::{Class, Id, Rules, Slots, Stat};

const INDEX: &str = "settlements/index";

#[derive(Serialize)]
pub(super) struct Summary {
    #[serde(flatten)]
    named: Named,
    /// Such as "Small town", where the rules name sizes.
    size: String,
    capital: bool,
    /// False for a free town, and for one that was lost.
    ours: bool,
    hex: String,
    founded: Named,
    districts: usize,
    buildings: usize,
    population: i64,
    base_value: i64,
    defense: i64,
    items: Slots,
}

#[derive(Serialize)]
struct Shelf {
    class: String,
    slots: i64,
    items: Vec<Stock>,
    empty: i64,
}

#[derive(Serialize)]
struct Stock {
    #[serde(flatten)]
    named: Named,
    price: String,
}

#[derive(Serialize)]
struct Person {
    #[serde(flatten)]
    named: Named,
    role: String,
}

pub fn outline(edition: &Edition) -> Outline {
    let towns: Vec<Id<Settlement>> = edition.kingdom().land().all_towns().map(|(id, _)| id).collect();
    let mut sheets: Vec<Page> = towns.par_iter().filter_map(|&id| sheet(edition, id)).collect();
    if sheets.is_empty() {
        return Outline::default();
    }
    Page::link(sheets.iter_mut());
    let mut index = edition.sheet(INDEX, "settlements.md", "Settlements");
    index.nav = Some("Settlements".into());
    index.summary = format!("The towns of {}.", edition.content.campaign.kingdom.name);
    index.set("settlements", &towns.iter().filter_map(|&id| summary(edition, id)).collect::<Vec<_>>());
    Outline::indexed(index, sheets)
}

/// Those of the kingdom that the reader knows of.
pub(super) fn summaries(edition: &Edition) -> Vec<Summary> {
    edition.kingdom().land().towns().filter_map(|(id, _)| summary(edition, id)).collect()
}

fn summary(edition: &Edition, id: Id<Settlement>) -> Option<Summary> {
    let (kingdom, lens) = (edition.kingdom(), edition.today());
    let (town, figures) = (&kingdom.land()[id], standing::of_settlement(kingdom, id));
    Some(Summary {
        named: lens.settlement(id)?,
        size: match town.kind.map(|kind| kingdom.rules.settlements.kinds.name(kind)) {
            Some(kind) => joined([Some(kind.to_owned()), figures.size.map(|size| size.to_lowercase())]),
            None if town.manor.is_some() => "Village".to_owned(),
            None => figures.size.as_deref().unwrap_or_default().to_owned(),
        },
        capital: kingdom.capital == Some(id),
        ours: town.ours,
        hex: town.hex.and_then(|hex| lens.hex(hex)).map(|hex| hex.name).unwrap_or_default(),
        founded: edition.month(town.origin.since),
        districts: town.districts.iter().filter_map(|district| lens.mark(&district.origin)).count(),
        buildings: town.standing().count(),
        population: figures.population,
        base_value: figures.base_value,
        defense: figures.defense,
        items: figures.items,
    })
}

fn sheet(edition: &Edition, id: Id<Settlement>) -> Option<Page> {
    let (town, summary) = (&edition.kingdom().land()[id], summary(edition, id)?);
    let mut page = edition.sheet(&summary.named.route, "settlement.md", &town.name);
    let (told, deeds) = (edition.told(&mut page, &town.origin), growth::deeds(edition, id));
    let districts = district::districts(edition, &mut page, id, &deeds);
    let tales = tales(edition, &mut page, id);
    if !edition.draws {
        return Some(page);
    }
    let people = format!("{} people", thousands(summary.population));
    page.summary =
        joined([Some(summary.size.clone()), Some(people), Some(words::count(summary.buildings as i64, "building"))])
            + ".";
    page.up = Some(INDEX.into());
    page.set("settlement", &summary);
    page.set("told", &told);
    page.set("figures", &figures(edition, id, &districts));
    page.set("modifiers", &modifiers(edition, id));
    page.set("facts", &facts(edition, id));
    page.set("districts", &districts);
    page.set("shelves", &Class::ALL.iter().filter_map(|&class| shelf(edition, id, class)).collect::<Vec<_>>());
    let person = |(named, it): (Named, &Notable)| Person { named, role: it.role.as_deref().unwrap_or_default().into() };
    page.set("people", &notables(edition, id).map(person).collect::<Vec<_>>());
    page.set("tales", &tales);
    page.set("history", &growth::history(edition, id, &deeds));
    Some(page)
}

fn figures(edition: &Edition, id: Id<Settlement>, districts: &[district::District]) -> Vec<Tile> {
    let (figures, rules) = (standing::of_settlement(edition.kingdom(), id), &*edition.kingdom().rules);
    let uncapped = figures.totals[Stat::BaseValue];
    let cap = words::when(uncapped > figures.base_value, format!("capped from {}", thousands(uncapped)));
    let lots: i64 = districts.iter().map(|district| district.lots).sum();
    let own = [
        Tile::new("Population", thousands(figures.population), format!("on {lots} of {} lots", districts.len() * 36)),
        Tile::new("Base value", words::coins(rules, figures.base_value), cap.unwrap_or_default()),
        Tile::new("Defense", signed(figures.defense), ""),
    ];
    own.into_iter()
        .chain(Stat::CHECKS.map(|stat| Tile::new(stat.title(), signed(figures.totals[stat]), "to the realm")))
        .collect()
}

/// Corruption, Crime and their like, under rules that have them.
fn modifiers(edition: &Edition, id: Id<Settlement>) -> Vec<Tile> {
    let (rules, totals): (&Rules, _) = (&edition.kingdom().rules, edition.kingdom().totals_of(id));
    let is_used =
        |stat: &Stat| totals[*stat] != 0 || rules.buildings.iter().any(|(_, kind)| kind.figures.get(*stat) != 0);
    let stats = Stat::SETTLEMENT_MODIFIERS.into_iter().chain([Stat::Danger]).filter(is_used);
    let spells = standing::of_settlement(edition.kingdom(), id).spellcasting;
    let spells = spells.map(|level| Tile::new("Spells", level.to_string(), ""));
    stats
        .map(|stat| Tile::new(stat.title(), signed(standing::modifier_in(edition.kingdom(), Some(id), stat)), ""))
        .chain(spells)
        .collect()
}

/// The lines under the figures: whatever has no box or table of its own.
fn facts(edition: &Edition, id: Id<Settlement>) -> Vec<Fact> {
    let (kingdom, lens) = (edition.kingdom(), edition.today());
    let (rules, town) = (&*kingdom.rules, &kingdom.land()[id]);
    let offers = town
        .working()
        .flat_map(|(_, built)| rules.buildings[built.kind].discounts.iter().filter(|kind| !built.spent.contains(kind)));
    let mut halved: Vec<&str> = offers.map(|&kind| rules.buildings.name(kind)).collect();
    halved.sort_unstable();
    halved.dedup();
    let events =
        kingdom.events.iter().filter(|running| running.begun && running.settlement == Some(id)).filter_map(|running| {
            Some(Fact { hidden: lens.mark(&running.origin)?, ..Fact::new("Going on", rules.events.name(running.kind)) })
        });
    let halved = (!halved.is_empty()).then(|| Fact::new("Half price here", halved.join(", ")));
    events
        .chain(super::manor::village_facts(edition, id))
        .chain(traits::facts(edition, id))
        .chain(for_sale::facts(edition, id))
        .chain(halved)
        .collect()
}

fn notables<'a>(edition: &Edition<'a>, id: Id<Settlement>) -> impl Iterator<Item = (Named, &'a Notable)> {
    let people = edition.kingdom().notables.iter().filter(move |it| it.settlement == id);
    people.filter_map(|it| Some((Named::plain(&*it.name, edition.today().mark(&it.origin)?), it)))
}

/// A slot that holds a hidden item looks empty to the players.
fn shelf(edition: &Edition, id: Id<Settlement>, class: Class) -> Option<Shelf> {
    let kingdom = edition.kingdom();
    let price = |item: &Item| item.gp.map(|gp| words::coins(&kingdom.rules, gp)).unwrap_or_default();
    let items = stock(edition, id).filter(|(_, item)| item.class == class);
    let items: Vec<Stock> = items.map(|(named, item)| Stock { named, price: price(item) }).collect();
    let slots = standing::of_settlement(kingdom, id).items.of(class);
    let filled = stock(edition, id).filter(|(_, item)| item.room == Some(Room::Slot(class))).count();
    let empty = (slots - filled as i64).max(0);
    (slots > 0 || !items.is_empty()).then(|| Shelf { class: capital(class.word()), slots, items, empty })
}

fn tales(edition: &Edition, page: &mut Page, id: Id<Settlement>) -> Vec<Tale> {
    let lens = edition.today();
    let named = |building| lens.building(id, building).map(|named| Named::plain(named.name, named.hidden));
    let buildings = edition.kingdom().land()[id].buildings.iter().enumerate();
    let buildings = buildings.map(|(index, built)| (named(Id::new(index)), &built.origin));
    let attributes = edition.kingdom().land()[id].held().map(|(_, held)| {
        let name = edition.kingdom().rules.attributes.name(held.kind);
        (lens.mark(&held.origin).map(|hidden| Named::plain(name, hidden)), &held.origin)
    });
    let items = stock(edition, id).map(|(named, item)| (Some(named), &item.origin));
    let people = notables(edition, id).map(|(named, it)| (Some(named), &it.origin));
    let mut things: Vec<_> = people.chain(attributes).chain(buildings).chain(items).collect();
    // One entry can make several buildings, but has one story.
    things.dedup_by_key(|(_, origin)| {
        [&origin.notes.story, &origin.notes.secret].map(|text| text.as_ref().map(|text| text.span))
    });
    things.into_iter().filter_map(|(named, origin)| edition.tale(page, named, origin)).collect()
}
