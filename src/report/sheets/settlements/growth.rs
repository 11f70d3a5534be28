//! A settlement's building history.

use indexmap::IndexMap;
use serde::Serialize;

use crate::kingdom::{Cause, PlacedBuilding, Settlement};
use crate::replay::{Happening, LogEntry};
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

/// Something done to a settlement, or to one of its buildings.
pub struct Deed {
    turn: i64,
    pub month: Named,
    pub what: &'static str,
    pub building: Option<Id<PlacedBuilding>>,
    /// Whether the building came to be by it.
    pub is_raising: bool,
    pub hidden: bool,
}

/// Those that the reader knows of, in order.
pub fn deeds(edition: &Edition, town: Id<Settlement>) -> Vec<Deed> {
    let (kingdom, lens) = (edition.kingdom(), edition.today());
    let deed = |(turn, entry): (i64, &LogEntry)| {
        let (what, _, building) = change(entry).filter(|&(_, settlement, _)| settlement == town)?;
        let source = building.map_or(Cause::Settlement(town), |building| Cause::Building(town, building));
        // What was hidden with its building is revealed with it; a hidden deed done to a known one is a secret of its own.
        let hidden = entry.hidden
            && !kingdom.is_hidden_at(source, turn)
            && kingdom.secrets.is_revealed(entry.action) != Some(true);
        let is_raising = matches!(entry.what, Happening::Built { .. } | Happening::Begun { .. });
        let deed = || Deed { turn, month: edition.month(turn), what, building, is_raising, hidden };
        (lens.shows(hidden) && lens.sees(source)).then(deed)
    };
    let months = edition.history.months.iter().filter(|_| edition.draws);
    months.flat_map(|record| record.entries().map(|entry| (record.number, entry))).filter_map(deed).collect()
}

/// The months in which something changed.
pub fn history(edition: &Edition, town: Id<Settlement>, deeds: &[Deed]) -> Vec<Month> {
    let month = |deeds: &[Deed]| {
        let mut alike: IndexMap<&str, Vec<Named>> = IndexMap::new();
        for deed in deeds {
            let named = deed.building.and_then(|building| edition.today().building(town, building));
            alike.entry(deed.what).or_default().extend(named.map(|it| Named::plain(it.name, deed.hidden || it.hidden)));
        }
        let change = |(what, names): (&'static str, Vec<Named>)| {
            let counted = tally(names.into_iter().map(|named| (named, 1))).into_iter();
            Change { what, buildings: counted.map(|(named, count)| Buildings { named, count }).collect() }
        };
        Month { month: deeds[0].month.clone(), changes: alike.into_iter().map(change).collect() }
    };
    deeds.chunk_by(|a, b| a.turn == b.turn).map(month).collect()
}

/// A word for what was done, where, and to which building.
type Done = (&'static str, Id<Settlement>, Option<Id<PlacedBuilding>>);

/// What an entry of the log did to a settlement, or to one of its buildings.
pub fn change(entry: &LogEntry) -> Option<Done> {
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
