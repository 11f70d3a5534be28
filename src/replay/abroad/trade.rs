//! The trade edict: the traders' first journey, and the route that it opens.

use crate::campaign::{RouteEntry, TradeEdict};
use crate::kingdom::abroad::routes;
use crate::kingdom::land::frontier;
use crate::kingdom::{Cause, Progress, Route, Tie, lookup, standing};
use crate::replay::edicts::context::{self, EdictContext};
use crate::replay::edicts::{affair, checks, consequences, issuing};
use crate::replay::{Halt, Month, Subject};
use crate::rules::abroad::{Trade, Way};
use crate::rules::edicts::SpecialEdict;
use crate::rules::{Rules, Stat};
use crate::source::{Code, Diagnostic, Text};

/// Far more than any journey, and few enough that no sum of them overflows.
const MOST_HEXES: i64 = 10_000;
const MOST_ROUTES: usize = 100;

fn subject_of(route: &Route) -> Subject {
    Subject { realm: Some(route.to), place: Some(Cause::Settlement(route.from)), ..Subject::default() }
}

fn trade_rules<'r>(month: &mut Month, rules: &'r Rules) -> Result<&'r Trade, Halt> {
    issuing::in_play(month, &rules.special_edicts.trade, "special_edicts.trade")
}

/// A route as its entry names it, judged for what its cargo needs.
fn plan_route(
    month: &mut Month,
    trade: &Trade,
    [to, kind]: [&Text; 2],
    from: Option<&Text>,
    progress: Progress,
) -> Result<Route, Halt> {
    let to = month.found(lookup::realm(month.kingdom, to)).ok_or(Halt)?;
    let cargo = month.found(trade.cargoes.look_up(kind, kind.span)).ok_or(Halt)?;
    let from = month.found(lookup::settlement_under(month.kingdom, "from", from, month.span())).ok_or(Halt)?;
    month.report(frontier::check_town(month.kingdom, from, month.span()));
    if !month.has_room(month.kingdom.affairs.routes.len(), MOST_ROUTES, "trade routes") {
        return Err(Halt);
    }
    let what = format!("a trade route for {}", trade.cargoes.name(cargo));
    trade.cargoes[cargo].needs.iter().for_each(|&needed| issuing::require_building(month, from, &[needed], &what));
    let is_twin = |route: &&Route| route.cargo == cargo && month.kingdom.land()[route.from].ours;
    if let Some(other) = month.kingdom.affairs.routes.iter().find(is_twin) {
        let twice = Diagnostic::error(Code::EdictTerms, month.span(), format!("the kingdom already has {what}"));
        month.report([twice
            .see(other.origin.span(), "opened here")
            .hint("carry something else, or wait until it ends")]);
    }
    Ok(Route { to, from, cargo, progress, origin: affair::origin(month) })
}

pub fn resume_route(month: &mut Month, entry: &RouteEntry) -> Result<(), Halt> {
    let rules = month.rules.clone();
    let trade = trade_rules(month, &rules)?;
    let last = month.kingdom.turn + entry.next_months.unwrap_or(trade.months);
    let progress = entry.outbound.as_ref().map_or(Progress::Established { economy: entry.economy, last }, |journey| {
        let (arrives, invested) = (month.kingdom.turn + journey.arrives_in, journey.invest.unwrap_or(trade.stake));
        Progress::Outbound { arrives, invested, length: journey.length, dc: journey.dc }
    });
    let route = plan_route(month, trade, [&entry.to, &entry.kind], entry.from.as_ref(), progress)?;
    let origin = month.kingdom.origin(&entry.notes);
    month.kingdom.affairs_mut().routes.push(Route { origin, ..route });
    Ok(())
}

pub fn issue(month: &mut Month, entry: &TradeEdict, context: &mut EdictContext<'_>) -> Result<(), Halt> {
    let rules = month.rules.clone();
    let trade = trade_rules(month, &rules)?;
    let mut legs = Vec::new();
    for (name, hexes) in &entry.route {
        let way = month.found(trade.ways.look_up(name, hexes.span)).ok_or(Halt)?;
        if !(0..=MOST_HEXES).contains(&hexes.value) {
            let problem = Diagnostic::error(Code::BadValue, hexes.span, format!("a route cannot have {hexes} hexes"));
            return month.found(Err(problem.hint(format!("give a number from 0 to {MOST_HEXES}")))).ok_or(Halt);
        }
        legs.push((way, hexes.value));
    }
    let home = lookup::settlement_under(month.kingdom, "from", entry.from.as_ref(), month.span()).ok();
    let length_of = |way: &Way| {
        let is_eased = home.is_some_and(|home| month.kingdom.land()[home].count(&way.eased_by, &rules) > 0);
        if is_eased { way.eased_length } else { way.length }
    };
    let length = legs.iter().map(|&(way, hexes)| hexes * length_of(&trade.ways[way])).sum::<i64>() / 100;
    let days = legs.iter().map(|&(way, hexes)| hexes * 100 / trade.ways[way].speed).sum::<i64>() / 100;
    let months = days / rules.special_edicts.month_days;
    let invested = entry.invest.unwrap_or(trade.stake);
    let progress = Progress::Outbound { arrives: month.kingdom.turn + months, invested, length, dc: entry.decree.dc };
    let route = plan_route(month, trade, [&entry.to, &entry.kind], entry.from.as_ref(), progress)?;
    context.subject = subject_of(&route).with(trade.cargoes.name(route.cargo));
    context::concern(month, context, route.to, Tie::Trade);
    issuing::announce(month, SpecialEdict::Trade, &entry.decree);
    for &(way, _) in legs.iter().filter(|&&(_, hexes)| hexes > 0) {
        issuing::require_building(
            month,
            route.from,
            &trade.ways[way].needs,
            &format!("a route by \"{}\"", trade.ways.name(way)),
        );
    }
    if invested < trade.stake {
        let message = format!("a trade route takes an investment of at least {} BP", trade.stake);
        month.refuse(Code::EdictTerms, message, "raise `invest`");
    }
    let consumption = month.kingdom.total(Stat::Consumption);
    if trade.cargoes[route.cargo].surplus && consumption >= 0 {
        let message = format!("the kingdom has no surplus to export: its Consumption is {consumption}");
        month.refuse(Code::EdictTerms, message, "bring Consumption below 0 first");
    }
    affair::tell(month, &context.subject, "traders_left");
    let price = month.price(&entry.decree.terms, Some(invested));
    month.change_treasury(-price, context.cause);
    if months == 0 {
        return arrive(month, trade, route, context);
    }
    affair::tell(month, &context.subject.counting(days), "traders_far");
    month.kingdom.affairs_mut().routes.push(route);
    Ok(())
}

/// Those who set out in earlier months take their rolls from `trade_roll`, in the order in which they left.
pub fn traders_arrive(month: &mut Month) {
    let (rules, turn, given) = (month.rules.clone(), month.kingdom.turn, month.turn.business.trade_roll.as_ref());
    let is_due = |route: &Route| matches!(route.progress, Progress::Outbound { arrives, .. } if arrives <= turn);
    let mut context = EdictContext::new(month.rolls_for("trade_roll", given));
    let Some(trade) = rules.special_edicts.trade.as_ref().filter(|_| month.kingdom.affairs.routes.iter().any(is_due))
    else {
        return given
            .iter()
            .for_each(|rolls| month.needless(rolls.span, "no traders arrive this month", "leave it out"));
    };
    while let Some(position) = month.kingdom.affairs.routes.iter().position(is_due) {
        let route = month.kingdom.affairs.routes[position].clone();
        (context.subject, context.cause) = (subject_of(&route), Cause::Realm(route.to, Tie::Trade));
        let arrived = affair::follow_up(month, &route.origin.clone(), &subject_of(&route), |month| {
            context::carry_out(month, |month| {
                context::begin(month, &context);
                month.kingdom.affairs_mut().routes.remove(position);
                affair::tell(month, &context.subject, "traders_heard_of");
                arrive(month, trade, route, &mut context)
            })
        });
        if arrived.is_err() {
            break;
        }
    }
}

fn arrive(month: &mut Month, trade: &Trade, route: Route, context: &mut EdictContext<'_>) -> Result<(), Halt> {
    let Progress::Outbound { invested, length, dc, .. } = route.progress else { return Ok(()) };
    let (route_modifier, length_modifier) = (length / trade.length_per, (month.kingdom.size() - length).max(0));
    let local = |stat| standing::modifier_in(month.kingdom, Some(route.from), stat);
    let harder = route_modifier + length_modifier + local(Stat::Corruption) - local(Stat::Productivity);
    let trial = checks::all_three(month, context, dc.or(Some(month.kingdom.total(Stat::ControlDc) + harder)))?;
    let Some(outcome) = trade.outcomes.get(trial.passed).filter(|_| !trial.skipped) else { return Ok(()) };
    consequences::apply(month, context, &outcome.consequence, 1)?;
    let stakes = invested / trade.stake;
    let rolls = (0..stakes).map(|_| month.roll(&mut context.rolls, outcome.takings, context.cause));
    let mut takings = rolls.sum::<Result<i64, Halt>>()?;
    if let Some(economy) = outcome.route {
        takings = routes::value(month.kingdom, trade, takings + route_modifier * stakes);
        let progress = Progress::Established { economy, last: month.kingdom.turn + trade.months - 1 };
        month.kingdom.affairs_mut().routes.push(Route { progress, ..route });
    }
    month.change_treasury(takings, context.cause);
    Ok(())
}

pub fn close_routes(month: &mut Month) {
    let turn = month.kingdom.turn;
    let is_over = |route: &Route| matches!(route.progress, Progress::Established { last, .. } if last <= turn);
    while let Some(position) = month.kingdom.affairs.routes.iter().position(is_over) {
        let route = month.kingdom.affairs_mut().routes.remove(position);
        let (subject, key) = (subject_of(&route), "route_closed");
        affair::follow_up(month, &route.origin, &subject, |month| affair::tell(month, &subject, key));
    }
}
