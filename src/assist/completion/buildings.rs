//! What can be built and at what price, and the lots of a settlement.

use super::{Completion, CompletionKind, Typing, values};
use crate::advice::options::{Offer, Subject, Way, building_site, fitting_plans, weigh_buildings};
use crate::assist::cursor::Moment;
use crate::assist::hover::markdown::{paragraphs, plain};
use crate::campaign::counted;
use crate::kingdom::manors::villages;
use crate::kingdom::settlements::prices;
use crate::kingdom::{Kingdom, Manor, Settlement, lookup};
use crate::rules::{Building, Id, Thing};
use crate::source::{Span, Text, fold};

/// In a `build`: what is legal, then what only the Treasury forbids, and then the rest with the reason.
pub(super) fn kinds(typing: &Typing) -> Option<Vec<Completion>> {
    let moment = is_purchase(typing).then(|| typing.moment())??;
    let (manor, rules) = (manor(typing, &moment), &moment.content.rules);
    let weighed = weigh_buildings(moment.content, &moment.before, moment.turn?, manor, |kingdom| {
        let named = typing.beside("in").and_then(|_| town(typing, kingdom));
        (named, way(typing, kingdom))
    });
    let (kingdom, verdicts) = weighed.filter(|(_, verdicts)| !verdicts.is_empty())?;
    let says_where = typing.beside("in").is_none() && kingdom.land().all_towns().nth(1).is_some();
    let listed = values::rules(typing, Building::NOUN)?;
    let mut offers = Vec::new();
    for (kind, verdict) in verdicts {
        let mut offer = listed.iter().find(|offer| offer.label == rules.buildings.name(kind))?.clone();
        let (rank, notes) = match verdict {
            Ok(legal) => {
                offer.detail = price(&kingdom, &legal, says_where);
                (u8::from(legal.short > 0), legal.notes)
            }
            Err(problems) => {
                let reasons: Vec<String> = problems.into_iter().map(|problem| problem.message).collect();
                offer.detail = format!("not now: {}", reasons.first().map_or("it cannot be built", String::as_str));
                (2, reasons)
            }
        };
        offer.help = paragraphs(notes.iter().map(|note| format!("*Here, {}.*", plain(note))).chain([offer.help]));
        offers.push((rank, offer));
    }
    offers.sort_by_key(|(rank, _)| *rank);
    Some(offers.into_iter().map(|(_, offer)| offer).collect())
}

fn price(kingdom: &Kingdom, offer: &Offer, says_where: bool) -> String {
    let mut text = format!("{} BP", offer.cost);
    if offer.months > 1 {
        text += &format!(" over {} months", offer.months);
    }
    if let (Subject::Building { settlement, .. }, true) = (offer.subject, says_where) {
        text += &format!(" in {}", kingdom.land()[settlement].name);
    }
    if offer.short > 0 {
        text += &format!(", {} BP short", offer.short);
    }
    text
}

/// The lots or borders where the entry's building may stand.
pub(super) fn free_lots(typing: &Typing) -> Option<Vec<Completion>> {
    let kingdom = &kingdom(typing)?;
    let (town, typed) = (town(typing, kingdom)?, typing.beside("type")?);
    let buildings = &kingdom.rules.buildings;
    let kind = buildings.find(&typed).or_else(|| buildings.find(counted(&typed)?.0))?;
    let plans = fitting_plans(kingdom, villages::kind_in(kingdom, town, kind), town, way(typing, kingdom));
    let district = district(typing, kingdom, town)?;
    let offers = plans.iter().filter(|plan| plan.built.district == Some(district)).filter_map(|plan| {
        let price = is_purchase(typing).then(|| format!("{} BP", prices::quote(kingdom, plan).price));
        Some(Completion::new(CompletionKind::Lot, plan.built.spot.label()?, price.unwrap_or_default()))
    });
    Some(offers.collect())
}

/// The lots that have a building, of the entry's `type` if that is one.
pub(super) fn built_lots(typing: &Typing) -> Option<Vec<Completion>> {
    let kingdom = &kingdom(typing)?;
    let (town, buildings) = (town(typing, kingdom)?, &kingdom.rules.buildings);
    let (district, kind) = (district(typing, kingdom, town)?, typing.beside("type").and_then(|it| buildings.find(&it)));
    let standing = kingdom.land()[town].standing().map(|(_, built)| built);
    let there = standing.filter(|built| built.district == Some(district) && kind.is_none_or(|kind| kind == built.kind));
    let offers = there.filter_map(|built| {
        Some(Completion::new(CompletionKind::Lot, built.spot.label()?, buildings.name(built.kind)))
    });
    Some(offers.collect())
}

pub(super) fn districts(typing: &Typing) -> Option<Vec<Completion>> {
    let kingdom = &kingdom(typing)?;
    let town = &kingdom.land()[town(typing, kingdom)?];
    let offers = town.districts.iter().zip(1..).map(|(district, number): (_, u32)| {
        let name = district.name.as_deref().map_or_else(|| number.to_string(), String::from);
        Completion::new(CompletionKind::Name, name, format!("district {number} of {}", town.name))
    });
    Some(offers.collect())
}

fn is_purchase(typing: &Typing) -> bool {
    typing.file.path_to(typing.word).iter().any(|key| fold(key) == "build")
}

/// As the month's building leaves it.
fn kingdom(typing: &Typing) -> Option<Kingdom> {
    let moment = typing.moment()?;
    let site = moment.turn.and_then(|turn| building_site(moment.content, &moment.before, turn, manor(typing, &moment)));
    Some(site.unwrap_or(moment.before.kingdom))
}

/// The manor in whose own month the entry is.
fn manor(typing: &Typing, moment: &Moment) -> Option<Id<Manor>> {
    let name = typing.file.name_above(typing.word, &["manor"])?;
    lookup::find_manor(&moment.before.kingdom, &name)
}

/// The settlement that the entry names, or is part of, or else the only one.
fn town(typing: &Typing, kingdom: &Kingdom) -> Option<Id<Settlement>> {
    let name = typing.beside("in").or_else(|| typing.file.name_above(typing.word, &["settlement", "village", "town"]));
    lookup::settlement(kingdom, name.map(Text::unplaced).as_ref(), Span::default()).ok()
}

fn district(typing: &Typing, kingdom: &Kingdom, town: Id<Settlement>) -> Option<usize> {
    typing.beside("district").map_or(Some(0), |name| lookup::district(kingdom, town, &Text::unplaced(name)).ok())
}

fn way(typing: &Typing, kingdom: &Kingdom) -> Way {
    match typing.beside("replaces").and_then(|old| kingdom.rules.buildings.find(&old)) {
        Some(old) => Way::Replacing(old),
        None if typing.beside("ruin").is_some_and(|ruin| ruin == "true") => Way::OnRuin,
        None => Way::New,
    }
}
