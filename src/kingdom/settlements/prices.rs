//! What a building costs here and now.

use super::grid::GridCheck;
use super::{limits, sites, traits};
use crate::kingdom::manors::villages;
use crate::kingdom::{Cause, HeldAttribute, Kingdom, PlacedBuilding, Settlement, Spot, Work};
use crate::rules::{Building, Feature, Id};

/// A building that somebody means to put up.
#[derive(Clone, Debug)]
pub struct Plan {
    pub settlement: Id<Settlement>,
    pub built: PlacedBuilding,
    /// The building that it is an upgrade of.
    pub replaces: Option<Id<PlacedBuilding>>,
    pub ruin: bool,
    pub magic: bool,
    /// What materials salvaged from a ruin take off the price.
    pub salvage: i64,
    pub aided: bool,
    pub airtight: bool,
}

impl Plan {
    pub fn new(settlement: Id<Settlement>, built: PlacedBuilding) -> Self {
        Self { settlement, built, replaces: None, ruin: false, magic: false, salvage: 0, aided: false, airtight: false }
    }
}

/// A price, and why it is not the list price.
#[derive(Clone, Debug, Default)]
pub struct Quote {
    pub price: i64,
    /// The months of work, over which the price is paid.
    pub months: i64,
    pub savings: Vec<Saving>,
}

impl Quote {
    pub fn work(&self) -> Option<Work> {
        (self.months > 0).then_some(Work { price: self.price, months: self.months, months_paid: 0, unseen: 0 })
    }

    /// What the Treasury must have this month.
    pub fn due_now(&self) -> i64 {
        self.work().map_or(self.price, Work::next_payment)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saving {
    /// Only the difference from this building is paid.
    Upgrade(Id<PlacedBuilding>),
    /// This building halves the price.
    Discount(Id<PlacedBuilding>),
    /// This building takes some BP off every price.
    Reduction(Id<PlacedBuilding>),
    /// This halves it from outside a village.
    Patron(Cause),
    /// The same kind stood here before.
    Rebuilding,
    /// Another kind stood here before.
    Rubble,
    Ruin(Id<Feature>),
    Salvage,
    Magic,
    Wooden,
    /// This attribute of the settlement lowers the price.
    Attribute(Id<HeldAttribute>),
    /// An exotic settlement's own price or surcharge.
    Site,
    /// A surcharge: the district has one already.
    Duplicate,
    /// A surcharge: it touches no water.
    Dry,
}

/// The feature of the settlement's hex that a building can be raised on, and the percentage that it then costs.
pub fn ruin_for(kingdom: &Kingdom, plan: &Plan) -> Option<(Id<Feature>, i64)> {
    sites::features_at(kingdom, plan.settlement).find_map(|id| Some((id, kingdom.rules.features[id].building_percent?)))
}

/// Halvings do not stack: a ruin comes first, then rubble, and a discount is kept for when neither applies.
pub fn quote(kingdom: &Kingdom, plan: &Plan) -> Quote {
    let (rules, town) = (&*kingdom.rules, &kingdom.land()[plan.settlement]);
    let mut quote = list_price(kingdom, plan.settlement, &plan.built);
    let mut save = |saving: Saving, price: &dyn Fn(i64) -> i64| {
        quote.price = price(quote.price).max(0);
        quote.savings.push(saving);
    };
    if let Some(old) = plan.replaces {
        save(Saving::Upgrade(old), &|price| price - list_price(kingdom, plan.settlement, &town[old]).price);
    }
    for (saving, percent) in percentages(kingdom, plan).into_iter().filter(|&(_, percent)| percent != 0) {
        save(saving, &|price| price.saturating_mul(100 + percent) / 100);
    }
    let wrecks: Vec<(&PlacedBuilding, i64)> =
        rubble_under(kingdom, plan).map(|(at, lots)| (&town[town.rubble[at].of], lots)).collect();
    let discounter = town.working().find(|&(id, built)| {
        let offers = rules.buildings[built.kind].discounts.contains(&plan.built.kind);
        offers && Some(id) != plan.replaces && !built.spent.contains(&plan.built.kind)
    });
    // Timber does not rebuild in stone, and saves only what any rubble does.
    let is_wooden = plan.built.wooden || limits::is_wooden(kingdom, town, &plan.built);
    let is_rebuilt = wrecks.iter().any(|(wreck, _)| wreck.kind == plan.built.kind && (is_wooden || !wreck.wooden));
    // A village's prices round up.
    let halved = |price: i64| (price + i64::from(town.manor.is_some())) / 2;
    let patron = villages::patron(kingdom, plan.settlement, plan.built.kind);
    match (ruin_for(kingdom, plan).filter(|_| plan.ruin), discounter) {
        (Some((feature, percent)), _) => save(Saving::Ruin(feature), &|price| price * percent / 100),
        _ if is_rebuilt => save(Saving::Rebuilding, &|price| price / 2),
        (None, Some((id, _))) => save(Saving::Discount(id), &halved),
        (None, None) => patron.into_iter().for_each(|patron| save(Saving::Patron(patron), &halved)),
    }
    let materials = |&(wreck, lots): &(&PlacedBuilding, i64)| {
        let cost = list_price(kingdom, plan.settlement, &PlacedBuilding { spell_level: 0, ..wreck.clone() }).price;
        cost * rules.construction.rubble_percent / 100 * lots / wreck.lots().count().max(1)
    };
    let materials: i64 = wrecks.iter().map(materials).sum();
    if !is_rebuilt && materials > 0 {
        save(Saving::Rubble, &|price| (price - materials).max(price.min(1)));
    }
    let reductions = town.working().map(|(id, built)| (id, rules.buildings[built.kind].discount_bp));
    let reductions = reductions.filter(|&(id, bp)| bp > 0 && Some(id) != plan.replaces);
    if let Some((id, bp)) = reductions.max_by_key(|&(_, bp)| bp) {
        save(Saving::Reduction(id), &|price| (price - bp).max(price.min(1)));
    }
    if plan.salvage > 0 {
        save(Saving::Salvage, &|price| price - plan.salvage);
    }
    if plan.magic {
        save(Saving::Magic, &|price| price - rules.construction.magic);
    }
    quote
}

/// The price and time of the building itself.
pub fn list_price(kingdom: &Kingdom, settlement: Id<Settlement>, built: &PlacedBuilding) -> Quote {
    let (rules, town) = (&*kingdom.rules, &kingdom.land()[settlement]);
    let building = &rules.buildings[built.kind];
    if let Some(quote) = village_price(kingdom, town, building) {
        return quote;
    }
    let hosts = town.standing().filter(|(_, host)| building.cost_per_lot && host.district == built.district);
    let lots = hosts.filter(|(_, host)| host.lots().overlaps(built.lots())).map(|(_, host)| host.lots().count()).max();
    let price = building.cost * lots.unwrap_or(1) + building.spell_cost * built.spell_level;
    let is_listed_wooden = rules.construction.wood.as_ref().is_none_or(|wood| wood.always.contains(&built.kind));
    let months = building.months;
    match traits::kind_of(kingdom, town).and_then(|kind| kind.prices.get(&built.kind)) {
        Some(own) => Quote { price: own.value.max(0), months, savings: vec![Saving::Site] },
        None if !is_listed_wooden && (built.wooden || limits::is_wooden(kingdom, town, built)) => {
            // The monthly price stays, for half as many months.
            let price = if months > 1 { price * (months / 2) / months } else { price / 2 };
            Quote { price, months: months / 2, savings: vec![Saving::Wooden] }
        }
        None => Quote { price, months, savings: Vec::new() },
    }
}

/// A building's price and time in a village, before any saving.
fn village_price(kingdom: &Kingdom, town: &Settlement, building: &Building) -> Option<Quote> {
    let (manor, rules, own) = (&kingdom.land()[town.manor?], kingdom.rules.manors.as_ref()?, &building.village);
    let percent = if own.only { 100 } else { rules.villages.price_percent };
    let is_dear = town.terrain.is_some_and(|terrain| own.doubled_in.contains(&terrain));
    let price = own.cost.unwrap_or((building.cost * percent + 99) / 100) * if is_dear { 2 } else { 1 };
    let months = if manor.advanced && building.lots > 1 { rules.advanced.large_months } else { building.months };
    Some(Quote { price, months, savings: Vec::new() })
}

/// The percentages that the settlement adds to a price or takes off it.
fn percentages(kingdom: &Kingdom, plan: &Plan) -> Vec<(Saving, i64)> {
    let (rules, town, built) = (&*kingdom.rules, &kingdom.land()[plan.settlement], &plan.built);
    let duplicate = rules.construction.duplicates.as_ref().filter(|duplicates| {
        let priced_as = |built: &PlacedBuilding| rules.buildings[built.kind].duplicate_of.unwrap_or(built.kind);
        let twins = town.standing().filter(|(_, other)| priced_as(other) == priced_as(built));
        let here = twins.filter(|(_, twin)| built.district.is_none() || twin.district == built.district).count();
        let districts = if built.district.is_some() { 1 } else { town.districts.len() };
        here >= districts && !duplicates.except.contains(&built.kind) && !rules.buildings[built.kind].opens_square
    });
    let kind = traits::kind_of(kingdom, town).filter(|kind| !kind.prices.contains_key(&built.kind));
    let attributes = town.held().map(|(id, held)| (id, &rules.attributes[held.kind]));
    let attributes = attributes.filter(|(_, attribute)| attribute.discounts.contains(&built.kind));
    let is_dry = |_: &i64| {
        let others: Vec<&PlacedBuilding> = town.standing().map(|(_, other)| other).collect();
        !GridCheck { kingdom, settlement: plan.settlement, built, others: &others }.has_water()
    };
    let dry = Some(rules.buildings[built.kind].dry_percent).filter(|&percent| percent > 0).filter(is_dry);
    [
        dry.map(|percent| (Saving::Dry, percent)),
        duplicate.map(|duplicates| (Saving::Duplicate, duplicates.percent)),
        kind.filter(|_| !plan.aided).map(|kind| (Saving::Site, kind.unaided_percent)),
        kind.filter(|_| plan.airtight).map(|kind| (Saving::Site, kind.airtight_percent)),
    ]
    .into_iter()
    .flatten()
    .chain(attributes.map(|(id, attribute)| (Saving::Attribute(id), -attribute.discount_percent)))
    .collect()
}

/// The heaps of rubble that `plan` builds over: each one's position, and how many of its lots are covered.
/// Where either is not placed, only rubble of the same kind is taken to be underneath.
pub fn rubble_under<'a>(kingdom: &'a Kingdom, plan: &'a Plan) -> impl Iterator<Item = (usize, i64)> + 'a {
    let town = &kingdom.land()[plan.settlement];
    let mut matched_by_kind = false;
    town.rubble.iter().enumerate().filter_map(move |(position, rubble)| {
        let (wreck, built) = (&town[rubble.of], &plan.built);
        let covered = rubble.lots.count() - rubble.lots.without(built.lots()).count();
        let same_place = match (wreck.spot, built.spot) {
            (Spot::Unplaced, _) | (_, Spot::Unplaced) => {
                wreck.kind == built.kind && !std::mem::replace(&mut matched_by_kind, true)
            }
            (Spot::Lots(_), Spot::Lots(_)) => wreck.district == built.district && covered > 0,
            (old, new) => wreck.district == built.district && old == new && wreck.kind == built.kind,
        };
        same_place.then_some((position, covered))
    })
}
