//! What a manor may do next: found a village, raise a seat, build this month, or keep troops.

use super::{Manor, household, ladder};
use crate::kingdom::land::frontier;
use crate::kingdom::{BUILDINGS, Kingdom, allowance, council, events};
use crate::rules::{Building, Id, ManorSeat};
use crate::source::{Code, Diagnostic, Span};

fn check_thriving(kingdom: &Kingdom, manor: Id<Manor>, wanted: i64, what: &str, span: Span) -> Option<Diagnostic> {
    let (has, least) = (ladder::thriving(kingdom, manor), kingdom.rules.manors.as_ref()?.thriving);
    ((has as i64) < wanted).then(|| {
        let villages = if wanted == 1 { "a village".to_owned() } else { format!("{wanted} villages") };
        let name = &kingdom.land()[manor].name;
        let message =
            format!("{what} needs {villages} with Economy, Loyalty and Stability {least:+}, and {name} has {has}");
        let lacks =
            kingdom.land().villages(manor).filter_map(|(village, _)| ladder::describe_shortfall(kingdom, village));
        lacks.fold(Diagnostic::error(Code::NotThriving, span, message), Diagnostic::hint)
    })
}

/// What forbids a manor its next village. One that is `given` has only to fit.
pub fn check_next_village(kingdom: &Kingdom, id: Id<Manor>, given: bool, span: Span) -> Option<Diagnostic> {
    let (rules, manor) = (kingdom.rules.manors.as_ref()?, &kingdom.land()[id]);
    let Some(charter) = rules.charters.get(manor.villages.len()) else {
        let message = format!("a manor has room for {} villages", rules.charters.len());
        return Some(Diagnostic::error(Code::HexOccupied, span, message).hint("found another manor in another hex"));
    };
    let what = format!("village {} of {}", manor.villages.len() + 1, manor.name);
    let Some(seat) = charter.seat.filter(|&seat| !ladder::has_seat(kingdom, id, seat)) else {
        return check_thriving(kingdom, id, charter.thriving, &what, span).filter(|_| !given);
    };
    let seat = rules.seats.name(seat);
    let hint = match given {
        true => format!("if it has one, add `seat = \"{}\"` to the manor", seat.to_lowercase()),
        false => format!("finish it first: build = {{ type = \"{seat}\", in = \"{}\" }}", manor.name),
    };
    Some(Diagnostic::error(Code::NeedsBuilding, span, format!("{what} needs a {seat}")).hint(hint))
}

/// Everything but its price that forbids beginning a seat. A ruin spares it the rungs below.
pub fn check_seat(kingdom: &Kingdom, id: Id<Manor>, seat: Id<ManorSeat>, ruin: bool, span: Span) -> Vec<Diagnostic> {
    let (Some(rules), manor) = (&kingdom.rules.manors, &kingdom.land()[id]) else { return Vec::new() };
    let (name, below) = (rules.seats.name(seat), seat.index().checked_sub(1).map(Id::new));
    let error = |code, rest: String| Some(Diagnostic::error(code, span, format!("{} {rest}", manor.name)));
    let fault = match below.filter(|&below| !ladder::has_seat(kingdom, id, below)) {
        _ if ladder::has_seat(kingdom, id, seat) => {
            error(Code::BuildingLimit, format!("already has a {name}, or better"))
        }
        _ if manor.rising.is_some() => error(Code::SiteNotReady, "is still building its seat".into()),
        _ if ruin && ladder::ruin_at(kingdom, id).is_none() => {
            error(Code::NeedsBuilding, "has no ruin to build on".into())
                .map(|problem| problem.hint("list it in the hex's `has`, or set the price with `cost = N`"))
        }
        _ if ruin => None,
        Some(below) => error(Code::NeedsBuilding, format!("needs a {} to upgrade", rules.seats.name(below))),
        None => check_thriving(kingdom, id, rules.seats[seat].thriving, &format!("the {name}"), span),
    };
    let lost = (!manor.advanced).then(|| frontier::check_claimed(kingdom, manor.place, span)).flatten();
    let found = [fault, lost, allowance::check_order(kingdom, span), allowance::check_limit(kingdom, BUILDINGS, span)];
    let month = [check_month(kingdom, id, rules.seats[seat].building, span), check_builders(kingdom, id, span)];
    found.into_iter().chain(month).flatten().collect()
}

/// The error for work on a seat while events stop all building in each of the manor's villages.
pub fn check_builders(kingdom: &Kingdom, manor: Id<Manor>, span: Span) -> Option<Diagnostic> {
    let blocked = kingdom.land().villages(manor).map(|(village, _)| events::check_work(kingdom, village, None, span));
    blocked.collect::<Option<Vec<_>>>()?.pop()
}

/// The error for paying from the wrong books.
pub fn check_keeper(kingdom: &Kingdom, manor: Id<Manor>, span: Span) -> Option<Diagnostic> {
    let name = &kingdom.land()[manor].name;
    (kingdom.land().keeper(manor) != kingdom.viewpoint()).then(|| {
        let problem = Diagnostic::error(Code::Blocked, span, format!("{name} keeps its own books"));
        problem.hint(format!("put this under a [[turn.manor]] with `name = \"{name}\"`"))
    })
}

/// The error for doing `act` in a manor that keeps its own books and has no ruler.
pub fn check_noble(kingdom: &Kingdom, act: &str, span: Span) -> Option<Diagnostic> {
    let ruler = kingdom.viewpoint().and(kingdom.rules.manors.as_ref())?.ruler()?;
    council::forbidden(kingdom, |vacancy| std::ptr::eq(vacancy, &kingdom.rules.roles[ruler].vacant), act, span)
}

/// What forbids a manor to begin a building of this kind this month.
pub fn check_month(kingdom: &Kingdom, id: Id<Manor>, kind: Option<Id<Building>>, span: Span) -> Option<Diagnostic> {
    let (land, manor) = (kingdom.land(), &kingdom.land()[id]);
    let is_feast = |kind: Option<Id<Building>>| kind.filter(|&kind| kingdom.rules.buildings[kind].village.feast);
    let buildings = land.villages(id).flat_map(|(_, village)| village.standing());
    let works = buildings.filter(|(_, built)| built.under_way().is_some());
    let works =
        works.map(|(_, built)| ((built.origin.since == kingdom.turn).then_some(built.kind), built.origin.span()));
    let seat = manor.rising.map(|(seat, _)| (None, seat.span));
    let busy: Vec<_> = manor.begun.iter().copied().chain(works).chain(seat).collect();
    let barred = check_keeper(kingdom, id, span).or_else(|| check_noble(kingdom, "build", span));
    let Some(&(other, there)) = busy.first().filter(|_| barred.is_none()) else { return barred };
    let problem = if let Some(feast) = is_feast(kind).or(is_feast(other)) {
        let feast = kingdom.rules.buildings.name(feast);
        Diagnostic::error(Code::Blocked, span, format!("{} builds nothing in the month of a {feast}", manor.name))
    } else if !manor.advanced
        || busy.len() == 1 && (needs_house(kingdom, kind, other) || needs_house(kingdom, other, kind))
    {
        return None;
    } else {
        Diagnostic::error(Code::MonthlyLimit, span, format!("{} builds one structure a month", manor.name))
            .hint("only a building that needs a house may be built together with one")
    };
    Some(problem.see(there, "this takes the month").hint("move it to next month"))
}

fn needs_house(kingdom: &Kingdom, kind: Option<Id<Building>>, house: Option<Id<Building>>) -> bool {
    let (Some(kind), Some(house), Some(rules)) = (kind, house, &kingdom.rules.manors) else { return false };
    let mut wanted = kingdom.rules.buildings[kind].beside.iter().chain(&kingdom.rules.buildings[kind].requires);
    rules.villages.houses.contains(&house) && wanted.any(|company| company.of.contains(&house))
}

/// What forbids keeping more troops than now.
pub fn check_troops(kingdom: &Kingdom, manor: Id<Manor>, span: Span) -> Option<Diagnostic> {
    let wanted = &kingdom.rules.manors.as_ref()?.advanced.troops_need;
    let has_quarters = household::seat_building(kingdom, manor).is_some_and(|seat| wanted.contains(&seat))
        || kingdom.land().villages(manor).any(|(_, village)| village.count(wanted, &kingdom.rules) > 0);
    (!wanted.is_empty() && !has_quarters).then(|| {
        let message = format!("troops need a {}", kingdom.rules.buildings.either(wanted));
        Diagnostic::error(Code::NeedsBuilding, span, message).hint("build one first")
    })
}
