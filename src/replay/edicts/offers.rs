//! Special edicts that an event offers for the month after it.

use super::affair;
use super::context::EdictContext;
use crate::kingdom::{Cause, OpenOffer, Realm, Settlement};
use crate::replay::Month;
use crate::rules::edicts::SpecialEdict;
use crate::rules::{Id, Offer};
use crate::source::{Code, fold, list};

/// Rules without that edict leave it to the GM.
pub fn make(month: &mut Month, offer: &Offer, settlement: Option<Id<Settlement>>, realm: Option<Id<Realm>>) {
    if month.rules.special_edicts.issuing(offer.edict).is_some() {
        let text = format!("Next month, a “{}” entry with “offered = true” takes this up for nothing.", offer.edict);
        affair::advise(month, text);
        let hidden = month.notes.hidden;
        month.kingdom.affairs_mut().offers.push(OpenOffer { terms: offer.clone(), settlement, realm, hidden });
    }
}

pub(super) fn take_up(month: &mut Month, edict: SpecialEdict, context: &EdictContext<'_>) {
    let (offers, subject) = (&month.kingdom.affairs.offers, &context.subject);
    let fits = |offer: &OpenOffer| {
        let kinds = &offer.terms.kinds;
        offer.terms.edict == edict
            && (kinds.is_empty() || kinds.iter().any(|kind| fold(kind) == fold(&context.kind)))
            && offer.realm.zip(subject.realm).is_none_or(|(offered, named)| offered == named)
            && offer.settlement.zip(subject.place).is_none_or(|(offered, named)| named == Cause::Settlement(offered))
    };
    if let Some(position) = offers.iter().position(fits) {
        month.kingdom.affairs_mut().offers.remove(position);
        return;
    }
    let hint = match offers.iter().find(|offer| offer.terms.edict == edict) {
        Some(offer) => {
            let kinds = list(offer.terms.kinds.iter().map(|kind| format!("\"{kind}\"")), "or");
            format!("the offer is of {kinds}, for the event’s own settlement or realm")
        }
        None => "leave `offered` out".to_owned(),
    };
    month.refuse(Code::EdictTerms, "no event of last month offered this".into(), hint);
}

pub(super) fn lapse(month: &mut Month) {
    if !month.kingdom.affairs.offers.is_empty() {
        month.kingdom.affairs_mut().offers.clear();
    }
}
