//! Putting in settlements and buildings that are simply there: those of the opening position, and gifts.

use std::sync::Arc;

use super::{Happening, Month};
use crate::campaign::{BuildingEntry, DistrictEntry, Notes, SettlementEntry, Side};
use crate::kingdom::{Built, Condition, District, Hex, Settlement, Spot, Where};
use crate::rules::{Borders, Id, Kind, Stat, Terrain};
use crate::source::{Code, Diagnostic, Spanned};

const MOST_SETTLEMENTS: usize = 250;
const MOST_DISTRICTS: usize = 50;
const MOST_BUILDINGS_IN_SETTLEMENT: usize = 1000;
const MOST_BUILDINGS: usize = 10_000;

impl Month<'_> {
    /// Whether there can be one more of something, of which there are `count`.
    pub(super) fn has_room(&mut self, count: usize, most: usize, what: &str) -> bool {
        let full = Diagnostic::error(Code::BadValue, self.span(), format!("the limit is {most} {what}"));
        let is_new = || !self.judge.diagnostics.iter().rev().take(5).any(|other| other.message == full.message);
        if count >= most && is_new() {
            self.object([full]);
        }
        count < most
    }

    /// A settlement with its first district.
    pub(super) fn add_settlement(
        &mut self,
        name: &Arc<str>,
        place: Where,
        district: District,
    ) -> Option<Id<Settlement>> {
        let id = Id::new(self.kingdom.land().settlements.len());
        if !self.has_room(id.index(), MOST_SETTLEMENTS, "settlements") {
            return None;
        }
        let (terrain, origin) = (self.kingdom.land().terrain_of(place), self.kingdom.origin(&self.notes));
        self.kingdom.land_mut().settlements.push(Arc::new(Settlement {
            name: name.clone(),
            hex: place.hex(),
            terrain,
            districts: vec![district],
            buildings: Vec::new(),
            rubble: Vec::new(),
            kind: None,
            squares: 1,
            attributes: Vec::new(),
            manor: None,
            ours: true,
            doubtful: false,
            origin,
            summary: Default::default(),
        }));
        Some(id)
    }

    pub(super) fn add_district(&mut self, settlement: Id<Settlement>, district: District) -> Option<usize> {
        let count = self.kingdom.land()[settlement].districts.len();
        self.has_room(count, MOST_DISTRICTS, "districts in one settlement").then(|| {
            let town = &mut self.kingdom.land_mut()[settlement];
            town.districts.push(district);
            town.squares += 1;
            self.surround(settlement);
            count
        })
    }

    /// Makes a settlement one of an exotic kind.
    pub(super) fn charter(&mut self, settlement: Id<Settlement>, kind: Spanned<Id<Kind>>, place: Where) {
        let water: Vec<Side> = self.kingdom.land()[settlement].districts.iter().flat_map(|d| d.water.clone()).collect();
        self.object(self.kingdom.check_kind(kind.value, place, &water, kind.span));
        self.kingdom.land_mut()[settlement].kind = Some(kind.value);
        self.surround(settlement);
    }

    fn surround(&mut self, settlement: Id<Settlement>) {
        if self
            .kingdom
            .kind_of(&self.kingdom.land()[settlement])
            .is_some_and(|kind| kind.borders == Some(Borders::Water))
        {
            self.kingdom.land_mut()[settlement]
                .districts
                .iter_mut()
                .for_each(|district| district.water = Side::ALL.into());
        }
    }

    /// How many more buildings the limits allow in a settlement; none is reported.
    fn room_in(&mut self, settlement: Id<Settlement>) -> usize {
        let land = self.kingdom.land();
        let (here, all) =
            (land[settlement].buildings.len(), land.settlements.iter().map(|town| town.buildings.len()).sum());
        let fits = self.has_room(here, MOST_BUILDINGS_IN_SETTLEMENT, "buildings in one settlement")
            && self.has_room(all, MOST_BUILDINGS, "buildings in one campaign");
        if fits { (MOST_BUILDINGS_IN_SETTLEMENT - here).min(MOST_BUILDINGS - all) } else { 0 }
    }

    pub(super) fn add_building(&mut self, settlement: Id<Settlement>, built: Built) -> Option<Id<Built>> {
        (self.room_in(settlement) > 0).then(|| {
            let buildings = &mut self.kingdom.land_mut()[settlement].buildings;
            buildings.push(built);
            Id::new(buildings.len() - 1)
        })
    }

    /// A gained settlement may have the name of one that exists, and then adds to it.
    pub(super) fn install_settlement(&mut self, entry: &SettlementEntry, gained: bool) -> Option<Id<Settlement>> {
        self.action(&entry.notes, |month| {
            let id = match month.kingdom.find_settlement(&entry.name) {
                Some(id) if gained => month.extend_settlement(id, entry),
                Some(other) => {
                    let message = format!("there are two settlements called {}", entry.name);
                    let first = month.kingdom.land()[other].origin.span();
                    let problem =
                        Diagnostic::error(Code::BadValue, entry.name.span, message).see(first, "the first is here");
                    month.object([problem.hint("rename one, or list further districts under `districts`")]);
                    return None;
                }
                None => month.new_settlement(entry, gained)?,
            };
            let first = month.kingdom.land()[id].buildings.len();
            entry.buildings.iter().for_each(|building| month.install_buildings(id, building));
            month.check_installed(id, first);
            month.install_attributes(id, &entry.attributes);
            month.stock(&entry.items, Some(id));
            if month.kingdom.land()[id].ours && (entry.capital || month.kingdom.capital.is_none()) {
                month.kingdom.capital = Some(id);
            }
            Some(id)
        })
    }

    fn districts_of(&self, entry: &SettlementEntry) -> Vec<District> {
        let district = |own: &DistrictEntry| District {
            name: own.name.clone(),
            water: own.water.clone(),
            ready: self.kingdom.turn,
            origin: self.kingdom.origin(&own.notes),
        };
        entry.districts.iter().map(district).collect()
    }

    fn new_settlement(&mut self, entry: &SettlementEntry, gained: bool) -> Option<Id<Settlement>> {
        let place = self.site_of(entry.hex.as_ref(), entry.terrain);
        let mut districts = self.districts_of(entry).into_iter();
        let span = entry.water.first().map_or(entry.notes.span, |side| side.span);
        let origin = self.kingdom.origin(&Notes { span, ..Notes::default() });
        let mut first =
            districts.next().unwrap_or(District { name: None, water: Vec::new(), ready: self.kingdom.turn, origin });
        first.water.extend(entry.water.iter().map(|side| side.value));
        let span = entry.hex.as_ref().map_or(entry.notes.span, |hex| hex.span);
        let mut problems = self.kingdom.check_town_site(place, entry.kind.map(|kind| kind.value), span);
        problems.retain(|problem| gained || is_the_later(problem));
        let id = self.add_settlement(&entry.name, place, first)?;
        districts.for_each(|district| _ = self.add_district(id, district));
        entry.kind.into_iter().for_each(|kind| self.charter(id, kind, place));
        match place.hex().filter(|&hex| !self.kingdom.land()[hex].claimed) {
            Some(_) if gained => self.receive(place),
            Some(hex) if self.is_town(hex) => self.kingdom.land_mut()[id].ours = false,
            Some(_) => problems.extend(self.kingdom.check_claimed(place, span)),
            None => {}
        }
        self.object(problems);
        self.record(Happening::Annexed(id));
        Some(id)
    }

    fn extend_settlement(&mut self, id: Id<Settlement>, entry: &SettlementEntry) -> Id<Settlement> {
        self.kingdom.land_mut()[id].districts[0].water.extend(entry.water.iter().map(|side| side.value));
        self.districts_of(entry).into_iter().for_each(|district| _ = self.add_district(id, district));
        match self.kingdom.land()[id].hex {
            Some(hex) if !self.kingdom.land()[hex].claimed => self.receive(Where::Hex(hex)),
            _ => self.annex(id),
        }
        id
    }

    /// Where a settlement lies. An unknown label is reported, and the settlement then lies nowhere in particular.
    pub(super) fn site_of(&mut self, hex: Option<&crate::source::Text>, terrain: Option<Id<Terrain>>) -> Where {
        hex.and_then(|label| self.found(self.kingdom.hex_named(label))).map_or(Where::Counted(terrain), Where::Hex)
    }

    pub(super) fn is_town(&self, hex: Id<Hex>) -> bool {
        self.kingdom.land()[hex].has.iter().any(|has| self.rules.features[has.value].town)
    }

    /// One building for each place in `at`, and unplaced ones up to `count`.
    pub(super) fn buildings_of(&mut self, settlement: Id<Settlement>, entry: &BuildingEntry) -> Vec<Built> {
        let Some(kind) = entry.kind.0.map(|kind| self.kingdom.kind_in(settlement, kind)) else {
            self.kingdom.land_mut()[settlement].doubtful = true;
            return Vec::new();
        };
        let district =
            entry.district.as_ref().and_then(|name| self.found(self.kingdom.district_named(settlement, name)));
        let count = entry.count.map_or(entry.at.len().max(1), |count| count.value as usize);
        if let Some(given) = entry.count.filter(|_| count < entry.at.len()) {
            let message = format!("`count` is {count}, but `at` names {} places", entry.at.len());
            self.object([Diagnostic::error(Code::BadValue, given.span, message).hint("leave `count` out")]);
        }
        self.check_keys(settlement, kind, entry);
        // The first that finds no room is reported, and the rest need not be looked at.
        let most = match self.room_in(settlement) {
            0 => 0,
            room => room + 1,
        };
        let is_alone = self.kingdom.land()[settlement].districts.len() == 1;
        let build = |position: usize| {
            let place = entry.at.get(position);
            let spot = place.and_then(|place| self.found(self.kingdom.spot_for(kind, place.value, place.span)));
            let span = place.filter(|_| entry.at.len() > 1).map_or(entry.terms.notes.span, |place| place.span);
            let origin = self.kingdom.origin(&Notes { span, ..entry.terms.notes.clone() });
            let district = district.or((spot.is_some() || is_alone).then_some(0));
            let built = Built {
                name: entry.name.clone(),
                alignment: entry.alignment,
                boosts: entry.boosts.iter().map(|stat| stat.value).filter(|stat| Stat::CHECKS.contains(stat)).collect(),
                spell_level: entry.spell_level,
                condition: if entry.damaged { Condition::Damaged } else { Condition::Working },
                exhibit: entry.exhibit,
                spent: entry.spent.clone(),
                ..Built::new(kind, district, spot.unwrap_or(Spot::Unplaced), origin)
            };
            let wooden = self.kingdom.is_wooden(&self.kingdom.land()[settlement], &built);
            Built { wooden: wooden || entry.wooden && self.rules.construction.wood.is_some(), ..built }
        };
        (0..count.max(entry.at.len()).min(most)).map(build).collect()
    }

    pub(super) fn install_buildings(&mut self, settlement: Id<Settlement>, entry: &BuildingEntry) {
        let quiet = Notes { story: None, secret: None, ..entry.terms.notes.clone() };
        self.action(&quiet, |month| {
            for mut built in month.buildings_of(settlement, entry) {
                built.work = entry.months.and_then(|left| month.work_left(settlement, &built, left, entry.terms.cost));
                if built.work.is_some() {
                    built.condition = Condition::Rising;
                }
                let Some(building) = month.add_building(settlement, built) else { return };
                month.record(Happening::Built { settlement, building, cost: None, savings: Vec::new() });
            }
        });
    }

    pub(super) fn check_installed(&mut self, settlement: Id<Settlement>, first: usize) {
        let town = &self.kingdom.land()[settlement];
        if town.kind.is_some() {
            let needed =
                self.kingdom.squares_used(town.standing().map(|(_, built)| built)) - self.kingdom.squares_opened(town);
            let squares = needed.max(town.squares);
            self.kingdom.land_mut()[settlement].squares = squares;
        }
        for (building, problems) in self.kingdom.check_buildings(settlement, first) {
            let built = self.kingdom.land()[settlement][building].clone();
            let plan =
                crate::kingdom::Plan { replaces: Some(building), ..crate::kingdom::Plan::new(settlement, built) };
            let problems = self.with_free_lots(problems, &plan);
            self.action(&plan.built.origin.notes, |month| month.object(problems));
        }
    }
}

/// Whether a clash stands after the other place involved.
pub(super) fn is_the_later(problem: &Diagnostic) -> bool {
    problem.related.first().is_none_or(|&(other, _)| other <= problem.span)
}
