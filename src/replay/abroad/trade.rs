//! The trade edict: the traders' first journey, and the route that it opens.

use super::{Errand, Subject};
use crate::campaign::{RouteEntry, Venture};
use crate::kingdom::{Progress, Route, Settlement, Source, Tie};
use crate::replay::{Halt, Month};
use crate::rules::special::{Special, Trade};
use crate::rules::{Building, Id, Rules, Stat};
use crate::source::{Code, Diagnostic, Text};

/// Far more than any journey, and few enough that no sum of them overflows.
const MOST_HEXES: i64 = 10_000;
const MOST_ROUTES: usize = 100;

fn subject_of(route: &Route) -> Subject {
    Subject { realm: Some(route.to), place: Some(Source::Settlement(route.from)), ..Subject::default() }
}

impl Month<'_> {
    fn trade_rules<'r>(&mut self, rules: &'r Rules) -> Result<&'r Trade, Halt> {
        self.in_play(&rules.special_edicts.trade, "special_edicts.trade")
    }

    /// A route as its entry names it, judged for what its cargo needs.
    fn plan_route(
        &mut self,
        trade: &Trade,
        [to, kind]: [&Text; 2],
        from: Option<&Text>,
        progress: Progress,
    ) -> Result<Route, Halt> {
        let to = self.found(self.kingdom.realm_named(to)).ok_or(Halt)?;
        let cargo = self.found(trade.cargoes.look_up(kind, kind.span)).ok_or(Halt)?;
        let from = self.found(self.kingdom.settlement_under("from", from, self.span())).ok_or(Halt)?;
        if !self.has_room(self.kingdom.affairs.routes.len(), MOST_ROUTES, "trade routes") {
            return Err(Halt);
        }
        let what = format!("a trade route for {}", trade.cargoes.name(cargo));
        trade.cargoes[cargo].needs.iter().for_each(|&needed| self.require_building(from, &[needed], &what));
        if let Some(other) = self.kingdom.affairs.routes.iter().find(|route| route.cargo == cargo) {
            let twice = Diagnostic::error(Code::EdictTerms, self.span(), format!("the kingdom already has {what}"));
            self.object([twice
                .see(other.origin.span(), "opened here")
                .hint("carry something else, or wait until it ends")]);
        }
        Ok(Route { to, from, cargo, progress, origin: self.legacy() })
    }

    /// Objects unless the settlement has one of `kinds`, which `what` needs.
    pub(super) fn require_building(&mut self, settlement: Id<Settlement>, kinds: &[Id<Building>], what: &str) {
        let town = &self.kingdom.land()[settlement];
        if !kinds.is_empty() && !town.doubtful && town.count(kinds, &self.rules) == 0 {
            let message = format!("{what} needs a {} in {}", self.rules.buildings.either(kinds), town.name);
            self.refuse_with(Code::NeedsBuilding, message, "build one first");
        }
    }

    pub(super) fn resume_route(&mut self, entry: &RouteEntry) -> Result<(), Halt> {
        let rules = self.rules.clone();
        let trade = self.trade_rules(&rules)?;
        let last = self.kingdom.turn + entry.next_months.unwrap_or(trade.months);
        let progress = Progress::Established { economy: entry.economy, last };
        let route = self.plan_route(trade, [&entry.to, &entry.kind], entry.from.as_ref(), progress)?;
        let origin = self.kingdom.origin(&entry.notes);
        self.kingdom.affairs_mut().routes.push(Route { origin, ..route });
        Ok(())
    }

    pub(super) fn send_traders(&mut self, entry: &Venture, errand: &mut Errand<'_>) -> Result<(), Halt> {
        let rules = self.rules.clone();
        let trade = self.trade_rules(&rules)?;
        let mut legs = Vec::new();
        for (name, hexes) in &entry.route {
            let way = self.found(trade.ways.look_up(name, hexes.span)).ok_or(Halt)?;
            if !(0..=MOST_HEXES).contains(&hexes.value) {
                let problem =
                    Diagnostic::error(Code::BadValue, hexes.span, format!("a route cannot have {hexes} hexes"));
                return self.found(Err(problem.hint(format!("give a number from 0 to {MOST_HEXES}")))).ok_or(Halt);
            }
            legs.push((way, hexes.value));
        }
        let length = legs.iter().map(|&(way, hexes)| hexes * trade.ways[way].length).sum::<i64>() / 100;
        let days = legs.iter().map(|&(way, hexes)| hexes * 100 / trade.ways[way].speed).sum::<i64>() / 100;
        let months = days / rules.special_edicts.month_days;
        let invested = entry.invest.unwrap_or(trade.stake);
        let progress =
            Progress::Outbound { arrives: self.kingdom.turn + months, invested, length, dc: entry.decree.dc };
        let route = self.plan_route(trade, [&entry.to, &entry.kind], entry.from.as_ref(), progress)?;
        errand.subject = subject_of(&route).with(trade.cargoes.name(route.cargo));
        self.concern(errand, route.to, Tie::Trade);
        self.promulgate(Special::Trade, &entry.decree);
        for &(way, _) in legs.iter().filter(|&&(_, hexes)| hexes > 0) {
            self.require_building(
                route.from,
                &trade.ways[way].needs,
                &format!("a route by \"{}\"", trade.ways.name(way)),
            );
        }
        if invested < trade.stake {
            let message = format!("a trade route takes an investment of at least {} BP", trade.stake);
            self.refuse_with(Code::EdictTerms, message, "raise `invest`");
        }
        let consumption = self.kingdom.total(Stat::Consumption);
        if trade.cargoes[route.cargo].surplus && consumption >= 0 {
            let message = format!("the kingdom has no surplus to export: its Consumption is {consumption}");
            self.refuse_with(Code::EdictTerms, message, "bring Consumption below 0 first");
        }
        self.tell(&errand.subject, "traders_left");
        let price = self.price(&entry.decree.terms, Some(invested));
        self.change_treasury(-price, errand.cause);
        if months == 0 {
            return self.arrive(trade, route, errand);
        }
        self.tell(&errand.subject.counting(days), "traders_far");
        self.kingdom.affairs_mut().routes.push(route);
        Ok(())
    }

    /// Those who set out in earlier months take their rolls from `trade_roll`, in the order in which they left.
    pub(super) fn traders_arrive(&mut self) {
        let (rules, turn, given) = (self.rules.clone(), self.kingdom.turn, self.turn.business.trade_roll.as_ref());
        let is_due = |route: &Route| matches!(route.progress, Progress::Outbound { arrives, .. } if arrives <= turn);
        let mut errand = Errand::new(self.cup_for("trade_roll", given));
        let Some(trade) =
            rules.special_edicts.trade.as_ref().filter(|_| self.kingdom.affairs.routes.iter().any(is_due))
        else {
            return given
                .iter()
                .for_each(|rolls| self.needless(rolls.span, "no traders arrive this month", "leave it out"));
        };
        while let Some(position) = self.kingdom.affairs.routes.iter().position(is_due) {
            let route = self.kingdom.affairs.routes[position].clone();
            (errand.subject, errand.cause) = (subject_of(&route), Source::Realm(route.to, Tie::Trade));
            let arrived = self.follow_up(&route.origin.clone(), &subject_of(&route), |month| {
                month.carry_out(|month| {
                    month.begin_errand(&errand);
                    month.kingdom.affairs_mut().routes.remove(position);
                    month.tell(&errand.subject, "traders_heard_of");
                    month.arrive(trade, route, &mut errand)
                })
            });
            if arrived.is_err() {
                break;
            }
        }
    }

    fn arrive(&mut self, trade: &Trade, route: Route, errand: &mut Errand<'_>) -> Result<(), Halt> {
        let Progress::Outbound { invested, length, dc, .. } = route.progress else { return Ok(()) };
        let (route_modifier, length_modifier) = (length / trade.length_per, (self.kingdom.size() - length).max(0));
        let local = |stat| self.kingdom.modifier_in(Some(route.from), stat);
        let harder = route_modifier + length_modifier + local(Stat::Corruption) - local(Stat::Productivity);
        let trial = self.three_checks(errand, dc.or(Some(self.kingdom.total(Stat::ControlDc) + harder)))?;
        let Some(outcome) = trade.outcomes.get(trial.passed).filter(|_| !trial.skipped) else { return Ok(()) };
        self.undergo(errand, &outcome.consequence, 1)?;
        let stakes = invested / trade.stake;
        let rolls = (0..stakes).map(|_| self.roll(&mut errand.cup, outcome.takings, errand.cause));
        let mut takings = rolls.sum::<Result<i64, Halt>>()?;
        if let Some(economy) = outcome.route {
            takings = self.kingdom.trade_value(trade, takings + route_modifier * stakes);
            let progress = Progress::Established { economy, last: self.kingdom.turn + trade.months - 1 };
            self.kingdom.affairs_mut().routes.push(Route { progress, ..route });
        }
        self.change_treasury(takings, errand.cause);
        Ok(())
    }

    pub(super) fn close_routes(&mut self) {
        let turn = self.kingdom.turn;
        let is_over = |route: &Route| matches!(route.progress, Progress::Established { last, .. } if last <= turn);
        while let Some(position) = self.kingdom.affairs.routes.iter().position(is_over) {
            let route = self.kingdom.affairs_mut().routes.remove(position);
            let (subject, key) = (subject_of(&route), "route_closed");
            self.follow_up(&route.origin, &subject, |month| month.tell(&subject, key));
        }
    }
}
