//! Foreign realms, and the ventures that special edicts have set going.

use serde::Serialize;

use super::ongoing::Ongoing;
use super::{Fact, Tale};
use crate::kingdom::abroad::realms;
use crate::kingdom::edicts::endowments;
use crate::kingdom::{Cause, Origin, Progress, Realm, Tie};
use crate::report::lens::Named;
use crate::report::reference::words::{self, capital, given, joined, when};
use crate::report::{Edition, Outline};
use crate::rules::abroad::Relation;
use crate::rules::{Id, Stat};
use crate::source::list;

const ROUTE: &str = "realms";

#[derive(Serialize)]
pub(super) struct Neighbour {
    #[serde(flatten)]
    named: Named,
    ruler: String,
    attitude: String,
    /// "Vassal, treaty (favorable)".
    ties: String,
    /// What those and its trade routes add: "Economy +4".
    worth: String,
}

#[derive(Serialize)]
struct Portrait {
    #[serde(flatten)]
    tale: Tale,
    facts: Vec<Fact>,
}

pub(in crate::report) fn outline(edition: &Edition) -> Outline {
    let (kingdom, realms) = (edition.kingdom(), neighbours(edition));
    if realms.is_empty() {
        return Outline::default();
    }
    let mut page = edition.sheet(ROUTE, "realms.md", "Foreign realms");
    page.nav = Some("Realms".into());
    page.summary = format!("How {} stands with its neighbors.", edition.content.campaign.kingdom.name);
    let portraits = kingdom.realms().filter_map(|(id, realm)| {
        let named = Named { route: String::new(), ..name(edition, id)? };
        let (told, facts) =
            (edition.tell(&mut page, &realm.origin.notes, edition.now()), intelligence(edition, id, realm));
        (realm.origin.notes.story.is_some() || !facts.is_empty())
            .then_some(Portrait { tale: Tale { named, told }, facts })
    });
    let mut portraits: Vec<Portrait> = portraits.collect();
    let storied = undertakings(edition).into_iter().filter(|(.., origin)| origin.notes.story.is_some());
    portraits.extend(storied.filter_map(|(_, named, origin)| {
        let named = Named::plain(named?.name, edition.today().mark(origin)?);
        Some(Portrait {
            tale: Tale { named, told: edition.tell(&mut page, &origin.notes, edition.now()) },
            facts: Vec::new(),
        })
    }));
    page.set("realms", &realms);
    page.set("portraits", &portraits);
    page.set("matters", &ventures(edition));
    Outline::printed(page)
}

fn name(edition: &Edition, id: Id<Realm>) -> Option<Named> {
    edition.today().name(Cause::Realm(id, Tie::Itself)).map(|named| Named { route: ROUTE.into(), ..named })
}

pub(super) fn neighbours(edition: &Edition) -> Vec<Neighbour> {
    let (kingdom, lens) = (edition.kingdom(), edition.today());
    let stats = [Stat::Economy, Stat::Loyalty, Stat::Stability, Stat::Consumption];
    let terms = stats.map(|stat| if kingdom.realms().next().is_some() { kingdom.terms(stat) } else { Vec::new() });
    let realms = kingdom.realms().filter_map(|(id, realm)| {
        let is_its = |source| matches!(source, Cause::Realm(other, Tie::Agreement(_) | Tie::Trade) if other == id);
        let worth = stats.iter().zip(&terms).map(|(&stat, terms)| {
            (
                stat,
                terms
                    .iter()
                    .filter(|term| is_its(term.source) && lens.shows(term.hidden))
                    .map(|term| term.amount)
                    .sum(),
            )
        });
        let agreements = lens.mark(&realm.agreed).map(|hidden| (realm.ties(), hidden && !realm.origin.is_hidden()));
        let agreements = agreements
            .and_then(|(ties, secret)| given(ties.join(", "), |ties| if secret { ties + " (hidden)" } else { ties }));
        Some(Neighbour {
            named: name(edition, id)?,
            ruler: realm.ruler.as_deref().unwrap_or_default().into(),
            attitude: capital(realm.attitude_in(kingdom.turn).word()),
            ties: capital(&joined([when(realm.at_war, "at war"), agreements])),
            worth: words::figures(&kingdom.rules, &worth.collect()),
        })
    });
    realms.collect()
}

/// A realm's own figures are for spies to find out, so only the GM is shown them.
fn intelligence(edition: &Edition, id: Id<Realm>, realm: &Realm) -> Vec<Fact> {
    if !edition.gm {
        return Vec::new();
    }
    let kingdom = edition.kingdom();
    let figures = joined([
        Some(format!("{}, size {}", realm.alignment, realm.size)),
        Some(words::figures(&kingdom.rules, &realm.figures.iter().map(|(&stat, &value)| (stat, value)).collect())),
        when(realm.treasury != 0, format!("Treasury {}", words::bp(realm.treasury))),
        when(realm.unrest != 0, format!("Unrest {}", realm.unrest)),
    ]);
    let diplomacy = kingdom.rules.special_edicts.diplomacy.as_ref().filter(|_| realm.relation < Relation::Alliance);
    let refusals = realm.refusals.iter().filter(|&&(_, again)| again > kingdom.turn + 1);
    let refusals = list(refusals.map(|(aim, again)| format!("{aim} until turn {again}")), "and");
    let facts = [
        Some(Fact::new("For the GM", figures)),
        diplomacy.map(|rules| Fact::new("An envoy’s DC", realms::diplomacy_dc(kingdom, rules, id, false).to_string())),
        given(refusals, |text| text).map(|text| Fact::new("Refuses", text)),
    ];
    facts.into_iter().flatten().collect()
}

/// Everything here that can be hidden: its kind, its name and the entry that made it.
pub(super) fn things<'a>(edition: &Edition<'a>) -> Vec<(&'static str, Option<Named>, &'a Origin)> {
    let realms = edition.kingdom().realms().map(|(id, realm)| ("Realm", name(edition, id), &realm.origin));
    realms.chain(undertakings(edition)).collect()
}

fn undertakings<'a>(edition: &Edition<'a>) -> Vec<(&'static str, Option<Named>, &'a Origin)> {
    let (kingdom, lens) = (edition.kingdom(), edition.today());
    let routes = kingdom.affairs.routes.iter();
    let routes = routes.map(|route| ("Trade route", lens.name(Cause::Realm(route.to, Tie::Trade)), &route.origin));
    let endowments = endowments::standing(kingdom).map(|(endowed, _)| {
        ("Endowment", lens.name(Cause::Building(endowed.settlement, endowed.building)), &endowed.origin)
    });
    routes.chain(endowments).collect()
}

pub(super) fn ventures(edition: &Edition) -> Vec<Ongoing> {
    let (kingdom, lens) = (edition.kingdom(), edition.today());
    let (affairs, special) = (&kingdom.affairs, &kingdom.rules.special_edicts);
    let matter = |name: String, origin: &Origin, effect: String, lasts: String| {
        Some(Ongoing { named: Named::plain(name, lens.mark(origin)?), effect, lasts })
    };
    let months = |last: i64| words::count((last - kingdom.turn).max(1), "month");
    let routes = affairs.routes.iter().map(|route| {
        let (cargo, from) = (special.trade.as_ref()?.cargoes.name(route.cargo), lens.settlement(route.from)?);
        let lasts = match route.progress {
            Progress::Outbound { arrives, .. } => format!("arrives in {}", months(arrives)),
            Progress::Established { last, .. } => format!("for {} more", months(last)),
        };
        let name = lens.name(Cause::Realm(route.to, Tie::Trade))?.name;
        matter(name, &route.origin, format!("{} from {}", capital(cargo), from.name), lasts)
    });
    let expeditions = affairs.expeditions.iter().map(|party| {
        let name = party.name.as_deref().unwrap_or("An expedition").into();
        matter(name, &party.origin, "Exploring".into(), format!("home in {}", months(party.returns)))
    });
    let commissions = affairs.commissions.iter().map(|work| {
        let effect = format!("Being made in {}", lens.settlement(work.settlement)?.name);
        matter(work.item.to_string(), &work.origin, effect, format!("ready in {}", months(work.ready)))
    });
    let endowments = endowments::standing(kingdom).map(|(endowed, _)| {
        let building = lens.name(Cause::Building(endowed.settlement, endowed.building))?.name;
        let name = endowed.name.as_deref().map_or(building.clone(), str::to_owned);
        let effect = if endowed.name.is_some() { format!("Endowed {building}") } else { "Endowed".into() };
        matter(name, &endowed.origin, effect, String::new())
    });
    routes.chain(expeditions).chain(commissions).chain(endowments).flatten().collect()
}
