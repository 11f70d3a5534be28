//! Putting buildings up.

use super::{Halt, Happening, Month};
use crate::campaign::{BuildingEntry, Notes};
use crate::dice::{Cup, Path};
use crate::kingdom::{BUILDINGS, Built, Condition, Plan, Quote, Saving, Settlement, Source, Spot, Where, Work};
use crate::rules::{Building, Id};
use crate::source::{Code, Diagnostic, Span};

/// Finding free lots is slow, and a file with this many problems has greater ones.
const MOST_PROBLEMS_WITH_HINTS: usize = 100;

impl Month<'_> {
    pub(super) fn build(&mut self) {
        let turn = self.turn;
        self.each_wreck(&turn.demolish, |_| true, Self::demolish);
        self.each_wreck(
            &turn.destroy,
            |_| true,
            |month, entry, town, building| {
                month.destroy(town, building, true);
                month.pay_if_priced(&entry.terms, Source::Building(town, building));
            },
        );
        self.each_wreck(&turn.damage, Built::works, |month, entry, town, building| {
            month.damage(town, building);
            month.pay_if_priced(&entry.terms, Source::Building(town, building));
        });
        self.each_wreck(&turn.repair, |built| built.condition == Condition::Damaged, Self::repair);
        self.pay_for_works();
        self.continue_manor_works();
        self.renew_spells();
        for (index, entry) in turn.build.iter().enumerate() {
            let mut cup = Cup::new(&entry.rolls, Path::new("build").index(index), entry.terms.notes.span);
            // A building keeps its story for itself.
            let quiet = Notes { story: None, secret: None, ..entry.terms.notes.clone() };
            _ = self.action(&quiet, |month| month.build_entry(entry, &mut cup));
        }
        if !turn.build.is_empty() {
            self.check_gates();
            self.judge_all_housing();
        }
        turn.gain.iter().for_each(|gain| self.gain(gain));
    }

    fn build_entry(&mut self, entry: &BuildingEntry, cup: &mut Cup<'_>) -> Result<(), Halt> {
        if let Some((manor, seat)) = self.seat_of(entry) {
            // A seat keeps no story for itself, so the month tells it.
            self.action(&entry.terms.notes, |month| month.raise_seat(manor, seat, entry));
            return Ok(());
        }
        let named = self.kingdom.settlement_named(entry.settlement.as_ref(), self.span());
        let Some(settlement) = self.found(named) else { return Ok(()) };
        for built in self.buildings_of(settlement, entry) {
            let mut plan = Plan {
                ruin: entry.ruin,
                magic: entry.magic,
                aided: entry.aided,
                airtight: entry.airtight,
                ..Plan::new(settlement, built)
            };
            if let Some(old) = entry.replaces {
                self.plan_upgrade(&mut plan, old.value, old.span);
            }
            if entry.salvage {
                plan.salvage = self.salvage(settlement, cup)?;
            }
            let problems = self.with_free_lots(self.kingdom.check_building(&plan), &plan);
            self.object(problems);
            if self.begin_in_village(&plan, entry) {
                continue;
            }
            let kind = plan.built.kind;
            let dice =
                self.rules.buildings[kind].rolled_unrest.map(|dice| (dice, self.kingdom.unaligned_factor(&plan.built)));
            if let Some((cause, (dice, factor))) = self.raise(plan, entry).zip(dice) {
                let unrest = self.roll(cup, dice, cause)?;
                self.change_unrest(unrest * factor, cause);
            }
        }
        Ok(())
    }

    /// An upgrade without a place of its own takes the old building's, if it is as large.
    fn plan_upgrade(&mut self, plan: &mut Plan, old: Id<Building>, span: Span) {
        let (buildings, town) = (&self.rules.buildings, &self.kingdom.land()[plan.settlement]);
        let (new, name) = (&plan.built, buildings.name(old));
        let is_under = |built: &Built| built.district == new.district && built.lots().overlaps(new.lots());
        let olds = || town.standing().filter(|(_, built)| built.kind == old);
        let found = olds().find(|(_, built)| is_under(built));
        let found =
            found.or_else(|| olds().find(|(_, built)| built.spot == Spot::Unplaced || new.spot == Spot::Unplaced));
        let error = |message: String| Diagnostic::error(Code::NeedsBuilding, span, message);
        let problem = match found {
            None if town.doubtful => None,
            None => Some(
                error(format!("there is no {name} here to replace"))
                    .hint("`at` must cover the lot of the old building"),
            ),
            Some(_) if buildings[new.kind].upgrades.contains(&old) => None,
            Some(_) => Some(
                error(format!("a {name} cannot be upgraded to a {}", buildings.name(new.kind)))
                    .hint("`demolish` it first"),
            ),
        };
        if let Some((_, built)) = found.filter(|_| new.spot == Spot::Unplaced) {
            let same_size = buildings[old].lots == buildings[new.kind].lots;
            (plan.built.district, plan.built.spot) =
                (built.district, if same_size { built.spot } else { Spot::Unplaced });
        }
        plan.replaces = found.map(|(id, _)| id);
        self.object(problem);
    }

    fn salvage(&mut self, settlement: Id<Settlement>, cup: &mut Cup<'_>) -> Result<i64, Halt> {
        let ruin = self.kingdom.features_at(settlement).find_map(|id| Some((id, self.rules.features[id].salvage?)));
        let Some((feature, amount)) = ruin else {
            let problem =
                Diagnostic::error(Code::NeedsBuilding, self.span(), "this hex has no ruin to salvage materials from");
            self.object([problem.hint("list it in the hex's `has`, or set the price with `cost = N`")]);
            return Ok(0);
        };
        let saved = self.roll(cup, amount, Source::Feature(feature, None))?;
        self.remove_feature(feature, self.land_under(settlement));
        Ok(saved)
    }

    fn land_under(&self, settlement: Id<Settlement>) -> Where {
        self.kingdom.land()[settlement].hex.map_or(Where::Counted(None), Where::Hex)
    }

    fn raise(&mut self, plan: Plan, entry: &BuildingEntry) -> Option<Source> {
        let (rules, settlement, span) = (self.rules.clone(), plan.settlement, plan.built.origin.span());
        let (kind, mut quote) = (plan.built.kind, self.kingdom.quote(&plan));
        quote.price = self.agreed_price(&entry.terms, Some(quote.price));
        quote.months = entry.months.unwrap_or(quote.months);
        self.check_funds(quote.due_now());
        if !self.kingdom.is_outside_limit(&plan) {
            self.kingdom.allowance.spend(BUILDINGS, span);
        }
        self.kingdom.allowance.free_building_used |= rules.buildings[kind].first_is_free;
        self.kingdom.allowance.magic_used += i64::from(plan.magic);
        self.clear_rubble(&plan);
        let town = &self.kingdom.land()[settlement];
        let replaces = plan.replaces.and_then(|old| town[old].under_way().map_or(Some(old), |_| town[old].replaces));
        for &saving in &quote.savings {
            match saving {
                Saving::Upgrade(old) => self.kingdom.land_mut()[settlement][old].condition = Condition::Gone,
                Saving::Discount(giver) if rules.construction.discounts_once => {
                    self.kingdom.land_mut()[settlement][giver].spent.push(kind);
                }
                Saving::Ruin(feature) => _ = self.remove_feature(feature, self.land_under(settlement)),
                _ => {}
            }
        }
        let (work, due) = (quote.work().map(Work::after_payment), quote.due_now());
        let condition = if work.is_some() { Condition::Rising } else { plan.built.condition };
        let building = self.add_building(settlement, Built { work, condition, replaces, ..plan.built })?;
        let (cause, Quote { price: cost, months, savings }) = (Source::Building(settlement, building), quote);
        self.record(match work {
            Some(_) => Happening::Begun { settlement, building, cost, months },
            None => Happening::Built { settlement, building, cost: Some(cost), savings },
        });
        self.change_treasury(-due, cause);
        if work.is_none() {
            self.open_doors(settlement, building);
        }
        Some(cause)
    }

    fn clear_rubble(&mut self, plan: &Plan) {
        let covered: Vec<(usize, i64)> = self.kingdom.rubble_under(plan).collect();
        for (position, lots) in covered.into_iter().rev() {
            let rubble = &mut self.kingdom.land_mut()[plan.settlement].rubble;
            rubble[position].lots = rubble[position].lots.without(plan.built.lots());
            if lots == 0 || rubble[position].lots.is_empty() {
                rubble.remove(position);
            }
        }
    }

    /// Adds to a building's first problem of position the places where it could stand.
    pub(super) fn with_free_lots(&self, mut problems: Vec<Diagnostic>, plan: &Plan) -> Vec<Diagnostic> {
        let of_position = [Code::LotTaken, Code::NeedsNeighbour, Code::BadNeighbour, Code::NeedsWater, Code::NeedsLand];
        let is_worth_it = plan.built.spot != Spot::Unplaced
            && self.judge.diagnostics.len() + self.judge.waivers.len() < MOST_PROBLEMS_WITH_HINTS;
        let Some(problem) = problems.iter_mut().find(|problem| is_worth_it && of_position.contains(&problem.code))
        else {
            return problems;
        };
        let spots = self.kingdom.legal_spots(plan, plan.built.district.unwrap_or(0));
        let names = spots.iter().take(8).filter_map(|spot| spot.label());
        let beside = self.rules.buildings[plan.built.kind].beside.as_ref();
        let beside =
            beside.map(|wanted| format!(" beside a {}", self.rules.buildings.either(&wanted.of))).unwrap_or_default();
        let places = if self.rules.buildings[plan.built.kind].border { "borders" } else { "lots" };
        problem.hints.extend(
            (!spots.is_empty()).then(|| format!("free {places}{beside}: {}", names.collect::<Vec<_>>().join(", "))),
        );
        problems
    }

    /// A wall and its gate may come in either order, so they are judged when the month's building is done.
    fn check_gates(&mut self) {
        let kingdom = &*self.kingdom;
        let is_new = |built: &Built| built.origin.since == kingdom.turn;
        let walls = kingdom.land().towns().flat_map(|(id, town)| town.standing().map(move |(_, wall)| (id, wall)));
        let ungated = walls.filter(|(_, wall)| is_new(wall));
        let ungated = ungated.filter_map(|(id, wall)| Some((wall.origin.notes.clone(), kingdom.check_gate(id, wall)?)));
        for (notes, problem) in ungated.collect::<Vec<_>>() {
            self.action(&notes, |month| month.object([problem]));
        }
    }
}
