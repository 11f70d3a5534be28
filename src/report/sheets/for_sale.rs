//! The handout of what the shops have.

use std::cmp::Reverse;

use serde::Serialize;

use super::Fact;
use crate::document::signed;
use crate::kingdom::settlements::traits;
use crate::kingdom::{Item, Settlement, standing};
use crate::replay::Happening;
use crate::report::lens::Named;
use crate::report::reference::words::{self, capital};
use crate::report::{Edition, Outline};
use crate::rules::{Class, Id, Stat};

/// For how many months a purchase is still news.
const NEWS_MONTHS: usize = 3;

#[derive(Serialize)]
struct Market {
    #[serde(flatten)]
    named: Named,
    ours: bool,
    base_value: String,
    purchase_limit: String,
    shelves: Vec<Shelf>,
}

#[derive(Serialize)]
struct Shelf {
    class: String,
    items: Vec<Ware>,
}

#[derive(Serialize)]
struct Ware {
    #[serde(flatten)]
    named: Named,
    price: String,
    shop: String,
    /// Whether it came in the last month.
    new: bool,
    /// Whether it leaves at the next Event phase.
    passing: bool,
}

#[derive(Serialize)]
struct Purchase {
    #[serde(flatten)]
    named: Named,
    buyer: String,
    place: Named,
    month: Named,
}

pub(in crate::report) fn outline(edition: &Edition) -> Outline {
    if !edition.draws {
        return Outline::default();
    }
    let mut markets: Vec<Market> =
        edition.kingdom().land().all_towns().filter_map(|(id, _)| market(edition, id)).collect();
    if markets.is_empty() {
        return Outline::default();
    }
    markets.sort_by_key(|market| !market.ours);
    let count: usize = markets.iter().flat_map(|market| &market.shelves).map(|shelf| shelf.items.len()).sum();
    let mut page = edition.sheet("for-sale", "for-sale.md", "For sale");
    page.nav = Some("For sale".into());
    page.summary = format!("{} in the shops.", words::count(count as i64, "magic item"));
    page.set("markets", &markets);
    page.set("purchases", &purchases(edition));
    Outline::printed(page)
}

/// A settlement's items for sale.
pub(super) fn stock<'a>(edition: &Edition<'a>, id: Id<Settlement>) -> impl Iterator<Item = (Named, &'a Item)> {
    let kingdom = edition.kingdom();
    kingdom
        .items
        .iter()
        .filter(move |item| item.settlement == id)
        .map(|item| (Named::plain(&*item.name, item.is_hidden(kingdom)), item))
}

/// The most that a settlement pays for an item. Without a figure, what its attributes would do to one.
fn purchase_limit(edition: &Edition, id: Id<Settlement>) -> Option<String> {
    let kingdom = edition.kingdom();
    let limit = kingdom.totals_of(id)[Stat::PurchaseLimit];
    let attributes = traits::attributes_of(kingdom, &kingdom.land()[id]);
    let percent: i64 = attributes.map(|attribute| attribute.traits.percent.get(Stat::PurchaseLimit)).sum();
    match (limit, percent) {
        (1.., _) => Some(words::coins(&kingdom.rules, limit)),
        (_, 0) => None,
        _ => Some(format!("{}% on the usual", signed(percent))),
    }
}

pub(super) fn facts(edition: &Edition, id: Id<Settlement>) -> Option<Fact> {
    purchase_limit(edition, id).map(|limit| Fact::new("Purchase limit", limit))
}

fn market(edition: &Edition, id: Id<Settlement>) -> Option<Market> {
    let kingdom = edition.kingdom();
    let mut stock: Vec<(Named, &Item)> = stock(edition, id).collect();
    stock.sort_by_key(|(_, item)| Reverse(item.gp));
    let shelf = |&class: &Class| {
        let items = stock.iter().filter(|(_, item)| item.class == class);
        let items: Vec<Ware> = items.map(|(named, item)| ware(edition, named.clone(), item)).collect();
        (!items.is_empty()).then(|| Shelf { class: capital(class.word()), items })
    };
    let shelves: Vec<Shelf> = Class::ALL.iter().rev().filter_map(shelf).collect();
    let base_value = standing::of_settlement(kingdom, id).base_value;
    Some(Market {
        named: edition.today().settlement(id).filter(|_| !shelves.is_empty())?,
        ours: kingdom.land()[id].ours,
        base_value: words::when(base_value > 0, words::coins(&kingdom.rules, base_value)).unwrap_or_default(),
        purchase_limit: purchase_limit(edition, id).unwrap_or_default(),
        shelves,
    })
}

fn ware(edition: &Edition, named: Named, item: &Item) -> Ware {
    let shop = item.shop.and_then(|shop| edition.today().building(item.settlement, shop));
    Ware {
        named: Named { name: capital(&named.name), ..named },
        price: item.gp.map(|gp| words::coins(&edition.kingdom().rules, gp)).unwrap_or_default(),
        shop: shop.map(|shop| shop.name).unwrap_or_default(),
        new: edition.history.months.last().is_some_and(|month| month.number == item.origin.since),
        passing: item.passing,
    }
}

/// The latest first.
fn purchases(edition: &Edition) -> Vec<Purchase> {
    let (lens, months) = (edition.today(), edition.history.months.iter().rev().take(NEWS_MONTHS));
    let log = months.flat_map(|month| month.log.iter().map(|entry| (month.number, entry)));
    log.filter_map(|(turn, entry)| {
        let Happening::Bought { item, settlement, by, .. } = &entry.what else { return None };
        Some(Purchase {
            named: Named::plain(capital(item), entry.hidden),
            buyer: by.as_deref().unwrap_or_default().to_owned(),
            place: lens.settlement(*settlement)?,
            month: edition.month(turn),
        })
    })
    .collect()
}
