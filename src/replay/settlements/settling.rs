//! Founding a settlement, or a further district.

use super::{attributes, survey, towns};
use crate::campaign::{Notes, Settle};
use crate::dice::Path;
use crate::kingdom::settlements::sites;
use crate::kingdom::{Cause, District, Hex, PlacedBuilding, SETTLEMENTS, Settlement, Spot, Where, lookup, secrets};
use crate::replay::land::territory;
use crate::replay::manors::founding;
use crate::replay::{Happening, Month};
use crate::rules::Id;
use crate::source::{Code, Diagnostic};

pub fn settle_all(month: &mut Month) {
    for (index, entry) in month.turn.settle.iter().enumerate() {
        month.action(&entry.terms.notes, |month| {
            settle(month, entry);
            _ = survey::make(month, entry, Path::new("settle").index(index).key("survey"));
        });
    }
}

fn settle(month: &mut Month, entry: &Settle) -> Option<()> {
    if founding::settles_village(month, entry) {
        return founding::settle_village(month, entry);
    }
    let (span, existing) = (month.span(), lookup::find_settlement(month.kingdom, &entry.name));
    let town = existing.map(|id| &month.kingdom.land()[id]);
    let land = match town.map(|town| (town.hex, town.terrain)) {
        Some((Some(hex), _)) => Where::Hex(hex),
        Some((None, terrain)) => Where::Counted(entry.terrain.or(terrain).or(territory::only_terrain(month))),
        None => territory::site_of(month, entry.hex.as_ref(), entry.terrain.or(territory::only_terrain(month))),
    };
    if let Some(label) = entry.hex.as_ref().filter(|_| existing.is_some() && land.hex().is_some())
        && month.kingdom.land().find_hex(label) != land.hex()
    {
        let message = format!("{} already stands in another hex, so this adds a district there", entry.name);
        let hint = "give a new settlement a name of its own; for a district, leave `hex` out";
        month.report([Diagnostic::warning(Code::Suspicious, label.span, message).hint(hint)]);
    }
    let is_lost =
        existing.is_none() && land.hex().is_none() && (entry.hex.is_some() || territory::lacks_hex(month, land));
    if !is_lost {
        month.report(sites::check_settle(month.kingdom, land, existing, entry.kind.map(|kind| kind.value), span));
    }
    if existing.is_none() || month.rules.settlements.districts_count {
        month.kingdom.allowance.spend(SETTLEMENTS, span);
    }
    let site = sites::price(month.kingdom, land, existing.is_some());
    if site.is_none() && entry.terms.cost.is_none() && !is_lost {
        territory::report_unpriced(month, "this site", land);
    }
    let cost = month.price(&entry.terms, site.map(|(cost, _)| cost));
    let ready = month.kingdom.turn + site.map_or(0, |(_, months)| months);
    let notes = if existing.is_some() { entry.terms.notes.clone() } else { Notes::at(span) };
    let new = District {
        name: entry.district.clone(),
        water: entry.water.clone(),
        ready,
        origin: month.kingdom.origin(&notes),
    };
    let (settlement, district) = match existing {
        Some(id) => (id, towns::add_district(month, id, new)?),
        None => (towns::add(month, &entry.name, land, new)?, 0),
    };
    if let Some(hex) = land.hex().filter(|_| existing.is_none() && !month.notes.hidden) {
        secrets::show_claim(month.kingdom, hex);
    }
    month.kingdom.capital.get_or_insert(settlement);
    towns::adjoin(month, settlement, district, &entry.adjoins);
    month.record(Happening::Settled { settlement, district, ready, cost });
    month.change_treasury(-cost, Cause::Settlement(settlement));
    entry
        .kind
        .filter(|_| existing.is_none())
        .into_iter()
        .for_each(|kind| towns::make_exotic(month, settlement, kind, land));
    attributes::install(month, settlement, &entry.attributes);
    land.hex().filter(|_| existing.is_none()).map(|hex| absorb(month, hex, settlement))
}

/// A fort or a watchtower becomes buildings of the settlement founded in its hex.
fn absorb(month: &mut Month, hex: Id<Hex>, settlement: Id<Settlement>) {
    let rules = month.rules.clone();
    let absorbed =
        month.kingdom.land_mut()[hex].has.extract_if(.., |has| !rules.features[has.value].becomes.is_empty());
    for has in absorbed.collect::<Vec<_>>() {
        for &kind in &rules.features[has.value].becomes {
            let origin = month.kingdom.origin(&Notes::at(has.span));
            let Some(building) =
                towns::add_building(month, settlement, PlacedBuilding::new(kind, None, Spot::Unplaced, origin))
            else {
                return;
            };
            month.record(Happening::Built { settlement, building, cost: None, savings: Vec::new() });
        }
    }
}
