//! Whether a building may stand where it is put.

use super::neighbours::Neighbours;
use super::survey::Survey;
use super::{BUILDINGS, Built, Kingdom, Settlement, Source, Spot};
use crate::campaign::{Lots, Place};
use crate::rules::{Building, Id, Target};
use crate::source::{Code, Diagnostic, Span};

/// A building that somebody means to put up.
#[derive(Clone, Debug)]
pub struct Plan {
    pub settlement: Id<Settlement>,
    pub built: Built,
    /// The building that it is an upgrade of.
    pub replaces: Option<Id<Built>>,
    pub ruin: bool,
    pub magic: bool,
    /// What materials salvaged from a ruin take off the price.
    pub salvage: i64,
    pub aided: bool,
    pub airtight: bool,
}

impl Plan {
    pub fn new(settlement: Id<Settlement>, built: Built) -> Self {
        Self { settlement, built, replaces: None, ruin: false, magic: false, salvage: 0, aided: false, airtight: false }
    }
}

impl Kingdom {
    /// The lots or border that a building of `kind` takes when it is put at `place`.
    pub fn spot_for(&self, kind: Id<Building>, place: Place, span: Span) -> Result<Spot, Diagnostic> {
        let (building, name) = (&self.rules.buildings[kind], self.rules.buildings.name(kind));
        let bad = |message: String, hint: &str| Err(Diagnostic::error(Code::BadValue, span, message).hint(hint));
        let (column, row, size) = match place {
            Place::Border(side) if building.border => return Ok(Spot::Border(side)),
            _ if building.border => return bad(format!("the {name} stands on a border"), "write at = \"north\""),
            _ if building.lots == 0 && !building.can_share() => {
                return bad(format!("the {name} takes no lot"), "leave out `at`");
            }
            Place::Border(_) => return bad(format!("the {name} stands on a lot, not a border"), "write at = \"B2\""),
            Place::Lots { column, row, size } => (column, row, size),
        };
        let lots = building.lots.max(1);
        let (width, height) = size.unwrap_or((lots.min(2) as u32, if lots == 4 { 2 } else { 1 }));
        if width > 2 || height > 2 || !(lots..=building.most_lots.unwrap_or(lots)).contains(&(width * height).into()) {
            let shape =
                ["one lot, like \"B2\"", "two lots, like \"A1-A2\"", "", "a square of four lots, like \"C3-D4\""];
            return bad(
                format!("the {name} fills {}", shape[lots as usize - 1]),
                "give its corners, or its north-west lot",
            );
        }
        Lots::block(column, row, width, height).map(Spot::Lots).ok_or_else(|| {
            let problem = Diagnostic::error(Code::OffGrid, span, format!("the {name} does not fit on the grid here"));
            let lie = if lots == 4 { "runs east and south" } else { "runs east, unless you give its corners" };
            let problem = problem.hint("lots are columns A to F and rows 1 to 6");
            if lots > 1 && size.is_none() { problem.hint(format!("it fills {lots} lots, and {lie}")) } else { problem }
        })
    }

    /// Everything but its price that forbids building `plan` now.
    pub fn check_building(&self, plan: &Plan) -> Vec<Diagnostic> {
        let span = plan.built.origin.span();
        let mut found = self.check_site(plan);
        found.extend(self.check_order(span));
        found.extend(
            self.check_ground(plan).or_else(|| self.check_foothold(&self.land()[plan.settlement], &plan.built)),
        );
        found.extend(self.check_events(plan));
        let manor = self.land()[plan.settlement].manor;
        found.extend(manor.and_then(|manor| self.check_manor_month(manor, Some(plan.built.kind), span)));
        found.extend(self.check_limit(BUILDINGS, span).filter(|_| !self.is_outside_limit(plan)));
        found.extend(self.check_means(plan));
        found
    }

    /// What is wrong with the place itself, which holds for a gift too.
    pub fn check_site(&self, plan: &Plan) -> Vec<Diagnostic> {
        let town = &self.land()[plan.settlement];
        let others: Vec<&Built> =
            town.standing().filter(|&(id, _)| Some(id) != plan.replaces).map(|(_, b)| b).collect();
        let survey = Survey { kingdom: self, settlement: plan.settlement, built: &plan.built, others: &others };
        let mut neighbours = Neighbours::among(&others, &self.rules);
        if self.rules.construction.neighbours_once && survey.building().beside.is_some() {
            others.iter().filter(|other| other.can_serve()).for_each(|other| _ = neighbours.provide(other));
        }
        let mut found = survey.fit();
        found.extend(survey.company(&mut neighbours));
        found.extend(survey.unwelcome());
        found.extend(self.check_village(plan.settlement, &plan.built, &others, &others));
        found
    }

    /// Judges a settlement's buildings from `first` on, all together and in any order.
    pub fn check_buildings(&self, settlement: Id<Settlement>, first: usize) -> Vec<(Id<Built>, Vec<Diagnostic>)> {
        let (ids, all): (Vec<Id<Built>>, Vec<&Built>) = self.land()[settlement].standing().unzip();
        let mut neighbours = Neighbours::among(&all, &self.rules);
        let mut verdicts = Vec::new();
        for (position, (&id, &built)) in ids.iter().zip(&all).enumerate() {
            let survey = Survey { kingdom: self, settlement, built, others: &all };
            let mut found = Survey { others: &all[..position], ..survey }.fit();
            if built.can_serve() {
                found.extend(survey.company(&mut neighbours));
            }
            found.extend(self.check_village(settlement, built, &all[..position], &all));
            verdicts.extend((id.index() >= first && !found.is_empty()).then_some((id, found)));
        }
        verdicts
    }

    /// Whether it leaves the monthly limit of buildings untouched.
    pub fn is_outside_limit(&self, plan: &Plan) -> bool {
        let building = &self.rules.buildings[plan.built.kind];
        let is_gate_of_new_wall = self.land()[plan.settlement].standing().any(|(_, wall)| {
            wall.origin.since == self.turn && self.rules.buildings[wall.kind].gate == Some(plan.built.kind)
        });
        let stands_already = plan.ruin && self.ruin_for(plan).is_some_and(|(_, percent)| percent == 0);
        is_gate_of_new_wall
            || stands_already
            || building.village.feast
            || building.first_is_free && !self.allowance.free_building_used
    }

    fn check_ground(&self, plan: &Plan) -> Option<Diagnostic> {
        let (town, span) = (&self.land()[plan.settlement], plan.built.origin.span());
        if !town.ours {
            let problem =
                Diagnostic::error(Code::NotClaimed, span, format!("{} is not part of the kingdom", town.name));
            return Some(problem.hint("claim its hex first"));
        }
        let soonest = town.districts.iter().min_by_key(|district| district.ready)?;
        let district = plan.built.district.map_or(soonest, |district| &town.districts[district]);
        (district.ready > self.turn).then(|| {
            Diagnostic::error(Code::SiteNotReady, span, format!("the site in {} is still being cleared", town.name))
                .see(district.origin.span(), "ordered here")
                .hint(format!("it can be built on from turn {}; this is turn {}", district.ready, self.turn))
        })
    }

    fn check_events(&self, plan: &Plan) -> Option<Diagnostic> {
        let town = &self.land()[plan.settlement];
        self.events.iter().filter(|event| event.begun).find_map(|event| {
            let block = self.rules.events[event.kind].blocks.as_ref().filter(|block| block.building)?;
            let is_here = match (event.settlement, event.hex) {
                (_, Some(hex)) if self.rules.events[event.kind].target == Target::Hex => town.hex == Some(hex),
                (Some(settlement), _) => settlement == plan.settlement,
                (None, Some(hex)) => town.hex == Some(hex),
                (None, None) => self.rules.events[event.kind].target == Target::Kingdom,
            };
            let on_lot =
                event.lot.is_none_or(|(d, lot)| plan.built.district == Some(d) && plan.built.lots().overlaps(lot));
            let needs_lot = self.rules.events[event.kind].target == Target::FreeLot && event.lot.is_none();
            (is_here && on_lot && !needs_lot && town.count(&block.unless, &self.rules) == 0).then(|| {
                let name = self.name_of(Source::Event(event.kind));
                let message = format!("nothing can be built here while {name} lasts");
                let hint = match &block.unless[..] {
                    [] => "wait until the event has ended".to_owned(),
                    kinds => format!("only a settlement with a {} can build", self.rules.buildings.either(kinds)),
                };
                let problem = Diagnostic::error(Code::Blocked, plan.built.origin.span(), message);
                problem.see(event.origin.span(), "it began here").hint(hint)
            })
        })
    }

    /// A ruin that is not there, and more magic than a month allows.
    fn check_means(&self, plan: &Plan) -> Vec<Diagnostic> {
        let (span, town) = (plan.built.origin.span(), &self.land()[plan.settlement]);
        let no_ruin = (plan.ruin && self.ruin_for(plan).is_none()).then(|| {
            Diagnostic::error(Code::NeedsBuilding, span, format!("the hex of {} has no ruin to build on", town.name))
                .hint("list it in the hex's `has`, or set the price with `cost = N`")
        });
        let most =
            self.rules.construction.magic_per_month.filter(|&most| plan.magic && self.allowance.magic_used >= most);
        let magic = most.map(|most| {
            let message = format!("construction magic helps with only {most} of a month's buildings");
            Diagnostic::error(Code::MonthlyLimit, span, message).hint("leave out `magic` here")
        });
        no_ruin.into_iter().chain(magic).collect()
    }
}
