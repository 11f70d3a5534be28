//! A settlement's building history.

use indexmap::IndexMap;
use serde::Serialize;

use crate::kingdom::{Cause, PlacedBuilding, Settlement};
use crate::replay::{Happening, LogEntry, Record};
use crate::report::Edition;
use crate::report::lens::Named;
use crate::report::sheets::tally;
use crate::rules::Id;

#[derive(Serialize)]
pub struct Month {
    month: Named,
    changes: Vec<Change>,
}

#[derive(Serialize)]
struct Change {
    /// "Built", "Founded".
    what: &'static str,
    buildings: Vec<Buildings>,
}

#[derive(Serialize)]
struct Buildings {
    #[serde(flatten)]
    named: Named,
    count: i64,
}

/// The months in which something changed.
pub fn history(edition: &Edition, town: Id<Settlement>) -> Vec<Month> {
    let month = |record: &Record| {
        let changes = changes(edition, town, record);
        (!changes.is_empty()).then(|| Month { month: edition.month(record.number), changes })
    };
    edition.history.months.iter().filter_map(month).collect()
}

fn changes(edition: &Edition, town: Id<Settlement>, record: &Record) -> Vec<Change> {
    let (kingdom, lens) = (edition.kingdom(), edition.today());
    let mut alike: IndexMap<&str, Vec<Named>> = IndexMap::new();
    for entry in record.entries() {
        let Some((what, _, building)) = change(entry).filter(|&(_, settlement, _)| settlement == town) else {
            continue;
        };
        let source = building.map_or(Cause::Settlement(town), |building| Cause::Building(town, building));
        // What was hidden with its building is revealed with it; a hidden deed done to a known one is a secret of its own.
        let hidden = entry.hidden
            && !kingdom.is_hidden_at(source, record.number)
            && kingdom.secrets.is_revealed(entry.action) != Some(true);
        if lens.shows(hidden) && lens.sees(source) {
            let named = building.and_then(|building| lens.building(town, building));
            alike.entry(what).or_default().extend(named.map(|named| Named::plain(named.name, hidden || named.hidden)));
        }
    }
    let change = |(what, names): (&'static str, Vec<Named>)| {
        let counted = tally(names.into_iter().map(|named| (named, 1))).into_iter();
        Change { what, buildings: counted.map(|(named, count)| Buildings { named, count }).collect() }
    };
    alike.into_iter().map(change).collect()
}

/// A word for what was done, where, and to which building.
type Deed = (&'static str, Id<Settlement>, Option<Id<PlacedBuilding>>);

/// What an entry of the log did to a settlement, or to one of its buildings.
pub fn change(entry: &LogEntry) -> Option<Deed> {
    Some(match entry.what {
        Happening::Settled { settlement, district: 0, .. } => ("Founded", settlement, None),
        Happening::Settled { settlement, .. } => ("New district", settlement, None),
        Happening::Annexed(settlement) => ("Joined the realm", settlement, None),
        Happening::SettlementLost(settlement) => ("Lost to the realm", settlement, None),
        Happening::CapitalMoved(settlement) => ("Made the capital", settlement, None),
        Happening::Built { settlement, building, cost: None, .. } => ("Gained", settlement, Some(building)),
        Happening::Built { settlement, building, .. } => ("Built", settlement, Some(building)),
        Happening::Begun { settlement, building, .. } => ("Begun", settlement, Some(building)),
        Happening::Finished { settlement, building } => ("Finished", settlement, Some(building)),
        Happening::Closed { settlement, building } => ("Abandoned", settlement, Some(building)),
        Happening::Reopened { settlement, building } => ("Reopened", settlement, Some(building)),
        Happening::Demolished { settlement, building } => ("Demolished", settlement, Some(building)),
        Happening::Destroyed { settlement, building } => ("Destroyed", settlement, Some(building)),
        Happening::Damaged { settlement, building } => ("Damaged", settlement, Some(building)),
        Happening::Repaired { settlement, building, .. } => ("Repaired", settlement, Some(building)),
        _ => return None,
    })
}
