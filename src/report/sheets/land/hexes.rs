//! The table of hexes: what each holds, and what has happened there.

use foldhash::HashMap;
use serde::Serialize;

use crate::kingdom::{Cause, Hex, Kingdom};
use crate::replay::Happening;
use crate::report::lens::{Lens, Named};
use crate::report::reference::words::capital;
use crate::report::sheets::Dated;
use crate::report::{Edition, map};
use crate::rules::Id;

#[derive(Clone, Serialize)]
pub struct Place {
    label: String,
    anchor: String,
    #[serde(flatten)]
    named: Named,
    terrain: String,
    claimed: bool,
    /// The foreign realm that holds it.
    realm: Option<Named>,
    has: Vec<String>,
    /// The names of its rivers and roads.
    courses: Vec<String>,
    settlements: Vec<Named>,
    history: Vec<Dated>,
}

impl Place {
    pub fn is_notable(&self) -> bool {
        !self.named.name.is_empty() || !self.settlements.is_empty()
    }
}

/// In the order of the file.
pub fn places(edition: &Edition) -> Vec<Place> {
    let (kingdom, lens) = (edition.kingdom(), edition.today());
    let (rules, realms, mut histories) = (&kingdom.rules, edition.realms_by_hex(kingdom), histories(edition));
    let mut courses = edition.courses_by_cell();
    let place = |(id, hex, anchor): (Id<Hex>, &Hex, String)| Place {
        label: hex.label.to_string(),
        anchor,
        named: Named::plain(hex.name.as_deref().unwrap_or_default(), hex.origin.is_hidden()),
        terrain: hex.terrain.map(|terrain| capital(rules.terrain.name(terrain))).unwrap_or_default(),
        claimed: hex.claimed,
        realm: realms.get(&id).map(|realm| Named::plain(&realm.name, realm.hidden)),
        has: hex.has.iter().map(|has| capital(rules.features.name(has.value))).collect(),
        courses: hex.position.and_then(|at| courses.remove(&map::cell(at))).unwrap_or_default(),
        settlements: kingdom.land().towns_in(id).filter_map(|(town, _)| lens.settlement(town)).collect(),
        history: histories.remove(&id).unwrap_or_default(),
    };
    edition.hex_anchors().map(place).collect()
}

/// Only what the reader knew of in its month.
fn histories(edition: &Edition) -> HashMap<Id<Hex>, Vec<Dated>> {
    let mut histories: HashMap<_, Vec<Dated>> = HashMap::default();
    for record in edition.history.months.iter().filter(|_| edition.draws) {
        let lens = edition.at(record.number);
        for entry in record.log.iter().filter(|entry| lens.shows(entry.hidden)) {
            let Some((hex, what, about)) = told(edition.kingdom(), lens, &entry.what) else { continue };
            if lens.sees(Cause::Hex(hex)) && about.is_none_or(|about| lens.sees(about)) {
                let month = edition.month(record.number);
                histories.entry(hex).or_default().push(Dated { what, month, hidden: entry.hidden });
            }
        }
    }
    histories
}

/// Where it happened, a few words for it, and what else the reader must know of to be told.
fn told(kingdom: &Kingdom, lens: Lens, what: &Happening) -> Option<(Id<Hex>, String, Option<Cause>)> {
    let (rules, towns) = (&kingdom.rules, kingdom.land());
    let feature = |id, fate| format!("{} {fate}", capital(rules.features.name(id)));
    Some(match *what {
        Happening::Claimed { land, .. } => (land.hex()?, "Claimed".into(), None),
        Happening::Lost { land, abandoned } => (land.hex()?, if abandoned { "Abandoned" } else { "Lost" }.into(), None),
        Happening::Improved { feature: id, land, .. } => (land.hex()?, feature(id, "built"), None),
        Happening::ImprovementLost { feature: id, land, .. } => (land.hex()?, feature(id, "lost"), None),
        Happening::Revealed(Cause::Hex(hex)) => (hex, "Discovered".into(), None),
        Happening::Settled { settlement: town, district: 0, .. } => {
            (towns[town].hex?, format!("{} founded", towns[town].name), Some(Cause::Settlement(town)))
        }
        Happening::Event { event, new: true, hex, settlement, .. } => {
            (hex?, rules.events.name(event).into(), settlement.map(Cause::Settlement))
        }
        Happening::Battle(ref battle) if battle.armies.iter().any(|one| lens.sees(Cause::Army(one.army))) => (
            battle.ground.hex?,
            battle.name.as_deref().unwrap_or("A battle").into(),
            battle.ground.settlement.map(Cause::Settlement),
        ),
        _ => return None,
    })
}
