//! The history of each lot of a district, and the picture's links to it.

use serde::Serialize;

use super::growth::Deed;
use crate::campaign::{GridStyle, Lots};
use crate::draw::grid;
use crate::draw::scene::Link;
use crate::kingdom::PlacedBuilding;
use crate::report::lens::Named;
use crate::report::sheets::Dated;
use crate::rules::Id;

/// Lots that hold the same and have the same history, as those under one large building do.
#[derive(Serialize)]
pub struct Plot {
    anchor: String,
    lots: Vec<String>,
    buildings: Vec<Named>,
    history: Vec<Dated>,
    #[serde(skip)]
    ever: Vec<Id<PlacedBuilding>>,
}

/// A building that stands in the district, or once did.
pub struct Occupant {
    pub id: Id<PlacedBuilding>,
    pub named: Named,
    pub lots: Lots,
}

/// `district` is its number on the page. `standing` has what is on each lot today, row by row.
/// A lot that was never built on is left out.
pub fn plots(district: usize, standing: &[Vec<Named>], occupants: &[Occupant], deeds: &[Deed]) -> Vec<Plot> {
    let mut plots: Vec<Plot> = Vec::new();
    for (lot, buildings) in Lots::ALL.each().zip(standing) {
        let here: Vec<&Occupant> = occupants.iter().filter(|occupant| occupant.lots.overlaps(lot)).collect();
        let ever: Vec<_> = here.iter().map(|occupant| occupant.id).collect();
        match plots.iter_mut().find(|plot| plot.ever == ever && plot.buildings == *buildings) {
            Some(plot) => plot.lots.push(lot.to_string()),
            None if ever.is_empty() => {}
            None => plots.push(Plot {
                anchor: format!("lot-{district}-{lot}").to_lowercase(),
                lots: vec![lot.to_string()],
                buildings: buildings.clone(),
                history: history(&here, deeds),
                ever,
            }),
        }
    }
    plots
}

fn history(here: &[&Occupant], deeds: &[Deed]) -> Vec<Dated> {
    let dated = |occupant: &Occupant, what: &str, month, hidden| Dated {
        what: format!("{} {}", occupant.named.name, what.to_lowercase()),
        month,
        hidden: hidden || occupant.named.hidden,
    };
    let is_older =
        |occupant: &&&Occupant| !deeds.iter().any(|deed| deed.is_raising && deed.building == Some(occupant.id));
    let older = here
        .iter()
        .filter(is_older)
        .map(|occupant| dated(occupant, "was here from the first", Named::default(), false));
    let done = deeds.iter().filter_map(|deed| {
        let occupant = here.iter().find(|occupant| deed.building == Some(occupant.id))?;
        Some(dated(occupant, deed.what, deed.month.clone(), deed.hidden))
    });
    older.chain(done).collect()
}

pub fn links(plots: &[Plot], route: &str, style: GridStyle) -> Vec<Link> {
    let link = |(lot, outline)| match plots.iter().find(|plot| plot.lots.contains(&lot)) {
        Some(plot) => Link { outline, title: format!("Lot {lot}"), target: Some((route.into(), plot.anchor.clone())) },
        None => Link { outline, title: format!("Lot {lot}: nothing has been built here"), target: None },
    };
    grid::lot_outlines(style).map(link).collect()
}
