//! Foreign realms, and the ventures that special edicts have set going.

use std::sync::Arc;

use toml::Table;

use super::entry::{all, entry, joined};
use super::{Writer, land, settlements};
use crate::campaign::{Alignment, Balance};
use crate::kingdom::{Affairs, Crafting, Endowed, Expedition, Progress, Realm, Regard, Route};
use crate::rules::abroad::Relation;
use crate::rules::{Goodwill, Id, Stat};

pub(super) fn affairs(writer: Writer, affairs: &Affairs) -> Table {
    // A festival ends with its month, and offers are written under `carried`.
    let Affairs { realms, routes, expeditions, endowments, commissions, festivals: _, offers: _ } = affairs;
    let expedition =
        |Expedition { name, hexes, days, returns, unseen_days: _, scattered: _, origin: _ }: &Expedition| {
            entry! {
                "name" => name.as_ref(),
                "hexes" => land::labels(writer, hexes),
                "days" => Some(*days),
                "next_months" => writer.months_to(*returns),
            }
        };
    let commission = |Crafting { item, settlement, ready, origin: _ }: &Crafting| {
        let town = settlements::name(writer, *settlement);
        entry! { "item" => item, "in" => town, "next_months" => writer.months_to(*ready) }
    };
    entry! {
        "realm" => all(realms.iter().map(|it| realm(writer, it))),
        "trade_route" => all(routes.iter().map(|it| route(writer, it))),
        "expedition" => all(expeditions.iter().map(expedition)),
        "commission" => all(commissions.iter().map(commission)),
        "endowment" => all(endowments.iter().map(|it| endowment(writer, it))),
    }
}

/// None for one that is hidden, or has joined the kingdom.
pub(super) fn name(writer: Writer<'_>, id: Id<Realm>) -> Option<&Arc<str>> {
    let realm = &writer.kingdom.books(None).affairs.realms[id.index()];
    (!realm.united).then_some(&realm.name)
}

fn realm(writer: Writer, realm: &Realm) -> Option<Table> {
    let Realm {
        name: own_name,
        ruler,
        alignment,
        size,
        hexes,
        attitude,
        grudges,
        goodwill,
        relation,
        treaty,
        alliance,
        embassy,
        sponsor,
        vassal,
        subdued_for,
        at_war,
        united,
        regards,
        refusals,
        figures,
        treasury,
        unrest,
        origin: _,
        agreed: _,
    } = realm;
    let left = |end: i64| Some(end - 1 - writer.turn).filter(|&left| left >= 0);
    let grudge =
        |&(steps, end): &(i64, i64)| Some(entry! { "steps" => Some(steps), "next_months" => Some(left(end)?) });
    let refusals =
        refusals.iter().map(|&(aim, end)| Some(entry! { "seek" => aim.word(), "next_months" => Some(left(end)?) }));
    let goodwill =
        goodwill.filter(|&(_, last)| last > writer.turn).map(|(Goodwill { fame, checks, months: _ }, last)| {
            entry! { "fame" => fame, "checks" => checks, "months" => last - writer.turn }
        });
    let terms = |balance: Balance| (balance != Balance::Balanced).then(|| balance.word());
    let with =
        |wanted: Regard| all(regards.iter().filter(|(_, regard)| *regard == wanted).map(|&(id, _)| name(writer, id)));
    let is_implied = *sponsor || embassy.is_some() || terms(*treaty).or(terms(*alliance)).is_some();
    let keys = entry! {
        "name" => (!united).then_some(own_name)?,
        "ruler" => ruler.as_ref(),
        "alignment" => (*alignment != Alignment::default()).then(|| alignment.word()),
        "size" => *size,
        "hexes" => land::labels(writer, hexes),
        "attitude" => attitude.word(),
        "grudges" => all(grudges.iter().map(grudge)),
        "goodwill" => goodwill,
        "refuses" => all(refusals),
        "relation" => (*relation != Relation::None || is_implied).then(|| relation.word()),
        "treaty" => terms(*treaty),
        "alliance" => terms(*alliance),
        "embassy" => embassy.as_ref().and_then(|&(kind, _)| writer.name(&writer.rules.buildings, kind)),
        "sponsor" => *sponsor,
        "vassal" => *vassal,
        "subdued_for" => *subdued_for,
        "at_war" => *at_war,
        "allies" => with(Regard::Ally),
        "treaties" => with(Regard::Treaty),
        "enemies" => with(Regard::Enemy),
        "treasury" => *treasury,
        "unrest" => *unrest,
    };
    let figures = Stat::ALL.iter().filter_map(|stat| Some((stat.word().to_owned(), (*figures.get(stat)?).into())));
    Some(joined([keys, figures.collect()]))
}

fn route(writer: Writer, route: &Route) -> Option<Table> {
    let &Route { to, from, cargo, progress, origin: _ } = route;
    let keys = entry! {
        "to" => name(writer, to)?,
        "type" => writer.name(&writer.rules.special_edicts.trade.as_ref()?.cargoes, cargo)?,
        "from" => settlements::name(writer, from),
    };
    let progress = match progress {
        Progress::Established { economy, last } => {
            entry! { "economy" => Some(economy), "next_months" => writer.months_to(last) }
        }
        Progress::Outbound { arrives, invested, length, dc } => entry! {
            "outbound" => entry! {
                "arrives_in" => writer.months_to(arrives),
                "invest" => Some(invested),
                "length" => length,
                "dc" => dc,
            },
        },
    };
    Some(joined([keys, progress]))
}

/// None for one whose building is gone.
fn endowment(writer: Writer, endowed: &Endowed) -> Option<Table> {
    let Endowed { settlement, building, name, captured, upkeep, neglected: _, origin: _ } = endowed;
    let town = &writer.kingdom.land()[*settlement];
    let (built, which) = (&town[*building], settlements::which(town, *building)?);
    Some(entry! {
        "type" => writer.rules.buildings.name(built.kind),
        "in" => &town.name,
        "which" => (town.alike(built.kind).count() > 1 || !built.works()).then_some(which),
        "name" => name.as_ref(),
        "captured" => *captured,
        "upkeep" => (!upkeep).then_some(false),
    })
}
