//! What runs on from month to month: events, demands and modifiers.

use serde::Serialize;

use super::Tale;
use crate::kingdom::events::is_left_behind;
use crate::kingdom::{Cause, Modifier, Origin, Petition, RunningEvent, Scope, Until};
use crate::report::lens::Named;
use crate::report::reference::words::{self, capital, joined, when};
use crate::report::{Edition, Page};

#[derive(Serialize)]
pub(super) struct Ongoing {
    /// "Plague in Stagfall".
    #[serde(flatten)]
    pub named: Named,
    pub effect: String,
    /// "until the next Event phase"; empty if it is for good.
    pub lasts: String,
}

pub(super) fn in_force(edition: &Edition) -> Vec<Ongoing> {
    let kingdom = edition.kingdom();
    let events = kingdom.events.iter().filter(|running| !is_left_behind(kingdom, running)).filter_map(|running| {
        let lasts = if running.begun { "goes on" } else { "spreads next month" };
        Some(Ongoing { named: event(edition, running)?, effect: String::new(), lasts: lasts.into() })
    });
    let petitions = kingdom.petitions.iter().filter_map(|petition| demand(edition, petition));
    let next_consumption = kingdom.next_consumption.iter().map(|(percent, _)| Some(format!("{percent}% of the usual")));
    let spoilage = when(kingdom.spoilage != 0, format!("{} more", words::bp(kingdom.spoilage)));
    let harvest = words::given(joined(next_consumption.chain([spoilage])), |effect| effect).map(|effect| Ongoing {
        named: Named::plain("Next Consumption", false),
        effect,
        lasts: "once".into(),
    });
    events.chain(petitions).chain(harvest).chain(super::abroad::ventures(edition)).chain(modifiers(edition)).collect()
}

/// "Plague in Stagfall".
pub(super) fn event(edition: &Edition, running: &RunningEvent) -> Option<Named> {
    let (lens, name) = (edition.today(), edition.kingdom().rules.events.name(running.kind));
    let place = running.settlement.map_or_else(|| lens.hex(running.hex?), |town| lens.settlement(town));
    let name =
        place.filter(|_| running.begun).map_or_else(|| name.to_owned(), |place| format!("{name} in {}", place.name));
    Some(Named::plain(name, lens.mark(&running.origin)?))
}

fn demand(edition: &Edition, petition: &Petition) -> Option<Ongoing> {
    let rules = &edition.kingdom().rules;
    let thing = petition
        .improvement
        .map_or_else(|| rules.buildings.either(&petition.buildings), |id| rules.features.name(id).into());
    let effect = format!("{}: {thing}", if petition.demolish { "Demolish" } else { "Build" });
    Some(Ongoing { named: event(edition, &petition.event)?, effect, lasts: "by the next Event phase".into() })
}

/// Modifiers of one source, place and duration are added up, as a long reign leaves many alike.
fn modifiers(edition: &Edition) -> impl Iterator<Item = Ongoing> {
    let (kingdom, lens) = (edition.kingdom(), edition.today());
    let named = |modifier: &Modifier| {
        let Named { name, hidden, .. } = lens.name(modifier.source).filter(|_| lens.shows(modifier.hidden))?;
        let name = match modifier.scope {
            Scope::Settlement(id) if !kingdom.land()[id].ours => return None,
            Scope::Settlement(id) => format!("{name} in {}", lens.settlement(id)?.name),
            _ => name,
        };
        Some((name, hidden || modifier.hidden))
    };
    let mut alike: indexmap::IndexMap<_, Vec<&Modifier>> = indexmap::IndexMap::new();
    for modifier in &kingdom.modifiers {
        let lasts = match modifier.until {
            Until::Never => String::new(),
            Until::Events => "until the next Event phase".into(),
            Until::EndOf(turn) => format!("for {}", words::count(turn - kingdom.turn, "more month")),
        };
        named(modifier).into_iter().for_each(|named| alike.entry((named, lasts.clone())).or_default().push(modifier));
    }
    let matters = alike.into_iter().map(|(((name, hidden), lasts), modifiers)| {
        let figures = super::tally(modifiers.iter().flat_map(|modifier| modifier.figures.iter()));
        Ongoing {
            named: Named::plain(name, hidden),
            effect: words::figures(&kingdom.rules, &figures.into_iter().collect()),
            lasts,
        }
    });
    matters.filter(|matter| !matter.effect.is_empty())
}

/// The stories of the opening position's edicts, modifiers and events. Later ones are told in their month.
pub(super) fn tales(edition: &Edition, page: &mut Page) -> Vec<Tale> {
    opening(edition).into_iter().filter_map(|(named, origin)| edition.tale(page, named, &origin)).collect()
}

pub(super) fn opening(edition: &Edition) -> Vec<(Option<Named>, Origin)> {
    let (campaign, kingdom, lens) = (&edition.content.campaign, edition.kingdom(), edition.today());
    let since = edition.history.opening.number;
    let entry = |name: String, notes: &crate::campaign::Notes| {
        let origin = Origin { notes: notes.clone(), since, ..Origin::default() };
        (lens.mark(&origin).map(|hidden| Named::plain(name, hidden)), origin)
    };
    let edicts =
        campaign.edicts.iter().map(|(&id, choice)| entry(capital(kingdom.rules.edicts.name(id)), &choice.terms.notes));
    let events =
        campaign.events.iter().map(|event| entry(kingdom.rules.events.name(event.kind).into(), &event.terms.notes));
    let reasons = kingdom.reasons.iter().enumerate().filter(|(_, reason)| reason.origin.since <= since);
    let reasons =
        reasons.map(|(index, reason)| (lens.name(Cause::Reason(crate::rules::Id::new(index))), reason.origin.clone()));
    edicts.chain(reasons).chain(events).collect()
}
