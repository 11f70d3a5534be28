//! A settlement's districts: each as a plan, as a table of lots, and as a list of buildings.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;

use super::growth::Deed;
use super::lots::{self, Occupant};
use crate::campaign::{GridStyle, Lots, Side};
use crate::document::Purpose;
use crate::draw::growth::Step;
use crate::draw::{Scene, grid};
use crate::kingdom::settlements::{bonuses, layout};
use crate::kingdom::{Condition, Kingdom, PlacedBuilding, Settlement, Spot};
use crate::report::edition::{Told, slug};
use crate::report::lens::Named;
use crate::report::reference::words::{self, capital, joined};
use crate::report::{Edition, Page};
use crate::rules::{Building, Id, Rules};
use crate::source::Text;

#[derive(Serialize)]
pub struct District {
    number: usize,
    #[serde(flatten)]
    pub(in crate::report) named: Named,
    #[serde(flatten)]
    told: Told,
    pub plan: String,
    /// Six rows of six lots, each with the names of what stands there.
    pub(in crate::report) grid: Vec<Vec<Vec<Named>>>,
    plots: Vec<lots::Plot>,
    borders: Vec<Border>,
    pub lots: i64,
    /// How many more months its site takes to clear.
    clearing: i64,
    /// Whether the plan only suggests a place for some of its buildings.
    has_unplaced: bool,
    buildings: Vec<Kind>,
}

#[derive(Serialize)]
struct Border {
    side: String,
    water: bool,
    works: Vec<String>,
}

/// Buildings that are alike, and what they add together.
#[derive(Serialize)]
struct Kind {
    #[serde(flatten)]
    named: Named,
    kind: String,
    count: i64,
    at: Vec<String>,
    /// Such as "damaged"; empty if it works.
    condition: &'static str,
    effect: String,
}

/// A building, and where the plan shows it.
#[derive(Clone, Copy)]
struct Shown<'a> {
    id: Id<PlacedBuilding>,
    built: &'a PlacedBuilding,
    district: usize,
    spot: Spot,
    hidden: bool,
    impassable: bool,
    look: grid::Condition,
}

/// How the plan draws a building in this condition, and what the list calls that.
fn condition(built: &PlacedBuilding) -> (grid::Condition, &'static str) {
    match built.condition {
        Condition::Working => (grid::Condition::Sound, ""),
        Condition::Damaged => (grid::Condition::Damaged, "damaged"),
        Condition::Rising => (grid::Condition::UnderConstruction, "being built"),
        Condition::Abandoned => (grid::Condition::Abandoned, "abandoned"),
        Condition::Gone => (grid::Condition::Ruined, "rubble"),
    }
}

pub fn districts(edition: &Edition, page: &mut Page, id: Id<Settlement>, deeds: &[Deed]) -> Vec<District> {
    let (kingdom, lens) = (edition.kingdom(), edition.today());
    let (town, all) = (&kingdom.land()[id], shown(edition, id));
    let describe = |((index, district), number): ((usize, &crate::kingdom::District), usize)| {
        let named = Named::plain(district.name.as_deref().unwrap_or_default(), lens.mark(&district.origin)?);
        let here: Vec<&Shown> = all.iter().filter(|shown| shown.district == index).collect();
        let title = joined([Some(named.name.clone()), Some(town.name.to_string())]);
        let kind = town.kind.map(|kind| kingdom.rules.settlements.kinds.name(kind));
        let style = edition.content.campaign.style.grid;
        let is_rustic = town.manor.is_some() && style == GridStyle::Illustrated;
        let ground = kind.or(is_rustic.then_some("village")).map(grid::Ground::named).unwrap_or_default();
        let shared = all.iter().filter(|shown| shown.district != index);
        let shared: Vec<Shown> = shared
            .filter_map(|shown| Some(Shown { spot: Spot::Border(town.border_under(shown.built, index)?), ..*shown }))
            .collect();
        let drawn: Vec<&Shown> = here.iter().copied().chain(&shared).collect();
        let plan = grid::District { ground, ..plan(edition, title, &district.water, &drawn) };
        let file = format!("plan-{}_{number}", edition.slug(id)?);
        let standing = here.iter().filter(|shown| shown.built.condition != Condition::Gone);
        let (grid, ever) = (table(&kingdom.rules, &here), ever(edition, id, index, &all));
        let occupant = |it: &Shown| Occupant { id: it.id, named: it.named(&kingdom.rules), lots: it.lots() };
        let plots = lots::plots(number, &grid.concat(), &ever.iter().map(occupant).collect::<Vec<_>>(), deeds);
        let links = lots::links(&plots, &lens.settlement(id)?.route, style);
        let growth = || grid::growth(past(edition, id, index, &plan, &ever), style);
        Some(District {
            number,
            named,
            told: edition.told(page, &district.origin),
            plan: edition.draw(page, &file, || Scene { links, growth: growth(), ..plan.draw(style) }),
            grid,
            plots,
            borders: Side::ALL.iter().zip(&plan.borders).map(border).collect(),
            lots: standing.clone().fold(Lots::default(), |lots, shown| lots.with(shown.lots())).count(),
            clearing: (district.ready - kingdom.turn - 1).max(0),
            has_unplaced: here.iter().any(|shown| shown.spot != shown.built.spot),
            buildings: kinds(kingdom, town, standing.copied()),
        })
    };
    // A gap in the numbers would tell of a hidden district.
    let known = town.districts.iter().enumerate().filter(|(_, district)| lens.mark(&district.origin).is_some());
    known.zip(1..).filter_map(describe).collect()
}

/// What the reader knows of, with rubble, and with a place suggested for each building that has none.
fn shown<'a>(edition: &Edition<'a>, id: Id<Settlement>) -> Vec<Shown<'a>> {
    let (kingdom, lens) = (edition.kingdom(), edition.today());
    let town = &kingdom.land()[id];
    let is_known = |district: &usize| lens.mark(&town.districts[*district].origin).is_some();
    let first = (0..town.districts.len()).find(is_known).unwrap_or(0);
    let mut suggested = layout::lay_out(kingdom, id, |building| lens.building(id, building).is_some());
    suggested.retain(|(_, district, _)| is_known(district));
    let show = |building: Id<PlacedBuilding>, spot: Option<Spot>| {
        let built = &town[building];
        let suggestion =
            suggested.iter().find(|(other, ..)| *other == building).map(|&(_, district, spot)| (district, spot));
        let (district, spot) = suggestion.unwrap_or((built.district.unwrap_or(first), spot.unwrap_or(built.spot)));
        lens.building(id, building)?;
        Some(Shown {
            id: building,
            built,
            district,
            spot,
            hidden: built.origin.is_hidden(),
            impassable: bonuses::is_impassable(kingdom, town, built),
            look: condition(built).0,
        })
    };
    let mut shown: Vec<Shown> = town.standing().filter_map(|(building, _)| show(building, None)).collect();
    let rubble = town.rubble.iter().flat_map(|rubble| rubble.lots.each().map(|lot| (rubble.of, lot)));
    let rubble = rubble.filter_map(|(building, lot)| show(building, Some(Spot::Lots(lot))));
    let is_bare =
        |heap: &Shown| !shown.iter().any(|other| other.district == heap.district && other.lots().overlaps(heap.lots()));
    let rubble: Vec<Shown> = rubble.filter(is_bare).collect();
    shown.extend(rubble);
    shown
}

/// What stands in a district and what once did, each where today's plan has it or else where it was built.
fn ever<'a>(edition: &Edition<'a>, id: Id<Settlement>, district: usize, today: &[Shown<'a>]) -> Vec<Shown<'a>> {
    let once = |(at, built): (usize, &'a PlacedBuilding)| {
        let building = Id::new(at);
        let hidden = edition.today().building(id, building).map(|_| built.origin.is_hidden())?;
        let gone = Shown {
            id: building,
            built,
            district: built.district?,
            spot: built.spot,
            hidden,
            impassable: false,
            look: grid::Condition::Sound,
        };
        Some(gone)
    };
    let standing = |at: usize| today.iter().find(|it| it.id.index() == at && it.built.condition != Condition::Gone);
    let buildings = edition.kingdom().land()[id].buildings.iter().enumerate().filter(|_| edition.draws);
    let all = buildings.filter_map(|(at, built)| standing(at).copied().or_else(|| once((at, built))));
    all.filter(|shown| shown.district == district).collect()
}

/// The district after each month that changed it.
fn past<'a>(
    edition: &'a Edition,
    id: Id<Settlement>,
    district: usize,
    today: &'a grid::District,
    ever: &'a [Shown],
) -> impl Iterator<Item = (Step, grid::District)> + 'a {
    let mut last = None;
    let mut last_town = None;
    edition.steps().iter().filter_map(move |(step, turn)| {
        let town = edition.kingdom_after(*turn)?.land().settlements.get(id.index())?;
        if last_town.replace(town).is_some_and(|last| Arc::ptr_eq(last, town)) {
            return None;
        }
        let water = &town.districts.get(district).filter(|it| edition.today().shows(it.origin.is_hidden()))?.water;
        let then = |shown: &Shown| {
            let built = town.buildings.get(shown.id.index())?;
            let is_there = built.condition != Condition::Gone || town.rubble.iter().any(|rubble| rubble.of == shown.id);
            is_there.then(|| Shown { built, look: condition(built).0, hidden: built.origin.is_hidden(), ..*shown })
        };
        let here: Vec<Shown> = ever.iter().filter_map(then).collect();
        let state = Some((water, here.iter().map(|it| (it.id, it.look, it.hidden)).collect::<Vec<_>>()));
        (std::mem::replace(&mut last, state.clone()) != state).then(|| {
            let then = plan(edition, today.name.clone(), water, &here.iter().collect::<Vec<_>>());
            (step.clone(), grid::District { ground: today.ground, ..then })
        })
    })
}

impl Shown<'_> {
    fn lots(&self) -> Lots {
        if let Spot::Lots(lots) = self.spot { lots } else { Lots::default() }
    }

    fn named(&self, rules: &Rules) -> Named {
        Named::plain(self.built.name.as_deref().unwrap_or(rules.buildings.name(self.built.kind)), self.hidden)
    }

    fn drawn(&self, edition: &Edition) -> grid::Building {
        grid::Building {
            name: self.built.name.as_deref().map(str::to_owned),
            condition: self.look,
            unplaced: self.built.spot == Spot::Unplaced,
            hidden: self.hidden,
            impassable: self.impassable,
            wooden: self.built.wooden,
            ..drawn(edition, self.built.kind, self.built.picture.as_ref())
        }
    }
}

/// `own` is a picture in place of its kind's.
pub fn drawn(edition: &Edition, kind: Id<Building>, own: Option<&Text>) -> grid::Building {
    let buildings = &edition.kingdom().rules.buildings;
    let (name, building) = (buildings.name(kind), &buildings[kind]);
    let image = own.or(building.picture.as_ref()).and_then(|path| edition.image(path, Purpose::Building));
    grid::Building {
        kind: name.to_owned(),
        icon: slug(building.icon.as_deref().unwrap_or(name)),
        parts: building.parts.clone(),
        picture: image.filter(|_| edition.draws).map(|image| image.inset()),
        ..grid::Building::default()
    }
}

fn plan(edition: &Edition, name: String, water: &[Side], here: &[&Shown]) -> grid::District {
    let border = |side: Side| grid::Border {
        water: water.contains(&side),
        works: here.iter().filter(|shown| shown.spot == Spot::Border(side)).map(|shown| shown.drawn(edition)).collect(),
    };
    let plot = |shown: &&Shown| {
        let (column, row, columns, rows) = shown.lots().bounds();
        let lots = grid::Lots { column: column as u8, row: row as u8, columns: columns as u8, rows: rows as u8 };
        grid::Plot { lots, building: shown.drawn(edition) }
    };
    grid::District {
        name,
        ground: grid::Ground::default(),
        borders: [Side::North, Side::East, Side::South, Side::West].map(border),
        plots: here.iter().filter(|shown| !shown.lots().is_empty()).map(plot).collect(),
        amenities: here
            .iter()
            .filter(|shown| shown.lots().is_empty() && shown.built.works())
            .map(|shown| shown.drawn(edition).icon)
            .collect(),
    }
}

fn border((side, border): (&Side, &grid::Border)) -> Border {
    let works = border.works.iter().map(|work| work.name.clone().unwrap_or_else(|| work.kind.clone())).collect();
    Border { side: capital(side.word()), water: border.water, works }
}

fn table(rules: &Rules, here: &[&Shown]) -> Vec<Vec<Vec<Named>>> {
    let label = |shown: &&Shown| {
        let Named { name, hidden, .. } = shown.named(rules);
        let unplaced = words::when(shown.built.spot == Spot::Unplaced, "not placed");
        let remarks =
            words::given(joined([Some(condition(shown.built).1.to_owned()), unplaced]), |text| format!(" ({text})"));
        Named::plain(name + &remarks.unwrap_or_default(), hidden)
    };
    let on = |lot: Lots| here.iter().filter(|shown| shown.lots().overlaps(lot)).map(label).collect();
    Lots::ALL.each().map(on).collect::<Vec<_>>().chunks(6).map(<[_]>::to_vec).collect()
}

/// By name; a building with a name of its own stands alone.
fn kinds<'a>(kingdom: &Kingdom, town: &Settlement, standing: impl Iterator<Item = &'a Shown<'a>>) -> Vec<Kind> {
    let rules = &*kingdom.rules;
    let mut alike: IndexMap<_, Vec<&Shown>> = IndexMap::new();
    for shown in standing {
        let key = (rules.buildings.name(shown.built.kind), &shown.built.name, condition(shown.built).1, shown.hidden);
        alike.entry(key).or_default().push(shown);
    }
    alike.sort_keys();
    let kind = |((kind, _, condition, _), all): ((&str, _, _, _), Vec<&Shown>)| {
        let working = all.iter().map(|shown| shown.built).filter(|built| built.works());
        let figures = match town.manor {
            Some(_) => rules.buildings[all[0].built.kind].figures_in_village(working.count() as i64),
            None => bonuses::figures_from(kingdom, working),
        };
        let at = |shown: &&Shown| match shown.built.spot {
            Spot::Lots(lots) => Some(lots.to_string()),
            Spot::Border(side) => Some(side.to_string()),
            Spot::Unplaced => None,
        };
        Kind {
            named: all[0].named(rules),
            kind: kind.to_owned(),
            count: all.len() as i64,
            at: all.iter().filter_map(at).collect(),
            condition,
            effect: joined([
                Some(words::figures(rules, &figures)),
                words::when(all.iter().all(|shown| shown.built.wooden), "wooden"),
                words::when(all[0].impassable, "impassable"),
            ]),
        }
    };
    alike.into_iter().map(kind).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::Loaded;

    #[test]
    fn every_built_in_building_that_takes_a_lot_has_a_drawing() {
        for sets in ["'kingmaker'", "['cities-and-kings', 'villages-and-manors']", "'ultimate-rulership'", "'outpost'"]
        {
            let content = Loaded::from_text(&format!("rules = {sets}\n[kingdom]\nname = 'Test'\n")).content.unwrap();
            let buildings = &content.rules.buildings;
            for (id, building) in buildings.iter().filter(|(_, building)| building.lots > 0) {
                let icon = slug(building.icon.as_deref().unwrap_or(buildings.name(id)));
                assert!(!building.parts.is_empty() || !grid::drawings_of(&icon).is_empty(), "{icon} in {sets}");
            }
        }
    }
}
