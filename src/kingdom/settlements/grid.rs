//! The rules of the grid: room, limits and neighbours, for one building among the others.

use super::neighbours::{Neighbours, is_company};
use super::{limits, lots_taken};
use crate::campaign::{Lots, Side};
use crate::kingdom::land::countryside;
use crate::kingdom::{Kingdom, PlacedBuilding, Settlement, Spot};
use crate::rules::{Building, Frontage, Id, Rules};
use crate::source::{Code, Diagnostic, list};

/// One building among the others of its settlement.
pub(super) struct GridCheck<'a> {
    pub kingdom: &'a Kingdom,
    pub settlement: Id<Settlement>,
    pub built: &'a PlacedBuilding,
    /// These may include `built` itself.
    pub others: &'a [&'a PlacedBuilding],
}

impl<'a> GridCheck<'a> {
    fn rules(&self) -> &'a Rules {
        &self.kingdom.rules
    }

    fn town(&self) -> &'a Settlement {
        &self.kingdom.land()[self.settlement]
    }

    pub fn building(&self) -> &'a Building {
        &self.rules().buildings[self.built.kind]
    }

    fn name(&self, built: &PlacedBuilding) -> &'a str {
        self.rules().buildings.name(built.kind)
    }

    /// An error that begins "the Tannery".
    fn error(&self, code: Code, rest: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error(code, self.built.origin.span(), format!("the {} {rest}", self.name(self.built)))
    }

    fn others(&self) -> impl Iterator<Item = &'a PlacedBuilding> + Clone + use<'a> {
        let built = self.built;
        self.others.iter().copied().filter(move |other| !std::ptr::eq(*other, built))
    }

    /// The districts that it is or may be in.
    fn districts(&self) -> std::ops::Range<usize> {
        self.built.district.map_or(0..self.town().districts.len(), |district| district..district + 1)
    }

    fn in_its_district(&self) -> impl Iterator<Item = &'a PlacedBuilding> + Clone + use<'a> {
        let district = self.built.district;
        self.others().filter(move |other| district.is_none() || other.district == district)
    }

    /// Whether there is room for it.
    pub fn fit(&self) -> Vec<Diagnostic> {
        let place = if self.building().border { self.border() } else { self.overlap().or_else(|| self.room()) };
        let walls = limits::check_walls(self.kingdom, self.town(), self.built, self.others).filter(|_| place.is_none());
        place.into_iter().chain(walls).chain(self.limit().or_else(|| self.square_limit())).collect()
    }

    /// Whether nothing is in the way at its spot.
    pub fn is_free(&self) -> bool {
        if self.building().border { self.border().is_none() } else { self.overlap().is_none() }
    }

    /// How many rules its spot breaks that other buildings placed later could not mend.
    pub fn position_faults(&self) -> usize {
        let needs = [self.water(), self.frontage(), self.footing()];
        needs.iter().chain(&[self.shunned(), self.unwelcome(), self.crowding(), self.square_limit()]).flatten().count()
    }

    fn overlap(&self) -> Option<Diagnostic> {
        let shares = |guest: &PlacedBuilding, host: &PlacedBuilding| {
            let building = &self.rules().buildings[guest.kind];
            building.shares_any || building.shares_with.contains(&host.kind) || building.stands_on.contains(&host.kind)
        };
        let in_the_way = |other: &&PlacedBuilding| {
            let may_share = other.kind != self.built.kind && (shares(self.built, other) || shares(other, self.built));
            other.lots().overlaps(self.built.lots()) && !may_share
        };
        let other = self.in_its_district().find(in_the_way)?;
        let problem = self
            .error(Code::LotTaken, format!("cannot stand at {}: the {} is there", self.built.lots(), self.name(other)));
        let problem = problem.see(other.origin.span(), format!("it fills {}", other.lots()));
        let upgrade = self.building().upgrades.contains(&other.kind);
        Some(if upgrade {
            problem.hint(format!("to upgrade it, add `replaces = \"{}\"`", self.name(other)))
        } else {
            problem
        })
    }

    fn room(&self) -> Option<Diagnostic> {
        let overflows = |others: &mut dyn Iterator<Item = &'a PlacedBuilding>, districts: usize| {
            let mut all: Vec<&PlacedBuilding> = others.collect();
            let before = lots_taken(all.iter().copied(), self.rules());
            all.push(self.built);
            let after = lots_taken(all.iter().copied(), self.rules());
            let room = districts as i64 * Lots::PER_DISTRICT;
            (after > before && after > room).then_some((after - before, (room - before).max(0)))
        };
        let in_district = overflows(&mut self.in_its_district(), self.districts().len());
        let (lots, left) = in_district.or_else(|| overflows(&mut self.others(), self.town().districts.len()))?;
        let town = &self.town().name;
        let problem =
            self.error(Code::DistrictFull, format!("needs {lots} of the lots of {town}, and {left} are free"));
        Some(problem.hint(format!("add a district: `settle = \"{town}\"` in a turn, or `districts` in the opening")))
    }

    fn border(&self) -> Option<Diagnostic> {
        let districts = &self.town().districts[self.districts()];
        let land_borders: usize =
            districts.iter().map(|d| Side::ALL.iter().filter(|s| !d.water.contains(s)).count()).sum();
        let on_water = matches!(self.built.spot, Spot::Border(side) if districts[0].water.contains(&side));
        if on_water || land_borders == 0 {
            let problem = self.error(Code::NeedsLand, "cannot stand on a water border");
            return Some(problem.see(districts[0].origin.span(), "the borders are set here"));
        }
        let twins = self.in_its_district().filter(|other| other.kind == self.built.kind);
        let spot_of = |other| Some(Spot::Border(self.town().border_under(other, self.built.district?)?));
        let here = self.others().find(|other| other.kind == self.built.kind && spot_of(other) == Some(self.built.spot));
        let twin = here.or_else(|| twins.clone().nth(land_borders - 1))?;
        let problem = self.error(Code::BuildingLimit, "is one too many: each land border takes one");
        Some(problem.see(twin.origin.span(), "another is here"))
    }

    fn limit(&self) -> Option<Diagnostic> {
        let building = self.building();
        let twin = |others: &mut dyn Iterator<Item = &'a PlacedBuilding>, most: i64| {
            let twins: Vec<&PlacedBuilding> = others.filter(|other| other.kind == self.built.kind).collect();
            (twins.len() as i64 >= most).then(|| twins.first().copied())
        };
        let all = || self.others();
        let by_settlement =
            building.per_settlement.and_then(|most| Some((twin(&mut all(), most)?, most, "settlement")));
        let (first, most, scope) = by_settlement.or_else(|| {
            let most = building.per_district?;
            let here = twin(&mut self.in_its_district(), most * self.districts().len() as i64);
            Some((here.or_else(|| twin(&mut all(), most * self.town().district_count()))?, most, "district"))
        })?;
        let problem = self.error(Code::BuildingLimit, format!("is limited to {most} in a {scope}"));
        Some(first.into_iter().fold(problem, |problem, first| problem.see(first.origin.span(), "the first is here")))
    }

    fn square_limit(&self) -> Option<Diagnostic> {
        let most = self.building().per_square?;
        let twins = self.in_its_district().filter(|other| other.kind == self.built.kind);
        let twins: Vec<&PlacedBuilding> = twins.filter(|twin| twin.shares_square(self.built)).collect();
        let first = twins.first().filter(|_| twins.len() as i64 >= most)?;
        let problem = self.error(Code::BuildingLimit, format!("is limited to {most} in a square of four lots"));
        Some(problem.see(first.origin.span(), "the first is here"))
    }

    /// Whether it has what it needs around it, and nothing that it must not have.
    pub fn company(&self, neighbours: &mut Neighbours<'a>) -> Vec<Diagnostic> {
        let lacks = [self.required(), self.required_slot(), self.beside(neighbours), self.footing(), self.gate()];
        let lacks = lacks.into_iter().flatten().chain(self.frontage()).filter(|_| !self.town().doubtful);
        let forbidden = limits::check_building(self.kingdom, self.town(), self.built);
        // What the settlement cannot have at all needs no word on where it stands.
        if !forbidden.is_empty() {
            return forbidden;
        }
        lacks.chain(self.water()).chain(self.shunned()).chain(self.crowding()).collect()
    }

    fn required(&self) -> Option<Diagnostic> {
        self.building().requires.iter().find_map(|wanted| {
            let has =
                self.others().filter(|other| other.can_serve() && is_company(other, wanted, self.rules())).count();
            ((has as i64) < wanted.count).then(|| {
                let (kinds, town) = (self.rules().buildings.either(&wanted.of), &self.town().name);
                let problem = self
                    .error(Code::NeedsBuilding, format!("requires {} × {kinds}, and {town} has {has}", wanted.count));
                problem.hint(format!("build the {kinds} first; in a turn, list it earlier"))
            })
        })
    }

    /// A home's lot is shared only in a square with no large building, and no home that would not take that guest.
    /// The later of the two is at fault.
    fn crowding(&self) -> Option<Diagnostic> {
        let homes = &self.rules().construction.sharing_needs_small_square;
        if homes.is_empty() {
            return None;
        }
        let buildings = &self.rules().buildings;
        let shuts_out = |other: &PlacedBuilding, guest: &PlacedBuilding| {
            let shares = &buildings[guest.kind].shares_with;
            let is_under = |home: &PlacedBuilding| {
                homes.contains(&home.kind) && shares.contains(&home.kind) && home.lots().overlaps(guest.lots())
            };
            let objects =
                buildings[other.kind].lots > 1 || homes.contains(&other.kind) && !shares.contains(&other.kind);
            objects && self.in_its_district().any(is_under)
        };
        let squares =
            Lots::squares().filter(|square| square.overlaps(self.built.lots())).fold(Lots::default(), Lots::with);
        let earlier = self.others.iter().copied().take_while(|other| !std::ptr::eq(*other, self.built));
        let mut near = earlier.filter(|other| other.district == self.built.district && other.lots().overlaps(squares));
        let other = near.find(|other| shuts_out(other, self.built) || shuts_out(self.built, other))?;
        let problem = self.error(Code::BadNeighbour, format!("cannot be in one square with the {}", self.name(other)));
        let hint = match buildings[other.kind].lots.max(self.building().lots) {
            2.. => "a square whose homes share their lots holds no building of two lots or more",
            _ => "a home's lot is shared only by what every home in its square could share with",
        };
        Some(problem.see(other.origin.span(), format!("it is at {}", other.lots())).hint(hint))
    }

    fn required_slot(&self) -> Option<Diagnostic> {
        let class = self.building().requires_items?;
        let makes =
            |other: &PlacedBuilding| other.works() && self.rules().buildings[other.kind].figures.get(class.stat()) > 0;
        (!self.others().any(makes))
            .then(|| self.error(Code::NeedsBuilding, format!("requires a building that makes {class} magic items")))
    }

    fn beside(&self, neighbours: &mut Neighbours<'a>) -> Option<Diagnostic> {
        let wanted = self.building().beside.as_ref().filter(|_| !neighbours.provide(self.built))?;
        let kinds = self.rules().buildings.either(&wanted.of);
        let problem = self.error(Code::NeedsNeighbour, format!("must be adjacent to {} × {kinds}", wanted.count));
        let rival = neighbours.candidates(self.built).find_map(|position| neighbours.served_by(position));
        Some(match rival {
            Some(rival) => problem
                .see(rival.origin.span(), format!("the {} already uses the one nearby", self.name(rival)))
                .hint(format!("each {kinds} serves only one building, so build another beside it")),
            None => problem.hint("adjacent lots share a side, also across a street; a corner is not enough"),
        })
    }

    fn footing(&self) -> Option<Diagnostic> {
        let (hosts, needs_any) = (&self.building().stands_on, self.building().needs_host);
        let carries = |other: &PlacedBuilding| {
            let same_place = match (self.built.spot, other.spot) {
                (Spot::Unplaced, _) | (_, Spot::Unplaced) => true,
                (Spot::Lots(own), Spot::Lots(host)) => self.built.district == other.district && own.overlaps(host),
                (own, host) => self.built.district == other.district && own == host,
            };
            same_place && (hosts.contains(&other.kind) || needs_any && self.rules().buildings[other.kind].lots > 0)
        };
        let spans_river = || hosts.iter().any(|&host| self.rules().buildings[host].is_water) && self.is_on_shore();
        ((needs_any || !hosts.is_empty()) && !self.others().any(carries) && !spans_river()).then(|| {
            let hosts = if needs_any { "building".to_owned() } else { self.rules().buildings.either(hosts) };
            self.error(Code::NeedsBuilding, format!("must stand on a {hosts}"))
        })
    }

    /// A wall that is already up and meets a waterway needs its gate; one being built has until the month's end.
    fn gate(&self) -> Option<Diagnostic> {
        let is_up = self.town().buildings.iter().any(|built| std::ptr::eq(built, self.built));
        check_gate(self.kingdom, self.settlement, self.built).filter(|_| is_up)
    }

    fn shores(&self) -> impl Iterator<Item = Side> + use<'a> {
        self.town().districts[self.districts()].iter().flat_map(|district| district.water.iter().copied())
    }

    /// Whether it touches a water border, or could because it is not placed.
    fn is_on_shore(&self) -> bool {
        self.shores().any(|side| self.built.spot == Spot::Unplaced || Lots::along(side).overlaps(self.built.lots()))
    }

    /// Whether it touches a border with nothing built on it, or could because it is not placed.
    fn is_on_open_border(&self) -> bool {
        let touches = |side: Side| self.built.spot == Spot::Unplaced || Lots::along(side).overlaps(self.built.lots());
        let is_walled = |district: usize, side: Side| {
            self.others().any(|wall| self.town().border_under(wall, district) == Some(side))
        };
        self.districts().any(|district| Side::ALL.iter().any(|&side| touches(side) && !is_walled(district, side)))
    }

    fn frontage(&self) -> Option<Diagnostic> {
        let wanted = self.building().touches.as_ref()?;
        let suits = |other: &PlacedBuilding| other.can_serve() && self.rules().serves_as(other.kind, &wanted.of);
        let is_met = self.others().any(|other| suits(other) && self.built.may_touch(other))
            || wanted.border == Some(Frontage::Water) && self.is_on_shore()
            || wanted.border == Some(Frontage::Open) && self.is_on_open_border();
        let is_for_water = wanted.of.is_empty() && wanted.border == Some(Frontage::Water);
        let code = if is_for_water { Code::NeedsWater } else { Code::NeedsNeighbour };
        (!is_met).then(|| self.error(code, format!("must touch {}", wanted.phrase(self.rules()))))
    }

    pub fn has_water(&self) -> bool {
        let is_water = |other: &&PlacedBuilding| other.works() && self.rules().buildings[other.kind].is_water;
        self.is_on_shore()
            || self.others().filter(is_water).any(|other| self.built.may_touch(other))
            || countryside::has_carried_water(self.kingdom, self.town())
    }

    fn water(&self) -> Option<Diagnostic> {
        (self.building().needs_water && !self.has_water()).then(|| {
            let shores: Vec<Side> = self.shores().collect();
            self.error(Code::NeedsWater, "must touch a water border").hint(match &shores[..] {
                [] => format!("{} has none here; if it should, give it `water = [\"south\"]`", self.town().name),
                _ => format!("the water is to the {}", list(shores.iter().map(|side| side.word()), "and")),
            })
        })
    }

    fn shuns(&self, built: &PlacedBuilding, other: &PlacedBuilding) -> bool {
        let shunned = self.rules().buildings[built.kind].not_beside.as_ref();
        shunned.is_some_and(|shunned| is_company(other, shunned, self.rules())) && built.touches(other)
    }

    fn clash(&self, other: &PlacedBuilding) -> Diagnostic {
        self.error(Code::BadNeighbour, format!("cannot be adjacent to a {}", self.name(other)))
            .see(other.origin.span(), format!("it is at {}", other.lots()))
    }

    fn shunned(&self) -> Option<Diagnostic> {
        self.others().find(|other| self.shuns(self.built, other)).map(|other| self.clash(other))
    }

    /// A new building beside an older one that must not have it there.
    pub fn unwelcome(&self) -> Option<Diagnostic> {
        let objects = |other: &&PlacedBuilding| self.shuns(other, self.built) && !self.shuns(self.built, other);
        self.others().find(objects).map(|other| self.clash(other))
    }
}

/// A wall along a border that a waterway reaches needs its gate.
pub fn check_gate(kingdom: &Kingdom, settlement: Id<Settlement>, wall: &PlacedBuilding) -> Option<Diagnostic> {
    let (buildings, town) = (&kingdom.rules.buildings, &kingdom.land()[settlement]);
    let (gate, Spot::Border(side)) = (buildings[wall.kind].gate?, wall.spot) else { return None };
    let here =
        town.standing().map(|(_, built)| built).filter(|built| built.district.is_none_or(|d| Some(d) == wall.district));
    let water =
        here.clone().find(|built| buildings[built.kind].is_water && built.lots().overlaps(Lots::along(side)))?;
    let is_gated = here.clone().any(|built| built.kind == gate && [wall.spot, Spot::Unplaced].contains(&built.spot));
    (!is_gated).then(|| {
        let (name, gate) = (buildings.name(wall.kind), buildings.name(gate));
        Diagnostic::error(
            Code::NeedsBuilding,
            wall.origin.span(),
            format!("the {name} meets water here, and needs a {gate}"),
        )
        .see(water.origin.span(), "this reaches that border")
        .hint(format!("add {{ type = \"{gate}\", at = \"{side}\" }}"))
    })
}
