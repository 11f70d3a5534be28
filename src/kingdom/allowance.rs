//! What the month still allows.

use std::sync::Arc;

use super::{Army, Kingdom, Settlement, Where, council, edicts};
use crate::rules::{Class, Edict, Id, Level};
use crate::source::{Code, Diagnostic, Span};

pub const CLAIMS: &str = "claims";
pub const SETTLEMENTS: &str = "settlements";
pub const BUILDINGS: &str = "buildings";

/// What this month has used. Between months it is unused, and so describes the month to come.
#[derive(Clone, Debug, Default)]
pub struct Allowance {
    /// The size from which limits are read, once the improvement steps have begun.
    pub size: Option<i64>,
    /// Each use of a limit, and the entry that made it.
    pub used: Vec<(Arc<str>, Span)>,
    /// Whether the one building outside the limit has been built.
    pub free_building_used: bool,
    pub magic_used: i64,
    /// The slots whose items no entry names, and that are not sold yet.
    pub unnamed_items: Vec<(Id<Settlement>, Class)>,
    /// Each march or rest of an army, with its days.
    pub army_days: Vec<(Id<Army>, i64)>,
    /// The work that has used a limit, and where it was done.
    sites: Vec<(Arc<str>, Site)>,
    /// The settlement of each building that has given its `extra_work`.
    lent: Vec<Id<Settlement>>,
}

/// Where a building or an improvement goes up.
#[derive(Clone, Copy, Debug)]
pub enum Site {
    Settlement(Id<Settlement>),
    Land(Where),
}

impl Allowance {
    pub fn spend(&mut self, limit: &str, span: Span) {
        self.used.push((limit.into(), span));
    }

    pub fn uses<'a>(&'a self, limit: &'a str) -> impl Iterator<Item = Span> + 'a {
        self.used.iter().filter(move |(name, _)| **name == *limit).map(|&(_, span)| span)
    }
}

/// This month's limits by name; what is not listed has none.
pub fn limits(kingdom: &Kingdom) -> Vec<(&str, i64)> {
    let row = kingdom.rules.limits_at(kingdom.allowance.size.unwrap_or_else(|| kingdom.size()));
    let further_claims: i64 = edicts::levels_in_force(kingdom).map(|(_, level)| level.claims).sum();
    let most = row.into_iter().flat_map(|row| &row.most);
    most.map(|(name, most)| (&**name, (most.value + if **name == *CLAIMS { further_claims } else { 0 }).max(0)))
        .collect()
}

/// The error for one more use of `limit`, if there is none left.
pub fn check_limit(kingdom: &Kingdom, limit: &str, span: Span) -> Option<Diagnostic> {
    let (_, most) = limits(kingdom).into_iter().find(|&(name, _)| name == limit)?;
    let size = kingdom.allowance.size.unwrap_or_else(|| kingdom.size());
    check_count(
        kingdom,
        limit,
        most,
        &format!("a {} of size {size} is limited to {most} a month", kingdom.noun()),
        span,
    )
}

/// The same for work at `site`, which a building with `extra_work` may make room for.
pub fn check_work(kingdom: &Kingdom, limit: &str, site: Site, span: Span) -> Option<Diagnostic> {
    check_limit(kingdom, limit, span).filter(|_| lender(kingdom, limit, site).is_none())
}

pub fn spend_on(kingdom: &mut Kingdom, limit: &str, site: Site, span: Span) {
    let lender = check_limit(kingdom, limit, span).and_then(|_| lender(kingdom, limit, site));
    let allowance = &mut kingdom.allowance;
    allowance.sites.push((limit.into(), site));
    match lender {
        Some((work, town)) => {
            allowance.sites.remove(work);
            allowance.lent.push(town);
        }
        None => allowance.spend(limit, span),
    }
}

/// Some of the month's work, by its position, and a settlement that can take it on. It may be earlier work than that at
/// `site`, so that the order of a turn's entries does not matter.
fn lender(kingdom: &Kingdom, limit: &str, site: Site) -> Option<(usize, Id<Settlement>)> {
    let (land, allowance) = (kingdom.land(), &kingdom.allowance);
    let idle = land.towns().filter(|&(id, town)| {
        let halls = town.working().filter(|(_, built)| kingdom.rules.buildings[built.kind].extra_work);
        halls.count() > allowance.lent.iter().filter(|&&other| other == id).count()
    });
    let idle: Vec<(Id<Settlement>, &Settlement)> = idle.collect();
    let reaches = |id: Id<Settlement>, town: &Settlement, site: Site| match site {
        Site::Settlement(other) => other == id,
        Site::Land(place) => {
            town.hex.zip(place.hex()).is_some_and(|(own, hex)| own == hex || land.neighbours(own).any(|it| it == hex))
        }
    };
    let work = allowance.sites.iter().map(|(name, site)| (&**name, *site)).chain([(limit, site)]).enumerate();
    work.filter(|&(_, (name, _))| name == limit)
        .find_map(|(at, (_, site))| Some((at, idle.iter().find(|&&(id, town)| reaches(id, town, site))?.0)))
}

/// The error for one more use of something that is limited to `most` for `reason`.
pub fn check_count(kingdom: &Kingdom, limit: &str, most: i64, reason: &str, span: Span) -> Option<Diagnostic> {
    if (kingdom.allowance.uses(limit).count() as i64) < most {
        return None;
    }
    let problem = Diagnostic::error(Code::MonthlyLimit, span, format!("too many {limit} this month: {reason}"));
    let last = kingdom.allowance.uses(limit).take(most as usize).last().filter(|&last| last != span);
    Some(
        last.into_iter()
            .fold(problem, |p, last| p.see(last, "this was the last allowed"))
            .hint("move it to next month"),
    )
}

/// A kingdom in anarchy can take no action.
pub fn check_order(kingdom: &Kingdom, span: Span) -> Option<Diagnostic> {
    kingdom.anarchy.then(|| {
        Diagnostic::error(Code::Blocked, span, format!("the {} is in anarchy, and can take no action", kingdom.noun()))
            .hint("when the heroes restore order, lower Unrest with `adjust` or `set`")
    })
}

/// What forbids changing an edict to `level`.
pub fn check_edict(kingdom: &Kingdom, edict: Id<Edict>, level: Id<Level>, span: Span) -> Vec<Diagnostic> {
    let act = format!("issue a {} edict", kingdom.rules.edicts.name(edict));
    let is_none = kingdom.rules.edicts[edict].no_level() == Some(level);
    let vacancy =
        council::forbidden(kingdom, |vacancy| !is_none && vacancy.forbids_edicts.contains(&edict), &act, span);
    check_order(kingdom, span).into_iter().chain(vacancy).collect()
}
