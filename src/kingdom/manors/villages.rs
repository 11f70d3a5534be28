//! What a village may have, and what it pays for it.

use super::Manor;
use super::lodging::Lodging;
use crate::kingdom::settlement::lots_taken;
use crate::kingdom::{Built, Kingdom, Quote, Settlement, Source};
use crate::rules::{Building, Id, Manors};
use crate::source::{Code, Diagnostic, list};

impl Kingdom {
    /// The building that `kind` names in this settlement.
    pub fn kind_in(&self, settlement: Id<Settlement>, kind: Id<Building>) -> Id<Building> {
        self.land()[settlement].manor.and(self.rules.buildings[kind].village.means).unwrap_or(kind)
    }

    /// A building's price and time in a village, before any saving.
    pub(in crate::kingdom) fn village_price(&self, town: &Settlement, building: &Building) -> Option<Quote> {
        let (manor, rules, own) = (&self.land()[town.manor?], self.rules.manors.as_ref()?, &building.village);
        let percent = if own.only { 100 } else { rules.villages.price_percent };
        let is_dear = town.terrain.is_some_and(|terrain| own.doubled_in.contains(&terrain));
        let price = own.cost.unwrap_or((building.cost * percent + 99) / 100) * if is_dear { 2 } else { 1 };
        let months = if manor.advanced && building.lots > 1 { rules.advanced.large_months } else { building.months };
        Some(Quote { price, months, savings: Vec::new() })
    }

    /// What halves a village's building from outside it: the manor's seat, or a building of the kingdom.
    pub(in crate::kingdom) fn patron(&self, settlement: Id<Settlement>, kind: Id<Building>) -> Option<Source> {
        let (land, manor) = (self.land(), self.land()[settlement].manor?);
        if self.seat_building(manor).is_some_and(|seat| self.rules.buildings[seat].discounts.contains(&kind)) {
            return Some(Source::ManorSeat(manor, land[manor].seat?.value));
        }
        let wanted = &self.rules.buildings[kind].village.halved_by;
        land.all_towns().filter(|(_, town)| town.ours && !wanted.is_empty() && land.is_vassal(manor)).find_map(
            |(id, town)| {
                let (building, _) = town.working().find(|(_, built)| wanted.contains(&built.kind))?;
                Some(Source::Building(id, building))
            },
        )
    }

    pub fn has_water(&self, village: Id<Settlement>) -> bool {
        let (town, wells) = (&self.land()[village], self.rules.manors.as_ref().map(|rules| &rules.villages.wells));
        !town.districts[0].water.is_empty() || wells.is_some_and(|wells| town.count(wells, &self.rules) > 0)
    }

    /// Why this settlement can never have a building of this kind.
    pub fn ban(&self, settlement: Id<Settlement>, kind: Id<Building>) -> Option<&'static str> {
        let (rules, building) = (self.rules.manors.as_ref()?, &self.rules.buildings[kind]);
        let own = &building.village;
        match self.land()[settlement].manor {
            _ if own.seat => Some("stands only as a manor's seat"),
            None => own.only.then_some("belongs only in a village"),
            Some(_) if own.banned || own.means.is_some() => Some("cannot stand in a village"),
            Some(_) => (building.lots > rules.villages.most_lots).then_some("is too large for a village"),
        }
    }

    /// What the rules of villages have against `built`, which comes after `earlier`, among `all` that stand.
    pub(in crate::kingdom) fn check_village(
        &self,
        settlement: Id<Settlement>,
        built: &Built,
        earlier: &[&Built],
        all: &[&Built],
    ) -> Option<Diagnostic> {
        let (rules, town) = (self.rules.manors.as_ref()?, &self.land()[settlement]);
        let (building, name) = (&self.rules.buildings[built.kind], self.rules.buildings.name(built.kind));
        let error = |code, rest: &str| Diagnostic::error(code, built.origin.span(), format!("the {name} {rest}"));
        if let Some(ban) = self.ban(settlement, built.kind) {
            let is_seat = rules.seat_for(built.kind).is_some();
            let hint = is_seat.then(|| format!("a [[manor]] has it as `seat = \"{}\"`", name.to_lowercase()));
            return Some(hint.into_iter().fold(error(Code::BuildingLimit, ban), Diagnostic::hint));
        }
        let (manor, own) = (town.manor?, &building.village);
        let is_large =
            |kind: &Building| kind.lots > 1 && kind.lots <= rules.villages.most_lots && !kind.village.uncounted;
        let large = earlier.iter().filter(|other| is_large(&self.rules.buildings[other.kind])).count() as i64;
        if let Some(most) = rules.villages.most_large.filter(|&most| is_large(building) && large >= most) {
            return Some(error(
                Code::BuildingLimit,
                &format!("is one too many: a village has {most} large buildings at most"),
            ));
        }
        let suits = town.terrain.is_none_or(|terrain| own.terrain.is_empty() || own.terrain.contains(&terrain))
            || self.features_at(settlement).any(|has| self.rules.feature_serves_as(has, &own.has));
        if !suits {
            let features = own.has.iter().map(|&has| format!("a hex with a {}", self.rules.features.name(has)));
            let wanted = list([self.rules.terrain.either(&own.terrain)].into_iter().chain(features), "or");
            return Some(error(Code::WrongTerrain, &format!("needs {wanted}")));
        }
        let twins: Vec<_> = earlier.iter().filter(|other| other.kind == built.kind).collect();
        let most = self.most_alike(manor, settlement, built.kind, all, rules);
        if let Some(most) = most.filter(|&most| twins.len() as i64 >= most && building.per_settlement.is_none()) {
            let problem = error(Code::BuildingLimit, &format!("is limited to {most} in {}", town.name))
                .hint("a manor with its own books repeats only houses, and buildings whose price another one halves");
            return Some(
                twins.first().into_iter().fold(problem, |p, first| p.see(first.origin.span(), "the first is here")),
            );
        }
        let lodging = Lodging { rules: &self.rules, houses: &rules.villages.houses, all };
        let with_it: Vec<&Built> = earlier.iter().copied().chain([built]).collect();
        (built.can_serve() && !town.doubtful && !lodging.suffices(&with_it) && lodging.suffices(earlier)).then(|| {
            let (code, rest) = match own.workers {
                0 => (Code::NeedsNeighbour, "needs a house beside it that no workers have taken".to_owned()),
                workers => (Code::NeedsBuilding, format!("needs {workers} of the houses of {} to itself", town.name)),
            };
            error(code, &rest)
                .hint("a house that lodges workers is no other building's required neighbour; build another")
        })
    }

    fn most_alike(
        &self,
        manor: Id<Manor>,
        settlement: Id<Settlement>,
        kind: Id<Building>,
        all: &[&Built],
        rules: &Manors,
    ) -> Option<i64> {
        if !self.land()[manor].advanced || rules.villages.houses.contains(&kind) || self.rules.buildings[kind].border {
            return None;
        }
        let working = all.iter().filter(|other| other.works()).map(|other| &self.rules.buildings[other.kind]);
        let is_discounted =
            working.clone().any(|other| other.discounts.contains(&kind)) || self.patron(settlement, kind).is_some();
        let lodged = working.flat_map(|other| &other.village.lodges).filter(|&&lodged| lodged == kind).count() as i64;
        Some(rules.advanced.most_alike_discounted.filter(|_| is_discounted).or(rules.advanced.most_alike)? + lodged)
    }

    /// The lots that a village's houses fill, and those that all its buildings do.
    pub fn housing(&self, village: Id<Settlement>) -> (i64, i64) {
        let houses = self.rules.manors.as_ref().map_or(&[][..], |rules| &rules.villages.houses);
        let all = self.land()[village].standing().map(|(_, built)| built);
        let all = all.filter(|built| self.ban(village, built.kind).is_none());
        let homes = all.clone().filter(|built| self.rules.serves_as(built.kind, houses));
        (lots_taken(homes, &self.rules), lots_taken(all, &self.rules))
    }

    /// The newest building of this turn that leaves a village with too few houses, and the error for it.
    pub fn check_housing(&self, village: Id<Settlement>) -> Option<(&Built, Diagnostic)> {
        let (rules, town) = (&self.rules.manors.as_ref()?.villages, &self.land()[village]);
        let crowds = |built: &&Built| {
            let fills = self.rules.buildings[built.kind].lots > 0 && self.ban(village, built.kind).is_none();
            fills && built.origin.since == self.turn && !self.rules.serves_as(built.kind, &rules.houses)
        };
        let newest = town.standing().map(|(_, built)| built).filter(crowds).last().filter(|_| !town.doubtful)?;
        let ((houses, lots), percent) = (self.housing(village), rules.houses_percent);
        let more = (0..=1000).find(|more| (houses + more) * 100 >= (lots + more) * percent).unwrap_or(1000);
        let message =
            format!("houses must fill {percent}% of the lots in use, and {} has {houses} of {lots}", town.name);
        let problem = Diagnostic::error(Code::NeedsBuilding, newest.origin.span(), message);
        (more > 0)
            .then(|| (newest, problem.hint(format!("add {more} × {}", self.rules.buildings.either(&rules.houses)))))
    }
}
