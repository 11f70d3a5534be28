//! A district month by month.

use super::{Border, Building, District, Lots, Plot, plate, plots};
use crate::campaign::GridStyle;
use crate::draw::growth::{Growth, Recorder, Step};
use crate::draw::scene::Scene;

#[derive(PartialEq)]
enum Look {
    /// The borders, the waterways and what takes no lot.
    Ground([Border; 4], Vec<Plot>, Vec<String>),
    Site(Lots, Vec<(Building, usize)>, bool),
}

/// `months` are the district as it stood after each.
pub fn growth(months: impl Iterator<Item = (Step, District)>, style: GridStyle) -> Option<Growth> {
    let mut recorder = Recorder::new();
    for (step, district) in months {
        let (channels, sites) = district.sites();
        let channels: Vec<Plot> = channels.into_iter().cloned().collect();
        let is_afloat = |lots: Lots| channels.iter().any(|channel| channel.lots.area().overlaps(lots.area()));
        let ground = Look::Ground(district.borders.clone(), channels.clone(), district.amenities.clone());
        let sites = sites.into_iter().map(|site| {
            let tenants = site.tenants.iter().map(|&(building, count)| (building.clone(), count)).collect();
            let place = (site.lots.row.saturating_add(site.lots.rows), site.lots.column);
            (Some(place), Look::Site(site.lots, tenants, is_afloat(site.lots)))
        });
        recorder.record(&step, [(None, ground)].into_iter().chain(sites), |_, look| match look {
            Look::Ground(..) => District { plots: channels.clone(), ..district.clone() }.draw(style),
            &Look::Site(lots, ref tenants, is_afloat) => {
                let tenants: Vec<_> = tenants.iter().map(|(building, count)| (building, *count)).collect();
                let mut scene = Scene::default();
                match style {
                    GridStyle::Illustrated => plate::draw_site(&mut scene, &district, lots, &tenants, is_afloat),
                    GridStyle::Plan => plots::draw_site(&mut scene, plots::site_area(lots, is_afloat), &tenants),
                }
                scene
            }
        });
    }
    recorder.finish()
}
